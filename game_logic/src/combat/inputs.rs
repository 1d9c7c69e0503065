//! The input buffer: a press waits a few ticks for the fighter to be able to act on it.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::InputRules;
use paperwick_query::world::World;
use paperwick_state::fighter::{Facing, Fighter, InputBuffer, Sprint};
use strum::VariantArray;

const CHANGES_OF_MIND: [(Action, Action); 6] = [
    (Action::Parry, Action::Attack),
    (Action::Parry, Action::Heavy),
    (Action::Dash, Action::Attack),
    (Action::Dash, Action::Heavy),
    (Action::Left, Action::Right),
    (Action::Right, Action::Left),
];

/// These wait out the fighter's own move, however long. A parry must not, as it would come too late.
const QUEUED: [Action; 5] = [Action::Attack, Action::Heavy, Action::Mechanic, Action::Left, Action::Right];

/// Runs in hit-stop too, so that no press is lost to it.
pub fn read_players(world: &mut World) {
    for fighter in &mut world.fight.fighters {
        if let Some(&input) = fighter.player().and_then(|player| world.input.players.get(player)) {
            read_input(fighter, input, &world.content.rules.input);
        }
    }
}

pub fn read_input(fighter: &mut Fighter, input: PlayerInput, rules: &InputRules) {
    fighter.inputs.input = input;
    fighter.inputs.tap.1.count_down();
    fighter.locomotion.sprint = match fighter.locomotion.sprint {
        Sprint::ByTap(way) if input.held.contains(way.action()) => Sprint::ByTap(way),
        _ if input.held.contains(Action::Dash) => Sprint::ByButton,
        _ => Sprint::No,
    };
    if input.pressed.is_empty() {
        return;
    }
    // The newest press says what the player wants: to defend and not to attack, or to face the other way.
    for (_, dropped) in CHANGES_OF_MIND.into_iter().filter(|&(newer, _)| input.pressed.contains(newer)) {
        fighter.inputs.buffer[dropped as usize] = Ticks::ZERO;
    }
    for action in input.pressed.iter() {
        fighter.inputs.buffer[action as usize] = rules.buffer;
    }
    // Only keys dash on a double tap: a stick is flicked twice by accident all the time.
    for way in [Facing::Left, Facing::Right].into_iter().filter(|way| input.pressed.contains(way.action())) {
        let (last_way, time_left) = fighter.inputs.tap;
        if input.tilt == 0 && last_way == way && !time_left.is_zero() {
            fighter.inputs.buffer[Action::Dash as usize] = rules.buffer;
            (fighter.inputs.tap, fighter.locomotion.sprint) = ((way, Ticks::ZERO), Sprint::ByTap(way));
        } else {
            fighter.inputs.tap = (way, rules.double_tap);
        }
    }
}

pub fn wants(inputs: &InputBuffer, action: Action) -> bool {
    !inputs.buffer[action as usize].is_zero()
}

/// Uses up a press, and with it every older one, which the player has thought better of.
pub fn consume(inputs: &mut InputBuffer, action: Action) {
    let used = std::mem::take(&mut inputs.buffer[action as usize]);
    inputs.buffer.iter_mut().filter(|left| **left < used).for_each(|left| *left = Ticks::ZERO);
}

pub fn age(inputs: &mut InputBuffer, is_busy: bool) {
    for (left, action) in inputs.buffer.iter_mut().zip(Action::VARIANTS) {
        if !(is_busy && QUEUED.contains(action)) {
            left.count_down();
        }
    }
}

/// The way that the fighter is being steered, or else was just tapped.
pub fn steered(inputs: &InputBuffer) -> Option<Facing> {
    let tapped = || [Facing::Left, Facing::Right].into_iter().find(|way| wants(inputs, way.action()));
    Facing::of(inputs.input.lean()).or_else(tapped)
}
