//! What typein draws over and around the Spectrum's picture. It only reads the machine.

mod canvas;
mod card;
mod help;
mod layers;
mod menu;
mod panel;
mod panel_rows;
mod paper;
mod prompt;
mod scene;
mod status;
mod words;

pub use canvas::Canvas;
pub use layers::Overlay;
pub use menu::{Entry, Menu, Thumbnail};
pub use prompt::Prompt;
pub(super) use prompt::key_names;
pub(super) use scene::Scene;
pub use status::StatusLines;
