//! Giving a fallen friend a light: stand by it and hold down, and be neither hit nor busy.

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_query::cues;
pub use paperwick_query::modes::relight::{can_be_relit, has_friend_to_tend, is_in_reach, takes};
use paperwick_query::world::World;
use paperwick_state::contest::Ember;
use paperwick_state::fighter::{Act, Fighter, Team};

use super::deeds;

const BREATH: Ticks = Ticks(20);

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
                && friend.inputs.input.held.contains(Action::Down)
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
        world.fight.fighters[index].ember.relit = 0;
        if can_be_relit(&world.fight.fighters[index], world.fight, world.content) {
            relight(world, index, by);
        }
        world.fight.fighters[index].ember = Ember::default();
    }
}

pub fn relight(world: &mut World, index: usize, by: FighterId) {
    let (rules, fighter) = (&world.content.modes.relight, &mut world.fight.fighters[index]);
    (fighter.act, fighter.inputs, fighter.timers.mercy) = (Act::Free, Default::default(), rules.mercy);
    (fighter.health.now, fighter.posture.now) = (fighter.health.most * rules.health, 0.0);
    fighter.ember = Ember { relit: fighter.ember.relit + 1, ..Ember::default() };
    let id = fighter.id;
    if index == 0 {
        world.fight.tally.felled_by = None;
    }
    world.emit(Event::Relight { id, by });
    world.cue(cues::RELIGHT, index).by = Some(by);
}
