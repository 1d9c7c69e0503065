//! Magpie's mechanic: a lantern hook on a line, which hauls him to a foe or over a ledge.

use paperwick_api::input::Action;
use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Blow, Hook, Phase};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::cues;
pub use paperwick_query::mechanics::hook::rules;
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::{World, nearest, seen_foes};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing, Fighter, Footing};
use paperwick_state::mechanic_state::{Anchor, Line};

use crate::combat::{meet, moves};
use crate::director;

/// A hook bites this far in from a ledge's end.
const BITE: f32 = 24.0;
/// A haul ends this far above its mark, so that the feet come down on a platform and not through it.
const CLEARANCE: f32 = 3.0;

fn hand(fighter: &Fighter, hook: &Hook) -> Vec2 {
    fighter.position + hook.from * vec2(fighter.facing.sign(), 1.0)
}

/// What a hook thrown now would fly at: whatever lies along the aim, or else a foe ahead, or else a ledge.
pub fn hook_target(fight: &Fight, content: &Content, fighter: &Fighter) -> Option<Anchor> {
    let hook = rules(fighter, content)?;
    let (from, input) = (hand(fighter, hook), fighter.inputs.input);
    let foes = || {
        let foes = seen_foes(fight, fighter.team).map(|(_, foe)| foe).filter(|foe| foe.is_in_play());
        foes.filter(|foe| hurt_box(foe, content).centre().distance(from) <= hook.range)
    };
    // The point of each higher platform that lies nearest to where `way` crosses it.
    let ledges = |way: Vec2| {
        let higher =
            content.arenas[fight.arena].platforms.iter().filter(|it| it.y < fighter.position.y - 1.0);
        let bites = higher.map(move |ledge| {
            let crossing = from.x + way.x * (ledge.y - from.y).abs() / way.y.abs().max(0.3);
            vec2(crossing.min(ledge.right - BITE).max(ledge.left + BITE), ledge.y)
        });
        bites.filter(|bite| bite.distance(from) <= hook.range)
    };
    let along_aim = input.aimed().and_then(|aim| {
        let fit = |at: Vec2| (at - from).normalize_or(aim).dot(aim);
        // A foe is judged by its middle and a ledge by its best point, so the foe is given the benefit.
        let foes = foes().map(|foe| (Anchor::Foe(foe.id), fit(hurt_box(foe, content).centre()) + 0.03));
        let marks = foes.chain(ledges(aim).map(|bite| (Anchor::Ledge(bite), fit(bite))));
        let best = marks.max_by(|(_, a), (_, b)| a.total_cmp(b));
        best.filter(|&(_, fit)| fit >= super::alignment(hook.cone)).map(|(anchor, _)| anchor)
    });
    let foe = || {
        let ahead = foes().filter(|foe| fighter.faces(foe.position.x));
        nearest(ahead, fighter.position).map(|foe| Anchor::Foe(foe.id))
    };
    let ledge = || {
        let ahead = ledges(vec2(fighter.facing.sign(), -1.0)).filter(|bite| fighter.faces(bite.x));
        ahead.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).map(Anchor::Ledge)
    };
    along_aim.or_else(|| {
        if input.held.contains(Action::Jump) { ledge().or_else(foe) } else { foe().or_else(ledge) }
    })
}

fn place_of(anchor: Anchor, world: &World) -> Option<Vec2> {
    match anchor {
        Anchor::Foe(id) => {
            let foe = world.fight.fighter(id).filter(|foe| foe.is_standing() && !foe.is_hidden())?;
            Some(hurt_box(foe, world.content).centre())
        }
        Anchor::Ledge(at) | Anchor::Air(at) => Some(at),
    }
}

/// Picks the mark at the press, so that the throw goes where the player saw that it would.
pub(super) fn take_aim(world: &mut World, index: usize) {
    let mark = hook_target(world.fight, world.content, &world.fight.fighters[index]);
    world.fight.fighters[index].mechanic_state.mark = mark;
    face_mark(world, index);
}

/// Turns the thrower to its mark, or to another if that has gone, and gives the line that it would throw.
fn face_mark(world: &mut World, index: usize) -> Option<Line> {
    let thrower = &world.fight.fighters[index];
    let hook = rules(thrower, world.content)?;
    let (from, ahead) = (hand(thrower, hook), vec2(thrower.facing.sign(), 0.0));
    let anchor = (thrower.mechanic_state.mark.filter(|&mark| place_of(mark, world).is_some()))
        .or_else(|| hook_target(world.fight, world.content, thrower))
        .unwrap_or(Anchor::Air(from + thrower.inputs.input.aimed().unwrap_or(ahead) * hook.range));
    let to = place_of(anchor, world)?;
    let thrower = &mut world.fight.fighters[index];
    thrower.facing = Facing::of(to.x - thrower.position.x).unwrap_or(thrower.facing);
    thrower.mechanic_state.aim = (to - from).normalize_or(ahead);
    let from = hand(thrower, hook);
    Some(Line { anchor, hook: from, previous: from })
}

pub fn throw(world: &mut World, index: usize) {
    world.fight.fighters[index].mechanic_state.line = face_mark(world, index);
    super::begin_cooldown(world, index);
}

