//! What a rule can do, and to whom.

use paperwick_api::combat::Stun;
use paperwick_api::id::{CueId, HazardId, KindId, MoveId, ProjectileId, StatusId, VariableId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use serde::Deserialize;

use super::Expression;
use crate::{Area, Blow};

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
    /// Every foe, even one that is still climbing in.
    Foes,
    FoesWithin(f32),
    FoesIn(Area),
    FoesOnScreen,
    /// The first foe that this move has carried its fighter through and not yet met, up to this far behind.
    FoePassed(f32),
    FriendsWithin(f32),
    /// Those whose bodies overlap its own.
    FriendsTouching,
    /// Everyone in a hazard's area.
    Inside,
    /// Each of the five, on either side.
    Players,
}

/// An amount is a number or an expression. A place is `(ahead, down)`.
#[derive(Clone, Debug, Deserialize)]
pub enum Effect {
    /// Does the first list if the condition holds, and else the second, which may be left out.
    If(Expression, Vec<Effect>, #[serde(default)] Vec<Effect>),
    /// Does the list for each of them, as `other`.
    For(Target, Vec<Effect>),
    /// A blow that can be parried, blocked and dodged like any.
    Strike(Target, Blow, #[serde(default)] Manner),
    /// Damage that nothing stops, and that neither stuns nor earns Flow.
    Sap(Target, Expression, CueId),
    /// Ends it, with the finisher that this blow would bring.
    PutOut(Target, Blow),
    Heal(Target, Expression),
    /// Sets it.
    Health(Target, Expression),
    /// Adds to it.
    Posture(Target, Expression),
    /// Adds to it.
    Flow(Target, Expression),
    /// Adds a stack and renews it, for its own time or for so many ticks.
    Apply(Target, StatusId, #[serde(default)] Option<Expression>),
    Remove(Target, StatusId),
    Set(Target, VariableId, Expression),
    Add(Target, VariableId, Expression),
    /// Begins a move at once.
    Begin(Target, MoveId),
    /// Frees it from its move, guard or stun.
    Stop(Target),
    /// Drops the presses that are waiting in its buffer.
    Forget(Target),
    /// For so many ticks.
    Stun(Target, Stun, Expression),
    /// Adds ticks to its stun, or takes them off.
    Prolong(Target, Expression),
    /// Sets its speed, away from here and down, divided by its weight.
    Push(Target, Vec2),
    /// Sets its speed to the right.
    SpeedX(Target, Expression),
    /// Sets its speed downwards.
    SpeedY(Target, Expression),
    /// Throws it upwards at this speed, in place of a jump.
    Leap(Target, Expression),
    /// It cannot steer for so many ticks.
    Lock(Target, Expression),
    /// Puts it at a place.
    Bring(Target, Vec2),
    /// Changes places with `Self`.
    Swap(Target),
    /// Ends the cooldown of what is on a button. For `dash`, gives back its dash in the air.
    Ready(Target, Action),
    /// Begins that cooldown.
    Cool(Target, Action),
    /// Takes the stance of this number, counting round.
    Stance(Target, Expression),
    /// In a chain, strikes its stance's `link`, once for each of its other stances.
    Link(Target),
    /// Fires straight ahead, from a place.
    Shoot(ProjectileId, Vec2),
    /// Fires along the fighter's `aim`.
    ShootAimed(ProjectileId),
    /// Throws the fighter's `line`.
    Throw,
    /// Sets a hazard at a place. One with no `speed` stands on the surface below.
    Place(HazardId, Vec2),
    /// Ends every such hazard that has been placed.
    Dispel(HazardId),
    /// Brings one of the Guttered in on this side, with a status if one is given.
    Summon(KindId, Vec2, #[serde(default)] Option<StatusId>),
    /// Turns this projectile. On turning back it may hit everyone again.
    Steer(Target),
    HitStop(Ticks),
    /// Plays it here, or on a target.
    Cue(Option<CueId>, #[serde(default)] Option<Target>),
    /// A `mechanic` event of this name, for `Self` or for a target.
    Announce(Name, #[serde(default)] Option<Target>),
    /// Sets off this fighter's rules on that `Signal`, with an `amount`.
    Signal(Name, #[serde(default)] Option<Expression>),
    /// Sets the damage of the blow that is on its way.
    Damage(Expression),
    /// Changes the rest of it.
    Alter {
        #[serde(default)]
        posture: Option<Expression>,
        #[serde(default)]
        heavy: Option<bool>,
        #[serde(default)]
        unblockable: Option<bool>,
        #[serde(default)]
        cue: Option<CueId>,
    },
    /// Turns it aside.
    Cancel,
    /// Ends the move, status, projectile or placed hazard that has the rule.
    End,
    /// Brings back one of the five who has fallen.
    Relight(Target),
    /// Sends the wave of this number, and those after it.
    Wave(Expression),
    /// Gives the round to side 0 or 1. Any other number draws it. With no rounds, it ends the match.
    EndRound(Expression),
    EndMatch(Expression),
}

/// How a rule strikes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Manner {
    /// In place of the blow's.
    pub damage: Option<Expression>,
    /// Its `source` in events, in place of the name of what has the rule.
    pub name: Option<Name>,
    #[serde(rename = "as")]
    pub sort: Sort,
    pub way: Heading,
    /// No guard, dodge or arrival stops it.
    pub sure: bool,
    /// What has the rule meets each fighter at most once.
    pub once: bool,
    /// Its hit-stop holds its victim alone, so that the world does not stutter as it goes through a crowd.
    pub holds_victim: bool,
}

/// What a blow counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Sort {
    #[default]
    Shot,
    /// Only `versus.arts` scales it.
    Art,
    /// An art that its caster carries into the foe, and is held by.
    ArtInHand,
    /// It neither stuns nor earns Flow.
    Sap,
}

/// The way that a blow travels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Heading {
    /// From whatever has the rule.
    #[default]
    Away,
    /// The way that that faces.
    Ahead,
    Back,
}

impl Effect {
    pub fn target(&self) -> Option<Target> {
        use Effect::*;
        match *self {
            For(it, _)
            | Strike(it, ..)
            | Sap(it, ..)
            | PutOut(it, _)
            | Heal(it, _)
            | Health(it, _)
            | Posture(it, _)
            | Flow(it, _)
            | Apply(it, ..)
            | Remove(it, _)
            | Set(it, ..)
            | Add(it, ..)
            | Begin(it, _)
            | Stop(it)
            | Forget(it)
            | Stun(it, ..)
            | Prolong(it, _)
            | Push(it, _)
            | SpeedX(it, _)
            | SpeedY(it, _)
            | Leap(it, _)
            | Lock(it, _)
            | Bring(it, _)
            | Swap(it)
            | Ready(it, _)
            | Cool(it, _)
            | Stance(it, _)
            | Link(it)
            | Steer(it)
            | Relight(it) => Some(it),
            Cue(_, it) => it,
            Announce(_, it) => it.or(Some(Target::Me)),
            _ => None,
        }
    }

    /// The one expression that it has, if any.
    pub fn amount(&self) -> Option<&Expression> {
        use Effect::*;
        match self {
            Strike(_, _, Manner { damage: it, .. })
            | Apply(_, _, it)
            | Signal(_, it)
            | Alter { posture: it, .. } => it.as_ref(),
            If(it, ..)
            | Sap(_, it, _)
            | Heal(_, it)
            | Health(_, it)
            | Posture(_, it)
            | Flow(_, it)
            | Set(_, _, it)
            | Add(_, _, it)
            | Stun(_, _, it)
            | Prolong(_, it)
            | SpeedX(_, it)
            | SpeedY(_, it)
            | Leap(_, it)
            | Lock(_, it)
            | Stance(_, it)
            | Damage(it)
            | Wave(it)
            | EndRound(it)
            | EndMatch(it) => Some(it),
            _ => None,
        }
    }

    /// The lists that it holds.
    pub fn inner(&self) -> [&[Self]; 2] {
        match self {
            Self::If(_, first, second) => [first, second],
            Self::For(_, each) => [each, &[]],
            _ => [&[], &[]],
        }
    }

    pub(super) fn find<'a, T>(&'a self, answer: &impl Fn(&'a Self) -> Option<T>) -> Option<T> {
        answer(self).or_else(|| self.inner().into_iter().flatten().find_map(|inner| inner.find(answer)))
    }

    /// Whether it does nothing for a hazard that nobody placed, or for a game.
    pub fn needs_a_maker(&self) -> bool {
        use Effect::*;
        matches!(self, Shoot(..) | ShootAimed(_) | Throw | Signal(..) | Swap(_) | End)
            || matches!(self.target(), Some(Target::Me | Target::FriendsWithin(_) | Target::FriendsTouching))
    }
}
