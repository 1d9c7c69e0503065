//! What changes when the five fight each other. `versus` in rules.ron has the numbers.

use paperwick_api::event::Role;
use paperwick_api::id::MoveId;
use paperwick_content::Content;
use paperwick_query::open;
use paperwick_query::strike::{Means, Strike};
pub use paperwick_query::versus::{is_announced, rivals};
use paperwick_query::world::World;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter, Stun};

/// Whether the blow is from one of the five to another.
pub fn is_between_the_five(fight: &Fight, victim: &Fighter, strike: &Strike) -> bool {
    victim.role == Role::Player
        && fight.fighter(strike.by).is_some_and(|by| by.role == Role::Player && by.id != victim.id)
}

/// Whether it is one of the five, with another against it.
pub fn has_rival(fight: &Fight, fighter: &Fighter) -> bool {
    fighter.role == Role::Player && rivals(fight, fighter).next().is_some()
}

/// The five's blows sound like hits dealt. The first of a run that the AI lands on a person must feel taken.
pub fn is_news_to_a_person(fight: &Fight, victim: &Fighter, strike: &Strike) -> bool {
    let is_by_the_ai = fight.fighter(strike.by).is_some_and(|by| by.player().is_none());
    victim.player().is_some() && victim.hits_in_a_row == 0 && is_by_the_ai
}

/// Blows are sized for a crowd of the Guttered, and would end a duel at a stroke.
pub fn damage_share(strike: &Strike, content: &Content) -> f32 {
    match strike.means {
        Means::Finisher(..) => 1.0,
        Means::Art { .. } | Means::Sap => content.rules.versus.arts,
        Means::Move { .. } | Means::Shot => content.rules.versus.damage,
    }
}

/// A trick wears out: notes this blow, and gives the share of its damage that is left.
pub fn freshness(victim: &mut Fighter, strike: &Strike, content: &Content) -> f32 {
    if matches!(strike.means, Means::Finisher(..) | Means::Sap) {
        return 1.0;
    }
    let source = MoveId::named(&strike.source);
    let repeats = victim.suffered.iter().filter(|&&it| it == source);
    let share = repeats.fold(1.0, |share, _| share * (1.0 - content.rules.versus.stale));
    victim.suffered.rotate_right(1);
    victim.suffered[0] = source;
    share
}

/// A rival can dash past and cut sooner than anyone could turn, so a parry turns by itself.
pub fn turn_to_parry(world: &mut World, index: usize, strike: &Strike) {
    let victim = &world.fight.fighters[index];
    let is_parrying = matches!(victim.act, Act::Guard { age, window } if age < window);
    if is_parrying
        && world.content.rules.versus.parries_all_round
        && is_between_the_five(world.fight, victim, strike)
    {
        world.fight.fighters[index].facing = strike.way.opposite();
    }
}

pub fn posture_share(victim: &Fighter, content: &Content) -> f32 {
    content.rules.versus.posture * open::modifier(victim, content, |status| status.pressed)
}

/// A chain runs unbroken, but a heavy or guard-breaking blow or too long a run ends it: the victim is safe until it can act.
pub fn end_long_run(victim: &mut Fighter, strike: &Strike, content: &Content) {
    let rules = &content.rules.versus;
    let is_last =
        strike.blow.heavy || strike.blow.breaks_guard || matches!(strike.means, Means::Finisher(..));
    if let Act::Stun { why: Stun::Hurt, length, .. } = victim.act
        && (is_last || victim.hits_in_a_row >= rules.most_in_a_row)
    {
        victim.timers.mercy = length + rules.mercy;
    }
}
