//! Skeletons (`model.vbn`), in either byte order.

use binrw::{BinWrite, Endian};

use super::bytes::{Reader, Writer, word};
use crate::base::diagnostic::{Error, Result};
use crate::base::limits;

/// The parent of a root bone. It has seven Fs, not eight.
pub const NO_PARENT: u32 = 0x0FFF_FFFF;
const MAGIC: u32 = u32::from_be_bytes(*b"VBN ");
const HEADER_SIZE: usize = 28;
const RECORD_SIZE: usize = 76;
const REST_SIZE: usize = 36;

#[derive(BinWrite, Clone, Debug, PartialEq)]
pub struct BoneRecord {
    pub name: [u8; 64],
    /// 0 normal, 1 follow, 2 helper, 3 swing.
    pub kind: u32,
    pub parent: u32,
    pub hash: u32,
}

/// Relative to the parent. The angles are radians about x, then y, then z.
#[derive(BinWrite, Clone, Debug, PartialEq)]
pub struct Rest {
    pub translation: [f32; 3],
    pub angles: [f32; 3],
    pub scale: [f32; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vbn {
    pub endian: Endian,
    pub version: u32,
    pub bones: Vec<(BoneRecord, Rest)>,
}

impl BoneRecord {
    fn parse(bytes: &[u8; RECORD_SIZE], endian: Endian) -> Self {
        let (name, rest) = bytes.split_first_chunk().expect("a record is longer than its name");
        let (words, _) = rest.as_chunks();
        Self { name: *name, kind: word(words[0], endian), parent: word(words[1], endian), hash: word(words[2], endian) }
    }
}

impl Rest {
    fn parse(bytes: &[u8; REST_SIZE], endian: Endian) -> Self {
        let (words, _) = bytes.as_chunks();
        let float = |index: usize| f32::from_bits(word(words[index], endian));
        let three = |first: usize| [float(first), float(first + 1), float(first + 2)];
        Self { translation: three(0), angles: three(3), scale: three(6) }
    }
}

impl Vbn {
    pub fn new(endian: Endian, bones: Vec<(BoneRecord, Rest)>) -> Self {
        Self { endian, version: 0x0001_0002, bones }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let endian = match bytes.first_chunk() {
            Some(b"VBN ") => Endian::Big,
            Some(b" NBV") => Endian::Little,
            _ => return Err(super::wrong_kind(bytes, "a skeleton (.vbn)")),
        };
        let mut reader = Reader::new(bytes, endian);
        let [_, version, count, ..] = reader.read::<[u32; 7]>("the header")?;
        let count = limits::BONES.check(count as usize).map_err(|error| Error::at(8, error.summary()))?;
        let (records, _) = reader.slice(count, RECORD_SIZE, "bones")?.as_chunks();
        let (rests, _) = reader.slice(count, REST_SIZE, "rest transforms")?.as_chunks();
        let mut bones = Vec::with_capacity(count);
        for (record, rest) in records.iter().zip(rests) {
            bones.push((BoneRecord::parse(record, endian), Rest::parse(rest, endian)));
        }
        Ok(Self { endian, version, bones })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::new(self.endian);
        out.put(&[MAGIC, self.version, self.bones.len() as u32]);
        for kind in 0..4 {
            let count = self.bones.iter().filter(|(record, _)| record.kind == kind).count();
            out.put(&(count as u32));
        }
        for (record, _) in &self.bones {
            out.put(record);
        }
        for (_, rest) in &self.bones {
            out.put(rest);
        }
        out.finish()
    }

    /// Where bone `index`'s record starts.
    pub fn offset(index: usize) -> usize {
        HEADER_SIZE + RECORD_SIZE * index
    }
}

/// The hash by which a track finds a bone. Readers use the stored one, since mods rename bones.
pub fn bone_hash(name: &str) -> u32 {
    let mut hash = 0u32;
    for byte in name.bytes() {
        hash ^= u32::from(byte).wrapping_add(0x9E37_79B9).wrapping_add(hash << 6).wrapping_add(hash >> 2);
    }
    hash
}
