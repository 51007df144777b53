//! Numbers as ASCII. Plain integer arithmetic keeps a long table fast, and knows no negative zero.

/// The decimals that programs get.
pub const DATA_PLACES: u8 = 4;

/// Where the digits go.
pub trait Ascii {
    fn put(&mut self, byte: u8);
}

impl Ascii for Vec<u8> {
    #[inline(always)]
    fn put(&mut self, byte: u8) {
        self.push(byte);
    }
}

impl Ascii for String {
    #[inline(always)]
    fn put(&mut self, byte: u8) {
        // The mask tells the compiler that it is ASCII.
        self.push(char::from(byte & 0x7F));
    }
}

#[inline(always)]
pub fn put_whole(out: &mut impl Ascii, number: i64) {
    put_scaled(out, number, 0, false);
}

/// Rounded to so many decimals, less any zeros at their end if `is_trimmed`. `None` if it is huge or no number.
#[inline(always)]
pub fn put_figure(out: &mut impl Ascii, figure: f32, places: u8, is_trimmed: bool) -> Option<()> {
    if figure.is_nan() || figure.abs() >= 1e12 {
        return None;
    }
    let scaled = f64::from(figure) * f64::from(10u32.pow(places.into()));
    put_scaled(out, (scaled + 0.5f64.copysign(scaled)) as i64, places.into(), is_trimmed);
    Some(())
}

/// The last `places` digits of `scaled` are decimals.
#[inline(always)]
fn put_scaled(out: &mut impl Ascii, scaled: i64, places: usize, is_trimmed: bool) {
    // From the last digit to the first.
    let mut digits = [b'0'; 24];
    let mut count = 0;
    let mut left = scaled.unsigned_abs();
    while left > 0 || count <= places {
        digits[count] = b'0' + (left % 10) as u8;
        left /= 10;
        count += 1;
    }
    let mut zeros = 0;
    while is_trimmed && zeros < places && digits[zeros] == b'0' {
        zeros += 1;
    }
    if scaled < 0 {
        out.put(b'-');
    }
    while count > zeros {
        if count == places {
            out.put(b'.');
        }
        count -= 1;
        out.put(digits[count]);
    }
}
