//! How a listing was wrapped, and so how many spaces belong between two rows of a line.
//!
//! Every layout that could have given the rows is tried, and pays for each seam that it makes
//! unlikely. The cheapest wins. Where one that costs little more reads a seam another way, that
//! seam is in doubt.

/// The widths of screens, printers and mail.
pub(super) const USUAL_WIDTHS: [usize; 6] = [32, 40, 64, 72, 76, 80];
const WIDTHS: std::ops::RangeInclusive<usize> = 24..=136;
const DEEPEST_INDENT: usize = 24;

/// Two points make a layout half as likely.
mod cost {
    pub const IMPOSSIBLE: usize = 40;
    pub const UNUSUAL_WIDTH: usize = 10;
    pub const UNUSUAL_MEASURE: usize = 10;
    pub const FIXED_INDENT: usize = 4;
    pub const INDENT_OF_ONE: usize = 14;
    pub const AGAINST_CLUE: usize = 8;

    pub const CUT_AT_NO_SPACE: usize = 1;
    pub const CUT_AT_ONE_SPACE: usize = 6;
    pub const CUT_AT_SPACES_IN_TEXT: usize = 11;
    pub const CUT_AT_SPACES_IN_CODE: usize = 20;

    pub const LONG_WORD: usize = 2;
    pub const BREAK: usize = 5;
    pub const EARLY_BREAK: usize = 9;
    pub const LONG_WORDS_JUST_FIT: usize = 4;
    pub const STRAY_SPACES: usize = 12;

    /// A rival that costs no more than this above the winner is as good.
    pub const TIE: usize = 4;
    /// A rival that costs this much above the winner is ruled out.
    pub const RULED_OUT: usize = 16;
}

/// What the characters on each side of a seam suggest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clue {
    None,
    /// The seam runs through a keyword.
    InKeyword,
    /// The seam runs through a number in code.
    InNumber,
    /// The row ends with a word's hyphen.
    Hyphen,
    NoSpace,
    Space,
}

/// The measurements of a seam, in columns.
pub(super) struct Gap {
    /// Where the code starts in the line's first row.
    pub code_column: usize,
    pub is_after_first_row: bool,
    /// The width of the row before, and how many spaces end it.
    pub width: usize,
    pub trailing: usize,
    /// The width of the row after, and its indent.
    pub next_width: usize,
    pub indent: usize,
    /// The lengths of the words on each side.
    pub words: [usize; 2],
    pub in_string: bool,
    pub in_comment: bool,
    pub clue: Clue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// Broken at the last space that fits.
    AtWords,
    /// Cut at the last column, even inside a word.
    Cut,
}

#[derive(Clone, Copy)]
enum Indent {
    Fixed(usize),
    UnderCode,
}

/// The part of a row that has to fit in the width.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Whole,
    WithoutIndent,
    WithoutIndentOrNumber,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    method: Method,
    indent: Indent,
    measure: Measure,
    width: usize,
    /// Whether the spaces at the ends of rows are still there.
    keeps_spaces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    Sure,
    Likely,
    /// Another number of spaces is as likely.
    Open,
}

/// The widest first row of a line: whole, and without its number.
#[derive(Clone, Copy, Default)]
pub(super) struct Widest {
    pub row: usize,
    pub code: usize,
}

impl Layout {
    pub fn indent_at(&self, gap: &Gap) -> usize {
        match self.indent {
            Indent::Fixed(columns) => columns,
            Indent::UnderCode => gap.code_column,
        }
    }

    /// The columns before the width starts, in the rows before and after the seam.
    fn margins(&self, gap: &Gap) -> [usize; 2] {
        let later = if self.measure == Measure::Whole { 0 } else { self.indent_at(gap) };
        let first = gap.code_column * usize::from(self.measure == Measure::WithoutIndentOrNumber);
        [if gap.is_after_first_row { first } else { later }, later]
    }

