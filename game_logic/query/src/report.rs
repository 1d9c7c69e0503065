//! What the rules tell the rest of the game about a tick.

use paperwick_api::event::Event;
use paperwick_api::id::{CueId, FighterId, FinisherId, KindId, MoveId, RigId};
use paperwick_api::{Name, Vec2};
use paperwick_state::fighter::{Act, Facing};
use paperwick_state::open::Fired;

use crate::boxes::Rect;
use crate::open::Agenda;
use crate::strike::Means;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub events: Vec<Event>,
    pub moments: Vec<Moment>,
    pub arrivals: Vec<Arrival>,
    pub kills: Vec<Kill>,
    /// Whether `fired` is wanted. Clearing the report leaves this.
    pub explains: bool,
    pub fired: Vec<Fired>,
    pub agenda: Agenda,
    /// The fight was set out afresh, and no body should be left lying.
    pub deck_cleared: bool,
}

impl Report {
    pub fn cue_at(&mut self, cue: CueId, at: Vec2, direction: Vec2) -> &mut Moment {
        self.moments.push_mut(Moment {
            cue,
            at,
            direction,
            subject: None,
            rig: None,
            by: None,
            damage: 0.0,
            shake: None,
        })
    }

    /// An `end` is always a match's last event.
    pub fn add_before_the_end(&mut self, event: Event) {
        let has_ended = matches!(self.events.last(), Some(Event::End { .. }));
        self.events.insert(self.events.len() - usize::from(has_ended), event);
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.moments.clear();
        self.arrivals.clear();
        self.kills.clear();
        self.fired.clear();
        self.deck_cleared = false;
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
    /// In place of its cue's trauma.
    pub shake: Option<f32>,
}

/// A fighter that has left the fight, with all that the picture needs to make its body.
#[derive(Clone, Copy, Debug)]
pub struct Kill {
    pub id: FighterId,
    pub kind: KindId,
    pub tier: u32,
    pub elite: bool,
    pub feet: Vec2,
    pub finisher: FinisherId,
    /// The way that the blow travelled.
    pub way: Facing,
    pub means: Means,
    /// If the blow was in its owner's hands.
    pub blade: Option<Blade>,
}

/// Who swung, how, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Blade {
    pub rig: RigId,
    pub action: MoveId,
    pub feet: Vec2,
    pub facing: Facing,
}
