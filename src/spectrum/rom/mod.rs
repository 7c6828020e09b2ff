//! The ROM images, and the places in them that have a name.

pub mod names;
pub mod sysvar;
pub(super) mod translated;

use std::borrow::Cow;

pub const SIZE: usize = 0x4000;

/// Not a static, since the compiler must see its bytes to fold them into the ROM's translation.
pub(super) const GENUINE: &[u8; SIZE] = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));

/// The 128K's ROM 0, which has its menu, its editor and its statement loop.
pub(super) const EDITOR_128: &[u8; SIZE] =
    include_bytes!(concat!(env!("OUT_DIR"), "/128-editor.rom"));
/// Its ROM 1, which has all the routines below where the 48K has them.
pub(super) static BASIC_128: &[u8; SIZE] =
    include_bytes!(concat!(env!("OUT_DIR"), "/128-basic.rom"));

/// Addresses in the 128K's ROM 0.
pub mod editor {
    /// The routines that change ROMs, and the place in RAM that they are copied to and run from.
    pub const PAGING_ROUTINES: u16 = 0x006B;
    pub const PAGING_ROUTINES_IN_RAM: std::ops::Range<u16> = 0x5B00..0x5B58;
    /// NEW and a reset both come here.
    pub const START_NEW: u16 = 0x019D;
    /// The edit line has been checked, and ERR_NR has the verdict.
    pub const LINE_CHECKED: u16 = 0x02BA;
    /// The jump to LINE_RUN, for a command that has been accepted.
    pub const RUN_COMMAND: u16 = 0x031E;
    /// A run has ended, and the GO SUB stack is about to be lost.
    pub const END_OF_RUN: u16 = 0x0321;
    /// A run has ended, and the report in A is about to be printed.
    pub const REPORT: u16 = 0x034E;
    /// The printer's channel is given the code in A, for the serial port.
    pub const PRINTER_OUT: u16 = 0x07CA;
    /// The same, for a program that sends its bytes untranslated.
    pub const RAW_PRINTER_OUT: u16 = 0x0127;
    /// Where PRINTER_OUT returns to when it calls itself, to pad a comma or a TAB.
    pub const AFTER_PADDING: [u16; 2] = [0x084E, 0x08A0];
    pub const COPY: u16 = 0x08F0;
    /// COPY has sent four lines of dots.
    pub const COPY_PASS_SENT: u16 = 0x08FE;
    pub const COPY_END: u16 = 0x0914;
    pub const CHECK_LINE: u16 = 0x17AF;
    /// CH_ADD is at the keyword of a statement that is about to be checked or run.
    pub const STATEMENT: u16 = 0x17D6;
    /// An accepted command starts to run.
    pub const LINE_RUN: u16 = 0x1838;
    pub const NEW: u16 = 0x21AA;
    /// The report has been printed, and then the editor waits for any key before it comes back.
    pub const AFTER_REPORT: u16 = 0x25CB;
    pub const WAIT_AFTER_REPORT: u16 = 0x25E3;
    /// Where the editor goes for each key.
    pub const KEY_LOOP: u16 = 0x2653;
    pub const MAIN_MENU: u16 = 0x2744;
    /// The editor has tokenized a line, and has paged BASIC's memory in to enter it.
    pub const ENTER_LINE: u16 = 0x2CC9;
    pub const WAIT_KEY_LOOP: u16 = 0x3683;
}

/// Where in ROM 0 a byte of the paging routines was copied from.
#[inline(always)]
pub(super) fn original_of_routine(address: u16) -> usize {
    let offset = address.wrapping_sub(editor::PAGING_ROUTINES_IN_RAM.start);
    usize::from(offset.wrapping_add(editor::PAGING_ROUTINES)) % SIZE
}

