//! Packs (`.pac`): named files side by side, uncompressed.

use std::borrow::Cow;
use std::ops::Range;

use binrw::Endian;

use super::bytes::{LONGEST_NAME, Reader, Writer, name_bytes, word};
use crate::base::diagnostic::{Error, Result};

const HEADER_SIZE: usize = 16;
/// An entry has a word in each of three tables: where its name is, where it starts, and its size.
const ENTRY_SIZE: usize = 12;
/// Enough for the whole directory of most packs.
const FIRST_READ: usize = 16 << 10;
const ALIGNMENT: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub range: Range<usize>,
}

/// A pack's entries, with their names in one text. A scan of the roster goes through tens of thousands.
pub struct Directory {
    pub names: String,
    pub entries: Vec<Listed>,
}

pub struct Listed {
    /// In the directory's names.
    pub name: Range<usize>,
    /// In the file.
    pub range: Range<usize>,
}

/// The entries of a pack, as [`Directory::read`] finds them, each with a name of its own.
pub fn directory(len: usize, head: impl Fn(usize) -> Result<Vec<u8>>) -> Result<Vec<Entry>> {
    let Directory { names, entries } = Directory::read(len, &|size| head(size).map(Cow::Owned))?;
    Ok(entries.into_iter().map(|Listed { name, range }| Entry { name: names[name].to_owned(), range }).collect())
}

impl Directory {
    /// Of a pack of `len` bytes. `head(n)` gives its first `n` bytes, so that the clips need not be read.
    pub fn read<'a>(len: usize, head: &dyn Fn(usize) -> Result<Cow<'a, [u8]>>) -> Result<Self> {
        let mut bytes = head(len.min(FIRST_READ))?;
        let endian = match bytes.first_chunk() {
            Some(b"KCAP") => Endian::Big,
            Some(b"PACK") => Endian::Little,
            _ => return Err(super::wrong_kind(&bytes, "a pack (.pac)")),
        };
        let [_, _, count, _] = Reader::new(&bytes, endian).read::<[u32; 4]>("the header")?;
        let count = count as usize;
        if count > usize::from(u16::MAX) || HEADER_SIZE + ENTRY_SIZE * count > len {
            return Err(Error::at(8, format!("{count} entries cannot be right for a pack of {len} bytes")));
        }
        let tables_end = HEADER_SIZE + ENTRY_SIZE * count;
        if tables_end > bytes.len() {
            bytes = head(tables_end)?;
        }
        let tables = table_words(&bytes[HEADER_SIZE..tables_end], endian);
        let (name_places, ranges) = tables.split_at(count);
        let (starts, sizes) = ranges.split_at(count);

        let last_name = name_places.iter().fold(0, |last, place| last.max(*place)) as usize;
        let names_end = last_name.saturating_add(LONGEST_NAME).min(len);
        if names_end > bytes.len() {
            bytes = head(names_end)?;
        }
        let names = match Names::end_to_end(&bytes, name_places) {
            Some(names) => names,
            None => Names::gathered(&bytes, name_places)?,
        };

        let mut entries = Vec::with_capacity(count);
        for index in 0..count {
            let name = names.starts[index]..names.starts[index + 1] - 1;
            let (start, size) = (starts[index] as usize, sizes[index] as usize);
            if size > 0 && start.saturating_add(size) > len {
                let name = &names.text[name];
                let cause = format!("`{name}` needs {size} bytes from offset {start}, but the file has {len}");
                return Err(Error::at(HEADER_SIZE + 4 * (count + index), cause));
            }
            entries.push(Listed { name, range: start..start + size });
        }
        Ok(Self { names: names.text, entries })
    }
}

/// The words of the three tables, one table after another.
fn table_words(bytes: &[u8], endian: Endian) -> Vec<u32> {
    let (stored, _) = bytes.as_chunks();
    let mut words = vec![0; stored.len()];
    for index in 0..stored.len() {
        words[index] = word(stored[index], endian);
    }
    words
}

struct Names {
    /// With a NUL between each name and the next.
    text: String,
    /// Where each starts in that, and then where one more would.
    starts: Vec<usize>,
}

