//! All that a person sees and presses: inputs in, and pixels and samples out.
//!
//! It touches no device, file or clock. A front end hands in its [`Services`], gives each
//! [`Input`] to [`App::handle`], and calls [`App::tick`] and [`App::draw`] fifty times a second.
//!
//! `state` lasts as long as the window, and holds the `program` that is open, which holds its run.
//! `control` changes them, and `overlay` shows them.

mod action;
mod application;
pub mod audio;
mod control;
mod input;
mod overlay;
mod pace;
mod preferences;
mod program;
mod services;
mod state;

pub use action::{Action, Page, Question, REWIND_KEY};
pub use application::App;
pub use input::controls::Stick;
pub use input::event::{Input, Key};
pub use overlay::{Canvas, Entry, Menu, Overlay, Prompt, StatusLines, Thumbnail};
pub use pace::Speed;
pub use preferences::{Preferences, ProgramSettings};
pub use program::opening::{Opened, ProgramSource};
pub use services::{
    Autosave, Autosaves, CodeFile, Config, Desktop, Files, OutputKind, Outputs, QuickSaveKey,
    QuickSaves, Services, Slot, Stamp,
};
pub use state::{Delegate, Options};
