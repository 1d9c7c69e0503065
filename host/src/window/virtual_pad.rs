//! A controller made of software, which SDL reports exactly as it does a real one.

#![expect(unsafe_code, reason = "the sdl2 crate does not wrap virtual joysticks")]

use std::ffi::{c_int, c_void};

use anyhow::{Context, Result, bail, ensure};
use sdl2::controller::{Axis, Button};
use sdl2::sys;
use serde_json::json;

use super::remote::report;

pub struct VirtualPad {
    id: sys::SDL_JoystickID,
}

impl VirtualPad {
    /// `make` is `xbox` or nothing, `playstation`, `switch`, or `unknown` for one that SDL has no mapping for.
    pub fn plug_in(make: &str) -> Result<Self> {
        use sys::SDL_JoystickType::{SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_JOYSTICK_TYPE_UNKNOWN};
        let (kind, vendor_id, product_id) = match make {
            "" | "xbox" => (SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0, 0),
            "playstation" => (SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0x054c, 0x0ce6),
            "switch" => (SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0x057e, 0x2009),
            "unknown" => (SDL_JOYSTICK_TYPE_UNKNOWN, 0x1209, 0x0001),
            _ => bail!("the makes are xbox, playstation, switch and unknown"),
        };
        let description = sys::SDL_VirtualJoystickDesc {
            version: 1,
            type_: kind as u16,
            vendor_id,
            product_id,
            naxes: 6,
            nbuttons: 15,
            name: c"Paperwick remote".as_ptr(),
            Rumble: Some(rumble),
            // SAFETY: SDL asks for zeros in the rest: numbers, null pointers and absent callbacks.
            ..unsafe { std::mem::zeroed() }
        };
        // SAFETY: SDL copies the description and its name.
        let index = unsafe { sys::SDL_JoystickAttachVirtualEx(&description) };
        ensure!(index >= 0, "{}", sdl2::get_error());
        // SAFETY: SDL checks the index.
        Ok(Self { id: unsafe { sys::SDL_JoystickGetDeviceInstanceID(index) } })
    }

    /// Takes pairs such as `a 1` or `leftx -0.5 lefty 0.2`, by SDL's names.
    pub fn set(&self, pairs: &str) -> Result<()> {
        // SAFETY: SDL checks the id, and gives null unless the game has the controller open.
        let joystick = unsafe { sys::SDL_JoystickFromInstanceID(self.id) };
        let mut words = pairs.split_whitespace();
        while let Some(name) = words.next() {
            let value: f32 = words.next().context("a value must follow each name")?.parse()?;
            let status = if let Some(button) = Button::from_string(name) {
                // SAFETY: SDL checks the pointer and the number.
                unsafe { sys::SDL_JoystickSetVirtualButton(joystick, button as c_int, (value > 0.0).into()) }
            } else if let Some(axis) = Axis::from_string(name) {
                // A raw trigger rests at the bottom of its range, and 0 is half pulled.
                let is_trigger = matches!(axis, Axis::TriggerLeft | Axis::TriggerRight);
                let raw = if is_trigger { value * 2.0 - 1.0 } else { value } * 32768.0;
                // SAFETY: SDL checks the pointer and the number.
                unsafe { sys::SDL_JoystickSetVirtualAxis(joystick, axis as c_int, raw as i16) }
            } else {
                bail!("a controller has no \"{name}\"");
            };
            ensure!(status == 0, "{}", sdl2::get_error());
        }
        Ok(())
    }
}

impl Drop for VirtualPad {
    fn drop(&mut self) {
        // SAFETY: these take only numbers, which SDL checks. Once it has shut down it counts no joysticks.
        unsafe {
            let is_this = |&index: &c_int| sys::SDL_JoystickGetDeviceInstanceID(index) == self.id;
            if let Some(index) = (0..sys::SDL_NumJoysticks()).find(is_this) {
                sys::SDL_JoystickDetachVirtual(index);
            }
        }
    }
}

extern "C" fn rumble(_: *mut c_void, low: u16, high: u16) -> c_int {
    report(json!({ "host": "motors", "low": low, "high": high }));
    0
}
