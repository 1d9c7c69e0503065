//! A rule: on a trigger, if a condition holds, do some effects.

use std::ops::Deref;

use paperwick_api::Name;
use paperwick_api::combat::Stun;
use paperwick_api::id::MoveId;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use serde::Deserialize;
use strum::IntoStaticStr;

use super::{Effect, Expression};
use crate::one;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: Trigger,
    #[serde(default, rename = "if")]
    pub condition: Option<Expression>,
    /// From 0 to 1.
    #[serde(default = "one")]
    pub chance: f32,
    /// In order.
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
}

impl Rule {
    /// The age at which a move of these phases is sure to come to it.
    pub fn due(&self, windup: Ticks, length: Ticks) -> Option<Ticks> {
        match self.on {
            Trigger::Start => Some(Ticks::ZERO),
            Trigger::Active => Some(windup),
            Trigger::Tick(age) | Trigger::Every(age) => Some(age),
            Trigger::End => Some(length),
            _ => None,
        }
    }

    /// The first answer for any of its effects, however deep.
    pub fn find<'a, T>(&'a self, answer: &impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
        self.effects.iter().find_map(|effect| effect.find(answer))
    }

    pub fn has(&self, wanted: impl Fn(&Effect) -> bool) -> bool {
        self.find(&|effect| wanted(effect).then_some(())).is_some()
    }
}

/// A list of rules.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Rule>")]
pub struct RuleList {
    rules: Vec<Rule>,
    /// A bit for each trigger that any is written on, so that one which nothing uses costs one test.
    triggers: u32,
}

impl RuleList {
    #[inline(always)]
    pub fn may_have(&self, trigger: Trigger) -> bool {
        self.triggers & trigger.bit() != 0
    }

    pub fn moves_begun(&self) -> Vec<MoveId> {
        let (mut waiting, mut begun) =
            (Vec::from_iter(self.iter().flat_map(|rule| &rule.effects).rev()), Vec::new());
        while let Some(effect) = waiting.pop() {
            waiting.extend(effect.inner().into_iter().flatten().rev());
            begun.extend(if let Effect::Begin(_, id) = *effect { Some(id) } else { None });
        }
        begun
    }
}

impl From<Vec<Rule>> for RuleList {
    fn from(rules: Vec<Rule>) -> Self {
        Self { triggers: rules.iter().fold(0, |bits, rule| bits | rule.on.bit()), rules }
    }
}

impl Deref for RuleList {
    type Target = [Rule];
    fn deref(&self) -> &[Rule] {
        &self.rules
    }
}

/// What a rule is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Fighter,
    Move,
    Status,
    Projectile,
    Hazard,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
pub enum Trigger {
    /// What has the rule begins. An enemy starts once it has climbed in, and a game with each round.
    Start,
    /// It ends. A move that is interrupted does not, nor a status whose bearer falls.
    End,
    /// It is this many ticks old. Hit-stop holds its age.
    Tick(Ticks),
    /// It is any multiple of this old.
    Every(Ticks),
    /// On each tick, once everyone has moved.
    BeforeBlows,
    /// On each tick, once the blows have fallen.
    AfterBlows,
    /// The fighter's move comes to its first active tick.
    Active,
    /// The button goes down, whatever the fighter is doing.
    Press(Action),
    Release(Action),
    /// The fighter acts on the mechanic's button, and has no ability there.
    Mechanic,
    /// It lets go of a charge.
    LetGo,
    /// A rule of the same fighter has sent this.
    Signal(Name),
    /// Its blow has reached `other`, who has yet to defend. The blow can still be changed.
    Reach,
    /// The same for the victim.
    Reached,
    /// Its blow is about to land, and its damage has yet to be multiplied.
    BeforeHit,
    /// A blow is about to land on it, with its final damage.
    BeforeHurt,
    /// Its blow has landed, and `other` has yet to fall.
    Hit,
    Hurt,
    /// It parried.
    Parry,
    /// Its blow was parried.
    Parried,
    Block,
    Blocked,
    /// A dash has let a blow pass.
    Dodge,
    /// A blow has made it flinch (`Hurt`), or a rule has stunned it.
    Stunned(Stun),
    /// It has put out `other`. A game hears of every kill.
    Kill,
    Fall,
    Land,
    /// It has run into a wall.
    Wall,
    /// It has come to touch `other`, or begins by touching it.
    Touch,
    /// A boss enters its next phase.
    Phase,
    /// Its rank has changed.
    Rank,
    /// Its line has caught `other`, or a `ledge`. The line is let go unless its pull begins.
    Catch,
    /// The pull has brought it there.
    Arrive,
    /// For a game.
    WaveCleared,
    /// For a game: the last of the side `amount` has fallen.
    SideOut,
}

impl Trigger {
    /// Whether a rule written on this answers `raised`. A passing tick is raised as `Tick`.
    pub fn answers(&self, raised: &Self) -> bool {
        match (self, raised) {
            (Self::Every(period), Self::Tick(age)) => age.0.is_multiple_of(period.0),
            _ => self == raised,
        }
    }

    pub fn comes_before_a_blow(self) -> bool {
        matches!(self, Self::Reach | Self::Reached | Self::BeforeHit | Self::BeforeHurt)
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        1 << match self {
            Self::Start | Self::End => 0,
            Self::Tick(_) | Self::Every(_) => 1,
            Self::BeforeBlows => 2,
            Self::AfterBlows => 3,
            Self::Active => 4,
            Self::Press(_) | Self::Release(_) => 5,
            Self::Reach => 6,
            Self::Reached => 7,
            Self::BeforeHit => 8,
            Self::BeforeHurt => 9,
            Self::Hit => 10,
            Self::Hurt => 11,
            Self::Parry | Self::Parried | Self::Block | Self::Blocked | Self::Dodge => 12,
            Self::Stunned(_) => 13,
            Self::Kill | Self::Fall => 14,
            Self::Land | Self::Wall => 15,
            Self::Touch => 16,
            Self::Rank => 17,
            Self::Mechanic | Self::LetGo | Self::Signal(_) | Self::Catch | Self::Arrive => 18,
            Self::Phase | Self::WaveCleared | Self::SideOut => 19,
        }
    }
}
