//! The program itself, as scripts use it.

mod answers;
mod build;
mod files;
mod outputs;
mod released;
mod run;
mod shipping;
mod writing_basic;

use crate::support::Desk;

fn desk_with(listing: &str) -> Desk {
    Desk::new().with("a.bas", listing)
}
