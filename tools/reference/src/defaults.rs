//! What a field is when it is left out, where the source says so simply.

use syn::{Attribute, Block, Expr, ImplItem, Item, Lit, Member, Stmt, Type, UnOp};

use crate::attributes::{serde_name, setting};
use crate::schema::Shape;
use crate::source::Source;

/// `None` if the field must be written, and empty if its default is more than a literal.
pub fn of_field(
    field: &syn::Field,
    shape: &Shape,
    outer: &[Attribute],
    owner: usize,
    source: &Source,
) -> Option<String> {
    let reader = Reader { source, owner, shape };
    let default = match (setting(&field.attrs, "serde", "default"), setting(outer, "serde", "default")) {
        (Some(function), _) if !function.is_empty() => reader.named(function.rsplit("::").next()?),
        (None, Some(_)) if let Some(body) = reader.own_default() => reader.field_in(body, field),
        (None, None) if !matches!(shape, Shape::Optional(_)) || field.ident.is_none() => return None,
        _ => reader.zero(),
    };
    Some(default.unwrap_or_default())
}

struct Reader<'a> {
    source: &'a Source,
    owner: usize,
    shape: &'a Shape,
}

impl Reader<'_> {
    /// What `Default` gives for the field's type.
    fn zero(&self) -> Option<String> {
        let text = match self.shape {
            Shape::Optional(_) => "None",
            Shape::List(_, None) => "[]",
            Shape::Map(..) => "{}",
            Shape::Plain(words) => match words.as_str() {
                "true or false" => "false",
                "number" | "whole number" | "ticks" | "ms" => "0",
                "(x, y)" => "(0, 0)",
                "text" | "name" => "\"\"",
                _ => return None,
            },
            _ => return self.variant(|it| it.attrs.iter().any(|mark| mark.path().is_ident("default"))),
        };
        Some(text.to_owned())
    }

    fn variant(&self, is_wanted: impl Fn(&syn::Variant) -> bool) -> Option<String> {
        let Shape::Named(index, _) = self.shape else { return None };
        let Item::Enum(item) = &self.source.types[*index].item else { return None };
        let variant = item.variants.iter().find(|variant| is_wanted(variant))?;
        Some(serde_name(&variant.ident, &variant.attrs, &item.attrs))
    }

    /// The body of the owner's `impl Default`.
    fn own_default(&self) -> Option<&Expr> {
        let name = &self.source.types[self.owner].name;
        self.source.file_of(self.owner).items.iter().find_map(|item| {
            let Item::Impl(item) = item else { return None };
            let is_own = matches!(&*item.self_ty, Type::Path(path) if path.path.is_ident(name));
            match item.items.first()? {
                ImplItem::Fn(function) if is_own && item.trait_.as_ref()?.1.is_ident("Default") => {
                    result_of(&function.block)
                }
                _ => None,
            }
        })
    }

    fn field_in(&self, body: &Expr, field: &syn::Field) -> Option<String> {
        let Expr::Struct(literal) = body else { return None };
        let member = Member::Named(field.ident.clone()?);
        self.value(&literal.fields.iter().find(|value| value.member == member)?.expr)
    }

    /// The value of a function or a constant: the owner's file's own, or else what all of that name agree on.
    fn named(&self, name: &str) -> Option<String> {
        if let Some(own) = values_named(&self.source.file_of(self.owner).items, name).next() {
            return self.value(own);
        }
        let all = self.source.files.iter().flat_map(|file| values_named(&file.items, name));
        let mut values = all.map(|value| self.value(value));
        let first = values.next()?;
        first.clone().filter(|_| values.all(|other| other == first))
    }

    fn list<'a>(&self, values: impl IntoIterator<Item = &'a Expr>) -> Option<String> {
        Some(values.into_iter().map(|value| self.value(value)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// As RON would have it.
    fn value(&self, value: &Expr) -> Option<String> {
        Some(match value {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Float(number) => number.base10_digits().trim_end_matches(".0").to_owned(),
                Lit::Int(number) => number.base10_digits().to_owned(),
                Lit::Bool(flag) => flag.value.to_string(),
                Lit::Str(text) => format!("{:?}", text.value()),
                _ => return None,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                format!("-{}", self.value(&unary.expr)?)
            }
            Expr::Tuple(tuple) => format!("({})", self.list(&tuple.elems)?),
            Expr::MethodCall(call) if call.method == "into" => self.value(&call.receiver)?,
            Expr::Macro(call) if call.mac.path.is_ident("vec") => {
                let Shape::List(shape, _) = self.shape else { return None };
                format!("[{}]", Reader { shape, ..*self }.value(&call.mac.parse_body().ok()?)?)
            }
            Expr::Call(call) => match (last_name(&call.func)?.as_str(), call.args.len()) {
                ("default" | "new", 0) => self.zero()?,
                (function, 0) => self.named(function)?,
                ("Ticks" | "Millis" | "Some" | "Curve" | "named", 1) => self.list(&call.args)?,
                ("Span" | "Envelope" | "new" | "vec2", 2..) => format!("({})", self.list(&call.args)?),
                _ => return None,
            },
            Expr::Path(_) => match last_name(value)?.as_str() {
                "None" => "None".to_owned(),
                "ZERO" => self.zero()?,
                "ONE" if self.zero()? == "(0, 0)" => "(1, 1)".to_owned(),
                "WHITE" => "\"#ffffff\"".to_owned(),
                name => self.variant(|variant| variant.ident == name).or_else(|| self.named(name))?,
            },
            _ => return None,
        })
    }
}

fn values_named<'a>(items: &'a [Item], name: &'a str) -> impl Iterator<Item = &'a Expr> {
    items.iter().filter_map(move |item| match item {
        Item::Fn(function) if function.sig.ident == name => result_of(&function.block),
        Item::Const(constant) if constant.ident == name => Some(&*constant.expr),
        _ => None,
    })
}

fn result_of(block: &Block) -> Option<&Expr> {
    match block.stmts.last()? {
        Stmt::Expr(value, None) => Some(value),
        _ => None,
    }
}

fn last_name(value: &Expr) -> Option<String> {
    let Expr::Path(path) = value else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}
