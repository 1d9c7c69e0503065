//! Which files of a content folder are read, by their names and places.

use std::fmt;

const ENDINGS: [&str; 3] = ["ron", "story", "words"];
/// The folders of files that are not text, and their endings.
const MEDIA: [(&str, &[&str]); 2] = [("pictures", &["png"]), ("samples", &["wav", "ogg"])];
/// What an editor adds to the name of the file that it is saving, or has saved.
const BACKUP_ENDINGS: [&str; 7] = ["bak", "backup", "old", "tmp", "swp", "save", "part"];
/// What a merge or a patch adds to the name of a file that it could not settle.
const MERGE_ENDINGS: [&str; 4] = ["orig", "rej", "mine", "merge"];
/// What file managers and file-syncing programs call a duplicate.
const COPY_WORDS: [&str; 12] = [
    "copy",
    "kopie",
    "copie",
    "copia",
    "cópia",
    "kopia",
    "kopya",
    "копия",
    "αντίγραφο",
    "conflict",
    "conflicted",
    "orig",
];
/// `git mergetool` leaves `NAME_BASE_1234.ron` and the like.
const MERGE_SIDES: [&str; 4] = ["BACKUP", "BASE", "LOCAL", "REMOTE"];

/// Why the game does not read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Hidden,
    Backup,
    /// Notes, pictures and whatever else is kept beside the content.
    Other,
    Ending,
    TooDeep,
    Copy,
    Merge,
    NotAFile,
}

impl Skip {
    /// Whether whoever put it there may well think that the game reads it.
    pub fn is_likely_content(self) -> bool {
        !matches!(self, Self::Hidden | Self::Backup | Self::Other)
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Hidden => "it is hidden",
            Self::Backup => "it is an editor's backup",
            Self::Other => "it is not content",
            Self::Ending => "a name must end in .ron, .story, .words, .png, .wav or .ogg, in small letters",
            Self::TooDeep => "content is read only one folder down",
            Self::Copy => "it is named as a copy; delete it, or give it a name of its own",
            Self::Merge => "a merge left it; delete it once the merge is settled",
            Self::NotAFile => "it is not a plain file",
        })
    }
}

/// Whether a file of this name is content, and not an editor's swap, lock or backup file.
pub fn is_content_file(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
        && !name.starts_with(['.', '#', '~'])
}

/// Whether it is a picture or a sample, by its path in the content folder.
pub fn is_media(path: &str) -> bool {
    let (Some((folder, _)), Some((_, ending))) = (path.split_once('/'), path.rsplit_once('.')) else {
        return false;
    };
    MEDIA.iter().any(|(own, endings)| *own == folder && endings.contains(&ending))
}

/// `None` for a file that is read. `all` is every path in the content folder, sorted.
pub fn why_skipped(path: &str, all: &[&str]) -> Option<Skip> {
    let name = path.trim_end_matches('/').rsplit('/').next().unwrap_or(path);
    if name.starts_with('.') {
        Some(Skip::Hidden)
    } else if path.ends_with('/') {
        Some(Skip::Other)
    } else if !is_content_file(name) && !is_media(path) {
        Some(if is_media(&path.to_lowercase()) { Skip::Ending } else { why_not_content(name) })
    } else if path.matches('/').count() > 1 {
        Some(Skip::TooDeep)
    } else {
        why_a_duplicate(path, all)
    }
}

fn why_not_content(name: &str) -> Skip {
    let name = name.to_lowercase();
    let endings: Vec<&str> = name.split('.').skip(1).map(str::trim).collect();
    let has = |among: &[&str]| endings.iter().any(|ending| among.contains(ending));
    if name.starts_with(['#', '~']) || name.ends_with('~') || has(&BACKUP_ENDINGS) {
        Skip::Backup
    } else if !has(&ENDINGS) {
        Skip::Other
    } else if has(&MERGE_ENDINGS) {
        Skip::Merge
    } else {
        Skip::Ending
    }
}

/// Only beside the file that it duplicates, so that a fighter may still be called "carbon copy".
fn why_a_duplicate(path: &str, all: &[&str]) -> Option<Skip> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    if name.strip_prefix("Copy of ").is_some_and(|name| has(all, &format!("{folder}{name}"))) {
        return Some(Skip::Copy);
    }
    additions(path, all).find_map(|added| {
        let parts = || added.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
        let is_numbered = added.ends_with(')') && parts().all(|part| part.parse::<u32>().is_ok());
        if parts().next().is_some_and(|side| MERGE_SIDES.contains(&side)) {
            Some(Skip::Merge)
        } else if added.starts_with('_') {
            None
        } else {
            (is_numbered || parts().any(|part| COPY_WORDS.contains(&&*part.to_lowercase())))
                .then_some(Skip::Copy)
        }
    })
}

/// Whether a file that is read, such as "heron 2.ron" beside "heron.ron", may be a copy all the same.
pub fn is_named_like_a_copy(path: &str, all: &[&str]) -> bool {
    additions(path, all).any(|added| !added.starts_with('_'))
}

/// Each way that this name is another file's with something added before the ending: that something.
fn additions<'a>(path: &'a str, all: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
    let cuts = stem.match_indices([' ', '(', '.', '_']).map(|(cut, _)| stem.split_at(cut));
    cuts.filter(move |(original, _)| has(all, &format!("{original}.{ending}"))).map(|(_, added)| added)
}

fn has(all: &[&str], path: &str) -> bool {
    all.binary_search(&path).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stray_file_is_skipped_for_its_own_reason() {
        let beside_heron = |name: &str| {
            let path = format!("fighters/{name}");
            let mut all = [path.as_str(), "fighters/heron.ron"];
            all.sort();
            why_skipped(&path, &all)
        };
        let copies = [
            "heron copy.ron",
            "heron copy 2.ron",
            "heron - Copy.ron",
            "heron - Kopie (2).ron",
            "heron (1).ron",
            "heron(1).ron",
            "Copy of heron.ron",
            "heron (conflicted copy 2024-01-02).ron",
            "heron.sync-conflict-20240102-101010-ABCDEFG.ron",
        ];
        for (names, skip) in [
            (&copies[..], Some(Skip::Copy)),
            (
                &["heron.ron.orig", "heron.ron.rej", "heron_BASE_4021.ron", "heron.LOCAL.7.ron"],
                Some(Skip::Merge),
            ),
            (&["eel.RON", "eel.ron.txt", "eel.ron "], Some(Skip::Ending)),
            (&["old/eel.ron"], Some(Skip::TooDeep)),
            (&["heron.ron~", "#heron.ron#", "heron.ron.bak", "~heron.ron"], Some(Skip::Backup)),
            (&[".heron.ron.swp", "._heron.ron", ".git/"], Some(Skip::Hidden)),
            (&["notes.txt", "4913", "old/sketch.png"], Some(Skip::Other)),
            (&["heron.ron", "heron_copy.ron", "heron 2.ron", "carbon copy.ron", "grey heron.ron"], None),
        ] {
            names.iter().for_each(|name| assert_eq!(beside_heron(name), skip, "{name}"));
        }
    }
}
