//! What is on each page of the menu.

use crate::app::action::{Action, Page, Question, SHORTCUTS};
use crate::app::input::controls::Stick;
use crate::app::overlay::{Entry, Menu, Thumbnail, key_names};
use crate::app::program::autosave;
use crate::app::program::cheats::Switch;
use crate::app::program::opening::ProgramSource;
use crate::app::program::quick_saves::machine_in;
use crate::app::services::Slot;
use crate::app::state::State;
use crate::formats::SnapshotFormat;
use crate::formats::header::Header;
use crate::runner::{Game, Session, Sides, described};
use crate::spectrum::tape::Block;
use crate::spectrum::{Machine, Model};
use std::path::Path;
use std::time::Duration;

const AUTOSAVES_OFFERED: usize = 4;

/// With its shortcut, or a sign that it leads to another page.
fn entry(label: &str, action: Action) -> Entry {
    let value = match SHORTCUTS.iter().find(|(_, each)| *each == action) {
        Some((number, _)) => format!("F{number}"),
        None if matches!(action, Action::Show(_)) => ">".into(),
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
    with_value(&name(path), folder, Action::Open(ProgramSource::File(path.into())))
}

fn ago(age: Option<Duration>) -> String {
    match age.map(|age| age.as_secs() / 60) {
        None => String::new(),
        Some(0) => "just now".into(),
        Some(minutes @ ..120) => format!("{minutes} min ago"),
        Some(minutes @ ..2880) => format!("{} hours ago", minutes / 60),
        Some(minutes) => format!("{} days ago", minutes / 60 / 24),
    }
}

fn title(page: Page) -> &'static str {
    match page {
        Page::Main => "typein",
        Page::Recent => "Recent files",
        Page::Autosaves => "Back to an autosave",
        Page::Slots => "Quick saves",
        Page::Machine => "Machine",
        Page::Cheats => "Cheats",
        Page::Models => "Start again on",
        Page::Tape => "Tape",
        Page::Basic => "BASIC",
        Page::Controls => "Controls",
        Page::Display => "Picture and sound",
        Page::Saves => "Load a save",
        Page::Paste => "The pasted listing",
        Page::OldSave => "That save has older lines",
    }
}

fn link(page: Page) -> Entry {
    entry(title(page), Action::Show(page))
}

pub fn show_menu(state: &mut State, page: Page) {
    state.program.run.session.typist.release_all();
    let mut menu = Menu::new(page, title(page), entries(state, page));
    if let Some(left) = state.overlay.menu.take().filter(|left| left.page.parent() == Some(page)) {
        menu.select(&Action::Show(left.page));
    }
    menu.thumbnails = thumbnails(state, &menu).into();
    state.overlay.open_menu(menu);
    refresh_menu(state);
}

pub fn refresh_menu(state: &mut State) {
    if let Some(mut menu) = state.overlay.menu.take() {
        // The autosaves must stay those of the pictures.
        if menu.page != Page::Autosaves {
            menu.entries = entries(state, menu.page).into();
        }
        menu.marked =
            (menu.page == Page::Slots).then_some(Action::ChooseSlot(state.program.slots.chosen));
        state.overlay.menu = Some(menu);
    }
}

fn thumbnails(state: &State, menu: &Menu) -> Vec<Thumbnail> {
    let open = &state.program.open;
    let of_slot = |slot: Slot| Thumbnail {
        action: Action::ChooseSlot(slot),
        picture: match machine_in(slot, open, &*state.services.quick_saves) {
            Ok(Some(machine)) => Ok(machine.still_picture()),
            Ok(None) => Err(format!("{}: empty", slot.0)),
            Err(_) => Err(format!("{}: unreadable", slot.0)),
        },
    };
    let of_autosave = |entry: &Entry| {
        let Action::GoBackTo(autosave) = &entry.action else { return None };
        let machine = SnapshotFormat::Szx.read(&autosave.image, &open.settings.rom);
        let picture = machine.as_ref().map(Machine::still_picture).map_err(|_| "unreadable".into());
        Some(Thumbnail { action: entry.action.clone(), picture })
    };
    match menu.page {
        Page::Slots => Slot::ALL.map(of_slot).into(),
        _ => menu.entries.iter().filter_map(of_autosave).collect(),
    }
}

