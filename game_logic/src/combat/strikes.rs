//! What happens when a blow reaches a fighter: it is dodged, parried or blocked, or it lands.

use paperwick_api::event::Role;
use paperwick_content::schema::{Blow, Trigger};
use paperwick_query::boxes::{current_move, hit_box, hit_boxes, hurt_box};
use paperwick_query::cues;
use paperwick_query::report::Arrival;
use paperwick_query::strike::{Defence, Means, Outcome, Strike, is_dashing, is_untouchable};
use paperwick_query::world::World;
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, Facing, Fighter};
use smallvec::SmallVec;

use super::{branches, guard, harm};
use crate::{director, finisher, flow, open_rules, tally};

/// When two blows fall on one tick, one of the five beats one of the Guttered, and two of the five trade.
pub fn strike(world: &mut World) {
    let players = world.fight.fighters.iter().enumerate().filter(|(_, fighter)| fighter.role == Role::Player);
    let mut swings: Swings = players.flat_map(|(attacker, _)| swings_of(world, attacker)).collect();
    for place in 0..swings.len() {
        let Swing { attacker, victim, .. } = swings[place];
        let is_answered = swings.iter().any(|other| (other.attacker, other.victim) == (victim, attacker));
        if let Means::Move { traded, .. } = &mut swings[place].strike.means {
            *traded = is_answered;
        }
    }
    swings.into_iter().for_each(|swing| carry_through(world, swing));
    for attacker in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[attacker];
        if fighter.held || hit_box(fighter, world.content).is_none() {
            continue;
        }
        if fighter.active_move().is_some_and(|active_move| active_move.finishing.is_some()) {
            finisher::deliver(world, attacker);
        } else if fighter.role != Role::Player {
            let swings: Swings = swings_of(world, attacker).collect();
            swings.into_iter().for_each(|swing| carry_through(world, swing));
        }
    }
}

/// Held in place, so that a tick need not allocate.
type Swings = SmallVec<[Swing; 4]>;

/// Every blow of a swing is taken before any lands, so that what stops one does not spare the rest.
struct Swing {
    attacker: usize,
    victim: usize,
    strike: Strike,
}

fn swings_of<'a>(world: &'a World, attacker: usize) -> impl Iterator<Item = Swing> + 'a {
    let fighter = &world.fight.fighters[attacker];
    let is_swinging = !fighter.held
        && hit_box(fighter, world.content).is_some()
        && fighter.active_move().is_some_and(|it| it.finishing.is_none());
    let victims = if is_swinging { &world.fight.fighters[..] } else { &[] };
    let foes = victims.iter().enumerate().filter(|(_, other)| other.team != fighter.team);
    foes.filter_map(move |(victim, other)| {
        Some(Swing { attacker, victim, strike: swing(world, fighter, other)? })
    })
}

fn carry_through(world: &mut World, swing: Swing) {
    let outcome = meet(world, swing.victim, &swing.strike);
    branches::note(world, &swing.strike, outcome);
    if outcome == Outcome::Landed {
        connect(world, swing.attacker);
    }
}

fn swing(world: &World, attacker: &Fighter, victim: &Fighter) -> Option<Strike> {
    let (content, active_move) = (world.content, attacker.active_move()?);
    let body = hurt_box(victim, content);
    let (id, hit, swing) = hit_boxes(attacker, content).find_map(|(number, hit, swing)| {
        // The high bits are never reached by counting blows.
        let id = BlowId(active_move.blow.0 ^ if hit.again { (number as u32 + 1) << 24 } else { 0 });
        (swing.overlaps(body) && !victim.met.contains(&id)).then_some((id, hit, swing))
    })?;
    let advantage = content.kinds[attacker.kind].stances.get(attacker.stance).and_then(|stance| stance.beats);
    // A box that lies only ahead always pushes ahead, even when a lunge has carried its owner past.
    let outwards = Facing::of(victim.position.x - attacker.position.x).filter(|_| hit.area.x < 0.0);
    Some(Strike {
        by: attacker.id,
        by_kind: attacker.kind,
        source: content.moves.name(active_move.of),
        means: Means::Move { of: active_move.of, advantage, traded: false },
        blow: Blow { damage: hit.blow.damage * director::damage_scale(world, attacker.team), ..hit.blow },
        id: Some(id),
        way: outwards.unwrap_or(attacker.facing),
        at: swing.intersection(body).centre(),
        holds_victim: false,
    })
}

