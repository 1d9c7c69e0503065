//! Tells a scene: runs its commands, and waits on its lines and choices.

use paperwick_api::id::{CueId, KindId, MoveId};
use paperwick_api::time::Ticks;
use paperwick_api::typing::{ENTER, TAB};
use paperwick_api::vec2;
use paperwick_content::inkroad::{Beat, Step, landing};
pub use paperwick_query::modes::inkroad::story::{revealed, steps, telling};
use paperwick_query::world::World;
use paperwick_state::fighter::{Driver, Facing};
use paperwick_state::inkroad::{Leg, Purpose, Road};
use paperwick_state::story::Telling;

use super::{cue, legs, slate, tableau};

/// How far ahead of the float a guest stands.
const GUEST: f32 = 300.0;

fn go_to(telling: &mut Telling, step: usize) {
    (telling.step, telling.age, telling.is_hurried) = (step, Ticks::ZERO, false);
}

pub(super) fn step(world: &mut World, road: &mut Road) {
    let Leg::Scene(telling) = &mut road.leg else { return };
    telling.age.advance();
    run(world, road, false);
    if matches!(road.leg, Leg::Scene(telling) if telling.age == Ticks(1)) {
        tableau::give_voice(world, road);
    }
}

/// Runs until something must be waited for. In a skip nothing is: the first choice is taken, and only variables change.
fn run(world: &mut World, road: &mut Road, is_skipping: bool) {
    let Leg::Scene(mut telling) = road.leg else { return };
    let steps = steps(&telling, world.content);
    while let Some(step) = steps.get(telling.step) {
        let (variables, mut next) = (&mut road.journey.story, telling.step + 1);
        match &step.beat {
            _ if !step.applies(variables) => {}
            Beat::Jump(to) => next = landing(steps, next, *to).unwrap_or(next),
            Beat::Choice { to, .. } if is_skipping => next = landing(steps, next, *to).unwrap_or(next),
            Beat::Set { variable, to } => variables.extend([(*variable, *to)]),
            Beat::Add { variable, amount } => {
                let value = variables.entry(*variable).or_default();
                *value = value.saturating_add(*amount);
            }
            _ if is_skipping => {}
            Beat::Say { .. } | Beat::Choice { .. } => break,
            Beat::Wait(length) if telling.age < *length => break,
            Beat::Direct(direction) => tableau::direct(world, road, *direction),
            beat => stage(world, &mut telling, beat),
        }
        go_to(&mut telling, next);
    }
    road.leg = Leg::Scene(telling);
    if telling.step >= steps.len() {
        see_off_the_guest(world);
        return legs::go_on(world, road);
    }
    offer_choices(road, steps, telling.step);
}

fn offer_choices(road: &mut Road, steps: &[Step], from: usize) {
    let together = steps.iter().enumerate().skip(from).map_while(|(index, step)| match step.beat {
        Beat::Choice { word, .. } => Some((index, word, step.applies(&road.journey.story))),
        _ => None,
    });
    let wanted: Vec<_> =
        together.filter(|it| it.2).map(|(index, word, _)| (Purpose::Choice(index), word)).collect();
    road.slate.offers.retain(|offer| wanted.contains(&(offer.purpose, offer.word)));
    wanted.into_iter().for_each(|(purpose, word)| slate::offer_fixed(&mut road.slate, purpose, word));
}

fn stage(world: &mut World, telling: &mut Telling, beat: &Beat) {
    match beat {
        Beat::Camera(zoom) => telling.closer = zoom - 1.0,
        Beat::Light(lamps) => telling.dimmed = 1.0 - lamps,
        Beat::Walk(walks) => telling.is_stopped = !walks,
        Beat::Perform(action) => (world.rules.begin_move)(world, 0, MoveId::named(action)),
        Beat::GuestPerforms(action) if world.fight.fighters.len() > 1 => {
            (world.rules.begin_move)(world, 1, MoveId::named(action))
        }
        Beat::Guest(kind) => {
            see_off_the_guest(world);
            let Some(kind) = kind else { return };
            let at = vec2(world.fight.hero().position.x + GUEST, world.arena().ground);
            let guest = (world.rules.enlist)(world.fight, world.content, KindId::named(kind), at);
            (guest.driver, guest.facing, telling.is_stopped) = (Driver::Dummy, Facing::Left, true);
            // A boss looks as it did in its battle.
            let fought = world.content.inkroad.foes.values().find(|foe| foe.kind == guest.kind);
            guest.tier = fought.map_or(guest.tier, |foe| foe.tier.max(1));
            (world.rules.enter)(world, 1);
        }
        Beat::Cue(cue) => {
            world.cue(CueId::named(cue), 0);
        }
        _ => {}
    }
}

fn see_off_the_guest(world: &mut World) {
    if world.fight.fighters.len() > 1 {
        world.cue(paperwick_query::cues::SPAWN, 1);
        world.fight.fighters.truncate(1);
        world.fight.projectiles.clear();
    }
}

/// A key that finished no word. Enter or space shows the whole line, and then goes on; Tab skips the scene.
pub(super) fn press(world: &mut World, road: &mut Road, key: char) {
    let (content, Leg::Scene(telling)) = (world.content, &mut road.leg) else { return };
    let line = steps(telling, content).get(telling.step).map(|step| &step.beat);
    match (key, line) {
        (TAB, _) => run(world, road, true),
        (ENTER | ' ', Some(Beat::Say { text, .. })) if telling.age >= content.inkroad.rules.deaf => {
            if revealed(telling, content) < text.chars().count() {
                telling.is_hurried = true;
            } else {
                telling.said = Some(telling.step);
                go_to(telling, telling.step + 1);
                world.cue(cue::LINE, 0);
            }
        }
        _ => {}
    }
}

pub(super) fn choose(world: &mut World, road: &mut Road, step: usize) {
    let Leg::Scene(telling) = &mut road.leg else { return };
    let steps = steps(telling, world.content);
    if let Some(Beat::Choice { to, .. }) = steps.get(step).map(|step| &step.beat) {
        go_to(telling, landing(steps, step, *to).unwrap_or(step + 1));
        road.slate.offers.clear();
    }
}
