//! Inkroad in the real window, typed on by an X server's keys.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::display::Display;
use crate::support::game::Game;
use crate::support::{paperwick, run};

fn road(game: &mut Game) -> Value {
    game.fight()["contest"]["Inkroad"].take()
}

fn word_for(game: &mut Game, purpose: &str) -> Option<String> {
    let offers = road(game)["slate"]["offers"].take();
    let is_it = |offer: &&Value| offer["purpose"] == purpose || offer["purpose"].get(purpose).is_some();
    Some(offers.as_array()?.iter().find(is_it)?["word"].as_str()?.to_owned())
}

fn skip_to_the_battle(display: &Display, game: &mut Game) {
    game.until("text input", |game| game.status()["text_input"] == true);
    display.run("xdotool key Tab");
    game.until("a word to attack with", |game| word_for(game, "Attack").is_some());
}

/// A folder with a list of twenty words, each of which is a letter and then `ending`.
fn list_ending(ending: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let words: Vec<String> =
        "abcdefghijlmnopqrstv".chars().map(|initial| format!("{initial}{ending}")).collect();
    fs::write(folder.path().join("list.txt"), words.join("\r\n")).unwrap();
    folder
}

#[test]
fn keys_go_from_the_title_through_the_typing_test_and_win_a_battle_with_caps_lock_on() {
    let display = Display::start();
    let mut game = display.game("");
    for key in ["Return", "Left", "Left", "Left", "Left", "Left", "Return", "Return"] {
        assert_eq!(game.status()["text_input"], false);
        display.run(&format!("xdotool key {key}"));
        game.pass_ticks(4);
    }
    game.until("text input", |game| game.status()["text_input"] == true);
    let words = game.ask("state")["menus"]["pace_test"]["words"].take();
    for word in words.as_array().unwrap() {
        display.run(&format!("xdotool type --delay 200 {}", word["word"].as_str().unwrap()));
    }
    game.until_shown("words a minute", true);
    display.run("xdotool key Return");
    game.until_playing(true);
    skip_to_the_battle(&display, &mut game);

    display.run("xdotool key Caps_Lock");
    game.until("the battle to be won", |game| {
        if let Some(word) = word_for(game, "Attack") {
            let keys: Vec<String> = word.chars().map(String::from).collect();
            display.run(&format!("xdotool key BackSpace {}", keys.join(" ")));
            game.pass_ticks(3);
        }
        assert!(game.is_playing(), "a letter paused the run, or it was lost");
        game.log.iter().any(|line| line["event"] == "typing")
    });
    assert_eq!(game.log.iter().filter(|line| line["event"] == "finisher").count(), 8);

    game.quit();
    let progress: Value =
        serde_json::from_slice(&fs::read(game.saves().join("progress.json")).unwrap()).unwrap();
    assert_eq!(progress["typing"]["suspended"]["journey"]["leg"], 2);
}

#[test]
fn on_a_french_keyboard_words_go_by_text_and_a_dead_key_and_its_letter_count_once() {
    let (display, list) = (Display::start(), list_ending("zê"));
    display.run("setxkbmap fr");
    let mut game =
        display.game(&format!("play --mode inkroad --words {}", list.path().join("list.txt").display()));
    skip_to_the_battle(&display, &mut game);
    let word = word_for(&mut game, "Attack").unwrap();
    // X's numbers for the keys where a US keyboard has W, [ and E.
    display.run(&format!("xdotool key {} 25 34 26", &word[..1]));
    assert_eq!(game.report("the word", |line| line["event"] == "word")["word"], word);
    let keys = road(&mut game)["journey"]["keys"].take();
    assert_eq!((&keys["right"], &keys["wrong"]), (&json!(3), &json!(0)));
}

#[test]
fn a_list_named_in_the_settings_is_used_at_once_and_after_a_restart_and_its_loss_is_explained() {
    let (display, list) = (Display::start(), list_ending("oo"));
    let path = list.path().join("list.txt");
    fs::write(&path, fs::read_to_string(&path).unwrap() + "\nhuh?").unwrap();
    let mut game = display.game("");
    for key in "Up Up Up Up Return Up Up Return Up Return".split(' ') {
        display.run(&format!("xdotool key {key}"));
        game.pass_ticks(4);
    }
    game.until_shown("10,000 words are in use", true);
    display.run(&format!("xdotool type {}x", path.display()));
    display.run("xdotool key Return");
    game.until_shown("cannot read the word list", true);
    display.run("xdotool key BackSpace Return");
    game.until_shown("Your 20 words are in use", true);
    assert!(game.notice(path.to_str().unwrap()).contains("1 entry was skipped"));
    game.quit();

    let restart = || {
        let saves = TempDir::new().unwrap();
        fs::copy(game.saves().join("settings.json"), saves.path().join("settings.json")).unwrap();
        Game::with_saves(
            paperwick().args(["play", "--mode", "inkroad", "--bot", "typist", "--wpm", "200"]),
            saves,
        )
    };
    let mut again = restart();
    again.until("the content", |game| game.status()["totals"]["ticks"].as_u64() > Some(2));
    assert!(!again.status()["text"].as_str().unwrap().contains("its own words"));
    fs::remove_file(path).unwrap();
    restart().until_shown("Inkroad will use its own words", true);
}

