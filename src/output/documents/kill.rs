//! Kill percents: a row for each blow, or for people and a whole roster a row for each defender.

use crate::analysis::kill::{self, Answer};
use crate::base::catalog::words;
use crate::base::diagnostic::{Phrase, Result};
use crate::base::order::Order;
use crate::output::documents::knockback::{blow_name, stick_cell};
use crate::output::print::Tabulate;
use crate::output::table::{Cell, Document, Format, Row, Table, row};

/// The released columns keep their places.
const FOR_PROGRAMS: &str = "kind ids frames damage angle kills percent knockback blast_line frames_to_ko \
    defender article percent_in_hitstun knockback_in_hitstun blast_line_in_hitstun stick:x,y percent_carried \
    for_bystanders";
const FOR_PEOPLE: &str =
    "defender blow frames damage angle kill_in_hitstun blast_line stick kill_carried kill_drifting";

fn line(line: Option<kill::BlastLine>) -> Option<Phrase> {
    line.map(|line| words::phrase(line.word()))
}

fn for_programs(blow: &kill::Row) -> Row {
    row![
        Cell::Word(blow.kind.word()),
        Cell::list(blow.ids.iter().copied()),
        blow.frames,
        Cell::Stored(blow.damage),
        blow.angle,
        blow.kills,
        blow.percent,
        blow.knockback,
        line(blow.blast_line),
        blow.frames_to_ko,
        &blow.defender,
        blow.article.as_ref(),
        blow.percent_in_hitstun,
        blow.knockback_in_hitstun,
        line(blow.blast_line_in_hitstun),
        blow.stick.map(|stick| Cell::stored(&stick)),
        blow.percent_carried,
        blow.for_bystanders,
    ]
}

fn percent(percent: Option<usize>) -> Cell {
    percent.map_or(Cell::Word("never_kills"), Cell::from)
}

fn for_people(blow: &kill::Row, has_di: bool) -> Row {
    row![
        blow.defenders_title.clone(),
        blow_name(blow.kind, blow.article.as_deref(), &blow.ids, blow.for_bystanders),
        blow.frames,
        Cell::Stored(blow.damage),
        blow.angle,
        percent(blow.percent_in_hitstun),
        line(blow.blast_line_in_hitstun.or(blow.blast_line)),
        blow.stick.map(stick_cell),
        percent(if has_di { blow.percent_carried } else { blow.percent }),
        percent(blow.percent),
    ]
}

impl Answer {
    /// Each defender's earliest kill, the lightest defender first. A box for bystanders counts only if there is no other.
    pub(crate) fn earliest(&self) -> Vec<&kill::Row> {
        let order =
            |blow: &&kill::Row| (blow.percent_in_hitstun.unwrap_or(usize::MAX), blow.percent.unwrap_or(usize::MAX));
        let defenders = self.kills.rows.chunk_by(|a, b| a.defender == b.defender);
        let choice = |blow: &&kill::Row| (blow.for_bystanders, order(blow));
        let mut earliest: Vec<_> = defenders.filter_map(|blows| blows.iter().min_by_key(choice)).collect();
        earliest.order_by_key(order);
        earliest
    }
}

impl Tabulate for Answer {
    const IS_BARE_ARRAY: bool = true;

    fn document(&self, format: Format) -> Result<Document<'_>> {
        let document = Document::titled(self.title.clone());
        if format.is_data() {
            return Ok(document.table(Table::new("kills", FOR_PROGRAMS, self.kills.rows.iter().map(for_programs))));
        }
        let earliest = self.earliest();
        let is_roster = earliest.len() > 1;
        let shown = if is_roster { earliest } else { self.kills.rows.iter().collect() };
        let table = Table::new("kills", FOR_PEOPLE, shown.into_iter().map(|blow| for_people(blow, self.has_di)));
        Ok(document.table(table.keeping(|key| match key {
            "defender" => is_roster,
            "stick" | "kill_drifting" => self.has_di,
            _ => true,
        })))
    }
}
