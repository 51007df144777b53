//! What changed between two sets of files, by meaning and not by bytes.

mod body;
mod bones;
mod boxes;
mod difference;
mod field;
mod figures;
mod files;
mod kills;
mod level;
mod moves;
mod params;
mod script;
mod skeleton;
mod verdict;
mod whole;

use std::collections::BTreeSet;

use serde::Serialize;

pub(crate) use difference::Role;
use difference::Rows;
pub use difference::{Difference, Outline, Value};
pub use field::{BodyFigure, BoxField, Direction, Field, Figure, ProjectileField, RestPart};
pub use files::Files;
pub(crate) use kills::HIGHEST_KILL;
use kills::{Kills, Victim};
pub(crate) use params::shared;
pub use verdict::Verdict;

use super::{Listing, Workers, answer};
use crate::base::diagnostic::{Context, Error, Note, Phrase, Result, say};
use crate::base::order::Order;
use crate::base::units::Facing;
use crate::import::dump::{Dump, Unused};
pub use crate::import::edit::{BoxPath, Noun};
pub use crate::import::params::{MotionField, ParamName, ParamPlace};
use crate::model::fighter::{Fighter, Move};

/// A row for each single value that differs, with notes on what could not be compared.
pub type Differences = Listing<Vec<Difference>>;

/// How does `new` differ from `old`, in params, skeletons, boxes, frame data and reach? A file that only one side has
/// is not compared, nor is any figure that comes from it, and a note names it.
#[non_exhaustive]
pub struct Question<'a> {
    /// The files before.
    pub old: &'a Dump,
    /// The files after.
    pub new: &'a Dump,
    /// What to compare.
    pub scope: Scope<'a>,
    /// The way the fighter looks in a picture.
    pub facing: Facing,
    /// How the fighters are shared out.
    pub workers: Workers,
    /// With one move, also give the fighter's own values: its attributes, shapes, diamond and skeleton.
    pub own_values: bool,
    victim: Victim,
}

/// What to compare. A fighter is one of the new side, and is compared with the old side's of its name.
#[non_exhaustive]
pub enum Scope<'a> {
    /// The shared params, the stages and every fighter. One that has a fault costs only its own rows.
    Everything,
    /// One fighter, with its articles.
    Fighter(&'a Fighter),
    /// One script of a fighter, or one whole move with the scripts of its parts and articles.
    Move(&'a Fighter, &'a Move),
}

/// What differs.
#[derive(Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// What all fighters share comes first, then each fighter's own values and its moves.
    pub changes: Differences,
    /// What a picture shows, if the question was about one fighter.
    #[serde(skip)]
    pub subject: Option<Subject<'a>>,
}

answer!(Answer<'_>, changes.notes);

/// One fighter on both sides.
#[non_exhaustive]
pub struct Subject<'a> {
    /// As it was.
    pub old: Fighter,
    /// As it is.
    pub new: &'a Fighter,
    /// The new side's move, if the question was about one.
    pub the_move: Option<&'a Move>,
    /// The way it looks.
    pub facing: Facing,
}

impl<'a> Question<'a> {
    /// About everything in the two.
    pub fn new(old: &'a Dump, new: &'a Dump) -> Self {
        Self {
            old,
            new,
            scope: Scope::Everything,
            facing: Facing::Right,
            workers: Workers::default(),
            own_values: false,
            victim: Victim::default(),
        }
    }

