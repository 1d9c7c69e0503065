//! The whole lines that bosses give.

use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_query::modes::inkroad::slate;
use paperwick_state::inkroad::{Line, Veil};

use super::*;

const LINE: &str = "Good night, mill. I sleep.";

/// The Snuffer alone, with this line on offer and the words of the stances made plain.
fn facing_the_line() -> Bout<'static> {
    let mut bout = underway(&SHIPPED, "The Snuffer", 1);
    let offer = |purpose, word| Offer { purpose, word: name(word), ..Offer::default() };
    let line = Offer { line: Line::from(LINE).unwrap(), ..offer(FIRST, "good") };
    bout.road_mut().slate.offers = vec![line, offer(Purpose::Defend, "bar"), offer(Purpose::Gather, "mix")];
    bout
}

fn words(bout: &Bout) -> Vec<String> {
    bout.find(|_, event| if let Event::Word { word, .. } = event { Some(word.to_string()) } else { None })
}

#[test]
fn each_boss_gives_the_lines_of_its_phase_and_no_line_twice_running() {
    for (title, kind) in [("The Snuffer", "snuffer"), ("The Moth Regent", "moth_regent")] {
        let mut bout = underway(&SHIPPED, title, 1);
        let of_phase = |phase, line: Line| {
            SHIPPED.inkroad.themes.lines_of(KindId::named(kind), phase).contains(&line.to_string())
        };
        let first = bout.writes(FIRST).line;
        let second = bout.word_for(FIRST).line;
        assert!(of_phase(0, first) && of_phase(0, second) && first != second, "{first} {second}");
        bout.fight.fighters[1].phase = 3;
        bout.writes(FIRST);
        assert!(of_phase(2, bout.word_for(FIRST).line));
    }
}

#[test]
fn each_word_of_a_line_cuts_and_the_last_cuts_double_with_its_stops_and_capitals_or_without() {
    for typed in [LINE, "good night mill i sleep"] {
        let mut bout = facing_the_line();
        bout.types(typed).wait(240);
        assert_eq!(words(&bout), ["good", "night", "mill", "i", "sleep"]);
        assert_eq!(bout.damage_to(1), [20.0, 24.0, 20.0, 8.0, 48.0]);
        let keys = &bout.road().journey.keys;
        assert_eq!((keys.wrong, keys.characters, bout.heard("ink_flourish")), (0, 24, 1));
    }
}

#[test]
fn a_line_that_is_set_down_keeps_its_whole_words_and_loses_its_flourish() {
    // Taken up by its space, by its next letter, and after a space that was only a habit.
    for between in ["bar ", "bar", "bar mix "] {
        let mut bout = facing_the_line();
        bout.types("good ni\u{8}").types(between).types("night mill i sleep").wait(240);
        assert_eq!((bout.road().guards, bout.road().journey.keys.wrong), (1, 0), "{between}");
        assert_eq!(bout.damage_to(1), [20.0, 24.0, 20.0, 8.0, 24.0]);
    }
}

#[test]
fn a_slip_in_a_line_begins_no_other_word_and_a_missing_space_is_a_slip() {
    let mut bout = facing_the_line();
    bout.types("goodn b");
    assert_eq!(
        (bout.road().journey.keys.wrong, bout.road().slate.in_hand().unwrap().wanted()),
        (2, Some('n'))
    );
}

#[test]
fn the_mirror_turns_whole_words_of_a_line_and_the_moths_leave_each_its_ends() {
    let lines = |title| {
        let mut bout = underway(&SHIPPED, title, 1);
        let mut next = || {
            bout.road_mut().slate.offers.clear();
            bout.word_for(FIRST)
        };
        Vec::from_iter((0..12).map(|_| next()))
    };
    let mirrored =
        lines("The Lacquer Effigy").into_iter().find(|offer| offer.veil != Veil::Turned(0)).unwrap();
    let Veil::Turned(turned) = mirrored.veil else { panic!("{mirrored:?}") };
    let mut letters: Vec<(usize, char)> = mirrored.line.chars().enumerate().collect();
    letters.split_mut(|(index, _)| turned >> index & 1 == 0).for_each(<[_]>::reverse);
    let restored: String = letters.iter().map(|(_, letter)| letter).collect();
    assert!(SHIPPED.inkroad.themes.lines_of(KindId::named("effigy"), 0).contains(&restored), "{restored}");

    let mut holes = 0;
    for offer in lines("The Moth Regent") {
        for index in (0..offer.letters()).filter(|&index| !slate::shows(&offer, index, &SHIPPED)) {
            assert!(offer.line[index - 1..=index + 1].chars().all(char::is_alphabetic), "{offer:?}");
            holes += 1;
        }
    }
    assert!(holes > 5);
}
