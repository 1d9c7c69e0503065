//! Which arts can be cast.

use paperwick_api::event::Art;
use paperwick_api::input::Actions;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::fighter::Fighter;
use strum::VariantArray;

pub fn is_ready(fighter: &Fighter, art: Art, content: &Content) -> bool {
    fighter.timers.art_cooldowns[art as usize].is_zero()
        && fighter.flow.level >= content.arts.casting(art).needs_flow
}

/// The arts that a press would not cast, even by waiting in the buffer.
pub fn unready(fighter: &Fighter, content: &Content) -> Actions {
    let mut unready = Actions::NONE;
    for &art in Art::VARIANTS {
        let is_cooling =
            fighter.timers.art_cooldowns[art as usize] >= content.rules.input.buffer.max(Ticks(1));
        if is_cooling || fighter.flow.level < content.arts.casting(art).needs_flow {
            unready.insert(art.action());
        }
    }
    unready
}
