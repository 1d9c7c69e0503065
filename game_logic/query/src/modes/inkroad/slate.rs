//! Drawing words, reading them, and which key writes which letter.

use paperwick_api::Name;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::inkroad::letters::family;
use paperwick_content::inkroad::{Dictionary, Letters, letters};
use paperwick_state::inkroad::{Offer, Veil};
use paperwick_state::random::Random;

/// How long the picture has to see off a finished word or a stray key.
pub const AFTERGLOW: Ticks = Ticks(40);

/// Whether the letter at `index` can be read just now.
pub fn shows(offer: &Offer, index: usize, content: &Content) -> bool {
    let is_given_away = index == offer.written
        && (offer.slipped.is_some() || offer.still >= content.inkroad.rules.moth_patience);
    match offer.veil {
        _ if index < offer.written => true,
        Veil::None | Veil::Backwards | Veil::Turned(_) => true,
        Veil::Washed => offer.written == 0 || is_given_away,
        Veil::Covered => offer.written > 0,
        Veil::Dark(ahead) => index < offer.written + ahead,
        Veil::Eaten(holes) => holes >> index.min(63) & 1 == 0 || is_given_away,
    }
}

/// Whether a word may begin with this letter while those that are `taken` begin others.
pub fn is_free(initial: Option<char>, taken: &[char]) -> bool {
    initial.is_some_and(|initial| taken.iter().all(|&other| family(other) != family(letters::small(initial))))
}

/// The word that was written last, in lower case: the whole offer, or one word of a line.
pub fn latest_word(offer: &Offer) -> Name {
    if !offer.is_line() {
        return offer.word;
    }
    let end = offer.line.char_indices().nth(offer.written).map_or(offer.line.len(), |(end, _)| end);
    bare(offer.line[..end].rsplit(' ').next().unwrap_or_default())
}

/// A word of a line, as it is typed.
pub fn bare(word: &str) -> Name {
    let mut bare = Name::new();
    for letter in word.chars().filter(|&letter| !letters::is_stop(letter)) {
        if bare.try_push(letters::small(letter)).is_err() {
            break;
        }
    }
    bare
}

/// A word of about that length which, as it is to be typed, begins with none of `taken`.
pub fn draw(
    dictionary: &Dictionary,
    random: &mut Random,
    (fewest, most): Letters,
    backwards: bool,
    taken: &[char],
) -> Option<Name> {
    let is_free =
        |word: &&Name| is_free(if backwards { word.chars().next_back() } else { word.chars().next() }, taken);
    let wanted = fewest + random.bits() as usize % (most - fewest + 1);
    // A player's own list may have nothing of that length, and then the nearest will do.
    let lengths = (0..32).flat_map(|off| [wanted.saturating_sub(off), wanted + off]);
    let word = lengths
        .map(|length| dictionary.of_length(length))
        .filter(|words| !words.is_empty())
        .find_map(|words| {
            // Searching on from one place would favour the word after each letter that is taken.
            let tries: [usize; 8] = std::array::from_fn(|_| random.bits() as usize % words.len());
            tries.iter().map(|&index| &words[index]).chain(words).find(is_free)
        })?;
    Some(if backwards { Name::from(&word.chars().rev().collect::<String>()).unwrap_or(*word) } else { *word })
}

/// Whether `key` writes `letter`. The key has been made small, and `typed` is its tick's text as it came.
pub fn writes(key: char, letter: char, typed: &str) -> bool {
    let is_its_capital = |it: char| it.to_lowercase().next() == Some(key) && letters::writes(it, letter);
    key == letter || typed.chars().any(is_its_capital) || (key, letter) == ('s', 'ß') && typed.contains("SS")
}

/// Some capitals come as two keys in one tick: SS for ß, or a letter and then its accent.
pub fn is_rest_of_a_capital(key: char, offer: &Offer, typed: &str) -> bool {
    let just_written = offer.text().chars().take(offer.written).last().filter(|_| offer.still.is_zero());
    letters::is_loose_accent(key) || key == 's' && just_written == Some('ß') && typed.contains("SS")
}
