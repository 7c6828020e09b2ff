//! A Spectrum with somebody at its keys. It shows its screen when a test fails.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use typein::spectrum::PaperRow;
use typein::spectrum::tape::Tape;
use typein::{Ending, Settings, Software};

/// In seconds. A test that takes longer than this has gone astray.
const PATIENCE: f64 = 20_000.0;

pub struct Spectrum {
    inner: typein::Spectrum,
    /// All that has been printed.
    pub text: String,
    pub printouts: Vec<Vec<PaperRow>>,
    pub ending: Option<Ending>,
}

impl Spectrum {
    pub fn with(software: Software, settings: &Settings) -> Self {
        let inner = typein::Spectrum::start(software, settings).unwrap();
        Self { inner, text: String::new(), printouts: Vec::new(), ending: None }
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
        self.press_at(second, keys).unwrap();
        self
    }

    /// Runs until the program ends, or wants more lines than these.
    #[track_caller]
    pub fn answering(mut self, lines: &str) -> Self {
        lines.lines().for_each(|line| self.type_line(line));
        loop {
            if let Some(ending) = self.run_frame() {
                return self.after(ending);
            }
            assert!(self.elapsed() < PATIENCE, "the program is still running");
        }
    }

    #[track_caller]
    pub fn until_it_ends(self) -> Self {
        self.answering("")
    }

    pub fn for_seconds(mut self, seconds: f64) -> Self {
        let ending = self.run_for(seconds);
        self.after(ending)
    }

    fn after(mut self, ending: Ending) -> Self {
        self.text += &self.inner.take_text();
        self.printouts.extend(self.inner.take_printouts());
        self.ending = Some(ending);
        self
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

impl Deref for Spectrum {
    type Target = typein::Spectrum;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl DerefMut for Spectrum {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}

impl Drop for Spectrum {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen after {:.2} s:\n{}", self.elapsed(), self.screen_text());
        }
    }
}
