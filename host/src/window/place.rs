//! Where the window opens, and where it has been left.

use paperwick_api::profile::Placement;
use sdl2::VideoSubsystem;
use sdl2::event::{Event, WindowEvent};
use sdl2::rect::Rect;
use sdl2::video::{FullscreenType, Window};

/// A drag is saved once, this many ticks after it ends.
const SETTLE: u32 = 30;
/// How much of the window's top edge must be on a display, for it to be taken hold of.
const GRIP: u32 = 100;

/// `saved`, unless the displays have changed so that it would be out of reach.
pub fn reachable(saved: Placement, video: &VideoSubsystem) -> Option<Placement> {
    let displays = (0..video.num_video_displays().ok()?).filter_map(|index| video.display_bounds(index).ok());
    fit(saved, displays)
}

fn fit(saved: Placement, mut displays: impl Iterator<Item = Rect>) -> Option<Placement> {
    let top = Rect::new(saved.x, saved.y, saved.width, 1);
    let display =
        displays.find(|display| display.intersection(top).is_some_and(|seen| seen.width() >= GRIP))?;
    Some(Placement {
        width: saved.width.min(display.width()),
        height: saved.height.min(display.height()),
        ..saved
    })
}

pub struct Place {
    latest: Placement,
    /// Ticks since it last changed, until it has been reported.
    still: Option<u32>,
}

impl Place {
    pub fn of(window: &Window) -> Self {
        Self { latest: placement(window), still: None }
    }

    pub fn follow(&mut self, event: &Event) {
        use WindowEvent::{Maximized, Moved, Resized, Restored};
        if matches!(event, Event::Window { win_event: Moved(..) | Resized(..) | Maximized | Restored, .. }) {
            self.still = Some(0);
        }
    }

    /// Once a tick. Gives the new place when it has settled, or at once if the window `is_closing`.
    pub fn take(&mut self, window: &Window, is_closing: bool) -> Option<Placement> {
        self.still = self.still.map(|ticks| ticks + 1);
        self.still.take_if(|ticks| *ticks >= SETTLE || is_closing)?;
        if window.fullscreen_state() != FullscreenType::Off || window.is_minimized() {
            return None;
        }
        self.latest = if window.is_maximized() {
            Placement { maximised: true, ..self.latest }
        } else {
            placement(window)
        };
        Some(self.latest)
    }
}

fn placement(window: &Window) -> Placement {
    let (x, y) = window.position();
    let (width, height) = window.size();
    Placement { x, y, width, height, maximised: false }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_left_on_a_display_that_has_gone_is_not_put_back_there() {
        let laptop = Rect::new(0, 0, 1366, 768);
        let monitor = Rect::new(1366, 0, 2560, 1440);
        let saved = Placement { x: 1500, y: 60, width: 1920, height: 1080, maximised: false };
        assert_eq!(fit(saved, [laptop, monitor].into_iter()), Some(saved));
        assert_eq!(fit(saved, [laptop].into_iter()), None);
        assert_eq!(fit(Placement { y: -400, ..saved }, [laptop, monitor].into_iter()), None);
        let shrunk = fit(Placement { x: 0, ..saved }, [laptop].into_iter()).unwrap();
        assert_eq!((shrunk.width, shrunk.height), (1366, 768));
    }
}
