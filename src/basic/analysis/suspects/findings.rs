//! The suspects so far.

use super::weights::score;
use crate::basic::analysis::survey::Survey;
use crate::basic::source::{Cause, Diagnostic, Severity};
use std::ops::Range;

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
        let meaning = meaning.filter(|meaning| self.survey.could_replace(&place, meaning));
        let suspect = self.survey.say(Severity::Suspect, cause, place, reason);
        let mut suspect = suspect.meaning(meaning);
        suspect.hints.extend(
            (score < score::POSSIBLE)
                .then(|| "this is a weak sign, which working programs show too".into()),
        );
        self.found.push((score, suspect));
    }
}
