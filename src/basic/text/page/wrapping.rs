//! Whether a row carries on the one before, as it does where a listing has been wrapped.
//!
//! A *seam* is the place between two rows. It is *broken* if a line cannot end there, and *full* if
//! the next word would not have fitted in the listing's width. Seams that are both are the evidence
//! that the listing was wrapped.

use super::line::Dialect;
use super::rows::{Row, Style};
use crate::basic::keyword::Keyword;
use crate::basic::text::progress::Progress;
use crate::basic::text::shape::{self, is_blank};

/// The widths of screens, printers and mail.
const USUAL_WIDTHS: [usize; 6] = [32, 40, 64, 72, 76, 80];
const WIDTHS: std::ops::RangeInclusive<usize> = 24..=136;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Method {
    /// Nothing shows which of the others it was.
    #[default]
    Unknown,
    /// Cut at the last column, even inside a word.
    Cut,
    /// Broken at the last space that fits.
    AtWords,
}

#[derive(Default)]
pub(super) struct Wrapping {
    /// Of the longest row of BASIC.
    width: usize,
    method: Method,
    /// The first row of each seam that is broken and full.
    evidence: Vec<usize>,
}

pub(super) struct Seam<'a> {
    /// The index of `last`.
    pub index: usize,
    /// The line's first row.
    pub first: &'a Row<'a>,
    pub last: &'a Row<'a>,
    pub next: &'a Row<'a>,
    /// The line up to the seam.
    pub so_far: &'a Progress,
    /// Whether `next` starts with a number that fits the listing's order.
    pub next_fits: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Apart,
    Joined {
        /// How many go between the rows.
        spaces: usize,
        /// Whether spaces that start the next row are part of the line.
        keeps_indent: bool,
        /// Whether a string may have had more spaces there.
        may_have_lost_spaces: bool,
    },
    /// It may be the rest of the line, or something of its own.
    RestOrNot,
    /// It is the rest of a string, which may or may not have had a space there.
    SpaceOrNot,
}

impl Seam<'_> {
    /// Whether the line cannot end here.
    fn is_unfinished(&self) -> bool {
        let is_one_valid_row = std::ptr::eq(self.first, self.last) && self.first.is_valid;
        self.so_far.is_incomplete() && !is_one_valid_row
    }

    fn ends_with_colon(&self) -> bool {
        self.so_far.is_between_statements() && self.so_far.invites_more()
    }

    /// The halves of the word that the seam runs through, if it has no space.
    fn halves(&self) -> (&str, &str) {
        let is_apart = |character: char| !character.is_ascii_alphanumeric() && character != '$';
        let before = self.last.text.rsplit(is_apart).next().unwrap_or_default();
        (before, self.next.text.split(is_apart).next().unwrap_or_default())
    }

    fn splits_keyword(&self) -> bool {
        let (before, after) = self.halves();
        let is_word = |half: &str| {
            half.is_empty()
                || Keyword::named(half).is_some()
                || ["GO", "DEF"].contains(&&*half.to_ascii_uppercase())
        };
        !self.so_far.in_string
            && !self.so_far.in_comment
            && !is_word(before)
            && !after.is_empty()
            && Keyword::named(&format!("{before}{after}")).is_some()
    }

    fn is_broken(&self, style: &Style, dialect: &dyn Dialect) -> bool {
        let next = self.next.content;
        if self.so_far.in_comment {
            return false;
        } else if self.so_far.in_string {
            return self.is_unfinished();
        }
        let is_code =
            style.could_be_code(next) || dialect.starts_statement(next) && !shape::is_wordy(next);
        self.splits_keyword()
            || is_code
                && (self.is_unfinished()
                    || shape::starts_like_continuation(next)
                    || self.ends_with_colon() && dialect.starts_statement(next))
    }
}

