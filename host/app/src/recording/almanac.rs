//! Each of the almanac's nights is recorded without being asked for, as the proof of its result.

use std::path::Path;

use anyhow::{Context, Result};
use paperwick_api::night::Day;
use paperwick_api::setup::MatchSetup;
use paperwick_content::disk;
use web_time::SystemTime;

use super::Recorder;
use crate::content::Source;

/// In a folder among the saves, under a name that no earlier try has.
pub fn recorder(saves: &Path, day: Day, setup: &MatchSetup, source: &Source) -> Result<Recorder> {
    let folder = saves.join("almanac");
    disk::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    Recorder::create(&folder.join(format!("{day}-{}-{stamp}.jsonl", setup.fighter)), setup, source)
}
