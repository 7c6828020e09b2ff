//! The BASIC of the Timex Sinclair 2068, converted to a program that a Spectrum runs.
//!
//! `basic` reads and lists the six extra keywords. Here `survey` refuses what cannot be the same, and
//! `rewriting` turns the rest into calls of the machine code in `runtime`.

mod addresses;
mod machine_code;
mod rewriting;
mod runtime;
mod strings;
mod survey;
pub mod tapes;

use crate::basic::analysis::{Analysis, ParsedLine};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Mark, Role, Statement, Variable};
use crate::basic::program::{Line, Program};
use crate::basic::text::span_of;
use crate::basic::typed::{self, Refusal};
use crate::basic::{
    self, Cause, Diagnostic, Diagnostics, Dialect, Listing, Options, Severity, Source, Tokenized,
    lister, workspace,
};
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::report;
use addresses::{Layout, ON_STACK, sign_of_timex};
pub use machine_code::CodeFile;
use runtime::Routine;

/// Without one of these, a text spells no Timex keyword.
const WORDS: [&str; 6] = ["err", "sound", "stick", "free", "reset", "delete"];
const RUNS_AS_SPECTRUM: &str =
    "this runs as on a Spectrum; if the program is for a Timex, give --dialect timex";
/// SOUND stops at any higher register. Other BASICs have a SOUND that takes a pitch.
const LAST_REGISTER: f64 = 16.0;

/// With the Timex's keywords as a Timex stores them.
pub fn read(source: &Source, options: Options) -> Tokenized {
    let mut tokenized = basic::tokenize(source, Options { is_timex: true, ..options });
    tokenized.listing.dialect = Dialect::Timex;
    tokenized
}

/// The text as Timex BASIC, with a note that says so, if it has a keyword that can be nothing else.
/// `sinclair` is the same text as Sinclair BASIC.
pub fn detect(sinclair: &Tokenized, options: Options) -> Option<Tokenized> {
    let mut timex = is_worth_trying(sinclair).then(|| read(&sinclair.listing.source, options))?;
    // Lines that the ROM refuses are kept byte for byte, if that has been asked for.
    let takes_codes = !sinclair.is_valid();
    let may_set_free = may_set_free(&timex.listing.analysis);
    let (line, mark, keyword) =
        timex.listing.analysis.statements().find_map(|(line, statement)| {
            let is_right =
                line.parsed.problems.iter().all(|each| each.statement != statement.range.start);
            line.marks_in(&statement.range).iter().filter(|_| is_right).find_map(|mark| {
                let Kind::Keyword(keyword) = mark.kind else { return None };
                let is_evidence = Keyword::OF_TIMEX.contains(&keyword)
                    && (takes_codes || mark.range.len() > 1)
                    && !(keyword == Keyword::Free && mark.range.len() > 1 && may_set_free)
                    && !could_be_other(&timex.listing, line, statement, mark);
                is_evidence.then_some((line, mark, keyword))
            })
        })?;
    let message = format!("this is read as Timex BASIC, since it has {}", keyword.text());
    let note = Diagnostic::note(Cause::Dialect, span_of(&line.units, mark.range.clone()), message);
    timex.diagnostics.push(note.in_line(line.number));
    Some(timex)
}

/// For a listing with no Timex keyword, a warning if it seems to be for a Timex all the same.
pub fn suspicion(listing: &Listing) -> Option<Diagnostic> {
    let is_converted = runtime::is_in(&listing.program.lines);
    listing.analysis.statements().filter(|_| !is_converted).find_map(|(line, statement)| {
        let span = span_of(&line.units, statement.range.clone());
        let bytes: Vec<u8> =
            line.units[statement.range.clone()].iter().map(|unit| unit.byte).collect();
        let sign =
            sign_of_timex(statement, &bytes).or_else(|| val_sign(&listing.analysis, &bytes))?;
        let warning = Diagnostic::warning(Cause::Dialect, span, sign);
        Some(warning.hint(RUNS_AS_SPECTRUM).in_line(line.number))
    })
}

