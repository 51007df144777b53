//! A CSV line of mere words and short numbers. It needs no writer, and goes several times as fast without.
//!
//! A number is written with all its digits, and then cut to those that are wanted. A loop over them would be slow, as
//! the processor cannot guess where it ends.

use super::digits::{DATA_PLACES, scaled};
use super::rows::Value;

/// The first number that has five digits, and also what the decimals count up to.
const SHORT: u64 = 10u64.pow(DATA_PLACES as u32);
const ROOM: usize = 512;

/// Each method gives `None` for what is not bare, or does not fit.
pub struct BareLine {
    bytes: [u8; ROOM],
    len: usize,
}

impl BareLine {
    pub fn new() -> Self {
        Self { bytes: [0; ROOM], len: 0 }
    }

    /// With its line end.
    pub fn of(&mut self, values: &[Value]) -> Option<&[u8]> {
        self.len = 0;
        for value in values {
            match *value {
                Value::Name(word) | Value::Codes(&[word]) => self.word(word.as_bytes())?,
                Value::Count(count) => self.whole(count as u64)?,
                Value::Figure(Some(figure)) => self.figure(figure)?,
                Value::Figure(None) | Value::Codes([]) => {}
                Value::Codes(_) => return None,
            }
            self.mark(b',', true)?;
        }
        let line = &mut self.bytes[..self.len];
        *line.last_mut()? = b'\n';
        Some(line)
    }

    /// One in which neither CSV nor a spreadsheet sees anything special.
    #[inline(always)]
    fn word(&mut self, word: &[u8]) -> Option<()> {
        self.bytes.get_mut(self.len..self.len + word.len())?.copy_from_slice(word);
        // A formula starts before the letters. From the dash on, ASCII has no comma, quote or space.
        let is_bare = *word.first()? >= b'A' && word.iter().all(|byte| matches!(byte, b'-'..=b'z'));
        self.len += word.len();
        is_bare.then_some(())
    }

    #[inline(always)]
    fn whole(&mut self, number: u64) -> Option<()> {
        if number >= SHORT {
            return None;
        }
        let digits = four_digits(number as u32);
        let zeros = (digits | 1).leading_zeros() / 8;
        self.digits(digits << (8 * zeros), 4 - zeros)
    }

    #[inline(always)]
    fn figure(&mut self, figure: f32) -> Option<()> {
        if figure.is_nan() {
            return None;
        }
        let scaled = scaled(figure, DATA_PLACES);
        self.mark(b'-', scaled < 0)?;
        self.whole(scaled.unsigned_abs() / SHORT)?;
        let decimals = four_digits((scaled.unsigned_abs() % SHORT) as u32);
        self.mark(b'.', decimals != 0)?;
        self.digits(decimals, 4 - decimals.trailing_zeros() / 8)
    }

    /// The first so many.
    #[inline(always)]
    fn digits(&mut self, digits: u32, count: u32) -> Option<()> {
        let place = self.bytes.get_mut(self.len..)?.first_chunk_mut()?;
        *place = (digits | u32::from_be_bytes(*b"0000")).to_be_bytes();
        self.len += count as usize;
        Some(())
    }

    #[inline(always)]
    fn mark(&mut self, mark: u8, is_wanted: bool) -> Option<()> {
        *self.bytes.get_mut(self.len)? = mark;
        self.len += usize::from(is_wanted);
        Some(())
    }
}

/// A digit in each byte, with the thousands in the highest.
#[inline(always)]
fn four_digits(number: u32) -> u32 {
    // Two pairs of digits are split at once. Below 100, × 103 ÷ 1024 is ÷ 10.
    let pairs = ((number / 100) << 16) | (number % 100);
    let tens = ((pairs * 103) >> 10) & 0x000F_000F;
    (tens << 8) | (pairs - 10 * tens)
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
