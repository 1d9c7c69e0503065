//! The input buffer: a press waits a few ticks for the fighter to be able to act on it.

use crate::world::World;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::InputRules;
use paperwick_state::fighter::{Facing, Fighter, Hands, Sprint};

/// Runs in hit-stop too, so that no press is lost to it.
pub fn read_players(world: &mut World) {
    for fighter in &mut world.fight.fighters {
        if let Some(&input) = fighter.player().and_then(|player| world.input.players.get(player)) {
            read_input(fighter, input, &world.content.rules.input);
        }
    }
}

pub fn read_input(fighter: &mut Fighter, input: PlayerInput, rules: &InputRules) {
    fighter.hands.input = input;
    fighter.legs.sprint = match fighter.legs.sprint {
        Sprint::ByTap(way) if input.held.contains(way.action()) => Sprint::ByTap(way),
        _ if input.held.contains(Action::Dash) => Sprint::ByButton,
        _ => Sprint::No,
    };
    if input.pressed.is_empty() {
        return;
    }
    for action in input.pressed.iter() {
        fighter.hands.buffer[action as usize] = rules.buffer;
    }
    // Only keys dash on a double tap: a stick is flicked twice by accident all the time.
    for way in [Facing::Left, Facing::Right].into_iter().filter(|way| input.pressed.contains(way.action())) {
        let (last_way, time_left) = fighter.hands.tap;
        if input.tilt == 0 && last_way == way && !time_left.is_zero() {
            fighter.hands.buffer[Action::Dash as usize] = rules.buffer;
            (fighter.hands.tap, fighter.legs.sprint) = ((way, Ticks::ZERO), Sprint::ByTap(way));
        } else {
            fighter.hands.tap = (way, rules.double_tap);
        }
    }
}

pub fn wants(hands: &Hands, action: Action) -> bool {
    !hands.buffer[action as usize].is_zero()
}

/// Uses up a press, and with it every older one, which the player has thought better of.
pub fn consume(hands: &mut Hands, action: Action) {
    let used = std::mem::take(&mut hands.buffer[action as usize]);
    hands.buffer.iter_mut().filter(|left| **left < used).for_each(|left| *left = Ticks::ZERO);
}

pub fn age(hands: &mut Hands) {
    hands.tap.1.count_down();
    for left in &mut hands.buffer {
        left.0 = left.0.saturating_sub(1);
    }
}

/// The way that the fighter is being steered, counting a tap that was over within the tick.
pub fn steered(hands: &Hands) -> Option<Facing> {
    let tapped =
        || [Facing::Left, Facing::Right].into_iter().find(|way| hands.input.pressed.contains(way.action()));
    Facing::of(hands.input.lean()).or_else(tapped)
}
