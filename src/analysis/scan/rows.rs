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
    frames: u32,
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
    ecb: Column,
    hurt: Column,
    hit: Column,
}

/// Each row's extent of one kind of shape. A kind that no row has takes no room.
#[derive(Clone, Debug, Default)]
struct Column(Vec<Option<Rect>>);

impl Column {
    /// `rows` is how many there may be.
    #[inline]
    fn set(&mut self, row: usize, rows: usize, extent: Option<Rect>) {
        if extent.is_some() {
            if self.0.len() <= row {
                self.0.resize(rows, None);
            }
            self.0[row] = extent;
        }
    }

    #[inline]
    fn get(&self, row: usize) -> Option<Rect> {
        *self.0.get(row)?
    }
}

impl Rows {
    /// With room for so many clips.
    pub fn new(fighter: &str, codes: Vec<&'static str>, clips: usize) -> Self {
        const USUAL_NAME: usize = 16;
        let motions = String::with_capacity(clips * USUAL_NAME);
        Self {
            fighter: fighter.to_owned(),
            motions,
            codes: vec![codes],
            rows: Vec::with_capacity(clips),
            ecb: Column::default(),
            hurt: Column::default(),
            hit: Column::default(),
        }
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
        let row = self.rows.len();
        self.rows.push(Row { motion: start..self.motions.len() as u32, codes, frames: measures.frames });
        self.ecb.set(row, self.rows.capacity(), measures.ecb);
        self.hurt.set(row, self.rows.capacity(), measures.hurt);
        self.hit.set(row, self.rows.capacity(), measures.hit);
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> ClipExtents<'_> {
        let Row { motion, codes, frames } = &self.rows[index];
        ClipExtents {
            fighter: &self.fighter,
            motion: &self.motions[motion.start as usize..motion.end as usize],
            frames: *frames as usize,
            ecb: self.ecb.get(index),
            hurt: self.hurt.get(index),
            hit: self.hit.get(index),
            notes: &self.codes[*codes as usize],
        }
    }
}
