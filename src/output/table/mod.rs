//! One table type for every answer, and one writer for each dialect. Rows are streamed, since a run may have millions.

mod bare;
mod cell;
pub(super) mod digits;
pub mod escape;
#[cfg(feature = "plot")]
mod html;
mod markup;
mod plain;
mod preview;
mod rows;
mod sheet;

use std::io::Write;

pub use cell::Cell;
pub(crate) use cell::{object, row};
pub use rows::{Numbered, Value};

use crate::base::catalog::words::spaced;
use crate::base::diagnostic::{Error, Lang, Note, Notes, Phrase, Result};
use rows::Rows;

/// The dialect that an answer is printed in. JSON and CSV have keys that stay the same in every language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns for a terminal
    #[default]
    Table,
    /// For programs
    Json,
    /// For spreadsheets
    Csv,
    /// Markdown tables
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
    /// MediaWiki tables
    Mediawiki,
    /// atwiki tables
    Atwiki,
    /// SmashWiki's own templates for `move`; plain wikitext elsewhere
    Smashwiki,
    /// Tables to put in a page, as the site has them. It needs the `plot` feature
    #[cfg_attr(feature = "cli", value(skip))]
    Html,
}

impl Format {
    /// Programs read it, so it has keys for headings, every column and more decimals.
    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }
}

#[derive(Clone, Copy)]
struct Column {
    key: &'static str,
    /// The endings of the CSV columns that a vector or list is spread over.
    parts: &'static str,
    data_only: bool,
}

impl Column {
    fn plain(key: &'static str) -> Self {
        Self { key, parts: "", data_only: false }
    }

    fn parse(spec: &'static str) -> Self {
        let (key, parts) = spec.split_once(':').unwrap_or((spec, ""));
        Self { key: key.trim_start_matches('+'), parts, data_only: key.starts_with('+') }
    }
}

/// The key of the column that holds the codes of a row's notes.
const NOTES: &str = "notes";

fn keep_marked<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut marks = is_kept.iter();
    items.retain(|_| marks.next() == Some(&true));
}

pub type Row = Vec<Cell>;

pub struct Table<'a> {
    key: &'static str,
    columns: Vec<Column>,
    rows: Rows<'a>,
}

impl<'a> Table<'a> {
    /// `columns` are keys with spaces between. `+key` is left out where people read it, and `key:x,y,z` is spread
    /// over several columns in CSV.
    pub fn new(key: &'static str, columns: &'static str, rows: impl IntoIterator<Item = Row> + 'a) -> Self {
        Self::streamed(key, columns, rows.into_iter().map(Ok))
    }

    pub fn streamed(key: &'static str, columns: &'static str, rows: impl Iterator<Item = Result<Row>> + 'a) -> Self {
        Self::with_columns(key, columns.split_whitespace(), rows)
    }

    pub fn with_columns(
        key: &'static str,
        columns: impl Iterator<Item = &'static str>,
        rows: impl Iterator<Item = Result<Row>> + 'a,
    ) -> Self {
        Self { key, columns: columns.map(Column::parse).collect(), rows: Rows::streamed(rows) }
    }

    pub fn numbered(key: &'static str, columns: impl Iterator<Item = &'static str>, rows: Numbered<'a>) -> Self {
        Self { key, columns: columns.map(Column::parse).collect(), rows: Rows::Numbered(rows) }
    }

    /// Keeps the columns whose keys pass.
    pub fn keeping(self, keep: impl Fn(&str) -> bool) -> Self {
        self.keeping_columns(|column| keep(column.key))
    }

    fn for_people(self) -> Self {
        self.keeping_columns(|column| !column.data_only)
    }

    fn keeping_columns(mut self, keep: impl Fn(&Column) -> bool) -> Self {
        let is_kept: Vec<_> = self.columns.iter().map(keep).collect();
        keep_marked(&mut self.columns, &is_kept);
        self.changing_rows(move |row| keep_marked(row, &is_kept))
    }

    /// Where a format has no room for sentences, each row carries the codes of the notes, unless it has its own.
    fn marked(mut self, notes: &[Note]) -> Self {
        if self.columns.iter().any(|column| column.key == NOTES) {
            return self;
        }
        let codes = Cell::codes(notes);
        self.columns.push(Column { data_only: true, ..Column::plain(NOTES) });
        self.changing_rows(move |row| row.push(codes.clone()))
    }

    fn changing_rows(self, change: impl Fn(&mut Row) + 'a) -> Self {
        let rows = self.rows.map(move |row| {
            let mut row = row?;
            change(&mut row);
            Ok(row)
        });
        Self { rows: Rows::streamed(rows), ..self }
    }
}

/// A key as a heading: its word, starting with a capital unless it is a coordinate.
pub fn heading(key: &str, lang: Lang) -> String {
    let mut text = spaced(key, lang);
    let is_coordinate = matches!(key, "x" | "y" | "z" | "dx" | "dz");
    if !is_coordinate && let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A fact as people read it.
struct FactLine {
    heading: String,
    text: String,
}

/// A command's whole answer.
#[derive(Default)]
pub struct Document<'a> {
    pub title: Option<Phrase>,
    pub facts: Vec<(&'static str, Cell)>,
    pub tables: Vec<Table<'a>>,
    pub notes: Notes,
}

impl<'a> Document<'a> {
    pub fn list(title: Phrase, table: Table<'a>, notes: Notes) -> Self {
        Self { title: Some(title), tables: vec![table], notes, facts: Vec::new() }
    }

    pub fn titled(title: Phrase) -> Self {
        Self { title: Some(title), ..Self::default() }
    }

    pub fn fact(mut self, key: &'static str, value: impl Into<Cell>) -> Self {
        self.facts.push((key, value.into()));
        self
    }

    pub fn table(mut self, table: Table<'a>) -> Self {
        self.tables.push(table);
        self
    }

    pub fn noting(mut self, notes: &[Note]) -> Self {
        self.notes.merge(notes);
        self
    }

    pub fn write(self, out: &mut dyn Write, format: Format, lang: Lang) -> Result<()> {
        match format {
            Format::Json => Err(Error::request("JSON is written from an answer, not from its tables")),
            Format::Csv => sheet::write(self, out, lang),
            Format::Table => plain::write(self, out, lang),
            Format::Markdown | Format::Mediawiki | Format::Atwiki | Format::Smashwiki => {
                markup::write(self, out, format, lang)
            }
            #[cfg(feature = "plot")]
            Format::Html => html::write(self, out, lang),
            #[cfg(not(feature = "plot"))]
            Format::Html => Err(Error::request("HTML needs the `plot` feature").hint("turn it on in Cargo.toml")),
        }
    }

    #[cfg(feature = "plot")]
    pub fn into_text(self, format: Format, lang: Lang) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, format, lang)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Each fact that has a value.
    fn fact_lines(&self, format: Format, lang: Lang) -> Vec<FactLine> {
        let mut lines = Vec::new();
        for (key, cell) in &self.facts {
            let text = cell.text(format, lang);
            if !text.is_empty() {
                lines.push(FactLine { heading: heading(key, lang), text });
            }
        }
        lines
    }

    fn note_lines(&self, lang: Lang) -> Vec<String> {
        self.notes.digest().iter().map(|note| note.line(lang)).collect()
    }
}
