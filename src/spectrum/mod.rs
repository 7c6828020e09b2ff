//! A ZX Spectrum as plain, cloneable, deterministic data.

mod buses;
mod contention;
mod devices;
mod display;
mod extra_state;
mod hardware;
mod machine;
pub mod memory;
mod model;
pub mod rom;
mod running;
mod state_codec;
pub mod timing;

pub use buses::watches::Watches;
pub use devices::deck::Deck;
pub use devices::printer::{PAPER_WIDTH, PaperRow};
pub use devices::replay::{InputFrame, Replay, ReplayEnd};
pub use devices::sound_chip::{ChipWrite, SoundChip};
pub use devices::{keyboard, tape};
pub use display::picture;
pub use hardware::{Joystick, Peripherals, SpeakerEdge};
pub use machine::Machine;
pub use model::{Model, Parts};
pub use rom::{names, sysvar};
pub use running::Stop;
