//! What a report does not say: which variable, which subscript or which value.
//!
//! It goes by the memory as the error left it, so a program from a tape is explained too.

use super::analysis::limits::Limit;
use super::charset::describe;
use super::evaluation::evaluate;
use super::keyword::Keyword;
use super::parser::{
    Flow, Indexing, Kind, Operand, Parsed, Role, Statement, Variable, parse_stored,
};
use super::program::{Line, lines_in};
use super::text::{appearance, likeliest};
use super::variables::{Value, variables_in};
use super::{Listing, lister, number::Number, workspace};
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::report;
use crate::spectrum::sysvar;
use std::ops::Range;

const NO_MORE_DATA: &str = "READ has taken every item of DATA";

/// The statement in which the ROM was reading when it failed.
struct Scene<'a> {
    memory: &'a Memory,
    body: &'a [u8],
    parsed: &'a Parsed,
    statement: &'a Statement,
    /// How far it had got in `body`.
    position: usize,
}

/// A sentence for each thing that can be said. The report in `code` is about to be printed. A
/// program that was `converted` is explained in the words of its original.
pub fn explain(memory: &Memory, code: u8, converted: Option<&Listing>) -> Vec<String> {
    if !workspace::is_in_order(memory) {
        return Vec::new();
    }
    let reached = memory.word(sysvar::X_PTR);
    let line = line_at(memory, reached);
    let (body, position) = line.map_or_else(
        || (workspace::edit_line(memory), reached.wrapping_sub(memory.word(sysvar::E_LINE)).into()),
        |(line, position)| (line.body, position),
    );
    let (_, parsed) = parse_stored(body);
    let statement = parsed.statements.iter().rfind(|each| each.range.start <= position);
    let scene = statement.filter(|_| position <= body.len());
    let scene = scene.map(|statement| Scene { memory, body, parsed: &parsed, statement, position });
    if let Some(listing) = converted {
        let explained =
            line.zip(scene).map(|((line, _), scene)| scene.in_original(listing, line.number, code));
        return explained.unwrap_or_default();
    }
    let cause = match code {
        report::VARIABLE_NOT_FOUND => missing_variable(memory, reached),
        report::SUBSCRIPT_WRONG => scene.as_ref().and_then(Scene::wrong_subscript),
        report::OUT_OF_DATA => Some(NO_MORE_DATA.into()),
        _ => {
            scene.as_ref().and_then(|scene| scene.wrong_value().or_else(|| scene.wrong_datum(code)))
        }
    };
    let elsewhere = line.zip(scene).and_then(|((line, _), scene)| match &scene.statement.flow {
        Flow::Define { function, .. } => {
            Some(format!("this is in FN {function}, in line {}", line.number))
        }
        _ if scene.statement.keyword == Some(Keyword::Data) && code != report::OUT_OF_DATA => {
            Some(format!("this is in the DATA of line {}", line.number))
        }
        _ => None,
    });
    cause.into_iter().chain(elsewhere).collect()
}

/// The program's line that has this address, and the place in its body.
fn line_at(memory: &Memory, address: u16) -> Option<(Line<'_>, usize)> {
    let mut offset = usize::from(address.checked_sub(memory.word(sysvar::PROG))?);
    for line in lines_in(workspace::lines(memory)) {
        if offset < line.stored.len() {
            return Some((line, (offset + line.body.len() + 1).checked_sub(line.stored.len())?));
        }
        offset -= line.stored.len();
    }
    None
}

