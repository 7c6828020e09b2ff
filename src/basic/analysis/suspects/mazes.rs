//! One row of the wrong length in a maze, a map or a picture that is made of strings.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::survey::{Place, Survey};
use crate::basic::charset::parameter_count;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Role};
use crate::basic::source::Cause;
use crate::basic::text::Unit;
use std::cmp::Reverse;

const NARROWEST: usize = 5;
/// Rows of one length that make a pattern, and the most that are looked at on each side.
const FEWEST_ROWS: usize = 3;
const MOST_ROWS: usize = 12;
/// A row may be this many statements after the last.
const WIDEST_GAP: usize = 3;

struct Row {
    place: Place,
    /// Without colour codes.
    cells: Vec<u8>,
    /// What the rows of one picture share: their statement, and the column at which they are printed.
    setting: (Option<Keyword>, String),
}

fn cells(string: &[Unit]) -> Vec<u8> {
    let inside = string.get(1..string.len().saturating_sub(1)).unwrap_or_default();
    let (mut bytes, mut cells) = (inside.iter().map(|unit| unit.byte), Vec::new());
    while let Some(byte) = bytes.next() {
        let hidden = if byte == b'"' { 1 } else { parameter_count(byte) };
        bytes.by_ref().take(hidden).for_each(drop);
        cells.extend((byte >= b' ').then_some(byte));
    }
    cells
}

fn rows(survey: &Survey) -> Vec<Row> {
    use Keyword::{At, Data, Let, Lprint, Print, Tab};
    let mut rows: Vec<Row> = Vec::new();
    for (node, statement) in survey.statements() {
        if !matches!(statement.keyword, Some(Data | Let | Print | Lprint)) {
            continue;
        }
        let line = survey.line(node);
        let marks = line.marks_in(&statement.range);
        let columns = statement
            .operands
            .iter()
            .filter(|each| matches!(each.role, Role::Of(At, 1) | Role::Of(Tab, 0)));
        let (mut columns, mut column, mut is_piece) = (columns.peekable(), "0", false);
        for (index, mark) in marks.iter().enumerate().filter(|(_, mark)| mark.kind == Kind::Text) {
            while let Some(before) = columns.next_if(|each| each.range.end <= mark.range.start) {
                (column, is_piece) = (survey.written(node, before.range.clone()), false);
            }
            // A string that more is printed after is only a piece of its row, and so is the next.
            let goes_on = marks.get(index + 1).is_some_and(|next| {
                let mut between = line.units[mark.range.end..next.range.start].iter();
                between
                    .rfind(|unit| b";',".contains(&unit.byte))
                    .is_some_and(|unit| unit.byte == b';')
                    && !matches!(next.kind, Kind::Keyword(At | Tab))
            });
            let is_whole = !std::mem::replace(&mut is_piece, goes_on) && !goes_on;
            let cells = cells(&line.units[mark.range.clone()]);
            if is_whole && cells.len() + 1 >= NARROWEST {
                let setting = (statement.keyword, column.into());
                rows.push(Row { place: (node, mark.range.clone()), cells, setting });
            }
        }
    }
    rows
}

pub(super) fn find(findings: &mut Findings) {
    let rows = rows(findings.survey);
    let follows = |one: &Row, next: &Row| {
        one.setting == next.setting && next.place.0 - one.place.0 <= WIDEST_GAP
    };
    for group in rows.chunk_by(follows) {
        for (index, row) in group.iter().enumerate() {
            let adjacent =
                [index.wrapping_sub(1), index + 1].map(|at| Some(group.get(at)?.cells.len()));
            let widths = adjacent
                .into_iter()
                .flatten()
                .filter(|_| !adjacent.contains(&Some(row.cells.len())));
            let judged = widths.filter_map(|width| Some((judge(group, index, width)?, width)));
            if let Some((score, width)) = judged.max() {
                let reason = format!(
                    "this row has {} characters, and those around it have {width}",
                    row.cells.len()
                );
                findings.add(score, Cause::Data, row.place.clone(), reason, None);
            }
        }
    }
}