impl Names {
    /// If each name ends just before the next, as in the game's packs, they are taken together, which is much quicker.
    fn end_to_end(bytes: &[u8], places: &[u32]) -> Option<Self> {
        let first = *places.first()? as usize;
        let last = *places.last()? as usize;
        let stored = bytes.get(first..last + name_bytes(bytes, last)?.len())?;
        let mut starts = vec![0; places.len() + 1];
        for index in 1..places.len() {
            let start = (places[index] as usize).wrapping_sub(first);
            let length = start.wrapping_sub(starts[index - 1] + 1);
            if length >= LONGEST_NAME || stored.get(start - 1) != Some(&0) {
                return None;
            }
            starts[index] = start;
        }
        starts[places.len()] = stored.len() + 1;
        if memchr::memchr_iter(0, stored).count() != places.len() - 1 {
            return None;
        }
        Some(Self { text: str::from_utf8(stored).ok()?.to_owned(), starts })
    }

    fn gathered(bytes: &[u8], places: &[u32]) -> Result<Self> {
        let mut names = Self { text: String::new(), starts: vec![0] };
        for (index, place) in places.iter().enumerate() {
            let Some(name) = name_bytes(bytes, *place as usize) else {
                return Err(Error::at(HEADER_SIZE + 4 * index, format!("entry {index}'s name lies past the end")));
            };
            names.text.push_str(&String::from_utf8_lossy(name));
            names.text.push('\0');
            names.starts.push(names.text.len());
        }
        Ok(names)
    }
}

/// A pack of these files, each with its name.
pub fn write(endian: Endian, entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let tables_end = HEADER_SIZE + ENTRY_SIZE * entries.len();
    let mut body = Vec::new();
    let mut name_offsets = Vec::new();
    for (name, _) in entries {
        name_offsets.push((tables_end + body.len()) as u32);
        body.extend(name.bytes());
        body.push(0);
    }
    let mut starts = Vec::new();
    let mut sizes = Vec::new();
    for (_, data) in entries {
        let start = (tables_end + body.len()).next_multiple_of(ALIGNMENT);
        starts.push(start as u32);
        sizes.push(data.len() as u32);
        body.resize(start - tables_end, 0);
        body.extend(data);
    }

    let mut out = Writer::new(endian);
    out.put(&[u32::from_be_bytes(*b"KCAP"), 0, entries.len() as u32, 0]);
    out.put(&name_offsets).put(&starts).put(&sizes).put(&body);
    out.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Those of a pack whose empty entries have their names at these places in `text`.
    fn names(places: &[u32], text: &[u8]) -> Vec<String> {
        let count = places.len() as u32;
        let mut words = vec![u32::from_be_bytes(*b"KCAP"), 0, count, 0];
        words.extend(places.iter().map(|place| 16 + 12 * count + place));
        words.resize(4 + 3 * places.len(), 0);
        let mut bytes: Vec<_> = words.into_iter().flat_map(u32::to_be_bytes).collect();
        bytes.extend(text);
        let entries = directory(bytes.len(), |size| Ok(bytes[..size].to_vec())).unwrap();
        entries.into_iter().map(|entry| entry.name).collect()
    }

    #[test]
    fn a_name_ends_at_its_first_nul_however_the_names_lie() {
        assert_eq!(names(&[0, 3, 4], b"ab\0\0cde\0"), ["ab", "", "cde"]);
        assert_eq!(names(&[0, 4], b"ab\0\0cde"), ["ab", "cde"]);
        assert_eq!(names(&[0, 5], b"ab\0x\0cde\0"), ["ab", "cde"]);
        assert_eq!(names(&[3, 0], b"ab\0cde\0"), ["cde", "ab"]);
        assert_eq!(names(&[0, 1, 1], b"ab\0"), ["ab", "b", "b"]);
        assert_eq!(names(&[0, 3], b"a\0bcd\0"), ["a", "cd"]);
        assert_eq!(names(&[0, 3], b"a\xFF\0\xC3\xA9\0"), ["a\u{FFFD}", "é"]);
        assert!(names(&[], b"").is_empty());
    }
}
