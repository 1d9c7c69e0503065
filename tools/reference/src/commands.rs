//! The page of commands, from the types that clap derives its parser from.

use std::collections::BTreeSet;

use heck::{ToKebabCase, ToShoutySnakeCase};
use syn::{Field, Fields, Item, Type};

use crate::attributes::{doc, has, setting};
use crate::markdown::{anchor, choices, paragraph, sentence, table};
use crate::schema::{Body, Shape};
use crate::source::Source;

/// `None` if the source has no parser.
pub fn page(source: &Source) -> Option<String> {
    let root = source.types.iter().position(|it| has(&it.attributes, "derive", "Parser"))?;
    let name = setting(&source.types[root].attributes, "command", "name")?;
    let mut writer = Writer { source, commands: Vec::new(), groups: BTreeSet::new() };
    writer.command(&name, &doc(&source.types[root].attributes), &fields_of(root, source)?, root);
    let index: Vec<[String; 2]> = writer
        .commands
        .iter()
        .map(|command| [format!("[`{}`](#{})", command.name, anchor(&command.name)), command.about.clone()])
        .collect();
    let mut text = format!("# Commands\n\n{}", table(["Command", "Does"], &index));
    for command in &writer.commands {
        text += &format!("## `{}`\n\n{}{}", command.name, paragraph(&command.about), command.options);
    }
    while let Some(group) = writer.groups.pop_first() {
        let options = writer.options(&fields_of(group, source)?, group);
        text += &format!("## Options: {}\n\n{options}", writer.heading(group));
    }
    Some(text)
}

struct Command {
    name: String,
    about: String,
    options: String,
}

struct Writer<'a> {
    source: &'a Source,
    commands: Vec<Command>,
    /// Sets of options that are described once, at the end, and linked to.
    groups: BTreeSet<usize>,
}

impl Writer<'_> {
    fn command(&mut self, name: &str, about: &str, fields: &Fields, owner: usize) {
        let options = self.options(fields, owner);
        self.commands.push(Command { name: name.to_owned(), about: sentence(about), options });
        for field in fields.iter().filter(|field| has(&field.attrs, "command", "subcommand")) {
            self.type_of(&field.ty, owner).into_iter().for_each(|index| self.subcommands(name, index));
        }
    }

    fn subcommands(&mut self, parent: &str, index: usize) {
        let Item::Enum(item) = &self.source.types[index].item else { return };
        for variant in &item.variants {
            let own = setting(&variant.attrs, "command", "name");
            let name =
                format!("{parent} {}", own.unwrap_or_else(|| variant.ident.to_string().to_kebab_case()));
            let about = sentence(&doc(&variant.attrs)) + &feature_note(&variant.attrs);
            let held = variant.fields.iter().find(|field| field.ident.is_none());
            match held.and_then(|field| self.type_of(&field.ty, index)) {
                Some(inner) => match fields_of(inner, self.source) {
                    Some(fields) => self.command(&name, &about, &fields, inner),
                    None => self.subcommands(&name, inner),
                },
                None => self.command(&name, &about, &variant.fields, index),
            }
        }
    }

    fn options(&mut self, fields: &Fields, owner: usize) -> String {
        let mut rows = Vec::new();
        let mut links = String::new();
        for field in fields.iter().filter(|field| !has(&field.attrs, "command", "subcommand")) {
            if !has(&field.attrs, "command", "flatten") {
                rows.extend(self.row(field, owner));
            } else if let Some(group) = self.type_of(&field.ty, owner) {
                let heading = self.heading(group);
                links += &format!("More options: [{heading}](#options-{}).\n\n", anchor(&heading));
                self.groups.insert(group);
            }
        }
        table(["Argument", "Values", "Default", "Means"], &rows) + &links
    }

    fn heading(&self, group: usize) -> String {
        let group = &self.source.types[group];
        setting(&group.attributes, "command", "next_help_heading").unwrap_or_else(|| group.name.clone())
    }

    fn row(&self, field: &Field, owner: usize) -> Option<[String; 4]> {
        let get = |key| setting(&field.attrs, "arg", key);
        let name =
            field.ident.as_ref().filter(|_| get("hide").is_none() && get("skip").is_none())?.to_string();
        let value = get("value_name").unwrap_or_else(|| name.to_shouty_snake_case());
        let shape = Shape::of(&field.ty, &self.source.file_of(owner).path, self.source);
        let is_flag = matches!(&field.ty, Type::Path(path) if path.path.is_ident("bool"));
        let usage = match get("long").map(|long| if long.is_empty() { name.to_kebab_case() } else { long }) {
            Some(long) if is_flag => format!("`--{long}`"),
            Some(long) => format!("`--{long} {value}`"),
            None => format!("`{value}`"),
        };
        // Where clap cannot know the default, the help ends with it in clap's own form.
        let help = doc(&field.attrs);
        let (help, said) = help.split_once("[default: ").unwrap_or((&help, ""));
        let is_optional = is_flag || matches!(shape, Shape::Optional(_) | Shape::List(..));
        let default = match get("default_value").or_else(|| get("default_value_t")) {
            Some(value) => value,
            None if is_optional => said.trim_end_matches(']').to_owned(),
            None => "required".to_owned(),
        };
        let needs = get("requires").map(|other| format!(" Needs `--{}`.", other.to_kebab_case()));
        let means = sentence(help.trim()) + &needs.unwrap_or_default() + &feature_note(&field.attrs);
        let values = self.variants(&shape).or_else(|| range(&get("value_parser")?));
        Some([usage, values.unwrap_or_default(), default, means])
    }

    fn variants(&self, shape: &Shape) -> Option<String> {
        let index = *shape.named().first()?;
        let Body::Enum(variants) = Body::of(index, self.source) else { return None };
        let is_claps = has(&self.source.types[index].attributes, "derive", "ValueEnum");
        Some(choices(variants.into_iter().map(|it| if is_claps { it.name.to_kebab_case() } else { it.name })))
    }

    fn type_of(&self, written: &Type, owner: usize) -> Option<usize> {
        Shape::of(written, &self.source.file_of(owner).path, self.source).named().first().copied()
    }
}

fn fields_of(index: usize, source: &Source) -> Option<Fields> {
    let Item::Struct(item) = &source.types[index].item else { return None };
    Some(item.fields.clone())
}

fn feature_note(attributes: &[syn::Attribute]) -> String {
    let feature = setting(attributes, "cfg", "feature");
    feature.map(|name| format!(" Only in a build with the `{name}` feature.")).unwrap_or_default()
}

/// From a parser that ends in `.range(1..=300)`.
fn range(parser: &str) -> Option<String> {
    let bounds = parser.split_once(".range(")?.1.strip_suffix(')')?.replace('_', "");
    let (low, high) = bounds.split_once("..")?;
    let low: u64 = if low.is_empty() { 0 } else { low.parse().ok()? };
    Some(match high.strip_prefix('=') {
        Some(high) => format!("{low} to {}", high.parse::<u64>().ok()?),
        None if high.is_empty() => format!("{low} or more"),
        None => return None,
    })
}
