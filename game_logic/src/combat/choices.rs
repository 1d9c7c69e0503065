//! Which buffered press a fighter acts on, and what may cancel what.

use paperwick_api::event::Art;
use paperwick_api::id::MoveId;
use paperwick_api::input::Action;
use paperwick_content::Content;
use paperwick_content::schema::{Phase, Stance, Trigger};
use paperwick_query::abilities;
use paperwick_query::boxes::current_move;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter, Stun};
use strum::VariantArray;

use super::{branches, guard, inputs, locomotion, moves};
use crate::{finisher, ninjutsu, open_rules};

/// How much a fighter is free to do. Each allows all that the ones before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Freedom {
    Nothing,
    Parry,
    /// A parry, a dash or an art.
    Escape,
    Anything,
}

fn freedom(fighter: &Fighter, content: &Content) -> Freedom {
    match fighter.act {
        Act::Free => Freedom::Anything,
        // A parry that has met nothing yet is a commitment to defend.
        Act::Guard { age, window } if age < window && fighter.timers.parried.is_zero() => Freedom::Escape,
        Act::Guard { .. } => Freedom::Anything,
        Act::Stun { why: Stun::Blocked, .. } => Freedom::Parry,
        Act::Stun { .. } | Act::Arrive { .. } | Act::Fallen { .. } => Freedom::Nothing,
        Act::Move(active_move) => match current_move(fighter, content) {
            // A technique is played out in full: its recovery is the player's opening.
            _ if content.kinds[fighter.kind].stances.is_empty() => Freedom::Nothing,
            Some((_, Phase::Recovery)) => Freedom::Anything,
            Some((action, _)) if action.cancel_from.is_some_and(|from| active_move.age >= from) => {
                Freedom::Anything
            }
            Some((action, _)) if action.charge.is_some() || fighter.aiming.line.is_some() => Freedom::Escape,
            // To leave a hovering wind-up again and again would be to fly.
            Some((action, Phase::Windup)) if action.hit.is_some() && !action.motion.hover => {
                if active_move.finishing.is_none() { Freedom::Escape } else { Freedom::Nothing }
            }
            _ => Freedom::Nothing,
        },
    }
}

pub fn can_do_anything(fighter: &Fighter, content: &Content) -> bool {
    freedom(fighter, content) == Freedom::Anything
}

/// Whether it is the fighter's own doing that it cannot attack yet.
pub fn is_busy(fighter: &Fighter, content: &Content) -> bool {
    let mid_chain = fighter.inputs.chain.is_some() && !fighter.timers.attack_cooldown.is_zero();
    matches!(fighter.act, Act::Move(_) | Act::Guard { .. })
        && (mid_chain || freedom(fighter, content) < Freedom::Anything)
}

/// Tries to act on one press, and says whether it did.
type Answer = fn(&mut World, usize, &Stance) -> bool;

/// In order of priority, for presses that are waiting together.
const ANSWERS: [(Action, Freedom, Answer); 6] = [
    (Action::Dash, Freedom::Escape, dash),
    (Action::Mechanic, Freedom::Anything, mechanic),
    (Action::Jump, Freedom::Anything, |world, index, _| locomotion::jump(world, index)),
    (Action::Heavy, Freedom::Anything, heavy),
    (Action::Attack, Freedom::Anything, attack),
    (Action::Down, Freedom::Anything, slide_or_drop),
];

pub fn choose(world: &mut World, index: usize) {
    let freedom = freedom(&world.fight.fighters[index], world.content);
    if freedom >= Freedom::Parry && on_press(world, index, Action::Parry, |world| guard::parry(world, index))
    {
        return;
    }
    let acted = match world.kind(index).stances.get(world.fight.fighters[index].stance) {
        Some(stance) => answer_buttons(world, index, stance, freedom),
        None => freedom == Freedom::Anything && answer_mind(world, index),
    };
    let fighter = &mut world.fight.fighters[index];
    if !acted && fighter.act == Act::Free && fighter.inputs.input.held.contains(Action::Parry) {
        guard::block(fighter);
    }
}

fn on_press(
    world: &mut World,
    index: usize,
    action: Action,
    answer: impl FnOnce(&mut World) -> bool,
) -> bool {
    let acted = inputs::wants(&world.fight.fighters[index].inputs, action) && answer(world);
    if acted {
        inputs::consume(&mut world.fight.fighters[index].inputs, action);
    }
    acted
}

