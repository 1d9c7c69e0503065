//! A run of Inkroad as the menus keep it: setting out, putting it by, taking it up, and its bests.

use super::{Turn, cue};
use crate::modes::{self, inkroad, inkroad::legs};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::typing::{Journey, Suspended, Typing};
use paperwick_state::inkroad::Leg;
use paperwick_state::menus::{Doing, Screen};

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
            self.start_inkroad(None);
        } else {
            self.open_pace_test(true);
        }
    }

    pub(super) fn take_up_the_brush(&mut self) {
        match self.state.profile.progress.typing.suspended.clone() {
            Some(suspended) => self.start_inkroad(Some(suspended)),
            None => self.sound(cue::REFUSE),
        }
    }

    /// Either way, the run that was put by is used up.
    pub(super) fn start_inkroad(&mut self, resumed: Option<Suspended>) {
        let (settings, usual) = (&self.state.profile.settings, MatchSetup::default());
        let typing =
            Typing { pace: settings.typing.pace, adapts: settings.typing.adapts, ..Typing::default() };
        let setup = match resumed {
            Some(Suspended { fighter, difficulty, journey }) => MatchSetup {
                fighter: Some(fighter)
                    .filter(|it| modes::playable(self.content).contains(it))
                    .unwrap_or(usual.fighter),
                difficulty,
                typing: Typing { resume: Some(journey.into()), ..typing },
                ..usual
            },
            None => MatchSetup { difficulty: settings.difficulty, typing, ..usual },
        };
        self.start_run(MatchSetup { mode: Mode::Inkroad, ..setup });
        if self.state.menus.pages.is_empty() {
            self.profile_changed |= self.state.profile.progress.typing.suspended.take().is_some();
            self.state.menus.attempt.owns_the_shelf = true;
        }
    }

    /// Keeps the run as it stands, and its bests. It is done at each new leg too, in case of a crash.
    pub(super) fn put_by(&mut self) {
        let (attempt, Some(run)) = (&self.state.menus.attempt, &self.state.run) else { return };
        let Some(road) = inkroad::road(&run.fight).filter(|_| attempt.in_earnest) else { return };
        let (progress, mut journey) = (&mut self.state.profile.progress.typing, legs::to_keep(road));
        journey.assisted |= attempt.assisted;
        let before = progress.clone();
        if let Some((wpm, accuracy)) = figures(&journey) {
            let (best_wpm, best_accuracy) = attempt.bests_before;
            (progress.best_wpm, progress.best_accuracy) = (best_wpm.max(wpm), best_accuracy.max(accuracy));
        }
        if !journey.assisted {
            progress.best_score = progress.best_score.max(road.journey.score);
            progress.best_battles = progress.best_battles.max(legs::battles(&journey, self.content).0);
        }
        if attempt.owns_the_shelf || progress.suspended.is_none() {
            let goes_on = run.fight.hero().is_standing() && road.leg != Leg::Done;
            let (fighter, difficulty) = (run.setup.fighter, run.setup.difficulty);
            progress.suspended = goes_on.then_some(Suspended { fighter, difficulty, journey });
            self.state.menus.attempt.owns_the_shelf = true;
        }
        self.profile_changed |= *progress != before;
    }

    /// A pace that the player has just set holds for the run that is put by too.
    pub(super) fn pace_was_set(&mut self) {
        let (progress, pace) =
            (&mut self.state.profile.progress.typing, self.state.profile.settings.typing.pace);
        progress.suspended.iter_mut().for_each(|run| run.journey.pace = pace as f32);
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
        if is_between_legs || has_fallen {
            self.put_by();
        }
    }
}

/// Words a minute and accuracy, once enough is typed to tell, and if the run was not assisted.
pub fn figures(journey: &Journey) -> Option<(f32, f32)> {
    (journey.keys.characters >= FAIR_SAMPLE && !journey.assisted)
        .then(|| (journey.keys.words_a_minute(), journey.keys.accuracy()))
}
