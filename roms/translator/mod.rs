//! Translates the busy parts of the ROMs into Rust, which `src/spectrum/rom/translated.rs` takes in.
//!
//! It knows nothing of what an instruction does: each becomes a call of the interpreter's own code.

mod code;
mod decode;
mod emit;
mod profile;
mod regions;

pub use code::Code;

pub enum Purpose {
    Release,
    Web,
    Testing,
}

pub fn translate(code: &Code, profile: &str, purpose: Purpose) -> String {
    // More is faster, and takes longer to build. A page must also be quick to download.
    let largest_total = match purpose {
        Purpose::Release => 19_000,
        Purpose::Web => 12_000,
        Purpose::Testing => 5000,
    };
    let profile = profile::Profile::read(profile);
    emit::source(&regions::Rom { code, profile: &profile, largest_total }.regions())
}
