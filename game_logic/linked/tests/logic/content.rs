//! Content as people really write and save it: each fault gets its file, line, column and cause.

use paperwick_api::id::MoveId;
use paperwick_api::source::{Problem, SourceFile};
use paperwick_content::text::parse_ron;
use paperwick_linked::{MODULES, load_content};
use paperwick_session::scenario;

use crate::bout::{CONTENT, files_in};
use crate::shipped::SHIPPED_FILES;

fn text_of(path: &str) -> String {
    String::from_utf8(SHIPPED_FILES.iter().find(|file| file.path == path).unwrap().bytes.clone()).unwrap()
}

fn problems_with(changed: &[(&str, &[u8])]) -> Vec<Problem> {
    let mut files = SHIPPED_FILES.clone();
    files.retain(|file| changed.iter().all(|(path, _)| *path != file.path));
    files.extend(changed.iter().map(|&(path, bytes)| SourceFile { path: path.into(), bytes: bytes.into() }));
    load_content(&files).err().unwrap_or_default()
}

const MOVES: &str = r#"// A comment with NaN and "quotes" in it.
{
    "poke": (
        clip: "wading_1",
        windup: 5, active: 4, recovery: 14,
        motion: (lunge: 240),
    ),
}
"#;

/// The one problem that an edit to `MOVES` causes.
#[track_caller]
fn assert_problem(from: &str, to: &str, place: (usize, usize), cause: &str) {
    assert!(MOVES.contains(from));
    let problems = problems_with(&[("moves/new.ron", MOVES.replace(from, to).as_bytes())]);
    let [problem] = &problems[..] else { panic!("{problems:#?}") };
    assert_eq!(
        (problem.file.as_str(), (problem.line, problem.column)),
        ("moves/new.ron", place),
        "{problem}"
    );
    assert!(problem.cause.contains(cause), "{problem}");
}

#[test]
fn the_shipped_content_loads_and_so_does_a_new_file() {
    assert_eq!(problems_with(&[("moves/new.ron", MOVES.as_bytes())]), []);
}

#[test]
fn a_typo_is_reported_where_it_stands() {
    assert_problem("recovery", "recovry", (5, 31), "recovry");
    assert_problem("lunge: 240", "lunge 240", (6, 24), "colon");
    assert_problem("motion", "moiton", (6, 9), "moiton");
}

#[test]
fn a_missing_reference_is_reported_with_the_nearest_name() {
    assert_problem(
        "wading_1",
        "wadng_1",
        (4, 16),
        "there is no clip named \"wadng_1\"; did you mean \"wading_1\"?",
    );
    assert_problem("\"wading_1\"", "12", (4, 15), "the name of a clip");
    assert_problem("\"wading_1\"", "wading_1", (4, 23), "the name of a clip");
}

#[test]
fn a_duration_must_be_whole_and_not_negative() {
    assert_problem("windup: 5", "windup: -5", (5, 17), "cannot be negative");
    assert_problem("windup: 5", "windup: 5.5", (5, 17), "not a whole number of ticks");
    assert_problem("active: 4", "active: 0", (5, 20), "at least 1 tick");
}

#[test]
fn nan_and_infinity_are_refused_in_any_field() {
    for number in ["NaN", "inf", "-inf", "1e39"] {
        assert_problem("240", number, (6, 25), "not a usable number");
    }
}

#[test]
fn a_name_used_twice_and_a_move_that_never_ends_are_refused() {
    assert_problem("\"poke\"", "\"plunge\"", (3, 5), "clashes with \"plunge\" in moves/heron.ron");
    assert_problem("motion: (lunge: 240)", "then: \"poke\"", (6, 9), "without end");
}

#[test]
fn faults_in_several_files_and_several_in_one_are_all_reported() {
    let two = MOVES.replace("wading_1", "nothing").replace("motion: (lunge: 240)", "cue: \"silence\"");
    let problems =
        problems_with(&[("moves/new.ron", two.as_bytes()), ("arts.ron", b""), ("fihgters/x.ron", b"()")]);
    let places: Vec<_> = problems.iter().map(|problem| (problem.file.as_str(), problem.line)).collect();
    assert_eq!(places, [("arts.ron", 1), ("fihgters/x.ron", 1), ("moves/new.ron", 4), ("moves/new.ron", 6)]);
}

#[test]
fn a_misspelt_field_or_a_bad_number_does_not_hide_the_faults_after_it() {
    let faulty = MOVES
        .replace("windup: 5, active: 4", "wndup: -50, active: 4.5")
        .replace("240)", "NaN), cue: \"silence\"");
    let problems = problems_with(&[("moves/new.ron", faulty.as_bytes())]);
    let places: Vec<_> = problems.iter().map(|problem| (problem.line, problem.column)).collect();
    assert_eq!(places, [(5, 9), (5, 16), (5, 29), (6, 25), (6, 37)], "{problems:#?}");
}

