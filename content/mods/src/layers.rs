//! Lays mods over the content, in order. A later one wins.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use paperwick_api::Name;
use paperwick_api::source::{Problem, SourceFile};
use paperwick_base::sheet::{Edit, Sheet, Written};
use paperwick_base::text;
use paperwick_ron::{Document, Kind};
use serde::de::IgnoredAny;

use crate::changes::CHANGES;
use crate::{MANIFEST, Mod, Setting};

const MOST_MODS: usize = 64;
/// Each change parses its file again. This many bytes take about two seconds.
const MOST_PARSED: usize = 128 << 20;

/// What is known of content that has mods laid over it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layered {
    pub clashes: Vec<Clash>,
    /// The RON files that a mod has touched, by path.
    sheets: BTreeMap<String, Sheet>,
    /// Where each other file that a mod has brought lies.
    brought: BTreeMap<String, String>,
}

/// A value on which two mods disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub loser: Name,
    pub winner: Name,
    path: String,
}

impl fmt::Display for Clash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { loser, winner, path } = self;
        write!(formatter, "{loser} and {winner} both change {path}. {winner} comes later, and wins.")
    }
}

impl Layered {
    pub(crate) fn sheet(&self, file: &str) -> Option<&Sheet> {
        self.sheets.get(file)
    }

    /// The problem at the place where its text was written, and whether that is in a mod.
    pub fn trace(&self, problem: &Problem) -> (Problem, bool) {
        if let Some(file) = self.brought.get(&problem.file) {
            return (Problem { file: file.clone(), ..problem.clone() }, true);
        }
        self.sheets.get(&problem.file).map_or((problem.clone(), false), |sheet| {
            let origin = sheet.origin_of(problem);
            (origin.written.problem(origin.offset, &problem.cause), origin.written.is_a_mods)
        })
    }
}

/// Gives the files of the whole, sorted by path.
pub fn lay(content: &[SourceFile], mods: &[Mod], settings: &[Setting]) -> Result<(Vec<SourceFile>, Layered)> {
    ensure!(mods.len() <= MOST_MODS, "at most {MOST_MODS} mods can be on at once");
    let mut stack = Stack::over(content);
    for (index, layer) in mods.iter().enumerate() {
        layer.manifest.check_place(&Vec::from_iter(mods[..index].iter().map(|other| &other.manifest)))?;
        stack.add(layer)?;
    }
    settings.iter().try_for_each(|setting| stack.set(setting))?;
    let Stack { mut files, layered, .. } = stack;
    files.extend(layered.sheets.iter().map(|(path, sheet)| (path.clone(), sheet.text.clone().into_bytes())));
    Ok((files.into_iter().map(|(path, bytes)| SourceFile { path, bytes }).collect(), layered))
}

#[derive(Default)]
pub(crate) struct Stack {
    /// Every path. Where there is a sheet too, that is the newer.
    files: BTreeMap<String, Vec<u8>>,
    layered: Layered,
    documents: BTreeMap<String, Rc<Document>>,
    parsed: usize,
    /// The mod that is being laid.
    name: Name,
    /// Who last wrote each value, by its path.
    claims: BTreeMap<String, Name>,
}

impl Stack {
    pub(crate) fn over(content: &[SourceFile]) -> Self {
        Self {
            files: content.iter().map(|file| (file.path.clone(), file.bytes.clone())).collect(),
            ..Self::default()
        }
    }

    fn add(&mut self, layer: &Mod) -> Result<()> {
        self.name = layer.manifest.name;
        let written = |file: &SourceFile| {
            let name = layer.path_of(&file.path);
            anyhow::Ok(Arc::new(Written {
                text: text::decode(&name, &file.bytes)?,
                file: name,
                is_a_mods: true,
            }))
        };
        let mut entries = BTreeMap::new();
        for file in layer.files.iter().filter(|file| ![MANIFEST, CHANGES].contains(&file.path.as_str())) {
            if !file.path.ends_with(".ron") {
                self.claim(&file.path);
                self.files.insert(file.path.clone(), file.bytes.clone());
                self.layered.brought.insert(file.path.clone(), layer.path_of(&file.path));
                continue;
            }
            let written = written(file)?;
            let document = written.parse_as::<IgnoredAny>().map_err(crate::listed)?;
            if document.root().kind() != Kind::Map {
                self.claim(&stem(&file.path).replace('/', "."));
                self.put(&file.path, Sheet::of(&written));
                continue;
            }
            for entry in document.root().children() {
                let key = (folder_of(&file.path), entry.key().into_owned());
                if let Some(other) = entries.insert(key, &file.path) {
                    let cause = format!("\"{}\" is in {other} too; rename one", entry.key());
                    return Err(written.problem(entry.entry_span().start, cause).into());
                }
            }
            self.merge(&file.path, &written, &document)?;
        }
        layer
            .files
            .iter()
            .filter(|file| file.path == CHANGES)
            .try_for_each(|file| self.change(&written(file)?))
    }