/// Flies the hook, or ends the haul. The line is let go as soon as its thrower does anything else.
pub(super) fn advance(world: &mut World, index: usize) {
    let thrower = &world.fight.fighters[index];
    let Some(mut line) = thrower.mechanic_state.line else { return };
    let is_active = current_move(thrower, world.content).is_some_and(|(_, phase)| phase == Phase::Active);
    let doing = thrower.active_move().filter(|_| is_active).map(|active_move| active_move.of);
    let hook = rules(thrower, world.content).filter(|it| doing == Some(it.perform) || doing == Some(it.pull));
    let Some(hook) = hook else { return world.fight.fighters[index].mechanic_state.line = None };
    let Some(to) = place_of(line.anchor, world) else { return give_up(world, index) };
    let is_flying = doing == Some(hook.perform);
    line.hook = if is_flying { line.hook.move_towards(to, hook.speed * TICK) } else { to };
    world.fight.fighters[index].mechanic_state.line = Some(line);
    // A mark that has got beyond the line's length has got away.
    let has_run_out =
        line.hook.distance(hand(&world.fight.fighters[index], hook)) > hook.range + hook.speed * TICK;
    if is_flying && has_run_out {
        give_up(world, index);
    } else if is_flying && line.hook == to {
        catch(world, index, hook, line);
    } else if !is_flying && berth(world, index).is_some_and(|at| has_reached(world, index, at, hook)) {
        arrive(world, index, hook, line.anchor);
    }
}

fn has_reached(world: &World, index: usize, berth: Vec2, hook: &Hook) -> bool {
    world.fight.fighters[index].position.distance(berth) <= hook.pull_speed * TICK * 0.5
}

fn catch(world: &mut World, index: usize, hook: &Hook, line: Line) {
    let caught = match line.anchor {
        Anchor::Air(_) => None,
        Anchor::Ledge(_) => Some("hook_ledge"),
        Anchor::Foe(id) => {
            let thrower = &world.fight.fighters[index];
            let strike = Strike {
                by: thrower.id,
                by_kind: thrower.kind,
                source: world.content.moves.name(hook.perform),
                means: Means::Shot,
                blow: Blow {
                    damage: hook.blow.damage * director::damage_scale(world, thrower.team),
                    ..hook.blow
                },
                id: None,
                way: thrower.facing,
                at: line.hook,
            };
            // It holds in a guard or a shield as well as in paper.
            let outcome = world.fight.index_of(id).map(|foe| meet(world, foe, &strike));
            matches!(outcome, Some(Outcome::Landed | Outcome::Blocked)).then_some("hook_foe")
        }
    };
    let Some(name) = caught else { return give_up(world, index) };
    super::announce(world, index, name);
    world.cue(cues::HOOK_CATCH, index).at = line.hook;
    moves::begin(world, index, hook.pull);
}

fn give_up(world: &mut World, index: usize) {
    let thrower = &mut world.fight.fighters[index];
    thrower.mechanic_state.line = None;
    thrower.velocity = thrower.velocity.clamp_length_max(world.content.kinds[thrower.kind].movement.run);
    if let Act::Move(active_move) = &mut thrower.act {
        let action = &world.content.moves[active_move.of];
        active_move.age = action.windup + action.active;
    }
}

/// Where the haul is taking the thrower's feet.
fn berth(world: &World, index: usize) -> Option<Vec2> {
    let thrower = &world.fight.fighters[index];
    let at = match thrower.mechanic_state.line?.anchor {
        Anchor::Foe(id) => {
            let (foe, hook) = (world.fight.fighter(id)?, rules(thrower, world.content)?);
            let widths = world.kind(index).body.width + world.content.kinds[foe.kind].body.width;
            let gap = (widths / 2.0 + hook.stand_off).min((foe.position.x - thrower.position.x).abs());
            foe.position - vec2(thrower.facing.sign() * gap, 0.0)
        }
        Anchor::Ledge(at) | Anchor::Air(at) => at,
    };
    Some(at - Vec2::Y * CLEARANCE)
}

/// The velocity of a fighter that is being hauled along its line.
pub fn haul(world: &World, index: usize) -> Option<Vec2> {
    let thrower = &world.fight.fighters[index];
    let (berth, hook) = (berth(world, index)?, rules(thrower, world.content)?);
    thrower.active_move().filter(|active_move| active_move.of == hook.pull)?;
    Some(((berth - thrower.position) / TICK).clamp_length_max(hook.pull_speed))
}

fn arrive(world: &mut World, index: usize, hook: &Hook, anchor: Anchor) {
    let Some(berth) = berth(world, index) else { return };
    let thrower = &mut world.fight.fighters[index];
    (thrower.mechanic_state.line, thrower.position.y, thrower.footing) = (None, berth.y, Footing::Air);
    if matches!(anchor, Anchor::Foe(_)) {
        thrower.velocity = Vec2::ZERO;
        moves::begin(world, index, hook.arrive);
    } else {
        (thrower.act, thrower.velocity) = (Act::Free, hook.vault * vec2(thrower.facing.sign(), 1.0));
        thrower.locomotion.air_dashes = 0;
    }
}
