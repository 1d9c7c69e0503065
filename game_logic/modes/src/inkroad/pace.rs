//! Fits the foes to a typing speed.

use paperwick_api::setup::Difficulty;
use paperwick_api::typing::{PACES, words_a_minute};
use paperwick_content::Content;
use paperwick_state::inkroad::{Battle, Road};

/// What multiplies the foes' health, and what their timers.
pub fn scales(road: &Road, difficulty: Difficulty, content: &Content) -> (f32, f32) {
    let rules = &content.inkroad.rules.pace;
    let ratio = road.journey.pace * rules.by_difficulty[difficulty] / rules.written_for;
    let (health, timer) =
        super::ideas::idea(&road.journey, content).map_or((1.0, 1.0), |it| (it.health, it.timer));
    (health * libm::powf(ratio, rules.health_share), timer * libm::powf(ratio, rules.health_share - 1.0))
}

pub(super) fn adapt(road: &mut Road, battle: &Battle, content: &Content) {
    let (rules, journey) = (&content.inkroad.rules.pace, &mut road.journey);
    let typed = words_a_minute(journey.keys.characters - battle.from.0, journey.keys.offered - battle.from.1);
    if road.adapts {
        let pace = journey.pace + (typed * rules.aims_at - journey.pace) * rules.follows;
        journey.pace = pace.clamp(*PACES.start() as f32, *PACES.end() as f32);
    }
}
