//! Keeps a machine as SZX, so that closing, resetting or opening another file loses nothing.

use crate::basic::workspace;
use crate::formats::{FILE_LIMIT, SnapshotFormat};
use crate::host::{Failure, Outlets, console, files};
use crate::runner::{Session, Wait};
use crate::spectrum::Machine;
use crate::spectrum::rom::Rom;
use std::path::{Path, PathBuf};

/// A process can be ended with no warning, as by Cmd+Q or a lost display.
const TICKS_BETWEEN_COPIES: u32 = 500;
/// A tape bigger than this would take long enough to pack for the sound to break up.
const QUICK_TAPE: usize = 200_000;
const QUICK_SUFFIX: &str = "-quick";

#[derive(Default)]
pub(super) struct States {
    /// This machine's own file, once it has one.
    path: Option<PathBuf>,
    ticks: u32,
    has_changed: bool,
    quick: Option<Machine>,
}

/// The program's name, from the name of a file that was kept here.
pub(super) fn program_name(state_name: &str) -> &str {
    let is_suffix = |suffix: &str| {
        suffix == &QUICK_SUFFIX[1..]
            || suffix.len() >= 3 && suffix.bytes().all(|byte| byte.is_ascii_digit())
    };
    state_name
        .rsplit_once('-')
        .filter(|(_, suffix)| is_suffix(suffix))
        .map_or(state_name, |(name, _)| name)
}

fn is_blank(session: &Session) -> bool {
    let memory = &session.machine.memory;
    let is_empty =
        [workspace::lines(memory), workspace::variables(memory), workspace::edit_line(memory)]
            .iter()
            .all(|area| area.is_empty());
    let has_no_code = memory
        .between(
            crate::spectrum::memory::UNCONTENDED_RAM_START,
            session.machine.cpu.sp.saturating_sub(256),
        )
        .iter()
        .all(|&byte| byte == 0);
    is_empty && has_no_code && session.waiting() == Some(Wait::Command)
}

fn image(machine: &Machine) -> Vec<u8> {
    SnapshotFormat::Szx.write(machine).unwrap_or_default()
}

impl States {
    pub fn tick(&mut self, session: &Session, outlets: &Outlets, is_idle: bool) {
        self.ticks += 1;
        self.has_changed |= !is_idle;
        let is_quick = session
            .machine
            .peripherals()
            .deck
            .tape()
            .image
            .as_ref()
            .is_none_or(|image| image.len() < QUICK_TAPE);
        if self.ticks >= TICKS_BETWEEN_COPIES && self.has_changed && is_quick {
            (self.ticks, self.has_changed) = (0, false);
            self.write(session, outlets).ok();
        }
    }

    fn write(&mut self, session: &Session, outlets: &Outlets) -> Result<Option<&Path>, Failure> {
        if is_blank(session) {
            return Ok(None);
        }
        let (folder, bytes) = (outlets.folders.states(), image(&session.machine));
        match &self.path {
            Some(path) => files::write(path, &bytes)?,
            None => {
                self.path = Some(
                    files::write_numbered(&folder, &outlets.name, "szx", &mut 1, &bytes)
                        .map_err(|error| Failure::cannot("write in", &folder, error))?,
                )
            }
        }
        Ok(self.path.as_deref())
    }

    /// The machine is about to be replaced. A blank one is not worth a file.
    pub fn put_away(&mut self, session: &Session, outlets: &mut Outlets) {
        match self.write(session, outlets) {
            Ok(Some(path)) => {
                console::say(format_args!("kept for typein --resume: {}", path.display()))
            }
            Ok(None) => {}
            Err(_) => drop(outlets.keep(
                &outlets.folders.states(),
                "kept",
                "",
                "szx",
                &image(&session.machine),
            )),
        }
        self.path = None;
    }

    fn quick_path(outlets: &Outlets) -> PathBuf {
        outlets.folders.data.join("quick").join(format!("{}{QUICK_SUFFIX}.szx", outlets.name))
    }

    pub fn quick_save(&mut self, machine: &Machine, outlets: &Outlets) -> Result<(), Failure> {
        self.quick = Some(machine.clone());
        let path = Self::quick_path(outlets);
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .map_err(|error| Failure::cannot("write", &path, error))?;
        files::write(&path, &image(machine))
    }

    pub fn quick_load(&self, outlets: &Outlets, rom: &Rom) -> Option<Machine> {
        let from_disk = || {
            SnapshotFormat::Szx
                .read(&files::read_up_to(&Self::quick_path(outlets), 2 * FILE_LIMIT).ok()?, rom)
                .ok()
        };
        self.quick.clone().or_else(from_disk)
    }
}