#[test]
fn a_typed_run_replays_and_passes_the_sync_test_with_a_list_of_its_own() {
    let folder = list_ending("ix");
    let (list, tape) = (folder.path().join("list.txt"), folder.path().join("run.replay"));
    let (words, game) =
        (format!("--words {}", list.display()), "sim --mode inkroad --bot typist --wave 3 --ticks 2000");
    let events = run(&format!("{game} {words} --sync-test --record {}", tape.display())).succeeded().events();
    let typed = events.iter().filter(|event| event["purpose"] == "attack");
    assert!(
        typed.clone().count() > 3
            && typed.into_iter().all(|event| event["word"].as_str().unwrap().ends_with("ix"))
    );
    assert_eq!(run(&format!("replay {} {words}", tape.display())).succeeded().events(), events);
    let other = list_ending("ox");
    run(&format!("replay {} --words {}", tape.display(), other.path().join("list.txt").display()))
        .failed_with(1, "dictionary.words");

    fs::write(&list, "one\ntwo\n").unwrap();
    assert_eq!(run(&format!("replay {}", tape.display())).succeeded().events(), events);
    run(&format!("{game} {words}"))
        .failed_with(1, &format!("{}:1:1: this list is too small to play", list.display()));
}

#[test]
fn a_copy_of_the_games_own_dictionary_replaces_the_foes_words_like_any_other_list() {
    let path = crate::support::repository().join("content/data/inkroad/dictionary.words");
    let list = fs::read_to_string(&path).unwrap();
    let unlisted = |option: &str| {
        let game = format!("sim --mode inkroad --bot typist --wpm 150 --wave 3 --ticks 2200{option}");
        let events = run(&game).succeeded().events();
        let words = events.iter().filter(|event| event["purpose"] == "attack");
        words.filter(|event| list.lines().all(|word| event["word"] != word)).count()
    };
    assert!(unlisted("") > 0);
    assert_eq!(unlisted(&format!(" --words {}", path.display())), 0);
}

#[test]
fn what_a_list_skips_is_said_once_by_a_command_and_on_screen_by_a_window() {
    let folder = list_ending("ęś,7");
    let list = folder.path().join("list.txt");
    fs::write(&list, format!("Word,Seen\n{}\nhuh?,1", fs::read_to_string(&list).unwrap())).unwrap();
    let remark = "has 20 words. 2 entries were skipped: 1 as a title";
    for command in ["check", "sim --ticks 1", "balance --runs 1 --ticks 1"] {
        let said = run(&format!("{command} --words {}", list.display())).succeeded().stderr;
        assert_eq!(said.matches(remark).count(), 1, "{said}");
    }
    let named = Game::start(&format!("--held --words {}", list.display()));
    let saves = TempDir::new().unwrap();
    let settings = json!({"version": 1, "picture_quality": "low", "typing": {"words": list}});
    fs::write(saves.path().join("settings.json"), settings.to_string()).unwrap();
    for mut game in [named, Game::with_saves(paperwick().arg("--held"), saves)] {
        assert!(game.notice(list.to_str().unwrap()).contains(remark));
    }
}

#[test]
fn a_word_is_typed_with_the_workbench_open_and_again_after_taking_over_from_the_past() {
    let display = Display::start();
    let source = crate::support::repository();
    let mut game =
        display.game(&format!("dev --no-build --invincible --mode inkroad --source {}", source.display()));
    game.ask("bench open");
    skip_to_the_battle(&display, &mut game);
    let tick = game.ask("bench status")["tick"].clone();
    for _ in 0..2 {
        let right = |game: &mut Game| road(game)["journey"]["keys"]["right"].as_u64().unwrap();
        let (word, before) = (word_for(&mut game, "Attack").unwrap(), right(&mut game));
        display.run(&format!("xdotool type {word}-"));
        game.until("the word", |game| right(game) >= before + word.len() as u64);
        game.pass_ticks(3);
        assert_eq!(game.ask("bench status")["speed"], 1.0);
        game.ask(&format!("bench seek {tick}"));
        game.ask("bench take_over");
    }
}
