//! The program itself, as scripts use it.

mod answers;
mod backups;
mod build;
mod files;
mod info;
mod outputs;
mod released;
#[cfg(unix)]
mod rewriting;
mod run;
mod shipping;
mod writing_basic;

use crate::support::Desk;

fn desk_with(listing: &str) -> Desk {
    Desk::new().with("a.bas", listing)
}
