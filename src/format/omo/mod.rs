//! Animation clips (`.omo`). Every frame is stored, big-endian, as a record of keys.
//!
//! Parsing checks that a track's keys lie inside each record, so sampling needs no further checks.

mod channel;
mod flags;
mod track;
mod write;

pub use channel::{Channel, KEY_MAX, PACKED_MAX};
pub use track::{Channels, Track, Wanted};
pub use write::{Keys, Precision, write};

use crate::base::diagnostic::{Error, Result};
use track::Cursor;

const HEADER_SIZE: usize = 32;
/// A track is four words: its flags, its bone's hash, and where its constants and its keys start.
const TRACK_SIZE: usize = 16;
/// A float's sign bit.
const SIGN: u32 = 1 << 31;

/// A checked view of a clip's bytes.
#[derive(Clone, Copy)]
pub struct Omo<'a> {
    pub bytes: &'a [u8],
    tracks: &'a [[u8; TRACK_SIZE]],
    pub layout: Layout,
}

/// Where a clip keeps its parts.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub tracks: usize,
    pub frames: usize,
    pub record_size: usize,
    tracks_at: usize,
    constants_at: usize,
    pub frames_at: usize,
}

struct TrackHeader {
    flags: u32,
    /// From the start of the clip's constants.
    constants_at: usize,
    /// Where its keys start in a record.
    key: usize,
}

#[inline(always)]
fn be16(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}

#[inline(always)]
fn be32(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(bytes[at..at + 4].try_into().expect("four bytes"))
}

impl Layout {
    /// The keys of one frame. Past the end, the last frame holds.
    #[inline]
    pub fn record<'a>(&self, bytes: &'a [u8], frame: usize) -> &'a [u8] {
        &bytes[self.frames_at + frame.min(self.frames - 1) * self.record_size..][..self.record_size]
    }
}

