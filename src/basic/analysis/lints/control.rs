//! Statements that lack the partner which they need.

use crate::basic::analysis::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Flow, Letters, Variable, letter_bit};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic, Severity};
use std::collections::{HashMap, HashSet};

pub(super) fn wrong_calls(survey: &Survey) -> Vec<Diagnostic> {
    let mut functions = HashMap::new();
    for (node, statement) in survey.statements() {
        if let Flow::Define { function, parameters, .. } = &statement.flow {
            // The ROM uses the first that it finds.
            functions.entry(function).or_insert((survey.line(node).number, parameters));
        }
    }
    let (mut warnings, mut missed) = (Vec::new(), HashSet::new());
    for (node, statement) in survey.statements() {
        for effect in &statement.effects {
            let Effect::Call { function, arguments, range } = effect else { continue };
            let fits = |parameters: &[Variable]| {
                let wanted = parameters.iter().map(|each| matches!(each, Variable::Text(_)));
                wanted.eq(arguments.iter().map(Option::is_some))
            };
            let (cause, message, report) = match functions.get(function) {
                None if missed.insert(function) => {
                    (Cause::UndefinedFunction, format!("FN {function} has no DEF FN"), 'P')
                }
                Some((line, parameters)) if !fits(parameters) => {
                    let names: Vec<String> = parameters.iter().map(Variable::to_string).collect();
                    let message = format!(
                        "these arguments do not fit DEF FN {function}({}), in line {line}",
                        names.join(",")
                    );
                    (Cause::Arguments, message, 'Q')
                }
                _ => continue,
            };
            let warning = survey.say(Severity::Warning, cause, (node, range.clone()), message);
            warnings
                .push(warning.hint(format!("calling it stops the program with report {report}")));
        }
    }
    warnings
}

pub(super) fn missing_partners(survey: &Survey) -> Vec<Diagnostic> {
    let loops =
        survey.statements().fold(0, |loops: Letters, (_, statement)| match statement.flow {
            Flow::For(letter) => loops | letter_bit(letter),
            _ => loops,
        });
    let last_line = survey.analysis.lines.iter().map(|line| line.number).max().unwrap_or(0);
    let (has_calls, has_data) = (survey.has(Keyword::GoSub), survey.has(Keyword::Data));
    let is_saved = |letter: u8| {
        survey.analysis.saved.is_assigned(&Variable::Number(char::from(letter).into()))
    };
    let mut warnings = Vec::new();
    for (node, statement) in survey.statements() {
        let (cause, message, hint) = match statement.flow {
            Flow::Next(letter) if loops & letter_bit(letter) == 0 && !is_saved(letter) => (
                Cause::NextWithoutFor,
                format!("NEXT {0} has no FOR {0}", char::from(letter)),
                "it stops the program with report 1 or 2",
            ),
            Flow::Return if !has_calls && survey.is_reached[node] => (
                Cause::ReturnWithoutCall,
                "RETURN has no GO SUB".into(),
                "it stops the program with report 7",
            ),
            // GO TO 9999 is the usual way to end a program quietly.
            Flow::Jump(Some(target)) if target == LAST_LINE_NUMBER.into() => continue,
            Flow::Jump(Some(target)) | Flow::Call(Some(target)) | Flow::Run(Some(target))
                if target > last_line =>
            {
                (
                    Cause::MissingLine,
                    format!("this jumps to {target}, past the last line, {last_line}"),
                    "the program ends there; if that is meant, GO TO 9999 says so",
                )
            }
            _ if statement.keyword == Some(Keyword::Read) && !has_data => {
                (Cause::Data, "READ has no DATA".into(), "it stops the program with report E")
            }
            _ => continue,
        };
        let place = (node, statement.range.clone());
        warnings.push(survey.say(Severity::Warning, cause, place, message).hint(hint));
    }
    warnings
}
