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

/// A checked view of a clip's bytes.
#[derive(Clone, Copy)]
pub struct Omo<'a> {
    bytes: &'a [u8],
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
        Ok(Self { bytes, layout })
    }

    /// The hash of the bone that track `index` drives.
    #[inline]
    pub fn hash(&self, index: usize) -> u32 {
        be32(self.bytes, self.layout.tracks_at + TRACK_SIZE * index + 4)
    }

    /// Those of all its tracks, in order.
    #[inline]
    pub fn hashes(&self) -> impl Iterator<Item = u32> {
        let (tracks, _) = self.bytes[self.layout.tracks_at..].as_chunks::<TRACK_SIZE>();
        tracks[..self.layout.tracks].iter().map(|track| be32(track, 4))
    }

    /// Whether those are just these, which are big-endian. They nearly always are, so it does not stop at the
    /// first that differs.
    #[inline]
    pub fn has_hashes(&self, hashes: &[[u8; 4]]) -> bool {
        if hashes.len() != self.layout.tracks {
            return false;
        }
        let (tracks, _) = self.bytes[self.layout.tracks_at..].as_chunks::<TRACK_SIZE>();
        let tracks = &tracks[..hashes.len()];
        let mut differences = 0;
        for index in 0..hashes.len() {
            let [_, _, _, _, a, b, c, d, ..] = tracks[index];
            differences |= u32::from_ne_bytes([a, b, c, d]) ^ u32::from_ne_bytes(hashes[index]);
        }
        differences == 0
    }

    pub fn track(&self, index: usize) -> Result<Track> {
        let mut track = Track::EMPTY;
        self.read_track(index, Wanted::All, &mut track)?;
        Ok(track)
    }

    /// The same, a channel at a time. A scan reads millions.
    #[inline(always)]
    pub fn read_track(&self, index: usize, wanted: Wanted, taker: &mut impl Channels) -> Result<()> {
        let place = self.layout.tracks_at + TRACK_SIZE * index;
        let header = &self.bytes[place..][..TRACK_SIZE];
        let flags = be32(header, 0);
        let constants_at = self.layout.constants_at.saturating_add(be32(header, 8) as usize);
        let mut cursor = Cursor {
            constants: self.bytes.get(constants_at..).unwrap_or_default(),
            key: be32(header, 12) as usize,
            record_size: self.layout.record_size,
        };
        let fault = |cause| Error::at(place, format!("track {index} (flags 0x{flags:08X}) {cause}"));
        cursor.read(flags, wanted, taker).map_err(fault)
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

    /// `is_sound` is given each frame's record from `at` on.
    #[inline(never)]
    fn check_each_frame(&self, at: usize, is_sound: impl Fn(&[u8]) -> bool) -> Result<()> {
        for frame in 0..self.layout.frames {
            if !is_sound(&self.layout.record(self.bytes, frame)[at..]) {
                let place = self.layout.frames_at + frame * self.layout.record_size + at;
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
    bits << 1 < 1e9f32.to_bits() << 1
}

#[inline]
fn are_sane(key: &[u8], count: usize) -> bool {
    (0..count).all(|index| is_sane(be32(key, 4 * index)))
}
