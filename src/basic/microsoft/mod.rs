use super::{Diagnostics, Source, Tokenized};
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Columns { #[value(name="32")] Wrapped, #[value(name="64")] Narrow }
pub struct Converted { pub text: Option<String>, pub diagnostics: Diagnostics }
pub fn convert(_: &Source, _: Columns) -> Converted { todo!() }
pub fn tokenize(_: &Source, _: Columns) -> Tokenized { todo!() }
