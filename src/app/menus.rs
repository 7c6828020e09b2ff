//! What is on each page of the menu.

use super::action::{Action, Question, SHORTCUTS, Sheet};
use super::controls::Stick;
use super::overlay::{Entry, Menu, key_names};
use super::program::Program;
use super::services::Slot;
use super::state::App;
use crate::formats::SnapshotFormat;
use crate::runner::Game;
use crate::spectrum::{Machine, Model};
use std::path::Path;

const EARLIER_MACHINES: usize = 2;

/// With its shortcut, or a sign that it leads to another page.
fn entry(label: &str, action: Action) -> Entry {
    let value = match SHORTCUTS.iter().find(|(_, each)| *each == action) {
        Some((number, _)) => format!("F{number}"),
        None if matches!(action, Action::Show(sheet) if sheet != Sheet::Main) => ">".into(),
        None => String::new(),
    };
    with_value(label, value, action)
}

fn with_value(label: &str, value: impl ToString, action: Action) -> Entry {
    let value = if action.by(0).is_some() {
        format!("< {} >", value.to_string())
    } else {
        value.to_string()
    };
    Entry { label: label.into(), value, action, starts_group: false }
}

fn group(entry: Entry) -> Entry {
    Entry { starts_group: true, ..entry }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn stick_name(stick: Stick) -> &'static str {
    match stick {
        Stick::Off => "no joystick",
        Stick::Kempston => "Kempston",
        Stick::Sinclair => "Sinclair",
        Stick::Cursor => "cursor",
        Stick::Keys => "your keys",
    }
}

/// With its folder, since files in two folders may have one name.
fn recent_file(path: &Path) -> Entry {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder: String = path.parent().map(name).unwrap_or_default().chars().take(10).collect();
    with_value(&name(path), folder, Action::Open(Program::File(path.into())))
}

fn title(sheet: Sheet) -> &'static str {
    match sheet {
        Sheet::Main => "typein",
        Sheet::Recent => "Recent files",
        Sheet::Slots => "Quick saves",
        Sheet::Machine => "Machine",
        Sheet::Cheats => "Cheats",
        Sheet::Models => "Start again on",
        Sheet::Tape => "Tape",
        Sheet::Basic => "BASIC",
        Sheet::Controls => "Controls",
        Sheet::Display => "Picture and sound",
        Sheet::Paste => "The pasted listing",
    }
}

impl App {
    pub(super) fn show_menu(&mut self, sheet: Sheet) {
        self.run.session.typist.release_all();
        let mut menu = Menu::new(sheet, title(sheet), self.entries(sheet));
        if let Some(left) = self.overlay.menu.take().filter(|_| sheet == Sheet::Main) {
            menu.select(&Action::Show(left.sheet));
        }
        if sheet == Sheet::Slots {
            menu.pictures = Slot::ALL
                .map(|slot| (slot, self.in_slot(slot).map(|machine| machine.still_picture())))
                .into();
        }
        self.overlay.open_menu(menu);
    }

    pub(super) fn refresh_menu(&mut self) {
        if let Some(mut menu) = self.overlay.menu.take() {
            menu.entries = self.entries(menu.sheet);
            menu.slot = self.slot;
            self.overlay.menu = Some(menu);
        }
    }

    pub(super) fn in_slot(&self, slot: Slot) -> Option<Machine> {
        SnapshotFormat::Szx
            .read(&self.services.storage.read_slot(&self.run.identity, slot)?, &self.settings.rom)
            .ok()
    }

