//! What is written above an item: its doc comment, and the settings of serde and clap.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, Meta, Token};

/// The doc comment as one line, without rustdoc's links.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(text_of(&pair.value)),
        _ => None,
    });
    let text = lines.collect::<Vec<_>>().join(" ");
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("[`", "`").replace("`]", "`")
}

/// The value of `key` in `#[tool(key = value)]`. A key that stands alone has an empty one.
pub fn setting(attributes: &[Attribute], tool: &str, key: &str) -> Option<String> {
    let mut settings = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident(tool))
        .filter_map(|attribute| {
            attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()
        })
        .flatten();
    Some(match settings.find(|it| it.path().segments.last().is_some_and(|last| last.ident == key))? {
        Meta::NameValue(pair) => text_of(&pair.value),
        _ => String::new(),
    })
}

pub fn has(attributes: &[Attribute], tool: &str, key: &str) -> bool {
    setting(attributes, tool, key).is_some()
}

/// The name that serde reads a field or a variant by, given the attributes of what it is in.
pub fn serde_name(name: &Ident, own: &[Attribute], outer: &[Attribute]) -> String {
    let name = name.unraw().to_string();
    setting(own, "serde", "rename").or_else(|| setting(own, "strum", "serialize")).unwrap_or_else(|| {
        match setting(outer, "serde", "rename_all")
            .or_else(|| setting(outer, "strum", "serialize_all"))
            .as_deref()
        {
            Some("snake_case") => name.to_snake_case(),
            Some("kebab-case") => name.to_kebab_case(),
            Some("camelCase") => name.to_lower_camel_case(),
            Some("PascalCase") => name.to_upper_camel_case(),
            Some("SCREAMING_SNAKE_CASE") => name.to_shouty_snake_case(),
            Some("lowercase") => name.to_lowercase(),
            Some("UPPERCASE") => name.to_uppercase(),
            _ => name,
        }
    })
}

pub fn is_skipped(attributes: &[Attribute]) -> bool {
    has(attributes, "serde", "skip") || has(attributes, "serde", "skip_deserializing")
}

/// A string's contents, or anything else as code with no spaces.
fn text_of(value: &Expr) -> String {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => text.value(),
        _ => value.to_token_stream().to_string().replace(' ', ""),
    }
}
