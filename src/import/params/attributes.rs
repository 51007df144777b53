//! `fighter_param.bin`: one entry of attributes for each kind of fighter.

use super::usable_at;
use crate::base::catalog::attributes::{ALL, Attribute};
use crate::base::diagnostic::{Error, Result};
use crate::format;
use crate::format::param::{ParamFile, Value, WordGroup};
use crate::model::params::Attributes;

/// Words in an entry. Patch 1.0.8 has one fewer, as word 112 is newer.
const WORDS: usize = 354;
const NEWER_WORD: usize = 112;

pub struct Roster {
    group: WordGroup,
    length: usize,
}

pub(super) fn entry_length(file: &ParamFile) -> Option<usize> {
    let [Value::Group(count), words @ ..] = &file.tokens[..] else { return None };
    if !words.iter().all(|word| word.width() == 4 && word.bits().is_some()) {
        return None;
    }
    length_of(*count as usize, words.len())
}

/// That of each of so many entries, which have so many words in all.
fn length_of(entries: usize, words: usize) -> Option<usize> {
    [WORDS, WORDS - 1].into_iter().find(|length| entries > 0 && entries.checked_mul(*length) == Some(words))
}

/// Where a word lies in an entry of this length.
pub(super) fn word_at(word: usize, length: usize) -> usize {
    if length < WORDS && word > NEWER_WORD { word - 1 } else { word }
}

impl Roster {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if let Some(group) = WordGroup::parse(bytes)
            && let Some(length) = length_of(group.entries, group.words.len())
        {
            return Ok(Self { group, length });
        }
        // A damaged token says more than a wrong count does.
        format::params(bytes)?;
        Err(Error::at(bytes.len(), format!("the values before this do not make whole entries of {WORDS} attributes")))
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        (0..self.group.words.len()).step_by(self.length)
    }

    pub fn kinds(&self) -> impl Iterator<Item = i32> {
        self.starts().map(|start| self.group.words[start] as i32)
    }

    /// Entries are found by their word 0, not by position.
    pub fn attributes(&self, kind: i32) -> Option<Result<Attributes>> {
        let start = self.starts().find(|start| self.group.words[*start] as i32 == kind)?;
        Some(self.attributes_at(start))
    }

    fn attributes_at(&self, start: usize) -> Result<Attributes> {
        let place = |attribute: &Attribute| start + word_at(attribute.word, self.length);
        let bits = |attribute: &Attribute| self.group.words[place(attribute)];
        for attribute in ALL.iter().filter(|attribute| attribute.is_float) {
            usable_at(f32::from_bits(bits(attribute)), attribute.name, || self.group.offset(place(attribute)))?;
        }
        Ok(Attributes::from_fn(|attribute| {
            if attribute.is_float { f32::from_bits(bits(attribute)) } else { bits(attribute) as i32 as f32 }
        }))
    }

    /// A whole file that holds these fighters, with the unnamed words zero.
    pub fn file_of(fighters: &[(i32, Attributes)]) -> ParamFile {
        let mut tokens = vec![Value::Group(fighters.len() as u32)];
        for (kind, attributes) in fighters {
            let mut words = vec![Value::F32(0.0); WORDS];
            words[0] = Value::I32(*kind);
            for (attribute, value) in attributes.iter() {
                words[attribute.word] = if attribute.is_float { Value::F32(value) } else { Value::I32(value as i32) };
            }
            tokens.extend(words);
        }
        ParamFile::new(tokens)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two entries, of kinds 7 and 9, whose other words are all 1.5.
    fn two_entries() -> Vec<u8> {
        let mut bytes = vec![0xFF, 0xFF, 0, 0, 0, 0, 0, 0, 0x20, 0, 0, 0, 2];
        for kind in [7, 9] {
            bytes.extend([5, 0, 0, 0, kind]);
            bytes.extend([7, 0x3F, 0xC0, 0, 0].repeat(WORDS - 1));
        }
        bytes
    }

    fn refusal(bytes: &[u8]) -> String {
        Roster::parse(bytes).err().unwrap().to_string()
    }

    #[test]
    fn a_roster_is_read_with_or_without_its_header() {
        for bytes in [&two_entries()[..], &two_entries()[8..]] {
            let roster = Roster::parse(bytes).unwrap();
            assert_eq!(roster.kinds().collect::<Vec<_>>(), [7, 9]);
            assert_eq!(roster.attributes(9).unwrap().unwrap().gravity, 1.5);
            assert!(roster.attributes(8).is_none());
        }
    }

    #[test]
    fn a_fault_in_a_roster_is_told_with_its_place() {
        let gravity = ALL.iter().find(|attribute| attribute.name == "gravity").unwrap();
        let at = 13 + 5 * (WORDS + gravity.word);
        let mut bytes = two_entries();
        bytes[at + 1] = 0x7F;
        let roster = Roster::parse(&bytes).unwrap();
        assert!(roster.attributes(7).unwrap().is_ok());
        let error = roster.attributes(9).unwrap().unwrap_err().to_string();
        assert!(error.contains("gravity is NaN") && error.contains(&at.to_string()), "{error}");

        bytes[at] = 0x55;
        assert!(refusal(&bytes).contains("0x55 is not the tag"));
        let bytes = two_entries();
        assert!(refusal(&bytes[..bytes.len() - 1]).contains("ends inside a value"));
        assert!(refusal(&bytes[..bytes.len() - 5]).contains("do not make whole entries"));
    }
}
