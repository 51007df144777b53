//! Animation clips (`.omo`). Every frame is stored, big-endian, as a record of keys.
//!
//! Parsing checks that a track's keys lie inside each record, so sampling needs no further checks.

mod write;

pub use write::{Keys, Precision, write};

use crate::base::diagnostic::{Error, Result};

const HEADER_SIZE: usize = 32;
/// A track is four words: its flags, its bone's hash, and where its constants and its keys start.
const TRACK_SIZE: usize = 16;
/// A u16 key of 65535 stands for the whole span.
pub const KEY_MAX: f32 = 65535.0;
/// That of a packed rotation's 20 bits.
pub const PACKED_MAX: f32 = 1_048_575.0;

/// Where a track's flags describe one of its channels.
#[derive(Clone, Copy)]
struct Field {
    /// The bit that is set if the track has the channel.
    present: u32,
    /// Of the code of its encoding.
    shift: u32,
    mask: u32,
}

const TRANSLATION: Field = Field { present: 1 << 24, shift: 16, mask: 0xFF };
const ROTATION: Field = Field { present: 1 << 25, shift: 12, mask: 0xF };
const SCALE: Field = Field { present: 1 << 26, shift: 4, mask: 0xFF };

// The codes of the encodings. A vector is a translation or a scale.
const VECTOR_FLOATS: u32 = 0x04;
const VECTOR_RANGED: u32 = 0x08;
const VECTOR_FIXED: u32 = 0x20;
/// Stored just as `VECTOR_FIXED` is.
const SCALE_FIXED: u32 = 0x30;
const ROTATION_FLOATS: u32 = 0;
const ROTATION_RANGED: u32 = 5;
const ROTATION_RANGED_Z: u32 = 6;
const ROTATION_FIXED: u32 = 7;
const ROTATION_PACKED: u32 = 0xA;

impl Field {
    /// An absent channel still carries a code, so the presence bit comes first.
    #[inline(always)]
    fn code(self, flags: u32) -> Option<u32> {
        if flags & self.present == 0 { None } else { Some((flags >> self.shift) & self.mask) }
    }
}

/// How one of a track's translation, rotation and scale is stored. `at` is an offset into a frame's record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    Absent,
    Fixed([f32; 3]),
    /// Three u16 keys: base + span × key.
    Ranged {
        base: [f32; 3],
        span: [f32; 3],
        at: usize,
    },
    /// A rotation of which only z moves, with one u16 key.
    RangedZ {
        base: [f32; 3],
        span: f32,
        at: usize,
    },
    /// Three floats, or four for a rotation.
    Floats {
        at: usize,
    },
    /// A rotation in 64 bits, its largest component left out.
    Packed {
        at: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub translation: Channel,
    pub rotation: Channel,
    pub scale: Channel,
}

impl Track {
    pub const EMPTY: Self = Self { translation: Channel::Absent, rotation: Channel::Absent, scale: Channel::Absent };
}

/// Which of a track's channels to read. The rest count as absent.
#[derive(Clone, Copy)]
pub enum Wanted {
    All,
    Translation,
}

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

#[inline(always)]
fn floats<const N: usize>(bytes: &[u8], at: usize) -> [f32; N] {
    let mut values = [0.0; N];
    for (index, value) in values.iter_mut().enumerate() {
        *value = f32::from_bits(be32(bytes, at + 4 * index));
    }
    values
}

impl Layout {
    /// The keys of one frame. Past the end, the last frame holds.
    pub fn record<'a>(&self, bytes: &'a [u8], frame: usize) -> &'a [u8] {
        &bytes[self.frames_at + frame.min(self.frames - 1) * self.record_size..][..self.record_size]
    }
}

impl<'a> Omo<'a> {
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

    /// Whether those are just these. They nearly always are, so it does not stop at the first that differs.
    #[inline]
    pub fn has_hashes(&self, hashes: &[u32]) -> bool {
        if hashes.len() != self.layout.tracks {
            return false;
        }
        let (tracks, _) = self.bytes[self.layout.tracks_at..].as_chunks::<TRACK_SIZE>();
        let tracks = &tracks[..hashes.len()];
        let mut differences = 0;
        for index in 0..hashes.len() {
            differences |= be32(&tracks[index], 4) ^ hashes[index];
        }
        differences == 0
    }

    pub fn track(&self, index: usize) -> Result<Track> {
        let mut track = Track::EMPTY;
        self.read_track(index, Wanted::All, &mut track)?;
        Ok(track)
    }

