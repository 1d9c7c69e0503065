//! The ladder, the trials, the move lists, and the records by fighter.

use paperwick_api::setup::{BotKind, Difficulty, Mode};
use paperwick_state::fighter::Act;

use super::*;
use crate::bout::name;

impl Player {
    fn play_as(&mut self, kind: BotKind, done: impl Fn(&Self) -> bool) {
        let mut bot = crate::bout::bot(kind, 1);
        while !done(self) {
            assert!(self.fight().tick.0 < 20_000, "it never happened");
            let mut input = Input::default();
            input.players[0] = crate::bout::presses(&mut bot, self.fight(), &CONTENT);
            self.step(input);
        }
    }

    /// Wins the duel that is on against a foe who has almost no health, and waits for the results to listen.
    fn win_the_duel(&mut self) {
        while self.screen().is_none() {
            let foe = &mut self.fight_mut().fighters[1];
            if foe.act == Act::Free {
                foe.health.now = foe.health.now.min(1.0);
            }
            let until = self.fight().tick.0 + 30;
            self.play_as(BotKind::Expert, |player| {
                player.screen().is_some() || player.fight().tick.0 >= until
            });
        }
        self.wait(50);
    }
}

fn at(title: &str, device: Device) -> Player {
    let mut player = Player::at_title(device);
    player.enter_lobby(title);
    player.wait(30);
    player
}

#[test]
fn the_ladder_is_climbed_a_rung_at_a_time_and_each_win_is_a_record() {
    let (rungs, heron) = (&CONTENT.interface.company.ladder, name("heron"));
    for device in DEVICES {
        let mut player = at("Ladder", device);
        player.choose(Offer::Rung(1));
        assert_eq!(player.screen(), Some(Screen::Ladder), "the second rung is out of reach");
        player.choose(Offer::Rung(0));
        player.win_the_duel();
        assert_eq!(player.saved.progress.ladder[&heron][&Difficulty::Medium], 1);
        let feats = player.saved.records.feats(heron, CONTENT.arenas.name(rungs[0].arena)).unwrap();
        assert!(feats.duels[&CONTENT.kinds.name(rungs[0].opponent)].seconds > 0);
        player.follow(&[Choice::Climb]);
        assert_eq!((player.screen(), player.fight().fighters[1].kind), (None, rungs[1].opponent));
    }
}

#[test]
fn the_ladder_has_all_five_and_every_boss() {
    let rungs = &CONTENT.interface.company.ladder;
    for wanted in crate::shipped::FIVE.into_iter().chain(["effigy", "snuffer", "moth_regent"]) {
        assert!(rungs.iter().any(|rung| &CONTENT.kinds.name(rung.opponent) == wanted), "{wanted}");
    }
}

#[test]
fn a_lost_rung_is_not_climbed_and_is_offered_again() {
    let mut player = at("Ladder", Device::Controller);
    player.choose(Offer::Rung(0));
    player.play_as(BotKind::Idle, |player| player.screen().is_some());
    player.wait(50);
    player.follow(&[Choice::Again]);
    assert_eq!(player.fight().fighters[1].kind, CONTENT.interface.company.ladder[0].opponent);
    assert!(player.saved.progress.ladder.is_empty() && player.saved.records.by_fighter.is_empty());
}

#[test]
fn a_trial_that_is_passed_is_saved_for_its_fighter() {
    for device in DEVICES {
        let mut player = at("Trials", device);
        player.choose(Offer::Fighter);
        let fighter = player.page().fighter;
        player.choose(Offer::Trial(1));
        assert_eq!((player.setup().mode, player.setup().fighter), (Mode::Tutorial, fighter));
        player.play_as(BotKind::Expert, |player| !player.saved.progress.trials.is_empty());
        assert_eq!(Vec::from_iter(&player.saved.progress.trials[&fighter]), [&name("down")]);
        assert_eq!(player.saved.progress.tutorial, paperwick_api::profile::Tuition::Offered);
    }
}

#[test]
fn the_pause_lists_the_moves_of_the_fighter_in_hand_and_vigil_is_recorded_for_it() {
    let setup = MatchSetup { fighter: name("cricket"), arena: name("delta"), ..MatchSetup::default() };
    let mut player = Player::start(Device::Keyboard, Profile::default(), Some(setup));
    player.wait(2);
    player.pause();
    player.follow(&[Choice::Moves]);
    player.wait(40);
    let viewpoint = player.viewpoint();
    let picture = player.picture(&viewpoint);
    for listed in &CONTENT.courses[paperwick_api::id::CourseId::named("cricket")].moves {
        assert!(picture.texts().any(|text| text.words == listed.title), "{}", listed.title);
    }
    player.back();
    player.back();
    player.end_run_at(4321);
    assert_eq!(player.saved.records.feats(name("cricket"), name("delta")).unwrap().score, 4321);
}

pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let mut in_pause = Player::in_a_run(Device::Keyboard);
    in_pause.pause();
    in_pause.follow(&[Choice::Moves]);
    for mut player in [at("Ladder", Device::Keyboard), at("Trials", Device::Keyboard), in_pause] {
        for _ in crate::shipped::FIVE {
            player.choose(Offer::Fighter);
            player.wait(40);
            visit(&mut player);
        }
    }
}
