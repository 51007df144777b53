//! Param files: a flat, big-endian stream of tagged values with no names and no lengths.
//!
//! A group marker gives a count of entries but not their size, so this module keeps the tokens as they are, and
//! `params` gives them meaning. That is also what makes writing exact.

use nom::number::complete::be_u32;
use nom::{IResult, Parser, multi::length_data};

use crate::base::diagnostic::{Error, Result};
use crate::base::limits;

pub const MAGIC: [u8; 4] = [0xFF, 0xFF, 0, 0];
const U8_TAG: u8 = 2;
const TEXT_TAG: u8 = 8;
const BYTES_TAG: u8 = 10;
const GROUP_TAG: u8 = 0x20;
/// The bytes of a tag and a four-byte number.
const WORD_TOKEN: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    F32(f32),
    /// Text (tag 8) or opaque bytes (tag 10). Boxed twice to keep the common tokens small.
    Bytes(Box<(u8, Vec<u8>)>),
    /// A group marker with its count of entries.
    Group(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParamFile {
    /// The four bytes after the magic, or `None` for a file with no header, which the game also accepts.
    pub header: Option<[u8; 4]>,
    pub tokens: Vec<Value>,
}

/// The number or marker that `input` starts with, and what is after it.
#[inline(always)]
fn number(input: &[u8]) -> Option<(Value, &[u8])> {
    Some(match *input {
        [7, a, b, c, d, ref rest @ ..] => (Value::F32(f32::from_be_bytes([a, b, c, d])), rest),
        [5, a, b, c, d, ref rest @ ..] => (Value::I32(i32::from_be_bytes([a, b, c, d])), rest),
        [6, a, b, c, d, ref rest @ ..] => (Value::U32(u32::from_be_bytes([a, b, c, d])), rest),
        [U8_TAG, a, ref rest @ ..] => (Value::U8(a), rest),
        [1, a, ref rest @ ..] => (Value::I8(a as i8), rest),
        [3, a, b, ref rest @ ..] => (Value::I16(i16::from_be_bytes([a, b])), rest),
        [4, a, b, ref rest @ ..] => (Value::U16(u16::from_be_bytes([a, b])), rest),
        [GROUP_TAG, a, b, c, d, ref rest @ ..] => (Value::Group(u32::from_be_bytes([a, b, c, d])), rest),
        _ => return None,
    })
}

/// The text or bytes that follow a tag at `at` which starts no whole number.
fn sized(tag: u8, input: &[u8], at: usize) -> Result<(Value, &[u8])> {
    let cut = || Error::at(at, "the file ends inside a value");
    match tag {
        TEXT_TAG | BYTES_TAG => {
            let parsed: IResult<_, _> = length_data(be_u32).parse(input);
            let (rest, bytes) = parsed.map_err(|_| cut())?;
            Ok((Value::Bytes(Box::new((tag, bytes.to_vec()))), rest))
        }
        1..=7 | GROUP_TAG => Err(cut()),
        _ => Err(Error::at(at, format!("0x{tag:02X} is not the tag of a param value"))),
    }
}

/// The bytes after the magic, if there is one, and the tokens' bytes.
fn header(bytes: &[u8]) -> Result<(Option<[u8; 4]>, &[u8])> {
    match bytes {
        [0xFF, 0xFF, 0, 0, a, b, c, d, rest @ ..] => Ok((Some([*a, *b, *c, *d]), rest)),
        [] | [0xFF, ..] => Err(Error::at(0, "a param file starts with FF FF 00 00 and four more bytes")),
        _ => Ok((None, bytes)),
    }
}

/// Adds the tokens of `bytes` from `at` on.
fn add_tokens(bytes: &[u8], at: usize, tokens: &mut Vec<Value>) -> Result<()> {
    let mut rest = &bytes[at..];
    tokens.reserve(rest.len().min(1 << 20) / WORD_TOKEN);
    while let [tag, after @ ..] = rest {
        if let Some((value, more)) = number(rest) {
            tokens.push(value);
            rest = more;
        } else {
            let (value, more) = sized(*tag, after, bytes.len() - rest.len())?;
            tokens.push(value);
            rest = more;
        }
        limits::PARAM_VALUES.check(tokens.len())?;
    }
    Ok(())
}

/// A file whose first group has entries of `N` unsigned bytes, with those kept apart. They are most of a fighter's
/// file, and as tokens they would take sixteen times the room.
pub struct ByteGroup<const N: usize> {
    pub entries: Vec<[u8; N]>,
    /// The file with that group empty.
    pub rest: ParamFile,
}

impl<const N: usize> ByteGroup<N> {
    /// `None` for a file of any other shape, or with no header.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (header @ Some(_), tokens) = header(bytes).ok()? else { return None };
        let (Value::Group(count), values) = number(tokens)? else { return None };
        let (pairs, _) = values.as_chunks::<2>();
        let (tagged, _) = pairs.as_chunks::<N>();
        let tagged = tagged.get(..count as usize)?;
        let mut entries = vec![[0; N]; tagged.len()];
        let mut other_tags = 0;
        for (index, entry) in entries.iter_mut().enumerate() {
            for (field, value) in entry.iter_mut().enumerate() {
                let [tag, byte] = tagged[index][field];
                other_tags |= tag ^ U8_TAG;
                *value = byte;
            }
        }
        let mut tokens = vec![Value::Group(0)];
        add_tokens(bytes, bytes.len() - values.len() + size_of_val(tagged), &mut tokens).ok()?;
        limits::PARAM_VALUES.check(N * entries.len() + tokens.len()).ok()?;
        (other_tags == 0).then_some(Self { entries, rest: ParamFile { header, tokens } })
    }
}

