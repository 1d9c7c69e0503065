//! Reads the notation of themes and stingers.
//!
//! Bars are parted by `|`, and the words of a bar share its time equally.

use paperwick_api::audio::{Line, Note, PULSES_PER_STEP, Pitch, Stress};

use super::band::{CHORD_SIZE, Names};

const MOST_BARS: usize = 64;
const MOST_NOTES_AT_ONCE: usize = 6;

/// One word of a bar, and its place in the whole line in pulses.
struct Word<'a> {
    text: &'a str,
    at: u32,
    length: u32,
}

/// Reads a line of notes in bars of `steps` sixteenths.
pub(super) fn line(text: &str, steps: u32, names: &Names) -> Result<Line, String> {
    let mut notes: Vec<Note> = Vec::new();
    // The notes from this one on are still sounding, and `-` lengthens them.
    let mut sounding = 0;
    let length = for_each_word(text, steps, |Word { text, at, length }| {
        if text == "-" {
            notes[sounding..].iter_mut().for_each(|note| note.length += length);
            return Ok(());
        }
        sounding = notes.len();
        if text != "." {
            for name in text.split('+') {
                notes.push(Note { at, length, ..note(name, names)? });
            }
        }
        if notes.len() - sounding > MOST_NOTES_AT_ONCE {
            return Err(format!("\"{text}\" has more than {MOST_NOTES_AT_ONCE} notes"));
        }
        Ok(())
    })?;
    Ok(Line { length, notes })
}

/// Reads a line of chords, and gives the pulse at which each begins, and the line's length.
pub(super) fn chords(text: &str, steps: u32, names: &Names) -> Result<(Vec<(u32, usize)>, u32), String> {
    let mut chords = Vec::new();
    let length = for_each_word(text, steps, |word| {
        if word.text != "-" || word.at == 0 {
            chords.push((word.at, names.chord(word.text)?));
        }
        Ok(())
    })?;
    Ok((chords, length))
}

fn note(word: &str, names: &Names) -> Result<Note, String> {
    let (slide, word) = word.strip_prefix('~').map_or((false, word), |rest| (true, rest));
    let (name, stress) = match (word, word.strip_suffix('!'), word.strip_suffix('?')) {
        ("X", ..) => ("1", Stress::Accented),
        ("x", ..) => ("1", Stress::Plain),
        ("o", ..) => ("1", Stress::Soft),
        (_, Some(name), _) => (name, Stress::Accented),
        (_, _, Some(name)) => (name, Stress::Soft),
        _ => (word, Stress::Plain),
    };
    let pitch = match name.parse::<usize>() {
        Ok(place @ 1..=CHORD_SIZE) => Pitch::OfChord(place as u8 - 1),
        Ok(place) => return Err(format!("a chord's notes are 1 to {CHORD_SIZE}, but this is {place}")),
        Err(_) => Pitch::Tuned(names.note(name)?),
    };
    Ok(Note { at: 0, length: 0, pitch, stress, slide })
}

/// Gives the length of the whole text in pulses.
fn for_each_word<'a>(
    text: &'a str,
    steps: u32,
    mut visit: impl FnMut(Word<'a>) -> Result<(), String>,
) -> Result<u32, String> {
    let mut bars: Vec<&str> = text.split('|').map(str::trim).collect();
    // A last bar line is optional.
    bars.pop_if(|bar| bar.is_empty());
    if !(1..=MOST_BARS).contains(&bars.len()) {
        return Err(format!("a line has from 1 to {MOST_BARS} bars, but this has {}", bars.len()));
    }
    let length = steps * PULSES_PER_STEP;
    let mut previous = None;
    for (number, &written) in (0..).zip(&bars) {
        let bar = if written == "%" { previous.ok_or("bar 1: % has no bar to repeat")? } else { written };
        for_each_word_of_bar(bar, steps, number * length, &mut visit)
            .map_err(|cause| format!("bar {} (\"{written}\"): {cause}", number + 1))?;
        previous = Some(bar);
    }
    Ok(bars.len() as u32 * length)
}

