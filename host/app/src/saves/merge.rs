//! Adds what one game has earned to what is on disk, which another game may have added to meanwhile.
//!
//! Each function is given this game's part `before` and `after` a step, and the part as it is `stored`.

use std::collections::BTreeMap;

use paperwick_api::profile::{Category, ColdWick, NightProgress, Progress, Records};
use paperwick_api::typing::TypingProgress;
use strum::VariantArray;

pub fn records(before: &Records, after: &Records, mut stored: Records) -> Records {
    for &category in Category::VARIANTS {
        stored.raise(category, after.bests(category));
    }
    for (&fighter, arenas) in &after.by_fighter {
        arenas.iter().for_each(|(&arena, feats)| stored.raise_feats(fighter, arena, feats));
    }
    after.nights.bests.iter().for_each(|best| stored.nights.raise(best));
    after.nights.almanac.iter().for_each(|(&day, entry)| stored.nights.enter(day, entry));
    stored.last_played = stored.last_played.max(after.last_played);
    count(before.runs_played, after.runs_played, &mut stored.runs_played);
    entries(&before.best_runs, &after.best_runs, &mut stored.best_runs);
    stored.rank_runs();
    stored
}

pub fn progress(before: &Progress, after: &Progress, stored: Progress) -> Progress {
    let achievements = join(stored.achievements, &after.achievements, Ord::min);
    let mut nearest = join(stored.nearest, &after.nearest, Ord::max);
    nearest.retain(|key, _| !achievements.contains_key(key));
    let (mut trials, mut ladder) = (stored.trials, stored.ladder);
    for (&fighter, passed) in &after.trials {
        trials.entry(fighter).or_default().extend(passed);
    }
    for (&fighter, rungs) in &after.ladder {
        let kept = ladder.remove(&fighter).unwrap_or_default();
        ladder.insert(fighter, join(kept, rungs, Ord::max));
    }
    Progress {
        achievements,
        nearest,
        bosses_beaten: join(stored.bosses_beaten, &after.bosses_beaten, Ord::max),
        learned: &stored.learned | &after.learned,
        tutorial: stored.tutorial.max(after.tutorial),
        trials,
        ladder,
        cold_wick: cold_wick(&before.cold_wick, &after.cold_wick, stored.cold_wick),
        typing: typing(&before.typing, &after.typing, stored.typing),
        night: night(&before.night, &after.night, stored.night),
    }
}

fn cold_wick(before: &ColdWick, after: &ColdWick, mut stored: ColdWick) -> ColdWick {
    for (fighter, &falls) in &after.falls {
        count(
            before.falls.get(fighter).copied().unwrap_or(0),
            falls,
            stored.falls.entry(*fighter).or_default(),
        );
    }
    ColdWick {
        falls: stored.falls,
        turned: stored.turned.or(after.turned),
        returned: stored.returned || after.returned,
    }
}

fn typing(before: &TypingProgress, after: &TypingProgress, mut stored: TypingProgress) -> TypingProgress {
    for &category in Category::VARIANTS {
        stored.raise(category, after.bests(category));
    }
    count(before.runs_finished, after.runs_finished, &mut stored.runs_finished);
    stored.is_paced |= after.is_paced;
    let [before, after] = [before, after].map(|progress| progress.shelf().cloned().collect::<Vec<_>>());
    stored.change_shelf(|runs| entries(&before, &after, runs));
    stored
}

fn night(before: &NightProgress, after: &NightProgress, mut stored: NightProgress) -> NightProgress {
    entries(&before.shelf, &after.shelf, &mut stored.shelf);
    stored.deeds.extend(&after.deeds);
    stored.known.extend(&after.known);
    count(before.dawns, after.dawns, &mut stored.dawns);
    if before.vows != after.vows {
        stored.vows.clone_from(&after.vows);
    }
    stored
}

fn count(before: u32, after: u32, stored: &mut u32) {
    *stored = stored.saturating_add(after.saturating_sub(before));
}

/// Takes out what this game took out, and puts in front what it put in. So a run that two games have both
/// played on from becomes two runs, and neither is dropped.
fn entries<T: Clone + PartialEq>(before: &[T], after: &[T], stored: &mut Vec<T>) {
    if stored == before {
        return after.clone_into(stored);
    }
    let take =
        |from: &mut Vec<T>, entry: &T| from.iter().position(|it| it == entry).map(|at| from.remove(at));
    let mut added = after.to_vec();
    for entry in before {
        if take(&mut added, entry).is_none() {
            take(stored, entry);
        }
    }
    stored.splice(..0, added);
}

fn join<K: Ord + Copy, V: Copy>(
    mut stored: BTreeMap<K, V>,
    own: &BTreeMap<K, V>,
    better: fn(V, V) -> V,
) -> BTreeMap<K, V> {
    for (&key, &value) in own {
        stored.entry(key).and_modify(|kept| *kept = better(*kept, value)).or_insert(value);
    }
    stored
}
