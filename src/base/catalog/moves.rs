//! Names of motions: their hashes, what players call them, and which clip each plays.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{alternatives, rows};
use crate::base::diagnostic::{Phrase, fold};

/// The endings of the custom versions of a special move, which play the clip of the original.
pub const CUSTOM_ENDINGS: [&str; 4] = ["", "_C2", "_C3", "_C4"];

/// The hash by which scripts know a motion: CRC-32 of the name in lower case.
pub fn hash(name: &str) -> u32 {
    hash_with(name, "")
}

pub fn hash_with(name: &str, ending: &str) -> u32 {
    let mut buffer = [0; 64];
    match buffer.get_mut(..name.len() + ending.len()) {
        Some(whole) => {
            whole.iter_mut().zip(name.bytes().chain(ending.bytes())).for_each(|(to, c)| *to = c.to_ascii_lowercase());
            crc32fast::hash(whole)
        }
        None => crc32fast::hash(format!("{name}{ending}").to_ascii_lowercase().as_bytes()),
    }
}

pub fn hex(hash: u32) -> String {
    format!("0x{hash:08X}")
}

/// The hash that a name, or `0x` and hex digits, stands for.
pub fn parse_hash(name: &str) -> u32 {
    let digits = name.strip_prefix("0x").or_else(|| name.strip_prefix("0X"));
    digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or_else(|| hash(name))
}

/// Files store only hashes, so a name is known only if it is in our list or is a clip's.
pub fn known_name(hash: u32) -> Option<String> {
    static NAMES: LazyLock<HashMap<u32, (&str, &str)>> = LazyLock::new(|| {
        let names = include_str!("../../../data/motions.txt").lines();
        names.flat_map(|name| CUSTOM_ENDINGS.map(|ending| (hash_with(name, ending), (name, ending)))).collect()
    });
    NAMES.get(&hash).map(|(name, ending)| format!("{name}{ending}"))
}

pub fn name_or_hex(hash: u32) -> String {
    known_name(hash).unwrap_or_else(|| hex(hash))
}

fn players() -> impl Iterator<Item = [&'static str; 4]> {
    rows(include_str!("../../../data/moves.csv"))
}

fn spellings([_, en, ja, aliases]: [&'static str; 4]) -> impl Iterator<Item = &'static str> {
    [en, ja].into_iter().chain(alternatives(aliases))
}

/// The motions that a player's name for a move may mean, best first.
pub fn motions_called(name: &str) -> Vec<&'static str> {
    let wanted = fold(name);
    let row = players().find(|row| spellings(*row).any(|spelling| fold(spelling) == wanted));
    row.map(|[motions, ..]| alternatives(motions).collect()).unwrap_or_default()
}

/// The row that is about this motion.
fn row_of(motion: &str) -> Option<[&'static str; 4]> {
    players().find(|[motions, ..]| motions.split('|').next() == Some(motion))
}

/// A motion's name, and those that some fighters have in its place.
pub fn motions_like(motion: &str) -> Vec<&str> {
    row_of(motion).map_or_else(|| vec![motion], |[motions, ..]| alternatives(motions).collect())
}

/// The shortest of players' names for a motion that needs no quotes in a shell.
pub fn typed_name(motion: &str) -> Option<String> {
    let [_, en, _, aliases] = row_of(motion)?;
    let names = [en].into_iter().chain(alternatives(aliases)).filter(|name| name.is_ascii());
    names.map(fold).min_by_key(String::len)
}

/// Every name that players have for a motion.
#[cfg(feature = "plot")]
pub fn spellings_of(motion: &str) -> impl Iterator<Item = &'static str> + use<> {
    row_of(motion).into_iter().flat_map(spellings)
}

/// The hashes that a name may mean, best first: its own, then those of the motions that players call so.
pub fn hashes_called(name: &str) -> impl Iterator<Item = u32> + Clone + use<> {
    [parse_hash(name)].into_iter().chain(motions_called(name).into_iter().map(hash))
}

pub fn player_names() -> impl Iterator<Item = &'static str> {
    players().flat_map(spellings)
}

/// What players call a motion, and its place in the usual order of a move list.
pub fn label(motion: &str) -> Option<(usize, Phrase)> {
    static FIRST: LazyLock<Vec<[&str; 4]>> = LazyLock::new(|| players().collect());
    let place = FIRST.iter().position(|[motions, ..]| motions.split('|').next() == Some(motion))?;
    Some((place, super::phrase(FIRST[place][1], FIRST[place][2])))
}

/// Motions whose clip has another name. The real table is in the executable; these pairs cover the common moves.
pub fn clip_aliases() -> impl Iterator<Item = [&'static str; 2]> {
    rows(include_str!("../../../data/clip_aliases.csv"))
}

/// The motion in a pack entry's name: what follows the first capital with two digits, less `.omo`.
pub fn motion_of_entry(entry: &str) -> Option<&str> {
    clip_stem(entry).map(motion_of_stem)
}

/// The name of a pack's entry without its ending, if it is a clip's.
#[inline]
pub fn clip_stem(entry: &str) -> Option<&str> {
    is_clip(entry.as_bytes()).then(|| &entry[..entry.len() - ".omo".len()])
}

#[inline]
pub fn is_clip(entry: &[u8]) -> bool {
    matches!(entry, [.., b'.', b'o' | b'O', b'm' | b'M', b'o' | b'O'])
}

/// The motion in such a name.
#[inline]
pub fn motion_of_stem(stem: &str) -> &str {
    let bytes = stem.as_bytes();
    let follows_code = |at: usize| matches!(bytes[at - 3..], [b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', _, ..]);
    // One of a code's two digits is at an even place, so the odd ones need no look.
    let mut even = 2;
    while even < bytes.len() {
        if bytes[even].is_ascii_digit() {
            if follows_code(even + 1) {
                return &stem[even + 1..];
            }
            if follows_code(even + 2) {
                return &stem[even + 2..];
            }
        }
        even += 2;
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::motion_of_stem;

    #[test]
    fn a_motion_follows_the_first_code_at_an_odd_or_even_place() {
        for lead in ["", "F", "Fi", "Fit", "Pt1", "Pt12", "7", "剣"] {
            assert_eq!(motion_of_stem(&format!("{lead}C05Attack11")), "Attack11", "{lead}");
            assert_eq!(motion_of_stem(&format!("{lead}A001B02x")), "1B02x", "{lead}");
            for without in ["", "A0", "A00", "a00Wait", "A0Wait"] {
                let stem = format!("{lead}{without}");
                assert_eq!(motion_of_stem(&stem), stem);
            }
        }
    }
}