/// Addresses in the genuine ROM, named as in the Complete Spectrum ROM Disassembly where it can be.
pub mod entry {
    pub const START: u16 = 0x0000;
    /// The interrupt routine has a new key for LAST_K.
    pub const K_END: u16 = 0x0308;
    pub const SA_BYTES: u16 = 0x04C2;
    pub const SA_LD_RET: u16 = 0x053F;
    /// The loader listens for a pilot tone. A' has the flag, and carry' is clear to verify.
    pub const LD_START: u16 = 0x056C;
    /// The loader succeeds if the checksum, in H, is zero.
    pub const LD_CHECKSUM: u16 = 0x05DF;
    /// LOAD, VERIFY or MERGE starts to search. IX points to the header that it wants.
    pub const LD_SEARCH: u16 = 0x0761;
    /// The search has found its header.
    pub const LD_FOUND: u16 = 0x07B7;
    pub const SA_CONTRL: u16 = 0x0970;
    /// Where WAIT-KEY returns after "Start tape, then press any key."
    pub const SAVE_KEY_TAKEN: u16 = 0x0984;
    pub const PRINT_OUT: u16 = 0x09F4;
    pub const PO_ENTER: u16 = 0x0A4F;
    /// A control code has all its parameters; the last is in A.
    pub const PO_CONT: u16 = 0x0A87;
    /// TAB or a comma pads to the column in A.
    pub const PO_FILL: u16 = 0x0AC3;
    /// Draws the character in A.
    pub const PO_ANY: u16 = 0x0B24;
    pub const SCROLL_PROMPT: u16 = 0x0CA4;
    /// Where WAIT-KEY returns after "scroll?".
    pub const SCROLL_KEY_TAKEN: u16 = 0x0CB6;
    pub const CL_ALL: u16 = 0x0DAF;
    pub const COPY: u16 = 0x0EAC;
    /// COPY or a line of LPRINT has stopped the motor.
    pub const PRINTER_STOPPED: u16 = 0x0EDE;
    /// Where WAIT-KEY returns in the editor.
    pub const EDITOR_KEY_TAKEN: u16 = 0x0F3B;
    /// Where an error goes while the editor runs.
    pub const ED_ERROR: u16 = 0x107F;
    /// The editor redraws its line, and has done so.
    pub const ED_COPY: u16 = 0x111D;
    pub const ED_COPY_END: u16 = 0x117E;
    pub const NEW: u16 = 0x11B7;
    /// NEW and a reset both come here.
    pub const START_NEW: u16 = 0x11CB;
    /// The command loop calls the editor.
    pub const MAIN_2: u16 = 0x12AC;
    /// The command loop calls LINE-SCAN, and has its verdict.
    pub const CHECK_LINE: u16 = 0x12B4;
    pub const LINE_CHECKED: u16 = 0x12B7;
    /// A run has ended, and ERR_NR has its report.
    pub const MAIN_4: u16 = 0x1303;
    /// A run has ended, and the report in A is about to be printed.
    pub const MAIN_G: u16 = 0x1313;
    pub const WAIT_KEY_LOOP: u16 = 0x15DE;
    pub const CHAN_OPEN: u16 = 0x1601;
    /// CH_ADD is at the keyword of a statement that is about to be checked or run.
    pub const STATEMENT: u16 = 0x1B3D;
    /// Where a statement returns to.
    pub const STMT_RET: u16 = 0x1B76;
    /// An accepted command starts to run.
    pub const LINE_RUN: u16 = 0x1B8A;
    /// POKE is about to put A at BC.
    pub const POKE_BYTE: u16 = 0x1E83;
    /// PAUSE looks for a key. BC is 0 for PAUSE 0.
    pub const PAUSE_2: u16 = 0x1F49;
    /// PRINT has the value of an item on the calculator's stack.
    pub const ITEM_EVALUATED: u16 = 0x2032;
    /// Where an error goes while INPUT checks its answer.
    pub const IN_VAR_1: u16 = 0x213A;
    /// INPUT has accepted its answer, which is in the workspace.
    pub const IN_VAR_4: u16 = 0x2161;
    /// RND is about to be worked out.
    pub const S_RND: u16 = 0x25FD;
    /// INKEY$ is about to scan the keyboard.
    pub const INKEY_SCAN: u16 = 0x2646;
    /// Where USR has machine code return to.
    pub const STACK_BC: u16 = 0x2D2B;
    /// IN and PEEK, with their argument in BC.
    pub const IN_PORT: u16 = 0x34A8;
    pub const PEEK_ADDRESS: u16 = 0x34AF;
    /// USR is about to call the machine code at BC.
    pub const USR_CALL: u16 = 0x34B6;
    /// VAL or VAL$ starts, with its string on the calculator's stack.
    pub const VAL: u16 = 0x35DE;
}

/// The codes of the reports that have a meaning here.
pub mod report {
    pub const OK: u8 = 0;
    pub const VARIABLE_NOT_FOUND: u8 = 2;
    pub const SUBSCRIPT_WRONG: u8 = 3;
    pub const OUT_OF_MEMORY: u8 = 4;
    pub const NUMBER_TOO_BIG: u8 = 6;
    pub const STOP_STATEMENT: u8 = 9;
    pub const NONSENSE_IN_BASIC: u8 = 12;
    pub const OUT_OF_DATA: u8 = 14;
    pub const STOP_IN_INPUT: u8 = 17;
    pub const INVALID_DEVICE: u8 = 19;
    pub const TAPE_LOADING_ERROR: u8 = 27;
    /// D, H and L, which BREAK or STOP gives.
    pub const BREAKS: [u8; 3] = [13, STOP_IN_INPUT, 21];

