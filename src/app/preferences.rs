//! What is remembered from one window to the next.

use super::controls::Stick;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub const LOUDEST: u8 = 10;
const RECENT_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: u8,
    pub width: u16,
    pub height: u16,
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
    pub(super) fn add_recent(&mut self, path: PathBuf) {
        self.recent.retain(|each| *each != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }
}
