//! What a run leaves in the profile: records, achievements and bosses beaten.

use paperwick_api::profile::{Date, Measure, Records, RunRecord};
use paperwick_content::Content;
use paperwick_content::interface::{Achievement, Feat};
use paperwick_state::State;
use paperwick_state::fight::Fight;
use std::cmp::Reverse;
use strum::VariantArray;

pub const BEST_RUNS: usize = 8;

pub fn record_of(fight: &Fight, assisted: bool, date: Date) -> RunRecord {
    let Fight { score, difficulty, ref tally, ref waves, .. } = *fight;
    let (kills, combo, flow) = (tally.kills, tally.best_combo, tally.best_flow as u32);
    RunRecord { score, wave: waves.wave, kills, combo, flow, difficulty, assisted, date }
}

pub fn measure(run: &RunRecord, measure: Measure) -> u64 {
    match measure {
        Measure::Score => run.score,
        Measure::Wave => run.wave.into(),
        Measure::Kills => run.kills.into(),
        Measure::Combo => run.combo.into(),
        Measure::Flow => run.flow.into(),
    }
}

/// The five bests, as if one run had set them all.
pub fn bests(records: &Records) -> RunRecord {
    let Records {
        best_score: score,
        best_wave: wave,
        best_kills: kills,
        best_combo: combo,
        best_flow: flow,
        ..
    } = *records;
    RunRecord { score, wave, kills, combo, flow, ..RunRecord::default() }
}

pub fn beats(run: &RunRecord, records: &Records, by: Measure) -> bool {
    measure(run, by) > measure(&bests(records), by)
}

/// Enters the run as it stands, in place of its earlier entry. Says whether the profile changed.
pub fn enter(state: &mut State, content: &Content, clock: u64) -> bool {
    let attempt = &state.menus.attempt;
    let Some(run) = state.run.as_ref().filter(|run| attempt.counts && !run.fight.tick.is_zero()) else {
        return false;
    };
    let before = state.profile.clone();
    let record = record_of(&run.fight, attempt.assisted, Date(clock));
    state.profile.records = with_run(&attempt.records_before, record);
    let progress = &mut state.profile.progress;
    if run.setup.wave <= 1 {
        for achievement in &content.interface.achievements {
            let reached = reached(achievement, &run.fight);
            if reached > 0 && !progress.achievements.contains_key(&achievement.key) {
                let nearest = progress.nearest.entry(achievement.key).or_default();
                *nearest = reached.max(*nearest);
            }
        }
    }
    if run.fight.tally.best_boss_tier > 0 {
        let tier = progress.bosses_beaten.entry(content.kinds.name(content.director.boss.kind)).or_default();
        *tier = run.fight.tally.best_boss_tier.max(*tier);
    }
    state.profile != before
}

fn with_run(before: &Records, run: RunRecord) -> Records {
    let mut records = Records {
        best_score: before.best_score.max(run.score),
        best_wave: before.best_wave.max(run.wave),
        best_kills: before.best_kills.max(run.kills),
        best_combo: before.best_combo.max(run.combo),
        best_flow: before.best_flow.max(run.flow),
        last_played: Some(run.date),
        runs_played: before.runs_played.saturating_add(1),
        ..before.clone()
    };
    for &by in Measure::VARIANTS {
        if run.assisted && beats(&run, before, by) {
            records.assisted.insert(by);
        } else if !run.assisted && measure(&run, by) >= measure(&bests(before), by) {
            records.assisted.remove(&by);
        }
    }
    if run.score > 0 {
        records.best_runs.push(run);
        records.best_runs.sort_by_key(|run| Reverse(run.score));
        records.best_runs.truncate(BEST_RUNS.max(before.best_runs.len()));
    }
    records
}

/// Gives the achievements that the run has just reached, and says whether there were any.
pub fn award(state: &mut State, content: &Content, clock: u64) -> bool {
    // A run begun at a later wave would have some of them for nothing.
    let Some(run) = state.run.as_ref().filter(|run| run.setup.wave <= 1) else { return false };
    let (progress, earned) = (&mut state.profile.progress, &mut state.menus.attempt.earned);
    let had = earned.len();
    for achievement in &content.interface.achievements {
        if reached(achievement, &run.fight) >= achievement.goal
            && !progress.achievements.contains_key(&achievement.key)
        {
            progress.achievements.insert(achievement.key, Date(clock));
            progress.nearest.remove(&achievement.key);
            earned.push(achievement.key);
        }
    }
    earned.len() > had
}

fn reached(achievement: &Achievement, fight: &Fight) -> u64 {
    if achievement.on.is_some_and(|easiest| fight.difficulty < easiest) {
        return 0;
    }
    let tally = &fight.tally;
    let different = |counts: &[u32]| counts.iter().filter(|&&count| count > 0).count() as u64;
    match &achievement.feat {
        Feat::Score => fight.score,
        Feat::Wave => fight.waves.wave.into(),
        Feat::Kills => tally.kills.into(),
        Feat::Combo => tally.best_combo.into(),
        Feat::Flow => tally.best_flow as u64,
        Feat::Parries => tally.parries.into(),
        Feat::ParryStreak => tally.best_parry_streak.into(),
        Feat::Dodges => tally.dodges.into(),
        Feat::RocketsReturned => tally.rockets_returned.into(),
        Feat::UnhurtWaves => tally.unhurt_waves.into(),
        Feat::BossTier => tally.best_boss_tier.into(),
        Feat::Finishers(kinds) => kinds.iter().map(|&kind| u64::from(tally.finishers[kind as usize])).sum(),
        Feat::DifferentFinishers => different(&tally.finishers),
        Feat::DifferentArts => different(&tally.arts),
    }
}
