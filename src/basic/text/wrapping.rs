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
        let is_code = |line: &str| is_content(line) && !line.starts_with('#') && !line.ends_with('\\');
        let broken = lines.windows(2).filter(|pair| is_code(pair[0]) && continues(pair[1]));
        let widths: Vec<usize> = broken.map(|pair| width(pair[0])).collect();
        let numbered = lines.iter().filter(|line| sure_line_number(line).is_some()).map(|line| width(line));
        let longest = numbered.max().unwrap_or(0).max(widths.iter().copied().max().unwrap_or(0));
        let full = widths.iter().filter(|&&width| width == longest).count();
        // A cut after a space loses that space to an editor's trimming; a break at words always would.
        let nearly_full = widths.iter().filter(|&&width| width + 1 >= longest).count();
        let is_usual = USUAL_WIDTHS.contains(&longest) || (full >= 2 && longest >= NARROWEST);
        let kept_spaces = lines.windows(2).any(|pair| pair[0].ends_with(' ') && width(pair[0]) < longest && continues(pair[1]));
        if is_usual && full * 2 >= widths.len() && nearly_full * 5 >= widths.len() * 4 && full > 0 && !kept_spaces {
            Self::Cut(longest)
        } else if longest >= NARROWEST && !widths.is_empty() {
            let usual = USUAL_WIDTHS.into_iter().find(|&usual| usual >= longest);
            usual.map_or(Self::Unknown, |_| Self::AtWords(longest))
        } else {
            Self::Unknown
        }
    }

    /// How many spaces go between the two, if `next` carries on the BASIC line that ends in `last`.
    pub fn joint(self, so_far: &Progress, number: u32, last: &str, next: &str, program_goes_on: bool) -> Option<usize> {
        let content = next.trim_start_matches(is_blank);
        let room = match self {
            Self::Unknown => usize::MAX,
            Self::Cut(limit) | Self::AtWords(limit) => limit.saturating_sub(width(last)),
        };
        let first_word = content.split(is_blank).next().unwrap_or_default();
        let was_full = match self {
            Self::Unknown => false,
            Self::Cut(limit) => (room == 0 || (room == 1 && !last.ends_with(' '))) && width(next) <= limit,
            Self::AtWords(limit) => width(first_word) >= room && width(next) <= limit,
        };
        let closes_string = so_far.in_string && content.matches(['"', '“', '”']).count() % 2 == 1;
        let joins = match (sure_line_number(next), shape::leading_number(content)) {
            (Some(following), _) => was_full && closes_string && (following <= number || shape::is_wordy(content) || !content.contains([':', '=', ';']) && content.trim_end().ends_with('"') && !is_string_statement(content)),
            (None, Some((following, rest))) => {
                let is_own_line = following > number && (rest.starts_with(is_blank) || rest.is_empty());
                let goes_on = so_far.in_string && closes_string || !so_far.in_string && so_far.is_incomplete();
                goes_on || is_continuation_start(rest) && was_full || !is_own_line && (was_full || so_far.invites_more())
                    || was_full && (so_far.in_string || matches!(self, Self::Cut(_)) && !looks_like_own_line(rest))
            }
            _ if so_far.in_string => true,
            _ if content.starts_with("```") => false,
            _ if content.starts_with('#') => was_full && matches!(self, Self::Cut(_)) && !shape::is_wordy(content),
            _ if so_far.in_comment => was_full && (program_goes_on || matches!(self, Self::Cut(_))) && !is_unnumbered_code(self, content),
            _ if was_full && matches!(self, Self::Cut(_)) => program_goes_on || !is_sentence(content),
            _ if so_far.is_between_statements() => shape::starts_like_statement(content) || so_far.is_incomplete(),
            _ if so_far.is_incomplete() => true,
            _ => {
                let is_fragment = !shape::is_wordy(content) && !shape::starts_like_statement(content) && content.contains(char::is_alphanumeric);
                is_fragment && (is_continuation_start(content) || so_far.invites_more() && (was_full || program_goes_on || shape::has_code_signs(content)))
            }
        };
        joins.then(|| match self {
            Self::Cut(_) if was_full || so_far.in_string => room,
            _ => usize::from(!last.ends_with(' ')),
        })
    }
}

/// Such as `20 PRINT "`, where the quote opens a string and does not close one.
fn is_string_statement(line: &str) -> bool {
    line.trim_end().strip_suffix('"').is_some_and(|before| before.ends_with(' '))
}

fn looks_like_own_line(after_number: &str) -> bool {
    shape::starts_like_typo(after_number) && shape::leading_keyword(after_number).is_none()
}

fn is_unnumbered_code(wrapping: Wrapping, line: &str) -> bool {
    !matches!(wrapping, Wrapping::Cut(_)) && shape::starts_like_statement(line) && shape::has_code_signs(line) && !shape::is_wordy(line)
}

fn is_sentence(line: &str) -> bool {
    shape::is_wordy(line) && !shape::has_code_signs(line) && !line.to_ascii_uppercase().contains("REM")
}

/// Whether no line of BASIC or of prose would start so.
fn is_continuation_start(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    text.starts_with([':', ';', ',', ')', '+', '-', '*', '/', '^', '=', '<', '>', '\'']) || shape::leading_keyword(text).is_some_and(Keyword::is_infix_word)
}
