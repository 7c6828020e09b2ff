//! Another BASIC's own functions, which would otherwise pass for variables that are never set.

use super::facts::Facts;
use crate::basic::source::{Cause, Diagnostic};
use crate::microsoft::tree::{Role, Type};

/// Those that take no argument, and so look like any other variable.
const BARE_FUNCTIONS: [&str; 8] = ["TI", "TI$", "TIME", "TIME$", "DATE$", "CSRLIN", "ERL", "MEM"];
/// A name that is no longer than this is an array of zeros, which the first listings do have.
const SHORT_NAME: usize = 2;

pub fn unknown_functions(facts: &Facts) -> Vec<Diagnostic> {
    let never_set = facts.names.iter().filter(|(name, _)| !facts.set.contains(name));
    let errors = never_set.filter_map(|(name, first)| {
        let word = name.word.to_uppercase() + if name.kind == Type::Text { "$" } else { "" };
        let is_function = match name.role {
            Role::Array => name.word.len() > SHORT_NAME,
            Role::Scalar => BARE_FUNCTIONS.contains(&word.as_str()),
            Role::Function => false,
        };
        is_function.then(|| {
            let reason = "it is never set, so it must be a function of another BASIC";
            let message = format!("{word} cannot be translated: {reason}");
            Diagnostic::error(Cause::Untranslatable, first.statement.span.clone(), message)
                .hint("if it is meant as a variable, give it a value or a DIM")
                .in_line(first.line.number)
        })
    });
    errors.collect()
}
