//! The mixer, for a browser's audio thread. That thread lacks what wasm-bindgen needs, so this has plain exports.
#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "the exports keep their names")]

use std::cell::RefCell;

use paperwick_api::audio::{Music, SoundCue};
use paperwick_audio::{Mixer, Remote, Volumes};

struct Desk {
    remote: Remote,
    mixer: Mixer,
    /// What the game has sent, in postcard.
    message: Vec<u8>,
    samples: Vec<f32>,
}

thread_local! {
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

fn at_the_desk<T>(work: impl FnOnce(&mut Desk) -> T) -> T {
    DESK.with_borrow_mut(|desk| work(desk.as_mut().expect("the page opens it first")))
}

#[unsafe(no_mangle)]
pub extern "C" fn open(rate: u32) {
    let (remote, mixer) = paperwick_audio::connect(rate);
    DESK.set(Some(Desk { remote, mixer, message: Vec::new(), samples: Vec::new() }));
}

/// Where the page is to put the message for the next of the three calls below.
#[unsafe(no_mangle)]
pub extern "C" fn room_for(length: usize) -> *mut u8 {
    at_the_desk(|desk| {
        desk.message.resize(length, 0);
        desk.message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn set_library() {
    at_the_desk(|desk| desk.remote.set_library(postcard::from_bytes(&desk.message).expect("a library")));
}

#[unsafe(no_mangle)]
pub extern "C" fn set_volumes() {
    at_the_desk(|desk| {
        let (master, music, effects) = postcard::from_bytes(&desk.message).expect("three volumes");
        desk.remote.set_volumes(Volumes { master, music, effects });
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn play() {
    at_the_desk(|desk| {
        let (sounds, music): (Vec<SoundCue>, Music) = postcard::from_bytes(&desk.message).expect("a tick");
        desk.remote.play(&sounds, music);
    });
}

/// Left and right by turns.
#[unsafe(no_mangle)]
pub extern "C" fn mix(frames: usize) -> *const f32 {
    at_the_desk(|desk| {
        desk.samples.resize(2 * frames, 0.0);
        desk.mixer.fill(&mut desk.samples);
        desk.samples.as_ptr()
    })
}
