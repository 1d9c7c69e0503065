//! Answers what a rule's expressions ask.

use paperwick_api::id::FighterId;
use paperwick_content::schema::{Attribute, Fact, Moment, Quality, Who};
use paperwick_query::boxes::hurt_box;
use paperwick_query::open::{self, Occasion};
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::{World, quarry};
use paperwick_state::contest::Contest;
use paperwick_state::fighter::{Facing, Fighter};

use super::{Play, places};

pub fn id_of(world: &World, on: &Occasion, who: Who) -> Option<FighterId> {
    match who {
        Who::Me => on.me.map(|me| me.id),
        Who::Other => on.other,
        Who::Owner => on.owner.map(|owner| owner.id),
        Who::Foe => quarry(world.fight, world.fight.fighter(on.me?.id)?).map(|foe| foe.id),
    }
}

fn fighter<'a>(world: &'a World, on: &Occasion, who: Who) -> Option<&'a Fighter> {
    world.fight.fighter(id_of(world, on, who)?)
}

/// Of a fighter that has gone, all is 0 but for its id and its side. Those of nobody are -1.
pub fn fact(world: &World, play: &Play, wanted: Fact) -> f32 {
    let on = &play.on;
    let side =
        |maker: Option<paperwick_state::open::Maker>| maker.map_or(-1.0, |it| f32::from(it.team as u8));
    match wanted {
        Fact::Of(who, Quality::Plain(Attribute::Id)) => id_of(world, on, who).map_or(-1.0, |id| id.0 as f32),
        Fact::Of(Who::Me, Quality::Plain(Attribute::Side)) => side(on.me),
        Fact::Of(Who::Owner, Quality::Plain(Attribute::Side)) => side(on.owner),
        Fact::Of(who, quality) => {
            fighter(world, on, who).map_or(0.0, |it| open::quality(it, quality, world.content))
        }
        Fact::Now(wanted) => moment(world, play, wanted),
        Fact::Style(style) => play.cause.strike.is_some_and(|it| it.blow.style == style).into(),
        Fact::Placed(hazard, is_ours) => {
            let placed = world.fight.hazards.iter().filter(|it| it.hazard == hazard);
            placed.filter(|it| (side(it.maker) == side(on.me)) == is_ours).count() as f32
        }
        Fact::Standing(side) => {
            world.fight.players().filter(|it| it.team as u8 == side && it.is_standing()).count() as f32
        }
        Fact::Seen(_) => 0.0,
    }
}

fn moment(world: &World, play: &Play, wanted: Moment) -> f32 {
    let (on, fight) = (&play.on, &*world.fight);
    let of_blow = |read: fn(&Strike) -> f32| play.cause.strike.as_ref().map_or(0.0, read);
    let visit = || fight.visits.iter().find(|it| it.number == on.blow.0 && Some(it.who) == on.other);
    match wanted {
        Moment::Damage => of_blow(|it| it.blow.damage),
        Moment::Pressure => of_blow(|it| it.blow.posture),
        Moment::Heavy => of_blow(|it| it.blow.heavy.into()),
        Moment::Swung => of_blow(|it| matches!(it.means, Means::Move { .. }).into()),
        Moment::Art => of_blow(|it| matches!(it.means, Means::Art { .. }).into()),
        Moment::Sure => {
            of_blow(|it| matches!(it.means, Means::Finisher(..) | Means::Art { sure: true, .. }).into())
        }
        Moment::Typed => fight.is_typed.into(),
        Moment::Bats => of_blow(|it| it.blow.bats.into()),
        Moment::Snares => of_blow(|it| it.blow.snares.0 as f32),
        Moment::Landed => (play.outcome == Outcome::Landed).into(),
        Moment::Blocked => (play.outcome == Outcome::Blocked).into(),
        Moment::Parried => (play.outcome == Outcome::Parried).into(),
        Moment::Age => on.age.0 as f32,
        Moment::Seconds => on.age.seconds(),
        Moment::Stacks => on.stacks.into(),
        Moment::Distance => fighter(world, on, Who::Other).map_or(0.0, |it| it.position.distance(on.at)),
        Moment::Gap => {
            fighter(world, on, Who::Other).map_or(0.0, |it| hurt_box(it, world.content).distance_to(on.at))
        }
        Moment::Room => match (places::outline(world, on), on.facing) {
            (outline, Facing::Left) => outline.min.x,
            (outline, Facing::Right) => world.arena().width - outline.max.x,
        },
        Moment::Onward => fighter(world, on, Who::Me).map_or(0.0, |me| me.velocity.x * on.facing.sign()),
        Moment::Times => visit().map_or(0.0, |it| it.hits.into()),
        Moment::Since => (on.age - visit().map(|it| it.latest).unwrap_or_default()).0 as f32,
        Moment::Amount => play.cause.amount,
        Moment::Ledge => play.cause.amount,
        Moment::Tick => fight.tick.0 as f32,
        Moment::Fighting => open::can_harm(fight).into(),
        Moment::Wave => fight.waves.wave as f32,
        Moment::Round => {
            if let Contest::Rounds(rounds) = &fight.contest {
                rounds.round as f32
            } else {
                1.0
            }
        }
    }
}