fn answer_buttons(world: &mut World, index: usize, stance: &Stance, freedom: Freedom) -> bool {
    let cast = |world: &mut World, art: Art| {
        on_press(world, index, art.action(), |world| {
            let ability = abilities::on(&world.fight.fighters[index], art.action(), world.content);
            ability.is_some_and(|ability| ninjutsu::try_use(world, index, ability))
        })
    };
    (freedom >= Freedom::Escape && Art::VARIANTS.iter().any(|&art| cast(world, art)))
        || cut_short(world, index)
        || ANSWERS.iter().any(|&(action, needs, answer)| {
            freedom >= needs && on_press(world, index, action, |world| answer(world, index, stance))
        })
        || (world.fight.fighters[index].act == Act::Free && ninjutsu::resume(world, index))
}

/// A branch that comes after a blow waits for neither the move nor its cooldown.
fn cut_short(world: &mut World, index: usize) -> bool {
    world.fight.fighters[index].inputs.fork.is_some()
        && [Action::Heavy, Action::Attack].into_iter().any(|press| {
            on_press(world, index, press, |world| {
                let branch = branches::of_move(&world.fight.fighters[index], press, world.content);
                branch.is_some_and(|it| it.after.is_some() && aim_and_begin(world, index, it.perform))
            })
        })
}

fn answer_mind(world: &mut World, index: usize) -> bool {
    let asked = world.fight.fighters[index].inputs.input.technique;
    if let Some(technique) = asked.and_then(|asked| world.kind(index).techniques.get(usize::from(asked))) {
        moves::begin(world, index, technique.perform);
        return true;
    }
    on_press(world, index, Action::Jump, |world| locomotion::jump(world, index))
        || on_press(world, index, Action::Down, |world| locomotion::drop_through(world, index))
}

/// Begins a move in the direction being steered.
fn aim_and_begin(world: &mut World, index: usize, action: MoveId) -> bool {
    locomotion::face_as_steered(&mut world.fight.fighters[index]);
    moves::begin(world, index, action);
    true
}

fn mechanic(world: &mut World, index: usize, _: &Stance) -> bool {
    if let Some(ability) = abilities::on(&world.fight.fighters[index], Action::Mechanic, world.content) {
        return ninjutsu::try_use(world, index, ability);
    }
    open_rules::of_fighter(world, index, Trigger::Mechanic);
    true
}

fn dash(world: &mut World, index: usize, stance: &Stance) -> bool {
    let fighter = &mut world.fight.fighters[index];
    if !fighter.timers.dodge_cooldown.is_zero() || fighter.locomotion.air_dashes > 0 {
        return false;
    }
    fighter.locomotion.air_dashes += u8::from(!fighter.is_grounded());
    dodge(world, index, stance.dash)
}

fn slide_or_drop(world: &mut World, index: usize, stance: &Stance) -> bool {
    let fighter = &world.fight.fighters[index];
    let running = fighter.inputs.input.lean() * fighter.velocity.x >= world.content.rules.input.slide_from;
    if fighter.is_grounded() && running {
        fighter.timers.dodge_cooldown.is_zero() && dodge(world, index, stance.slide)
    } else {
        !paperwick_query::modes::relight::has_friend_to_tend(fighter, world.fight, world.content)
            && locomotion::drop_through(world, index)
    }
}

fn dodge(world: &mut World, index: usize, action: MoveId) -> bool {
    let cooldown = world.content.moves[action].length() + world.content.rules.input.dodge_cooldown;
    world.fight.fighters[index].timers.dodge_cooldown = cooldown;
    aim_and_begin(world, index, action)
}

fn attack(world: &mut World, index: usize, stance: &Stance) -> bool {
    let fighter = &mut world.fight.fighters[index];
    if fighter.inputs.chain.is_none() {
        fighter.inputs.links = 0;
    }
    let usual = world.content.next_swing(stance, fighter.inputs.chain, fighter.is_grounded());
    let action = branches::take(world, index, Action::Attack).unwrap_or(usual);
    finish_or_swing(world, index, action, false)
}

fn heavy(world: &mut World, index: usize, stance: &Stance) -> bool {
    let fighter = &world.fight.fighters[index];
    let usual = if fighter.is_grounded() { stance.heavy } else { stance.plunge };
    let action = branches::take(world, index, Action::Heavy).unwrap_or(usual);
    finish_or_swing(world, index, action, true)
}

fn finish_or_swing(world: &mut World, index: usize, action: MoveId, heavy: bool) -> bool {
    world.fight.fighters[index].timers.attack_cooldown.is_zero()
        && (finisher::try_perform(world, index, heavy) || aim_and_begin(world, index, action))
}
