//! Plain numbers that are outside what their place allows.

use crate::basic::analysis::limits::Limit;
use crate::basic::analysis::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Indexing, Operand, Role, Variable};
use crate::basic::source::{Cause, Diagnostic, Severity};
use crate::spectrum::sysvar;
use std::collections::HashMap;

pub(super) fn out_of_range(survey: &Survey) -> Vec<Diagnostic> {
    let resizes_screen = survey.statements().flat_map(|(_, each)| &each.operands).any(|operand| {
        operand.role == Role::Of(Keyword::Poke, 0)
            && operand.constant == Some(sysvar::DF_SZ.0.into())
    });
    // PRINT goes elsewhere once a stream has been opened.
    let has_more_rows = resizes_screen || survey.has(Keyword::Open);
    let mut warnings = Vec::new();
    for (node, statement) in survey.statements() {
        for operand in &statement.operands {
            if let Some(value) = operand.constant
                && let Some(limit) = Limit::of(operand, statement)
                && !limit.allows(value)
                && !(has_more_rows && operand.role == Role::Of(Keyword::At, 0))
            {
                let message = format!("{} is {value}, and must be {limit}", limit.subject);
                let place = (node, operand.range.clone());
                warnings.push(survey.say(Severity::Warning, Cause::OutOfRange, place, message));
            }
        }
    }
    warnings
}

/// What is wrong with an element of the array that `made` makes, and where.
fn misfit<'a>(element: &'a Indexing, made: &Indexing) -> Option<(Option<&'a Operand>, String)> {
    let is_subscript = |operand: &&Operand| operand.role == Role::Subscript;
    let subscripts: Vec<&Operand> = element.subscripts.iter().filter(is_subscript).collect();
    let (given, wanted) = (subscripts.len(), made.subscripts.len());
    // An array of characters gives a whole row for one subscript fewer.
    let is_row = matches!(element.variable, Variable::Text(_)) && given + 1 == wanted;
    if given != wanted && !is_row {
        let noun = if given == 1 { "subscript" } else { "subscripts" };
        return Some((None, format!("this has {given} {noun}")));
    }
    subscripts.into_iter().zip(&made.subscripts).find_map(|(subscript, size)| {
        let value = subscript.constant?.round();
        let is_outside = value < 1.0 || size.constant.is_some_and(|size| value > size.round());
        is_outside.then(|| (Some(subscript), format!("the subscript {value} is outside the array")))
    })
}

pub(super) fn wrong_subscripts(survey: &Survey) -> Vec<Diagnostic> {
    /// An array that is made more often than this is not worth checking.
    const MOST_SHAPES: usize = 16;
    // `None` stands for a value of unknown shape: one that is loaded, or a plain string.
    let mut shapes: HashMap<&Variable, Vec<Option<(usize, &Indexing)>>> = HashMap::new();
    for (node, statement) in survey.statements() {
        for (variable, _) in &statement.assigns {
            shapes
                .entry(variable)
                .or_default()
                .push(statement.dimensions().map(|made| (node, made)));
        }
    }
    shapes.retain(|variable, shapes| {
        shapes.len() <= MOST_SHAPES && !survey.analysis.saved.is_assigned(variable)
    });
    let mut warnings = Vec::new();
    for (node, statement) in survey.statements() {
        let parameters = statement.parameters();
        for element in
            statement.elements().iter().filter(|each| !parameters.contains(&each.variable))
        {
            let misfits = shapes.get(&element.variable).into_iter().flatten().map(|shape| {
                let (made_at, made) = (*shape)?;
                Some((misfit(element, made)?, made_at, made))
            });
            let misfits: Vec<_> = misfits.collect::<Option<_>>().unwrap_or_default();
            if let Some(((operand, problem), made_at, made)) = misfits.into_iter().next() {
                let message = format!(
                    "{problem}: line {} has DIM {}",
                    survey.line(made_at).number,
                    survey.written(made_at, made.range.clone())
                );
                let range = operand.map_or(&element.range, |operand| &operand.range).clone();
                let warning =
                    survey.say(Severity::Warning, Cause::Subscript, (node, range), message);
                warnings.push(
                    warning
                        .hint("subscripts count from 1; this one stops the program with report 3"),
                );
            }
        }
    }
    warnings
}
