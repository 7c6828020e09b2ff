//! Chooses among each cell's guesses, by habit and by the grammar, and finds what is still in doubt.

use super::language::{Context, Language};
use super::lines::Line;
use super::rom::FIRST_UDG;
use super::rows::{Cell, Guess, NOTHING, TWINS, UNKNOWN, text_of};
use crate::basic::{Cause, DialectName, Severity, Source};
use crate::listing_options::ListingOptions;
use std::cmp::Reverse;

/// A reading that costs less than this more than the chosen one is a doubt.
const DOUBTFUL: f32 = 4.0;
/// Habit can lessen a doubt by no more than this.
const MOST_FROM_HABIT: f32 = 5.0;
/// Nothing that costs more is tried, to mend a line.
const FAR_FETCHED: f32 = 11.0;
const MOST_BETWEEN_TWINS: f32 = 3.5;
/// What dirt is read as.
const SPECKS: &str = ".,:'_";
const BEAM: usize = 12;
const MOST_TRIES: usize = 16;
const MOST_MENDS: usize = 8;
/// The grammar is not asked about a longer line, so that the time stays in proportion.
const LONGEST_LINE: usize = 600;

/// Of a cell, and the reading that it may have in the place of the one it has.
pub struct Doubt {
    pub index: usize,
    pub other: Option<Guess>,
}

/// Whether the dialect's own check accepts a line.
pub fn is_right(line: &str, dialect: DialectName) -> bool {
    mistakes(line, dialect).is_none()
}

/// Of two readings, the lesser is the better: it has fewer mistakes, or the check gets further in it.
type Mistakes = Option<(usize, Reverse<usize>)>;

fn mistakes(line: &str, dialect: DialectName) -> Mistakes {
    let plain = |symbol| match symbol {
        NOTHING => None,
        '\\' | '{' | UNKNOWN => Some('?'),
        _ => Some(symbol),
    };
    let source = Source::new("", &line.chars().filter_map(plain).collect::<String>());
    let diagnostics = match dialect {
        DialectName::Sinclair | DialectName::Timex => {
            ListingOptions::default().tokenize(&source).diagnostics
        }
        DialectName::Microsoft => ListingOptions::default().convert_microsoft(&source).diagnostics,
    };
    let is_mistake = |cause| dialect != DialectName::Microsoft || cause == Cause::Syntax;
    let mut found = diagnostics.sorted();
    found.retain(|each| each.severity == Severity::Error && is_mistake(each.cause));
    Some((found.len(), Reverse(found.first()?.span.start)))
}

/// Puts first, in each cell, the guess that makes the likeliest line.
pub fn choose(line: &mut Line, language: &Language) {
    // For each cell, the paths that end there: the cost, the context, the path before and the guess.
    let mut steps: Vec<Vec<(f32, Context, usize, usize)>> =
        vec![vec![(0.0, Context::default(), 0, 0)]];
    for cell in &line.cells {
        let mut paths: Vec<(f32, Context, usize, usize)> = Vec::new();
        for (before, &(cost, context, ..)) in steps[steps.len() - 1].iter().enumerate() {
            let is_unknown = cell.symbol() == UNKNOWN;
            for (index, guess) in
                cell.guesses.iter().enumerate().take(if is_unknown { 1 } else { usize::MAX })
            {
                let cost = cost + guess.cost + language.cost(context, guess.symbol);
                let path = (cost, context.then(guess.symbol), before, index);
                match paths.iter_mut().find(|other| other.1 == path.1) {
                    Some(other) if other.0 > cost => *other = path,
                    Some(_) => {}
                    None => paths.push(path),
                }
            }
        }
        paths.sort_by(|one, other| one.0.total_cmp(&other.0));
        paths.truncate(BEAM);
        steps.push(paths);
    }
    let ends = steps[steps.len() - 1].iter().map(|path| path.0 + language.cost(path.1, '\n'));
    let mut path =
        ends.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(path, _)| path);
    for (cell, paths) in line.cells.iter_mut().zip(&steps[1..]).rev() {
        cell.guesses[..=paths[path].3].rotate_right(1);
        path = paths[path].2;
    }
}

