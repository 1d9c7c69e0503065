//! Sound content that is wrong, and content that is only extreme.

use paperwick_api::audio::{Filter, Layer, Library, Source};
use paperwick_api::id::MaterialId;
use proptest::prelude::*;
use proptest::sample::select;

use crate::studio::*;

/// Replaces the first `old` in a shipped file, and expects one problem, on the line of the change.
#[track_caller]
fn assert_reported(path: &str, old: &str, new: &str, cause: &str) {
    let text = shipped_text(path);
    let line = text[..text.find(old).expect(old)].matches('\n').count() + 1;
    let problems = load_with(&[(path, &text.replacen(old, new, 1))]).map(drop).expect_err(new);
    let is_it = |problem: &&paperwick_api::source::Problem| problem.cause.contains(cause);
    let problem = problems.iter().find(is_it).unwrap_or_else(|| panic!("{new}: {problems:#?}"));
    assert_eq!((problem.file.as_str(), problem.line), (path, line), "{problems:#?}");
}

#[test]
fn a_cue_needs_a_sound_and_a_sound_needs_a_cue() {
    assert_reported(
        "cues/menus.ron",
        "\"menu_back\"",
        "\"sneeze\": (), \"menu_back\"",
        "\"sneeze\" has no sound",
    );
    assert_reported("sounds/menus.ron", "\"menu_back\"", "\"menu_bak\"", "no cue named \"menu_bak\"");
    assert_reported("stingers/menus.ron", "\"menu_back\"", "\"menu_bak\"", "no cue named \"menu_bak\"");
}

const THEME: &str = r#"(
    steps: 16,
    players: [
        (line: "a", instrument: "flute"),
        (line: "b", instrument: "strings", ranks: (1, 5)),
    ],
    order: ["one", "two"],
    sections: {
        "one": {
            "chords": "Gm | Eb",
            "a": "D4 G4",
        },
        "two": {
            "like": "one",
            "b": "1 2 | 3 4",
        },
    },
)"#;

#[test]
fn a_fault_in_a_theme_is_reported_once_on_its_own_line() {
    assert!(load_with(&[("music/t.ron", THEME)]).is_ok());
    for (old, new, line, cause) in [
        ("16", "0", 2, "from 4 to 32 sixteenths"),
        ("\"flute\"", "\"flut\"", 4, "did you mean \"flute\""),
        ("(1, 5)", "(4, 2)", 5, "from a lower to a higher"),
        ("ranks", "pan: 3, ranks", 5, "pan must be from -1 to 1"),
        ("[\"one\", \"two\"]", "[\"one\", \"tow\"]", 7, "no section named \"tow\""),
        ("[\"one\", \"two\"]", "[]", 7, "at least one section"),
        ("Gm | Eb", "Gm | C", 10, "bar 2 (\"C\"): \"C\" is not a chord"),
        ("D4 G4", "D4 F4", 11, "\"F4\" is not in the tuning"),
        ("\"like\": \"one\"", "\"like\": \"two\"", 14, "in a circle"),
        ("\"like\": \"one\"", "\"like\": \"one\", \"c\": \"x\"", 14, "no player plays a line named \"c\""),
        ("\"like\": \"one\",", "", 13, "needs \"chords\""),
        ("1 2 | 3 4", "1 | 2 | 3", 15, "3 bars, which do not divide the 2"),
        ("\"b\": \"1 2 | 3 4\",", "\"b\": \"1\",\n\"b\": \"2\",", 16, "\"b\" is here twice"),
    ] {
        let problems = load_with(&[("music/t.ron", &THEME.replacen(old, new, 1))]).map(drop).expect_err(new);
        assert!(problems.len() == 1 && problems[0].cause.contains(cause), "{new}: {problems:#?}");
        assert_eq!(problems[0].line, line, "{problems:#?}");
    }
}

#[test]
fn a_number_out_of_range_is_reported_where_it_stands() {
    let sounds = "{\"t\": (layers: [\n(source: Sine),\n(source: Noise,\nfilter: Low([], 1),\nenvelope: (1, 0, 0)),\n])}";
    let problems = load_with(&[("cues/t.ron", "{\"t\": ()}"), ("sounds/t.ron", sounds)]).err().unwrap();
    let found: Vec<_> = problems.iter().map(|problem| (problem.line, problem.cause.as_str())).collect();
    let expected =
        [(4, "a filter has one, two or three cutoffs"), (5, "envelope must be from 3 to 20000, but is 0")];
    assert_eq!(found, expected);
    assert_reported("band.ron", "base: 116", "base: 0", "must be from 30 to 300");
    assert_reported("band.ron", "293.66", "29.366", "D4 must be above 233.08");
    assert_reported("band.ron", "D3 A3 D4 G4 A4 D5", "D3 A3", "a chord has 6 notes");
    assert_reported("mix.ron", "ceiling: -1", "ceiling: 3", "from -24 to 0");
    assert_reported("materials/common.ron", "(1.18, -5, 1.2)", "(1.18, -5, 0)", "a mode's fade");
    assert_reported("stingers/run.ron", "x . X .", "x . X", "3 words do not divide");
}

/// Every field at one end of its range or the other.
fn extreme_layer() -> impl Strategy<Value = Layer> {
    let either = |low: f32, high: f32| select(vec![low, high]);
    let sources = select(vec![
        Source::Sine,
        Source::Saw,
        Source::Square,
        Source::Noise,
        Source::Crackle(1.0),
        Source::Crackle(8000.0),
        Source::Bubbles(400.0),
        Source::Struck(MaterialId::named("steel")),
        Source::Plucked { bright: 0.0, pick: 0.05 },
        Source::Plucked { bright: 1.0, pick: 0.5 },
        Source::Flute { bright: 1.0, breath: 1.0 },
    ]);
    let filter = (0..4, prop::collection::vec(either(20.0, 20_000.0), 1..=3), either(0.3, 40.0));
    let pitch = (either(20.0, 20_000.0), either(0.125, 32.0), either(-48.0, 48.0), either(0.0, 20_000.0));
    let envelope = (either(0.0, 300.0), either(0.0, 20_000.0), either(3.0, 20_000.0));
    (sources, filter, pitch, envelope, either(-48.0, 48.0), either(0.0, 1.0)).prop_map(
        |(source, (pass, cutoffs, q), (hz, ratio, bend, bend_ms), envelope, glide, most)| Layer {
            source,
            level: 24.0,
            hz: Some(hz),
            ratio,
            bend: (bend, bend_ms),
            glide,
            vibrato: (100.0, 12.0 * most),
            flutter: (100.0, most),
            filter: [Filter::Low, Filter::Band, Filter::High].get(pass as usize).map(|pass| pass(cutoffs, q)),
            drive: 20.0 * most,
            envelope,
            ..Layer::default()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_layer_that_passes_the_checks_breaks_the_mixer(
        layer in extreme_layer(),
        rate in select(vec![8000, 48_000, 192_000]),
    ) {
        let mut library = Library { themes: Vec::new(), ..shipped() };
        let (id, sound) = &mut library.sounds[0];
        (sound.level, sound.vary, sound.layers) = (24.0, 12.0, vec![layer]);
        let sound = paperwick_api::audio::SoundCue { cue: *id, pan: 0.0, gain: 1.0 };
        prop_assert!(Studio::at_rate(library, FULL, rate).play(&[sound], 0.6).peak() < 0.9);
    }
}