/// What the front end cannot do is not offered.
fn entries(state: &mut State, page: Page) -> Vec<Entry> {
    use Action::*;
    let has_desktop = state.services.desktop.is_some();
    let mut entries = all_entries(state, page);
    entries.retain(|entry| {
        has_desktop || !matches!(entry.action, Show(Page::Recent) | ShowPaper | Quit)
    });
    entries.extend(page.parent().map(|parent| group(with_value("Back", "Esc", Show(parent)))));
    entries
}

fn all_entries(state: &mut State, page: Page) -> Vec<Entry> {
    use Action::*;
    let program = &state.program;
    let (session, sticks) = (&program.run.session, &program.sticks);
    match page {
        Page::Main => main_entries(session),
        Page::Paste => vec![
            entry("Add it to the program", AddPasted),
            entry("Replace the program", RunPasted),
            group(entry("Cancel", CloseMenu)),
        ],
        Page::OldSave => vec![
            entry("Keep the new listing", CloseMenu),
            entry("Load it, with its old lines", QuickLoadOldLines),
        ],
        Page::Saves => {
            let saves = session.saves_to_choose().iter().enumerate().map(|(index, save)| {
                let name = save.path.as_deref().and_then(Path::file_name);
                with_value(
                    &name.map_or("A save from this game".into(), |name| name.to_string_lossy()),
                    ago(save.age),
                    LoadSave(index),
                )
            });
            saves.chain([group(entry("Cancel", CloseMenu))]).collect()
        }
        Page::Recent => state.preferences.recent.iter().map(|path| recent_file(path)).collect(),
        Page::Autosaves => {
            let autosaves = state.services.autosaves.earlier(AUTOSAVES_OFFERED).into_iter();
            autosaves
                .map(|each| {
                    let (own, name) = (&program.open.identity, &each.identity.name);
                    let is_namesake = *name == own.name && each.identity != *own;
                    let label = if is_namesake { format!("another {name}") } else { name.clone() };
                    with_value(&label, ago(each.age), GoBackTo(each.into()))
                })
                .collect()
        }
        Page::Slots => vec![
            with_value("Slot", program.slots.chosen.0, ChangeSlot(1)),
            entry("Save", QuickSave),
            entry("Load", QuickLoad),
            with_value("Undo the last save", "Shift+F5", UndoQuickSave),
        ],
        Page::Machine => {
            vec![
                entry(if state.is_paused { "Pause is on: go on" } else { "Pause" }, Pause),
                with_value("Start afresh", "Shift+F9", StartAfresh),
                entry("Reset", Reset),
                with_value("Model", format!("{} >", session.machine.model()), Show(Page::Models)),
                with_value("Speed", state.pace.speed, ChangeSpeed(1)),
                with_value(
                    "Issue 2 keyboard",
                    on_or_off(session.machine.peripherals().issue_2),
                    Issue2,
                ),
                group(entry("POKE...", Ask(Question::Poke))),
                link(Page::Cheats),
            ]
        }
        Page::Models => Model::ALL.map(|model| entry(&model.to_string(), RestartOn(model))).into(),
        Page::Cheats => {
            let switches = program.cheats.iter().enumerate();
            let switches = switches.map(|(index, switch)| {
                with_value(&switch.cheat.name, cheat_state(switch, session), Cheat(index))
            });
            switches.chain([group(entry("Open a .pok file...", ChooseFile))]).collect()
        }
        Page::Tape => tape_entries(session, &program.open.sides),
        Page::Basic => vec![
            entry("Type BASIC in words", TypeInWords),
            with_value("Paste", "Ctrl+V", PasteClipboard),
            entry("Export the listing", Export),
            entry("Debugger", ShowDebugger),
            entry("Show the paper", ShowPaper),
        ],
        Page::Controls => {
            let gamepad =
                if state.controls.gamepad_pushes.is_some() { "Gamepad" } else { "Gamepad (none)" };
            vec![
                with_value("Arrows and Tab", stick_name(sticks.arrows), ChangeArrows(1)),
                with_value(gamepad, stick_name(sticks.gamepad), ChangeGamepad(1)),
                with_value("Your keys...", key_names(&sticks.keys), Ask(Question::StickKeys)),
            ]
        }
        Page::Display => vec![
            with_value(
                if state.is_full_screen { "Full screen is on: leave" } else { "Full screen" },
                "Alt+Enter",
                FullScreen,
            ),
            with_value("Volume", state.volume, ChangeVolume(1)),
            group(entry("Screenshot", Screenshot)),
            entry(if state.recording.is_some() { "GIF: stop" } else { "GIF: start" }, Record),
        ],
    }
}

