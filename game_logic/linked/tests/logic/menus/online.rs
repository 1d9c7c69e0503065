//! What the menus make of an online match, at a guest's end.

use paperwick_api::input::MatchInput;
use paperwick_api::online::{Beat, Member, MemberId, Pick, Room, Status, Terms, Wish};
use paperwick_api::setup::{Guest, Mode};
use paperwick_query::modes::night;
use paperwick_state::fighter::Team;

use super::*;
use crate::bout::name;

impl Player {
    fn beat(&mut self, beat: Beat) {
        self.step(Input { beat: Some(Box::new(beat)), ..Input::default() });
    }

    fn as_second_of(setup: MatchSetup) -> Self {
        let mut player = Self::at_title(Device::Keyboard);
        let guests = vec![Guest { fighter: name("minnow"), ..Guest::default() }];
        player.beat(Beat::Begin { setup: Box::new(MatchSetup { guests, ..setup }), seat: Some(1) });
        player
    }

    /// Confirms a tick in which only the second player does what they mean to.
    fn confirm(&mut self) {
        let mut input = MatchInput::default();
        input.players[1] = self.output.online.intents[1];
        self.beat(Beat::Confirm(input));
    }

    fn confirmed(&mut self) -> &mut Fight {
        &mut self.session.state.netplay.as_mut().unwrap().confirmed
    }
}

fn in_the_first_fight_of_a_night() -> Player {
    let mut player = Player::as_second_of(MatchSetup { mode: Mode::Night, ..MatchSetup::default() });
    for _ in 0..1000 {
        let night = night::of(player.confirmed()).unwrap();
        if !night::is_between_fights(night) {
            return player;
        }
        let is_the_hosts = night::chooser(night) == Some(0);
        player.press(MenuAction::Confirm);
        if is_the_hosts {
            let mut input = MatchInput::default();
            input.players[0].press(Action::Jump);
            player.beat(Beat::Confirm(input));
        } else {
            player.confirm();
        }
    }
    panic!("the guest cannot choose the channel");
}

#[test]
fn a_guest_can_choose_the_channel_and_a_pause_saves_no_guess() {
    let mut player = in_the_first_fight_of_a_night();
    player.confirmed().score = 7;
    player.fight_mut().score = 9999;
    player.pause();
    let records = serde_json::to_string(&player.saved.records.nights).unwrap();
    assert!(records.contains("\"score\":7") && !records.contains("9999"), "{records}");
}

#[test]
fn a_boss_that_is_beaten_online_turns_nobody_cold() {
    let boss = CONTENT.kinds.name(CONTENT.interface.company.cold_wick.after);
    let setup = MatchSetup { mode: Mode::Procession, opponent: Some(boss), wave: 4, ..MatchSetup::default() };
    let mut player = Player::as_second_of(setup);
    while player.screen().is_none() {
        player.confirmed().fighters.retain(|fighter| fighter.team == Team::Warm);
        player.confirm();
    }
    assert!(player.saved.progress.bosses_beaten.contains_key(&boss));
    assert_eq!((player.screen(), player.saved.progress.cold_wick.turned), (Some(Screen::Results), None));
}

#[test]
fn an_online_night_keeps_back_the_lines_that_the_host_has_not_unlocked() {
    let mut player = Player::at_title(Device::Keyboard);
    let pick = Pick { fighter: name("heron"), is_ready: true, ..Pick::default() };
    let members = [0, 1].map(|id| Member { id: MemberId(id), pick, ..Member::default() }).into();
    let room = Room { members, terms: Terms { mode: Mode::Night, ..Terms::default() }, ..Room::default() };
    let status = Status::In { code: Default::default(), own: MemberId::HOST, room };
    player.step(Input { online: Some(Box::new(status)), ..Input::default() });
    let Some(Wish::Begin(setup, _)) = player.output.online.wishes.last() else { panic!("nothing begins") };
    assert_eq!(setup.night.undone.len(), night::river(&CONTENT).deeds.len());
}
