//! Operates a machine as a person would: loads, types, and watches the ROM for what it does.

mod attention;
mod cassette;
pub mod debugger;
pub mod glyphs;
pub mod history;
pub mod keystrokes;
mod paper;
mod report;
pub mod script;
mod session;
pub mod sound;
mod speed;
mod start;
mod transcript;
mod typist;
mod watching;

pub use attention::Wait;
pub use cassette::{Archive, Search};
pub use report::Report;
pub use session::{Event, Session};
pub use speed::Speed;
pub use start::{Settings, Software, StartError};
pub use typist::{HostKey, Typist};
