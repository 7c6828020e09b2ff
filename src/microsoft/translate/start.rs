//! What goes before and after the program. Microsoft's variables exist before they are set.

use super::arrays::DEFAULT_BOUND;
use super::translator::{Translation, Translator};
use crate::basic::Columns;
use crate::basic::source::{Cause, Diagnostic};
use crate::basic::text::directive;
use crate::microsoft::edition::Rule;
use crate::microsoft::layout::Item;
use crate::microsoft::layout::{END, reference};
use crate::microsoft::support::{NARROW_START, narrow_set_up};
use crate::microsoft::tree::{Action, Expression, Line, Name, Role, Type, Variable};
use crate::spectrum::memory::ADDRESS_SPACE;
use std::collections::HashSet;

const SET_UP: &str = "setup";
const CAPS_LOCK: &str = "POKE 23658,8";
const REMARK_WIDTH: usize = 96;

/// The scalars that the opening statements set before anything could read them.
fn set_at_once(lines: &[Line], skips_loops: bool) -> HashSet<&Name> {
    let (mut set, mut read) = (HashSet::new(), HashSet::new());
    for statement in lines.iter().flat_map(|line| &line.statements) {
        read.extend(statement.action.expressions().filter_map(Expression::name));
        match &statement.action {
            Action::For { .. } if skips_loops => break,
            Action::Let(Variable { name, .. }, _) | Action::For { name, .. } => {
                set.extend(Some(name).filter(|name| !read.contains(name)))
            }
            Action::Comment(_)
            | Action::Print { .. }
            | Action::Dim(_)
            | Action::Data(_)
            | Action::Next(_) => {}
            _ => break,
        }
    }
    set
}

