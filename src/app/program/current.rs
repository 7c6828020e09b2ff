//! The program that is open, with all that is its own. Nothing here outlives it.

use super::cheats::Switch;
use super::instructions::instructions_in;
use super::opening::Opened;
use super::quick_saves::Slots;
use super::run::Run;
use super::watch::Watch;
use crate::app::input::controls::{Stick, Sticks};
use crate::app::preferences::{Preferences, ProgramSettings};
use crate::app::services::{Files, Services};
use crate::basic::workspace;
use crate::formats::pok;
use crate::runner::{File, Notice, OpenError, OpenProgram, Settings, Software, StartError};
use crate::spectrum::Machine;
use crate::timex;
use std::path::{Path, PathBuf};

pub struct CurrentProgram {
    pub open: OpenProgram,
    pub run: Run,
    pub sticks: Sticks,
    /// Whether the person has said what the arrows are for this program.
    pub has_chosen_arrows: bool,
    pub cheats: Vec<Switch>,
    pub cheat_file: Option<PathBuf>,
    pub slots: Slots,
    pub watch: Option<Watch>,
    /// Whether a new version has replaced the one that was opened.
    pub is_being_written: bool,
    /// A listing that waits to be added or to replace.
    pub pasted: String,
}

impl CurrentProgram {
    /// An option wins over what was chosen for the program before, and that over the preferences.
    pub fn start(
        opened: &Opened,
        remembered: &ProgramSettings,
        preferences: &Preferences,
        has_gamepad: bool,
        services: &Services,
    ) -> Result<Self, StartError> {
        let files = services.files.as_deref();
        let path =
            files.zip(opened.path.as_ref()).and_then(|(files, path)| files.lasting_path(path));
        let mut open = opened.program.clone();
        let given = &opened.program.settings;
        open.settings.is_interactive = true;
        open.settings.issue_2 |= remembered.issue_2 == Some(true);
        // An autosave goes on with the model that it has.
        let is_autosave = matches!(open.software, Software::Snapshot(_)) && path.is_none();
        open.settings.model = given.model.or(remembered.model.filter(|_| !is_autosave));
        if let Some((files, tape)) =
            files.zip(remembered.tape_file.as_ref()).filter(|_| is_autosave)
        {
            open.sides = files.sides(tape);
        }
        let run = Run::start(&open, services.outputs.saves()).or_else(|error| {
            // The file may have changed since its model was chosen.
            match std::mem::replace(&mut open.settings.model, given.model) == given.model {
                true => Err(error),
                false => Run::start(&open, services.outputs.saves()),
            }
        })?;
        // A snapshot says whether it was played with a joystick.
        let has_joystick = run.session.machine.peripherals().joystick.is_some()
            && (!has_gamepad || open.software.reads_joystick());
        let kempston = |is_wanted: bool| is_wanted.then_some(Stick::Kempston);
        let arrows = kempston(given.joystick).or(remembered.arrows).or(kempston(has_joystick));
        let sticks = Sticks {
            arrows: arrows.unwrap_or(preferences.arrows),
            gamepad: remembered.gamepad.unwrap_or(preferences.gamepad),
            keys: remembered.keys.as_ref().unwrap_or(&preferences.keys).clone(),
        };
        let mut program = Self {
            open,
            run,
            sticks,
            has_chosen_arrows: remembered.arrows.is_some(),
            cheats: Vec::new(),
            cheat_file: None,
            slots: Slots::default(),
            watch: None,
            is_being_written: false,
            pasted: String::new(),
        };
        if let Some(files) = files {
            let beside = path.map(|path| path.with_extension("pok"));
            let mut cheat_files = remembered.cheat_file.iter().chain(&beside);
            cheat_files.any(|path| program.read_cheats(path, files, remembered).is_ok());
        }
        program.apply_cheats();
        Ok(program)
    }

    pub fn read_cheats(
        &mut self,
        path: &Path,
        files: &dyn Files,
        remembered: &ProgramSettings,
    ) -> Result<(), OpenError> {
        self.take_cheats(&files.read(path)?, remembered)?;
        self.cheat_file = files.lasting_path(path);
        Ok(())
    }

    pub fn take_cheats(
        &mut self,
        file: &File,
        remembered: &ProgramSettings,
    ) -> Result<(), OpenError> {
        let cheats = pok::read(&file.bytes).map_err(|error| file.unusable(error))?;
        // Those that leave the menu must leave the memory too.
        for switch in &mut self.cheats {
            switch.setting.is_on = false;
            switch.apply(&mut self.run.session.machine.memory);
        }
        self.cheats = Switch::all(cheats, remembered);
        self.run.needs_cheats = true;
        Ok(())
    }

    /// A converted Timex program that has STICK may come at any time, by LOAD or in a quick save.
    pub fn offer_joystick(&mut self) {
        if !self.has_chosen_arrows
            && self.sticks.arrows != Stick::Kempston
            && timex::reads_joystick(workspace::lines(&self.run.session.machine.memory))
        {
            self.sticks.arrows = Stick::Kempston;
        }
    }

    /// A tape would load over the POKEs, so they wait until it has stopped.
    pub fn apply_cheats(&mut self) {
        let Run { session, needs_cheats, .. } = &mut self.run;
        if session.is_loading() {
            *needs_cheats = true;
        } else if std::mem::take(needs_cheats) {
            // Two cheats may share an address, and the one that is on must have the last word.
            for is_on in [false, true] {
                let switches =
                    self.cheats.iter_mut().filter(|switch| switch.setting.is_on == is_on);
                switches.for_each(|switch| switch.apply(&mut session.machine.memory));
            }
        }
    }

    /// Goes back, or on, to another state of the machine. What has been chosen in the menu stays.
    pub fn restore(&mut self, machine: Machine) {
        let issue_2 = self.run.session.machine.peripherals().issue_2;
        self.run.session.restore(machine);
        self.run.session.machine.peripherals_mut().issue_2 = issue_2;
        self.run.forget_present();
        self.apply_cheats();
    }

    /// The first line is the title.
    pub fn instructions(&self) -> Option<Vec<String>> {
        let own = self.open.listing().map(|listing| listing.source.text());
        instructions_in(self.open.identity.game.map(|game| game.instructions()).or(own)?)
    }

    /// A built-in game thinks slowly, and a converted program has no true speed to keep to.
    pub fn may_hurry(&self) -> bool {
        self.open.identity.game.is_some()
            || self.open.listing().is_some_and(|listing| listing.dialect.is_converted())
    }

    /// Why the watched file's last version did not start.
    pub fn problem(&self) -> Option<&Notice> {
        self.watch.as_ref()?.problem.as_ref()
    }

    /// The same program, with other software or settings.
    pub fn changed(&self, software: Software, settings: Settings) -> OpenProgram {
        OpenProgram {
            software,
            settings,
            identity: self.open.identity.clone(),
            sides: self.open.sides.clone(),
        }
    }
}