impl<'a> Omo<'a> {
    #[inline(always)]
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"OMO ") {
            return Err(super::wrong_kind(bytes, "a clip (.omo)"));
        }
        if bytes.len() < HEADER_SIZE {
            return Err(Error::at(bytes.len(), "the clip ends inside its header"));
        }
        let layout = Layout {
            tracks: usize::from(be16(bytes, 0x0E)),
            frames: usize::from(be16(bytes, 0x10)),
            record_size: usize::from(be16(bytes, 0x12)),
            tracks_at: be32(bytes, 0x14) as usize,
            constants_at: be32(bytes, 0x18) as usize,
            frames_at: be32(bytes, 0x1C) as usize,
        };
        let check_room = |what: &str, field_at: usize, start: usize, size: usize| {
            if start.saturating_add(size) <= bytes.len() {
                return Ok(());
            }
            let cause = format!("its {what} need {size} bytes from {start}, but the clip has {}", bytes.len());
            Err(Error::at(field_at, cause))
        };
        check_room("tracks", 0x14, layout.tracks_at, layout.tracks * TRACK_SIZE)?;
        check_room("frames", 0x1C, layout.frames_at, layout.frames * layout.record_size)?;
        if layout.frames_at < HEADER_SIZE && layout.record_size > 0 {
            return Err(Error::at(0x1C, "its frames would lie inside its header"));
        }
        let (tracks, _) = bytes[layout.tracks_at..][..layout.tracks * TRACK_SIZE].as_chunks();
        Ok(Self { bytes, tracks, layout })
    }

    /// The hash of the bone that track `index` drives.
    #[inline]
    pub fn hash(&self, index: usize) -> u32 {
        be32(&self.tracks[index], 4)
    }

    /// Those of all its tracks, in order.
    #[inline]
    pub fn hashes(&self) -> impl Iterator<Item = u32> {
        self.tracks.iter().map(|track| be32(track, 4))
    }

    /// Whether those are just these, which are big-endian. They nearly always are, so it does not stop at the
    /// first that differs.
    #[inline(always)]
    pub fn has_hashes(&self, hashes: &[[u8; 4]]) -> bool {
        if hashes.len() != self.tracks.len() {
            return false;
        }
        let mut differences = 0;
        for (index, hash) in hashes.iter().enumerate() {
            let [_, _, _, _, a, b, c, d, ..] = self.tracks[index];
            differences |= u32::from_ne_bytes([a, b, c, d]) ^ u32::from_ne_bytes(*hash);
        }
        differences == 0
    }

    pub fn track(&self, index: usize) -> Result<Track> {
        let TrackHeader { flags, constants_at, key } = self.track_header(index);
        let constants = self.bytes.get(self.layout.constants_at.saturating_add(constants_at)..).unwrap_or_default();
        let mut track = Track::EMPTY;
        let mut cursor = Cursor { constants, key, record_size: self.layout.record_size };
        cursor.read(flags, Wanted::All, &mut track).map_err(|cause| {
            let place = self.layout.tracks_at + TRACK_SIZE * index;
            Error::at(place, format!("track {index} (flags 0x{flags:08X}) {cause}"))
        })?;
        Ok(track)
    }

    /// All the constants that lie before the frames, decoded and checked together so that the loop can use vector
    /// instructions. `None` if one is no usable number, or if the frames come first.
    #[inline(always)]
    pub fn constants<'b>(&self, buffer: &'b mut Vec<f32>) -> Option<&'b [f32]> {
        let (words, _) = self.bytes.get(self.layout.constants_at..self.layout.frames_at)?.as_chunks();
        if buffer.len() < words.len() {
            buffer.resize(words.len(), 0.0);
        }
        let constants = &mut buffer[..words.len()];
        let mut largest = 0;
        for index in 0..words.len() {
            let bits = u32::from_be_bytes(words[index]);
            constants[index] = f32::from_bits(bits);
            largest = largest.max(bits & !SIGN);
        }
        is_sane(largest).then_some(constants)
    }

    /// Hands a track over a channel at a time, with its constants from among those. `None` if it cannot be read so,
    /// and [`Omo::track`] then reads it or says what is wrong.
    #[inline(always)]
    pub fn give_track(&self, index: usize, constants: &[f32], wanted: Wanted, taker: &mut impl Channels) -> Option<()> {
        let TrackHeader { flags, constants_at, key } = self.track_header(index);
        if constants_at % 4 != 0 {
            return None;
        }
        let constants = constants.get(constants_at / 4..)?;
        Cursor { constants, key, record_size: self.layout.record_size }.read(flags, wanted, taker).ok()
    }

    #[inline(always)]
    fn track_header(&self, index: usize) -> TrackHeader {
        let header = &self.tracks[index];
        TrackHeader { flags: be32(header, 0), constants_at: be32(header, 8) as usize, key: be32(header, 12) as usize }
    }

    /// Refuses keys that decode to no number. Only the two rare encodings can hold one.
    #[inline(always)]
    pub fn check_keys(&self, track: &Track) -> Result<()> {
        if let Channel::Floats { at } = track.translation {
            self.check_each_frame(at, |key| are_sane(key, 3))?;
        }
        match track.rotation {
            Channel::Floats { at } => self.check_each_frame(at, |key| are_sane(key, 4)),
            // Its last four bits say which of the four components is left out.
            Channel::Packed { at } => self.check_each_frame(at, |key| key[7] & 15 < 4),
            _ => Ok(()),
        }
    }

    /// `is_sound` is given the bytes from `at` in each frame's record on.
    #[inline(never)]
    fn check_each_frame(&self, at: usize, is_sound: impl Fn(&[u8]) -> bool) -> Result<()> {
        for frame in 0..self.layout.frames {
            let place = self.layout.frames_at + frame * self.layout.record_size + at;
            if !is_sound(&self.bytes[place..]) {
                return Err(Error::at(place, format!("frame {frame} holds a key that is not a usable number")));
            }
        }
        Ok(())
    }
}

/// Whether the float with these bits is finite, and small enough that products of a few stay finite.
#[inline(always)]
fn is_sane(bits: u32) -> bool {
    // Without its sign, a float's bits sort as its size does, with NaN above all.
    bits & !SIGN < 1e9f32.to_bits()
}

#[inline]
fn are_sane(key: &[u8], count: usize) -> bool {
    (0..count).all(|index| is_sane(be32(key, 4 * index)))
}
