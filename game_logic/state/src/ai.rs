//! What the AI that plays one of the five has seen, has learnt and means to do.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use educe::Educe;
use paperwick_api::Vec2;
use paperwick_api::event::Art;
use paperwick_api::id::{FighterId, KindId, MoveId};
use paperwick_api::setup::Skill;
use paperwick_api::time::Ticks;
use serde::{Deserialize, Serialize};

use crate::fight::BlowId;
use crate::fighter::{Act, Facing, Fighter};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct FighterAi {
    pub level: Skill,
    /// Ticks in which its fighter has moved. A person feels hit-stop, and does not count it.
    pub clock: Ticks,
    /// The oldest first. It acts only on the oldest, and only once that is old enough.
    #[serde(alias = "glances")]
    pub observations: VecDeque<Observation>,
    pub intent: Intent,
    /// How long it has had that intent, and how long it will keep it.
    pub age: Ticks,
    pub length: Ticks,
    /// How wrongly it judges distance and aim for this intent, in standard deviations.
    pub slip: f32,
    pub reads: ArrayVec<Read, 4>,
    pub touch: Touch,
    /// Until it wants to open another exchange.
    pub rest: Ticks,
    /// It has made up its mind about the rush or the leap that is coming at it.
    pub met_approach: bool,
    pub habits: Habits,
    /// It has had no thought of an art since it last weighed them. Only a profile with `art_every` forgets.
    pub forgets_arts: bool,
}

impl FighterAi {
    /// The foe that it has most lately picked out, which its friends leave to it.
    pub fn target(&self) -> Option<FighterId> {
        Some(self.observations.back()?.foes.first()?.id)
    }
}

/// One look at the screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Observation {
    pub tick: Ticks,
    pub clock: Ticks,
    /// Where it stood itself.
    pub x: f32,
    /// Its target, and then the few that matter most.
    pub foes: ArrayVec<Sighting, 4>,
    pub missiles: ArrayVec<Missile, 3>,
    /// A fallen friend that it is the one to relight.
    pub fallen: Option<Vec2>,
    /// A friend is fighting its target from its own side.
    pub crowded: bool,
    /// The way out of a scrum of the five, if it is in one.
    pub way_clear: Option<Facing>,
    /// A foe has gone dark.
    pub stalked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sighting {
    pub id: FighterId,
    pub kind: KindId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub act: Act,
    pub grounded: bool,
    pub stance: u8,
    /// It is under the water, where most blows pass over it.
    pub sunk: bool,
    /// Blows would glance off it.
    pub shielded: bool,
}

impl Sighting {
    /// All of a fighter that can be seen from outside. Its buttons cannot.
    pub fn of(fighter: &Fighter) -> Self {
        let &Fighter { id, kind, position, velocity, facing, act, .. } = fighter;
        let (grounded, stance) = (fighter.is_grounded(), fighter.stance as u8);
        Self {
            id,
            kind,
            position,
            velocity,
            facing,
            act,
            grounded,
            stance,
            sunk: fighter.is_sunk(),
            shielded: false,
        }
    }
}

/// Anything that hurts and is in nobody's hands: a shot, a moth or a tide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Missile {
    pub blow: BlowId,
    pub position: Vec2,
    pub velocity: Vec2,
    /// From its middle to its edges.
    pub extent: Vec2,
    pub peril: Peril,
}

/// What keeps a blow off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Peril {
    #[default]
    Parryable,
    Unblockable,
    /// Unblockable, and too wide to dash through: it must be jumped.
    Flood,
}

/// Its judgement of one move or missile, made once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Read {
    pub blow: BlowId,
    /// How many ticks late it will be; early if negative.
    pub error: f32,
    pub dodges: bool,
    /// It has answered it, or never will.
    pub settled: bool,
}

