//! The roster in order of one measure of one move.

mod measure;
mod standing;

use std::cmp::Ordering;

use serde::Serialize;

pub use measure::Measure;
pub use standing::Standing;

use super::kill::Dummy;
use super::{Workers, answer, most_telling};
use crate::base::diagnostic::{Error, Note, Notes, Result, say};
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Variant};
use standing::Method;

/// Whose move reaches furthest, comes out soonest or hits hardest?
#[non_exhaustive]
pub struct Question {
    /// Each is dropped when it is done, unless silhouettes are wanted.
    pub fighters: Vec<Fighter>,
    /// Any name that [`Fighter::find_move`] takes.
    pub the_move: String,
    /// The first gives the order, and the rest break ties.
    pub by: Vec<Measure>,
    /// The form of the move, over any that its name gives.
    pub form: Variant,
    /// Whom and where [`Measure::Kill`] is measured against. That measure needs it.
    pub dummy: Option<Dummy>,
    /// Put the last first.
    pub reverse: bool,
    /// Have its picture be the fighters side by side on one scale, in place of a bar chart.
    pub silhouettes: bool,
    /// How the fighters are shared out.
    pub workers: Workers,
}

/// The fighters in order, with those that lack the first measure last.
#[derive(Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Answer {
    /// One for each fighter.
    pub standings: Vec<Standing>,
    /// Those of every fighter.
    #[serde(skip)]
    pub notes: Notes,
    /// The measures, each once.
    #[serde(skip)]
    pub by: Vec<Measure>,
    /// Kept only if silhouettes were asked for.
    #[serde(skip)]
    pub fighters: Vec<Fighter>,
}

answer!(Answer, notes);

impl Question {
    /// By reach, disjoint, startup and active frames.
    pub fn new(fighters: Vec<Fighter>, the_move: &str) -> Self {
        Self {
            fighters,
            the_move: the_move.to_owned(),
            by: vec![Measure::Reach, Measure::Disjoint, Measure::Startup, Measure::Active],
            form: Variant::default(),
            dummy: None,
            reverse: false,
            silhouettes: false,
            workers: Workers::default(),
        }
    }

    /// It fails if no fighter has the move.
    pub fn ask(self) -> Result<Answer> {
        let mut by = Vec::new();
        for measure in self.by {
            if !by.contains(&measure) {
                by.push(measure);
            }
        }
        if by.is_empty() {
            return Err(Error::request("there is no measure to rank by"));
        }
        let with_poses = self.silhouettes || by.iter().any(|measure| measure.needs_poses());
        let dummy = self.dummy.as_ref().filter(|_| by.contains(&Measure::Kill));
        if dummy.is_none() && by.contains(&Measure::Kill) {
            return Err(Error::request("a kill percent needs a victim").hint("set `dummy`, as to `kill::Dummy::usual`"));
        }
        let method = Method { name: &self.the_move, form: &self.form, measures: &by, with_poses, dummy };
        let measured = self.workers.map(self.fighters, |fighter| {
            let standing = Standing::by(&fighter, method);
            (standing, self.silhouettes.then_some(fighter))
        })?;
        let (mut standings, fighters): (Vec<_>, Vec<_>) = measured.into_iter().unzip();
        if standings.iter().all(|standing| standing.the_move.is_none()) {
            return Err(most_telling(standings.into_iter().filter_map(|standing| standing.lacking)));
        }
        order(&mut standings, &by, self.reverse);
        Ok(Answer { notes: notes(&standings), standings, by, fighters: fighters.into_iter().flatten().collect() })
    }
}

/// Sorts by the first measure, then the next, with those that lack one last, and gives each its place.
pub(crate) fn order(standings: &mut [Standing], measures: &[Measure], reversed: bool) {
    let key = |standing: &Standing, measure: Measure| match standing.value(measure) {
        Some(value) if measure.ascends() == reversed => -value,
        Some(value) => value,
        None => f32::INFINITY,
    };
    standings.order_by(|a, b| {
        let mut orders = measures.iter().map(|measure| key(a, *measure).total_cmp(&key(b, *measure)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });

    let mut value_above = None;
    let mut place = 0;
    for (index, standing) in standings.iter_mut().enumerate() {
        let Some(value) = standing.value(measures[0]) else { continue };
        if value_above != Some(value) {
            place = index + 1;
        }
        value_above = Some(value);
        standing.place = Some(place);
    }
}

pub(crate) fn notes(standings: &[Standing]) -> Notes {
    let mut notes: Notes = standings.iter().flat_map(|standing| standing.notes.iter().cloned()).collect();
    let errors = standings.iter().filter_map(|standing| standing.lacking.as_ref());
    let (lacking, faults): (Vec<_>, Vec<_>) = errors.partition(|error| error.is_missing());
    notes.extend(faults.into_iter().map(Note::skipped));
    if !lacking.is_empty() {
        let count = lacking.len();
        let all = standings.len();
        let text = say!(
            "Some measure lacks the move or its files for {count} of the {all} fighters.",
            "{all} 体のうち {count} 体は、ワザか必要なファイルがないため測れない項目があります。"
        );
        notes.add(Note::missing("not-measured", text));
    }
    notes
}
