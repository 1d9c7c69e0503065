use std::fs;
use std::thread;

use paperwick_api::controls::Controls;
use paperwick_api::input::Action;
use paperwick_api::profile::{Bests, Category, Records, RunRecord, Settings};
use paperwick_api::typing::{Journey, Suspended};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/saves");

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(SAMPLES).join(name)).unwrap()
}

fn sample_profile() -> Profile {
    peek(SAMPLES.as_ref()).0
}

/// Opens the saves, changes the profile and quits. Gives the profile as it was read, and every warning.
fn play(folder: &Path, change: impl FnOnce(&mut Profile)) -> (Profile, String) {
    let (mut saves, opened) = Saves::open(Some(folder));
    let mut profile = opened.clone();
    change(&mut profile);
    saves.save(&profile);
    (opened, saves.close().join("\n"))
}

/// A folder in which the game itself has saved the sample profile.
fn saved() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(play(folder.path(), |profile| *profile = sample_profile()).1, "");
    folder
}

fn json_in(folder: &TempDir, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap()
}

fn edit(folder: &TempDir, name: &str, change: impl FnOnce(&mut Value)) {
    let mut value = json_in(folder, name);
    change(&mut value);
    fs::write(folder.path().join(name), value.to_string()).unwrap();
}

#[test]
fn a_best_that_an_assisted_run_held_moves_apart_and_the_best_plain_run_takes_its_place() {
    let records = sample_profile().records;
    assert_eq!((records.best_wave, records.assisted_bests.wave), (7, 8));
    assert_eq!((records.best_score, records.assisted_bests.score), (41_250, 18_900));
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("records.json"), sample("records.json")).unwrap();
    let (_, warnings) = play(folder.path(), |profile| profile.records.runs_played += 1);
    assert_eq!(warnings, "");
    assert_eq!(peek(folder.path()).0.records, Records { runs_played: records.runs_played + 1, ..records });
}

#[test]
fn two_games_that_save_at_once_count_every_run() {
    let folder = saved();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..15).for_each(|_| drop(play(folder.path(), |profile| profile.records.runs_played += 1)))
            });
        }
    });
    assert_eq!(peek(folder.path()).0.records.runs_played, sample_profile().records.runs_played + 60);
}

#[test]
fn two_games_keep_each_others_trials_rungs_and_quickest_wins() {
    use paperwick_api::profile::{Feats, Win};
    use paperwick_api::setup::Difficulty::Hard;
    let folder = saved();
    let [snail, bridge, up, down] = ["snail", "bridge", "up", "down"].map(|it| it.parse().unwrap());
    let earn = |profile: &mut Profile, trial, rungs, seconds| {
        profile.progress.trials.entry(snail).or_default().insert(trial);
        profile.progress.ladder.entry(snail).or_default().insert(Hard, rungs);
        let duels = [(snail, Win { difficulty: Hard, seconds })].into();
        profile.records.raise_feats(snail, bridge, &Feats { duels, ..Feats::default() });
    };
    play(folder.path(), |profile| {
        play(folder.path(), |profile| earn(profile, up, 4, 50));
        earn(profile, down, 2, 70);
    });
    let Profile { progress, records, .. } = peek(folder.path()).0;
    assert_eq!((progress.trials[&snail].len(), progress.ladder[&snail][&Hard]), (2, 4));
    assert_eq!(records.feats(snail, bridge).unwrap().duels[&snail].seconds, 50);
}

#[test]
fn two_games_that_play_on_from_one_run_keep_both_and_one_that_loses_it_spares_the_others() {
    let folder = saved();
    let at_leg = |leg| {
        move |profile: &mut Profile| profile.progress.typing.suspended.as_mut().unwrap().journey.leg = leg
    };
    let legs =
        || peek(folder.path()).0.progress.typing.shelf().map(|run| run.journey.leg).collect::<Vec<_>>();
    play(folder.path(), |profile| {
        play(folder.path(), at_leg(5));
        at_leg(3)(profile);
    });
    assert_eq!(legs(), [3, 5]);
    play(folder.path(), |profile| {
        play(folder.path(), at_leg(4));
        profile.progress.typing.change_shelf(|runs| runs.remove(0));
    });
    assert_eq!(legs(), [4, 5]);
}

