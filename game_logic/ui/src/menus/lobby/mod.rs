//! The lobby: anyone joins with one press, and each person then moves a focus of their own.

pub mod layout;
pub mod picks;

use layout::Target;
use paperwick_api::id::ArenaId;
use paperwick_api::input::{Half, MenuAction, Station};
use paperwick_api::setup::{Mode, Side};
use paperwick_api::time::Ticks;
use paperwick_state::lobby::{Lobby, Row, Seat};
use paperwick_state::menus::Screen;

use super::{Turn, cue};

pub fn shares_keyboard(lobby: &Lobby) -> bool {
    lobby.seats.iter().any(|seat| matches!(seat.station, Station::Keys(_)))
}

/// Someone whose neighbour at the keyboard has gone gets all of it back.
fn reunite_keyboard(lobby: &mut Lobby) {
    let mut halves = lobby.seats.iter_mut().filter(|seat| matches!(seat.station, Station::Keys(_)));
    if let (Some(only), None) = (halves.next(), halves.next()) {
        only.station = Station::Desk;
    }
}

impl Turn<'_> {
    /// Whoever was there before keeps their seat and their picks, as far as this mode has room.
    pub(super) fn open_lobby(&mut self, mode: Mode, guttered: bool, game: Option<paperwick_api::Name>) {
        let (opener, pads) = (self.latest_station(), &self.input.pads);
        let (lobby, next) = (&mut self.state.menus.lobby, &self.state.menus.next);
        if lobby.seats.is_empty() {
            lobby.seats.push(Seat { fighter: next.fighter, ..Seat::default() });
            (lobby.mode, lobby.guttered, lobby.arena, lobby.opponent) =
                (mode, guttered, next.arena, next.opponent);
        }
        let is_new_bill = (lobby.mode, lobby.guttered, lobby.game) != (mode, guttered, game);
        (lobby.mode, lobby.guttered, lobby.game) = (mode, guttered, game);
        let first = lobby.seats[0];
        lobby.seats.retain(|seat| seat.station.is_present(pads));
        lobby.seats.truncate(picks::room(lobby));
        let at_the_keyboard = |station| !matches!(station, Station::Pad(_));
        let is_the_openers =
            |seat: &Seat| seat.station == opener || at_the_keyboard(seat.station) && at_the_keyboard(opener);
        if !lobby.seats.iter().any(is_the_openers) {
            lobby.seats = vec![Seat { station: opener, ..first }];
        }
        reunite_keyboard(lobby);
        lobby.seats.iter_mut().for_each(|seat| (seat.ready, seat.row) = (false, Row::Fighter));
        if is_new_bill {
            lobby.opponent = None;
        }
        picks::settle(lobby, &self.state.profile, self.content);
        self.open(Screen::Lobby);
        self.sound(cue::CONFIRM);
    }

    /// Whose press is being answered.
    pub(super) fn latest_station(&self) -> Station {
        self.input.menu.by_station.last().map_or(Station::Desk, |&(station, _)| station)
    }

    pub(super) fn sit_in_the_lobby(&mut self) {
        let input = self.input;
        let lobby = &mut self.state.menus.lobby;
        for seat in &mut lobby.seats {
            seat.age.advance();
            seat.ready &= seat.station.is_present(&input.pads);
        }
        // Content may have been edited under it.
        picks::settle(lobby, &self.state.profile, self.content);
        if input.menu.pointer.moved || input.menu.pointer.clicked {
            self.point_in_the_lobby();
        }
        for &(station, action) in &input.menu.by_station {
            if self.is_in_the_lobby() {
                self.answer_station(station, action);
            }
        }
        if self.is_in_the_lobby() {
            self.show_arena();
        }
    }

    fn is_in_the_lobby(&self) -> bool {
        self.state.menus.pages.last().is_some_and(|page| page.screen == Screen::Lobby)
    }

    /// The title's scene stands in the arena that is picked.
    fn show_arena(&mut self) {
        let arena = ArenaId::named(&self.state.menus.lobby.arena);
        if let (Some(Screen::Title), Some(run)) = (self.base(), &mut self.state.run) {
            run.fight.arena = arena;
        }
    }

    fn answer_station(&mut self, mut station: Station, action: MenuAction) {
        match (station, shares_keyboard(&self.state.menus.lobby)) {
            (Station::Keys(Half::Right), false) if action == MenuAction::Confirm => {
                match self.seat_of(Station::Desk) {
                    Some(first) => return self.split_keyboard(first),
                    None => station = Station::Desk,
                }
            }
            // Pressed in the tick in which the keyboard was split or made whole.
            (Station::Keys(_), false) | (Station::Desk, true) => return,
            _ => {}
        }
        let Some(seat) = self.seat_of(station).or_else(|| self.take_seat(station, action)) else { return };
        let lobby = &mut self.state.menus.lobby;
        let (rows, Seat { row, ready, .. }) = (picks::rows(lobby), lobby.seats[seat]);
        match action {
            MenuAction::Confirm => self.set_ready(seat, true),
            MenuAction::Back if ready => self.set_ready(seat, false),
            MenuAction::Back => self.leave_seat(seat),
            _ if ready => {}
            MenuAction::Up | MenuAction::Down => {
                lobby.seats[seat].row =
                    picks::round(&rows, &row, if action == MenuAction::Up { -1 } else { 1 });
                self.sound(cue::MOVE);
            }
            MenuAction::Left => self.pick(seat, row, -1),
            MenuAction::Right => self.pick(seat, row, 1),
            MenuAction::Clear => {}
        }
    }

    fn split_keyboard(&mut self, first: usize) {
        if self.join(Station::Keys(Half::Right)) {
            self.state.menus.lobby.seats[first].station = Station::Keys(Half::Left);
        }
    }

    fn seat_of(&self, station: Station) -> Option<usize> {
        self.state.menus.lobby.seats.iter().position(|seat| seat.station == station)
    }

    /// Gives a seat only if the press should go on to act in it: a press that joins does nothing else.
    fn take_seat(&mut self, station: Station, action: MenuAction) -> Option<usize> {
        let lobby = &mut self.state.menus.lobby;
        // Someone alone may change hands freely, by anything but the press that would join.
        let is_alone = lobby.seats.len() == 1 && (action != MenuAction::Confirm || picks::room(lobby) == 1);
        if is_alone {
            lobby.seats[0].station = station;
            return Some(0);
        }
        if action == MenuAction::Confirm {
            self.join(station);
        }
        None
    }

    /// Says whether there was room.
    fn join(&mut self, station: Station) -> bool {
        let lobby = &mut self.state.menus.lobby;
        if let Some(seat) = lobby.seats.iter_mut().find(|seat| !seat.station.is_present(&self.input.pads)) {
            (seat.station, seat.ready) = (station, false);
        } else if lobby.seats.len() < picks::room(lobby) {
            let five = picks::fighters(lobby, &self.state.profile, self.content);
            let unpicked = five.iter().find(|&&name| lobby.seats.iter().all(|seat| seat.fighter != name));
            let suns = lobby.seats.iter().filter(|seat| seat.side == Side::Sun).count();
            let side = if suns * 2 > lobby.seats.len() { Side::Moon } else { Side::Sun };
            lobby.seats.push(Seat {
                station,
                fighter: *unpicked.unwrap_or(&five[0]),
                side,
                ..Seat::default()
            });
        } else {
            self.sound(cue::REFUSE);
            return false;
        }
        self.sound(cue::JOIN);
        true
    }

    fn leave_seat(&mut self, seat: usize) {
        if self.state.menus.lobby.seats.len() == 1 {
            return self.back();
        }
        self.state.menus.lobby.seats.remove(seat);
        reunite_keyboard(&mut self.state.menus.lobby);
        // Or the one who is left, and was ready, would have no press that starts the match.
        self.state.menus.lobby.seats.iter_mut().for_each(|seat| seat.ready = false);
        self.sound(cue::BACK);
    }

    fn set_ready(&mut self, seat: usize, ready: bool) {
        let (lobby, pads) = (&mut self.state.menus.lobby, &self.input.pads);
        (lobby.seats[seat].ready, lobby.seats[seat].age) = (ready, Ticks::ZERO);
        // Nobody waits for a controller that has gone.
        if !ready || lobby.seats.iter().any(|seat| !seat.ready && seat.station.is_present(pads)) {
            return self.sound(if ready { cue::CONFIRM } else { cue::BACK });
        }
        lobby.seats.retain(|seat| seat.ready);
        let stations = lobby.seats.iter().map(|seat| seat.station);
        self.state.menus.seating = stations.filter(|_| lobby.seats.len() > 1).collect();
        let setup = picks::setup(lobby, &self.state.profile);
        if setup.mode == Mode::Night { self.start_night(setup) } else { self.start_run(setup) }
    }

    fn pick(&mut self, seat: usize, row: Row, by: isize) {
        picks::turn(&mut self.state.menus.lobby, seat, row, by, &mut self.state.profile, self.content);
        self.profile_changed |= row == Row::Difficulty;
        self.sound(cue::ADJUST);
    }

    /// The mouse is the keyboard's, and can also pick for anyone else.
    fn point_in_the_lobby(&mut self) {
        let (pointer, lobby) = (self.input.menu.pointer, &self.state.menus.lobby);
        let under = layout::targets(lobby).into_iter().find(|(_, area)| area.contains(pointer.at));
        let own = lobby.seats.iter().position(|seat| seat.station.has_the_mouse());
        match under {
            Some((Target::Pick { seat, row }, area)) => {
                let seat = seat.or(own).unwrap_or(0);
                if Some(seat) == own
                    && std::mem::replace(&mut self.state.menus.lobby.seats[seat].row, row) != row
                {
                    self.sound(cue::MOVE);
                }
                if pointer.clicked && !self.state.menus.lobby.seats[seat].ready {
                    self.pick(seat, row, if pointer.at.x < area.at(0.45, 0.0).x { -1 } else { 1 });
                }
            }
            Some((Target::Start, _)) if pointer.clicked => self.set_ready(own.unwrap_or(0), true),
            Some((Target::Join, _)) if pointer.clicked && own.is_none() => {
                self.take_seat(Station::Desk, MenuAction::Confirm);
            }
            None if pointer.clicked && super::layout::BACK.contains(pointer.at) => self.back(),
            _ => {}
        }
    }
}
