//! The extents of every fighter's shapes over each of its clips.

mod fighter;
mod rows;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Workers, answer, losses, most_telling};
use crate::base::diagnostic::{Notes, Result};
use crate::base::geometry::Rect;
use crate::base::units::Facing;
use crate::model::fighter::Fighter;
use rows::Rows;

/// A kind of shape to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Shapes {
    /// The raw box round the ECB's points
    Ecb,
    /// The hurtboxes
    #[cfg_attr(feature = "cli", value(alias = "hurtboxes"))]
    Hurt,
    /// The hit and grab boxes
    #[cfg_attr(feature = "cli", value(alias = "hitboxes"))]
    Hit,
}

impl Shapes {
    const ALL: [Self; 3] = [Self::Ecb, Self::Hurt, Self::Hit];

    /// The keys of its four edges, in the order of [`Rect::edges`].
    pub(crate) fn keys(self) -> [&'static str; 4] {
        match self {
            Self::Ecb => ["ecb_left", "ecb_right", "ecb_bottom", "ecb_top"],
            Self::Hurt => ["hurt_left", "hurt_right", "hurt_bottom", "hurt_top"],
            Self::Hit => ["hit_left", "hit_right", "hit_bottom", "hit_top"],
        }
    }
}

/// How far do each fighter's shapes go in each of its clips?
#[non_exhaustive]
pub struct Question {
    /// Each is dropped when it is done.
    pub fighters: Vec<Fighter>,
    /// All three, unless told.
    pub shapes: Vec<Shapes>,
    /// Right, unless told.
    pub facing: Facing,
    /// Use the plain kernel, and not the vector one.
    pub plain: bool,
    /// How the fighters are shared out.
    pub workers: Workers,
}

/// A row for each clip of each fighter that has a skeleton.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    by_fighter: Vec<Rows>,
    /// Those that were measured.
    pub shapes: Vec<Shapes>,
    /// Those of every fighter.
    pub notes: Notes,
    /// Those of the question, which print the rows too.
    pub(crate) threads: Option<usize>,
}

answer!(Answer, notes);

impl Answer {
    /// In the order of the fighters, and of each one's pack.
    pub fn clips(&self) -> impl Iterator<Item = ClipExtents<'_>> {
        self.by_fighter.iter().flat_map(|rows| (0..rows.len()).map(|index| rows.get(index)))
    }

    /// How many there are of those, and a way to any of them by its place.
    pub(crate) fn numbered_clips<'a>(&'a self) -> (usize, impl Fn(usize) -> ClipExtents<'a> + Sync) {
        let mut count = 0;
        let mut firsts = Vec::new();
        for rows in &self.by_fighter {
            firsts.push(count);
            count += rows.len();
        }
        let clip = move |number: usize| {
            let fighter = firsts.partition_point(|first| *first <= number) - 1;
            self.by_fighter[fighter].get(number - firsts[fighter])
        };
        (count, clip)
    }
}

/// From the fighter's position. The ECB and hurtboxes are over the clip's own frames; hitboxes are over the move's.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ClipExtents<'a> {
    /// The folder name.
    pub fighter: &'a str,
    /// The clip's name.
    pub motion: &'a str,
    /// Stored frames.
    pub frames: usize,
    /// Round the ECB's points.
    pub ecb: Option<Rect>,
    /// Round the hurtboxes.
    pub hurt: Option<Rect>,
    /// Round the hit and grab boxes.
    pub hit: Option<Rect>,
    /// The codes of the notes that this row rests on.
    pub notes: &'a [&'static str],
}

impl ClipExtents<'_> {
    /// Left, right, bottom and top of one kind of shape.
    #[inline]
    pub(crate) fn edges(&self, shapes: Shapes) -> [Option<f32>; 4] {
        let extent = match shapes {
            Shapes::Ecb => self.ecb,
            Shapes::Hurt => self.hurt,
            Shapes::Hit => self.hit,
        };
        match extent {
            Some(Rect { left, right, bottom, top }) => [Some(left), Some(right), Some(bottom), Some(top)],
            None => [None; 4],
        }
    }
}

impl Question {
    /// About these fighters.
    pub fn new(fighters: Vec<Fighter>) -> Self {
        Self { fighters, shapes: Shapes::ALL.into(), facing: Facing::Right, plain: false, workers: Workers::default() }
    }

    /// A fighter that cannot be scanned leaves a note. It fails if none can.
    pub fn ask(self) -> Result<Answer> {
        let shapes: Vec<_> = Shapes::ALL.into_iter().filter(|shapes| self.shapes.contains(shapes)).collect();
        let settings = fighter::Settings { shapes: &shapes, facing: self.facing, plain: self.plain };
        let mut scans = Vec::new();
        let mut errors = Vec::new();
        for result in self.workers.map(self.fighters, |fighter| fighter::scan(&fighter, settings))? {
            match result {
                Ok(scan) => scans.push(scan),
                Err(error) => errors.push(error),
            }
        }
        if scans.is_empty() {
            return Err(most_telling(errors));
        }
        let mut notes = losses(&errors);
        let mut by_fighter = Vec::new();
        for scan in scans {
            notes.merge(&scan.notes);
            by_fighter.push(scan.rows);
        }
        Ok(Answer { by_fighter, shapes, notes, threads: self.workers.threads })
    }
}

/// A clip's JSON, with a key for each edge of the shapes that were measured.
struct FlatRow<'a> {
    clip: ClipExtents<'a>,
    shapes: &'a [Shapes],
}

impl Serialize for FlatRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_map(None)?;
        row.serialize_entry("fighter", &self.clip.fighter)?;
        row.serialize_entry("motion", &self.clip.motion)?;
        row.serialize_entry("frames", &self.clip.frames)?;
        for &shapes in self.shapes {
            for (key, edge) in shapes.keys().into_iter().zip(self.clip.edges(shapes)) {
                row.serialize_entry(key, &edge)?;
            }
        }
        row.serialize_entry("notes", &self.clip.notes)?;
        row.end()
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.clips().map(|clip| FlatRow { clip, shapes: &self.shapes }))
    }
}