impl Wrapping {
    /// `gap` is 2 where a page has a blank row after every row, and otherwise 1.
    pub fn of(rows: &[Row], gap: usize, style: &Style, dialect: &dyn Dialect) -> Self {
        let (mut broken, mut width) = (Vec::new(), 0);
        for (start, first) in rows.iter().enumerate().filter(|(_, row)| row.is_sure) {
            let mut so_far = Progress::default();
            width = width.max(first.width());
            for index in (start..rows.len()).step_by(gap) {
                let last = &rows[index];
                let is_candidate =
                    |next: &&Row| !next.is_empty() && !next.is_sure && !last.text.ends_with('\\');
                let Some(next) = rows.get(index + gap).filter(is_candidate) else { break };
                so_far.take_text(if index == start {
                    first.number.map_or("", |(_, code)| code)
                } else {
                    last.text
                });
                let seam = Seam { index, first, last, next, so_far: &so_far, next_fits: false };
                if seam.is_broken(style, dialect) && (next.number.is_none() || seam.is_unfinished())
                {
                    width = width.max(last.width()).max(next.width());
                    broken.push((index, so_far.in_string, seam.splits_keyword()));
                }
            }
        }
        let mut wrapping = Self { width, ..Self::default() };
        let (mut exact, mut short, mut is_cut) = (0, 0, false);
        for &(index, in_string, splits_keyword) in broken.iter().filter(|_| WIDTHS.contains(&width))
        {
            let (last, next) = (&rows[index], &rows[index + gap]);
            if wrapping.is_full(last, next) {
                wrapping.evidence.push(index);
                exact += usize::from(last.width() == width);
                // An editor may have trimmed the spaces from a row that was cut.
                let room = width - last.width();
                short +=
                    usize::from(room > 0 && last.text.ends_with(' ') || room > 1 && !in_string);
                is_cut |= splits_keyword && room == 0;
            }
        }
        let is_too_regular = exact >= if USUAL_WIDTHS.contains(&width) { 2 } else { 3 };
        wrapping.method = if short > 0 || exact == 0 {
            Method::AtWords
        } else if is_cut || is_too_regular && exact * 2 > wrapping.evidence.len() {
            Method::Cut
        } else {
            Method::Unknown
        };
        wrapping
    }

    pub fn is_cut_at(&self, row: &Row) -> bool {
        self.method == Method::Cut && row.width() == self.width
    }

    /// Whether the next row's first word would not have fitted. `fold -s` counts its space too.
    fn is_full(&self, last: &Row, next: &Row) -> bool {
        let word = next.content.split(is_blank).next().unwrap_or_default();
        let indent =
            if last.text.ends_with(' ') { next.width() - next.content.chars().count() } else { 0 };
        next.width() <= self.width
            && last.width() + 1 + indent + word.chars().count()
                > self.width - usize::from(!last.text.ends_with(' ') && self.method != Method::Cut)
    }

    pub fn verdict(&self, seam: &Seam, style: &Style, dialect: &dyn Dialect) -> Verdict {
        let is_shown_elsewhere = self.evidence.iter().any(|&index| index != seam.index);
        let is_full = match self.method {
            Method::Cut => seam.last.width() + 1 >= self.width || seam.so_far.in_string,
            _ => self.is_full(seam.last, seam.next),
        } && WIDTHS.contains(&self.width);
        let carries_on = match seam.next.number {
            Some((_, rest)) => {
                self.number_carries_on(seam, rest, is_full && is_shown_elsewhere, is_full, dialect)
            }
            None if is_full && is_shown_elsewhere => words_carry_on(seam, style, dialect),
            None => self.carries_on_unshown(seam, is_full, style, dialect),
        };
        match carries_on {
            Some(true) => self.joint(seam, is_full),
            Some(false) => Verdict::Apart,
            None => Verdict::RestOrNot,
        }
    }

    /// A row that starts with a number is most often a new line. `None` if it may be either.
    fn number_carries_on(
        &self,
        seam: &Seam,
        rest: &str,
        is_wrapped: bool,
        is_full: bool,
        dialect: &dyn Dialect,
    ) -> Option<bool> {
        let (so_far, is_bare) = (seam.so_far, rest.trim().is_empty());
        let is_cut = is_wrapped && self.is_cut_at(seam.last);
        if so_far.in_string && seam.is_unfinished() {
            let closes_string = rest.matches(['"', '“', '”']).count() % 2 == 1;
            let is_line = seam.next_fits
                && (seam.next.is_valid || seam.next.is_sure && !closes_string || !is_wrapped);
            return Some(is_full && !is_line && (is_wrapped || !seam.next.is_sure));
        } else if so_far.in_comment {
            return Some(is_wrapped && !seam.next_fits && !seam.next.is_sure);
        } else if seam.next.is_sure {
            // `GO TO 1` and `00: PRINT` are valid lines, but no listing has them in that order.
            let follows_on = is_wrapped
                && rest.starts_with(':')
                && (seam.is_unfinished() || is_cut || so_far.invites_more());
            return if follows_on && seam.next_fits && !seam.is_unfinished() {
                None
            } else {
                Some(follows_on)
            };
        }
        let is_rest =
            is_bare || !rest.starts_with(is_blank) || shape::starts_like_continuation(rest);
        let starts_line = shape::starts_like_typo(rest) && !shape::starts_like_continuation(rest);
        let has_room_for_it = seam.is_unfinished() || is_cut || so_far.invites_more();
        let follows_wrap = is_wrapped && (has_room_for_it || !seam.next_fits);
        let follows_full_row = is_full && seam.is_unfinished() && !seam.next_fits;
        if is_rest && !starts_line && (follows_wrap || follows_full_row) {
            Some(true)
        } else if is_bare
            && has_room_for_it
            && !seam.ends_with_colon()
            && !dialect.keeps_wrong_lines()
        {
            None
        } else {
            Some(false)
        }
    }

