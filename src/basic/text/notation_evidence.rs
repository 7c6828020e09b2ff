//! Works out a listing's notation from its escapes.

use super::escapes::{self, Meaning};
use super::notation::Notation;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Span};

/// Keeps the work for an enormous line in step with its length.
const LONGEST_LOOK_BACK: usize = 2000;

/// The first escape of each kind.
#[derive(Default)]
struct Evidence {
    backslash: Option<Span>,
    numeric: Option<Span>,
    /// Such as `\{065}`, which zmakebas reads as octal and zmakebas+ as decimal.
    octal: Option<Span>,
    plus: Option<Span>,
    basin: Option<Span>,
    /// Such as `{INK 2}`, which nobody would mean as text.
    sure_brace: Option<Span>,
    /// Such as `{A}` or `{41}`, which somebody might.
    possible_brace: Option<Span>,
    /// The argument of USR, which must be one character.
    brace_in_usr: bool,
    /// Such as `{UDG-B}` or `{0x8F}`.
    skoolkit: Option<Span>,
}

impl Evidence {
    fn gather(&mut self, text: &str, span: &Span) {
        let mut at = span.start;
        while let Some(found) = text[at..span.end].find(['\\', '{']) {
            let start = at + found;
            let rest = &text[start..span.end];
            let (length, kind) = match rest.strip_prefix('\\') {
                Some(after) => self.backslash_escape(rest, after),
                None => self.brace_group(rest, &text[span.start..start]),
            };
            at = start + length;
            if let Some(first) = kind {
                first.get_or_insert(start..at);
            }
        }
    }

    fn backslash_escape(&mut self, text: &str, after: &str) -> (usize, Option<&mut Option<Span>>) {
        let escape = escapes::after_backslash(text, Notation::Zmakebas);
        let code = |inside, notation| escapes::code(inside, notation);
        let kind = match escapes::group(after) {
            _ if escapes::basin_code(after).is_some() => {
                return ("\\#nnn".len(), Some(&mut self.basin));
            }
            Some(inside)
                if code(inside, Notation::Zmakebas) != code(inside, Notation::ZmakebasPlus) =>
            {
                self.numeric.get_or_insert(0..0);
                &mut self.octal
            }
            Some(inside) if code(inside, Notation::Zmakebas).is_some() => &mut self.numeric,
            Some(inside) if escapes::basin_controls(inside).is_some() => &mut self.basin,
            Some(inside) if escapes::zmakebas_plus(inside).is_some() => &mut self.plus,
            _ if matches!(escape.meaning, Meaning::Bytes(_)) => &mut self.backslash,
            _ => return (1, None),
        };
        (escape.length, Some(kind))
    }

    fn brace_group(&mut self, text: &str, before: &str) -> (usize, Option<&mut Option<Span>>) {
        let follows_number =
            before.trim_end().ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let is_skoolkit = |inside: &&str| {
            // SkoolKit writes a hidden number only in code, and `{10}` is a code to bas2tap.
            let is_hidden_number = || {
                follows_number
                    && before.len() < LONGEST_LOOK_BACK
                    && before.matches('"').count().is_multiple_of(2)
                    && escapes::skoolkit_number(inside).is_some()
            };
            escapes::skoolkit(inside).is_some() || is_hidden_number()
        };
        if let Some(inside) = escapes::group(text).filter(is_skoolkit) {
            return (inside.len() + 2, Some(&mut self.skoolkit));
        }
        let Some(inside) = escapes::group(text).filter(|inside| escapes::bas2tap(inside).is_some())
        else {
            return (1, None);
        };
        let lead = before.strip_suffix('"').map(|lead| lead.trim_end().as_bytes());
        self.brace_in_usr |= lead
            .and_then(<[u8]>::last_chunk::<3>)
            .is_some_and(|word| word.eq_ignore_ascii_case(b"USR"));
        let is_sure = !inside.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (
            inside.len() + 2,
            Some(if is_sure { &mut self.sure_brace } else { &mut self.possible_brace }),
        )
    }
}

/// `spans` are the pieces of `text` that hold BASIC.
pub fn detect_notation<'a>(
    text: &str,
    spans: impl Iterator<Item = &'a Span>,
    has_basin_header: bool,
    diagnostics: &mut Diagnostics,
) -> Notation {
    let mut seen = Evidence::default();
    spans.for_each(|span| seen.gather(text, span));
    let mixed = |span: &Span, these: &str, others: &str| {
        let message = format!(
            "`{}` is {these} notation, but the file also has {others}",
            &text[span.clone()]
        );
        Diagnostic::error(Cause::Ambiguous, span.clone(), message)
            .hint("say which notation is meant with --notation")
    };
    if has_basin_header {
        return Notation::Basin;
    }
    let has_zmakebas_codes = seen.numeric.is_some() || seen.plus.is_some();
    if let Some(span) = &seen.basin {
        diagnostics
            .extend(has_zmakebas_codes.then(|| mixed(span, "BASin", "zmakebas's \\{...} codes")));
        return Notation::Basin;
    }
    let has_backslashes = has_zmakebas_codes || seen.backslash.is_some();
    if let Some(span) = seen.skoolkit {
        let others = match (has_backslashes, seen.sure_brace) {
            (true, _) => Some("zmakebas's backslash escapes"),
            (false, brace) => brace.map(|_| "bas2tap's braces"),
        };
        diagnostics.push(match others {
            Some(others) => mixed(&span, "SkoolKit", others),
            None => Diagnostic::note(Cause::Escape, span, "this is read as SkoolKit's notation"),
        });
        return Notation::Skoolkit;
    }
    match (
        seen.sure_brace.or(seen.possible_brace.clone().filter(|_| seen.brace_in_usr)),
        seen.possible_brace,
    ) {
        (Some(span), _) => {
            diagnostics.extend(
                has_backslashes.then(|| mixed(&span, "bas2tap", "zmakebas's backslash escapes")),
            );
            return Notation::Bas2tap;
        }
        (None, Some(span)) if !has_backslashes => {
            let message = format!(
                "`{}` is read as plain text; to bas2tap it is one character",
                &text[span.clone()]
            );
            let hint = "give --notation bas2tap if that is meant, or --notation zmakebas if not";
            diagnostics.push(Diagnostic::warning(Cause::Ambiguous, span, message).hint(hint));
        }
        _ => {}
    }
    if seen.plus.is_some() {
        return Notation::ZmakebasPlus;
    }
    if let Some(span) = seen.octal {
        let message = "the leading 0 makes this code octal to zmakebas, and that is how it is read";
        let hint =
            "drop the 0 for a decimal code, or give --notation zmakebas+ to read all of them so";
        diagnostics.push(Diagnostic::warning(Cause::Ambiguous, span, message).hint(hint));
    }
    Notation::Zmakebas
}
