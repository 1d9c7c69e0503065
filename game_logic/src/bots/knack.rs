//! A bot's use of the mechanics of those who have no stances. It leaves the aim to the game, as keys do.

use super::sight::Picture;
use crate::mechanics;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Mechanic;
use paperwick_state::bot::Bot;
use paperwick_state::fighter::{Act, Facing, Reel};

/// Nearer than this it fights with what is in its hands.
const POINT_BLANK: f32 = 220.0;

/// `None` when it has no use for its mechanic just now.
pub fn work(bot: &mut Bot, picture: &Picture) -> Option<PlayerInput> {
    let (me, content) = (picture.me, picture.content);
    let (mechanic, foe) = (mechanics::of(me, content)?, picture.seen.foes.first()?);
    let mut input = PlayerInput::default();
    if mechanics::charge(me, content).is_some() {
        if !bot.holding_mechanic.is_zero() {
            input.hold(Action::Mechanic);
        }
        return Some(input);
    }
    let (distance, is_expert) = (foe.position.distance(me.position), picture.skill.uses_everything);
    // The chance in each tick. Nobody plays an archer without the bow.
    let (range, chance) = match mechanic {
        Mechanic::Bow(bow) => (bow.range * 0.8, if is_expert { 0.5 } else { 0.05 }),
        Mechanic::Hook(hook) => (hook.range * 0.9, if is_expert { 0.2 } else { 0.005 }),
        Mechanic::Douse(_) => (POINT_BLANK * 2.0, if is_expert { 0.2 } else { 0.005 }),
        Mechanic::Heave(_) => (POINT_BLANK * 1.7, if is_expert { 0.1 } else { 0.005 }),
    };
    let is_of_use = (POINT_BLANK..range).contains(&distance)
        && !foe.sunk
        && !matches!(foe.act, Act::Reel { why: Reel::Broken, .. });
    if !is_of_use || me.act != Act::Free || !mechanics::is_ready(me, content) || !bot.random.chance(chance) {
        return None;
    }
    let held = &content.moves[mechanic.perform()];
    let full = held.windup + held.active + Ticks(1);
    bot.holding_mechanic = if is_expert { full } else { bot.random.ticks((held.windup, full + Ticks(10))) };
    input.hold(Facing::of(foe.position.x - me.position.x).unwrap_or(me.facing).action());
    input.press(Action::Mechanic);
    Some(input)
}
