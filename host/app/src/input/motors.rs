//! Which rumble has a controller's motors.

use std::time::Duration;

use paperwick_api::output::Rumble;
use web_time::Instant;

/// How hard they run, and until when.
#[derive(Default)]
pub struct Motors(Option<(f32, Instant)>);

impl Motors {
    /// Whether `rumble` takes them over. `strength` is the player's setting. A light tap does not cut a heavy blow short.
    pub fn start(&mut self, rumble: Rumble, strength: f32) -> bool {
        let (force, now) = ((rumble.low + rumble.high) * strength, Instant::now());
        let takes_over =
            force > 0.0 && self.0.is_none_or(|(running, until)| force >= running || now >= until);
        if takes_over {
            self.0 = Some((force, now + Duration::from_millis(rumble.millis.0.into())));
        }
        takes_over
    }

    /// Whether they may have been running.
    pub fn stop(&mut self) -> bool {
        self.0.take().is_some()
    }
}
