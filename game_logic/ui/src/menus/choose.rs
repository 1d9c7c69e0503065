//! What each entry does when it is chosen.

use paperwick_api::online::Wish;
use paperwick_api::output::Rumble;
use paperwick_api::setup::Mode;
use paperwick_api::time::Millis;
use paperwick_content::interface::{Bill, Choice, Dial};
use paperwick_state::contest::Contest;
use paperwick_state::lobby::Outing;
use paperwick_state::menus::{Board, Doing, Entry, Screen};

use super::dials::Field;
use super::layout::{Item, Offer};
use super::{Turn, cue, layout, open_title};

impl Turn<'_> {
    pub(super) fn choose(&mut self, offer: Offer) {
        match offer {
            Offer::Choice(choice) => self.follow(choice),
            Offer::Dial(dial) => {
                let field = Field::of(dial, &mut self.state.profile.settings);
                // Going round would take a volume from full to nothing.
                let ((notch, last), goes_round) = (field.notches(), !field.is_slider());
                self.turn_dial(dial, if notch == last && goes_round { 0 } else { notch + 1 });
            }
            Offer::Bill(index) => match &self.content.interface.company.bills[index] {
                Bill { series: true, mode, .. } => {
                    self.open_series(if *mode == Mode::Duel { Screen::Ladder } else { Screen::Trials })
                }
                Bill { mode: Mode::Tutorial, .. } => {
                    self.take_up_first_light();
                }
                Bill { mode: Mode::Inkroad, .. } => self.open_inkroad(),
                Bill { mode: Mode::Night, .. } => self.open_night(),
                bill => self.open_lobby(bill.mode, bill.guttered, bill.game),
            },
            Offer::Fighter => self.turn_fighter(1),
            Offer::Trial(index) => self.take_trial(index),
            Offer::Rung(index) => self.take_rung(index),
            Offer::Knob(knob) => self.use_knob(knob),
            Offer::Slot(action, slot) => self.ask_for_binding(action, slot),
            Offer::Scheme => self.turn_scheme(1),
            Offer::Mod(row) => self.switch_mod(row),
            Offer::Term(term) => self.choose_term(term),
            Offer::Symbol(index) => self.enter_symbol(index),
            Offer::Vow(index) => self.swear(index),
            Offer::Line(_) | Offer::Achievement(_) | Offer::Chapter(_) | Offer::Category(_) => {}
        }
    }

    fn follow(&mut self, choice: Choice) {
        let screen = match choice {
            Choice::Begin => self.screen_to_begin_at(),
            Choice::Online => Screen::Online,
            Choice::Host => return self.ask_for_a_room(Wish::Host),
            Choice::Join if self.page().screen == Screen::Online => return self.open_entry(Entry::Code),
            Choice::Join => return self.finish_entry(Entry::Code),
            Choice::OwnName => return self.open_entry(Entry::Name),
            Choice::Relays => return self.open_entry(Entry::Relays),
            Choice::Agree => return self.wish(Wish::Agree),
            Choice::Invite => {
                self.state.menus.online.is_copied = true;
                return self.wish(Wish::Invite);
            }
            Choice::Room => return self.go_back_to_the_room(false),
            Choice::Again if self.state.menus.attempt.is_online => return self.go_back_to_the_room(true),
            Choice::EndMatch | Choice::LeaveRoom if !self.is_sure() => return,
            Choice::EndMatch => return self.wish(Wish::End),
            Choice::LeaveRoom => return self.leave_the_room(),
            Choice::ExportSaves => {
                self.output.exports_saves = true;
                return self.sound(cue::CONFIRM);
            }
            Choice::Practice => Screen::Practice,
            Choice::Learn => return self.take_up_first_light(),
            Choice::SkipLesson => return self.skip_lesson(),
            Choice::NotNow | Choice::SkipLessons | Choice::Onward => return self.leave_first_light(),
            Choice::Guide => Screen::Guide,
            Choice::Moves => Screen::Moves,
            Choice::Ledger => Screen::Ledger,
            Choice::Ladder => return self.open_series(Screen::Ladder),
            Choice::Trials => return self.open_series(Screen::Trials),
            Choice::Climb => return self.take_rung(self.state.menus.attempt.rung.map_or(0, |rung| rung + 1)),
            Choice::Again | Choice::Restart if let Some(rung) = self.state.menus.attempt.rung => {
                return self.take_rung(rung);
            }
            Choice::Records => Screen::Records,
            Choice::Achievements => Screen::Achievements,
            Choice::Settings => Screen::Settings,
            Choice::Credits => Screen::Credits,
            Choice::Mods => Screen::Mods,
            Choice::Sound => Screen::Sound,
            Choice::Picture => Screen::Picture,
            Choice::Play => Screen::Play,
            Choice::Assists => Screen::Assists,
            Choice::Keys => return self.open_bindings(Board::KeysAndMouse),
            Choice::Buttons => return self.open_bindings(Board::Controller),
            Choice::Typing => Screen::Typing,
            Choice::SetOut => return self.set_out(),
            Choice::TakeUp => return self.take_up_the_brush(),
            Choice::PaceTest => return self.open_pace_test(false),
            Choice::WordList => return self.open_word_list(),
            Choice::NewNight => return self.open_outing(Outing::New),
            Choice::Almanac => return self.open_outing(Outing::Almanac),
            Choice::OldNight => return self.take_up_a_night(),
            Choice::Vows if self.state.profile.progress.night.dawns == 0 => return self.sound(cue::REFUSE),
            Choice::Vows => Screen::Vows,
            Choice::Lines => Screen::Lines,
            Choice::Nights => Screen::Nights,
            Choice::Ribs => Screen::Ribs,
            Choice::EndNight => return self.end_the_night(),
            Choice::CopyResult => return self.copy_result(),
            Choice::Again if self.state.menus.next.mode == Mode::Night => return self.another_night(),
            Choice::Lobby if self.state.menus.next.mode == Mode::Night => return self.open_night(),
            Choice::Again if self.state.menus.next.mode == Mode::Inkroad => {
                return self.open_inkroad();
            }
            Choice::Again | Choice::Restart => return self.start_run(self.state.menus.next.clone()),
            Choice::Lobby => {
                let mode = self.state.menus.next.mode;
                let is_siege =
                    self.state.run.as_ref().is_some_and(|run| matches!(run.fight.contest, Contest::Siege(_)));
                return self.open_lobby(
                    mode,
                    is_siege && mode == Mode::Procession,
                    self.state.menus.next.game,
                );
            }
            Choice::Reset => return self.reset_bindings(),
            Choice::Resume => return self.back(),
            Choice::Quit => {
                self.output.quit = true;
                return self.sound(cue::BACK);
            }
            Choice::EndRun | Choice::PutBy => {
                self.show_results();
                return self.sound(cue::CONFIRM);
            }
            Choice::Title | Choice::PutNightBy => {
                self.turn_page(Vec::clear);
                open_title(self.state, self.content, self.modules);
                self.wipe();
                return self.sound(cue::BACK);
            }
        };
        self.open(screen);
        self.sound(cue::CONFIRM);
    }

    /// For what must be chosen twice.
    pub(super) fn is_sure(&mut self) -> bool {
        let is_sure = std::mem::replace(&mut self.page().doing, Doing::Confirming) == Doing::Confirming;
        if !is_sure {
            self.sound(cue::REFUSE);
        }
        is_sure
    }

    pub(super) fn back(&mut self) {
        let page = *self.page();
        match page.screen {
            _ if page.doing == Doing::Confirming => self.page().doing = Doing::Browsing,
            Screen::Pause(_) => self.resume(),
            Screen::Room => return self.leave_the_room(),
            // Back only points to the way out of these: it is also the dash and parry button.
            Screen::Title | Screen::Results | Screen::Afterword => {
                let last = self.layout().items.last().map(|item| item.place);
                return self.focus_on(last.unwrap_or_default());
            }
            _ => self.turn_page(|pages| pages.truncate(pages.len() - 1)),
        }
        self.sound(cue::BACK);
    }

    pub(super) fn click(&mut self, item: Item) {
        let at = self.input.menu.pointer.at;
        match item.offer {
            Offer::Dial(dial) => match Field::of(dial, &mut self.state.profile.settings) {
                Field::Slider(..) | Field::Pace(_)
                    if layout::track(item.area).inset(-20.0, 0.0).contains(at) =>
                {
                    self.page().doing = Doing::Dragging;
                    self.drag(item);
                }
                Field::Slider(..) | Field::Pace(_) => {}
                Field::Quality(_) | Field::Difficulty(_) | Field::Delay(_)
                    if layout::control(item.area).left(70.0).contains(at) =>
                {
                    self.nudge(dial, -1);
                }
                _ => self.choose(item.offer),
            },
            Offer::Slot(action, slot)
                if layout::cross(item.area).contains(at) && self.is_bound(action, slot) =>
            {
                self.clear_binding(action, slot);
            }
            Offer::Knob(knob) if layout::control(item.area).left(70.0).contains(at) => {
                self.nudge_knob(knob, -1)
            }
            Offer::Term(term) if super::online::terms::value(item.area).left(70.0).contains(at) => {
                self.turn_term(term, -1)
            }
            Offer::Fighter if at.x < item.area.at(0.45, 0.0).x => self.turn_fighter(-1),
            Offer::Scheme if at.x < item.area.at(0.45, 0.0).x => self.turn_scheme(-1),
            Offer::Mod(row) if layout::arrows(item.area)[0].contains(at) => self.move_mod(row, -1),
            Offer::Mod(row) if layout::arrows(item.area)[1].contains(at) => self.move_mod(row, 1),
            offer => self.choose(offer),
        }
    }

    pub(super) fn drag(&mut self, item: Item) {
        let Offer::Dial(dial) = item.offer else { return };
        let track = layout::track(item.area);
        let share = (self.input.menu.pointer.at.x - track.min.x) / track.size().x;
        let last = Field::of(dial, &mut self.state.profile.settings).notches().1;
        self.turn_dial(dial, (share * last as f32 + 0.5) as usize);
    }

    pub(super) fn nudge(&mut self, dial: Dial, by: isize) {
        let notch = Field::of(dial, &mut self.state.profile.settings).notches().0;
        self.turn_dial(dial, notch.saturating_add_signed(by));
    }

    fn turn_dial(&mut self, dial: Dial, notch: usize) {
        let before = self.state.profile.settings.clone();
        Field::of(dial, &mut self.state.profile.settings).set(notch);
        if self.state.profile.settings == before {
            return;
        }
        self.profile_changed = true;
        self.sound(cue::ADJUST);
        match dial {
            Dial::Difficulty => self.state.menus.next.difficulty = self.state.profile.settings.difficulty,
            Dial::Pace => self.pace_was_set(),
            Dial::Rumble => {
                self.output.rumbles.push((0, Rumble { low: 0.8, high: 0.8, millis: Millis(120) }))
            }
            _ => {}
        }
    }
}
