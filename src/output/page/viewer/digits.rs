//! Lists of whole numbers that change smoothly from shot to shot, as short text.
//!
//! Each number is forecast to keep its speed, and only the miss is written, in base-64 digits of five bits. A digit of
//! 32 or more says that another follows. A miss's lowest bit is its sign, and minus zero begins a run of zeros.

use crate::base::units::Vec3;
use crate::output::table::digits::scaled;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The code of minus zero. The code after it is a count of zeros.
const ZEROS: u64 = 1;

/// A number to so many decimals and without its point, within what a script's 32-bit arrays hold.
#[inline]
pub fn quantized(value: f32, places: u8) -> i64 {
    const LARGEST: i64 = 1_000_000_000;
    scaled(value, places).clamp(-LARGEST, LARGEST)
}

/// A length, as finely as tables print it.
#[inline]
pub fn hundredths(value: f32) -> i64 {
    quantized(value, 2)
}

#[inline]
pub fn place_numbers(place: Vec3) -> [i64; 3] {
    [hundredths(place.x), hundredths(place.y), hundredths(place.z)]
}

#[inline(always)]
fn put_code(mut code: u64, digits: &mut String) {
    while code > 31 {
        digits.push(DIGITS[32 + (code & 31) as usize].into());
        code >>= 5;
    }
    digits.push(DIGITS[code as usize].into());
}

#[inline(always)]
fn put_zeros(count: u64, digits: &mut String) {
    if count > 2 {
        put_code(ZEROS, digits);
        put_code(count, digits);
    } else {
        for _ in 0..count {
            put_code(0, digits);
        }
    }
}

#[derive(Default)]
pub struct Series {
    last: Vec<i64>,
    before_last: Vec<i64>,
}

impl Series {
    fn forecast(&self, place: usize) -> i64 {
        match (self.last.get(place), self.before_last.get(place)) {
            (Some(last), Some(before_last)) => 2 * last - before_last,
            (Some(last), None) => *last,
            (None, _) => 0,
        }
    }

    /// The digits of the next shot's numbers.
    pub fn next(&mut self, numbers: Vec<i64>) -> String {
        let mut digits = String::with_capacity(numbers.len());
        let mut zeros = 0;
        for (place, number) in numbers.iter().enumerate() {
            let miss = number - self.forecast(place);
            if miss == 0 {
                zeros += 1;
                continue;
            }
            put_zeros(zeros, &mut digits);
            zeros = 0;
            put_code(miss.unsigned_abs() * 2 + u64::from(miss < 0), &mut digits);
        }
        put_zeros(zeros, &mut digits);
        self.before_last = std::mem::replace(&mut self.last, numbers);
        digits
    }
}
