//! Puts rows together into lines of BASIC.

use super::numbers::quantile;
use super::rom::{NUMBER_WIDTH, WIDTH};
use super::rows::{Cell, Column, Guess, NOTHING, Row, line_number_in, text_of};
use crate::basic::keyword::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It starts with a number of this many digits.
    Basic(usize),
    /// A row among the lines that could not be made part of one.
    Unread,
    /// A line that is not in the listing's run of numbers.
    Aside,
    /// A title, say.
    Other,
}

#[derive(Clone)]
pub struct Line {
    pub kind: Kind,
    pub cells: Vec<Cell>,
    /// Whether a row of it may be missing, or one too many.
    pub loose_end: bool,
}

impl Line {
    pub fn number(&self) -> Option<u32> {
        let Kind::Basic(digits) = self.kind else { return None };
        text_of(&self.cells[..digits]).parse().ok()
    }

    fn is_in_string(&self) -> bool {
        self.cells.iter().filter(|cell| cell.symbol() == '"').count() % 2 == 1
            && !self.has_comment()
    }

    /// A quote has so few dots that it is easily lost, and the line then seems to end in a string.
    fn is_surely_in_string(&self) -> bool {
        let may_be_other = |cell: &Cell| {
            let is_quote = cell.symbol() == '"';
            cell.guesses.iter().any(|guess| (guess.symbol == '"') != is_quote && guess.cost < 6.0)
        };
        self.is_in_string() && !self.cells.iter().any(may_be_other)
    }

    fn has_comment(&self) -> bool {
        text_of(&self.cells).split('"').step_by(2).any(|code| code.contains("REM "))
    }
}

/// How a column's long lines are carried on.
struct Wrapping {
    /// The columns at which rows are cut, and at which they go on.
    width: i32,
    indent: i32,
    /// Whether it is known that rows are cut at `width`, whatever is there.
    is_cut: bool,
}

impl Wrapping {
    fn of(column: &Column) -> Self {
        let is_carried_on = |pair: &&[Row]| {
            pair[1].follows
                && pair[1].cells.len() > 1
                && digits_of(&pair[1], column.is_rom).is_none()
                && !is_unclear(&pair[1])
        };
        let pairs: Vec<&[Row]> = column.rows.windows(2).filter(is_carried_on).collect();
        let indent = quantile(pairs.iter().map(|pair| pair[1].start as f32).collect(), 0.3) as i32;
        if column.is_rom {
            // The 128K's editor carries lines on under their first statement.
            let is_indented =
                pairs.len() > 1 && pairs.iter().all(|pair| pair[1].start > NUMBER_WIDTH as i32);
            return Self {
                width: WIDTH as i32,
                indent: if is_indented { indent } else { 0 },
                is_cut: !is_indented,
            };
        }
        let width = quantile(pairs.iter().map(|pair| pair[0].end() as f32).collect(), 0.8) as i32;
        let full = pairs.iter().filter(|pair| pair[0].end() == width).count();
        let longer = column.rows.iter().filter(|row| row.end() > width).count();
        let is_cut = full >= 2 && 2 * full >= pairs.len() && 4 * longer <= full;
        // A smudged row or two may seem to carry on lines that are nowhere near the longest.
        let is_width = 4 * longer < column.rows.len() || pairs.len() > 2;
        Self { width: if is_width { width } else { 0 }, indent, is_cut }
    }

    fn is_full(&self, row: &Row) -> bool {
        self.width > 0 && row.end() >= self.width - 1
    }
}

fn is_unclear(row: &Row) -> bool {
    let inked = || row.cells.iter().filter(|cell| !cell.is_blank());
    4 * inked().filter(|cell| cell.is_unclear).count() > 3 * inked().count()
}

/// How long the number is, if the row looks like the start of a line.
fn digits_of(row: &Row, is_rom: bool) -> Option<usize> {
    // The ROM's numbers are known by their place, so less is asked of their shapes.
    let plausible = if is_rom { 12.0 } else { 6.0 };
    let may_be = |cell: &Cell, kind: fn(char) -> bool| cell.cost_of(kind) < plausible;
    let digits = row
        .cells
        .iter()
        .take_while(|cell| !cell.is_blank() && may_be(cell, |each| each.is_ascii_digit()))
        .count();
    let text = start_of(row);
    let known = line_number_in(&text).filter(|number| number.start == 0 && text[number.end] != 'O');
    let digits = known.as_ref().map_or(digits, |number| number.end);
    let is_parted =
        row.cells.get(digits).is_some_and(|cell| may_be(cell, |each| " >".contains(each)));
    let first = row.cells.iter().skip(digits + 1).find(|cell| !cell.is_blank());
    let has_statement = first.is_some_and(|cell| {
        may_be(cell, |each| each.is_ascii_alphabetic() || "?':".contains(each))
    });
    let is_in_place = match is_rom {
        true => row.start + digits as i32 == NUMBER_WIDTH as i32 && is_parted,
        false => (row.start <= NUMBER_WIDTH as i32 + 1 || known.is_some()) && digits <= 5,
    };
    (digits > 0 && is_in_place && (known.is_some() || is_parted && (has_statement || is_rom)))
        .then_some(digits)
}

