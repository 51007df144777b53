//! The extents of every clip.

use crate::analysis::scan::{Answer, ClipExtents};
use crate::base::diagnostic::{Result, say};
use crate::output::print::Tabulate;
use crate::output::table::{Document, Format, Numbered, Table, Value};

impl Answer {
    fn put_row<'a>(&self, clip: ClipExtents<'a>, row: &mut Vec<Value<'a>>) {
        row.push(Value::Name(clip.fighter));
        row.push(Value::Name(clip.motion));
        row.push(Value::Count(clip.frames));
        for &shapes in &self.shapes {
            for edge in &clip.edges(shapes) {
                row.push(Value::Figure(*edge));
            }
        }
        row.push(Value::Codes(clip.notes));
    }
}

impl Tabulate for Answer {
    const IS_BARE_ARRAY: bool = true;

    fn document(&self, _format: Format) -> Result<Document<'_>> {
        let title =
            say!("Extents over each clip, from the fighter's position", "各クリップでの範囲 (ファイターの位置が原点)");
        let edges = self.shapes.iter().flat_map(|shapes| shapes.keys());
        let keys = ["fighter", "motion", "frames"].into_iter().chain(edges).chain(["+notes"]);
        let (count, clip) = self.numbered_clips();
        let row = Box::new(move |index: usize, row: &mut Vec<_>| self.put_row(clip(index), row));
        let rows = Numbered { numbers: 0..count, row, threads: self.threads };
        Ok(Document::titled(title).table(Table::numbered("clips", keys, rows)))
    }
}
