//! `typein lsp`: the Language Server Protocol, around `basic::editing`.

mod answers;
mod server;
mod transport;
mod values;

pub use server::serve;
