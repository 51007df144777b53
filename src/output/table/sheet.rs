//! CSV. Several tables share one header, with a first column that says which table a row is from.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use super::bare::BareLine;
use super::rows::{Numbered, Rows};
use super::{Cell, Column, Document, Format, NOTES, Row, Table, escape};
use crate::analysis::Workers;
use crate::base::diagnostic::{Error, Lang, Result};
use crate::base::order::Order;

fn names(column: &Column) -> Vec<String> {
    if column.parts.is_empty() {
        return vec![column.key.to_owned()];
    }
    column.parts.split(',').map(|part| format!("{}_{part}", column.key)).collect()
}

fn header(tables: &[Table]) -> Vec<String> {
    let mut header = Vec::new();
    if tables.len() > 1 {
        header.push("table".to_owned());
    }
    let mut columns: Vec<_> = tables.iter().flat_map(|table| &table.columns).collect();
    columns.order_by_key(|column| column.key == NOTES);
    for name in columns.into_iter().flat_map(names) {
        if !header.contains(&name) {
            header.push(name);
        }
    }
    header
}

/// The places in the header that a column fills.
fn places(column: &Column, header: &[String]) -> Vec<usize> {
    let mut places = Vec::new();
    for name in names(column) {
        places.extend(header.iter().position(|known| *known == name));
    }
    places
}

/// A document that has only facts is one row of them.
fn facts_table<'a>(facts: Vec<(&'static str, Cell)>) -> Table<'a> {
    let (columns, row) = facts.into_iter().map(|(key, cell)| (Column::plain(key), cell)).unzip();
    Table { key: "facts", columns, rows: Rows::streamed(std::iter::once(Ok(row))) }
}

fn failed(error: csv::Error) -> Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => Error::invalid(format!("a CSV row could not be written: {other:?}")),
    }
}

pub(super) fn write(document: Document, out: &mut dyn Write, lang: Lang) -> Result<()> {
    let Document { facts, mut tables, notes, .. } = document;
    if tables.is_empty() {
        tables.push(facts_table(facts));
    }
    let tables: Vec<_> = tables.into_iter().map(|table| table.marked(&notes)).collect();
    let names_tables = tables.len() > 1;
    let header = header(&tables);
    let mut writer = csv::Writer::from_writer(&mut *out);
    writer.write_record(&header).map_err(failed)?;
    writer.flush()?;
    drop(writer);
    for table in tables {
        let layout = Layout {
            width: header.len(),
            table: Some(table.key).filter(|_| names_tables),
            places: table.columns.iter().map(|column| places(column, &header)).collect(),
            lang,
        };
        match table.rows {
            Rows::Streamed(rows) => layout.write(rows, out)?,
            Rows::Numbered(rows) => layout.write_on_threads(&rows, out)?,
        }
    }
    Ok(())
}

/// Where one table's cells go in a line.
struct Layout {
    width: usize,
    /// What the first field says, if there are several tables.
    table: Option<&'static str>,
    /// For each column.
    places: Vec<Vec<usize>>,
    lang: Lang,
}

impl Layout {
    fn write(&self, rows: impl Iterator<Item = Result<Row>>, out: &mut dyn Write) -> Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        // Every row is made in the same buffers.
        let mut fields = vec![String::new(); self.width];
        let mut record = csv::ByteRecord::new();
        for row in rows {
            for field in &mut fields {
                field.clear();
            }
            if let Some(table) = self.table {
                fields[0].push_str(table);
            }
            for (cell, places) in row?.iter().zip(&self.places) {
                match places[..] {
                    [place] => put(cell, &mut fields[place], self.lang),
                    _ => spread(cell, &mut places.iter().copied(), &mut fields, self.lang),
                }
            }
            record.clear();
            record.extend(&fields);
            writer.write_byte_record(&record).map_err(failed)?;
        }
        Ok(writer.flush()?)
    }

    fn write_on_threads(&self, rows: &Numbered, out: &mut dyn Write) -> Result<()> {
        const ROWS_A_SHARE: usize = 256;
        let print = |share: usize| {
            let first = rows.numbers.start + share * ROWS_A_SHARE;
            self.lines(rows, first..rows.numbers.end.min(first + ROWS_A_SHARE))
        };
        let workers = Workers { threads: rows.threads, progress: None };
        workers.stream(rows.numbers.len().div_ceil(ROWS_A_SHARE), print, |text| Ok(out.write_all(&text?)?))
    }

    fn lines(&self, rows: &Numbered, numbers: Range<usize>) -> Result<Vec<u8>> {
        const USUAL_FIELD: usize = 8;
        let is_in_order = self.places.concat().into_iter().eq(0..self.width) && self.places.len() == self.width;
        let mut text = Vec::with_capacity(numbers.len() * self.width * USUAL_FIELD);
        let mut values = Vec::new();
        let mut line = BareLine::new();
        let mut number = numbers.start;
        while is_in_order && number < numbers.end {
            values.clear();
            (rows.row)(number, &mut values);
            let Some(bytes) = line.of(&values) else { break };
            text.extend_from_slice(bytes);
            number += 1;
        }
        if number < numbers.end {
            self.write((number..numbers.end).map(|number| Ok(rows.cells(number))), &mut text)?;
        }
        Ok(text)
    }
}

/// Puts each single value inside the cell in the next of the places.
fn spread(cell: &Cell, places: &mut impl Iterator<Item = usize>, fields: &mut [String], lang: Lang) {
    match cell {
        Cell::List(items) => {
            for item in items {
                spread(item, places, fields, lang);
            }
        }
        Cell::Object(members) => {
            for (_, value) in members {
                spread(value, places, fields, lang);
            }
        }
        _ => {
            if let Some(place) = places.next() {
                put(cell, &mut fields[place], lang);
            }
        }
    }
}

fn put(cell: &Cell, field: &mut String, lang: Lang) {
    cell.put(field, Format::Csv, lang);
    let is_numbers = cell.is_number() || matches!(cell, Cell::List(items) if items.iter().all(Cell::is_number));
    if !is_numbers && let Cow::Owned(safe) = escape::spreadsheet(field) {
        *field = safe;
    }
}
