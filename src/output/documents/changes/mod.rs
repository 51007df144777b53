//! A diff as patch notes: for each fighter and move a verdict, a summary and its lines, with the fine print set apart.

mod line;
mod markdown;
mod summary;

pub use line::Line;
pub use markdown::patch_notes;
pub use summary::Point;

use crate::analysis::diff::{Difference, Differences, Verdict};
use crate::base::catalog::fighters;
use crate::base::diagnostic::{NoteKind, Phrase, say};
use crate::base::order::Order;

/// The lines of one form of a move.
pub struct Block {
    /// `None` for the plain form.
    pub form: Option<Phrase>,
    pub lines: Vec<Line>,
}

/// What changed of one whole move, or of one script that is part of none.
pub struct MoveNotes<'a> {
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub name: &'a str,
    pub title: Phrase,
    pub verdict: Verdict,
    pub summary: Vec<Point>,
    pub blocks: Vec<Block>,
    /// What only a modder wants.
    pub fine_print: Vec<Block>,
    /// Players have no name for it, as for an item swing or a custom special's script.
    pub is_minor: bool,
}

/// What changed of one fighter, or of what all fighters share.
pub struct FighterNotes<'a> {
    pub fighter: Option<&'a str>,
    pub title: Phrase,
    pub verdict: Verdict,
    /// Of its attributes and its body.
    pub summary: Vec<Point>,
    /// Such as "12 moves buffed, 3 nerfed".
    pub tally: Option<Phrase>,
    pub lines: Vec<Line>,
    pub fine_print: Vec<Line>,
    pub moves: Vec<MoveNotes<'a>>,
}

/// The way that more of them go.
fn balance(verdicts: impl Iterator<Item = Verdict> + Clone) -> Verdict {
    let count = |wanted| verdicts.clone().filter(|verdict| *verdict == wanted).count();
    Verdict::of_gain(count(Verdict::Buff).cmp(&count(Verdict::Nerf)))
}

fn blocks(rows: &[&Difference], is_fine_print: bool) -> Vec<Block> {
    let wanted: Vec<_> = rows.iter().copied().filter(|row| line::is_fine_print(row) == is_fine_print).collect();
    let block = |rows: &[&Difference]| Block { form: rows[0].role.form.clone(), lines: line::lines(rows) };
    wanted.chunk_by(|a, b| a.role.form == b.role.form).map(block).collect()
}

impl<'a> MoveNotes<'a> {
    /// `None` if there are no rows. They are all of one whole move.
    pub fn of(rows: &[&'a Difference]) -> Option<Self> {
        let first = rows.first()?;
        let summary = summary::of_move(rows);
        let verdict = match balance(summary.iter().map(|point| point.verdict)) {
            Verdict::Neutral if summary.is_empty() => balance(rows.iter().map(|row| row.verdict)),
            verdict => verdict,
        };
        Some(Self {
            name: first.whole_move()?,
            title: first.role.title.clone(),
            verdict,
            summary,
            blocks: blocks(rows, false),
            fine_print: blocks(rows, true),
            is_minor: first.role.is_minor,
        })
    }

    /// Whether a player would read it.
    pub fn is_main(&self) -> bool {
        !self.is_minor && !self.blocks.is_empty()
    }
}

impl<'a> FighterNotes<'a> {
    /// `None` if there are no rows. They are all of one fighter, or all shared.
    pub fn of(rows: &'a [Difference]) -> Option<Self> {
        let fighter = rows.first()?.fighter.as_deref();
        let (own, of_moves): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.the_move.is_none());
        let by_move = of_moves.chunk_by(|a, b| a.whole_move() == b.whole_move());
        let moves: Vec<_> = by_move.filter_map(MoveNotes::of).collect();
        let summary = summary::of_fighter(&own);
        let of_main_moves = moves.iter().filter(|notes| notes.is_main()).map(|notes| notes.verdict);
        let (fine_print, plain): (Vec<_>, Vec<_>) = own.into_iter().partition(|row| line::is_fine_print(row));
        Some(Self {
            fighter,
            title: fighter.map_or_else(|| say!("All fighters", "全ファイター共通"), fighters::display_name),
            verdict: balance(of_main_moves.clone().chain(summary.iter().map(|point| point.verdict))),
            tally: match fighter {
                Some(_) => summary::tally(&of_main_moves.collect::<Vec<_>>()),
                None => Some(say!("Values changed: {}", "変更された値: {} 件", rows.len())),
            },
            summary,
            lines: line::lines(&plain),
            fine_print: line::lines(&fine_print),
            moves,
        })
    }

    /// Each fighter's. Players come for their fighter, so what all share is last.
    pub fn all(rows: &'a [Difference]) -> Vec<Self> {
        let mut all: Vec<_> = rows.chunk_by(|a, b| a.fighter == b.fighter).filter_map(Self::of).collect();
        all.order_by_key(|notes| notes.fighter.is_none());
        all
    }

    pub fn has_fine_print(&self) -> bool {
        !self.fine_print.is_empty() || self.moves.iter().any(|notes| !notes.fine_print.is_empty() && !notes.is_minor)
    }
}

/// What a fighter or a move has had done to it.
pub fn outcome(verdict: Verdict) -> Phrase {
    match verdict {
        Verdict::Buff => say!("Buffed", "強化"),
        Verdict::Nerf => say!("Nerfed", "弱体化"),
        Verdict::Neutral => say!("Changed", "調整"),
    }
}

pub fn minor_moves_title() -> Phrase {
    say!("Other motions: customs, item swings and the like", "その他の動作 (カスタム、アイテム振りなど)")
}

pub fn fine_print_title() -> Phrase {
    say!("For modders: unnamed params and raw script changes", "MOD 制作者向け: 名称不明のパラメータとスクリプトの変更")
}

/// What to say in place of an empty list. A file that was skipped may hide a change.
pub fn nothing_changed(all: &Differences) -> Phrase {
    if all.notes.iter().all(|note| note.kind == NoteKind::Info) {
        return say!("No changes.", "変更はありません。");
    }
    say!(
        "Some files could not be compared; the rest are the same.",
        "比較できないファイルがあります。それ以外に変更はありません。"
    )
}
