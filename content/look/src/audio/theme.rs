//! Themes as they are written: players, sections of named lines, and the order of the sections.

use std::collections::BTreeMap;

use paperwick_api::audio::{PULSES_PER_STEP, Player, Section, Theme};
use paperwick_api::id::InstrumentId;
use serde::Deserialize;

use super::band::Names;
use super::ranges::{LEVEL, PAN};
use super::{Place, notation};

const MOST_PLAYERS: usize = 32;
const TOP_RANK: u8 = 5;
/// The two keys of a section that are not lines.
const CHORDS: &str = "chords";
const LIKE: &str = "like";

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenTheme {
    /// Sixteenths in a bar.
    steps: u32,
    #[serde(default)]
    swing: f32,
    /// In beats a minute, for a theme that does not follow Flow.
    #[serde(default)]
    tempo: Option<f32>,
    /// Each comes in on the next beat, and leaves at the bar line.
    players: Vec<WrittenPlayer>,
    /// Sections that are played first. A theme that comes back plays these, and then goes on from the section
    /// that it had reached.
    #[serde(default)]
    intro: Vec<String>,
    /// The sections that follow, over and over.
    order: Vec<String>,
    sections: BTreeMap<String, WrittenSection>,
}

/// Lines by name. `"chords"` sets its length, and a shorter line repeats to fill it. `"like"` names a section
/// from which it takes every line that it lacks.
type WrittenSection = BTreeMap<String, String>;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPlayer {
    /// The name of its line in each section.
    line: String,
    instrument: InstrumentId,
    #[serde(default)]
    level: f32,
    #[serde(default)]
    pan: f32,
    /// The lowest and the highest rank at which it plays, from 0 to 5.
    #[serde(default = "every_rank")]
    ranks: (u8, u8),
    /// Only those with this play on in a Shadowplay.
    #[serde(default)]
    shadowplay: bool,
}

fn every_rank() -> (u8, u8) {
    (0, TOP_RANK)
}

impl WrittenTheme {
    pub fn read(&self, names: &Names, place: &mut Place) -> Theme {
        self.check_settings(place);
        if !(4..=32).contains(&self.steps) {
            place.report(&["steps"], format!("a bar has from 4 to 32 sixteenths, not {}", self.steps));
            return Theme::default();
        }
        let mut theme = Theme {
            bar: self.steps * PULSES_PER_STEP,
            swing: self.swing,
            tempo: self.tempo,
            players: self.players.iter().map(WrittenPlayer::read).collect(),
            order: self.read_order(place),
            intro: self.intro.len(),
            ..Theme::default()
        };
        let lines = self.read_lines(names, &mut theme, place);
        for name in self.sections.keys() {
            let section = self.read_section(name, &lines, &theme, names, place);
            theme.sections.push(section.unwrap_or_default());
        }
        theme
    }

    fn check_settings(&self, place: &mut Place) {
        place.within(&["swing"], self.swing, (0.0, 0.5));
        if let Some(tempo) = self.tempo {
            place.within(&["tempo"], tempo, (30.0, 300.0));
        }
        if self.players.len() > MOST_PLAYERS {
            place.report(&["players"], format!("a theme has at most {MOST_PLAYERS} players"));
        }
        let mut keys = vec!["players"];
        for player in &self.players {
            keys.push("line");
            let at = |key| [keys.as_slice(), &[key]].concat();
            place.within(&at("level"), player.level, LEVEL);
            place.within(&at("pan"), player.pan, PAN);
            if player.ranks.0 > player.ranks.1 || player.ranks.1 > TOP_RANK {
                place.report(&at("ranks"), format!("ranks go from a lower to a higher, of 0 to {TOP_RANK}"));
            }
            let is_written = self.sections.values().any(|section| section.contains_key(&player.line));
            if !is_written || [CHORDS, LIKE].contains(&player.line.as_str()) {
                place.report(&keys, format!("no section has a line named \"{}\"", player.line));
            }
        }
    }

    fn read_order(&self, place: &mut Place) -> Vec<usize> {
        if self.order.is_empty() {
            place.report(&["order"], "the order needs at least one section");
        }
        let intro = self.intro.iter().map(|name| ("intro", name));
        let find = |(field, name): (&str, &String)| {
            let found = self.sections.keys().position(|other| other == name);
            if found.is_none() {
                place.report(&[field, name], format!("there is no section named \"{name}\""));
            }
            found
        };
        intro.chain(self.order.iter().map(|name| ("order", name))).filter_map(find).collect()
    }

    /// Adds each different line to `theme`, and gives their places there by their text.
    fn read_lines(&self, names: &Names, theme: &mut Theme, place: &mut Place) -> BTreeMap<&str, usize> {
        let mut places = BTreeMap::new();
        for (section, lines) in self.sections.iter() {
            for (name, text) in lines.iter().filter(|(name, _)| ![CHORDS, LIKE].contains(&name.as_str())) {
                if self.players.iter().all(|player| player.line != *name) {
                    let cause = format!("no player plays a line named \"{name}\"");
                    place.report(&["sections", section, name], cause);
                }
                if places.contains_key(text.as_str()) {
                    continue;
                }
                match notation::line(text, self.steps, names) {
                    Ok(line) => {
                        places.insert(text.as_str(), theme.lines.len());
                        theme.lines.push(line);
                    }
                    Err(cause) => place.report(&["sections", section, text], format!("{name}, {cause}")),
                }
            }
        }
        places
    }

    fn read_section(
        &self,
        name: &str,
        places: &BTreeMap<&str, usize>,
        theme: &Theme,
        names: &Names,
        place: &mut Place,
    ) -> Option<Section> {
        let family =
            self.family(name).map_err(|cause| place.report(&["sections", name, LIKE], cause)).ok()?;
        let text_of = |key: &str| family.iter().find_map(|section| section.get(key));
        let Some(text) = text_of(CHORDS) else {
            place.report(&["sections", name], format!("\"{name}\" needs \"{CHORDS}\", which set its length"));
            return None;
        };
        let read = notation::chords(text, self.steps, names);
        // Chords that are borrowed have their faults reported with the section that they come from.
        let is_own = family[0].contains_key(CHORDS);
        let (chords, length) =
            read.map_err(|cause| is_own.then(|| place.report(&["sections", text], cause))).ok()?;
        let line_of = |player: &WrittenPlayer| {
            let text = text_of(&player.line)?;
            let index = *places.get(text.as_str())?;
            let (bars, section_bars) = (theme.lines[index].length / theme.bar, length / theme.bar);
            if !section_bars.is_multiple_of(bars) {
                let line = &player.line;
                let cause =
                    format!("{line} has {bars} bars, which do not divide the {section_bars} of {name}");
                place.report(&["sections", text], cause);
            }
            Some(index)
        };
        Some(Section { length, chords, lines: self.players.iter().map(line_of).collect() })
    }

    /// A section, the one that it is like, the one that that is like, and so on.
    fn family<'a>(&'a self, mut name: &'a str) -> Result<Vec<&'a WrittenSection>, String> {
        let mut family = Vec::new();
        while family.len() <= self.sections.len() {
            let section = self.sections.get(name).ok_or(format!("there is no section named \"{name}\""))?;
            family.push(section);
            match section.get(LIKE) {
                Some(other) => name = other,
                None => return Ok(family),
            }
        }
        Err("these sections are like each other in a circle".into())
    }
}

impl WrittenPlayer {
    fn read(&self) -> Player {
        let Self { instrument, level, pan, ranks, shadowplay, .. } = *self;
        Player { instrument, level, pan, ranks, shadowplay }
    }
}
