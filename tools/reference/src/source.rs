//! The Rust source as a list of the types that files and arguments are read into, found by name.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use syn::{Attribute, Item, UseTree};

use crate::attributes::has;
use crate::files_under;

const DERIVES: [&str; 6] = ["Deserialize", "EnumString", "Parser", "Args", "Subcommand", "ValueEnum"];

pub struct File {
    pub path: String,
    pub text: String,
    pub items: Vec<Item>,
    package: String,
    /// The whole path of each name that a `use` brings in.
    imports: BTreeMap<String, Vec<String>>,
}

pub struct Definition {
    pub name: String,
    pub file: usize,
    pub attributes: Vec<Attribute>,
    pub item: Item,
    /// Its `Deserialize` is not derived, so its fields say nothing of how it is written.
    pub is_opaque: bool,
}

#[derive(Default)]
pub struct Source {
    pub files: Vec<File>,
    pub types: Vec<Definition>,
    /// What each type of id names, such as "arena" for `ArenaId`.
    pub ids: BTreeMap<String, String>,
}

impl Source {
    pub fn read(repository: &Path, folders: &[&str]) -> Result<Self> {
        let mut source = Self::default();
        let paths = folders.iter().flat_map(|folder| files_under(repository, folder));
        for path in paths.filter(|path| path.ends_with(".rs") && !path.contains("/tests")) {
            let Some((home, _)) = path.split_once("/src/") else { continue };
            let manifest = fs::read_to_string(repository.join(home).join("Cargo.toml")).unwrap_or_default();
            let package = manifest.lines().find_map(|line| line.strip_prefix("name = ")).unwrap_or_default();
            let text = fs::read_to_string(repository.join(&path))?;
            let items = syn::parse_file(&text).with_context(|| format!("{path} does not parse"))?.items;
            let mut imports = BTreeMap::new();
            for item in &items {
                match item {
                    Item::Use(item) => gather(&item.tree, Vec::new(), &mut imports),
                    Item::Macro(item) if item.mac.path.is_ident("content_ids") => {
                        source.ids.extend(ids(&item.mac))
                    }
                    _ => {}
                }
            }
            let file = File { path, text, items, package: package.trim_matches('"').to_owned(), imports };
            source.types.extend(file.items.iter().filter_map(|item| define(item, &file, source.files.len())));
            source.files.push(file);
        }
        Ok(source)
    }

    /// The type that `path` means in the file or folder `from`.
    ///
    /// Re-exports are not followed. Of several with that name, it is the one whose package and modules the path
    /// or its `use` names most, and then the nearest.
    pub fn find(&self, path: &[String], from: &str) -> Option<usize> {
        let file = self.files.iter().find(|file| file.path == from);
        let imported = file.and_then(|file| file.imports.get(path.first()?));
        let path = imported.map_or(path.to_vec(), |start| [start, &path[1..]].concat());
        let (name, modules) = path.split_last()?;
        let modules: Vec<&String> = modules.iter().map(|module| self.before_renaming(module)).collect();
        let candidates = (0..self.types.len()).filter(|&index| self.types[index].name == *name);
        candidates.max_by_key(|&index| {
            let home = &self.files[self.types[index].file];
            let parts = || home.path.trim_end_matches(".rs").split('/');
            let in_package = modules.contains(&&home.package);
            let named = modules.iter().filter(|module| parts().any(|part| part == module.as_str())).count();
            let shared = home.path.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
            (in_package, named, shared)
        })
    }

    pub fn file_of(&self, index: usize) -> &File {
        &self.files[self.types[index].file]
    }

    /// Whether some code calls the loader's `method` on `path`.
    pub fn loads(&self, method: &str, path: &str) -> bool {
        self.loaded_by(method).any(|loaded| loaded == path)
    }

    /// Each path that is written out in a call of the loader's `method`.
    pub fn loaded_by<'a>(&'a self, method: &str) -> impl Iterator<Item = &'a str> {
        let call = format!("loader.{method}");
        let calls: Vec<&str> = self.files.iter().flat_map(|file| file.text.split(&call).skip(1)).collect();
        calls
            .into_iter()
            .filter(|rest| rest.starts_with(['(', ':']))
            .filter_map(|rest| rest.split_once('(')?.1.strip_prefix('"')?.split('"').next())
    }

    /// The package that `use package as module` stands for, anywhere.
    fn before_renaming<'a>(&'a self, module: &'a String) -> &'a String {
        let mut paths = self.files.iter().filter_map(|file| file.imports.get(module));
        paths.find(|path| path.len() == 1).map_or(module, |path| &path[0])
    }
}

fn define(item: &Item, file: &File, index: usize) -> Option<Definition> {
    let (name, attributes) = match item {
        Item::Struct(item) => (&item.ident, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.attrs),
        Item::Type(item) => (&item.ident, &item.attrs),
        _ => return None,
    };
    let is_opaque = file.text.contains(&format!("Deserialize<'de> for {name} "));
    let is_read = is_opaque || DERIVES.iter().any(|derive| has(attributes, "derive", derive));
    (is_read || matches!(item, Item::Type(_))).then(|| Definition {
        name: name.to_string(),
        file: index,
        attributes: attributes.clone(),
        item: item.clone(),
        is_opaque,
    })
}

/// From lines like `ArenaId: "arena",`.
fn ids(call: &syn::Macro) -> Vec<(String, String)> {
    let text = call.tokens.to_string();
    let pairs = text.split(',').filter_map(|line| line.split_once(':'));
    pairs.map(|(id, kind)| (id.trim().to_owned(), kind.trim().trim_matches('"').to_owned())).collect()
}

fn gather(tree: &UseTree, mut path: Vec<String>, imports: &mut BTreeMap<String, Vec<String>>) {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            gather(&step.tree, path, imports);
        }
        UseTree::Name(last) => {
            path.push(last.ident.to_string());
            imports.insert(last.ident.to_string(), path);
        }
        UseTree::Rename(last) => {
            path.push(last.ident.to_string());
            imports.insert(last.rename.to_string(), path);
        }
        UseTree::Group(group) => group.items.iter().for_each(|tree| gather(tree, path.clone(), imports)),
        UseTree::Glob(_) => {}
    }
}
