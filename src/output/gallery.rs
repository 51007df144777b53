//! `ecb plot FIGHTER all`: a picture of each move that a frame-data page lists, in one folder.
//!
//! ```no_run
//! use ecb::output::{Picture, gallery};
//!
//! let reed = ecb::Dump::sample().fighter("reed")?;
//! let mut look = Picture::new("any.gif")?;
//! look.bare = true;
//! for drawn in gallery::Question::new(&reed, "reed", look).ask()?.pictures {
//!     println!("{}", drawn.file.display());
//! }
//! # Ok::<(), ecb::Error>(())
//! ```

use std::path::PathBuf;

use serde::Serialize;

use super::draw::{Draw, Picture};
use super::paths::displayed;
use super::print::Tabulate;
use super::table::{Document, Format, Table, row};
use crate::analysis::workers::most_telling;
use crate::analysis::{Workers, answer, frames, moves};
use crate::base::diagnostic::{Context, Error, Note, Notes, Phrase, Result};
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Move};
use crate::play::frame::PlayOptions;
use crate::play::script::Choices;

/// Whose moves to draw, how, and where to.
#[derive(Clone)]
#[non_exhaustive]
pub struct Question<'a> {
    /// It needs its skeleton and its clips.
    pub fighter: &'a Fighter,
    /// It is made if it is not there. Other files in it are left alone.
    pub folder: PathBuf,
    /// The kind and the look of each picture. Its path is not used.
    pub look: Picture,
    /// How each move is played. An answer to a branch goes to the moves that have that branch.
    pub options: PlayOptions,
    /// How the moves are shared out.
    pub workers: Workers,
}

/// What was written. A move that could not be drawn has a note.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    #[serde(skip)]
    title: Phrase,
    /// In the order of a frame-data page.
    pub pictures: Vec<Drawn>,
    /// What the pictures rest on.
    pub notes: Notes,
}

answer!(Answer, notes);

/// The picture of one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drawn {
    /// Its [`Move::key`].
    #[serde(rename = "move")]
    pub key: String,
    /// What players call it.
    pub title: Phrase,
    /// In the folder, and named by the key.
    #[serde(serialize_with = "displayed")]
    pub file: PathBuf,
}

/// A rig's moves may be called anything.
fn file_stem(key: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    key.replace(|c| !is_safe(c), "_")
}

impl<'a> Question<'a> {
    /// Every move, facing right.
    pub fn new(fighter: &'a Fighter, folder: impl Into<PathBuf>, look: Picture) -> Self {
        Self { fighter, folder: folder.into(), look, options: PlayOptions::default(), workers: Workers::default() }
    }

    /// Writes each picture through a temporary file. It fails only if none can be drawn.
    pub fn ask(&self) -> Result<Answer> {
        self.fighter.body()?.library()?;
        let page =
            moves::Question { branches: self.options.branches.clone(), ..moves::Question::new(self.fighter) }.ask()?;
        let mut planned: Vec<(&moves::Entry, Drawn)> = Vec::new();
        for entry in page.groups.iter().flat_map(|group| &group.moves).map(|place| &page.moves[*place]) {
            let mut stem = file_stem(&entry.the_move.key());
            // Some file systems ignore case.
            while planned
                .iter()
                .any(|(_, drawn)| drawn.file.file_stem().is_some_and(|taken| taken.eq_ignore_ascii_case(&stem)))
            {
                stem.push('_');
            }
            let file = self.folder.join(format!("{stem}.{}", self.look.kind.ending()));
            planned.push((entry, Drawn { key: entry.the_move.key(), title: entry.the_move.title(), file }));
        }
        if planned.is_empty() {
            return Err(
                Error::missing(format!("{} has no attack or dodge to draw", self.fighter.name())).hint("name a move")
            );
        }

        std::fs::create_dir_all(&self.folder).in_file(self.folder.display())?;
        let jobs = planned.into_iter().map(|(entry, drawn)| (entry.the_move, self.options_for(entry), drawn)).collect();
        let results = self.workers.map(jobs, |(the_move, options, drawn)| self.draw(the_move, options, drawn))?;
        let mut pictures = Vec::new();
        let mut errors = Vec::new();
        for result in results {
            match result {
                Ok(drawn) => pictures.push(drawn),
                Err(error) => errors.push(error),
            }
        }
        if pictures.is_empty() {
            return Err(most_telling(errors));
        }
        // The threads met the notes in any order.
        let mut met = self.look.notes().to_vec();
        met.order_by(|a, b| a.text.en.cmp(&b.text.en));
        let notes = errors.iter().map(Note::skipped).chain(met).collect();
        Ok(Answer { title: self.fighter.title(), pictures, notes })
    }

    fn options_for(&self, entry: &moves::Entry) -> PlayOptions {
        let mut options = self.options.clone();
        options.branches.retain(|choice| Choices(vec![choice.clone()]).check_used(&entry.branches).is_ok());
        options
    }

    fn draw(&self, the_move: &Move, options: PlayOptions, drawn: Drawn) -> Result<Drawn> {
        let question = frames::Question { options, ..frames::Question::new(self.fighter, the_move) };
        let picture = Picture { path: drawn.file.clone(), ..self.look.clone() };
        question.ask().and_then(|answer| answer.draw(&picture)).map_err(|error| error.about(&drawn.key))?;
        Ok(drawn)
    }
}

impl Tabulate for Answer {
    fn document(&self, _format: Format) -> Result<Document<'_>> {
        let rows = self.pictures.iter().map(|drawn| row![drawn.title.clone(), drawn.file.display().to_string()]);
        Ok(Document::titled(self.title.clone()).table(Table::new("pictures", "move file", rows)))
    }
}
