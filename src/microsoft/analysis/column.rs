//! Finds the PRINTs that always start at the left margin. Plain text there needs no support code.

use crate::basic::Edition;
use crate::microsoft::tree::{Action, Line, Statement, StatementId, all_statements};
use std::collections::HashSet;

/// Each pass carries the facts back over one more jump. After this many, nothing is assumed.
const PASSES: usize = 50;

/// Where a line of output may be unfinished.
#[derive(Default)]
struct Unfinished {
    at_lines: HashSet<u32>,
    at_prints: HashSet<StatementId>,
    after_return: bool,
    at_loop_start: bool,
    /// At a FOR that may skip to the end of its loop.
    at_loop_end: bool,
    skips_loops: bool,
}

pub(super) fn prints_at_margin(lines: &[Line], edition: Edition) -> HashSet<StatementId> {
    let mut unfinished =
        Unfinished { skips_loops: edition == Edition::Late, ..Unfinished::default() };
    let size = |found: &Unfinished| {
        (found.at_lines.len(), found.after_return, found.at_loop_start, found.at_loop_end)
    };
    for _ in 0..PASSES {
        let before = size(&unfinished);
        let mut is_open = false;
        for line in lines {
            is_open = unfinished
                .follow(&line.statements, is_open || unfinished.at_lines.contains(&line.number));
        }
        if size(&unfinished) == before {
            let statements = all_statements(lines);
            return statements
                .map(|(_, statement)| statement.span.start)
                .filter(|id| !unfinished.at_prints.contains(id))
                .collect();
        }
    }
    HashSet::new()
}

impl Unfinished {
    /// Whether a line may be open after these statements.
    fn follow(&mut self, statements: &[Statement], mut is_open: bool) -> bool {
        for Statement { span, action } in statements {
            if is_open {
                self.at_lines.extend(action.jump_targets());
                self.at_prints.insert(span.start);
                self.after_return |= matches!(action, Action::Return);
                self.at_loop_start |=
                    matches!(action, Action::Next(_) | Action::Wend | Action::While(_));
                self.at_loop_end |= self.skips_loops && matches!(action, Action::For { .. });
            }
            is_open = match action {
                Action::Print { ends_line, is_on_paper: false, .. }
                | Action::Input { ends_line, .. } => !ends_line,
                Action::Next(_) => is_open || self.at_loop_end,
                Action::Locate { .. } => true,
                Action::If { then, otherwise, .. } => {
                    self.follow(then, is_open) | self.follow(otherwise, is_open)
                }
                Action::For { .. } | Action::While(_) | Action::Wend => {
                    is_open || self.at_loop_start
                }
                Action::Jump { returns: true, .. } => self.after_return,
                Action::On { returns: true, .. } => is_open || self.after_return,
                Action::ClearScreen
                | Action::Jump { .. }
                | Action::Return
                | Action::End
                | Action::Run(_) => false,
                _ => is_open,
            };
        }
        is_open
    }
}
