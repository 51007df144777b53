//! The roster in order: by its attributes, by each input's move and by its size, with what each measure means.

use maud::{Markup, html};

use super::address::{self, link};
use super::columns::{ATTRIBUTES, Column, REACHES, SIZES};
use super::doubts::{self, Footnotes};
use super::fighter::FighterPages;
use super::figures::{Figure, Figures, Reading, glossary};
use super::markup::{heading, text};
use super::site::Summary;
use crate::analysis::rank::{Measure, Standing};
use crate::base::catalog::moves;
use crate::base::catalog::slots::{SLOTS, Slot, SlotKind};
use crate::base::diagnostic::{Note, Phrase};
use crate::base::order::Order;

#[derive(Clone, Copy)]
enum Ranking {
    Attributes,
    Input(&'static Slot),
    /// By players' name for it.
    Pose(&'static str),
}

/// One fighter's row of one ranking.
#[derive(Default)]
struct Score {
    /// The move whose page the row leads to.
    the_move: Option<String>,
    /// One for each column.
    readings: Vec<Reading>,
}

fn lengths(standing: &Standing, measures: &[Measure]) -> Vec<Reading> {
    let reading = |measure: &Measure| {
        let mut reading = Reading::number(standing.value(*measure), 1);
        if !reading.is_empty() {
            let is_of_ecb = matches!(measure, Measure::EcbHeight | Measure::EcbWidth);
            let is_about_it = |note: &&Note| note.code == "partial" || is_of_ecb && note.code == "diamond-shape";
            reading.doubts = doubts::about_places(&standing.notes);
            reading.doubts.extend(doubts::sentences(standing.notes.iter().filter(is_about_it)));
        }
        reading
    };
    measures.iter().map(reading).collect()
}

impl Ranking {
    fn all() -> impl Iterator<Item = Self> {
        let inputs = SLOTS.iter().map(Self::Input);
        [Self::Attributes].into_iter().chain(inputs).chain([Self::Pose("idle"), Self::Pose("crouch")])
    }

    /// Its name in the page's address.
    fn key(self) -> &'static str {
        match self {
            Self::Attributes => "attributes",
            Self::Input(slot) => slot.key,
            Self::Pose(name) => name,
        }
    }

    fn label(self) -> Phrase {
        let motion = match self {
            Self::Attributes => return heading("attributes"),
            Self::Input(slot) => slot.motion.name,
            Self::Pose(name) => moves::motions_called(name).first().copied().unwrap_or(name),
        };
        moves::label(motion).map_or_else(|| Phrase::same(motion), |(_, label)| label)
    }

    fn figures(slot: &Slot) -> Vec<Figure> {
        let mut figures = Figure::COLUMNS.to_vec();
        if slot.kind == SlotKind::Aerial {
            figures.extend([Figure::LandingLag, Figure::OnLanding]);
        }
        figures
    }

    fn columns(self) -> Vec<Column> {
        match self {
            Self::Attributes => ATTRIBUTES.iter().map(Column::Attribute).collect(),
            Self::Input(slot) => {
                Self::figures(slot).into_iter().map(Column::Figure).chain(REACHES.map(Column::Length)).collect()
            }
            Self::Pose(_) => SIZES.map(Column::Length).to_vec(),
        }
    }

    /// `None` if the fighter lacks the move or the files.
    fn score(self, pages: &FighterPages) -> Option<Score> {
        let fighter = pages.fighter;
        match self {
            Self::Attributes => {
                let attributes = fighter.attributes().ok()?;
                Some(Score { the_move: None, readings: ATTRIBUTES.iter().map(|one| one.reading(attributes)).collect() })
            }
            Self::Input(slot) => {
                let mut entries = pages.lineup.listed.iter().map(|listed| &listed.entry);
                let entry = entries.find(|entry| entry.the_move.key() == slot.key)?;
                let figures = Figures::of(entry, pages.site.dummy);
                let mut readings: Vec<_> = Self::figures(slot).into_iter().map(|one| figures.reading(one)).collect();
                readings.extend(lengths(&Standing::new(fighter, slot.key, &REACHES), &REACHES));
                Some(Score { the_move: Some(entry.the_move.name.clone()), readings })
            }
            Self::Pose(name) => {
                let standing = Standing::new(fighter, name, &SIZES);
                let readings = lengths(&standing, &SIZES);
                let is_measured = readings.iter().any(|reading| !reading.is_empty());
                is_measured.then_some(Score { the_move: standing.the_move, readings })
            }
        }
    }
}

/// One fighter's rows, one for each ranking.
pub struct Scores(Vec<Option<Score>>);

impl Scores {
    pub fn of(pages: &FighterPages) -> Self {
        Self(Ranking::all().map(|ranking| ranking.score(pages)).collect())
    }
}

struct Entrant<'a> {
    fighter: &'a Summary,
    score: &'a Score,
}

/// In order of its first column. The site's script numbers the rows, and sorts them by the others.
fn table(ranking: Ranking, mut entrants: Vec<Entrant>, footnotes: &mut Footnotes) -> Markup {
    let mut columns: Vec<_> = ranking.columns().into_iter().enumerate().collect();
    let sign = if columns[0].1.least_first() { 1.0 } else { -1.0 };
    let order = |entrant: &Entrant| entrant.score.readings[0].value.map_or(f32::INFINITY, |value| sign * value);
    entrants.order_by(|a, b| order(a).total_cmp(&order(b)));
    columns.retain(|(place, _)| entrants.iter().any(|entrant| !entrant.score.readings[*place].is_empty()));
    html! {
        dl.meaning {}
        div.wide { table.ranking {
            thead { tr {
                th { (text(&heading("fighter"))) }
                @for (_, column) in &columns {
                    th data-by=(column.key()) data-least-first[column.least_first()] { (text(&column.heading())) }
                }
            } }
            tbody {
                @for Entrant { fighter, score } in &entrants {
                    @let of_move = score.the_move.as_ref().and_then(|name| fighter.link_to(name));
                    tr {
                        th {
                            a href=(of_move.unwrap_or_else(|| link(&address::of_fighter(&fighter.name)))) {
                                (fighter.portrait.markup("")) (text(&fighter.title))
                            }
                        }
                        @for reading in columns.iter().map(|(place, _)| &score.readings[*place]) {
                            td data-value=[reading.value] { (reading.markup(footnotes)) }
                        }
                    }
                }
            }
        } }
        (glossary(columns.iter().map(|(_, column)| (column.heading(), column.meaning()))))
    }
}

/// A tab for each ranking that some fighter has a place in.
pub fn tabs(all: &[Summary], footnotes: &mut Footnotes) -> Markup {
    let mut tabs = Vec::new();
    for (place, ranking) in Ranking::all().enumerate() {
        let entrants: Vec<_> = all
            .iter()
            .filter_map(|fighter| Some(Entrant { fighter, score: fighter.scores.0[place].as_ref()? }))
            .collect();
        if !entrants.is_empty() {
            tabs.push((ranking, table(ranking, entrants, footnotes)));
        }
    }
    html! {
        @if !tabs.is_empty() {
            div.tabs {
                nav.chips {
                    @for (ranking, _) in &tabs { button data-rank=(ranking.key()) { (text(&ranking.label())) } }
                }
                @for (ranking, table) in &tabs { section data-rank=(ranking.key()) hidden { (table) } }
            }
        }
    }
}
