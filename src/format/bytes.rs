//! What the binary formats share: a cursor whose errors say where and what.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, Endian};

use crate::base::diagnostic::{Error, Result};

/// Real names are about 40 bytes. The cap keeps many records that share one endless name from filling memory.
pub const LONGEST_NAME: usize = 255;

pub struct Reader<'a> {
    cursor: Cursor<&'a [u8]>,
    pub endian: Endian,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], endian: Endian) -> Self {
        Self { cursor: Cursor::new(bytes), endian }
    }

    pub fn position(&self) -> usize {
        self.cursor.position() as usize
    }

    pub fn seek(&mut self, to: usize) -> &mut Self {
        self.cursor.set_position(to as u64);
        self
    }

    pub fn left(&self) -> usize {
        self.cursor.get_ref().len().saturating_sub(self.position())
    }

    pub fn read<T: for<'b> BinRead<Args<'b> = ()>>(&mut self, what: &str) -> Result<T> {
        let at = self.position();
        T::read_options(&mut self.cursor, self.endian, ())
            .map_err(|_| Error::at(at, format!("the file ends inside {what}")))
    }

    /// Refuses a count that the rest of the file cannot hold, before anything is allocated for it.
    pub fn room_for(&self, count: usize, each: usize, what: &str) -> Result<()> {
        if count.checked_mul(each).is_some_and(|size| size <= self.left()) {
            return Ok(());
        }
        let cause = format!("{count} {what} should follow, but only {} bytes are left", self.left());
        Err(Error::at(self.position(), cause))
    }

    /// The bytes of `count` records, for a caller that decodes thousands.
    pub fn slice(&mut self, count: usize, each: usize, what: &str) -> Result<&'a [u8]> {
        self.room_for(count, each, what)?;
        let start = self.position();
        self.seek(start + count * each);
        Ok(self.cursor.get_ref().get(start..self.position()).unwrap_or_default())
    }

    pub fn many<T: for<'b> BinRead<Args<'b> = ()>>(&mut self, count: usize, each: usize, what: &str) -> Result<Vec<T>> {
        self.room_for(count, each, what)?;
        (0..count).map(|_| self.read(what)).collect()
    }
}

pub struct Writer {
    cursor: Cursor<Vec<u8>>,
    endian: Endian,
}

impl Writer {
    pub fn new(endian: Endian) -> Self {
        Self { cursor: Cursor::default(), endian }
    }

    pub fn put<T: for<'b> BinWrite<Args<'b> = ()>>(&mut self, value: &T) -> &mut Self {
        value.write_options(&mut self.cursor, self.endian, ()).expect("writing to memory cannot fail");
        self
    }

    /// The bytes written so far.
    pub fn size(&self) -> usize {
        self.cursor.get_ref().len()
    }

    pub fn finish(self) -> Vec<u8> {
        self.cursor.into_inner()
    }
}

/// Four bytes as a number.
#[inline]
pub fn word(bytes: [u8; 4], endian: Endian) -> u32 {
    match endian {
        Endian::Big => u32::from_be_bytes(bytes),
        Endian::Little => u32::from_le_bytes(bytes),
    }
}

/// The text before the first NUL.
pub fn c_string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(c_bytes(bytes)).into_owned()
}

/// The bytes before the first NUL.
#[inline]
pub fn c_bytes(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// The bytes of the name at an offset, which may be the end of the file.
#[inline]
pub fn name_bytes(bytes: &[u8], at: usize) -> Option<&[u8]> {
    let rest = bytes.get(at..)?;
    Some(c_bytes(&rest[..rest.len().min(LONGEST_NAME)]))
}

/// The name at an offset inside the file.
pub fn name_at(bytes: &[u8], at: usize, what: &str) -> Result<String> {
    match name_bytes(bytes, at) {
        Some(name) if at < bytes.len() => Ok(String::from_utf8_lossy(name).into_owned()),
        _ => Err(Error::at(bytes.len(), format!("the file ends here, but {what} should be at offset {at}"))),
    }
}

/// `text` cut or zero-padded to a field that always ends in a NUL.
pub fn padded<const N: usize>(text: &str) -> [u8; N] {
    let mut field = [0; N];
    let kept = text.len().min(N - 1);
    field[..kept].copy_from_slice(&text.as_bytes()[..kept]);
    field
}
