//! Works the 128K's menu and editor, which keep their own data where the top of BASIC's memory was.

use super::charset::ENTER;
use super::workspace::{self, BOOT_TIME, NoRoom};
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::{Rom, editor};
use crate::spectrum::sysvar::{self, of_128k};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Model, Watches};
use std::borrow::Cow;
use std::sync::OnceLock;

/// The editor lists the program after each line.
const PATIENCE: TStates = TStates::seconds(60.0);
/// It ends the wait after a report, and the editor then ignores it.
const IDLE_KEY: u8 = 0;
/// Places in the main menu. The editor's own menu has 128 BASIC first.
const TAPE_LOADER: u8 = 0;
const BASIC: u8 = 1;

fn run_to_key_loop(machine: &mut Machine, patience: TStates) {
    let waiting = Watches::at([]).and_in_editor([editor::WAIT_KEY_LOOP]);
    let end = machine.now() + patience;
    while machine.run_to_watch(end - machine.now(), &waiting).is_some()
        && machine.memory.flag(sysvar::NEW_KEY)
    {}
    machine.forget_output();
}

/// Switched on, and run until the main menu waits for a key.
pub fn boot(model: Model) -> Machine {
    static BOOTED: [OnceLock<Machine>; Model::ALL.len()] =
        [const { OnceLock::new() }; Model::ALL.len()];
    let switch_on = || {
        let mut machine = Machine::of(model, &Rom::genuine());
        run_to_key_loop(&mut machine, BOOT_TIME);
        machine
    };
    BOOTED[model as usize].get_or_init(switch_on).clone()
}

/// For a machine that waits for a command: whether it does so here, and not in 48 BASIC.
pub fn is_in_use(memory: &Memory) -> bool {
    memory.paging().banks()[2] == of_128k::EDITOR_BANK
        && memory.flag(sysvar::IN_128_BASIC)
        && memory.byte(of_128k::BANK_M) & 7 == of_128k::EDITOR_BANK
}

/// The memory as BASIC sees it.
pub fn basic_memory(memory: &Memory) -> Cow<'_, Memory> {
    let mut seen = Cow::Borrowed(memory);
    if is_in_use(memory) {
        seen.to_mut().page(memory.paging().with_bank(0));
    }
    seen
}

pub fn change_basic_memory(memory: &mut Memory, change: impl FnOnce(&mut Memory)) {
    let (paging, is_in_editor) = (memory.paging(), is_in_use(memory));
    if is_in_editor {
        memory.page(paging.with_bank(0));
    }
    change(memory);
    if is_in_editor {
        memory.page(paging);
    }
}

/// From the main menu.
pub fn start_tape_loader(machine: &mut Machine) {
    machine.memory.set_byte(of_128k::MENU_INDEX, TAPE_LOADER);
    workspace::give_key(&mut machine.memory, ENTER);
}

/// From a menu or a report, until 128 BASIC's editor waits for a key.
pub fn go_to_editor(machine: &mut Machine) {
    workspace::give_key(&mut machine.memory, IDLE_KEY);
    run_to_key_loop(machine, PATIENCE);
    let memory = &mut machine.memory;
    if memory.flag(of_128k::MENU_SHOWING) {
        let is_main = memory.word(of_128k::MENU_TABLE) == editor::MAIN_MENU;
        memory.set_byte(of_128k::MENU_INDEX, if is_main { BASIC } else { 0 });
        workspace::give_key(memory, ENTER);
        run_to_key_loop(machine, PATIENCE);
    }
}

/// Leaves the machine as the editor would have, had a line been typed and ENTER pressed: on BASIC's
/// stack and memory, and about to check the edit line.
pub fn leave_editor(machine: &mut Machine) {
    go_to_editor(machine);
    let Machine { cpu, memory, .. } = machine;
    let pushed = [cpu.ix.get(), editor::KEY_LOOP].map(u16::to_le_bytes);
    let editors_stack = of_128k::TSTACK - pushed.as_flattened().len() as u16;
    memory.poke_all(editors_stack, pushed.as_flattened());
    (cpu.pc, cpu.sp) = (editor::ENTER_LINE, memory.word(of_128k::OLDSP));
    memory.set_word(of_128k::OLDSP, editors_stack);
    memory.page(memory.paging().with_bank(0));
    memory.set_byte(of_128k::BANK_M, 0);
}

/// A line that does not fit leaves the machine as it was.
pub fn enter_line(machine: &mut Machine, line: &[u8]) -> Result<(), NoRoom> {
    let mut entering = machine.clone();
    leave_editor(&mut entering);
    workspace::set_edit_line(&mut entering, line)?;
    *machine = entering;
    Ok(())
}
