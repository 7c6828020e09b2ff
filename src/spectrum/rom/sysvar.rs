//! The ROM's system variables, under the names in the Sinclair manual.

#[derive(Clone, Copy)]
pub struct Byte(pub u16);

#[derive(Clone, Copy)]
pub struct Word(pub u16);

#[derive(Clone, Copy)]
pub struct Flag {
    pub byte: Byte,
    pub mask: u8,
}

/// The two keys that the ROM is following, each FF when free.
pub const KSTATE: [Byte; 2] = [Byte(0x5C00), Byte(0x5C04)];
pub const LAST_K: Byte = Byte(0x5C08);
/// The control code being printed, and its first parameter.
pub const TVDATA_CODE: Byte = Byte(0x5C0E);
pub const TVDATA_PARAMETER: Byte = Byte(0x5C0F);
/// 256 below the font.
pub const CHARS: Word = Word(0x5C36);
/// The report code less one. IY points here while BASIC runs.
pub const ERR_NR: Byte = Byte(0x5C3A);
pub const FLAGS: Byte = Byte(0x5C3B);
pub const TV_FLAG: Byte = Byte(0x5C3C);
/// Where the stack is to be after an error. The GO SUB stack lies above it.
pub const ERR_SP: Word = Word(0x5C3D);
/// The line and statement to jump to. With no jump, the statement has its top bit set.
pub const NEWPPC: Word = Word(0x5C42);
pub const NSPPC: Byte = Byte(0x5C44);
/// The line and statement being run.
pub const PPC: Word = Word(0x5C45);
pub const SUBPPC: Byte = Byte(0x5C47);
pub const BORDCR: Byte = Byte(0x5C48);
pub const VARS: Word = Word(0x5C4B);
pub const DEST: Word = Word(0x5C4D);
pub const CHANS: Word = Word(0x5C4F);
pub const PROG: Word = Word(0x5C53);
pub const NXTLIN: Word = Word(0x5C55);
/// The end of the last item that READ took.
pub const DATADD: Word = Word(0x5C57);
pub const E_LINE: Word = Word(0x5C59);
pub const K_CUR: Word = Word(0x5C5B);
/// The next character to be interpreted.
pub const CH_ADD: Word = Word(0x5C5D);
/// Where a syntax error was found.
pub const X_PTR: Word = Word(0x5C5F);
pub const WORKSP: Word = Word(0x5C61);
pub const STKBOT: Word = Word(0x5C63);
pub const STKEND: Word = Word(0x5C65);
pub const FLAGS2: Byte = Byte(0x5C6A);
/// The rows of the lower screen.
pub const DF_SZ: Byte = Byte(0x5C6B);
pub const FLAGX: Byte = Byte(0x5C71);
/// 0 for SAVE, 1 for LOAD, 2 for VERIFY and 3 for MERGE, while one of them runs.
pub const T_ADDR: Byte = Byte(0x5C74);
pub const SEED: Word = Word(0x5C76);
/// The low two bytes of the frame counter, from which RANDOMIZE takes a seed.
pub const FRAMES: Word = Word(0x5C78);
pub const UDG: Word = Word(0x5C7B);
/// The last point that was plotted. The print positions and the colours follow, up to P_FLAG.
pub const COORDS: Word = Word(0x5C7D);
/// The print position, as 33 less the column and 24 less the row.
pub const S_POSN_COLUMN: Byte = Byte(0x5C88);
pub const S_POSN_ROW: Byte = Byte(0x5C89);
/// The same for the lower screen.
pub const S_POSNL_COLUMN: Byte = Byte(0x5C8A);
pub const S_POSNL_ROW: Byte = Byte(0x5C8B);
/// One more than the rows that may scroll before "scroll?".
pub const SCR_CT: Byte = Byte(0x5C8C);
pub const P_FLAG: Byte = Byte(0x5C91);
/// The last byte that BASIC uses.
pub const RAMTOP: Word = Word(0x5CB2);

pub const PRINTER_IN_USE: Flag = Flag { byte: FLAGS, mask: 1 << 1 };
/// Keys give letters, and not keywords.
pub const L_MODE: Flag = Flag { byte: FLAGS, mask: 1 << 3 };
pub const IN_128_BASIC: Flag = Flag { byte: FLAGS, mask: 1 << 4 };
pub const NEW_KEY: Flag = Flag { byte: FLAGS, mask: 1 << 5 };
pub const IS_NUMBER: Flag = Flag { byte: FLAGS, mask: 1 << 6 };
/// Clear while a line is only being checked.
pub const RUNNING: Flag = Flag { byte: FLAGS, mask: 1 << 7 };
pub const LOWER_SCREEN_IN_USE: Flag = Flag { byte: TV_FLAG, mask: 1 << 0 };
pub const EDIT_LINE_CHANGED: Flag = Flag { byte: TV_FLAG, mask: 1 << 3 };
pub const AUTOMATIC_LISTING: Flag = Flag { byte: TV_FLAG, mask: 1 << 4 };
/// The lower screen is to be cleared at the next key.
pub const REPORT_SHOWING: Flag = Flag { byte: TV_FLAG, mask: 1 << 5 };
pub const CAPS_LOCK: Flag = Flag { byte: FLAGS2, mask: 1 << 3 };
pub const INPUT_MODE: Flag = Flag { byte: FLAGX, mask: 1 << 5 };
pub const INPUT_NUMBER: Flag = Flag { byte: FLAGX, mask: 1 << 6 };
pub const INPUT_LINE: Flag = Flag { byte: FLAGX, mask: 1 << 7 };

pub const START: u16 = KSTATE[0].0;
/// The first address after the system variables.
pub const END: u16 = 0x5CB6;
/// What PROG holds on a machine that has just been switched on: the address after its four channels.
pub const PROGRAM_START: u16 = 0x5CCB;
/// The same on a Timex.
pub const TIMEX_PROGRAM_START: u16 = 26710;

/// Those of 128 BASIC, which has the printer's buffer for them.
pub mod of_128k {
    use super::{Byte, Flag, Word};

    /// The routines that page the ROMs.
    pub const PAGING_CODE: std::ops::Range<u16> = 0x5B00..0x5B58;
    /// The last byte that was sent to the paging port.
    pub const BANK_M: Byte = Byte(0x5B5C);
    /// COPY counts its passes down to 0 here.
    pub const COPY_PASSES_LEFT: Byte = Byte(0x5B72);
    /// The stack that is not in use: BASIC's while the editor runs, and the editor's otherwise.
    pub const OLDSP: Word = Word(0x5B81);
    /// The top of the editor's stack.
    pub const TSTACK: u16 = 0x5BFF;
    /// The editor keeps the rest in bank 7.
    pub const EDITOR_BANK: u8 = 7;
    pub const MENU_INDEX: Byte = Byte(0xEC0C);
    pub const MENU_SHOWING: Flag = Flag { byte: Byte(0xEC0D), mask: 1 << 1 };
    pub const MENU_TABLE: Word = Word(0xF6EA);
}
