//! Works a machine as a person would: loads, types, and reports what the ROM does.
//!
//! `rom_events` turns stops at the ROM's addresses into events. Each observer (`transcript`,
//! `waiting`, `paper`, `activity`, `phase`, `cassette`, `debugger`) follows those with state of its
//! own. A `Session` holds them with the machine, and a `Script` answers it from lines of text.

mod activity;
mod cassette;
mod choice;
pub mod debugger;
mod debugging;
mod event;
mod file;
mod game;
pub mod glyphs;
pub mod keystrokes;
mod lookahead;
mod messages;
mod paper;
mod phase;
mod report;
mod rom_events;
mod script;
mod session;
mod settings;
pub mod sound;
mod start;
mod transcript;
mod trial;
mod typing;
mod typist;
mod waiting;

pub use cassette::{SaveFinder, SavedFile, Search, described};
pub use choice::reason_for_128k;
pub use event::Event;
pub use file::{File, OpenError};
pub use game::Game;
pub use messages::Messages;
pub use report::{Place, Report};
pub use rom_events::watched_addresses;
pub use script::{Ending, Hold, Line, Lines, Script};
pub use session::Session;
pub use settings::{Code, Settings, Software};
pub use start::StartError;
pub use typist::{HostKey, Typist};
pub use waiting::Wait;
