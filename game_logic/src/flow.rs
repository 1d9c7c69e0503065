//! Flow, rank and score.

use paperwick_api::event::{Event, FlowCause, Role};
use paperwick_api::id::FighterId;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::schema::Trigger;
pub use paperwick_query::flow::{perks, rank};
use paperwick_query::modes::night;
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_query::{cues, open};
use paperwick_state::fighter::Fighter;

/// What there is to be had from a foe.
#[derive(Clone, Copy)]
pub struct Prize {
    has_flow: bool,
    /// Multiplies the score of anything short of a kill.
    worth: f32,
}

impl Prize {
    fn of(world: &World, foe: FighterId) -> Self {
        let (content, foe) = (world.content, world.fight.fighter(foe));
        let is_barren =
            |it: &Fighter| it.marks.statuses.iter().any(|mark| content.statuses[mark.status].barren);
        Self {
            has_flow: !foe.is_some_and(is_barren),
            worth: foe.map_or(1.0, |it| open::modifier(it, content, |status| status.worth)),
        }
    }

    /// From the victim of this blow.
    pub fn for_striking(world: &World, victim: usize, strike: &Strike) -> Self {
        let prize = Self::of(world, world.fight.fighters[victim].id);
        let is_an_art = matches!(strike.means, Means::Art { .. } | Means::Sap);
        Self { has_flow: prize.has_flow && (world.content.rules.flow.from_arts || !is_an_art), ..prize }
    }

    fn pay(self, world: &mut World, index: usize, cause: FlowCause, flow: f32, points: u32) {
        if self.has_flow {
            let combo = world.fight.fighters[index].flow.combo;
            let is_earned = matches!(cause, FlowCause::Parry | FlowCause::Dodge)
                && night::of(world.fight).is_none_or(|_| combo >= night::river(world.content).ceiling_combo);
            change(world, index, cause, if is_earned { flow } else { below_the_ceiling(world, index, flow) });
        }
        if self.worth > 0.0 {
            score(world, index, (points as f32 * self.worth) as u32);
        }
    }
}

pub fn reward_hit(world: &mut World, index: usize, prize: Prize) {
    let rules = &world.content.rules;
    prize.pay(world, index, FlowCause::Hit, rules.flow.hit, rules.score.hit);
}

pub fn reward_parry(world: &mut World, index: usize, foe: FighterId) {
    let rules = &world.content.rules;
    Prize::of(world, foe).pay(world, index, FlowCause::Parry, rules.flow.parry, rules.score.parry);
}

pub fn reward_dodge(world: &mut World, index: usize, foe: FighterId) {
    let rules = &world.content.rules;
    // What an arena does is put down to its victim, and never stops, so it would be worth score without end.
    let prize = Prize::of(world, foe);
    let worth = if foe == world.fight.fighters[index].id { 0.0 } else { prize.worth };
    Prize { worth, ..prize }.pay(world, index, FlowCause::Dodge, rules.flow.dodge, rules.score.dodge);
}

pub fn reward_kill(world: &mut World, index: usize, base: u32, prize: Prize) {
    world.fight.fighters[index].flow.combo += 1;
    Prize { worth: 1.0, ..prize }.pay(world, index, FlowCause::Kill, world.content.rules.flow.kill, base);
}

pub fn punish_hurt(world: &mut World, index: usize) {
    world.fight.fighters[index].flow.combo = 0;
    change(world, index, FlowCause::Hurt, world.content.rules.flow.hurt);
}

pub fn spend(world: &mut World, index: usize, amount: f32) {
    change(world, index, FlowCause::Spend, -amount);
}

pub fn give(world: &mut World, index: usize, amount: f32) {
    change(world, index, FlowCause::Rule, below_the_ceiling(world, index, amount));
}

/// As much of `amount` as the night allows.
fn below_the_ceiling(world: &World, index: usize, amount: f32) -> f32 {
    night::of(world.fight).map_or(amount, |_| {
        let room = night::river(world.content).flow_ceiling - world.fight.fighters[index].flow.level;
        amount.min(room.max(0.0))
    })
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
    // What the AI does for a team is not the player's score.
    if !earns(fighter) || fighter.team != world.fight.hero().team || fighter.player().is_none() {
        return;
    }
    let (rank, combo) = (rank(fighter, world.content) as u8, fighter.flow.combo);
    let exact = f64::from(base)
        * (1.0 + rules.per_rank * f64::from(rank))
        * (1.0 + rules.per_combo * f64::from(combo));
    // Binary fractions can land just under a half that the decimal rule rounds up.
    let points = (exact + 0.5 + 1e-7) as u64;
    world.fight.score = world.fight.score.saturating_add(points);
    world.fight.waves.has_scored = true;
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
