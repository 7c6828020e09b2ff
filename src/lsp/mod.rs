//! `typein lsp`: version 3.17 of the Language Server Protocol, around `basic::editing`.

mod answers;
mod client;
mod protocol;
mod server;
mod transport;
mod values;

pub use server::serve;
