//! A Rust type as serde reads it.

use syn::{Attribute, Expr, ExprLit, Fields, GenericArgument, Item, Lit, PathArguments, Type};

use crate::attributes::{doc, has, is_skipped, serde_name, setting};
use crate::source::Source;
use crate::{defaults, roots};

#[derive(Clone)]
pub enum Shape {
    Plain(String),
    /// One of the source's types, with what it is generic over.
    Named(usize, Vec<Shape>),
    Optional(Box<Shape>),
    /// With its length, if that is fixed.
    List(Box<Shape>, Option<String>),
    Map(Box<Shape>, Box<Shape>),
    Tuple(Vec<Shape>),
}

pub struct Field {
    /// Its place, if the fields have no names.
    pub name: String,
    pub shape: Shape,
    pub doc: String,
    /// `None` if it must be written, and empty if its default cannot be told from the source.
    pub default: Option<String>,
}

pub struct Variant {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Field>,
}

pub enum Body {
    /// Only its doc comment says how it is written.
    Opaque,
    /// Written just as this is.
    Same(Shape),
    Struct(Vec<Field>),
    Enum(Vec<Variant>),
}

impl Field {
    pub fn is_named(&self) -> bool {
        self.name.parse::<usize>().is_err()
    }
}

impl Shape {
    /// `from` is the file in which `written` stands.
    pub fn of(written: &Type, from: &str, source: &Source) -> Self {
        let inner = |written| Self::of(written, from, source);
        match written {
            Type::Array(array) => {
                let length = match &array.len {
                    Expr::Lit(ExprLit { lit: Lit::Int(length), .. }) => length.to_string(),
                    _ => "a fixed number".to_owned(),
                };
                Self::List(inner(&array.elem).into(), Some(length))
            }
            Type::Slice(slice) => Self::List(inner(&slice.elem).into(), None),
            Type::Reference(reference) => inner(&reference.elem),
            Type::Tuple(tuple) => Self::Tuple(tuple.elems.iter().map(inner).collect()),
            Type::Path(path) => Self::of_path(&path.path, from, source),
            _ => Self::Plain("value".to_owned()),
        }
    }

    fn of_path(path: &syn::Path, from: &str, source: &Source) -> Self {
        let names: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        let name = names.last().map_or("", String::as_str);
        let arguments: Vec<Self> = arguments_of(path).map(|it| Self::of(it, from, source)).collect();
        match (name, arguments.as_slice()) {
            ("Option", [inner]) => Self::Optional(inner.clone().into()),
            ("Box" | "Arc", [inner]) => inner.clone(),
            ("SmallVec", [Self::List(inner, _)]) => Self::List(inner.clone(), None),
            ("Vec" | "ArrayVec" | "BTreeSet", [inner, ..]) => Self::List(inner.clone().into(), None),
            ("BTreeMap" | "Entries" | "Complete", [key, value]) => {
                Self::Map(key.clone().into(), value.clone().into())
            }
            _ => match (roots::plain(name), source.find(&names, from), source.ids.get(name)) {
                (Some(words), ..) => Self::Plain(words.to_owned()),
                (_, Some(index), _) => Self::Named(index, arguments),
                (.., Some(kind)) => Self::Plain(format!("{kind}'s name")),
                _ => Self::Plain(format!("`{name}`")),
            },
        }
    }

    /// The source's types that it names.
    pub fn named(&self) -> Vec<usize> {
        match self {
            Self::Plain(_) => Vec::new(),
            Self::Named(index, arguments) => {
                [*index].into_iter().chain(arguments.iter().flat_map(Self::named)).collect()
            }
            Self::Optional(inner) | Self::List(inner, _) => inner.named(),
            Self::Map(key, value) => [key.named(), value.named()].concat(),
            Self::Tuple(parts) => parts.iter().flat_map(Self::named).collect(),
        }
    }
}

fn arguments_of(path: &syn::Path) -> impl Iterator<Item = &Type> {
    let arguments = path.segments.last().and_then(|last| match &last.arguments {
        PathArguments::AngleBracketed(arguments) => Some(&arguments.args),
        _ => None,
    });
    arguments.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    })
}

impl Body {
    pub fn of(index: usize, source: &Source) -> Self {
        let definition = &source.types[index];
        let outer = &definition.attributes;
        let from = &source.file_of(index).path;
        let read_as = setting(outer, "serde", "from").or_else(|| setting(outer, "serde", "try_from"));
        if let Some(written) = read_as.and_then(|text| syn::parse_str(&text).ok()) {
            return Self::Same(Shape::of(&written, from, source));
        }
        match &definition.item {
            _ if definition.is_opaque => Self::Opaque,
            Item::Type(alias) => Self::Same(Shape::of(&alias.ty, from, source)),
            Item::Struct(item) => match fields_of(&item.fields, outer, index, source) {
                mut fields if has(outer, "serde", "transparent") => Self::Same(fields.remove(0).shape),
                fields => Self::Struct(fields),
            },
            Item::Enum(item) => {
                let read = item.variants.iter().filter(|variant| !is_skipped(&variant.attrs));
                let variants = read.map(|variant| Variant {
                    name: serde_name(&variant.ident, &variant.attrs, outer),
                    doc: doc(&variant.attrs),
                    fields: fields_of(&variant.fields, &variant.attrs, index, source),
                });
                Self::Enum(variants.collect())
            }
            _ => Self::Opaque,
        }
    }

    pub fn named(&self) -> Vec<usize> {
        let in_fields = |fields: &[Field]| fields.iter().flat_map(|field| field.shape.named()).collect();
        match self {
            Self::Opaque => Vec::new(),
            Self::Same(shape) => shape.named(),
            Self::Struct(fields) => in_fields(fields),
            Self::Enum(variants) => variants.iter().flat_map(|variant| in_fields(&variant.fields)).collect(),
        }
    }
}

fn fields_of(written: &Fields, outer: &[Attribute], owner: usize, source: &Source) -> Vec<Field> {
    let mut fields = Vec::new();
    for (place, field) in written.iter().filter(|field| !is_skipped(&field.attrs)).enumerate() {
        let shape = Shape::of(&field.ty, &source.file_of(owner).path, source);
        if has(&field.attrs, "serde", "flatten")
            && let Some(Body::Struct(inner)) = shape.named().first().map(|&index| Body::of(index, source))
        {
            fields.extend(inner);
            continue;
        }
        fields.push(Field {
            name: field
                .ident
                .as_ref()
                .map_or(place.to_string(), |name| serde_name(name, &field.attrs, outer)),
            doc: doc(&field.attrs),
            default: defaults::of_field(field, &shape, outer, owner, source),
            shape,
        });
    }
    fields
}
