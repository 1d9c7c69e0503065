//! Which arts can be cast.

use paperwick_api::event::Art;
use paperwick_api::input::Actions;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::fighter::Fighter;
use strum::VariantArray;

use crate::open;

pub fn is_ready(fighter: &Fighter, art: Art, content: &Content) -> bool {
    fighter.timers.art_cooldowns[art as usize].is_zero() && can_afford(fighter, art, content)
}

fn can_afford(fighter: &Fighter, art: Art, content: &Content) -> bool {
    match open::ability(fighter, art.action(), content) {
        Some(ability) => open::can_afford(fighter, ability),
        None => fighter.flow.level >= content.arts.casting(art).needs_flow,
    }
}

/// The whole cooldown of whatever a fighter has on an art's button, and the Flow that it needs.
pub fn terms(fighter: &Fighter, art: Art, content: &Content) -> (Ticks, f32) {
    let (casting, ability) = (content.arts.casting(art), open::ability(fighter, art.action(), content));
    ability
        .map_or((casting.cooldown.ticks(), casting.needs_flow), |ability| (ability.cooldown, ability.costs))
}

/// The arts that a press would not cast, even by waiting in the buffer.
pub fn unready(fighter: &Fighter, content: &Content) -> Actions {
    let mut unready = Actions::NONE;
    for &art in Art::VARIANTS {
        let is_cooling =
            fighter.timers.art_cooldowns[art as usize] >= content.rules.input.buffer.max(Ticks(1));
        if is_cooling || !can_afford(fighter, art, content) {
            unready.insert(art.action());
        }
    }
    unready
}
