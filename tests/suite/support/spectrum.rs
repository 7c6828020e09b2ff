//! A Spectrum with somebody at its keys. It shows its screen when a test fails.

use std::sync::Arc;
use typein::runner::script::{Ending, Script};
use typein::runner::{Event, Session, Settings, Software, glyphs, keystrokes};
use typein::spectrum::PaperRow;
use typein::spectrum::tape::Tape;
use typein::spectrum::timing::TStates;

/// A test that takes longer than this has gone astray.
const PATIENCE: TStates = TStates::seconds(20_000.0);

pub struct Spectrum {
    pub session: Session,
    pub script: Script,
    /// All that has been printed.
    pub text: String,
    pub printouts: Vec<Vec<PaperRow>>,
    pub saved: Vec<Vec<u8>>,
    pub ending: Option<Ending>,
}

impl Spectrum {
    pub fn with(software: Software, settings: &Settings) -> Self {
        let mut script = Script::default();
        script.takes_commands = matches!(software, Software::Nothing);
        Self {
            session: Session::start(software, settings).unwrap(),
            script,
            text: String::new(),
            printouts: Vec::new(),
            saved: Vec::new(),
            ending: None,
        }
    }

    #[track_caller]
    pub fn running(text: &str) -> Self {
        Self::seeded(text, 0)
    }

    #[track_caller]
    pub fn seeded(text: &str, seed: u16) -> Self {
        let settings = Settings { seed: Some(seed), ..Settings::default() };
        Self::with(Software::Listing(super::listing(text).into()), &settings)
    }

    pub fn loading(tape: Tape) -> Self {
        Self::with(Software::Tape(Arc::new(tape)), &Settings::default())
    }

    pub fn pressing(mut self, second: f64, keys: &str) -> Self {
        self.script.press_at(TStates::seconds(second), keystrokes::for_text(keys).unwrap());
        self
    }

    /// Runs until the program ends, or wants more lines than these.
    #[track_caller]
    pub fn answering(mut self, lines: &str) -> Self {
        let mut lines = lines.lines();
        self.ending = None;
        while self.ending.is_none() {
            for event in self.script.step(&mut self.session, &mut lines) {
                match event {
                    Event::Printout(rows) => self.printouts.push(rows),
                    Event::Saved(blocks) => self.saved.extend(blocks),
                    _ => {}
                }
            }
            self.text += &self.session.take_text();
            self.ending = self.script.take_ending();
            assert!(self.session.elapsed() < PATIENCE, "the program is still running");
        }
        self
    }

    #[track_caller]
    pub fn until_it_ends(self) -> Self {
        self.answering("")
    }

    #[track_caller]
    pub fn for_seconds(mut self, seconds: f64) -> Self {
        self.script.time_limit = Some(self.session.elapsed() + TStates::seconds(seconds));
        let mut later = self.answering("");
        later.script.time_limit = None;
        later
    }

    pub fn screen(&self) -> String {
        glyphs::screen_text(&self.session.machine.memory)
    }

    pub fn report(&self) -> String {
        match &self.ending {
            Some(Ending::Report(report)) => report.to_string(),
            other => format!("no report, but {other:?}"),
        }
    }

    #[track_caller]
    pub fn assert_printed(&self, text: &str) {
        assert_eq!(self.text, text, "{}", self.report());
    }
}

impl Drop for Spectrum {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let seconds = self.session.elapsed().as_seconds();
            eprintln!("The screen after {seconds:.2} s:\n{}", self.screen());
        }
    }
}
