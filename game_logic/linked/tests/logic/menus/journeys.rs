//! From the title into a run, through pauses and results, and round again.

use paperwick_api::id::ThemeId;
use paperwick_api::input::{Interruption, MatchInput};
use paperwick_api::output::Listening;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_state::lobby::Row;
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

use super::*;

#[test]
fn each_device_alone_starts_a_run_ends_it_retries_and_quits() {
    for device in DEVICES {
        let mut player = Player::at_title(device);
        player.wait(1);
        assert_eq!((player.output.music.theme, player.output.played), (Some(ThemeId::named("title")), None));
        player.enter_lobby("Vigil");
        player.pick_next(Row::Difficulty);
        player.set_out();
        player.wait(1);
        let first = player.output.began.clone().unwrap();
        assert_eq!(
            (first.difficulty, player.saved.settings.difficulty),
            (Difficulty::Hard, Difficulty::Hard)
        );
        assert_eq!(player.output.listening, Listening::ToPlay);

        player.end_run_at(10);
        player.follow(&[Choice::Again]);
        player.wait(1);
        let second = player.output.began.clone().unwrap();
        assert_ne!(second.seed, first.seed);
        assert_eq!(MatchSetup { seed: first.seed, ..second }, first);

        player.end_run_at(20);
        player.follow(&[Choice::Title, Choice::Quit]);
        assert!(player.output.quit);
    }
}

#[test]
fn each_device_alone_reaches_every_entry_and_hears_each_move() {
    for device in DEVICES {
        for path in tour::PATHS {
            let mut player = Player::at_title(device);
            player.follow(path);
            for item in player.layout().items.into_iter().skip(1) {
                let (heard, from) = (player.heard.len(), player.page().focus);
                player.go_to(item.offer);
                assert!(
                    from == item.place || player.heard[heard..].contains(&CueId::named("menu_move")),
                    "{item:?}"
                );
            }
            for _ in 0..path.len() {
                player.back();
                assert_eq!(player.heard.last(), Some(&CueId::named("menu_back")));
            }
            assert_eq!(player.screen(), Some(Screen::Title));
        }
    }
}

#[test]
fn a_match_given_at_the_start_plays_its_first_tick_on_the_first_step() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.wait(1);
    assert_eq!((player.output.began.clone(), player.fight().tick), (Some(MatchSetup::default()), Ticks(1)));
}

#[test]
fn escape_pauses_backs_out_one_page_at_a_time_and_resumes() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.wait(5);
    let checksum = player.session.checksum();
    player.press(MenuAction::Back);
    assert!(player.output.music.paused && player.output.listening == Listening::ToMenu);
    player.follow(&[Choice::Settings, Choice::Sound]);
    player.wait(30);
    for expected in [Some(Screen::Settings), Some(Screen::Pause(None)), None] {
        player.press(MenuAction::Back);
        assert_eq!(player.screen(), expected);
    }
    assert_eq!(player.session.checksum(), checksum);
}

#[test]
fn the_pause_button_resumes_from_any_depth_and_back_does_not_pause() {
    let mut player = Player::in_a_run(Device::Controller);
    player.press(MenuAction::Back);
    assert_eq!(player.screen(), None);
    player.pause();
    player.follow(&[Choice::Settings]);
    player.pause();
    assert_eq!(player.screen(), None);
}

#[test]
fn an_interruption_pauses_says_why_and_never_resumes() {
    let mut player = Player::in_a_run(Device::Controller);
    for (why, words) in
        [(Interruption::FocusLost, "lost focus"), (Interruption::ControllerUnplugged, "unplugged")]
    {
        player.step(Input { interruption: Some(why), ..Input::default() });
        player.wait(30);
        assert_eq!(player.fight().tick, Ticks(0));
        assert!(player.reads().contains(words), "{}", player.reads());
    }
}

#[test]
fn the_button_that_leaves_a_menu_does_nothing_in_the_fight_until_it_is_pressed_again() {
    for (device, action) in [(Device::Controller, Action::Dash), (Device::Mouse, Action::Parry)] {
        let mut player = Player::in_a_run(device);
        player.pause();
        player.press(MenuAction::Back);
        assert_eq!((player.screen(), player.output.played), (None, None));
        for _ in 0..3 {
            player.act(&[action, Action::Right], &[]);
            assert_eq!(
                player.output.played.unwrap().players[0].held.iter().collect::<Vec<_>>(),
                [Action::Right]
            );
        }
        player.act(&[], &[action]);
        assert!(player.output.played.unwrap().players[0].held.contains(action));
    }
}

