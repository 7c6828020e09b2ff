//! A Timex's stored lines as a Spectrum's, and the way back to the user's words.
//!
//! No line or statement changes its number.

use super::runtime::{self, Routine, stored_number};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Operand, Parsed, Role, Statement, parse_timex};
use crate::basic::program::{Line, Program, lines_in, stored_line};
use crate::basic::tokens::{Token, tokens};
use std::collections::HashSet;
use std::ops::Range;

/// A line's number and a statement's.
pub type Place = (u16, u8);

#[derive(Default)]
pub struct Plan {
    /// Each use whose addresses need no check as the program runs.
    pub unchecked: HashSet<(Place, Keyword)>,
    /// The statements that are to stop the program.
    pub barred: HashSet<Place>,
}

pub const KEYBOARD_PORT: u8 = 0xFE;

pub fn rewritten(program: &Program, plan: &Plan) -> Program {
    let (mut lines, mut rest, mut players) = (Vec::new(), &program.lines[..], Vec::new());
    for line in lines_in(&program.lines) {
        let parsed = parse_timex(line.body);
        let operands = parsed.statements.iter().flat_map(|statement| &statement.operands);
        let is_player = |operand: &&Operand| operand.role == Role::Of(Keyword::Stick, 1);
        players.extend(operands.filter(is_player).map(|operand| operand.constant));
        let mut edits = Edits { line, parsed: &parsed, edits: Vec::new() };
        for (ordinal, statement) in (1..=u8::MAX).zip(&parsed.statements) {
            let place = (line.number, ordinal);
            match plan.barred.contains(&place) {
                true => edits.bar(statement),
                false => edits
                    .statement(statement, |keyword| !plan.unchecked.contains(&(place, keyword))),
            }
        }
        lines.extend(stored_line(line.number, &edits.applied()));
        rest = &rest[line.stored.len()..];
    }
    lines.extend(rest);
    // There is one joystick, and a program may have been written for the second socket alone.
    let player = if players.iter().all(|&player| player == Some(2.0)) { 2 } else { 1 };
    let runtime = runtime::line(lines.len().wrapping_sub(program.lines.len()), player);
    Program { lines: [runtime, lines].concat(), ..program.clone() }
}

/// `PRINT USR routine`, and then `end`.
fn command(routine: Routine, end: &[u8]) -> Vec<u8> {
    [&[Keyword::Print.code()], &routine.call()[..], end].concat()
}

struct Edits<'a> {
    line: Line<'a>,
    parsed: &'a Parsed,
    /// An insertion comes with its rank among those at the same place.
    edits: Vec<(Range<usize>, isize, Vec<u8>)>,
}