/// A file that is one group of four-byte numbers, as their bits. It is a quarter of the size of a [`ParamFile`].
pub struct WordGroup {
    pub entries: usize,
    pub words: Vec<u32>,
    first_at: usize,
}

impl WordGroup {
    /// `None` for a file of any other shape.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (_, tokens) = header(bytes).ok()?;
        let (Value::Group(entries), rest) = number(tokens)? else { return None };
        let (tagged, []) = rest.as_chunks::<WORD_TOKEN>() else { return None };
        limits::PARAM_VALUES.check(1 + tagged.len()).ok()?;
        let mut words = Vec::with_capacity(tagged.len());
        for &[tag, a, b, c, d] in tagged {
            if !matches!(tag, 5..=7) {
                return None;
            }
            words.push(u32::from_be_bytes([a, b, c, d]));
        }
        Some(Self { entries: entries as usize, words, first_at: bytes.len() - rest.len() })
    }

    /// The byte offset of a word's token.
    pub fn offset(&self, word: usize) -> usize {
        self.first_at + WORD_TOKEN * word
    }
}

impl ParamFile {
    pub fn new(tokens: Vec<Value>) -> Self {
        Self { header: Some([0; 4]), tokens }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (header, rest) = header(bytes)?;
        let mut tokens = Vec::new();
        add_tokens(bytes, bytes.len() - rest.len(), &mut tokens)?;
        Ok(Self { header, tokens })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if let Some(header) = self.header {
            out.extend(MAGIC);
            out.extend(header);
        }
        let mut put = |tag: u8, payload: &[u8]| {
            out.push(tag);
            out.extend_from_slice(payload);
        };
        for token in &self.tokens {
            match token {
                Value::I8(v) => put(1, &v.to_be_bytes()),
                Value::U8(v) => put(U8_TAG, &v.to_be_bytes()),
                Value::I16(v) => put(3, &v.to_be_bytes()),
                Value::U16(v) => put(4, &v.to_be_bytes()),
                Value::I32(v) => put(5, &v.to_be_bytes()),
                Value::U32(v) => put(6, &v.to_be_bytes()),
                Value::F32(v) => put(7, &v.to_be_bytes()),
                Value::Bytes(tagged) => {
                    let (tag, bytes) = &**tagged;
                    let length = (bytes.len() as u32).to_be_bytes();
                    put(*tag, &[&length[..], bytes].concat());
                }
                Value::Group(v) => put(GROUP_TAG, &v.to_be_bytes()),
            }
        }
        out
    }

    /// The byte offset of token `index`; for one past the last, the size of the file.
    pub fn offset(&self, index: usize) -> usize {
        let start = if self.header.is_some() { 8 } else { 0 };
        start + self.tokens.iter().take(index).map(|token| 1 + token.width()).sum::<usize>()
    }

    /// Each marker's token index and count.
    pub fn markers(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.tokens.iter().enumerate().filter_map(|(index, token)| match token {
            Value::Group(count) => Some((index, *count as usize)),
            _ => None,
        })
    }
}

impl Value {
    /// Bytes of payload.
    #[inline]
    pub fn width(&self) -> usize {
        match self {
            Self::I8(_) | Self::U8(_) => 1,
            Self::I16(_) | Self::U16(_) => 2,
            Self::Bytes(tagged) => {
                let (_, bytes) = &**tagged;
                4 + bytes.len()
            }
            _ => 4,
        }
    }

    /// The payload's bits. The game fills a field with them as they are, whatever the tag says.
    #[inline]
    pub fn bits(&self) -> Option<u32> {
        Some(match *self {
            Self::I8(v) => u32::from(v as u8),
            Self::U8(v) => v.into(),
            Self::I16(v) => u32::from(v as u16),
            Self::U16(v) => v.into(),
            Self::I32(v) => v as u32,
            Self::U32(v) => v,
            Self::F32(v) => v.to_bits(),
            Self::Bytes(_) | Self::Group(_) => return None,
        })
    }

    #[inline]
    pub fn float(&self) -> f32 {
        f32::from_bits(self.bits().unwrap_or(0))
    }

    #[inline]
    pub fn int(&self) -> i32 {
        self.bits().unwrap_or(0) as i32
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::I8(_) => "i8",
            Self::U8(_) => "u8",
            Self::I16(_) => "i16",
            Self::U16(_) => "u16",
            Self::I32(_) => "i32",
            Self::U32(_) => "u32",
            Self::F32(_) => "f32",
            Self::Bytes(tagged) if matches!(**tagged, (TEXT_TAG, _)) => "text",
            Self::Bytes(_) => "bytes",
            Self::Group(_) => "group",
        }
    }
}
