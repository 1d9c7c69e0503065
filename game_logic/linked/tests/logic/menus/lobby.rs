//! Joining, picking, and the way back from a match to the lobby.

use MenuAction::{Back, Confirm, Down, Right};
use paperwick_api::input::Interruption;
use paperwick_api::setup::{Guest, Mode, Side};
use paperwick_api::time::Ticks;
use paperwick_query::modes;
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fighter::{Act, Team};
use paperwick_state::lobby::{Lobby, Row};
use paperwick_ui::menus::lobby::layout::{START, Target, targets};

use super::*;
use crate::bout::name;

const SECOND: Station = Station::Pad(1);

impl Player {
    pub fn lobby(&self) -> &Lobby {
        &self.session.state.menus.lobby
    }

    pub fn enter_lobby(&mut self, title: &str) {
        self.follow(&[Choice::Begin]);
        let bills = &CONTENT.interface.company.bills;
        self.choose(Offer::Bill(bills.iter().position(|bill| bill.title == title).unwrap()));
    }

    pub fn pick_next(&mut self, wanted: Row) {
        if self.device == Device::Mouse {
            let is_it =
                |(target, _): &(Target, _)| matches!(*target, Target::Pick { row, .. } if row == wanted);
            return self.click(targets(self.lobby()).into_iter().find(is_it).unwrap().1.at(0.9, 0.5));
        }
        for _ in 0..5 {
            if self.lobby().seats[0].row != wanted {
                self.press(Down);
            }
        }
        assert_eq!(self.lobby().seats[0].row, wanted);
        self.press(Right);
    }

    pub fn set_out(&mut self) {
        if self.device == Device::Mouse { self.click(START.centre()) } else { self.press(Confirm) }
    }

    pub fn press_at(&mut self, station: Station, steps: &[MenuAction]) {
        for &step in steps {
            let mut input = Input::default();
            (input.menu.actions, input.menu.by_station) = (vec![step], vec![(station, step)]);
            self.step(input);
        }
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.session.state.run.as_ref().unwrap().setup
    }

    /// Puts out all of `team` as each round begins, until the match has ended.
    pub fn see_off(&mut self, team: Team) {
        while self.screen().is_none() {
            if matches!(self.fight().contest, Contest::Rounds(rounds) if rounds.stage == RoundStage::Fighting)
            {
                let losers = self.fight_mut().fighters.iter_mut().filter(|fighter| fighter.team == team);
                losers.for_each(|fighter| fighter.act = Act::Fallen { age: Ticks::ZERO });
            }
            self.wait(1);
        }
    }
}

fn in_a_duel_for_two() -> Player {
    let mut player = Player::at_title(Device::Controller);
    player.enter_lobby("Duel");
    player.press_at(SECOND, &[Confirm, Confirm]);
    player.set_out();
    player
}

#[test]
fn each_device_alone_picks_a_fighter_an_opponent_and_an_arena() {
    for device in DEVICES {
        let mut player = Player::at_title(device);
        player.enter_lobby("Duel");
        [Row::Fighter, Row::Opponent, Row::Arena].into_iter().for_each(|row| player.pick_next(row));
        player.set_out();
        player.wait(1);
        let (setup, five) = (player.output.began.clone().unwrap(), modes::playable(&CONTENT));
        assert_eq!((setup.mode, setup.fighter, setup.opponent), (Mode::Duel, five[1], Some(five[0])));
        assert_eq!((setup.arena, player.output.seating.len()), (name("delta"), 0));
    }
}

#[test]
fn every_mode_starts_in_every_arena_from_the_title() {
    for bill in CONTENT
        .interface
        .company
        .bills
        .iter()
        .filter(|bill| !bill.series && !matches!(bill.mode, Mode::Tutorial | Mode::Inkroad | Mode::Night))
    {
        let mut arenas = std::collections::BTreeSet::new();
        for turns in 0..CONTENT.arenas.entries().len() {
            let mut player = Player::at_title(Device::Keyboard);
            player.enter_lobby(&bill.title);
            (0..turns).for_each(|_| player.pick_next(Row::Arena));
            player.set_out();
            player.wait(3);
            assert_eq!((player.screen(), player.setup().mode), (None, bill.mode));
            assert_eq!(matches!(player.fight().contest, Contest::Siege(_)), bill.guttered);
            arenas.insert(player.setup().arena);
        }
        assert_eq!(arenas.len(), CONTENT.arenas.entries().len());
    }
}

