//! The CPU alone, on a bus that notes every cycle.

mod bus;
mod disassembler;
mod fuse_vectors;
mod idle_loops;
mod in_the_machine;
mod interrupts;
mod long_runs;
mod single_step_vectors;
mod stack;
mod translated;

use std::path::{Path, PathBuf};

/// The public vectors are not part of the project. Z80_VECTORS names their folder.
fn vector_file(name: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/z80-vectors");
    std::env::var_os("Z80_VECTORS").map_or_else(beside, PathBuf::from).join(name)
}
