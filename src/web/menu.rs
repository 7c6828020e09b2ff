//! The app's menu and actions, for controls that are made of HTML.

use crate::news::Bytes;
use crate::wording::for_page;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use typein::app::{Action, Entry, Menu, Page, ProgramSource, Prompt, Question, Thumbnail};
use typein::formats::png;

/// The actions that have a button of their own.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    Stop,
    Pause,
    Menu,
    CloseMenu,
    Cheats,
    Joysticks,
    QuickSave,
    QuickLoad,
    TakeBack,
    Screenshot,
}

impl From<Control> for Action {
    fn from(control: Control) -> Self {
        match control {
            Control::Stop => Self::Stop,
            Control::Pause => Self::Pause,
            Control::Menu => Self::OpenOrCloseMenu,
            Control::CloseMenu => Self::CloseMenu,
            Control::Cheats => Self::Show(Page::Cheats),
            Control::Joysticks => Self::Show(Page::Controls),
            Control::QuickSave => Self::QuickSave,
            Control::QuickLoad => Self::QuickLoad,
            Control::TakeBack => Self::TakeBack,
            Control::Screenshot => Self::Screenshot,
        }
    }
}

/// The actions that the page carries out itself, since it owns the programs and the browser's features.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Battleships,
    Salvo,
    Open,
    Add,
    Library,
    Help,
    FullScreen,
    Paste,
    RunPasted,
    AddPasted,
    Reset,
}

impl Request {
    pub fn of(action: &Action) -> Option<Self> {
        use typein::Game::*;
        Some(match action {
            Action::Open(ProgramSource::Game(Battleships)) => Self::Battleships,
            Action::Open(ProgramSource::Game(Salvo)) => Self::Salvo,
            Action::ChooseFile => Self::Open,
            Action::ChooseTape => Self::Add,
            Action::Show(Page::Autosaves) => Self::Library,
            Action::Help => Self::Help,
            Action::FullScreen => Self::FullScreen,
            Action::PasteClipboard => Self::Paste,
            Action::RunPasted => Self::RunPasted,
            Action::AddPasted => Self::AddPasted,
            Action::Reset => Self::Reset,
            _ => return None,
        })
    }
}

#[derive(Serialize, Tsify)]
pub struct MenuView {
    title: &'static str,
    entries: Vec<EntryView>,
    /// The entry that a gamepad has reached.
    selected: usize,
    pictures: Vec<PictureView>,
    prompt: Option<PromptView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EntryView {
    label: String,
    value: String,
    shortcut: String,
    is_setting: bool,
    is_link: bool,
    starts_group: bool,
    needs_keyboard: bool,
    request: Option<Request>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PictureView {
    png: Option<Bytes>,
    /// For one that has no picture.
    words: String,
    is_marked: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PromptView {
    question: String,
    complaint: String,
    is_for_keys: bool,
}

/// The window draws a setting's arrows, a link's arrow and a shortcut as parts of the value.
fn entry_view(menu: &Menu, Entry { label, value, action, starts_group }: &Entry) -> EntryView {
    const SHORTCUTS: [&str; 10] =
        ["F1", "F3", "F4", "F5", "F6", "F9", "Shift+F5", "Shift+F9", "Ctrl+V", "Esc"];
    const KEPT_BY_BROWSER: [&str; 3] = ["F11", "F12", "Alt+Enter"];
    let bare = value.trim_matches(['<', '>', ' ']);
    let is_shortcut = SHORTCUTS.contains(&bare);
    let only_if = |is_wanted: bool| if is_wanted { bare.into() } else { String::new() };
    EntryView {
        label: label.clone(),
        value: only_if(!is_shortcut && !KEPT_BY_BROWSER.contains(&bare)),
        shortcut: only_if(is_shortcut),
        is_setting: action.by(0).is_some(),
        is_link: value.ends_with('>'),
        starts_group: *starts_group,
        needs_keyboard: matches!(action, Action::TypeInWords | Action::ChangeArrows(_)),
        request: request_on(menu.page, action),
    }
}

/// On the page of cheats, a file is for the open program.
fn request_on(page: Page, action: &Action) -> Option<Request> {
    if (page, action) == (Page::Cheats, &Action::ChooseFile) {
        Some(Request::Add)
    } else {
        Request::of(action)
    }
}

fn prompt_view(prompt: &Prompt) -> PromptView {
    let ([question, ..], is_for_keys) = (prompt.lines(), prompt.question == Question::StickKeys);
    PromptView {
        question: if is_for_keys {
            "The five keys for up, down, left, right and fire".into()
        } else {
            question
        },
        complaint: for_page(&prompt.complaint),
        is_for_keys,
    }
}

impl From<&Menu> for MenuView {
    fn from(menu: &Menu) -> Self {
        let picture = |Thumbnail { action, picture }: &Thumbnail| PictureView {
            png: picture.as_ref().ok().map(|picture| Bytes(png::of_picture(&picture.pixels()))),
            words: picture.as_ref().err().cloned().unwrap_or_default(),
            is_marked: menu.marked.as_ref() == Some(action),
        };
        Self {
            title: if menu.page == Page::Main { "Menu" } else { menu.title },
            entries: menu.entries.iter().map(|entry| entry_view(menu, entry)).collect(),
            selected: menu.selected,
            pictures: menu.thumbnails.iter().map(picture).collect(),
            prompt: menu.prompt.as_ref().map(prompt_view),
        }
    }
}
