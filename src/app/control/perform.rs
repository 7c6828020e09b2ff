//! Carries out each action.

use super::menu_pages::{refresh_menu, show_menu};
use super::{debugger_commands, pasting, versions};
use crate::app::action::{Action, Page, Question, cycled};
use crate::app::input::controls::Stick;
use crate::app::overlay::Prompt;
use crate::app::preferences::LOUDEST;
use crate::app::program::cheats::{typed_pokes, typed_value};
use crate::app::program::opening::{Opened, ProgramSource};
use crate::app::services::{Autosave, Files, OutputKind, Slot};
use crate::app::state::State;
use crate::basic::program::Program;
use crate::basic::{MachineDirectives, lister};
use crate::formats::gif::Animation;
use crate::formats::{Kind, SnapshotFormat, png, tape_for_model};
use crate::runner::debugger::Breakpoint;
use crate::runner::{File, Notice, OpenProgram, Settings, Software, Wait, lines};
use crate::spectrum::Model;
use std::path::PathBuf;

type Outcome = Result<(), Notice>;

pub fn perform(state: &mut State, action: Action) {
    let is_delegated = state.delegate.as_ref().is_some_and(|takes| takes(&action));
    if is_delegated || !action.leaves_menu_open() {
        state.overlay.menu = None;
    }
    if !is_delegated {
        attempt(state, |state| carry_out(state, action));
    }
    refresh_menu(state);
}

pub fn attempt(state: &mut State, work: impl FnOnce(&mut State) -> Outcome) {
    work(state).unwrap_or_else(|problem| state.answer(&problem));
}

fn carry_out(state: &mut State, action: Action) -> Outcome {
    let program = &mut state.program;
    let session = &mut program.run.session;
    match action {
        Action::Help => state.overlay.next_help(),
        Action::OpenOrCloseMenu if state.overlay.menu.is_none() => show_menu(state, Page::Main),
        Action::OpenOrCloseMenu | Action::CloseMenu => state.overlay.menu = None,
        Action::Show(page) => show_menu(state, page),
        Action::Ask(question) => ask(state, question),
        Action::Answer(question, text) => answer(state, question, &text),
        Action::TypeInWords => toggle_words(state),
        Action::ShowDebugger => state.overlay.shows_panel ^= true,
        Action::ShowPaper => state.overlay.paper.toggle(),
        Action::Open(source) => open(state, &source)?,
        Action::GoBackTo(autosave) => go_back_to(state, &autosave)?,
        Action::ChooseFile => choose_file(state)?,
        Action::Reset => reset(state)?,
        Action::StartAfresh => versions::start_afresh(state)?,
        Action::Pause => debugger_commands::pause_or_go_on(state),
        Action::Stop => {
            state.is_paused = false;
            lines::break_in(session);
        }
        Action::TakeBack => {
            let asked = program.run.answer_undo.offer().map(|(machine, _)| machine.clone());
            asked.into_iter().for_each(|machine| state.jump_to(machine));
        }
        Action::Step(step) => debugger_commands::step(state, step),
        Action::StepBack => debugger_commands::step_back(state),
        Action::Break(site) => {
            debugger_commands::toggle_breakpoint(state, Breakpoint { site, condition: None })?
        }
        Action::Debug(line) => debugger_commands::obey(state, &line),
        Action::ChangeSpeed(step) => state.pace.change(step),
        Action::ChangeVolume(step) => {
            let volume = state.volume.saturating_add_signed(step as i8).min(LOUDEST);
            state.volume = volume;
            state.change_preferences(|preferences| preferences.volume = volume);
        }
        Action::ChangeArrows(step) => {
            let stick = cycled(&Stick::ALL, program.sticks.arrows, step);
            (program.sticks.arrows, program.has_chosen_arrows) = (stick, true);
            state.remember(|settings| settings.arrows = Some(stick));
        }
        Action::ChangeGamepad(step) => {
            let stick = cycled(&Stick::ALL, program.sticks.gamepad, step);
            program.sticks.gamepad = stick;
            state.remember(|settings| settings.gamepad = Some(stick));
        }
        Action::ChangeSlot(step) => {
            program.slots.chosen = cycled(&Slot::ALL, program.slots.chosen, step)
        }
        Action::ChooseSlot(slot) => program.slots.chosen = slot,
        Action::Issue2 => {
            let is_on = !session.machine.peripherals().issue_2;
            (session.machine.peripherals_mut().issue_2, program.open.settings.issue_2) =
                (is_on, is_on);
            state.remember(|settings| settings.issue_2 = Some(is_on));
        }
        Action::RestartOn(model) => restart_on(state, model)?,
        Action::FullScreen => state.is_full_screen ^= true,
        Action::Cheat(index) => switch_cheat(state, index)?,
        Action::ChooseTape => choose_tape(state)?,
        Action::PlayOrStopTape => {
            session.set_tape_playing(!session.machine.peripherals().deck.is_playing())
        }
        Action::WindTape(block) => {
            session.set_tape_playing(false);
            session.machine.peripherals_mut().deck.wind_to(block);
        }
        Action::ChooseSide(index) => session.choose_side(index),
        Action::LoadSave(index) => session.choose_save(index),
        Action::QuickSave => {
            let has_replaced = program.slots.save(
                &program.run,
                &program.open,
                &mut *state.services.quick_saves,
            )?;
            let undo =
                if has_replaced { " Shift+F5 brings back the save that was there." } else { "" };
            state.overlay.status.tell(&format!(
                "Saved in slot {}. F9 comes back here.{undo}",
                program.slots.chosen.0
            ));
        }
        Action::UndoQuickSave => {
            program.slots.undo(&program.open, &mut *state.services.quick_saves)?;
            state.overlay.status.tell(&format!(
                "Slot {} has its earlier save again. F9 loads it.",
                program.slots.chosen.0
            ));
        }
        Action::QuickLoad => versions::quick_load(state, false)?,
        Action::QuickLoadOldLines => versions::quick_load(state, true)?,
        Action::Screenshot => {
            state.keep(&OutputKind::Screenshot, &png::of_picture(&state.picture().pixels()))
        }
        Action::Record if state.recording.is_some() => state.stop_recording(),
        Action::Record => state.recording = Animation::new(Vec::new(), &state.picture()).ok(),
        Action::Export => {
            let lines =
                pasting::lines_in_memory(session).ok_or("There is no BASIC program in memory.")?;
            let model = Some(session.machine.model()).filter(|&model| model != Model::default());
            let directives = MachineDirectives { model, ..program.open.machine_directives() };
            let text = directives.text() + &lister::list(&Program { lines, ..Program::default() });
            state.keep(&OutputKind::Listing, text.as_bytes());
        }
        Action::PasteClipboard => {
            if let Some(desktop) = &mut state.services.desktop {
                let text = desktop.clipboard()?;
                pasting::paste(state, &text)?;
            }
        }
        Action::Paste(text) => pasting::paste(state, &text)?,
        Action::AddPasted => pasting::add_to_program(state)?,
        Action::RunPasted => pasting::replace_program(state)?,
        Action::Press(presses) => presses.into_iter().for_each(|keys| session.typist.tap(keys)),
        Action::Quit => state.has_quit = true,
    }
    Ok(())
}