    /// The columns that the row before the seam leaves empty.
    pub fn room(&self, gap: &Gap) -> usize {
        let used =
            if gap.is_after_first_row { gap.width } else { gap.width.max(self.indent_at(gap)) };
        (self.width + self.margins(gap)[0]).saturating_sub(used)
    }

    /// The columns that a row has after its indent.
    fn capacity(&self, gap: &Gap) -> usize {
        (self.width + self.margins(gap)[1]).saturating_sub(self.indent_at(gap))
    }

    fn extra_indent(&self, gap: &Gap) -> usize {
        gap.indent.saturating_sub(self.indent_at(gap))
    }

    pub fn is_cut(&self) -> bool {
        self.method == Method::Cut
    }

    /// Whether wrapping had to break the line here. `fold -s` counts a word's space too.
    pub fn is_full(&self, gap: &Gap) -> bool {
        let room = self.room(gap);
        let is_full = match self.method {
            // An editor may have trimmed the spaces from a row that was cut.
            Method::Cut => room <= 1 || gap.in_string,
            Method::AtWords => {
                let spaces = if gap.trailing > 0 { self.extra_indent(gap) } else { 1 };
                gap.next_width <= self.width + self.margins(gap)[1] && room <= spaces + gap.words[1]
            }
        };
        is_full && WIDTHS.contains(&self.width)
    }

    /// Breaking at words still cuts a word that is longer than a row.
    fn cuts_long_word(&self, gap: &Gap) -> bool {
        self.room(gap) == 0
            && gap.trailing == 0
            && gap.words[0] + gap.words[1] > self.capacity(gap)
            && WIDTHS.contains(&self.width)
    }

    /// How many spaces go between the row before and the first character of the row after.
    fn spaces(&self, gap: &Gap) -> usize {
        let (room, extra) = (self.room(gap), self.extra_indent(gap));
        let in_text = gap.in_string || gap.in_comment;
        match gap.clue {
            Clue::InKeyword => 0,
            _ if self.is_cut() && (in_text || room <= 2) => room + extra,
            _ if gap.trailing > 0 || self.cuts_long_word(gap) => extra * usize::from(in_text),
            Clue::InNumber if room == 0 => 0,
            Clue::Hyphen => 0,
            _ if self.keeps_spaces && in_text => extra.max(1),
            _ => 1,
        }
    }

    fn cost_of_seam(&self, gap: &Gap) -> usize {
        let (room, extra) = (self.room(gap), self.extra_indent(gap));
        let (run, shape) = match self.method {
            _ if gap.indent < self.indent_at(gap) => return cost::IMPOSSIBLE,
            Method::Cut if room > 0 && self.keeps_spaces => return cost::IMPOSSIBLE,
            Method::Cut => match gap.trailing + room + extra {
                0 => (0, cost::CUT_AT_NO_SPACE),
                1 => (1, cost::CUT_AT_ONE_SPACE),
                run if gap.in_string || gap.in_comment => {
                    (run, cost::CUT_AT_SPACES_IN_TEXT + run / 2)
                }
                run => (run, cost::CUT_AT_SPACES_IN_CODE + run / 2),
            },
            Method::AtWords if self.cuts_long_word(gap) && extra == 0 => (0, cost::LONG_WORD),
            Method::AtWords => {
                let are_words_long = gap.words[0] + gap.words[1] > self.capacity(gap) / 2;
                let has_lost_space = self.keeps_spaces && gap.trailing + extra == 0;
                let oddities = [
                    (!self.is_full(gap), cost::EARLY_BREAK),
                    (room == 0 && are_words_long, cost::LONG_WORDS_JUST_FIT),
                    (extra > 0 || has_lost_space, cost::STRAY_SPACES),
                ];
                (1, cost::BREAK + total(oddities))
            }
        };
        shape
            + match gap.clue {
                Clue::InKeyword | Clue::InNumber if run > 0 => cost::IMPOSSIBLE,
                Clue::NoSpace if run > 0 => cost::AGAINST_CLUE,
                Clue::Space if run == 0 => cost::AGAINST_CLUE,
                _ => 0,
            }
    }

