//! A CSV line of mere words and short numbers. It needs no writer, and goes several times as fast without.
//!
//! A number is written with all its digits, and then cut to those that are wanted. A loop over them would be slow, as
//! the processor cannot guess where it ends.

use super::digits::{DATA_PLACES, scaled};
use super::rows::Value;

/// The first number that has five digits, and also what the decimals count up to.
const SHORT: u64 = 10u64.pow(DATA_PLACES as u32);
const ROOM: usize = 512;
/// The room that any number is written in.
const NUMBER: usize = 16;
/// A word's letters are checked so many at a time.
const LETTERS: usize = 32;

pub struct BareLine {
    bytes: [u8; ROOM],
}

impl BareLine {
    pub fn new() -> Self {
        Self { bytes: [0; ROOM] }
    }

    /// With its line end. `None` if a value is not bare, or the line does not fit.
    pub fn of(&mut self, values: &[Value]) -> Option<&[u8]> {
        let mut len = 0;
        for value in values {
            let room = self.bytes.get_mut(len..)?;
            len += match *value {
                Value::Name(text) | Value::Codes(&[text]) => word(text.as_bytes(), room)?,
                Value::Count(count) => whole(count, room.first_chunk_mut()?)?,
                Value::Figure(Some(number)) => figure(number, room.first_chunk_mut()?)?,
                Value::Figure(None) | Value::Codes([]) => 0,
                Value::Codes(_) => return None,
            };
            *self.bytes.get_mut(len)? = b',';
            len += 1;
        }
        let line = &mut self.bytes[..len];
        *line.last_mut()? = b'\n';
        Some(line)
    }
}

/// Writes one in which neither CSV nor a spreadsheet sees anything special. Like the next two, it gives the length.
#[inline(always)]
fn word(word: &[u8], room: &mut [u8]) -> Option<usize> {
    let room = room.get_mut(..word.len().next_multiple_of(LETTERS))?;
    let (groups, _) = room.as_chunks_mut::<LETTERS>();
    *groups.last_mut()? = [b'A'; LETTERS];
    room[..word.len()].copy_from_slice(word);
    // A formula starts before the letters. From the dash on, ASCII has no comma, quote or space.
    let mut is_bare = word[0] >= b'A';
    let (groups, _) = room.as_chunks::<LETTERS>();
    for group in groups {
        for letter in group {
            is_bare &= matches!(letter, b'-'..=b'z');
        }
    }
    is_bare.then_some(word.len())
}

#[inline(always)]
fn whole(number: usize, room: &mut [u8; NUMBER]) -> Option<usize> {
    let [digits, _] = eight_digits((number as u64).checked_mul(SHORT)?)?;
    Some(put_whole(digits, room))
}

#[inline(always)]
fn figure(figure: f32, room: &mut [u8; NUMBER]) -> Option<usize> {
    if figure.is_nan() {
        return None;
    }
    let scaled = scaled(figure, DATA_PLACES);
    let [digits, decimals] = eight_digits(scaled.unsigned_abs())?;
    room[0] = b'-';
    let mut len = usize::from(scaled < 0);
    len += put_whole(digits, &mut room[len..]);
    room[len] = b'.';
    put_digits(decimals, &mut room[len + 1..]);
    Some(len + usize::from(decimals != 0) + 4 - decimals.trailing_zeros() as usize / 8)
}

/// Without the zeros before it.
#[inline(always)]
fn put_whole(digits: u32, room: &mut [u8]) -> usize {
    let zeros = (digits | 1).leading_zeros() / 8;
    put_digits(digits << (8 * zeros), room);
    4 - zeros as usize
}

#[inline(always)]
fn put_digits(digits: u32, room: &mut [u8]) {
    room[..4].copy_from_slice(&(digits | u32::from_be_bytes(*b"0000")).to_be_bytes());
}

/// The first four and the last four, with a digit in each byte and the first in the highest. `None` if it has more.
#[inline(always)]
fn eight_digits(number: u64) -> Option<[u32; 2]> {
    if number >= SHORT * SHORT {
        return None;
    }
    // Each step splits all the parts at once. × 5243 ÷ 2¹⁹ is ÷ 100 below 10,000, and × 103 ÷ 2¹⁰ is ÷ 10 below 100.
    let fours = ((number / SHORT) << 32) | (number % SHORT);
    let hundreds = ((fours * 5243) >> 19) & 0x7F_0000_007F;
    let pairs = (hundreds << 16) | (fours - 100 * hundreds);
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = (tens << 8) | (pairs - 10 * tens);
    Some([(digits >> 32) as u32, digits as u32])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::table::digits::put_figure;

    fn line(values: &[Value]) -> Option<String> {
        Some(String::from_utf8(BareLine::new().of(values)?.to_vec()).unwrap())
    }

    #[test]
    fn a_bare_line_has_the_digits_of_any_other() {
        let figures = [0.0, -0.00004, -0.0005, 100.0, 9.99996, 9999.5].map(|figure| Value::Figure(Some(figure)));
        assert_eq!(line(&figures).unwrap(), "0,0,-0.0005,100,10,9999.5\n");
        let others =
            [Value::Name("Wait1"), Value::Count(0), Value::Count(1020), Value::Figure(None), Value::Codes(&[])];
        assert_eq!(line(&others).unwrap(), "Wait1,0,1020,,\n");
        for step in -20_000..20_000 {
            for figure in [step as f32 * 0.0001, step as f32 * 0.4999] {
                let mut wanted = String::new();
                put_figure(&mut wanted, figure, DATA_PLACES, true).unwrap();
                assert_eq!(line(&[Value::Figure(Some(figure))]), Some(wanted + "\n"));
            }
        }
    }

    #[test]
    fn what_is_long_or_special_is_left_to_the_writer() {
        for figure in [10_000.0, -1e30, f32::INFINITY, f32::NAN] {
            assert_eq!(line(&[Value::Figure(Some(figure))]), None);
        }
        for name in ["", "=1", "-1", "@a", "a,b", "a\"b", "a b", "剣", &"a".repeat(ROOM)] {
            assert_eq!(line(&[Value::Name(name)]), None, "{name}");
        }
        assert_eq!(line(&[Value::Count(10_000)]), None);
    }
}
