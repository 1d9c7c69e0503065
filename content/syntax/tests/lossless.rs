//! The `ron` crate is the judge of what a text means.

use paperwick_ron::{Document, Kind, MOST_BYTES, MOST_DEPTH, quote};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use ron::Value as Meaning;

fn parse(text: &str) -> Document {
    Document::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn meaning(text: &str) -> Meaning {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    ron::from_str(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn at<'a>(mut value: &'a mut Meaning, path: &[String]) -> &'a mut Meaning {
    while let Meaning::Option(Some(inner)) = value {
        value = inner;
    }
    match (value, path) {
        (value, []) => value,
        (Meaning::Seq(items), [index, rest @ ..]) => at(&mut items[index.parse::<usize>().unwrap()], rest),
        (Meaning::Map(map), [key, rest @ ..]) => {
            at(map.get_mut(&Meaning::String(key.clone())).unwrap(), rest)
        }
        (value, _) => panic!("{value:?} has no {path:?}"),
    }
}

fn blank() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "",
            "",
            " ",
            "\n    ",
            "\r\n\t",
            "\r",
            " // a: (1, \"é\n",
            " // */ [\r\n  ",
            " /* ) /* 2 */ ' */ ",
            "\u{2028}",
        ][..],
    )
}

fn word() -> impl Strategy<Value = String> {
    let odd = [
        "1_000",
        "0xfe",
        "-0b11",
        "+4",
        "5u8",
        "1.",
        ".5",
        "2.50f32",
        "1e-3",
        "true",
        "None",
        "Cut",
        "r#raw",
        "'x'",
        "'\\''",
        "'\"'",
        "b\"\\x00)\"",
        "r\"\\\"",
        "r##\"a\"# // b\"##",
        "\"\\u{1f525}\\x41\\\n  z\"",
        "\"/* ,\"",
        "\"\"",
    ];
    prop_oneof![
        select(odd.to_vec()).prop_map(String::from),
        any::<i16>().prop_map(|number| number.to_string()),
        any::<i16>().prop_map(|number| format!("{:.2}", f32::from(number) / 100.0)),
        "[a-z\"\\\\\n\t🔥é ]{0,5}".prop_map(|text| quote(&text)),
    ]
}

fn text() -> impl Strategy<Value = String> {
    let value = word().prop_recursive(4, 30, 4, |inner| {
        let entries = prop::collection::vec((blank(), blank(), inner.clone(), blank()), 0..4);
        let group = (0..5, entries, any::<bool>(), blank()).prop_map(|(form, entries, comma, last)| {
            let (opening, closing) = [("[", "]"), ("(", ")"), ("(", ")"), ("Named (", ")"), ("{", "}")][form as usize];
            let entry = |(index, (before, between, value, after)): (usize, &(&str, &str, String, &str))| match form {
                0 | 1 => format!("{before}{value}{after}"),
                2 | 3 => format!("{before}f{index}{between}:{between}{value}{after}"),
                _ => format!("{before}\"k.{index}\":{between}{value}{after}"),
            };
            let comma = if comma && !entries.is_empty() { "," } else { "" };
            let entries: Vec<String> = entries.iter().enumerate().map(entry).collect();
            format!("{opening}{}{comma}{last}{closing}", entries.join(","))
        });
        prop_oneof![5 => group, 1 => (inner, blank()).prop_map(|(inner, blank)| format!("Some({blank}{inner})"))]
    });
    let head = select(&["", "// head\n", "#![enable(implicit_some)]\n"][..]);
    (head, value, blank()).prop_map(|(head, value, tail)| format!("{head}[{value}]{tail}"))
}

