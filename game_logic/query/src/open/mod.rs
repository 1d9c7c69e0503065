//! Questions that the open rules ask, and that others ask of them.

mod hazards;
mod qualities;

pub use hazards::{area_of, fixtures, fold, hazards, shadow_play};
use paperwick_api::id::{FighterId, GameId, HazardId, KindId, LineId, MoveId, ProjectileId, StatusId};
use paperwick_api::night::Stop;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use paperwick_content::Content;
use paperwick_content::schema::{RuleList, Status};
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::{BlowId, Fight};
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::open::{Maker, Mark};
pub use qualities::{holds_between, own, quality};

use crate::modes::rounds;

/// Whose list a rule is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Everyone,
    /// A game's own rules, and those that it gives to everyone.
    Referee(GameId),
    Entrant(GameId),
    Kind(KindId),
    Line(LineId),
    Move(MoveId),
    Status(StatusId),
    Projectile(ProjectileId),
    /// With whether it was placed.
    Hazard(HazardId, bool),
}

impl Host {
    pub fn rules(self, content: &Content) -> &RuleList {
        match self {
            Self::Everyone => &content.rules.everyone,
            Self::Referee(id) => &content.games[id].rules,
            Self::Entrant(id) => &content.games[id].everyone,
            Self::Kind(id) => &content.kinds[id].rules,
            Self::Line(id) => &content.lines[id].rules,
            Self::Move(id) => &content.moves[id].rules,
            Self::Status(id) => &content.statuses[id].rules,
            Self::Projectile(id) => &content.projectiles[id].rules,
            Self::Hazard(id, _) => &content.hazards[id].rules,
        }
    }

    pub fn name(self, content: &Content) -> Name {
        match self {
            Self::Everyone => Name::from("everyone").unwrap_or_default(),
            Self::Referee(id) | Self::Entrant(id) => content.games.name(id),
            Self::Kind(id) => content.kinds.name(id),
            Self::Line(id) => content.lines.name(id),
            Self::Move(id) => content.moves.name(id),
            Self::Status(id) => content.statuses.name(id),
            Self::Projectile(id) => content.projectiles.name(id),
            Self::Hazard(id, _) => content.hazards.name(id),
        }
    }
}

/// What has a rule, as it was when the rule was set off.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub host: Host,
    /// Tells one swing, shot, hazard or status from another of its kind.
    pub blow: BlowId,
    pub me: Option<Maker>,
    pub other: Option<FighterId>,
    pub owner: Option<Maker>,
    /// A fighter's feet, or a projectile's middle.
    pub at: Vec2,
    pub facing: Facing,
    pub age: Ticks,
    pub stacks: u8,
}

/// How much one tick's rules have done, so that those which set off one another come to an end.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub effects: usize,
    /// How many rules are in progress, each set off by the one before.
    pub depth: usize,
    /// How many of those are answering a blow.
    pub echoes: usize,
    /// The projectile or the rule whose blow is being struck.
    pub striking: Option<Occasion>,
}

pub fn maker(fighter: &Fighter) -> Maker {
    Maker { id: fighter.id, kind: fighter.kind, team: fighter.team }
}

/// Not once a round is burning down, or it might never end.
pub fn can_heal(fight: &Fight, content: &Content) -> bool {
    !matches!(&fight.contest, Contest::Rounds(it) if rounds::time_left(it, content) == Some(Ticks::ZERO))
}

/// Not before a round has begun, after it is won, or between the night's fights.
pub fn can_harm(fight: &Fight) -> bool {
    match &fight.contest {
        Contest::Rounds(rounds) => rounds.stage == RoundStage::Fighting,
        Contest::Night(night) => night.voyage.stop == Stop::Fight,
        _ => true,
    }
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

pub fn is_shielded(fighter: &Fighter, content: &Content) -> bool {
    fighter.marks.statuses.iter().any(|mark| content.statuses[mark.status].shields)
}

pub fn dripping<'a>(fighter: &'a Fighter, content: &Content) -> Option<&'a Mark> {
    fighter.marks.statuses.iter().find(|mark| content.statuses[mark.status].drips)
}

/// Whether it is hidden with no person on its side, so that nothing on the screen need give it away.
pub fn is_lost(fight: &Fight, fighter: &Fighter) -> bool {
    fighter.is_hidden() && fight.people().all(|person| person.team != fighter.team)
}