/// For a statement that gives VAL one of the Timex's functions, which a Spectrum takes for a name.
fn val_sign(analysis: &Analysis, statement: &[u8]) -> Option<String> {
    let code = String::from_utf8_lossy(statement).replace(' ', "").to_ascii_uppercase();
    let is_free = code.contains("VAL\"FREE\"") && !may_set_free(analysis);
    let name = if code.contains("VAL\"STICK(") { "STICK" } else { is_free.then_some("FREE")? };
    Some(format!("VAL is given {name}, which is a keyword only on a Timex"))
}

/// A Timex keyword is a mistake in Sinclair BASIC, or is taken for prose, or for a name.
fn is_worth_trying(Tokenized { listing, diagnostics }: &Tokenized) -> bool {
    let has_word = |text: &str| {
        let text = text.to_ascii_lowercase();
        WORDS.iter().any(|word| text.contains(word))
    };
    let has_keyword = |line: &ParsedLine| {
        let text: String = line.units.iter().map(|unit| char::from(unit.byte)).collect();
        has_word(&text) || line.units.iter().any(|unit| Keyword::of_timex(unit.byte).is_some())
    };
    let causes = [Cause::Skipped, Cause::Joined, Cause::Ambiguous, Cause::LineNumber];
    let may_have_lost_lines = diagnostics.sorted().iter().any(|each| causes.contains(&each.cause));
    let mut refused = listing.analysis.lines.iter().filter(|line| !line.parsed.problems.is_empty());
    refused.any(has_keyword)
        || may_have_lost_lines && has_word(listing.source.text())
        || listing.analysis.names.is_unset("free")
}

/// Whether a variable called `free` may get a value: from LET, from MERGE, or from Microsoft's assignment.
fn may_set_free(analysis: &Analysis) -> bool {
    let mut problems = analysis.lines.iter().flat_map(|line| &line.parsed.problems);
    analysis.names.is_assigned(&Variable::Number("free".into()))
        || analysis.has_any(&[Keyword::Merge])
        || problems.any(|problem| problem.cause == Cause::MissingLet)
}

/// Whether what reads as a Timex keyword may be a name, or belong to another BASIC.
fn could_be_other(
    listing: &Listing,
    line: &ParsedLine,
    statement: &Statement,
    mark: &Mark,
) -> bool {
    let analysis = &listing.analysis;
    let is_assigned = |name: &str| analysis.names.is_assigned(&Variable::Number(name.into()));
    let is_lower = |mark: &Mark| {
        line.units[mark.range.clone()].iter().any(|unit| unit.byte.is_ascii_lowercase())
    };
    match mark.kind {
        _ if mark.range.len() == 1 => mark.kind == Kind::Keyword(Keyword::Reset),
        Kind::Keyword(Keyword::Free) => {
            is_lower(mark) && !is_lower(&line.marks_in(&statement.range)[0])
        }
        // This is how prose reads.
        _ if is_lower(mark)
            && statement.uses.iter().any(|(used, _)| !analysis.names.is_assigned(used)) =>
        {
            true
        }
        // Microsoft's ON chooses a line by a number.
        Kind::Keyword(Keyword::OnErr) => {
            is_lower(mark) && is_assigned("err") && !statement.operands.is_empty()
        }
        Kind::Keyword(Keyword::Sound) => statement.operands.iter().any(|operand| {
            operand.role == Role::Of(Keyword::Sound, 0) && operand.constant > Some(LAST_REGISTER)
        }),
        _ => false,
    }
}

