//! Recognises other BASICs in a statement that the ROM has refused.

use super::line::ParsedLine;
use crate::basic::charset::to_unicode;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Problem, Role, Statement};
use crate::basic::source::Cause;
use crate::basic::text::Unit;

const MICROSOFT: &str =
    "this looks like Microsoft BASIC: if the listing is, give --dialect microsoft to convert it";
const TS2068: &str = "this looks like Timex TS2068 BASIC: if the listing is, give --dialect timex";
const ON_ERROR: &str = "ON ERROR is from Microsoft BASIC or the Spectrum Next; typein has the Timex's ON ERR GO TO, ON ERR CONTINUE and ON ERR RESET";
const STICK_BRACKETS: &str = "the Timex's STICK needs brackets, as in STICK (1,1)";
const ZX81: &str = "this is ZX81 BASIC, which typein does not have";
const NEXT: &str = "this is Spectrum Next BASIC, which typein does not have";
const INTERFACE_1: &str = "this needs an Interface 1 or a disk drive, which typein does not have";
const MICROSOFT_OR_NEXT: &str = "ELSE is from Microsoft BASIC or the Spectrum Next; --dialect microsoft converts a Microsoft listing";

const STATEMENTS: [(&str, &[&str]); 6] = [
    (ON_ERROR, &["ONERROR"]),
    (ZX81, &["FAST", "SLOW", "SCROLL", "UNPLOT"]),
    (TS2068, &["ONERR", "SOUND", "RESET", "DELETE", "STICK", "FREE", "{", "}", "©", "|", "~"]),
    (INTERFACE_1, &["LOAD*", "SAVE*", "VERIFY*", "MERGE*", "CAT", "ERASE", "FORMAT", "MOVE"]),
    (
        NEXT,
        &[
            "LAYER", "SPRITE", "BANK", "DEFPROC", "ENDPROC", "PROC", "LOCAL", "REPEAT", "TILE",
            "PALETTE", "DRIVER", "REG", "DPOKE", "REMOUNT", "MKDIR", "RMDIR", "PWD", "RUNAT",
            "ENDIF", "LET%", "FOR%", "%",
        ],
    ),
    (
        MICROSOFT,
        &[
            "END",
            "ON",
            "?",
            "'",
            "LINEINPUT",
            "WHILE",
            "WEND",
            "SWAP",
            "LOCATE",
            "HOME",
            "DEFINT",
            "WIDTH",
        ],
    ),
];

const MICROSOFT_FUNCTIONS: [&str; 9] =
    ["LEFT$(", "RIGHT$(", "MID$(", "RND(", "ASC(", "LOG(", "SPC(", "INSTR(", "STRING$("];
/// What the parser makes of Microsoft's ordinary syntax.
const MICROSOFT_MISTAKES: [Cause; 4] =
    [Cause::MissingLet, Cause::LongName, Cause::DimList, Cause::MissingLoopName];

/// The hint for a variable that is never given a value, if it is another dialect's function.
pub fn function_hint(name: &str) -> Option<&'static str> {
    match name {
        "free" => Some(TS2068),
        "stick1" | "stick2" => Some(STICK_BRACKETS),
        _ => None,
    }
}

/// What a whole listing says against its being Microsoft BASIC.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    has_sinclair_statement: bool,
    mostly_has_let: bool,
    is_timex: bool,
}

impl Evidence {
    pub fn of(lines: &[ParsedLine], is_timex: bool) -> Self {
        let (mut has_sinclair_statement, mut with_let, mut without_let) = (false, 0, 0);
        for ParsedLine { parsed, units, .. } in lines {
            without_let +=
                parsed.problems.iter().filter(|each| each.cause == Cause::MissingLet).count();
            for statement in &parsed.statements {
                let start = statement.range.start;
                let is_right =
                    parsed.problems.binary_search_by_key(&start, |each| each.statement).is_err();
                has_sinclair_statement |= is_right && is_sinclair_only(statement, units);
                with_let += usize::from(statement.keyword == Some(Keyword::Let));
            }
        }
        Self { has_sinclair_statement, mostly_has_let: with_let > without_let, is_timex }
    }

    /// Names the dialect to which a refused statement seems to belong.
    pub fn hint(self, line: &ParsedLine, problem: &Problem) -> Option<&'static str> {
        let is_slip = self.has_sinclair_statement
            || self.mostly_has_let && problem.cause == Cause::MissingLet;
        dialect_hint(&line.units[problem.statement..], problem.cause)
            .filter(|&hint| !(is_slip && hint == MICROSOFT))
            .filter(|hint| !(self.is_timex && [TS2068, MICROSOFT].contains(hint)))
    }
}

fn is_sinclair_only(statement: &Statement, units: &[Unit]) -> bool {
    use Keyword::*;
    let is_sinclair = |keyword: Keyword| {
        keyword.is_colour() || matches!(keyword, Beep | Border | Pause | Plot | Draw | Circle | At)
    };
    let has_graphic = units[statement.range.clone()].iter().any(|unit| !unit.byte.is_ascii());
    has_graphic
        || statement
            .operands
            .iter()
            .any(|operand| matches!(operand.role, Role::Of(keyword, _) if is_sinclair(keyword)))
}

/// `statement` runs to the end of its line.
fn dialect_hint(statement: &[Unit], cause: Cause) -> Option<&'static str> {
    const LOOKED_AT: usize = 300;
    let (mut code, mut in_string) = (String::new(), false);
    for unit in statement.iter().take(LOOKED_AT) {
        in_string ^= unit.byte == b'"';
        match unit.byte {
            b':' if !in_string => break,
            b' ' => {}
            _ if in_string => {}
            byte => code.extend(to_unicode(byte.to_ascii_uppercase())),
        }
    }
    let is_assignment = cause == Cause::MissingLet;
    let starts = |(_, words): &(&str, &[&str])| {
        !is_assignment && words.iter().any(|word| code.starts_with(word))
    };
    let has = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let is_microsoft = has(&MICROSOFT_FUNCTIONS)
        || code.starts_with(|character: char| character.is_ascii_digit())
        || code.starts_with("IF") && !has(&["THEN"]) && has(&["GOTO"])
        || code.starts_with("NEXT") && has(&[","])
        || MICROSOFT_MISTAKES.contains(&cause);
    match STATEMENTS.into_iter().find(starts) {
        Some((hint, _)) => Some(hint),
        None if has(&["**"]) && !is_microsoft => Some(ZX81),
        None if has(&["STICK1,", "STICK2,"]) => Some(STICK_BRACKETS),
        None if has(&["STICK("]) => Some(TS2068),
        None if has(&["ELSE"]) => Some(MICROSOFT_OR_NEXT),
        None if has(&["=%", "<<", ">>"]) => Some(NEXT),
        None => is_microsoft.then_some(MICROSOFT),
    }
}
