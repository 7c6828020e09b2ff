//! Where typein puts the files that it names itself.

use super::failure::Failure;
use super::files;
use std::path::PathBuf;

/// Names one folder for the data and the settings, in place of the platform's.
const HOME_VARIABLE: &str = "TYPEIN_HOME";

#[derive(Clone)]
pub struct Folders {
    /// Printouts, screenshots, animations and exported listings.
    pub printer: PathBuf,
    /// What SAVE writes.
    pub saves: PathBuf,
    pub data: PathBuf,
    pub settings: PathBuf,
}

impl Folders {
    pub fn new(printer: Option<PathBuf>, saves: Option<PathBuf>) -> Self {
        let chosen =
            std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty()).map(PathBuf::from);
        let (data, settings) = match (chosen, directories::ProjectDirs::from("", "", "typein")) {
            (Some(home), _) => (home.clone(), home),
            (None, Some(own)) => (own.data_dir().into(), own.config_dir().into()),
            (None, None) => (".typein".into(), ".typein".into()),
        };
        Self {
            printer: printer.unwrap_or_default(),
            saves: saves.unwrap_or(data.join("saves")),
            data,
            settings,
        }
    }

    /// The autosaves.
    pub(super) fn states(&self) -> PathBuf {
        self.data.join("states")
    }

    pub(super) fn quick_saves(&self) -> PathBuf {
        self.data.join("quick")
    }

    /// What is remembered for each program.
    pub(super) fn programs(&self) -> PathBuf {
        self.data.join("programs")
    }

    /// Which program wrote each save.
    pub(super) fn save_owners(&self) -> PathBuf {
        self.data.join("owners")
    }

    pub(super) fn rescued(&self) -> PathBuf {
        self.data.join("rescued")
    }

    pub fn latest_state(&self) -> Result<PathBuf, Failure> {
        let latest = [self.states(), self.rescued()]
            .iter()
            .find_map(|folder| files::newest_first(folder, "szx").into_iter().next());
        latest.ok_or_else(|| {
            Failure::trouble(format!("there is nothing to resume in {}", self.states().display()))
        })
    }

    /// For what cannot be written where it belongs, in the order in which they are tried.
    pub(super) fn refuges(&self) -> [PathBuf; 3] {
        [self.rescued(), PathBuf::new(), std::env::temp_dir()]
    }
}