/// A change of one cell to another of its guesses.
struct Change {
    cell: usize,
    guess: usize,
    /// How much less likely it makes the line.
    cost: f32,
    is_in_text: bool,
}

/// The likeliest first.
fn changes(cells: &[Cell], language: &Language) -> Vec<Change> {
    let (mut changes, mut context) = (Vec::new(), Context::default());
    for (index, cell) in cells.iter().enumerate() {
        let habit = |symbol: char| {
            let after = cells[index + 1..].iter().map(Cell::symbol).chain(['\n']).take(3);
            let step = |(cost, context): (f32, Context), next| {
                (cost + language.cost(context, next), context.then(next))
            };
            [symbol].into_iter().chain(after).fold((0.0, context), step).0
        };
        let (own, usual) =
            (cell.guesses[0], if cell.guesses.len() > 1 { habit(cell.symbol()) } else { 0.0 });
        for (guess, other) in cell.guesses.iter().enumerate().skip(1) {
            let are_twins = cell.shape.is_some()
                && TWINS
                    .iter()
                    .any(|twins| twins.contains(own.symbol) && twins.contains(other.symbol));
            let shape =
                (other.cost - own.cost).min(if are_twins { MOST_BETWEEN_TWINS } else { f32::MAX });
            let cost = shape + (habit(other.symbol) - usual).min(MOST_FROM_HABIT);
            changes.push(Change { cell: index, guess, cost, is_in_text: context.is_text() });
        }
        context = context.then(cell.symbol());
    }
    changes.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    changes
}

/// Where the line ends, if it is right but for a speck or two after a space.
fn end_before_specks(cells: &[Cell], dialect: DialectName) -> Option<usize> {
    let is_speck = |cell: &Cell| cell.is_unclear || SPECKS.contains(cell.symbol());
    let inked = cells.iter().enumerate().rev().filter(|(_, cell)| !cell.is_blank());
    let specks = inked.clone().take_while(|(_, cell)| is_speck(cell)).take(3).count();
    let ends = inked.skip(1).take(specks).map(|(last, _)| last + 1);
    ends.filter(|&end| cells[end].is_blank())
        .find(|&end| is_right(&text_of(&cells[..end]), dialect))
}

