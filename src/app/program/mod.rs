//! The program that is open, and its run.

pub mod answer_undo;
pub mod autosave;
pub mod cheats;
pub mod current;
pub mod history;
pub mod instructions;
pub mod opening;
pub mod quick_saves;
pub mod run;
pub mod watch;
