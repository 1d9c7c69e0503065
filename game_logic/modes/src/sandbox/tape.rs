//! The dummy in the player's hands, and the tape that this leaves.

use paperwick_api::input::{Action, Actions, PlayerInput};
use paperwick_api::staging::Conduct;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
pub use paperwick_query::sandbox::buttons;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Facing, Fighter, Sprint};
use paperwick_state::staged::{Dummy, DummyRecording};

const MOST_SHELVED: usize = 4;

/// Turns a press that is waiting in its buffer into a technique.
pub fn ask_for_technique(me: &mut Fighter, content: &Content) {
    if matches!(me.act, Act::Free | Act::Guard { .. })
        && let Some((action, number, _)) = buttons(&content.kinds[me.kind])
            .find(|&(action, ..)| !me.inputs.buffer[action as usize].is_zero())
    {
        (me.inputs.input.technique, me.inputs.buffer[action as usize]) = (Some(number), Ticks::ZERO);
    }
}

/// The player's own fighter gets nothing of what is pressed for the dummy.
pub fn take_over(world: &mut World) {
    let hero = &mut world.fight.fighters[0];
    (hero.inputs, hero.locomotion.sprint) = (Default::default(), Sprint::No);
    if let Some(dummy) = &mut world.fight.staged.dummy {
        world.input.players[0].pressed.iter().for_each(|action| dummy.tape.carried.insert(action));
    }
}

/// The tape starts at the first thing that the player does.
pub fn record(world: &mut World, index: usize) -> PlayerInput {
    let (towards, rules) = (side_of_player(world, index), &world.content.practice.dummy);
    let Some(dummy) = &mut world.fight.staged.dummy else { return PlayerInput::default() };
    let tape = &mut dummy.tape;
    let input =
        PlayerInput { pressed: std::mem::take(&mut tape.carried), technique: None, ..world.input.players[0] };
    match tape.takes.last_mut() {
        None if input.held.is_empty() && input.pressed.is_empty() => {}
        Some((last, length)) if *last == input => length.advance(),
        _ => {
            tape.towards = if tape.takes.is_empty() { towards } else { tape.towards };
            tape.takes.push((input, Ticks(1)));
        }
    }
    if tape.length() >= rules.longest_tape {
        (dummy.conduct, dummy.rest) = (Conduct::Playback, rules.rest);
    }
    input
}

pub fn shelve(dummy: &mut Dummy) {
    if !dummy.tape.takes.is_empty() && dummy.shelf.last().is_none_or(|last| last.takes != dummy.tape.takes) {
        dummy.shelf.drain(..(dummy.shelf.len() + 1).saturating_sub(MOST_SHELVED));
        dummy.shelf.push(DummyRecording { played: Ticks::ZERO, ..dummy.tape.clone() });
    }
}

/// Plays its tapes again and again, with a rest between.
pub fn play(world: &mut World, index: usize) -> PlayerInput {
    let is_free = world.fight.fighters[index].act == Act::Free;
    let Some(dummy) = &mut world.fight.staged.dummy else { return PlayerInput::default() };
    if dummy.tape.played.is_zero() {
        if !is_free || !dummy.rest.is_zero() {
            dummy.rest.count_down();
            super::conduct::face_player(world, index);
            return PlayerInput::default();
        }
        wind_back(world, index);
    }
    go_on(world)
}

/// Picks a tape, and turns it round if the player is now on the other side.
pub fn wind_back(world: &mut World, index: usize) {
    let towards = side_of_player(world, index);
    let Some(Dummy { tape, shelf, .. }) = &mut world.fight.staged.dummy else { return };
    if !shelf.is_empty() {
        let choice = world.fight.random.bits() as usize % (shelf.len() + 1);
        shelf.get_mut(choice).into_iter().for_each(|other| std::mem::swap(tape, other));
    }
    (tape.played, tape.mirrored) = (Ticks::ZERO, towards != tape.towards);
}

pub fn go_on(world: &mut World) -> PlayerInput {
    let Some(dummy) = &mut world.fight.staged.dummy else { return PlayerInput::default() };
    let tape = &mut dummy.tape;
    let input = at(tape, tape.played).unwrap_or_default();
    tape.played.advance();
    if tape.played >= tape.length() {
        (tape.played, dummy.rest) = (Ticks::ZERO, world.content.practice.dummy.rest);
    }
    if tape.mirrored { mirrored(input) } else { input }
}

fn side_of_player(world: &World, index: usize) -> Facing {
    Facing::of(world.fight.hero().position.x - world.fight.fighters[index].position.x).unwrap_or_default()
}

fn at(tape: &DummyRecording, tick: Ticks) -> Option<PlayerInput> {
    let mut end = Ticks::ZERO;
    tape.takes.iter().find_map(|&(input, length)| {
        end += length;
        (tick < end).then_some(input)
    })
}

fn mirrored(input: PlayerInput) -> PlayerInput {
    let turned = |actions: Actions| {
        let mut turned = Actions::NONE;
        for action in actions.iter() {
            turned.insert(match action {
                Action::Left => Action::Right,
                Action::Right => Action::Left,
                other => other,
            });
        }
        turned
    };
    let aim = input.aim.map(|[x, y]| [x.saturating_neg(), y]);
    PlayerInput { held: turned(input.held), pressed: turned(input.pressed), aim, ..input }
}
