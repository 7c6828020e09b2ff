//! A listing's numbers rise. That mends some, and sets apart lines that are not the listing's.

use super::lines::{Kind, Line};
use super::rows::{Cell, Column, line_number_in, place_of, text_of};
use std::collections::BTreeMap;
use std::ops::Range;

/// More lines in a row than this are not out of order by chance.
const FEW: usize = 3;

/// Puts the pictures in the order of their line numbers, if that is plain: the middle halves of their
/// numbers must not overlap.
pub fn sort_pages(columns: &mut [Column]) {
    let picture_of = |column: &Column| {
        column.rows.iter().find_map(|row| row.cells.first()).map_or(0, |cell| cell.place.picture)
    };
    let mut numbers: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
    for column in &*columns {
        let own = column.rows.iter().filter_map(|row| {
            let text: Vec<char> = row.cells.iter().take(16).map(Cell::symbol).collect();
            text[line_number_in(&text)?].iter().collect::<String>().parse::<u32>().ok()
        });
        numbers.entry(picture_of(column)).or_default().extend(own);
    }
    let middle = |(picture, mut own): (usize, Vec<u32>)| {
        own.sort();
        (own.len() >= FEW).then(|| (own[own.len() / 4], own[own.len() * 3 / 4], picture))
    };
    let Some(mut pages) = numbers.into_iter().map(middle).collect::<Option<Vec<_>>>() else {
        return;
    };
    pages.sort();
    if pages.is_sorted_by(|one, next| one.1 < next.0) {
        columns.sort_by_cached_key(|column| {
            pages.iter().position(|page| page.2 == picture_of(column))
        });
    }
}

/// Pictures of a screen that has scrolled show some lines twice, and perhaps cut short.
fn drop_repeats(lines: &mut Vec<Line>) {
    let mut kept: Vec<Line> = Vec::new();
    for line in lines.drain(..) {
        let (number, text) = (line.number(), text_of(&line.cells));
        let is_repeat = |other: &&mut Line| {
            number.is_some()
                && other.cells[0].place.picture != line.cells[0].place.picture
                && other.number() == number
                && text.chars().zip(&other.cells).all(|(symbol, cell)| symbol == cell.symbol())
        };
        match kept.iter_mut().rev().take(50).find(is_repeat) {
            Some(other) if other.cells.len() < line.cells.len() => *other = line,
            Some(_) => {}
            None => kept.push(line),
        }
    }
    *lines = kept;
}

/// Whether each number is in the longest rising run, which takes the earlier of two choices.
fn longest_run(numbers: &[u32]) -> Vec<bool> {
    // From the end backwards: the highest number that starts a run of each length.
    let mut starts: Vec<u32> = Vec::new();
    let mut lengths = vec![0; numbers.len()];
    for (&number, length) in numbers.iter().zip(&mut lengths).rev() {
        *length = starts.partition_point(|&start| start > number) + 1;
        starts.resize(starts.len().max(*length), 0);
        starts[*length - 1] = number;
    }
    let (mut wanted, mut last) = (starts.len(), None);
    let is_next = |(&number, length): (&u32, usize)| {
        let is_next = length == wanted && Some(number) > last;
        if is_next {
            (wanted, last) = (wanted - 1, Some(number));
        }
        is_next
    };
    numbers.iter().zip(lengths).map(is_next).collect()
}

pub fn check(lines: &mut Vec<Line>) {
    drop_repeats(lines);
    let mut lines: Vec<&mut Line> =
        lines.iter_mut().filter(|line| line.number().is_some()).collect();
    mend_earlier(&mut lines);
    let numbers: Vec<u32> = lines.iter().filter_map(|line| line.number()).collect();
    let mut is_in_run = longest_run(&numbers);
    // A line or two that follow many strays at the end are strays too, whatever their numbers.
    let mut groups =
        is_in_run.chunk_by_mut(|one, other| one == other).rev().skip_while(|group| !group[0]);
    if let Some((last, strays)) =
        groups.next().zip(groups.next()).filter(|_| groups.next().is_some())
    {
        let is_stray = last.len() < FEW && strays.len() > FEW;
        last.fill(!is_stray);
    }
    let in_run = |index: usize| numbers.get(index).filter(|_| is_in_run[index]).copied();
    let run: Vec<u32> = (0..numbers.len()).filter_map(in_run).collect();
    let mut start = 0;
    for group in is_in_run.chunk_by(|one, other| one == other) {
        let range = start..start + group.len();
        start = range.end;
        if group[0] {
            for index in range {
                let least = in_run(index.wrapping_sub(1)).map_or(0, |before| before + 1);
                keep_within(lines[index], least..in_run(index + 1).unwrap_or(u32::MAX));
            }
        } else if let Some((mut before, after)) = in_run(range.start.wrapping_sub(1))
            .zip(in_run(range.end))
            .filter(|_| group.len() <= FEW)
        {
            // A few strays among the listing's own lines are its own too, with numbers misread.
            for line in &mut lines[range] {
                if keep_within(line, before + 1..after) || mend_first_digit(line, before + 1..after)
                {
                    before = line.number().unwrap_or(before);
                } else if line.number().is_some_and(|number| run.binary_search(&number).is_ok()) {
                    line.kind = Kind::Unread;
                } else {
                    line.cells[0].is_unclear = true;
                }
            }
        } else {
            let own = &numbers[range.clone()];
            if own.is_sorted_by(|one, next| one < next)
                && own.iter().all(|number| run.binary_search(number).is_err())
            {
                lines[range].iter_mut().take(FEW).for_each(|line| line.cells[0].is_unclear = true);
            } else {
                lines[range].iter_mut().for_each(|line| line.kind = Kind::Aside);
            }
        }
    }
}

