//! The genuine ROM's own check of a line, which also works out its hidden numbers.

use crate::basic::charset::NUMBER;
use crate::basic::keyword::Keyword;
use crate::basic::number::{self, Number};
use crate::basic::{editor_128k, workspace};
use crate::spectrum::rom::report::{NONSENSE_IN_BASIC, OUT_OF_MEMORY};
use crate::spectrum::rom::{Rom, editor, entry};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Model, Watches, sysvar};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

/// Each hidden number moves the rest of the line, so the longest lines take minutes.
const PATIENCE: TStates = TStates::seconds(600.0);
/// Several full programs.
const REMEMBERED_BYTES: usize = 200_000;

/// Hidden bytes, and how many bytes of the line come before them.
pub type Insertion = (usize, Number);

pub struct Rejection {
    pub report: u8,
    /// How far into the line the ROM had read.
    pub position: usize,
}

/// The ROM's answer depends on the line alone, and an edit leaves all but one line as they were.
#[derive(Default)]
struct Accepted {
    /// By the line, and whether it is 128 BASIC.
    lines: HashMap<(Vec<u8>, bool), Vec<Insertion>>,
    size: usize,
}

thread_local! {
    static ACCEPTED: RefCell<Accepted> = RefCell::default();
}

pub struct Judge {
    ready: Machine,
    /// Made when it is first needed.
    ready_128k: OnceCell<Machine>,
    verdict_given: Watches,
    numbers: HashMap<Vec<u8>, Option<Number>>,
}

impl Judge {
    pub fn new() -> Self {
        let mut ready = workspace::boot(&Rom::genuine()).expect("the genuine ROM starts");
        (ready.cpu.pc, ready.cpu.iff1) = (entry::CHECK_LINE, false);
        let verdict_given =
            Watches::at([entry::LINE_CHECKED]).and_in_editor([editor::LINE_CHECKED]);
        Self { ready, ready_128k: OnceCell::new(), verdict_given, numbers: HashMap::new() }
    }

    /// `line` has its keywords as bytes, and no line number, hidden numbers or ENTER.
    pub fn check(&self, line: &[u8], is_128_basic: bool) -> Result<Vec<Insertion>, Rejection> {
        let key = (line.to_vec(), is_128_basic);
        if let Some(known) = ACCEPTED.with_borrow(|accepted| accepted.lines.get(&key).cloned()) {
            return Ok(known);
        }
        let insertions = self.ask_rom(line, is_128_basic)?;
        ACCEPTED.with_borrow_mut(|accepted| {
            if accepted.size > REMEMBERED_BYTES {
                *accepted = Accepted::default();
            }
            accepted.size += 1 + line.len();
            accepted.lines.insert(key, insertions.clone());
        });
        Ok(insertions)
    }

    fn ask_rom(&self, line: &[u8], is_128_basic: bool) -> Result<Vec<Insertion>, Rejection> {
        let at_start = |report| Rejection { report, position: 0 };
        if line.iter().find(|&&byte| byte > b' ').is_some_and(u8::is_ascii_digit) {
            // The ROM would take this for the line number.
            return Err(at_start(NONSENSE_IN_BASIC));
        }
        let mut machine = if is_128_basic {
            self.ready_128k.get_or_init(about_to_check_128_basic)
        } else {
            &self.ready
        }
        .clone();
        workspace::set_edit_line(&mut machine, line).map_err(|_| at_start(OUT_OF_MEMORY))?;
        machine.run_to_watch(PATIENCE, &self.verdict_given).ok_or(at_start(OUT_OF_MEMORY))?;
        let memory = &machine.memory;
        let checked = workspace::edit_line(memory);
        let insertions = insertions(line, checked);
        match workspace::report_code(memory) {
            0 => Ok(insertions),
            report => {
                let read = memory.word(sysvar::X_PTR).saturating_sub(memory.word(sysvar::E_LINE));
                let position =
                    usize::from(read).saturating_sub(insertions.len() * (1 + number::SIZE));
                Err(Rejection { report, position: position.min(line.len()) })
            }
        }
    }

    /// What the ROM makes of a literal, which may start with BIN.
    pub fn number(&mut self, literal: &[u8]) -> Option<Number> {
        if let Some(&known) = self.numbers.get(literal) {
            return known;
        }
        let verdict = self.check(&[&[Keyword::Print.code()], literal].concat(), false);
        let number = verdict.ok().and_then(|insertions| Some(insertions.first()?.1));
        self.numbers.insert(literal.into(), number);
        number
    }
}

fn about_to_check_128_basic() -> Machine {
    let mut machine = editor_128k::boot(Model::Spectrum128);
    editor_128k::enter_line(&mut machine, &[Keyword::Stop.code()])
        .expect("there is room for one byte");
    machine.run_to_watch(PATIENCE, &Watches::at([]).and_in_editor([editor::CHECK_LINE]));
    machine
}

/// The check changes a line only by adding hidden numbers.
fn insertions(line: &[u8], mut checked: &[u8]) -> Vec<Insertion> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some((&byte, rest)) = checked.split_first() {
        match Number::at_start_of(rest)
            .filter(|_| byte == NUMBER && line.get(position) != Some(&NUMBER))
        {
            Some(number) => {
                found.push((position, number));
                checked = &rest[number::SIZE..];
            }
            None => (position, checked) = (position + 1, rest),
        }
    }
    found
}
