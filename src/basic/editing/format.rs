//! Keywords in capitals, and spaces as LIST has them. Names, numbers, labels and escapes stay as written.

use super::document::Document;
use crate::basic::analysis::ParsedLine;
use crate::basic::charset::parameter_count;
use crate::basic::parser::Kind;
use crate::basic::program::lines_in;
use crate::basic::source::Edit;
use crate::basic::text::span_of;

impl Document {
    /// The stored program stays the same to the byte. A listing with errors is left alone.
    pub fn format(&self) -> Vec<Edit> {
        if self.obstacle().is_some() {
            return Vec::new();
        }
        let (lines, program) = (&self.analysis().lines, self.tokenized.listing.as_written());
        let edits = lines.iter().filter_map(|line| Some((line.number, self.formatted(line)?)));
        let mut edits: Vec<(u32, Edit)> = edits.collect();
        edits.sort_by_key(|(_, edit)| edit.span.start);
        // A line that would be read otherwise is left out, and the rest are tried again.
        for _ in 0..2 {
            let kept: Vec<Edit> = edits.iter().map(|(_, edit)| edit.clone()).collect();
            let after = self.edited(&kept).tokenized;
            if after.is_valid() && after.listing.as_written() == program {
                return kept;
            }
            let pairs = lines_in(&program.lines).zip(lines_in(&after.listing.as_written().lines));
            let changed: Vec<u32> = pairs
                .filter(|(old, new)| old.stored != new.stored)
                .map(|(old, _)| old.number.into())
                .collect();
            edits.retain(|(number, _)| changed.binary_search(number).is_err());
        }
        Vec::new()
    }

    /// `None` if it is right already, or is not all on one row.
    fn formatted(&self, line: &ParsedLine) -> Option<Edit> {
        let (text, units) = (self.text(), &line.units);
        let first = units.iter().position(|unit| !unit.is_plain(b' '))?;
        let span = span_of(units, first..units.len());
        let written = text
            .get(span.clone())
            .filter(|written| !written.contains('\n') && !written.starts_with('#'))?;
        let (mut marks, mut at) =
            (line.parsed.marks.iter().filter(|mark| !mark.range.is_empty()).peekable(), first);
        let (mut result, mut copied) = (String::new(), span.start);
        while let Some(unit) = units.get(at) {
            let mark = marks.next_if(|mark| mark.range.start <= at);
            let end = mark
                .map_or(at + 1 + parameter_count(unit.byte), |mark| mark.range.end)
                .clamp(at + 1, units.len());
            let whole = span_of(units, at..end);
            // Several units may come from one escape or one label.
            let piece = text.get(whole.start.max(copied)..whole.end.max(copied))?;
            match mark.map(|mark| mark.kind) {
                Some(Kind::Keyword(keyword)) if !unit.escaped && !piece.starts_with('#') => {
                    keyword.add_to(&mut result)
                }
                Some(Kind::Binary) => result += piece.trim_end(),
                None if unit.is_plain(b' ') => {}
                None if unit.is_plain(b':') => result = result.trim_end().to_owned() + ": ",
                _ => result += piece,
            }
            (at, copied) = (end, whole.end.max(copied));
        }
        if line
            .parsed
            .marks
            .last()
            .is_none_or(|last| last.kind != Kind::Comment || last.range.is_empty())
        {
            result.truncate(result.trim_end().len());
        }
        let is_same = result == written;
        // A number that touches its statement gets a space. Any other gap may be an indent.
        let touches = span.start == line.head.end && line.head.start < span.start;
        (touches || !is_same)
            .then(|| Edit { span, text: if touches { format!(" {result}") } else { result } })
    }
}
