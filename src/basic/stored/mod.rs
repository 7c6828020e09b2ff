//! BASIC as the ROM keeps it in memory.

pub mod capitals;
pub mod charset;
pub mod editor_128k;
pub mod evaluation;
pub mod keyword;
pub mod number;
pub mod program;
pub mod tokens;
pub mod variables;
pub mod workspace;
