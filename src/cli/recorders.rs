//! The files that `run` writes however it ends. Each is begun first, so that a bad path fails early.

use super::arguments::ScriptOptions;
use super::options::MachineOptions;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use typein::formats::gif::Animation;
use typein::formats::wav::{Recording, SAMPLE_RATE};
use typein::formats::{SnapshotFormat, png};
use typein::host::files::{self, Pending};
use typein::host::outputs::{self, Output};
use typein::host::{Failure, Terminal};
use typein::runner::sound::Synthesizer;
use typein::runner::{Messages, Notice, Session, glyphs};
use typein::spectrum::timing::TStates;

/// The beam is followed for this long before the end, so that a screenshot has its effects.
const LAST_FRAMES: TStates = TStates::frames(3);

type Writer = BufWriter<File>;

pub struct Recorders {
    screenshot: Option<Pending>,
    screen_text: Option<Pending>,
    snapshot: Option<(Pending, SnapshotFormat)>,
    sound: Option<(Pending, Recording<Writer>, Synthesizer)>,
    animation: Option<(Pending, Animation<Writer>)>,
    follows_beam_from: TStates,
    last_seen: TStates,
}

pub fn check_outputs(machine: &MachineOptions, options: &ScriptOptions) -> Result<(), Failure> {
    let named = [&machine.program, &machine.tape, &machine.rom].into_iter().flatten();
    let named = named.chain(&machine.pages).chain(machine.code.iter().map(|code| &code.path));
    let inputs: Vec<&Path> =
        named.map(PathBuf::as_path).chain([files::STANDARD_STREAM.as_ref()]).collect();
    let wanted = [
        (options.screenshot.as_deref(), Output::Screenshot),
        (options.screen_text.as_deref(), Output::ScreenText),
        (options.save.as_ref().map(|(path, _)| path.as_path()), Output::Snapshot),
        (options.wav.as_deref(), Output::Sound),
        (options.gif.as_deref(), Output::Animation),
    ];
    let named: Vec<_> = wanted.iter().filter_map(|&(path, output)| Some((path?, output))).collect();
    outputs::check(&inputs, &named)
}

impl Recorders {
    pub fn new(options: &ScriptOptions, session: &Session) -> Result<Self, Failure> {
        let begin = |path: &Option<PathBuf>| path.as_deref().map(Pending::new).transpose();
        let sound = begin(&options.wav)?.map(|file| {
            let recording =
                file.writer().and_then(Recording::new).map_err(|error| file.failure(error))?;
            Ok::<_, Failure>((
                file,
                recording,
                Synthesizer::new(SAMPLE_RATE, session.machine.now()),
            ))
        });
        let animation = begin(&options.gif)?.map(|file| {
            let animation = file
                .writer()
                .and_then(|writer| Animation::new(writer, &session.machine.still_picture()));
            let animation = animation.map_err(|error| file.failure(error))?;
            Ok::<_, Failure>((file, animation))
        });
        let follows_beam_from = match (&options.gif, &options.screenshot, options.seconds) {
            (Some(_), _, _) => TStates(0),
            (_, Some(_), Some(end)) => end - LAST_FRAMES,
            _ => TStates::NEVER,
        };
        Ok(Self {
            screenshot: begin(&options.screenshot)?,
            screen_text: begin(&options.screen_text)?,
            snapshot: options
                .save
                .as_ref()
                .map(|(path, format)| Pending::new(path).map(|file| (file, *format)))
                .transpose()?,
            sound: sound.transpose()?,
            animation: animation.transpose()?,
            follows_beam_from,
            last_seen: TStates(0),
        })
    }

    /// Takes in whatever has happened since the last call.
    pub fn follow(&mut self, session: &mut Session) -> Result<(), Failure> {
        let elapsed = session.elapsed() - std::mem::replace(&mut self.last_seen, session.elapsed());
        if self.last_seen >= self.follows_beam_from && session.machine.picture().is_none() {
            session.machine.follow_beam(true);
        }
        if let Some((file, recording, synthesizer)) =
            self.sound.as_mut().filter(|_| elapsed > TStates(0))
        {
            recording
                .add(synthesizer.render(session.sound(), session.machine.now()))
                .map_err(|error| file.failure(error))?;
        }
        if let (Some((file, animation)), Some(picture)) =
            (&mut self.animation, session.machine.picture())
        {
            animation.add(picture, elapsed).map_err(|error| file.failure(error))?;
        }
        Ok(())
    }

    /// A program that was cut off is shown as the beam last drew it. Every file is tried.
    pub fn finish(
        self,
        session: &Session,
        was_cut_off: bool,
        terminal: &mut Terminal,
    ) -> Vec<Failure> {
        let machine = &session.machine;
        let picture = || {
            machine
                .picture()
                .filter(|_| was_cut_off)
                .cloned()
                .unwrap_or_else(|| machine.still_picture())
        };
        let screenshot = self.screenshot.map(|file| match files::extension(&file.path).as_str() {
            "scr" => Output::Screenshot.finish(file, machine.memory.screen()),
            _ => Output::Screenshot.finish(file, &png::of_picture(&picture().pixels())),
        });
        let screen_text = self.screen_text.map(|file| {
            Output::ScreenText.finish(file, glyphs::screen_text(&machine.memory).as_bytes())
        });
        let snapshot = self.snapshot.map(|(file, format)| {
            let bytes = format
                .write(machine)
                .map_err(|error| Failure::cannot("write", &file.path, error))?;
            Output::Snapshot.finish(file, &bytes)
        });
        let sound = self.sound.map(|(file, recording, _)| {
            if recording.is_full() {
                terminal.notify(&Notice::warning(
                    "a WAV file holds 13 hours, so the sound after that is left out",
                ));
            }
            recording.finish().map_err(|error| file.failure(error))?;
            Output::Sound.finish(file, &[])
        });
        let animation = self.animation.map(|(file, animation)| {
            animation
                .finish(&picture())
                .and_then(|mut writer| writer.flush())
                .map_err(|error| file.failure(error))?;
            Output::Animation.finish(file, &[])
        });
        let results = [
            ("screenshot", screenshot),
            ("screen text", screen_text),
            ("snapshot", snapshot),
            ("sound", sound),
            ("animation", animation),
        ];
        let mut failures = Vec::new();
        for (what, result) in results {
            match result {
                Some(Ok(path)) if !files::is_standard_stream(&path) => {
                    terminal.say(&format!("{what}: {}", path.display()))
                }
                Some(Err(failure)) => failures.push(failure),
                _ => {}
            }
        }
        failures
    }
}
