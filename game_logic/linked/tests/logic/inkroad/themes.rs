//! The words that suit each kind of foe.

use paperwick_content::inkroad::{DICTIONARY, Dictionary};

use super::*;

/// Each word that stood over a foe in so many ticks, which are asked for afresh all the time.
fn words_over_foes(content: &Content, title: &str, ticks: u32) -> Vec<(Foe, Offer)> {
    let mut bout = underway(content, title, 3);
    let mut seen = Vec::new();
    for _ in 0..ticks {
        bout.road_mut().slate.offers.clear();
        bout.wait(1);
        let word_of = |&foe: &Foe| Some((foe, *bout.road().slate.offer(Purpose::Attack(foe.id))?));
        seen.extend(bout.battle().foes.iter().filter_map(word_of));
    }
    assert!(seen.len() > ticks as usize);
    seen
}

#[test]
fn each_foe_draws_on_the_words_of_its_kind_at_the_lengths_that_its_pace_was_set_for() {
    for title in ["Midstream", "The Vats", "The Wrecks"] {
        let seen = words_over_foes(&SHIPPED, title, 150);
        let plan = |foe: &Foe| &SHIPPED.inkroad.foes[&foe.name];
        let suits = |(foe, offer): &&(Foe, Offer)| {
            SHIPPED.inkroad.themes.words[&plan(foe).kind].contains(&offer.word)
        };
        assert!(seen.iter().filter(suits).count() * 100 >= seen.len() * 97, "{title}");
        let mut surplus = 0.0;
        for (foe, offer) in &seen {
            let (fewest, most) = plan(foe).letters;
            assert!((fewest..=most).contains(&offer.letters()), "{} for a {}", offer.word, foe.name);
            surplus += (offer.letters() as f32 - (fewest + most) as f32 / 2.0) / seen.len() as f32;
        }
        assert!(surplus.abs() < 0.15, "{title}: words are {surplus} letters too long");
    }
}

#[test]
fn every_foe_has_lines_or_else_words_of_every_length_that_it_can_ask_for() {
    let themes = &SHIPPED.inkroad.themes;
    for (name, foe) in SHIPPED.inkroad.foes.iter().filter(|(_, foe)| themes.lines_of(foe.kind, 0).is_empty())
    {
        assert!(!foe.is_boss(&SHIPPED), "{name} has no lines");
        for length in foe.letters.0..=foe.letters.1 + 2 {
            let words = themes.words[&foe.kind].iter().filter(|word| word.len() == length);
            assert!(words.count() >= 5, "{name} has too few words of {length} letters");
        }
    }
}

#[test]
fn a_players_own_list_takes_the_place_of_every_theme_and_every_line() {
    let list: Vec<String> = "абвгдежзиклмнопрстуфх".chars().map(|initial| format!("{initial}ост")).collect();
    let content = content_with(DICTIONARY, list.join("\n")).unwrap();
    let is_listed = |word: &str| list.iter().any(|it| it == word);
    assert!(words_over_foes(&content, "The Vats", 20).iter().all(|(_, offer)| is_listed(&offer.word)));

    let mut bout = underway(&content, "The Snuffer", 1);
    let line = bout.writes(FIRST).line;
    assert!(line.len() > 32 && line.split(' ').all(is_listed), "{line}");
    assert_eq!((bout.road().journey.keys.wrong, bout.heard("ink_flourish")), (0, 1));
}

#[test]
fn only_a_dictionary_that_begins_with_the_mark_has_themes_and_the_mark_is_no_entry() {
    let dictionary = &SHIPPED.inkroad.dictionary;
    assert_eq!((dictionary.is_themed, dictionary.all().count(), dictionary.remarks.len()), (true, 10_000, 0));
    let copy = Dictionary::unmarked("# with words.ron\noak\nash\n").unwrap();
    assert!(!Dictionary::parse("list", copy).unwrap().is_themed);
}

#[test]
fn a_word_or_a_line_that_cannot_be_typed_is_refused() {
    for (good, bad, cause) in [
        ("\"croak\"", "\"Croak!\"", "\"Croak!\" is not a word of 1 to 16 small letters"),
        ("\"drum\":", "\"drumm\":", "did you mean \"drum\""),
        ("Mind the finish,", "Mind the finish;", "has ';'"),
        ("Mind the finish,", "Mind  the finish,", "one space between each two"),
        (
            "Mind the finish,",
            "Mind the finish, and mind it very well indeed,",
            "is longer than 44 characters",
        ),
    ] {
        let problems = problems_after("inkroad/words.ron", good, bad);
        assert!(problems.starts_with("inkroad/words.ron:") && problems.contains(cause), "{bad}: {problems}");
    }
}