#[test]
fn what_is_earned_while_a_file_cannot_be_read_waits_beside_it_and_is_added_later() {
    let folder = saved();
    let path = folder.path().join("records.json");
    let whole = fs::read(&path).unwrap();
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    let (_, warnings) = play(folder.path(), |profile| {
        profile.records.raise(Category::Plain, Bests { score: 10, wave: 30, ..Bests::default() });
        profile.records.runs_played += 1;
    });
    assert_eq!(warnings.matches("records.json cannot be read").count(), 1, "{warnings}");
    fs::remove_dir(&path).and_then(|()| fs::write(&path, whole)).unwrap();
    let before = sample_profile().records;
    let expected = Records { best_wave: 30, runs_played: before.runs_played + 1, ..before };
    for _ in 0..2 {
        assert_eq!(play(folder.path(), |_| {}).0.records, expected);
        assert!(!folder.path().join("records.json.waiting").exists());
    }
}

#[test]
fn what_waits_beside_a_read_only_file_stays_one_change_and_is_added_once_it_can_be() {
    let folder = saved();
    let path = folder.path().join("records.json");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    (0..3).for_each(|_| drop(play(folder.path(), |profile| profile.records.runs_played += 1)));
    assert_eq!(json_in(&folder, "records.json.waiting").as_array().unwrap().len(), 1);
    fs::set_permissions(&path, writable).unwrap();
    play(folder.path(), |_| {});
    assert_eq!(json_in(&folder, "records.json")["runs_played"], sample_profile().records.runs_played + 3);
}

#[test]
fn a_game_hears_what_another_has_earned_but_not_what_it_has_chosen() {
    let folder = saved();
    let (mut saves, _) = Saves::open(Some(folder.path()));
    play(folder.path(), |profile| {
        profile.records.best_score = 99_999;
        profile.settings.fullscreen = !profile.settings.fullscreen;
    });
    saves.look_again();
    saves.flush();
    saves.poll();
    let stored = saves.stored().unwrap();
    assert_eq!((stored.records.best_score, stored.settings), (99_999, sample_profile().settings));
}

#[test]
fn an_odd_value_in_a_run_that_is_put_by_costs_only_itself() {
    let folder = saved();
    edit(&folder, "progress.json", |file| {
        let run = &mut file["typing"]["suspended"];
        run["difficulty"] = json!("Hard");
        run["journey"]["wear"] = json!("some");
        run["journey"]["equipment"] = json!([7, "reed"]);
        run["journey"]["keys"]["letters"]["e"] = json!([190, -4]);
    });
    let (opened, warnings) = play(folder.path(), |_| {});
    let mut expected = sample_profile().progress;
    let journey = &mut expected.typing.suspended.as_mut().unwrap().journey;
    journey.wear = 0.0;
    journey.keys.letters.remove(&'e');
    assert_eq!(opened.progress, expected);
    assert!(warnings.contains("typing.suspended.journey.wear cannot be \"some\""), "{warnings}");
}

#[test]
fn a_run_that_is_put_by_is_read_back_whole_and_leaves_nothing_of_the_one_before() {
    let name = |text| paperwick_api::Name::from(text).unwrap();
    let run = |word, letter| {
        let mut journey =
            Journey { leg: 3, wear: 0.37, equipment: vec![name(word), name("reed")], ..Journey::default() };
        (journey.upgrades, journey.story) = ([name(word)].into(), [(name(word), -2)].into());
        (journey.keys.letters, journey.keys.trace) = ([(letter, (4, 1))].into(), vec![Default::default(); 2]);
        Some(Suspended { fighter: name("heron"), journey, ..Suspended::default() })
    };
    let folder = saved();
    for suspended in [run("broad", 'é'), run("net", ' '), None] {
        play(folder.path(), |profile| profile.progress.typing.suspended = suspended.clone());
        let (profile, faults) = peek(folder.path());
        assert_eq!((profile.progress.typing.suspended, faults), (suspended, vec![]));
    }
}

#[test]
fn a_first_launch_writes_four_versioned_files_with_the_defaults() {
    let parent = TempDir::new().unwrap();
    assert_eq!(play(&parent.path().join("new/deep"), |_| {}), (Profile::default(), String::new()));
    for part in Part::ALL {
        assert_eq!(json_in(&parent, &format!("new/deep/{}", part.file_name()))["version"], 1);
    }
    let settings = json_in(&parent, "new/deep/settings.json");
    let volumes = ["master_volume", "music_volume", "sfx_volume"].map(|key| settings[key].to_string());
    assert_eq!(volumes, ["0.8", "0.65", "0.9"]);
    assert_eq!(settings["particle_quality"], "high");
}

