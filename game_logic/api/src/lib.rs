//! Everything that crosses between the host and the game logic.
//!
//! The host knows only these types. They cross a reloadable library's boundary as bytes, so a change
//! here needs a restart, while a change to the state, the content schema or the rules does not.

pub mod audio;
pub mod boundary;
pub mod color;
pub mod combat;
pub mod controls;
pub mod decoded;
pub mod draw;
pub mod event;
pub mod handles;
pub mod id;
pub mod input;
pub mod look;
pub mod mods;
pub mod night;
pub mod online;
pub mod outline;
pub mod output;
pub mod profile;
pub mod setup;
pub mod shape;
pub mod source;
pub mod staging;
pub mod take;
pub mod time;
pub mod typing;

pub use glam::{Affine2, Vec2, vec2};

/// A short name held inline, so that events and saves need no allocation for it.
pub type Name = arrayvec::ArrayString<32>;

/// The part of the picture that every display shows, in the units of all distances. Y points down.
pub const VIEW: Vec2 = vec2(1280.0, 720.0);

/// The parts of the content that the host turns into pixels and samples, or lists.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Media {
    pub shapes: Vec<(id::ShapeId, shape::Shape)>,
    pub audio: audio::Library,
    /// What can be staged.
    pub roster: Vec<staging::Billing>,
}

/// How many abilities a fighter can have, each with a cooldown of its own.
pub const SLOTS: usize = 10;
