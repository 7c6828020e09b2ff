//! A piece of Sinclair BASIC, which knows when it needs brackets.

/// How tightly a piece of Sinclair code holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
    /// A function with its operand.
    Prefix,
    Whole,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub binding: Binding,
    /// Whether it is known not to be in the ROM's form for small whole numbers, unless it is 0.
    pub is_floating: bool,
    /// Whether it matters when, or how often, it is worked out.
    pub is_volatile: bool,
}

impl Code {
    pub fn new(text: impl Into<String>, binding: Binding, parts: &[&Code]) -> Self {
        Self {
            text: text.into(),
            binding,
            is_floating: false,
            is_volatile: parts.iter().any(|part| part.is_volatile),
        }
    }

    pub fn whole(text: impl Into<String>) -> Self {
        Self::new(text, Binding::Whole, &[])
    }

    pub fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }

    /// In brackets, unless it holds together at least this tightly.
    pub fn bound(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }

    pub fn after(&self, keyword: &str) -> Self {
        Self::new(format!("{keyword} {}", self.bound(Binding::Prefix)), Binding::Prefix, &[self])
    }

    pub fn join(&self, sign: &str, binding: Binding, right: &Self) -> Self {
        // Operators of one priority work from the left.
        let right_text = if right.binding > binding && right.binding != Binding::Negation {
            right.text.clone()
        } else {
            right.bound(Binding::Whole)
        };
        let right_text = if right.binding == Binding::Negation && binding <= Binding::Comparison {
            right.text.clone()
        } else {
            right_text
        };
        let is_floating = binding == Binding::Sum && self.is_floating;
        Self {
            is_floating,
            ..Self::new(
                format!("{}{sign}{right_text}", self.bound(binding)),
                binding,
                &[self, right],
            )
        }
    }

    pub fn negated(&self) -> Self {
        Self::new(format!("-{}", self.bound(Binding::Power)), Binding::Negation, &[self])
    }

    pub fn inverted(&self) -> Self {
        Self::new(format!("NOT {}", self.bound(Binding::Prefix)), Binding::Not, &[self])
    }

    /// A name or a number, which costs nothing to write twice.
    pub fn is_simple(&self) -> bool {
        !self.is_volatile
            && self.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"$.".contains(&byte))
    }

    pub fn of_number(value: f64) -> Self {
        if value < 0.0 {
            return Self::of_number(-value).negated();
        }
        // The ROM's editor stores .5 a bit low, but it divides by a power of two exactly.
        let halves = (1..=10)
            .map(|power| f64::from(1 << power))
            .find(|divisor| (value * divisor).fract() == 0.0);
        match halves {
            Some(divisor) if value.fract() != 0.0 && value * divisor < 1e9 => {
                Self::new(format!("{}/{divisor}", value * divisor), Binding::Product, &[])
            }
            _ if value == 0.0 => Self::whole("0"),
            _ if (1e-4..1e9).contains(&value) => {
                Self::whole(value.to_string().trim_start_matches('0'))
            }
            _ => Self::whole(format!("{value:E}")),
        }
    }
}

pub fn listed(codes: &[Code]) -> String {
    codes.iter().map(|code| code.text.as_str()).collect::<Vec<_>>().join(",")
}

/// As a Sinclair string, in zmakebas notation.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text).replace('"', "\"\""))
}

pub fn escaped(text: &str) -> String {
    let spelt = |character: char| match character {
        '\\' | '{' | '\x7F'.. => format!("\\{{{}}}", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(spelt).collect()
}
