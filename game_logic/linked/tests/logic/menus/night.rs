//! The Long Night from the title: its cards on each device, putting it by, vows, deeds, records and the almanac.

use MenuAction::{Back, Confirm, Down, Right};
use paperwick_api::night::{Prize, Stop};
use paperwick_api::profile::Category;
use paperwick_api::setup::{Difficulty, Mode};
use paperwick_content::schema::Like;
use paperwick_query::modes::night;
use paperwick_state::contest::Contest;
use paperwick_state::lobby::Row;
use paperwick_state::night::{Card, Night};
use paperwick_state::open::Call;

use super::*;
use crate::bout::name;

impl Player {
    fn night(&self) -> &Night {
        night::of(self.fight()).unwrap()
    }

    fn night_mut(&mut self) -> &mut Night {
        let Contest::Night(night) = &mut self.fight_mut().contest else { panic!("no night is on") };
        night
    }

    fn open_the_night(&mut self) {
        self.follow(&[Choice::Begin]);
        self.choose(Offer::Bill(0));
    }

    fn set_out_by(&mut self, choice: Choice) {
        self.open_the_night();
        self.follow(&[choice]);
        self.set_out();
    }

    fn wait_for_cards(&mut self) {
        while self.night().cards.is_empty() || self.night().age < night::river(&CONTENT).times.deaf {
            self.wait(1);
        }
    }

    fn take_card(&mut self, place: usize) {
        self.wait_for_cards();
        if self.device == Device::Mouse {
            let area = paperwick_ui::hud::night::areas(&self.night().cards).nth(place).unwrap();
            return self.click(area.centre());
        }
        while usize::from(self.night().cursor) != place {
            self.press(if self.night().cards[place] == Card::Pass { Down } else { Right });
        }
        self.press(Confirm);
    }

    /// Takes the first of all cards, and has each fight end at once.
    fn drift_to(&mut self, leg: u32, stop: Stop) {
        while (self.night().voyage.leg, self.night().voyage.stop) != (leg, stop) {
            match self.night().voyage.stop {
                Stop::Fight => self.fight_mut().called = Some(Call { winner: Some(0), ends_match: false }),
                _ if !self.night().cards.is_empty() => self.take_card(0),
                _ => {}
            }
            if (self.night().voyage.leg, self.night().voyage.stop) != (leg, stop) {
                self.wait(1);
            }
        }
    }

    /// As if the game had been killed, and started again.
    fn crashed(&self) -> Self {
        Self::start(self.device, self.saved.clone(), None)
    }

    fn see_dawn(&mut self) {
        self.drift_to(21, Stop::Ebb);
        self.take_card(0);
        self.wait(night::river(&CONTENT).times.casting_off.0 + 60);
    }
}

fn under_way(device: Device) -> Player {
    let mut player = Player::at_title(device);
    player.set_out_by(Choice::NewNight);
    player
}

#[test]
fn it_is_the_first_choice_and_each_device_takes_an_art_a_channel_and_a_line() {
    assert_eq!(CONTENT.interface.company.bills[0].mode, Mode::Night);
    for device in DEVICES {
        let mut player = under_way(device);
        player.take_card(2);
        player.take_card(1);
        player.wait(2);
        assert!(player.fight().hero().is_grounded(), "the press that took the card is no jump");
        assert_eq!(player.output.listening, paperwick_api::output::Listening::ToPlay);
        player.night_mut().voyage.channel.prize = Some(Prize::Line);
        player.drift_to(1, Stop::Prize(0));
        player.wait_for_cards();
        let offered = player.night().cards[1];
        player.take_card(1);
        let hand = &player.night().voyage.crew[0];
        assert_eq!(hand.arts, [paperwick_api::event::Art::IndigoTide]);
        assert_eq!(Card::Line(paperwick_api::id::LineId::named(&hand.ribs[0])), offered);
        assert!(player.saved.progress.night.known.contains(&hand.ribs[0]));
        assert!(player.heard.contains(&night::river(&CONTENT).cues.paint));
    }
}

