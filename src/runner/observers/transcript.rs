//! What a program prints, as lines of text that are not cut at 32 columns.

use super::rom_events::RomEvent;
use crate::basic::charset::{self, AT, NUMBER};
use crate::basic::keyword::Keyword;
use crate::basic::{number, workspace};
use crate::runner::glyphs;
use crate::spectrum::memory::{COLUMNS, Memory, ROWS};
use crate::spectrum::{Machine, sysvar};

#[derive(Default)]
pub(in crate::runner) struct Transcript {
    text: String,
    /// While the ROM prints its own messages, or the line being edited.
    is_muted: bool,
    /// A terminal has shown the answer already.
    skips_next_answer: bool,
    line_has_text: bool,
    /// Moves are kept back until something is printed after them.
    owes_new_line: bool,
    owed_spaces: usize,
    /// Spaces that the ROM is about to print for a move that has been counted.
    padding: usize,
    was_in_lower_screen: bool,
    /// An answer that has been shown after a prompt in the upper screen, and how much of it the
    /// program has printed there since. INPUT wipes the answer, so programs often print it again.
    echo: Option<(String, usize)>,
}

/// The column, which is 32 after a full line, and the row.
fn position(memory: &Memory) -> (usize, usize) {
    let (column, row) = match memory.flag(sysvar::LOWER_SCREEN_IN_USE) {
        true => (sysvar::S_POSNL_COLUMN, sysvar::S_POSNL_ROW),
        false => (sysvar::S_POSN_COLUMN, sysvar::S_POSN_ROW),
    };
    (
        (COLUMNS + 1).saturating_sub(memory.byte(column).into()),
        ROWS.saturating_sub(memory.byte(row).into()),
    )
}

impl Transcript {
    /// With text that has not been taken yet.
    pub fn after(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        let (memory, a) = (&machine.memory, machine.cpu.a);
        match event {
            RomEvent::Character => self.character(memory, a),
            RomEvent::NewLine => self.enter(memory),
            RomEvent::Padding => self.pad_to(memory, a),
            RomEvent::Control => self.control(memory, a),
            RomEvent::ScreenCleared => self.end_line(),
            RomEvent::AnswerAccepted => self.answer(memory),
            RomEvent::OwnText
            | RomEvent::Searching
            | RomEvent::RunEnded
            | RomEvent::Resetting
            | RomEvent::EditorWaiting => self.is_muted = true,
            RomEvent::OwnTextEnded | RomEvent::CommandLoop => self.is_muted = false,
            _ => {}
        }
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    pub fn skip_next_answer(&mut self) {
        self.skips_next_answer = true;
    }

    fn is_listening(&mut self, memory: &Memory) -> bool {
        if self.is_muted
            || memory.flag(sysvar::PRINTER_IN_USE)
            || memory.flag(sysvar::AUTOMATIC_LISTING)
        {
            return false;
        }
        let is_lower = memory.flag(sysvar::LOWER_SCREEN_IN_USE);
        if std::mem::replace(&mut self.was_in_lower_screen, is_lower) != is_lower {
            self.end_line();
        }
        true
    }

    fn character(&mut self, memory: &Memory, code: u8) {
        // 128 BASIC spells its own keywords out, and their letters come here next.
        if memory.flag(sysvar::IN_128_BASIC)
            && !memory.paging().is_locked()
            && Keyword::of_128k(code).is_some()
            || !self.is_listening(memory)
        {
            return;
        }
        if self.padding > 0 && code == b' ' {
            self.padding -= 1;
        } else if let Some(character) = glyphs::character(memory, code) {
            self.put(character);
        }
    }

    fn put(&mut self, character: char) {
        match &mut self.echo {
            Some((answer, matched)) if answer[*matched..].starts_with(character) => {
                *matched += character.len_utf8()
            }
            _ => {
                self.release_echo();
                self.write(character);
            }
        }
    }

    /// What looked like the answer again was something else.
    fn release_echo(&mut self) {
        if let Some((answer, matched)) = self.echo.take() {
            answer[..matched].chars().for_each(|character| self.write(character));
        }
    }

    fn write(&mut self, character: char) {
        if std::mem::take(&mut self.owes_new_line) {
            self.text.push('\n');
        }
        self.text.extend(std::iter::repeat_n(' ', std::mem::take(&mut self.owed_spaces)));
        self.text.push(character);
        (self.line_has_text, self.padding) = (true, 0);
    }

    fn enter(&mut self, memory: &Memory) {
        if self.is_listening(memory)
            && self.echo.take_if(|(answer, matched)| answer.len() == *matched).is_none()
        {
            self.release_echo();
            self.line_has_text = true;
            self.end_line();
        }
    }

    pub fn end_line(&mut self) {
        self.release_echo();
        if std::mem::take(&mut self.line_has_text) {
            self.text.push('\n');
        }
        (self.owes_new_line, self.owed_spaces, self.padding) = (false, 0, 0);
    }

    /// TAB or a comma: the ROM prints spaces up to a column, on the next row if need be.
    fn pad_to(&mut self, memory: &Memory, target: u8) {
        if !self.is_listening(memory) {
            return;
        }
        let (column, _) = position(memory);
        let count = (usize::from(target) + 8 * COLUMNS - column) % COLUMNS;
        match (column + count).checked_sub(COLUMNS) {
            Some(indent) => (self.owes_new_line, self.owed_spaces) = (self.line_has_text, indent),
            None => self.owed_spaces += count,
        }
        self.padding = count;
    }

    /// A control code has come with its last parameter.
    fn control(&mut self, memory: &Memory, last_parameter: u8) {
        if memory.byte(sysvar::TVDATA_CODE) != AT || !self.is_listening(memory) {
            return;
        }
        let (column, row) = position(memory);
        let (new_column, new_row) =
            (usize::from(last_parameter), usize::from(memory.byte(sysvar::TVDATA_PARAMETER)));
        if new_row == row && new_column >= column && self.line_has_text {
            self.owed_spaces += new_column - column;
        } else {
            self.end_line();
            self.owed_spaces = new_column;
        }
    }

    /// INPUT has accepted the answer that is in the workspace.
    fn answer(&mut self, memory: &Memory) {
        self.release_echo();
        let answer = typed_answer(memory);
        let follows_upper_prompt = self.line_has_text && !self.was_in_lower_screen;
        let is_shown = std::mem::take(&mut self.skips_next_answer);
        if !is_shown {
            answer.chars().for_each(|character| self.write(character));
        }
        self.line_has_text = !is_shown;
        self.end_line();
        self.echo = follows_upper_prompt.then_some((answer, 0));
    }
}

fn typed_answer(memory: &Memory) -> String {
    let (mut rest, mut bytes) = (workspace::answer(memory), Vec::new());
    while let Some(&byte) = rest.split_off_first() {
        let hidden = if byte == NUMBER { number::SIZE } else { charset::parameter_count(byte) };
        rest = &rest[hidden.min(rest.len())..];
        bytes.extend(Some(byte).filter(|&byte| byte >= b' '));
    }
    let text = charset::describe(&bytes);
    let quoted = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
        .filter(|_| !memory.flag(sysvar::INPUT_LINE));
    quoted.map_or(text.clone(), |inside| inside.replace("\"\"", "\""))
}
