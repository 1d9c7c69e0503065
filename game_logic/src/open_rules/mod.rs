//! Runs the rules that content has written.
//!
//! A rule runs at once, inside whatever raised its trigger. So whoever raises one must look again afterwards: a move
//! may have ended, or a fighter fallen. No fighter's index changes before the end of the tick.

mod blows;
mod clocks;
mod effects;
mod facts;
mod hazards;
mod marks;
mod places;
mod raise;
mod targets;
#[cfg(test)]
mod tests;

use std::fmt::Write;

pub use clocks::{after_moving, begin_turn, by_the_clock, of_buttons};
pub use marks::{apply, drop_stale_marks, flags_of, remove, resists};
use paperwick_api::Name;
use paperwick_content::schema::{Expression, Rule, Trigger};
use paperwick_query::open::{Host, Occasion};
use paperwick_query::strike::{Outcome, Strike};
use paperwick_query::world::World;
use paperwick_state::open::Fired;
pub use raise::{
    after_blow, lets_through, of_each, of_fighter, of_line, of_move, of_shot, referee, referee_kill,
    with_shot,
};

/// No more are done in a tick, and no rule is set off by a longer run of others, so that every chain ends.
pub const MOST_EFFECTS: usize = 4096;
pub const DEEPEST: usize = 12;

/// What set a rule off, which all the rules that answer it share.
#[derive(Default)]
struct Cause {
    strike: Option<Strike>,
    is_cancelled: bool,
    amount: f32,
}

/// One rule, as it is being played.
struct Play<'a> {
    on: Occasion,
    cause: &'a mut Cause,
    /// Of its latest `Strike`.
    outcome: Outcome,
    /// Its place in the report's `fired`.
    noted: Option<usize>,
}

/// Plays the rules of one host that answer `trigger`.
fn play(world: &mut World, on: Occasion, trigger: Trigger, cause: &mut Cause) {
    if world.report.agenda.depth >= DEEPEST {
        return;
    }
    world.report.agenda.depth += 1;
    let mut has_fired = false;
    for (place, rule) in
        on.host.rules(world.content).iter().enumerate().filter(|(_, rule)| rule.on.answers(&trigger))
    {
        let has_gone = has_fired && trigger != Trigger::End && !is_there(world, &on);
        if has_gone || cause.is_cancelled || world.report.agenda.effects >= MOST_EFFECTS {
            break;
        }
        let mut play = Play { on, cause, outcome: Outcome::Missed, noted: None };
        let holds = rule.condition.as_ref().is_none_or(|it| play.value(world, it) != 0.0);
        if holds && (rule.chance >= 1.0 || world.fight.random.chance(rule.chance)) {
            has_fired = true;
            if world.report.explains {
                play.note(world, rule, place);
            }
            effects::perform_all(world, &mut play, &rule.effects);
        }
    }
    world.report.agenda.depth -= 1;
}

/// Whether what has the rule has yet to end.
fn is_there(world: &World, on: &Occasion) -> bool {
    let me = || on.me.and_then(|me| world.fight.fighter(me.id));
    match on.host {
        Host::Status(id) => me().is_some_and(|me| me.marks.status(id).is_some()),
        Host::Projectile(_) => world.fight.projectiles.iter().any(|shot| shot.blow == on.blow),
        Host::Hazard(_, true) => world.fight.hazards.iter().any(|placed| placed.number == on.blow.0),
        _ => true,
    }
}

impl Play<'_> {
    fn value(&self, world: &World, expression: &Expression) -> f32 {
        expression.value(&|wanted| facts::fact(world, self, wanted))
    }

    fn note(&mut self, world: &mut World, rule: &Rule, place: usize) {
        self.noted = Some(world.report.fired.len());
        world.report.fired.push(Fired {
            tick: world.fight.tick,
            of: self.on.host.name(world.content),
            rule: place as u32 + 1,
            on: Name::from(rule.on.into()).unwrap_or_default(),
            id: self.on.me.map(|me| me.id),
            other: self.on.other,
            why: Default::default(),
        });
        rule.condition.iter().for_each(|condition| self.explain(world, condition));
    }

    fn explain(&self, world: &mut World, condition: &Expression) {
        let Some(place) = self.noted else { return };
        for (name, wanted) in condition.named_facts() {
            let value = (facts::fact(world, self, wanted) * 100.0).round() / 100.0;
            let why = &mut world.report.fired[place].why;
            let (length, comma) = (why.len(), if why.is_empty() { "" } else { ", " });
            if write!(why, "{comma}{name} is {value}").is_err() {
                return why.truncate(length);
            }
        }
    }
}
