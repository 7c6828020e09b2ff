//! The values that the ROM takes for each use of a number.

use crate::basic::keyword::Keyword;
use crate::basic::parser::{Operand, Role, Statement};
use std::fmt;

const BYTE: f64 = 255.0;
const WORD: f64 = 65535.0;
const LAST_JUMP: f64 = 61439.0;

#[derive(Clone, Copy)]
enum Allowed {
    /// Once it is rounded.
    Whole(f64, f64),
    /// The same, whatever its sign.
    Size(f64),
    /// 0, 1, or 8 to leave things as they are.
    SwitchOrEight,
    Between(f64, f64),
    NotNegative,
    Positive,
    NotZero,
}

pub struct Limit {
    /// Such as `INK` or `the row for AT`.
    pub subject: String,
    allowed: Allowed,
}

impl Limit {
    pub fn of(operand: &Operand, statement: &Statement) -> Option<Self> {
        use Allowed::*;
        use Keyword::*;
        let whole = |subject: &str, allowed| Some(Self { subject: subject.into(), allowed });
        let (keyword, index) = match operand.role {
            _ if operand.is_text => return None,
            Role::Of(keyword, index) => (keyword, index),
            Role::Stream => return whole("the stream", Whole(0.0, 15.0)),
            Role::Divisor => return whole("the divisor", NotZero),
            Role::Subscript | Role::SliceEnd => return None,
        };
        // The printer ignores the row, and the lower screen grows to take it.
        let is_upper_screen = statement.keyword == Some(Print)
            && statement.operands.iter().all(|operand| operand.role != Role::Stream);
        let (part, allowed) = match (keyword, index) {
            (Ink | Paper, _) => ("colour", Whole(0.0, 9.0)),
            (Border, _) => ("colour", Whole(0.0, 7.0)),
            (Flash | Bright, _) => ("value", SwitchOrEight),
            (Inverse | Over, _) => ("value", Whole(0.0, 1.0)),
            (At, 0) if is_upper_screen => ("row", Size(21.0)),
            (At, 1) => ("column", Size(31.0)),
            (Plot | Point | Circle | Draw, 0) => ("x", Size(BYTE)),
            (Plot | Point | Circle | Draw, 1) => ("y", Size(175.0)),
            (Circle, 2) => ("radius", Size(87.0)),
            (Poke | Peek | Usr | Clear, 0) => ("address", Whole(0.0, WORD)),
            (Out | In, 0) => ("port", Whole(0.0, WORD)),
            (Poke | Out, 1) => ("value", Whole(-BYTE, BYTE)),
            (Pause | Randomize | Tab, _) => ("number", Whole(0.0, WORD)),
            (Restore, _) => ("line", Whole(0.0, WORD)),
            (GoTo | GoSub | Run, _) => ("line", Whole(0.0, LAST_JUMP)),
            (Chr, _) => ("code", Whole(0.0, BYTE)),
            (Beep, 0) => ("length", Whole(0.0, 10.0)),
            (Beep, 1) => ("pitch", Between(-60.0, 69.9)),
            (Sqr, _) => ("number", NotNegative),
            (Ln, _) => ("number", Positive),
            (Asn | Acs, _) => ("number", Between(-1.0, 1.0)),
            _ => return None,
        };
        whole(&format!("the {part} for {}", keyword.text()), allowed)
    }

    pub fn allows(&self, value: f64) -> bool {
        let rounded = (value + 0.5).floor();
        match self.allowed {
            Allowed::Whole(least, most) => (least..=most).contains(&rounded),
            Allowed::Size(most) => rounded.abs() <= most,
            Allowed::SwitchOrEight => [0.0, 1.0, 8.0].contains(&rounded),
            Allowed::Between(least, most) => (least..=most).contains(&value),
            Allowed::NotNegative => value >= 0.0,
            Allowed::Positive => value > 0.0,
            Allowed::NotZero => value != 0.0,
        }
    }

    /// Whether the ROM rounds it.
    pub fn is_whole(&self) -> bool {
        matches!(self.allowed, Allowed::Whole(..) | Allowed::Size(_) | Allowed::SwitchOrEight)
    }
}

/// It completes "it must be".
impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.allowed {
            Allowed::Whole(least, most) | Allowed::Between(least, most) => {
                write!(formatter, "from {least} to {most}")
            }
            Allowed::Size(most) => write!(formatter, "at most {most}"),
            Allowed::SwitchOrEight => write!(formatter, "0, 1 or 8"),
            Allowed::NotNegative => write!(formatter, "0 or more"),
            Allowed::Positive => write!(formatter, "more than 0"),
            Allowed::NotZero => write!(formatter, "other than 0"),
        }
    }
}
