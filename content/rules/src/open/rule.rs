//! A rule: on a trigger, if a condition holds, do some effects.

use paperwick_api::Vec2;
use paperwick_api::id::{CueId, HazardId, KindId, MoveId, ProjectileId, StatusId, VariableId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use serde::Deserialize;
use strum::IntoStaticStr;

use super::Expression;
use crate::{Area, Blow, one};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub on: Trigger,
    #[serde(default, rename = "if")]
    pub condition: Option<Expression>,
    #[serde(default = "one")]
    pub chance: f32,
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
}

/// What a rule is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Fighter,
    Move,
    Status,
    Projectile,
    Hazard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr)]
pub enum Trigger {
    Start,
    /// A move's first active tick.
    Active,
    Tick(Ticks),
    Every(Ticks),
    End,
    Press(Action),
    /// These two can still change the blow.
    BeforeHit,
    BeforeHurt,
    Hit,
    Hurt,
    /// It parried, and it was parried.
    Parry,
    Parried,
    Block,
    Blocked,
    Dodge,
    Land,
    Touch,
    Kill,
    Fall,
    Phase,
}

impl Trigger {
    /// Whether a rule written on this answers `raised`. A passing tick is raised as `Tick`.
    pub fn answers(self, raised: Self) -> bool {
        match (self, raised) {
            (Self::Every(period), Self::Tick(age)) => age.0.is_multiple_of(period.0),
            _ => self == raised,
        }
    }

    pub fn comes_before_a_blow(self) -> bool {
        matches!(self, Self::BeforeHit | Self::BeforeHurt)
    }

    fn bit(self) -> u32 {
        1 << match self {
            Self::Start => 0,
            Self::Active => 1,
            Self::Tick(_) | Self::Every(_) => 2,
            Self::End => 3,
            Self::Press(_) => 4,
            Self::BeforeHit | Self::BeforeHurt => 5,
            Self::Hit | Self::Hurt => 6,
            Self::Parry | Self::Parried => 7,
            Self::Block | Self::Blocked => 8,
            Self::Dodge => 9,
            Self::Land => 10,
            Self::Touch => 11,
            Self::Kill | Self::Fall => 12,
            Self::Phase => 13,
        }
    }
}

/// Those that any rule is written on, so that one which nothing uses costs one test.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triggers(u32);

impl Triggers {
    pub fn of<'a>(rules: impl Iterator<Item = &'a Rule>) -> Self {
        Self(rules.fold(0, |bits, rule| bits | rule.on.bit()))
    }

    pub fn may_have(self, trigger: Trigger) -> bool {
        self.0 != 0 && self.0 & trigger.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Distances and boxes are from whatever has the rule.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Target {
    /// The fighter that has the rule, or that made the projectile or the hazard.
    #[serde(rename = "Self")]
    Me,
    Other,
    /// Who applied the status.
    Owner,
    NearestFoe,
    FoesWithin(f32),
    FriendsWithin(f32),
    FoesIn(Area),
    FoesOnScreen,
    /// Everyone in a hazard's area.
    Inside,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Effect {
    /// A blow that can be parried, blocked and dodged like any. The amount adds to its damage.
    Strike(Target, Blow, #[serde(default)] Option<Expression>),
    /// Damage that nothing stops, and that neither stuns nor earns Flow.
    Sap(Target, Expression, CueId),
    Heal(Target, Expression),
    Posture(Target, Expression),
    Flow(Target, Expression),
    Apply(Target, StatusId),
    Remove(Target, StatusId),
    Set(Target, VariableId, Expression),
    Add(Target, VariableId, Expression),
    Begin(Target, MoveId),
    /// Sets its speed: away from here, and down.
    Push(Target, Vec2),
    /// To this far ahead of here, and down.
    Bring(Target, Vec2),
    /// Changes places with `Self`.
    Swap(Target),
    /// Ends the cooldown of an art or a mechanic.
    Ready(Target, Action),
    Shoot(ProjectileId, Vec2),
    Place(HazardId, Vec2),
    /// One of the Guttered, on this side, and with a status.
    Summon(KindId, Vec2, #[serde(default)] Option<StatusId>),
    /// Turns this projectile, which may then hit everyone again.
    Steer(Target),
    HitStop(Ticks),
    Cue(CueId),
    /// These two change the blow that is about to land.
    Damage(Expression),
    Cancel,
    /// Ends the move, status, projectile or hazard that has the rule.
    End,
}

impl Effect {
    pub fn target(&self) -> Option<Target> {
        match *self {
            Self::Strike(target, ..)
            | Self::Sap(target, ..)
            | Self::Heal(target, _)
            | Self::Posture(target, _)
            | Self::Flow(target, _)
            | Self::Apply(target, _)
            | Self::Remove(target, _)
            | Self::Set(target, ..)
            | Self::Add(target, ..)
            | Self::Begin(target, _)
            | Self::Push(target, _)
            | Self::Bring(target, _)
            | Self::Swap(target)
            | Self::Ready(target, _)
            | Self::Steer(target) => Some(target),
            _ => None,
        }
    }

    /// Whether it does nothing for a hazard that nobody placed.
    pub fn needs_a_maker(&self) -> bool {
        matches!(self, Self::Shoot(..) | Self::Swap(_) | Self::End)
            || matches!(self.target(), Some(Target::Me | Target::FriendsWithin(_)))
    }

    pub fn amount(&self) -> Option<&Expression> {
        match self {
            Self::Strike(_, _, amount) => amount.as_ref(),
            Self::Sap(_, amount, _)
            | Self::Heal(_, amount)
            | Self::Posture(_, amount)
            | Self::Flow(_, amount)
            | Self::Set(_, _, amount)
            | Self::Add(_, _, amount)
            | Self::Damage(amount) => Some(amount),
            _ => None,
        }
    }
}
