//! What is carried from one statement's translation to the next.

use super::code::Code;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Span};
use crate::basic::{Columns, Conversion, Edition};
use crate::microsoft::analysis::Facts;
use crate::microsoft::edition::Rule;
use crate::microsoft::layout::Item;
use crate::microsoft::names::Names;
use crate::microsoft::support::Support;
use crate::microsoft::tree::{Name, StatementId};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

/// Far more statements than 48K can hold.
pub const ITEM_LIMIT: usize = 60_000;

#[derive(Clone, Copy)]
pub struct Plan {
    pub columns: Columns,
    pub edition: Edition,
    pub keeps_comments: bool,
    /// Bytes that the string arrays may share.
    pub string_room: usize,
    pub is_final: bool,
}

/// For each rule of the edition, the first statement whose result may depend on it.
pub type Differences = BTreeMap<Rule, (u32, Span)>;

pub struct Translation {
    pub items: Vec<Item>,
    /// For variables and arrays of numbers.
    pub memory_needed: usize,
    /// At their full widths, and at the least that is of use.
    pub string_arrays_want: usize,
    pub string_arrays_need: usize,
    pub largest_array: Option<(u32, Span)>,
    pub differences: Differences,
    pub conversion: Conversion,
}

pub struct Translator<'a> {
    pub facts: &'a Facts<'a>,
    pub plan: Plan,
    pub names: Names,
    pub support: Support,
    pub items: Vec<Item>,
    pub diagnostics: &'a mut Diagnostics,
    /// The statement in hand.
    pub place: (u32, Span),
    pub labels_made: usize,
    /// Numbers and strings that the statement in hand has set aside.
    pub temporaries: [usize; 2],
    /// Inside a function, what each parameter is called.
    pub parameters: HashMap<Name, String>,
    /// The functions that are being written out in place, outermost first.
    pub inlining: Vec<Name>,
    /// For each loop variable, its latest FOR if that is spelt out.
    pub open_loops: HashMap<Name, SpeltLoop>,
    pub open_whiles: Vec<(String, String, (u32, Span))>,
    /// CLEAR has nothing to do until a variable may have been set.
    pub has_set_variables: bool,
    pub clears_again: bool,
    pub has_input: bool,
    pub guards_sums: bool,
    /// Each DEF FN that has been tried: its Sinclair form, if it has one.
    pub definitions: HashMap<StatementId, Option<(String, Code)>>,
    /// Of the string arrays, once it has been worked out.
    pub greatest_width: OnceCell<usize>,
    pub differences: Differences,
    pub conversion: Conversion,
}

/// A loop that is written with LET and IF.
#[derive(Clone)]
pub struct SpeltLoop {
    pub body: String,
    pub last: String,
    pub step: String,
    /// The label to put after its first NEXT, if it can run no times.
    pub exit: Option<String>,
}

impl Translator<'_> {
    pub fn error(&mut self, message: impl Into<String>) {
        self.diagnostics.push(
            Diagnostic::error(Cause::Untranslatable, self.place.1.clone(), message)
                .in_line(self.place.0),
        );
    }

    pub fn is_late(&self) -> bool {
        self.plan.edition == Edition::Late
    }

    pub fn depends_on(&mut self, rule: Rule) {
        self.differences.entry(rule).or_insert_with(|| self.place.clone());
    }

    pub fn emit(&mut self, statement: impl Into<String>) {
        self.items.push(Item::Statement(statement.into()));
    }

    /// Support code's names, filled in. The user's text must never pass through this.
    pub fn fill(&mut self, template: &str) -> String {
        self.support.fill(template, &mut self.names, self.plan.columns)
    }

    pub fn set(&mut self, own_variable: &str, value: &str) {
        let variable = self.fill(own_variable);
        self.emit(format!("LET {variable}={value}"));
    }

    pub fn call(&mut self, routine: &str) {
        let routine = self.support.routine(routine);
        self.emit(format!("GO SUB {routine}"));
    }

    pub fn new_label(&mut self) -> String {
        self.labels_made += 1;
        format!("#{}", self.labels_made)
    }

    pub fn is_overgrown(&self) -> bool {
        self.items.len() > ITEM_LIMIT
            || self.labels_made > ITEM_LIMIT
            || self.names.shortage.is_some()
    }
}