/// The ROM stops just after a name that it cannot find, wherever that is: in a line, in VAL or at INPUT.
fn missing_variable(memory: &Memory, reached: u16) -> Option<String> {
    const LONGEST: u16 = 64;
    let before = memory.between(reached.saturating_sub(LONGEST), reached).trim_ascii_end();
    let (before, ending) = match before.strip_suffix(b"$") {
        Some(before) => (before, "$"),
        None => (before, if memory.peek(reached) == b'(' { "()" } else { "" }),
    };
    let letters =
        before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b' ');
    let written = describe(&before[before.len() - letters.count()..]).replace(' ', "");
    let written = written.trim_start_matches(|each: char| each.is_ascii_digit());
    let name = Some(written.to_lowercase()).filter(|name| !name.is_empty())?;
    let known: Vec<String> = variables_in(workspace::variables(memory))
        .map(|each| Variable::of_entry(&each).to_string())
        .collect();
    if known.contains(&format!("{name}{ending}")) {
        return None;
    }
    let is_plain = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let of_its_kind = known.iter().filter_map(|each| each.strip_suffix(ending)).filter(is_plain);
    let number =
        Some(appearance(&name)).filter(|looks| ending.is_empty() && looks.parse::<u32>().is_ok());
    let other_kind = ["", "$", "()"]
        .map(|ending| format!("{name}{ending}"))
        .into_iter()
        .find(|each| known.contains(each));
    let similar = likeliest(&name, of_its_kind)
        .map(|other| format!("{other}{ending}"))
        .or(number)
        .or(other_kind);
    let problem = if ending == "()" { "has had no DIM" } else { "has no value" };
    let question = similar.map(|similar| format!("; did you mean {similar}?")).unwrap_or_default();
    Some(format!("{written}{ending} {problem}{question}"))
}

/// The seed that RND turns into this one.
fn seed_before(seed: u16) -> u16 {
    const MODULUS: u64 = 65537;
    /// Of 75, by which RND multiplies.
    const INVERSE: u64 = 45439;
    ((u64::from(seed) + 1) * INVERSE % MODULUS - 1) as u16
}

