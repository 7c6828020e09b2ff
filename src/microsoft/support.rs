//! The subroutines and functions that a translation may need, and the narrow font.
//!
//! In their text, `_n` is one of their own numbers, `_text$` one of their strings and `@name` a label. A
//! line that starts with a condition, as in `late| `, is there only if that holds.

use super::layout::{Item, reference};
use super::names::{Family, Names};
use crate::basic::{Columns, Edition};
use crate::spectrum::rom::entry;
use crate::spectrum::sysvar;
use std::collections::BTreeSet;

/// Routines are parted by blank lines. Each starts with a remark, and is named by its first label.
const ROUTINES: &str = include_str!("routines.txt");

/// A function's purpose, whose first letter it would like as its name, and its definition.
const FUNCTIONS: [(&str, &str); 15] = [
    ("left$", "(x$,n)=x$( TO n-(n-LEN x$ AND n>LEN x$))"),
    ("right$", "(x$,n)=x$(1+(LEN x$-n AND n<LEN x$) TO )"),
    ("mid$", "(x$,i,n)=x$(i TO (i+n-1 AND i+n<=LEN x$)+(LEN x$ AND i+n>LEN x$))"),
    ("element$", "(x$)=x$(2 TO CODE x$-31+(256 AND x$<\" \"))"),
    ("pack$", "(x$)=CHR$ (32+LEN x$-(256 AND LEN x$>223 AND LEN x$<256))+x$"),
    ("greater", "(x,y)=(x AND x>y)+(y AND x<=y)"),
    ("lesser", "(x,y)=(x AND x<y)+(y AND x>=y)"),
    ("quadrate", "(x)=x*x"),
    ("int", "(x)=INT (x+ABS x*2E-9)"),
    ("nudge", "(x)=x+ABS x*2E-9"),
    // The ROM's INT is wrong from -65537 to -65535, so such a number is moved away first.
    ("floor", "(x)=INT (x-(65536 AND x<-65534))+(65536 AND x<-65534)"),
    ("truncate", "(x)=SGN x*INT ABS x"),
    ("nearest", "(x)=SGN x*INT (ABS x+1/2)"),
    ("modulo", "(x,y)=x-y*SGN (x*y)*INT ABS (x/y)"),
    ("root", "(x)=(SQR x+x/(SQR x+NOT x))/2"),
];

/// The 64-column driver sits above RAMTOP, after its two fonts and the byte that says which half
/// of a cell is next.
pub const NARROW_START: u16 = 63_700;
const FONT_SIZE: u16 = 768;
const LEFT_FONT: u16 = NARROW_START + 1;
const RIGHT_FONT: u16 = LEFT_FONT + FONT_SIZE;
pub const HALF: u16 = RIGHT_FONT + FONT_SIZE;
const DRIVER: u16 = HALF + 1;
/// Where CHANS has the address of the routine that prints on paper.
const PRINTER_CHANNEL: &str = "PEEK 23631+256*PEEK 23632+15";

/// Six rows of three pixels for each character from the space on, a row to an octal digit.
const NARROW_FONT: &str = "\
000000222020550000575750363620512450253530220000122210422240052500027200000024007000000020112440\
255520262270612470612160557110746160346520711220252520253160020020020024124210070700421240612020\
257430257550656560344430655560746470746440345530557550722270111520556550444470577550655550255520\
656440255631656550342160722220555570555520557750552550552220712470322230442110622260272220000007\
327270035530465560034430135530025630127220035316465550206270101152456650622270077750065550025520\
065564035531056440036160272210055530055520055770052250055316072470326230222220623260360000757570";

#[derive(Clone, Default)]
pub struct Support {
    routines: BTreeSet<String>,
    functions: BTreeSet<&'static str>,
    /// Whether printed strings may hold control codes.
    pub filters_controls: bool,
    /// Whether the program has LPRINT. The routines then print on paper while `_r` is 1.
    pub prints_on_paper: bool,
    /// Whether the program has `INPUT;`. An answer then leaves its line open while `_s` is 1.
    pub keeps_lines_open: bool,
    pub edition: Edition,
}

impl Support {
    /// A reference to a routine, which is then included.
    pub fn routine(&mut self, name: &str) -> String {
        self.routines.insert(name.into());
        reference(name)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.routines.contains(name)
    }