/// Takes what `read` or `detect` gives. The listing keeps the Timex's own program too.
pub fn convert(
    Tokenized { mut listing, diagnostics: found }: Tokenized,
    code: &[CodeFile],
) -> Tokenized {
    if listing.program.lines.is_empty() {
        return Tokenized { listing, diagnostics: found };
    }
    let (program, said) = survey::converted(&listing, &listing.program, code);
    // A disk command is refused by name, and not for its grammar as well.
    let is_explained = |found: &&Diagnostic| {
        said.iter().any(|each| {
            (each.severity == Severity::Error || !each.hints.is_empty())
                && found.cause == Cause::Syntax
                && (each.span.start..=each.span.end).contains(&found.span.start)
        })
    };
    let mut diagnostics = Diagnostics::default();
    diagnostics.extend(found.sorted().into_iter().filter(|each| !is_explained(each)).cloned());
    diagnostics.extend(said);
    listing.unconverted = Some(std::mem::replace(&mut listing.program, program));
    Tokenized { listing, diagnostics }
}

/// Whether these are the lines of a converted program that has STICK.
pub fn reads_joystick(lines: &[u8]) -> bool {
    let call = Routine::Stick.call();
    runtime::is_in(lines) && lines.windows(call.len()).any(|bytes| bytes == call)
}

/// Refuses a Timex keyword in a command for a converted program, where it would be a mistake or a name.
pub fn check_command(text: &str, memory: &Memory) -> Result<(), Refusal> {
    let keyword = is_in(memory).then(|| typed::timex_keyword(text, memory)).flatten();
    keyword.map_or(Ok(()), |keyword| Err(Refusal::of_timex(keyword)))
}

/// The same for an expression.
pub fn check_expression(text: &str, memory: &Memory) -> Result<(), Refusal> {
    check_command(&format!("PRINT {text}"), memory)
}

/// Whether this line in memory calls the support code, and so is not as the user wrote it.
pub fn is_rewritten(memory: &Memory, number: u16) -> bool {
    let is_changed = |text: &String| rewriting::as_written(text) != *text;
    is_in(memory)
        && workspace::line(memory, number).is_some_and(|line| {
            runtime::is_line(&line) || lister::statement_texts(&line).iter().any(is_changed)
        })
}

/// Whether the program in memory has been converted. Its line 0 is then none of the user's.
pub fn is_in(memory: &Memory) -> bool {
    runtime::is_in(workspace::lines(memory))
}

/// Whether USR with this address is a converted keyword.
pub fn is_support_code(memory: &Memory, address: u16) -> bool {
    runtime::is_routine(address) && is_in(memory)
}

/// Text that quotes the program in memory, in the user's own words.
pub fn as_written(memory: &Memory, text: String) -> String {
    if is_in(memory) { rewriting::as_written(&text) } else { text }
}

/// Each statement of a line in memory, in the user's own words. The support code has none.
pub fn statement_texts(memory: &Memory, line: &Line) -> Vec<String> {
    let texts = if runtime::is_line(line) { Vec::new() } else { lister::statement_texts(line) };
    texts.into_iter().map(|text| as_written(memory, text)).collect()
}

/// Why the program has stopped, if it has worked out an address or a port that is the Timex's own, or
/// has been sent to a statement that is not converted.
pub fn explain(memory: &Memory, code: u8) -> Option<String> {
    let is_refusal = code == report::INVALID_DEVICE && is_in(memory);
    let (keyword, address) = runtime::refusal(memory).filter(|_| is_refusal)?;
    let program = workspace::program(memory)?;
    let own_lines = program.lines[runtime::size().min(program.lines.len())..].into();
    let layout = Layout::of(&Program { lines: own_lines, ..program }, std::iter::empty());
    let what = layout.obstacle(keyword, address);
    Some(match keyword {
        Keyword::Stop => {
            "this statement cannot be the same on a Spectrum; `typein check` says why".into()
        }
        Keyword::In => {
            format!("port {address} is {}", what.unwrap_or("not the keyboard's, and is calculated"))
        }
        _ => format!("{} {address} is {}", keyword.text(), what.unwrap_or(ON_STACK)),
    })
}
