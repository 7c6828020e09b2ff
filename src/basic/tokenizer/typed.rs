//! What a person types while the machine runs: a command in full words, or an answer to INPUT.

use super::edit_line::EditLine;
use super::judge::Judge;
use super::listing::Listing;
use crate::basic::analysis::{ParsedLine, val};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{
    Kind, Mark, Names, is_expression, parse_fragment, parse_line, parse_stored,
};
use crate::basic::program::{LAST_LINE_NUMBER, lines_in};
use crate::basic::source::{Diagnostic, Severity};
use crate::basic::text::page::Piece;
use crate::basic::text::{self, Notation, Unit};
use crate::basic::workspace;
use crate::spectrum::memory::Memory;
use crate::spectrum::sysvar;

/// Why the text cannot be typed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    pub fn of_timex(keyword: Keyword) -> Self {
        Self(format!(
            "{} is Timex BASIC, which cannot be typed here; edit the listing, and open it again",
            keyword.text()
        ))
    }
}

fn units_of(text: &str) -> Result<Vec<Unit>, Refusal> {
    let mut problems: Vec<Diagnostic> = Vec::new();
    let units =
        text::units(text, &[Piece::whole(0..text.len())], Notation::Zmakebas, &mut problems);
    problems
        .iter()
        .find(|problem| problem.severity == Severity::Error)
        .map_or(Ok(units), |problem| Err(Refusal(problem.title())))
}

/// A backslash in an answer is only a backslash.
fn literal_units(text: &str) -> Result<Vec<Unit>, Refusal> {
    units_of(&text.replace('\\', "\\\\").replace('\t', " "))
}

/// The variables that exist, and those that the program in memory assigns.
fn names_in(memory: &Memory) -> Names {
    let mut names = Names::of_variables(workspace::variables(memory));
    for line in lines_in(workspace::lines(memory)) {
        let (units, parsed) = parse_stored(line.body);
        names.learn(&parsed, &units);
    }
    names
}

/// With the names that are in memory, and those that it assigns itself.
fn parsed_command(units: Vec<Unit>, memory: &Memory, is_timex: bool) -> (ParsedLine, Names) {
    let mut names = names_in(memory);
    names.is_timex = is_timex;
    names.learn(&parse_line(&units, &names, Notation::Zmakebas), &units);
    names.is_complete = true;
    let parsed = parse_line(&units, &names, Notation::Zmakebas);
    (ParsedLine { parsed, units, ..ParsedLine::default() }, names)
}

fn first_of_timex<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Option<Keyword> {
    marks.into_iter().find_map(|mark| match mark.kind {
        Kind::Keyword(keyword) if Keyword::OF_TIMEX.contains(&keyword) => Some(keyword),
        _ => None,
    })
}

/// The first Timex keyword that a command or a numbered line has, if it is read as Timex BASIC.
pub fn timex_keyword(text: &str, memory: &Memory) -> Option<Keyword> {
    let body = text.trim_start().trim_start_matches(|character: char| character.is_ascii_digit());
    let (line, names) = parsed_command(units_of(body).ok()?, memory, true);
    let in_strings = val::find(std::slice::from_ref(&line), &names).keywords_in_line(0);
    first_of_timex(line.parsed.marks.iter().chain(&in_strings).filter(|mark| mark.range.len() > 1))
}

/// A command, or a line with its number, as the bytes of the edit line. The ROM has accepted it.
pub fn command(text: &str, memory: &Memory) -> Result<Vec<u8>, Refusal> {
    let text = text.trim_start();
    let body = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - body.len()];
    if !digits.is_empty()
        && !digits.parse().is_ok_and(|number: u16| (1..=LAST_LINE_NUMBER).contains(&number))
    {
        return Err(Refusal(format!("a typed line's number is from 1 to {LAST_LINE_NUMBER}")));
    }
    let (line, names) = parsed_command(units_of(body)?, memory, false);
    let in_strings = val::find(std::slice::from_ref(&line), &names).keywords_in_line(0);
    let ParsedLine { units, parsed, .. } = &line;
    let typed = EditLine::new(units, &parsed.marks, &in_strings);
    if parsed.is_128_basic && !memory.flag(sysvar::IN_128_BASIC) {
        return Err(Refusal("that is 128 BASIC, which needs --model 128".into()));
    }
    if parsed.is_too_deep || Judge::new().check(&typed.bytes, parsed.is_128_basic).is_err() {
        // FREE is a good name, so it is not what the ROM has refused.
        if let Some(keyword) = timex_keyword(text, memory).filter(|&each| each != Keyword::Free) {
            return Err(Refusal::of_timex(keyword));
        }
        let explained = parsed.problems.first().map(|problem| match &problem.hint {
            Some(hint) => format!("{} ({hint})", problem.message),
            None => problem.message.clone(),
        });
        return Err(Refusal(explained.unwrap_or("the Spectrum refuses this line".into())));
    }
    Ok([digits.as_bytes(), &typed.bytes].concat())
}

/// The keyword of each statement of an edit line.
pub fn statement_keywords(line: &[u8]) -> Vec<Keyword> {
    parse_stored(line).1.statements.iter().filter_map(|statement| statement.keyword).collect()
}

/// An expression, with its keywords as bytes. The ROM has accepted it.
pub fn expression(text: &str, memory: &Memory) -> Result<Vec<u8>, Refusal> {
    let line = command(&format!("PRINT ({text})"), memory)?;
    let (units, _) = parse_stored(line.get(1..).unwrap_or_default());
    let inside = line.get(2..line.len() - 1).filter(|_| is_expression(&units, &Names::default()));
    inside.map(Vec::from).ok_or(Refusal("that is more than one expression".into()))
}

/// The answer to the INPUT that is waiting, as the bytes of the workspace.
///
/// A number may be any expression. Text has keywords only if `listing` gives it to VAL.
pub fn answer(text: &str, memory: &Memory, listing: Option<&Listing>) -> Result<Vec<u8>, Refusal> {
    let units = literal_units(text)?;
    if memory.flag(sysvar::INPUT_NUMBER) && !memory.flag(sysvar::INPUT_LINE) {
        let mut names = Names::of_variables(workspace::variables(memory));
        names.is_complete = true;
        return Ok(EditLine::new(&units, &parse_fragment(&units, &names), &[]).bytes);
    }
    let place = (memory.word(sysvar::PPC), memory.byte(sysvar::SUBPPC));
    let evaluating = listing.filter(|listing| listing.evaluated_inputs.contains(&place));
    let keywords = evaluating
        .map(|listing| {
            val::keywords_in(&units, &listing.analysis.names, val::Needs::PartOfExpression, 0)
        })
        .unwrap_or_default();
    if let Some(keyword) = first_of_timex(keywords.iter().filter(|mark| mark.range.len() > 1)) {
        return Err(Refusal::of_timex(keyword));
    }
    let whole = Mark { range: 0..units.len(), kind: Kind::Text };
    let bytes = EditLine::new(&units, &[whole], &keywords).bytes;
    if memory.flag(sysvar::INPUT_LINE) {
        return Ok(bytes);
    }
    let parts: Vec<&[u8]> = bytes.split(|&byte| byte == b'"').collect();
    Ok([b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat())
}