/// Enter must not replace a program, so the games come first only when there is none.
fn main_entries(session: &Session) -> Vec<Entry> {
    let games = vec![
        entry("Battleships", Action::Open(ProgramSource::Game(Game::Battleships))),
        entry("Salvo", Action::Open(ProgramSource::Game(Game::Salvo))),
    ];
    let others = vec![
        entry("Open a file...", Action::ChooseFile),
        link(Page::Recent),
        link(Page::Autosaves),
    ];
    let mut entries = match autosave::is_blank(session) {
        true => [games, others].concat(),
        false => {
            [vec![with_value("Leave the menu", "Esc", Action::CloseMenu)], others, games].concat()
        }
    };
    entries.push(group(link(Page::Slots)));
    entries
        .extend([Page::Machine, Page::Tape, Page::Basic, Page::Controls, Page::Display].map(link));
    entries.extend([group(entry("Help", Action::Help)), entry("Quit", Action::Quit)]);
    entries
}

fn cheat_state(switch: &Switch, session: &Session) -> &'static str {
    let memory = &session.machine.memory;
    match switch.setting.is_on {
        true if session.is_loading() => "on once loaded",
        true if !switch.fits(memory) => "needs a 128K",
        true if !switch.is_in(memory) => "overwritten",
        is_on => on_or_off(is_on),
    }
}

fn tape_entries(session: &Session, sides: &Sides) -> Vec<Entry> {
    let deck = &session.machine.peripherals().deck;
    let mut entries = vec![entry("Insert a tape...", Action::ChooseTape)];
    entries.extend((!session.saves_to_choose().is_empty()).then(|| link(Page::Saves)));
    if deck.tape().blocks.is_empty() {
        return entries;
    }
    entries.extend([
        entry(if deck.is_playing() { "Stop" } else { "Play" }, Action::PlayOrStopTape),
        with_value("Rewind", format!("{:.0}%", deck.progress() * 100.0), Action::WindTape(0)),
    ]);
    entries.extend(sides.index_of(deck.tape()).map(|index| {
        let count = sides.all().len();
        with_value(
            "Next side",
            format!("this is {} of {count}", index + 1),
            Action::ChooseSide((index + 1) % count),
        )
    }));
    let blocks = deck.tape().blocks.iter().enumerate().filter(|(_, block)| block.carries_sound());
    let here = blocks.clone().map(|(index, _)| index).find(|&index| index >= deck.block_index());
    entries.extend(blocks.zip(1..).map(|((index, block), number)| Entry {
        starts_group: number == 1,
        ..with_value(
            &format!("{number} {}", contents(block)),
            if here == Some(index) { "< here" } else { "" },
            Action::WindTape(index),
        )
    }));
    entries
}

fn contents(block: &Block) -> String {
    match block.bytes.as_deref() {
        Some(bytes) if let Some(header) = Header::from_block(bytes) => described(&header),
        Some(bytes) => format!("data, {} bytes", bytes.len().saturating_sub(2)),
        None => "a loader's own signal".into(),
    }
}
