//! Numbers as ASCII. Plain integer arithmetic keeps a long table fast, and knows no negative zero.

/// The decimals that programs get.
pub const DATA_PLACES: u8 = 4;

#[inline(always)]
pub fn put_whole(out: &mut String, number: i64) {
    put_scaled(out, number, 0, false);
}

/// Rounded to so many decimals, less any zeros at their end if `is_trimmed`. `None` if it is huge or no number.
#[inline(always)]
pub fn put_figure(out: &mut String, figure: f32, places: u8, is_trimmed: bool) -> Option<()> {
    if figure.is_nan() || figure.abs() >= 1e12 {
        return None;
    }
    put_scaled(out, scaled(figure, places), places.into(), is_trimmed);
    Some(())
}

/// Rounded to so many decimals, and without its point.
#[inline(always)]
pub fn scaled(figure: f32, places: u8) -> i64 {
    let scaled = f64::from(figure) * f64::from(10u32.pow(places.into()));
    (scaled + 0.5f64.copysign(scaled)) as i64
}

/// The last `places` digits of `scaled` are decimals.
#[inline(always)]
fn put_scaled(out: &mut String, scaled: i64, places: usize, is_trimmed: bool) {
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
        out.push('-');
    }
    while count > zeros {
        if count == places {
            out.push('.');
        }
        count -= 1;
        // The mask tells the compiler that it is ASCII.
        out.push(char::from(digits[count] & 0x7F));
    }
}