/// What the ROM prints under a listing.
fn is_prompt(text: &str) -> bool {
    let reports =
        ["0 OK, ", "9 STOP statement, ", "D BREAK - CONT", "H STOP in INPUT", "L BREAK into"];
    text == "scroll?" || reports.iter().any(|report| text.starts_with(report))
}

/// Whether a row that is not in a line may yet be BASIC.
fn looks_like_code(text: &str) -> bool {
    let is_keyword = |word: &str| {
        word.len() > 2 && Keyword::named(word).is_some_and(|_| word == word.to_uppercase())
    };
    text.contains(['=', '"', '$', ';'])
        || text.split([' ', ':']).any(is_keyword)
        || text.split(',').count() > 3
}

/// The columns are in the order of reading.
pub fn of(columns: &[Column]) -> Vec<Line> {
    let mut joiner = Joiner::default();
    for column in columns {
        let wrapping = Wrapping::of(column);
        for index in 0..column.rows.len() {
            joiner.take(&Seen::new(column, index), &wrapping);
        }
    }
    // A full row at the very end may have been cut off from the rest of its line.
    if let Some((open, line)) = joiner.open.zip(joiner.lines.last_mut()) {
        line.loose_end |=
            open.room == 0 && columns.last().is_some_and(|last| Wrapping::of(last).is_cut);
    }
    joiner.lines
}

/// A row, and what its column says about it.
struct Seen<'a> {
    row: &'a Row,
    text: String,
    is_rom: bool,
    /// The length of its number, if it looks like the start of a line.
    digits: Option<usize>,
    number: Option<u32>,
    /// Of the next row in the column that has one.
    next_number: Option<u32>,
    /// Whether a number and a statement are plain to see near its start.
    has_statement: bool,
    is_first: bool,
    /// Whether no line has started above it in its column.
    is_at_top: bool,
    is_right_above_line: bool,
}

impl<'a> Seen<'a> {
    fn new(column: &'a Column, index: usize) -> Self {
        let (row, is_rom, below) = (&column.rows[index], column.is_rom, &column.rows[index + 1..]);
        let number_of = |row: &Row| {
            let mut cells = row.cells.clone();
            let digits = digits_of(row, is_rom)?;
            keep_digits(&mut cells, digits);
            text_of(&cells[..digits]).parse().ok()
        };
        Self {
            row,
            text: text_of(&row.cells),
            is_rom,
            digits: digits_of(row, is_rom),
            number: number_of(row),
            next_number: below.iter().find_map(number_of),
            has_statement: line_number_in(&start_of(row)).is_some(),
            is_first: index == 0,
            is_at_top: column.rows[..index].iter().all(|row| digits_of(row, is_rom).is_none()),
            is_right_above_line: below
                .first()
                .is_some_and(|next| next.follows && digits_of(next, is_rom).is_some()),
        }
    }

    /// Pictures of a screen that has scrolled overlap, and may start in the middle of a line.
    fn may_repeat(&self, line: &Line) -> bool {
        self.is_rom && self.is_at_top && text_of(&line.cells).contains(&self.text)
    }

    fn carries_on(&self, line: &Line, open: Open, wrapping: &Wrapping) -> bool {
        let Self { row, is_rom, .. } = *self;
        let is_unfinished = open.is_full || line.is_in_string();
        let is_indented = !is_rom && row.start > NUMBER_WIDTH as i32
            || wrapping.indent > 3 && row.start >= wrapping.indent;
        if !(row.follows || self.is_first && is_unfinished) {
            return false;
        }
        if self.digits.is_none() {
            let has_margin_mark = !is_rom && !open.is_full && self.has_statement;
            let may_have_spaces =
                is_indented || line.is_in_string() || is_rom && line.has_comment();
            let is_needed = is_rom && line.is_in_string() || open.is_full && wrapping.is_cut;
            return !has_margin_mark
                && (is_needed || (open.is_full || may_have_spaces) && !is_unclear(row));
        }
        // A number is the rest of a line only if it is out of order, or no statement follows it.
        let is_in_order = self.number > line.number()
            && (self.next_number.is_none() || self.number < self.next_number);
        let is_in_text = is_rom && (line.is_surely_in_string() || line.has_comment());
        let has_room = open.is_full || is_indented || is_rom && line.is_in_string();
        match self.has_statement {
            true => has_room && !is_in_order && is_in_text && !self.is_at_top,
            false => has_room && (!is_in_order || is_in_text),
        }
    }

