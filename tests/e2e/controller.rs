//! An SDL virtual controller, in the real binary.

use serde_json::{Value, json};

use crate::support::display::Display;
use crate::support::game::{Game, plugged_in};

fn motors(running: bool) -> impl Fn(&Value) -> bool {
    move |line| line["host"] == "motors" && (line["low"] != 0 || line["high"] != 0) == running
}

#[test]
fn a_controller_starts_a_run_from_the_title_and_lands_a_hit_that_rumbles() {
    let mut game = plugged_in(Game::start(""));
    assert!(!game.is_playing());
    let mut way = 1;
    game.until("a hit", |game| {
        if game.is_playing() {
            way = -way;
            game.ask(&format!("pad leftx {way}"));
            game.pass_ticks(2);
            game.ask("pad leftx 0");
            game.tap("x");
        } else {
            game.tap("a");
        }
        game.pass_ticks(20);
        game.has_landed_a_hit()
    });
    game.report("rumble", motors(true));
}

#[test]
fn unplugging_pauses_and_the_same_player_gets_the_controller_back_three_times() {
    let mut game = plugged_in(Game::start("play --invincible"));
    for _ in 0..3 {
        game.ask("pad leftx 1");
        game.until("a run", |game| game.status()["held"] == json!(["right"]));
        game.ask("unplug");
        game.until_playing(false);
        assert_eq!(game.status()["held"], json!([]));
        game = plugged_in(game);
        game.tap("start");
        game.until_playing(true);
    }
    game.ask("pad leftx -1");
    game.until("the first player to run", |game| {
        game.fight()["fighters"][0]["velocity"][0].as_f64() < Some(-99.0)
    });
}

#[test]
fn a_resting_stick_does_nothing_and_a_jittering_trigger_presses_once() {
    let mut game = plugged_in(Game::start("play --invincible"));
    for position in ["leftx 0.15", "leftx 0 lefty 0.15", "leftx -0.1 lefty -0.11"] {
        game.ask(&format!("pad {position}"));
        game.pass_ticks(2);
    }
    assert!(!game.log.iter().any(|line| line["host"] == "input"), "{:?}", game.log);
    for pull in [0.0, 0.37, 0.43, 0.37, 0.43, 0.36, 0.44, 0.0] {
        game.ask(&format!("pad lefttrigger {pull}"));
        game.pass_ticks(2);
    }
    assert_eq!(game.presses_of("shadowplay"), 1);
}

#[test]
fn the_motors_stop_on_pause_on_losing_focus_and_on_quitting() {
    let display = Display::start();
    let mut game = plugged_in(display.game("play --invincible"));
    // Far longer than any wait here, so that the motors cannot stop by themselves.
    let start_motors = |game: &mut Game| {
        game.until_playing(true);
        game.ask("rumble 65000");
        game.report("rumble", |line| line["low"] == u16::MAX);
    };
    let are_stopped =
        |game: &Game| game.log.iter().rfind(|line| line["host"] == "motors").is_some_and(motors(false));

    start_motors(&mut game);
    game.tap("start");
    game.until_playing(false);
    assert!(are_stopped(&game));
    game.tap("start");

    start_motors(&mut game);
    display.take_focus_away();
    game.until_playing(false);
    assert!(are_stopped(&game));
    display.focus(&mut game);
    game.tap("start");

    start_motors(&mut game);
    game.quit();
    assert!(are_stopped(&game));
}

#[test]
fn prompts_follow_the_make_of_the_controller() {
    for (make, parry) in [("xbox", "LBParry"), ("playstation", "L1Parry"), ("switch", "LParry")] {
        let mut game = Game::start("play --held");
        game.ask(&format!("plug {make}"));
        game.pass_ticks(1);
        game.tap("start");
        game.pass_ticks(60);
        let text = game.status()["text"].take();
        assert!(text.as_str().unwrap().contains(parry), "{text}");
    }
}

#[test]
fn a_controller_that_is_not_known_gets_a_notice_and_works_once_it_is_in_the_players_own_file() {
    let mut game = Game::start("--held");
    game.ask("plug unknown");
    let notice = game.notice("A controller cannot be used");
    assert!(notice.contains("gamecontrollerdb.txt"), "{notice}");
    let id = notice.split(['(', ')']).nth(1).unwrap();

    let folder = tempfile::TempDir::new().unwrap();
    let file = format!("\u{feff}# Mine\r\n{id},Odd pad,a:b1,start:b0,platform:Linux,\r\nnonsense\r\n");
    std::fs::write(folder.path().join("gamecontrollerdb.txt"), file).unwrap();
    let mut game = Game::with_saves(crate::support::paperwick().args(["play", "--held"]), folder);
    game.notice("gamecontrollerdb.txt:3 is not");
    game.ask("plug unknown");
    game.pass_ticks(2);
    // The remote's names are the raw buttons', and the file has made the first of those the pause.
    game.tap("a");
    assert!(!game.is_playing());
}

#[test]
fn look_answers_with_what_a_player_can_see() {
    let mut game = Game::start("play --held --mode duel --fighter minnow --opponent catfish");
    game.ask("plug");
    game.pass_ticks(1);
    let look = game.ask("look");
    assert_eq!((&look["tick"], &look["width"]), (&json!(1), &json!(2200.0)));
    assert_eq!(look["ready"], json!(["mechanic"]), "there is no Flow yet for an art");
    let [own, foe] = [0, 1].map(|index| &look["fighters"][index]);
    assert_eq!(
        [&own["id"], &own["kind"], &own["side"], &own["grounded"]],
        [&json!(0), &json!("minnow"), &json!(0), &json!(true)]
    );
    assert_eq!([&foe["kind"], &foe["side"], &foe["y"]], [&json!("catfish"), &json!(1), &own["y"]]);
    assert!(own["x"].as_f64() < foe["x"].as_f64() && own["health"].as_f64() > Some(0.0));
    game.until("her to douse her candle", |game| {
        game.tap("rightshoulder");
        game.ask("look")["fighters"][0]["hidden"] == true
    });
    assert!(!game.ask("look")["ready"].as_array().unwrap().contains(&json!("mechanic")));
}