#[test]
fn back_gives_up_no_prize_by_itself() {
    let mut player = under_way(Device::Controller);
    player.night_mut().voyage.channel.prize = Some(Prize::Line);
    player.wait_for_cards();
    (0..5).for_each(|_| player.press(Back));
    assert_eq!((player.night().voyage.stop, player.night().cursor), (Stop::Prize(0), 3));
}

#[test]
fn a_crash_or_putting_by_keeps_the_night_but_gives_back_no_light() {
    let mut player = under_way(Device::Keyboard);
    player.drift_to(3, Stop::Fight);
    let before = player.night().voyage.clone();
    let mut after_a_crash = player.crashed();
    player.fight_mut().fighters[0].health.now = 20.0;
    player.pause();
    player.follow(&[Choice::PutNightBy]);
    for (player, health) in [(&mut after_a_crash, 100.0 * before.crew[0].health), (&mut player, 20.0)] {
        player.open_the_night();
        player.press(Confirm);
        player.wait(2);
        let voyage = &player.night().voyage;
        assert_eq!(
            (voyage.leg, voyage.channel, &voyage.crew[0].ribs),
            (3, before.channel, &before.crew[0].ribs)
        );
        crate::bout::assert_near(player.fight().hero().health.now, health, 0.01);
        assert_eq!(player.saved.progress.night.shelf.len(), 1);
    }
}

#[test]
fn a_new_night_leaves_an_old_one_on_the_shelf_and_a_fall_or_an_end_takes_only_itself_off() {
    let mut player = under_way(Device::Keyboard);
    player.drift_to(2, Stop::Fork);
    let old = player.saved.progress.night.shelf.clone();
    for falls in [true, false] {
        let mut player = player.crashed();
        player.set_out_by(Choice::NewNight);
        player.drift_to(0, Stop::Fight);
        assert_eq!(player.saved.progress.night.shelf.len(), 2);
        if falls {
            player.fight_mut().fighters[0].health.now = 0.0;
            player.wait(2);
        } else {
            player.pause();
            player.follow(&[Choice::EndNight]);
            assert_eq!(player.saved.progress.night.shelf.len(), 2, "it asks twice");
            player.follow(&[Choice::EndNight]);
        }
        assert_eq!(player.saved.progress.night.shelf, old);
    }
}

#[test]
fn a_dawn_is_recorded_and_unlocks_vows_lines_and_a_dye() {
    let mut player = Player::at_title(Device::Controller);
    player.open_the_night();
    player.follow(&[Choice::Vows]);
    assert_eq!(player.screen(), Some(Screen::Night));
    player.follow(&[Choice::NewNight]);
    player.set_out();
    assert_eq!(player.setup().night.undone.len(), night::river(&CONTENT).deeds.len());
    player.see_dawn();
    let (progress, best) = (&player.saved.progress.night, &player.saved.records.nights.bests[0]);
    assert_eq!((progress.dawns, progress.shelf.len(), best.fights, best.dawn.is_some()), (1, 0, 21, true));

    player.follow(&[Choice::Lobby, Choice::Vows]);
    let vow = player.layout().items[0].offer;
    player.choose(vow);
    player.back();
    player.follow(&[Choice::NewNight]);
    player.pick_next(Row::Dye);
    player.set_out();
    assert_eq!((player.setup().night.vows.len(), player.fight().hero().livery), (1, 1));
    assert!(!player.setup().night.undone.contains(&name("dawn")));
    player.drift_to(1, Stop::Fork);
    assert_eq!(player.saved.records.nights.bests.len(), 2, "records are kept apart by vows");
}

