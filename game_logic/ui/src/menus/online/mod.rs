//! The way into an online room and out of it, and its matches as the menus follow them.

mod entry;
pub mod terms;

use paperwick_api::event::TimedEvent;
use paperwick_api::online::{Beat, Errand, MemberId, Pick, Status, Terms, Wish};
use paperwick_api::setup::{Guest, MatchSetup, Mode};
use paperwick_query::modes;
use paperwick_state::menus::Screen;
use paperwick_state::online::{Netplay, Online};

use super::{Turn, cue, open_title, play};

impl Turn<'_> {
    pub(super) fn wish(&mut self, wish: Wish) {
        self.output.online.wishes.push(wish);
        self.sound(cue::CONFIRM);
    }

    pub(super) fn ask_for_a_room(&mut self, wish: Wish) {
        let (menus, usual) = (&mut self.state.menus, MatchSetup::default());
        let difficulty = self.state.profile.settings.difficulty;
        menus.online = Online {
            status: Status::Connecting,
            pick: Pick { fighter: menus.next.fighter, ..Pick::default() },
            terms: Terms { mode: terms::FIRST_MODE, arena: usual.arena, difficulty, ..Terms::default() },
            ..Online::default()
        };
        self.wish(wish);
        self.open(Screen::Room);
    }

    pub(super) fn run_errand(&mut self, errand: &Errand) {
        self.open(Screen::Online);
        self.ask_for_a_room(errand.join.map_or(Wish::Host, Wish::Join));
        let (online, setup) = (&mut self.state.menus.online, &errand.setup);
        let guttered = setup.opponent.is_some_and(|name| !modes::playable(self.content).contains(&name));
        let MatchSetup { mode, game, opponent, arena, difficulty, fighter, .. } = *setup;
        online.terms = Terms { mode, guttered, game, opponent, arena, difficulty, is_shut: false };
        online.pick = Pick { fighter, watches: errand.watches, is_ready: true, ..Pick::default() };
        (online.errand, online.bot) = (Some(errand.clone()), errand.bot);
        // The host must know from the first whether to give it a seat.
        self.output.online.wishes.extend(errand.join.map(|_| Wish::Pick(online.pick)));
    }

    pub(super) fn leave_the_room(&mut self) {
        self.output.online.wishes.push(Wish::Leave);
        self.state.menus.online = Online::default();
        if self.state.netplay.is_some() {
            self.finish_online();
        } else {
            self.turn_page(|pages| pages.retain(|page| page.screen != Screen::Room));
        }
        self.sound(cue::BACK);
    }

    pub(super) fn go_back_to_the_room(&mut self, is_ready: bool) {
        open_title(self.state, self.content, self.modules);
        [Screen::Online, Screen::Room].into_iter().for_each(|screen| self.open(screen));
        self.wipe();
        self.state.menus.online.pick.is_ready = is_ready;
        self.wish(Wish::Pick(self.state.menus.online.pick));
    }

    pub(super) fn hear_the_room(&mut self) {
        let Some(status) = self.input.online.as_deref() else { return };
        let online = &mut self.state.menus.online;
        let had = online.room().map(|(_, room)| room.members.len());
        online.status = status.clone();
        let Status::In { own, room, .. } = status else {
            if self.state.netplay.is_some() {
                self.finish_online();
            }
            if matches!(status, Status::Out(_)) {
                self.sound(cue::REFUSE);
            }
            return;
        };
        if *own != MemberId::HOST {
            online.terms = room.terms;
        }
        if had.is_none() {
            // The content may be the host's by now, and the sides should come out even.
            online.pick.side = if own.0 % 2 == 0 { Default::default() } else { online.pick.side.other() };
            terms::settle(online, self.content);
            self.output.online.wishes.push(Wish::Pick(online.pick));
            self.output.online.wishes.extend((*own == MemberId::HOST).then_some(Wish::Terms(online.terms)));
        }
        if had != Some(room.members.len()) {
            self.sound(if had < Some(room.members.len()) { cue::JOIN } else { cue::BACK });
        }
        self.begin_if_all_are_ready();
    }

    fn begin_if_all_are_ready(&mut self) {
        let online = &self.state.menus.online;
        let Some((_, room)) = online.room().filter(|(_, room)| online.is_host() && !room.is_playing) else {
            return;
        };
        let seated = terms::seated(room);
        let wanted = online.errand.as_ref().map_or(2, |errand| errand.players.into());
        let is_all_ready = !seated.is_empty() && seated.iter().all(|member| member.pick.is_ready);
        // Someone who has only just come has yet to say whether they will play.
        let has_heard_all = room.members.iter().all(|member| !member.pick.fighter.is_empty());
        if !(is_all_ready && has_heard_all && room.members.len() >= wanted) {
            return;
        }
        let five = modes::playable(self.content);
        let guest = |pick: &Pick| Guest {
            fighter: super::lobby::picks::round(&five, &pick.fighter, 0),
            side: if terms::has_sides(&room.terms) { pick.side } else { Default::default() },
        };
        let Guest { fighter, side } = guest(&seated[0].pick);
        let Terms { mode, game, opponent, arena, difficulty, .. } = room.terms;
        let seed = self.state.menus.random.bits().into();
        let asked = online
            .errand
            .as_ref()
            .map_or(MatchSetup { seed, ..MatchSetup::default() }, |it| it.setup.clone());
        let guests = seated[1..].iter().map(|member| guest(&member.pick)).collect();
        let mut setup =
            MatchSetup { mode, game, opponent, arena, difficulty, fighter, side, guests, bot: None, ..asked };
        if mode == Mode::Night && online.errand.is_none() {
            self.lock_lines(&mut setup.night);
        }
        let seats = seated.iter().map(|member| member.id).collect();
        self.output.online.wishes.push(Wish::Begin(Box::new(setup), seats));
    }

    pub(super) fn follow_beat(&mut self, beat: &Beat) {
        match beat {
            Beat::Begin { setup, seat } => self.output.online.refusal = self.begin_online(setup, *seat).err(),
            Beat::Tuned => {
                let attempt = &mut self.state.menus.attempt;
                (attempt.in_earnest, attempt.counts, attempt.modded) = (false, false, true);
            }
            Beat::Finish if self.state.netplay.is_some() => self.finish_online(),
            _ => {}
        }
    }

    fn begin_online(&mut self, setup: &MatchSetup, seat: Option<u8>) -> Result<(), String> {
        let seat = seat.map(usize::from).filter(|&seat| seat <= setup.guests.len());
        // One who comes back after a drop goes on with what they had.
        if let Some(netplay) = self.state.netplay.as_mut().filter(|_| self.state.menus.next == *setup) {
            netplay.seat = seat;
            self.state.menus.attempt.in_earnest &= seat.is_some();
            return Ok(());
        }
        play::begin(self.state, setup, self.content, self.modules)?;
        let confirmed = self.state.fight().cloned().unwrap_or_default();
        self.state.netplay = Some(Netplay { confirmed, seat, ..Netplay::default() });
        let menus = &mut self.state.menus;
        (menus.online.errand, menus.online.pick.is_ready) = (None, false);
        menus.seating.clear();
        let attempt = &mut menus.attempt;
        (attempt.is_online, attempt.counts, attempt.has_hints) = (true, false, false);
        (attempt.modded, attempt.mods) = (self.input.is_modded, self.input.mod_names);
        attempt.in_earnest = seat.is_some() && menus.online.bot.is_none();
        attempt.paused_by = seat.unwrap_or(0);
        self.resume();
        self.wipe();
        self.sound(cue::START);
        Ok(())
    }

    /// The guesses are dropped, and the results are of what was confirmed.
    fn finish_online(&mut self) {
        let Some((netplay, run)) = self.state.netplay.take().zip(self.state.run.as_mut()) else { return };
        run.fight = netplay.confirmed;
        if !run.fight.over {
            self.output.events.push(TimedEvent { tick: run.fight.tick, event: modes::end_event(&run.fight) });
            self.show_results();
        }
    }
}