/// A hit from the air holds the attacker up, a few times.
fn connect(world: &mut World, index: usize) {
    let physics = &world.content.rules.physics;
    let attacker = &mut world.fight.fighters[index];
    let steers = current_move(attacker, world.content).is_some_and(|(action, _)| action.motion.steer > 0.0);
    let Act::Move(active_move) = &mut attacker.act else { return };
    active_move.struck += 1;
    if active_move.struck == 1
        && steers
        && !attacker.is_grounded()
        && attacker.locomotion.air_lifts < physics.air_lifts
    {
        (attacker.locomotion.air_lifts, attacker.locomotion.jumping) =
            (attacker.locomotion.air_lifts + 1, false);
        attacker.velocity.y = attacker.velocity.y.min(-physics.air_hit_lift);
    }
}

/// Brings a blow to a fighter that it overlaps.
pub fn meet(world: &mut World, index: usize, strike: &Strike) -> Outcome {
    let &Fighter { id: to, act, facing, .. } = &world.fight.fighters[index];
    let swing =
        strike.attacker_in_reach(world).and_then(|it| hit_box(&world.fight.fighters[it], world.content));
    let outcome = resolve(world, index, strike);
    if outcome != Outcome::Missed {
        director::calm(world, index);
        let &Strike { by, source, blow: Blow { unblockable, .. }, .. } = strike;
        let (from_behind, parried) = (facing == strike.way, outcome == Outcome::Parried);
        world.report.arrivals.push(Arrival { to, by, source, unblockable, from_behind, act, parried, swing });
    }
    outcome
}

fn resolve(world: &mut World, index: usize, strike: &Strike) -> Outcome {
    if let Some(outcome) = (world.modes.meet)(world, index, strike) {
        return outcome;
    }
    let content = world.content;
    let victim = &world.fight.fighters[index];
    if !victim.is_in_play() || strike.id.is_some_and(|id| victim.met.contains(&id)) {
        return Outcome::Missed;
    }
    if let Some(id) = strike.id {
        let met = &mut world.fight.fighters[index].met;
        met.rotate_right(1);
        met[0] = id;
    }
    let mut strike = *strike;
    if !open_rules::lets_through(world, index, &mut strike, (Some(Trigger::Reach), Some(Trigger::Reached))) {
        return Outcome::Missed;
    }
    super::versus::turn_to_parry(world, index, &strike);
    let (strike, victim) = (&strike, &world.fight.fighters[index]);
    let defence =
        guard::defence(victim, content).filter(|_| !strike.blow.unblockable && victim.facing != strike.way);
    let (untouchable, dodging, spared) =
        (is_untouchable(victim, content), is_dashing(victim, content), !victim.timers.mercy.is_zero());
    match defence {
        Some(Defence::Parry(early)) => {
            guard::parried(world, index, strike, early);
            Outcome::Parried
        }
        _ if untouchable || spared => {
            if untouchable && dodging {
                let team = world.fight.fighters[index].team;
                if let Some(tally) = tally::of(world.fight, team) {
                    tally.dodges += 1;
                }
                strike.cue(world, cues::DODGE, index);
                flow::reward_dodge(world, index, strike.by);
                if strike.blow.unblockable {
                    director::calm(world, index);
                }
                open_rules::after_blow(world, index, strike, (None, Trigger::Dodge));
            }
            Outcome::Missed
        }
        Some(defence) if !strike.blow.breaks_guard => {
            guard::blocked(world, index, strike, defence);
            Outcome::Blocked
        }
        _ if harm::try_land(world, index, strike) => Outcome::Landed,
        _ => Outcome::Blocked,
    }
}
