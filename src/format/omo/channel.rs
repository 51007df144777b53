//! The encodings of a bone's translation, rotation and scale, and their values on a frame.

use super::{be16, be32};

/// A u16 key of 65535 stands for the whole span.
pub const KEY_MAX: f32 = 65535.0;
/// That of a packed rotation's 20 bits.
pub const PACKED_MAX: f32 = 1_048_575.0;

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

#[inline(always)]
pub(super) fn floats<const N: usize>(bytes: &[u8], at: usize) -> [f32; N] {
    let mut values = [0.0; N];
    for (index, value) in values.iter_mut().enumerate() {
        *value = f32::from_bits(be32(bytes, at + 4 * index));
    }
    values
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
