//! The ROM's five-byte numbers.

use std::fmt;

pub const SIZE: usize = 5;
const EXPONENT_BIAS: i32 = 128;
const MANTISSA_BITS: i32 = 32;
const SIGN: u32 = 1 << 31;

/// Either 0, sign, low, high, 0 for a whole number, or an exponent and a mantissa.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number(pub [u8; SIZE]);

impl Number {
    pub fn at_start_of(bytes: &[u8]) -> Option<Self> {
        bytes.first_chunk().copied().map(Self)
    }

    /// The nearest number, or `None` if it is too big.
    pub fn nearest(value: f64) -> Option<Self> {
        let size = value.abs();
        if size <= u16::MAX.into() && size.fract() == 0.0 {
            let [low, high, sign, _] = (value as i32).to_le_bytes();
            return Some(Self([0, sign, low, high, 0]));
        }
        const F64_BIAS: i32 = 1022;
        let mut exponent = (size.to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i32 - F64_BIAS;
        if exponent + EXPONENT_BIAS < 1 {
            return Some(Self::default());
        }
        let mut mantissa = (size * 2f64.powi(MANTISSA_BITS - exponent)).round() as u64;
        if mantissa >> MANTISSA_BITS != 0 {
            (mantissa, exponent) = (mantissa >> 1, exponent + 1);
        }
        // The mantissa's top bit is always set, so the sign takes its place.
        let [a, b, c, d] =
            (mantissa as u32 & !SIGN | if value < 0.0 { SIGN } else { 0 }).to_be_bytes();
        Some(Self([u8::try_from(exponent + EXPONENT_BIAS).ok()?, a, b, c, d]))
    }

    /// The correctly rounded value of a decimal literal.
    pub fn exact(digits: &[u8]) -> Option<Self> {
        Self::nearest(str::from_utf8(digits).ok()?.replace(' ', "").parse().ok()?)
    }

    pub fn value(self) -> f64 {
        match self.0 {
            [0, sign, low, high, _] => {
                let whole = f64::from(u16::from_le_bytes([low, high]));
                if sign == 0 { whole } else { whole - 65536.0 }
            }
            [exponent, mantissa @ ..] => {
                let mantissa = u32::from_be_bytes(mantissa);
                let scale = 2f64.powi(i32::from(exponent) - EXPONENT_BIAS - MANTISSA_BITS);
                f64::from(mantissa | SIGN) * if mantissa & SIGN == 0 { scale } else { -scale }
            }
        }
    }
}

/// Eight significant digits, as PRINT gives.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rounded: f64 = format!("{:.7e}", self.value()).parse().unwrap_or_default();
        if rounded == 0.0 || (1e-5..1e8).contains(&rounded.abs()) {
            write!(formatter, "{rounded}")
        } else {
            write!(formatter, "{rounded:E}")
        }
    }
}