/// Mends the line if a likely change gives it fewer mistakes, and gives its doubts in order.
pub fn settle(line: &mut Line, language: &Language, dialect: DialectName) -> Vec<Doubt> {
    let cells = &mut line.cells;
    let mistakes_with = |cells: &[Cell], change: &Change| {
        let symbol = |(index, cell): (usize, &Cell)| {
            cell.guesses[if index == change.cell { change.guess } else { 0 }].symbol
        };
        mistakes(&cells.iter().enumerate().map(symbol).collect::<String>(), dialect)
    };
    let is_judged = cells.len() <= LONGEST_LINE && cells.iter().any(|cell| cell.guesses.len() > 1);
    let mut count = if is_judged { mistakes(&text_of(cells), dialect) } else { None };
    if let Some(end) = count.and_then(|_| end_before_specks(cells, dialect)) {
        cells.truncate(end);
        (count, line.loose_end) = (None, true);
    }
    if let [.., space, last] = &cells[..] {
        line.loose_end |=
            last.shape.is_some() && space.is_blank() && SPECKS.contains(last.symbol());
    }
    let mut doubts: Vec<Doubt> = Vec::new();
    // The line as it was when it last had fewer mistakes, since getting further is no gain in itself.
    let mut kept = (cells.clone(), 0, count);
    while count.is_some() && doubts.len() < MOST_MENDS {
        let likely =
            changes(cells, language).into_iter().take_while(|change| change.cost < FAR_FETCHED);
        let of_code = likely.filter(|change| {
            let guesses = &cells[change.cell].guesses;
            guesses[0].symbol != UNKNOWN
                && (!change.is_in_text
                    || guesses[0].symbol == '"'
                    || guesses[change.guess].symbol == '"')
        });
        let mut tried =
            of_code.take(MOST_TRIES).map(|change| (mistakes_with(cells, &change), change));
        let Some((fewer, change)) = tried.find(|(fewer, _)| *fewer < count) else { break };
        let guesses = &mut cells[change.cell].guesses;
        guesses[..=change.guess].rotate_right(1);
        doubts.push(Doubt { index: change.cell, other: Some(guesses[1]) });
        count = fewer;
        if count.map(|(number, _)| number) < kept.2.map(|(number, _)| number) {
            kept = (cells.clone(), doubts.len(), count);
        }
    }
    doubts.truncate(kept.1);
    (*cells, count) = (kept.0, kept.2);
    for (tries, change) in
        changes(cells, language).iter().take_while(|change| change.cost < DOUBTFUL).enumerate()
    {
        let [own, other] = [0, change.guess].map(|guess| cells[change.cell].guesses[guess]);
        // Outside strings, case and spaces make no difference to the program.
        let is_same = !change.is_in_text
            && (own.symbol.eq_ignore_ascii_case(&other.symbol)
                || [own, other].iter().all(|each| [' ', NOTHING].contains(&each.symbol)));
        let is_ruled_out =
            || is_judged && tries < 2 * MOST_TRIES && mistakes_with(cells, change) > count;
        if !is_same && doubts.iter().all(|doubt| doubt.index != change.cell) && !is_ruled_out() {
            doubts.push(Doubt { index: change.cell, other: Some(other) });
        }
    }
    for (index, cell) in cells.iter().enumerate() {
        let is_loose = line.loose_end && index + 1 == cells.len();
        if (cell.is_unclear || is_loose || cell.symbol() == UNKNOWN)
            && doubts.iter().all(|doubt| doubt.index != index)
        {
            doubts.push(Doubt { index, other: cell.guesses.get(1).copied().filter(|_| !is_loose) });
        }
    }
    doubts.sort_by_key(|doubt| doubt.index);
    doubts
}

/// Artwork can pass for a number and a row of print. That is worth one mark, and not one for each cell.
pub fn is_illegible(line: &Line, doubts: &[Doubt], dialect: DialectName) -> bool {
    doubts.len() > MOST_MENDS
        && 2 * doubts.len() > line.cells.len()
        && !is_right(&text_of(&line.cells), dialect)
}

/// Until a program has run, its UDGs are listed as capitals. So if it has some and none is seen,
/// a word in a string may be them. `known` has those that it is known to define, among other symbols.
pub fn doubt_capitals(lines: &mut [Line], known: &[char]) {
    let udgs = || ('A'..='U').zip(FIRST_UDG..);
    let is_udg = |symbol: char| udgs().any(|(_, udg)| udg == symbol);
    let texts: Vec<String> = lines.iter().map(|line| text_of(&line.cells)).collect();
    let are_known = known.iter().copied().any(is_udg);
    let names_udg = |after: &str| after.chars().nth(1) == Some('"');
    let has_udgs =
        are_known || texts.iter().any(|text| text.split("USR \"").skip(1).any(names_udg));
    if !has_udgs || texts.iter().any(|text| text.contains(is_udg)) {
        return;
    }
    let udg_of = |cell: &Cell| {
        let udg = udgs().find(|(letter, _)| *letter == cell.symbol())?.1;
        (!are_known || known.contains(&udg)).then_some(udg)
    };
    let strings = lines
        .iter_mut()
        .flat_map(|line| line.cells.split_mut(|cell| cell.symbol() == '"').skip(1).step_by(2));
    for word in
        strings.flat_map(|string| string.split_mut(|cell| !cell.symbol().is_ascii_alphabetic()))
    {
        let Some(udgs) = word.iter().map(udg_of).collect::<Option<Vec<char>>>() else { continue };
        // If any letter may be a UDG, only a short word or one letter repeated is worth a doubt.
        if are_known || udgs.len() <= 2 || udgs.iter().all(|&udg| udg == udgs[0]) {
            for (cell, symbol) in word.iter_mut().zip(udgs) {
                cell.guesses.insert(1, Guess { symbol, ..cell.guesses[0] });
                cell.is_unclear = true;
            }
        }
    }
}
