//! The addresses and ports that do not mean the same on the two machines.

use super::rewriting::KEYBOARD_PORT;
use super::runtime::PROGRAM_START;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Role, Statement};
use crate::basic::program::{Program, lines_in};
use crate::spectrum::sysvar;
use std::ops::RangeInclusive;

pub type Addresses = RangeInclusive<u16>;

/// RAMTOP, until CLEAR moves it.
pub const USUAL_TOP: u16 = 65367;
/// A Spectrum keeps its stack in so many bytes under RAMTOP, and a Timex keeps it elsewhere.
const STACK_ROOM: u16 = 64;
/// The first variables are as far from their Timex addresses as the program has grown.
const FIRST_VARIABLES: u16 = 64;
/// Where the Larken disk system takes over.
const LARKEN_ENTRIES: [u16; 2] = [100, 102];
/// The Kempston joystick's and the ZX Printer's, which are the same add-ons on both.
const SHARED_PORTS: [u8; 2] = [0x1F, 0xFB];

const ROM: Addresses = 0..=16383;
const FONT_START: u16 = 15616;
const PROG: Addresses = sysvar::PROG.0..=sysvar::PROG.0 + 1;
const OWN_AREAS: [(Addresses, &str); 6] = [
    (23613..=23616, "a pointer to the Timex's stack"),
    (23631..=23636, "a pointer to the Timex's channels or program"),
    (23740..=23755, "one of the Timex's own system variables"),
    (23756..=24575, "in the Timex's system area"),
    (24576..=26687, "in the Timex's second screen, or its stack and bank switching code"),
    (26688..=PROGRAM_START - 1, "in the Timex's channels, which lead to its own drivers"),
];
/// The font, the screen, and the system variables that hold no address in BASIC's areas.
const SAME_AREAS: [Addresses; 3] = [FONT_START..=23612, 23617..=23626, 23655..=23733];

/// A program's place in a Timex's memory.
pub struct Layout {
    /// All of it but a first line that is a REM, which keeps its address and its bytes.
    changed: Addresses,
    /// What RAMTOP may be.
    tops: Addresses,
}

fn covers(outer: &Addresses, inner: &Addresses) -> bool {
    outer.start() <= inner.start() && inner.end() <= outer.end()
}

impl Layout {
    /// `clears` are the addresses that each CLEAR may be given.
    pub fn of(program: &Program, clears: impl Iterator<Item = Addresses>) -> Self {
        let first = lines_in(&program.lines).next();
        let remark = first.filter(|line| line.body.first() == Some(&Keyword::Rem.code()));
        let after = |size: usize| PROGRAM_START.saturating_add(size as u16);
        let end = after(program.size()).saturating_add(FIRST_VARIABLES);
        let tops = clears
            .filter(|top| *top.end() > 0)
            .reduce(|one, other| *one.start().min(other.start())..=*one.end().max(other.end()));
        Self {
            changed: after(remark.map_or(0, |line| line.stored.len()))..=end,
            tops: tops.unwrap_or(USUAL_TOP..=USUAL_TOP),
        }
    }

    /// What the address or port is, if this keyword cannot do the same with it on a Spectrum.
    pub fn obstacle(&self, keyword: Keyword, address: u16) -> Option<&'static str> {
        use Keyword::*;
        let is_on_stack =
            || self.tops.len() == 1 && self.tops.end().wrapping_sub(address) < STACK_ROOM;
        match keyword {
            In | Out => port_obstacle(address as u8),
            // Both machines start afresh.
            Usr if address == 0 => None,
            Usr if LARKEN_ENTRIES.contains(&address) => {
                Some("in the Timex's ROM, where a Larken interface takes a disk command")
            }
            Poke | Load if ROM.contains(&address) => None,
            Peek if PROG.contains(&address) || (FONT_START..=*ROM.end()).contains(&address) => None,
            _ if ROM.contains(&address) => Some("in the Timex's own ROM"),
            _ if self.changed.contains(&address) => {
                Some("in the program or its variables, which change as it is converted")
            }
            Load if is_on_stack() => Some(ON_STACK),
            _ => OWN_AREAS.iter().find(|(area, _)| area.contains(&address)).map(|(_, what)| *what),
        }
    }

    /// Whether all of these are sure to be the same, wherever the program has got to.
    pub fn is_same(&self, keyword: Keyword, addresses: &Addresses) -> bool {
        let is_shared = addresses.len() == 1 && SHARED_PORTS.contains(&(*addresses.start() as u8));
        match keyword {
            Keyword::In => is_shared,
            Keyword::Out => {
                is_shared || *addresses == (KEYBOARD_PORT.into()..=KEYBOARD_PORT.into())
            }
            Keyword::Usr => *addresses == (0..=0),
            _ => {
                addresses.start() > self.tops.end()
                    || SAME_AREAS.iter().any(|area| covers(area, addresses))
            }
        }
    }
}

pub const ON_STACK: &str =
    "just under RAMTOP, where a Spectrum keeps its stack and a Timex does not";

pub fn port_obstacle(port: u8) -> Option<&'static str> {
    match port {
        _ if port == KEYBOARD_PORT || SHARED_PORTS.contains(&port) => None,
        0xFF => Some("the Timex's port for its second screen and its other screen modes"),
        0xF4 => Some("the Timex's port for switching banks of memory"),
        0xF5 | 0xF6 => {
            Some("the Timex's port for its sound chip and joysticks; use SOUND or STICK")
        }
        _ => Some("a port for a Timex add-on, such as a disk drive, a printer or a modem"),
    }
}

/// What the statement does that makes sense on a Timex, and hardly on a Spectrum. `bytes` are its own.
pub fn sign_of_timex(statement: &Statement, bytes: &[u8]) -> Option<String> {
    use Keyword::*;
    const AT_START: &str = "where a Timex's program starts";
    /// The address of the printer's driver.
    const DRIVER: Addresses = 26703..=26704;
    /// A line's number, its length, its REM and the byte after that.
    const FIRST_BYTES: Addresses = PROGRAM_START..=PROGRAM_START + 5;
    let value = bytes.rsplit(|&byte| byte == b'=').next().unwrap_or_default().trim_ascii_start();
    let digits = value.split(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
    if statement.keyword == Some(Let) && digits == PROGRAM_START.to_string().as_bytes() {
        return Some(format!("{PROGRAM_START} is {AT_START}"));
    }
    statement.operands.iter().find_map(|operand| {
        let (Role::Of(keyword, 0), Some(number)) = (operand.role, operand.constant) else {
            return None;
        };
        let address = number as u16;
        let what = match keyword {
            Out if [0xF4, 0xF5, 0xF6, 0xFF].contains(&address) => port_obstacle(address as u8)?,
            Usr if LARKEN_ENTRIES.contains(&address) => "the start of a Larken disk command",
            Poke if DRIVER.contains(&address) => "the address of a Timex's printer driver",
            Peek | Poke | Usr if FIRST_BYTES.contains(&address) => AT_START,
            _ => return None,
        };
        Some(format!("{} {address} is {what}", keyword.text()))
    })
}
