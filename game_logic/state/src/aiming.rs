//! Where a fighter is aiming, and the line that it has thrown.

use paperwick_api::Vec2;
use paperwick_api::id::FighterId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aiming {
    /// A unit vector, once there has been one.
    pub way: Vec2,
    /// What its line was meant for when the throw began.
    pub mark: Option<Anchor>,
    pub line: Option<Line>,
}

/// A hook that is in the air, or has caught.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub anchor: Anchor,
    pub hook: Vec2,
    pub previous: Vec2,
}

/// What a hook was thrown at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Foe(FighterId),
    Ledge(Vec2),
    /// The end of the line, with nothing there.
    Air(Vec2),
}