impl Translator<'_> {
    pub(super) fn clear(&mut self) {
        if self.has_set_variables {
            self.clears_again = true;
            self.emit(format!("GO SUB {}: RESTORE", reference(SET_UP)));
        }
    }

    pub(super) fn run_again(&mut self, line: Option<u32>) {
        self.has_set_variables = true;
        self.clear();
        match line {
            Some(line) => self.jump(line, false),
            None => self.emit("GO TO 0"),
        }
    }

    /// The busiest variables are made first, where the ROM finds them soonest.
    fn set_up(&mut self, lines: &[Line]) -> Vec<Item> {
        let program = std::mem::take(&mut self.items);
        if self.support.uses("show") {
            self.set("_out$", "\"\"");
            self.set("_c", "0");
        }
        if self.facts.prints_on_paper {
            self.set("_r", "0");
            self.set("_d", "0");
        }
        if self.facts.loops.needs_stack {
            self.set("_loops$", "\"/\"");
        }
        let mut names: Vec<_> = self.facts.names.iter().collect();
        names.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.weight));
        let already_set =
            if self.clears_again { HashSet::new() } else { set_at_once(lines, self.is_late()) };
        for (name, usage) in names {
            match name.role {
                Role::Scalar if already_set.contains(name) => {}
                Role::Scalar => self.emit(format!(
                    "LET {}={}",
                    self.names.of(name),
                    if name.kind == Type::Text { "\"\"" } else { "0" }
                )),
                Role::Array if self.is_made_at_start(name) => {
                    self.dimension(&Variable {
                        name: name.clone(),
                        subscripts: vec![Expression::Number(DEFAULT_BOUND); usage.subscripts],
                        span: usage.statement.span.clone(),
                    });
                }
                Role::Array | Role::Function => {}
            }
        }
        if self.has_input && self.facts.expects_capitals {
            self.emit(CAPS_LOCK);
        }
        std::mem::replace(&mut self.items, program)
    }

    fn heading(&self) -> Vec<Item> {
        let mut remarks = vec![
            "# Converted from Microsoft BASIC by typein.".to_owned(),
            directive::EXACT_NUMBERS.into(),
        ];
        if self.guards_sums {
            remarks.push("# Dividing by 1 before a sum avoids the ROM's fault at -65536.".into());
        }
        for (index, change) in self.names.changes().into_iter().enumerate() {
            match remarks
                .last_mut()
                .filter(|last| index > 0 && last.len() + change.len() < REMARK_WIDTH)
            {
                Some(last) => *last += &format!(", {change}"),
                None => remarks.push(format!("# {change}")),
            }
        }
        remarks.into_iter().map(Item::Remark).collect()
    }

    fn report_shortage(&mut self, lines: &[Line]) {
        let Some((family, name)) = self.names.shortage.clone() else { return };
        let last = self
            .facts
            .names
            .iter()
            .filter(|(each, _)| name.as_ref().is_none_or(|name| name == *each))
            .map(|(_, usage)| usage)
            .max_by_key(|usage| usage.line.number);
        let (number, span) = last.map_or((lines[0].number, 0..0), |usage| {
            (usage.line.number, usage.statement.span.clone())
        });
        let error = Diagnostic::error(
            Cause::Untranslatable,
            span,
            format!(
                "too many names: Sinclair BASIC has only 26 letters for {}",
                family.described()
            ),
        );
        self.diagnostics.push(error.hint("the translation needs a few for itself; use some names again for other purposes").in_line(number));
    }

    pub(super) fn finish(mut self, lines: &[Line]) -> Translation {
        let is_narrow = self.plan.columns == Columns::Narrow;
        let mut support = self.support.routines(&mut self.names, self.plan.columns);
        let mut opening = self.set_up(lines);
        if self.clears_again || opening.len() > 6 {
            support
                .extend([Item::Remark("# Make the variables".into()), Item::Label(SET_UP.into())]);
            support.extend(opening.drain(..).chain([Item::Statement("RETURN".into())]));
            opening.push(Item::Statement(format!("GO SUB {}", reference(SET_UP))));
        }
        if is_narrow {
            opening.insert(
                0,
                Item::Statement(format!(
                    "CLEAR {NARROW_START}: GO SUB {}: CLEAR",
                    reference("narrow")
                )),
            );
            support.extend(narrow_set_up());
        }
        // The ROM searches for a function from the start of the program.
        opening.extend(self.support.definitions(&mut self.names));
        self.report_shortage(lines);
        if !self.support.uses("digits") {
            self.differences.remove(&Rule::Digits);
        }

        let mut items = self.heading();
        let shares_first_line = lines.first().is_some_and(|line| {
            line.number <= 1 && !self.facts.jump_targets.contains(&line.number)
        });
        let mut program = std::mem::take(&mut self.items).into_iter();
        items.extend(program.by_ref().take(shares_first_line.into()).chain(opening));
        items.extend(program);
        let has_ended = lines
            .last()
            .and_then(|line| line.statements.last())
            .is_some_and(|last| matches!(last.action, Action::End));
        if !support.is_empty() && !has_ended
            || !items.iter().any(|item| matches!(item, Item::Statement(_)))
        {
            items.extend([Item::Break, Item::Statement(format!("GO TO {}", reference(END)))]);
        }
        items.push(Item::Support);
        items.extend(support);

        let arrays = self.facts.names.iter().filter(|(name, _)| name.role == Role::Array);
        let largest = arrays
            .max_by_key(|(name, _)| self.element_count(name))
            .filter(|(name, _)| self.element_count(name) > 1000);
        let driver = if is_narrow { ADDRESS_SPACE - usize::from(NARROW_START) } else { 0 };
        Translation {
            items,
            memory_needed: driver
                + self.facts.names.keys().map(|name| self.numeric_bytes(name)).sum::<usize>(),
            string_arrays_want: self.string_array_bytes(usize::MAX),
            string_arrays_need: self.least_string_array_bytes(),
            largest_array: largest
                .map(|(_, usage)| (usage.line.number, usage.statement.span.clone())),
            differences: self.differences,
            conversion: self.conversion,
        }
    }
}
