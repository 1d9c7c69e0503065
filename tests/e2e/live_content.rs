//! `--content DIR`, edited under a fight.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::support::copy::{mirror, save_by_rename, with_value};
use crate::support::game::Game;
use crate::support::{paperwick, repository};

const HERON: &str = "fighters/heron.ron";

struct Edited {
    game: Game,
    folder: PathBuf,
    heron: String,
    _parent: TempDir,
}

fn fight_on_a_copy() -> Edited {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("data");
    mirror(&repository().join("content/data"), &folder);
    let game = Game::of(paperwick().args(["play", "--invincible", "--content"]).arg(&folder));
    Edited { game, heron: fs::read_to_string(folder.join(HERON)).unwrap(), folder, _parent: parent }
}

fn reloads(game: &mut Game) -> u64 {
    game.pass_ticks(30);
    game.status()["totals"]["swaps"].as_u64().unwrap()
}

#[test]
fn a_save_by_rename_gives_one_reload_in_the_same_fight_and_stray_files_give_none() {
    let Edited { mut game, folder, heron, _parent } = fight_on_a_copy();
    for stray in [".heron.ron.swp", "heron.ron~", "#heron.ron#", ".#heron.ron", "heron.ron.bak", "4913"] {
        fs::write(folder.join("fighters").join(stray), "not RON").unwrap();
    }
    assert_eq!(reloads(&mut game), 0);
    let tick_before = game.fight()["tick"].as_u64().unwrap();

    save_by_rename(&folder.join(HERON), with_value(&heron, "run", "123"));
    game.notice("Reloaded the content");
    assert!(game.fight()["tick"].as_u64().unwrap() >= tick_before);
    game.ask("plug");
    game.ask("pad dpright 1");
    game.until("the new speed", |game| game.fight()["fighters"][0]["velocity"][0] == 123.0);
    assert_eq!(reloads(&mut game), 1);
    assert!(!game.stderr().contains("Not reloaded"));
}

#[test]
fn bad_content_is_explained_on_screen_while_the_last_good_content_plays_on() {
    let Edited { mut game, folder, heron, _parent } = fight_on_a_copy();
    let broken = with_value(&heron, "run", "quickly");
    let line = broken.lines().position(|line| line.contains("quickly")).unwrap() + 1;
    let place = format!("heron.ron:{line}:");
    save_by_rename(&folder.join(HERON), &broken);
    let cause = game.notice("Not reloaded");
    let (column, cause) = cause.split_once(&place).and_then(|(_, rest)| rest.split_once(": ")).unwrap();
    assert!(column.parse::<u32>().unwrap() > 1 && cause.contains("float"), "{column}: {cause}");
    game.until_shown(&place, true);
    assert_eq!(reloads(&mut game), 0);
    assert!(game.is_playing());

    save_by_rename(&folder.join(HERON), &heron);
    game.until_shown(&place, false);
}

#[test]
fn a_content_folder_that_is_taken_away_and_put_back_is_still_watched() {
    let Edited { mut game, folder, heron, _parent } = fight_on_a_copy();
    fs::rename(&folder, folder.with_file_name("old")).unwrap();
    game.notice("Not reloaded: cannot read the content");
    mirror(&repository().join("content/data"), &folder.with_file_name("new"));
    fs::rename(folder.with_file_name("new"), &folder).unwrap();
    game.until_shown("cannot read", false);
    save_by_rename(&folder.join(HERON), with_value(&heron, "run", "123"));
    game.notice("Reloaded the content");
}

#[test]
fn a_content_file_that_is_a_link_reloads_however_it_is_saved() {
    let Edited { mut game, folder, heron, _parent } = fight_on_a_copy();
    let elsewhere = TempDir::new().unwrap();
    let target = elsewhere.path().join("mine.txt");
    let mut save = |speed: &str, how: &dyn Fn(String)| {
        how(with_value(&heron, "run", speed));
        game.notice("Reloaded the content");
    };
    let put_in_place = |link: &dyn Fn(&PathBuf, &PathBuf) -> std::io::Result<()>, text| {
        fs::write(&target, text).unwrap();
        let new = folder.join("fighters/.new");
        link(&target, &new).unwrap();
        fs::rename(new, folder.join(HERON)).unwrap();
    };
    save("101", &|text| put_in_place(&|from, to| std::os::unix::fs::symlink(from, to), text));
    save("102", &|text| save_by_rename(&target, text));
    save("103", &|text| save_by_rename(&target, text));
    save("104", &|text| fs::write(&target, text).unwrap());
    save("104", &|text| put_in_place(&|from, to| fs::hard_link(from, to), text + " "));
    save("105", &|text| fs::write(&target, text).unwrap());
}

#[test]
fn a_copy_made_under_a_fight_is_named_and_not_loaded() {
    let Edited { mut game, folder, heron, _parent } = fight_on_a_copy();
    let copy = folder.join("fighters/heron copy.ron");
    fs::write(&copy, heron).unwrap();
    assert!(game.notice(copy.to_str().unwrap()).contains("is skipped"));
    assert_eq!(reloads(&mut game), 0);
}
