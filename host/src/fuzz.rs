//! Real files, mangled at random, through each parser that we wrote. It may refuse them, and must not panic.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use std::fs;
use std::sync::{Arc, LazyLock};

use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::profile::Profile;
use paperwick_api::setup::{BotKind, MatchSetup, Mode, Start};
use paperwick_app::content::Source;
use paperwick_app::history::Played;
use paperwick_app::recording::{Playback, Recorder};
use paperwick_content::inkroad::DICTIONARY;
use paperwick_content::memo::{self, Memo};
use paperwick_session::Session;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tempfile::NamedTempFile;

use crate::cli::{Globals, MatchArgs};
use crate::headless::Headless;

static SHIPPED: LazyLock<(Arc<Memo>, Source)> = LazyLock::new(|| (memo::keep(), Source::read(None).unwrap()));

static RECORDING: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let args = MatchArgs { mode: Some(Mode::Duel), bot: Some(BotKind::Masher), ..MatchArgs::default() };
    let (file, mut game) =
        (NamedTempFile::new().unwrap(), Headless::open(&Globals::default(), &args).unwrap());
    let mut recorder = Recorder::create(file.path(), &args.setup(MatchSetup::default()), &SHIPPED.1).unwrap();
    for _ in 0..40 {
        let played = game.step().played.unwrap();
        recorder.record(Played { input: played, checksum: game.session.checksum() }).unwrap();
    }
    recorder.finish().unwrap();
    fs::read(file.path()).unwrap()
});

const JUNK: &[&str] = &[
    "(", ")", "[", "]", "{", "}", "\"", "'", "\\", ",", ":", "\n", "\r", "\0", "//", "/*", "r#", "r#\"",
    "#![", "é", "\u{301}", "\u{feff}", "字", "\\u{", "\\ud800", "->", "==", "*", "|", "~", "@", "null",
    "None", "Some(",
];
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "0.0",
    "1e-30",
    "255",
    "256",
    "65536",
    "999999999",
    "-999999999",
    "4294967295",
    "1e39",
    "NaN",
];

#[derive(Clone, Debug)]
enum Edit {
    Byte(u8),
    Insert(&'static str),
    Remove(usize),
    Repeat(usize),
    Cut,
    /// Replaces the next one. This leaves a file that parses, and so reaches what lies behind the parser.
    Number(&'static str),
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        1 => any::<u8>().prop_map(Edit::Byte),
        3 => select(JUNK).prop_map(Edit::Insert),
        2 => (1..60_usize).prop_map(Edit::Remove),
        2 => (1..200_usize).prop_map(Edit::Repeat),
        1 => Just(Edit::Cut),
        9 => select(NUMBERS).prop_map(Edit::Number),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

fn mangled(bytes: &[u8], edits: &[(Index, Edit)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (place, edit) in edits {
        let at = place.index(bytes.len() + 1);
        let span = |length: usize| at..(at + length).min(bytes.len());
        let (old, new) = match *edit {
            Edit::Byte(byte) => (span(1), vec![byte]),
            Edit::Insert(junk) => (span(0), junk.into()),
            Edit::Remove(length) => (span(length), Vec::new()),
            Edit::Repeat(length) => (span(0), bytes[span(length)].to_vec()),
            Edit::Cut => (at..bytes.len(), Vec::new()),
            Edit::Number(number) => {
                let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.');
                (start..start + digits.count(), number.into())
            }
        };
        bytes.splice(old, new);
    }
    bytes
}

/// Opens the content with one of the files that `ending` picks mangled. A refusal must name a place.
fn open_mangled(ending: &str, which: Index, edits: &[(Index, Edit)]) -> Option<Session> {
    let mut files = SHIPPED.1.files.clone();
    let mut fitting: Vec<_> = files.iter_mut().filter(|file| file.path.ends_with(ending)).collect();
    let file = which.get_mut(&mut fitting);
    let before = std::mem::take(&mut file.bytes);
    file.bytes = mangled(&before, edits);
    // Shown only for a case that fails.
    let (before, after) = (String::from_utf8_lossy(&before), String::from_utf8_lossy(&file.bytes));
    let changed = after.lines().zip(before.lines()).filter(|(new, old)| new != old);
    changed.take(3).for_each(|(new, _)| println!("{}: {new}", file.path));
    let problems = match Session::open(&files, paperwick_linked::MODULES) {
        Ok(session) => return Some(session),
        Err(problems) => problems,
    };
    assert!(!problems.is_empty());
    assert!(problems.iter().all(|it| it.line > 0 && it.column > 0 && !it.cause.is_empty()), "{problems:?}");
    None
}

fn play(session: Session, setup: MatchSetup) {
    let start = Start { profile: Profile::default(), seed: 1, setup: Some(setup) };
    let Ok(mut game) = Headless::start(session, &start) else { return };
    for _ in 0..8 {
        (0..40).for_each(|_| _ = game.step());
        game.session.view(&Viewpoint::default(), &mut DrawList::default());
    }
}

fn typed_run() -> MatchSetup {
    MatchSetup { mode: Mode::Inkroad, bot: Some(BotKind::Typist), ..MatchSetup::default() }
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_recording_is_refused_or_plays(edits in edits()) {
        let file = NamedTempFile::new().unwrap();
        fs::write(file.path(), mangled(&RECORDING, &edits)).unwrap();
        let Ok(mut playback) = Playback::open(file.path(), &SHIPPED.1) else { return Ok(()) };
        let start = Start { profile: Profile::default(), seed: 1, setup: Some(playback.setup().clone()) };
        let Ok(mut game) = Headless::start(SHIPPED.1.open().unwrap(), &start) else { return Ok(()) };
        while let Some(input) = playback.input() {
            game.step_with(&input);
            if playback.verify(game.session.checksum()).is_err() {
                break;
            }
        }
    }

    #[test]
    fn a_story_is_refused_or_plays(which: Index, edits in edits()) {
        open_mangled(".story", which, &edits).into_iter().for_each(|session| play(session, typed_run()));
    }

    #[test]
    fn a_word_list_is_refused_or_plays(which: Index, edits in edits()) {
        open_mangled(DICTIONARY, which, &edits).into_iter().for_each(|session| play(session, typed_run()));
    }

    #[test]
    fn a_ron_file_is_refused_or_plays(which: Index, edits in edits(), mode in select(<Mode as strum::VariantArray>::VARIANTS)) {
        let bot = Some(if mode == Mode::Inkroad { BotKind::Typist } else { BotKind::Expert });
        let setup = MatchSetup { mode, bot, ..MatchSetup::default() };
        open_mangled(".ron", which, &edits).into_iter().for_each(|session| play(session, setup.clone()));
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_ron_editor_gives_back_every_byte_and_leaves_only_what_it_can_read(
        which: Index, edits in edits(), place: Index, new in select([JUNK, NUMBERS].concat()),
    ) {
        use paperwick_ron::Document;
        let bytes = mangled(&which.get(&SHIPPED.1.files).bytes, &edits);
        let Ok(mut document) = Document::parse(&bytes) else { return Ok(()) };
        prop_assert_eq!(&document.to_bytes(), &bytes);
        let path = document.value(place.index(document.values().len())).path();
        match document.set(&path, new) {
            Ok(()) => prop_assert!(Document::parse(&document.to_bytes()).is_ok()),
            Err(_) => prop_assert_eq!(&document.to_bytes(), &bytes),
        }
        let _ = document.remove(&path);
        prop_assert!(Document::parse(&document.to_bytes()).is_ok());
    }
}
