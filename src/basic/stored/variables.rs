//! The variables area: its six kinds of entry, read and shown.

use super::charset::describe;
use super::number::{self, Number};
use std::fmt;

/// The top three bits of an entry's first byte. The other five are its letter.
pub(crate) mod tag {
    pub const MASK: u8 = 0xE0;
    pub const TEXT: u8 = 0x40;
    pub const NUMBER: u8 = 0x60;
    pub const NUMBERS: u8 = 0x80;
    pub const LONG_NAME: u8 = 0xA0;
    pub const CHARACTERS: u8 = 0xC0;
    pub const LOOP: u8 = 0xE0;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Number),
    Text(Vec<u8>),
    Numbers { dimensions: Vec<u16>, items: Vec<Number> },
    Characters { dimensions: Vec<u16>, items: Vec<u8> },
    Loop { value: Number, limit: Number, step: Number, line: u16, statement: u8 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// In lower case, with no dollar sign.
    pub name: String,
    pub value: Value,
}

/// The entries up to the end, or up to the first that makes no sense.
pub fn variables_in(mut area: &[u8]) -> impl Iterator<Item = Variable> {
    std::iter::from_fn(move || take_variable(&mut area))
}

fn take_number(area: &mut &[u8]) -> Option<Number> {
    Number::at_start_of(area.split_off(..number::SIZE)?)
}

fn take_word(area: &mut &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(*area.split_off(..2)?.first_chunk()?))
}

fn take_variable(area: &mut &[u8]) -> Option<Variable> {
    let first = *area.split_off_first()?;
    let mut name = String::from(
        Some(char::from(first & !tag::MASK | tag::NUMBER)).filter(char::is_ascii_lowercase)?,
    );
    let value = match first & tag::MASK {
        tag::NUMBER => Value::Number(take_number(area)?),
        tag::LONG_NAME => {
            let rest = area.split_off(..=area.iter().position(|byte| !byte.is_ascii())?)?;
            name += &describe(&rest.iter().map(|byte| byte & 0x7F).collect::<Vec<_>>());
            Value::Number(take_number(area)?)
        }
        tag::LOOP => {
            let (value, limit, step) = (take_number(area)?, take_number(area)?, take_number(area)?);
            Value::Loop {
                value,
                limit,
                step,
                line: take_word(area)?,
                statement: *area.split_off_first()?,
            }
        }
        kind @ (tag::TEXT | tag::NUMBERS | tag::CHARACTERS) => {
            let length = take_word(area)?;
            let mut body = area.split_off(..length.into())?;
            let count = if kind == tag::TEXT { 0 } else { *body.split_off_first()? };
            let dimensions = (0..count).map(|_| take_word(&mut body)).collect::<Option<_>>()?;
            match kind {
                tag::TEXT => Value::Text(body.into()),
                tag::NUMBERS => Value::Numbers {
                    dimensions,
                    items: std::iter::from_fn(|| take_number(&mut body)).collect(),
                },
                _ => Value::Characters { dimensions, items: body.into() },
            }
        }
        _ => return None,
    };
    Some(Variable { name, value })
}

fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn quoted(text: &[u8]) -> String {
    format!("\"{}\"", describe(text).replace('"', "\"\""))
}

impl Value {
    /// As a listing would have it, if it is a number or a string.
    pub fn literal(&self) -> Option<String> {
        match self {
            Self::Number(value) => Some(value.to_string()),
            Self::Text(text) => Some(quoted(text)),
            _ => None,
        }
    }
}

/// One line, such as `a(2,2) = 1, 2; 3, 4`.
impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        let row = |dimensions: &[u16]| usize::from(dimensions.last().copied().unwrap_or(1).max(1));
        match &self.value {
            Value::Number(value) => write!(formatter, "{name} = {value}"),
            Value::Text(text) => write!(formatter, "{name}$ = {}", quoted(text)),
            Value::Loop { value, limit, step, .. } => {
                write!(formatter, "{name} = {value} (FOR to {limit} step {step})")
            }
            Value::Numbers { dimensions, items } => {
                let rows = items.chunks(row(dimensions)).map(|row| listed(row, ", "));
                write!(formatter, "{name}({}) = {}", listed(dimensions, ","), listed(rows, "; "))
            }
            Value::Characters { dimensions, items } => {
                let rows = items.chunks(row(dimensions)).map(quoted);
                write!(formatter, "{name}$({}) = {}", listed(dimensions, ","), listed(rows, ", "))
            }
        }
    }
}
