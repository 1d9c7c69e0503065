//! Parses the files of a content folder into tables, and gathers what is wrong with them.

mod checker;
mod templates;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;

pub use checker::Checker;
use paperwick_api::Name;
use paperwick_api::id::{ContentId, HazardId, Mention, StatusId, VariableId};
use paperwick_api::source::{Problem, SourceFile};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use crate::folder::is_media;
use crate::memo::{Made, Parsed};
use crate::sheet::Sheet;
use crate::table::{Entry, Table};
use crate::{memo, text};

pub struct Loader {
    /// By path. `None` is a file that could not be decoded.
    texts: BTreeMap<String, Option<String>>,
    /// Pictures and samples, by path.
    media: BTreeMap<String, Vec<u8>>,
    hashes: BTreeMap<String, u128>,
    unread: BTreeSet<String>,
    mentions: Vec<(String, Mention)>,
    /// By kind of id.
    declared: BTreeMap<&'static str, Declared>,
    problems: Vec<Problem>,
    /// Where the text of each file that a template has written came from.
    sheets: BTreeMap<String, Sheet>,
    /// So many of the problems were found before that, in the files as they were written.
    traced: usize,
    /// Some file's templates could not be expanded.
    lacks_gifts: bool,
}

#[derive(Default)]
struct Declared {
    folder: String,
    names: BTreeSet<Name>,
    /// A file of this kind did not parse, so a name that seems to be missing may well be in it.
    incomplete: bool,
}

impl Loader {
    pub fn new(files: &[SourceFile]) -> Self {
        let mut problems = Vec::new();
        let mut decode =
            |file: &SourceFile| text::decode(&file.path, &file.bytes).map_err(|p| problems.push(p)).ok();
        let media = files.iter().filter(|file| is_media(&file.path));
        let media = media.map(|file| (file.path.clone(), file.bytes.clone())).collect();
        let texts: BTreeMap<_, _> = files
            .iter()
            .filter(|file| !is_media(&file.path))
            .map(|file| (file.path.clone(), decode(file)))
            .collect();
        let unread = texts.keys().cloned().collect();
        let hashes = files.iter().map(|file| (file.path.clone(), hash(&file.path, &file.bytes))).collect();
        let mut loader = Self {
            texts,
            media,
            hashes,
            unread,
            mentions: Vec::new(),
            declared: BTreeMap::new(),
            problems,
            sheets: BTreeMap::new(),
            traced: 0,
            lacks_gifts: false,
        };
        loader.expand_templates();
        loader.traced = loader.problems.len();
        loader
    }

    /// Does `work`, unless an earlier load did so without a fault while `files` were as they are now.
    ///
    /// It must depend on nothing but `files`, and do nothing to the loader but report.
    pub fn once<T: Made>(&mut self, name: &str, files: &[&str], work: impl FnOnce(&mut Self) -> T) -> T {
        let hashes: Vec<u128> = files.iter().filter_map(|&file| self.hashes.get(file).copied()).collect();
        memo::recall(name, &hashes).unwrap_or_else(|| {
            let before = self.problems.len();
            let value = work(self);
            // Past the limit, a fault is not noted.
            if self.problems.len() == before && before < text::MOST_PROBLEMS {
                memo::note(name, hashes, &value);
            }
            value
        })
    }

    /// As `once`, for work that depends on no file in these folders.
    pub fn once_but_for(&mut self, name: &str, folders: &[&str], work: impl FnOnce(&mut Self)) {
        let files = self.hashes.keys().filter(|path| !folders.iter().any(|folder| path.starts_with(folder)));
        let files = Vec::from_iter(files.cloned());
        self.once(name, &Vec::from_iter(files.iter().map(String::as_str)), work);
    }

    /// Parses a file that must be there.
    pub fn file<T: Parsed>(&mut self, path: &str) -> Option<T> {
        let (value, mentions) = self.read(path, |text, problems| {
            let reading = text::parse_past_faults::<T>(path, text);
            let value = reading.value.filter(|_| reading.problems.is_empty());
            problems.extend(reading.problems);
            (value, reading.mentions)
        })?;
        self.mentions.extend(mentions.into_iter().map(|mention| (path.to_owned(), mention)));
        value
    }