#[test]
fn content_that_could_not_start_a_match_or_cast_an_art_is_refused() {
    let mut files = SHIPPED_FILES.clone();
    files.retain(|file| file.path != "fighters/heron.ron");
    assert_eq!(load_content(&files).unwrap_err()[0].cause, "the game needs a fighter named \"heron\"");
    let arts = text_of("arts.ron").replace("cast_kitestring", "cast_crease");
    assert_eq!(
        problems_with(&[("arts.ron", arts.as_bytes())])[0].cause,
        "this move needs `deed: Cast(kitestring)`"
    );
}

#[test]
fn a_platform_that_an_enemy_cannot_reach_is_refused() {
    let bridge =
        text_of("arenas/bridge.ron").replace("platforms: [", "platforms: [(left: 10, right: 90, y: 0),");
    let problems = problems_with(&[("arenas/bridge.ron", bridge.as_bytes())]);
    assert!(problems.len() == 1 && problems[0].cause.contains("safe spot"), "{problems:?}");
}

#[test]
fn a_file_saved_any_usual_way_reads_as_the_clean_one() {
    let clean = text_of("rules.ron");
    let utf16 =
        |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    assert!(clean.contains("most: 100,") && clean.contains("buffer: 8,"));
    let variants = [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(format!("\u{feff}{}", clean.replace('\n', "\r\n")), u16::to_le_bytes),
        utf16(format!("\u{feff}{clean}"), u16::to_be_bytes),
        clean.trim_end().into(),
        format!("{clean}// a last comment with no newline").into_bytes(),
        clean.replace("most: 100,", "most: 100.0,").replace("buffer: 8,", "buffer: 8.0,").into_bytes(),
    ];
    for (index, bytes) in variants.into_iter().enumerate() {
        let mut files = SHIPPED_FILES.clone();
        files.iter_mut().find(|file| file.path == "rules.ron").unwrap().bytes = bytes;
        let rules = load_content(&files).map(|content| format!("{:?}", content.rules));
        assert_eq!(rules, Ok(format!("{:?}", crate::shipped::SHIPPED.rules)), "variant {index}");
    }
}

#[test]
fn a_file_in_an_old_encoding_is_refused_at_its_first_unreadable_letter() {
    let problems = problems_with(&[("moves/new.ron", b"{\n// caf\xe9\n}")]);
    assert_eq!(problems[0].to_string(), "moves/new.ron:2:7: this is not UTF-8 text; save as UTF-8");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked: Vec<u8> = MOVES.encode_utf16().flat_map(unit).collect();
        assert!(problems_with(&[("moves/new.ron", &unmarked)])[0].cause.ends_with("save as UTF-8"));
    }
}

