//! What is on the ports. A device runs late, and catches up when it is touched.

pub mod deck;
pub mod keyboard;
pub mod printer;
pub mod replay;
pub mod sound_chip;
pub mod tape;
