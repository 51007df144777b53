//! Where a table's rows come from.

use std::ops::Range;

use super::{Cell, Row};
use crate::base::diagnostic::Result;

pub(super) enum Rows<'a> {
    Streamed(Box<dyn Iterator<Item = Result<Row>> + 'a>),
    Numbered(Numbered<'a>),
}

/// Rows that can be made in any order, so that several threads may print them.
pub struct Numbered<'a> {
    pub numbers: Range<usize>,
    pub row: RowMaker<'a>,
    /// `None` is one for each core.
    pub threads: Option<usize>,
}

/// Adds the values of the row that has this number.
pub type RowMaker<'a> = Box<dyn Fn(usize, &mut Vec<Value<'a>>) + Sync + 'a>;

/// A [`Cell`] that owns nothing, since such a table may have a hundred thousand rows.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Name(&'a str),
    Count(usize),
    Figure(Option<f32>),
    Codes(&'a [&'static str]),
}

impl From<Value<'_>> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::Name(name) => name.into(),
            Value::Count(count) => count.into(),
            Value::Figure(figure) => figure.into(),
            Value::Codes(codes) => Self::list(codes.iter().copied()),
        }
    }
}

impl Numbered<'_> {
    pub(super) fn cells(&self, number: usize) -> Row {
        let mut values = Vec::new();
        (self.row)(number, &mut values);
        values.into_iter().map(Cell::from).collect()
    }
}

impl<'a> Rows<'a> {
    pub fn streamed(rows: impl Iterator<Item = Result<Row>> + 'a) -> Self {
        Self::Streamed(Box::new(rows))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        match self {
            Self::Streamed(rows) => rows.next(),
            Self::Numbered(rows) => rows.numbers.next().map(|number| Ok(rows.cells(number))),
        }
    }
}
