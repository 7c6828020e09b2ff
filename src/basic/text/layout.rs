//! Finds the lines of BASIC in a text, joins those that were wrapped, and passes over the rest.

use super::directives::{Directives, bytes_after, directive};
use super::shape::{self, Progress, is_blank};
use super::source::Source;
use super::wrapping::{Seam, Wrapping, sure_line_number};
use crate::basic::diagnostic::{Diagnostic, Diagnostics, Severity, Span};
use crate::basic::keyword::Keyword;

pub(in crate::basic) struct Piece {
    pub span: Span,
    /// Spaces that wrapping took away.
    pub spaces_after: usize,
}

pub(in crate::basic) enum Content {
    Basic(Vec<Piece>),
    Bytes(Vec<u8>),
}

pub(in crate::basic) struct TextLine {
    /// The line number as written, or else the start of the line.
    pub head: Span,
    pub number: Option<u32>,
    /// In a listing with labels, `900+5` also sets the step.
    pub step: Option<u32>,
    pub label: Option<Span>,
    pub content: Content,
}

#[derive(Default)]
pub(in crate::basic) struct Layout {
    pub lines: Vec<TextLine>,
    pub directives: Directives,
    pub uses_labels: bool,
}

struct Reader<'a> {
    source: &'a Source,
    spans: Vec<Span>,
    texts: Vec<&'a str>,
    /// For each line of text, the next one from there on that is surely BASIC, and its number.
    next_sure: Vec<Option<(usize, u32)>>,
    wrapping: Wrapping,
    layout: Layout,
    /// The line of text that the last BASIC line ended on, if no prose has come since.
    last_basic: Option<usize>,
    skipped: Option<(usize, usize)>,
    diagnostics: &'a mut Diagnostics,
}

pub(in crate::basic) fn lay_out(
    source: &Source,
    labels: bool,
    diagnostics: &mut Diagnostics,
) -> Layout {
    let spans: Vec<Span> = source.line_spans().collect();
    let texts: Vec<&str> = spans.iter().map(|span| &source.text()[span.clone()]).collect();
    let next_sure = sure_lines(&texts);
    let contents = || {
        texts.iter().map(|text| text.trim_start_matches(is_blank)).filter(|text| !text.is_empty())
    };
    let first_is_statement = contents()
        .find(|text| !text.starts_with('#'))
        .is_some_and(|text| shape::starts_like_statement(text) && !shape::is_wordy(text));
    let has_no_numbers = contents().all(|text| shape::leading_number(text).is_none());
    let defines_label =
        |text| shape::leading_label(text).is_some_and(|(_, rest)| !shape::is_wordy(rest));
    let uses_labels = labels
        || contents().any(defines_label)
        || first_is_statement && (has_no_numbers || next_sure[0].is_none());
    let wrapping = match next_sure[0] {
        Some((first, _)) if !uses_labels => {
            let last = next_sure.iter().rposition(Option::is_some).unwrap_or(first);
            let paragraph = texts[last..].iter().take_while(|text| !text.trim().is_empty()).count();
            Wrapping::of(&texts[first..last + paragraph])
        }
        _ => Wrapping::Unknown,
    };
    let layout = Layout { uses_labels, ..Layout::default() };
    let mut reader = Reader {
        source,
        spans,
        texts,
        next_sure,
        wrapping,
        layout,
        last_basic: None,
        skipped: None,
        diagnostics,
    };
    let mut index = 0;
    while index < reader.texts.len() {
        index = reader.read_line(index) + 1;
    }
    reader.report_skipped();
    reader.layout
}

/// A sentence that starts with a number and a keyword, among other prose, is not BASIC.
fn sure_lines(texts: &[&str]) -> Vec<Option<(usize, u32)>> {
    let filled: Vec<usize> =
        (0..texts.len()).filter(|&index| !texts[index].trim().is_empty()).collect();
    let numbers: Vec<Option<u32>> =
        filled.iter().map(|&index| sure_line_number(texts[index])).collect();
    let is_only_line = numbers.iter().flatten().count() == 1;
    let mut next_sure = vec![None; texts.len() + 1];
    for (place, &index) in filled.iter().enumerate() {
        let (before, after) = (
            place.checked_sub(1).and_then(|place| numbers[place]),
            numbers.get(place + 1).copied().flatten(),
        );
        let is_sentence = || shape::is_wordy(texts[index]) && !shape::has_code_signs(texts[index]);
        let is_prose = before.is_none() && after.is_none() && !is_only_line && is_sentence();
        next_sure[index] = numbers[place].filter(|_| !is_prose).map(|number| (index, number));
    }
    for index in (0..texts.len()).rev() {
        next_sure[index] = next_sure[index].or(next_sure[index + 1]);
    }
    next_sure
}

