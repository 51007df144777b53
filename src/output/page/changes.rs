//! What a mod changed, as patch notes: an index, a page for each fighter, and a part of the pages that they are about.

use maud::{Markup, PreEscaped, html};

use super::address::{self, link, slug};
use super::markup::{heading, notes as notes_list, text};
use super::shell::{Page, Section};
use super::site::{Site, Summary};
use crate::analysis::diff::{Difference, Differences, Verdict};
use crate::base::diagnostic::{Phrase, Result, say};
use crate::base::order::Order;
use crate::output::documents::changes::{
    Block, FighterNotes, Line, MoveNotes, Point, fine_print_title, minor_moves_title, nothing_changed, outcome,
};

pub const STYLE: &str = include_str!("../../../data/web/changes.css");
const FORWARD: &str = include_str!("../../../data/web/changes.js");
/// From a fighter's page of changes to the top of the site.
const UP: &str = "../";

/// The anchor that its changes had when all were on one page.
fn anchor(fighter: Option<&str>) -> String {
    slug(fighter.unwrap_or("all"))
}

fn page_of(fighter: Option<&str>) -> String {
    format!("changes/{}.html", anchor(fighter))
}

fn badge(verdict: Verdict) -> Markup {
    html! { span class={ "tag changed " (verdict.word()) } { (text(&outcome(verdict))) } }
}

fn summary(points: &[Point]) -> Markup {
    html! {
        @if !points.is_empty() {
            span.points {
                @for point in points { span class=(point.verdict.word()) { (text(&point.text)) } " " }
            }
        }
    }
}

/// A line of one verdict is one run of text, so that it can be searched for.
fn line(line: &Line) -> Markup {
    let word = |verdict: Verdict| heading(verdict.word());
    let is_both = line.is_mixed() && line.verdict() == Verdict::Neutral;
    let label = if is_both { say!("Mixed", "混在") } else { word(line.verdict()) };
    html! {
        li class=(line.verdict().word()) {
            b { (text(&label)) }
            " "
            @if line.is_mixed() {
                span {
                    (text(&line.subject)) ": "
                    @for (index, clause) in line.clauses.iter().enumerate() {
                        @if index > 0 { "; " }
                        span class=(clause.verdict.word()) title=(word(clause.verdict).en) { (text(&clause.text)) }
                    }
                }
            } @else {
                @let clauses = Phrase::join(line.clauses.iter().map(|clause| &clause.text), "; ");
                span { (text(&Phrase::join([&line.subject, &clauses], ": "))) }
            }
        }
    }
}

fn list(lines: &[Line]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ul.patch { @for each in lines { (line(each)) } }
        }
    }
}

fn blocks(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @if let Some(form) = &block.form { p.form { (text(form)) } }
            (list(&block.lines))
        }
    }
}

/// The rows of a move: those of a whole move's forms and parts too.
fn rows_of<'a>(changes: &'a [Difference], name: &str) -> Vec<&'a Difference> {
    let is_its = |row: &&Difference| {
        row.the_move.as_deref() == Some(name)
            || row.whole_move() == Some(name)
            || row.role.forms.iter().any(|form| form == name)
    };
    changes.iter().filter(is_its).collect()
}

/// Beside a move's name: what the mod did to it, if anything.
pub fn mark(changes: &[Difference], the_move: &str) -> Markup {
    MoveNotes::of(&rows_of(changes, the_move)).map(|notes| badge(notes.verdict)).unwrap_or_default()
}

fn of_move(notes: &MoveNotes) -> Markup {
    html! {
        p.verdict { (badge(notes.verdict)) " " (summary(&notes.summary)) }
        (blocks(&notes.blocks))
        @if !notes.fine_print.is_empty() {
            details.fine open[notes.blocks.is_empty()] {
                summary { (text(&fine_print_title())) }
                (blocks(&notes.fine_print))
            }
        }
    }
}

fn opening(notes: &FighterNotes) -> Markup {
    html! {
        @if notes.fighter.is_some() { (badge(notes.verdict)) " " }
        (summary(&notes.summary))
        @if let Some(tally) = &notes.tally { span.tally { (text(tally)) } }
    }
}

