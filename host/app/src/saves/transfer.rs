//! Carries a profile between two games, on the desktop or in a browser, as a zip of its four files.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use paperwick_api::profile::{Profile, Settings};
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::document::Document;
use super::file::SaveFile;
use super::part::Part;
use super::{Files, merge};

pub const FILE: &str = "paperwick-saves.zip";

pub fn export(profile: &Profile) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for part in Part::ALL {
        let mut document = Document::default();
        document.apply(&Value::Null, &part.value(profile));
        zip.start_file(part.file_name(), SimpleFileOptions::default())?;
        zip.write_all(document.to_text().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The part that a file is named for, even as "records (1).json" or in a folder of a zip.
fn part_named(path: &str) -> Option<&'static str> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    let stem = name.strip_suffix(".json")?.split(|it: char| !it.is_alphabetic()).next()?;
    Part::ALL.map(Part::file_name).into_iter().find(|file| file.strip_suffix(".json") == Some(stem))
}

/// Reads a zip that has save files, or one save file. `None` is a file of any other kind.
pub fn read(path: &Path) -> Result<Option<Profile>> {
    let (files, cannot) = (Files::default(), || format!("cannot read {}", path.display()));
    let mut found = files.0.borrow_mut();
    if let Some(name) = path.to_str().and_then(part_named) {
        found.insert(name.into(), read_at_most(path, LARGEST_FILE).with_context(cannot)?);
    } else if paperwick_mods::is_zip(path)
        && let Ok(Ok(mut zip)) = paperwick_content::disk::File::open(path).map(ZipArchive::new)
    {
        for index in 0..zip.len() {
            let Some(name) = zip.by_index_raw(index).ok().and_then(|entry| part_named(&entry.name().ok()?))
            else {
                continue;
            };
            let mut bytes = Vec::new();
            zip.by_index(index)?.take(LARGEST_FILE).read_to_end(&mut bytes).with_context(cannot)?;
            ensure!(
                found.insert(name.into(), bytes).is_none(),
                "{} has more than one {name}",
                path.display()
            );
        }
    }
    if found.is_empty() {
        return Ok(None);
    }
    drop(found);
    let mut profile = Profile::default();
    for part in Part::ALL {
        let fault = SaveFile::open(&files, part, &mut profile).warnings.into_iter().next();
        fault.map_or(Ok(()), |fault| Err(anyhow::Error::msg(fault)))?;
    }
    Ok(Some(profile))
}

/// Nothing of `own` is lost, and to join the same `other` again changes nothing.
pub fn joined(own: &Profile, other: &Profile) -> Profile {
    // As a step from what the two have in common, so that a count becomes the greater and a run is not listed twice.
    let mut common = own.clone();
    common.records.best_runs.retain(|run| other.records.best_runs.contains(run));
    common.progress.night.shelf.retain(|night| other.progress.night.shelf.contains(night));
    common.progress.night.vows.clone_from(&other.progress.night.vows);
    common
        .progress
        .typing
        .change_shelf(|runs| runs.retain(|run| other.progress.typing.shelf().any(|it| it == run)));
    let mut joined = Profile {
        records: merge::records(&common.records, &other.records, own.records.clone()),
        progress: merge::progress(&common.progress, &other.progress, own.progress.clone()),
        ..own.clone()
    };
    // These are the machine's, or name its files.
    let Settings { picture_quality, particle_quality, fullscreen, window, vsync, .. } = own.settings;
    let mut theirs = other.clone();
    theirs.settings =
        Settings { picture_quality, particle_quality, fullscreen, window, vsync, ..theirs.settings };
    theirs.settings.typing.words = None;
    for part in [Part::Settings, Part::Controls] {
        let mut document = Document::default();
        document.apply(&Value::Null, &part.value(&theirs));
        document.apply(&part.value(&Profile::default()), &part.value(own));
        part.take(&mut document, &mut joined);
    }
    joined
}

#[cfg(test)]
mod tests {
    use paperwick_api::profile::{Quality, RunRecord};

    use super::*;

    fn with_a_run(score: u64, runs: u32) -> Profile {
        let mut profile = Profile::default();
        profile.records.best_runs.push(RunRecord { score, wave: 1, ..RunRecord::default() });
        (profile.records.best_score, profile.records.runs_played) = (score, runs);
        profile
    }

    #[test]
    fn an_import_adds_what_was_earned_once_and_overrules_no_choice() {
        let (mut own, mut other) = (with_a_run(10, 3), with_a_run(99, 2));
        (own.settings.music_volume, other.settings.music_volume) = (0.1, 0.2);
        (other.settings.gore, other.settings.picture_quality) = (false, Quality::Low);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("paperwick-saves (2).ZIP");
        std::fs::write(&path, export(&other).unwrap()).unwrap();

        let once = joined(&own, &read(&path).unwrap().unwrap());
        assert_eq!(Vec::from_iter(once.records.best_runs.iter().map(|run| run.score)), [99, 10]);
        assert_eq!((once.records.best_score, once.records.runs_played), (99, 3));
        let Settings { music_volume, gore, picture_quality, .. } = once.settings;
        assert_eq!((music_volume, gore, picture_quality), (0.1, false, Quality::High));
        assert_eq!(joined(&once, &other), once);
    }

    #[test]
    fn a_loose_save_is_taken_and_a_damaged_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let try_file = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).unwrap();
            read(&folder.path().join(name))
        };
        let loose = try_file("Records (1).json", "\u{feff}{\"version\": 1,\r\n\"best_score\": 7}");
        assert_eq!(loose.unwrap().unwrap().records.best_score, 7);
        assert!(try_file("records.json", "{").unwrap_err().to_string().contains("records.json"));
        assert!(try_file("words.json", "[]").unwrap().is_none());
    }
}
