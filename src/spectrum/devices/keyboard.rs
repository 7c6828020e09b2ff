//! The 40 keys and their matrix.

/// The unshifted keys of each half-row, from bit 0. Two control codes stand for the shifts.
const HALF_ROWS: [&[u8; 5]; 8] =
    [b"\x01zxcv", b"asdfg", b"qwert", b"12345", b"09876", b"poiuy", b"\nlkjh", b" \x02mnb"];
/// The same, as they lie on the case.
pub const ROWS: [&[u8; 10]; 4] =
    [b"1234567890", b"qwertyuiop", b"asdfghjkl\n", b"\x01zxcvbnm\x02 "];
const KEYS_IN_HALF_ROW: u8 = 5;
const HALF_ROW_MASK: u8 = 0x1F;

/// A set of keys that are down together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const CAPS_SHIFT: Self = Self::marked(1);
    pub const SYMBOL_SHIFT: Self = Self::marked(2);
    pub const SHIFTS: Self = Self::CAPS_SHIFT.with(Self::SYMBOL_SHIFT);
    pub const ENTER: Self = Self::marked(b'\n');
    pub const SPACE: Self = Self::marked(b' ');
    pub const BREAK: Self = Self::SPACE.with(Self::CAPS_SHIFT);

    /// The key that bears this digit or letter, or no key.
    pub const fn marked(mark: u8) -> Self {
        let mut index = 0;
        while index < HALF_ROWS.len() * KEYS_IN_HALF_ROW as usize {
            let (row, bit) = (index / KEYS_IN_HALF_ROW as usize, index % KEYS_IN_HALF_ROW as usize);
            if HALF_ROWS[row][bit] == mark.to_ascii_lowercase() {
                return Self(1 << index);
            }
            index += 1;
        }
        Self::NONE
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    fn half_row(self, row: u8) -> u8 {
        (self.0 >> (row * KEYS_IN_HALF_ROW)) as u8 & HALF_ROW_MASK
    }

    /// Bits 0 to 4 of port FE. Each low bit of `selector` selects a half-row; 0 is a key down.
    pub(in crate::spectrum) fn read(self, selector: u8) -> u8 {
        if self == Self::NONE {
            return HALF_ROW_MASK;
        }
        // There are no diodes: a held key joins its row to its column, and so on from there.
        let mut columns = 0;
        loop {
            let reached = (0..8)
                .filter(|&row| selector & (1 << row) == 0 || self.half_row(row) & columns != 0)
                .fold(0, |reached, row| reached | self.half_row(row));
            if reached == columns {
                return !columns & HALF_ROW_MASK;
            }
            columns = reached;
        }
    }
}