#[test]
fn a_mashed_button_does_not_skip_the_results_and_one_calm_press_retries() {
    let mut player = Player::in_a_run(Device::Controller);
    player.lose();
    for _ in 0..15 {
        player.press(MenuAction::Confirm);
        player.wait(9);
    }
    assert_eq!(player.screen(), Some(Screen::Results));
    player.wait(10);
    player.press(MenuAction::Confirm);
    player.wait(1);
    assert!(player.output.began.is_some() && player.fight().hero().is_standing());
}

#[test]
fn someone_who_never_stops_pressing_still_gets_to_retry() {
    let mut player = Player::in_a_run(Device::Controller);
    player.pause();
    player.follow(&[Choice::EndRun]);
    (0..200).for_each(|_| player.press(MenuAction::Confirm));
    assert_eq!(player.screen(), None);
}

#[test]
fn a_replayed_input_drives_the_match_unchanged_whatever_is_pressed_or_set() {
    let mut profile = Profile::default();
    let assists = &mut profile.settings.assists;
    (assists.invincible, assists.wider_parry, assists.toggle_holds) = (true, true, true);
    let mut player = Player::start(Device::Keyboard, profile.clone(), Some(MatchSetup::default()));
    player.pause();
    let mut recorded = MatchInput::default();
    recorded.players[0].press(Action::Parry);
    for replayed in [recorded, MatchInput::default()] {
        let mut input = Input { replayed: Some(replayed), ..Input::default() };
        input.players[0].press(Action::Pause);
        player.step(input);
        assert_eq!(player.output.played, Some(replayed));
    }
    player.end_run_at(500);
    assert_eq!(player.saved, profile);
}

#[test]
fn a_pointer_that_lies_still_leaves_the_focus_to_the_keys() {
    let mut player = Player::at_title(Device::Keyboard);
    let at = player.item(Offer::Choice(Choice::Quit)).area.centre();
    player.point(Pointer { at, ..Pointer::default() });
    assert_eq!(player.page().focus.row, 0);
}

#[test]
fn no_input_breaks_the_menus_or_their_saved_state() {
    use MenuAction::*;
    let bills = &CONTENT.interface.company.bills;
    for seed in 0..3 + bills.len() {
        let (mut player, mut random) =
            (Player::at_title(DEVICES[seed % 3]), Random::new(seed as u64, Stream::Menus));
        // Chance alone would seldom find its way into each mode.
        bills.get(seed).into_iter().for_each(|bill| player.enter_lobby(&bill.title));
        for tick in 0..1500 {
            let mut input = Input::default();
            let steps = [Up, Down, Down, Left, Right, Confirm, Confirm, Back, Clear];
            input.menu.actions.extend(steps.into_iter().filter(|_| random.chance(0.07)));
            let stations = [Station::Desk, Station::Pad(0), Station::Pad(1), Station::Pad(2)];
            let by = |&action| (stations[random.bits() as usize % 4], action);
            input.menu.by_station = input.menu.actions.iter().map(by).collect();
            if random.chance(0.01) {
                player.pads = stations[1..].iter().copied().filter(|_| random.chance(0.7)).collect();
            }
            "et\u{e9} \n\t\u{8}"
                .chars()
                .filter(|_| random.chance(0.05))
                .for_each(|key| input.typed.push(key));
            Action::VARIANTS
                .iter()
                .filter(|_| random.chance(0.03))
                .for_each(|&action| input.players[0].press(action));
            input.menu.pointer = Pointer {
                at: vec2(random.between(-200.0, 1500.0), random.between(-100.0, 800.0)),
                moved: random.chance(0.1),
                clicked: random.chance(0.2),
                held: random.chance(0.7),
                wheel: if random.chance(0.05) { random.bits() as i32 >> (random.bits() % 32) } else { 0 },
            };
            let defaults = paperwick_api::controls::Controls::default();
            let bindings: Vec<_> = defaults.bindings.values().flatten().collect();
            input.menu.captured =
                random.chance(0.3).then(|| *bindings[random.bits() as usize % bindings.len()]);
            input.interruption = random.chance(0.005).then_some(Interruption::FocusLost);
            player.step(input);
            if player.screen().is_some() {
                let layout = player.layout();
                let focus = layout.nearest(player.page().focus);
                assert!(
                    focus.is_none_or(|focus| layout.in_sight().any(|item| *item == focus)),
                    "{:?}",
                    player.page()
                );
            }
            if tick % 100 == 0 {
                let (state, saved) = (player.session.state.menus.clone(), player.session.save());
                player.session.restore(&saved).unwrap();
                assert_eq!(player.session.state.menus, state);
            }
            if tick % 20 == 0 {
                player.reads();
            }
        }
    }
}
