//! Who and what Inkroad's story has put in the picture beside the fighters. None of it can touch a battle.

use paperwick_api::Name;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fighter::Facing;

/// It lasts until the next cut. Each name is looked up afresh, and what an edit has taken away is not drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tableau {
    /// One who has left keeps their place in the list.
    pub people: Vec<Person>,
    pub props: Vec<Prop>,
    /// Shown in place of the arena's own.
    pub scenery: Option<Name>,
    pub fleet: Option<Fleet>,
    /// The word that was last painted on the float, and how long ago it was begun.
    pub painted: Option<(Name, Ticks)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub name: Name,
    pub x: f32,
    /// A tick ago.
    pub previous: f32,
    pub errand: Errand,
    pub facing: Facing,
    /// The way that they were told to face. Without one they face the float.
    pub turned: Option<Facing>,
    pub gesture: Option<Name>,
    /// Of the gesture, which waits for a walk to end.
    pub age: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    #[default]
    Follows,
    Stays,
    Goes(f32),
    Leaves(f32),
    Gone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prop {
    pub shape: Name,
    pub x: f32,
    /// Where it is drifting to.
    pub bound_for: f32,
}

/// How long ago it was given each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fleet {
    pub gathered: Ticks,
    pub kindled: Option<Ticks>,
    pub bowed: Option<Ticks>,
    pub sailed: Option<Ticks>,
    pub slept: Option<Ticks>,
}