impl Edits<'_> {
    fn replace(&mut self, range: Range<usize>, bytes: Vec<u8>) {
        self.edits.push((range, isize::MAX, bytes));
    }

    /// Wrappings nest: at one place the shorter closes first, and the longer opens first.
    fn wrap(&mut self, range: &Range<usize>, before: &[u8], after: &[u8]) {
        let length = range.len() as isize;
        self.edits.push((range.start..range.start, -length, before.into()));
        self.edits.push((range.end..range.end, isize::MIN + length, after.into()));
    }

    /// `((operand)+USR routine)`.
    fn pass(&mut self, range: &Range<usize>, routine: Routine) {
        self.wrap(range, b"((", &[b")+", &routine.call()[..], b")"].concat());
    }

    fn applied(mut self) -> Vec<u8> {
        self.edits.sort_by_key(|(range, rank, _)| (range.start, *rank));
        let (mut body, mut copied) = (Vec::new(), 0);
        for (range, _, bytes) in self.edits {
            body.extend(&self.line.body[copied..range.start.max(copied)]);
            body.extend(bytes);
            copied = copied.max(range.end);
        }
        [&body, &self.line.body[copied..]].concat()
    }

    /// The byte that comes next from `at`, past spaces and colour codes.
    fn find(&self, byte: u8, at: usize) -> Range<usize> {
        let at = at + self.line.body[at..].iter().position(|&each| each == byte).unwrap_or(0);
        at..at + 1
    }

    fn bar(&mut self, statement: &Statement) {
        let has_then = self.line.body[statement.range.clone()].ends_with(&[Keyword::Then.code()]);
        self.replace(
            statement.range.clone(),
            command(Routine::Bar, if has_then { b":" } else { b"" }),
        );
    }

    fn statement(&mut self, statement: &Statement, is_checked: impl Fn(Keyword) -> bool) {
        use Keyword::*;
        // The ROM stops at such a statement with report C, on either machine.
        if self.parsed.problems.iter().any(|each| each.statement == statement.range.start) {
            return;
        }
        let marks = &self.parsed.marks;
        let first = marks.partition_point(|mark| mark.range.start < statement.range.start);
        let keywords: Vec<(Keyword, usize)> = marks[first..]
            .iter()
            .take_while(|mark| mark.range.start < statement.range.end)
            .filter_map(|mark| match mark.kind {
                Kind::Keyword(keyword) => Some((keyword, mark.range.start)),
                _ => None,
            })
            .collect();
        match keywords[..] {
            [(OnErr, start), (GoTo, end), ..] => {
                self.replace(start..end + 1, command(Routine::OnErrGoTo, b";"))
            }
            [(OnErr, start), (Continue, end)] => {
                self.replace(start..end + 1, command(Routine::OnErrContinue, b""))
            }
            [(OnErr, start), (Reset, end)] => {
                self.replace(start..end + 1, command(Routine::OnErrReset, b""))
            }
            [(Sound, start), ..] => self.replace(start..start + 1, command(Routine::Sound, b";")),
            [(Reset, start)] => {
                self.replace(start..statement.range.end, command(Routine::Reset, b""))
            }
            [(Clear, start)] if statement.operands.is_empty() => {
                self.wrap(&(start..start + 1), b"", &Routine::Restore.call())
            }
            // Line 0 would end the listing.
            [(List | Llist, start)] if statement.operands.is_empty() => {
                self.wrap(&(start..start + 1), b"", &stored_number(1))
            }
            _ => {}
        }
        for &(_, at) in keywords.iter().filter(|(keyword, _)| *keyword == Free) {
            self.replace(at..at + 1, Routine::Free.call());
        }
        for operand in statement.operands.iter().filter(|operand| !operand.is_text) {
            let Role::Of(keyword, index) = operand.role else { continue };
            let before =
                |&&(each, at): &&(Keyword, usize)| each == keyword && at < operand.range.start;
            let first = statement.operands.iter().rfind(|each| {
                each.role == Role::Of(keyword, 0) && each.range.end <= operand.range.start
            });
            match (keywords.iter().rfind(before), index, first) {
                (Some(&(_, at)), 0, _) => self.function(keyword, at, operand, is_checked(keyword)),
                (_, 1, Some(first)) => self.pair(keyword, &keywords, first, operand),
                _ => {}
            }
        }
        if matches!(statement.keyword, Some(Print | Lprint | Input)) {
            let texts = marks[first..].iter().filter(|mark| mark.kind == Kind::Text);
            for mark in texts.take_while(|mark| mark.range.start < statement.range.end) {
                self.spell_out(mark.range.clone());
            }
        }
    }

    /// The keyword at `at`, with its first operand.
    fn function(&mut self, keyword: Keyword, at: usize, operand: &Operand, is_checked: bool) {
        use Keyword::*;
        let range = &operand.range;
        match keyword {
            Peek if is_checked => self.pass(range, Routine::CheckPeek),
            Poke if is_checked => self.pass(range, Routine::CheckPoke),
            Usr if is_checked => self.pass(range, Routine::CheckUsr),
            Out if is_checked => self.pass(range, Routine::CheckPort),
            In if is_checked => {
                self.pass(range, Routine::CheckPort);
                self.pass(&(at..range.end), Routine::Keyboard);
            }
            Pause => self.pass(range, Routine::Pause),
            Clear => self.pass(range, Routine::Restore),
            Str => {
                self.replace(at..at + 1, [b"(\"\"", &[And.code()][..], b"("].concat());
                self.wrap(&(at..range.end), b"", &[b")+", &Routine::Str.call()[..], b")"].concat());
            }
            _ => {}
        }
    }

    /// A function that has two operands in brackets.
    fn pair(
        &mut self,
        keyword: Keyword,
        keywords: &[(Keyword, usize)],
        first: &Operand,
        second: &Operand,
    ) {
        let before = |&&(each, at): &&(Keyword, usize)| each == keyword && at < first.range.start;
        let Some(&(_, at)) = keywords.iter().rfind(before) else { return };
        let whole = at..self.find(b')', second.range.end).end;
        match keyword {
            Keyword::Stick => {
                self.replace(at..at + 1, b"(".into());
                self.replace(self.find(b',', first.range.end), b")+((".into());
                self.wrap(&whole, b"", &[b"+", &Routine::Stick.call()[..], b"))"].concat());
            }
            Keyword::Screen => {
                let after = [&[Keyword::And.code()], &Routine::Screen.call()[..], b")"].concat();
                self.wrap(&whole, b"(", &after);
            }
            _ => {}
        }
    }

    /// A Timex prints `|` as STICK and `~` as FREE. This is for a string that is a whole item.
    fn spell_out(&mut self, string: Range<usize>) {
        let body = self.line.body;
        let is_edge = |byte: Option<&u8>| {
            let starts = [Keyword::Print, Keyword::Lprint, Keyword::Input].map(Keyword::code);
            byte.is_none_or(|byte| b";,':".contains(byte) || starts.contains(byte))
        };
        if !body[string.clone()].iter().any(|&code| printed_as(code).is_some())
            || !is_edge(body[..string.start].trim_ascii_end().last())
            || !is_edge(body[string.end..].trim_ascii_start().first())
        {
            return;
        }
        let depth = |depth: i32, token: &Token| {
            depth + i32::from(*token == Token::Code(b'(')) - i32::from(*token == Token::Code(b')'))
        };
        // Between commas in brackets, it is an argument.
        if tokens(&body[..string.start]).iter().fold(0, depth) != 0 {
            return;
        }
        for at in string {
            if let Some(keyword) = printed_as(body[at]) {
                let has_space = body[at - 1] == b' ' || printed_as(body[at - 1]).is_some();
                let words = format!("{}{} ", if has_space { "" } else { " " }, keyword.text());
                self.replace(at..at + 1, words.into());
            }
        }
    }
}

