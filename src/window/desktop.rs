//! The clipboard and the file dialog.

use std::path::PathBuf;
use typein::app::Desktop;

const EXTENSIONS: &str = "bas txt md tap tzx pzx csw wav sna z80 szx rzx scr pok zip gz";
/// The library gives the same answer for Cancel and for having no dialog to show.
const NOT_CHOSEN: &str = if cfg!(any(windows, target_os = "macos")) {
    "No file was chosen."
} else {
    "No file was chosen. If no dialog appeared, install zenity or xdg-desktop-portal, or start with: typein FILE"
};

#[derive(Default)]
pub struct Real {
    clipboard: Option<arboard::Clipboard>,
}

impl Desktop for Real {
    fn clipboard(&mut self) -> Result<String, String> {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        let clipboard = self.clipboard.as_mut().ok_or("The clipboard cannot be reached.")?;
        clipboard.get_text().map_err(|_| "There is no text on the clipboard.".into())
    }

    fn choose_file(&mut self, title: &str) -> Result<PathBuf, String> {
        let mut dialog = rfd::FileDialog::new().set_title(title);
        // macOS merges the filters and has no wildcard, so any filter would shut some files out.
        if !cfg!(target_os = "macos") {
            let extensions: Vec<String> = EXTENSIONS
                .split(' ')
                .flat_map(|extension| [extension.to_string(), extension.to_uppercase()])
                .collect();
            dialog =
                dialog.add_filter("Spectrum files", &extensions).add_filter("All files", &["*"]);
        }
        pick_file(dialog).ok_or(NOT_CHOSEN.into())
    }
}

/// These systems show a dialog only from the window's own thread.
#[cfg(any(windows, target_os = "macos"))]
fn pick_file(dialog: rfd::FileDialog) -> Option<PathBuf> {
    dialog.pick_file()
}

/// On a thread, so that a signal can still close the window.
#[cfg(not(any(windows, target_os = "macos")))]
fn pick_file(dialog: rfd::FileDialog) -> Option<PathBuf> {
    let chooser = std::thread::Builder::new().spawn(|| dialog.pick_file()).ok()?;
    while !chooser.is_finished() {
        if typein::host::is_interrupted() {
            return None;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    chooser.join().ok()?
}