    /// The 128K's own start here, with `a`.
    pub const FIRST_OF_128K: u8 = 29;

    pub fn is_success(code: u8) -> bool {
        code == OK || code == STOP_STATEMENT
    }
}

/// The report texts, each ending in a byte with its top bit set.
const REPORT_MESSAGES: usize = 0x1392;
const REPORT_COUNT: usize = 28;
const FONT: usize = 0x3D00;

#[derive(Clone)]
pub struct Rom(Cow<'static, [u8]>);

#[derive(Debug, thiserror::Error)]
#[error("a 48K ROM is {SIZE} bytes long, and this one is {0}")]
pub struct WrongSize(usize);

impl Default for Rom {
    fn default() -> Self {
        Self::genuine()
    }
}

impl Rom {
    pub fn genuine() -> Self {
        Self(Cow::Borrowed(GENUINE))
    }

    pub(super) fn of_128k() -> Self {
        Self(Cow::Borrowed(BASIC_128))
    }

    pub fn from_image(image: Vec<u8>) -> Result<Self, WrongSize> {
        match image.len() {
            SIZE => Ok(Self(Cow::Owned(image))),
            other => Err(WrongSize(other)),
        }
    }

    pub fn is_genuine(&self) -> bool {
        self.image() == GENUINE
    }

    pub fn image(&self) -> &[u8] {
        &self.0
    }

    /// Whether the code at each of `entries` starts as the genuine ROM's does.
    pub fn is_genuine_at(&self, mut entries: impl Iterator<Item = u16>) -> bool {
        const COMPARED: usize = 3;
        entries
            .all(|entry| self.0[entry.into()..][..COMPARED] == GENUINE[entry.into()..][..COMPARED])
    }
}

/// The genuine ROM's picture of a character from 32 to 127; a space for any other.
pub fn glyph(code: u8) -> [u8; 8] {
    let index = code.checked_sub(b' ').filter(|_| code.is_ascii()).unwrap_or(0);
    std::array::from_fn(|row| GENUINE[FONT + usize::from(index) * 8 + row])
}

/// The ROMs' words for a report.
pub fn report_message(code: u8) -> Option<String> {
    const ADDRESSES_128K: std::ops::Range<usize> = 0x046C..0x048C;
    let messages = |text: &'static [u8]| text.split_inclusive(|byte| !byte.is_ascii());
    let message = match code.checked_sub(report::FIRST_OF_128K) {
        None => messages(&GENUINE[REPORT_MESSAGES..]).take(REPORT_COUNT).nth(code.into())?,
        Some(index) => {
            let address = EDITOR_128[ADDRESSES_128K].as_chunks().0.get(usize::from(index))?;
            messages(&EDITOR_128[u16::from_le_bytes(*address).into()..]).next()?
        }
    };
    Some(message.iter().map(|byte| char::from(byte & 0x7F)).collect())
}

/// What a letter's or a digit's key gives besides itself, from the genuine ROM's tables.
pub struct Legends {
    /// In K mode; letters only.
    pub keyword: Option<u8>,
    pub with_symbol_shift: u8,
    /// In E mode; letters only.
    pub extended: Option<u8>,
    pub extended_with_shift: u8,
}

pub fn legends(mark: u8) -> Option<Legends> {
    const EXTENDED: usize = 0x022C;
    const EXTENDED_WITH_SHIFT: usize = 0x0246;
    const WITH_SYMBOL_SHIFT: usize = 0x026A;
    const EXTENDED_DIGITS: usize = 0x0284;
    const NEW: u8 = 0xE6;
    if let Some(letter) = (b'a'..=b'z').position(|each| each == mark) {
        let [extended, extended_with_shift, with_symbol_shift] =
            [EXTENDED, EXTENDED_WITH_SHIFT, WITH_SYMBOL_SHIFT].map(|table| GENUINE[table + letter]);
        return Some(Legends {
            keyword: Some(NEW + letter as u8),
            with_symbol_shift,
            extended: Some(extended),
            extended_with_shift,
        });
    }
    let digit = (b'0'..=b'9').position(|each| each == mark)?;
    Some(Legends {
        keyword: None,
        with_symbol_shift: b"_!@#$%&'()"[digit],
        extended: None,
        extended_with_shift: GENUINE[EXTENDED_DIGITS + digit],
    })
}
