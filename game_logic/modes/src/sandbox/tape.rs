//! The dummy in the player's hands, and the tape that this leaves.

use paperwick_api::input::{Action, Actions, PlayerInput};
use paperwick_api::staging::Conduct;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
pub use paperwick_query::sandbox::buttons;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Facing, Fighter, Sprint};
use paperwick_state::staged::DummyRecording;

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

/// Plays it again and again, turned round whenever the player begins on the other side.
pub fn play(world: &mut World, index: usize) -> PlayerInput {
    let (towards, is_free) = (side_of_player(world, index), world.fight.fighters[index].act == Act::Free);
    let Some(dummy) = &mut world.fight.staged.dummy else { return PlayerInput::default() };
    let tape = &mut dummy.tape;
    if tape.played.is_zero() {
        if !is_free || !dummy.rest.is_zero() {
            dummy.rest.count_down();
            super::conduct::face_player(world, index);
            return PlayerInput::default();
        }
        tape.mirrored = towards != tape.towards;
    }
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
