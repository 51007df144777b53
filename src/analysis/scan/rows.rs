//! One fighter's rows, kept close together. Touching new memory is a good part of a scan's time.

use std::ops::Range;

use super::ClipExtents;
use crate::base::geometry::Rect;

#[derive(Clone, Copy, Debug)]
pub struct Measures {
    pub frames: u32,
    pub ecb: Option<Rect>,
    pub hurt: Option<Rect>,
    pub hit: Option<Rect>,
}

#[derive(Clone, Debug)]
struct Row {
    /// In the motions.
    motion: Range<u32>,
    /// A place among the lists of codes.
    codes: u32,
    measures: Measures,
}

/// In the order of the fighter's pack.
#[derive(Clone, Debug)]
pub struct Rows {
    fighter: String,
    /// The clips' names, end to end.
    motions: String,
    /// The first is what every row rests on. Each of the others is one row's, and starts with those.
    codes: Vec<Vec<&'static str>>,
    rows: Vec<Row>,
}

impl Rows {
    /// With room for so many clips.
    pub fn new(fighter: &str, codes: Vec<&'static str>, clips: usize) -> Self {
        const USUAL_NAME: usize = 16;
        let motions = String::with_capacity(clips * USUAL_NAME);
        Self { fighter: fighter.to_owned(), motions, codes: vec![codes], rows: Vec::with_capacity(clips) }
    }

    /// `own_codes` are of the notes on this row's move.
    #[inline]
    pub fn push(&mut self, motion: &str, measures: Measures, mut own_codes: Vec<&'static str>) {
        let start = self.motions.len() as u32;
        self.motions.push_str(motion);
        let mut codes = 0;
        if !own_codes.is_empty() {
            own_codes.retain(|code| !self.codes[0].contains(code));
            codes = self.codes.len() as u32;
            self.codes.push([&self.codes[0][..], &own_codes].concat());
        }
        self.rows.push(Row { motion: start..self.motions.len() as u32, codes, measures });
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> ClipExtents<'_> {
        let Row { motion, codes, measures } = &self.rows[index];
        ClipExtents {
            fighter: &self.fighter,
            motion: &self.motions[motion.start as usize..motion.end as usize],
            frames: measures.frames as usize,
            ecb: measures.ecb,
            hurt: measures.hurt,
            hit: measures.hit,
            notes: &self.codes[*codes as usize],
        }
    }
}
