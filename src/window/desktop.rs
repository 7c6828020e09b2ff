//! The clipboard and the file dialog.

use std::path::PathBuf;

const EXTENSIONS: [&str; 11] =
    ["bas", "txt", "tap", "tzx", "pzx", "csw", "sna", "z80", "szx", "scr", "zip"];

/// An error is a sentence for the person.
pub trait Desktop {
    fn clipboard(&mut self) -> Result<String, &'static str>;
    fn choose_file(&mut self, title: &str) -> Result<PathBuf, &'static str>;
}

#[derive(Default)]
pub(super) struct Real {
    clipboard: Option<arboard::Clipboard>,
}

impl Desktop for Real {
    fn clipboard(&mut self) -> Result<String, &'static str> {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        let clipboard = self.clipboard.as_mut().ok_or("The clipboard cannot be reached.")?;
        clipboard.get_text().map_err(|_| "There is no text on the clipboard.")
    }

    fn choose_file(&mut self, title: &str) -> Result<PathBuf, &'static str> {
        let extensions: Vec<String> = EXTENSIONS
            .iter()
            .flat_map(|extension| [extension.to_string(), extension.to_uppercase()])
            .collect();
        let dialog = rfd::FileDialog::new()
            .set_title(title)
            .add_filter("Spectrum files", &extensions)
            .add_filter("All files", &["*"]);
        // The library gives the same answer for Cancel and for having no dialog to show.
        dialog.pick_file().ok_or(match cfg!(any(windows, target_os = "macos")) {
            true => "No file was chosen.",
            false => "No file was chosen. If no dialog appeared, install zenity or xdg-desktop-portal, or start with: typein FILE",
        })
    }
}
