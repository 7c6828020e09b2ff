//! Whether a line of text carries on the one before, as it does where a listing has been wrapped.

use super::shape::{self, Progress, is_blank};
use crate::basic::keyword::Keyword;

/// The widths of screens, printers and mail.
const USUAL_WIDTHS: [usize; 6] = [32, 40, 64, 72, 76, 80];
const NARROWEST: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Wrapping {
    Unknown,
    /// Cut at this column, even inside a word.
    Cut(usize),
    /// Broken at the last space before this column.
    AtWords(usize),
}

pub(super) fn width(line: &str) -> usize {
    line.chars().count()
}

/// The line number, if `line` has one and a statement after it.
pub(super) fn sure_line_number(line: &str) -> Option<u32> {
    let (number, rest) = shape::leading_number(line.trim_start_matches(is_blank))?;
    let rest = rest.trim_start_matches(is_blank);
    (shape::starts_like_statement(rest) || shape::leading_label(rest).is_some()).then_some(number)
}

impl Wrapping {
    /// `lines` run from the first numbered line to the end of the last one's paragraph.
    pub fn of(lines: &[&str]) -> Self {
        let is_content = |line: &str| !line.trim_start_matches(is_blank).is_empty();
        let continues = |line: &str| is_content(line) && sure_line_number(line).is_none();
        let is_code =
            |line: &str| is_content(line) && !line.starts_with('#') && !line.ends_with('\\');
        let broken = lines.windows(2).filter(|pair| is_code(pair[0]) && continues(pair[1]));
        let widths: Vec<usize> = broken.map(|pair| width(pair[0])).collect();
        let numbered =
            lines.iter().filter(|line| sure_line_number(line).is_some()).map(|line| width(line));
        let longest = numbered.max().unwrap_or(0).max(widths.iter().copied().max().unwrap_or(0));
        let full = widths.iter().filter(|&&width| width == longest).count();
        // A cut after a space loses that space to an editor's trimming; a break at words always would.
        let nearly_full = widths.iter().filter(|&&width| width + 1 >= longest).count();
        let is_usual = USUAL_WIDTHS.contains(&longest) || (full >= 2 && longest >= NARROWEST);
        let kept_spaces = lines
            .windows(2)
            .any(|pair| pair[0].ends_with(' ') && width(pair[0]) < longest && continues(pair[1]));
        if is_usual
            && full * 2 >= widths.len()
            && nearly_full * 5 >= widths.len() * 4
            && full > 0
            && !kept_spaces
        {
            Self::Cut(longest)
        } else if longest >= NARROWEST && !widths.is_empty() {
            let usual = USUAL_WIDTHS.into_iter().find(|&usual| usual >= longest);
            usual.map_or(Self::Unknown, |_| Self::AtWords(longest))
        } else {
            Self::Unknown
        }
    }

    /// How many spaces go between the two lines of text, if the second carries on the first.
    pub fn joint(self, seam: &Seam) -> Option<usize> {
        let (room, was_full) = match self {
            Self::Cut(limit) | Self::AtWords(limit) if width(seam.next) <= limit => {
                let room = limit.saturating_sub(width(seam.last));
                let first_word = seam.content().split(is_blank).next().unwrap_or_default();
                // An editor may have trimmed spaces from the end of a line that was cut.
                (
                    room,
                    if self.is_cut() {
                        room <= 1 || seam.so_far.in_string
                    } else {
                        width(first_word) >= room
                    },
                )
            }
            _ => (0, false),
        };
        let is_cut = was_full && (self.is_cut() || room == 0 && self.is_in_long_word(seam));
        let joins = match shape::leading_number(seam.content()) {
            Some((number, rest)) => seam.joins_number(number, rest, was_full, is_cut),
            None => seam.joins_words(was_full, is_cut),
        };
        joins.then_some(if is_cut { room } else { usize::from(!seam.last.ends_with(' ')) })
    }

