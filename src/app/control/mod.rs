//! What changes the app's state: an input, an action, or the passing of time.

mod debugger_commands;
mod menu_pages;
mod pasting;
pub mod perform;
pub mod routing;
pub mod tick;
pub mod versions;
