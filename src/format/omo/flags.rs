//! The word of a track that says which channels it has, and in which encodings.

/// Where a track's flags describe one of its channels.
#[derive(Clone, Copy)]
pub struct Field {
    /// The bit that is set if the track has the channel.
    pub present: u32,
    /// Of the code of its encoding.
    pub shift: u32,
    pub mask: u32,
}

pub const TRANSLATION: Field = Field { present: 1 << 24, shift: 16, mask: 0xFF };
pub const ROTATION: Field = Field { present: 1 << 25, shift: 12, mask: 0xF };
pub const SCALE: Field = Field { present: 1 << 26, shift: 4, mask: 0xFF };

// The codes of the encodings. A vector is a translation or a scale.
pub const VECTOR_FLOATS: u32 = 0x04;
pub const VECTOR_RANGED: u32 = 0x08;
pub const VECTOR_FIXED: u32 = 0x20;
/// Stored just as `VECTOR_FIXED` is.
pub const SCALE_FIXED: u32 = 0x30;
pub const ROTATION_FLOATS: u32 = 0;
pub const ROTATION_RANGED: u32 = 5;
pub const ROTATION_RANGED_Z: u32 = 6;
pub const ROTATION_FIXED: u32 = 7;
pub const ROTATION_PACKED: u32 = 0xA;

impl Field {
    /// An absent channel still carries a code, so the presence bit comes first.
    #[inline(always)]
    pub fn code(self, flags: u32) -> Option<u32> {
        if flags & self.present == 0 { None } else { Some((flags >> self.shift) & self.mask) }
    }
}
