//! `ecb report`: a frame-data site that opens from the disk.
//!
//! ```no_run
//! let question = ecb::output::report::Question::new(ecb::Dump::sample().fighters(), "site");
//! println!("open {}", question.ask()?.open.display());
//! # Ok::<(), ecb::Error>(())
//! ```

use std::path::PathBuf;

use serde::Serialize;

use super::page::{Folder, Site, Summary};
use super::paths::displayed;
use super::print::Tabulate;
use super::table::{Document, Format};
use crate::analysis::diff::{self, Differences};
use crate::analysis::kill::Dummy;
use crate::analysis::{Workers, answer};
use crate::base::diagnostic::{Error, ErrorKind, Lang, Note, Notes, Result, say};
use crate::base::order::Order;
use crate::import::dump::Dump;
use crate::model::fighter::Fighter;

/// Whose pages to write, and where.
#[non_exhaustive]
pub struct Question<'a> {
    /// Each is dropped when its pages are written.
    pub fighters: Vec<Fighter>,
    /// The site's folder. Other things in it are left alone.
    pub folder: PathBuf,
    /// If the fighters are a mod's, the site also shows what it changed.
    pub modded: Option<Modded<'a>>,
    /// Replace files that `ecb` did not write, where the site has files of the same names.
    pub force: bool,
    /// Whom the moves are to kill, such as [`Dummy::usual`]. With none, the site has no kill percents.
    pub dummy: Option<Dummy>,
    /// Draw the fighters' meshes, where they have any. Those of the game are its makers' art.
    pub models: bool,
    /// The language that a reader sees first. Every page has both.
    pub lang: Lang,
    /// How the fighters are shared out.
    pub workers: Workers,
}

/// The game's files on both sides of a mod.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Modded<'a> {
    /// Without the mod.
    pub old: &'a Dump,
    /// With it.
    pub new: &'a Dump,
}

impl<'a> Modded<'a> {
    /// The site's fighters should be those of `new`.
    pub fn new(old: &'a Dump, new: &'a Dump) -> Self {
        Self { old, new }
    }
}

/// What the site holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Its first page.
    #[serde(serialize_with = "displayed")]
    pub open: PathBuf,
    /// How many have pages.
    pub fighters: usize,
    /// Likewise.
    pub moves: usize,
    /// The game frames of all the viewers.
    pub frames: usize,
    /// Pages, pictures, scripts and styles.
    pub files: usize,
    /// What could not be shown, and whether it holds game art.
    pub notes: Notes,
}

answer!(Answer, notes);

/// One fighter's part of the work.
struct Done {
    summary: Result<Summary>,
    changes: Differences,
}

fn game_art_note() -> Note {
    let text = say!(
        "The site holds the fighters' models and textures. Those from the game are game art, which may not be yours to publish; --no-models leaves them out.",
        "サイトにはファイターのモデルとテクスチャが含まれます。ゲームのものは著作物のため、公開する際はご注意ください。--no-models で除外できます。"
    );
    Note::info("game-art", text)
}

/// The same fighter serves the comparison and the pages, so that its files are read once.
fn add_fighter(site: &Site, fighter: &Fighter, comparison: Option<&diff::Question>, shared: &Differences) -> Done {
    let original = comparison.map(|comparison| comparison.old.fighter_in(fighter.name()));
    let mut changes = Differences::default();
    if let (Some(comparison), Some(original)) = (comparison, &original) {
        changes.rows.extend(shared.rows.iter().filter(|row| row.fighter.as_deref() == Some(fighter.name())).cloned());
        match comparison.fighter(original, fighter, None) {
            Ok(own) => changes.merge(own),
            Err(error) => changes.notes.add(Note::skipped(&error)),
        }
    }
    Done { summary: site.add_fighter(fighter, original.as_ref(), &changes.rows), changes }
}

impl Question<'_> {
    /// A site with no mod, that opens in English.
    pub fn new(fighters: Vec<Fighter>, folder: impl Into<PathBuf>) -> Self {
        Self {
            fighters,
            folder: folder.into(),
            modded: None,
            force: false,
            dummy: None,
            models: true,
            lang: Lang::En,
            workers: Workers::default(),
        }
    }

    /// Writes the site. A fighter or move that cannot be read costs only its own pages, and leaves a note.
    pub fn ask(self) -> Result<Answer> {
        let mut changes = match self.modded {
            Some(Modded { old, new }) => diff::shared(old, new)?,
            None => Differences::default(),
        };
        let folder = Folder::open(&self.folder, self.force)?;
        let site = Site::new(&folder, self.lang, self.modded.is_some(), self.models, self.dummy.as_ref());
        let comparison = self.modded.map(|modded| diff::Question::new(modded.old, modded.new));
        let all_done =
            self.workers.map(self.fighters, |fighter| add_fighter(&site, &fighter, comparison.as_ref(), &changes))?;

        // Each fighter has taken its own rows from those of the shared files.
        changes.rows.retain(|row| row.fighter.is_none());
        let mut summaries = Vec::new();
        let mut errors = Vec::new();
        for done in all_done {
            changes.merge(done.changes);
            match done.summary {
                Ok(summary) => summaries.push(summary),
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                Err(error) => errors.push(error),
            }
        }
        changes.rows.order_by(|a, b| a.fighter.cmp(&b.fighter));
        if summaries.is_empty() {
            return Err(errors.into_iter().next().unwrap_or_else(|| Error::missing("the dump has no fighter")));
        }

        let mut notes: Notes = errors.iter().map(Note::skipped).collect();
        let fighters = summaries.len();
        let mut moves = 0;
        let mut frames = 0;
        for summary in &summaries {
            notes.merge(&summary.faults);
            moves += summary.moves.len();
            frames += summary.moves.iter().map(|the_move| the_move.frames).sum::<usize>();
        }
        let has_models = summaries.iter().any(|summary| summary.has_model);
        site.finish(summaries, self.modded.map(|_| &changes), &notes)?;
        if has_models {
            notes.add(game_art_note());
        }
        Ok(Answer { open: self.folder.join("index.html"), fighters, moves, frames, files: folder.finish()?, notes })
    }
}

impl Tabulate for Answer {
    fn document(&self, _format: Format) -> Result<Document<'_>> {
        Ok(Document::titled(say!("The site is ready", "サイトを作成しました"))
            .fact("open", self.open.display().to_string())
            .fact("fighters", self.fighters)
            .fact("moves", self.moves)
            .fact("frames", self.frames)
            .fact("files", self.files))
    }
}
