//! Which edition a listing was written for, going by its own words.

use super::tree::{Action, Line, all_statements};
use crate::basic::{Cause, Diagnostic, Edition, Span};
use std::collections::BTreeMap;

/// How much a sign proves. A stronger one outweighs any number of weaker ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// Of the early versions, only the few extended ones take it.
    LikelyLate,
    /// No late version takes it.
    Early,
    /// No early version takes it.
    Late,
}

/// ELSE, CLS, DEFINT, INKEY$ and STRING$ prove nothing, since the TRS-80 has them too.
const WORDS: [(Proof, &str); 3] = [
    (Proof::Late, "BEEP LOCATE OPTION RANDOMIZE TIMER WEND WHILE"),
    (Proof::Early, "GET HOME RANDOM"),
    (Proof::LikelyLate, "INPUT$ MOD SPACE$ SWAP SYSTEM WIDTH XOR"),
];
/// Fewer show no habit.
const LEAST_LETS: usize = 3;

/// What the parser has met that tells the editions apart.
#[derive(Default)]
pub struct Signs {
    /// The first of each strength, in words that follow "it has".
    first: BTreeMap<Proof, String>,
    /// How many assignments start with LET.
    pub lets: usize,
}

impl Signs {
    pub fn add(&mut self, proof: Proof, what: &str) {
        self.first.entry(proof).or_insert_with(|| what.into());
    }

    pub fn add_keyword(&mut self, keyword: &str) {
        let is_listed = |(_, words): &(Proof, &str)| words.split(' ').any(|word| word == keyword);
        if let Some((proof, _)) = WORDS.into_iter().find(is_listed) {
            self.add(proof, keyword);
        }
    }

    /// A program in the style of the ANSI standard counts on its rules, which the late edition took up.
    pub fn add_style(&mut self, lines: &[Line]) {
        let assignments =
            all_statements(lines).filter(|(_, each)| matches!(each.action, Action::Let(..)));
        let is_standard = self.lets >= LEAST_LETS
            && self.lets == assignments.count()
            && lines.iter().all(|line| line.statements.len() <= 1);
        if is_standard {
            self.add(
                Proof::LikelyLate,
                "the standard's style, with LET and one statement to a line",
            );
        }
    }

    pub fn choose(&self, given: Option<Edition>) -> Choice {
        let (edition, reason) = match self.first.last_key_value() {
            None => (Edition::Early, "no sign of the late one"),
            Some((Proof::Early, what)) => (Edition::Early, what.as_str()),
            Some((_, what)) => (Edition::Late, what.as_str()),
        };
        Choice { edition: given.unwrap_or(edition), reason: given.is_none().then(|| reason.into()) }
    }
}

pub struct Choice {
    pub edition: Edition,
    /// What the listing has, unless an option or a directive has settled it.
    pub reason: Option<String>,
}

/// A rule by which the editions can get different results.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    EmptyLoop,
    Fraction,
    /// A number of seven digits, in a program that prints numbers.
    Digits,
}

impl Choice {
    /// Says which edition was taken, at a statement that depends on it.
    pub fn note(&self, rule: Rule, (line, span): (u32, Span)) -> Option<Diagnostic> {
        let (taken, other) = match self.edition {
            Edition::Early => ("early", "late"),
            Edition::Late => ("late", "early"),
        };
        let effect = match (rule, self.edition) {
            (Rule::EmptyLoop, Edition::Early) => "this FOR runs at least once",
            (Rule::EmptyLoop, Edition::Late) => "this FOR can run no times",
            (Rule::Fraction, Edition::Early) => "a fraction here is dropped, not rounded",
            (Rule::Fraction, Edition::Late) => "a fraction here is rounded",
            (Rule::Digits, Edition::Early) => "a number of this size is printed to six digits",
            (Rule::Digits, Edition::Late) => "a number of this size is printed to seven digits",
        };
        let message = format!(
            "{effect}: the listing is read as the {taken} edition of Microsoft BASIC, since it has {}; `#edition {other}` or --edition {other} changes that",
            self.reason.as_ref()?
        );
        Some(Diagnostic::note(Cause::Ambiguous, span, message).in_line(line))
    }
}
