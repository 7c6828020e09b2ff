//! Translates the busy parts of the ROM into Rust, which `src/spectrum/rom/translated.rs` takes in.
//!
//! It knows nothing of what an instruction does: each becomes a call of the interpreter's own code.

mod decode;
mod emit;
mod profile;
mod regions;

pub enum Purpose {
    Release,
    Web,
    Testing,
}

pub fn translate(image: &[u8], image_128k: &[u8], profile: &str, purpose: Purpose) -> String {
    // More is faster, and takes longer to build. A page must also be quick to download.
    let largest_total = match purpose {
        Purpose::Release => 17_000,
        Purpose::Web => 9000,
        Purpose::Testing => 5000,
    };
    let profile = profile::Profile::read(profile);
    emit::source(
        &regions::Rom { image, other_image: image_128k, profile: &profile, largest_total }
            .regions(),
    )
}
