//! The dictionary, and a player's own list in its place.

use fontdue::{Font, FontSettings};
use paperwick_content::inkroad::letters::is_listable;
use paperwick_content::inkroad::{DICTIONARY, Dictionary};
use paperwick_content::text::decode;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const WORDS: [&str; 20] = [
    "año",
    "bär",
    "café",
    "d'art",
    "éclair",
    "fjord",
    "grün",
    "hôtel",
    "ice cream",
    "jig-saw",
    "lied",
    "mañana",
    "nœud",
    "über",
    "pâte",
    "quiz",
    "rêve",
    "straße",
    "três",
    "vin",
];

fn words_in(bytes: &[u8]) -> Result<Vec<String>, String> {
    let text = decode("list", bytes).map_err(|problem| problem.to_string())?;
    let dictionary = Dictionary::parse("list", &text).map_err(|problems| problems[0].to_string())?;
    let mut words: Vec<String> = dictionary.all().map(ToString::to_string).collect();
    words.sort();
    Ok(words)
}

#[test]
fn the_dictionary_is_ten_thousand_plain_words_with_none_that_is_left_out() {
    let dictionary = &CONTENT.inkroad.dictionary;
    assert_eq!(dictionary.all().count(), 10_000);
    assert!(dictionary.all().all(|word| word.bytes().all(|letter| letter.is_ascii_lowercase())));
    assert!((3..=11).all(|letters| dictionary.of_length(letters).len() > 200));
    let list = include_str!("../../../../../assets/words/left-out.txt");
    for unfit in list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
        let is_it = |word: &&paperwick_api::Name| match unfit.strip_suffix('*') {
            Some(stem) => word.starts_with(stem),
            None => word.strip_prefix(unfit).is_some_and(|ending| ["", "s"].contains(&ending)),
        };
        assert_eq!(dictionary.all().find(is_it), None);
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let (lines, mut expected) = (WORDS.join("\n"), WORDS);
    expected.sort();
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{lines}").encode_utf16().flat_map(order).collect();
    let variants: [Vec<u8>; 8] = [
        lines.clone().into(),
        format!("\u{feff}{}\r\n\r\n", WORDS.join(" \r\n\r\n\t")).into(),
        format!("{lines}\n{}", lines.to_uppercase().replace("STRASSE", "Straße")).into(),
        lines.replace('é', "e\u{301}").replace('\'', "\u{2019}").into(),
        format!(" {WORDS:#?}").replace(",\n]", "\n]").into(),
        format!("{WORDS:?}").replace('é', "\\u00e9").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(words_in(bytes).unwrap(), expected, "variant {index}");
    }
}

/// Thirty-nine words, none of which is a heading.
fn plain_words() -> Vec<String> {
    "bcdfghlmnprst"
        .chars()
        .flat_map(|first| ["ale", "ill", "ore"].map(|rest| format!("{first}{rest}")))
        .collect()
}

/// `top`, and then `row` for each word, with `{w}` the word, `{n}` its place and `{c}` a count.
fn list_of(top: &str, row: &str) -> String {
    let fill = |(index, word): (usize, &String)| {
        row.replace("{w}", word)
            .replace("{n}", &(index + 1).to_string())
            .replace("{c}", &(98_000 - 7 * index).to_string())
    };
    top.to_owned() + &plain_words().iter().enumerate().map(fill).collect::<String>()
}

fn json_of(top: &str, item: &str, end: &str) -> String {
    list_of(top, &format!("{item},")).trim_end_matches(',').to_owned() + end
}

fn remarks_on(text: &str) -> String {
    Dictionary::parse("list", text).unwrap().remarks.join(". ")
}

