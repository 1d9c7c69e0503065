//! What the rules tell the rest of the game about a tick.

use crate::combat::boxes::Rect;
use paperwick_api::event::Event;
use paperwick_api::id::{CueId, FighterId, RigId};
use paperwick_api::{Name, Vec2};
use paperwick_state::fighter::Act;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub events: Vec<Event>,
    pub moments: Vec<Moment>,
    pub arrivals: Vec<Arrival>,
}

impl Report {
    pub fn clear(&mut self) {
        self.events.clear();
        self.moments.clear();
        self.arrivals.clear();
    }
}

/// A blow that was parried or blocked, or that landed, and how it found its victim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub to: FighterId,
    pub by: FighterId,
    pub source: Name,
    pub unblockable: bool,
    pub from_behind: bool,
    /// What the victim was doing just before.
    pub act: Act,
    pub parried: bool,
    /// The hit box, if the blow was in its owner's hands.
    pub swing: Option<Rect>,
}

/// A cue at a place: something to see, hear and feel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub cue: CueId,
    /// For a blow, where it met; for a fighter's own doing, its feet.
    pub at: Vec2,
    /// A unit vector: the way that a blow travelled, or that its subject faces.
    pub direction: Vec2,
    /// Who did it, or whom it was done to. A fighter that was finished is no longer in the fight.
    pub subject: Option<FighterId>,
    /// The subject's rig, whose colours the picture takes.
    pub rig: Option<RigId>,
    /// Who did it to the subject.
    pub by: Option<FighterId>,
    /// The damage number to show, if more than 0.
    pub damage: f32,
}
