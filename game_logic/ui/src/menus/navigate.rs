//! Moving about a page by keys, controller or pointer.

use paperwick_api::input::{Action, MenuAction, Station};
use paperwick_api::profile::{Date, Measure};
use paperwick_api::setup::Mode;
use paperwick_api::time::Ticks;
use paperwick_content::interface::Choice;
use paperwick_state::menus::{Doing, Place, Screen};

use super::layout::{BACK, Item, Layout, Offer, SCROLL_BAR};
use super::{Turn, cue, layout, records};

impl Turn<'_> {
    pub(super) fn navigate(&mut self) {
        let input = self.input;
        let screen = self.page().screen;
        match screen {
            Screen::Lobby => return self.sit_in_the_lobby(),
            Screen::PaceTest => return self.take_pace_test(),
            Screen::WordList => return self.enter_word_list(),
            Screen::Entry(entry) if self.type_entry(entry) => return,
            Screen::Tale(tale, line) => return self.tell(tale, line),
            _ => {}
        }
        if self.base() == Some(Screen::Results) {
            self.count_up();
        }
        if let (Some(Screen::Pause(_)), Some(why)) = (self.base(), input.interruption) {
            self.state.menus.pages[0].screen = Screen::Pause(Some(why));
        }
        if matches!(self.base(), Some(Screen::Pause(_))) {
            self.fill_empty_seats();
        }
        match self.page().doing {
            Doing::Capturing { left } => return self.capture(left),
            Doing::Settling { quiet } => return self.settle(quiet),
            _ => {}
        }
        // Escape is Back as well as Pause, and any key of the menus may have been bound to Pause too.
        let only_pause = input.menu.actions.is_empty()
            && !input.menu.pointer.clicked
            && input.players.iter().any(|player| player.pressed.contains(Action::Pause));
        if only_pause && matches!(self.base(), Some(Screen::Pause(_))) {
            self.resume();
            return self.sound(cue::BACK);
        }
        let depth = self.state.menus.pages.len();
        self.point();
        for &action in &input.menu.actions {
            // What follows a change of page in the same tick was meant for the page that has gone.
            let pages = &self.state.menus.pages;
            let is_capturing = pages.last().is_some_and(|page| matches!(page.doing, Doing::Capturing { .. }));
            if pages.len() != depth || self.state.menus.turned.is_zero() || is_capturing {
                break;
            }
            self.act(action);
        }
    }

    /// Controls that nobody is using take the place of a controller that has gone, on their first confirm.
    fn fill_empty_seats(&mut self) {
        let (input, menus) = (self.input, &mut self.state.menus);
        let confirms = input.menu.by_station.iter().filter(|(_, action)| *action == MenuAction::Confirm);
        for &(station, _) in confirms.filter(|(station, _)| !matches!(station, Station::Keys(_))) {
            let is_gone = |seat: &Station| !seat.is_present(&input.pads);
            if let Some(player) =
                menus.seating.iter().position(is_gone).filter(|_| !menus.seating.contains(&station))
            {
                menus.seating[player] = station;
                menus.lobby.seats.get_mut(player).into_iter().for_each(|seat| seat.station = station);
            }
        }
    }

    pub(super) fn layout(&mut self) -> Layout {
        let page = *self.page();
        Layout::of(&page, &self.state.menus, self.content)
    }

    pub(super) fn focused(&mut self) -> Option<Item> {
        self.layout().nearest(self.page().focus)
    }

    fn act(&mut self, action: MenuAction) {
        match (action, self.focused().map(|item| item.offer)) {
            (MenuAction::Back, _) | (MenuAction::Confirm, None | Some(Offer::Category(_))) => self.back(),
            (MenuAction::Confirm, Some(offer)) => self.choose(offer),
            (MenuAction::Clear, Some(Offer::Slot(action, slot))) => self.clear_binding(action, slot),
            (MenuAction::Left, Some(Offer::Dial(dial))) => self.nudge(dial, -1),
            (MenuAction::Right, Some(Offer::Dial(dial))) => self.nudge(dial, 1),
            (MenuAction::Left, Some(Offer::Knob(knob))) => self.nudge_knob(knob, -1),
            (MenuAction::Right, Some(Offer::Knob(knob))) => self.nudge_knob(knob, 1),
            (MenuAction::Left, Some(Offer::Fighter | Offer::Trial(_) | Offer::Rung(_))) => {
                self.turn_fighter(-1)
            }
            (MenuAction::Right, Some(Offer::Fighter | Offer::Trial(_) | Offer::Rung(_))) => {
                self.turn_fighter(1)
            }
            (MenuAction::Left, Some(Offer::Term(term))) => self.turn_term(term, -1),
            (MenuAction::Right, Some(Offer::Term(term))) => self.turn_term(term, 1),
            (MenuAction::Clear, Some(Offer::Symbol(_) | Offer::Choice(Choice::Join))) => self.rub_out(),
            (MenuAction::Left, Some(Offer::Scheme)) => self.turn_scheme(-1),
            (MenuAction::Right, Some(Offer::Scheme)) => self.turn_scheme(1),
            (MenuAction::Left, Some(Offer::Choice(Choice::TakeUp))) => self.turn_the_shelf(-1),
            (MenuAction::Right, Some(Offer::Choice(Choice::TakeUp))) => self.turn_the_shelf(1),
            (MenuAction::Left, Some(Offer::Choice(Choice::OldNight))) => self.turn_the_nights(-1),
            (MenuAction::Right, Some(Offer::Choice(Choice::OldNight))) => self.turn_the_nights(1),
            (MenuAction::Left, Some(Offer::Mod(row))) => self.move_mod(row, -1),
            (MenuAction::Right, Some(Offer::Mod(row))) => self.move_mod(row, 1),
            (MenuAction::Left, _) => self.shift(0, -1),
            (MenuAction::Right, _) => self.shift(0, 1),
            (MenuAction::Up, _) => self.shift(-1, 0),
            (MenuAction::Down, _) => self.shift(1, 0),
            (MenuAction::Clear, _) => {}
        }
    }

    /// Moves the focus, round the ends. On a page of one row, down goes along it.
    fn shift(&mut self, down: isize, right: isize) {
        let (layout, Some(from)) = (self.layout(), self.focused()) else { return };
        let (down, right) = if layout.rows == 1 { (0, down + right) } else { (down, right) };
        let round =
            |index: usize, by: isize, count: usize| (index as isize + by).rem_euclid(count as isize) as usize;
        let row = round(from.place.row, down, layout.rows);
        let column = round(from.place.column, right, layout.columns(from.place.row));
        if let Some(to) = layout.nearest(Place { row, column }) {
            self.focus_on(to.place);
            let page = self.page();
            // A row's grace on each side shows that there is more.
            let grace = usize::from(layout.window > 2);
            let least = (row + 1 + grace).saturating_sub(layout.window);
            page.top = page.top.max(least).min(row.saturating_sub(grace)).min(layout.last_top());
        }
    }

    pub(super) fn focus_on(&mut self, place: Place) {
        let page = self.page();
        if page.focus != place {
            (page.was, page.focus, page.focus_age, page.doing) =
                (page.focus, place, Ticks::ZERO, Doing::Browsing);
            self.sound(cue::MOVE);
        }
    }

    fn point(&mut self) {
        let (pointer, layout) = (self.input.menu.pointer, self.layout());
        match (self.page().doing, self.focused()) {
            (Doing::Dragging | Doing::Scrolling, _) if !pointer.held => self.page().doing = Doing::Browsing,
            (Doing::Dragging, Some(item)) => return self.drag(item),
            (Doing::Scrolling, _) => return self.drag_scroll_bar(&layout),
            _ => {}
        }
        // A pointer that lies still must not take the focus from the keys.
        if !pointer.moved && !pointer.clicked && pointer.wheel == 0 {
            return;
        }
        let under = layout.in_sight().find(|item| item.area.contains(pointer.at)).copied();
        if pointer.wheel != 0 && !pointer.clicked {
            return self.roll(&layout, under, pointer.wheel.clamp(-20, 20) as isize);
        }
        if let Some(item) = under {
            self.focus_on(item.place);
        }
        if !pointer.clicked {
            return;
        }
        if let Some(item) = under {
            self.click(item);
        } else if layout::has_back(self.page().screen) && BACK.contains(pointer.at) {
            self.back();
        } else if self.page().screen == Screen::Modes {
            if layout::NEXT_STRING.contains(pointer.at) {
                let next = (self.page().top + 1) % layout.rows;
                self.scroll_to(&layout, next);
            }
        } else if layout.last_top() > 0 && SCROLL_BAR.contains(pointer.at) {
            self.page().doing = Doing::Scrolling;
            self.drag_scroll_bar(&layout);
        }
    }

    fn roll(&mut self, layout: &Layout, under: Option<Item>, notches: isize) {
        let at = self.input.menu.pointer.at;
        match under {
            Some(Item { offer: Offer::Dial(dial), place, area }) if layout::control(area).contains(at) => {
                self.focus_on(place);
                self.nudge(dial, -notches);
            }
            _ if layout.last_top() > 0 => {
                let top = self.page().top.saturating_add_signed(notches);
                self.scroll_to(layout, top);
            }
            _ => self.shift(notches.signum(), 0),
        }
    }

    fn drag_scroll_bar(&mut self, layout: &Layout) {
        let share = (self.input.menu.pointer.at.y - SCROLL_BAR.min.y) / SCROLL_BAR.size().y;
        self.scroll_to(layout, (share * layout.rows as f32 - layout.window as f32 / 2.0 + 0.5) as usize);
    }

    /// The focus comes along, so that it is never out of sight.
    fn scroll_to(&mut self, layout: &Layout, top: usize) {
        let (page, top) = (self.page(), top.min(layout.last_top()));
        if page.top != top {
            page.top = top;
            page.focus.row = page.focus.row.clamp(top, top + layout.window - 1);
            self.sound(cue::MOVE);
        }
    }

    fn settle(&mut self, mut quiet: Ticks) {
        let (input, timing) = (self.input, &self.content.interface.style.timing);
        quiet.advance();
        let any_press = input.players.iter().any(|player| !player.pressed.is_empty());
        if any_press || input.menu.pointer.clicked || !input.menu.actions.is_empty() {
            quiet = Ticks::ZERO;
        }
        let age = self.state.menus.attempt.ended;
        let is_ready =
            age >= timing.results_most || age >= timing.results_least && quiet >= timing.results_quiet;
        self.page().doing = if is_ready { Doing::Browsing } else { Doing::Settling { quiet } };
    }

    /// The sounds of the score running up, and of the seal that comes down on a new record.
    fn count_up(&mut self) {
        let (attempt, Some(run)) = (&mut self.state.menus.attempt, &self.state.run) else { return };
        attempt.ended.advance();
        let (age, length) = (attempt.ended, self.content.interface.style.timing.count_up);
        let record = records::record_of(&run.fight, attempt, Date::default());
        if age == length && attempt.counts && record.beats(&attempt.records_before, Measure::Score) {
            self.sound(cue::NEW_RECORD);
        } else if age < length && age.0.is_multiple_of(4) && record.score > 0 && run.setup.mode == Mode::Vigil
        {
            self.sound(cue::COUNT);
        }
    }
}
