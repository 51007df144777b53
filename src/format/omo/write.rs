//! Writing a clip, with the smallest encoding that fits each channel.

use binrw::Endian;

use super::flags::{
    Field, ROTATION, ROTATION_FIXED, ROTATION_PACKED, ROTATION_RANGED, ROTATION_RANGED_Z, SCALE, TRANSLATION,
    VECTOR_FIXED, VECTOR_RANGED,
};
use super::{HEADER_SIZE, KEY_MAX, PACKED_MAX, TRACK_SIZE};
use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::format::bytes::Writer;

/// One bone's values on every frame. An empty list leaves that channel out; a short one holds its last value.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub hash: u32,
    pub translation: Vec<[f32; 3]>,
    /// Unit quaternions, x y z w.
    pub rotation: Vec<[f32; 4]>,
    pub scale: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// 16-bit keys, as in most of the game's clips. Rotations near half a turn, where those are coarse, are packed.
    Compact,
    /// Floats for translations and rotations. We only read such clips, so only the reader's tests write them.
    #[cfg(test)]
    Exact,
}

struct Encoder {
    constants: Vec<f32>,
    records: Vec<Vec<u8>>,
}

impl Encoder {
    fn record_size(&self) -> usize {
        self.records.first().map_or(0, Vec::len)
    }

    /// Adds one key to each frame's record.
    fn keys<T>(&mut self, values: &[T], put: impl Fn(&T, &mut Vec<u8>)) {
        for (frame, record) in self.records.iter_mut().enumerate() {
            put(&values[frame.min(values.len() - 1)], record);
        }
    }

    #[cfg(test)]
    fn floats<const N: usize>(&mut self, values: &[[f32; N]]) {
        self.keys(values, |value, record| record.extend(value.map(f32::to_be_bytes).as_flattened()));
    }

    /// Writes base + span × key for the axes from `first_axis` on.
    fn ranged(&mut self, values: &[[f32; 3]], first_axis: usize) {
        let mut base = values[0];
        let mut top = values[0];
        for value in values {
            for axis in 0..3 {
                base[axis] = base[axis].min(value[axis]);
                top[axis] = top[axis].max(value[axis]);
            }
        }
        let span = [0, 1, 2].map(|axis| top[axis] - base[axis]);
        self.constants.extend(base);
        self.constants.extend(&span[first_axis..]);
        self.keys(values, |value, record| {
            for axis in first_axis..3 {
                // A span of 0 gives NaN, which the cast turns into key 0.
                let key = ((value[axis] - base[axis]) / span[axis] * KEY_MAX).round() as u16;
                record.extend(key.to_be_bytes());
            }
        });
    }

    /// Writes a translation or a scale, and gives the code of its encoding.
    fn vector(&mut self, values: &[[f32; 3]], precision: Precision) -> Option<u32> {
        let first = values.first()?;
        if values.iter().all(|value| value == first) {
            self.constants.extend(first);
            return Some(VECTOR_FIXED);
        }
        match precision {
            Precision::Compact => {
                self.ranged(values, 0);
                Some(VECTOR_RANGED)
            }
            #[cfg(test)]
            Precision::Exact => {
                self.floats(values);
                Some(super::flags::VECTOR_FLOATS)
            }
        }
    }

    /// Writes a rotation, and gives the code of its encoding.
    fn rotation(&mut self, values: &[[f32; 4]], precision: Precision) -> Option<u32> {
        if values.is_empty() {
            return None;
        }
        match precision {
            Precision::Compact => Some(self.compact_rotation(values)),
            #[cfg(test)]
            Precision::Exact => {
                self.floats(values);
                Some(super::flags::ROTATION_FLOATS)
            }
        }
    }

    fn compact_rotation(&mut self, values: &[[f32; 4]]) -> u32 {
        if values.iter().any(|[.., w]| w.abs() < 0.05) {
            self.keys(values, |value, record| record.extend(pack(*value).to_be_bytes()));
            return ROTATION_PACKED;
        }
        // The reader takes w to be positive.
        let without_w = |&[x, y, z, w]: &[f32; 4]| if w < 0.0 { [-x, -y, -z] } else { [x, y, z] };
        let vectors: Vec<_> = values.iter().map(without_w).collect();
        let first = vectors[0];
        if vectors.iter().all(|vector| *vector == first) {
            self.constants.extend(first);
            ROTATION_FIXED
        } else if vectors.iter().all(|vector| vector[..2] == first[..2]) {
            self.ranged(&vectors, 2);
            ROTATION_RANGED_Z
        } else {
            self.ranged(&vectors, 0);
            ROTATION_RANGED
        }
    }

    /// Writes a track's constants and keys, and gives its row of the table.
    fn track(&mut self, keys: &Keys, precision: Precision) -> [u32; 4] {
        let constants_start = 4 * self.constants.len() as u32;
        let keys_start = self.record_size() as u32;
        let mut flags = 1;
        flags |= channel_flags(TRANSLATION, self.vector(&keys.translation, precision), VECTOR_RANGED);
        flags |= channel_flags(ROTATION, self.rotation(&keys.rotation, precision), ROTATION_RANGED);
        flags |= channel_flags(SCALE, self.vector(&keys.scale, Precision::Compact), VECTOR_RANGED);
        [flags, keys.hash, constants_start, keys_start]
    }
}

/// An absent channel still carries a code.
fn channel_flags(field: Field, code: Option<u32>, code_if_absent: u32) -> u32 {
    match code {
        Some(code) => field.present | (code << field.shift),
        None => code_if_absent << field.shift,
    }
}

fn pack(quaternion: [f32; 4]) -> u64 {
    let largest = (0..4).max_by(|a, b| quaternion[*a].abs().total_cmp(&quaternion[*b].abs())).unwrap_or(3);
    let sign = quaternion[largest].signum();
    let mut bits = 0;
    for (index, component) in quaternion.into_iter().enumerate() {
        if index != largest {
            let share = (component * sign * 2f32.sqrt() + 1.0) / 2.0;
            bits = (bits << 20) | (share * PACKED_MAX).round().min(PACKED_MAX) as u64;
        }
    }
    (bits << 4) | largest as u64
}

/// A count as the header stores it.
fn header_count(count: usize, what: &str) -> Result<u16> {
    u16::try_from(count).map_err(|_| Error::new(ErrorKind::Limit, format!("a clip is past the limit of 65,535 {what}")))
}

pub fn write(frames: usize, tracks: &[Keys], precision: Precision) -> Result<Vec<u8>> {
    let track_count = header_count(tracks.len(), "tracks")?;
    let frame_count = header_count(frames, "frames")?;
    let mut encoder = Encoder { constants: Vec::new(), records: vec![Vec::new(); frames] };
    let table: Vec<_> = tracks.iter().map(|keys| encoder.track(keys, precision)).collect();
    let record_size = header_count(encoder.record_size(), "bytes a frame")?;
    let constants_at = HEADER_SIZE + TRACK_SIZE * tracks.len();
    let frames_at = constants_at + 4 * encoder.constants.len();

    let mut out = Writer::new(Endian::Big);
    // The version and the flags, as the game's clips have them.
    out.put(b"OMO ").put(&[1u16, 3]).put(&[9u8, 0x1E, 0x10, 0x0C]);
    out.put(&[0, track_count, frame_count, record_size]);
    out.put(&[HEADER_SIZE as u32, constants_at as u32, frames_at as u32]);
    out.put(&table).put(&encoder.constants).put(&encoder.records);
    Ok(out.finish())
}
