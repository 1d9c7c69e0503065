//! What the frame meter, the input history and the parry timings remember. It never changes the fight.

use educe::Educe;
use paperwick_api::id::FighterId;
use paperwick_api::input::Actions;
use paperwick_api::staging::ParryTiming;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Held in place, as rows come and go with every attack. Only a frantic one outgrows this.
pub type Row = SmallVec<[Span; 32]>;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Training {
    pub meter: Meter,
    /// The first player's, the newest last.
    pub inputs: Vec<Touch>,
    /// One for each person.
    pub watches: Vec<Watch>,
    /// The newest last.
    pub timings: Vec<ParryTiming>,
    /// Since the newest of those.
    pub timing_age: Ticks,
    /// The corners of the hit boxes that have just met someone, kept through the hit-stop.
    pub spent: Vec<(Vec2, Vec2)>,
    /// The latest firing of each of the last few rules, the newest last.
    pub fired: Vec<crate::open::Fired>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Meter {
    /// The first player's and the foe's. They are always equally long.
    pub rows: [Row; 2],
    pub foe: Option<FighterId>,
    /// Rows as long as those, for the other foes that have lately attacked, in case one becomes the foe.
    pub others: Vec<(FighterId, Row)>,
    /// Since either did anything.
    pub lull: Ticks,
    /// After the latest blow between the two: how many ticks sooner the player is free than the foe.
    pub advantage: Option<i32>,
}

/// Ticks in a row that look the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Span {
    pub beat: Beat,
    pub invulnerable: bool,
    pub ticks: Ticks,
    /// It begins a new act. Otherwise it is counted with the same beat before it, across any hit-stop.
    pub opens: bool,
    /// Earlier ticks of the same beat, which have scrolled off the meter and still count in its length.
    pub gone: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beat {
    #[default]
    Free,
    Windup,
    Active,
    Recovery,
    Stun,
    Parry,
    Block,
    HitStop,
}

/// One state of the buttons, and how long it lasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Touch {
    pub held: Actions,
    pub pressed: Actions,
    pub ticks: Ticks,
}

/// What must be known of one person's parrying in order to time it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watch {
    pub id: FighterId,
    /// Stops in hit-stop, as a parry window does.
    pub clock: Ticks,
    /// By that clock: the latest press, until a blow has been timed against it.
    pub pressed: Option<Ticks>,
    /// The window that this press opened, if it has opened one.
    pub window: Option<Ticks>,
    /// A blow that met no press, and may yet get a late one.
    pub unanswered: Option<Unanswered>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unanswered {
    pub tick: Ticks,
    pub from: FighterId,
    pub source: Name,
    pub unblockable: bool,
}
