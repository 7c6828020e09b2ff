//! How fast a machine is meant to run beside a real one.

use std::fmt;
use std::str::FromStr;

const SLOWEST: f64 = 0.01;
const FASTEST: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Times(f64),
    Max,
    /// True speed, except while the program only computes.
    Auto,
}

impl Speed {
    pub const TRUE: Self = Self::Times(1.0);
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "max" => Ok(Self::Max),
            "auto" => Ok(Self::Auto),
            number => match number.trim_end_matches('x').parse() {
                Ok(factor @ SLOWEST..=FASTEST) => Ok(Self::Times(factor)),
                _ => Err(format!(
                    "give max, auto, or a multiple of true speed from {SLOWEST} to {FASTEST}"
                )),
            },
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(factor) => write!(formatter, "{factor}x"),
            Self::Max => write!(formatter, "max"),
            Self::Auto => write!(formatter, "auto"),
        }
    }
}
