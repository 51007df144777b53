//! Which of a fighter's moves have a page, and in what order.

use std::collections::HashSet;

use crate::analysis::moves::{self, Entry, GroupKind};
use crate::base::catalog::slots::SlotKind;
use crate::base::diagnostic::{Note, Notes, Result};
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Move, Variant};
use crate::play::script::Choices;

/// Where a fighter's page shows a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    /// In the table under this heading.
    Group(GroupKind),
    /// Among the custom specials.
    Custom,
    /// Nowhere: it is a form with no figures of its own, and is reached from the other forms of its move.
    Form,
}

/// A move that players know, as against a bare script.
pub struct Listed<'a> {
    pub entry: Entry<'a>,
    pub shelf: Shelf,
}

pub struct Lineup<'a> {
    /// In the order of a frame-data page.
    pub listed: Vec<Listed<'a>>,
    /// Every other script and clip of the body and its articles.
    pub scripts: Vec<&'a Move>,
    /// Those of both.
    names: HashSet<&'a str>,
}

/// The moves under the headings of `ecb move`. A script that cannot be run is left to fail on its own page.
fn on_page(fighter: &Fighter) -> Result<Vec<Listed<'_>>> {
    let choices = Choices::default();
    let wholes = fighter.whole_moves()?;
    let mut entries = Vec::new();
    for the_move in fighter.moves()?.iter().filter(|script| !wholes.contains(script)) {
        let entry = Entry::new(fighter, the_move, &choices).ok();
        entries.extend(entry.filter(|entry| entry.is_notable() || the_move.label().is_some()));
    }
    let groups = moves::groups(fighter, &mut entries, &choices, true)?;
    let mut entries: Vec<_> = entries.into_iter().map(Some).collect();
    let mut listed = Vec::new();
    for group in groups {
        for entry in group.moves.into_iter().filter_map(|place| entries[place].take()) {
            let is_custom = entry.the_move.variant().custom > 1;
            listed.push(Listed { entry, shelf: if is_custom { Shelf::Custom } else { Shelf::Group(group.kind) } });
        }
    }
    Ok(listed)
}

/// The forms that can be worth watching even where their figures are the plain move's.
fn variants(plain: &Move) -> Vec<Variant> {
    let branch = |name: &String| Variant { branch: Some(name.clone()), ..Variant::default() };
    let mut variants: Vec<_> = plain.branches().iter().map(branch).collect();
    let charged = Variant { charge: Variant::FULL_CHARGE, ..Variant::default() };
    match plain.slot().map(|slot| slot.kind) {
        Some(SlotKind::Smash) => variants.push(charged),
        Some(SlotKind::Special) => variants.extend([charged, Variant { air: true, ..Variant::default() }]),
        _ => {}
    }
    variants
}

fn add_other_forms<'a>(fighter: &'a Fighter, listed: &mut Vec<Listed<'a>>) -> Result<()> {
    for plain in fighter.whole_moves()? {
        for variant in variants(plain) {
            let form = fighter.variant(plain, &variant)?;
            if listed.iter().all(|known| known.entry.the_move.name != form.name) {
                listed.push(Listed { entry: Entry::new(fighter, form, &Choices::default())?, shelf: Shelf::Form });
            }
        }
    }
    Ok(())
}

impl<'a> Lineup<'a> {
    /// If the whole moves cannot be put together, the scripts still have their pages.
    pub fn of(fighter: &'a Fighter, faults: &mut Notes) -> Result<Self> {
        let mut scripts = fighter.all_moves()?;
        let mut listed = on_page(fighter).unwrap_or_else(|error| {
            faults.add(Note::skipped(&error));
            Vec::new()
        });
        if let Err(error) = add_other_forms(fighter, &mut listed) {
            faults.add(Note::skipped(&error));
        }
        let mut names: HashSet<_> = listed.iter().map(|listed| &*listed.entry.the_move.name).collect();
        scripts.retain(|script| names.insert(&script.name));
        Ok(Self { listed, scripts, names })
    }

    pub fn has_page(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Every form of the same input, this one too.
    pub fn forms_of(&self, the_move: &Move) -> Vec<&'a Move> {
        let all = self.listed.iter().map(|listed| listed.entry.the_move);
        let mut forms: Vec<_> = all.filter(|form| form.is_whole() && form.slot() == the_move.slot()).collect();
        forms.order_by_key(|form| form.variant().custom);
        forms
    }

    /// The whole moves that play this script, or set it off.
    pub fn users_of(&self, script: &Move) -> Vec<&'a Move> {
        let uses_it = |entry: &&Entry| {
            entry.data.parts.iter().any(|part| part.name == script.name)
                || entry.data.projectiles.iter().any(|projectile| projectile.article == script.name)
        };
        let users = self.listed.iter().map(|listed| &listed.entry).filter(uses_it);
        users.map(|entry| entry.the_move).filter(|user| user.name != script.name).collect()
    }

    /// The moves that "previous" and "next" go through, from this one.
    pub fn tour_of(&self, the_move: &Move) -> Vec<&'a Move> {
        let Some(own) = self.listed.iter().find(|listed| listed.entry.the_move.name == the_move.name) else {
            return self.scripts.clone();
        };
        let is_on_tour = |listed: &&Listed| match own.shelf {
            Shelf::Group(_) => matches!(listed.shelf, Shelf::Group(_)),
            shelf => listed.shelf == shelf,
        };
        self.listed.iter().filter(is_on_tour).map(|listed| listed.entry.the_move).collect()
    }
}
