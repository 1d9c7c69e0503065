//! Manners on a desktop: the pointer, the screen saver, and keeping quiet and still when nobody is playing.

use super::Window;
use super::sticky_keys::Shortcuts;
use paperwick_api::controls::Device;
use paperwick_api::output::Listening;
use paperwick_api::profile::Settings;
use paperwick_api::time::TICKS_PER_SECOND;
use sdl2::event::Event;

/// A pause that has been left alone for this long stops being drawn.
const TICKS_TO_REST: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Desktop {
    /// Ticks since anything happened that the picture might show.
    pub untouched: u32,
    is_muted: bool,
    shortcuts: Shortcuts,
}

/// A stick at rest reports its jitter for ever.
pub fn is_jitter(event: &Event) -> bool {
    (event.is_joy() || event.is_controller())
        && !matches!(
            event,
            Event::ControllerButtonDown { .. }
                | Event::ControllerDeviceAdded { .. }
                | Event::ControllerDeviceRemoved { .. }
        )
}

impl Window {
    fn has_tool_open(&self) -> bool {
        self.tool.as_ref().is_some_and(|tool| tool.is_open())
    }

    pub(super) fn is_resting(&self) -> bool {
        let is_paused = self.output.music.paused && self.output.listening == Listening::ToMenu;
        let is_left_alone = self.desktop.untouched >= TICKS_TO_REST && self.notices.is_empty();
        self.screen.surface.window.is_minimized() || is_paused && is_left_alone && !self.has_tool_open()
    }

    pub(super) fn is_muted(&self) -> bool {
        self.desktop.is_muted
    }

    pub(super) fn set_volumes(&mut self) {
        let master_volume = if self.desktop.is_muted { 0.0 } else { self.settings.master_volume };
        self.audio.set_volumes(&Settings { master_volume, ..self.settings.clone() });
    }

    pub(super) fn mind_the_desktop(&mut self) {
        let is_in_a_fight = self.is_playing() && !self.has_tool_open();
        // A click that strays outside would pause the fight. Nobody clicks in a replay, a bot's match or Inkroad.
        let is_by_hand = self.pause_unfocused && self.game.setup().is_some_and(|setup| setup.bot.is_none());
        let confines = is_in_a_fight && is_by_hand && !self.output.wants_text;
        let points =
            !is_in_a_fight && (self.has_tool_open() || self.translator.device() != Device::Controller);
        let may_sleep = !self.is_playing();
        self.sdl.mouse().show_cursor(points);
        let window = &mut self.screen.surface.window;
        if window.mouse_grab() != (confines && window.has_input_focus()) {
            window.set_mouse_grab(confines && window.has_input_focus());
        }
        match (may_sleep, window.subsystem().is_screen_saver_enabled()) {
            (true, false) => window.subsystem().enable_screen_saver(),
            (false, true) => window.subsystem().disable_screen_saver(),
            _ => {}
        }
        self.desktop.shortcuts.suspend(window.has_input_focus());
        let is_minimised = window.is_minimized();
        if std::mem::replace(&mut self.desktop.is_muted, is_minimised) != is_minimised {
            self.set_volumes();
        }
    }
}
