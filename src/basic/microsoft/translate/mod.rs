//! Writes the Sinclair statements for each Microsoft one.

mod arrays;
mod builtins;
mod control;
mod data;
mod expression;
mod functions;
mod output;
mod start;

use super::Columns;
use super::analysis::Facts;
use super::layout::{END, Item, reference};
use super::names::Names;
use super::support::Support;
use super::tree::{Action, Line, Name, Statement};
use crate::basic::diagnostic::{Diagnostic, Diagnostics, Span};
use std::collections::HashMap;

/// Far more statements than 48K can hold.
const ITEM_LIMIT: usize = 60_000;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub columns: Columns,
    pub keeps_comments: bool,
    /// Bytes that the string arrays may share.
    pub string_room: usize,
    pub is_final: bool,
}

pub(super) struct Translation {
    pub items: Vec<Item>,
    /// For variables and arrays of numbers.
    pub memory_needed: usize,
    /// At their full widths, and at the least that is of use.
    pub string_arrays_want: usize,
    pub string_arrays_need: usize,
    pub largest_array: Option<(u32, Span)>,
}

struct Translator<'a> {
    facts: &'a Facts<'a>,
    plan: Plan,
    names: Names,
    support: Support,
    items: Vec<Item>,
    diagnostics: &'a mut Diagnostics,
    /// The statement in hand.
    place: (u32, Span),
    labels_made: usize,
    /// Numbers and strings that the statement in hand has set aside.
    temporaries: [usize; 2],
    /// Inside a function, what each parameter is called.
    parameters: HashMap<Name, String>,
    /// The functions that are being written out in place, outermost first.
    inlining: Vec<Name>,
    /// For each loop variable, its latest FOR if that is spelt out.
    open_loops: HashMap<Name, control::SpeltLoop>,
    open_whiles: Vec<(String, String, (u32, Span))>,
    /// CLEAR has nothing to do until a variable may have been set.
    has_set_variables: bool,
    clears_again: bool,
    has_input: bool,
}

pub(super) fn translate(
    lines: &[Line],
    facts: &Facts,
    plan: Plan,
    diagnostics: &mut Diagnostics,
) -> Translation {
    let mut translator = Translator {
        facts,
        plan,
        names: Names::new(facts),
        support: Support::default(),
        items: Vec::new(),
        diagnostics,
        place: (0, 0..0),
        labels_made: 0,
        temporaries: [0; 2],
        parameters: HashMap::new(),
        inlining: Vec::new(),
        open_loops: HashMap::new(),
        open_whiles: Vec::new(),
        has_set_variables: false,
        clears_again: false,
        has_input: false,
    };
    for line in lines {
        translator.place = (line.number, line.span.clone());
        translator.has_set_variables |= facts.jump_targets.contains(&line.number);
        translator.items.push(Item::Line(line.number, line.span.clone()));
        translator.statements(&line.statements);
    }
    if let Some((_, _, place)) = translator.open_whiles.pop() {
        translator.place = place;
        translator.error("this WHILE has no WEND");
    }
    translator.finish(lines)
}

/// As a Sinclair string, in zmakebas notation.
fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text).replace('"', "\"\""))
}

fn escaped(text: &str) -> String {
    let spelt = |character: char| match character {
        '\\' | '{' | '\x7F'.. => format!("\\{{{}}}", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(spelt).collect()
}

impl Translator<'_> {
    fn error(&mut self, message: impl Into<String>) {
        self.diagnostics
            .push(Diagnostic::error(self.place.1.clone(), message).in_line(self.place.0));
    }

    fn emit(&mut self, statement: impl Into<String>) {
        self.items.push(Item::Statement(statement.into()));
    }

    /// Support code's names, filled in. The user's text must never pass through this.
    fn fill(&mut self, template: &str) -> String {
        self.support.fill(template, &mut self.names, self.plan.columns)
    }

    fn set(&mut self, own_variable: &str, value: &str) {
        let variable = self.fill(own_variable);
        self.emit(format!("LET {variable}={value}"));
    }

    fn call(&mut self, routine: &str) {
        let routine = self.support.routine(routine);
        self.emit(format!("GO SUB {routine}"));
    }

    fn new_label(&mut self) -> String {
        self.labels_made += 1;
        format!("#{}", self.labels_made)
    }

    fn is_overgrown(&self) -> bool {
        self.items.len() > ITEM_LIMIT || self.labels_made > ITEM_LIMIT
    }

    fn statements(&mut self, statements: &[Statement]) {
        let mut is_conditional = false;
        for statement in statements {
            if self.is_overgrown() {
                return self.items.truncate(ITEM_LIMIT + 1);
            }
            (self.place.1, self.temporaries) = (statement.span.clone(), [0; 2]);
            // An IF of the translation's own must not govern what the original puts after it.
            let start = self.items.len();
            self.items.extend(is_conditional.then_some(Item::Break));
            self.statement(statement);
            let last_line = self.items[start.min(self.items.len())..]
                .iter()
                .rev()
                .take_while(|item| matches!(item, Item::Statement(_) | Item::If(_)));
            is_conditional = last_line.into_iter().any(|item| matches!(item, Item::If(_)));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        self.has_set_variables |= !statement.action.targets().is_empty()
            || statement.action.calls_subroutine()
            || matches!(statement.action, Action::For { .. });
        match &statement.action {
            Action::Comment(text) if self.plan.keeps_comments => {
                self.emit(format!("REM {}", escaped(text)))
            }
            Action::Comment(_) | Action::Nothing => {}
            Action::Let(place, value) => self.assignment(place, value),
            Action::Swap(one, other) => self.swap(one, other),
            Action::Dim(places) => places.iter().for_each(|place| self.dimension(place)),
            Action::Define { name, .. } => self.definition(name, statement),
            Action::Print { items, ends_line } => {
                self.print(items, *ends_line, self.facts.at_margin.contains(&statement.span.start))
            }
            Action::Input { prompt, places, whole_line } => self.input(prompt, places, *whole_line),
            Action::ClearScreen => self.clear_screen(),
            Action::Bell => self.emit(output::BELL),
            Action::Read(places) => self.read(places),
            Action::Data(items) => self.data(items),
            Action::Restore(line) => {
                self.emit(format!("RESTORE {}", line.map(reference).unwrap_or_default()).trim_end())
            }
            Action::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise)
            }
            Action::For { name, first, last, step } => {
                self.for_loop(statement.span.start, name, [first, last, step])
            }
            Action::Next(name) => name.iter().for_each(|name| self.next(name)),
            Action::While(condition) => self.while_loop(condition),
            Action::Wend => self.wend(),
            Action::Jump { line, returns } => self.jump(*line, *returns),
            Action::On { choice, lines, returns } => self.choice(choice, lines, *returns),
            Action::Randomize(seed) => self.randomize(seed.as_ref()),
            Action::Run(line) => self.run_again(*line),
            Action::Clear => self.clear(),
            Action::Return => self.emit("RETURN"),
            Action::End => self.emit(format!("GO TO {}", reference(END))),
            Action::Stop => self.emit("STOP"),
        }
    }
}