#[test]
fn only_the_file_that_changed_is_written() {
    let folder = saved();
    edit(&folder, "records.json", |_| {});
    let one_line = fs::read(folder.path().join("records.json")).unwrap();
    play(folder.path(), |profile| profile.settings.gore = true);
    assert_eq!(fs::read(folder.path().join("records.json")).unwrap(), one_line);
    assert_eq!(json_in(&folder, "settings.json")["gore"], true);
}

#[test]
fn an_empty_zeroed_or_cut_file_gives_way_to_its_last_good_copy_and_is_kept_aside() {
    let folder = saved();
    let path = folder.path().join("records.json");
    let whole = fs::read(&path).unwrap();
    let damages: [(&[u8], &str); 6] = [
        (b"", "it is empty"),
        (&[0; 300], "only zeros"),
        (&whole[..100], "cut short"),
        (b"[]", "not a JSON object"),
        (b"{\n\"best_score\": 1,\n}", "line 3 column 1"),
        (b"{\"version\": \xe9}", "not UTF-8"),
    ];
    for (number, (bytes, cause)) in (1..).zip(damages) {
        fs::write(&path, bytes).unwrap();
        let (opened, warnings) = play(folder.path(), |_| {});
        let aside = format!("records.json.damaged-{number}");
        assert_eq!(opened, sample_profile());
        assert!([cause, "last good copy", &aside].iter().all(|words| warnings.contains(words)), "{warnings}");
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
        assert_eq!(play(folder.path(), |_| {}), (sample_profile(), String::new()));
    }
}

#[test]
fn a_damaged_file_with_no_good_copy_starts_afresh_and_spares_the_others() {
    let folder = saved();
    fs::write(folder.path().join("settings.json"), "{").unwrap();
    fs::write(folder.path().join("settings.json.bak"), "").unwrap();
    let (opened, warnings) = play(folder.path(), |_| {});
    assert_eq!(opened, Profile { settings: Settings::default(), ..sample_profile() });
    assert!(warnings.contains("a fresh one"), "{warnings}");
}

#[test]
fn peeking_at_damaged_saves_writes_nothing() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.json"), "{").unwrap();
    assert_eq!(peek(folder.path()).1.len(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_from_a_newer_version_is_read_and_never_overwritten() {
    let folder = saved();
    let newer = r#"{"version": 2, "gore": false, "rumble": {"left": 1}}"#;
    fs::write(folder.path().join("settings.json"), newer).unwrap();
    let (opened, warnings) = play(folder.path(), |profile| {
        profile.settings.vsync = false;
        profile.records.best_score = 99_999;
    });
    assert!(!opened.settings.gore);
    assert_eq!(warnings.matches("newer Paperwick").count(), 1, "{warnings}");
    assert_eq!(fs::read_to_string(folder.path().join("settings.json")).unwrap(), newer);
    assert_eq!(json_in(&folder, "records.json")["best_score"], 99_999);
}

#[test]
fn unknown_fields_survive_at_every_depth() {
    let folder = saved();
    edit(&folder, "settings.json", |file| {
        file["language"] = json!({"name": "cy"});
        file["assists"]["aim"] = json!([1, 2]);
    });
    edit(&folder, "controls.json", |file| file["bindings"]["taunt"] = json!([{"control": {"key": "T"}}]));
    edit(&folder, "records.json", |file| file["best_runs"][0]["fighter"] = json!("minnow"));
    let (_, warnings) = play(folder.path(), |profile| {
        profile.settings.assists.invincible = false;
        profile.controls = Controls::default();
        profile.records.best_runs.insert(0, RunRecord { score: 50_000, ..RunRecord::default() });
    });
    assert_eq!(warnings, "");
    let (settings, runs) =
        (json_in(&folder, "settings.json"), &json_in(&folder, "records.json")["best_runs"]);
    assert_eq!((&settings["language"]["name"], &settings["assists"]["aim"]), (&json!("cy"), &json!([1, 2])));
    assert_eq!(settings["assists"]["invincible"], false);
    assert_eq!(json_in(&folder, "controls.json")["bindings"]["taunt"][0]["control"]["key"], "T");
    assert_eq!((&runs[0]["fighter"], &runs[1]["fighter"]), (&Value::Null, &json!("minnow")));
}

#[test]
fn an_edit_made_while_the_game_runs_survives_its_next_save() {
    let folder = saved();
    play(folder.path(), |profile| {
        edit(&folder, "settings.json", |file| (file["rumble"], file["window"]) = (json!(0.9), json!({})));
        profile.settings.gore = true;
    });
    let settings = peek(folder.path()).0.settings;
    assert_eq!(
        settings,
        Settings { rumble: 0.9, window: Some(Default::default()), gore: true, ..sample_profile().settings }
    );
}

#[test]
fn files_as_other_editors_save_them_read_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    type Editor<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Editor; 6] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
        &|text| text.trim_end().into(),
        &|text| {
            text.replace("1.0", "1")
                .replace("41250", "41250.0")
                .replace("\"version\": 1", "\"version\": 1.0")
                .into()
        },
    ];
    for form in forms {
        let folder = TempDir::new().unwrap();
        for name in Part::ALL.map(Part::file_name) {
            fs::write(folder.path().join(name), form(&sample(name))).unwrap();
        }
        assert_eq!(peek(folder.path()), (sample_profile(), Vec::new()));
    }
}

