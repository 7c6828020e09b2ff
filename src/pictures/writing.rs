//! Writes lines as the text of a listing, with a mark for each doubt.

use super::choosing::Doubt;
use super::lines::{Kind, Line};
use super::rom::FIRST_UDG;
use super::rows::{Guess, NOTHING, Place, place_of, text_of};
use crate::basic::text::doubts::{ASIDE, QUOTED, UNREAD, doubt_mark};
use crate::basic::{DialectName, Notation, Setting};

const INVERSE_ON: &str = "\\{20}\\{1}";
const INVERSE_OFF: &str = "\\{20}\\{0}";

fn spelt(symbol: char, dialect: DialectName) -> String {
    match symbol {
        NOTHING => String::new(),
        '\\' if dialect != DialectName::Microsoft => "\\\\".into(),
        FIRST_UDG..='Ⓤ' => {
            format!("\\{}", char::from(b'a' + (symbol as u32 - FIRST_UDG as u32) as u8))
        }
        _ => symbol.into(),
    }
}

/// A solid block between inverse characters is taken for an inverse space, which looks the same.
pub fn find_inverse_spaces(line: &mut Line) {
    let is_dark = |guess: Guess| guess.is_inverse || guess.symbol == '█';
    for run in
        line.cells.chunk_by_mut(|one, other| is_dark(one.guesses[0]) && is_dark(other.guesses[0]))
    {
        if run.iter().any(|cell| cell.guesses[0].is_inverse) {
            let blocks =
                run.iter_mut().map(|cell| &mut cell.guesses[0]).filter(|guess| guess.symbol == '█');
            blocks.for_each(|block| (block.symbol, block.is_inverse) = (' ', true));
        }
    }
}

/// For each cell: the codes before it, and its own text.
pub fn pieces(line: &Line, dialect: DialectName) -> Vec<[String; 2]> {
    let mut is_inverse = false;
    let piece = |guess: Guess| {
        let codes = match (std::mem::replace(&mut is_inverse, guess.is_inverse), guess.is_inverse) {
            (false, true) => INVERSE_ON,
            (true, false) => INVERSE_OFF,
            _ => "",
        };
        [codes.into(), spelt(guess.symbol, dialect)]
    };
    line.cells
        .iter()
        .map(|cell| cell.guesses[0])
        .chain([Guess::new(NOTHING, 0.0)])
        .map(piece)
        .collect()
}

/// What its row starts with.
pub fn mark_of(line: &Line) -> &'static str {
    match line.kind {
        Kind::Basic(_) => "",
        Kind::Unread => UNREAD,
        Kind::Aside => ASIDE,
        Kind::Other => "# Not BASIC: ",
    }
}

/// Also gives the place in the pictures of each mark, in order.
pub fn text(lines: &[(Line, Vec<Doubt>)], dialect: DialectName) -> (String, Vec<Place>) {
    let (mut text, mut places) = (String::new(), Vec::new());
    for (line, doubts) in lines {
        let pieces = pieces(line, dialect);
        let part =
            |from: usize, to: usize| pieces[from..to.min(pieces.len())].as_flattened().concat();
        let whole = part(0, pieces.len());
        for &Doubt { index, other } in doubts {
            let [codes, own] = &pieces[index];
            let sides = |reach: usize| {
                (
                    part(index.saturating_sub(reach), index) + codes,
                    part(index + 1, index + 1 + reach),
                )
            };
            let is_first = |(before, after): &(String, String)| {
                whole.find(&format!("{before}{own}{}", after.trim_end()))
                    == Some(part(0, index).len() + codes.len() - before.len())
            };
            let (before, after) = (0..16)
                .map(|doubling| sides(QUOTED << doubling))
                .find(is_first)
                .unwrap_or_else(|| sides(QUOTED));
            let other =
                other.map(|other| spelt(other.symbol, dialect)).filter(|other| other != own);
            text += &(doubt_mark(&before, own, other.as_deref(), &after) + "\n");
            places.push(line.cells[index].place);
        }
        places
            .extend(matches!(line.kind, Kind::Unread | Kind::Aside).then(|| place_of(&line.cells)));
        text += &format!("{}{}\n", mark_of(line), whole.trim_end());
    }
    let is_ambiguous = |(line, _): &(Line, _)| {
        line.number().is_some() && text_of(&line.cells).contains(['{', '\\'])
    };
    let directive = match dialect {
        DialectName::Microsoft | DialectName::Timex => Some(dialect.directive()),
        DialectName::Sinclair => {
            lines.iter().any(is_ambiguous).then(|| Notation::Zmakebas.directive())
        }
    };
    (directive.map(|line| line + "\n").unwrap_or_default() + &text, places)
}
