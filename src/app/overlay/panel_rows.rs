//! What the debugger's panel has to say: of BASIC, or of machine code.

use super::canvas::{CYAN, Colour, GREY, WHITE, YELLOW};
use crate::basic::program::lines_in;
use crate::basic::workspace;
use crate::runner::debugger::{Expression, Site, views};
use crate::runner::{Place, Session};
use crate::timex;

/// More than any window has room for.
const ROWS: usize = 60;
/// Of one variable, so that a big array does not hide the rest.
const CHARACTERS_SHOWN: usize = 400;

#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub text: String,
    pub colour: Colour,
    /// Where a click sets a breakpoint, and whether this row shows one.
    pub site: Option<Site>,
    pub is_marked: bool,
}

impl Row {
    fn plain(text: String, colour: Colour) -> Self {
        Self { text, colour, site: None, is_marked: false }
    }

    fn of_code(text: String, site: Site, is_current: bool) -> Self {
        Self { site: Some(site), ..Self::plain(text, if is_current { YELLOW } else { GREY }) }
    }
}

fn shortened(text: String) -> String {
    let more = "...".chars().filter(|_| text.len() > CHARACTERS_SHOWN);
    text.chars().take(CHARACTERS_SHOWN).chain(more).collect()
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> Vec<Row> {
    let mut rows: Vec<Row> = lines.into_iter().map(|line| Row::plain(line, WHITE)).collect();
    rows.splice(..0, (!rows.is_empty()).then(|| Row::plain(title.into(), CYAN)));
    rows
}

/// A row for each statement, from a little before `anchor`. `scrolled` counts lines, and is kept in bounds.
pub(super) fn listing(
    session: &Session,
    anchor: Place,
    place: Place,
    scrolled: &mut isize,
) -> Vec<Row> {
    const STATEMENTS_BEFORE: usize = 6;
    let memory = &session.basic_memory();
    let area = if workspace::is_in_order(memory) { workspace::lines(memory) } else { &[] };
    let lines: Vec<_> = lines_in(area).collect();
    let found = lines.iter().position(|line| Some(line.number) == anchor.line);
    let own = found.unwrap_or(0);
    *scrolled = (*scrolled).clamp(-(own as isize), lines.len().saturating_sub(own + 1) as isize);
    let is_at_anchor = found.is_some() && *scrolled == 0;
    let first = match is_at_anchor {
        true => own.saturating_sub(STATEMENTS_BEFORE),
        false => own.saturating_add_signed(*scrolled),
    };
    let (mut rows, mut before) = (Vec::new(), 0);
    for line in lines.iter().skip(first).take(ROWS / 2) {
        for (statement, text) in (1..=u8::MAX).zip(timex::statement_texts(memory, line)) {
            let number = if statement == 1 { line.number.to_string() } else { String::new() };
            let (site, here) =
                (Site::Line(line.number), Place { line: Some(line.number), statement });
            let is_marked = statement == 1 && session.debugger.stops_at(&site);
            let text: String =
                format!("{number:>4} {text}").chars().take(CHARACTERS_SHOWN).collect();
            before += usize::from(is_at_anchor && here < anchor);
            rows.push(Row { is_marked, ..Row::of_code(text, site, here == place) });
        }
    }
    rows.into_iter().skip(before.saturating_sub(STATEMENTS_BEFORE)).take(ROWS).collect()
}

pub(super) fn basic_state(session: &Session) -> Vec<Row> {
    const CALLS_SHOWN: usize = 12;
    let memory = &session.basic_memory();
    let calls: Vec<String> =
        Place::of_calls(memory).take(CALLS_SHOWN).map(|call| call.to_string()).collect();
    [
        section("GO SUB, the latest first", (!calls.is_empty()).then(|| calls.join("  "))),
        section("FOR", views::loops(memory)),
        breakpoints(session),
        section("Variables", views::variables_before_arrays(memory).into_iter().map(shortened)),
    ]
    .concat()
}

/// The expressions that stay on show.
pub(super) fn values(session: &Session, expressions: &mut [Expression]) -> Vec<Row> {
    let row = |expression: &mut Expression| match expression.literal(&session.machine) {
        Ok(value) => shortened(format!("{} = {value}", expression.text())),
        Err(problem) => format!("{}: {problem}", expression.text()),
    };
    section("On show", expressions.iter_mut().map(row))
}

/// A plain one on a line is seen in the listing.
fn breakpoints(session: &Session) -> Vec<Row> {
    let others = session
        .debugger
        .breakpoints()
        .filter(|each| each.condition.is_some() || !matches!(each.site, Site::Line(_)));
    section("Breakpoints", others.map(ToString::to_string))
}

/// `scrolled` counts bytes.
pub(super) fn disassembly(session: &Session, scrolled: isize) -> Vec<Row> {
    let machine = &session.machine;
    // A halted CPU is already past its HALT.
    let current = machine.cpu.pc.wrapping_sub(machine.cpu.halted.into());
    let is_start = |address| session.debugger.knows_instruction_at(address);
    let (mut rows, mut address) =
        (Vec::new(), views::start_before(machine, current.wrapping_add(scrolled as u16), is_start));
    while rows.len() < ROWS / 2 {
        rows.extend(views::name_of(machine, address).map(|name| Row::plain(name + ":", CYAN)));
        let ((text, length), site) = (views::disassembled(machine, address), Site::Code(address));
        let is_marked = session.debugger.stops_at(&site);
        rows.push(Row {
            is_marked,
            ..Row::of_code(format!("{address:04X} {text}"), site, address == current)
        });
        address = address.wrapping_add(length);
    }
    rows
}

/// The memory that is shown starts at HL, unless another address is given.
pub(super) fn processor_state(session: &Session, memory_start: Option<u16>) -> Vec<Row> {
    let machine = &session.machine;
    let stack = (0..3).map(|index| {
        let word = machine.memory.peek_word(machine.cpu.sp.wrapping_add(2 * index));
        format!("{word:04X} {}", views::name_of(machine, word).unwrap_or_default())
    });
    let start = memory_start.unwrap_or(machine.cpu.hl.get());
    let memory =
        (0..ROWS as u16).map(|row| views::memory_row(machine, start.wrapping_add(8 * row)));
    [
        section("Registers", views::registers(machine)),
        section("Stack", stack),
        breakpoints(session),
        section(if memory_start.is_some() { "Memory" } else { "Memory at HL" }, memory),
    ]
    .concat()
}
