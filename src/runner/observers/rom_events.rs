//! The watched addresses in each ROM, and what reaching each of them means.

use crate::spectrum::rom::{Rom, editor, entry};
use crate::spectrum::{Machine, Watches, sysvar};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomEvent {
    /// The character in A is about to be drawn.
    Character,
    NewLine,
    /// TAB or a comma pads to the column in A.
    Padding,
    /// A control code has all its parameters; the last is in A.
    Control,
    ScreenCleared,
    AnswerAccepted,
    CopyStarted,
    PrinterStopped,
    /// The ROM starts to print something of its own, such as the line being edited.
    OwnText,
    OwnTextEnded,
    WaitingForKey,
    EditorTookKey,
    /// The interrupt routine has a new key.
    KeyAccepted,
    Pausing,
    Inkey,
    /// RND is about to take SEED.
    Random,
    /// IN, PEEK and USR, with their argument in BC.
    In,
    Peek,
    Usr,
    /// The report in A is about to be printed.
    RunEnded,
    New,
    Resetting,
    CommandLoop,
    /// LOAD, VERIFY or MERGE starts to search.
    Searching,
    /// The ROM's loader listens for a pilot tone.
    Listening,
    Saving,
    Statement,
    /// In the 128K's ROM 0: the end of a run, NEW, the way back to the editor, and its waits.
    Unwinding,
    NewStatement,
    BackToEditor,
    EditorWaiting,
    /// 128 BASIC sends the code in A to its printer, or has sent a pass of COPY.
    SerialCharacter,
    SerialCopyPass,
}

const TABLE: [(u16, RomEvent); 32] = {
    use RomEvent::*;
    [
        (entry::PO_ANY, Character),
        (entry::PO_ENTER, NewLine),
        (entry::PO_FILL, Padding),
        (entry::PO_CONT, Control),
        (entry::CL_ALL, ScreenCleared),
        (entry::IN_VAR_4, AnswerAccepted),
        (entry::COPY, CopyStarted),
        (entry::PRINTER_STOPPED, PrinterStopped),
        (entry::ED_COPY, OwnText),
        (entry::SCROLL_PROMPT, OwnText),
        (entry::SA_CONTRL, OwnText),
        (entry::ED_COPY_END, OwnTextEnded),
        (entry::SCROLL_KEY_TAKEN, OwnTextEnded),
        (entry::SAVE_KEY_TAKEN, OwnTextEnded),
        (entry::LD_FOUND, OwnTextEnded),
        (entry::WAIT_KEY_LOOP, WaitingForKey),
        (entry::EDITOR_KEY_TAKEN, EditorTookKey),
        (entry::K_END, KeyAccepted),
        (entry::PAUSE_2, Pausing),
        (entry::INKEY_SCAN, Inkey),
        (entry::S_RND, Random),
        (entry::IN_PORT, In),
        (entry::PEEK_ADDRESS, Peek),
        (entry::USR_CALL, Usr),
        (entry::MAIN_G, RunEnded),
        (entry::NEW, New),
        (entry::START_NEW, Resetting),
        (entry::MAIN_2, CommandLoop),
        (entry::LD_SEARCH, Searching),
        (entry::LD_START, Listening),
        (entry::SA_BYTES, Saving),
        (entry::STATEMENT, Statement),
    ]
};

/// 128 BASIC has its own statement loop and editor, and calls the other ROM for all the rest.
const EDITOR_TABLE: [(u16, RomEvent); 14] = {
    use RomEvent::*;
    [
        (editor::LINE_RUN, OwnTextEnded),
        (editor::STATEMENT, Statement),
        (editor::END_OF_RUN, Unwinding),
        (editor::REPORT, RunEnded),
        (editor::NEW, NewStatement),
        (editor::START_NEW, Resetting),
        (editor::AFTER_REPORT, BackToEditor),
        (editor::WAIT_AFTER_REPORT, EditorWaiting),
        (editor::WAIT_KEY_LOOP, EditorWaiting),
        (editor::PRINTER_OUT, SerialCharacter),
        (editor::RAW_PRINTER_OUT, SerialCharacter),
        (editor::COPY, CopyStarted),
        (editor::COPY_PASS_SENT, SerialCopyPass),
        (editor::COPY_END, PrinterStopped),
    ]
};

impl RomEvent {
    /// For a machine that has stopped at a watch.
    pub fn of(machine: &Machine) -> Option<Self> {
        let table =
            if machine.memory.paging().has_editor_rom() { &EDITOR_TABLE[..] } else { &TABLE };
        table.iter().find(|(address, _)| *address == machine.cpu.pc).map(|(_, event)| *event)
    }

    /// Whether the program looks at the keys that are down, and goes on whatever it finds.
    pub fn is_poll(self, machine: &Machine) -> bool {
        let argument = machine.cpu.bc.get();
        match self {
            Self::Inkey => true,
            Self::Peek => (sysvar::KSTATE[0].0..=sysvar::LAST_K.0).contains(&argument),
            // The keyboard is on every even port.
            Self::In => argument.is_multiple_of(2),
            _ => false,
        }
    }
}

/// A stop at every statement costs time, so it is made only for the debugger.
pub fn watches(with_statements: bool) -> &'static Watches {
    fn of(with_statements: bool) -> Watches {
        let wanted = |table: &'static [(u16, RomEvent)]| {
            table
                .iter()
                .filter(move |(_, event)| with_statements || *event != RomEvent::Statement)
                .map(|(address, _)| *address)
        };
        Watches::at(wanted(&TABLE)).and_in_editor(wanted(&EDITOR_TABLE))
    }
    static USUAL: LazyLock<Watches> = LazyLock::new(|| of(false));
    static ALL: LazyLock<Watches> = LazyLock::new(|| of(true));
    if with_statements { &ALL } else { &USUAL }
}

/// A ROM with another font or a few fixes has its routines where the genuine one does.
pub fn can_follow(rom: &Rom) -> bool {
    let entered = [entry::LINE_RUN, entry::LD_CHECKSUM, entry::SA_LD_RET];
    rom.is_genuine_at(TABLE.iter().map(|(address, _)| *address).chain(entered))
}

/// Those of an ordinary run, in the ROM that has BASIC. The ROM's translation must leave them out.
pub fn watched_addresses() -> Vec<u16> {
    usually_watched(&TABLE)
}

/// The same in the 128K's ROM 0.
pub fn watched_in_editor() -> Vec<u16> {
    usually_watched(&EDITOR_TABLE)
}

fn usually_watched(table: &[(u16, RomEvent)]) -> Vec<u16> {
    let usual = table.iter().filter(|(_, event)| *event != RomEvent::Statement);
    usual.map(|(address, _)| *address).collect()
}