/// The keyword that a running Timex prints for this character.
pub fn printed_as(code: u8) -> Option<Keyword> {
    Keyword::of_timex(code).filter(|keyword| keyword.is_function())
}

/// Text that quotes a converted program, with what the user wrote in the place of each call.
pub fn as_written(text: &str) -> String {
    use Routine::*;
    let call = |routine: Routine| format!("USR {}", routine.address());
    let mut text = text.to_owned();
    for (routine, end, words) in [
        (OnErrGoTo, ";", "ON ERR GO TO "),
        (OnErrContinue, "", "ON ERR CONTINUE"),
        (OnErrReset, "", "ON ERR RESET"),
        (Sound, ";", "SOUND "),
        (Reset, "", "RESET"),
        (Bar, "", "(not converted)"),
    ] {
        text = text.replace(&format!("PRINT {}{end}", call(routine)), words);
    }
    for routine in
        [Stick, CheckPeek, CheckPoke, CheckUsr, CheckPort, Keyboard, Pause, Restore, Str, Screen]
    {
        let ending = match routine {
            Screen => format!(" AND {})", call(routine)),
            _ => format!(")+{})", call(routine)),
        };
        while let Some(end) = text.find(&ending)
            && let Some((start, words)) = unwrapped(&text[..end], routine)
        {
            let after = end + ending.len() + usize::from(routine == Stick);
            let runs_on = text[..start].ends_with(char::is_alphanumeric);
            let words = format!("{}{words}", if runs_on { " " } else { "" });
            text = [&text[..start], &words, text.get(after..).unwrap_or_default()].concat();
        }
    }
    text.replace(&call(Free), "FREE").replace(&format!(" {}", call(Restore)), "")
}

/// `text` ends with the last operand of a call. Gives where the call starts, and its words.
fn unwrapped(text: &str, routine: Routine) -> Option<(usize, String)> {
    let (before, operand) = split_at_open_bracket(text)?;
    let (before, words) = match routine {
        Routine::Screen => (before, operand.into()),
        Routine::Str => (before.strip_suffix("(\"\" AND ")?, format!("STR$ {operand}")),
        Routine::Stick => {
            let (before, first) = split_at_open_bracket(before.strip_suffix(")+(")?)?;
            (before.strip_suffix('(')?, format!("STICK ({first},{operand})"))
        }
        _ => (before.strip_suffix('(')?, operand.into()),
    };
    Some((before.len(), words))
}

/// What comes before and after the last bracket that is still open.
fn split_at_open_bracket(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut in_string) = (0, false);
    let at = text.bytes().rposition(|byte| {
        in_string ^= byte == b'"';
        depth += i32::from(!in_string) * (i32::from(byte == b')') - i32::from(byte == b'('));
        depth < 0
    })?;
    Some((&text[..at], &text[at + 1..]))
}
