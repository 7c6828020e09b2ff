//! Works a machine as a person would: loads, types, and reports what the ROM does.
//!
//! An [`OpenProgram`] starts a [`Session`], which holds the machine with its `observers`, its `tapes`
//! and its `debugger`. `typing` gives it keys and lines, and `bookmarks` those of an earlier version.

pub mod bookmarks;
pub mod debugger;
mod event;
pub mod glyphs;
mod messages;
mod notice;
mod observers;
mod opening;
mod pointing;
mod report;
mod session;
pub mod sound;
mod tapes;
mod typing;

pub use event::Event;
pub use messages::Messages;
pub use notice::{Level, Notice};
pub use observers::rom_events::{watched_addresses, watched_in_editor};
pub use observers::waiting::Wait;
pub use opening::file::{File, OpenError};
pub use opening::game::Game;
pub use opening::identity::Identity;
pub use opening::model_detection::reason_for_128k;
pub use opening::program::OpenProgram;
pub use opening::settings::{Code, Settings, Software};
pub use opening::start::StartError;
pub use pointing::pointing_at;
pub use report::{Place, Report};
pub use session::Session;
pub use tapes::saves::{SaveStore, SavedFile, StoredSave, described};
pub use tapes::sides::{Folder, Side, Sides};
pub use typing::script::{Ending, Hold, Line, Lines, Script};
pub use typing::typist::{HostKey, Typist};
pub use typing::{keystrokes, lines};
