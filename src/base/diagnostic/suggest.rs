//! Forgiving names, and suggestions for those that still match nothing.

use std::collections::HashSet;

use super::Error;
use crate::base::order::Order;
use crate::base::text::narrow_char;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.5;
/// The likeness of a name that holds the wanted one, however much longer it is.
const LIKENESS_OF_A_PART: f64 = 0.6;
/// How far behind the best a further suggestion may be.
const RUNNER_UP_MARGIN: f64 = 0.15;
/// Comparing takes the square of the length, so only this many characters count.
const COMPARED: usize = 64;

struct Candidate {
    name: String,
    likeness: f64,
}

/// A name without what people vary: case, spaces, punctuation, full-width forms, and hiragana for katakana.
pub fn fold(name: &str) -> String {
    let plain = name.chars().map(narrow_char).map(katakana);
    plain.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn katakana(c: char) -> char {
    const DISTANCE: u32 = 'ァ' as u32 - 'ぁ' as u32;
    match c {
        'ぁ'..='ゖ' => char::from_u32(c as u32 + DISTANCE).unwrap_or(c),
        _ => c,
    }
}

fn compared_part(name: &str) -> String {
    if !name.is_ascii() {
        return fold(name).chars().take(COMPARED).collect();
    }
    // The same, and much quicker over a long list of the game's names.
    let mut part = String::with_capacity(name.len().min(COMPARED));
    for letter in name.bytes().filter(u8::is_ascii_alphanumeric).take(COMPARED) {
        part.push(letter.to_ascii_lowercase().into());
    }
    part
}

/// At least the number of letters that the two have in common, each counted as often as both have it.
fn shared_letters(wanted: &str, candidate: &str) -> usize {
    const BINS: usize = 128;
    let mut unmatched = [0u8; BINS];
    for letter in wanted.chars() {
        unmatched[letter as usize % BINS] += 1;
    }
    let mut shared = 0;
    for letter in candidate.chars() {
        let count = &mut unmatched[letter as usize % BINS];
        if *count > 0 {
            *count -= 1;
            shared += 1;
        }
    }
    shared
}

fn likeness(wanted: &str, candidate: &str) -> f64 {
    // No edit is saved by a letter that the other name lacks. That rules most names out before the slow comparison.
    let longer = wanted.chars().count().max(candidate.chars().count());
    let could_be_near = shared_letters(wanted, candidate) as f64 >= LEAST_LIKENESS * longer as f64;
    let by_edits = if could_be_near { strsim::normalized_damerau_levenshtein(wanted, candidate) } else { 0.0 };
    if wanted.len() > 2 && candidate.contains(wanted) { by_edits.max(LIKENESS_OF_A_PART) } else { by_edits }
}

/// "did you mean ...?" with up to three of the `known` names that are near `name`.
pub fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let wanted = compared_part(name);
    let mut near = Vec::new();
    for candidate in known {
        let likeness = likeness(&wanted, &compared_part(candidate.as_ref()));
        if likeness >= LEAST_LIKENESS {
            near.push(Candidate { name: candidate.as_ref().to_owned(), likeness });
        }
    }
    did_you_mean(near)
}

fn did_you_mean(mut near: Vec<Candidate>) -> Option<String> {
    near.order_by(|a, b| b.likeness.total_cmp(&a.likeness).then_with(|| a.name.cmp(&b.name)));
    near.dedup_by(|a, b| fold(&a.name) == fold(&b.name));

    let best = near.first()?.likeness;
    near.retain(|candidate| candidate.likeness > best - RUNNER_UP_MARGIN);
    let names: Vec<_> = near.iter().take(3).map(|candidate| format!("`{}`", candidate.name)).collect();
    Some(format!("did you mean {}?", names.join(" or ")))
}

/// The error for a name that matches nothing: it suggests near names, or else lists some of the known ones.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let mut names = Vec::new();
    for name in known {
        names.push(name.as_ref().to_owned());
    }
    unknown_among(what, name, names)
}

fn unknown_among(what: &str, name: &str, mut known: Vec<String>) -> Error {
    const LISTED: usize = 12;
    let mut seen = HashSet::new();
    known.retain(|name| seen.insert(fold(name)));
    let error = Error::request(format!("there is no {what} called `{name}`"));
    if known.is_empty() {
        return error;
    }
    if let Some(hint) = suggestion(name, &known) {
        return error.hint(hint);
    }
    let some = &known[..known.len().min(LISTED)];
    let more = if known.len() > LISTED { ", ..." } else { "" };
    error.hint(format!("one of {}{more}", some.join(", ")))
}
