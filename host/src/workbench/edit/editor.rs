//! The content as it is being edited: what the game runs, what is on disk, undo and redo.
//!
//! A change goes to the game first, and only one that the game takes is kept. The changes of one drag
//! are one step, which is saved when the drag ends.

use std::mem::take;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use paperwick_api::boundary::Failure;
use paperwick_api::source::SourceFile;
use paperwick_app::content::Source;
use paperwick_app::exit::tell;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use paperwick_content::template;
use paperwick_ron::{Document, Value};

use super::edits::{Draft, Edit, Place};
use super::home::Home;
use super::store;

pub struct Live<'a> {
    pub game: &'a mut Game,
    pub notices: &'a mut Notices,
}

pub struct Sheet {
    pub file: SourceFile,
    pub document: Result<Document, paperwick_ron::Error>,
}

pub struct Editor {
    pub home: Home,
    /// The folder as it was last read or written.
    disk: Source,
    /// The game's newest content, as it was last known. Any other came from outside.
    known: Option<Arc<Source>>,
    /// The files with every edit made.
    pub sheets: Vec<Sheet>,
    /// Rises whenever the sheets' values are numbered anew.
    pub layout: u64,
    gesture: Vec<Edit>,
    pub unsaved: Vec<Edit>,
    /// Edits that were not saved because their values were changed outside first.
    pub clashes: Vec<Edit>,
    pub undo: Vec<Vec<Edit>>,
    pub redo: Vec<Vec<Edit>>,
    /// Why the latest change was not made.
    pub refusal: Option<String>,
    /// Why the folder could not be read or written.
    pub trouble: Option<String>,
}

impl Editor {
    pub fn new(home: Home) -> Self {
        let disk = Source { folder: None, files: Vec::new(), words: None, mods: None };
        let (known, sheets, layout, gesture, unsaved, clashes, undo, redo, refusal, trouble) =
            Default::default();
        Self { home, disk, known, sheets, layout, gesture, unsaved, clashes, undo, redo, refusal, trouble }
    }