#[test]
fn four_join_with_one_press_each_pick_for_themselves_and_start_when_all_are_ready() {
    let mut player = Player::at_title(Device::Controller);
    player.enter_lobby("Procession");
    for station in [SECOND, Station::Desk, Station::Pad(2), Station::Pad(3)] {
        player.press_at(station, &[Confirm]);
    }
    assert_eq!(player.heard.last(), Some(&CueId::named("menu_refuse")), "there is no fifth seat");
    player.press_at(SECOND, &[Right, Down, Right, Confirm]);
    player.press_at(Station::Desk, &[Confirm, Right]);
    player.press_at(Station::Pad(2), &[Confirm]);
    assert_eq!(player.screen(), Some(Screen::Lobby));
    player.set_out();
    let five = modes::playable(&CONTENT);
    let guests =
        [(2, Side::Sun), (2, Side::Sun), (3, Side::Moon)].map(|(it, side)| Guest { fighter: five[it], side });
    assert_eq!(player.setup().guests, guests);
    assert_eq!(player.output.seating, [Station::Pad(0), SECOND, Station::Desk, Station::Pad(2)]);
}

#[test]
fn back_unreadies_then_leaves_and_the_last_to_leave_closes_the_lobby() {
    let mut player = Player::at_title(Device::Controller);
    player.enter_lobby("Vigil");
    player.press_at(SECOND, &[Confirm, Confirm, Back]);
    assert!(!player.lobby().seats[1].ready);
    player.press(Back);
    assert_eq!(player.lobby().seats.iter().map(|seat| seat.station).collect::<Vec<_>>(), [SECOND]);
    player.press_at(SECOND, &[Back]);
    assert_eq!(player.screen(), Some(Screen::Modes));
}

#[test]
fn nobody_waits_in_the_lobby_for_a_controller_that_has_gone() {
    let mut player = Player::at_title(Device::Controller);
    player.enter_lobby("Vigil");
    player.press_at(SECOND, &[Confirm, Confirm]);
    player.pads.retain(|&pad| pad != SECOND);
    player.set_out();
    assert_eq!((player.screen(), player.setup().guests.len()), (None, 0));
}

#[test]
fn the_keyboard_can_take_the_place_of_a_controller_that_does_not_come_back() {
    let mut player = in_a_duel_for_two();
    player.pads.retain(|&pad| pad != SECOND);
    player.step(Input { interruption: Some(Interruption::ControllerUnplugged), ..Input::default() });
    player.press_at(Station::Desk, &[Confirm]);
    assert_eq!((player.screen(), &player.output.seating[..]), (None, &[Station::Pad(0), Station::Desk][..]));
}

#[test]
fn a_duel_ends_in_a_rematch_or_back_in_the_lobby_and_leaves_the_records_alone() {
    let mut player = in_a_duel_for_two();
    let first = player.setup().clone();
    player.see_off(Team::Warm);
    player.wait(60);
    let winner = &CONTENT.kinds[player.fight().fighters[1].kind].look(1).title;
    assert!(player.reads().contains(&format!("{winner} wins 0 : 2")), "{}", player.reads());
    assert!(player.reads().contains("Falls") && !player.reads().contains("Relights"));
    player.follow(&[Choice::Again]);
    assert_eq!((&player.setup().guests, player.output.seating.len()), (&first.guests, 2));
    player.see_off(Team::Cold);
    player.wait(60);
    player.follow(&[Choice::Lobby]);
    assert_eq!(player.lobby().seats.iter().map(|seat| seat.ready).collect::<Vec<_>>(), [false; 2]);
    assert_eq!(player.saved.records, Default::default());
}

/// Each lobby when it is empty and when it is full, the HUD that follows, and the results.
pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let mut pair = super::sharing::two_at_the_keyboard("Duel");
    pair.wait(40);
    visit(&mut pair);
    for title in ["Vigil", "Duel", "Procession", "The Five"] {
        for guests in [0, 3] {
            let mut player = Player::at_title(Device::Controller);
            player.enter_lobby(title);
            (1..=guests).for_each(|pad| player.press_at(Station::Pad(pad), &[Confirm, Confirm]));
            player.pick_next(Row::Fighter);
            player.pick_next(Row::Difficulty);
            player.wait(40);
            visit(&mut player);
            player.set_out();
            player.wait(50);
            visit(&mut player);
            if matches!(player.fight().contest, Contest::Rounds(_)) && guests == 0 {
                player.see_off(Team::Cold);
                player.wait(60);
                visit(&mut player);
            }
        }
    }
}
