//! The ladder and the trials: the ways into them, and how far each fighter has come.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::CourseId;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_content::Content;
use paperwick_content::course::Course;
use paperwick_query::modes;
use paperwick_query::report::Report;
use paperwick_state::State;
use paperwick_state::menus::{Place, Screen, Series};

use super::lobby::picks;
use super::{Turn, cue, open_title};

/// The rows above the first trial, and above the first rung.
pub const ABOVE_TRIALS: usize = 1;
pub const ABOVE_RUNGS: usize = 2;

/// What the run that is on is a part of.
pub fn of(state: &State, content: &Content) -> Option<Series> {
    let run = state.run.as_ref()?;
    if state.menus.attempt.is_online {
        return Some(Series::Online);
    }
    let goes_on = |rung: usize| has_won(state) && rung + 1 < content.interface.company.ladder.len();
    let ladder = state.menus.attempt.rung.map(|rung| Series::Ladder { goes_on: goes_on(rung) });
    let has_a_result =
        run.fight.over && modes::night::of(&run.fight).is_some_and(|it| it.voyage.date.is_some());
    ladder.or(run.setup.trials.then_some(Series::Trials)).or(has_a_result.then_some(Series::Almanac))
}

/// The first player's side has won the match, though it may not yet have ended.
pub fn has_won(state: &State) -> bool {
    state.run.as_ref().is_some_and(|run| modes::outcome(&run.fight).winner == Some(0))
}

/// The fighter of whoever paused, or else the one last played.
pub fn fighter_in_mind(state: &State) -> Name {
    let (menus, guest) = (&state.menus, state.menus.attempt.paused_by.checked_sub(1));
    guest.and_then(|guest| menus.next.guests.get(guest)).map_or(menus.next.fighter, |guest| guest.fighter)
}

pub fn course(fighter: Name, content: &Content) -> Option<&Course> {
    content.courses.get(CourseId::named(&fighter))
}

/// How many rungs it has won, at the difficulty that is set or a harder one.
pub fn climbed(fighter: Name, profile: &Profile) -> usize {
    let heights = profile.progress.ladder.get(&fighter).into_iter();
    heights
        .flat_map(|it| it.range(profile.settings.difficulty..))
        .map(|(_, &rungs)| rungs as usize)
        .max()
        .unwrap_or(0)
}

pub fn has_passed(fighter: Name, trial: Name, profile: &Profile) -> bool {
    profile.progress.trials.get(&fighter).is_some_and(|passed| passed.contains(&trial))
}

impl Turn<'_> {
    /// With the focus on what is next to do. From a run, it goes by way of the title, so that Back leads to the modes.
    pub(super) fn open_series(&mut self, screen: Screen) {
        if self.base() != Some(Screen::Title) {
            open_title(self.state, self.content, self.modules);
            self.open(Screen::Modes);
            self.wipe();
        }
        self.open(screen);
        let fighter = picks::round(&modes::playable(self.content), &self.page().fighter, 0);
        let (profile, trials) =
            (&self.state.profile, course(fighter, self.content).map(|it| it.trials.iter()));
        let row = match screen {
            Screen::Ladder => ABOVE_RUNGS + climbed(fighter, profile),
            _ => trials
                .and_then(|mut it| it.position(|it| !has_passed(fighter, it.name, profile)))
                .map_or(0, |next| ABOVE_TRIALS + next),
        };
        let page = self.page();
        (page.fighter, page.focus, page.was) = (fighter, Place { row, column: 0 }, Place { row, column: 0 });
        self.sound(cue::CONFIRM);
    }

    pub(super) fn turn_fighter(&mut self, by: isize) {
        let five = modes::playable(self.content);
        self.page().fighter = picks::round(&five, &self.page().fighter, by);
        self.sound(cue::ADJUST);
    }

    pub(super) fn take_trial(&mut self, index: usize) {
        let (fighter, difficulty) = (self.page().fighter, self.state.profile.settings.difficulty);
        let wave = index as u32 + 1;
        self.start_run(MatchSetup {
            mode: Mode::Tutorial,
            trials: true,
            fighter,
            difficulty,
            wave,
            ..MatchSetup::default()
        });
    }

    pub(super) fn take_rung(&mut self, index: usize) {
        let (fighter, content) = (self.page().fighter, self.content);
        let rung = content
            .interface
            .company
            .ladder
            .get(index)
            .filter(|_| index <= climbed(fighter, &self.state.profile));
        let Some(rung) = rung else { return self.sound(cue::REFUSE) };
        self.start_run(MatchSetup {
            mode: Mode::Duel,
            fighter,
            opponent: Some(content.kinds.name(rung.opponent)),
            arena: content.arenas.name(rung.arena),
            difficulty: self.state.profile.settings.difficulty,
            ..MatchSetup::default()
        });
        self.state.menus.attempt.rung = Some(index).filter(|_| self.state.menus.pages.is_empty());
    }

    /// After a tick that a person played. An assist is no bar to either.
    pub(super) fn mark_series(&mut self, report: &Report) {
        let is_won = has_won(self.state);
        let State { run: Some(run), menus, profile, .. } = &mut *self.state else { return };
        for event in report.events.iter().filter(|_| run.setup.trials) {
            if let Event::Lesson { name, done: true } = *event {
                self.profile_changed |=
                    profile.progress.trials.entry(run.setup.fighter).or_default().insert(name);
            }
        }
        if let Some(rung) = menus.attempt.rung.filter(|_| is_won && !menus.attempt.staged) {
            let rungs = profile
                .progress
                .ladder
                .entry(run.setup.fighter)
                .or_default()
                .entry(run.setup.difficulty)
                .or_default();
            self.profile_changed |= *rungs <= rung as u32;
            *rungs = (rung as u32 + 1).max(*rungs);
        }
    }
}
