//! What the lab says of a move: when each of its hits kills, and what a shielding fighter has time for.

use maud::{Markup, html};
use serde::Serialize;

use super::doubts::{self, Footnotes};
use super::figures::{percent, signed};
use super::markup::{heading, text};
use super::move_tables::{angle, frames, table};
use crate::analysis::kill::Dummy;
use crate::analysis::moves::Entry;
use crate::analysis::punish::{Margin, Options};
use crate::base::diagnostic::say;
use crate::base::order::Order;
use crate::base::text::printable;
use crate::model::fighter::Fighter;
use crate::output::documents::knockback::bystanders_mark;

/// A script that never ends can have thousands of distinct hits.
const MOST_KILLS: usize = 12;

/// One option out of shield, for the index. With these, `data/web/shield.js` puts any fighter behind the shield.
#[derive(Serialize)]
pub struct OptionRecord {
    en: String,
    ja: String,
    /// The first on which it can hit, from 1 for the first after shield stun.
    frame: usize,
}

pub fn option_records(options: &Options) -> Vec<OptionRecord> {
    let mut records = Vec::new();
    for choice in &options.choices {
        let en = printable(&choice.title.en).into_owned();
        let ja = printable(&choice.title.ja).into_owned();
        records.push(OptionRecord { en, ja, frame: choice.first_frame(false) });
    }
    records
}

/// The hits that kill, the earliest killer first.
pub fn kills(entry: &Entry, dummy: &Dummy, footnotes: &mut Footnotes) -> Markup {
    let mut kills = dummy.kills(entry.the_move, &entry.data);
    kills.retain(|kill| kill.percent_in_hitstun.is_some());
    kills.order_by_key(|kill| kill.percent_in_hitstun);
    if kills.is_empty() {
        return Markup::default();
    }
    let mut rows = Vec::new();
    for kill in kills.iter().take(MOST_KILLS) {
        rows.push(vec![
            html! {
                @if let Some(span) = kill.frames { (frames(span.first, Some(span.last))) }
                @if kill.for_bystanders { " " (text(&bystanders_mark())) }
            },
            html! { (percent(kill.damage)) },
            angle(kill.angle),
            html! { @if let Some(from) = kill.percent_in_hitstun { b { (from) "%" } } },
            html! { @if let Some(line) = kill.blast_line_in_hitstun { (text(&heading(line.word()))) } },
        ]);
    }
    let headings = ["frames", "damage", "angle", "kills_at", "blast_line"].map(heading);
    let more = kills.len() - rows.len();
    html! {
        p.aside { (text(&dummy.title)) (footnotes.marks(&doubts::sentences(dummy.notes.iter()))) }
        (table(&headings, &rows))
        @if more > 0 { p.aside { (text(&say!("{more} more kill later.", "他の {more} 件の撃墜はこれより後です。"))) } }
    }
}

fn option(Margin { choice, first_frame, margin, .. }: &Margin) -> Markup {
    html! {
        li.timely[*margin >= 0] {
            span { (text(&choice.title)) }
            small { (first_frame) "F" }
            b { (signed(Some(*margin))) }
        }
    }
}

/// The fighter's own options against the move. The site's script offers the rest of the roster.
pub fn out_of_shield(entry: &Entry, defender: &Fighter, options: &Options, footnotes: &mut Footnotes) -> Markup {
    let Some(margins) = options.after(&entry.data) else { return Markup::default() };
    let advantage = signed(Some(margins.advantage));
    let situation = match entry.data.landing_lag {
        Some(_) => say!(
            "If its strongest hit is shielded and it lands at once, the attacker is {advantage}.",
            "最も強い攻撃をガードされた直後に着地すると、硬直差は {advantage} です。"
        ),
        None => say!(
            "If its strongest hit is shielded, the attacker is {advantage}.",
            "最も強い攻撃をガードされると、硬直差は {advantage} です。"
        ),
    };
    let reading = say!(
        "Each option shows the frame on which it hits and the frames that it has to spare. Green ones are in time, if they reach.",
        "各行動の発生と猶予フレームです。緑の行動は、届く間合いなら反撃が間に合います。"
    );
    html! {
        div #guard data-advantage=(margins.advantage) {
            p.aside {
                (text(&situation)) " " (text(&reading)) (footnotes.marks(&doubts::sentences(options.notes.iter())))
            }
            p { label {
                (text(&say!("Shielding", "ガード側"))) " "
                select { option { (printable(&defender.title().en)) } }
            } " " output {} }
            ul.options { @for margin in &margins.rows { (option(margin)) } }
        }
    }
}