#[test]
fn the_almanac_is_todays_night_on_medium_with_a_result_to_copy_that_owns_up_to_an_assist() {
    for is_assisted in [false, true] {
        let mut player = Player::at_title(Device::Keyboard);
        for profile in [&mut player.saved, &mut player.session.state.profile] {
            (profile.settings.difficulty, profile.settings.assists.wider_parry) =
                (Difficulty::Easy, is_assisted);
        }
        player.set_out_by(Choice::Almanac);
        assert_eq!(player.fight().difficulty, Difficulty::Medium);
        player.drift_to(2, Stop::Fight);
        player.fight_mut().fighters[0].health.now = 0.0;
        player.wait(200);
        player.follow(&[Choice::CopyResult]);
        let (copied, seal) = (player.output.copy.clone().unwrap(), player.fight().checksum().to_string());
        assert!(copied.starts_with("Paperwick almanac 2026-07-14: Heron, 2 of 21 fights, "), "{copied}");
        assert!(copied.ends_with(&seal[..8]) && copied.contains("assisted") == is_assisted, "{copied}");
        let entry = player.saved.records.nights.almanac.values().next().unwrap();
        assert_eq!((&entry.result, entry.category), (&copied, Category::of(is_assisted, false)));
    }
}

#[test]
fn two_take_turns_on_their_own_controllers_and_both_must_join_to_take_their_night_up() {
    let second = Station::Pad(1);
    let mut player = Player::at_title(Device::Controller);
    player.open_the_night();
    player.follow(&[Choice::NewNight]);
    player.press_at(second, &[Confirm, Confirm]);
    player.set_out();
    player.wait_for_cards();
    player.press_at(second, &[Confirm]);
    assert_eq!(player.night().voyage.stop, Stop::Prize(0));
    player.take_card(0);
    player.wait_for_cards();
    player.press_at(second, &[Right, Confirm]);
    player.take_card(0);
    let crew = player.night().voyage.crew.clone();
    assert_ne!(crew[0].arts, crew[1].arts);

    let mut player = player.crashed();
    player.set_out_by(Choice::OldNight);
    assert_eq!(player.screen(), Some(Screen::Lobby));
    player.press_at(second, &[Confirm, Right, Confirm]);
    player.set_out();
    assert_eq!(player.night().voyage.crew, crew);
}

pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let mut settled = |player: &mut Player| {
        player.wait(45);
        visit(player);
    };
    let mut player = under_way(Device::Keyboard);
    settled(&mut player);
    // Every line, and every kind of fight behind each peril, on a card.
    let lines = CONTENT.lines.iter().filter(|(_, line)| line.is_for_a_rib()).map(|(id, _)| Card::Line(id));
    let lines = Vec::from_iter(lines);
    let kinds = CONTENT.games.entries().iter().filter(|it| it.value.like == Like::Night).zip(0..);
    let channels = Vec::from_iter(kinds.map(|(kind, place): (_, u8)| {
        let (peril, prize) = (Some(place % 2), Some(Prize::Mend));
        Card::Channel(paperwick_api::night::Channel {
            fight: Some(kind.name),
            peril,
            danger: place % 3,
            prize,
        })
    }));
    for cards in lines.chunks(3).chain(channels.chunks(2)) {
        let mut player = player.clone();
        player.night_mut().cards = cards.iter().copied().collect();
        settled(&mut player);
    }
    for five in lines.chunks_exact(5) {
        let mut player = player.clone();
        let names = five
            .iter()
            .filter_map(|it| if let Card::Line(id) = *it { Some(CONTENT.lines.name(id)) } else { None });
        player.night_mut().voyage.crew[0].ribs = names.collect();
        player.night_mut().cards = [lines[7], Card::Pass].into_iter().collect();
        player.take_card(0);
        settled(&mut player);
    }
    for (leg, stop) in
        [(5, Stop::Fight), (6, Stop::Fork), (13, Stop::Fork), (20, Stop::Fork), (21, Stop::Ebb)]
    {
        player.drift_to(leg, stop);
        settled(&mut player);
    }
    player.pause();
    player.follow(&[Choice::Ribs]);
    settled(&mut player);
    let mut put_by = player.crashed();
    player.back();
    player.back();
    player.see_dawn();
    settled(&mut player);
    put_by.open_the_night();
    for page in [None, Some(Choice::Vows), Some(Choice::Lines), Some(Choice::Nights)] {
        let mut player = put_by.clone();
        player.follow(page.as_slice());
        for item in player.layout().items {
            player.go_to(item.offer);
            settled(&mut player);
        }
    }
}
