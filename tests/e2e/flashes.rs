//! The flash limit, measured on the real renderer's pictures by a counter that shares no code with it.

mod counter;
mod dawn;
mod film;
mod play;
mod staged;
mod strobes;
