//! Controllers. A browser only says how each stands, so their changes are found here.

use std::collections::BTreeMap;

use paperwick_api::controls::{Control, PadControl, PadStyle};
use paperwick_api::input::Station;
use paperwick_api::output::Rumble;
use paperwick_api::vec2;
use paperwick_app::input::{DeviceEvent, Motors, Side};
use wasm_bindgen::prelude::*;

use crate::Game;
use crate::page::Page;

/// By their numbers in the standard layout.
const BUTTONS: [(usize, PadControl); 14] = [
    (0, PadControl::A),
    (1, PadControl::B),
    (2, PadControl::X),
    (3, PadControl::Y),
    (4, PadControl::Lb),
    (5, PadControl::Rb),
    (8, PadControl::View),
    (9, PadControl::Menu),
    (10, PadControl::LeftStickClick),
    (11, PadControl::RightStickClick),
    (12, PadControl::DpadUp),
    (13, PadControl::DpadDown),
    (14, PadControl::DpadLeft),
    (15, PadControl::DpadRight),
];

#[derive(Default)]
pub struct Pads(BTreeMap<u8, Pad>);

#[derive(Default)]
struct Pad {
    style: PadStyle,
    /// How it last stood, as the events that would say so.
    state: Vec<DeviceEvent>,
    motors: Motors,
}

/// A browser's name for a controller has its maker's USB number in it.
fn style(name: &str) -> PadStyle {
    let makers = [("054c", PadStyle::PlayStation), ("057e", PadStyle::Switch)];
    makers.into_iter().find(|(maker, _)| name.contains(maker)).map_or(PadStyle::Xbox, |(_, style)| style)
}

fn state(buttons: &[f32], axes: &[f32]) -> Vec<DeviceEvent> {
    let at = |all: &[f32], number: usize| all.get(number).copied().unwrap_or_default();
    let analog = [(Side::Left, 0), (Side::Right, 1)].into_iter().flat_map(|(side, number)| {
        let stick = vec2(at(axes, 2 * number), at(axes, 2 * number + 1));
        [DeviceEvent::Stick(side, stick), DeviceEvent::Trigger(side, at(buttons, 6 + number))]
    });
    let buttons = BUTTONS.map(|(number, button)| match at(buttons, number) > 0.5 {
        true => DeviceEvent::Down(Control::Pad(button)),
        false => DeviceEvent::Up(Control::Pad(button)),
    });
    analog.chain(buttons).collect()
}

#[wasm_bindgen]
impl Game {
    pub fn read_pad(&self, number: u8, name: &str, buttons: &[f32], axes: &[f32]) {
        let host = &mut *self.0.borrow_mut();
        let (station, now) = (Station::Pad(number), state(buttons, axes));
        let pad = host.browser.pads.0.entry(number).or_insert_with(|| {
            host.app.translator.plug(station);
            host.set_aside.iter_mut().for_each(|own| own.translator.plug(station));
            Pad { style: style(name), state: state(&[], &[]), ..Pad::default() }
        });
        for (before, &now) in pad.state.iter().zip(&now).filter(|(before, now)| before != now) {
            if matches!(before, DeviceEvent::Up(_)) {
                (host.app.untouched, host.browser.is_touched) = (0, false);
            }
            host.app.translator.feed_pad(station, now);
        }
        pad.state = now;
    }

    pub fn unplug_pad(&self, number: u8) {
        let host = &mut *self.0.borrow_mut();
        if host.browser.pads.0.remove(&number).is_some() {
            let apps = [&mut host.app].into_iter().chain(&mut host.set_aside);
            apps.for_each(|app| app.translator.unplug(Station::Pad(number)));
        }
    }
}

impl Pads {
    pub fn styles(&self) -> BTreeMap<Station, PadStyle> {
        self.0.iter().map(|(&number, pad)| (Station::Pad(number), pad.style)).collect()
    }

    pub fn rumble(&mut self, station: Station, rumble: Rumble, strength: f32, page: &Page) {
        if let Station::Pad(number) = station
            && self.0.get_mut(&number).is_some_and(|pad| pad.motors.start(rumble, strength))
        {
            page.rumble(number, rumble.low * strength, rumble.high * strength, rumble.millis.0);
        }
    }

    pub fn stop_motors(&mut self, page: &Page) {
        for (&number, pad) in &mut self.0 {
            if pad.motors.stop() {
                page.rumble(number, 0.0, 0.0, 0);
            }
        }
    }
}
