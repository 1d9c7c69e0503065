//! Flow, rank and score.

use paperwick_api::event::{Event, FlowCause, Role};
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::schema::Trigger;
use paperwick_query::cues;
pub use paperwick_query::flow::{perks, rank};
use paperwick_query::world::World;
use paperwick_state::fighter::Fighter;

pub fn reward_hit(world: &mut World, index: usize) {
    change(world, index, FlowCause::Hit, world.content.rules.flow.hit);
    score(world, index, world.content.rules.score.hit);
}

pub fn reward_parry(world: &mut World, index: usize) {
    change(world, index, FlowCause::Parry, world.content.rules.flow.parry);
    score(world, index, world.content.rules.score.parry);
}

pub fn reward_dodge(world: &mut World, index: usize) {
    change(world, index, FlowCause::Dodge, world.content.rules.flow.dodge);
    score(world, index, world.content.rules.score.dodge);
}

pub fn reward_kill(world: &mut World, index: usize, base: u32) {
    world.fight.fighters[index].flow.combo += 1;
    change(world, index, FlowCause::Kill, world.content.rules.flow.kill);
    score(world, index, base);
}

pub fn punish_hurt(world: &mut World, index: usize) {
    world.fight.fighters[index].flow.combo = 0;
    change(world, index, FlowCause::Hurt, world.content.rules.flow.hurt);
}

pub fn spend(world: &mut World, index: usize, amount: f32) {
    change(world, index, FlowCause::Spend, -amount);
}

pub fn give(world: &mut World, index: usize, amount: f32) {
    change(world, index, FlowCause::Rule, amount);
}

/// The Guttered have no Flow and no score.
fn earns(fighter: &Fighter) -> bool {
    fighter.role == Role::Player && fighter.is_standing()
}

fn change(world: &mut World, index: usize, cause: FlowCause, amount: f32) {
    let fighter = &mut world.fight.fighters[index];
    if !earns(fighter) {
        return;
    }
    let (id, before) = (fighter.id, fighter.flow.level);
    let after = (before + amount).clamp(0.0, world.content.rules.flow.most);
    fighter.flow.level = after;
    if cause != FlowCause::Spend {
        fighter.flow.idle = Ticks::ZERO;
    }
    world.emit(Event::Flow { id, cause, before, after });
    note_rank(world, index, before);
}

fn note_rank(world: &mut World, index: usize, flow_before: f32) {
    if rank(&world.fight.fighters[index], world.content) != world.content.rules.rank(flow_before) {
        crate::open_rules::of_fighter(world, index, Trigger::Rank);
    }
}

pub fn score(world: &mut World, index: usize, base: u32) {
    let (fighter, rules) = (&world.fight.fighters[index], &world.content.rules.score);
    if !earns(fighter) || fighter.team != world.fight.hero().team {
        return;
    }
    let (rank, combo) = (rank(fighter, world.content) as u8, fighter.flow.combo);
    let exact = f64::from(base)
        * (1.0 + rules.per_rank * f64::from(rank))
        * (1.0 + rules.per_combo * f64::from(combo));
    // Binary fractions can land just under a half that the decimal rule rounds up.
    let points = (exact + 0.5 + 1e-7) as u64;
    world.fight.score = world.fight.score.saturating_add(points);
    world.emit(Event::Score { base, rank, combo, points });
}

pub fn drain(world: &mut World) {
    let rules = &world.content.rules.flow;
    for index in 0..world.fight.fighters.len() {
        let fighter = &mut world.fight.fighters[index];
        if fighter.role != Role::Player {
            continue;
        }
        fighter.flow.idle.advance();
        let before = fighter.flow.level;
        if before > 0.0 && fighter.flow.idle > rules.drain_after.ticks() {
            fighter.flow.level = (before - rules.drain * TICK).max(0.0);
            note_rank(world, index, before);
        }
    }
}

pub fn announce_rank(world: &mut World, rank_before: usize) {
    let rank = rank(world.fight.hero(), world.content);
    if rank != rank_before && world.fight.hero().is_standing() {
        world.cue(if rank > rank_before { cues::RANK_UP } else { cues::RANK_DOWN }, 0);
    }
}