    /// `FN x` or `FN x$`.
    pub fn function(&mut self, purpose: &'static str, names: &mut Names) -> String {
        self.functions.insert(purpose);
        match purpose.ends_with('$') {
            true => format!("FN {}$", names.own(Family::StringFunctions, purpose)),
            false => format!("FN {}", names.own(Family::Functions, purpose)),
        }
    }

    pub fn definitions(&mut self, names: &mut Names) -> Vec<Item> {
        let needed: Vec<_> =
            FUNCTIONS.iter().filter(|(purpose, _)| self.functions.contains(purpose)).collect();
        needed
            .into_iter()
            .map(|(purpose, definition)| {
                Item::Statement(format!("DEF {}{definition}", self.function(purpose, names)))
            })
            .collect()
    }

    /// Fills in the names in a piece of support code.
    pub fn fill(&mut self, template: &str, names: &mut Names, columns: Columns) -> String {
        let (mut text, mut rest) = (String::new(), template);
        while let Some(at) = rest.find(['_', '@']) {
            let length = rest[at + 1..]
                .find(|letter: char| !letter.is_ascii_lowercase())
                .unwrap_or(rest.len() - at - 1);
            let (word, after) = rest[at + 1..].split_at(length);
            text += &rest[..at];
            text += &match (word, columns) {
                _ if rest[at..].starts_with('@') => self.routine(word),
                _ if after.starts_with('$') => names.own(Family::Strings, word).into(),
                ("print" | "width" | "room", _) if self.prints_on_paper => {
                    let (on_paper, width) = (format!("{}r", names.prefix), columns.count());
                    match (word, columns) {
                        ("print", Columns::Ordinary) => format!("PRINT #2+{on_paper};"),
                        ("print", Columns::Narrow) => "LPRINT".into(),
                        ("width", _) => format!("({width}-{}*{on_paper})", width - 32),
                        _ => format!(
                            "(PEEK 23679-1 AND {on_paper})+({} AND NOT {on_paper})",
                            room_on_screen(columns)
                        ),
                    }
                }
                ("print" | "screen", Columns::Ordinary) => "PRINT".into(),
                ("print" | "screen", Columns::Narrow) => "LPRINT".into(),
                ("width", _) | ("columns", _) => columns.count().to_string(),
                ("room", _) => room_on_screen(columns),
                // The narrow font's driver has the printer's channel, and must give it back.
                ("channel", Columns::Narrow) => {
                    let ([low, high], [own_low, own_high]) =
                        (DRIVER.to_le_bytes(), entry::PRINT_OUT.to_le_bytes());
                    let prefix = &names.prefix;
                    format!(
                        "POKE {PRINTER_CHANNEL},({own_low} AND {prefix}r)+({low} AND NOT {prefix}r): POKE {PRINTER_CHANNEL}+1,({own_high} AND {prefix}r)+({high} AND NOT {prefix}r):"
                    )
                }
                ("at", Columns::Ordinary) => format!("PRINT AT {0}a,{0}b;", names.prefix),
                ("at", Columns::Narrow) => format!(
                    "PRINT AT {0}a,INT (({0}b+1)/2);: POKE {HALF},{0}b-2*INT ({0}b/2)",
                    names.prefix
                ),
                ("channel", _) => String::new(),
                ("filter", _) if self.filters_controls => {
                    format!("GO SUB {}:", self.routine("controls"))
                }
                ("filter", _) => String::new(),
                _ => format!("{}{word}", names.prefix),
            };
            rest = after;
        }
        (text + rest).trim().into()
    }

    /// The routines that have been asked for, and those that they ask for in turn.
    pub fn routines(&mut self, names: &mut Names, columns: Columns) -> Vec<Item> {
        loop {
            let asked = self.routines.len();
            let mut items = Vec::new();
            for routine in ROUTINES.split("\n\n") {
                let lines: Vec<&str> =
                    routine.lines().filter_map(|line| self.wanted(line)).collect();
                let mut labels = lines.iter().copied().filter_map(label_of);
                if labels.any(|(label, _)| self.routines.contains(label)) {
                    lines.iter().for_each(|line| self.add_line(line, names, columns, &mut items));
                }
            }
            if self.routines.len() == asked {
                return items;
            }
        }
    }