    /// Compares them.
    pub fn ask(&self) -> Result<Answer<'a>> {
        let mut answer = match self.scope {
            Scope::Everything => Answer { changes: self.everything(self.new.fighters())?, subject: None },
            Scope::Fighter(new) => self.one_fighter(new, None)?,
            Scope::Move(new, the_move) => self.one_fighter(new, Some(the_move))?,
        };
        answer.changes.notes.merge(&self.old.notes());
        answer.changes.notes.merge(&self.new.notes());
        Ok(answer)
    }

    pub(crate) fn everything(&self, fighters: Vec<Fighter>) -> Result<Differences> {
        if self.old.unclaimed_scripts().chain(self.new.unclaimed_scripts()).next().is_some() {
            return Err(Error::request("script text needs a fighter to be laid over").hint("name the fighter"));
        }
        let mut all = shared(self.old, self.new)?;
        let compare = |new: Fighter| self.fighter(&self.old.fighter_in(new.name()), &new, None);
        all.notes.extend(self.note_on_lost_fighters());
        for result in self.workers.map(fighters, compare)? {
            match result {
                Ok(differences) => all.merge(differences),
                Err(error) => all.notes.add(Note::skipped(&error)),
            }
        }
        all.rows.order_by(|a, b| a.fighter.cmp(&b.fighter));
        Ok(all)
    }

    fn note_on_lost_fighters(&self) -> Option<Note> {
        let kept = self.new.fighter_names();
        let all = self.old.fighter_names();
        let lost: Vec<_> = all.iter().filter(|name| !kept.contains(name)).map(String::as_str).collect();
        if lost.is_empty() {
            return None;
        }
        let Phrase { en, ja } = level::listed(&lost);
        let text = say!(
            "Only the old side has files of these fighters, so they are not compared: {en}.",
            "変更前にしかファイルがないため、次のファイターは比較していません: {ja}"
        );
        Some(Note::missing("fighters-not-compared", text))
    }

    /// The old side's fighter of this name. A folder such as `mario_old` was most likely meant for it, and is refused.
    fn old_fighter(&self, name: &str) -> Result<Fighter> {
        for unused in self.old.unused_files() {
            if let Unused::UnknownFighter(folder) = &unused.reason
                && !self.old.fighter_names().iter().any(|known| known == name)
            {
                let cause = format!("the old side has no files of `{name}`: `{folder}` is no fighter's name");
                let hint = format!("move what is in `{folder}` to `{folder}/{name}`");
                return Err(Error::missing(cause).hint(hint));
            }
        }
        Ok(self.old.unclaimed_scripts().cloned().fold(self.old.fighter_in(name), Fighter::with_text))
    }

    /// One fighter's params, skeleton and moves, or `only` one move. Its attributes are among the [`shared`] rows.
    pub(crate) fn fighter(&self, old: &Fighter, new: &Fighter, only: Option<&Move>) -> Result<Differences> {
        let mut all = Differences::default();
        let dumps = Sides { old: self.old, new: self.new };
        let Some(level) = level::levelled(dumps, Sides { old, new }, &mut all.notes)? else {
            return self.level_fighter(dumps, Sides { old, new }, only);
        };
        let same_move = only.map(|only| same_move(&level.fighters.new, only)).transpose()?;
        all.merge(self.level_fighter(level.dumps.as_ref(), level.fighters.as_ref(), same_move.as_ref())?);
        Ok(all)
    }

    /// The same, of two that have the same set of files.
    fn level_fighter(
        &self,
        dumps: Sides<&Dump>,
        fighters: Sides<&Fighter>,
        only: Option<&Move>,
    ) -> Result<Differences> {
        let has_own_values = only.is_none() || self.own_values;
        let mut all = Differences::default();
        params::compare(&mut all, fighters)?;
        skeleton::compare(&mut all, fighters)?;
        if has_own_values {
            body::compare(&mut all, dumps, fighters);
        }

        let forms = whole::forms(fighters, only)?;
        let wanted = only.map(|only| forms.first().map_or_else(|| BTreeSet::from([&*only.name]), whole::Form::names));
        let mut of_moves = Differences::default();
        moves::compare(&mut of_moves, fighters, wanted.as_ref())?;
        whole::compare(&mut of_moves, &forms)?;
        Kills { victim: &self.victim, dump: dumps.new, fighters }.compare(&mut of_moves, &forms)?;

        all.rows.retain(|row| match &row.the_move {
            Some(name) => {
                wanted.as_ref().is_none_or(|wanted| wanted.contains(&**name)) && !is_told_by(row, &of_moves.rows)
            }
            None => has_own_values,
        });
        all.merge(of_moves);
        whole::gather(&mut all.rows, &forms, fighters.new)?;
        bones::name(&mut all.rows, fighters);
        Ok(all)
    }

    fn one_fighter(&self, new: &'a Fighter, the_move: Option<&'a Move>) -> Result<Answer<'a>> {
        let mut changes = Differences::default();
        if let Some(the_move) = the_move {
            new.performer(the_move)?;
        }
        if the_move.is_none() || self.own_values {
            changes = shared(self.old, self.new)?;
            // The push table is no fighter's, and it explains a change in how this one pushes.
            let is_push = |row: &Difference| matches!(row.field, Field::Param(ParamName::Push(_)));
            changes.rows.retain(|row| row.fighter.as_deref() == Some(new.name()) || is_push(row));
            changes.rows.order_by_key(|row| row.fighter.is_some());
        }
        let old = self.old_fighter(new.name())?;
        changes.merge(self.fighter(&old, new, the_move)?);
        Ok(Answer { changes, subject: Some(Subject { old, new, the_move, facing: self.facing }) })
    }
}

/// The move as another copy of its fighter has it. Borrowed clips may give it another name.
fn same_move(fighter: &Fighter, the_move: &Move) -> Result<Move> {
    if the_move.is_whole() {
        return fighter.find_move(&the_move.key()).cloned();
    }
    let is_same = |other: &&Move| other.hash == the_move.hash && other.article == the_move.article;
    Ok(fighter.all_moves()?.into_iter().find(is_same).unwrap_or(the_move).clone())
}

/// The same thing on both sides.
#[derive(Clone, Copy)]
struct Sides<T> {
    old: T,
    new: T,
}

impl<T> Sides<T> {
    fn as_ref(&self) -> Sides<&T> {
        Sides { old: &self.old, new: &self.new }
    }
}

impl Differences {
    pub(crate) fn merge(&mut self, other: Self) {
        self.rows.extend(other.rows);
        self.notes.merge(&other.notes);
    }

    fn about<'a>(&'a mut self, fighter: Option<&'a str>, the_move: Option<&'a str>) -> Rows<'a> {
        Rows { all: &mut self.rows, fighter, the_move }
    }

    /// Both sides' copies of something. If only one side has it, nothing can be said, and a note says so.
    fn both<T>(&mut self, old: Result<T>, new: Result<T>) -> Result<Option<Sides<T>>> {
        match (old, new) {
            (Ok(old), Ok(new)) => Ok(Some(Sides { old, new })),
            (Ok(_), Err(error)) | (Err(error), Ok(_)) if error.is_missing() => {
                let why = error.summary();
                let text = say!(
                    "Only one side has this file, so it is not compared: {why}.",
                    "片方にしかないため比較していません: {why}"
                );
                self.notes.add(Note::missing("not-compared", text));
                Ok(None)
            }
            (old, new) => {
                old.optional()?;
                new.optional()?;
                Ok(None)
            }
        }
    }
}

/// A FAF in the params that shows unchanged in the move's own figures is told once.
fn is_told_by(param: &Difference, of_moves: &[Difference]) -> bool {
    let tells = |row: &Difference| {
        row.field == Field::Figure(Figure::Faf)
            && row.the_move == param.the_move
            && row.old == param.old
            && row.new == param.new
    };
    matches!(param.field, Field::Param(ParamName::Motion { field: MotionField::Faf, .. })) && of_moves.iter().any(tells)
}
