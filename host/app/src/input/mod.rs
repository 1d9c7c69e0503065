//! From keys, mouse and controller to the logic's `Input`.
//!
//! [`Translator`] is pure: it has no clock and no SDL.

mod analog;
mod buttons;
mod capture;
pub mod key_names;
mod menu;
mod motors;
mod stations;
#[cfg(test)]
mod tests;
mod twins;

use analog::Analog;
pub use analog::Side;
use buttons::Buttons;
use capture::Capture;
use menu::MenuKeys;
pub use motors::Motors;
use paperwick_api::Vec2;
use paperwick_api::controls::{Bindings, Control, Device, MouseButton, PadControl, Scheme};
use paperwick_api::input::{Action, Actions, Input, Interruption, MenuInput, Pointer};
use paperwick_api::output::Listening;
use paperwick_api::profile::Profile;
pub use stations::Stations;
use strum::VariantArray;

/// How far the pointer must travel in a tick, in view units, for a menu to take the mouse as picked up.
const NUDGE: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeviceEvent {
    Down(Control),
    Up(Control),
    /// Each axis from -1 to 1, with y downwards.
    Stick(Side, Vec2),
    /// From 0 to 1.
    Trigger(Side, f32),
    /// In view units.
    PointerAt(Vec2),
    Wheel(i32),
    /// A controller became the player's, in place of any other.
    PadTaken,
    /// The player's controller is gone.
    PadUnplugged,
    /// The window can no longer be played in, and releases may go unreported.
    Interrupted(Interruption),
}

/// Gathers device events, and gives them out tick by tick.
#[derive(Default)]
pub struct Translator {
    bindings: Bindings,
    /// The arts that a press would not cast.
    unready: Actions,
    dead_zone: f32,
    listening: Listening,
    device: Device,
    analog: Analog,
    buttons: Buttons,
    menu: MenuKeys,
    capture: Capture,
    pointer: Pointer,
    /// Runs ahead of `pointer.at` only while a click waits for its tick.
    latest_at: Vec2,
    reported_at: Vec2,
    interruption: Option<Interruption>,
}

impl Translator {
    #[cfg(test)]
    pub fn new(profile: &Profile) -> Self {
        let mut translator = Self::default();
        translator.configure(profile, None);
        translator
    }

    pub fn configure(&mut self, profile: &Profile, scheme: Option<Scheme>) {
        let bindings = |&action| (action, profile.controls.in_scheme(scheme, action).to_vec());
        self.bindings = Action::VARIANTS.iter().map(bindings).collect();
        self.menu.scheme = scheme;
        self.dead_zone = profile.settings.dead_zone;
    }

    /// Takes note of what the logic asked for in its latest tick.
    pub fn listen(&mut self, listening: Listening) {
        if listening != self.listening {
            self.listening = listening;
            // A direction that was held for running must not scroll the menu that opens.
            self.menu.stop_repeating();
            self.capture = Capture::default();
        }
    }

    /// The device used last.
    pub fn device(&self) -> Device {
        self.device
    }

    pub fn held(&self) -> Actions {
        self.buttons.held()
    }

    pub fn is_at_rest(&self) -> bool {
        self.buttons.down().next().is_none()
    }

    pub fn feed(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Down(control) => self.set(control, true),
            DeviceEvent::Up(control) => self.set(control, false),
            DeviceEvent::Stick(side, tilt) => self.move_stick(side, tilt),
            DeviceEvent::Trigger(side, pull) => {
                let control = side.trigger();
                self.set(control, analog::is_pulled(pull, self.buttons.is_down(control)));
            }
            DeviceEvent::PointerAt(at) => self.point(at),
            DeviceEvent::Wheel(notches) => {
                self.pointer.wheel = self.pointer.wheel.saturating_add(notches);
                self.device = Device::Mouse;
            }
            DeviceEvent::PadTaken => {
                self.let_go(|device| device == Device::Controller);
                self.device = Device::Controller;
            }
            DeviceEvent::PadUnplugged => {
                self.let_go(|device| device == Device::Controller);
                self.device = Device::Keyboard;
                self.interruption = Some(Interruption::ControllerUnplugged);
            }
            DeviceEvent::Interrupted(why) => {
                self.let_go(|_| true);
                self.interruption = Some(why);
            }
        }
    }

    /// All that has happened since the last call, for one tick.
    pub fn take(&mut self) -> Input {
        let held = self.buttons.is_down(Control::Mouse(MouseButton::Left));
        let pointer = Pointer { held, ..self.pointer };
        self.reported_at = pointer.at;
        self.pointer =
            Pointer { at: self.latest_at, moved: self.latest_at != pointer.at, ..Pointer::default() };
        let mut input = Input {
            menu: MenuInput {
                actions: self.menu.take(),
                pointer,
                captured: self.capture.take(),
                ..MenuInput::default()
            },
            interruption: self.interruption.take(),
            ..Input::default()
        };
        if self.listening == Listening::ForBinding {
            input.menu.actions.clear();
        }
        input.players[0] = self.buttons.take(|control| self.analog.tilt(control, self.dead_zone));
        if self.listening == Listening::ToPlay {
            // Up has no action of its own, so the d-pad points as a stick would.
            let points_up =
                self.buttons.is_down(Control::Pad(PadControl::DpadUp)) && input.players[0].lean() == 0.0;
            input.players[0].aim_along(if points_up { Vec2::NEG_Y } else { self.analog.aim(self.dead_zone) });
        }
        input
    }

    /// Only a change counts, so a key's repeats and an axis's jitter press nothing.
    fn set(&mut self, control: Control, down: bool) {
        if down == self.buttons.is_down(control) {
            return;
        }
        if !down {
            self.buttons.release(control);
            self.menu.release(control);
            self.capture.release(control);
            return;
        }
        self.device = control.device();
        if self.listening == Listening::ForBinding {
            self.buttons.swallow(control);
            self.capture.press(control);
        } else {
            self.buttons.press(control, &self.bindings, self.unready);
            self.menu.press(control);
            self.pointer.clicked |= control == Control::Mouse(MouseButton::Left);
        }
    }

    fn move_stick(&mut self, side: Side, tilt: Vec2) {
        self.analog.set(side, tilt);
        // Binding asks for a firm push one way, so that a thumb resting on a stick binds nothing.
        let holds = if self.listening == Listening::ForBinding { analog::is_pushed } else { analog::leans };
        for (control, way) in side.directions() {
            self.set(control, holds(tilt, way, self.dead_zone, self.buttons.is_down(control)));
            if side == Side::Left {
                self.menu.stick(control, |was| analog::is_pushed(tilt, way, self.dead_zone, was));
            }
        }
    }

    fn point(&mut self, at: Vec2) {
        self.latest_at = at;
        if !self.pointer.clicked {
            self.pointer.moved |= at != self.pointer.at;
            self.pointer.at = at;
        }
        if self.listening == Listening::ToMenu && at.distance(self.reported_at) > NUDGE {
            self.device = Device::Mouse;
        }
    }

    /// Releases the controls of devices whose releases may never be reported.
    fn let_go(&mut self, is_lost: impl Fn(Device) -> bool) {
        self.capture = Capture::default();
        for control in self.buttons.down().filter(|control| is_lost(control.device())).collect::<Vec<_>>() {
            self.set(control, false);
        }
        self.analog = Analog::default();
        self.menu.centre_stick();
    }
}
