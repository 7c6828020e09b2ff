//! Carries out each action.

use super::action::{Action, Question, Sheet, cycled};
use super::controls::{Pushes, Stick};
use super::opening::{Opened, in_full, open, open_file};
use super::overlay::Prompt;
use super::paste;
use super::pokes::{Switch, typed_pokes, typed_value};
use super::preferences::LOUDEST;
use super::program::{Identity, Program};
use super::services::{Product, Slot};
use super::state::{App, Run};
use crate::basic::{self, lister, workspace};
use crate::formats::gif::Animation;
use crate::formats::{Kind, as_played_to, png, pok};
use crate::runner::debugger::Breakpoint;
use crate::runner::{File, OpenError, Settings, Software, Wait, keystrokes};
use std::path::PathBuf;

const LONGEST_TYPED: usize = 2000;
const PASTED: &str = "pasted";

/// A sentence for the person.
struct Problem(String);

impl From<String> for Problem {
    fn from(sentence: String) -> Self {
        Self(sentence)
    }
}

impl From<&str> for Problem {
    fn from(sentence: &str) -> Self {
        Self(sentence.into())
    }
}

impl From<OpenError> for Problem {
    fn from(error: OpenError) -> Self {
        Self(in_full(&error))
    }
}

type Outcome = Result<(), Problem>;

impl App {
    pub fn perform(&mut self, action: Action) {
        if !action.leaves_menu_open() {
            self.overlay.menu = None;
        }
        if let Err(Problem(problem)) = self.try_action(action) {
            self.services.messages.say(problem.lines().next().unwrap_or_default());
            self.overlay.status.tell(&problem);
        }
        self.refresh_menu();
        self.remember();
    }

    fn try_action(&mut self, action: Action) -> Outcome {
        let session = &mut self.run.session;
        match action {
            Action::Help => self.overlay.next_help(),
            Action::OpenOrCloseMenu if self.overlay.menu.is_none() => self.show_menu(Sheet::Main),
            Action::OpenOrCloseMenu | Action::CloseMenu => self.overlay.menu = None,
            Action::Show(sheet) => self.show_menu(sheet),
            Action::Ask(question) => self.ask(question),
            Action::Answer(question, text) => self.answer(question, &text),
            Action::TypeInWords => self.toggle_words(),
            Action::ShowDebugger => self.overlay.shows_panel ^= true,
            Action::ShowPaper => self.overlay.paper.toggle(),
            Action::Open(program) => self.open(&program)?,
            Action::ChooseFile => self.choose_file()?,
            Action::Reset => {
                let model = session.machine.model();
                self.replace_on(Some(model), Opened::default())?;
                self.overlay.status.tell("Reset. The menu can bring back what was there.");
            }
            Action::Pause => self.pause_or_go_on(),
            Action::Step(step) => self.step(step),
            Action::StepBack => self.step_back(),
            Action::Break(site) => self.toggle_breakpoint(Breakpoint { site, condition: None })?,
            Action::Debug(line) => self.debug(&line),
            Action::ChangeSpeed(step) => self.pace.change(step),
            Action::ChangeVolume(step) => {
                self.volume = self.volume.saturating_add_signed(step as i8).min(LOUDEST);
                self.preferences.volume = self.volume;
            }
            Action::ChangeArrows(step) => {
                self.controls.arrows = cycled(&Stick::ALL, self.controls.arrows, step);
                self.preferences.arrows = self.controls.arrows;
            }
            Action::ChangeGamepad(step) => {
                self.preferences.gamepad = cycled(&Stick::ALL, self.preferences.gamepad, step)
            }
            Action::ChooseGamepad(stick) => self.preferences.gamepad = stick,
            Action::ChangeSlot(step) => self.slot = cycled(&Slot::ALL, self.slot, step),
            Action::ChooseSlot(slot) => self.slot = slot,
            Action::Issue2 => {
                self.settings.issue_2 = !session.machine.peripherals().issue_2;
                session.machine.peripherals_mut().issue_2 = self.settings.issue_2;
            }
            Action::RestartOn(model) => {
                let Run { software, identity, .. } = &self.run;
                let again = software.clone().map(|software| Opened {
                    software,
                    identity: identity.clone(),
                    warnings: Vec::new(),
                });
                self.replace_on(Some(model), again.unwrap_or_default())?;
            }
            Action::FullScreen => self.is_full_screen ^= true,
            Action::Cheat(index) => self.switch_cheat(index)?,
            Action::ChooseTape => self.choose_tape()?,
            Action::PlayOrStopTape => {
                session.set_tape_playing(!session.machine.peripherals().deck.is_playing())
            }
            Action::RewindTape => {
                session.set_tape_playing(false);
                session.machine.peripherals_mut().deck.wind_to(0);
            }
            Action::QuickSave => {
                self.services.storage.write_slot(
                    &self.run.identity,
                    self.slot,
                    &session.machine,
                )?;
                self.overlay
                    .status
                    .tell(&format!("Saved in slot {}. F9 comes back here.", self.slot.0));
            }
            Action::QuickLoad => {
                let machine = self
                    .in_slot(self.slot)
                    .ok_or(format!("Nothing is saved in slot {} yet: F5 saves.", self.slot.0))?;
                self.run.history.keep(&self.run.session.machine);
                self.run.restore(machine);
                self.overlay.status.tell("Loaded. Holding F8 undoes that.");
            }
            Action::Screenshot => {
                self.keep(&Product::Screenshot, &png::of_picture(&self.picture().pixels()))
            }
            Action::Record if self.recording.is_some() => self.stop_recording(),
            Action::Record => self.recording = Animation::new(Vec::new(), &self.picture()).ok(),
            Action::Export => {
                let lines = self.lines_in_memory().ok_or("There is no BASIC program in memory.")?;
                let text = lister::list(&basic::program::Program { lines, ..Default::default() });
                self.keep(&Product::Listing, text.as_bytes());
            }
            Action::Paste => {
                let text = self.services.desktop.clipboard()?;
                self.paste(text.replace("\r\n", "\n").replace('\r', "\n"))?;
            }
            Action::AddPasted => self.add_pasted()?,
            Action::RunPasted => {
                let opened = self.open_text(
                    self.pasted.clone(),
                    Identity::named(PASTED),
                    &self.settings.clone(),
                )?;
                self.replace(opened)?;
            }
            Action::Press(presses) => presses.into_iter().for_each(|keys| session.typist.tap(keys)),
            Action::Quit => self.has_quit = true,
        }
        Ok(())
    }

