//! All that a person sees and presses: inputs in, and pixels and samples out.
//!
//! It touches no device, file or clock. A front end hands in its [`Services`], gives each
//! [`Input`] to [`App::handle`], and calls [`App::tick`] and [`App::draw`] fifty times a second.

mod action;
mod actions;
pub mod audio;
mod card;
mod controls;
mod debugging;
mod handling;
mod history;
mod input;
mod keeping;
mod keyboard;
mod menus;
mod opening;
mod overlay;
mod pace;
mod paste;
mod pokes;
mod preferences;
mod program;
mod retake;
mod running;
mod services;
mod speed;
mod state;
mod watch;

pub use action::{Action, Sheet};
pub use controls::Stick;
pub use input::{Input, Key};
pub use opening::{Opened, open};
pub use overlay::{Canvas, Overlay};
pub use preferences::Preferences;
pub use program::{CodeFile, Identity, Program};
pub use services::{Desktop, Kept, Product, Services, Slot, Stamp, Storage};
pub use speed::Speed;
pub use state::{App, Options};