/// What it knows by its own fighter, without having to see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Touch {
    /// Its own latest swing, and whether that has met anything, even a guard.
    pub swing: BlowId,
    pub met: bool,
    /// It has decided what follows that swing.
    pub followed: bool,
    /// By its clock, when it last made a foe reel, and when that ends.
    pub staggered: (Ticks, Ticks),
    /// By its clock, when a blow last met anybody that it was fighting.
    pub contact: Ticks,
    /// The opener whose luck is still to be told.
    pub trying: Option<Opener>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    /// Stands, facing its foe.
    #[default]
    Watch,
    /// Walks to this distance from its foe.
    Space(f32),
    /// Runs at its foe, and stops short.
    Feint,
    /// Winds up a heavy blow, and does not strike it.
    Bluff,
    Guard,
    Retreat(Facing),
    /// Makes for this place on a platform.
    Climb(Vec2),
    /// Changes to this stance.
    Shift(usize),
    /// Closes in, to open this way.
    Press(Opener),
    /// The same, at a foe who is open.
    Punish(Opener),
    /// In the air, on the way to a cut or a plunge.
    Leap {
        plunge: bool,
    },
    /// In the middle of its own moves.
    Strike,
    /// Draws or heaves, and will let go early unless it wants it `full`.
    Charge {
        full: bool,
    },
    /// Shoots at the ground, to be thrown this way.
    Recoil(Facing),
    Cast(Art),
    /// The ability on this button.
    Use(usize),
    /// Stands ready to parry the opener that it expects.
    Expect,
    /// Stands ready to strike first at a foe who runs or leaps in.
    Intercept,
    Parry(Facing),
    Dodge(Facing),
    Vault(Facing),
    /// Has lost sight of every foe.
    Search,
    Relight,
}

/// A way to begin an exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opener {
    Swing,
    Heavy,
    Slide,
    Leap,
    Plunge,
    /// Dashes through its foe, and strikes from behind.
    Cross,
    /// Steps into reach, to parry the answer.
    Lure,
    /// Its own mechanic.
    #[serde(alias = "Knack")]
    Mechanic,
    /// The attack that is pressed with down.
    Low,
    /// The heavy that is pressed with up.
    Launch,
}

impl Opener {
    pub const ALL: [Self; 10] = [
        Self::Swing,
        Self::Heavy,
        Self::Slide,
        Self::Leap,
        Self::Plunge,
        Self::Cross,
        Self::Lure,
        Self::Mechanic,
        Self::Low,
        Self::Launch,
    ];
}

/// What it has learnt of one foe. Each share runs from 0, never, to 1, always, and leans to the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    pub of: FighterId,
    /// The move that the foe last opened with, from what distance, and the share of openers like the one before.
    pub opener: Option<MoveId>,
    pub opener_from: f32,
    pub repeats: f32,
    /// The share of its openers that come from the air.
    pub leaps: f32,
    /// The share of its time within reach that it spends blocking.
    pub blocks: f32,
    /// The share of its parries that come hard on another, the ticks between them, and the clock at the latest.
    pub mashes: f32,
    pub mash_every: f32,
    pub parried_at: Ticks,
    /// It has reeled since, so the wait for its next parry says nothing.
    pub was_stopped: bool,
    /// The share of its chains that it stops short.
    pub stops: f32,
    /// Its latest attack, the clock when it could first attack again, and whether that would be a chain.
    pub swing: BlowId,
    pub ready_at: Ticks,
    pub may_chain: bool,
    /// By `Opener`: how its own have fared against this foe, from -1 to 1.
    pub fortunes: [f32; Opener::ALL.len()],
    pub rhythm: Rhythm,
    /// The share of its vanishings that end in a blow, and the share of those that come from the far side.
    pub ambushes: f32,
    pub circles: f32,
    /// Where the foe was last seen and when, while it is in the dark.
    pub lost: Option<(Vec2, Ticks)>,
}

/// What tends to come before a foe's blows, and how long before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rhythm {
    /// The newest first.
    pub signs: [Omen; 6],
    pub beats: [Beat; 24],
    /// By its clock, when it expects blows. The newest first.
    pub expected: [Ticks; 4],
    /// The foe's latest move that it has noted, and the latest blow that has met its own fighter.
    pub seen: BlowId,
    pub felt: BlowId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    #[default]
    Nothing,
    Begins(MoveId),
    Leaps,
    Lands,
    /// It comes within this many steps.
    Nears(u8),
    Recovers,
    Vanishes,
    /// A blow of its own has just arrived.
    Strikes,
}

/// A sign, with the clock when it was given and the distance that it was given from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Omen {
    pub sign: Sign,
    pub at: Ticks,
    pub distance: f32,
}

/// A blow tends to arrive `gap` ticks after this sign is given from about this distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Beat {
    pub sign: Sign,
    pub distance: f32,
    pub gap: f32,
    /// From 0 to 1.
    pub trust: f32,
}
