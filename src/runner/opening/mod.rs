//! From software and its settings to a session that is running it.

pub mod file;
pub mod game;
pub mod identity;
pub mod model_detection;
mod model_trial;
pub mod program;
pub mod settings;
pub mod start;
