//! The cold wick: who turns, what that changes, and the way back.

use paperwick_api::id::KindId;
use paperwick_api::setup::Mode;
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::WaveStage;
use paperwick_state::fighter::{Driver, Team};
use paperwick_state::lobby::Row;
use paperwick_state::menus::Tale;

use super::*;
use crate::bout::name;

fn with_magpie_lost() -> Profile {
    let mut profile = Profile::default();
    profile.progress.tutorial = paperwick_api::profile::Tuition::Offered;
    profile.progress.cold_wick.turned = Some(name("magpie"));
    profile
}

fn against_the_boss(profile: Profile, wave: u32) -> Player {
    let opponent = Some(CONTENT.kinds.name(CONTENT.interface.company.cold_wick.after));
    let cold_wick = profile.progress.cold_wick.lost();
    let setup = MatchSetup { mode: Mode::Procession, opponent, wave, cold_wick, ..MatchSetup::default() };
    Player::start(Device::Keyboard, profile, Some(setup))
}

impl Player {
    fn still_the_ai(&mut self) {
        self.fight_mut().fighters[1..].iter_mut().for_each(|fighter| fighter.driver = Driver::Dummy);
    }

    fn win_the_siege(&mut self) {
        while self.screen().is_none() {
            self.fight_mut().fighters.retain(|fighter| fighter.team == Team::Warm);
            self.wait(1);
        }
    }

    fn read_the_tale(&mut self) -> String {
        let mut read = String::new();
        while matches!(self.screen(), Some(Screen::Tale(..))) {
            self.wait(45);
            read += &self.reads();
            self.press(MenuAction::Confirm);
        }
        read
    }

    /// Magpie, who is one blow from breaking, swings; the player parries it or swings first, and then finishes.
    fn break_and_finish(&mut self, by_parry: bool) {
        while !matches!(self.fight().contest, Contest::Rounds(rounds) if rounds.stage == RoundStage::Fighting)
        {
            self.wait(1);
        }
        let at = self.fight().hero().position + vec2(80.0, 0.0);
        let foe = &mut self.fight_mut().fighters[1];
        (foe.driver, foe.position, foe.posture.now) = (Driver::Player(1), at, foe.posture.most - 0.5);
        foe.timers.posture_rest = Ticks(200);
        let mut input = Input::default();
        input.players[usize::from(by_parry)].press(Action::Attack);
        self.step(input);
        self.act(&[], if by_parry { &[Action::Parry] } else { &[] });
        self.wait(30);
        assert!(self.fight().fighters[1].is_broken());
        self.act(&[], &[Action::Attack]);
        self.wait(60);
    }
}

fn in_a_duel_with_magpie() -> Player {
    let mut player = Player::start(Device::Keyboard, with_magpie_lost(), None);
    player.enter_lobby("Duel");
    while player.lobby().opponent != Some(name("magpie")) {
        player.pick_next(Row::Opponent);
    }
    player.set_out();
    player
}

#[test]
fn the_companion_who_fell_most_turns_after_the_first_win_and_only_then() {
    let mut profile = Profile::default();
    profile.progress.cold_wick.falls = [(name("heron"), 9), (name("cricket"), 3), (name("minnow"), 3)].into();
    let mut player = against_the_boss(profile, 1);
    player.still_the_ai();
    let is_minnow =
        |fighter: &&mut paperwick_state::fighter::Fighter| fighter.kind == KindId::named("minnow");
    player.fight_mut().fighters.iter_mut().find(is_minnow).unwrap().health.now = 1.0;
    // All but she stand out of reach, on the highest platform.
    player
        .fight_mut()
        .fighters
        .iter_mut()
        .filter(|it| !is_minnow(it))
        .for_each(|it| it.position = vec2(1100.0, 205.0));
    while player.saved.progress.cold_wick.falls[&name("minnow")] < 4 {
        assert!(player.fight().tick < Ticks(1500), "nothing put her out");
        player.wait(1);
    }
    player.fight_mut().waves.wave = 3;
    player.win_the_siege();
    assert_eq!(player.saved.progress.cold_wick.lost(), Some(name("minnow")));
    assert_eq!(player.screen(), Some(Screen::Tale(Tale::Turning, 0)));
    assert!(player.read_the_tale().contains("Minnow has burned too low"));
    assert!(player.heard.contains(&CueId::named("wick_turns")) && player.screen() == Some(Screen::Results));

    let mut again = against_the_boss(player.saved.clone(), 4);
    again.win_the_siege();
    assert_eq!(
        (again.screen(), again.saved.progress.cold_wick.turned),
        (Some(Screen::Results), Some(name("minnow")))
    );
}

#[test]
fn the_lost_one_leaves_the_five_and_comes_with_the_last_wave_of_the_guttered() {
    let mut player = against_the_boss(with_magpie_lost(), 3);
    let magpies = |player: &Player| {
        let magpies = player.fight().players().filter(|it| it.kind == KindId::named("magpie"));
        magpies.map(|it| (it.team, it.cold_lit)).collect::<Vec<_>>()
    };
    assert_eq!((player.fight().fighters.len(), magpies(&player)), (4, vec![]));
    while player.fight().waves.stage == WaveStage::Opening {
        player.wait(1);
    }
    assert_eq!(magpies(&player), [(Team::Cold, true)]);
}

#[test]
fn the_lost_one_can_still_be_played_in_duel_and_practice_and_nowhere_else() {
    for (title, is_offered) in [("Duel", true), ("Practice", true), ("Vigil", false), ("Procession", false)] {
        let mut player = Player::start(Device::Keyboard, with_magpie_lost(), None);
        player.enter_lobby(title);
        let mut picks = (0..5).map(|_| {
            player.pick_next(Row::Fighter);
            player.lobby().seats[0].fighter
        });
        assert_eq!(picks.any(|pick| pick == name("magpie")), is_offered, "{title}");
    }
}

#[test]
fn only_a_duel_won_with_a_parry_finisher_brings_the_lost_one_back() {
    for (by_parry, loser, returns) in
        [(false, Team::Cold, false), (true, Team::Warm, false), (true, Team::Cold, true)]
    {
        let mut player = in_a_duel_with_magpie();
        player.break_and_finish(by_parry);
        assert_eq!(player.fight().fighters[1].is_standing(), !by_parry);
        player.see_off(loser);
        assert_eq!(player.saved.progress.cold_wick.lost().is_none(), returns);
        assert_eq!(player.read_the_tale().contains("Yours is warmer"), returns);
    }
}

/// Each line of both scenes.
pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let (mut turning, mut returning) = (against_the_boss(Profile::default(), 4), in_a_duel_with_magpie());
    turning.win_the_siege();
    returning.break_and_finish(true);
    returning.see_off(Team::Cold);
    for mut player in [turning, returning] {
        while matches!(player.screen(), Some(Screen::Tale(..))) {
            player.wait(80);
            visit(&mut player);
            player.press(MenuAction::Confirm);
        }
        player.wait(60);
        visit(&mut player);
    }
}
