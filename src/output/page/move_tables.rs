//! A move's hits, parts and projectiles, as a player reads them: no bones, offsets or ids.

use maud::{Markup, html};

use super::address::{self, link};
use super::figures::{Reading, percent, signed};
use super::lineup::Lineup;
use super::markup::{heading, text, words};
use crate::analysis::moves::{BoxRow, Entry, ProjectileRow};
use crate::base::catalog::values;
use crate::base::diagnostic::{Phrase, say};
use crate::base::order::Order;
use crate::model::script::Attack;
use crate::output::table::Cell;
use crate::play::script::Span;

/// A script that never ends has thousands of hits.
const MOST_HITS: usize = 40;
const MOST_RUNS: usize = 12;

/// A frame or a run of them, as a link that takes the viewer there.
pub fn frames(first: usize, last: Option<usize>) -> Markup {
    html! { a.seek href={ "#frame=" (first) } { (text(&words(&Cell::Range(first, last)))) } }
}

fn runs(spans: &[Span]) -> Markup {
    html! {
        @for (place, span) in spans.iter().take(MOST_RUNS).enumerate() {
            @if place > 0 { ", " }
            (frames(span.first, Some(span.last)))
        }
        @if spans.len() > MOST_RUNS { ", …" }
    }
}

/// A table without the columns that are empty all the way down.
pub fn table(headings: &[Phrase], rows: &[Vec<Markup>]) -> Markup {
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].0.is_empty());
    let columns: Vec<_> = (0..headings.len()).filter(is_used).collect();
    html! {
        @if !rows.is_empty() {
            div.wide { table.plain {
                thead { tr { @for column in &columns { th { (text(&headings[*column])) } } } }
                tbody {
                    @for row in rows { tr { @for column in &columns { td { (row[*column]) } } } }
                }
            } }
        }
    }
}

/// The special angles have names, and the rest an arrow that points their way.
pub fn angle(degrees: i32) -> Markup {
    html! {
        @match degrees {
            0..=360 => { i.arrow style={ "--angle:" (degrees) } {} (degrees) "°" }
            361 => { "361 " small { (text(&say!("Sakurai", "可変"))) } }
            _ => { (degrees) " " small { (text(&say!("autolink", "引き込み"))) } }
        }
    }
}

/// How a box launches. Boxes that differ only in size and place are one hit to a player.
#[derive(PartialEq)]
struct Blow {
    damage: f32,
    angle: i32,
    base_knockback: i32,
    growth: i32,
    fixed_knockback: i32,
    element: i32,
}

impl Blow {
    fn of(damage: f32, attack: &Attack) -> Self {
        let Attack { angle, base_knockback, growth, fixed_knockback, .. } = *attack;
        Self { damage, angle, base_knockback, growth, fixed_knockback, element: attack.element.0 }
    }

    fn cells(&self) -> Vec<Markup> {
        vec![
            html! { b { (percent(self.damage)) } },
            angle(self.angle),
            html! { (self.base_knockback) },
            html! { (self.growth) },
            html! { @if self.fixed_knockback != 0 { (self.fixed_knockback) } },
            html! { @if self.element != 0 { (text(&values::element(self.element))) } },
        ]
    }
}

struct Hit {
    blow: Blow,
    frames: Vec<Span>,
    shield_stun: Option<i64>,
    /// On its first frame.
    on_shield: Option<i64>,
}

fn add_hits<'a>(boxes: impl IntoIterator<Item = BoxRow<'a>>, hits: &mut Vec<Hit>) {
    let start = hits.len();
    for row in boxes.into_iter().filter(|row| row.spec.strikes()) {
        let Some((damage, attack)) = row.spec.damage.zip(row.spec.attack()) else { continue };
        let blow = Blow::of(damage, attack);
        if let Some(known) = hits[start..].iter_mut().find(|hit| hit.blow == blow) {
            match known.frames.last_mut() {
                Some(run) if row.frames.first <= run.last + 1 => run.last = run.last.max(row.frames.last),
                _ => known.frames.push(row.frames),
            }
        } else if hits.len() <= MOST_HITS {
            let shield_stun = row.on_shield.shield_stun;
            hits.push(Hit { blow, frames: vec![row.frames], shield_stun, on_shield: row.on_shield.shield_advantage });
        }
    }
}

