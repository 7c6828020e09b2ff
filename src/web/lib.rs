//! typein for the page in `web`: the app and the analysis, as JavaScript calls them.
//!
//! A value with parts crosses as JSON, whose types are in `web/page/protocol.ts`.

mod editor;
mod keys;
mod page;
mod player;
mod storage;

pub use editor::Editor;
pub use player::Player;
