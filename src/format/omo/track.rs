//! A track's header, which says how each of its bone's channels is stored.

use super::channel::{Channel, floats};
use super::flags::{
    ROTATION, ROTATION_FIXED, ROTATION_FLOATS, ROTATION_PACKED, ROTATION_RANGED, ROTATION_RANGED_Z, SCALE, SCALE_FIXED,
    TRANSLATION, VECTOR_FIXED, VECTOR_FLOATS, VECTOR_RANGED,
};
use super::{be32, is_sane};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub translation: Channel,
    pub rotation: Channel,
    pub scale: Channel,
}

impl Track {
    pub const EMPTY: Self = Self { translation: Channel::Absent, rotation: Channel::Absent, scale: Channel::Absent };
}

/// Which of a track's channels to read.
#[derive(Clone, Copy)]
pub enum Wanted {
    All,
    Translation,
}

/// What takes a track's channels as they are read. It is not told of those that are absent.
pub trait Channels {
    fn translation(&mut self, channel: Channel);
    fn rotation(&mut self, channel: Channel);
    fn scale(&mut self, channel: Channel);
}

impl Channels for Track {
    fn translation(&mut self, channel: Channel) {
        self.translation = channel;
    }

    fn rotation(&mut self, channel: Channel) {
        self.rotation = channel;
    }

    fn scale(&mut self, channel: Channel) {
        self.scale = channel;
    }
}

/// What is wrong with a track, as the end of a sentence about it.
type Fault = &'static str;

/// Walks a track's constants and keys, which both hold translation, rotation and scale in that order.
pub(super) struct Cursor<'a> {
    /// From the next constant to the end of the clip.
    pub constants: &'a [u8],
    pub key: usize,
    pub record_size: usize,
}

impl<'a> Cursor<'a> {
    /// Each arm hands its channel over itself, so that a taker which is inlined need not ask again what kind it is.
    #[inline(always)]
    pub fn read(&mut self, flags: u32, wanted: Wanted, taker: &mut impl Channels) -> Result<(), Fault> {
        match TRANSLATION.code(flags) {
            None => {}
            Some(VECTOR_FIXED) => taker.translation(fixed(self.constants(3)?)),
            Some(VECTOR_RANGED) => taker.translation(ranged(self.constants(6)?, self.keys(6)?)),
            Some(VECTOR_FLOATS) => taker.translation(Channel::Floats { at: self.keys(12)? }),
            Some(_) => return Err("has an unknown translation encoding"),
        }
        if let Wanted::Translation = wanted {
            return Ok(());
        }
        match ROTATION.code(flags) {
            None => {}
            Some(ROTATION_FIXED) => taker.rotation(fixed(self.constants(3)?)),
            Some(ROTATION_RANGED) => taker.rotation(ranged(self.constants(6)?, self.keys(6)?)),
            Some(ROTATION_RANGED_Z) => taker.rotation(ranged_z(self.constants(4)?, self.keys(2)?)),
            Some(ROTATION_PACKED) => taker.rotation(Channel::Packed { at: self.keys(8)? }),
            Some(ROTATION_FLOATS) => taker.rotation(Channel::Floats { at: self.keys(16)? }),
            Some(_) => return Err("has an unknown rotation encoding"),
        }
        match SCALE.code(flags) {
            None => {}
            Some(VECTOR_FIXED | SCALE_FIXED) => taker.scale(fixed(self.constants(3)?)),
            Some(VECTOR_RANGED) => taker.scale(ranged(self.constants(6)?, self.keys(6)?)),
            Some(_) => return Err("has an unknown scale encoding"),
        }
        Ok(())
    }

    /// The bytes of the next so many.
    #[inline(always)]
    fn constants(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let Some((own, rest)) = self.constants.split_at_checked(4 * count) else {
            return Err("has constants past the end of the clip");
        };
        self.constants = rest;
        for index in 0..count {
            if !is_sane(be32(own, 4 * index)) {
                return Err("has a constant that is not a usable number");
            }
        }
        Ok(own)
    }

    #[inline(always)]
    fn keys(&mut self, size: usize) -> Result<usize, Fault> {
        let at = self.key;
        self.key = at.saturating_add(size);
        if self.key <= self.record_size { Ok(at) } else { Err("has keys past the end of a frame") }
    }
}

#[inline(always)]
fn fixed(constants: &[u8]) -> Channel {
    Channel::Fixed(floats(constants, 0))
}

#[inline(always)]
fn ranged(constants: &[u8], at: usize) -> Channel {
    Channel::Ranged { base: floats(constants, 0), span: floats(constants, 12), at }
}

#[inline(always)]
fn ranged_z(constants: &[u8], at: usize) -> Channel {
    let [span] = floats(constants, 12);
    Channel::RangedZ { base: floats(constants, 0), span, at }
}
