//! The way into First Light, the ways out of it, and its mark in the save.

use paperwick_api::profile::Tuition;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::staging::Staging;
use paperwick_query::modes::tutorial;
use paperwick_state::menus::Screen;

use super::{Turn, cue, open_title};

impl Turn<'_> {
    /// What Begin leads to. The offer is made once, and not to someone who has played before.
    pub(super) fn screen_to_begin_at(&mut self) -> Screen {
        let profile = &self.state.profile;
        if profile.progress.tutorial != Tuition::NotOffered || profile.records.runs_played > 0 {
            return Screen::Modes;
        }
        self.note_tuition(Tuition::Offered);
        Screen::Offer
    }

    pub(super) fn take_up_first_light(&mut self) {
        let difficulty = self.state.profile.settings.difficulty;
        self.start_run(MatchSetup { mode: Mode::Tutorial, difficulty, ..MatchSetup::default() });
    }

    pub(super) fn skip_lesson(&mut self) {
        self.state.menus.attempt.waiting.push(Staging::SkipLesson);
        self.resume();
        self.sound(cue::CONFIRM);
    }

    /// On to the choice of mode, from the offer, from the middle or from the end.
    pub(super) fn leave_first_light(&mut self) {
        if self.base() == Some(Screen::Title) {
            self.turn_page(|pages| pages.truncate(1));
        } else {
            open_title(self.state, self.content, self.modules);
            self.wipe();
        }
        let leaving = self.state.menus.leaving;
        self.open(Screen::Modes);
        self.state.menus.leaving = leaving;
        self.sound(cue::CONFIRM);
    }

    /// After a tick of First Light that a person played.
    pub(super) fn mark_first_light(&mut self) {
        let Some(run) = self.state.run.as_ref().filter(|_| self.state.menus.attempt.in_earnest) else {
            return;
        };
        let Some(lessons) = tutorial::lessons(&run.fight) else { return };
        if tutorial::is_completed(lessons, self.content) {
            // The hints of a first run would only say it all again.
            let hints = self.content.interface.guide.hints.iter().map(|hint| hint.actions[0]);
            let learned = &mut self.state.profile.progress.learned;
            let knew = learned.len();
            learned.extend(hints);
            self.profile_changed |= learned.len() > knew;
            self.note_tuition(Tuition::Completed);
        } else if self.state.profile.progress.tutorial == Tuition::NotOffered {
            self.note_tuition(Tuition::Offered);
        }
    }

    fn note_tuition(&mut self, tuition: Tuition) {
        self.profile_changed |=
            std::mem::replace(&mut self.state.profile.progress.tutorial, tuition) != tuition;
    }
}
