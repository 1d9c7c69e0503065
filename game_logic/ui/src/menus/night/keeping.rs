//! What a night leaves in the profile as it goes: itself on the shelf, its records, its deeds and the lines it has met.

use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::night::{Stop, Voyage};
use paperwick_api::profile::{AlmanacEntry, Category, NightRecord, PutBy};
use paperwick_api::setup::Difficulty;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_content::Content;
use paperwick_content::interface::Word;
use paperwick_query::modes::night;
use paperwick_query::report::Report;
use paperwick_state::State;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;

use crate::menus::{Turn, cue};
use crate::widgets::{grouped, minutes};

/// Who made the voyage, by their titles.
pub fn crew_title(voyage: &Voyage, content: &Content) -> String {
    let title =
        |name| content.kinds.get(KindId::named(name)).map_or(name.to_string(), |it| it.look(1).title.clone());
    let titles = voyage.crew.iter().map(|hand| title(hand.fighter.as_str()));
    titles.reduce(|a, b| content.interface.words.fill(Word::And, &[&a, &b])).unwrap_or_default()
}

/// The line that one of the almanac's nights ends in. Its seal is the start of the last checksum of its recording.
pub fn result(state: &State, content: &Content) -> Option<String> {
    let fight = state.run.as_ref().map(|run| &run.fight).filter(|fight| fight.over)?;
    let (voyage, words) = (&night::of(fight)?.voyage, &content.interface.words);
    let reached = match voyage.dawn {
        Some(time) => words.fill(Word::DawnIn, &[&minutes(time.0 / TICKS_PER_SECOND)]),
        None => words.fill(Word::FightsWon, &[&voyage.log.len(), &night::river(content).length()]),
    };
    let mut parts = vec![words.fill(
        Word::AlmanacResult,
        &[&voyage.date?, &crew_title(voyage, content), &reached, &grouped(fight.score)],
    )];
    let attempt = &state.menus.attempt;
    let remarks = [
        (attempt.assisted, Word::Assisted),
        (attempt.modded, Word::Modded),
        (voyage.was_put_by, Word::TakenUp),
    ];
    parts.extend(
        (fight.difficulty != Difficulty::Medium).then(|| words.difficulties[fight.difficulty].title.clone()),
    );
    parts.extend(night::lines(&voyage.vows, content).map(|(_, vow)| vow.title.clone()));
    parts.extend(remarks.into_iter().filter(|it| it.0).map(|it| words.fill(it.1, &[]).to_lowercase()));
    parts.push(words.fill(Word::Seal, &[&&fight.checksum().to_string()[..8]]));
    Some(parts.join(", "))
}

/// A fight begins again when it is taken up, but what it has cost is not given back.
fn to_keep(voyage: &Voyage, fight: &Fight, content: &Content) -> Voyage {
    let mut kept = voyage.clone();
    for (hand, fighter) in kept.crew.iter_mut().zip(&fight.fighters).filter(|_| voyage.stop == Stop::Fight) {
        let left = if fighter.is_standing() { fighter.health.share() } else { content.modes.relight.health };
        hand.health = hand.health.min(left);
    }
    kept
}

impl Turn<'_> {
    /// After each tick.
    pub(in crate::menus) fn follow_the_night(&mut self, report: &Report) {
        let State { run: Some(run), menus, profile, .. } = &mut *self.state else { return };
        let Some(night) = night::of(&run.fight) else { return };
        menus.attempt.assisted |= night.voyage.is_assisted;
        for event in report.events.iter().filter(|_| menus.attempt.in_earnest) {
            match *event {
                Event::Dawn => profile.progress.night.dawns = profile.progress.night.dawns.saturating_add(1),
                Event::Line { name, .. } => _ = profile.progress.night.known.insert(name),
                _ => continue,
            }
            self.profile_changed = true;
        }
        let is_at_a_stop = night.age.is_zero();
        self.output.almanac = result(self.state, self.content);
        if is_at_a_stop {
            self.keep_the_night();
        }
    }

    pub(in crate::menus) fn keep_the_night(&mut self) {
        let result = result(self.state, self.content);
        let State { run: Some(run), menus, profile, .. } = &mut *self.state else { return };
        let (attempt, fight, content) = (&mut menus.attempt, &run.fight, self.content);
        let Some(voyage) = night::of(fight).map(|it| &it.voyage).filter(|_| attempt.in_earnest) else {
            return;
        };
        // Until its first fight there is nothing to lose.
        if voyage.log.is_empty() && voyage.stop != Stop::Fight && !attempt.is_shelved {
            return;
        }
        let category =
            if attempt.staged { attempt.category().max(Category::Assisted) } else { attempt.category() };
        let goes_on = !fight.over && voyage.stop != Stop::Over && fight.leader(Team::Warm).is_some();
        let kept = goes_on.then(|| PutBy {
            difficulty: fight.difficulty,
            category,
            dyes: run.setup.night.dyes,
            voyage: to_keep(voyage, fight, content),
        });
        let progress = &mut profile.progress.night;
        let earlier = usize::from(std::mem::replace(&mut attempt.is_shelved, goes_on));
        progress.shelf.splice(..earlier.min(progress.shelf.len()), kept);

        profile.records.nights.raise(&NightRecord {
            fighters: voyage.crew.iter().map(|hand| hand.fighter).collect(),
            vows: voyage.vows.iter().copied().collect(),
            difficulty: fight.difficulty,
            category,
            score: fight.score,
            fights: voyage.leg,
            dawn: voyage.dawn.map(|time| time.0 / TICKS_PER_SECOND),
        });
        if let Some((day, result)) = voyage.date.zip(result) {
            profile.records.nights.enter(day, &AlmanacEntry { category, score: fight.score, result });
        }
        let had = attempt.deeds.len();
        for deed in &night::river(content).deeds {
            if night::headway(deed, voyage, content) >= deed.goal && progress.deeds.insert(deed.name) {
                attempt.deeds.push((deed.name, voyage.leg));
            }
        }
        if attempt.deeds.len() > had {
            self.sound(cue::ACHIEVEMENT);
        }
        self.profile_changed = true;
    }
}