    pub(super) fn release_keys(&mut self) {
        self.keyboard.release_all(&mut self.run.session);
        self.controls.arrow_pushes = Pushes::default();
    }

    fn toggle_words(&mut self) {
        self.overlay.words.is_on ^= true;
        if self.overlay.words.is_on && self.run.session.waiting() != Some(Wait::Command) {
            self.overlay.status.tell(if self.run.session.follows_rom() {
                "You can type in words as soon as the program stops. Esc stops it."
            } else {
                "typein cannot tell when this ROM is ready for a line."
            });
        }
    }

    /// The dialog takes the keys that are let go while it is open.
    fn choose(&mut self, title: &str) -> Result<PathBuf, String> {
        self.release_keys();
        self.services.desktop.choose_file(title)
    }

    fn choose_file(&mut self) -> Outcome {
        let path = self.choose("Open a listing, a tape, a snapshot or cheats")?;
        let file = self.services.storage.read(&path)?;
        if file.kind != Kind::Pokes {
            return self.open(&Program::File(path));
        }
        let cheats = pok::read(&file.bytes).map_err(|error| file.unusable(error))?;
        self.run.cheats = cheats.into_iter().map(Switch::from).collect();
        self.show_menu(Sheet::Cheats);
        Ok(())
    }

    fn choose_tape(&mut self) -> Outcome {
        let path = self.choose("Put a tape in the deck")?;
        let tape = self.services.storage.read(&path)?.tape(&mut *self.services.messages)?;
        self.run.session.set_tape_playing(false);
        let machine = &mut self.run.session.machine;
        let tape = as_played_to(machine.model(), &tape);
        machine.peripherals_mut().deck.insert(tape);
        self.overlay.status.tell("The tape is in the deck. LOAD starts it.");
        Ok(())
    }

