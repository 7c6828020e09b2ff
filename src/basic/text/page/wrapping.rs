//! Whether a row carries on the one before, as it does where a listing has been wrapped.
//!
//! A seam is *broken* if a line cannot end there, and *full* if the next word would not have fitted
//! in the listing's width. A row *hangs* if it is indented past the line numbers. Full seams that are
//! broken, or whose next row hangs, are the evidence that the listing was wrapped.

use super::layout::{Certainty, Gap, Layout, Layouts, Widest};
use super::line::Grammar;
use super::rows::{Row, Style};
use super::seam::Seam;
use crate::basic::text::doubts;
use crate::basic::text::progress::Progress;
use crate::basic::text::shape::{self, is_blank};

/// More seams would only repeat what these show.
const MOST_SEAMS: usize = 2000;

pub(super) struct Wrapping<'a> {
    style: &'a Style,
    layouts: Layouts,
    /// The least indent of a line.
    margin: usize,
    /// The index of each seam that is evidence.
    evidence: Vec<usize>,
}

pub(super) enum Verdict {
    Apart,
    /// With this many spaces between the rows.
    Joined(usize, Certainty),
    /// It may be the rest of the line, or something of its own.
    RestOrNot,
}

/// What the layout says of one seam.
#[derive(Clone, Copy)]
struct Signs {
    is_full: bool,
    /// Whether another seam shows that the listing was wrapped.
    is_shown: bool,
    /// Whether the row was cut at the last column.
    is_cut: bool,
    hangs: bool,
}

impl Signs {
    fn is_wrapped(self) -> bool {
        self.is_full && self.is_shown
    }
}

/// The seams of the line that starts in row `start`, up to a blank row or the next line.
/// Gives the index of the row after them.
fn walk_line(rows: &[Row], start: usize, step: usize, mut visit: impl FnMut(&Seam)) -> usize {
    let (first, mut so_far) = (&rows[start], Progress::default());
    so_far.take_text(first.code());
    let mut index = start;
    while let Some(next) = rows.get(index + step).filter(|next| !next.is_empty()) {
        let seam =
            Seam { index, first, last: &rows[index], next, so_far: &so_far, next_fits: false };
        // The rest of a line may look like a line, as `00: PRINT` does.
        let is_rest =
            next.indent > first.indent && (seam.is_unfinished() || next.code().starts_with(':'));
        if next.starts_line() && !is_rest || doubts::is_mark(next.content) {
            break;
        } else if !seam.last.text.ends_with('\\') && (!next.starts_line() || seam.is_unfinished()) {
            visit(&seam);
        }
        so_far.take_text(next.text);
        index += step;
    }
    index + 1
}

impl<'a> Wrapping<'a> {
    /// `step` is 2 where a page has a blank row after every row, and otherwise 1.
    pub fn of(rows: &[Row], step: usize, style: &'a Style, grammar: &dyn Grammar) -> Self {
        let lines = || rows.iter().filter(|row| row.starts_line());
        let margin = lines().map(|row| row.indent).min().unwrap_or(0);
        let (mut widest, mut seams, mut start) = (Widest::default(), Vec::new(), 0);
        while let Some(first) = rows.get(start) {
            if !first.starts_line() {
                start += 1;
                continue;
            }
            widest.row = widest.row.max(first.width());
            widest.code = widest.code.max(first.width() - first.code_column);
            start = walk_line(rows, start, step, |seam| {
                let is_broken = (seam.next.number.is_none() || seam.is_unfinished())
                    && !seam.may_be_before_comment()
                    && seam.is_broken(style, grammar);
                let hangs = seam.next.indent > margin && may_hang(seam, style);
                if (is_broken || hangs) && seams.len() < MOST_SEAMS {
                    seams.push((seam.index, is_broken, seam.gap(style)));
                }
            });
        }
        let fills_row = |gap: &Gap| {
            gap.width + gap.words[1] + 2 > widest.row && gap.next_width <= widest.row + gap.indent
        };
        let seams = seams.into_iter().filter(|(_, is_broken, gap)| *is_broken || fills_row(gap));
        let (indices, gaps): (Vec<usize>, Vec<Gap>) =
            seams.map(|(index, _, gap)| (index, gap)).unzip();
        let layouts = Layouts::of(widest, &gaps);
        let full = indices.into_iter().zip(&gaps).filter(|(_, gap)| layouts.best().is_full(gap));
        Self { style, margin, evidence: full.map(|(index, _)| index).collect(), layouts }
    }

    fn layout(&self) -> &Layout {
        self.layouts.best()
    }

    fn signs(&self, seam: &Seam, gap: &Gap) -> Signs {
        let indent = self.layout().indent_at(gap);
        Signs {
            is_full: self.layout().is_full(gap),
            is_shown: self.evidence.iter().any(|&index| index != seam.index),
            is_cut: self.layout().is_cut() && self.layout().room(gap) == 0,
            hangs: indent > self.margin && gap.indent >= indent && !seam.is_next_in_number_column(),
        }
    }

