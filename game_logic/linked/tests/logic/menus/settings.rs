//! Settings, and what the assists do to a run.

use paperwick_api::profile::{Assists, Quality, Settings};
use paperwick_api::setup::{BotKind, Difficulty};
use paperwick_api::vec2;
use paperwick_content::interface::Dial;

use super::*;

impl Player {
    /// Turns a dial all the way: down if `by` is -1, and up if it is 1.
    fn wind(&mut self, dial: Dial, by: i32) {
        self.go_to(Offer::Dial(dial));
        let at = layout::control(self.item(Offer::Dial(dial)).area).centre();
        for _ in 0..21 {
            match self.device {
                Device::Mouse => self.point(Pointer { at, wheel: -by, ..Pointer::default() }),
                _ => self.press(if by < 0 { MenuAction::Left } else { MenuAction::Right }),
            }
        }
    }
}

/// Has no `..`, so a new setting cannot be left off the menus unnoticed.
fn extreme(high: bool) -> Settings {
    let (share, quality) = if high { (1.0, Quality::High) } else { (0.0, Quality::Low) };
    Settings {
        window: None,
        online: Default::default(),
        mods: Vec::new(),
        typing: Default::default(),
        master_volume: share,
        music_volume: share,
        sfx_volume: share,
        screen_shake: high,
        particle_quality: quality,
        picture_quality: quality,
        damage_numbers: high,
        gore: high,
        difficulty: if high { Difficulty::Hard } else { Difficulty::Easy },
        fullscreen: high,
        vsync: high,
        rumble: share,
        dead_zone: if high { 0.6 } else { 0.05 },
        assists: Assists {
            game_speed: if high { 1.0 } else { 0.5 },
            wider_parry: high,
            invincible: high,
            toggle_holds: high,
            text_size: if high { 1.4 } else { 1.0 },
            high_contrast: high,
            reduced_flashes: high,
        },
    }
}

#[test]
fn each_device_alone_turns_every_setting_to_both_of_its_ends() {
    for device in DEVICES {
        let mut player = Player::at_title(device);
        player.follow(&[Choice::Settings]);
        for by in [-1, 1] {
            for page in [Choice::Sound, Choice::Picture, Choice::Play, Choice::Assists] {
                player.follow(&[page]);
                for item in player.layout().items {
                    let Offer::Dial(dial) = item.offer else { panic!("{item:?} is not a setting") };
                    player.wind(dial, by);
                }
                player.back();
            }
            assert_eq!(player.saved.settings, extreme(by > 0));
        }
    }
}

#[test]
fn a_slider_follows_a_drag_off_its_row_and_stops_when_let_go() {
    let mut player = Player::at_title(Device::Mouse);
    player.follow(&[Choice::Settings, Choice::Sound]);
    let track = layout::track(player.item(Offer::Dial(Dial::MusicVolume)).area);
    player.click(track.at(0.5, 0.5));
    assert_eq!(player.saved.settings.music_volume, 0.5);
    player.point(Pointer { at: track.at(0.25, 1.6), moved: true, held: true, ..Pointer::default() });
    player.point(Pointer { at: track.at(1.0, 0.5) + vec2(0.0, 1.0), moved: true, ..Pointer::default() });
    assert_eq!(player.saved.settings, Settings { music_volume: 0.25, ..Settings::default() });
}

#[test]
fn confirm_flips_a_switch_and_never_drops_a_full_volume_to_nothing() {
    for device in DEVICES {
        let mut player = Player::at_title(device);
        player.follow(&[Choice::Settings, Choice::Picture]);
        for expected in [false, true] {
            player.choose(Offer::Dial(Dial::Gore));
            assert_eq!(player.saved.settings.gore, expected);
        }
    }
    let mut player = Player::at_title(Device::Keyboard);
    player.follow(&[Choice::Settings, Choice::Sound]);
    (0..8).for_each(|_| player.press(MenuAction::Confirm));
    assert_eq!((player.saved.settings.master_volume, player.output.profile.is_some()), (1.0, false));
}

#[test]
fn an_assist_that_changes_the_rules_marks_the_run_even_once_it_is_off_again() {
    let marks = [
        (Dial::GameSpeed, -1, true),
        (Dial::WiderParry, 1, true),
        (Dial::Invincible, 1, true),
        (Dial::ToggleHolds, 1, false),
        (Dial::TextSize, 1, false),
        (Dial::HighContrast, 1, false),
        (Dial::ReducedFlashes, 1, false),
    ];
    for (dial, on, is_marked) in marks {
        let mut player = Player::in_a_run(Device::Controller);
        for by in [on, -on] {
            player.pause();
            player.follow(&[Choice::Assists]);
            player.wind(dial, by);
            player.pause();
            player.wait(1);
            let played = player.output.played.unwrap();
            assert_eq!(played.wider_parry, by == on && dial == Dial::WiderParry);
            assert_eq!(played.invincible, by == on && dial == Dial::Invincible);
        }
        player.end_run_at(100);
        assert_eq!(player.saved.records.best_runs[0].assisted, is_marked, "{dial:?}");
    }
}

#[test]
fn a_bot_plays_without_the_watchers_assists() {
    let profile = Profile { settings: extreme(true), ..Profile::default() };
    let setup = MatchSetup { bot: Some(BotKind::Idle), ..MatchSetup::default() };
    let mut player = Player::start(Device::Keyboard, profile, Some(setup));
    player.wait(1);
    assert_eq!(player.output.played, Some(Default::default()));
}

#[test]
fn a_difficulty_set_during_a_pause_waits_for_the_next_run() {
    let mut player = Player::in_a_run(Device::Keyboard);
    player.pause();
    player.follow(&[Choice::Settings, Choice::Play]);
    player.wind(Dial::Difficulty, -1);
    player.pause();
    player.end_run_at(5);
    assert_eq!(player.saved.records.best_runs[0].difficulty, Difficulty::Medium);
    player.follow(&[Choice::Again]);
    assert_eq!(player.fight().difficulty, Difficulty::Easy);
}

#[test]
fn a_toggled_block_or_sprint_lasts_until_it_is_ended_and_no_press_is_lost() {
    use Action::{Attack, Dash, Parry, Right};
    let mut profile = Profile::default();
    profile.settings.assists.toggle_holds = true;
    let mut player = Player::start(Device::Keyboard, profile, Some(MatchSetup::default()));
    let script: [(&[Action], &[Action], &[Action]); 11] = [
        (&[], &[Parry], &[Parry]),
        (&[], &[], &[Parry]),
        (&[], &[Parry], &[Parry]),
        (&[], &[], &[]),
        (&[], &[Parry], &[Parry]),
        (&[], &[Attack], &[Attack]),
        (&[], &[], &[]),
        (&[Right], &[Dash], &[Right, Dash]),
        (&[Right], &[], &[Right, Dash]),
        (&[], &[], &[]),
        (&[Right], &[], &[Right]),
    ];
    for (tick, (held, pressed, expected)) in script.into_iter().enumerate() {
        player.act(held, pressed);
        let played = player.output.played.unwrap().players[0];
        assert_eq!(played.held.iter().collect::<Vec<_>>(), expected, "tick {tick}");
        assert_eq!(played.pressed.iter().collect::<Vec<_>>(), pressed, "tick {tick}");
    }
}
