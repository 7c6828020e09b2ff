//! BASin's `Var` lines, such as `a: NumArray(2,2) = 1,2,3,4`, as the bytes of the variables area.

use crate::basic::number::{self, Number};
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Span};
use crate::basic::text::page::Piece;
use crate::basic::text::{self, Notation};
use crate::basic::variables::tag;
use crate::basic::workspace::PROGRAM_ROOM;

pub fn from_basin(text: &str, lines: &[Span], diagnostics: &mut Diagnostics) -> Vec<u8> {
    let mut area = Vec::new();
    for span in lines {
        let mut problems = Vec::new();
        let units =
            text::units(text, &[Piece::whole(span.clone())], Notation::Basin, &mut problems);
        diagnostics.extend(problems.into_iter().take(1));
        match entry(&units.iter().map(|unit| unit.byte).collect::<Vec<_>>()) {
            // Past this, the program is reported as too big whatever else there is.
            Some(_) if area.len() > 4 * PROGRAM_ROOM => {}
            Some(bytes) => area.extend(bytes),
            None => {
                let error = Diagnostic::error(
                    Cause::Directive,
                    span.clone(),
                    "this saved variable cannot be read",
                );
                diagnostics
                    .push(error.hint("BASin writes such lines as: Var a: NumArray(2) = 1, 2"));
            }
        }
    }
    area
}

fn split_at_first(bytes: &[u8], separator: u8) -> Option<(&str, &[u8])> {
    let at = bytes.iter().position(|&byte| byte == separator)?;
    Some((str::from_utf8(&bytes[..at]).ok()?.trim(), bytes[at + 1..].trim_ascii()))
}

fn numbers(list: &[u8]) -> Option<Vec<Number>> {
    list.split(|&byte| byte == b',').map(Number::exact).collect()
}

fn entry(line: &[u8]) -> Option<Vec<u8>> {
    let (name, rest) = split_at_first(line, b':')?;
    let (kind, value) = split_at_first(rest, b'=')?;
    let (kind, dimensions) =
        kind.strip_suffix(')').and_then(|kind| kind.split_once('(')).unwrap_or((kind, "1"));
    let dimensions: Vec<u16> =
        dimensions.split(',').map(|size| size.trim().parse().ok()).collect::<Option<_>>()?;
    let count = dimensions
        .iter()
        .try_fold(1, |count: u16, &size| count.checked_mul(size))
        .map(usize::from)?;
    let name = name.trim_end_matches('$').replace(' ', "").to_ascii_lowercase().into_bytes();
    let (&letter, more) = name.split_first().filter(|(letter, more)| {
        letter.is_ascii_lowercase() && more.iter().all(u8::is_ascii_alphanumeric)
    })?;
    let first = |tag: u8| letter & !tag::MASK | tag;
    let counted = |tag: u8, body: &[u8]| {
        Some([&[first(tag)], &u16::try_from(body.len()).ok()?.to_le_bytes()[..], body].concat())
    };
    let shape: Vec<u8> = [u8::try_from(dimensions.len()).ok()?]
        .into_iter()
        .chain(dimensions.iter().flat_map(|size| size.to_le_bytes()))
        .collect();
    let flat = |numbers: &[Number]| numbers.iter().flat_map(|number| number.0).collect::<Vec<u8>>();
    match (kind, more.split_last()) {
        ("Num", None) => Some([&[first(tag::NUMBER)], &Number::exact(value)?.0[..]].concat()),
        ("Num", Some((last, middle))) => Some(
            [&[first(tag::LONG_NAME)], middle, &[last | 0x80], &Number::exact(value)?.0].concat(),
        ),
        ("Str", None) => counted(tag::TEXT, unquoted(value)?),
        ("NumArray", None) => {
            let items =
                Some(flat(&numbers(value)?)).filter(|items| items.len() == count * number::SIZE)?;
            counted(tag::NUMBERS, &[shape, items].concat())
        }
        ("StrArray", None) => counted(
            tag::CHARACTERS,
            &[shape, characters(unquoted(value)?, count, (*dimensions.last()?).into())?].concat(),
        ),
        ("NumFOR", None) => match numbers(value)?[..] {
            [value, limit, step, line, statement] => {
                let place =
                    [&(line.value() as u16).to_le_bytes()[..], &[statement.value() as u8]].concat();
                Some([vec![first(tag::LOOP)], flat(&[value, limit, step]), place].concat())
            }
            _ => None,
        },
        _ => None,
    }
}

/// Quotes inside are not doubled.
fn unquoted(value: &[u8]) -> Option<&[u8]> {
    value.strip_prefix(b"\"")?.strip_suffix(b"\"")
}

/// Either all the characters in one string, or a list of rows.
fn characters(mut inside: &[u8], count: usize, row_length: usize) -> Option<Vec<u8>> {
    if inside.len() == count {
        return Some(inside.into());
    }
    let mut items = Vec::new();
    while items.len() < count {
        let after_row = |at: usize| {
            inside[at..]
                .strip_prefix(b"\"")?
                .trim_ascii_start()
                .strip_prefix(b",")?
                .trim_ascii_start()
                .strip_prefix(b"\"")
        };
        let found =
            (0..=row_length.min(inside.len())).rev().find_map(|at| Some((at, after_row(at)?)));
        let (length, rest) = found
            .unwrap_or((inside.len().min(row_length), &inside[inside.len().min(row_length)..]));
        items.extend(
            inside[..length].iter().copied().chain(std::iter::repeat(b' ')).take(row_length),
        );
        inside = rest;
    }
    inside.is_empty().then_some(items)
}