/// Each distinct hit of the body and its projectiles, and the throw.
pub fn hits(entry: &Entry) -> Markup {
    let mut hits = Vec::new();
    add_hits(entry.boxes(), &mut hits);
    add_hits(entry.projectiles().flat_map(|projectile| projectile.boxes), &mut hits);
    for throw in entry.throws().filter(|throw| throw.spec.id == 0) {
        let Some(frame) = throw.frame else { continue };
        let spec = throw.spec;
        let blow = Blow {
            damage: spec.damage,
            angle: spec.angle,
            base_knockback: spec.base_knockback,
            growth: spec.growth,
            fixed_knockback: spec.fixed_knockback,
            element: spec.element.0,
        };
        hits.push(Hit { blow, frames: vec![Span::new(frame, frame)], shield_stun: None, on_shield: None });
    }
    hits.order_by(|a, b| a.frames[0].first.cmp(&b.frames[0].first).then(b.blow.damage.total_cmp(&a.blow.damage)));

    let row = |hit: &Hit| {
        let mut cells = vec![runs(&hit.frames)];
        cells.extend(hit.blow.cells());
        cells.push(html! { @if let Some(stun) = hit.shield_stun { (stun) } });
        cells.push(html! { (signed(hit.on_shield)) });
        cells
    };
    let keys = "frames damage angle base_knockback growth fixed_knockback element shield_stun on_shield";
    let headings: Vec<_> = keys.split(' ').map(heading).collect();
    let rows: Vec<_> = hits.iter().take(MOST_HITS).map(row).collect();
    html! {
        (table(&headings, &rows))
        @if hits.len() > MOST_HITS {
            p.aside { (text(&say!("Only the first {MOST_HITS} hits are listed.", "最初の {MOST_HITS} 件だけを表示しています。"))) }
        }
    }
}

fn script_link(name: &str, lineup: &Lineup) -> Markup {
    html! {
        @if lineup.has_page(name) {
            a href=(link(&address::move_page(name))) { (text(&Phrase::same(name))) }
        } @else {
            (text(&Phrase::same(name)))
        }
    }
}

/// The motions of a move that has several.
pub fn parts(entry: &Entry, lineup: &Lineup) -> Markup {
    let mut rows = Vec::new();
    for part in entry.data.parts.iter().filter(|_| entry.data.parts.len() > 1) {
        let name = match part.hash {
            Some(_) => script_link(&part.name, lineup),
            None => text(&say!("Travels unseen", "モーションなしで移動")),
        };
        let when = part.first.map_or_else(|| text(&say!("not known", "不明")), |first| frames(first, part.last));
        rows.push(vec![when, name]);
    }
    table(&[heading("frames"), heading("motion_name")], &rows)
}

pub fn projectiles(entry: &Entry, lineup: &Lineup) -> Markup {
    let number = |value: Option<f32>, decimals| text(&Reading::number(value, decimals).words);
    let row = |one: ProjectileRow| {
        vec![
            script_link(one.article, lineup),
            frames(one.frame, Some(one.frame)),
            runs(one.active),
            html! { @if let Some(damage) = one.damage { (percent(damage)) } },
            html! { @if let Some(life) = one.life { (life) } },
            number(one.speed, 2),
            number(one.angle, 1),
            number(one.gravity, 3),
            number(one.range, 0),
            html! { (signed(one.shield_advantage)) },
        ]
    };
    let keys = "article appears active damage life speed angle gravity range on_shield";
    let headings: Vec<_> = keys.split(' ').map(heading).collect();
    let rows: Vec<_> = entry.projectiles().map(row).collect();
    table(&headings, &rows)
}

/// The parts of the body that cannot be hurt while the rest can. Windows of the whole body are among the remarks.
pub fn protection(entry: &Entry) -> Markup {
    let mut rows: Vec<Vec<Markup>> = Vec::new();
    let bones: Vec<_> = entry.protection().filter(|row| row.bone.is_some()).collect();
    for alike in bones.chunk_by(|a, b| a.state == b.state && a.frames == b.frames) {
        let names = alike.iter().map(|row| row.name.map_or_else(|| Cell::from(row.bone), Cell::from));
        rows.push(vec![runs(alike[0].frames), text(&heading(alike[0].state.word())), text(&words(&Cell::list(names)))]);
    }
    table(&[heading("frames"), heading("state"), heading("bones")], &rows)
}
