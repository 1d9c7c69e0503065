//! Rigs, clips, cloth, particles and scenery: their types, and the maths that turns them into a picture.
//!
//! This crate is optimised in development builds too. `paperwick_look` parses these types, because a parser is
//! compiled where it is called, and optimising it takes minutes.

pub mod effect;
pub mod figure;
pub mod look;
mod quick;