    /// Each entry takes the place of the one of its name, whichever file of the folder has that.
    fn merge(&mut self, path: &str, written: &Arc<Written>, document: &Document) -> Result<()> {
        if !self.has(path) {
            self.put(path, Sheet::empty_map(written));
        }
        let own = self.document(path)?;
        ensure!(
            own.root().kind() == Kind::Map,
            written.problem(0, format!("the game's {path} is not a map"))
        );
        let maps = self.maps_in(folder_of(path))?;
        let mut known = BTreeMap::new();
        for (path, map) in &maps {
            known.extend(map.root().children().map(|entry| (entry.key(), (path.as_str(), entry))));
        }
        let (mut edits, mut added) = (BTreeMap::<&str, Vec<Edit>>::new(), Vec::new());
        for entry in document.root().children() {
            self.claim(&format!("{}.{}", folder_of(path), entry.key()));
            match known.get(&entry.key()) {
                Some(&(path, old)) => edits
                    .entry(path)
                    .or_default()
                    .push(Edit::replacing(old, Sheet::of_part(written, entry.span()))),
                None => added.push(Sheet::of_part(written, entry.entry_span())),
            }
        }
        edits.entry(path).or_default().push(Edit::adding(own.root(), "", added));
        edits.into_iter().try_for_each(|(path, edits)| self.edit(path, edits))
    }

    /// Notes that this mod writes a value whole, which undoes what others did to it.
    pub(crate) fn claim(&mut self, path: &str) {
        let inner = self.claims.range(path.to_owned()..).take_while(|(other, _)| other.starts_with(path));
        let inner =
            inner.filter(|(other, _)| other.len() == path.len() || other[path.len()..].starts_with('.'));
        for (other, loser) in Vec::from_iter(inner.map(|(other, &loser)| (other.clone(), loser))) {
            self.claims.remove(&other);
            let winner = self.name;
            if loser != winner {
                let path = other.split(".+").next().unwrap_or(&other).to_owned();
                self.layered.clashes.push(Clash { loser, winner, path });
            }
        }
        self.claims.insert(path.to_owned(), self.name);
    }

    /// The same for adding to a list, which undoes nothing.
    pub(crate) fn claim_share(&mut self, path: &str) {
        self.claims.insert(format!("{path}.+{}", self.name), self.name);
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| path.ends_with(".ron"))
    }

    pub(crate) fn maps_in(&mut self, folder: &str) -> Result<Vec<(String, Rc<Document>)>> {
        let mut maps = Vec::new();
        for path in Vec::from_iter(self.paths().filter(|path| folder_of(path) == folder).map(str::to_owned)) {
            let document = self.document(&path)?;
            maps.extend((document.root().kind() == Kind::Map).then_some((path, document)));
        }
        Ok(maps)
    }

    pub(crate) fn document(&mut self, path: &str) -> Result<Rc<Document>> {
        if let Some(known) = self.documents.get(path) {
            return Ok(known.clone());
        }
        let sheet = self.sheet(path)?;
        self.parsed += sheet.text.len();
        ensure!(
            self.parsed <= MOST_PARSED,
            "{} makes too many single changes; replace whole entries",
            self.name
        );
        let document =
            Rc::new(Document::parse(sheet.text.as_bytes()).map_err(|error| anyhow!("{path}: {error}"))?);
        self.documents.insert(path.to_owned(), document.clone());
        Ok(document)
    }

    pub(crate) fn edit(&mut self, path: &str, edits: Vec<Edit>) -> Result<()> {
        let mut sheet = self.sheet(path)?;
        sheet.edit(edits);
        self.put(path, sheet);
        Ok(())
    }

    fn sheet(&self, path: &str) -> Result<Sheet> {
        if let Some(sheet) = self.layered.sheets.get(path) {
            return Ok(sheet.clone());
        }
        let text = text::decode(path, self.files.get(path).context("no such file")?)?;
        Ok(Sheet::of(&Arc::new(Written { file: path.to_owned(), is_a_mods: false, text })))
    }

    fn put(&mut self, path: &str, sheet: Sheet) {
        self.files.entry(path.to_owned()).or_default();
        self.documents.remove(path);
        self.layered.sheets.insert(path.to_owned(), sheet);
    }
}

pub(crate) fn stem(path: &str) -> &str {
    path.strip_suffix(".ron").unwrap_or(path)
}

fn folder_of(path: &str) -> &str {
    path.split_once('/').map_or("", |(folder, _)| folder)
}
