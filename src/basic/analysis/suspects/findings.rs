//! The suspects so far.

use crate::basic::analysis::survey::Survey;
use crate::basic::source::{Cause, Diagnostic, Severity};
use std::ops::Range;

/// How likely a suspect is to be a slip. The values between tell apart those of one kind.
pub(super) mod score {
    /// It is wrong, and it explains a warning too.
    pub const CULPRIT: u8 = 95;
    pub const FAILS: u8 = 90;
    pub const LIKELY: u8 = 80;
    pub const PROBABLE: u8 = 65;
    pub const POSSIBLE: u8 = 50;
    /// Working programs have these too.
    pub const ODD: u8 = 35;
    pub const FAINT: u8 = 20;
}

pub(super) struct Findings<'a> {
    pub survey: &'a Survey<'a>,
    pub found: Vec<(u8, Diagnostic)>,
}

impl Findings<'_> {
    /// `place` is a statement's node, and some of its line's units.
    pub fn add(
        &mut self,
        score: u8,
        cause: Cause,
        place: (usize, Range<usize>),
        reason: String,
        meaning: Option<String>,
    ) {
        let suspect = self.survey.say(Severity::Suspect, cause, place, reason);
        let mut suspect = suspect.meaning(meaning);
        suspect.hints.extend(
            (score < score::POSSIBLE)
                .then(|| "this is a weak sign, which working programs show too".into()),
        );
        self.found.push((score, suspect));
    }
}