fn toggle_words(state: &mut State) {
    let session = &state.program.run.session;
    state.overlay.words.is_on ^= true;
    if state.overlay.words.is_on && session.waiting() != Some(Wait::Command) {
        state.overlay.status.tell(if session.follows_rom() {
            "You can type in words as soon as the program stops. Esc stops it."
        } else {
            "typein cannot tell when this ROM is ready for a line."
        });
    }
}

fn files(files: &Option<Box<dyn Files>>) -> Result<&dyn Files, &'static str> {
    files.as_deref().ok_or("Files cannot be opened from here.")
}

/// The dialog takes the keys that are let go while it is open.
fn choose(state: &mut State, title: &str) -> Result<PathBuf, String> {
    state.release_keys();
    state.services.desktop.as_mut().ok_or("There is no file dialog here.")?.choose_file(title)
}

fn choose_file(state: &mut State) -> Outcome {
    let path = choose(state, "Open a listing, a tape, a snapshot or cheats")?;
    let files = files(&state.services.files)?;
    if files.read(&path)?.kind != Kind::Pokes {
        return open(state, &ProgramSource::File(path));
    }
    let (remembered, _) = state.services.config.program_settings(&state.program.open.identity);
    state.program.read_cheats(&path, files, &remembered)?;
    state.program.apply_cheats();
    let path = state.program.cheat_file.clone();
    state.remember(|settings| settings.cheat_file.clone_from(&path));
    show_menu(state, Page::Cheats);
    Ok(())
}

fn choose_tape(state: &mut State) -> Outcome {
    let path = choose(state, "Put a tape in the deck")?;
    insert_tape(state, &files(&state.services.files)?.read(&path)?)
}

pub fn insert_tape(state: &mut State, file: &File) -> Outcome {
    let tape = file.tape(&mut *state.services.messages)?;
    let session = &mut state.program.run.session;
    session.set_tape_playing(false);
    let tape = tape_for_model(session.machine.model(), &tape);
    session.machine.peripherals_mut().deck.insert(tape);
    state.overlay.status.tell("The tape is in the deck. LOAD starts it.");
    Ok(())
}

fn open(state: &mut State, source: &ProgramSource) -> Outcome {
    let opened = from_source(state, source, state.settings_for_next_program())?;
    Ok(state.open(opened)?)
}

fn from_source(
    state: &mut State,
    source: &ProgramSource,
    settings: Settings,
) -> Result<Opened, Notice> {
    Ok(match source {
        ProgramSource::Game(game) => OpenProgram::game(*game, settings).into(),
        _ => Opened::from_source(
            source,
            settings,
            files(&state.services.files)?,
            &mut *state.services.messages,
        )?,
    })
}

