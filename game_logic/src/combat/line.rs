//! A line that is thrown at a foe or a ledge, and hauls its thrower there. Rules say what a catch and an arrival do.

use paperwick_api::input::Action;
use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Phase, Tether, Trigger};
use paperwick_query::abilities::ahead;
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::world::{World, nearest, seen_foes};
use paperwick_state::aiming::{Anchor, Line};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing, Fighter, Footing};

use crate::open_rules;

/// A hook bites this far in from a ledge's end.
const BITE: f32 = 24.0;
/// A haul ends this far above its mark, so that the feet come down on a platform and not through it.
const CLEARANCE: f32 = 3.0;

fn hand(fighter: &Fighter, hook: &Tether) -> Vec2 {
    ahead(fighter.position, fighter.facing, hook.from)
}

fn rules<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Tether> {
    content.kinds[fighter.kind].line.as_ref()
}

/// What a hook thrown now would fly at: whatever lies along the aim, or else a foe ahead, or else a ledge.
pub fn target(fight: &Fight, content: &Content, fighter: &Fighter) -> Option<Anchor> {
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
        best.filter(|&(_, fit)| fit >= super::aim::alignment(hook.cone)).map(|(anchor, _)| anchor)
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
pub fn take_aim(world: &mut World, index: usize) {
    let mark = target(world.fight, world.content, &world.fight.fighters[index]);
    world.fight.fighters[index].aiming.mark = mark;
    face_mark(world, index);
}

/// Turns the thrower to its mark, or to another if that has gone, and gives the line that it would throw.
fn face_mark(world: &mut World, index: usize) -> Option<Line> {
    let thrower = &world.fight.fighters[index];
    let hook = rules(thrower, world.content)?;
    let (from, ahead) = (hand(thrower, hook), vec2(thrower.facing.sign(), 0.0));
    let anchor = (thrower.aiming.mark.filter(|&mark| place_of(mark, world).is_some()))
        .or_else(|| target(world.fight, world.content, thrower))
        .unwrap_or(Anchor::Air(from + thrower.inputs.input.aimed().unwrap_or(ahead) * hook.range));
    let to = place_of(anchor, world)?;
    let thrower = &mut world.fight.fighters[index];
    thrower.facing = Facing::of(to.x - thrower.position.x).unwrap_or(thrower.facing);
    thrower.aiming.way = (to - from).normalize_or(ahead);
    let from = hand(thrower, hook);
    Some(Line { anchor, hook: from, previous: from })
}

pub fn throw(world: &mut World, index: usize) {
    world.fight.fighters[index].aiming.line = face_mark(world, index);
}

/// Flies each hook, or ends its haul.
pub fn advance(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let thrower = &world.fight.fighters[index];
        if let Some(line) = thrower.aiming.line.filter(|_| !thrower.held) {
            pay_out(world, index, line);
        }
    }
}

/// The line is let go as soon as its thrower does anything else.
fn pay_out(world: &mut World, index: usize, mut line: Line) {
    let thrower = &world.fight.fighters[index];
    let doing = current_move(thrower, world.content).filter(|&(_, phase)| phase == Phase::Active);
    let is_flying = !is_hauling(thrower, world.content);
    let hook =
        rules(thrower, world.content).filter(|_| doing.is_some_and(|(it, _)| !is_flying || it.throws()));
    let Some(hook) = hook else { return world.fight.fighters[index].aiming.line = None };
    let Some(to) = place_of(line.anchor, world) else { return give_up(world, index) };
    line.hook = if is_flying { line.hook.move_towards(to, hook.speed * TICK) } else { to };
    world.fight.fighters[index].aiming.line = Some(line);
    // A mark that has got beyond the line's length has got away.
    let has_run_out =
        line.hook.distance(hand(&world.fight.fighters[index], hook)) > hook.range + hook.speed * TICK;
    if is_flying && has_run_out {
        give_up(world, index);
    } else if is_flying && line.hook == to {
        catch(world, index, line);
    } else if !is_flying
        && let Some(berth) = berth(world, index).filter(|&at| has_reached(world, index, at, hook))
    {
        let thrower = &mut world.fight.fighters[index];
        (thrower.aiming.line, thrower.position.y, thrower.footing) = (None, berth.y, Footing::Air);
        open_rules::of_line(world, index, Trigger::Arrive, line);
    }
}

fn is_hauling(thrower: &Fighter, content: &Content) -> bool {
    thrower.active_move().zip(rules(thrower, content)).is_some_and(|(doing, hook)| doing.of == hook.pull)
}

fn has_reached(world: &World, index: usize, berth: Vec2, hook: &Tether) -> bool {
    world.fight.fighters[index].position.distance(berth) <= hook.pull_speed * TICK * 0.5
}

fn catch(world: &mut World, index: usize, line: Line) {
    if !matches!(line.anchor, Anchor::Air(_)) {
        open_rules::of_line(world, index, Trigger::Catch, line);
    }
    if !is_hauling(&world.fight.fighters[index], world.content) {
        give_up(world, index);
    }
}

fn give_up(world: &mut World, index: usize) {
    let thrower = &mut world.fight.fighters[index];
    let was_hauling = is_hauling(thrower, world.content);
    thrower.aiming.line = None;
    thrower.velocity = thrower.velocity.clamp_length_max(world.content.kinds[thrower.kind].movement.run);
    if let Act::Move(active_move) = &mut thrower.act {
        let action = &world.content.moves[active_move.of];
        if action.throws() || was_hauling {
            active_move.age = action.windup + action.active;
        }
    }
}

/// Where the haul is taking the thrower's feet.
fn berth(world: &World, index: usize) -> Option<Vec2> {
    let thrower = &world.fight.fighters[index];
    let at = match thrower.aiming.line?.anchor {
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
    is_hauling(thrower, world.content)
        .then(|| ((berth - thrower.position) / TICK).clamp_length_max(hook.pull_speed))
}
