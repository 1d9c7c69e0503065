//! The time of night, for the picture and the band.

use paperwick_api::night::Stop;
use paperwick_api::time::TICK;
use paperwick_content::look::hour_of_day;
use paperwick_state::fight::{Fight, WaveStage};

use crate::modes::night;

/// From 0 at dusk to 1 at the last boss, and on by a hundredth for each second of daylight. Only the Long
/// Night has one. `blend` is how far through the latest tick to look.
pub fn hour(fight: &Fight, blend: f32) -> Option<f32> {
    Some(since_sunrise(fight, blend).map_or(night::of(fight)?.hour, hour_of_day))
}

/// In seconds.
pub fn since_sunrise(fight: &Fight, blend: f32) -> Option<f32> {
    Some((night::of(fight)?.daylight?.0 as f32 - (1.0 - blend)).max(0.0) * TICK)
}

/// Whether the floats have chosen the sea. A night that is lost by daylight ends in the middle of its fight.
pub fn has_put_to_sea(fight: &Fight) -> bool {
    let is_over = night::of(fight).is_some_and(|it| it.voyage.stop == Stop::Over && it.daylight.is_some());
    is_over && fight.waves.stage == WaveStage::Staged
}

/// From the sunrise until the floats stay on, or for good if they do not.
pub fn is_at_the_sea(fight: &Fight) -> bool {
    night::of(fight).is_some_and(|it| matches!(it.voyage.stop, Stop::Dawn | Stop::Ebb))
        || has_put_to_sea(fight)
}
