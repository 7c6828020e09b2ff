//! The suspects so far.

use crate::basic::analysis::corrections::Corrections;
use crate::basic::analysis::survey::{Place, Survey};
use crate::basic::source::{Cause, Diagnostic, Severity};

pub(super) struct Finding {
    pub score: u8,
    pub diagnostic: Diagnostic,
    /// What may have been meant, the likeliest first. None of it has been tried yet.
    pub meanings: Vec<(Place, String)>,
    /// Whether nothing is wrong with the place itself, so that it falls with its correction.
    pub is_guess: bool,
}

pub(super) struct Findings<'a> {
    pub survey: &'a Survey<'a>,
    pub corrections: &'a Corrections<'a>,
    pub found: Vec<Finding>,
    /// Whether a loop that reads has the wrong NEXT, so that it cannot be told what READ should take.
    pub has_broken_read_loop: bool,
}

impl Finding {
    pub fn new(score: u8, diagnostic: Diagnostic) -> Self {
        Self { score, diagnostic, meanings: Vec::new(), is_guess: false }
    }

    /// Gives it the first of its corrections that is safe.
    pub fn tried(self, corrections: &Corrections) -> Option<Diagnostic> {
        let meaning =
            self.meanings.into_iter().find(|(place, text)| corrections.is_safe(place, text));
        match meaning {
            Some((_, text)) => Some(self.diagnostic.meaning(Some(text))),
            None => (!self.is_guess).then_some(self.diagnostic),
        }
    }
}

impl<'a> Findings<'a> {
    pub fn new(survey: &'a Survey<'a>, corrections: &'a Corrections<'a>) -> Self {
        Self { survey, corrections, found: Vec::new(), has_broken_read_loop: false }
    }

    pub fn add(
        &mut self,
        score: u8,
        cause: Cause,
        place: Place,
        reason: String,
        meanings: impl IntoIterator<Item = String>,
    ) -> &mut Finding {
        let meanings = meanings.into_iter().map(|text| (place.clone(), text)).collect();
        let diagnostic = self.survey.say(Severity::Suspect, cause, place, reason);
        self.found.push_mut(Finding { meanings, ..Finding::new(score, diagnostic) })
    }

    /// For a place that is suspect only because something else would fit there better.
    pub fn guess(
        &mut self,
        score: u8,
        cause: Cause,
        place: Place,
        reason: String,
        meaning: String,
    ) {
        self.add(score, cause, place, reason, [meaning]).is_guess = true;
    }
}
