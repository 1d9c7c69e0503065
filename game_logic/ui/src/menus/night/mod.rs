//! The ways into the Long Night: a new one, the almanac's, and one that was put by.

pub mod cards;
pub mod keeping;

use paperwick_api::night::{Day, NightSetup, Voyage};
use paperwick_api::profile::{Category, Date, PutBy};
use paperwick_api::setup::{Difficulty, Guest, MatchSetup, Mode};
use paperwick_query::modes::night;
use paperwick_state::fight::Fight;
use paperwick_state::lobby::Outing;
use paperwick_state::menus::Screen;

use super::{Turn, cue, open_title};

pub fn has_cards(fight: &Fight) -> bool {
    night::of(fight).is_some_and(night::is_between_fights)
}

impl Turn<'_> {
    /// From a run, it goes by way of the title, so that Back leads to the modes.
    pub(super) fn open_night(&mut self) {
        if self.base() != Some(Screen::Title) {
            open_title(self.state, self.content, self.modules);
            self.open(Screen::Modes);
            self.wipe();
        }
        self.open(Screen::Night);
        let row = usize::from(!self.state.profile.progress.night.shelf.is_empty());
        (self.page().focus.row, self.page().was.row) = (row, row);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn open_outing(&mut self, outing: Outing) {
        (self.state.menus.lobby.outing, self.state.menus.lobby.day) = (outing, None);
        self.open_lobby(Mode::Night, false, None);
    }

    /// With the fighters that a lobby has picked.
    pub(super) fn start_night(&mut self, picked: MatchSetup) {
        let lobby = &self.state.menus.lobby;
        let dyes = [0, 1].map(|seat| lobby.seats.get(seat).map_or(0, |seat| seat.dye));
        let night = NightSetup { dyes, ..NightSetup::default() };
        match lobby.outing {
            Outing::New => self.set_out_at_dusk(MatchSetup { night, ..picked }),
            Outing::Almanac => {
                let night = NightSetup { date: lobby.day.or(Some(Day::of(Date(self.input.clock)))), ..night };
                self.start_run(MatchSetup { night, difficulty: Difficulty::Medium, ..picked });
            }
            Outing::PutBy(_) if picked.guests.is_empty() => {
                self.state.menus.lobby.seats.iter_mut().for_each(|seat| seat.ready = false);
                self.sound(cue::REFUSE);
            }
            Outing::PutBy(place) => self.take_up(place),
        }
    }

    /// Under the vows that are sworn, and with the lines that are unlocked.
    fn set_out_at_dusk(&mut self, mut setup: MatchSetup) {
        let (progress, lines) = (&self.state.profile.progress.night, self.content.lines.entries());
        let vows =
            lines.iter().filter(|it| it.value.vow_worth().is_some() && progress.vows.contains(&it.name));
        setup.night.vows = vows.map(|it| it.name).collect();
        self.lock_lines(&mut setup.night);
        self.start_run(setup);
    }

    /// Keeps back the lines whose deeds are not yet done.
    pub(super) fn lock_lines(&self, night: &mut NightSetup) {
        let deeds = self.content.river.iter().flat_map(|river| &river.deeds).map(|deed| deed.name);
        night.undone = deeds.filter(|deed| !self.state.profile.progress.night.deeds.contains(deed)).collect();
    }

    pub(super) fn another_night(&mut self) {
        let last = self.state.menus.next.clone();
        // One that began from the menus is followed by another such. The command line's keeps its options.
        if last.night.resume.is_none() && last.night.undone.is_empty() {
            return self.start_run(last);
        }
        self.set_out_at_dusk(MatchSetup {
            night: NightSetup { dyes: last.night.dyes, ..NightSetup::default() },
            ..last
        });
    }

    pub(super) fn turn_the_nights(&mut self, by: isize) {
        let count = self.state.profile.progress.night.shelf.len();
        if count > 1 {
            self.page().shelf = (self.page().shelf as isize + by).rem_euclid(count as isize) as usize;
            self.sound(cue::ADJUST);
        }
    }

    pub(super) fn take_up_a_night(&mut self) {
        let place = self.page().shelf;
        let shelved = self.state.profile.progress.night.shelf.get(place);
        match shelved.filter(|it| night::lacking(&it.voyage, self.content).is_none()) {
            Some(it) if it.voyage.crew.len() > 1 => self.open_outing(Outing::PutBy(place)),
            Some(_) => self.take_up(place),
            None => self.sound(cue::REFUSE),
        }
    }

    /// It stays on the shelf while it is played, so that no crash can lose it.
    fn take_up(&mut self, place: usize) {
        let shelved = self.state.profile.progress.night.shelf.get(place).cloned();
        let Some(PutBy { difficulty, category, dyes, voyage }) =
            shelved.filter(|it| !it.voyage.crew.is_empty())
        else {
            return self.sound(cue::REFUSE);
        };
        let Voyage { crew, date, .. } = &voyage;
        self.start_run(MatchSetup {
            mode: Mode::Night,
            fighter: crew[0].fighter,
            guests: crew[1..]
                .iter()
                .map(|hand| Guest { fighter: hand.fighter, ..Guest::default() })
                .collect(),
            difficulty,
            night: NightSetup { dyes, date: *date, resume: Some(Box::new(voyage)), ..NightSetup::default() },
            ..MatchSetup::default()
        });
        if self.state.menus.pages.is_empty() {
            self.state.profile.progress.night.shelf[..=place].rotate_right(1);
            let attempt = &mut self.state.menus.attempt;
            attempt.is_shelved = true;
            (attempt.assisted, attempt.modded) =
                (category == Category::Assisted, category == Category::Modded);
            self.profile_changed = true;
        }
    }

    pub(super) fn swear(&mut self, index: usize) {
        let (name, vows) =
            (self.content.lines.entries()[index].name, &mut self.state.profile.progress.night.vows);
        if !vows.remove(&name) {
            vows.insert(name);
        }
        self.profile_changed = true;
        self.sound(cue::ADJUST);
    }

    pub(super) fn end_the_night(&mut self) {
        if !self.is_sure() {
            return;
        }
        self.show_results();
        if std::mem::take(&mut self.state.menus.attempt.is_shelved) {
            self.state.profile.progress.night.shelf.remove(0);
            self.profile_changed = true;
        }
        self.sound(cue::CONFIRM);
    }

    pub(super) fn copy_result(&mut self) {
        self.output.copy = keeping::result(self.state, self.content);
        self.state.menus.attempt.is_copied = true;
        self.sound(cue::CONFIRM);
    }
}
