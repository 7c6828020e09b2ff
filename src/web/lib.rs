//! typein for the page in `web`: the app and the analysis, as JavaScript calls them.
//!
//! The build writes the TypeScript for every type and function that crosses, in `web/generated`.

mod editor;
mod files;
mod keys;
mod menu;
mod news;
mod palette;
mod player;
mod program;
mod storage;
mod tapes;
mod wording;

pub use editor::Editor;
pub use player::Player;
