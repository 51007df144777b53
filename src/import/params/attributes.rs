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