fn encode(text: &str, form: u8) -> Vec<u8> {
    let text = if form > 0 { format!("\u{feff}{text}") } else { text.to_owned() };
    match form / 2 {
        0 => text.into_bytes(),
        1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn after_any_edit_the_file_means_the_new_value_and_every_other_byte_is_unchanged(
        text in text(), form in 0..6_u8, which: Index, new in word(),
    ) {
        let mut document = Document::parse(&encode(&text, form)).unwrap();
        prop_assert_eq!(document.to_bytes(), encode(&text, form));
        let value = document.value(1 + which.index(document.values().len() - 1));
        let (path, span, mut expected) = (value.path(), value.span(), meaning(&text));
        prop_assert_eq!(&*at(&mut expected, &path), &meaning(value.source()));
        match meaning(value.source()) {
            Meaning::Number(number) => prop_assert_eq!(value.number().unwrap() as f32, number.into_f64() as f32),
            Meaning::String(string) => prop_assert_eq!(value.text().unwrap(), string),
            _ => {}
        }
        *at(&mut expected, &path) = meaning(&new);

        document.set(&path, &new).unwrap();
        prop_assert_eq!(meaning(document.text()), expected);
        let kept = format!("{}{new}{}", &text[..span.start], &text[span.end..]);
        prop_assert_eq!(document.to_bytes(), encode(&kept, form));
    }

    #[test]
    fn an_added_field_is_one_insertion_and_removing_it_restores_every_byte(text in text(), new in word()) {
        let original = parse(&text);
        for parent in original.values().filter(|value| value.kind() == Kind::Struct) {
            let (mut document, mut expected) = (original.clone(), meaning(&text));
            let path = [parent.path(), vec!["added".into()]].concat();
            let Meaning::Map(fields) = at(&mut expected, &parent.path()) else { panic!("not a struct") };
            fields.insert("added", meaning(&new));
            document.set(&path, &new).unwrap();
            prop_assert_eq!(meaning(document.text()), expected);
            let same = text.bytes().zip(document.text().bytes()).take_while(|(old, new)| old == new).count();
            prop_assert!(document.text().as_bytes().ends_with(&text.as_bytes()[same..]));
            document.remove(&path).unwrap();
            prop_assert_eq!(document.text(), &text);
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_but_never_panics(text in text(), from: Index, length in 0..9_usize) {
        let from = from.index(text.len());
        let bytes = [&text.as_bytes()[..from], &text.as_bytes()[(from + length).min(text.len())..]].concat();
        if let Ok(document) = Document::parse(&bytes) {
            document.values().for_each(|value| drop((value.path(), value.comment(), value.text(), value.places())));
            prop_assert_eq!(document.to_bytes(), bytes);
        }
    }
}

#[test]
fn a_new_field_is_written_in_the_style_of_its_neighbours() {
    let with = |text: &str| {
        let mut document = parse(text);
        document.set(&["b"], "2").unwrap();
        document.text().to_owned()
    };
    assert_eq!(with("(a: Some(1))"), "(a: Some(1), b: 2)");
    assert_eq!(with("(\r\n\ta: 1, // one\r\n)"), "(\r\n\ta: 1, // one\r\n\tb: 2,\r\n)");
    assert_eq!(with("()"), "(b: 2)");
}

#[test]
fn merging_a_pair_rewrites_only_the_number_that_differs() {
    let mut document = parse("(hand: (-125.0, /* reach */ 1))");
    document.merge(&["hand"], "(-125, 0.9)").unwrap();
    assert_eq!(document.text(), "(hand: (-125.0, /* reach */ 0.9))");
}

#[test]
fn what_is_not_exactly_one_value_is_refused_and_changes_nothing() {
    let mut document = parse("(a: 1, b: [2])");
    for source in ["", "1, c: 3", "1 // rest", "/* */ 1", "\"open", "(1", "1)", "#![enable(implicit_some)] 1"]
    {
        assert!(document.set(&["a"], source).is_err(), "{source}");
    }
    for path in [&["b", "1"][..], &["a", "x"], &["c", "d"], &["c: 1, d"]] {
        assert!(document.set(path, "1").is_err(), "{path:?}");
    }
    assert_eq!(document.text(), "(a: 1, b: [2])");
}

#[test]
fn a_value_has_the_comments_above_it_and_beside_it() {
    let document = parse(
        "// The file.\n(\n  a: 1, // first,\n        // continued\n  b: 2,\n  // Above `d`,\n  // twice.\n  c: (d: 3), // Beside.\n  // Loose.\n\n  e: 4,\n)",
    );
    let comment = |path: &[&str]| document.find(path).unwrap().comment();
    let found = [&[][..], &["a"], &["b"], &["c"], &["c", "d"], &["e"]].map(comment);
    assert_eq!(found, ["The file.", "first, continued", "", "Above `d`, twice. Beside.", "", ""]);
    assert_eq!(document.find(&["c", "d"]).unwrap().mentions(), ["Above `d`, twice."]);
}

#[test]
fn a_file_past_the_limits_or_broken_is_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Document::parse(bytes).unwrap_err().to_string();
    let nested = |depth: usize| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    parse(&nested(MOST_DEPTH));
    assert!(ron::from_str::<Meaning>(&nested(MOST_DEPTH + 1)).is_err());
    assert!(refusal(nested(100_000).as_bytes()).contains("nested more than 128"));
    assert!(refusal(&vec![b' '; MOST_BYTES + 1]).contains("16 MiB"));
    assert!(refusal(b"(a: \"\xe9\")").contains("UTF-8"));
    assert_eq!(refusal(b"(\r\n  a: 1 b: 2)"), "expected `)` at line 2, column 8");
}

#[test]
fn a_search_finds_values_by_path_first_and_then_by_comment_or_value() {
    let document =
        parse("{\n\"chop\": (windup: 3, hit: (cue: \"Wind\")),\n\"jab\": (windup: 2), // a quick chop\n}");
    let paths = |query| {
        let found = document.search("moves/tatter.ron", query);
        let path = |index| document.value(index).path().join(".");
        [found.named, found.mentioned].map(|found| found.into_iter().map(path).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(paths("Tatter WIND"), ["chop.windup jab.windup", "chop.hit.cue"]);
    assert_eq!(paths("chop"), ["chop", "jab"]);
    assert_eq!(paths("chop.hit"), ["chop.hit", ""]);
    assert_eq!(paths("heron windup"), ["", ""]);
}
