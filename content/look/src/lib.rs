//! The content that is only seen, read or heard: its schemas, and the reading of `paperwick_animation`'s.

pub mod audio;
pub mod interface;
pub mod pictures;
