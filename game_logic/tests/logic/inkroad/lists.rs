//! The dictionary, and a player's own list in its place.

use super::*;
use fontdue::{Font, FontSettings};
use paperwick_content::inkroad::{ACCENTED, DICTIONARY, Dictionary};
use paperwick_content::text::decode;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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
    let list = include_str!("../../../../assets/words/left-out.txt");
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

#[test]
fn a_list_that_cannot_be_used_says_where_and_why() {
    for (bytes, cause) in [
        (
            "one\n\nслово".as_bytes(),
            "list:3:1: \"слово\" has the letter 'с', which the game's typeface lacks",
        ),
        (
            "[\"one\",\n \"żaba\"]".as_bytes(),
            "list:2:2: \"żaba\" has the letter 'ż', which the game's typeface lacks",
        ),
        (b"one,two", "list:1:1: \"one,two\" has the mark ','; give one word a line, or a JSON array"),
        (b"[\"one\", 2]", "list:1:9: this is not a JSON array of words"),
        (b"antidisestablishment", "list:1:1: \"antidisestablishment\" has more than 16 letters"),
        (b"one\ncaf\xe9", "list:2:4: this is not UTF-8 or UTF-16"),
    ] {
        let refusal = words_in(bytes).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    let alike: Vec<String> = (0..30).map(|number| format!("a{number}")).collect();
    for list in [String::new(), alike.join("\n")] {
        assert!(content_with(DICTIONARY, list).unwrap_err()[0].contains("this list is too small to play"));
    }
}

#[test]
fn both_typefaces_have_every_letter_that_a_list_may_use() {
    let fonts: [&[u8]; 2] = [
        include_bytes!("../../../../assets/fonts/AveriaSerifGWF-Bold.ttf"),
        include_bytes!("../../../../assets/fonts/KaushanScript-Regular.otf"),
    ];
    for font in fonts.map(|bytes| Font::from_bytes(bytes, FontSettings::default()).unwrap()) {
        assert_eq!(ACCENTED.chars().find(|&letter| !font.has_glyph(letter)), None);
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
    fn any_bytes_give_words_that_can_be_typed_or_a_refusal(text in r#"[\[\]",a-cÉİẞ\u{301}\u{307}\n\r '\\]{0,40}"#, junk: Vec<u8>) {
        for word in [text.as_bytes(), &junk].into_iter().flat_map(words_in).flatten() {
            prop_assert!(!word.is_empty() && word.trim() == word && word.to_lowercase() == word, "{word:?}");
        }
    }
}
