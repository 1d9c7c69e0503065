//! Saves in a browser. Its store answers later, so the page hands over all the files in one transaction, and writes
//! back what comes of them. A step that has not got that far is kept by the page as text, which any tab can merge.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use super::Saves;
use super::disk::Disk;
use super::writer::{Step, Writer};

/// By name.
#[derive(Clone, Default)]
pub struct Files(pub RefCell<BTreeMap<String, Vec<u8>>>);

impl Disk for Files {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn replace_after(
        &self,
        name: &str,
        bytes: &[u8],
        last_look: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        last_look().map(|()| _ = self.0.borrow_mut().insert(name.into(), bytes.into()))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(name);
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

pub struct Tab {
    writer: Writer,
    /// The writer as it will be if the transaction that is under way succeeds.
    trial: Option<Writer>,
    steps: Receiver<Step>,
}

impl Tab {
    /// `folder` is where the mods and the recordings go.
    pub fn open(files: &Files, folder: PathBuf) -> (Self, Saves) {
        let (saves, writer, steps) = Saves::read(files, Some(folder));
        (Self { writer, trial: None, steps }, saves)
    }

    /// The game's next step, for the page to keep until it is stored.
    pub fn next_step(&mut self) -> Option<String> {
        let step = self.steps.try_recv().ok()?;
        // The transaction does not have it, so what that finds stored is no longer to be offered to the game.
        self.writer.count(&step);
        Some(serde_json::to_string(&step).expect("a profile has only text keys"))
    }

    /// `steps` are all those that no transaction has stored yet, of this tab and of any other.
    pub fn merge(&mut self, files: &Files, steps: &[String]) {
        let trial = self.trial.insert(self.writer.clone());
        steps.iter().filter_map(|step| serde_json::from_str(step).ok()).for_each(|step| trial.note(&step));
        trial.merge(files).expect("a map takes any file");
    }

    /// `failure` is why the transaction was given up.
    pub fn settle(&mut self, failure: Option<String>) {
        if let Some(mut trial) = self.trial.take().filter(|_| failure.is_none()) {
            trial.report(None);
            self.writer.take_files_of(trial);
        } else {
            self.writer.warn(failure.map(|cause| format!("in this browser: {cause}")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play_a_run(tab: &mut Tab, saves: &mut Saves) -> Vec<String> {
        let mut profile = saves.profile().clone();
        profile.records.runs_played += 1;
        saves.save(&profile);
        Vec::from_iter(std::iter::from_fn(|| tab.next_step()))
    }

    fn runs_in(files: &Files) -> u32 {
        Tab::open(files, PathBuf::new()).1.profile().records.runs_played
    }

    #[test]
    fn two_tabs_add_up_and_each_hears_of_the_other() {
        let files = Files::default();
        let mut tabs = [(); 2].map(|()| Tab::open(&files, PathBuf::new()));
        for (tab, saves) in &mut tabs {
            let steps = play_a_run(tab, saves);
            tab.merge(&files, &steps);
            tab.settle(None);
            assert_eq!(saves.poll(), [""; 0]);
        }
        assert_eq!(runs_in(&files), 2);
        assert_eq!(tabs[1].1.stored().unwrap().records.runs_played, 2);
    }

    #[test]
    fn saves_that_are_imported_twice_at_once_count_once() {
        let (files, mut other) = (Files::default(), paperwick_api::profile::Profile::default());
        other.records.runs_played = 5;
        let (mut tab, mut saves) = Tab::open(&files, PathBuf::new());
        (0..2).for_each(|_| saves.import(&other));
        let steps = Vec::from_iter(std::iter::from_fn(|| tab.next_step()));
        tab.merge(&files, &steps);
        tab.settle(None);
        saves.poll();
        assert_eq!((runs_in(&files), saves.whole().records.runs_played), (5, 5));
    }

    #[test]
    fn a_transaction_that_fails_is_told_of_once_and_counts_once_when_it_is_tried_again() {
        let files = Files::default();
        let (mut tab, mut saves) = Tab::open(&files, PathBuf::new());
        let steps = play_a_run(&mut tab, &mut saves);
        for _ in 0..2 {
            tab.merge(&files.clone(), &steps);
            tab.settle(Some("it is full".into()));
        }
        assert_eq!(saves.poll(), ["Cannot save in this browser: it is full. Earlier saves are unharmed."]);
        tab.merge(&files, &steps);
        tab.settle(None);
        assert_eq!(runs_in(&files), 1);
    }
}
