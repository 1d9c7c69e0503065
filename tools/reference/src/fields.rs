//! The pages that list each file's fields, and their index.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::attributes::doc;
use crate::layout::{Layout, Section};
use crate::markdown::{anchor, choices, paragraph, table};
use crate::roots::{EVENTS, PAGES};
use crate::schema::{Body, Field, Shape, Variant};
use crate::source::Source;

const INDEX: &str = "# Reference

A tick is 1/60 s, and ms round up to ticks. Unless a field says otherwise, distances are pixels of a 1280x720 view with
y downwards, and speeds are pixels a second. A colour is `\"#rrggbb\"` or `\"#rrggbbaa\"`. In RON a list is in square
brackets, a map is in braces, and fields, pairs and lists of a fixed length are in round brackets.

";

pub fn pages(source: &Source, data: &Path) -> Result<BTreeMap<String, String>> {
    let layout = Layout::new(source, data)?;
    let mut pages = BTreeMap::new();
    let mut index = vec![["[Commands](commands.md)".to_owned(), "Every command and option".to_owned()]];
    for page in PAGES {
        let sections: Vec<&Section> = layout.sections.iter().filter(|it| it.page.file == page.file).collect();
        if sections.is_empty() {
            continue;
        }
        let links =
            sections.iter().map(|it| format!("[{}]({}#{})", it.heading, page.file, anchor(&it.heading)));
        index.push([format!("[{}]({})", page.title, page.file), links.collect::<Vec<_>>().join(", ")]);
        let writer = Writer { source, layout: &layout, page: page.file };
        let body: String = sections.iter().map(|section| writer.section(section)).collect();
        pages.insert(
            page.file.to_owned(),
            format!("# {}\n\n[Units and index](README.md)\n\n{body}", page.title),
        );
    }
    pages.insert("README.md".to_owned(), INDEX.to_owned() + &table(["Page", "Covers"], &index));
    Ok(pages)
}

struct Writer<'a> {
    source: &'a Source,
    layout: &'a Layout,
    page: &'a str,
}

impl Writer<'_> {
    fn section(&self, section: &Section) -> String {
        let types: String = section.types.iter().map(|&index| self.definition(index)).collect();
        let holds = self.words(&section.shape);
        format!("## {}\n\nHolds: {holds}.\n\n{}{types}", section.heading, paragraph(&section.about))
    }

    fn definition(&self, index: usize) -> String {
        let body = match Body::of(index, self.source) {
            Body::Opaque => String::new(),
            Body::Same(shape) => format!("Written as: {}.\n\n", self.words(&shape)),
            Body::Struct(fields) if fields.iter().any(|field| !field.is_named()) => {
                format!("Written as: {}.\n\n", self.in_order(&fields))
            }
            Body::Struct(fields) => {
                let rows: Vec<_> = fields.iter().map(|field| self.row(index, "", field)).collect();
                table(["Field", "Type", "If left out", "Means"], &rows)
            }
            Body::Enum(variants) if variants.iter().all(|it| it.doc.is_empty() && it.fields.is_empty()) => {
                format!("One of {}.\n\n", choices(variants.iter().map(|variant| &variant.name)))
            }
            Body::Enum(variants) if self.page == EVENTS => {
                let rows: Vec<_> = variants.iter().map(|variant| self.event_row(variant)).collect();
                table(["`event`", "Fields", "Means"], &rows)
            }
            Body::Enum(variants) => {
                let rows: Vec<_> = variants.iter().flat_map(|it| self.variant_rows(index, it)).collect();
                table(["One of", "Field", "Type", "If left out", "Means"], &rows)
            }
        };
        let about = paragraph(&doc(&self.source.types[index].attributes));
        format!("### {}\n\n{about}{body}", self.layout.places[&index].1)
    }

    fn variant_rows(&self, owner: usize, variant: &Variant) -> Vec<[String; 5]> {
        let (named, unnamed): (Vec<&Field>, Vec<&Field>) =
            variant.fields.iter().partition(|it| it.is_named());
        let holds = if unnamed.is_empty() { String::new() } else { self.in_order(&variant.fields) };
        let mut rows =
            vec![[format!("`{}`", variant.name), String::new(), holds, String::new(), variant.doc.clone()]];
        for field in named {
            let [name, shape, default, means] = self.row(owner, &variant.name, field);
            rows.push([String::new(), name, shape, default, means]);
        }
        rows
    }

    fn event_row(&self, event: &Variant) -> [String; 3] {
        let fields = event.fields.iter().map(|field| {
            let unless = if field.default.is_some() { ", if any" } else { "" };
            format!("`{}` ({}{unless})", field.name, self.words(&field.shape))
        });
        [format!("`{}`", event.name), fields.collect::<Vec<_>>().join(", "), event.doc.clone()]
    }

    fn row(&self, owner: usize, variant: &str, field: &Field) -> [String; 4] {
        let default = match field.default.as_deref() {
            None => "required".to_owned(),
            Some("") => "a default".to_owned(),
            Some("None") => "none".to_owned(),
            Some(value) => format!("`{value}`"),
        };
        let comment = || self.layout.comments.of(owner, variant, &field.name);
        let means = Some(&field.doc).filter(|doc| !doc.is_empty()).or_else(comment);
        [format!("`{}`", field.name), self.words(&field.shape), default, means.cloned().unwrap_or_default()]
    }

    /// Fields that have no names.
    fn in_order(&self, fields: &[Field]) -> String {
        let words = fields.iter().map(|field| match field.default {
            Some(_) => format!("optional {}", self.words(&field.shape)),
            None => self.words(&field.shape),
        });
        format!("({})", words.collect::<Vec<_>>().join(", "))
    }

    /// A type in a designer's words.
    fn words(&self, shape: &Shape) -> String {
        let all = |shapes: &[Shape]| shapes.iter().map(|it| self.words(it)).collect::<Vec<_>>().join(", ");
        match shape {
            Shape::Plain(words) => words.clone(),
            Shape::Optional(inner) => self.words(inner),
            Shape::List(inner, None) => format!("list of {}", self.words(inner)),
            Shape::List(inner, Some(length)) => format!("{length} x {}", self.words(inner)),
            Shape::Map(key, value) => format!("map from {} to {}", self.words(key), self.words(value)),
            Shape::Tuple(parts) => format!("({})", all(parts)),
            Shape::Named(index, arguments) => {
                let (page, heading) = &self.layout.places[index];
                let page = if *page == self.page { "" } else { page };
                let link = format!("[{heading}]({page}#{})", anchor(heading));
                if arguments.is_empty() { link } else { format!("{link} of {}", all(arguments)) }
            }
        }
    }
}
