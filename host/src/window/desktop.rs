//! Manners on a desktop: the pointer, the screen saver, and keeping quiet and still when nobody is playing.

use paperwick_api::controls::Device;
use sdl2::event::Event;

use super::Window;
use super::sticky_keys::Shortcuts;

#[derive(Default)]
pub struct Desktop {
    pub is_muted: bool,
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
        self.machine.tool.as_ref().is_some_and(|tool| tool.is_open())
    }

    pub(super) fn is_resting(&self) -> bool {
        self.machine.screen.surface.window.is_minimized() || self.app.is_left_alone() && !self.has_tool_open()
    }

    pub(super) fn mind_the_desktop(&mut self) {
        let is_in_a_fight = self.app.is_playing() && !self.has_tool_open();
        // A click that strays outside would pause the fight. Nobody clicks in a replay, a bot's match or Inkroad.
        let is_by_hand =
            self.app.pause_unfocused && self.app.game.setup().is_some_and(|setup| setup.bot.is_none());
        let confines = is_in_a_fight && is_by_hand && !self.app.output.wants_text;
        let points =
            !is_in_a_fight && (self.has_tool_open() || self.app.translator.device() != Device::Controller);
        let may_sleep = !self.app.is_playing();
        self.machine.sdl.mouse().show_cursor(points);
        let window = &mut self.machine.screen.surface.window;
        if window.mouse_grab() != (confines && window.has_input_focus()) {
            window.set_mouse_grab(confines && window.has_input_focus());
        }
        match (may_sleep, window.subsystem().is_screen_saver_enabled()) {
            (true, false) => window.subsystem().enable_screen_saver(),
            (false, true) => window.subsystem().disable_screen_saver(),
            _ => {}
        }
        self.machine.desktop.shortcuts.suspend(window.has_input_focus());
        let is_minimised = window.is_minimized();
        if std::mem::replace(&mut self.machine.desktop.is_muted, is_minimised) != is_minimised {
            self.machine.set_volumes(&self.app.settings);
        }
    }
}
