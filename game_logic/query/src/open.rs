//! Questions that the open rules ask, and that others ask of them.

use std::collections::VecDeque;

use paperwick_api::event::Role;
use paperwick_api::id::{FighterId, HazardId, KindId, MoveId, ProjectileId, StatusId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Ability, Expression, Fact, Quality, Rule, Status, Who};
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::{BlowId, Fight};
use paperwick_state::fighter::{Act, Facing, Fighter};
use paperwick_state::open::{Maker, Placed};

use crate::modes::rounds;

/// Whose list a rule is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Everyone,
    Kind(KindId),
    Move(MoveId),
    Status(StatusId),
    Projectile(ProjectileId, BlowId),
    /// With the number of one that was placed.
    Hazard(HazardId, Option<u32>),
}

impl Host {
    pub fn rules(self, content: &Content) -> &[Rule] {
        match self {
            Self::Everyone => &content.rules.everyone,
            Self::Kind(id) => &content.kinds[id].rules,
            Self::Move(id) => &content.moves[id].rules,
            Self::Status(id) => &content.statuses[id].rules,
            Self::Projectile(id, _) => &content.projectiles[id].rules,
            Self::Hazard(id, _) => &content.hazards[id].rules,
        }
    }

    pub fn name(self, content: &Content) -> Name {
        match self {
            Self::Everyone => Name::from("everyone").unwrap_or_default(),
            Self::Kind(id) => content.kinds.name(id),
            Self::Move(id) => content.moves.name(id),
            Self::Status(id) => content.statuses.name(id),
            Self::Projectile(id, _) => content.projectiles.name(id),
            Self::Hazard(id, _) => content.hazards.name(id),
        }
    }
}

/// All that a rule knows of the moment that set it off.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub host: Host,
    pub me: Option<Maker>,
    pub other: Option<FighterId>,
    pub owner: Option<Maker>,
    /// Where its host is: a fighter's feet, or a projectile's middle.
    pub at: Vec2,
    pub facing: Facing,
    pub age: Ticks,
    pub stacks: u8,
    pub damage: f32,
    pub heavy: bool,
    /// 0 if no blow set it off, 1 if one did, and 2 if that was itself struck in answer to a blow.
    pub echo: u8,
}

/// A rule that is waiting for its turn in this tick.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub occasion: Occasion,
    /// Its place in its host's list.
    pub rule: usize,
}

/// One tick's rules.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub waiting: VecDeque<Firing>,
    /// How many have fired.
    pub fired: usize,
    /// The projectile or the rule whose blow is being struck.
    pub striking: Option<Occasion>,
}

pub fn maker(fighter: &Fighter) -> Maker {
    Maker { id: fighter.id, kind: fighter.kind, team: fighter.team }
}

/// Inkroad lands each blow on the word that it was written for, and has no place for rules.
pub fn are_on(fight: &Fight, content: &Content) -> bool {
    !content.triggers.is_empty() && !matches!(fight.contest, Contest::Inkroad(_))
}

/// Not once a round is burning down, or it might never end.
pub fn can_heal(fight: &Fight, content: &Content) -> bool {
    !matches!(&fight.contest, Contest::Rounds(it) if rounds::time_left(it, content) == Some(Ticks::ZERO))
}

/// Not before a round has begun, or after it is won.
pub fn can_harm(fight: &Fight) -> bool {
    !matches!(&fight.contest, Contest::Rounds(it) if it.stage != RoundStage::Fighting)
}

pub fn quality(fighter: &Fighter, quality: Quality) -> f32 {
    match quality {
        Quality::Id => fighter.id.0 as f32,
        Quality::Side => f32::from(fighter.team as u8),
        Quality::Health => fighter.health.now,
        Quality::FullHealth => fighter.health.most,
        Quality::Posture => fighter.posture.share(),
        Quality::Flow => fighter.flow.level,
        Quality::Combo => fighter.flow.combo as f32,
        Quality::X => fighter.position.x,
        Quality::Y => fighter.position.y,
        Quality::Facing => fighter.facing.sign(),
        Quality::Grounded => fighter.is_grounded().into(),
        Quality::Guarding => matches!(fighter.act, Act::Guard { .. }).into(),
        Quality::Stunned => matches!(fighter.act, Act::Stun { .. }).into(),
        Quality::Broken => fighter.is_broken().into(),
        Quality::Boss => (fighter.role == Role::Boss).into(),
        Quality::Player => (fighter.role == Role::Player).into(),
        Quality::Phase => fighter.phase as f32,
        Quality::Status(id) => fighter.marks.status(id).map_or(0.0, |mark| mark.stacks.into()),
        Quality::Variable(id) => fighter.marks.variable(id),
        Quality::Is(kind) => (fighter.kind == kind).into(),
        Quality::Doing(id) => fighter.active_move().is_some_and(|it| it.of == id).into(),
        Quality::Holds(action) => fighter.inputs.input.held.contains(action).into(),
    }
}

/// Of a condition that asks only about `fighter`, and about a `distance`. None at all holds.
pub fn holds_for(condition: Option<&Expression>, fighter: &Fighter, distance: f32) -> bool {
    condition.is_none_or(|condition| {
        condition.holds(&|fact| {
            if let Fact::Of(Who::Me, wanted) = fact { quality(fighter, wanted) } else { distance }
        })
    })
}

/// What a fighter's statuses multiply something by.
pub fn modifier(fighter: &Fighter, content: &Content, share: fn(&Status) -> f32) -> f32 {
    const MOST: f32 = 100.0;
    let mut product = 1.0;
    for mark in &fighter.marks.statuses {
        let share = share(&content.statuses[mark.status]);
        (0..mark.stacks).for_each(|_| product = MOST.min(product * share));
    }
    product
}

pub fn ability<'a>(fighter: &Fighter, button: Action, content: &'a Content) -> Option<&'a Ability> {
    content.kinds[fighter.kind].abilities.iter().find(|ability| ability.button == button)
}

/// An ability waits out the cooldown of the button that it has taken.
pub fn cooldown(fighter: &Fighter, ability: &Ability) -> Ticks {
    ability.art().map_or(fighter.mechanic_state.cooldown, |art| fighter.timers.art_cooldowns[art as usize])
}

/// But for its cooldown.
pub fn can_afford(fighter: &Fighter, ability: &Ability) -> bool {
    fighter.flow.level >= ability.costs && holds_for(ability.needs.as_ref(), fighter, 0.0)
}

pub fn is_ready(fighter: &Fighter, ability: &Ability) -> bool {
    cooldown(fighter, ability).is_zero() && can_afford(fighter, ability)
}

/// The arena's own and then those placed, each with its number if it has one.
pub fn hazards<'a>(
    fight: &'a Fight,
    content: &'a Content,
) -> impl Iterator<Item = (Placed, Option<u32>)> + 'a {
    let own = content.arenas[fight.arena].hazards.iter().map(|fixture| {
        let age = fight.hazard_clock + fixture.ahead;
        (Placed { hazard: fixture.hazard, at: fixture.at, age, ..Placed::default() }, None)
    });
    own.chain(fight.hazards.iter().map(|&placed| (placed, Some(placed.number))))
}
