//! The tree of all content, or of what a search finds, as a flat list of which only the part in sight is drawn.

use std::collections::{BTreeSet, HashMap};

use paperwick_ron::{Found, Kind, Value};

use super::editor::Sheet;
use super::edits::Place;

/// A search that finds no more than this many things opens those of no more than this many values.
const FEW: (usize, usize) = (4, 90);

#[derive(Clone)]
pub enum Row {
    Folder {
        name: String,
        is_open: bool,
    },
    /// A file that does not parse.
    Broken {
        sheet: usize,
    },
    /// Says where the finds under it are.
    Heading {
        sheet: usize,
        value: usize,
    },
    Value {
        sheet: usize,
        value: usize,
        depth: usize,
        is_open: bool,
    },
    Note(&'static str),
}

#[derive(Default)]
pub struct Rows {
    pub query: String,
    pub rows: Vec<Row>,
    open_folders: BTreeSet<String>,
    /// What has been opened or closed by hand: in the whole tree, and in the finds.
    toggled: [HashMap<Place, bool>; 2],
    /// The query and the layout that the rows were made for.
    made_for: Option<(String, u64)>,
}

/// A few numbers or words together, such as a point, share one row.
pub fn is_one_row(value: Value) -> bool {
    let is_short = value.kind() == Kind::Tuple && (2..=4).contains(&value.extent().len());
    !value.is_group() || is_short && value.children().all(|item| item.kind() == Kind::Number)
}

impl Rows {
    pub fn toggle_folder(&mut self, name: &str) {
        if !self.open_folders.remove(name) {
            self.open_folders.insert(name.to_owned());
        }
        self.made_for = None;
    }

    pub fn set_open(&mut self, place: Place, is_open: bool) {
        self.toggled[usize::from(self.is_searching())].insert(place, is_open);
        self.made_for = None;
    }

    pub fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    /// Says whether the query is a new one.
    pub fn refresh(&mut self, sheets: &[Sheet], layout: u64) -> bool {
        let is_new = self.made_for.as_ref().is_some_and(|(query, _)| *query != self.query);
        if is_new {
            self.toggled[1].clear();
        }
        let wanted = Some((self.query.clone(), layout));
        if self.made_for != wanted {
            let resolve = |(place, &is_open): (&Place, &bool)| {
                let sheet = sheets.iter().position(|sheet| sheet.file.path == place.file)?;
                Some(((sheet, sheets[sheet].document.as_ref().ok()?.find(&place.path)?.index()), is_open))
            };
            let toggled = self.toggled[usize::from(self.is_searching())].iter().filter_map(resolve).collect();
            let mut list = List { sheets, toggled, rows: Vec::new() };
            if self.is_searching() {
                list.finds(&self.query)
            } else {
                list.tree(&self.open_folders)
            }
            (self.rows, self.made_for) = (list.rows, wanted);
        }
        is_new
    }
}

struct List<'a> {
    sheets: &'a [Sheet],
    toggled: HashMap<(usize, usize), bool>,
    rows: Vec<Row>,
}

impl List<'_> {
    fn tree(&mut self, open: &BTreeSet<String>) {
        let sheets = self.sheets;
        let folder = |sheet: usize| sheets[sheet].file.path.split_once('/').map(|(folder, _)| folder);
        let mut order: Vec<usize> = (0..sheets.len()).collect();
        order.sort_by_key(|&sheet| folder(sheet));
        let mut last = None;
        for sheet in order {
            if let Some(name) = folder(sheet).filter(|&name| last.replace(name) != Some(name)) {
                self.rows.push(Row::Folder { name: name.to_owned(), is_open: open.contains(name) });
            }
            match &sheets[sheet].document {
                _ if folder(sheet).is_some_and(|name| !open.contains(name)) => {}
                Ok(document) => self.value(sheet, document.root(), folder(sheet).is_some().into(), false),
                Err(_) => self.rows.push(Row::Broken { sheet }),
            }
        }
    }

    fn finds(&mut self, query: &str) {
        let documents = self.sheets.iter().enumerate().filter_map(|(index, sheet)| {
            let document = sheet.document.as_ref().ok()?;
            Some((index, document, document.search(sheet.file.path.trim_end_matches(".ron"), query)))
        });
        let mut found: Vec<_> = documents.collect();
        found.sort_by_key(|&(sheet, ..)| self.sheets[sheet].file.path.contains('/'));
        let are_few = found.iter().map(|(.., found)| found.named.len()).sum::<usize>() <= FEW.0;
        for is_named in [true, false] {
            let start = self.rows.len();
            for (sheet, document, Found { named, mentioned }) in &found {
                let mut under = None;
                for value in (if is_named { named } else { mentioned }).iter().map(|&it| document.value(it)) {
                    let parent = value.parent().map(Value::index);
                    if let Some(value) = parent.filter(|&parent| under.replace(parent) != Some(parent)) {
                        self.rows.push(Row::Heading { sheet: *sheet, value });
                    }
                    self.value(*sheet, value, 0, is_named && are_few && value.extent().len() <= FEW.1);
                }
            }
            if !is_named && self.rows.len() > start {
                self.rows.insert(start, Row::Note("In comments and values"));
            }
        }
        if self.rows.is_empty() {
            self.rows.push(Row::Note("No name, comment or value has all of those words."));
        }
    }

    fn value(&mut self, sheet: usize, value: Value, depth: usize, opens: bool) {
        let toggled = || self.toggled.get(&(sheet, value.index())).copied();
        let is_open = !is_one_row(value) && toggled().unwrap_or(opens);
        self.rows.push(Row::Value { sheet, value: value.index(), depth, is_open });
        if is_open {
            value.children().for_each(|child| self.value(sheet, child, depth + 1, opens));
        }
    }
}