/// For a move's page, or with no move for the fighter's.
pub fn section(changes: &[Difference], the_move: Option<&str>) -> Result<Section> {
    let content = match the_move {
        Some(name) => MoveNotes::of(&rows_of(changes, name)).map(|notes| of_move(&notes)),
        None => FighterNotes::of(changes).map(|notes| {
            html! {
                p.verdict { (opening(&notes)) }
                p { a href={ (address::UP_FROM_FIGHTER) (link(&page_of(notes.fighter))) } { (text(&say!("Read the patch notes", "変更点の一覧を見る"))) } }
            }
        }),
    };
    Ok(Section::new("changes", say!("Changed by the mod", "MOD による変更"), content.unwrap_or_default()))
}

fn move_card(notes: &MoveNotes, fighter: Option<&Summary>) -> Markup {
    html! {
        section.card id=(slug(notes.name)) {
            h3 {
                @match fighter.and_then(|fighter| fighter.link_to(notes.name)) {
                    Some(address) => a href={ (UP) (address) } { (text(&notes.title)) },
                    None => (text(&notes.title)),
                }
                " " (badge(notes.verdict))
            }
            p.verdict { (summary(&notes.summary)) }
            (blocks(&notes.blocks))
            @if notes.is_minor { (blocks(&notes.fine_print)) }
        }
    }
}

fn fighter_page(notes: &FighterNotes, fighter: Option<&Summary>, all: &Differences) -> Result<Page> {
    let cards = |is_wanted: fn(&MoveNotes) -> bool| {
        html! {
            @if notes.moves.iter().any(is_wanted) {
                div.cards { @for each in notes.moves.iter().filter(|each| is_wanted(each)) { (move_card(each, fighter)) } }
            }
        }
    };
    let fine_print = html! {
        (list(&notes.fine_print))
        @for each in notes.moves.iter().filter(|each| !each.is_minor && !each.fine_print.is_empty()) {
            h3 { (text(&each.title)) }
            (blocks(&each.fine_print))
        }
    };
    let own = html! { @if !notes.lines.is_empty() { div.cards { (list(&notes.lines)) } } };
    let body = html! {
        p.verdict.lead { (opening(notes)) }
        (Section::new("attributes", say!("Attributes and body", "性能と体"), own))
        (Section::new("moves", say!("Moves", "ワザ"), cards(|notes| notes.is_main())))
        (Section::new("others", minor_moves_title(), cards(|notes| notes.is_minor)).folded())
        (Section::new("raw", fine_print_title(), fine_print).folded())
        (Section::new("notes", heading("notes"), notes_list(&all.notes.digest())?).folded())
    };
    let title = Phrase::join([&notes.title, &say!("patch notes", "変更点")], ": ");
    let heading = html! {
        div.title id=(anchor(notes.fighter)) {
            @if let Some(fighter) = fighter { (fighter.portrait.markup(UP)) }
            h1 { (text(&title)) }
        }
    };
    let trail = html! {
        @if let Some(fighter) = fighter {
            a href={ (UP) (link(&address::of_fighter(&fighter.name))) } { (text(&fighter.title)) }
        }
    };
    Ok(Page { root: UP, title, trail, heading: Some(heading), body, ..Page::default() })
}

fn index_entry(notes: &FighterNotes, fighter: Option<&Summary>) -> Markup {
    html! {
        a.entry id=(anchor(notes.fighter)) href=(link(&page_of(notes.fighter))) {
            @if let Some(fighter) = fighter { (fighter.portrait.markup("")) }
            span { b { (text(&notes.title)) } " " (opening(notes)) }
        }
    }
}

/// Writes the index and each fighter's page.
pub fn write(site: &Site, fighters: &[Summary], changes: &Differences) -> Result<()> {
    let mut entries = Vec::new();
    let mut all = FighterNotes::all(&changes.rows);
    all.order_by_key(|notes| (notes.fighter.is_none(), notes.title.en.clone()));
    for of_fighter in &all {
        let fighter = fighters.iter().find(|summary| Some(&*summary.name) == of_fighter.fighter);
        site.write(&page_of(of_fighter.fighter), &fighter_page(of_fighter, fighter, changes)?)?;
        entries.push(index_entry(of_fighter, fighter));
    }
    let body = html! {
        @if entries.is_empty() { p { (text(&nothing_changed(changes))) } }
        div.entries { @for entry in &entries { (entry) } }
        (Section::new("notes", heading("notes"), notes_list(&changes.notes.digest())?).folded())
        script { (PreEscaped(FORWARD)) }
    };
    site.write(address::CHANGES, &Page { title: say!("Changes", "変更点"), body, ..Page::default() })
}
