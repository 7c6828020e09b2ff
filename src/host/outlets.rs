//! Writes what comes out of a machine, under its program's name, and never loses it.

use super::{Folders, console, files, saves};
use crate::basic::charset::describe;
use crate::formats::header::Header;
use crate::formats::{png, tap};
use crate::runner::{Archive, Event};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Outlets {
    pub folders: Folders,
    pub name: String,
    /// Whether anything has not gone where it was meant to.
    pub has_failed: bool,
    next_numbers: HashMap<(PathBuf, String), u32>,
}

/// Such as `Bytes "font"`.
fn described(header: &Header) -> String {
    let kind = ["program", "number array", "character array", "code"]
        .get(usize::from(header.file_type))
        .unwrap_or(&"file");
    match header.accepts_any_name() {
        true => format!("any {kind}"),
        false => format!("{kind} \"{}\"", describe(&header.name).trim_end()),
    }
}

impl Outlets {
    pub fn new(folders: Folders, name: &str) -> Self {
        Self { folders, name: name.into(), has_failed: false, next_numbers: HashMap::new() }
    }

    pub fn archive(&self) -> Archive {
        let (folders, name) = (self.folders.clone(), self.name.clone());
        Box::new(move |search| saves::find(&folders, &name, search))
    }

    /// Deals with an event that concerns a file, and gives what was said about it.
    pub fn take(&mut self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Printout(rows) => {
                self.keep_by_printer("printout", "", "png", &png::of_paper(rows))
            }
            Event::Saved(blocks) => {
                let what = Header::from_block(&blocks[0])
                    .map_or("block with no header".into(), |header| described(&header));
                self.keep(
                    &self.folders.saves.clone(),
                    &format!("saved {what}"),
                    "",
                    "tap",
                    &tap::write(blocks),
                )
            }
            Event::NotFound(header) => {
                let message = format!(
                    "LOAD is waiting for {}, but no tape or save has it; --tape FILE puts a tape in",
                    described(header)
                );
                console::say(&message);
                message
            }
            _ => return None,
        })
    }

    pub fn keep_by_printer(
        &mut self,
        what: &str,
        suffix: &str,
        extension: &str,
        bytes: &[u8],
    ) -> String {
        self.keep(&self.folders.printer.clone(), what, suffix, extension, bytes)
    }

    /// Writes `NAME` + `suffix` + `-nnn`, in another folder if need be, and says where.
    pub fn keep(
        &mut self,
        folder: &Path,
        what: &str,
        suffix: &str,
        extension: &str,
        bytes: &[u8],
    ) -> String {
        let name = self.name.clone() + suffix;
        let mut write = |folder: &Path| {
            let number = self
                .next_numbers
                .entry((folder.into(), format!("{name}.{extension}")))
                .or_insert(1);
            files::write_numbered(folder, &name, extension, number, bytes)
        };
        let message = match write(folder) {
            Ok(path) => format!("{what}: {}", path.display()),
            Err(error) => {
                let folder = if folder.as_os_str().is_empty() {
                    "the current folder".into()
                } else {
                    folder.display().to_string()
                };
                let rescued = self.folders.refuges().iter().find_map(|refuge| write(refuge).ok());
                self.has_failed = true;
                match rescued {
                    Some(path) => format!(
                        "warning: cannot write in {folder} ({error}), so this went elsewhere. {what}: {}",
                        path.display()
                    ),
                    None => format!(
                        "error: cannot write in {folder} ({error}), or in any other folder. Not kept: {what}"
                    ),
                }
            }
        };
        console::say(&message);
        message
    }
}
