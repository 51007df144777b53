//! The index that the site's search looks through. Its names are the command line's, folded by the same rule, so
//! `data/web/matcher.js` has only to fold what is typed.

use std::collections::HashMap;

use serde::Serialize;

use super::address::{self, link};
use super::lab::OptionRecord;
use super::lineup::Shelf;
use super::markup::json;
use super::move_page::name_of;
use super::portrait::Portrait;
use super::site::Summary;
use crate::base::catalog::fighters;
use crate::base::diagnostic::{Phrase, fold};
use crate::base::order::Order;
use crate::base::text::printable;
use crate::model::fighter::{Fighter, Move, Variant};

/// How to find one move's page. Most fighters have the same records, so the index has each once.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Record {
    /// In its fighter's folder.
    page: String,
    /// What the same move of another fighter has too.
    key: String,
    en: String,
    ja: String,
    /// Among equal matches: 0 for a move of the fighter's page, 1 for another form of one, 2 for a bare script.
    tier: u8,
    names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<Form>,
}

/// A form is also found by any name of its plain move, with one word from each list before or after it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Form {
    /// The plain move's key.
    of: &'static str,
    words: Vec<Vec<String>>,
}

fn folded<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Vec<String> {
    let mut all = Vec::new();
    for name in names.into_iter().map(|name| fold(name.as_ref())) {
        if !name.is_empty() && !all.contains(&name) {
            all.push(name);
        }
    }
    all
}

impl Record {
    /// A bare script has no shelf.
    pub fn of(fighter: &Fighter, the_move: &Move, shelf: Option<Shelf>) -> Self {
        let variant = the_move.variant();
        let is_plain = variant == Variant::default();
        let title = match (shelf, the_move.official_name()) {
            (None, _) => the_move.title(),
            (Some(_), Some(official)) => Phrase::join([&name_of(the_move), &official], " · "),
            (Some(_), None) => name_of(the_move),
        };
        let form = the_move.slot().filter(|_| !is_plain);
        Self {
            page: link(&address::move_page(&the_move.name)),
            key: the_move.key(),
            en: printable(&title.en).into_owned(),
            ja: printable(&title.ja).into_owned(),
            tier: if shelf.is_none() { 2 } else { u8::from(!is_plain) },
            names: folded(fighter.spellings(the_move)),
            form: form.map(|slot| Form { of: slot.key, words: variant.words().into_iter().map(folded).collect() }),
        }
    }
}

#[derive(Serialize)]
struct FighterRecord<'a> {
    name: &'a str,
    folder: String,
    en: String,
    ja: String,
    names: Vec<String>,
    portrait: &'a Portrait,
    options: &'a [OptionRecord],
    /// Places among the index's records.
    moves: Vec<usize>,
}

#[derive(Default, Serialize)]
struct Index<'a> {
    fighters: Vec<FighterRecord<'a>>,
    moves: Vec<&'a Record>,
}

/// It is a script and not plain JSON, as a page on the disk may load no other kind of file.
pub fn script(all: &[Summary]) -> String {
    let mut index = Index::default();
    let mut places = HashMap::new();
    for fighter in all {
        let mut moves = Vec::new();
        for record in fighter.moves.iter().map(|the_move| &the_move.found_by) {
            let place = places.entry(record).or_insert_with(|| {
                index.moves.push(record);
                index.moves.len() - 1
            });
            moves.push(*place);
        }
        let mut names = vec![fighter.name.as_str()];
        names.extend(
            fighters::by_folder(&fighter.name).into_iter().flat_map(|entry| entry.names()).map(|name| name as &str),
        );
        index.fighters.push(FighterRecord {
            name: &fighter.name,
            folder: link(&address::fighter_folder(&fighter.name)),
            en: printable(&fighter.title.en).into_owned(),
            ja: printable(&fighter.title.ja).into_owned(),
            names: folded(names),
            portrait: &fighter.portrait,
            options: &fighter.options,
            moves,
        });
    }
    index.fighters.order_by_key(|fighter| fold(&fighter.en));
    format!("document.dispatchEvent(new CustomEvent(\"ecb-index\", {{ detail: {} }}));\n", json(&index).0)
}
