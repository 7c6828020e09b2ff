//! Pasted text: a listing is run, and anything short is typed.

use super::App;
use crate::basic::LISTING_LIMIT;
use crate::formats::Kind;
use crate::host::program::Contents;
use crate::runner::{Software, Wait, keystrokes};

const LONGEST_TYPED: usize = 2000;
const NAME: &str = "pasted";

/// A number, and then a word or a label.
fn is_numbered(line: &str) -> bool {
    let rest = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let word = rest.trim_start().chars().take_while(char::is_ascii_alphabetic).count();
    rest.len() < line.trim_start().len() && (word >= 2 || rest.contains('='))
}

fn is_listing(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    lines().count() > 1
        && lines().any(|line| {
            is_numbered(line) || line.trim_start().starts_with('@') && line.contains(':')
        })
}

impl App {
    pub(super) fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (line, is_one_line) = (text.trim_end_matches('\n'), !text.trim().contains('\n'));
        let is_at_prompt = self.session.waiting() == Some(Wait::Command);
        self.history.keep(&self.session.machine);
        if is_listing(&text) || text.len() > LISTING_LIMIT {
            self.run_pasted(text);
        } else if self.overlay.is_taking_words() {
            text.chars().for_each(|character| self.overlay.words.insert(character));
        } else if is_at_prompt && is_one_line && (is_numbered(line) || text.ends_with('\n')) {
            self.session
                .enter_line(line.trim())
                .unwrap_or_else(|refusal| self.overlay.tell(&refusal.to_string()));
        } else if text.len() > LONGEST_TYPED {
            self.overlay.tell(&format!("That is not a listing, and it is too long to type: the limit is {LONGEST_TYPED} characters."));
        } else if !(is_one_line && self.session.offer_command(line)) {
            match keystrokes::for_text(&text.replace('\t', " ")) {
                Ok(presses) => self.session.typist.play(&presses, false),
                Err(error) => self.overlay.tell(&format!("Nothing was pasted: {error}.")),
            }
        }
    }

    fn run_pasted(&mut self, text: String) {
        let contents = Contents { name: NAME.into(), kind: Kind::Listing, bytes: text.into() };
        let started = contents.listing(self.launcher.reading).and_then(|listing| {
            self.replace(Software::Listing(listing.into()), Some(NAME.as_ref()), true)
        });
        started.unwrap_or_else(|failure| self.show_failure(&failure));
    }
}
