//! A value in a table, and how it reads as text.

use std::borrow::Cow;
use std::fmt::Write;

use super::Format;
use super::digits::{self, DATA_PLACES};
use crate::base::catalog::words::word;
use crate::base::diagnostic::{Lang, Note, Notes, Phrase};
use crate::base::geometry::Rect;
use crate::base::units::{BoneNumber, Vec2, Vec3};
use crate::format::param::Value;
use crate::play::script::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Bool(bool),
    Int(i64),
    /// A computed figure, with the decimals that people are shown. Programs get four.
    Figure(f32, u8),
    /// A number from a file, shown exactly.
    Stored(f32),
    Text(Cow<'static, str>),
    /// A key of `data/words`: itself for programs, translated for people.
    Word(&'static str),
    Phrase(Box<Phrase>),
    /// Frames from one to another, or onward.
    Range(usize, Option<usize>),
    /// On our own pages a link to this address; elsewhere just the value.
    Link(String, Box<Cell>),
    List(Vec<Cell>),
    Object(Vec<(&'static str, Cell)>),
}

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::output::table::Cell::from($cell)),*] };
}
macro_rules! object {
    ($($key:ident: $cell:expr),* $(,)?) => {
        $crate::output::table::Cell::Object(vec![$((stringify!($key).trim_start_matches("r#"), $crate::output::table::Cell::from($cell))),*])
    };
}
pub(crate) use {object, row};

macro_rules! conversions {
    ($($kind:ty => |$value:ident| $cell:expr;)*) => {
        $(impl From<$kind> for Cell { fn from($value: $kind) -> Self { $cell } })*
    };
}
conversions! {
    bool => |value| Self::Bool(value);
    i32 => |value| Self::Int(value.into());
    i64 => |value| Self::Int(value);
    usize => |value| Self::Int(value as i64);
    f32 => |value| Self::Figure(value, 2);
    &str => |value| Self::Text(value.to_owned().into());
    &String => |value| Self::Text(value.clone().into());
    String => |value| Self::Text(value.into());
    Phrase => |value| Self::Phrase(Box::new(value));
    BoneNumber => |value| Self::Int(value.0.into());
    Span => |value| Self::Range(value.first, Some(value.last));
    Vec2 => |value| Self::list(value.iter().copied());
    Vec3 => |value| Self::list(value.iter().copied());
    Rect => |value| object!(left: value.left, right: value.right, bottom: value.bottom, top: value.top);
}

impl From<&Value> for Cell {
    fn from(value: &Value) -> Self {
        match value {
            Value::I8(v) => Self::Int((*v).into()),
            Value::I16(v) => Self::Int((*v).into()),
            Value::I32(v) => Self::Int((*v).into()),
            Value::F32(v) => Self::Stored(*v),
            Value::Bytes(bytes) if bytes.0 == 8 => String::from_utf8_lossy(&bytes.1).into_owned().into(),
            Value::Bytes(bytes) => bytes.1.iter().map(|byte| format!("{byte:02X}")).collect::<String>().into(),
            other => Self::Int(other.bits().unwrap_or(0).into()),
        }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

fn put_exactly(out: &mut String, value: f32) {
    // Adding zero turns a negative zero into zero. Writing to a string cannot fail.
    let _ = write!(out, "{}", value + 0.0);
}

fn put_figure(out: &mut String, value: f32, places_for_people: u8, format: Format) {
    let places = if format.is_data() { DATA_PLACES } else { places_for_people };
    if digits::put_figure(out, value, places, format.is_data()).is_none() {
        put_exactly(out, value);
    }
}

fn put_range(out: &mut String, first: usize, last: Option<usize>, format: Format) {
    out.push_str(&first.to_string());
    if last == Some(first) {
        return;
    }
    out.push_str(match format {
        // A spreadsheet would take 4-6 for a date.
        Format::Csv | Format::Json => "..",
        Format::Table => "-",
        _ => "–",
    });
    if let Some(last) = last {
        out.push_str(&last.to_string());
    }
}

fn put_list(out: &mut String, items: &[Cell], format: Format, lang: Lang) {
    /// A rapid jab cut at the limit has thousands of active ranges.
    const MOST_FOR_PEOPLE: usize = 16;
    let shown = if format.is_data() { items.len() } else { items.len().min(MOST_FOR_PEOPLE) };
    for (index, item) in items[..shown].iter().enumerate() {
        if index > 0 {
            out.push_str(if matches!(item, Cell::List(_)) { " / " } else { ", " });
        }
        item.put(out, format, lang);
    }
    if shown < items.len() {
        out.push_str(", ...");
    }
}

fn put_word(out: &mut String, key: &str, format: Format, lang: Lang) {
    out.push_str(if format.is_data() { key } else { word(key, lang) });
}

impl Cell {
    pub fn list<T: Into<Cell>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn stored(values: &[f32]) -> Self {
        Self::list(values.iter().copied().map(Self::Stored))
    }

    pub fn codes(notes: &[Note]) -> Self {
        Self::list(Notes::codes(notes).into_iter().map(|code| Self::Text(code.into())))
    }

    /// A list that says, if `more`, that it was cut short.
    pub fn and_more(mut self, more: bool) -> Self {
        if more && let Self::List(items) = &mut self {
            items.push("...".into());
        }
        self
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Figure(..) | Self::Stored(_))
    }

    /// The value as plain text, not yet escaped.
    pub fn text(&self, format: Format, lang: Lang) -> String {
        let mut text = String::new();
        self.put(&mut text, format, lang);
        text
    }

    pub fn put(&self, out: &mut String, format: Format, lang: Lang) {
        match self {
            Self::Empty => {}
            Self::Bool(value) if format.is_data() => out.push_str(if *value { "true" } else { "false" }),
            Self::Bool(value) => out.push_str(word(if *value { "yes" } else { "no" }, lang)),
            Self::Int(value) => digits::put_whole(out, *value),
            Self::Figure(value, places) => put_figure(out, *value, *places, format),
            Self::Stored(value) => put_exactly(out, *value),
            Self::Link(_, shown) => shown.put(out, format, lang),
            Self::Text(text) => out.push_str(text),
            Self::Word(key) => put_word(out, key, format, lang),
            Self::Phrase(phrase) => out.push_str(phrase.get(lang)),
            Self::Range(first, last) => put_range(out, *first, *last, format),
            Self::List(items) => put_list(out, items, format, lang),
            Self::Object(fields) => {
                for (index, (key, value)) in fields.iter().enumerate() {
                    if index > 0 {
                        out.push_str(", ");
                    }
                    put_word(out, key, format, lang);
                    out.push(' ');
                    value.put(out, format, lang);
                }
            }
        }
    }
}