impl<'a> Reader<'a> {
    /// Gives the last line of text that was used.
    fn read_line(&mut self, index: usize) -> usize {
        let text = self.texts[index].trim_start_matches(is_blank);
        let span = self.tail(index, text);
        if let Some(bytes) = bytes_after(directive::BYTES, text) {
            let content = Content::Bytes(bytes);
            self.layout.lines.push(TextLine {
                head: span,
                number: None,
                step: None,
                label: None,
                content,
            });
        } else if self.layout.directives.take(text, span.clone())
            || text.is_empty()
            || text.starts_with('#')
        {
        } else if self.layout.uses_labels || self.is_numbered_line(index, text) {
            self.report_skipped();
            let last = self.read_basic(index, text);
            self.last_basic = Some(last);
            return last;
        } else if self.is_unnumbered_basic(index, text) {
            let error = Diagnostic::error(span, "this looks like BASIC, but it has no line number");
            self.diagnostics.push(
                error.hint("number it, or end the line before with a backslash to join the two"),
            );
        } else if let Some(line) = self.line_after_other_text(index, text) {
            let message = "a line of BASIC seems to start here, after other text";
            let error = Diagnostic::error(self.tail(index, line), message);
            self.diagnostics.push(error.hint("remove what comes before its number"));
        } else {
            self.skipped = Some((self.skipped.map_or(index, |(first, _)| first), index));
            self.last_basic = None;
        }
        index
    }

    /// Where `rest`, which ends a line of text, stands.
    fn tail(&self, index: usize, rest: &str) -> Span {
        self.spans[index].end - rest.len()..self.spans[index].end
    }

    fn last_number(&self) -> Option<u32> {
        self.layout.lines.last()?.number
    }

    /// A line with a mistake must not pass for prose, and "3 Blind Mice" must not pass for a line.
    fn is_numbered_line(&self, index: usize, text: &str) -> bool {
        let Some((number, rest)) = shape::leading_number(text) else { return false };
        let next = self.next_sure[index];
        if next.is_some_and(|(sure, _)| sure == index) {
            return true;
        }
        let is_wordy = shape::is_wordy(rest);
        if let Some(item) = rest.strip_prefix(['.', ')']) {
            return !is_wordy && shape::has_code_signs(item) && shape::starts_like_statement(item);
        }
        if shape::has_code_signs(rest) && !is_wordy {
            return true;
        }
        let stands_apart =
            rest.is_empty() || rest.starts_with(is_blank) || rest.starts_with([':', '?']);
        let is_in_order = self.last_number().is_none_or(|last| last < number)
            && next.is_none_or(|(_, next)| number < next);
        if self.last_basic.is_some() && next.is_some() {
            return !is_wordy || stands_apart && is_in_order;
        }
        let follows_directly = self.last_basic.is_some_and(|last| last + 1 == index);
        let is_alone = self.next_sure[0].is_none();
        let leads_in = self
            .texts
            .get(index + 1)
            .is_some_and(|text| shape::leading_number(text.trim_start()).is_some())
            && next.is_some();
        let is_beside = self.last_basic.is_some() || leads_in || is_alone;
        let could_be_basic = !shape::is_title(rest)
            && (!is_wordy
                || rest.contains(|character: char| character.is_ascii_digit())
                || is_alone);
        stands_apart
            && is_in_order
            && (follows_directly
                || is_beside && (could_be_basic || shape::starts_like_typo(rest) && !is_wordy))
    }

