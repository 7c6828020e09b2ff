//! A ZX Spectrum as plain, cloneable, deterministic data.

mod bus;
mod deck;
mod exchange;
mod extra_state;
mod hardware;
pub mod keyboard;
mod machine;
pub mod memory;
mod model;
pub mod names;
pub mod picture;
mod printer;
mod replay;
pub mod rom;
mod running;
mod snow;
mod sound_chip;
pub mod sysvar;
pub mod tape;
pub mod timing;
mod translated;
mod translated_bus;
mod video;
mod watches;

pub use deck::Deck;
pub use hardware::{Joystick, Peripherals, SpeakerEdge};
pub use machine::Machine;
pub use model::Model;
pub use printer::{PAPER_WIDTH, PaperRow};
pub use replay::{InputFrame, Replay, ReplayEnd};
pub use running::Stop;
pub use sound_chip::{ChipWrite, SoundChip};
pub use watches::Watches;
