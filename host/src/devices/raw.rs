//! What the sdl2 crate does not wrap, or wraps with a panic for text that is not UTF-8.

#![expect(unsafe_code, reason = "calls SDL")]

use std::ffi::{CStr, c_char, c_int};

use paperwick_api::controls::PadStyle;
use sdl2::sys::{self, SDL_GameControllerType as Make};
use sdl2::{GameControllerSubsystem, VideoSubsystem};

pub fn clipboard_text(_: &VideoSubsystem) -> String {
    // SAFETY: the video subsystem is running. SDL gives a string of ours to free, or null.
    unsafe {
        let pointer = sys::SDL_GetClipboardText();
        let text = lossy(pointer);
        sys::SDL_free(pointer.cast());
        text
    }
}

/// Of a device that has just been added, whether or not SDL knows it for a controller.
pub fn device_name(_: &GameControllerSubsystem, index: u32) -> String {
    // SAFETY: SDL checks the index, and gives a string of its own or null.
    unsafe { lossy(sys::SDL_JoystickNameForIndex(index as c_int)) }
}

pub fn pad_style(_: &GameControllerSubsystem, index: u32) -> PadStyle {
    // SAFETY: SDL checks the index, and the bindings were made from the SDL that is linked.
    match unsafe { sys::SDL_GameControllerTypeForIndex(index as c_int) } {
        Make::SDL_CONTROLLER_TYPE_PS3 | Make::SDL_CONTROLLER_TYPE_PS4 | Make::SDL_CONTROLLER_TYPE_PS5 => {
            PadStyle::PlayStation
        }
        Make::SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO
        | Make::SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT
        | Make::SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT
        | Make::SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR => PadStyle::Switch,
        _ => PadStyle::Xbox,
    }
}

/// # Safety
/// `text` is null, or ends in a zero.
unsafe fn lossy(text: *const c_char) -> String {
    if text.is_null() {
        String::new()
    } else {
        // SAFETY: as the caller promises.
        unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
    }
}
