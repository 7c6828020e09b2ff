//! Microsoft BASIC, rewritten as a Sinclair listing that does the same.
//!
//! `parser` makes a tree, `analysis` learns what the program needs, `translate` deals with each
//! difference between the dialects, and `layout` numbers the lines.

mod analysis;
mod edition;
mod layout;
mod names;
mod parser;
mod support;
mod translate;
mod tree;

use crate::basic::source::Span;
use crate::basic::workspace::PROGRAM_ROOM;
use crate::basic::{
    self, Cause, Diagnostic, Diagnostics, Dialect, DialectOptions, Edition, Listing, Options,
    Severity, Source, Tokenized,
};
use edition::Choice;
use layout::Laid;
use translate::Plan;

/// For strings, the calculator and GO SUB, beyond what can be counted beforehand.
const WORKING_ROOM: usize = 2500;

pub struct Converted {
    /// `None` if there are errors.
    pub text: Option<String>,
    pub diagnostics: Diagnostics,
}

pub fn convert(source: &Source, options: DialectOptions) -> Converted {
    let mut diagnostics = Diagnostics::default();
    let (lines, choice) = parser::parse(source, options.edition, &mut diagnostics);
    let translated = translated(source, lines, options, &choice, &mut diagnostics);
    Converted { text: translated.map(|(laid, _)| laid.text), diagnostics }
}

/// Messages and reports point into the Microsoft text.
pub fn tokenize(source: &Source, options: DialectOptions) -> Tokenized {
    let mut diagnostics = Diagnostics::default();
    let (lines, choice) = parser::parse(source, options.edition, &mut diagnostics);
    let translated = translated(source, lines, options, &choice, &mut diagnostics);
    let listing = translated.map(|(laid, mut listing)| {
        listing.source = source.clone();
        listing.conversion.line_numbers =
            laid.origins.iter().map(|(number, (original, _))| (*number, *original)).collect();
        listing.statements =
            laid.origins.into_iter().map(|(number, (_, span))| (number, vec![span])).collect();
        // They are lines of the converted text, and their places mean nothing in this one.
        listing.analysis.lines.clear();
        listing
    });
    let dialect = Dialect::Microsoft {
        columns: options.columns.unwrap_or_default(),
        edition: choice.edition,
    };
    let listing = Listing { dialect, ..listing.unwrap_or_else(|| Listing::empty(source)) };
    Tokenized { listing, diagnostics }
}

fn translated(
    source: &Source,
    mut lines: Vec<tree::Line>,
    options: DialectOptions,
    choice: &Choice,
    diagnostics: &mut Diagnostics,
) -> Option<(Laid, Listing)> {
    let (columns, edition) = (options.columns.unwrap_or_default(), choice.edition);
    if diagnostics.error_count() > 0 {
        return None;
    }
    analysis::seed_from_clock(&mut lines);
    if edition == Edition::Late {
        analysis::pair_bare_nexts(&mut lines);
    }
    diagnostics.extend(analysis::name_bare_nexts(&mut lines));
    let facts = analysis::Facts::of(&lines, edition);
    diagnostics.extend(analysis::unknown_functions(&facts));
    if diagnostics.error_count() > 0 {
        return None;
    }
    let mut plan =
        Plan { columns, edition, keeps_comments: true, string_room: PROGRAM_ROOM, is_final: false };
    // Comments go if they must, and string arrays get the room that is then left.
    loop {
        let mut found = Diagnostics::default();
        let translation = translate::translate(&lines, &facts, plan, &mut found);
        let laid = layout::lay_out(&translation.items);
        let no_check = Options { no_check: !plan.is_final, ..Options::default() };
        let Tokenized { listing, diagnostics: refusals } =
            basic::tokenize(&Source::new(&source.name, &laid.text), no_check);
        let spare =
            PROGRAM_ROOM as i64 - (listing.size + translation.memory_needed + WORKING_ROOM) as i64;
        let is_short = spare < translation.string_arrays_want as i64;
        if found.error_count() > 0 || plan.is_final {
            diagnostics.extend(found.sorted().into_iter().cloned());
            let refusal =
                refusals.sorted().into_iter().find(|each| each.severity == Severity::Error);
            let problem = refusal.filter(|_| found.error_count() == 0).map(|refusal| {
                let origin = laid
                    .origins
                    .iter()
                    .find(|(number, _)| Some(u32::from(*number)) == refusal.line_number);
                Diagnostic::error(
                    Cause::Untranslatable,
                    origin.map_or(0..0, |(_, (_, span))| span.clone()),
                    format!("this cannot be translated: {}", refusal.message),
                )
            });
            diagnostics.extend(problem);
            if diagnostics.error_count() > 0 {
                return None;
            }
            let difference = translation.differences.into_iter().next();
            diagnostics.extend(difference.and_then(|(rule, place)| choice.note(rule, place)));
            return Some((laid, Listing { conversion: translation.conversion, ..listing }));
        } else if is_short && plan.keeps_comments {
            plan.keeps_comments = false;
        } else if spare < translation.string_arrays_need as i64 {
            diagnostics.push(too_big(
                &lines,
                translation.largest_array,
                translation.string_arrays_need as i64 - spare,
            ));
            return None;
        } else {
            (plan.string_room, plan.is_final) = (spare as usize, true);
        }
    }
}

fn too_big(lines: &[tree::Line], largest_array: Option<(u32, Span)>, excess: i64) -> Diagnostic {
    let last_line = lines.last().map(|line| (line.number, line.span.clone()));
    let (number, span) = largest_array.or(last_line).unwrap_or_default();
    let message =
        format!("the program and its arrays are {excess} bytes too big for a 48K Spectrum");
    Diagnostic::error(Cause::TooBig, span, message)
        .hint("a number in an array takes five bytes")
        .in_line(number)
}
