//! Paperwick's synthesiser, festival band and mixer.
//!
//! A [`Mixer`] makes samples on the audio thread, and never allocates, frees or locks. Its [`Remote`]
//! stays with the game and tells it what to play.

mod band;
mod bus;
mod delay;
mod dsp;
mod effects;
mod limiter;
mod mixer;
mod models;
mod offline;
mod remote;
mod room;
mod source;
mod stinger;
mod voice;
mod voice_pool;

pub use mixer::Mixer;
pub use offline::{Offline, WavFile};
pub use remote::{Remote, Volumes};

/// Frames a second, for the device and for recordings. The mixer itself works at any rate.
pub const RATE: u32 = 48_000;

/// Makes a silent mixer for `rate` frames a second.
pub fn connect(rate: u32) -> (Remote, Mixer) {
    let (remote, inbox) = remote::channel();
    (remote, Mixer::new(rate, inbox))
}