#[test]
fn a_key_given_twice_is_refused_in_any_map_however_it_is_spelt() {
    let twice = |text: &str| {
        let problems = parse_ron::<()>("f", text).unwrap_err();
        problems.iter().map(Problem::to_string).filter(|it| it.contains("twice")).collect::<Vec<_>>()
    };
    assert_eq!(
        twice("(a: [{\"k\": 1,\n \"k\": 2}])"),
        ["f:2:2: \"k\" is here twice; the other is on line 1"]
    );
    for text in [r#"{"k": 1, "\u{6b}": 2}"#, r##"{"k": 1, r#"k"#: 2}"##, "{Cut: 1, r#Cut /* c */ : 2}"] {
        assert_eq!(twice(text).len(), 1, "{text}");
    }
    assert_eq!(twice(r#"{"k": {"k": (k: 1)}, "j": {"k": "k: {"}, /* "k": */ "i": ':'}"#), [""; 0]);

    // Every shipped file that is a map or has one: its first entry again, whatever the schema makes of it.
    let mut tried = 0;
    for file in SHIPPED_FILES.iter().filter(|file| file.path.starts_with("in") && file.path.ends_with(".ron"))
    {
        let text = text_of(&file.path);
        let Some((before, after)) = text.split_once("{\n") else { continue };
        let Some((key, _)) =
            after.lines().find(|line| !line.trim().starts_with("//")).and_then(|it| it.split_once(':'))
        else {
            continue;
        };
        let edited = format!("{before}{{\n{key}: (),\n{after}");
        let problems = problems_with(&[(&file.path, edited.as_bytes())]);
        assert!(problems.iter().any(|it| it.cause.contains("is here twice")), "{}: {problems:?}", file.path);
        tried += 1;
    }
    assert!(tried >= 3);
    let scenario = br#"(ticks: 5, expect: [(event: "spawn", with: {"id": 9, "id": 0})])"#;
    assert!(
        scenario::run("s", scenario, &CONTENT, &MODULES)
            .is_err_and(|it| it[0].cause.contains("is here twice"))
    );
}

#[test]
fn a_speaker_or_a_rigs_clip_given_twice_is_refused() {
    let story = format!("speaker Eel #000000\nspeaker Eel #ffffff\n{}", text_of("inkroad/upriver.story"));
    let problems = problems_with(&[("inkroad/upriver.story", story.as_bytes())]);
    assert_eq!(problems[0].to_string(), "inkroad/upriver.story:2:1: a line above gives Eel another colour");

    let rig = SHIPPED_FILES
        .iter()
        .find(|file| file.path.starts_with("rigs/") && text_of(&file.path).contains("instead: ["));
    let path = &rig.unwrap().path;
    let rig = text_of(path)
        .replace("instead: [", r#"instead: [("wading_1", "wading_2"), ("wading_1", "wading_3"),"#);
    assert_eq!(
        problems_with(&[(path, rig.as_bytes())])[0].cause,
        "entry 2 has the same clip as an earlier one"
    );
}

#[test]
fn a_merge_that_was_left_unfinished_is_named() {
    let conflict =
        "<<<<<<< HEAD\n        motion: (lunge: 240),\n=======\n        motion: (lunge: 9),\n>>>>>>> theirs";
    assert_problem("        motion: (lunge: 240),", conflict, (6, 1), "a merge has left a conflict");
    // On its own, the last marker would pass for narration.
    let story = text_of("inkroad/upriver.story") + "\n>>>>>>> theirs\n";
    assert!(problems_with(&[("inkroad/upriver.story", story.as_bytes())])[0].cause.contains("a merge"));
}

#[test]
fn comments_and_numbers_are_read_as_the_grammar_of_ron_has_them() {
    let poke = |from: &str, to: &str| {
        assert!(MOVES.contains(from));
        let new = SourceFile { path: "moves/new.ron".into(), bytes: MOVES.replace(from, to).into() };
        let content = load_content(&[SHIPPED_FILES.clone(), vec![new]].concat()).unwrap();
        format!("{:?}", content.moves[MoveId::named("poke")])
    };
    let plain = poke("5, active", "32, active");
    for windup in ["0x20", "0b10_0000", "0o40", "32u32", "+0x20", "/* a /* b */ inf */ 32", "/*/ NaN */ 32"] {
        assert_eq!(poke("5, active", &format!("{windup}, active")), plain, "{windup}");
    }
    assert_eq!(poke("240", "-0xF0"), poke("240", "-240"));
    assert_problem("240", "0xFFFFFFFF", (6, 25), "not a usable number");
    assert_problem("windup: 5, active: 4", "windup: 0x20, actve: 4", (5, 23), "actve");
    assert_eq!(parse_ron::<(String, f32)>("f", r#"(r"\", inf)"#).unwrap_err()[0].column, 8);
}

#[test]
fn every_scenario_in_the_repository_passes() {
    let files = files_in("tests/scenarios");
    assert!(!files.is_empty());
    let failures = |file: &SourceFile| {
        // One that stages what the first release lacks can only be played on today's content.
        let run = |content| scenario::run(&file.path, &file.bytes, content, &MODULES);
        run(&CONTENT).or_else(|_| run(&crate::shipped::SHIPPED)).map_or_else(|bad| bad, |it| it.failures)
    };
    let failures: Vec<String> = files.iter().flat_map(failures).map(|problem| problem.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_scenario_fails_at_the_expectation_that_is_not_met_and_refuses_one_that_could_not_fail() {
    let run = |expect: &str| {
        let text = format!("(ticks: 5, expect: [\n(event: \"spawn\"),\n{expect}])");
        let problems = scenario::run("s.ron", text.as_bytes(), &CONTENT, &MODULES)
            .map_or_else(|bad| bad, |it| it.failures);
        problems.iter().map(Problem::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        run("(event: \"parry\")"),
        ["s.ron:3:2: expected this \"parry\" at least once, and it came 0"]
    );
    assert_eq!(run("(event: \"pary\", times: 0)"), ["s.ron:3:2: there is no event named \"pary\""]);
    assert_eq!(
        run("(event: \"parry\", with: {\"di\": 0}, times: 0)"),
        ["s.ron:3:2: a \"parry\" event has no field \"di\""]
    );
    assert_eq!(
        run("(event: \"parry\", during: (4, 2), times: 0)"),
        ["s.ron:3:2: `during` covers no tick of the scenario"]
    );
    assert_eq!(
        run("(event: \"parry\", with: {\"source\": \"chp\"}, times: 0)"),
        ["s.ron:3:2: nothing in the content is named \"chp\""]
    );
}
