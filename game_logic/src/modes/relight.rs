//! Giving a fallen friend a light: stand by it and hold down, and be neither hit nor busy.

use super::{deeds, rounds};
use crate::cues;
use crate::world::World;
use paperwick_api::event::{Event, Role};
use paperwick_api::id::FighterId;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::{Contest, Ember};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter, Team};

const BREATH: Ticks = Ticks(20);

/// Whether it lies where a friend could relight it.
pub fn can_be_relit(fallen: &Fighter, fight: &Fight, content: &Content) -> bool {
    let is_allowed = match &fight.contest {
        Contest::Rounds(state) => {
            rounds::time_left(state, content).is_some_and(|left| !left.is_zero())
                && fallen.ember.relit < rounds::rules(state, content).relights
        }
        _ => fallen.team == Team::Warm,
    };
    fallen.role == Role::Player && !fallen.is_standing() && is_allowed && fight.leader(fallen.team).is_some()
}

pub fn is_in_reach(friend: &Fighter, fallen: &Fighter, content: &Content) -> bool {
    friend.team == fallen.team
        && friend.is_standing()
        && friend.position.distance(fallen.position) <= content.modes.relight.reach
}

/// Whether its down button is for a friend just now, and so must not drop it through a platform.
pub fn has_friend_to_tend(fighter: &Fighter, fight: &Fight, content: &Content) -> bool {
    fight
        .players()
        .any(|fallen| is_in_reach(fighter, fallen, content) && can_be_relit(fallen, fight, content))
}

/// How long it must be tended.
pub fn takes(fallen: &Fighter, content: &Content) -> Ticks {
    let rules = &content.modes.relight;
    rules.takes + rules.longer_each.scaled(fallen.ember.relit as f32)
}

pub fn step(world: &mut World) {
    let content = world.content;
    for index in 0..world.fight.fighters.len() {
        let fallen = &world.fight.fighters[index];
        if fallen.is_standing() || world.fight.held {
            continue;
        }
        let is_tending = |friend: &&Fighter| {
            friend.act == Act::Free
                && friend.is_grounded()
                && friend.hands.input.held.contains(Action::Down)
                && is_in_reach(friend, fallen, content)
        };
        let by = (world.fight.players().find(is_tending).map(|friend| friend.id))
            .filter(|_| can_be_relit(fallen, world.fight, content));
        let (takes, ember) = (takes(fallen, content), &mut world.fight.fighters[index].ember);
        ember.by = by;
        let Some(by) = by else {
            ember.tended = ember.tended - Ticks(content.modes.relight.cools);
            continue;
        };
        ember.tended.advance();
        if ember.tended >= takes {
            deeds::credit(world.fight, by, |deeds| deeds.relights += 1);
            relight(world, index, by);
        } else if ember.tended.0 % BREATH.0 == 1 {
            world.cue(cues::TENDING, index).by = Some(by);
        }
    }
}

/// Between waves the town's own lamps relight whoever is out.
pub fn relight_all(world: &mut World) {
    let Some(by) = world.fight.leader(Team::Warm).map(|leader| leader.id) else { return };
    for index in 0..world.fight.fighters.len() {
        if can_be_relit(&world.fight.fighters[index], world.fight, world.content) {
            relight(world, index, by);
        }
        world.fight.fighters[index].ember = Ember::default();
    }
}

fn relight(world: &mut World, index: usize, by: FighterId) {
    let (rules, fighter) = (&world.content.modes.relight, &mut world.fight.fighters[index]);
    (fighter.act, fighter.hands, fighter.timers.mercy) = (Act::Free, Default::default(), rules.mercy);
    (fighter.health.now, fighter.posture.now) = (fighter.health.most * rules.health, 0.0);
    fighter.ember = Ember { relit: fighter.ember.relit + 1, ..Ember::default() };
    let id = fighter.id;
    if index == 0 {
        world.fight.tally.felled_by = None;
    }
    world.emit(Event::Relight { id, by });
    world.cue(cues::RELIGHT, index).by = Some(by);
}
