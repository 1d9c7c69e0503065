//! The recording that a panic leaves: the ticks that led up to it, and then the very call that panicked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use paperwick_api::boundary::Failure;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::MatchSetup;
use paperwick_content::disk;
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::{Header, Recorder};
use crate::content::Source;
use crate::history::Chapter;
use crate::live::Code;
use crate::shell;

/// It has its own state and the whole input, so it also repeats a panic in a menu or in a bot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Panic {
    pub cause: String,
    /// As saved just before.
    pub state: String,
    /// Of the step that panicked. With none, it was the picture that did.
    pub input: Option<Input>,
}

fn stamp() -> String {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().to_string()
}

/// The same with no panic at its end. Gives its path.
pub fn write_lead_up(
    folder: &Path,
    setup: &MatchSetup,
    source: &Source,
    lead_up: &[&Chapter],
) -> Result<PathBuf> {
    let from = String::from_utf8(lead_up.first().context("no tick has been played")?.saved())?;
    disk::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let path = folder.join(stamp()).with_extension("jsonl");
    let mut recorder = Recorder::with_header(&path, &Header::new(setup, source, Some(from))?)?;
    lead_up.iter().flat_map(|chapter| &chapter.played).try_for_each(|played| recorder.record(*played))?;
    recorder.finish()
}

/// Gives the command that repeats it.
pub fn write(
    folder: &Path,
    setup: &MatchSetup,
    source: &Source,
    rebuilt: Option<&dyn Code>,
    lead_up: &[&Chapter],
    panic: &Panic,
) -> Result<String> {
    let folder = disk::absolute(folder)?.join(stamp());
    disk::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let from = match lead_up.first() {
        Some(chapter) => String::from_utf8(chapter.saved())?,
        None => panic.state.clone(),
    };
    let mut header = Header::new(setup, source, Some(from))?;
    if rebuilt.is_some() {
        header.build.push_str(" with reloaded code");
    }
    let mut recorder = Recorder::with_header(&folder.join("replay.jsonl"), &header)?;
    for played in lead_up.iter().flat_map(|chapter| &chapter.played) {
        recorder.record(*played)?;
    }
    let replay = shell::quoted(recorder.finish_with(Some(panic))?.display());
    let code = folder.join("code");
    let command = match rebuilt {
        // Only the program that loaded these libraries is sure to speak their dialect.
        Some(rebuilt) if rebuilt.keep_in(&code).context("cannot keep the code that panicked")? => {
            let program = shell::quoted(std::env::current_exe()?.display());
            format!("{program} replay {replay}{}", shell::option("code", code.display()))
        }
        _ => format!("paperwick replay {replay}"),
    };
    if source.folder.is_none() {
        return Ok(command);
    }
    // Content that is being edited will be another by the time that anyone looks, and so will the next build's.
    let content = folder.join("content");
    for file in &source.files {
        let path = content.join(&file.path);
        disk::create_dir_all(path.parent().unwrap_or(&content))
            .and_then(|()| disk::write(&path, &file.bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(command + &shell::option("content", content.display()))
}

impl Panic {
    /// Makes the call again. Fails if it panics.
    pub fn repeat(&self, code: Arc<dyn Code>, source: &Source) -> Result<()> {
        let mut logic = code.session();
        let called = logic.load(&source.files).and_then(|_| {
            logic.restore(self.state.as_bytes())?;
            self.input.iter().try_for_each(|input| logic.step(input, &mut Output::default()))?;
            logic.view(&Viewpoint::default(), &mut DrawList::default())
        });
        match called {
            Ok(()) => Ok(()),
            Err(Failure::Panic(cause)) => bail!("the panic happens again, at {cause}"),
            Err(fault @ Failure::Fault(_)) => bail!("it happens again: {fault}"),
            Err(misfit @ (Failure::Refused(_) | Failure::Misfit { .. })) => {
                bail!("the state at the panic no longer fits: {misfit}")
            }
            Err(Failure::Content(problems)) => Err(source.explain(&problems)),
        }
    }
}
