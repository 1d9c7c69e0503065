//! What came of each move, summed over the runs.

use std::collections::BTreeMap;

use paperwick_api::Name;
use paperwick_linked::headless::{MatchSummary, MoveTally};

use super::plan::Plan;

pub const HEADS: [&str; 5] = ["uses a run", "hits a use", "parried", "punished", "share of damage"];
/// For each fighter, unless all are asked for.
const MOST: usize = 8;

pub struct MoveTable {
    pub content: usize,
    pub fighter: Name,
    /// A name, and a cell for each of the heads.
    pub rows: Vec<Vec<String>>,
}

pub fn tables(plan: &Plan, trials: &[Vec<MatchSummary>], has_all: bool) -> Vec<MoveTable> {
    let is_named =
        |name| plan.runs.iter().any(|run| run.setup.fighter == name || run.setup.opponent == Some(name));
    let mut tables = Vec::new();
    for (content, trials) in trials.iter().enumerate() {
        let mut sums = BTreeMap::<Name, (u32, BTreeMap<Name, MoveTally>)>::new();
        for (&fighter, moves) in trials.iter().flat_map(|trial| &trial.moves) {
            let (runs, sum) = sums.entry(fighter).or_default();
            *runs += 1;
            moves.iter().for_each(|(&name, &tally)| *sum.entry(name).or_default() += tally);
        }
        for (fighter, (runs, moves)) in sums.into_iter().filter(|&(name, _)| has_all || is_named(name)) {
            let (all_damage, mut moves) = (moves.values().map(|it| it.damage).sum(), Vec::from_iter(moves));
            moves.sort_by(|(_, a), (_, b)| b.damage.total_cmp(&a.damage).then(b.uses.cmp(&a.uses)));
            moves.truncate(if has_all { usize::MAX } else { MOST });
            let rows = moves.iter().map(|(name, tally)| row(name, tally, runs, all_damage)).collect();
            tables.push(MoveTable { content, fighter, rows });
        }
    }
    tables.sort_by_key(|table| table.fighter);
    tables
}

/// A shot or an art has hits under its own name, and no uses.
fn row(name: &str, tally: &MoveTally, runs: u32, all_damage: f32) -> Vec<String> {
    let uses = tally.uses as f32;
    let if_used = |cell: String| if tally.uses > 0 { cell } else { "-".into() };
    let share = |part: u32| if_used(format!("{:.0}%", 100.0 * part as f32 / uses));
    vec![
        name.to_owned(),
        if_used(format!("{:.1}", uses / runs as f32)),
        if_used(format!("{:.2}", tally.hits as f32 / uses)),
        share(tally.parried),
        share(tally.punished),
        format!("{:.0}%", 100.0 * tally.damage / all_damage.max(f32::MIN_POSITIVE)),
    ]
}