    /// With no sign of wrapping elsewhere, rows are joined only where nothing else makes sense.
    fn carries_on_unshown(
        &self,
        seam: &Seam,
        is_full: bool,
        style: &Style,
        dialect: &dyn Dialect,
    ) -> Option<bool> {
        let indent = |row: &Row| row.text.len() - row.content.len();
        let is_indented = indent(seam.next) > indent(seam.first);
        if seam.so_far.in_comment {
            Some(false)
        } else if seam.so_far.in_string {
            Some(is_full && seam.is_unfinished())
        } else if !seam.is_broken(style, dialect) {
            let could_follow = seam.so_far.invites_more()
                && style.could_be_code(seam.next.content)
                && !dialect.starts_statement(seam.next.content);
            (!could_follow).then_some(false)
        } else if seam.is_unfinished() || seam.splits_keyword() {
            (is_full || is_indented).then_some(true)
        } else {
            // After IF, it matters whether the next row is part of the line or has lost its number.
            let is_harmless = !(seam.ends_with_colon() && seam.so_far.has_condition());
            (is_full && is_harmless || is_indented).then_some(true)
        }
    }

    fn joint(&self, seam: &Seam, is_full: bool) -> Verdict {
        let (last, next, in_string) = (seam.last, seam.next, seam.so_far.in_string);
        let room = self.width.saturating_sub(last.width());
        let joined = |spaces, keeps_indent| Verdict::Joined {
            spaces,
            keeps_indent,
            may_have_lost_spaces: false,
        };
        // Breaking at words still cuts a word that is longer than a row.
        let word_lengths = [last.text.rsplit(is_blank).next(), next.text.split(is_blank).next()]
            .map(|half| half.map_or(0, str::len));
        let is_long_word = room == 0
            && !word_lengths.contains(&0)
            && word_lengths[0] + word_lengths[1] > self.width;
        let (before, after) = seam.halves();
        let splits_number = room == 0
            && !in_string
            && [before, after].iter().all(|half| half.parse::<u32>().is_ok());
        if is_full && self.method == Method::Cut {
            joined(room, true)
        } else if last.text.ends_with(' ') {
            joined(0, in_string)
        } else if is_long_word || seam.splits_keyword() || splits_number {
            joined(0, true)
        } else if !in_string {
            joined(1, false)
        } else if room == 0 && self.method == Method::Unknown {
            if next.text.starts_with(' ') { joined(0, true) } else { Verdict::SpaceOrNot }
        } else {
            Verdict::Joined { spaces: 1, keeps_indent: false, may_have_lost_spaces: true }
        }
    }
}

/// At a full seam of a listing that is known to be wrapped. `None` if it may be either.
fn words_carry_on(seam: &Seam, style: &Style, dialect: &dyn Dialect) -> Option<bool> {
    let next = seam.next.content;
    if seam.so_far.in_comment {
        let own_case = seam.first.number.is_some_and(|(_, code)| shape::starts_in_capitals(code));
        let is_statement = dialect.starts_statement(next)
            && dialect.is_valid(next)
            && shape::starts_in_capitals(next) == own_case;
        return (!is_statement || !style.could_be_code(next)).then_some(true);
    }
    let is_prose =
        shape::is_wordy(next) && !style.could_be_code(next) && !shape::has_code_signs(next);
    Some(seam.is_unfinished() || !(is_prose || next.starts_with("# ") || next.starts_with("```")))
}
