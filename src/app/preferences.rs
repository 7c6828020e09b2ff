//! What is remembered from one window to the next.

use super::input::controls::Stick;
use crate::spectrum::Model;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const LOUDEST: u8 = 10;
const RECENT_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: u8,
    pub width: u16,
    pub height: u16,
    /// These three are for a program that has no choice of its own.
    pub arrows: Stick,
    pub gamepad: Stick,
    /// For [`Stick::Keys`]: up, down, left, right and fire.
    pub keys: String,
    /// The newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 7,
            width: 960,
            height: 720,
            arrows: Stick::Off,
            gamepad: Stick::Kempston,
            keys: "qaop ".into(),
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    pub(super) fn add_recent(&mut self, path: &Path) {
        self.recent.retain(|each| each != path);
        self.recent.insert(0, path.into());
        self.recent.truncate(RECENT_FILES);
    }
}

/// What has been chosen in the menu for one program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProgramSettings {
    pub model: Option<Model>,
    pub issue_2: Option<bool>,
    pub arrows: Option<Stick>,
    pub gamepad: Option<Stick>,
    pub keys: Option<String>,
    /// Of a tape with several sides, so that an autosave can find the others.
    pub tape_file: Option<PathBuf>,
    pub cheat_file: Option<PathBuf>,
    /// By their place in that file and their name.
    pub cheats: BTreeMap<String, CheatSetting>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheatSetting {
    pub is_on: bool,
    /// For a cheat that asks for one.
    pub value: u8,
    /// The bytes that it has replaced, which take it out of a quick save that was made while it was on.
    pub replaced: Vec<u8>,
}
