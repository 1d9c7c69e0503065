//! Who can be relit, and by whom.

use paperwick_api::event::Role;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Fighter, Team};

use super::rounds;

/// Whether it lies where a friend could relight it.
pub fn can_be_relit(fallen: &Fighter, fight: &Fight, content: &Content) -> bool {
    let is_allowed = match &fight.contest {
        Contest::Rounds(state) => {
            rounds::time_left(state, content).is_some_and(|left| !left.is_zero())
                && fallen.ember.relit < rounds::rules(state, content).relights
        }
        Contest::Siege(_) if is_out_for_good(fallen, content) => false,
        _ => fallen.team == Team::Warm,
    };
    fallen.role == Role::Player && !fallen.is_standing() && is_allowed && fight.leader(fallen.team).is_some()
}

/// A person in The Five, who has fallen once too often in a wave.
pub fn is_out_for_good(fighter: &Fighter, content: &Content) -> bool {
    let is_spent = content.modes.siege.relights.is_some_and(|most| fighter.ember.relit >= most);
    is_spent && fighter.player().is_some() && !fighter.is_standing()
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