    fn cost(&self, gaps: &[Gap]) -> usize {
        let oddities = [
            (self.is_cut() && !USUAL_WIDTHS.contains(&self.width), cost::UNUSUAL_WIDTH),
            (self.is_cut() && (gaps.is_empty() || !WIDTHS.contains(&self.width)), cost::IMPOSSIBLE),
            (self.measure != Measure::Whole, cost::UNUSUAL_MEASURE),
            (matches!(self.indent, Indent::Fixed(1)), cost::INDENT_OF_ONE),
            (matches!(self.indent, Indent::Fixed(2..)), cost::FIXED_INDENT),
        ];
        total(oddities) + gaps.iter().map(|gap| self.cost_of_seam(gap)).sum::<usize>()
    }

    /// With the least width that holds every row.
    fn fitted(self, widest: Widest, gaps: &[Gap]) -> Self {
        let first =
            if self.measure == Measure::WithoutIndentOrNumber { widest.code } else { widest.row };
        let rows = gaps
            .iter()
            .flat_map(|gap| [gap.width, gap.next_width].into_iter().zip(self.margins(gap)));
        Self {
            width: rows.map(|(width, margin)| width.saturating_sub(margin)).fold(first, usize::max),
            ..self
        }
    }
}

fn total<const COUNT: usize>(costs: [(bool, usize); COUNT]) -> usize {
    costs.into_iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum()
}

/// The layouts that are not ruled out, each with its cost above the first's.
pub(super) struct Layouts(Vec<(usize, Layout)>);

impl Layouts {
    pub fn of(widest: Widest, gaps: &[Gap]) -> Self {
        let keeps_spaces = gaps.iter().any(|gap| gap.trailing > 0);
        let least = gaps.iter().map(|gap| gap.indent).min().unwrap_or(0).min(DEEPEST_INDENT);
        let mut all = Vec::new();
        for indent in (0..=least).map(Indent::Fixed).chain([Indent::UnderCode]) {
            for measure in [Measure::Whole, Measure::WithoutIndent, Measure::WithoutIndentOrNumber]
            {
                for method in [Method::AtWords, Method::Cut] {
                    let layout = Layout { method, indent, measure, width: 0, keeps_spaces };
                    let layout = layout.fitted(widest, gaps);
                    all.push((layout.cost(gaps), layout));
                }
            }
        }
        all.sort_by_key(|(cost, _)| *cost);
        let least = all[0].0;
        let above = all.into_iter().map(|(cost, layout)| (cost - least, layout));
        Self(above.take_while(|(cost, _)| *cost < cost::RULED_OUT).collect())
    }

    pub fn best(&self) -> &Layout {
        &self.0[0].1
    }

    /// How many spaces go between the rows. Spaces in code do not matter, so they are always sure.
    pub fn spaces(&self, gap: &Gap) -> (usize, Certainty) {
        let best = self.best();
        let spaces = best.spaces(gap);
        let rival = self.0.iter().find(|(_, layout)| layout.spaces(gap) != spaces);
        // Breaking at words drops a whole run of spaces, however long it was.
        let is_dropped = !best.is_cut() && gap.trailing == 0 && !(best.keeps_spaces && spaces == 0);
        let certainty = match rival {
            _ if !gap.in_string && !gap.in_comment => Certainty::Sure,
            Some((cost, _)) if *cost <= cost::TIE && gap.in_string => Certainty::Open,
            Some(_) => Certainty::Likely,
            None if is_dropped && (gap.in_string || !best.is_full(gap)) => Certainty::Likely,
            None if best.cost_of_seam(gap) >= cost::IMPOSSIBLE => Certainty::Likely,
            None => Certainty::Sure,
        };
        (spaces, certainty)
    }
}
