//! A track's header, which says how each of its bone's channels is stored.

use super::are_sane;
use super::channel::{Channel, floats};
use super::flags::{
    ROTATION, ROTATION_FIXED, ROTATION_FLOATS, ROTATION_PACKED, ROTATION_RANGED, ROTATION_RANGED_Z, SCALE, SCALE_FIXED,
    TRANSLATION, VECTOR_FIXED, VECTOR_FLOATS, VECTOR_RANGED,
};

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

/// What takes a track's channels as they are read.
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

/// A track's constants, from the next one on.
pub(super) trait Constants {
    fn next<const N: usize>(&mut self) -> Result<[f32; N], Fault>;
}

const PAST_THE_END: Fault = "has constants past the end of the clip";

/// As the file has them.
impl Constants for &[u8] {
    fn next<const N: usize>(&mut self) -> Result<[f32; N], Fault> {
        let own = self.split_off(..4 * N).ok_or(PAST_THE_END)?;
        if are_sane(own, N) { Ok(floats(own, 0)) } else { Err("has a constant that is not a usable number") }
    }
}

/// Already decoded and checked.
impl Constants for &[f32] {
    #[inline(always)]
    fn next<const N: usize>(&mut self) -> Result<[f32; N], Fault> {
        let Some((own, rest)) = self.split_first_chunk() else { return Err(PAST_THE_END) };
        *self = rest;
        Ok(*own)
    }
}

/// Walks a track's constants and keys, which both hold translation, rotation and scale in that order.
pub(super) struct Cursor<C> {
    pub constants: C,
    pub key: usize,
    pub record_size: usize,
}

impl<C: Constants> Cursor<C> {
    /// Each arm hands its channel over itself, so that a taker which is inlined need not ask again what kind it is.
    #[inline(always)]
    pub fn read(&mut self, flags: u32, wanted: Wanted, taker: &mut impl Channels) -> Result<(), Fault> {
        match TRANSLATION.code(flags) {
            None => taker.translation(Channel::Absent),
            Some(VECTOR_FIXED) => taker.translation(self.fixed()?),
            Some(VECTOR_RANGED) => taker.translation(self.ranged()?),
            Some(VECTOR_FLOATS) => taker.translation(Channel::Floats { at: self.keys(12)? }),
            Some(_) => return Err("has an unknown translation encoding"),
        }
        if let Wanted::Translation = wanted {
            return Ok(());
        }
        match ROTATION.code(flags) {
            None => taker.rotation(Channel::Absent),
            Some(ROTATION_FIXED) => taker.rotation(self.fixed()?),
            Some(ROTATION_RANGED) => taker.rotation(self.ranged()?),
            Some(ROTATION_RANGED_Z) => taker.rotation(self.ranged_z()?),
            Some(ROTATION_PACKED) => taker.rotation(Channel::Packed { at: self.keys(8)? }),
            Some(ROTATION_FLOATS) => taker.rotation(Channel::Floats { at: self.keys(16)? }),
            Some(_) => return Err("has an unknown rotation encoding"),
        }
        match SCALE.code(flags) {
            None => taker.scale(Channel::Absent),
            Some(VECTOR_FIXED | SCALE_FIXED) => taker.scale(self.fixed()?),
            Some(VECTOR_RANGED) => taker.scale(self.ranged()?),
            Some(_) => return Err("has an unknown scale encoding"),
        }
        Ok(())
    }

    #[inline(always)]
    fn fixed(&mut self) -> Result<Channel, Fault> {
        Ok(Channel::Fixed(self.constants.next()?))
    }

    #[inline(always)]
    fn ranged(&mut self) -> Result<Channel, Fault> {
        let [x, y, z, span @ ..] = self.constants.next::<6>()?;
        Ok(Channel::Ranged { base: [x, y, z], span, at: self.keys(6)? })
    }

    #[inline(always)]
    fn ranged_z(&mut self) -> Result<Channel, Fault> {
        let [x, y, z, span] = self.constants.next()?;
        Ok(Channel::RangedZ { base: [x, y, z], span, at: self.keys(2)? })
    }

    #[inline(always)]
    fn keys(&mut self, size: usize) -> Result<usize, Fault> {
        let at = self.key;
        self.key = at.saturating_add(size);
        if self.key <= self.record_size { Ok(at) } else { Err("has keys past the end of a frame") }
    }
}
