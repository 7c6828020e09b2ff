//! The ZX Spectrum 48K as plain, cloneable, deterministic data.

mod bus;
mod deck;
mod exchange;
mod extra_state;
mod hardware;
pub mod keyboard;
mod machine;
pub mod memory;
pub mod picture;
mod printer;
pub mod rom;
pub mod sysvar;
pub mod tape;
pub mod timing;
mod video;

pub use bus::Watches;
pub use deck::Deck;
pub use hardware::{Joystick, Peripherals, SpeakerEdge};
pub use machine::{Machine, Stop};
pub use printer::{PAPER_WIDTH, PaperRow};
