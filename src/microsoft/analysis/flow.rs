//! The program's statements, and where control can go from each.

use crate::microsoft::tree::{Action, Line, Statement, flattened};
use std::collections::HashMap;

#[derive(Default)]
pub struct Flow<'a> {
    /// In the order of the text. The index after the last stands for the end.
    pub statements: Vec<&'a Statement>,
    /// Where each goes on to, without its jumps. A GOSUB goes on to what follows it.
    onward: Vec<Vec<usize>>,
    line_starts: HashMap<u32, usize>,
}

impl<'a> Flow<'a> {
    pub fn of(lines: &'a [Line]) -> Self {
        let mut flow = Self::default();
        for line in lines {
            let start = flow.statements.len();
            flow.line_starts.insert(line.number, start);
            flow.add(&line.statements, start + flattened(&line.statements).len());
        }
        let mut open_whiles = Vec::new();
        for (index, statement) in flow.statements.iter().enumerate() {
            match statement.action {
                Action::While(_) => open_whiles.push(index),
                Action::Wend if let Some(start) = open_whiles.pop() => {
                    let after = std::mem::replace(&mut flow.onward[index], vec![start]);
                    flow.onward[start].extend(after);
                }
                _ => {}
            }
        }
        flow
    }

    /// `after` is where the last of the statements goes on to.
    fn add(&mut self, statements: &'a [Statement], after: usize) {
        for (position, statement) in statements.iter().enumerate() {
            let index = self.statements.len();
            let size = flattened(std::slice::from_ref(statement)).len();
            let next = if position + 1 == statements.len() { after } else { index + size };
            self.statements.push(statement);
            match &statement.action {
                Action::If { then, otherwise, .. } => {
                    let entry =
                        |branch: &[Statement], start| if branch.is_empty() { next } else { start };
                    self.onward.push(vec![
                        entry(then, index + 1),
                        entry(otherwise, index + 1 + flattened(then).len()),
                    ]);
                    self.add(then, next);
                    self.add(otherwise, next);
                }
                Action::Run(None) => self.onward.push(vec![0]),
                Action::Return
                | Action::End
                | Action::Stop
                | Action::Run(_)
                | Action::Jump { returns: false, .. } => self.onward.push(Vec::new()),
                _ => self.onward.push(vec![next]),
            }
        }
    }

    pub fn onward(&self, index: usize) -> impl Iterator<Item = usize> {
        self.onward[index].iter().copied().filter(|&next| next < self.statements.len())
    }

    /// The statements that it jumps to or calls.
    pub fn targets(&self, index: usize) -> impl Iterator<Item = usize> {
        let numbers = self.statements[index].action.jump_targets().iter();
        numbers
            .filter_map(|number| self.line_starts.get(number).copied())
            .filter(|&start| start < self.statements.len())
    }

    pub fn successors(&self, index: usize) -> impl Iterator<Item = usize> {
        self.onward(index).chain(self.targets(index))
    }
}

/// Gives the first 64 of some names a bit each. Sinclair BASIC has no letters for more.
pub struct Bits<T>(Vec<T>);

impl<T: PartialEq> Bits<T> {
    pub fn of(items: impl Iterator<Item = T>) -> Self {
        let mut distinct = Vec::new();
        for item in items {
            if distinct.len() < u64::BITS as usize && !distinct.contains(&item) {
                distinct.push(item);
            }
        }
        Self(distinct)
    }

    pub fn bit(&self, item: &T) -> u64 {
        self.0.iter().position(|each| each == item).map_or(0, |index| 1 << index)
    }

    pub fn items_in(&self, bits: u64) -> impl Iterator<Item = &T> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(index, _)| bits >> index & 1 != 0)
            .map(|(_, item)| item)
    }
}
