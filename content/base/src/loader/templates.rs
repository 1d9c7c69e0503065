//! Expands templates in the loader's texts, and traces faults back through them.

use std::sync::Arc;

use super::{Loader, hash};
use crate::sheet::Sheet;
use crate::template::{self, Expansion, Library};

/// Begins the name of a file that holds one entry which a template gives. No file on disk that is read has it.
const GIFT: &str = "/.";

pub fn is_a_gift(path: &str) -> bool {
    path.contains(GIFT)
}

impl Loader {
    pub(super) fn expand_templates(&mut self) {
        let (own, others): (Vec<String>, Vec<String>) =
            self.texts.keys().cloned().partition(|path| path.starts_with(template::FOLDER));
        let parse = |path: &str, text: &str| Library::parse(path, text).map(Arc::new);
        let libraries = Vec::from_iter(own.iter().filter_map(|path| self.plain_file(path, parse)));
        let read = Vec::from_iter(libraries.iter().flat_map(|library| library.files_read()));
        let mut expansions = Vec::new();
        for path in others.iter().filter(|path| path.ends_with(".ron")) {
            if libraries.len() < own.len() {
                // Each use of the broken one would be a fault of its own.
                expansions.push((path, Err(())));
            } else if libraries.iter().any(|library| library.concerns(path)) {
                let files = Vec::from_iter(own.iter().chain(&read).chain([path]).map(String::as_str));
                expansions.push((path, self.once(path, &files, |loader| loader.expansion(path, &libraries))));
            }
        }
        for (path, expansion) in expansions {
            match expansion {
                Ok(Some(expansion)) => self.take(path, &expansion),
                Ok(None) => {}
                Err(()) => self.give_up_on(path),
            }
        }
    }

    fn expansion(&mut self, path: &str, libraries: &[Arc<Library>]) -> Result<Option<Arc<Expansion>>, ()> {
        let made = template::expand(path, libraries, &|path| self.texts.get(path)?.as_deref());
        made.map(|made| made.map(Arc::new)).map_err(|problems| self.problems.extend(problems))
    }

    fn take(&mut self, path: &str, expansion: &Expansion) {
        self.put(path, &expansion.sheet);
        for (folder, name, sheet) in &expansion.gifts {
            let path = format!("{folder}{GIFT}{name}.ron");
            match self.sheets.get(&path) {
                Some(earlier) if earlier.text != sheet.text => {
                    let cause = format!("this gives \"{name}\" twice, and not alike; put $owner in its name");
                    self.problems.push(sheet.origin(1).problem(cause));
                }
                _ => self.put(&path, sheet),
            }
        }
    }

    fn put(&mut self, path: &str, sheet: &Sheet) {
        self.unread.insert(path.into());
        self.hashes.insert(path.into(), hash(path, sheet.text.as_bytes()));
        self.texts.insert(path.into(), Some(sheet.text.clone()));
        self.sheets.insert(path.into(), sheet.clone());
    }

    /// Like one that could not be decoded, it is not parsed. Nor is what it would have given missed.
    fn give_up_on(&mut self, path: &str) {
        self.texts.insert(path.into(), None);
        self.hashes.remove(path);
        self.lacks_gifts = true;
    }

    pub(super) fn trace_problems(&mut self) {
        for problem in &mut self.problems[self.traced..] {
            if let Some(sheet) = self.sheets.get(&problem.file) {
                *problem = sheet.origin_of(problem).problem(&problem.cause);
            }
        }
    }
}
