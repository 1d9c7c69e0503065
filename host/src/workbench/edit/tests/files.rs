//! What an edit does to the files.

use std::cell::{Cell, RefCell};

use paperwick_content::text::decode;
use paperwick_ron::{Kind, quote};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::super::fields::spell;
use super::*;

fn recoil() -> Place {
    place("rules.ron", "parry.recoil")
}

fn rearm() -> Place {
    place("rules.ron", "parry.rearm")
}

fn recoded(file: usize, text: &str) -> Vec<u8> {
    match file % 3 {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

#[test]
fn after_any_panel_edit_the_file_parses_to_the_new_value_and_every_other_byte_is_unchanged() {
    let with_line_ends = |file: usize, bytes| {
        recoded(file, &String::from_utf8(bytes).unwrap().replace('\n', ["\n", "\r\n"][file % 2]))
    };
    let (bench, taken) = (RefCell::new(Bench::with(with_line_ends)), Cell::new(0));
    let config =
        Config { cases: 40, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let files = Source::read(None).unwrap().files;
    let edits = (any::<Index>(), any::<Index>(), -0.5..1.5_f64);
    let outcome = TestRunner::new(config).run(&edits, |(file, leaf, factor)| {
        let bench = &mut *bench.borrow_mut();
        let sheet = file.get(&bench.panel.editor.sheets);
        // A word list is a file but no sheet.
        let file = files.iter().position(|file| file.path == sheet.file.path).unwrap();
        let document = sheet.document.clone().unwrap();
        let leaves: Vec<_> = document.values().filter(|value| !value.is_group()).collect();
        prop_assume!(!leaves.is_empty());
        let old = *leaf.get(&leaves);
        let place = Place::of(&sheet.file.path, old);
        let hint = bench.panel.hints.1.of(&bench.panel.editor.sheets, &place.file, old);
        let new = match (old.kind(), hint.choices.iter().find(|&choice| choice != old.source())) {
            (Kind::Number, _) => {
                spell(old.number().unwrap() * factor + 1.0, hint.places(old), old.places() > 0)
            }
            (Kind::Bool, _) => (old.source() == "false").to_string(),
            (_, Some(choice)) => choice.clone(),
            _ => quote("a \"new\" wörd"),
        };
        let before = bench.bytes(&place);
        bench.change(&place, &new);
        bench.frames([]);
        let after = bench.bytes(&place);
        if bench.panel.editor.refusal.is_some() || new.parse().ok().is_some_and(|it| old.number() == Some(it))
        {
            prop_assert!(after == before, "{place} changed");
            return Ok(());
        }
        taken.set(taken.get() + 1);
        let (text, span) = (document.text(), old.span());
        prop_assert!(
            after == recoded(file, &[&text[..span.start], &new, &text[span.end..]].concat()),
            "{place}"
        );
        prop_assert_eq!(value(decode(&place.file, &after).unwrap().as_bytes(), &place), Some(new.clone()));
        prop_assert_eq!(bench.running(&place), Some(new));
        Ok(())
    });
    outcome.unwrap();
    let bench = &mut *bench.borrow_mut();
    assert!(taken.get() >= 15, "only {} edits were taken", taken.get());
    Source::read(Some(bench.folder.path())).unwrap().open().unwrap();
}

#[test]
fn the_panel_can_read_every_file_that_ships() {
    for file in Source::read(None).unwrap().files.into_iter().filter(|file| file.path.ends_with(".ron")) {
        let document = Document::parse(&file.bytes).unwrap_or_else(|error| panic!("{}: {error}", file.path));
        assert!(document.to_bytes() == file.bytes, "{}", file.path);
    }
}

#[test]
fn an_outside_edit_to_another_value_of_the_file_survives_a_save_and_its_undo() {
    let mut bench = Bench::new();
    let old = bench.saved(&recoil());
    bench.change(&recoil(), "77");
    bench.edit_outside(&rearm(), "3");
    bench.frames([]);
    for read in [Bench::saved, Bench::running] {
        assert_eq!([recoil(), rearm()].map(|place| read(&bench, &place).unwrap()), ["77", "3"]);
    }
    bench.key(Modifiers::COMMAND, Key::Z);
    assert_eq!([bench.saved(&recoil()), bench.saved(&rearm())], [old, Some("3".into())]);
}

#[test]
fn an_outside_edit_to_the_same_value_stands_until_the_person_chooses() {
    let mut bench = Bench::new();
    bench.change(&recoil(), "77");
    bench.edit_outside(&recoil(), "55");
    bench.frames([]);
    assert_eq!([bench.saved(&recoil()).unwrap(), bench.running(&recoil()).unwrap()], ["55", "55"]);
    assert!(bench.says("to 77. In the file it is now 55") && bench.panel.is_unsaved());
    bench.click(bench.text("Use mine"));
    assert_eq!((bench.saved(&recoil()).unwrap(), bench.panel.is_unsaved()), ("77".into(), false));

    bench.edit_outside(&recoil(), "66");
    bench.watcher_notices();
    bench.key(Modifiers::COMMAND, Key::Z);
    assert!(bench.says("Not undone"));
    assert_eq!(bench.saved(&recoil()).unwrap(), "66");
}

#[test]
fn an_edit_that_cannot_be_saved_stays_in_the_game_and_in_sight_until_it_can() {
    let mut bench = Bench::new();
    let (path, bytes) = (bench.path(&recoil()), bench.bytes(&recoil()));
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&path, locked).unwrap();
    bench.change(&recoil(), "77");
    bench.frames([]);
    bench.watcher_notices();
    bench.frames([]);
    assert!(bench.says("read-only") && bench.bytes(&recoil()) == bytes);
    assert_eq!(bench.running(&recoil()).unwrap(), "77");

    // Halfway through another program's save.
    fs::set_permissions(&path, writable).unwrap();
    fs::write(&path, &bytes[..200]).unwrap();
    bench.click(bench.text("Try again"));
    assert!(bench.says("1 not saved") && bench.bytes(&recoil()) == bytes[..200]);
    fs::write(&path, &bytes).unwrap();
    bench.watcher_notices();
    bench.frames([]);
    assert_eq!((bench.saved(&recoil()).unwrap(), bench.says("not saved")), ("77".into(), false));
}

#[test]
fn quitting_in_the_middle_of_a_drag_saves_it() {
    let mut bench = Bench::new();
    bench.change(&recoil(), "77");
    bench.panel = Panel::new(Home::Content(PathBuf::new()));
    assert_eq!(bench.saved(&recoil()).unwrap(), "77");
}

#[test]
fn a_bad_value_from_outside_can_be_put_right_in_the_panel() {
    let (mut bench, health) = (Bench::new(), place("fighters/heron.ron", "health"));
    bench.edit_outside(&health, "-5");
    bench.watcher_notices();
    bench.find("fighters/heron health");
    bench.click(bench.text("-5"));
    bench.enter("90");
    assert_eq!([bench.saved(&health).unwrap(), bench.running(&health).unwrap()], ["90", "90"]);
}

#[test]
fn an_edit_leaves_the_players_own_word_list_in_the_game() {
    let mut bench = Bench::new();
    let list = bench.folder.path().join(paperwick_content::inkroad::DICTIONARY);
    let source = bench.game.newest_source().with_words(Some(&list)).unwrap();
    bench.game.update(paperwick_app::live::Update::Amended(source), &mut bench.notices);
    bench.change(&recoil(), "77");
    bench.frames([]);
    assert_eq!(bench.running(&recoil()).unwrap(), "77");
    assert_eq!(bench.game.newest_source().words, Some(list));
}