/// One of the open program's own is only another run of it.
fn go_back_to(state: &mut State, autosave: &Autosave) -> Outcome {
    let open = &state.program.open;
    let machine = SnapshotFormat::Szx.read(&autosave.image, &open.settings.rom);
    let machine = machine.map_err(|error| format!("That autosave cannot be loaded: {error}."))?;
    let mut start = OpenProgram {
        software: Software::Snapshot(machine.into()),
        identity: autosave.identity.clone(),
        settings: Settings { seed: None, ..open.settings.for_another_program() },
        ..OpenProgram::default()
    };
    if start.identity != open.identity {
        return Ok(state.open_and_keep_watching(start.into())?);
    }
    start.sides = open.sides.clone();
    let listing = open.listing().cloned();
    state.restart(&start, true)?;
    state.program.run.session.listing = listing;
    Ok(())
}

fn reset(state: &mut State) -> Outcome {
    let model = Some(state.program.run.session.machine.model());
    let settings = Settings { model, ..state.program.open.settings.for_another_program() };
    state.open_and_keep_watching(Opened::blank(settings))?;
    state
        .overlay
        .status
        .tell("Reset, and the program is closed. To undo: F2, Back to an autosave.");
    Ok(())
}

fn restart_on(state: &mut State, model: Model) -> Outcome {
    let mut open = state.program.open.clone();
    if let Some(source) = source_of_autosave(state) {
        let settings = open.settings.for_another_program();
        open = from_source(state, &source, settings)?.program;
    }
    open.settings.model = Some(model);
    state.restart(&open, true)?;
    state.program.open = open;
    state.remember(|settings| settings.model = Some(model));
    Ok(())
}

/// An autosave cannot change its model, but the program in it can start again.
fn source_of_autosave(state: &State) -> Option<ProgramSource> {
    let OpenProgram { software: Software::Snapshot(_), identity, .. } = &state.program.open else {
        return None;
    };
    identity.game.map(ProgramSource::Game).or_else(|| {
        let files = state.services.files.as_deref()?;
        let is_it = |path: &&PathBuf| {
            path.file_stem() == Some(identity.name.as_ref())
                && files.read(path).is_ok_and(|file| {
                    !matches!(file.kind, Kind::Snapshot(_))
                        && files.identify(path, &file) == *identity
                })
        };
        state.preferences.recent.iter().find(is_it).cloned().map(ProgramSource::File)
    })
}

fn ask(state: &mut State, question: Question) {
    if let Some(menu) = &mut state.overlay.menu {
        menu.prompt = Some(Prompt::new(question));
    }
}

/// An answer that will not do stays in its box, with the reason.
fn answer(state: &mut State, question: Question, text: &str) {
    let outcome = match question {
        Question::Poke => typed_pokes(text).map(|pokes| {
            let memory = &mut state.program.run.session.machine.memory;
            pokes.into_iter().for_each(|(address, value)| memory.poke(address, value));
            state.overlay.menu = None;
            state.overlay.status.tell("Poked.");
        }),
        Question::CheatValue(index) => {
            typed_value(text).map(|value| set_cheat(state, index, Some(value)))
        }
        Question::StickKeys => {
            state.program.sticks.keys = text.into();
            state.remember(|settings| settings.keys = Some(text.into()));
            Ok(())
        }
    };
    if let Some(menu) = &mut state.overlay.menu {
        menu.prompt =
            menu.prompt.take().zip(outcome.err()).map(|(prompt, reason)| prompt.refused(reason));
    }
}

fn switch_cheat(state: &mut State, index: usize) -> Outcome {
    match state.program.cheats.get(index) {
        Some(switch) if switch.setting.is_on => set_cheat(state, index, None),
        Some(switch) if !switch.fits(&state.program.run.session.machine.memory) => {
            return Err("That cheat is for a 128K.".into());
        }
        Some(switch) if switch.needs_value() => ask(state, Question::CheatValue(index)),
        _ => set_cheat(state, index, Some(0)),
    }
    Ok(())
}

/// With no value, it is turned off.
fn set_cheat(state: &mut State, index: usize, value: Option<u8>) {
    let program = &mut state.program;
    let Some(switch) = program.cheats.get_mut(index) else { return };
    (switch.setting.is_on, switch.setting.value) =
        (value.is_some(), value.unwrap_or(switch.setting.value));
    if !program.run.session.is_loading() {
        switch.apply(&mut program.run.session.machine.memory);
    }
    let (key, setting, file) =
        (switch.key.clone(), switch.setting.clone(), program.cheat_file.clone());
    state.remember(|settings| {
        settings.cheats.insert(key.clone(), setting.clone());
        settings.cheat_file.clone_from(&file);
    });
}
