//! The words that suit each kind of foe, and the lines of the bosses.

use std::collections::BTreeMap;

use paperwick_api::Name;
use paperwick_api::id::KindId;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::letters::{MOST_LETTERS, is_listable, is_stop, small, word_of};
use crate::Content;

/// What fits across the picture.
pub const LONGEST_BOSS_LINE: usize = 44;

/// They are used only with a dictionary whose first line is `# with words.ron`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Themes {
    /// By fighter. The dictionary gives a word whenever none of these has the right length and a free first letter.
    pub words: BTreeMap<KindId, Vec<Name>>,
    /// By fighter, and then by phase; the last list serves every phase after it. They come in order,
    /// passing over any that begins as a word on offer does.
    pub lines: BTreeMap<KindId, Vec<Vec<String>>>,
}

impl Themes {
    /// `phase` counts from 0.
    pub fn lines_of(&self, kind: KindId, phase: usize) -> &[String] {
        let phases = self.lines.get(&kind);
        phases.and_then(|phases| phases.get(phase).or(phases.last())).map_or(&[], Vec::as_slice)
    }

    pub(super) fn check(&self, content: &Content, checker: &mut Checker) {
        for word in self.words.values().flatten().filter(|&word| word_of(word, false) != Ok(*word)) {
            let cause = format_args!("\"{word}\" is not a word of 1 to {MOST_LETTERS} small letters");
            checker.require(false, &format!("words.{word}"), cause);
        }
        for (&kind, phases) in &self.lines {
            let place = format!("lines.{}", content.kinds.name(kind));
            checker.require(phases.iter().all(|lines| !lines.is_empty()), &place, "each phase needs a line");
            for line in phases.iter().flatten() {
                if let Some(fault) = fault_in(line) {
                    checker.require(false, &place, format_args!("\"{line}\" {fault}"));
                }
            }
        }
    }
}

fn fault_in(line: &str) -> Option<String> {
    let is_word = |word: &str| {
        word.starts_with(char::is_alphanumeric) && word_of(&word.replace(is_stop, ""), false).is_ok()
    };
    if line.chars().count() > LONGEST_BOSS_LINE {
        Some(format!("is longer than {LONGEST_BOSS_LINE} characters"))
    } else if let Some(odd) = line.chars().find(|&it| !is_stop(it) && !is_listable(small(it))) {
        Some(format!("has {odd:?}, and a line may have only letters, digits, spaces and , . ! ? ' - _"))
    } else if !line.split(' ').all(is_word) {
        Some(format!("is not words of up to {MOST_LETTERS} letters with one space between each two"))
    } else {
        None
    }
}
