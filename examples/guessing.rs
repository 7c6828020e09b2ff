//! Plays a guessing game that runs on a Spectrum, by reading what it prints and typing answers.
//!
//! Usage: `cargo run --example guessing`

use typein::{Ending, Spectrum};

const GAME: &str = r#"
10 LET n=1+INT (RND*1000)
20 INPUT "Guess? ";g
30 IF g<>n THEN PRINT ("Higher" AND g<n)+("Lower" AND g>n): GO TO 20
40 PRINT "Yes!"
"#;

fn main() -> Result<(), typein::Error> {
    let mut spectrum = Spectrum::from_listing(GAME)?;
    let (mut lowest, mut highest) = (1, 1000);
    loop {
        let guess = (lowest + highest) / 2;
        spectrum.type_line(&guess.to_string());
        let (ending, text) = (spectrum.run(), spectrum.take_text());
        print!("{text}");
        if ending != Ending::NoMoreInput {
            return Ok(());
        } else if text.contains("Higher") {
            lowest = guess + 1;
        } else {
            highest = guess - 1;
        }
    }
}
