//! Packs (`.pac`): named files side by side, uncompressed.

use std::borrow::Cow;
use std::ops::Range;

use binrw::Endian;

use super::bytes::{Reader, Writer, c_bytes, word};
use crate::base::diagnostic::{Error, Result};

/// Real names are about 40 bytes. The cap keeps many entries that share one endless name from filling memory.
const LONGEST_NAME: usize = 255;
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

        let last_name = (0..count).map(|index| table_word(&bytes, index, endian)).max();
        let names_end = last_name.map_or(0, |last| last.saturating_add(LONGEST_NAME)).min(len);
        if names_end > bytes.len() {
            bytes = head(names_end)?;
        }
        let entries = entries(&bytes, count, endian, len)?;
        Ok(Self::named(&bytes, entries))
    }

    /// From entries whose names are places in `bytes`.
    fn named(bytes: &[u8], mut entries: Vec<Listed>) -> Self {
        let mut start = bytes.len();
        let mut end = 0;
        for entry in &entries {
            start = start.min(entry.name.start);
            end = end.max(entry.name.end);
        }
        // Taking all the names together is much quicker than taking each.
        let all = bytes.get(start..end).unwrap_or_default();
        if all.is_ascii()
            && let Ok(names) = str::from_utf8(all)
        {
            for entry in &mut entries {
                entry.name = entry.name.start - start..entry.name.end - start;
            }
            return Self { names: names.to_owned(), entries };
        }
        let mut names = String::new();
        for entry in &mut entries {
            let start = names.len();
            names.push_str(&String::from_utf8_lossy(&bytes[entry.name.clone()]));
            entry.name = start..names.len();
        }
        Self { names, entries }
    }
}

/// `bytes` reach past the tables and the names, and each entry's name is a place in them.
fn entries(bytes: &[u8], count: usize, endian: Endian, len: usize) -> Result<Vec<Listed>> {
    let are_end_to_end = names_are_end_to_end(bytes, count, endian);
    let mut entries = Vec::with_capacity(count);
    for index in 0..count {
        let name_at = table_word(bytes, index, endian);
        let Some(rest) = bytes.get(name_at..) else {
            return Err(Error::at(HEADER_SIZE + 4 * index, format!("entry {index}'s name lies past the end")));
        };
        let name = if are_end_to_end && index + 1 < count {
            &rest[..table_word(bytes, index + 1, endian) - 1 - name_at]
        } else {
            c_bytes(&rest[..rest.len().min(LONGEST_NAME)])
        };
        let start = table_word(bytes, count + index, endian);
        let size = table_word(bytes, 2 * count + index, endian);
        if size > 0 && start.saturating_add(size) > len {
            let name = String::from_utf8_lossy(name);
            let cause = format!("`{name}` needs {size} bytes from offset {start}, but the file has {len}");
            return Err(Error::at(HEADER_SIZE + 4 * (count + index), cause));
        }
        entries.push(Listed { name: name_at..name_at + name.len(), range: start..start + size });
    }
    Ok(entries)
}

/// Whether each name but the last ends just before the next, as in the game's packs. No end then needs a search.
fn names_are_end_to_end(bytes: &[u8], count: usize, endian: Endian) -> bool {
    if count == 0 {
        return false;
    }
    let first = table_word(bytes, 0, endian);
    let mut start = first;
    for index in 1..count {
        let next = table_word(bytes, index, endian);
        if next <= start || next - start > LONGEST_NAME || bytes.get(next - 1) != Some(&0) {
            return false;
        }
        start = next;
    }
    bytes.get(first..start).is_some_and(|names| memchr::memchr_iter(0, names).count() == count - 1)
}

/// One of the three tables' words, which are counted together.
#[inline(always)]
fn table_word(bytes: &[u8], index: usize, endian: Endian) -> usize {
    let (words, _) = bytes[HEADER_SIZE..].as_chunks();
    word(words[index], endian) as usize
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
        assert!(names(&[], b"").is_empty());
    }
}