    /// The line without its condition, unless that fails.
    fn wanted<'a>(&self, line: &'a str) -> Option<&'a str> {
        let Some((condition, rest)) = line.split_once("| ") else { return Some(line) };
        let holds = match condition {
            "early" => self.edition == Edition::Early,
            "late" => self.edition == Edition::Late,
            "open" => self.keeps_lines_open,
            _ => !self.keeps_lines_open,
        };
        holds.then_some(rest)
    }

    fn add_line(&mut self, line: &str, names: &mut Names, columns: Columns, items: &mut Vec<Item>) {
        let (label, code) =
            label_of(line).map_or((None, line), |(label, code)| (Some(label), code));
        let text = self.fill(code, names, columns);
        items.push(label.map_or(Item::Break, |label| Item::Label(label.into())));
        items.push(if line.starts_with('#') { Item::Remark(text) } else { Item::Statement(text) });
    }
}

/// How many more characters fit in the screen's row.
fn room_on_screen(columns: Columns) -> String {
    match columns {
        Columns::Ordinary => "PEEK 23688-1".into(),
        Columns::Narrow => format!("2*PEEK 23688-2+PEEK {HALF}"),
    }
}

fn label_of(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('@')?.split_once(": ")
}

/// Takes over the printer's channel, and prints each character through the ROM in one half of a cell.
fn driver() -> Vec<u8> {
    const CHAN_OPEN: [u8; 2] = entry::CHAN_OPEN.to_le_bytes();
    const CHARS: [u8; 2] = sysvar::CHARS.0.to_le_bytes();
    let [half, left, right] = [HALF, LEFT_FONT - 256, RIGHT_FONT - 256].map(u16::to_le_bytes);
    [
        &[0xD9, 0xC5, 0xD5, 0xE5][..], // EXX; PUSH BC; PUSH DE; PUSH HL
        &[0xF5, 0x3E, 2, 0xCD],
        &CHAN_OPEN, // PUSH AF; open the screen
        &[0xF1, 0xF5, 0x21],
        &half,                         // POP AF; PUSH AF; LD HL,half
        &[0xFE, 13, 0x20, 2, 0x36, 1], // after ENTER the left half comes next
        &[0x7E, 0xEE, 1, 0x77, 0x21],
        &left,                                      // change halves; LD HL,left font
        &[0x20, 15, 0xF1, 0xF5, 0xFE, 13, 0x28, 9], // skip for the left half, and for ENTER
        &[0x3E, 8, 0xD7, 0xFD, 0xCB, 0x57, 0xC6],   // back a cell; OVER 1
        &[0x26, right[1]],                          // the right font is three pages on
        &[0x22],
        &CHARS,
        &[0xF1, 0xD7], // print the character
        &[0x21, 0x00, 0x3C, 0x22],
        &CHARS, // back to the ROM's font
        &[0x3E, 3, 0xCD],
        &CHAN_OPEN,                      // open the printer again
        &[0xE1, 0xD1, 0xC1, 0xD9, 0xC9], // POP HL; POP DE; POP BC; EXX; RET
    ]
    .concat()
}

/// Sets the driver up. It runs just after CLEAR, so any names will do.
pub(super) fn narrow_set_up() -> Vec<Item> {
    let code: String = driver().iter().map(|byte| format!("{byte:03}")).collect();
    let [low, high] = DRIVER.to_le_bytes();
    let lines = [
        format!(
            "LET a$=\"{code}\": FOR i=0 TO LEN a$/3-1: POKE {DRIVER}+i,VAL a$(3*i+1 TO 3*i+3): NEXT i"
        ),
        format!("LET a$=\"{NARROW_FONT}\""),
        format!(
            "FOR i=0 TO 95: FOR j=1 TO 6: LET k=CODE a$(6*i+j)-48: POKE {LEFT_FONT}+8*i+j,32*k: POKE {RIGHT_FONT}+8*i+j,2*k: NEXT j: NEXT i"
        ),
        format!("LET k={PRINTER_CHANNEL}: POKE k,{low}: POKE k+1,{high}: POKE {HALF},0: RETURN"),
    ];
    let remark = Item::Remark(
        "# Make two half-width fonts, and send LPRINT to a driver that prints them".into(),
    );
    [remark, Item::Label("narrow".into())]
        .into_iter()
        .chain(lines.into_iter().flat_map(|line| [Item::Statement(line), Item::Break]))
        .collect()
}
