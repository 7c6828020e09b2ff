//! Runs a program on a spare machine, to see which strings VAL is really given.

use crate::basic::program::Program;
use crate::basic::{number, workspace};
use crate::spectrum::rom::{Rom, entry, report};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Watches, sysvar};
use std::collections::HashSet;

const PATIENCE: TStates = TStates::seconds(30.0);
/// From any of these on, another run could go another way.
const OUTSIDE_INFLUENCES: [u16; 8] = [
    entry::WAIT_KEY_LOOP,
    entry::INKEY_SCAN,
    entry::PAUSE_2,
    entry::IN_PORT,
    entry::PEEK_ADDRESS,
    entry::USR_CALL,
    entry::LD_SEARCH,
    entry::S_RND,
];

/// `None` unless the program ends well by itself, and would do just the same every time.
pub fn strings_given_to_val(program: &Program) -> Option<HashSet<Vec<u8>>> {
    let mut machine = workspace::boot(&Rom::genuine())?;
    workspace::install(&mut machine, program).ok()?;
    workspace::set_edit_line(&mut machine, &program.start_command()).ok()?;
    machine.cpu.pc = entry::CHECK_LINE;
    let watches = Watches::at(OUTSIDE_INFLUENCES.into_iter().chain([
        entry::VAL,
        entry::MAIN_G,
        entry::PO_ENTER,
    ]));
    let (end, mut strings) = (machine.now() + PATIENCE, HashSet::new());
    loop {
        match machine.run_to_watch(end - machine.now(), &watches)? {
            entry::VAL => {
                // The calculator's last value has a string's address, and then its length.
                let memory = &machine.memory;
                let value = memory.word(sysvar::STKEND).wrapping_sub(number::SIZE as u16);
                let [start, length] =
                    [1, 3].map(|offset| memory.peek_word(value.wrapping_add(offset)));
                strings.insert(memory.between(start, start.saturating_add(length)).into());
            }
            entry::PO_ENTER => machine.memory.set_byte(sysvar::SCR_CT, u8::MAX),
            entry::MAIN_G => return report::is_success(machine.cpu.a).then_some(strings),
            _ => return None,
        }
    }
}