impl Scene<'_> {
    fn text(&self, range: &Range<usize>) -> String {
        lister::text_of(&self.body[range.clone()])
    }

    /// As the ROM had it, if it had got that far. RND gives the same numbers again.
    fn value(&self, operand: &Operand) -> Option<Number> {
        let marks = || self.parsed.marks.iter();
        let mut bytes = self
            .body
            .get(operand.range.clone())
            .filter(|_| operand.range.end <= self.position)?
            .to_vec();
        for mark in marks()
            .rev()
            .filter(|mark| mark.kind == Kind::Hidden && operand.range.contains(&mark.range.start))
        {
            bytes.drain(
                mark.range.start - operand.range.start..mark.range.end - operand.range.start,
            );
        }
        let since = operand.range.start..self.position;
        let throws = marks().filter(|mark| {
            mark.kind == Kind::Keyword(Keyword::Rnd) && since.contains(&mark.range.start)
        });
        let mut memory = self.memory.clone();
        let seed = throws.fold(memory.word(sysvar::SEED), |seed, _| seed_before(seed));
        memory.set_word(sysvar::SEED, seed);
        match evaluate(&memory, &bytes) {
            Ok(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// Such as `is 32 (from x+1)`.
    fn stated(&self, operand: &Operand, value: Number) -> String {
        match operand.constant {
            Some(_) => format!("is {value}"),
            None => format!("is {value} (from {})", self.text(&operand.range)),
        }
    }

    fn outside_limit(&self) -> Option<(&Operand, Limit, Number)> {
        const MOST_TRIED: usize = 8;
        let read =
            self.statement.operands.iter().rev().filter(|each| each.range.end <= self.position);
        read.take(MOST_TRIED).find_map(|operand| {
            let limit = Limit::of(operand, self.statement)?;
            let value = self.value(operand).filter(|value| !limit.allows(value.value()))?;
            Some((operand, limit, value))
        })
    }

    fn wrong_value(&self) -> Option<String> {
        let (operand, limit, value) = self.outside_limit()?;
        Some(format!("{} {}, and must be {limit}", limit.subject, self.stated(operand, value)))
    }

    /// Nothing is said of the support code, whose names and values the user has never seen.
    fn in_original(&self, listing: &Listing, line: u16, code: u8) -> Vec<String> {
        if code == report::OUT_OF_DATA {
            return vec![NO_MORE_DATA.into()];
        }
        let Some(original_line) = listing.original_line(line) else { return Vec::new() };
        let elsewhere = match &self.statement.flow {
            Flow::Define { function, .. } => {
                let name = listing.conversion.functions.get(&function.to_string());
                let Some(name) = name else { return Vec::new() };
                Some(format!("this is in FN{name}, in line {original_line}"))
            }
            _ => (self.statement.keyword == Some(Keyword::Data))
                .then(|| format!("this is in the DATA of line {original_line}")),
        };
        let cause = match code {
            report::SUBSCRIPT_WRONG => self.open_elements().find_map(|element| {
                let written = listing.original_element(line, &self.text(&element.range))?;
                self.original_misfit(element, written)
            }),
            _ => self.original_wrong_value().or_else(|| self.wrong_datum(code)),
        };
        cause.into_iter().chain(elsewhere).collect()
    }

    fn original_wrong_value(&self) -> Option<String> {
        let (operand, limit, value) = self.outside_limit()?;
        let subject = match operand.role {
            Role::Of(Keyword::Ln, _) => "the number for LOG",
            Role::Of(Keyword::Chr, _) | Role::Divisor => &limit.subject,
            _ => return None,
        };
        Some(format!("{subject} is {value}, and must be {limit}"))
    }

    /// The original's subscripts start at 0, and its arrays of strings have no width.
    fn original_misfit(&self, element: &Indexing, written: &str) -> Option<String> {
        let mut known = variables_in(workspace::variables(self.memory));
        let (Value::Numbers { dimensions, .. } | Value::Characters { dimensions, .. }) =
            known.find(|each| Variable::of_entry(each) == element.variable)?.value
        else {
            return None;
        };
        let bounds =
            || dimensions.iter().map(|&size| f64::from(size) - 1.0).zip(&element.subscripts);
        let outside = bounds().find_map(|(bound, subscript)| {
            let value = self.value(subscript)?.value() - 1.0;
            (!(0.0..=bound).contains(&value)).then_some(value)
        })?;
        let name = written.split(['(', '[']).next()?.trim_end();
        let bounds: Vec<String> = bounds().map(|(bound, _)| bound.to_string()).collect();
        Some(format!(
            "in {written}, a subscript is {outside}, and the array is {name}({})",
            bounds.join(",")
        ))
    }

    fn wrong_datum(&self, code: u8) -> Option<String> {
        let item = self.statement.data().filter(|item| item.range.end <= self.position).last()?;
        let wanted = if item.is_text { "number" } else { "string" };
        (code == report::NONSENSE_IN_BASIC).then(|| {
            format!("READ wants a {wanted}, and the next item is {}", self.text(&item.range))
        })
    }

    /// The elements whose brackets the ROM was in.
    fn open_elements(&self) -> impl Iterator<Item = &Indexing> {
        let elements = self.statement.elements().iter();
        elements.filter(|each| (each.range.start..=each.range.end).contains(&self.position))
    }

    fn wrong_subscript(&self) -> Option<String> {
        self.open_elements().find_map(|element| self.misfit(element))
    }

    fn misfit(&self, element: &Indexing) -> Option<String> {
        let name = element.variable.to_string();
        let mut known = variables_in(workspace::variables(self.memory));
        let (sizes, shape) = match known
            .find(|each| Variable::of_entry(each) == element.variable)?
            .value
        {
            Value::Text(text) => {
                (vec![text.len() as u16], format!("{name} has {} characters", text.len()))
            }
            Value::Numbers { dimensions, .. } | Value::Characters { dimensions, .. } => {
                let sizes: Vec<String> = dimensions.iter().map(u16::to_string).collect();
                (
                    dimensions,
                    format!("the array is {}({})", name.trim_end_matches("()"), sizes.join(",")),
                )
            }
            _ => return None,
        };
        let whole = self.text(&element.range);
        let outside = element.subscripts.iter().enumerate().find_map(|(index, subscript)| {
            let size =
                *if subscript.role == Role::SliceEnd { sizes.last() } else { sizes.get(index) }?;
            let value = self.value(subscript)?;
            (!(1.0..=size.into()).contains(&value.value().round())).then(|| {
                format!("in {whole}, a subscript {}, and {shape}", self.stated(subscript, value))
            })
        });
        let is_miscounted = matches!(element.variable, Variable::Array(_))
            && element.subscripts.len() != sizes.len();
        outside
            .or(is_miscounted
                .then(|| format!("{whole} has the wrong number of subscripts: {shape}")))
    }
}