fn for_each_word_of_bar<'a>(
    bar: &'a str,
    steps: u32,
    start: u32,
    visit: &mut impl FnMut(Word<'a>) -> Result<(), String>,
) -> Result<(), String> {
    let slots = slots(bar)?;
    let count = slots.len() as u32;
    if count == 0 || !steps.is_multiple_of(count) {
        return Err(format!("{count} words do not divide a bar of {steps} sixteenths"));
    }
    let slot_length = steps / count * PULSES_PER_STEP;
    for (number, slot) in (0..).zip(slots) {
        let count = slot.split_whitespace().count() as u32;
        if count == 0 || !slot_length.is_multiple_of(count) {
            return Err(format!("[{slot}] cannot be played evenly; use 2, 3, 4 or 6 words"));
        }
        let length = slot_length / count;
        for (within, text) in (0..).zip(slot.split_whitespace()) {
            visit(Word { text, at: start + number * slot_length + within * length, length })?;
        }
    }
    Ok(())
}

/// The words of a bar, where all that is inside a pair of brackets counts as one.
fn slots(bar: &str) -> Result<Vec<&str>, String> {
    let mut slots = Vec::new();
    let mut rest = bar;
    while !rest.is_empty() {
        let (slot, after) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']').ok_or("a [ is never closed")?,
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        slots.push(slot);
        rest = after.trim_start();
    }
    Ok(slots)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn names() -> Names<'static> {
        Names { notes: vec!["D4", "G4", "A4"], chords: vec!["D", "Gm"] }
    }

    fn times(text: &str) -> Vec<(u32, u32)> {
        line(text, 16, &names()).unwrap().notes.iter().map(|note| (note.at, note.length)).collect()
    }

    #[test]
    fn the_words_of_a_bar_share_its_time() {
        assert_eq!(times("D4 . G4 -"), [(0, 48), (96, 96)]);
        assert_eq!(times("D4 [G4 A4 G4] |"), [(0, 96), (96, 32), (128, 32), (160, 32)]);
    }

    #[test]
    fn a_note_is_held_across_a_bar_line_but_not_across_a_rest() {
        assert_eq!(times(". D4+A4 | - . - -"), [(96, 144), (96, 144)]);
    }

    #[test]
    fn a_per_cent_sign_repeats_the_bar_before() {
        assert_eq!(times("x . | % | %"), [(0, 96), (192, 96), (384, 96)]);
    }

    #[test]
    fn marks_give_stress_and_slides() {
        let notes = line("~G4! 3? X o", 16, &names()).unwrap().notes;
        let read: Vec<_> = notes.iter().map(|note| (note.pitch, note.stress, note.slide)).collect();
        let expected = [
            (Pitch::Tuned(1), Stress::Accented, true),
            (Pitch::OfChord(2), Stress::Soft, false),
            (Pitch::OfChord(0), Stress::Accented, false),
            (Pitch::OfChord(0), Stress::Soft, false),
        ];
        assert_eq!(read, expected);
    }

    #[test]
    fn chords_change_where_they_are_written() {
        assert_eq!(chords("D | - Gm", 16, &names()), Ok((vec![(0, 0), (288, 1)], 384)));
    }

    #[test]
    fn a_slip_is_reported_with_its_bar_and_cause() {
        for (text, cause) in [
            ("D4 | D4 G4 A4", "bar 2 (\"D4 G4 A4\"): 3 words do not divide a bar of 16"),
            ("C4", "\"C4\" is not in the tuning"),
            ("7", "notes are 1 to 6"),
            ("[D4 G4", "never closed"),
            ("[x x x x x]", "cannot be played evenly"),
            ("%", "no bar to repeat"),
            ("x || x", "0 words"),
            ("", "this has 0"),
        ] {
            let error = line(text, 16, &names()).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_read_lies_in_order_inside_the_line(
            text in r"((D4|G4|x|3|-|\.|é|~A4!|D4\+1|\[x x\]|\[|\]|%|\|) ){0,5}",
            steps in 1..=32_u32,
        ) {
            if let Ok(line) = line(&text, steps, &names()) {
                prop_assert!(line.notes.is_sorted_by_key(|note| note.at));
                prop_assert!(line.notes.iter().all(|n| n.length > 0 && n.at + n.length <= line.length));
            }
        }
    }
}
