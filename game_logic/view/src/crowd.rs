//! What keeps a crowd legible: who stands back, who is drawn over whom, and whose doings are kept quiet.

use paperwick_api::event::Role;
use paperwick_api::id::FighterId;
use paperwick_content::Content;
use paperwick_query::boxes::current_move;
use paperwick_query::report::Moment;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Driver, Fighter};

use crate::effects::is_winding_up;

/// From the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Waiting,
    Engaged,
    Boss,
    Company,
    /// A body that is being finished goes just behind this.
    WindingUp,
    BossWindingUp,
    Person,
}

pub fn depth(fighter: &Fighter, lane: f32, content: &Content) -> Depth {
    match (fighter.role, is_winding_up(fighter, content)) {
        (Role::Player, _) if fighter.player().is_some() => Depth::Person,
        (Role::Boss, true) => Depth::BossWindingUp,
        (_, true) => Depth::WindingUp,
        (Role::Player, _) => Depth::Company,
        (Role::Boss, _) => Depth::Boss,
        _ if lane > 0.5 => Depth::Waiting,
        _ => Depth::Engaged,
    }
}

/// Whether it is one of the Guttered that has no part in the exchange just now. A finisher clears the stage.
pub fn is_waiting(fighter: &Fighter, fight: &Fight, near: f32, content: &Content) -> bool {
    let is_idle = match fighter.act {
        Act::Free => true,
        Act::Move(_) => current_move(fighter, content)
            .is_some_and(|(action, _)| !action.is_attack() && action.then.is_none()),
        _ => false,
    };
    let is_upon_it = |foe: &Fighter| {
        let is_finishing = foe.active_move().is_some_and(|it| it.finishing.is_some());
        foe.team != fighter.team && foe.position.distance(fighter.position) < near && !is_finishing
    };
    matches!((fighter.role, &fighter.driver), (Role::Wave | Role::Guard, Driver::Mind(mind)) if mind.token.is_none())
        && is_idle
        && !fighter.is_sunk()
        && !fight.players().any(is_upon_it)
}

/// Whether this is one of the five that the AI plays, in a fight with more than two of them.
pub fn is_company(fight: &Fight, id: FighterId) -> bool {
    fight.fighter(id).is_some_and(|it| it.role == Role::Player && it.player().is_none())
        && fight.players().nth(2).is_some()
}

/// Whether the AI's fighters had a part in it, and no person had.
pub fn is_quiet(moment: &Moment, fight: &Fight) -> bool {
    let involved = || moment.subject.into_iter().chain(moment.by);
    let is_a_person = |id| fight.fighter(id).is_some_and(|it| it.player().is_some());
    involved().any(|id| is_company(fight, id)) && !involved().any(is_a_person)
}
