//! Recognises other BASICs in a statement that the ROM has refused.

use crate::basic::charset::to_unicode;
use crate::basic::source::Cause;
use crate::basic::text::Unit;

const MICROSOFT: &str =
    "this looks like Microsoft BASIC: if the listing is, give --dialect microsoft to convert it";
const TS2068: &str = "this is Timex TS2068 BASIC, which typein does not have";
const NEXT: &str = "this is Spectrum Next BASIC, which typein does not have";
const INTERFACE_1: &str = "this needs an Interface 1 or a disk drive, which typein does not have";
const MICROSOFT_OR_NEXT: &str = "ELSE is from Microsoft BASIC or the Spectrum Next; --dialect microsoft converts a Microsoft listing";

const STATEMENTS: [(&str, &[&str]); 4] = [
    (TS2068, &["ONERR", "SOUND", "RESET", "DELETE", "STICK", "FREE", "{", "}", "©", "|", "~"]),
    (INTERFACE_1, &["LOAD*", "SAVE*", "VERIFY*", "MERGE*", "CAT", "ERASE", "FORMAT", "MOVE"]),
    (
        NEXT,
        &[
            "LAYER", "SPRITE", "BANK", "DEFPROC", "ENDPROC", "PROC", "LOCAL", "REPEAT", "TILE",
            "PALETTE", "DRIVER", "REG", "DPOKE", "REMOUNT", "MKDIR", "RMDIR", "PWD", "RUNAT",
            "ONERROR", "ENDIF", "LET%", "FOR%", "%",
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
    (name == "free").then_some(TS2068)
}

/// `statement` runs to the end of its line.
pub fn dialect_hint(statement: &[Unit], cause: Cause) -> Option<&'static str> {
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
        None if has(&["STICK("]) => Some(TS2068),
        None if has(&["ELSE"]) => Some(MICROSOFT_OR_NEXT),
        None if has(&["=%", "<<", ">>"]) => Some(NEXT),
        None => is_microsoft.then_some(MICROSOFT),
    }
}
