//! Runs the rules that content has written.
//!
//! The fight raises triggers as things happen. The rules that answer wait in one queue, and are played out when
//! nothing is half done, so that no effect can pull a fighter or a shot from under the phase that raised it.

mod abilities;
mod clocks;
mod effects;
mod marks;
mod raise;
mod targets;
#[cfg(test)]
mod tests;

pub use abilities::try_use;
pub use clocks::run_clocks;
use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_content::schema::{Fact, Quality, Rule, Trigger, Who};
use paperwick_query::open::{self, Firing, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::fight::Fight;
pub use raise::{before_blow, between, of_fighter, of_move, of_shot, with_shot};

/// No more rules are played in a tick, so rules that set off one another come to an end.
pub const MOST_FIRINGS: usize = 256;

/// Plays the rules that are waiting, and those that they set off.
pub fn settle(world: &mut World) {
    while let Some(Firing { occasion, rule: place }) = world.report.agenda.waiting.pop_front() {
        let rule = &occasion.host.rules(world.content)[place];
        // One that comes before a blow was judged then.
        if rule.on.comes_before_a_blow() || judge(world, &occasion, rule, place) {
            rule.effects.iter().for_each(|effect| effects::perform(world, &occasion, effect));
        }
    }
}

/// Drops the rules that are waiting on something that an effect has ended. One whose blow it has changed goes on.
fn forget(world: &mut World, host: Host, bearer: Option<FighterId>) {
    let content = world.content;
    world.report.agenda.waiting.retain(|Firing { occasion, rule }| {
        let is_its = occasion.host == host && bearer.is_none_or(|id| id_of(occasion, Who::Me) == Some(id));
        !is_its
            || matches!(
                host.rules(content)[*rule].on,
                Trigger::BeforeHit | Trigger::BeforeHurt | Trigger::End
            )
    });
}

/// Says whether it fires, and tells the world if so.
fn judge(world: &mut World, occasion: &Occasion, rule: &Rule, place: usize) -> bool {
    let holds = world.report.agenda.fired < MOST_FIRINGS
        && rule.condition.as_ref().is_none_or(|it| it.holds(&|wanted| fact(world.fight, occasion, wanted)));
    let fires = holds && (rule.chance >= 1.0 || world.fight.random.chance(rule.chance));
    if fires {
        world.report.agenda.fired += 1;
        let (of, on) = (occasion.host.name(world.content), Name::from(rule.on.into()).unwrap_or_default());
        let (id, other) = (occasion.me.map(|me| me.id), occasion.other);
        world.emit(Event::Rule { of, rule: place as u32 + 1, on, id, other });
    }
    fires
}

fn id_of(occasion: &Occasion, who: Who) -> Option<FighterId> {
    match who {
        Who::Me => occasion.me.map(|me| me.id),
        Who::Other => occasion.other,
        Who::Owner => occasion.owner.map(|owner| owner.id),
    }
}

/// Of a fighter that has gone, all is 0 but for its id and its side. Those of nobody are -1.
fn fact(fight: &Fight, occasion: &Occasion, wanted: Fact) -> f32 {
    let fighter = |who| fight.fighter(id_of(occasion, who)?);
    match wanted {
        Fact::Of(who, Quality::Id) => id_of(occasion, who).map_or(-1.0, |id| id.0 as f32),
        Fact::Of(Who::Me, Quality::Side) => occasion.me.map_or(-1.0, |me| f32::from(me.team as u8)),
        Fact::Of(Who::Owner, Quality::Side) => occasion.owner.map_or(-1.0, |it| f32::from(it.team as u8)),
        Fact::Of(who, quality) => fighter(who).map_or(0.0, |fighter| open::quality(fighter, quality)),
        Fact::Damage => occasion.damage,
        Fact::Heavy => occasion.heavy.into(),
        Fact::Age => occasion.age.0 as f32,
        Fact::Stacks => occasion.stacks.into(),
        Fact::Distance => fighter(Who::Other).map_or(0.0, |other| other.position.distance(occasion.at)),
        Fact::Tick => fight.tick.0 as f32,
        Fact::Wave => fight.waves.wave as f32,
    }
}
