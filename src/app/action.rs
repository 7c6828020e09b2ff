//! Everything that a shortcut or the menu can ask for.

use super::input::event::Key;
use super::program::opening::ProgramSource;
use super::services::{Autosave, Slot};
use crate::runner::debugger::{Site, Step};
use crate::spectrum::Model;
use crate::spectrum::keyboard::Keys;
use std::sync::Arc;

/// These two work for as long as they are held.
pub const REWIND_KEY: Key = Key::Function(8);
pub(super) const HURRY_KEY: Key = Key::Function(10);

/// A page of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Recent,
    Autosaves,
    Slots,
    Machine,
    Cheats,
    Models,
    Tape,
    Basic,
    Controls,
    Display,
    /// Which save the program is to load.
    Saves,
    /// What is to be done with a pasted listing.
    Paste,
    /// Whether a quick save is to bring back an older listing.
    OldSave,
}

impl Page {
    /// Where Esc leads. With none, it closes the menu.
    pub(super) fn parent(self) -> Option<Self> {
        match self {
            Self::Main | Self::Saves | Self::Paste | Self::OldSave => None,
            Self::Cheats | Self::Models => Some(Self::Machine),
            _ => Some(Self::Main),
        }
    }
}

/// Something that is asked for in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Poke,
    /// For the cheat with this index.
    CheatValue(usize),
    StickKeys,
}

/// Those with an `isize` change a setting by so many steps.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The instructions, then the help page, then neither.
    Help,
    OpenOrCloseMenu,
    CloseMenu,
    Show(Page),
    Ask(Question),
    Answer(Question, String),
    TypeInWords,
    ShowDebugger,
    ShowPaper,
    Open(ProgramSource),
    GoBackTo(Arc<Autosave>),
    ChooseFile,
    Reset,
    /// Runs the open program from its start, with no old keys.
    StartAfresh,
    Pause,
    /// As Esc does.
    Stop,
    /// Goes back to the question whose answer has stopped the program.
    TakeBack,
    Step(Step),
    StepBack,
    /// Sets a breakpoint, or takes it away.
    Break(Site),
    /// A line that has been typed in the debugger.
    Debug(String),
    ChangeSpeed(isize),
    ChangeVolume(isize),
    ChangeArrows(isize),
    ChangeGamepad(isize),
    ChangeSlot(isize),
    ChooseSlot(Slot),
    Issue2,
    /// Starts the same software again.
    RestartOn(Model),
    FullScreen,
    Cheat(usize),
    ChooseTape,
    PlayOrStopTape,
    /// To the block with this index.
    WindTape(usize),
    /// Puts the side with this index in the deck.
    ChooseSide(usize),
    /// Gives the program the save with this index.
    LoadSave(usize),
    QuickSave,
    UndoQuickSave,
    QuickLoad,
    /// With the lines that it has, though the listing has changed since.
    QuickLoadOldLines,
    Screenshot,
    Record,
    Export,
    PasteClipboard,
    Paste(String),
    AddPasted,
    RunPasted,
    /// Keys on the picture of the keyboard.
    Press(Vec<Keys>),
    Quit,
}

/// By the number of their function key.
pub(super) const SHORTCUTS: [(u8, Action); 10] = [
    (1, Action::Help),
    (2, Action::OpenOrCloseMenu),
    (3, Action::TypeInWords),
    (4, Action::ShowDebugger),
    (5, Action::QuickSave),
    (6, Action::Pause),
    (7, Action::Step(Step::Into)),
    (9, Action::QuickLoad),
    (11, Action::Record),
    (12, Action::Screenshot),
];

impl Action {
    /// The same setting, changed by `step`.
    pub fn by(&self, step: isize) -> Option<Self> {
        Some(match self {
            Self::ChangeSpeed(_) => Self::ChangeSpeed(step),
            Self::ChangeVolume(_) => Self::ChangeVolume(step),
            Self::ChangeArrows(_) => Self::ChangeArrows(step),
            Self::ChangeGamepad(_) => Self::ChangeGamepad(step),
            Self::ChangeSlot(_) => Self::ChangeSlot(step),
            _ => return None,
        })
    }

    pub(super) fn leaves_menu_open(&self) -> bool {
        use Action::*;
        self.by(0).is_some()
            || matches!(
                self,
                OpenOrCloseMenu
                    | Show(_)
                    | Ask(_)
                    | Answer(..)
                    | ChooseSlot(_)
                    | Issue2
                    | Cheat(_)
                    | WindTape(_)
                    | ChooseSide(_)
            )
    }
}

/// The choice that is `step` places on from `current`, going round.
pub(super) fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index as isize + step).rem_euclid(choices.len() as isize) as usize]
}
