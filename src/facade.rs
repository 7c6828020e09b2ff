//! The library's front door.

use crate::formats::{Kind, png, tap};
use crate::runner::keystrokes::{self, NoKey};
use crate::runner::sound::Synthesizer;
use crate::runner::{
    Ending, Event, File, OpenError, OpenProgram, Script, Session, Settings, Sides, Software,
    StartError, glyphs,
};
use crate::spectrum::picture::Picture;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, PaperRow};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// `messages` has each error in a listing, with its place.
    #[error("{messages}{reason}")]
    Open { reason: OpenError, messages: String },
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Key(#[from] NoKey),
}

/// A Spectrum with its software, and somebody to type for it.
///
/// It runs at full speed, touches no file or device, and does the same every time.
pub struct Spectrum {
    session: Session,
    script: Script,
    lines: VecDeque<String>,
    messages: String,
    printouts: Vec<Vec<PaperRow>>,
    saves: Vec<Vec<u8>>,
    sound: Option<(Synthesizer, Vec<i16>)>,
}

impl Spectrum {
    /// Runs a listing, in any notation that typein reads.
    pub fn from_listing(text: &str) -> Result<Self, Error> {
        let file = File { name: "listing".into(), kind: Kind::Listing, bytes: text.into() };
        Self::from_file(Ok(file), &Settings::default(), Sides::default())
    }

    /// Opens a listing, a tape, a snapshot, a screen or a zip. Of `name`, the extension counts.
    pub fn open(name: &str, bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        let folder = HashMap::from([(name.to_owned(), Arc::<[u8]>::from(bytes))]);
        let file = File::read(name, &mut std::io::Cursor::new(bytes));
        Self::from_file(file, settings, Sides::find(name, Arc::new(folder)))
    }

    fn from_file(
        file: Result<File, OpenError>,
        settings: &Settings,
        sides: Sides,
    ) -> Result<Self, Error> {
        let mut messages = String::new();
        match file.and_then(|file| file.software(settings, &mut messages)) {
            Ok(software) => {
                let program = OpenProgram { sides, ..OpenProgram::new(software, settings.clone()) };
                Ok(Self { messages, ..Self::running(&program)? })
            }
            Err(reason) => Err(Error::Open { reason, messages }),
        }
    }

    /// With [`Software::Nothing`], the lines that are typed are BASIC commands.
    ///
    /// ```
    /// use typein::{Settings, Software, Spectrum};
    ///
    /// let mut spectrum = Spectrum::start(Software::Nothing, &Settings::default())?;
    /// spectrum.type_line("print 2^10");
    /// spectrum.run();
    /// assert_eq!(spectrum.take_text(), "1024\n");
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn start(software: Software, settings: &Settings) -> Result<Self, Error> {
        Self::running(&OpenProgram::new(software, settings.clone()))
    }

    fn running(program: &OpenProgram) -> Result<Self, Error> {
        Ok(Self {
            script: Script::new(program),
            session: program.start(None)?,
            lines: VecDeque::new(),
            messages: String::new(),
            printouts: Vec::new(),
            saves: Vec::new(),
            sound: None,
        })
    }

    /// Queues a line for the next INPUT or command, or as keys for a program that waits for one.
    pub fn type_line(&mut self, line: &str) {
        self.lines.push_back(line.into());
    }

    /// Presses the keys for `text`, one after another, at that second of the run. `\n` is ENTER.
    pub fn press_at(&mut self, second: f64, text: &str) -> Result<(), Error> {
        self.script.press_at(TStates::seconds(second), keystrokes::for_text(text)?);
        Ok(())
    }

    /// Runs until the program ends or wants a line that it has not been given, which may be never.
    pub fn run(&mut self) -> Ending {
        loop {
            if let Some(ending) = self.run_frame() {
                return ending;
            }
        }
    }

    /// The same, for at most so many Spectrum seconds.
    ///
    /// ```
    /// use typein::{Ending, Spectrum};
    ///
    /// let mut spectrum = Spectrum::from_listing("10 BEEP .1,9: PRINT AT 5,3;\"again\": GO TO 10")?;
    /// spectrum.record_sound(44_100);
    /// assert_eq!(spectrum.run_for(2.0), Ending::TimeUp);
    /// assert_eq!(spectrum.screen_text().lines().nth(5), Some("   again"));
    /// assert!(spectrum.take_sound().len().abs_diff(88_200) < 10);
    /// # Ok::<(), typein::Error>(())
    /// ```
    pub fn run_for(&mut self, seconds: f64) -> Ending {
        self.script.time_limit = Some(self.session.elapsed() + TStates::seconds(seconds));
        let ending = self.run();
        self.script.time_limit = None;
        ending
    }

    /// Runs a fiftieth of a second at most.
    pub fn run_frame(&mut self) -> Option<Ending> {
        let start = self.session.machine.now();
        let (events, ending) = self.script.step(&mut self.session, &mut self.lines);
        let now = self.session.machine.now();
        if let Some((synthesizer, samples)) = self.sound.as_mut().filter(|_| now > start) {
            samples.extend(synthesizer.render(self.session.sound(), now));
        }
        for event in events {
            match event {
                Event::Printout(rows) => self.printouts.push(rows),
                Event::Saved(blocks) => self.saves.push(tap::write(&blocks)),
                Event::Notice(notice) => self.messages += &format!("{notice}\n"),
                Event::Refused(line) => self.messages += &(line + "\n"),
                _ => {}
            }
        }
        ending
    }

    /// In Spectrum seconds.
    pub fn elapsed(&self) -> f64 {
        self.session.elapsed().as_seconds()
    }

    /// What has been printed since the last call, not wrapped at 32 columns.
    pub fn take_text(&mut self) -> String {
        self.session.take_text()
    }

    /// Warnings and notes since the last call.
    pub fn take_messages(&mut self) -> String {
        std::mem::take(&mut self.messages)
    }

    /// Each finished printout since the last call. [`png::of_paper`] makes a PNG of one.
    pub fn take_printouts(&mut self) -> Vec<Vec<PaperRow>> {
        std::mem::take(&mut self.printouts)
    }

    /// A TAP for each SAVE since the last call.
    pub fn take_saves(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.saves)
    }

    /// Keeps the sound from now on, at so many samples a second.
    pub fn record_sound(&mut self, sample_rate: u32) {
        self.sound = Some((Synthesizer::new(sample_rate, self.session.machine.now()), Vec::new()));
    }

    /// The sound since the last call, in one channel.
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.sound.as_mut().map(|(_, samples)| std::mem::take(samples)).unwrap_or_default()
    }

    /// The screen as 24 lines, read from its pixels.
    pub fn screen_text(&self) -> String {
        glyphs::screen_text(&self.session.machine.memory)
    }

    /// As the beam last drew it, after [`Machine::follow_beam`]; otherwise as the screen stands.
    pub fn picture(&self) -> Picture {
        self.machine().picture().cloned().unwrap_or_else(|| self.machine().still_picture())
    }

    pub fn screenshot_png(&self) -> Vec<u8> {
        png::of_picture(&self.picture().pixels())
    }

    pub fn machine(&self) -> &Machine {
        &self.session.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.session.machine
    }
}