/// Of two neighbours that are out of order, the later is taken for the stray, unless the earlier is the
/// easier to mend.
fn mend_earlier(lines: &mut [&mut Line]) {
    const LIKELY: f32 = 5.0;
    for index in 1..lines.len().saturating_sub(2) {
        let [before, own, next, after] =
            [0, 1, 2, 3].map(|at| lines[index - 1 + at].number().unwrap_or_default());
        let cost = |at: usize, range| {
            likeliest_within(lines[at], &range).map_or(f32::MAX, |change| change.2)
        };
        if own >= next
            && next < after
            && cost(index, before + 1..next) < cost(index + 1, own + 1..after).min(LIKELY)
        {
            keep_within(lines[index], before + 1..next);
        }
    }
}

/// A mark in the margin may pass for a first digit, or hide one. If just one such reading puts the
/// number in the range, the line gets it, as a doubt. Says whether it did.
fn mend_first_digit(line: &mut Line, range: Range<u32>) -> bool {
    let Kind::Basic(digits) = line.kind else { return false };
    let text = text_of(&line.cells[..digits]);
    let readings = ('1'..='9').map(|first| format!("{first}{text}")).chain([text[1..].to_owned()]);
    let fitting: Vec<String> =
        readings.filter(|each| each.parse().is_ok_and(|number| range.contains(&number))).collect();
    // The ROM's rows have no marks, and no cells outside them are read.
    let is_print = line.cells.iter().any(|cell| cell.shape.is_some());
    let ([number], true) = (&fitting[..], is_print) else { return false };
    let place = place_of(&line.cells[..digits]);
    line.cells.splice(..digits, number.chars().map(|digit| Cell::sure(digit, place)));
    (line.kind, line.cells[0].is_unclear) = (Kind::Basic(number.len()), true);
    true
}

/// Whether its number would be in the range, with another digit at this index.
fn fits(line: &Line, range: &Range<u32>, index: usize, digit: char) -> bool {
    let Kind::Basic(digits) = line.kind else { return false };
    let symbol = |(at, cell): (usize, &Cell)| if at == index { digit } else { cell.symbol() };
    let number: String = line.cells[..digits].iter().enumerate().map(symbol).collect();
    number.parse().is_ok_and(|number| range.contains(&number))
}

/// The cell, the guess and the cost of the likeliest change that puts its number in the range.
fn likeliest_within(line: &Line, range: &Range<u32>) -> Option<(usize, usize, f32)> {
    let Kind::Basic(digits) = line.kind else { return None };
    let all = (0..digits).flat_map(|index| {
        line.cells[index].guesses.iter().enumerate().map(move |(at, guess)| (index, at, guess))
    });
    let fitting = all.filter(|(index, _, guess)| fits(line, range, *index, guess.symbol));
    fitting
        .map(|(index, at, guess)| (index, at, guess.cost))
        .min_by(|one, other| one.2.total_cmp(&other.2))
}

/// Drops the guesses that would put a line's number outside a range. If it is outside, it gets
/// the likeliest that is not, as a doubt. Says whether it is inside in the end.
fn keep_within(line: &mut Line, range: Range<u32>) -> bool {
    let (Kind::Basic(digits), Some(number)) = (line.kind, line.number()) else { return false };
    if range.contains(&number) {
        for index in 0..digits {
            let guesses = line.cells[index]
                .guesses
                .iter()
                .filter(|guess| fits(line, &range, index, guess.symbol));
            line.cells[index].guesses = guesses.copied().collect();
        }
        return true;
    }
    let best = likeliest_within(line, &range);
    if let Some((index, at, _)) = best {
        line.cells[index].guesses[..=at].rotate_right(1);
        line.cells[index].is_unclear = true;
    }
    best.is_some()
}