    pub fn find(&self, place: &Place) -> Option<Value<'_>> {
        let sheet = self.sheets.iter().find(|sheet| sheet.file.path == place.file)?;
        sheet.document.as_ref().ok()?.find(&place.path)
    }

    /// Takes in what has changed on disk, and puts the edits that are not there yet back on top.
    pub fn follow(&mut self, live: &mut Live) {
        if self.known.as_ref().is_some_and(|known| Arc::ptr_eq(known, live.game.newest_source())) {
            return;
        }
        self.known = Some(live.game.newest_source().clone());
        match self.read(live) {
            // Only after a change, or a save that fails would set off the watcher and be tried for ever.
            Ok(true) if !self.unsaved.is_empty() => self.save(live),
            Ok(_) => {
                let draft = self.draft(&self.gesture).source;
                // Even if it is refused, so that a bad value from outside can be put right here.
                self.show(&draft);
                if !live.game.is_auditioning() {
                    let _ = self.run(&draft, live);
                }
                self.trouble.take_if(|_| self.unsaved.is_empty());
            }
            Err(error) => self.trouble = Some(format!("{error:#}")),
        }
    }

    /// Adds new values, as RON, to the step that is under way: all of them, or none.
    pub fn change(&mut self, changes: impl IntoIterator<Item = (Place, String)>, live: &mut Live) {
        let mut gesture = self.gesture.clone();
        let attempt = || {
            for (place, value) in changes {
                let known = gesture.iter().position(|edit| edit.place == place).unwrap_or_else(|| {
                    let before = self.find(&place).map(|value| value.source().to_owned());
                    gesture.push(Edit { place: place.clone(), before, after: None });
                    gesture.len() - 1
                });
                let edit = &mut gesture[known];
                edit.after = Some(merged(edit.before.as_deref(), &value).with_context(|| value.clone())?);
            }
            self.attempt(&gesture, live)
        };
        let outcome = { attempt }();
        self.refusal = outcome.as_ref().err().map(|error| format!("Refused: {error:#}"));
        if outcome.is_ok() {
            self.gesture = gesture;
        }
    }

    /// Ends the step that is under way, if one is, and saves it.
    pub fn finish(&mut self, live: &mut Live) {
        let step: Vec<Edit> =
            take(&mut self.gesture).into_iter().filter(|it| it.before != it.after).collect();
        if !step.is_empty() {
            self.unsaved.extend_from_slice(&step);
            self.undo.push(step);
            self.redo.clear();
            self.save(live);
        }
    }

    /// Takes back the latest step, or with `is_redo` the latest taking back.
    pub fn step_back(&mut self, is_redo: bool, live: &mut Live) {
        // After a restart, the tab may not have been opened yet.
        self.follow(live);
        self.finish(live);
        let Some(step) = (if is_redo { &mut self.redo } else { &mut self.undo }).pop() else { return };
        let reversal: Vec<Edit> = step.iter().rev().map(Edit::reversed).collect();
        let is_overtaken = self.draft(&reversal).clashes.iter().any(|clash| reversal.contains(clash));
        let outcome = self.attempt(&reversal, live);
        let (from, to) =
            if is_redo { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        match outcome {
            Ok(()) => {
                self.refusal = None;
                self.unsaved.extend_from_slice(&reversal);
                to.push(reversal);
                self.save(live);
            }
            Err(error) => {
                // One that was overtaken is let go, or it would bar the way to those before it.
                from.extend((!is_overtaken).then_some(step));
                self.refusal = Some(format!("Not {}: {error:#}", if is_redo { "redone" } else { "undone" }));
            }
        }
    }

    /// Makes a clashing edit after all, over the value from outside.
    pub fn insist(&mut self, clash: usize, live: &mut Live) {
        let Edit { place, after, .. } = self.clashes[clash].clone();
        if self.put(place, after, live) {
            self.clashes.remove(clash);
        }
    }

    /// One whole step, over whatever is there. Says whether it was made.
    pub fn put(&mut self, place: Place, after: Option<String>, live: &mut Live) -> bool {
        self.follow(live);
        let before = self.find(&place).map(|value| value.source().to_owned());
        let step = vec![Edit { place, before, after }];
        self.refusal = self.attempt(&step, live).err().map(|error| format!("Refused: {error:#}"));
        if self.refusal.is_none() {
            self.gesture = step;
            self.finish(live);
        }
        self.refusal.is_none()
    }

    /// Gives up the edits that could not be saved.
    pub fn discard(&mut self, live: &mut Live) {
        (self.unsaved, self.known) = (Vec::new(), None);
        self.follow(live);
    }

    pub fn save(&mut self, live: &mut Live) {
        let mut attempt = || {
            self.read(live)?;
            let Draft { source, clashes } = self.draft(&[]);
            self.unsaved.retain(|edit| !clashes.contains(edit));
            self.clashes.extend(clashes);
            self.show(&source);
            self.run(&source, live)?;
            self.write(&source)
        };
        self.trouble = attempt().err().map(|error| format!("{error:#}"));
    }

    fn draft(&self, gesture: &[Edit]) -> Draft {
        Draft::of(&self.disk, &self.home, self.unsaved.iter().chain(gesture))
    }

    /// Has the game and the panel take `step`.
    fn attempt(&mut self, step: &[Edit], live: &mut Live) -> Result<()> {
        let Draft { source, clashes } = self.draft(step);
        if let Some(clash) = clashes.iter().find(|clash| step.contains(clash)) {
            let why = match self.home {
                Home::Mod(_) if !self.disk.settings().is_empty() => ", or is held by --set",
                Home::Mod(_) => ", or by a later mod",
                Home::Content(_) => "",
            };
            anyhow::bail!("{} has been changed outside the panel{why}", clash.place);
        }
        self.run(&source, live)?;
        self.show(&source);
        Ok(())
    }

    fn run(&mut self, source: &Source, live: &mut Live) -> Result<()> {
        let whole = self.home.whole(source, live.game.newest_source())?;
        live.game.try_source(&whole, live.notices).map_err(|failure| match failure {
            Failure::Content(problems) => {
                let lines = problems.iter().map(|it| format!("{} ({}:{})", it.cause, it.file, it.line));
                anyhow!("{}", lines.take(3).collect::<Vec<_>>().join("\n"))
            }
            other => other.into(),
        })?;
        self.known = Some(live.game.newest_source().clone());
        Ok(())
    }

    fn show(&mut self, source: &Source) {
        let size = |sheet: &Sheet| sheet.document.as_ref().map_or(0, |document| document.values().len());
        let outline = |sheets: &[Sheet]| -> Vec<(String, usize)> {
            sheets.iter().map(|sheet| (sheet.file.path.clone(), size(sheet))).collect()
        };
        let (before, mut old) = (outline(&self.sheets), take(&mut self.sheets));
        let sheet = |file: &SourceFile| match old.iter().position(|sheet| sheet.file == *file) {
            Some(same) => old.swap_remove(same),
            None => Sheet { file: file.clone(), document: Document::parse(&file.bytes) },
        };
        self.sheets = source.files.iter().filter(|file| file.path.ends_with(".ron")).map(sheet).collect();
        self.layout += u64::from(before != outline(&self.sheets));
    }

    /// Says whether the folder has changed.
    fn read(&mut self, live: &Live) -> Result<bool> {
        let disk = self.home.read(live.game.newest_source())?;
        let has_changed = std::mem::replace(&mut self.disk, disk) != self.disk;
        self.layout += u64::from(has_changed);
        Ok(has_changed)
    }

    /// `source` is the folder's content with the unsaved edits made.
    fn write(&mut self, source: &Source) -> Result<()> {
        for new in self.home.files(source) {
            let path = self.home.folder().join(&new.path);
            match self.home.files(&self.disk).iter().find(|old| old.path == new.path) {
                Some(old) if old == new => {}
                // The game gives a folder the templates that it lacks.
                Some(old) if path.exists() || !new.path.starts_with(template::FOLDER) => {
                    store::replace(&path, &old.bytes, &new.bytes)?
                }
                _ => store::create(&path, &new.bytes)?,
            }
            // These are saved, even if a later file fails. Any of a mod's files may hold an edit.
            if matches!(self.home, Home::Content(_)) {
                self.unsaved.retain(|edit| edit.place.file != new.path);
            }
        }
        self.disk = source.clone();
        self.unsaved.retain(|edit| source.file(&edit.place.file).is_none());
        ensure!(self.unsaved.is_empty(), "{} is gone", self.unsaved[0].place.file);
        Ok(())
    }
}

impl Drop for Editor {
    /// With no game left to judge a change, it is written only to a folder that is as the game knew it.
    fn drop(&mut self) {
        self.unsaved.extend(take(&mut self.gesture).into_iter().filter(|edit| edit.before != edit.after));
        let draft = self.draft(&[]);
        let was_taken = self.known.as_deref() == Some(&draft.source) && draft.clashes.is_empty();
        if was_taken && !self.unsaved.is_empty() {
            self.write(&draft.source).unwrap_or_else(|error| tell(format_args!("{error:#}")));
        }
        self.unsaved.iter().chain(&self.clashes).for_each(|edit| tell(format_args!("Not saved: {edit}")));
    }
}

/// `value`, spelt and laid out as `before` is wherever the two agree.
fn merged(before: Option<&str>, value: &str) -> Result<String, paperwick_ron::Error> {
    let mut document = Document::parse(before.unwrap_or("None").as_bytes())?;
    document.merge(&[] as &[&str], value)?;
    Ok(document.root().source().to_owned())
}
