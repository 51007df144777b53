//! Numbers as text. Plain integer arithmetic keeps a long table fast, and knows no negative zero.

/// The decimals that programs get.
pub const DATA_PLACES: u8 = 4;

/// A sign, digits and a point, in ASCII.
pub struct Digits {
    bytes: [u8; 24],
    start: usize,
}

impl Digits {
    #[inline(always)]
    pub fn of_whole(number: i64) -> Self {
        Self::scaled(number, 0)
    }

    /// Rounded to so many decimals, less any zeros at their end if `is_trimmed`. `None` if it is huge or no number.
    #[inline(always)]
    pub fn of_figure(figure: f32, mut places: u8, is_trimmed: bool) -> Option<Self> {
        if figure.is_nan() || figure.abs() >= 1e12 {
            return None;
        }
        let exact = f64::from(figure) * f64::from(10u32.pow(places.into()));
        let mut scaled = (exact + 0.5f64.copysign(exact)) as i64;
        while is_trimmed && places > 0 && scaled % 10 == 0 {
            scaled /= 10;
            places -= 1;
        }
        Some(Self::scaled(scaled, places))
    }

    /// The last `places` digits of `scaled` are decimals. They are written from the last to the first.
    #[inline(always)]
    fn scaled(scaled: i64, places: u8) -> Self {
        let mut digits = Self { bytes: [0; _], start: 24 };
        let mut left = scaled.unsigned_abs();
        for _ in 0..places {
            left = digits.put_last_digit(left);
        }
        if places > 0 {
            digits.put(b'.');
        }
        left = digits.put_last_digit(left);
        while left > 0 {
            left = digits.put_last_digit(left);
        }
        if scaled < 0 {
            digits.put(b'-');
        }
        digits
    }

    /// Gives back the number without it.
    #[inline(always)]
    fn put_last_digit(&mut self, number: u64) -> u64 {
        self.put(b'0' + (number % 10) as u8);
        number / 10
    }

    #[inline(always)]
    fn put(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline]
    pub fn add_to(&self, text: &mut String) {
        for byte in self.as_bytes() {
            // The mask tells the compiler that it is ASCII.
            text.push(char::from(byte & 0x7F));
        }
    }
}
