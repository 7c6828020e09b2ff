//! Places as editors count them: in UTF-16 units, and in lines that end with LF, CR or both.

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

pub(super) struct Positions {
    /// The start of the text, and the end of each character that is not ASCII: in bytes, and in units.
    landmarks: Vec<(usize, usize)>,
    /// Each line's start and end, in bytes.
    lines: Vec<(usize, usize)>,
}

impl Positions {
    pub fn of(text: &str) -> Self {
        let (mut landmarks, mut lines, mut units) = (vec![(0, 0)], Vec::new(), 0);
        let mut start = 0;
        for (at, character) in text.char_indices() {
            units += character.len_utf16();
            match character {
                '\n' if text[..at].ends_with('\r') => start = at + 1,
                '\n' | '\r' => lines.push((std::mem::replace(&mut start, at + 1), at)),
                _ if !character.is_ascii() => landmarks.push((at + character.len_utf8(), units)),
                _ => {}
            }
        }
        lines.push((start, text.len()));
        Self { landmarks, lines }
    }

    pub fn units_before(&self, byte: usize) -> usize {
        let (bytes, units) =
            self.landmarks[self.landmarks.partition_point(|each| each.0 <= byte) - 1];
        units + byte - bytes
    }

    /// It may be inside a character, or past the end.
    pub fn bytes_before(&self, unit: usize) -> usize {
        let (bytes, units) =
            self.landmarks[self.landmarks.partition_point(|each| each.1 <= unit) - 1];
        bytes.saturating_add(unit - units)
    }

    pub fn position(&self, byte: usize) -> Position {
        let line = self.lines.partition_point(|&(start, _)| start <= byte) - 1;
        Position {
            line,
            character: self.units_before(byte) - self.units_before(self.lines[line].0),
        }
    }

    /// A place past the end of a line is its end.
    pub fn byte(&self, position: Position) -> usize {
        self.lines.get(position.line).map_or(usize::MAX, |&(start, end)| {
            self.bytes_before(self.units_before(start).saturating_add(position.character)).min(end)
        })
    }
}
