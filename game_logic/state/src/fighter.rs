//! One fighter, friend or enemy.

use educe::Educe;
pub use paperwick_api::combat::Stun;
use paperwick_api::combat::{Contact, Curve};
use paperwick_api::event::{Role, TokenKind};
use paperwick_api::id::{FighterId, FinisherId, KindId, MoveId};
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_api::{SLOTS, Vec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::ai::FighterAi;
use crate::aiming::Aiming;
use crate::contest::{Deeds, Ember};
use crate::fight::BlowId;
use crate::mind::Mind;
use crate::open::Marks;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Fighter {
    pub id: FighterId,
    pub kind: KindId,
    pub role: Role,
    pub team: Team,
    pub driver: Driver,
    /// From 1. Only a boss has a higher one.
    pub tier: u32,
    /// From 1.
    pub phase: u32,
    pub elite: bool,
    /// One of the five whom the wrong fire has relit.
    pub cold_lit: bool,
    /// From 1, the dyes that it wears in place of its own, to tell it from its like or from the other side.
    pub livery: u8,
    /// The share that the mode adds to its kind's health.
    pub extra_health: f32,

    /// Between the feet.
    pub position: Vec2,
    /// The position a tick ago, for interpolation.
    pub previous: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub footing: Footing,
    pub act: Act,
    /// An index into its kind's stances.
    pub stance: usize,

    pub health: Gauge,
    /// Fills as it is pressed, and breaks when full.
    pub posture: Gauge,
    pub flow: Flow,
    pub marks: Marks,
    pub ember: Ember,
    pub deeds: Deeds,
    pub aiming: Aiming,
    /// The level speed that a blow gave it, if that follows a curve through its stun.
    pub knock: Option<(f32, Curve)>,

    /// Hit-stop that holds this fighter alone.
    pub freeze: Ticks,
    /// Whether it spent the latest tick in hit-stop, its own or the world's.
    pub held: bool,
    /// Set for the one tick on which it is hit.
    pub flash: bool,
    #[serde(alias = "hands")]
    pub inputs: InputBuffer,
    #[serde(alias = "legs")]
    pub locomotion: Locomotion,
    pub timers: Timers,
    /// The latest blows that met it, the newest first.
    pub met: [BlowId; 8],
    /// What the latest hits from one of the five were, the newest first.
    pub suffered: [MoveId; 8],
    /// Hits taken since it last got to act.
    pub hits_in_a_row: u8,
}

impl Fighter {
    pub fn is_grounded(&self) -> bool {
        self.footing == Footing::Ground
    }

    pub fn is_standing(&self) -> bool {
        !matches!(self.act, Act::Fallen { .. })
    }

    /// Whether a blow can meet it at all.
    pub fn is_in_play(&self) -> bool {
        !matches!(self.act, Act::Arrive { .. } | Act::Fallen { .. } | Act::Stun { why: Stun::Rekindle, .. })
    }

    /// Its candle is out, and its foes have lost it. It can still be hit.
    pub fn is_hidden(&self) -> bool {
        self.marks.statuses.iter().any(|mark| mark.flags.hidden)
    }

    pub fn is_sunk(&self) -> bool {
        self.marks.statuses.iter().any(|mark| mark.flags.sunk)
    }

    pub fn is_flung(&self) -> bool {
        self.marks.statuses.iter().any(|mark| mark.flags.flung)
    }

    pub fn is_stunned(&self, reason: Stun) -> bool {
        matches!(self.act, Act::Stun { why, .. } if why == reason)
    }

    pub fn is_broken(&self) -> bool {
        self.is_stunned(Stun::Broken)
    }

    pub fn token(&self) -> Option<TokenKind> {
        match &self.driver {
            Driver::Mind(mind) => mind.token,
            Driver::Player(_) | Driver::Ai(_) | Driver::Dummy => None,
        }
    }

    pub fn player(&self) -> Option<usize> {
        match self.driver {
            Driver::Player(player) => Some(player),
            Driver::Mind(_) | Driver::Ai(_) | Driver::Dummy => None,
        }
    }

    pub fn active_move(&self) -> Option<&ActiveMove> {
        match &self.act {
            Act::Move(active_move) => Some(active_move),
            _ => None,
        }
    }

    /// Whether `x` is on the side that it faces.
    pub fn faces(&self, x: f32) -> bool {
        (x - self.position.x) * self.facing.sign() >= 0.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    Warm,
    #[default]
    Cold,
}

/// Where a fighter's input comes from.
#[derive(Debug, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
pub enum Driver {
    Player(usize),
    Mind(Mind),
    #[serde(alias = "Rival")]
    Ai(Box<FighterAi>),
    /// It does as the fight's dummy is told to.
    Dummy,
}

impl Driver {
    pub fn ai(level: Difficulty) -> Self {
        Self::Ai(Box::new(FighterAi { level: level.into(), ..FighterAi::default() }))
    }
}

impl Default for Driver {
    fn default() -> Self {
        Self::Mind(Mind::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    /// The way that `offset` points, if it points any.
    pub fn of(offset: f32) -> Option<Self> {
        (offset != 0.0).then_some(if offset < 0.0 { Self::Left } else { Self::Right })
    }

    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    /// On the ground or on a platform.
    #[default]
    Ground,
    Air,
    /// In the air, against the wall on this side.
    Wall(Facing),
}

/// What a fighter is doing. Each `age` is 0 on the tick that the act begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Act {
    /// Standing, running or jumping.
    #[default]
    Free,
    Move(ActiveMove),
    /// A parry while `age` is below `window`, and then a block for as long as it is held.
    Guard {
        age: Ticks,
        window: Ticks,
    },
    /// Unable to act until `age` reaches `length`.
    #[serde(alias = "Reel")]
    Stun {
        why: Stun,
        age: Ticks,
        length: Ticks,
    },
    /// Climbing out of the river. It cannot act or be hit.
    Arrive {
        age: Ticks,
        length: Ticks,
    },
    /// A player's candle has gone out.
    Fallen {
        age: Ticks,
    },
}

/// A move in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActiveMove {
    pub of: MoveId,
    pub age: Ticks,
    pub blow: BlowId,
    /// How many fighters it has struck.
    pub struck: u32,
    /// Speed through the wind-up that closes on a foe just out of reach.
    pub seek: f32,
    /// Where it began.
    pub from: Vec2,
    /// The finisher that it is, and the foe that it is for.
    pub finishing: Option<(FinisherId, FighterId)>,
    /// How long a charge has been held at full.
    pub held: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gauge {
    pub now: f32,
    pub most: f32,
}

impl Gauge {
    pub fn share(self) -> f32 {
        if self.most > 0.0 { self.now / self.most } else { 0.0 }
    }

    /// Stays within its bounds.
    pub fn add(&mut self, amount: f32) {
        self.now = (self.now + amount).min(self.most).max(0.0);
    }

    pub fn is_full(self) -> bool {
        self.now >= self.most
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flow {
    pub level: f32,
    /// Since anything last changed it, other than the drain.
    pub idle: Ticks,
    /// Kills since it was last hurt.
    pub combo: u32,
}

/// What a fighter remembers of its buttons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputBuffer {
    pub input: PlayerInput,
    /// By action: how much longer a press will wait for its turn.
    pub buffer: [Ticks; Action::VARIANTS.len()],
    /// The last direction tapped, and how much longer a second tap makes it a dash.
    pub tap: (Facing, Ticks),
    /// Parries pressed in a row that met nothing.
    pub wasted_parries: u8,
    /// What the attack button does next, while `Timers::chain` runs.
    pub chain: Option<MoveId>,
    /// Its latest move, if that has branches, and what became of its blow.
    pub fork: Option<(MoveId, Option<Contact>)>,
    /// Stance switches since this chain began.
    pub links: usize,
}

/// What a fighter remembers of its running and jumping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locomotion {
    pub sprint: Sprint,
    /// It is rising from a jump of its own, which letting go of the button cuts short.
    pub jumping: bool,
    /// These three count from when it last stood.
    pub wall_jumps: u8,
    pub air_dashes: u8,
    pub air_lifts: u8,
    /// It last stood on a platform.
    pub on_platform: bool,
    /// How long it has been trying to turn round.
    pub turning: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sprint {
    #[default]
    No,
    /// For as long as dash is held.
    ByButton,
    /// For as long as the direction that was tapped twice is held.
    ByTap(Facing),
}

/// Each runs down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timers {
    pub attack_cooldown: Ticks,
    pub dodge_cooldown: Ticks,
    pub chain: Ticks,
    pub coyote: Ticks,
    /// It has just turned round, or jumped from its feet. Nobody presses two keys on one tick.
    pub turned: Ticks,
    pub leapt: Ticks,
    /// A wall jump carries it away from the wall, whatever is held.
    pub steering_lock: Ticks,
    /// Until wasted parries are forgiven.
    pub parry_quiet: Ticks,
    /// It has just parried.
    pub parried: Ticks,
    pub posture_rest: Ticks,
    /// It was just hurt, and cannot be again.
    pub mercy: Ticks,
    /// Of its abilities, by their slots.
    pub cooldowns: [Ticks; SLOTS],
}
