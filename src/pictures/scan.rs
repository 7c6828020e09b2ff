//! Where each character of a reading is in the pictures, and which have the same shape.

use super::print::{self, Pixels};
use super::reader::Reading;
use super::rows::{Cell, Place, TWINS, UNKNOWN};
use super::writing;
use crate::basic::Span;
use std::collections::BTreeMap;

pub struct ScannedLine {
    /// Its row of the listing.
    pub text: String,
    pub cells: Vec<ScannedCell>,
}

pub struct ScannedCell {
    /// In its line's text.
    pub span: Span,
    pub place: Place,
    /// Cells with the same number were read alike and look alike. So if one is misread, all may be.
    pub likeness: Option<usize>,
}

/// A clear glyph of the ROM's is what it seems, and a 0 is told from an O by its neighbours.
fn may_share_a_mistake(cell: &Cell) -> bool {
    let is_twin = TWINS.iter().any(|twins| twins.contains(cell.symbol()));
    cell.is_unclear || cell.symbol() == UNKNOWN || cell.shape.is_some() && !is_twin
}

pub fn lines(reading: &Reading, shape_of: &dyn Fn(&Cell) -> Option<Pixels>) -> Vec<ScannedLine> {
    let (mut lines, mut sets) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (line, _) in &reading.lines {
        let (mut text, mut cells) = (writing::mark_of(line).to_owned(), Vec::new());
        for (index, [codes, own]) in writing::pieces(line, reading.dialect).iter().enumerate() {
            text += codes;
            let span = text.len()..text.len() + own.len();
            text += own;
            let Some(cell) = line.cells.get(index) else { break };
            if let Some(shape) = shape_of(cell).filter(|_| !cell.is_blank()) {
                let set = sets.entry((cell.symbol(), cell.shape.is_some())).or_default();
                set.push(((lines.len(), cells.len(), may_share_a_mistake(cell)), shape));
            }
            cells.push(ScannedCell { span, place: cell.place, likeness: None });
        }
        lines.push(ScannedLine { text: text.trim_end().into(), cells });
    }
    let sets: Vec<_> = sets.into_values().collect();
    for (number, group) in print::groups(&sets).into_iter().enumerate() {
        for (line, cell, may_share) in group {
            lines[line].cells[cell].likeness = may_share.then_some(number);
        }
    }
    lines
}