    /// A heading or a tag may have run into the first line.
    fn line_after_other_text(&self, index: usize, text: &'a str) -> Option<&'a str> {
        const LONGEST_LEAD: usize = 80;
        let (_, next) = self.next_sure[index].filter(|&(sure, _)| sure == index + 1)?;
        let gaps =
            text.char_indices().take(LONGEST_LEAD).filter(|(_, each)| !each.is_alphanumeric());
        gaps.map(|(at, gap)| text[at + gap.len_utf8()..].trim_start()).find(|rest| {
            sure_line_number(rest).is_some_and(|number| number < next) && !shape::is_wordy(rest)
        })
    }

    /// Code is never skipped as prose, but the commands that people add after a listing are.
    fn is_unnumbered_basic(&self, index: usize, text: &str) -> bool {
        let is_within = self.last_basic.is_some() && self.next_sure[index].is_some();
        let is_beside = self.last_basic.is_some_and(|last| last + 1 == index)
            || self.next_sure[index].is_some_and(|(sure, _)| sure == index + 1);
        let is_command = matches!(
            shape::leading_keyword(text),
            Some(Keyword::Run | Keyword::List | Keyword::Save | Keyword::New | Keyword::Load)
        );
        let has_operands = shape::has_code_signs(text)
            || text.contains(|character: char| character.is_ascii_digit());
        let is_statement = shape::starts_like_statement(text);
        !shape::is_wordy(text)
            && match is_within {
                true => {
                    is_statement
                        || shape::has_code_signs(text) && text.contains(char::is_alphanumeric)
                }
                false => {
                    is_beside
                        && is_statement
                        && !is_command
                        && (has_operands || self.last_basic.is_some())
                }
            }
    }

    fn read_basic(&mut self, first: usize, text: &'a str) -> usize {
        let (number, mut rest) =
            shape::leading_number(text).map_or((None, text), |(number, rest)| (Some(number), rest));
        let start = self.tail(first, text).start;
        let head = start..start + (text.len() - rest.len()).max(1);
        let step = rest
            .strip_prefix('+')
            .and_then(shape::leading_number)
            .filter(|_| self.layout.uses_labels && number.is_some());
        rest = step.map_or(rest, |(_, rest)| rest).trim_start_matches(is_blank);
        let label = shape::leading_label(rest).map(|(name, after)| {
            let start = self.tail(first, rest).start + 1;
            rest = after;
            start..start + name.len()
        });
        let (pieces, last) = self.gather_pieces(first, rest, number.unwrap_or(0));
        let content = Content::Basic(pieces);
        self.layout.lines.push(TextLine {
            head,
            number,
            step: step.map(|(step, _)| step),
            label,
            content,
        });
        last
    }

    fn gather_pieces(
        &mut self,
        mut index: usize,
        mut text: &'a str,
        number: u32,
    ) -> (Vec<Piece>, usize) {
        let (mut pieces, mut so_far) = (Vec::new(), Progress::default());
        loop {
            let mut span = self.tail(index, text);
            let continued = self.before_continuation_mark(text, &so_far);
            so_far.take_text(continued.unwrap_or(text));
            let joint = match continued {
                Some(kept) if self.continues_after_backslash(index, number, &so_far) => {
                    span.end = span.start + kept.len();
                    Some((index + 1, 0))
                }
                _ => self.wrapped_part(index, number, &so_far),
            };
            let spaces_after = joint.map_or(0, |(_, spaces)| spaces);
            pieces.push(Piece { span, spaces_after });
            let Some((next, _)) = joint else { return (pieces, index) };
            so_far.take_text(&" ".repeat(spaces_after));
            // Wrapping that leaves spaces at the end of a line takes none from the start of the next.
            let keeps_spaces = so_far.in_string && text.ends_with(' ');
            let is_exact = continued.is_some() || self.wrapping.is_cut() || keeps_spaces;
            (index, text) = (
                next,
                if is_exact {
                    self.texts[next]
                } else {
                    self.texts[next].trim_start_matches(is_blank)
                },
            );
        }
    }

    /// The text before a backslash that ends it. Spaces after the backslash do not count in code.
    fn before_continuation_mark(&self, text: &'a str, so_far: &Progress) -> Option<&'a str> {
        let trimmed = text.trim_end_matches(is_blank);
        let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
        let before = trimmed.strip_suffix('\\').filter(|_| backslashes % 2 == 1)?;
        let mut progress = so_far.clone();
        progress.take_text(before);
        (trimmed.len() == text.len() || !(progress.in_string || progress.in_comment))
            .then_some(before)
    }

    /// A backslash before a new line is a blank block graphic whose spaces were trimmed.
    fn continues_after_backslash(&self, index: usize, number: u32, so_far: &Progress) -> bool {
        let is_cut_escape = matches!(self.wrapping, Wrapping::Cut(width) if width == super::wrapping::width(self.texts[index]));
        self.texts.get(index + 1).is_some_and(|next| {
            let is_new_line = sure_line_number(next).is_some_and(|next| next > number);
            !is_cut_escape && (so_far.in_string || !is_new_line)
        })
    }

    /// The line of text that carries on from `index`, and the spaces between them.
    fn wrapped_part(&self, index: usize, number: u32, so_far: &Progress) -> Option<(usize, usize)> {
        if self.layout.uses_labels {
            return None;
        }
        let is_empty = |index: usize| {
            self.texts.get(index).is_some_and(|text| text.trim_start_matches(is_blank).is_empty())
        };
        if let Wrapping::Cut(width) = self.wrapping
            && so_far.in_string
            && self
                .texts
                .get(index + 1)
                .is_some_and(|text| text.len() == width && text.trim().is_empty())
        {
            return Some((index + 1, 0));
        }
        // Some pages put a blank line after every line.
        let is_unfinished = so_far.is_incomplete() || so_far.invites_more();
        let next = index + 1 + usize::from(is_empty(index + 1) && is_unfinished);
        let text = self.texts.get(next).filter(|_| !is_empty(next))?;
        let later_number = self.next_sure[next + 1].map(|(_, number)| number);
        let seam =
            Seam { so_far, line_number: number, last: self.texts[index], next: text, later_number };
        Some((next, self.wrapping.joint(&seam)?))
    }

    fn report_skipped(&mut self) {
        let Some((first, last)) = self.skipped.take() else { return };
        const SHOWN: usize = 40;
        let text = self.texts[first].trim();
        let opening: String =
            text.chars().take(SHOWN).chain((text.chars().count() > SHOWN).then_some('…')).collect();
        let (first_line, last_line) = (self.source.line_at(self.spans[first].start), last + 1);
        let lines = if first == last {
            format!("line {first_line}")
        } else {
            format!("lines {first_line} to {last_line}")
        };
        let message = format!("skipped {lines} of the text as not BASIC: \"{opening}\"");
        self.diagnostics.push(Diagnostic::new(Severity::Note, self.spans[first].clone(), message));
    }
}
