//! What a run leaves in the profile: records, achievements and bosses beaten.

use paperwick_api::profile::{Category, Date, Feats, RunRecord, Win};
use paperwick_api::setup::Mode;
use paperwick_api::time::{TICKS_PER_SECOND, Ticks};
use paperwick_content::Content;
use paperwick_content::interface::{Achievement, Feat};
use paperwick_query::modes;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::menus::Attempt;
use paperwick_state::{Run, State};

pub fn record_of(fight: &Fight, attempt: &Attempt, date: Date) -> RunRecord {
    RunRecord {
        score: fight.score,
        wave: fight.waves.wave,
        kills: fight.tally.kills,
        combo: fight.tally.best_combo,
        flow: fight.tally.best_flow as u32,
        difficulty: fight.difficulty,
        assisted: attempt.assisted,
        modded: attempt.modded,
        mods: attempt.mods,
        date,
    }
}

/// Enters the run as it stands, in place of its earlier entry. Says whether the profile changed.
pub fn enter(state: &mut State, content: &Content, clock: u64) -> bool {
    let attempt = &mut state.menus.attempt;
    let Some(run) = state.run.as_ref().filter(|run| attempt.counts && !run.fight.tick.is_zero()) else {
        return false;
    };
    let before = state.profile.clone();
    let record = record_of(&run.fight, attempt, Date(clock));
    let records = &mut state.profile.records;
    match attempt.entered.replace(record) {
        None => records.runs_played = records.runs_played.saturating_add(1),
        // What it had reached before an assist or an edit stands.
        Some(earlier) if earlier.category() != record.category() => {}
        Some(earlier) => {
            if let Some(place) = records.best_runs.iter().position(|run| *run == earlier) {
                records.best_runs.remove(place);
            }
        }
    }
    records.raise(record.category(), record.figures());
    if record.category() == Category::Plain {
        let reached = Feats { score: record.score, wave: record.wave, ..Feats::default() };
        records.raise_feats(run.setup.fighter, run.setup.arena, &reached);
    }
    records.last_played = Some(record.date);
    if record.score > 0 {
        records.best_runs.push(record);
        records.rank_runs();
    }
    let progress = &mut state.profile.progress;
    if can_achieve(state.menus.attempt.modded, run.setup.wave) {
        for achievement in &content.interface.achievements {
            let reached = reached(achievement, &run.fight);
            if reached > 0 && !progress.achievements.contains_key(&achievement.key) {
                let nearest = progress.nearest.entry(achievement.key).or_default();
                *nearest = reached.max(*nearest);
            }
        }
    }
    if run.fight.tally.best_boss_tier > 0 {
        // Any win opens the boss for a duel.
        let beaten = if record.category() == Category::Plain { run.fight.tally.best_boss_tier } else { 1 };
        let tier = progress.bosses_beaten.entry(content.kinds.name(content.director.boss.kind)).or_default();
        *tier = beaten.max(*tier);
    }
    state.profile != before
}

/// Enters a plain duel against the AI or a boss, on the tick that it is won. Says whether it did.
pub fn enter_win(state: &mut State, content: &Content) -> bool {
    let State { run: Some(Run { setup, fight, .. }), menus, profile, .. } = state else { return false };
    let is_plain = menus.attempt.category() == Category::Plain && !menus.attempt.staged;
    let opponent = match &fight.contest {
        _ if setup.mode != Mode::Duel || !is_plain || !setup.guests.is_empty() || setup.game.is_some() => {
            None
        }
        Contest::Siege(siege) if siege.won == Some(Ticks::ZERO) => Some(siege.boss),
        Contest::Rounds(_) if fight.over && modes::outcome(fight).winner == Some(0) => {
            fight.players().nth(1).map(|it| it.kind)
        }
        _ => None,
    };
    let Some(opponent) = opponent else { return false };
    let win = Win { difficulty: setup.difficulty, seconds: fight.tick.0.div_ceil(TICKS_PER_SECOND) };
    let reached = Feats { duels: [(content.kinds.name(opponent), win)].into(), ..Feats::default() };
    profile.records.raise_feats(setup.fighter, setup.arena, &reached);
    true
}

/// An edit, or a start at a later wave, would give some achievements for nothing.
fn can_achieve(is_modded: bool, first_wave: u32) -> bool {
    !is_modded && first_wave <= 1
}

/// Gives the achievements that the run has just reached, and says whether there were any.
pub fn award(state: &mut State, content: &Content, clock: u64) -> bool {
    let is_modded = state.menus.attempt.modded;
    let Some(run) = state.run.as_ref().filter(|run| can_achieve(is_modded, run.setup.wave)) else {
        return false;
    };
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
        Feat::Finishers(kinds) => kinds
            .iter()
            .map(|kind| u64::from(tally.times_shown(paperwick_api::id::FinisherId::named(&kind.0))))
            .sum(),
        Feat::DifferentFinishers => tally.finishers.len() as u64,
        Feat::DifferentArts => different(&tally.arts),
    }
}
