//! PRINT. Each line is built as on a wide terminal, and then wrapped to fit the screen.

use super::code::{Binding, Code, quoted};
use super::translator::Translator;
use crate::basic::Columns;
use crate::basic::{Cause, Diagnostic};
use crate::microsoft::support::HALF;
use crate::microsoft::tree::{Expression, Operator, PrintItem};

pub const BELL: &str = "BEEP 1/8,24";
/// The lowest two rows are for INPUT.
const ROWS_FOR_PRINT: usize = 22;
const BELL_CODE: f64 = 7.0;
const LINE_FEED: f64 = 10.0;

/// Whether CHR$ of this could be a control code.
pub(super) fn may_be_control(code: &Expression) -> bool {
    let is_printable = |part: &Expression| part.constant().is_some_and(|value| value >= 32.0);
    !is_printable(code)
        && !matches!(code, Expression::Binary(Operator::Add, operands) if operands.iter().any(is_printable))
}

fn control_code(item: &PrintItem) -> Option<f64> {
    match item {
        PrintItem::Value(Expression::Builtin("CHR$", code)) => {
            code[0].constant().filter(|&code| code < 32.0)
        }
        _ => None,
    }
}

/// The line that these items make from the left margin, if that is known beforehand.
fn fixed_text(items: &[PrintItem], is_late: bool) -> Option<String> {
    let mut line = String::new();
    for item in items {
        let spaces = match item {
            PrintItem::Value(Expression::Text(text)) => {
                line += text;
                0
            }
            PrintItem::Tab(column) => {
                let (column, length) = (column.constant()?, line.chars().count());
                match is_late {
                    true => ((column.round() - 1.0) as usize).checked_sub(length)?,
                    false => (column as usize).saturating_sub(length),
                }
            }
            _ => return None,
        };
        line += &" ".repeat(spaces.min(usize::from(u8::MAX)));
    }
    Some(line)
}

/// As the support code would wrap it. An indented line that is too wide is centred if it can be.
fn wrapped(line: &str, width: usize) -> Vec<String> {
    let mut rest: Vec<char> = line.trim_end().chars().collect();
    let words = line.trim().chars().count();
    if rest.len() > width {
        rest.drain(..rest.len() - words - width.saturating_sub(words) / 2);
    }
    let mut rows = Vec::new();
    while rest.len() > width {
        let end = rest[..=width]
            .iter()
            .rposition(|&character| character == ' ')
            .or(rest.iter().position(|&character| character == ' '));
        rows.push(
            rest.drain(..end.unwrap_or(rest.len())).collect::<String>().trim_end().to_owned(),
        );
        rest.drain(..rest.iter().take_while(|&&character| character == ' ').count());
    }
    rows.extend((!rest.is_empty()).then(|| rest.into_iter().collect()));
    rows
}

impl Translator<'_> {
    pub(super) fn print(&mut self, items: &[PrintItem], ends_line: bool, is_at_margin: bool) {
        if let Some(line) = fixed_text(items, self.is_late()).filter(|_| ends_line && is_at_margin)
        {
            let width = self.plan.columns.count();
            let rows: Vec<String> = wrapped(&line, width).iter().map(|row| quoted(row)).collect();
            let keyword = self.fill("_screen");
            return self.emit(format!("{keyword} {}", rows.join("'")).trim_end());
        }
        // Strings that are next to one another are added to the line together.
        let (mut strings, mut is_empty) = (Vec::new(), true);
        for item in items {
            match item {
                PrintItem::Value(text) if text.is_text() && control_code(item).is_none() => {
                    strings.push(text.clone())
                }
                _ => {
                    self.add_strings(std::mem::take(&mut strings), is_empty);
                    self.add_item(item);
                    is_empty = false;
                }
            }
        }
        self.add_strings(strings, is_empty);
        self.call(if ends_line { "line" } else { "show" });
    }

    pub(super) fn print_on_paper(&mut self, items: &[PrintItem], ends_line: bool) {
        self.call("paper");
        self.print(items, ends_line, false);
        self.call("paper");
    }

    pub(super) fn locate(&mut self, row: Option<&Expression>, column: Option<&Expression>) {
        let is_past = |place: Option<&Expression>, last: usize| {
            place.and_then(Expression::constant).is_some_and(|place| place > last as f64)
        };
        if is_past(row, ROWS_FOR_PRINT) || is_past(column, self.plan.columns.count() - 1) {
            let message =
                "this is off the Spectrum's screen, so it goes to the last row or the first column";
            let warning = Diagnostic::warning(Cause::Untranslatable, self.place.1.clone(), message);
            self.diagnostics
                .push(warning.hint("--columns 64 gives twice the width").in_line(self.place.0));
        }
        self.support.routine("show");
        let [row, column] =
            [(row, "24-PEEK 23689"), (column, "_c")].map(|(place, present)| match place {
                Some(place) => self.count_from_one(place).text,
                None => self.fill(present),
            });
        self.set("_a", &row);
        self.set("_b", &column);
        self.call("locate");
    }

    /// The support code counts rows and columns from 0.
    fn count_from_one(&mut self, place: &Expression) -> Code {
        match place.constant() {
            Some(place) => Code::of_number(self.whole_constant(place) - 1.0),
            None => self.count(place).join("-", Binding::Sum, &Code::whole("1")),
        }
    }

    fn add_strings(&mut self, strings: Vec<Expression>, is_empty: bool) {
        let mut parts = self.values(&strings);
        if !is_empty && !parts.is_empty() {
            parts.insert(0, Code::whole(self.fill("_out$")));
        }
        if let Some(sum) = parts.into_iter().reduce(|sum, part| sum.join("+", Binding::Sum, &part))
        {
            self.set("_out$", &sum.text);
        }
        self.temporaries = [0; 2];
    }

    fn add_item(&mut self, item: &PrintItem) {
        let (routine, value) = match (item, control_code(item)) {
            (_, Some(BELL_CODE)) => return self.emit(BELL),
            (_, Some(LINE_FEED)) | (PrintItem::Comma, _) => {
                return self.call(if matches!(item, PrintItem::Comma) { "zone" } else { "line" });
            }
            (_, Some(_)) => return,
            (PrintItem::Value(value), _) => ("number", self.value(value)),
            (PrintItem::Tab(column), _) if self.is_late() => ("tab", self.count_from_one(column)),
            (PrintItem::Tab(column), _) => ("tab", self.count(column)),
            (PrintItem::Spaces(count), _) => ("spaces", self.count(count)),
        };
        self.set("_n", &value.text);
        self.call(routine);
    }

    pub(super) fn clear_screen(&mut self) {
        self.emit("CLS");
        self.set("_c", "0");
        if self.plan.columns == Columns::Narrow {
            self.emit(format!("POKE {HALF},0"));
        }
    }
}
