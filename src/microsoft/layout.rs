//! Gathers statements into lines, and numbers them as the original was numbered where that fits.

use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::Span;
use std::collections::HashMap;

/// Characters that no listing holds. A label between them becomes a line number.
const LABEL: char = '\u{E000}';
const PADDED_LABEL: char = '\u{E001}';
/// Past the last line, where a program ends quietly.
pub const END: &str = "end";
/// The ROM allows 127, but long lines are hard to read and slow to search.
const STATEMENTS_A_LINE: usize = 40;
const SUPPORT_STEP: u32 = 2;

#[derive(Clone, Debug)]
pub enum Item {
    /// Starts a line of the original.
    Line(u32, Span),
    /// Names the line that starts here.
    Label(String),
    Break,
    Statement(String),
    /// Governs the rest of its line.
    If(String),
    /// A line that is not BASIC.
    Remark(String),
    /// What follows belongs to no line of the original.
    Support,
}

pub struct Laid {
    pub text: String,
    /// For each line, the number and the text of the original's.
    pub origins: Vec<(u16, (u32, Span))>,
}

pub(super) fn reference(label: impl std::fmt::Display) -> String {
    format!("{LABEL}{label}{LABEL}")
}

/// Four digits long.
pub(super) fn padded_reference(label: impl std::fmt::Display) -> String {
    format!("{LABEL}{PADDED_LABEL}{label}{LABEL}")
}

#[derive(Default)]
struct Row {
    remarks: String,
    text: String,
    labels: Vec<String>,
    wanted: Option<u32>,
    origin: Option<(u32, Span)>,
    statements: usize,
    is_conditional: bool,
}

fn rows(items: &[Item]) -> Vec<Row> {
    let mut rows = vec![Row::default()];
    for item in items {
        let last = rows.len() - 1;
        let is_full = rows[last].statements >= STATEMENTS_A_LINE && !rows[last].is_conditional;
        if !rows[last].text.is_empty()
            && (is_full || !matches!(item, Item::Statement(_) | Item::If(_)))
        {
            rows.push(Row { origin: rows[last].origin.clone(), ..Row::default() });
        }
        let Some(row) = rows.last_mut() else { continue };
        let separator = if row.text.is_empty() || row.text.ends_with(" THEN ") && row.is_conditional
        {
            ""
        } else {
            ": "
        };
        match item {
            Item::Line(number, span) => {
                (row.wanted, row.origin) = (Some(*number), Some((*number, span.clone())));
                row.labels.push(number.to_string());
            }
            Item::Label(label) => row.labels.push(label.clone()),
            Item::Statement(text) => row.text += &format!("{separator}{text}"),
            Item::If(condition) => row.text += &format!("{separator}IF {condition} THEN "),
            Item::Remark(text) => row.remarks += &format!("{text}\n"),
            Item::Support => (row.wanted, row.origin) = (None, None),
            Item::Break => {}
        }
        row.statements += usize::from(matches!(item, Item::Statement(_)));
        row.is_conditional |= matches!(item, Item::If(_));
    }
    rows
}

/// A line moves up only if the lines before it have taken its number, and down only to stay under 9999.
fn numbers(rows: &[Row]) -> Vec<u32> {
    let limit = u32::from(LAST_LINE_NUMBER);
    let support = rows.iter().rposition(|row| row.origin.is_some()).map_or(0, |last| last + 1);
    let support_length = (rows.len() - support) as u32 * SUPPORT_STEP;
    let mut last: u32 = 0;
    let mut numbers: Vec<u32> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let round = |unit: u32| {
            Some((last / unit + 1) * unit).filter(|start| start + support_length < limit)
        };
        let wanted = match index.cmp(&support) {
            std::cmp::Ordering::Less => row.wanted.unwrap_or(0),
            std::cmp::Ordering::Equal => round(9000).or(round(100)).unwrap_or(0),
            std::cmp::Ordering::Greater => last + SUPPORT_STEP,
        };
        last = wanted
            .max(last + 1)
            .min(limit.saturating_sub((rows.len() - index) as u32))
            .max(last + 1);
        numbers.push(last);
    }
    numbers
}

pub(super) fn lay_out(items: &[Item]) -> Laid {
    let mut rows = rows(items);
    // Labels with no line after them lead past the end.
    rows.pop_if(|row| row.text.is_empty());
    let numbers = numbers(&rows);
    let labels: HashMap<&str, u32> = rows
        .iter()
        .zip(&numbers)
        .flat_map(|(row, &number)| row.labels.iter().map(move |label| (label.as_str(), number)))
        .collect();
    let resolve = |(index, part): (usize, &str)| {
        let number = labels
            .get(part.trim_start_matches(PADDED_LABEL))
            .copied()
            .unwrap_or(LAST_LINE_NUMBER.into());
        match (index % 2, part.starts_with(PADDED_LABEL)) {
            (0, _) => part.to_owned(),
            (_, true) => format!("{number:04}"),
            (_, false) => number.to_string(),
        }
    };
    let line = |(row, number): (&Row, &u32)| {
        let text: String = row.text.split(LABEL).enumerate().map(resolve).collect();
        format!("{}{number:4} {}\n", row.remarks, text.trim_end())
    };
    let origins = rows
        .iter()
        .zip(&numbers)
        .filter_map(|(row, &number)| Some((number as u16, row.origin.clone()?)));
    Laid { text: rows.iter().zip(&numbers).map(line).collect(), origins: origins.collect() }
}
