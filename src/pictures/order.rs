//! A listing's numbers rise. That mends some, and sets apart lines that are not the listing's.

use super::lines::{Kind, Line};
use super::rows::{Cell, place_of, text_of};

/// More lines in a row than this are not out of order by chance.
const FEW: usize = 3;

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

/// A mark in the margin may pass for a first digit, or hide one. If just one such reading puts the
/// number in the range, the line gets it, as a doubt. Says whether it did.
fn mend_first_digit(line: &mut Line, range: std::ops::Range<u32>) -> bool {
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

/// Drops the guesses that would put a line's number outside a range. If it is outside, it gets
/// the likeliest that is not, as a doubt. Says whether it is inside in the end.
fn keep_within(line: &mut Line, range: std::ops::Range<u32>) -> bool {
    let (Kind::Basic(digits), Some(number)) = (line.kind, line.number()) else { return false };
    let fits = |line: &Line, index: usize, symbol: char| {
        let symbols = line.cells[..digits]
            .iter()
            .enumerate()
            .map(|(at, cell)| if at == index { symbol } else { cell.symbol() });
        symbols.collect::<String>().parse().is_ok_and(|number| range.contains(&number))
    };
    if range.contains(&number) {
        for index in 0..digits {
            let guesses =
                line.cells[index].guesses.iter().filter(|guess| fits(line, index, guess.symbol));
            line.cells[index].guesses = guesses.copied().collect();
        }
        return true;
    }
    let all = (0..digits).flat_map(|index| {
        line.cells[index].guesses.iter().enumerate().map(move |(at, guess)| (index, at, *guess))
    });
    let best = all
        .filter(|(index, _, guess)| fits(line, *index, guess.symbol))
        .min_by(|one, other| one.2.cost.total_cmp(&other.2.cost));
    if let Some((index, at, _)) = best {
        line.cells[index].guesses[..=at].rotate_right(1);
        line.cells[index].is_unclear = true;
    }
    best.is_some()
}