    /// Breaking at words still cuts a word that is longer than a line.
    fn is_in_long_word(self, seam: &Seam) -> bool {
        let halves = [seam.last.rsplit(is_blank).next(), seam.next.split(is_blank).next()];
        let [before, after] = halves.map(|half| half.map_or(0, width));
        matches!(self, Self::AtWords(limit) if before > 0 && after > 0 && before + after > limit)
    }

    pub fn is_cut(self) -> bool {
        matches!(self, Self::Cut(_))
    }
}

/// The place between two lines of text, the first of which is part of a BASIC line.
pub(super) struct Seam<'a> {
    pub so_far: &'a Progress,
    pub line_number: u32,
    pub last: &'a str,
    pub next: &'a str,
    /// The number of the first sure line after `next`.
    pub later_number: Option<u32>,
}

impl Seam<'_> {
    fn content(&self) -> &str {
        self.next.trim_start_matches(is_blank)
    }

    /// The next text starts with a number, which is most often a new line's.
    fn joins_number(&self, number: u32, rest: &str, was_full: bool, is_cut: bool) -> bool {
        let so_far = self.so_far;
        let is_in_order =
            number > self.line_number && self.later_number.is_none_or(|later| number < later);
        let has_odd_quotes = rest.matches(['"', '“', '”']).count() % 2 == 1;
        if sure_line_number(self.next).is_some() {
            let is_unfinished =
                so_far.in_string || so_far.in_comment && !is_in_order && shape::is_wordy(rest);
            return was_full && is_unfinished && (!is_in_order || has_odd_quotes);
        }
        let could_be_line =
            is_in_order && rest.starts_with(is_blank) && !is_continuation_start(rest);
        match () {
            _ if so_far.in_string => has_odd_quotes || was_full || !could_be_line,
            _ if so_far.in_comment => was_full && !(could_be_line && shape::has_code_signs(rest)),
            _ if could_be_line => rest.trim().is_empty() && (so_far.is_incomplete() || is_cut),
            _ => {
                so_far.is_incomplete()
                    || is_cut
                    || so_far.invites_more() && !shape::is_wordy(rest)
                    || was_full && !shape::is_wordy(rest)
            }
        }
    }

    fn joins_words(&self, was_full: bool, is_cut: bool) -> bool {
        let (so_far, content) = (self.so_far, self.content());
        let is_wordy = shape::is_wordy(content);
        let is_statement = shape::starts_like_statement(content) && !is_wordy;
        let program_goes_on = self.later_number.is_some();
        match () {
            _ if so_far.in_string => true,
            _ if content.starts_with("```") => false,
            _ if content.starts_with('#') => {
                is_cut && !content.starts_with("# ")
                    || so_far.invites_more() && content[1..].starts_with(char::is_numeric)
            }
            _ if so_far.in_comment => {
                is_cut
                    || was_full
                        && program_goes_on
                        && !(is_statement && shape::has_code_signs(content))
            }
            _ if is_cut => {
                program_goes_on
                    || !is_wordy
                    || so_far.is_incomplete()
                    || shape::has_code_signs(content)
            }
            _ if so_far.is_between_statements() => {
                is_statement || was_full && shape::starts_like_statement(content)
            }
            _ if so_far.is_incomplete() => true,
            _ if is_wordy
                || !content.contains(|character: char| {
                    character.is_alphanumeric() || "\");".contains(character)
                }) =>
            {
                false
            }
            _ if is_continuation_start(content) => true,
            _ => {
                so_far.invites_more()
                    && (was_full
                        || !is_statement && (program_goes_on || shape::has_code_signs(content)))
            }
        }
    }
}

/// Whether no line of BASIC would start so.
fn is_continuation_start(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    let is_suffix = |keyword: Keyword| {
        keyword.is_infix_word()
            || matches!(keyword, Keyword::Line | Keyword::Code | Keyword::Screen)
    };
    text.starts_with([':', ';', ',', '(', ')', '+', '-', '*', '/', '^', '=', '<', '>', '\''])
        || shape::leading_keyword(text).is_some_and(is_suffix)
}
