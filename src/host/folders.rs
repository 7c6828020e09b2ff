//! Where typein puts the files that it names itself.

use super::{Failure, saves};
use std::path::PathBuf;

#[derive(Clone)]
pub struct Folders {
    /// Printouts, screenshots, animations and exported listings.
    pub printer: PathBuf,
    /// What SAVE writes.
    pub saves: PathBuf,
    /// The platform's folder for typein's data.
    pub data: PathBuf,
}

impl Folders {
    pub fn new(printer: Option<PathBuf>, saves: Option<PathBuf>) -> Self {
        let own = directories::ProjectDirs::from("", "", "typein");
        let data = own.map_or_else(|| ".typein".into(), |own| own.data_dir().to_owned());
        Self {
            printer: printer.unwrap_or_default(),
            saves: saves.unwrap_or(data.join("saves")),
            data,
        }
    }

    /// Machines that were put away.
    pub fn states(&self) -> PathBuf {
        self.data.join("states")
    }

    pub fn latest_state(&self) -> Result<PathBuf, Failure> {
        let [rescued, ..] = self.refuges();
        let latest = [self.states(), rescued]
            .iter()
            .find_map(|folder| saves::newest_first(folder, "szx").into_iter().next());
        latest.ok_or_else(|| {
            Failure::trouble(format!("there is nothing to resume in {}", self.states().display()))
        })
    }

    /// For what cannot be written where it belongs, in the order in which they are tried.
    pub fn refuges(&self) -> [PathBuf; 3] {
        [self.data.join("rescued"), PathBuf::new(), std::env::temp_dir()]
    }
}