#[test]
fn a_bad_value_is_named_and_costs_only_itself() {
    let folder = saved();
    edit(&folder, "settings.json", |file| {
        file["master_volume"] = json!(7);
        file["gore"] = json!("no");
        file["difficulty"] = json!("brutal");
        file["assists"]["game_speed"] = json!(0);
    });
    edit(&folder, "controls.json", |file| file["bindings"]["attack"][0]["control"] = json!({"pad": "z"}));
    edit(&folder, "records.json", |file| file["best_runs"][1]["kills"] = json!(-3));
    edit(&folder, "progress.json", |file| file["achievements"]["late"] = json!("tuesday"));
    let before = fs::read(folder.path().join("settings.json")).unwrap();
    let (opened, warnings) = play(folder.path(), |_| {});

    let mut expected = sample_profile();
    (expected.settings.master_volume, expected.settings.gore) = (1.0, true);
    (expected.settings.difficulty, expected.settings.assists.game_speed) = (Default::default(), 0.5);
    expected.controls.bindings.get_mut(&Action::Attack).unwrap().remove(0);
    expected.records.best_runs[1].kills = 0;
    assert_eq!(opened, expected);
    for words in [
        "master_volume must be from 0 to 1, but is 7; using 1",
        "gore cannot be \"no\" (it must be true or false); using true",
        "one of \"easy\", \"medium\", \"hard\"",
        "assists.game_speed must be from 0.5 to 1",
        "bindings.attack 1 cannot be",
        "best_runs 2.kills cannot be -3",
        "achievements.late cannot be \"tuesday\"",
    ] {
        assert!(warnings.contains(words), "{words} is not in {warnings}");
    }
    assert_eq!(fs::read(folder.path().join("settings.json.damaged-1")).unwrap(), before);
    assert_eq!(play(folder.path(), |_| {}), (expected, String::new()));
}

#[test]
fn a_key_may_be_written_in_any_case_but_must_exist() {
    let folder = saved();
    edit(&folder, "controls.json", |file| {
        file["bindings"]["heavy"] =
            json!([{"control": {"key": "Spacebar"}}, {"control": {"key": "left ctrl"}}]);
    });
    let (opened, warnings) = play(folder.path(), |_| {});
    assert_eq!(
        json!(opened.controls.of(Action::Heavy)),
        json!([{"control": {"key": "Left Ctrl"}, "with": null}])
    );
    assert!(
        warnings.contains("bindings.heavy has \"Spacebar\", which is not the name of a key"),
        "{warnings}"
    );
    assert_eq!(play(folder.path(), |_| {}), (opened, String::new()));
}

#[test]
fn a_folder_that_cannot_be_made_gets_one_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (opened, warnings) = play(&file.path().join("saves"), |profile| profile.settings.gore = false);
    assert_eq!(opened, Profile::default());
    assert!(warnings.starts_with("Cannot save in") && warnings.lines().count() == 1, "{warnings}");
}

#[cfg(target_os = "linux")]
mod in_a_child;