    /// Of a row that carries on no line. `None` is for prose and drawings.
    fn kind(&self, is_under_line: bool) -> Option<Kind> {
        let is_more_than_specks = self.is_rom || self.row.cells.len() > 2;
        let is_in_listing = is_under_line && is_more_than_specks;
        let has_number =
            self.row.follows && self.text.starts_with(|first: char| first.is_ascii_digit());
        match self.digits {
            Some(digits) => Some(Kind::Basic(digits)),
            None if has_number
                || self.has_statement
                || is_in_listing && self.is_right_above_line =>
            {
                Some(Kind::Unread)
            }
            None if is_unclear(self.row) => None,
            None if is_in_listing || looks_like_code(&self.text) => Some(Kind::Unread),
            None if self.is_rom && !self.is_at_top && self.next_number.is_some() => {
                Some(Kind::Unread)
            }
            None => Some(Kind::Other),
        }
    }
}

/// The last row of a line that may yet go on.
#[derive(Clone, Copy)]
struct Open {
    /// The cells that it left empty.
    room: i32,
    is_full: bool,
    /// Since then. They are spaces in a string, or a gap between screens that were pasted together.
    blank_rows: i32,
}

#[derive(Default)]
struct Joiner {
    lines: Vec<Line>,
    /// Of the last line.
    open: Option<Open>,
}

impl Joiner {
    fn take(&mut self, seen: &Seen, wrapping: &Wrapping) {
        let row = seen.row;
        if row.cells.is_empty() {
            let is_in_string = self.lines.last().is_some_and(Line::is_in_string);
            let open = self.open.filter(|open| open.is_full || is_in_string);
            self.open = open.map(|open| Open { blank_rows: open.blank_rows + 1, ..open });
            return;
        }
        if self.is_known(seen) {
            return;
        }
        let own = Open {
            room: wrapping.width - row.end(),
            is_full: wrapping.is_full(row),
            blank_rows: 0,
        };
        let open = self.open.zip(self.lines.last_mut());
        if let Some((open, line)) =
            open.filter(|(open, line)| seen.carries_on(line, *open, wrapping))
        {
            line.loose_end |= row.has_loose_end;
            line.loose_end |= row.cells.len() > 8 && seen.may_repeat(line);
            line.loose_end |= open.blank_rows > 0 && line.is_in_string();
            let has_spaces = line.is_in_string() && open.room + row.start > 0;
            join(
                line,
                row,
                open.room + i32::from(has_spaces) * open.blank_rows * wrapping.width,
                wrapping,
            );
            self.open = Some(own);
        } else if let Some(kind) = seen.kind(row.follows && self.open.is_some()) {
            let mut cells = row.cells.clone();
            seen.digits.into_iter().for_each(|digits| keep_digits(&mut cells, digits));
            self.lines.push(Line { kind, cells, loose_end: row.has_loose_end });
            self.open = seen.digits.map(|_| own);
        } else if row.cells.len() > 2 {
            self.open = None;
        }
    }

    /// Whether the row is the ROM's own prompt or cursor, or has been in an earlier picture.
    fn is_known(&self, seen: &Seen) -> bool {
        let is_cursor = matches!(&seen.row.cells[..], [only] if only.guesses[0].is_inverse)
            && self.open.is_none_or(|open| !open.is_full);
        let goes_back = seen.next_number.is_some()
            && seen.next_number <= self.lines.iter().rev().find_map(Line::number);
        // A report with a keyword looks like a line, and is placed as one.
        let is_at_left = seen.row.start == 0 || seen.digits.is_some();
        seen.is_rom && is_at_left && (is_prompt(&seen.text) || is_cursor)
            || seen.digits.is_none()
                && goes_back
                && self.lines.iter().any(|line| seen.may_repeat(line))
    }
}

fn start_of(row: &Row) -> Vec<char> {
    row.cells.iter().take(16).map(Cell::symbol).collect()
}

/// Leaves only digits in a line's number, and takes out the ROM's cursor after it.
fn keep_digits(cells: &mut Vec<Cell>, digits: usize) {
    for cell in &mut cells[..digits] {
        cell.is_unclear |=
            cell.cost_of(|each| each.is_ascii_digit()) > 4.0 && !"OolI".contains(cell.symbol());
        cell.set_guesses(
            cell.guesses.iter().copied().filter(|guess| guess.symbol.is_ascii_digit()).collect(),
        );
        cell.shape = None;
    }
    let gap = cells[digits..]
        .iter()
        .enumerate()
        .take_while(|(at, cell)| cell.is_blank() || *at == 0 && cell.symbol() == '>')
        .count();
    let space = Cell::sure(' ', cells[digits - 1].place);
    cells.splice(digits..digits + gap, [space]);
}

fn join(line: &mut Line, row: &Row, room: i32, wrapping: &Wrapping) {
    let mut space = Cell::sure(' ', row.cells[0].place);
    let spaces = room + row.start - wrapping.indent;
    if wrapping.is_cut && ((0..=2).contains(&room) || wrapping.width == WIDTH as i32) {
        line.cells.extend((0..spaces).map(|_| space.clone()));
    } else {
        let bias = if spaces > 0 { 1.0 } else { -1.0 };
        space.set_guesses(vec![Guess::new(' ', 0.0), Guess::new(NOTHING, bias)]);
        space.is_unclear = line.is_in_string();
        line.cells.push(space);
    }
    line.cells.extend(row.cells.iter().cloned());
}
