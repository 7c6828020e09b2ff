//! The bits of F.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub const PARITY: u8 = 0x04;
pub const HALF: u8 = 0x10;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;
/// Undocumented bits 5 and 3, which mostly copy the result's.
pub const COPIED: u8 = 0x28;
