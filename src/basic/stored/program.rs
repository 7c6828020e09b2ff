//! A program as the ROM stores it.

use super::charset::{ENTER, NUMBER};
use super::keyword::Keyword;
use super::tokens::{Token, tokens};
use crate::formats::header::{Header, TapeFile, files_on};
use crate::spectrum::tape::Tape;

pub const LAST_LINE_NUMBER: u16 = 9999;
/// From here up, the ROM takes the number for the start of the variables.
pub const LINE_NUMBER_END: u16 = 0x4000;
/// The number, the length and the closing ENTER.
pub const LINE_OVERHEAD: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The bytes from PROG to VARS.
    pub lines: Vec<u8>,
    /// The bytes from VARS, without their end marker.
    pub variables: Vec<u8>,
    pub autostart: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: u16,
    /// Without the closing ENTER.
    pub body: &'a [u8],
    pub stored: &'a [u8],
}

impl<'a> Line<'a> {
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let (&[high, low, length_low, length_high], rest) = bytes.split_first_chunk()?;
        let length = usize::from(u16::from_le_bytes([length_low, length_high]));
        let body = rest.get(..length)?.strip_suffix(&[ENTER])?;
        let line =
            Self { number: u16::from_be_bytes([high, low]), body, stored: &bytes[..4 + length] };
        (line.number < LINE_NUMBER_END).then_some(line)
    }
}

pub fn stored_line(number: u16, body: &[u8]) -> Vec<u8> {
    let length = (body.len() + 1) as u16;
    [&number.to_be_bytes()[..], &length.to_le_bytes(), body, &[ENTER]].concat()
}

/// The well-formed lines at the start of `bytes`.
pub fn lines_in(mut bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::from_fn(move || {
        let line = Line::at_start_of(bytes)?;
        bytes = &bytes[line.stored.len()..];
        Some(line)
    })
}

pub fn programs_on(tape: &Tape) -> impl Iterator<Item = (TapeFile<'_>, Program)> {
    files_on(tape).filter_map(|file| Program::of_tape_file(&file).map(|program| (file, program)))
}

impl Program {
    pub fn of_tape_file(file: &TapeFile) -> Option<Self> {
        let data = file.data.filter(|_| file.header.is_program())?;
        let data = &data[..data.len().min(file.header.length.into())];
        let (lines, variables) = data.split_at(data.len().min(file.header.lines_length().into()));
        Some(Self {
            lines: lines.into(),
            variables: variables.into(),
            autostart: file.header.autostart(),
        })
    }

    /// Whether it has RANDOMIZE alone or with 0, which takes the seed from the frame counter.
    pub fn seeds_from_clock(&self) -> bool {
        let mut operands = lines_in(&self.lines)
            .flat_map(|line| line.body.split(|&byte| byte == Keyword::Randomize.code()).skip(1));
        operands.any(|operand| {
            matches!(operand.trim_ascii_start(), [] | [b':', ..] | [b'0', NUMBER, ..])
        })
    }

    /// For each LOAD and MERGE, in the order of the lines, its CODE, SCREEN$ or DATA if it has one.
    pub fn loads(&self) -> Vec<Option<Keyword>> {
        use Keyword::{Code, Data, Load, Merge, Screen};
        let keyword = |token: &Token| match *token {
            Token::Code(code) => Keyword::from_code(code),
            _ => None,
        };
        let mut loads = Vec::new();
        for line in lines_in(&self.lines) {
            for statement in tokens(line.body).split(Token::ends_statement) {
                let mut keywords = statement.iter().filter_map(keyword);
                if matches!(keywords.next(), Some(Load | Merge)) {
                    loads.push(keywords.find(|each| matches!(each, Code | Screen | Data)));
                }
            }
        }
        loads
    }

    /// The command that starts it. RUN would clear the variables that come with a program.
    pub fn start_command(&self) -> Vec<u8> {
        let line = self.autostart.map(|line| line.to_string()).unwrap_or_default();
        let command: &[u8] = match self.variables.is_empty() {
            true => &[Keyword::Run.code()],
            false => &[Keyword::Cls.code(), b':', Keyword::GoTo.code(), b'0'],
        };
        [command, line.as_bytes()].concat()
    }

    pub fn size(&self) -> usize {
        self.lines.len() + self.variables.len()
    }

    /// What SAVE would write: a header and the data.
    pub fn saved_as(&self, name: &[u8]) -> (Header, Vec<u8>) {
        let header =
            Header::of_program(name, self.size() as u16, self.lines.len() as u16, self.autostart);
        (header, [&self.lines[..], &self.variables].concat())
    }
}
