//! IF and ELSE, jumps, and WHILE.

use super::translator::Translator;
use crate::basic::source::{Cause, Diagnostic};
use crate::microsoft::layout::Item;
use crate::microsoft::layout::{padded_reference, reference};
use crate::microsoft::tree::{Expression, Statement};

fn jump_keyword(returns: bool) -> &'static str {
    if returns { "GO SUB" } else { "GO TO" }
}

impl Translator<'_> {
    pub(super) fn go_to_if(&mut self, condition: String, label: &str) {
        self.items.extend([
            Item::If(condition),
            Item::Statement(format!("GO TO {}", reference(label))),
            Item::Break,
        ]);
    }

    pub(super) fn conditional(
        &mut self,
        condition: &Expression,
        then: &[Statement],
        otherwise: &[Statement],
    ) {
        let condition = self.condition(condition);
        let start = self.items.len();
        self.statements(then);
        let branch = self.items.split_off(start.min(self.items.len()));
        let is_one_line = branch.iter().all(|item| {
            matches!(item, Item::Statement(_))
                || otherwise.is_empty() && matches!(item, Item::If(_))
        });
        let ends_in_comment =
            matches!(branch.last(), Some(Item::Statement(text)) if text.starts_with("REM"));
        let leaves = then.iter().any(|statement| statement.action.leaves());
        let (second, end) = (self.new_label(), self.new_label());
        let fits = is_one_line
            && (1..100).contains(&branch.len())
            && (otherwise.is_empty() || !ends_in_comment);
        if fits {
            self.items.push(Item::If(condition.text));
        } else {
            self.go_to_if(condition.inverted().text, &second);
        }
        self.items.extend(branch);
        if !otherwise.is_empty() && !leaves {
            self.items.extend((!fits).then_some(Item::Break));
            self.emit(format!("GO TO {}", reference(&end)));
        }
        if !fits || !otherwise.is_empty() {
            self.items.push(Item::Label(second));
            self.statements(otherwise);
            self.items.push(Item::Label(end));
        }
    }

    /// Microsoft stops only if the jump is taken, and Sinclair would go on at the next line.
    fn destination(&mut self, line: u32) -> String {
        if self.facts.line_numbers.contains(&line) {
            return line.to_string();
        }
        let warning = Diagnostic::warning(
            Cause::MissingLine,
            self.place.1.clone(),
            format!("there is no line {line}"),
        );
        self.diagnostics.push(
            warning
                .hint("the program stops with an error if it jumps there, as the original would")
                .in_line(self.place.0),
        );
        self.support.routine("missing");
        "missing".into()
    }

    pub(super) fn jump(&mut self, line: u32, returns: bool) {
        let label = self.destination(line);
        self.mark_call(returns);
        self.emit(format!("{} {}", jump_keyword(returns), reference(label)));
    }

    /// A subroutine cannot see its caller's loops, and RETURN closes its own.
    fn mark_call(&mut self, returns: bool) {
        if returns && self.facts.loops.needs_stack {
            let marked = self.fill("_loops$+\"/\"");
            self.set("_loops$", &marked);
        }
    }

    pub(super) fn return_from_call(&mut self) {
        self.change_open_loops("close", "/");
        self.emit("RETURN");
    }

    pub(super) fn change_open_loops(&mut self, routine: &str, letter: &str) {
        if self.facts.loops.needs_stack {
            self.set("_k", &format!("CODE \"{letter}\""));
            self.call(routine);
        }
    }

    /// ON picks four digits from a string of line numbers, and does nothing if there are too few.
    pub(super) fn choice(&mut self, choice: &Expression, lines: &[u32], returns: bool) {
        let choice = self.count(choice);
        let choice = if choice.is_simple() { choice } else { self.set_aside(&choice, false) }.text;
        let table: String =
            lines.iter().map(|&line| padded_reference(self.destination(line))).collect();
        self.items.push(Item::If(format!("{choice}>0 AND {choice}<={}", lines.len())));
        self.mark_call(returns);
        self.emit(format!("{} VAL \"{table}\"(4*{choice}-3 TO 4*{choice})", jump_keyword(returns)));
    }

    pub(super) fn while_loop(&mut self, condition: &Expression) {
        let (start, end) = (self.new_label(), self.new_label());
        self.items.push(Item::Label(start.clone()));
        let condition = self.condition(condition);
        self.go_to_if(condition.inverted().text, &end);
        self.open_whiles.push((start, end, self.place.clone()));
    }

    pub(super) fn wend(&mut self) {
        let Some((start, end, _)) = self.open_whiles.pop() else {
            return self.error("this WEND has no WHILE");
        };
        self.emit(format!("GO TO {}", reference(start)));
        self.items.push(Item::Label(end));
    }
}
