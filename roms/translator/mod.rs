//! Translates the busy parts of the ROM into Rust, which `src/spectrum/translated.rs` takes in.
//!
//! It knows nothing of what an instruction does: each becomes a call of the interpreter's own code.

mod decode;
mod emit;
mod profile;
mod regions;

pub fn translate(image: &[u8], image_128k: &[u8], profile: &str) -> String {
    let profile = profile::Profile::read(profile);
    emit::source(&regions::Rom { image, other_image: image_128k, profile: &profile }.regions())
}
