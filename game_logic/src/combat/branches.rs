//! Presses that lead to another move than usual: with a direction, in the air, or after a blow.

use paperwick_api::id::MoveId;
use paperwick_api::input::Action;
use paperwick_content::Content;
use paperwick_content::schema::{Branch, Contact};
use paperwick_query::abilities;
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter, Stun};

use super::locomotion;

/// A move's branches are open while it lasts, in the recoil from it, and for as long afterwards as a chain is.
pub fn of_move<'a>(fighter: &Fighter, press: Action, content: &'a Content) -> Option<&'a Branch> {
    let (of, contact) = fighter.inputs.fork?;
    let is_open = match fighter.act {
        Act::Move(_) | Act::Stun { why: Stun::Deflected, .. } => true,
        Act::Free => !fighter.timers.chain.is_zero(),
        _ => false,
    };
    content.moves[of]
        .branches
        .iter()
        .find(|branch| is_open && abilities::fits(branch, fighter, press, contact, content))
}

pub fn take(world: &mut World, index: usize, press: Action) -> Option<MoveId> {
    let (content, kind) = (world.content, world.kind(index));
    let (arena, fighter) = (world.arena(), &mut world.fight.fighters[index]);
    let opening = || {
        kind.branches_in(fighter.stance).find(|branch| abilities::fits(branch, fighter, press, None, content))
    };
    let branch = of_move(fighter, press, world.content).or_else(opening)?;
    if fighter.timers.attack_cooldown.is_zero() {
        locomotion::settle(fighter, branch.with, arena);
    }
    Some(branch.perform)
}

pub fn note(world: &mut World, strike: &Strike, outcome: Outcome) {
    let (Means::Move { of, .. }, Some(attacker)) = (strike.means, world.fight.index_of(strike.by)) else {
        return;
    };
    if let Some((_, contact)) =
        world.fight.fighters[attacker].inputs.fork.as_mut().filter(|(it, _)| *it == of)
    {
        *contact = match outcome {
            Outcome::Landed => Some(Contact::Hit),
            Outcome::Blocked => Some(Contact::Blocked),
            Outcome::Parried => Some(Contact::Parried),
            Outcome::Missed => *contact,
        };
    }
}
