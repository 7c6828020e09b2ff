//! What the 128K does not allow, and what needs a disk.

use crate::basic::analysis::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Role, Statement};
use crate::basic::source::{Cause, Diagnostic, Severity};
use crate::basic::text::Unit;
use std::ops::Range;

/// The notes, a rest, a sharp, a flat, a tie, a repeat and PLAY's commands.
const TUNE_CHARACTERS: &[u8] = b"abcdefgABCDEFG&#$_()MNOTUVWXYZ0123456789 ";
const TUNE_COMMENT: u8 = b'!';
/// Nothing after it is played.
const TUNE_HALT: u8 = b'H';
/// The addresses at which a Beta Disk interface takes over: for its prompt, and for one command.
const TR_DOS_ENTRIES: [f64; 2] = [15616.0, 15619.0];

/// The ranges of a statement's strings, with their quotes.
fn strings<'a>(survey: &Survey<'a>, node: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let marks = survey.line(node).marks_in(&survey.statement(node).range).iter();
    marks.filter(|mark| mark.kind == Kind::Text).map(|mark| mark.range.clone())
}

/// The first character of a tune that PLAY cannot read.
fn wrong_note(units: &[Unit], string: Range<usize>) -> Option<usize> {
    let mut in_comment = false;
    let played = (string.start + 1..string.end - 1).filter(|&at| {
        let is_mark = units[at].byte == TUNE_COMMENT;
        in_comment ^= is_mark;
        !in_comment && !is_mark
    });
    played
        .take_while(|&at| units[at].byte != TUNE_HALT)
        .find(|&at| !TUNE_CHARACTERS.contains(&units[at].byte))
}

pub(super) fn wrong_notes(survey: &Survey) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (node, statement) in
        survey.statements().filter(|(_, each)| each.keyword == Some(Keyword::Play))
    {
        let units = &survey.line(node).units;
        let is_tune = |string: &Range<usize>| {
            statement
                .operands
                .iter()
                .any(|each| each.role == Role::Of(Keyword::Play, 0) && each.range == *string)
        };
        for at in
            strings(survey, node).filter(is_tune).filter_map(|string| wrong_note(units, string))
        {
            let message =
                format!("PLAY has no note or command `{}`", survey.written(node, at..at + 1));
            let warning =
                survey.say(Severity::Warning, Cause::OutOfRange, (node, at..at + 1), message);
            warnings.push(warning.hint("notes are a to g and A to G, and commands are capitals; this stops the program with report k"));
        }
    }
    warnings
}

/// 128 BASIC prints the last two UDGs as its own keywords. One warning is given for each.
pub(super) fn lost_graphics(survey: &Survey) -> Vec<Diagnostic> {
    let Some(line) = survey.analysis.lines.iter().find(|line| line.parsed.is_128_basic) else {
        return Vec::new();
    };
    let is_address = |statement: &Statement, string: &Range<usize>| {
        statement
            .operands
            .iter()
            .any(|each| each.role == Role::Of(Keyword::Usr, 0) && each.range == *string)
    };
    let warning = |keyword: Keyword| {
        let (node, at) = survey.statements().find_map(|(node, statement)| {
            let is_graphic = |&at: &usize| survey.line(node).units[at].byte == keyword.code();
            let mut strings =
                strings(survey, node).filter(|string| string.clone().any(|at| is_graphic(&at)));
            Some((node, strings.find(|string| !is_address(statement, string))?.find(is_graphic)?))
        })?;
        let message = format!(
            "line {} needs 128 BASIC, which prints this UDG as the keyword {}",
            line.number,
            keyword.text()
        );
        let warning = survey.say(Severity::Warning, Cause::Character, (node, at..at + 1), message);
        Some(warning.hint("128 BASIC has only the UDGs A to S"))
    };
    Keyword::OF_128K.into_iter().filter_map(warning).collect()
}

pub(super) fn disk_calls(survey: &Survey) -> Vec<Diagnostic> {
    let operands = survey
        .statements()
        .flat_map(|(node, each)| each.operands.iter().map(move |operand| (node, operand)));
    let calls = operands.filter(|(_, operand)| {
        operand.role == Role::Of(Keyword::Usr, 0)
            && operand.constant.is_some_and(|address| TR_DOS_ENTRIES.contains(&address))
    });
    let warnings = calls.map(|(node, operand)| {
        let message = "this calls TR-DOS, and typein has no disk drive".into();
        let warning =
            survey.say(Severity::Warning, Cause::Hardware, (node, operand.range.clone()), message);
        warning.hint("for a tape, keep only the command after the REM")
    });
    warnings.collect()
}