    fn entries(&mut self, sheet: Sheet) -> Vec<Entry> {
        use Action::*;
        let peripherals = self.run.session.machine.peripherals();
        let mut entries = match sheet {
            Sheet::Main => return self.main_entries(),
            Sheet::Paste => {
                return vec![
                    entry("Add it to the program", AddPasted),
                    entry("Replace the program", RunPasted),
                    group(entry("Cancel", CloseMenu)),
                ];
            }
            Sheet::Recent => self.preferences.recent.iter().map(|path| recent_file(path)).collect(),
            Sheet::Slots => vec![
                with_value("Slot", self.slot.0, ChangeSlot(1)),
                entry("Save", QuickSave),
                entry("Load", QuickLoad),
            ],
            Sheet::Machine => vec![
                entry(if self.is_paused { "Pause is on: go on" } else { "Pause" }, Pause),
                entry("Reset", Reset),
                with_value(
                    "Model",
                    format!("{} >", self.run.session.machine.model()),
                    Show(Sheet::Models),
                ),
                with_value("Speed", self.pace.speed, ChangeSpeed(1)),
                with_value("Issue 2 keyboard", on_or_off(peripherals.issue_2), Issue2),
                group(entry("POKE...", Ask(Question::Poke))),
                entry("Cheats", Show(Sheet::Cheats)),
            ],
            Sheet::Models => {
                Model::ALL.map(|model| entry(&model.to_string(), RestartOn(model))).into()
            }
            Sheet::Cheats => {
                let switches = self.run.cheats.iter().enumerate();
                let switches = switches.map(|(index, switch)| {
                    with_value(&switch.cheat.name, on_or_off(switch.is_on()), Cheat(index))
                });
                switches.chain([group(entry("Open a .pok file...", ChooseFile))]).collect()
            }
            Sheet::Tape if peripherals.deck.tape().blocks.is_empty() => {
                vec![entry("Insert a tape...", ChooseTape)]
            }
            Sheet::Tape => vec![
                entry("Insert a tape...", ChooseTape),
                entry(if peripherals.deck.is_playing() { "Stop" } else { "Play" }, PlayOrStopTape),
                with_value(
                    "Rewind",
                    format!("{:.0}%", peripherals.deck.progress() * 100.0),
                    RewindTape,
                ),
            ],
            Sheet::Basic => vec![
                entry("Type BASIC in words", TypeInWords),
                with_value("Paste", "Ctrl+V", Paste),
                entry("Export the listing", Export),
                entry("Debugger", ShowDebugger),
                entry("Show the paper", ShowPaper),
            ],
            Sheet::Controls => vec![
                with_value("Arrows and Tab", stick_name(self.controls.arrows), ChangeArrows(1)),
                with_value(
                    if self.controls.gamepad_pushes.is_some() {
                        "Gamepad"
                    } else {
                        "Gamepad (none)"
                    },
                    stick_name(self.preferences.gamepad),
                    ChangeGamepad(1),
                ),
                with_value(
                    "Your keys...",
                    key_names(&self.preferences.keys),
                    Ask(Question::StickKeys),
                ),
            ],
            Sheet::Display => vec![
                with_value(
                    if self.is_full_screen { "Full screen is on: leave" } else { "Full screen" },
                    "Alt+Enter",
                    FullScreen,
                ),
                with_value("Volume", self.volume, ChangeVolume(1)),
                group(entry("Screenshot", Screenshot)),
                entry(if self.recording.is_some() { "GIF: stop" } else { "GIF: start" }, Record),
            ],
        };
        entries.push(group(with_value("Back", "Esc", Show(Sheet::Main))));
        entries
    }

    fn main_entries(&mut self) -> Vec<Entry> {
        let mut entries = vec![
            entry("Battleships", Action::Open(Program::Game(Game::Battleships))),
            entry("Salvo", Action::Open(Program::Game(Game::Salvo))),
            entry("Open a file...", Action::ChooseFile),
            entry(title(Sheet::Recent), Action::Show(Sheet::Recent)),
        ];
        for path in self.services.storage.earlier_machines().into_iter().take(EARLIER_MACHINES) {
            let label =
                format!("Back to {}", path.file_stem().unwrap_or_default().to_string_lossy());
            entries.push(entry(&label, Action::Open(Program::File(path))));
        }
        let sheets = [
            Sheet::Slots,
            Sheet::Machine,
            Sheet::Tape,
            Sheet::Basic,
            Sheet::Controls,
            Sheet::Display,
        ];
        entries.extend(sheets.map(|sheet| Entry {
            starts_group: sheet == Sheet::Slots,
            ..entry(title(sheet), Action::Show(sheet))
        }));
        entries.extend([group(entry("Help", Action::Help)), entry("Quit", Action::Quit)]);
        entries
    }
}
