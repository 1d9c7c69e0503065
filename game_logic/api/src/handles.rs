//! Content that can be dragged on a fighter. The logic says where the handles are and what a drag
//! means; the host only draws them and writes the values that it is given.

use serde::{Deserialize, Serialize};

use crate::draw::Viewpoint;
use crate::id::FighterId;
use crate::{Affine2, Name, Vec2};

/// What the person is working on. Whatever is `None` or no longer there follows the fight.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reach {
    pub viewpoint: Viewpoint,
    pub fighter: Option<FighterId>,
    pub action: Option<Name>,
    /// An index into the keys of the move's clip.
    pub key: Option<usize>,
    /// Keeps the handles where an earlier answer had them, while the fight goes on.
    pub placement: Option<Affine2>,
    pub drag: Option<Drag>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drag {
    /// The `name` of a [`Handle`].
    pub handle: String,
    /// In view units.
    pub to: Vec2,
}

/// All places are in view units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Handles {
    /// Everyone who can be picked.
    pub fighters: Vec<Candidate>,
    pub fighter: Option<FighterId>,
    /// From its feet, facing right, to the view.
    pub placement: Affine2,
    /// The picked fighter's moves.
    pub actions: Vec<Name>,
    pub action: Option<Name>,
    /// The clip that is posed, the time of each of its keys, and which of them is shown.
    pub clip: Option<Name>,
    pub keys: Vec<f32>,
    pub key: Option<usize>,
    pub outlines: Vec<Outline>,
    pub handles: Vec<Handle>,
    /// What the drag comes to.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub id: FighterId,
    pub kind: Name,
    /// Two opposite corners.
    pub body: [Vec2; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layer {
    Windup,
    Active,
    Recovery,
    /// Marks along the bar of phases.
    Ruler,
    Hit,
    Body,
    Pose,
    Rig,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub layer: Layer,
    pub points: Vec<Vec2>,
    /// A convex shape, and not a line.
    pub filled: bool,
    /// Written in its middle.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handle {
    /// Unique, and fit to show.
    pub name: String,
    pub layer: Layer,
    pub at: Vec2,
}

/// A new value for one place in the content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub file: String,
    /// Map keys, field names and indices, from the outside in. The last may be a field that the file
    /// leaves to its default.
    pub path: Vec<String>,
    /// As RON.
    pub value: String,
}
