//! A run of Inkroad as the menus keep it: setting out, putting it by, taking it up, and its bests.

use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::typing::{Journey, Suspended, Typing, TypingBests};
use paperwick_query::modes;
use paperwick_query::modes::inkroad;
use paperwick_query::modes::inkroad::legs;
use paperwick_state::inkroad::Leg;
use paperwick_state::menus::{Doing, Page, Screen};

use super::{Turn, cue};

/// Fewer characters than this are too few to be a best of speed or accuracy.
const FAIR_SAMPLE: u32 = 150;

impl Turn<'_> {
    pub(super) fn open_inkroad(&mut self) {
        self.open(Screen::Inkroad);
        let row = usize::from(self.state.profile.progress.typing.suspended.is_some());
        (self.page().focus.row, self.page().was.row) = (row, row);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn set_out(&mut self) {
        let progress = &self.state.profile.progress.typing;
        let (would_replace, is_paced) = (progress.suspended.is_some(), progress.is_paced);
        if would_replace && self.page().doing != Doing::Confirming {
            self.page().doing = Doing::Confirming;
            self.sound(cue::REFUSE);
        } else if is_paced {
            self.start_inkroad();
        } else {
            self.open_pace_test(true);
        }
    }

    /// Goes along the runs that are put by.
    pub(super) fn turn_the_shelf(&mut self, by: isize) {
        let count = self.state.profile.progress.typing.shelf().count();
        if count > 1 {
            self.page().shelf = (self.page().shelf as isize + by).rem_euclid(count as isize) as usize;
            self.sound(cue::ADJUST);
        }
    }

    /// The run stays on the shelf while it is played, so that no crash can lose it.
    pub(super) fn take_up_the_brush(&mut self) {
        let place = self.page().shelf;
        let Some(run) = self.state.profile.progress.typing.shelf().nth(place).cloned() else {
            return self.sound(cue::REFUSE);
        };
        let mut setup = self.inkroad_setup();
        setup.difficulty = run.difficulty;
        setup.typing.resume = Some(run.journey.into());
        if modes::playable(self.content).contains(&run.fighter) {
            setup.fighter = run.fighter;
        }
        self.start_run(setup);
        if self.state.menus.pages.is_empty() {
            self.state.profile.progress.typing.change_shelf(|runs| runs[..=place].rotate_right(1));
            self.state.menus.attempt.is_shelved = true;
            self.state.menus.attempt.modded = run.modded;
            self.profile_changed = true;
        }
    }

    /// Gives up a run that is put by only if the player has been asked, and has agreed.
    pub(super) fn start_inkroad(&mut self) {
        let has_agreed = |page: &&Page| page.screen == Screen::Inkroad && page.doing == Doing::Confirming;
        let replaced = self.state.menus.pages.iter().find(has_agreed).map(|page| page.shelf);
        self.start_run(self.inkroad_setup());
        if let Some(place) = replaced.filter(|_| self.state.menus.pages.is_empty()) {
            self.state.profile.progress.typing.change_shelf(|runs| runs.remove(place));
            self.profile_changed = true;
        }
    }

    fn inkroad_setup(&self) -> MatchSetup {
        let settings = &self.state.profile.settings;
        let typing =
            Typing { pace: settings.typing.pace, adapts: settings.typing.adapts, ..Typing::default() };
        MatchSetup { mode: Mode::Inkroad, difficulty: settings.difficulty, typing, ..MatchSetup::default() }
    }

    /// Speed and accuracy swing early in a run, so they count only where it stops.
    pub(super) fn stop_on_the_road(&mut self) {
        self.put_by(true);
    }

    /// Keeps the run as it stands, and its bests.
    fn put_by(&mut self, has_stopped: bool) {
        let (attempt, Some(run)) = (&mut self.state.menus.attempt, &self.state.run) else { return };
        let Some(road) = inkroad::road(&run.fight).filter(|_| attempt.in_earnest) else { return };
        let progress = &mut self.state.profile.progress.typing;
        let before = progress.clone();
        let journey = Journey { assisted: attempt.assisted, ..legs::to_keep(road) };
        let (wpm, accuracy) = figures(&journey).filter(|_| has_stopped).unwrap_or_default();
        let battles = legs::battles(&journey, self.content).0;
        progress.raise(attempt.category(), TypingBests { wpm, accuracy, score: road.journey.score, battles });
        // A run that has yet to be written on is not worth a place beside another.
        let has_begun = attempt.is_shelved || journey.keys.right > 0 || progress.suspended.is_none();
        let goes_on = has_begun && run.fight.hero().is_standing() && road.leg != Leg::Done;
        let kept = goes_on.then_some(Suspended {
            fighter: run.setup.fighter,
            difficulty: run.setup.difficulty,
            modded: attempt.modded,
            journey,
        });
        let earlier = usize::from(std::mem::replace(&mut attempt.is_shelved, goes_on));
        progress.change_shelf(|runs| drop(runs.splice(..earlier.min(runs.len()), kept)));
        self.profile_changed |= *progress != before;
    }

    /// A pace that the player has just set holds for the runs that are put by too.
    pub(super) fn pace_was_set(&mut self) {
        let (progress, pace) =
            (&mut self.state.profile.progress.typing, self.state.profile.settings.typing.pace);
        progress.change_shelf(|runs| runs.iter_mut().for_each(|run| run.journey.pace = pace as f32));
        (progress.is_paced, self.profile_changed) = (true, true);
    }

    /// After each tick of a run.
    pub(super) fn follow_the_road(&mut self) {
        let Some((fight, road)) =
            self.state.run.as_ref().and_then(|run| Some((&run.fight, inkroad::road(&run.fight)?)))
        else {
            return;
        };
        let (is_between_legs, has_fallen) = (road.leg == Leg::Setting, !fight.hero().is_standing());
        self.state.menus.attempt.assisted |= self.state.profile.settings.assists.change_the_rules();
        if road.leg == Leg::Done && self.state.menus.attempt.in_earnest {
            let finished = &mut self.state.profile.progress.typing.runs_finished;
            (*finished, self.profile_changed) = (finished.saturating_add(1), true);
        }
        // At each new leg too, in case of a crash.
        if is_between_legs || has_fallen {
            self.put_by(has_fallen);
        }
    }
}

/// Words a minute and accuracy, once enough is typed to tell.
pub fn figures(journey: &Journey) -> Option<(f32, f32)> {
    (journey.keys.characters >= FAIR_SAMPLE).then(|| (journey.keys.words_a_minute(), journey.keys.accuracy()))
}