/// The score for a row that should be `width` long, if the rows next to it make a picture of that width.
fn judge(group: &[Row], index: usize, width: usize) -> Option<u8> {
    let own = &group[index].cells;
    let has_width = |row: &&Row| row.cells.len() == width;
    let above: Vec<&Row> =
        group[..index].iter().rev().take(MOST_ROWS).take_while(has_width).collect();
    let below = group[index + 1..].iter().take(MOST_ROWS).take_while(has_width);
    let others: Vec<&[u8]> = above.iter().copied().chain(below).map(|row| &row.cells[..]).collect();
    let is_inside = !above.is_empty() && above.len() < others.len();
    // Two rows are enough if they are the walls above and below.
    let is_boxed = is_inside && width > NARROWEST + 2 && !own.starts_with(b" ");
    let fewest = FEWEST_ROWS - usize::from(is_boxed);
    let slack = if is_inside { width * 2 / 5 } else { 1 + width / 12 };
    if width < NARROWEST
        || own.len().abs_diff(width) > slack
        || others.len() < fewest
        || !is_picture(&others, own)
    {
        return None;
    }
    // A picture with no wall on its right may be ragged on purpose.
    let ends_with = |wall: u8| {
        others
            .iter()
            .filter(|row| row.last().is_some_and(|&last| last == wall || last.min(wall) > 127))
            .count()
    };
    let walls = (others.len() * 2).div_ceil(3).max(if is_inside { 0 } else { FEWEST_ROWS });
    let is_walled = others
        .iter()
        .filter_map(|row| row.last())
        .any(|&wall| wall != b' ' && ends_with(wall) >= walls);
    let is_padded = others.iter().all(|row| row.ends_with(b" "));
    let beyond = if above.is_empty() { index.wrapping_sub(1) } else { index + 1 };
    let tapers = !is_inside
        && group.get(beyond).is_some_and(|row| {
            row.cells.len().abs_diff(own.len()) <= 2
                && row.cells.len().cmp(&own.len()) == own.len().cmp(&width)
        });
    Some(match (is_walled, is_inside) {
        _ if tapers => score::ODD,
        (true, true) if others.len() < FEWEST_ROWS => score::PROBABLE,
        _ if others.len() < FEWEST_ROWS => score::ODD,
        (true, true) => score::FAILS,
        (true, false) if others.len() > FEWEST_ROWS => score::LIKELY,
        (true, false) => score::PROBABLE,
        (false, true) if !is_padded => score::PROBABLE,
        (false, false) if !is_padded && others.len() > FEWEST_ROWS && width > 2 * NARROWEST => {
            score::POSSIBLE
        }
        _ => score::ODD,
    })
}

/// Words have many different letters. A picture has signs and graphics, and just a few letters or digits.
fn is_picture(rows: &[&[u8]], own: &[u8]) -> bool {
    const MOST_TILES: usize = 3;
    let mut counts = [0; 256];
    rows.iter().copied().flatten().for_each(|&cell| counts[usize::from(cell)] += 1);
    let mut tiles: Vec<u8> = (0..=u8::MAX).filter(u8::is_ascii_alphanumeric).collect();
    tiles.sort_by_key(|&tile| Reverse(counts[usize::from(tile)]));
    let is_drawn = |cell: &u8| !cell.is_ascii_alphanumeric() || tiles[..MOST_TILES].contains(cell);
    let share = |cells: &[u8], test: &dyn Fn(&u8) -> bool| {
        let marks = || cells.iter().filter(|&&cell| cell != b' ');
        (100 * marks().filter(|cell| test(cell)).count()).checked_div(marks().count())
    };
    let has_wall = own.first() == rows[0].first();
    let is_tile = |cell: &u8| !cell.is_ascii() || has_wall && !cell.is_ascii_alphanumeric();
    share(&rows.concat(), &is_drawn) >= Some(80)
        && share(own, &|cell| counts[usize::from(*cell)] > 0 || is_tile(cell)) >= Some(60)
}