    fn open(&mut self, program: &Program) -> Outcome {
        let opened =
            open(program, &self.settings, &*self.services.storage, &mut *self.services.messages)?;
        // These were for the last program.
        self.settings.code.clear();
        self.settings.breakpoints.clear();
        self.replace(opened)?;
        let watched_with = self.watch.take().map(|_| Vec::new());
        if let Program::File(path) = program {
            self.note_file(path, watched_with);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        if let Some(menu) = &mut self.overlay.menu {
            menu.prompt = Some(Prompt::new(question));
        }
    }

    /// An answer that will not do stays in its box, with the reason.
    fn answer(&mut self, question: Question, text: &str) {
        let memory = &mut self.run.session.machine.memory;
        let outcome = match question {
            Question::Poke => typed_pokes(text).map(|pokes| {
                pokes.into_iter().for_each(|(address, value)| memory.poke(address, value));
                self.overlay.menu = None;
                self.overlay.status.tell("Poked.");
            }),
            Question::CheatValue(index) => typed_value(text).and_then(|value| {
                self.run
                    .cheats
                    .get_mut(index)
                    .map_or(Ok(()), |switch| switch.turn_on(memory, value))
            }),
            Question::StickKeys => {
                self.preferences.keys = text.into();
                Ok(())
            }
        };
        if let Some(menu) = &mut self.overlay.menu {
            menu.prompt = menu
                .prompt
                .take()
                .zip(outcome.err())
                .map(|(prompt, reason)| prompt.refused(reason));
        }
    }

    fn switch_cheat(&mut self, index: usize) -> Outcome {
        let memory = &mut self.run.session.machine.memory;
        match self.run.cheats.get_mut(index) {
            Some(switch) if switch.is_on() => switch.turn_off(memory),
            Some(switch) if switch.needs_value() => self.ask(Question::CheatValue(index)),
            Some(switch) => switch.turn_on(memory, 0)?,
            None => {}
        }
        Ok(())
    }

    fn lines_in_memory(&self) -> Option<Vec<u8>> {
        workspace::program(&self.run.session.basic_memory())
            .map(|program| program.lines)
            .filter(|lines| !lines.is_empty())
    }

    /// A listing is run, and anything short is typed.
    fn paste(&mut self, text: String) -> Outcome {
        if paste::is_listing(&text) {
            self.pasted = text;
            let has_program = self.lines_in_memory().is_some();
            return self.try_action(if has_program {
                Action::Show(Sheet::Paste)
            } else {
                Action::RunPasted
            });
        }
        let (line, is_one_line) = (text.trim_end_matches('\n'), !text.trim().contains('\n'));
        let session = &mut self.run.session;
        self.run.history.keep(&session.machine);
        if self.overlay.words.is_open() {
            text.chars().for_each(|character| self.overlay.words.insert(character));
        } else if session.waiting() == Some(Wait::Command)
            && is_one_line
            && (paste::is_numbered(line) || text.ends_with('\n'))
        {
            session.enter_line(line.trim()).map_err(|refusal| refusal.to_string())?;
        } else if text.len() > LONGEST_TYPED {
            return Err(format!("That is not a listing, and it is too long to type: the limit is {LONGEST_TYPED} characters.").into());
        } else if !(is_one_line && session.offer_command(line)) {
            let presses = keystrokes::for_text(&text.replace('\t', " "))
                .map_err(|error| format!("Nothing was pasted: {error}."))?;
            session.typist.play(&presses, false);
        }
        Ok(())
    }

    fn open_text(
        &mut self,
        text: String,
        identity: Identity,
        settings: &Settings,
    ) -> Result<Opened, OpenError> {
        let file = File { name: PASTED.into(), kind: Kind::Listing, bytes: text.into() };
        open_file(&file, identity, settings, &mut *self.services.messages)
    }

    fn add_pasted(&mut self) -> Outcome {
        let (identity, mut settings) =
            (Identity { game: None, ..self.run.identity.clone() }, self.settings.clone());
        let text = match &self.run.session.listing {
            // A converted program's lines are not those of its text.
            Some(listing) if listing.dialect.is_converted() => {
                format!("{}\n{}", listing.source.text(), self.pasted)
            }
            _ => {
                let page = self
                    .open_text(self.pasted.clone(), identity.clone(), &settings)?
                    .software
                    .program();
                settings.reading = Default::default();
                settings.reading.options.no_check = true;
                paste::merged(
                    &self.lines_in_memory().unwrap_or_default(),
                    &page.unwrap_or_default().lines,
                )
            }
        };
        // Each page has had its own warnings.
        let file = File { name: PASTED.into(), kind: Kind::Listing, bytes: text.into() };
        let software =
            Software::Listing(file.listing(settings.reading, &mut String::new())?.into());
        Ok(self.replace(Opened { software, identity, warnings: Vec::new() })?)
    }
}
