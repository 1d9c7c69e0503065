//! Finds the next word, or line, for a foe or a stance, and veils it as the battle has it.

use paperwick_api::Name;
use paperwick_api::id::KindId;
use paperwick_content::Content;
use paperwick_content::inkroad::{Dictionary, LONGEST_BOSS_LINE, Letters, Mischief, Variation};
use paperwick_query::modes::inkroad::ideas::variation;
use paperwick_query::world::World;
use paperwick_state::inkroad::{Battle, Foe, Line, Offer, Purpose, Road, Slate, Veil};
use paperwick_state::random::Random;

use super::slate;

/// A shorter word reads much the same from either end.
const SHORTEST_TURNED: usize = 3;

pub(super) fn offer(
    world: &mut World,
    road: &mut Road,
    battle: &mut Battle,
    purpose: Purpose,
    letters: Letters,
) {
    let content = world.content;
    let (inkroad, taken) = (&content.inkroad, slate::taken(road, content));
    let phase_of = |foe: &Foe| Some(world.fight.fighter(foe.id)?.phase.clamp(1, 3) as usize - 1);
    let twist = battle
        .foes
        .iter()
        .find_map(|foe| Some((inkroad.foes[&foe.name].twist.as_ref()?.does, phase_of(foe)?, foe.id)));
    let is_its = |foe: &&Foe| [Purpose::Attack(foe.id), Purpose::Riposte(foe.id)].contains(&purpose);
    let foe = battle.foes.iter().find(is_its).copied();
    let target = foe.filter(|foe| purpose == Purpose::Attack(foe.id));
    let kind = target.map(|foe| inkroad.foes[&foe.name].kind);
    let lines = kind
        .zip(target.as_ref().and_then(phase_of))
        .map_or(&[][..], |(kind, phase)| inkroad.themes.lines_of(kind, phase));
    let mirrors = match twist {
        Some((Mischief::Mirror(chance), phase, boss)) if purpose == Purpose::Attack(boss) => {
            Some(chance[phase])
        }
        _ => None,
    };
    let random = &mut world.fight.random;
    let mut offer = Offer { purpose, station: foe.map_or(0, |foe| foe.station), ..Offer::default() };
    if let Some(line) = next_line(lines, &mut battle.lines, &inkroad.dictionary, random, &taken) {
        offer.word = slate::bare(line.split(' ').next().unwrap_or_default());
        (offer.line, offer.veil) =
            mirrors.map_or((line, Veil::None), |chance| mirrored(&line, chance, random));
    } else {
        let backwards = mirrors.is_some_and(|chance| random.chance(chance));
        let suited = kind
            .filter(|_| !backwards)
            .and_then(|kind| suited(kind, letters, &road.slate, &taken, random, content));
        let Some(word) =
            suited.or_else(|| slate::draw(&inkroad.dictionary, random, letters, backwards, &taken))
        else {
            return;
        };
        (offer.word, offer.veil) = (word, if backwards { Veil::Backwards } else { Veil::None });
    }
    match variation(&road.journey, content).filter(|_| target.is_some() && !offer.is_line()) {
        Some(Variation::Scraps(most)) => {
            let scrap: String = offer.word.chars().take(most).collect();
            offer.word = slate::bare(scrap.trim_end());
        }
        Some(Variation::Washed) => offer.veil = Veil::Washed,
        _ => {}
    }
    match twist {
        Some((Mischief::Dark(ahead), phase, _)) => offer.veil = Veil::Dark(ahead[phase]),
        Some((Mischief::Moths(share), phase, _)) => offer.veil = eaten(offer.text(), share[phase], random),
        _ => {}
    }
    road.slate.offers.push(offer);
}

/// A word of its kind's own. Its length is drawn as the dictionary's is, so a theme changes no pace.
fn suited(
    kind: KindId,
    (fewest, most): Letters,
    slate: &Slate,
    taken: &[char],
    random: &mut Random,
    content: &Content,
) -> Option<Name> {
    let words = content.inkroad.themes.words.get(&kind).filter(|_| content.inkroad.dictionary.is_themed)?;
    let length = fewest + random.bits() as usize % (most - fewest + 1);
    let fits = |word: &&Name| {
        let is_fresh = slate.finished.iter().all(|offer| offer.word != **word);
        word.chars().count() == length && slate::is_free(word.chars().next(), taken) && is_fresh
    };
    random.pick(words.iter().filter(fits).map(|&word| (word, 1.0)))
}

/// The next of `lines` whose first letter is free. A player's own list gives as long a row of its words instead.
fn next_line(
    lines: &[String],
    said: &mut usize,
    dictionary: &Dictionary,
    random: &mut Random,
    taken: &[char],
) -> Option<Line> {
    let is_free = |line: &str| !dictionary.is_themed || slate::is_free(line.chars().next(), taken);
    let index = (0..lines.len()).map(|step| (*said + step) % lines.len()).find(|&it| is_free(&lines[it]))?;
    *said = index + 1;
    if dictionary.is_themed {
        return Line::from(&lines[index]).ok();
    }
    let mut words: Vec<Name> = Vec::new();
    for model in lines[index].split(' ') {
        let length = slate::bare(model).chars().count();
        let word = slate::draw(
            dictionary,
            random,
            (length, length),
            false,
            if words.is_empty() { taken } else { &[] },
        )?;
        let used: usize = words.iter().map(|word| word.chars().count() + 1).sum();
        if used + word.chars().count() > LONGEST_BOSS_LINE {
            break;
        }
        words.push(word);
    }
    let words: Vec<&str> = words.iter().flat_map(|word| word.split_whitespace()).collect();
    Line::from(&words.join(" ")).ok()
}

/// The first word is left alone, as its letter picks the line.
fn mirrored(line: &Line, chance: f32, random: &mut Random) -> (Line, Veil) {
    let mut letters: Vec<char> = line.chars().collect();
    let mut turned = 0;
    let mut start = 0;
    for word in letters.split_mut(|&letter| letter == ' ') {
        let length = word.iter().take_while(|letter| letter.is_lowercase()).count();
        if start > 0 && length >= SHORTEST_TURNED && random.chance(chance) {
            word[..length].reverse();
            turned |= ((1_u64 << length) - 1) << start;
        }
        start += word.len() + 1;
    }
    (Line::from(&String::from_iter(letters)).unwrap_or(*line), Veil::Turned(turned))
}

/// Never a word's first letter or its last, nor two together, so that it can be guessed.
fn eaten(text: &str, share: f32, random: &mut Random) -> Veil {
    let letters: Vec<char> = text.chars().collect();
    let inner = letters.windows(3).zip(1..).filter(|(three, _)| three.iter().all(|it| it.is_alphanumeric()));
    Veil::Eaten(inner.fold(0, |holes: u64, (_, index)| {
        holes | u64::from(holes >> (index - 1) & 1 == 0 && random.chance(share)) << index
    }))
}
