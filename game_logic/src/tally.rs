//! Keeps the run's tally, for the results.

use paperwick_api::id::{FinisherId, KindId};
use paperwick_api::time::Ticks;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;
use paperwick_state::tally::{Hurt, Tally};

const FIRST_SPACING: Ticks = Ticks(15);
/// At this many, every other sample is dropped, so a run of any length fits one graph.
const MOST_SAMPLES: usize = 240;

pub fn sample(fight: &mut Fight) {
    let flow = fight.hero().flow;
    let tally = &mut fight.tally;
    tally.best_flow = tally.best_flow.max(flow.level);
    tally.best_combo = tally.best_combo.max(flow.combo);

    let trace = &mut tally.flow_trace;
    trace.spacing = trace.spacing.max(FIRST_SPACING);
    if fight.tick.0.is_multiple_of(trace.spacing.0) {
        trace.samples.push(flow.level as u8);
    }
    if trace.samples.len() >= MOST_SAMPLES {
        let mut keep = false;
        trace.samples.retain(|_| {
            keep = !keep;
            keep
        });
        trace.spacing += trace.spacing;
    }
}

/// The tally, if what this team does counts in it: only the first player's side does.
pub fn of(fight: &mut Fight, team: Team) -> Option<&mut Tally> {
    (fight.hero().team == team).then_some(&mut fight.tally)
}

pub fn parried(tally: &mut Tally) {
    tally.parries += 1;
    tally.parry_streak += 1;
    tally.best_parry_streak = tally.best_parry_streak.max(tally.parry_streak);
}

pub fn missed_parry(tally: &mut Tally) {
    tally.parries_missed += 1;
    tally.parry_streak = 0;
}

pub fn hurt(tally: &mut Tally, by: KindId, damage: f32) {
    tally.hurt_this_wave = true;
    match tally.hurts.iter_mut().find(|hurt| hurt.by == by) {
        Some(hurt) => (hurt.times, hurt.damage) = (hurt.times + 1, hurt.damage + damage),
        None => tally.hurts.push(Hurt { by, times: 1, damage }),
    }
}

pub fn finished(tally: &mut Tally, kind: FinisherId) {
    match tally.finishers.iter_mut().find(|(shown, _)| *shown == kind) {
        Some((_, times)) => *times += 1,
        None => tally.finishers.push((kind, 1)),
    }
}
