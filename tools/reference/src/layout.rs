//! Which types are described under which file, and under what heading.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files_under;
use crate::roots::{PAGES, Page};
use crate::schema::{Body, Shape};
use crate::shipped::Comments;
use crate::source::Source;

pub struct Section {
    pub page: &'static Page,
    pub heading: String,
    /// That of a whole file.
    pub shape: Shape,
    /// The comment at the head of the game's own file.
    pub about: String,
    /// Those that no earlier section has, from the outside in.
    pub types: Vec<usize>,
}

#[derive(Default)]
pub struct Layout {
    pub sections: Vec<Section>,
    /// The page and the heading of each type.
    pub places: BTreeMap<usize, (&'static str, String)>,
    pub comments: Comments,
}

impl Layout {
    pub fn new(source: &Source, data: &Path) -> Result<Self> {
        let mut layout = Self::default();
        let mut undescribed: Vec<String> = files_under(data, "");
        undescribed.retain(|file| file.ends_with(".ron"));
        let folders = source.loaded_by("many_per_file").chain(source.loaded_by("one_per_file"));
        let mut unlisted: Vec<String> = folders.map(|folder| format!("{folder}/")).collect();
        unlisted.extend(source.loaded_by("file").map(str::to_owned));
        for page in PAGES {
            for &(path, written) in page.roots {
                let shape = Shape::of(&syn::parse_str(written)?, page.near, source);
                if shape.named().is_empty() {
                    continue;
                }
                let mut section = layout.section(page, path, shape, source);
                for file in undescribed.extract_if(.., |file| file.starts_with(path)) {
                    let head = layout.comments.read(data, &file, path, &section.shape, source)?;
                    if file == path {
                        section.about = head;
                    }
                }
                unlisted.retain(|other| other != path);
                layout.sections.push(section);
            }
        }
        let missing = [unlisted, undescribed].concat().join(", ");
        ensure!(missing.is_empty(), "tools/reference/src/roots.rs gives no type that exists for {missing}");
        Ok(layout)
    }

    fn section(&mut self, page: &'static Page, path: &str, shape: Shape, source: &Source) -> Section {
        let mut types = Vec::new();
        shape.named().into_iter().for_each(|index| self.place(index, page, source, &mut types));
        let (heading, shape) = match path.strip_suffix('/') {
            Some(folder) if source.loads("one_per_file", folder) => (format!("`{path}NAME.ron`"), shape),
            Some(_) => {
                (format!("`{path}*.ron`"), Shape::Map(Shape::Plain("name".into()).into(), shape.into()))
            }
            None if path.contains('.') => (format!("`{path}`"), shape),
            None => (path.to_owned(), shape),
        };
        Section { page, heading, shape, about: String::new(), types }
    }

    fn place(&mut self, index: usize, page: &Page, source: &Source, types: &mut Vec<usize>) {
        if self.places.contains_key(&index) {
            return;
        }
        let name = &source.types[index].name;
        let headings = [name.clone()].into_iter().chain((2..).map(|count| format!("{name} {count}")));
        let mut places = headings.map(|heading| (page.file, heading));
        let free = places.find(|place| !self.places.values().any(|taken| taken == place));
        self.places.extend(free.map(|place| (index, place)));
        types.push(index);
        Body::of(index, source).named().into_iter().for_each(|inner| self.place(inner, page, source, types));
    }
}
