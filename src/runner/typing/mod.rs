//! Gives a session its keys and lines, from a person or from a script.

pub mod keystrokes;
pub mod lines;
pub mod lookahead;
pub mod script;
pub mod typist;
