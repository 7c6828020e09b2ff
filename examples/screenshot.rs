//! Runs a listing, a tape or a snapshot for ten Spectrum seconds, and writes its screen as a PNG.
//!
//! Usage: `cargo run --example screenshot -- game.tzx game.png`

use typein::{Settings, Spectrum};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, program, picture] = &arguments[..] else {
        return Err("give a program, and a name for its picture".into());
    };
    let mut spectrum = Spectrum::open(program, &std::fs::read(program)?, &Settings::default())?;
    let ending = spectrum.run_for(10.0);
    std::fs::write(picture, spectrum.screenshot_png())?;
    println!("{ending:?}");
    Ok(())
}
