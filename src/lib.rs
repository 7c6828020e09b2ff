pub mod spectrum;
pub mod z80;