    /// Whether a backslash that ends the row is the start of an escape that wrapping has split.
    pub fn splits_escape(&self, seam: &Seam) -> bool {
        let gap = seam.gap(self.style);
        let Signs { is_full, is_shown, is_cut, hangs } = self.signs(seam, &gap);
        let room = self.layout().room(&gap);
        // A block graphic has up to two spaces after its backslash.
        let has_lost_spaces = hangs && (!self.layout().is_cut() || room <= 2);
        is_cut || is_full && is_shown && seam.in_text() && (room == 0 || has_lost_spaces)
    }

    /// `after` is the row after the seam's next.
    pub fn verdict(&self, seam: &Seam, after: Option<&Row>, grammar: &dyn Grammar) -> Verdict {
        let gap = seam.gap(self.style);
        let signs = self.signs(seam, &gap);
        let indent = self.layout().indent_at(&gap);
        // A comment would hide the line, so there a doubtful number is enough.
        let is_misnumbered = !gap.in_string && seam.next.is_misnumbered()
            || gap.in_comment && seam.next.may_be_misnumbered(self.style);
        let carries_on = match seam.next.number {
            // A string or a comment may have a whole row of spaces.
            _ if seam.next.is_empty() => {
                let is_row_of_spaces = signs.is_full && gap.next_width > indent;
                let may_be_trimmed = signs.is_shown && self.layout().is_cut();
                let hangs = |row: &Row| {
                    indent > self.margin
                        && row.indent >= indent
                        && !row.is_empty()
                        && !row.starts_line()
                };
                if gap.in_comment && !is_row_of_spaces && may_be_trimmed && after.is_some_and(hangs)
                {
                    return Verdict::Joined(self.layouts.spaces(&gap).0, Certainty::Likely);
                }
                Some(
                    gap.in_string && may_be_trimmed
                        || is_row_of_spaces && (gap.in_string || gap.in_comment && signs.is_shown),
                )
            }
            _ if doubts::is_mark(seam.next.content) => Some(false),
            _ if seam.may_be_before_comment() && !signs.is_wrapped() && !signs.hangs => Some(false),
            _ if signs.is_shown && indent > self.margin + 1 && gap.indent < indent => Some(false),
            _ if is_misnumbered && !(signs.hangs && signs.is_wrapped()) => Some(false),
            _ if signs.hangs && self.is_hanging_rest(seam, signs, grammar) => Some(true),
            Some(_) if signs.hangs && signs.is_wrapped() && seam.next_fits => None,
            Some((_, rest)) => number_carries_on(seam, rest, signs, grammar),
            None if signs.is_wrapped() => self.words_carry_on(seam, grammar),
            None => self.carries_on_unshown(seam, signs.is_full, grammar),
        };
        match carries_on {
            Some(true) => {
                let (spaces, certainty) = self.layouts.spaces(&gap);
                Verdict::Joined(spaces, certainty)
            }
            Some(false) => Verdict::Apart,
            None => Verdict::RestOrNot,
        }
    }

    /// Whether a row that hangs is surely the rest of the line.
    fn is_hanging_rest(&self, seam: &Seam, signs: Signs, grammar: &dyn Grammar) -> bool {
        let (next, is_wrapped) = (seam.next, signs.is_wrapped());
        let has_own_number = seam.next_fits
            && next.code().starts_with(is_blank)
            && !shape::starts_like_continuation(next.code());
        if seam.is_unfinished() && (is_wrapped || seam.so_far.in_string && !next.starts_line()) {
            true
        } else if next.starts_line() || has_own_number {
            // It may be a line that has been indented.
            is_wrapped && !seam.next_fits
        } else if is_wrapped && signs.is_cut {
            true
        } else if seam.so_far.in_comment {
            (signs.is_full || signs.is_shown) && self.words_carry_on(seam, grammar) == Some(true)
        } else {
            signs.is_full && may_hang(seam, self.style)
        }
    }

    /// With no sign of wrapping elsewhere, rows are joined only where nothing else makes sense.
    fn carries_on_unshown(
        &self,
        seam: &Seam,
        is_full: bool,
        grammar: &dyn Grammar,
    ) -> Option<bool> {
        let (next, so_far) = (seam.next.content, seam.so_far);
        let is_indented = seam.next.indent > seam.first.indent;
        let is_broken = seam.is_broken(self.style, grammar);
        let could_follow = so_far.invites_more() && self.style.could_be_code(next);
        if so_far.in_comment {
            Some(false)
        } else if so_far.in_string {
            Some((is_full || is_indented) && is_broken)
        } else if !is_broken && (!could_follow || grammar.starts_statement(next)) {
            Some(false)
        } else if self.cannot_be_line(seam, grammar) {
            Some(true)
        } else if !is_broken {
            None
        } else {
            // After IF, it matters whether the next row is part of the line or has lost its number.
            let is_harmless = !(seam.ends_with_colon() && so_far.has_condition());
            (is_full && is_harmless || is_indented).then_some(true)
        }
    }

