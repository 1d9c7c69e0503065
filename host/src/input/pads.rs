//! The controllers that are plugged in, which of them is the player's, and its motors.

use super::{DeviceEvent, Side};
use paperwick_api::controls::{Control, PadControl};
use paperwick_api::output::Rumble;
use paperwick_api::vec2;
use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use std::time::{Duration, Instant};

/// How far a stick or trigger of a spare controller must move to show that it has been picked up.
const PICKED_UP: f32 = 0.7;

/// The player's controller is the one used last, or else the first to be plugged in.
pub struct Pads {
    subsystem: GameControllerSubsystem,
    open: Vec<GameController>,
    /// By SDL's instance id.
    players: Option<u32>,
    /// How hard the motors run, and until when.
    running: Option<(f32, Instant)>,
}

impl Pads {
    /// SDL reports the controllers that are there already as newly added.
    pub fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, open: Vec::new(), players: None, running: None }
    }

    /// Fails if a controller that was plugged in cannot be opened.
    pub fn translate(&mut self, event: &Event, mut feed: impl FnMut(DeviceEvent)) -> anyhow::Result<()> {
        match *event {
            Event::ControllerDeviceAdded { which: index, .. } => {
                let pad = self.subsystem.open(index)?;
                let id = pad.instance_id();
                self.open.retain(|open| open.instance_id() != id);
                self.open.push(pad);
                if self.players.is_none() {
                    self.take(id, &mut feed);
                }
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which);
                if self.players.take_if(|id| *id == which).is_some() {
                    self.running = None;
                    feed(DeviceEvent::PadUnplugged);
                }
            }
            Event::ControllerButtonDown { which, button, .. } => {
                self.take(which, &mut feed);
                control(button).map(DeviceEvent::Down).into_iter().for_each(feed);
            }
            Event::ControllerButtonUp { which, button, .. } if self.players == Some(which) => {
                control(button).map(DeviceEvent::Up).into_iter().for_each(feed);
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                if share(value).abs() > PICKED_UP {
                    self.take(which, &mut feed);
                }
                if let Some(pad) = self.players_pad().filter(|pad| pad.instance_id() == which) {
                    feed(motion(pad, axis, value));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `strength` is the player's setting. A light tap does not cut a heavy blow short.
    pub fn rumble(&mut self, rumble: Rumble, strength: f32) {
        let (force, now) = ((rumble.low + rumble.high) * strength, Instant::now());
        if force > 0.0 && self.running.is_none_or(|(running, until)| force >= running || now >= until) {
            self.running = Some((force, now + Duration::from_millis(rumble.millis.0.into())));
            let speed = |motor: f32| (motor * strength * f32::from(u16::MAX)) as u16;
            self.set_motors(speed(rumble.low), speed(rumble.high), rumble.millis.0);
        }
    }

    pub fn stop_motors(&mut self) {
        if self.running.take().is_some() {
            self.set_motors(0, 0, 0);
        }
    }

    fn set_motors(&mut self, low: u16, high: u16, millis: u32) {
        if let Some(pad) = self.players_pad() {
            // Many controllers have no motors.
            let _ = pad.set_rumble(low, high, millis);
        }
    }

    fn take(&mut self, id: u32, feed: &mut impl FnMut(DeviceEvent)) {
        if self.players != Some(id) {
            self.stop_motors();
            self.players = Some(id);
            feed(DeviceEvent::PadTaken);
        }
    }

    fn players_pad(&mut self) -> Option<&mut GameController> {
        self.open.iter_mut().find(|pad| Some(pad.instance_id()) == self.players)
    }
}

impl Drop for Pads {
    fn drop(&mut self) {
        self.stop_motors();
    }
}

fn share(value: i16) -> f32 {
    f32::from(value) / f32::from(i16::MAX)
}

/// A stick is read whole: one axis at a time, a push to the lower right would pass through "down".
fn motion(pad: &GameController, axis: Axis, value: i16) -> DeviceEvent {
    let stick = |side, x, y| DeviceEvent::Stick(side, vec2(share(pad.axis(x)), share(pad.axis(y))));
    match axis {
        Axis::LeftX | Axis::LeftY => stick(Side::Left, Axis::LeftX, Axis::LeftY),
        Axis::RightX | Axis::RightY => stick(Side::Right, Axis::RightX, Axis::RightY),
        Axis::TriggerLeft => DeviceEvent::Trigger(Side::Left, share(value)),
        Axis::TriggerRight => DeviceEvent::Trigger(Side::Right, share(value)),
    }
}

fn control(button: Button) -> Option<Control> {
    Some(Control::Pad(match button {
        Button::A => PadControl::A,
        Button::B => PadControl::B,
        Button::X => PadControl::X,
        Button::Y => PadControl::Y,
        Button::LeftShoulder => PadControl::Lb,
        Button::RightShoulder => PadControl::Rb,
        Button::Back => PadControl::View,
        Button::Start => PadControl::Menu,
        Button::LeftStick => PadControl::LeftStickClick,
        Button::RightStick => PadControl::RightStickClick,
        Button::DPadUp => PadControl::DpadUp,
        Button::DPadDown => PadControl::DpadDown,
        Button::DPadLeft => PadControl::DpadLeft,
        Button::DPadRight => PadControl::DpadRight,
        _ => return None,
    }))
}