#[test]
fn a_list_gives_its_words_whatever_stands_round_them() {
    let lines = [
        ("Words for week 3: the river!\n-----\n\n", "{w}\n"),
        ("[Animals]\n# by length\n// and more\n", "{w}\n"),
        ("", "{w} {c}\n"),
        ("word count\n", "{w} 88,297\n"),
        ("", "  {c} {w}\n"),
        ("Rank  Word    Per million\n", "{n}   {w}     1.5e3\n"),
        ("", "{n} {w} noun {c}\n"),
        ("", "{n}. {w}\n"),
        ("", "{n}){w}\n"),
        ("", "#{n} {w}\n"),
        ("", "- {w}\n"),
        ("", "\u{2022} {w} (n.)\n"),
        ("", "{w} ({c})\n"),
        ("", "{w} - what it means, at some length\n"),
        ("", "{w}: what it means, at some length\n"),
        ("", "{w}={c}\n"),
        ("", "\"{w}\"\n"),
        ("", "'{w}',\n"),
        ("Word,Times seen\n", "{w},{c}\n"),
        ("English,Seen\n", "{w},\"88,297\"\n"),
        ("River words,,\n,,\nMade on Monday, by hand\nNo.,Word,Class\n", "{n},{w},noun\n,,\n"),
        ("sep=;\nWort;Anteil\n", "{w};0,{n}\n"),
        ("#,Word class,Word\n", "{n},x{w},{w}\n"),
        ("Meaning,Word\n", "x{w},{w}\n"),
        ("Word,Note\n", "{w},\"two\nlines, and \"\"quotes\"\"\"\n"),
        ("#separator:tab\n", "{w}\twhat it means, at some length\n"),
        ("1\t\"\t99999\n2\t,\t99998\n", "{n}\t{w}\t{c}\n"),
        ("", "w{n}\t{w}\tnoun\n"),
        ("| Word | Count |\n|---|---|\n", "| {w} | {c} |\n"),
        ("39\n\tA comment\n", "{w}/SM\n"),
        ("39\n", "{w}\n"),
        ("", "{w}/210,218 po:noun\n"),
        ("", "{w}, "),
        ("", "{w} "),
        ("", "{w}|"),
        ("Week 3!\nThe river!\n", "{w}, "),
        ("", "Unit {n} - Trees,{w},{c}\n"),
        ("", "{w}, {w}, {w}, {w},\n"),
    ];
    let json = [
        (r#"{"name": "river", "tags": ["x"], "orderedByFrequency": true, "words": ["#, r#""{w}""#, "]}"),
        (r#"{"data": {"list": ["#, r#""{w}""#, "]}}"),
        ("[", r#"{"id": {n}, "class": "x{w}", "word": "{w}"}"#, "]"),
        ("[", r#"{"text": "{w}", "class": "noun"}"#, "]"),
        ("[", r#"["{w}", {c}]"#, "]"),
        ("[", r#"{"title": "Level", "words": ["{w}"]}"#, "]"),
        ("{", r#""{w}": {c}"#, "}"),
        ("{", r#""{n}": "{w}""#, "}"),
        ("{", r#""{w}": {"count": {c}}"#, "}"),
    ];
    let lists = lines.map(|(top, row)| list_of(top, row)).into_iter();
    let lists = lists.chain(json.map(|(top, item, end)| json_of(top, item, end)));
    for list in lists.chain([list_of("", "{\"word\": \"{w}\"}\n")]) {
        assert_eq!(words_in(list.as_bytes()).unwrap(), plain_words(), "{list}");
        assert!(!remarks_on(&list).contains("ambiguous"), "{list}");
    }
}

#[test]
fn words_that_look_like_headings_counts_or_columns_stay_in_a_plain_list() {
    let odd = ["word", "1984", "catch 22", "a b c d", "'tis", "-ish", "dogs'", "snake_case", "__init__"];
    let mut expected = [plain_words(), odd.map(String::from).into()].concat();
    expected.sort();
    let list = list_of(&(odd.join("\n") + "\n"), "{w}\n");
    assert_eq!((words_in(list.as_bytes()).unwrap(), remarks_on(&list)), (expected, String::new()));
    assert_eq!(words_in(list_of("", "{w} tree\n").as_bytes()).unwrap()[0], "bale tree");
    assert_eq!(words_in(list_of("word,99999\n", "{w},{c}\n").as_bytes()).unwrap().last().unwrap(), "word");
}

#[test]
fn what_is_skipped_is_counted_by_its_reason_and_a_guess_is_owned_up_to() {
    let list = list_of("# River\nantidisestablishment\nhuh?\n\nand/or\n字\n", "{w}\n");
    assert_eq!(
        remarks_on(&list),
        "5 entries were skipped: 1 as a title, heading or comment (\"# River\" on line 1); \
         2 for a mark other than ' - _ (\"huh?\" on line 3, and more); \
         1 for a letter that the typefaces lack (\"字\" on line 6); \
         1 for more than 16 letters (\"antidisestablishment\" on line 2)"
    );
    assert_eq!(
        remarks_on(&list_of("oak,1\n\n\nhuh?,2\n", "{w},{c}\n")),
        "1 entry was skipped: 1 for a mark other than ' - _ (\"huh?\" on line 4)"
    );
    let totalled = list_of("", "{w},{c}\n") + "Total,3816813\n";
    assert_eq!(words_in(totalled.as_bytes()).unwrap(), plain_words());
    assert_eq!(words_in(list_of("Rank,English,Seen\n", "{n},,{c}\n").as_bytes()).unwrap(), [""; 0]);
    let pairs = list_of("", "{w};x{w}\n");
    assert_eq!(words_in(pairs.as_bytes()).unwrap(), plain_words());
    assert!(
        remarks_on(&pairs)
            .starts_with("It is ambiguous which column has the words: 1 (\"bale\") or 2 (\"xbale\")")
    );
    assert!(remarks_on(r#"{"easy": ["oak"], "hard": ["yew"]}"#).starts_with("It is ambiguous which list"));
}

#[test]
fn each_alphabet_is_read_as_its_keyboard_types_it() {
    for (written, typed) in [
        ("ŻÓŁĆ", "żółć"),
        ("z\u{307}o\u{301}łc\u{301}", "żółć"),
        ("Řeřicha", "řeřicha"),
        ("İSTANBUL", "istanbul"),
        ("IŞIĞI", "ışığı"),
        ("i\u{307}ki", "iki"),
        ("ΛΌΓΟΣ", "λόγος"),
        ("και\u{308}\u{301}κι", "καΐκι"),
        ("Молоко\u{301}", "молоко"),
        ("е\u{308}ж", "ёж"),
        ("м\u{2bc}ята", "м'ята"),
        ("Nguye\u{302}\u{303}n", "nguyễn"),
        ("\u{fb01}ne", "fine"),
    ] {
        assert_eq!(words_in(written.as_bytes()).unwrap(), [typed]);
    }
    let english = list_of("İstanbul\nIndia\n", "{w}\n{w}s\n");
    assert!(words_in(english.as_bytes()).unwrap().contains(&"india".into()));
}

#[test]
fn a_list_that_cannot_be_used_says_where_and_why() {
    for (bytes, cause) in [
        (&b"[\"one\",\n \"two\",]"[..], "list:2:8: this is not valid JSON: trailing comma"),
        (b"one\ncaf\xe9", "list:2:4: this is not UTF-8 text; save as UTF-8"),
        ("a\n".repeat(500_001).as_bytes(), "list:1:1: a list has at most 500000 entries"),
    ] {
        let refusal = words_in(bytes).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    let alike: Vec<String> = (0..30).map(|number| format!("a{number}")).collect();
    for list in [String::new(), alike.join("\n")] {
        assert!(content_with(DICTIONARY, list).unwrap_err()[0].contains("this list is too small to play"));
    }
    let refusal = &content_with(DICTIONARY, list_of("", "{w}字\n")).unwrap_err()[0];
    assert!(refusal.contains("39 for a letter that the typefaces lack"), "{refusal}");
}

#[test]
fn the_fallback_typeface_has_every_letter_that_a_list_may_hold() {
    let bytes: &[u8] = include_bytes!("../../../../../assets/fonts/Vollkorn-SemiBold.ttf");
    let font = Font::from_bytes(bytes, FontSettings::default()).unwrap();
    let listable: String = ('\0'..=char::MAX).filter(|&letter| is_listable(letter)).collect();
    assert!("ßęğřőșλςώёяїўђқә".chars().all(|letter| listable.contains(letter)));
    assert_eq!(listable.chars().filter(|&letter| !font.has_glyph(letter)).collect::<String>(), "");
}

/// A battle in which `word` is the only one on offer.
fn facing(word: &str) -> Bout<'static> {
    let mut bout = Bout::with_waves(&CONTENT, &MatchSetup { invincible: true, ..setup_at("The Quay", &[]) });
    let offer = bout.word_for(Purpose::Gather);
    bout.road_mut().slate.offers = vec![Offer { word: name(word), written: 1, ..offer }];
    bout
}

#[test]
fn with_caps_lock_no_letter_that_a_list_may_hold_is_a_slip() {
    let capitals =
        ('\0'..=char::MAX).filter(|&it| is_listable(it)).map(|it| (it, it.to_uppercase().to_string()));
    let of_keyboards = [('i', "İ"), ('ß', "ẞ"), ('ß', "ß"), ('ά', "Α"), ('ΐ', "Ϊ"), ('ΐ', "Ι")];
    let mut bout = facing("a");
    let before = bout.fight.clone();
    for (letter, capital) in capitals.chain(of_keyboards.map(|(letter, it)| (letter, it.to_owned()))) {
        for word in [format!("a{letter}s"), format!("a{letter}")] {
            bout.fight = before.clone();
            bout.road_mut().slate.offers[0].word = name(&word);
            bout.input.typed = Typed::from(&capital).unwrap();
            let keys = &bout.wait(1).road().journey.keys;
            assert_eq!((keys.right, keys.wrong), (1, 0), "{capital} in {word}");
        }
    }
}

#[test]
fn a_small_letter_must_still_be_the_right_one() {
    for (word, key) in
        [("aı", "i"), ("ai", "ı"), ("aı", "İ"), ("aς", "σ"), ("aά", "α"), ("aé", "E"), ("aß", "s")]
    {
        assert_eq!(facing(word).types(key).road().journey.keys.wrong, 1, "{key} in {word}");
    }
}

#[test]
fn no_two_words_on_offer_begin_with_letters_that_share_a_capital() {
    let dictionary = Dictionary::parse("list", "ırmak\nάλλος\nςογολ\nbal").unwrap();
    let mut random = facing("a").fight.random;
    for _ in 0..20 {
        let word = inkroad::slate::draw(&dictionary, &mut random, (5, 5), false, &['i', 'α', 'σ']);
        assert_eq!(word, Some(name("bal")));
    }
}

#[test]
fn the_smallest_list_keeps_a_crowded_battle_in_words_and_its_accents_can_be_typed_in_capitals() {
    let content = content_with(DICTIONARY, WORDS.join("\n").replace("straße", "søn")).unwrap();
    let mut bout = Bout::with_waves(&content, &MatchSetup { invincible: true, ..setup_at("The Vats", &[]) });
    bout.wait(600);
    for _ in 0..12 {
        let foes = bout.battle().foes.len();
        let word = bout.word_for(Purpose::Gather).word;
        assert!(WORDS.contains(&word.as_str()) || word.as_str() == "søn");
        assert!(bout.road().slate.offers.len() >= foes + 3, "{:?}", bout.road().slate);
        assert!(bout.types(&word.to_uppercase()).road().slate.in_hand().is_none());
        bout.road_mut().meter = 0.0;
    }
    assert_eq!(bout.road().journey.keys.wrong, 0);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_give_words_that_can_be_typed_or_a_refusal(
        text in r#"[\[\]{}",;:/|\t#1.()a-cÉİIΣẞя\u{301}\u{307}\u{a0}\n\r '\\-]{0,80}"#, junk: Vec<u8>,
    ) {
        for words in [text.as_bytes(), &junk].into_iter().flat_map(words_in) {
            for word in &words {
                prop_assert!(!word.is_empty() && word.trim() == word && word.chars().all(is_listable), "{word:?}");
            }
            // A recording carries its list as an array.
            prop_assert_eq!(words_in(format!("{words:?}").as_bytes()), Ok(words));
        }
    }
}
