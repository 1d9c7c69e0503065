//! What two games must have in common to play together, and how the host's content gets to a guest.

use std::collections::BTreeMap;

use paperwick_api::source::SourceFile;
use serde::{Deserialize, Serialize};

/// Files that begin so are only seen, heard or played alone. Any other may decide a fight.
const FOR_SHOW: [&str; 22] = [
    "band.ron",
    "band_hours.ron",
    "clips/",
    "dawn.ron",
    "effects/",
    "figures.ron",
    "inkroad/",
    "instruments/",
    "interface/",
    "materials/",
    "mix.ron",
    "music/",
    "picture.ron",
    "pictures/",
    "rigs/",
    "samples/",
    "scenery/",
    "shapes/",
    "show/",
    "sounds/",
    "stingers/",
    "trials/",
];
const MOST_NAMED: usize = 6;
const MOST_FILES: usize = 4096;
const LONGEST_PATH: usize = 200;

pub fn is_gameplay(path: &str) -> bool {
    !FOR_SHOW.iter().any(|start| path.starts_with(start))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    /// Names the code of the rules.
    pub rules: String,
    /// A fingerprint of each gameplay file, by path: as it is built in, and as it is played.
    pub built_in: BTreeMap<String, String>,
    pub files: BTreeMap<String, String>,
    pub mods: Vec<String>,
}

pub enum Fit {
    Same,
    /// The host's content would mend it. Each of these says what differs.
    Mendable(String),
    Hopeless(String),
}

impl Edition {
    pub fn fit_of(&self, guest: &Self) -> Fit {
        let advice = "You both need the same version of Paperwick.";
        if self.rules != guest.rules {
            let theirs = plain(&guest.rules, 60);
            return Fit::Hopeless(format!(
                "The host's rules are {}, and yours are {theirs}. {advice}",
                self.rules
            ));
        }
        match (differences(&self.files, &guest.files), differences(&self.built_in, &guest.built_in)) {
            (None, _) => Fit::Same,
            (_, Some(files)) => Fit::Hopeless(format!("The host's game has another {files}. {advice}")),
            (Some(files), None) if self.mods.is_empty() => Fit::Mendable(format!("What differs: {files}.")),
            (Some(files), None) => {
                Fit::Mendable(format!("The host's mods: {}. What differs: {files}.", self.mods.join(", ")))
            }
        }
    }
}

fn differences(ours: &BTreeMap<String, String>, theirs: &BTreeMap<String, String>) -> Option<String> {
    let changed = ours.iter().filter(|&(path, hash)| theirs.get(path) != Some(hash)).map(|(path, _)| path);
    let paths = Vec::from_iter(changed.chain(theirs.keys().filter(|path| !ours.contains_key(*path))));
    let named = Vec::from_iter(paths.iter().take(MOST_NAMED).map(|path| plain(path, 60))).join(", ");
    match paths.len().saturating_sub(MOST_NAMED) {
        _ if paths.is_empty() => None,
        0 => Some(named),
        more => Some(format!("{named} and {more} more")),
    }
}

/// Another's text, as far as it is fit to show or print: one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str, most: usize) -> String {
    let is_plain = |letter: &char| {
        !letter.is_control() && !matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().filter(is_plain).take(most).collect()
}

/// From one content to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<(String, Option<Splice>)>);

/// A file with its middle replaced. Dragging a value makes one in every frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Splice {
    head: usize,
    middle: Vec<u8>,
    tail: usize,
}

impl Patch {
    /// It does not depend on the guest's having the same bytes, as one from another system may not.
    pub fn whole(from: &[SourceFile], to: &[SourceFile]) -> Self {
        Self::of(from, to, |_, new| Splice { head: 0, middle: new.into(), tail: 0 })
    }

    /// For a guest that has `from`, if it is gameplay.
    pub fn small(from: &[SourceFile], to: &[SourceFile]) -> Self {
        Self::of(from, to, |old, new| {
            let Some(old) = old.filter(|old| is_gameplay(&old.path)).map(|old| without_returns(&old.bytes))
            else {
                return Splice { head: 0, middle: new.into(), tail: 0 };
            };
            // Text in UTF-16 has bytes that only look like returns.
            if std::str::from_utf8(new).is_err() {
                return Splice { head: 0, middle: new.into(), tail: 0 };
            }
            let new = without_returns(new);
            let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
            let tail =
                old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
            Splice { head, middle: new[head..new.len() - tail].into(), tail }
        })
    }

    fn of(
        from: &[SourceFile],
        to: &[SourceFile],
        splice: impl Fn(Option<&SourceFile>, &[u8]) -> Splice,
    ) -> Self {
        let mut old = BTreeMap::from_iter(from.iter().map(|file| (&file.path, file)));
        let changed =
            to.iter().map(|file| (old.remove(&file.path), file)).filter(|(old, new)| *old != Some(new));
        let mut changes =
            Vec::from_iter(changed.map(|(old, new)| (new.path.clone(), Some(splice(old, &new.bytes)))));
        changes.extend(old.into_keys().map(|path| (path.clone(), None)));
        // A word list is the player's own, and no online mode has one.
        changes.retain(|(path, _)| !path.ends_with(".words"));
        Self(changes)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    /// Changes those of `files` that it `may`.
    pub fn apply(&self, files: &mut Vec<SourceFile>, may: impl Fn(&str) -> bool) -> Result<(), String> {
        if self.0.len() > MOST_FILES {
            return Err(format!("it has more than {MOST_FILES} files"));
        }
        for (path, splice) in self.0.iter().filter(|(path, _)| may(path)) {
            let is_a_name =
                |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
            if *path != plain(path, LONGEST_PATH) || !path.split('/').all(is_a_name) {
                return Err(format!("\"{}\" is no name for a content file", plain(path, LONGEST_PATH)));
            }
            let old = files.iter().position(|file| file.path == *path).map(|place| files.remove(place).bytes);
            let Some(Splice { head, middle, tail }) = splice else { continue };
            let old = without_returns(&old.unwrap_or_default());
            let (start, rest) = old.split_at_checked(*head).ok_or_else(|| format!("{path} does not fit"))?;
            let end = rest.len().checked_sub(*tail).ok_or_else(|| format!("{path} does not fit"))?;
            files.push(SourceFile { path: path.clone(), bytes: [start, middle, &rest[end..]].concat() });
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        if files.len() > MOST_FILES
            || files.iter().map(|file| file.bytes.len()).sum::<usize>() > crate::limits::INFLATED
        {
            return Err(format!(
                "it has more than {MOST_FILES} files or {} MB",
                crate::limits::INFLATED >> 20
            ));
        }
        Ok(())
    }
}

/// Fingerprints leave them out, so two files that count as the same may differ in them.
fn without_returns(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().copied().filter(|&byte| byte != b'\r').collect()
}
