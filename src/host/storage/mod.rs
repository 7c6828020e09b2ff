//! The app's services on a PC: what it keeps in the data folder, and the files that it reads.

mod autosaves;
mod config;
mod identity;
mod output_files;
mod quick_saves;
mod saves;
mod user_files;

pub use config::ConfigFiles;
pub use output_files::{DEFAULT_OUTPUT_LIMIT, OutputFiles};
pub use user_files::UserFiles;

use super::folders::Folders;
use crate::app::{Desktop, Services};
use crate::runner::Messages;

/// `output_limit` is in megabytes.
pub fn services(
    folders: &Folders,
    output_limit: u32,
    desktop: Box<dyn Desktop>,
    messages: Box<dyn Messages>,
) -> Services {
    Services {
        messages,
        outputs: Box::new(OutputFiles::new(folders.clone(), output_limit)),
        autosaves: Box::new(autosaves::AutosaveFiles::new(folders.clone())),
        quick_saves: Box::new(quick_saves::QuickSaveFiles(folders.quick_saves())),
        config: Box::new(ConfigFiles(folders.clone())),
        files: Some(Box::new(UserFiles(folders.clone()))),
        desktop: Some(desktop),
    }
}
