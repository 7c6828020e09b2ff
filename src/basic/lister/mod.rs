//! A stored program as a listing that builds back to the same program.
//!
//! Each line is written in the plainest style that tokenizes to its own bytes again.

mod spelling;

use crate::basic::number::Number;
use crate::basic::parser::is_timex;
use crate::basic::program::{Line, Program, lines_in};
use crate::basic::source::Source;
use crate::basic::stored::tokens::{Token, tokens};
use crate::basic::text::{DialectName, Setting, directive};
use crate::basic::tokenizer::{Judge, Numbers, Options, tokenize, typed};
use crate::basic::workspace;
use crate::spectrum::memory::Memory;
use spelling::{Style, spell};
use std::fmt::Write;

/// A changed line can change how others are read, but not for ever.
const ROUNDS: usize = 8;
const BYTES_A_LINE: usize = 32;

/// A line for reading, with no care for building it again.
pub fn line_text(line: &Line) -> String {
    text_of(line.body)
}

/// The same, for a part of a line.
pub fn text_of(bytes: &[u8]) -> String {
    spell(&tokens(bytes), Style::Words, false, &mut |_, _| true)
}

/// A line of the program in memory, with its number, in words that give the same line when typed.
pub fn text_to_edit(memory: &Memory, number: u16) -> Option<String> {
    let line = workspace::line(memory, number)?;
    let all = tokens(line.body);
    let is_typed = |token: &&Token| !matches!(token, Token::Hidden { .. } | Token::Spare);
    let styles = [Style::Words, Style::EscapedStrings, Style::Codes];
    let texts = styles.map(|style| spell(&all, style, false, &mut |_, _| true));
    let comes_back = |text: &&String| {
        typed::command(text, memory)
            .is_ok_and(|typed| tokens(&typed).iter().eq(all.iter().filter(is_typed)))
    };
    Some(format!("{number} {}", texts.iter().find(comes_back).unwrap_or(&texts[0])))
}

/// Each statement of a line, for reading, in the ROM's count.
pub fn statement_texts(line: &Line) -> Vec<String> {
    let tokens = tokens(line.body);
    let statements = tokens.split_inclusive(Token::ends_statement);
    statements
        .map(|statement| {
            spell(
                statement.strip_suffix(&[Token::Code(b':')]).unwrap_or(statement),
                Style::Words,
                false,
                &mut |_, _| true,
            )
        })
        .collect()
}

/// Whether two programs' lines are the same, but for spaces in code and DEF FN's spare bytes.
pub fn is_same_program(one: &[u8], other: &[u8]) -> bool {
    let essence = |bytes| {
        let lines: Vec<Line> = lines_in(bytes).collect();
        let rest = &bytes[lines.iter().map(|line| line.stored.len()).sum()..];
        (lines.iter().map(|line| (line.number, tokens(line.body))).collect::<Vec<_>>(), rest)
    };
    essence(one) == essence(other)
}

struct Entry<'a> {
    line: Line<'a>,
    tokens: Vec<Token<'a>>,
    /// `None` once only its bytes will do.
    style: Option<Style>,
}

pub fn list(program: &Program) -> String {
    list_as(program, is_timex(&program.lines))
}

pub fn list_as(program: &Program, is_timex: bool) -> String {
    let options = Options { is_timex, ..Options::default() };
    let mut entries: Vec<Entry> = lines_in(&program.lines)
        .map(|line| Entry { line, tokens: tokens(line.body), style: Some(Style::Words) })
        .collect();
    let rest = &program.lines[entries.iter().map(|entry| entry.line.stored.len()).sum()..];
    let mut judge = Judge::new();
    let numbers = commonest_numbers(&entries, &mut judge);
    let mut is_usual = |literal: &[u8], hidden: Number| {
        Some(hidden)
            == Number::exact(literal)
                .filter(|_| numbers == Numbers::Exact)
                .or_else(|| judge.number(literal))
    };
    let is_in_order = entries.is_sorted_by(|one, next| one.line.number < next.line.number);
    let mut head = String::new();
    let mut note =
        |is_needed: bool, directive: &str| head.extend(is_needed.then(|| format!("{directive}\n")));
    note(is_timex, &DialectName::Timex.directive());
    note(
        program.autostart.is_some(),
        &format!("{} {}", directive::AUTOSTART, program.autostart.unwrap_or(0)),
    );
    note(numbers == Numbers::Exact, directive::EXACT_NUMBERS);
    note(!is_in_order, directive::KEEP_ORDER);

    let tail =
        as_bytes(directive::BYTES, rest) + &as_bytes(directive::VARIABLES, &program.variables);
    let mut whole =
        |entries: &[Entry]| head.clone() + &body(entries, is_timex, &mut is_usual) + &tail;
    let mut text = whole(&entries);
    for round in 1..=ROUNDS {
        if !escalate(&mut entries, &text, options, round == ROUNDS) {
            break;
        }
        text = whole(&entries);
    }
    let is_refused = !tokenize(&Source::new("", &text), options).is_valid();
    if is_refused { format!("{}\n{text}", directive::NO_CHECK) } else { text }
}

/// Tapes made by zmakebas have correctly rounded numbers, and typed ones have the ROM's.
fn commonest_numbers(entries: &[Entry], judge: &mut Judge) -> Numbers {
    let mut votes = 0;
    for token in entries.iter().flat_map(|entry| &entry.tokens) {
        if let Token::Hidden { literal, number } = token
            && let Some(exact) = Number::exact(literal)
        {
            votes +=
                i32::from(exact == *number) - i32::from(judge.number(literal) == Some(*number));
        }
    }
    if votes > 0 { Numbers::Exact } else { Numbers::Rom }
}

fn body(
    entries: &[Entry],
    is_timex: bool,
    is_usual: &mut dyn FnMut(&[u8], Number) -> bool,
) -> String {
    let mut text = String::new();
    for Entry { line, tokens, style } in entries {
        match style {
            Some(style) => drop(writeln!(
                text,
                "{}",
                format!("{:4} {}", line.number, spell(tokens, *style, is_timex, is_usual))
                    .trim_end()
            )),
            None => text += &as_bytes(directive::BYTES, line.stored),
        }
    }
    text
}

fn as_bytes(directive: &str, bytes: &[u8]) -> String {
    let line = |chunk: &[u8]| {
        format!(
            "{directive}{}\n",
            chunk.iter().map(|byte| format!(" {byte:02X}")).collect::<String>()
        )
    };
    bytes.chunks(BYTES_A_LINE).map(line).collect()
}

/// Moves each line that does not come back to a stricter style, and says whether any did.
fn escalate(entries: &mut [Entry], text: &str, options: Options, give_up: bool) -> bool {
    let rebuilt =
        tokenize(&Source::new("", text), Options { no_check: true, ..options }).listing.program;
    let mut rebuilt = lines_in(&rebuilt.lines).peekable();
    let wrong: Vec<bool> = entries
        .iter()
        .map(|entry| {
            rebuilt
                .next_if(|line| line.number == entry.line.number)
                .is_none_or(|line| tokens(line.body) != entry.tokens)
        })
        .collect();
    let is_any_wrong =
        entries.iter().zip(&wrong).any(|(entry, &is_wrong)| is_wrong && entry.style.is_some());
    for (entry, is_wrong) in entries.iter_mut().zip(wrong) {
        if is_any_wrong && (is_wrong || give_up) {
            entry.style = entry.style.filter(|_| !give_up).and_then(Style::stricter);
        }
    }
    is_any_wrong
}