    /// The same, in place. A scan reads millions.
    #[inline(always)]
    pub fn read_track(&self, index: usize, wanted: Wanted, track: &mut Track) -> Result<()> {
        let place = self.layout.tracks_at + TRACK_SIZE * index;
        let header = &self.bytes[place..][..TRACK_SIZE];
        let flags = be32(header, 0);
        let constants_at = self.layout.constants_at.saturating_add(be32(header, 8) as usize);
        let mut cursor = Cursor {
            constants: self.bytes.get(constants_at..).unwrap_or_default(),
            key: be32(header, 12) as usize,
            record_size: self.layout.record_size,
        };
        let channels = match wanted {
            Wanted::All => flags,
            Wanted::Translation => flags & !(ROTATION.present | SCALE.present),
        };
        let fault = |cause| Error::at(place, format!("track {index} (flags 0x{flags:08X}) {cause}"));
        cursor.track(channels, track).map_err(fault)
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

fn are_sane(key: &[u8], count: usize) -> bool {
    (0..count).all(|index| is_sane(be32(key, 4 * index)))
}

/// Walks a track's constants and keys, which both hold translation, rotation and scale in that order.
struct Cursor<'a> {
    /// From the next constant to the end of the clip.
    constants: &'a [u8],
    key: usize,
    record_size: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn track(&mut self, flags: u32, track: &mut Track) -> Result<(), &'static str> {
        track.translation = match TRANSLATION.code(flags) {
            None => Channel::Absent,
            Some(VECTOR_FIXED) => Channel::Fixed(self.constants()?),
            Some(VECTOR_RANGED) => self.ranged()?,
            Some(VECTOR_FLOATS) => Channel::Floats { at: self.keys(12)? },
            Some(_) => return Err("has an unknown translation encoding"),
        };
        track.rotation = match ROTATION.code(flags) {
            None => Channel::Absent,
            Some(ROTATION_FIXED) => Channel::Fixed(self.constants()?),
            Some(ROTATION_RANGED) => self.ranged()?,
            Some(ROTATION_RANGED_Z) => {
                let base = self.constants()?;
                let [span] = self.constants()?;
                Channel::RangedZ { base, span, at: self.keys(2)? }
            }
            Some(ROTATION_PACKED) => Channel::Packed { at: self.keys(8)? },
            Some(ROTATION_FLOATS) => Channel::Floats { at: self.keys(16)? },
            Some(_) => return Err("has an unknown rotation encoding"),
        };
        track.scale = match SCALE.code(flags) {
            None => Channel::Absent,
            Some(VECTOR_FIXED | SCALE_FIXED) => Channel::Fixed(self.constants()?),
            Some(VECTOR_RANGED) => self.ranged()?,
            Some(_) => return Err("has an unknown scale encoding"),
        };
        Ok(())
    }

    #[inline(always)]
    fn ranged(&mut self) -> Result<Channel, &'static str> {
        Ok(Channel::Ranged { base: self.constants()?, span: self.constants()?, at: self.keys(6)? })
    }

    #[inline(always)]
    fn constants<const N: usize>(&mut self) -> Result<[f32; N], &'static str> {
        let (own, rest) = self.constants.split_at_checked(4 * N).ok_or("has constants past the end of the clip")?;
        self.constants = rest;
        let mut values = [0.0; N];
        for (index, value) in values.iter_mut().enumerate() {
            let bits = be32(own, 4 * index);
            if !is_sane(bits) {
                return Err("has a constant that is not a usable number");
            }
            *value = f32::from_bits(bits);
        }
        Ok(values)
    }

    #[inline(always)]
    fn keys(&mut self, size: usize) -> Result<usize, &'static str> {
        let at = self.key;
        self.key = at.saturating_add(size);
        if self.key <= self.record_size { Ok(at) } else { Err("has keys past the end of a frame") }
    }
}

impl Channel {
    /// A translation or scale, from one frame's record.
    pub fn vector(&self, record: &[u8]) -> Option<[f32; 3]> {
        let key = |at: usize| f32::from(be16(record, at)) / KEY_MAX;
        Some(match *self {
            Self::Absent | Self::Packed { .. } => return None,
            Self::Fixed(value) => value,
            Self::Ranged { base, span, at } => {
                [base[0] + span[0] * key(at), base[1] + span[1] * key(at + 2), base[2] + span[2] * key(at + 4)]
            }
            Self::RangedZ { base: [x, y, z], span, at } => [x, y, z + span * key(at)],
            Self::Floats { at } => floats(record, at),
        })
    }

    /// A rotation as x, y, z, w, not yet normalised.
    pub fn quaternion(&self, record: &[u8]) -> Option<[f32; 4]> {
        match *self {
            Self::Floats { at } => Some(floats(record, at)),
            Self::Packed { at } => Some(unpack((u64::from(be32(record, at)) << 32) | u64::from(be32(record, at + 4)))),
            _ => {
                let [x, y, z] = self.vector(record)?;
                Some([x, y, z, fourth_component(x, y, z)])
            }
        }
    }
}

/// What makes three components a unit quaternion.
fn fourth_component(a: f32, b: f32, c: f32) -> f32 {
    // Real clips go slightly negative under the root, where a bone sits half a turn from its parent.
    (1.0 - (a * a + b * b + c * c)).abs().sqrt()
}

/// Three components of 20 bits, each within ±1/√2, and then the place of the fourth.
fn unpack(bits: u64) -> [f32; 4] {
    let component = |shift: u32| (2.0 * ((bits >> shift) & 0xF_FFFF) as f32 / PACKED_MAX - 1.0) / 2f32.sqrt();
    let [a, b, c] = [component(44), component(24), component(4)];
    let largest = fourth_component(a, b, c);
    match bits & 3 {
        0 => [largest, a, b, c],
        1 => [a, largest, b, c],
        2 => [a, b, largest, c],
        _ => [a, b, c, largest],
    }
}
