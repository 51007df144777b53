//! A fighter's moves as a frame-data page lists them: under five headings, each whole move with its other forms.

use super::Entry;
use crate::base::catalog::slots::SlotKind;
use crate::base::diagnostic::Result;
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Move, Variant};
use crate::play::script::Choices;

/// A heading of a frame-data page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GroupKind {
    /// Jabs, the dash attack, tilts and smashes.
    Ground,
    /// The five aerials.
    Air,
    /// The four specials, in their forms.
    Specials,
    /// Grabs, the pummel and throws.
    Grabs,
    /// The spot dodge, rolls and the air dodge.
    Dodges,
    /// The ledge attack, and a rig's own moves.
    Other,
}

impl GroupKind {
    /// Its key in `data/words`.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ground => "ground_moves",
            Self::Air => "air_moves",
            Self::Specials => "special_moves",
            Self::Grabs => "grabs_and_throws",
            Self::Dodges => "dodges",
            Self::Other => "other_moves",
        }
    }

    fn of_slot(kind: SlotKind) -> Self {
        match kind {
            SlotKind::Ground | SlotKind::Smash => Self::Ground,
            SlotKind::Aerial => Self::Air,
            SlotKind::Special => Self::Specials,
            SlotKind::Grab => Self::Grabs,
        }
    }

    /// The heading of a script that is no whole move, if a page shows it.
    fn of_script(entry: &Entry) -> Option<Self> {
        let the_move = entry.the_move;
        let is_rigs = entry.fighter.library().is_ok_and(|library| library.packs().is_none());
        match &*the_move.name {
            _ if the_move.is_whole() => None,
            "CatchAttack" | "ThrowF" | "ThrowB" | "ThrowHi" | "ThrowLw" => Some(Self::Grabs),
            "EscapeN" | "EscapeF" | "EscapeB" | "EscapeAir" => Some(Self::Dodges),
            "CliffAttackQuick" => Some(Self::Other),
            _ if is_rigs && entry.is_notable() => Some(Self::Other),
            _ => None,
        }
    }
}

/// The moves under one heading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The heading.
    pub kind: GroupKind,
    /// Their places in the answer's `moves`.
    pub moves: Vec<usize>,
}

/// Whether a page would show the same figures for both.
fn reads_alike(a: &Entry, b: &Entry) -> bool {
    let figures = |entry: &Entry| {
        let data = &entry.data;
        (data.striking_frames(), data.startup(), data.faf, data.ending, data.damages(), data.windows.clone())
    };
    figures(a) == figures(b)
}

/// A whole move, then its charged and airborne forms where they differ from it, then its branches.
fn forms<'a>(fighter: &'a Fighter, plain: &'a Move, custom: u8, choices: &Choices) -> Result<Vec<Entry<'a>>> {
    let usual = Variant { custom, ..Variant::default() };
    let form = |variant: &Variant| Entry::new(fighter, fighter.variant(plain, variant)?, choices);
    let mut entries = vec![form(&usual)?];
    if plain.slot().is_some_and(|slot| slot.is_special()) {
        let charged = Variant { charge: Variant::FULL_CHARGE, ..usual.clone() };
        for other in [charged, Variant { air: true, ..usual.clone() }] {
            let entry = form(&other)?;
            if !reads_alike(&entry, &entries[0]) {
                entries.push(entry);
            }
        }
    }
    for branch in entries[0].the_move.branches() {
        let entry = form(&Variant { branch: Some(branch.clone()), ..usual.clone() })?;
        if entry.data.startup().is_some() || entry.data.faf.is_some() || !entry.data.throws.is_empty() {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Sorts the scripts under their headings, and adds the whole moves and forms that are not among them yet.
pub(crate) fn groups<'a>(
    fighter: &'a Fighter,
    moves: &mut Vec<Entry<'a>>,
    choices: &Choices,
    with_customs: bool,
) -> Result<Vec<Group>> {
    let scripts = moves.iter().enumerate().filter_map(|(place, entry)| Some((GroupKind::of_script(entry)?, place)));
    let scripts: Vec<_> = scripts.collect();
    let mut rows = Vec::new();
    for plain in fighter.whole_moves()? {
        let Some(slot) = plain.slot() else { continue };
        let last_custom = if with_customs && slot.is_special() && fighter.has_customs() { 3 } else { 1 };
        for custom in 1..=last_custom {
            let entries = match forms(fighter, plain, custom, choices) {
                Err(error) if custom > 1 && error.is_missing() => continue,
                entries => entries?,
            };
            for entry in entries {
                let known = moves.iter().position(|known| std::ptr::eq(known.the_move, entry.the_move));
                rows.push((GroupKind::of_slot(slot.kind), known.unwrap_or(moves.len())));
                if known.is_none() {
                    moves.push(entry);
                }
            }
        }
    }
    rows.extend(scripts);
    rows.order_by_key(|(kind, _)| *kind);
    let group =
        |rows: &[(GroupKind, usize)]| Group { kind: rows[0].0, moves: rows.iter().map(|(_, place)| *place).collect() };
    Ok(rows.chunk_by(|(a, _), (b, _)| a == b).map(group).collect())
}