    /// Whether the next row is code that no statement starts with, such as `FN f(1)` or `AT 0,0;`.
    fn cannot_be_line(&self, seam: &Seam, grammar: &dyn Grammar) -> bool {
        let next = seam.next.content;
        let word = shape::first_word(next);
        let is_keyword =
            shape::leading_keyword(next).is_some() || next[word.len()..].starts_with("$ ");
        // A line may have lost its LET as well as its number.
        let is_operand = !next.contains('=') && (!word.is_empty() || next.starts_with('"'));
        !grammar.starts_statement(next)
            && self.style.knows_every_word(next)
            && !shape::is_title(next)
            && (seam.is_unfinished() || is_keyword || is_operand)
    }

    /// At a full seam of a listing that is known to be wrapped. `None` if it may be either.
    fn words_carry_on(&self, seam: &Seam, grammar: &dyn Grammar) -> Option<bool> {
        let next = seam.next.content;
        if seam.so_far.in_comment {
            let is_statement = grammar.starts_statement(next)
                && grammar.is_valid(next)
                && shape::starts_in_capitals(next) == shape::starts_in_capitals(seam.first.code());
            return (!is_statement || !self.style.could_be_code(next)).then_some(true);
        }
        let is_prose =
            self.style.is_prose(next) || next.starts_with("# ") || next.starts_with("```");
        Some(seam.is_unfinished() || seam.splits_keyword() || !is_prose)
    }
}

/// Whether an indented row could be the rest of the line, and not prose or a line with a slip.
fn may_hang(seam: &Seam, style: &Style) -> bool {
    let next = seam.next;
    let is_slip = next.number.is_some_and(|(_, rest)| {
        let starts_line = rest.starts_with(is_blank) && shape::starts_like_typo(rest);
        starts_line && !shape::starts_like_continuation(rest) && !seam.so_far.in_comment
    });
    let is_prose =
        !seam.so_far.in_comment && (style.is_prose(next.content) || next.content.starts_with("# "));
    seam.is_unfinished()
        || seam.splits_keyword()
        || !is_slip && !is_prose && !seam.is_next_in_number_column()
}

/// A row that starts with a number is most often a new line. `None` if it may be either.
fn number_carries_on(seam: &Seam, rest: &str, signs: Signs, grammar: &dyn Grammar) -> Option<bool> {
    let (so_far, is_bare) = (seam.so_far, rest.trim().is_empty());
    let (is_full, is_wrapped) = (signs.is_full, signs.is_wrapped());
    let has_room_for_it =
        seam.is_unfinished() || is_wrapped && signs.is_cut || so_far.invites_more();
    if so_far.in_string && seam.is_unfinished() {
        let closes_string = rest.matches(['"', '“', '”']).count() % 2 == 1;
        let is_line = seam.next_fits
            && (seam.next.is_valid || seam.next.is_sure && !closes_string || !is_wrapped);
        return Some(is_full && !is_line && (is_wrapped || !seam.next.is_sure));
    } else if so_far.in_comment {
        let [own, next] = [seam.first, seam.next].map(|row| row.number.map(|(number, _)| number));
        let is_either = is_wrapped && seam.next.is_sure && next < own;
        return (!is_either).then_some(is_wrapped && !seam.next_fits && !seam.next.is_sure);
    } else if seam.next.is_sure {
        // `GO TO 1` and `00: PRINT` are valid lines, but no listing has them in that order.
        let is_attached = rest.starts_with(':') || rest.starts_with('\\') && seam.is_unfinished();
        let follows_on = is_wrapped && is_attached && has_room_for_it;
        let is_either = follows_on && seam.next_fits && !seam.is_unfinished();
        return (!is_either).then_some(follows_on);
    }
    let goes_on = shape::starts_like_continuation(rest);
    let is_rest =
        is_bare || goes_on || !rest.starts_with(is_blank) && !shape::starts_like_typo(rest);
    let follows_wrap = is_wrapped && (has_room_for_it || !seam.next_fits);
    let ends_statement =
        seam.is_unfinished() && (is_full && !seam.next_fits || goes_on && !rest.starts_with(':'));
    if is_rest && (follows_wrap || ends_statement) {
        Some(true)
    } else if is_bare
        && (has_room_for_it && !seam.ends_with_colon() || is_full && !seam.next_fits)
        && !grammar.keeps_wrong_lines()
    {
        None
    } else {
        Some(false)
    }
}
