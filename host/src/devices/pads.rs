//! The controllers that are plugged in, the number that each goes by, and their motors.

use paperwick_app::input::Motors;
use std::collections::BTreeMap;

use anyhow::bail;
use paperwick_api::controls::{Control, PadControl, PadStyle};
use paperwick_api::input::Station;
use paperwick_api::output::Rumble;
use paperwick_api::vec2;
use paperwick_app::input::{DeviceEvent, Side, Stations};
use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;

use super::{mappings, raw};

pub struct Pads {
    subsystem: GameControllerSubsystem,
    /// By number. A place outlasts its controller, so that one which comes back can be given it again.
    places: Vec<Place>,
}

struct Place {
    pad: Option<GameController>,
    /// Of the controller that has it, or had it last.
    name: String,
    style: PadStyle,
    motors: Motors,
}

impl Pads {
    /// SDL reports the controllers that are there already as newly added.
    pub fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, places: Vec::new() }
    }

    pub fn styles(&self) -> BTreeMap<Station, PadStyle> {
        self.places.iter().enumerate().map(|(number, place)| (station(number), place.style)).collect()
    }

    /// Fails if a controller that was plugged in cannot be used.
    pub fn translate(&mut self, event: &Event, stations: &mut Stations) -> anyhow::Result<()> {
        let (which, event) = match *event {
            Event::JoyDeviceAdded { which: index, .. } if !self.subsystem.is_game_controller(index) => bail!(
                "the buttons of \"{}\" ({}) are not known. Put its mapping in {}, beside the saves.",
                raw::device_name(&self.subsystem, index),
                self.subsystem
                    .sdl()
                    .joystick()
                    .ok()
                    .and_then(|all| all.device_guid(index).ok())
                    .map(|id| id.string())
                    .unwrap_or_default(),
                mappings::FILE
            ),
            Event::ControllerDeviceAdded { which: index, .. } => {
                let pad = self.subsystem.open(index)?;
                if self.find(pad.instance_id()).is_none() {
                    stations.plug(self.place(pad, index, stations.seating()));
                }
                return Ok(());
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                if let Some((number, _)) = self.find(which) {
                    (self.places[number].pad, self.places[number].motors) = (None, Motors::default());
                    stations.unplug(station(number));
                }
                return Ok(());
            }
            Event::ControllerButtonDown { which, button, .. } => {
                (which, control(button).map(DeviceEvent::Down))
            }
            Event::ControllerButtonUp { which, button, .. } => (which, control(button).map(DeviceEvent::Up)),
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                (which, self.find(which).map(|(_, pad)| motion(pad, axis, value)))
            }
            _ => return Ok(()),
        };
        if let Some(((number, _), event)) = self.find(which).zip(event) {
            stations.feed_pad(station(number), event);
        }
        Ok(())
    }

    /// By SDL's instance id.
    fn find(&self, id: u32) -> Option<(usize, &GameController)> {
        let mut pads =
            self.places.iter().enumerate().filter_map(|(number, place)| Some((number, place.pad.as_ref()?)));
        pads.find(|(_, pad)| pad.instance_id() == id)
    }

    /// An empty place that a player is waiting at comes first, and then one that was last this make's.
    fn place(&mut self, pad: GameController, index: u32, seating: &[Station]) -> Station {
        let name = raw::device_name(&self.subsystem, index);
        let style = raw::pad_style(&self.subsystem, index);
        let empty = self.places.iter().enumerate().filter(|(_, place)| place.pad.is_none());
        let best =
            empty.min_by_key(|(number, place)| (!seating.contains(&station(*number)), place.name != name));
        let (number, place) = (
            best.map(|(number, _)| number),
            Place { pad: Some(pad), name, style, motors: Motors::default() },
        );
        match number {
            Some(number) => self.places[number] = place,
            None => self.places.push(place),
        }
        station(number.unwrap_or(self.places.len() - 1))
    }

    /// `strength` is the player's setting.
    pub fn rumble(&mut self, station: Station, rumble: Rumble, strength: f32) {
        let Station::Pad(number) = station else { return };
        let Some(place) = self.places.get_mut(usize::from(number)) else { return };
        if place.motors.start(rumble, strength) {
            let speed = |motor: f32| (motor * strength * f32::from(u16::MAX)) as u16;
            place.set_motors(speed(rumble.low), speed(rumble.high), rumble.millis.0);
        }
    }

    pub fn stop_motors(&mut self) {
        for place in &mut self.places {
            if place.motors.stop() {
                place.set_motors(0, 0, 0);
            }
        }
    }
}

impl Place {
    fn set_motors(&mut self, low: u16, high: u16, millis: u32) {
        if let Some(pad) = &mut self.pad {
            // Many controllers have no motors.
            let _ = pad.set_rumble(low, high, millis);
        }
    }
}

fn station(number: usize) -> Station {
    Station::Pad(number.try_into().unwrap_or(u8::MAX))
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
