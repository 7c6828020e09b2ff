//! A statement that does not start with a keyword: what it may be, and how to go on after it.

use super::facts::{Statement, Variable};
use super::parsed::{Kind, Problem};
use super::scanner::Parser;
use crate::basic::keyword::Keyword;
use crate::basic::source::Cause;
use crate::basic::text::near_statements;

pub(super) const SOUND_PAIRS: &str =
    "a semicolon comes between SOUND's pairs, as in SOUND 7,62;8,15";

impl Parser<'_> {
    pub(super) fn statement_or_recovery(&mut self) {
        let (start, marks_before) = (self.at, self.parsed.marks.len());
        let Err(mut problem) = self.one_statement() else { return };
        let is_keyword_whole =
            self.parsed.marks.get(marks_before).is_some_and(|mark| !self.runs_on(mark.range.end));
        if !is_keyword_whole {
            // It only began like a keyword, as in READY=1.
            self.parsed.marks.truncate(marks_before);
            let failed_at = std::mem::replace(&mut self.at, start);
            self.statement = Statement { range: start..start, ..Statement::default() };
            if failed_at == start || self.is_assignment() || !self.case_changes_in_word() {
                *problem = self.not_a_statement();
            }
        }
        self.parsed.problems.push(*problem);
        while !self.is_at_statement_end() && self.any_token() != Some(Keyword::Then) {}
    }

    fn case_changes_in_word(&self) -> bool {
        (self.at + 2..self.run_end(self.at, u8::is_ascii_alphabetic))
            .any(|end| self.case_changes(end))
    }

    /// Whether a name and an equals sign stand here.
    pub(super) fn is_assignment(&self) -> bool {
        let mut end = self.run_end(self.at, u8::is_ascii_alphanumeric);
        end += usize::from(matches!(self.byte(end), Some(b'$' | b'%')));
        if self.byte(end) == Some(b'(') {
            end = self.run_end(end, |byte| !b"=:\"".contains(byte));
        }
        self.is(self.at, u8::is_ascii_alphabetic) && self.byte(self.significant(end)) == Some(b'=')
    }

    pub(super) fn not_a_statement(&mut self) -> Problem {
        let word = self.at..self.run_end(self.at, u8::is_ascii_alphanumeric);
        if self.is_assignment() {
            return self
                .problem(word.clone(), "an assignment starts with LET")
                .caused_by(Cause::MissingLet)
                .hint("Sinclair BASIC has no short form")
                .corrected_to(format!("LET {}", self.text(word)));
        }
        // A keyword may have a space in it, as in `GO TOO`.
        let keyword_end = self.spelt(Keyword::starts_statement).map_or(self.at, |(_, end)| end);
        let letters = self.at..self.run_end(keyword_end, u8::is_ascii_alphabetic);
        let written = self.text(letters.clone()).replace(' ', "");
        let mut near: Vec<Keyword> = near_statements(&written).collect();
        near.sort_by_key(|keyword| keyword.text().len().abs_diff(written.len()));
        let problem = self.expected("a statement");
        let last_keyword = self.parsed.statements.iter().rev().find_map(|each| each.keyword);
        if last_keyword == Some(Keyword::Sound)
            && self.byte(self.significant(word.end)) == Some(b',')
        {
            problem.hint(SOUND_PAIRS)
        } else if !near.is_empty() {
            let replacements = near.iter().map(|keyword| keyword.text().into()).collect();
            Problem { range: letters, replacements, ..problem }
        } else if self.is(self.at, u8::is_ascii_digit) {
            self.bare_jump(problem.hint("a jump is written GO TO and the line number"))
        } else {
            problem.hint("every statement starts with a keyword, such as PRINT, LET or GO TO")
        }
    }

    /// `THEN 400` is a jump in other dialects.
    fn bare_jump(&self, problem: Problem) -> Problem {
        let then =
            self.parsed.marks.last().filter(|mark| mark.kind == Kind::Keyword(Keyword::Then));
        let range = self.at..self.run_end(self.at, u8::is_ascii_digit);
        // The digits of a label are not in the text.
        let is_written = self.units[range.clone()].iter().all(|unit| unit.length == 1);
        match then.filter(|then| is_written && self.significant(then.range.end) == self.at) {
            Some(then) => {
                let jump = if self.is_in_capitals(then.range.clone()) { "GO TO" } else { "go to" };
                let gap = if then.range.end == self.at { " " } else { "" };
                let text = format!("{gap}{jump} {}", self.text(range.clone()));
                Problem { range, ..problem }.corrected_to(text)
            }
            None => problem,
        }
    }

    /// Whether the keyword that ends at `end` is only the start of a name, as in `letter=5`.
    pub(super) fn starts_name(&self, keyword: Keyword, end: usize) -> bool {
        if Keyword::OF_TIMEX.contains(&keyword) {
            return self.is_assignment();
        }
        if !self.runs_on(end) || self.case_changes(end) || !self.is_assignment() {
            return false;
        }
        let rest = end..self.run_end(end, u8::is_ascii_alphanumeric);
        let is_read = |range| self.names.is_read(&self.name_in(range));
        match keyword {
            Keyword::Rem => true,
            Keyword::Let => {
                self.names.is_complete
                    && rest.len() > 1
                    && (is_read(self.at..rest.end)
                        || !is_read(rest) && !self.is_tight && !self.is_in_capitals(self.at..end))
            }
            _ => false,
        }
    }

    /// Whether a letter has slipped onto the keyword that ends at `end`, as in `GOTOO 10`. The ROM
    /// would take `O 10` for a name, but the program has no such variable.
    pub(super) fn has_stray_letter(&self, keyword: Keyword, end: usize) -> bool {
        let next = self.significant(end + 1);
        let starts_spaced_name = self.names.is_complete
            && keyword != Keyword::Rem
            && self.runs_on(end)
            && !self.case_changes(end)
            && next > end + 1
            && self.is(next, u8::is_ascii_alphanumeric)
            && self.spelt_at(next, Keyword::is_infix_word).is_none();
        starts_spaced_name && {
            let name = self.name_in(end..self.run_end(next, u8::is_ascii_alphanumeric));
            let is_target = matches!(keyword, Keyword::Let | Keyword::Read | Keyword::Input);
            match is_target {
                true => !self.names.is_read(&name) && !self.names.is_read(&name.replace(' ', "")),
                false => !self.names.is_assigned(&Variable::Number(name)),
            }
        }
    }
}
