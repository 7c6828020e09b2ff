//! All that a number or a string can be, in any run.

use crate::basic::analysis::expression::Literal;
use crate::basic::keyword::Keyword;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// More than the ROM's arithmetic is ever out by, as a part of the result.
const ERROR: f64 = 1e-7;
/// The ROM holds whole numbers exactly up to here.
const LARGEST_EXACT: f64 = u32::MAX as f64;

/// With `low` above `high` there is no number, as for a variable that is not set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::new(f64::INFINITY, f64::NEG_INFINITY)
    }
}

impl Bounds {
    pub const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const TRUTH: Self = Self::new(0.0, 1.0);
    pub const BYTE: Self = Self::new(0.0, u8::MAX as f64);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub fn just(number: f64) -> Self {
        Self::new(number, number)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn within(self, other: Self) -> Self {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        if both.is_empty() { Self::default() } else { both }
    }

    /// For a function that never falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        if self.is_empty() { self } else { Self::new(function(self.low), function(self.high)) }
    }

    /// For an operation that has its extremes at the extremes of its operands.
    pub fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::default();
        }
        let results = [self.low, self.high]
            .map(|one| [other.low, other.high].map(|other| operation(one, other)));
        let results =
            results.into_iter().flatten().map(|each| if each.is_nan() { 0.0 } else { each });
        let all = results.map(Self::just).fold(Self::default(), Self::join);
        let is_exact =
            |end: f64| end.is_infinite() || end.fract() == 0.0 && end.abs() <= LARGEST_EXACT;
        let ends = [all.low, all.high, self.low, self.high, other.low, other.high];
        if ends.into_iter().all(is_exact) { all } else { all.roughly() }
    }

    pub fn roughly(self) -> Self {
        let error = |end: f64| if end.is_finite() { end.abs() * ERROR } else { 0.0 };
        Self::new(self.low - error(self.low), self.high + error(self.high))
    }

    /// The addresses, codes or line numbers that the ROM rounds these to. It stops at any others.
    pub fn whole(self) -> Option<RangeInclusive<u16>> {
        let rounded = self.roughly().map(f64::round).within(Self::new(0.0, u16::MAX.into()));
        (!rounded.is_empty()).then_some(rounded.low as u16..=rounded.high as u16)
    }

    /// Moves each end that has passed `old` on to a power of two, so that a count soon settles.
    fn widened(self, old: Self) -> Self {
        let up = |end: f64| match end {
            ..=0.0 => 0.0,
            _ if end > u16::MAX.into() => f64::INFINITY,
            _ => (end.ceil() as u32).next_power_of_two().into(),
        };
        Self::new(
            if self.low < old.low { -up(-self.low) } else { self.low },
            if self.high > old.high { up(self.high) } else { self.high },
        )
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Characters([u128; 2]);

impl Characters {
    pub const ALL: Self = Self([u128::MAX; 2]);

    pub fn has(self, code: u8) -> bool {
        self.0[usize::from(code / 128)] >> (code % 128) & 1 != 0
    }

    pub fn has_any(self, keywords: &[Keyword]) -> bool {
        keywords.iter().any(|keyword| self.has(keyword.code()))
    }

    pub fn codes(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&code| self.has(code))
    }
}

impl FromIterator<u8> for Characters {
    fn from_iter<Codes: IntoIterator<Item = u8>>(codes: Codes) -> Self {
        let mut bits = [0; 2];
        codes.into_iter().for_each(|code| bits[usize::from(code / 128)] |= 1 << (code % 128));
        Self(bits)
    }
}

#[derive(Clone, Default)]
pub(super) struct Text {
    pub characters: Characters,
    pub longest: u16,
    /// Whether it may be any arrangement of its characters. If not, it is a numeral or in `literals`.
    pub is_made_up: bool,
    /// By their offsets in the stored program.
    pub literals: BTreeMap<usize, Rc<Literal>>,
}

impl Text {
    pub fn made_up(characters: Characters, longest: u16) -> Self {
        Self { characters, longest, is_made_up: true, literals: BTreeMap::new() }
    }

    /// An answer can name any variable or function. One that has PEEK or USR is the typist's affair.
    pub fn typed(longest: u16) -> Self {
        Self::made_up((b' '..=b'~').chain([Keyword::Fn.code()]).collect(), longest)
    }

    pub fn add(&mut self, other: &Self) {
        self.characters.0 = [0, 1].map(|half| self.characters.0[half] | other.characters.0[half]);
        self.longest = self.longest.max(other.longest);
        self.is_made_up |= other.is_made_up;
        self.literals.extend(other.literals.clone());
    }

    fn covers(&self, other: &Self) -> bool {
        self.characters.0.iter().zip(other.characters.0).all(|(ours, theirs)| theirs & !ours == 0)
            && self.longest >= other.longest
            && self.is_made_up >= other.is_made_up
            && other.literals.keys().all(|offset| self.literals.contains_key(offset))
    }
}

#[derive(Clone, Default)]
pub(super) struct Value {
    /// For a string, the numerals that it can be.
    pub number: Bounds,
    pub text: Option<Rc<Text>>,
    /// Only in the slots that go with a loop's variable: one bit for each FOR that has its letter.
    pub loops: u64,
}

impl From<Bounds> for Value {
    fn from(number: Bounds) -> Self {
        Self { number, ..Self::default() }
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }
}

impl Value {
    pub fn unknown(is_text: bool) -> Self {
        if is_text { Text::made_up(Characters::ALL, u16::MAX).into() } else { Bounds::ANY.into() }
    }

    pub fn of_literal(literal: &Rc<Literal>) -> Self {
        let longest = literal.characters.len() as u16;
        let literals = [(literal.range.start, literal.clone())].into();
        Text { characters: literal.bytes().collect(), longest, is_made_up: false, literals }.into()
    }

    /// A measure of the work that it takes to handle.
    pub fn weight(&self) -> usize {
        1 + self.text.as_ref().map_or(0, |text| text.literals.len())
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.number.join(other.number) == self.number
            && other.loops & !self.loops == 0
            && match (&self.text, &other.text) {
                (Some(ours), Some(theirs)) => Rc::ptr_eq(ours, theirs) || ours.covers(theirs),
                (_, theirs) => theirs.is_none(),
            }
    }

    pub fn join(self, other: &Self) -> Self {
        let text = match (self.text, &other.text) {
            (Some(ours), Some(theirs)) if theirs.covers(&ours) => Some(theirs.clone()),
            (Some(mut ours), Some(theirs)) if !ours.covers(theirs) => {
                Rc::make_mut(&mut ours).add(theirs);
                Some(ours)
            }
            (ours, theirs) => ours.or(theirs.clone()),
        };
        Self { number: self.number.join(other.number), text, loops: self.loops | other.loops }
    }

    pub fn widened(mut self, old: &Self) -> Self {
        if let (Some(text), Some(old)) = (&mut self.text, &old.text)
            && text.longest > old.longest
        {
            Rc::make_mut(text).longest = u16::MAX;
        }
        Self { number: self.number.widened(old.number), ..self }
    }
}
