//! The menu, for keys and mouse.

use super::canvas::{BLACK, CYAN, Canvas, Rect, SLATE, WHITE};
use super::{Page, Scene};
use crate::host::{Folders, program, saves};
use crate::window::Action;
use crate::window::actions::SHORTCUTS;
use minifb::Key;
use std::path::PathBuf;

const COLUMNS: usize = 36;
const EARLIER_MACHINES: usize = 2;

#[derive(Clone, PartialEq)]
struct Entry {
    label: String,
    /// A setting's value, or a shortcut.
    value: String,
    action: Action,
    starts_group: bool,
}

#[derive(Default)]
pub(super) struct Menu {
    selected: usize,
    earlier: Vec<PathBuf>,
    /// Where each entry was last drawn.
    places: Vec<Rect>,
}

#[derive(PartialEq)]
pub(super) struct Shown {
    entries: Vec<Entry>,
    selected: usize,
}

impl Menu {
    pub fn open(&mut self, folders: &Folders) {
        self.earlier = saves::newest_first(&folders.states(), "szx");
        self.earlier.truncate(EARLIER_MACHINES);
        self.selected = 0;
    }

    fn entries(&self) -> Vec<Entry> {
        use Action::*;
        let earlier = self
            .earlier
            .iter()
            .map(|path| (format!("Back to {}", program::name_of(path)), Open(path.clone())));
        let named = |entries: &[(&str, Action)]| {
            entries
                .iter()
                .map(|(label, action)| (label.to_string(), action.clone()))
                .collect::<Vec<_>>()
        };
        let opening = named(&[
            ("Battleships", Open("battleships".into())),
            ("Salvo", Open("salvo".into())),
            ("Open a file...", ChooseFile),
        ]);
        let groups = [
            opening.into_iter().chain(earlier).collect(),
            named(&[
                ("Pause", Pause),
                ("Reset", Reset),
                ("Speed", ChangeSpeed(1)),
                ("Volume", ChangeVolume(1)),
                ("Joystick (arrows, Tab)", Joystick),
            ]),
            named(&[
                ("Insert a tape...", ChooseTape),
                ("Tape: play or stop", PlayOrStopTape),
                ("Tape: rewind", RewindTape),
            ]),
            named(&[
                ("Type BASIC in words", TypeInWords),
                ("Paste", Paste),
                ("Export the listing", Export),
                ("Line and variables", ShowVariables),
            ]),
            named(&[
                ("Quick save", QuickSave),
                ("Quick load", QuickLoad),
                ("Screenshot", Screenshot),
                ("GIF: start or stop", Record),
                ("Show the paper", ShowPaper),
            ]),
            named(&[("Help", Show(Page::Help)), ("Quit", Quit)]),
        ];
        let entry = |(index, (label, action)): (usize, (String, Action))| {
            let shortcut = SHORTCUTS
                .iter()
                .find(|(_, each)| *each == action)
                .map(|(key, _)| format!("{key:?}"));
            Entry { label, value: shortcut.unwrap_or_default(), action, starts_group: index == 0 }
        };
        groups.into_iter().flat_map(|group| group.into_iter().enumerate().map(entry)).collect()
    }

    pub fn shown(&self, scene: &Scene) -> Shown {
        let (mut entries, peripherals) = (self.entries(), scene.session.machine.peripherals());
        for entry in &mut entries {
            match entry.action {
                Action::Pause if scene.is_paused => entry.label = "Pause is on: go on".into(),
                Action::ChangeSpeed(_) => entry.value = format!("< {} >", scene.speed),
                Action::ChangeVolume(_) => entry.value = format!("< {} >", scene.volume),
                Action::Joystick => {
                    entry.value = if peripherals.joystick.is_some() { "on" } else { "off" }.into()
                }
                Action::PlayOrStopTape if peripherals.deck.tape().blocks.is_empty() => {
                    entry.value = "no tape".into()
                }
                Action::PlayOrStopTape => {
                    entry.value =
                        if peripherals.deck.is_playing() { "playing" } else { "stopped" }.into()
                }
                Action::RewindTape if !peripherals.deck.tape().blocks.is_empty() => {
                    entry.value = format!("{:.0}%", peripherals.deck.progress() * 100.0)
                }
                Action::Paste => entry.value = "Ctrl+V".into(),
                _ => {}
            }
        }
        Shown { entries, selected: self.selected }
    }

    /// A letter goes to the next entry that starts with it.
    pub fn key(&mut self, key: Key, character: Option<char>) -> Option<Action> {
        let entries = self.entries();
        let (count, chosen) = (entries.len(), entries.get(self.selected)?.action.clone());
        let starts_with_it = |index: &usize| {
            character.is_some_and(|letter| {
                entries[*index].label.starts_with(letter.to_ascii_uppercase())
            })
        };
        self.selected = match key {
            Key::Enter | Key::NumPadEnter | Key::Space => return Some(chosen),
            Key::Left | Key::Right => return adjusted(&chosen, key == Key::Left),
            Key::Up => (self.selected + count - 1) % count,
            Key::Down => (self.selected + 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            _ => (1..=count)
                .map(|step| (self.selected + step) % count)
                .find(starts_with_it)
                .unwrap_or(self.selected),
        };
        None
    }

    pub fn hover(&mut self, place: (usize, usize)) -> Option<Rect> {
        self.selected = self.places.iter().position(|area| area.contains(place))?;
        Some(self.places[self.selected])
    }

    /// A setting goes up at the very end of its row, where the > is, and down anywhere before that.
    pub fn click(&mut self, place: (usize, usize)) -> Option<Action> {
        let row = self.hover(place)?;
        let chosen = self.entries().get(self.selected)?.action.clone();
        let is_on_value = place.0 > row.x + row.width * 2 / 3;
        adjusted(&chosen, is_on_value && place.0 < row.right() - row.width * 3 / COLUMNS)
            .or(Some(chosen))
    }

    pub fn draw(&mut self, shown: &Shown, canvas: &mut Canvas) {
        let font = canvas.large_font();
        let row = (canvas.bounds().height / (shown.entries.len() + 3))
            .clamp(font.height(), font.height() * 3 / 2);
        let frame = canvas
            .bounds()
            .centred((COLUMNS + 1) * font.width(), (shown.entries.len() + 1) * row + 2 * font.0);
        canvas.fill(frame, BLACK);
        let mut area = frame.inset(font.0);
        canvas.title(area.cut_top(row), "typein", font);
        self.places = shown.entries.iter().map(|_| area.cut_top(row)).collect();
        for (index, (entry, &place)) in shown.entries.iter().zip(&self.places).enumerate() {
            canvas.fill(place, if index == shown.selected { CYAN } else { WHITE });
            canvas.fill(Rect { height: usize::from(entry.starts_group), ..place }, SLATE);
            let mut text = Rect {
                x: place.x + font.width() / 2,
                width: place.width.saturating_sub(font.width() / 2),
                ..place
            };
            canvas.text(
                text.cut_left((COLUMNS - entry.value.len()) * font.width()),
                &entry.label,
                font,
                BLACK,
            );
            canvas.text(text, &entry.value, font, SLATE);
        }
    }
}

fn adjusted(action: &Action, is_down: bool) -> Option<Action> {
    let step = if is_down { -1 } else { 1 };
    match action {
        Action::ChangeSpeed(_) => Some(Action::ChangeSpeed(step)),
        Action::ChangeVolume(_) => Some(Action::ChangeVolume(step)),
        _ => None,
    }
}
