//! Writes the Sinclair statements for each Microsoft one.

mod arrays;
mod builtins;
mod code;
mod control;
mod data;
mod expression;
mod functions;
mod loops;
mod output;
mod start;
mod translator;

pub use translator::{Plan, Translation};

use super::analysis::Facts;
use super::layout::{END, Item, reference};
use super::names::Names;
use super::support::Support;
use super::tree::{Action, Line, Statement, all_statements};
use crate::basic::Diagnostics;
use code::escaped;
use std::collections::HashMap;
use translator::{ITEM_LIMIT, Translator};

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
        guards_sums: false,
        definitions: HashMap::new(),
        greatest_width: Default::default(),
        differences: Default::default(),
        conversion: Default::default(),
    };
    translator.support.edition = plan.edition;
    translator.support.keeps_lines_open = all_statements(lines)
        .any(|(_, each)| matches!(each.action, Action::Input { ends_line: false, .. }));
    translator.support.prints_on_paper = facts.prints_on_paper;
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

impl Translator<'_> {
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
            Action::Print { items, ends_line, is_on_paper: true } => {
                self.print_on_paper(items, *ends_line)
            }
            Action::Locate { row, column } => self.locate(row.as_ref(), column.as_ref()),
            Action::Print { items, ends_line, .. } => {
                self.print(items, *ends_line, self.facts.at_margin.contains(&statement.span.start))
            }
            Action::Input { prompt, places, whole_line, ends_line } => {
                self.input(prompt, places, *whole_line, *ends_line)
            }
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
            Action::Next(names) => self.next(names),
            Action::While(condition) => self.while_loop(condition),
            Action::Wend => self.wend(),
            Action::Jump { line, returns } => self.jump(*line, *returns),
            Action::On { choice, lines, returns } => self.choice(choice, lines, *returns),
            Action::Randomize(seed) => self.randomize(seed.as_ref()),
            Action::Run(line) => self.run_again(*line),
            Action::Clear => self.clear(),
            Action::Return => self.return_from_call(),
            Action::End => self.emit(format!("GO TO {}", reference(END))),
            Action::Stop => self.emit("STOP"),
        }
    }
}