    /// Parses a file that may be left out. The outer `None` is a fault.
    pub fn optional_file<T: Parsed>(&mut self, path: &str) -> Option<Option<T>> {
        if self.texts.contains_key(path) { self.file(path).map(Some) } else { Some(None) }
    }

    /// Parses a file that must be there, and is not RON.
    pub fn plain_file<T: Made>(
        &mut self,
        path: &str,
        parse: impl FnOnce(&str, &str) -> Result<T, Vec<Problem>>,
    ) -> Option<T> {
        self.read(path, |text, problems| parse(path, text).map_err(|found| problems.extend(found)).ok())?
    }

    fn read<T: Made>(&mut self, path: &str, parse: impl FnOnce(&str, &mut Vec<Problem>) -> T) -> Option<T> {
        self.unread.remove(path);
        if !self.texts.contains_key(path) {
            self.report(path, &[], "this file is missing");
        }
        self.once(path, &[path], |loader| {
            Some(parse(loader.texts.get(path)?.as_ref()?, &mut loader.problems))
        })
    }

    /// Reports a fault that already has its place.
    pub fn report_at(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// Parses a folder in which each file is one value, named after the file.
    pub fn one_per_file<I: ContentId, T: Parsed>(&mut self, folder: &str) -> Table<I, T> {
        self.table(folder, |loader, path| {
            let stem = path[folder.len() + 1..].trim_end_matches(".ron");
            loader.file(path).map(|value| vec![(stem.to_owned(), value)])
        })
    }

    /// Parses a folder in which each file maps names to values.
    pub fn many_per_file<I: ContentId, T: Parsed>(&mut self, folder: &str) -> Table<I, T> {
        self.table(folder, |loader, path| loader.file(path).map(|Entries(entries)| entries))
    }

    /// Lists a folder of pictures or samples, each named after its file. Only those in use are worth decoding.
    pub fn media_in<I: ContentId>(&mut self, folder: &str) -> Table<I, ()> {
        self.table(folder, |loader, path| {
            let stem = path[folder.len() + 1..].rsplit_once('.').filter(|_| loader.media.contains_key(path));
            Some(Vec::from_iter(stem.map(|(stem, _)| (stem.to_owned(), ()))))
        })
    }

    pub fn decode<T: Made>(&mut self, path: &str, decode: fn(&[u8]) -> Result<T, String>) -> Option<T> {
        self.once(path, &[path], |loader| {
            decode(loader.media.get(path)?).map_err(|cause| loader.report(path, &[], cause)).ok()
        })
    }

    fn table<I: ContentId, T>(
        &mut self,
        folder: &str,
        parse: impl Fn(&mut Self, &str) -> Option<Vec<(String, T)>>,
    ) -> Table<I, T> {
        let mut table = Table::default();
        let mut declared = Declared { folder: folder.to_owned(), ..Declared::default() };
        for path in self.paths_in(folder) {
            let entries = parse(self, &path);
            declared.incomplete |= entries.is_none();
            for (name, value) in entries.into_iter().flatten() {
                let Ok(short) = Name::from(&name) else {
                    self.report(&path, &[&name], format!("the name \"{name}\" is longer than 32 bytes"));
                    continue;
                };
                declared.names.insert(short);
                if let Err(Entry::<I, T> { name: other, file, .. }) = table.insert(short, &path, value)
                    && !templates::is_a_gift(&path)
                {
                    let cause = format!("\"{name}\" clashes with \"{other}\" in {file}; rename one");
                    self.report(&path, &[&name], cause);
                }
            }
        }
        // Sounds and effects are filed under the ids of cues. The first table of a kind defines it.
        self.declared.entry(I::KIND).or_insert(declared);
        table
    }

    fn paths_in(&self, folder: &str) -> Vec<String> {
        let is_inside = |path: &&String| path.split_once('/').is_some_and(|(parent, _)| parent == folder);
        let mut paths = Vec::from_iter(self.texts.keys().chain(self.media.keys()).filter(is_inside).cloned());
        paths.sort_by_key(|path| templates::is_a_gift(path));
        paths
    }

    /// Reports each of `names` that code refers to and the content lacks.
    pub fn require(&mut self, kind: &str, names: &[&str]) {
        let Some(declared) = self.declared.get(kind).filter(|declared| !declared.incomplete) else {
            return;
        };
        for name in names.iter().filter(|&&name| !declared.names.contains(name)) {
            let cause = format!("the game needs a {kind} named \"{name}\"");
            self.problems.push(Problem { file: declared.folder.clone(), line: 1, column: 1, cause });
        }
    }

    /// Reports a fault at the last of `keys`: field names and map keys, from the outside in.
    pub fn report(&mut self, file: &str, keys: &[&str], cause: impl Into<String>) {
        if self.problems.len() < text::MOST_PROBLEMS {
            let text = self.text(file);
            self.problems.push(text::problem_at(file, text, text::locate(text, keys), cause));
        }
    }

    /// Checks the values of one file.
    pub fn checker<'a>(&'a mut self, file: &'a str) -> Checker<'a> {
        Checker { loader: self, file, entry: None }
    }

    /// Checks each entry of a table.
    pub fn check_each<I: ContentId, T>(&mut self, table: &Table<I, T>, check: impl Fn(&T, &mut Checker)) {
        table.entries().iter().for_each(|entry| self.check_entry(entry, &check));
    }

    /// The same for a slow check that looks at nothing but the entry. An entry may have only one such.
    pub fn check_each_once<I: ContentId, T>(&mut self, table: &Table<I, T>, check: fn(&T, &mut Checker)) {
        for entry in table.entries() {
            let name = format!("{} {}", entry.file, entry.name);
            self.once(&name, &[&entry.file], |loader| loader.check_entry(entry, check));
        }
    }

    fn check_entry<I: ContentId, T>(&mut self, entry: &Entry<I, T>, check: impl Fn(&T, &mut Checker)) {
        let is_whole_file = entry.file.ends_with(&format!("/{}.ron", entry.name))
            && !self.text(&entry.file).contains(&format!("\"{}\":", entry.name));
        let key = (!is_whole_file).then_some(entry.name.as_str());
        check(&entry.value, &mut Checker { loader: self, file: &entry.file, entry: key });
    }

    pub fn check_references(&mut self) {
        for (file, mention) in std::mem::take(&mut self.mentions) {
            if self.problems.len() >= text::MOST_PROBLEMS {
                break;
            }
            let declared = self.declared.entry(mention.kind).or_default();
            let may_be_a_gift = self.lacks_gifts
                && [StatusId::KIND, VariableId::KIND, HazardId::KIND].contains(&mention.kind);
            if declared.incomplete || may_be_a_gift || declared.names.contains(mention.name.as_str()) {
                continue;
            }
            let mut cause = format!("there is no {} named \"{}\"", mention.kind, mention.name);
            if let Some(near) = text::nearest(&mention.name, declared.names.iter().map(Name::as_str)) {
                cause += &format!("; did you mean \"{near}\"?");
            }
            self.problems.push(text::problem_at(&file, self.text(&file), mention.offset, cause));
        }
    }

    pub fn is_clean(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn finish<T>(mut self, loaded: Option<T>) -> Result<T, Vec<Problem>> {
        // A misspelt folder would otherwise look like an edit that has no effect.
        for path in std::mem::take(&mut self.unread) {
            self.report(&path, &[], "the game reads no file of this name or in this folder");
        }
        self.trace_problems();
        self.problems.truncate(text::MOST_PROBLEMS);
        self.problems.sort();
        self.problems.dedup();
        loaded.filter(|_| self.is_clean()).ok_or(self.problems)
    }

    fn text(&self, file: &str) -> &str {
        self.texts.get(file).and_then(Option::as_deref).unwrap_or("")
    }
}

/// With its path, which may be the name of what it holds.
fn hash(path: &str, bytes: &[u8]) -> u128 {
    xxh3_128_with_seed(bytes, xxh3_64(path.as_bytes()))
}

/// A map in the order written.
#[derive(Clone, Debug)]
pub struct Entries<K, T>(pub Vec<(K, T)>);

impl<'de, K: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Entries<K, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, T>(PhantomData<(K, T)>);

impl<'de, K: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<K, T> {
    type Value = Entries<K, T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map like { \"name\": (...) }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<K, T>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
