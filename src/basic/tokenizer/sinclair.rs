//! What the page finder needs to know of Sinclair BASIC.

use super::options::Options;
use crate::basic::parser::{Names, parse_line};
use crate::basic::source::Span;
use crate::basic::text::page::{Grammar, Piece};
use crate::basic::text::{self, Directives, Labels, Notation};
use crate::basic::workspace::PROGRAM_ROOM;

pub struct Sinclair {
    pub options: Options,
    pub directives: Directives,
}

impl Grammar for Sinclair {
    /// The notation is not known yet, so any of them will do. A label stands for some number.
    fn is_valid(&self, code: &str) -> bool {
        let is_valid_in = |notation: Notation| {
            let mut problems = Vec::new();
            let units = text::units(code, &[Piece::whole(0..code.len())], notation, &mut problems);
            let units = Labels::default().substitute(units, notation, &mut problems);
            parse_line(&units, &Names::in_dialect(self.options.is_timex), notation)
                .problems
                .is_empty()
        };
        let others = [Notation::Basin, Notation::Bas2tap, Notation::Skoolkit].into_iter();
        let mut notations =
            [Notation::Zmakebas].into_iter().chain(others.filter(|_| code.contains(['{', '\\'])));
        code.len() <= PROGRAM_ROOM && notations.any(is_valid_in)
    }

    fn starts_statement(&self, code: &str) -> bool {
        text::starts_like_statement(code) || self.options.is_timex && text::starts_like_timex(code)
    }

    fn take_comment(&mut self, row: &str, span: Span) -> bool {
        self.directives.take(row, span)
    }

    fn is_zmakebas(&self) -> bool {
        true
    }

    fn has_no_numbers(&self) -> bool {
        self.options.labels || !self.directives.autolines.is_empty()
    }

    fn keeps_wrong_lines(&self) -> bool {
        self.options.no_check || self.directives.no_check
    }
}
