//! A blow on its way, and what may come of it.

use paperwick_api::event::Role;
use paperwick_api::id::{CueId, FighterId, FinisherId, KindId, MoveId};
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Advantage, Blow, Move, Style};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Facing, Fighter};

use crate::report::Moment;
use crate::world::World;

/// A blow on its way to one fighter.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub by: FighterId,
    pub by_kind: KindId,
    pub source: Name,
    pub means: Means,
    pub blow: Blow,
    /// Set if it strikes each fighter at most once.
    pub id: Option<BlowId>,
    /// The way that it travels.
    pub way: Facing,
    pub at: Vec2,
    /// Its hit-stop holds its victim alone.
    pub holds_victim: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Move {
        of: MoveId,
        advantage: Option<Advantage>,
        /// Its victim strikes back on the same tick.
        traded: bool,
    },
    /// A finisher's own move, on the foe that it is for.
    Finisher(FinisherId, MoveId),
    Shot,
    Art {
        /// Its caster carries it into the foe.
        in_hand: bool,
        /// Nothing stops it.
        sure: bool,
    },
    /// Not a hit: it neither stuns nor earns Flow.
    Sap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Missed,
    Parried,
    Blocked,
    Landed,
}

/// What stands between a fighter and a blow from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// Pressed this many ticks ago.
    Parry(Ticks),
    Block,
    Shield,
}

/// A seeking move stops with the foe this far along its box, where a hit looks solid.
pub const SWEET_SPOT: f32 = 0.7;

pub fn is_untouchable(fighter: &Fighter, content: &Content) -> bool {
    fighter.active_move().is_some_and(|active_move| {
        let safe_for = content.moves[active_move.of].invulnerable;
        let is_tired =
            || is_dashing(fighter, content) && active_move.age >= dash_safety(fighter, safe_for, content);
        active_move.age < safe_for && !is_tired()
    })
}

/// What its statuses leave of a dash's safe ticks.
pub fn dash_safety(fighter: &Fighter, full: Ticks, content: &Content) -> Ticks {
    full.scaled(crate::open::modifier(fighter, content, |status| status.safety).min(1.0))
}

/// The safety of an art or a finisher is no dash.
pub fn is_dashing(fighter: &Fighter, content: &Content) -> bool {
    let is_a_dash =
        |it: &Move| !it.invulnerable.is_zero() && !it.is_attack() && !it.casts && it.deed.is_none();
    fighter.role == Role::Player && fighter.active_move().is_some_and(|it| is_a_dash(&content.moves[it.of]))
}

impl Strike {
    /// The attacker's index, if the blow is in its own hands.
    pub fn attacker_in_reach(&self, world: &World) -> Option<usize> {
        let in_hand =
            matches!(self.means, Means::Move { .. } | Means::Finisher(..) | Means::Art { in_hand: true, .. });
        world.fight.index_of(self.by).filter(|_| in_hand)
    }

    /// Plays a cue where the blow met the fighter.
    pub fn cue<'w>(&self, world: &'w mut World, cue: CueId, victim: usize) -> &'w mut Moment {
        let direction = if self.blow.style == Style::Plunge { Vec2::Y } else { vec2(self.way.sign(), 0.0) };
        let moment = world.cue(cue, victim);
        (moment.at, moment.direction, moment.by) = (self.at, direction, Some(self.by));
        moment
    }
}
