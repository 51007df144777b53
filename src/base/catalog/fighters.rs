//! The roster. A fighter's row number is its kind in `fighter_param.bin`.

use std::sync::LazyLock;

use crate::base::diagnostic::{Phrase, fold};

#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: i32,
    pub folder: &'static str,
    en: &'static str,
    ja: &'static str,
    aliases: &'static str,
}

/// The invented fighters of the built-in sample, with kinds that the game does not use.
const SAMPLE: [Entry; 2] = [
    Entry { kind: 100, folder: "brick", en: "Brick", ja: "ブリック", aliases: "" },
    Entry { kind: 101, folder: "reed", en: "Reed", ja: "リード", aliases: "" },
];

pub fn all() -> impl Iterator<Item = Entry> {
    static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let rows = super::rows(include_str!("../../../data/fighters.csv")).zip(0..);
        rows.map(|([folder, en, ja, aliases], kind)| Entry { kind, folder, en, ja, aliases }).chain(SAMPLE).collect()
    });
    ALL.iter().copied()
}

pub fn by_folder(folder: &str) -> Option<Entry> {
    all().find(|entry| entry.folder.eq_ignore_ascii_case(folder))
}

pub fn by_kind(kind: i32) -> Option<Entry> {
    all().find(|entry| entry.kind == kind)
}

pub fn by_name(name: &str) -> Option<Entry> {
    let wanted = fold(name);
    by_folder(name).or_else(|| all().find(|entry| entry.names().any(|name| fold(name) == wanted)))
}

/// Whether players can pick it. After the 58 come the forms of Final Smashes and the enemy Miis.
#[cfg(feature = "plot")]
pub fn is_playable(folder: &str) -> bool {
    const ROSTER: i32 = 58;
    by_folder(folder).is_none_or(|entry| !(ROSTER..SAMPLE[0].kind).contains(&entry.kind))
}

/// The name that players know, or the folder's own for a fighter that a mod added.
pub fn display_name(folder: &str) -> Phrase {
    by_folder(folder).map_or_else(|| Phrase::same(folder), |entry| super::phrase(entry.en, entry.ja))
}

impl Entry {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [self.folder, self.en, self.ja].into_iter().chain(super::alternatives(self.aliases))
    }
}
