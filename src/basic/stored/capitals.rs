//! Whether a program understands only capitals, judged by what it compares its input with.

use super::keyword::Keyword;
use super::program::lines_in;
use super::tokens::{Token, tokens};
use crate::spectrum::sysvar;
use std::collections::{HashMap, HashSet};

/// Of brackets and functions round an operand, and of the items in its subscript.
const DEEPEST: usize = 8;
const LONGEST_SUBSCRIPT: usize = 64;
/// Stand for the keyboard and for DATA among the variables.
const KEYBOARD: &str = "the keyboard";
const DATA: &str = "the data";

#[derive(PartialEq)]
enum Item {
    Keyword(Keyword),
    Name(String),
    Number(f64),
    Text(Vec<u8>),
    Sign(u8),
}

/// A string and its CODE count as the same.
#[derive(Clone)]
enum Operand {
    Variable(String),
    Constant(Vec<u8>),
}

#[derive(Default)]
struct Uses {
    /// For each variable, what is copied into it.
    sources: HashMap<String, Vec<Operand>>,
    comparisons: Vec<(Operand, Operand)>,
}

/// Whether the program looks for some capital and not for its small letter, and never the other way
/// about. One that sets CAPS LOCK for itself needs no help.
pub fn needs_capitals(lines: &[u8]) -> bool {
    let mut uses = Uses::default();
    for line in lines_in(lines) {
        for statement in tokens(line.body).split(Token::ends_statement) {
            let items = items_of(statement);
            if let [Item::Keyword(Keyword::Poke), Item::Number(address), ..] = items[..]
                && address == sysvar::FLAGS2.0.into()
            {
                return false;
            }
            uses.add_statement(&items);
        }
    }
    let expected = uses.expected_input();
    let lacks_other_case = |is_of_case: fn(&u8) -> bool, other: fn(&[u8]) -> Vec<u8>| {
        let is_mixed = |text: &[u8]| {
            text.iter().any(u8::is_ascii_lowercase) && text.iter().any(u8::is_ascii_uppercase)
        };
        expected.iter().any(|text| {
            text.iter().any(is_of_case) && !is_mixed(text) && !expected.contains(&other(text)[..])
        })
    };
    lacks_other_case(u8::is_ascii_uppercase, <[u8]>::to_ascii_lowercase)
        && !lacks_other_case(u8::is_ascii_lowercase, <[u8]>::to_ascii_uppercase)
}

fn items_of(statement: &[Token]) -> Vec<Item> {
    let mut items = Vec::new();
    for token in statement {
        match (token, items.last_mut()) {
            (Token::Code(byte), Some(Item::Name(name)))
                if byte.is_ascii_alphanumeric() || *byte == b'$' =>
            {
                name.push(byte.to_ascii_lowercase().into())
            }
            (Token::Code(byte), _) if byte.is_ascii_alphabetic() => {
                items.push(Item::Name(char::from(byte.to_ascii_lowercase()).into()))
            }
            // A number's digits are passed over, since its value follows them.
            (Token::Code(b'0'..=b'9' | b'.'), _) => {}
            (Token::Code(byte), _) => {
                items.push(Keyword::from_code(*byte).map_or(Item::Sign(*byte), Item::Keyword))
            }
            (Token::Hidden { number, .. }, _) => items.push(Item::Number(number.value())),
            (Token::Text([_, text @ .., _]), _) => items.push(Item::Text(text.into())),
            _ => {}
        }
    }
    items
}

fn after_subscript(items: &[Item]) -> &[Item] {
    let mut depth = 0;
    for (index, item) in items.iter().enumerate().take(LONGEST_SUBSCRIPT) {
        depth += i32::from(*item == Item::Sign(b'(')) - i32::from(*item == Item::Sign(b')'));
        if depth <= 0 {
            return if index == 0 { items } else { &items[index + 1..] };
        }
    }
    items
}

/// The operand that starts `items`, if it is a plain one, and what follows it.
fn operand(items: &[Item], depth: usize) -> Option<(Operand, &[Item])> {
    let code = |number: f64| Operand::Constant(vec![number as u8]);
    match items {
        _ if depth > DEEPEST => None,
        [Item::Keyword(Keyword::Code | Keyword::Chr), rest @ ..] => operand(rest, depth + 1),
        [Item::Sign(b'('), rest @ ..] => {
            let (inner, rest) = operand(rest, depth + 1)?;
            Some((inner, rest.strip_prefix(&[Item::Sign(b')')])?))
        }
        [Item::Keyword(Keyword::Inkey), rest @ ..] => {
            Some((Operand::Variable(KEYBOARD.into()), rest))
        }
        [Item::Keyword(Keyword::Peek), Item::Number(address), rest @ ..]
            if *address == sysvar::LAST_K.0.into() =>
        {
            Some((Operand::Variable(KEYBOARD.into()), rest))
        }
        [Item::Keyword(Keyword::Val), Item::Text(digits), rest @ ..] => {
            Some((code(str::from_utf8(digits).ok()?.parse().ok()?), rest))
        }
        [Item::Number(number), rest @ ..] => Some((code(*number), rest)),
        [Item::Text(text), rest @ ..] => {
            Some((Operand::Constant(text.clone()), after_subscript(rest)))
        }
        [Item::Name(name), rest @ ..] => {
            Some((Operand::Variable(name.clone()), after_subscript(rest)))
        }
        _ => None,
    }
}

/// The letter that a program has in mind when it takes this from a code, or tests a range with it.
fn boundary_letter(sign: &Item, constant: &[u8]) -> Option<u8> {
    /// The value of the hex digit A.
    const TEN: u8 = 10;
    match (sign, constant) {
        (Item::Sign(b'=') | Item::Keyword(Keyword::NotEqual), _) => None,
        (Item::Sign(b'-'), &[code]) if code.saturating_add(TEN).eq_ignore_ascii_case(&b'a') => {
            Some(code + TEN)
        }
        (_, &[before @ (b'@' | b'`')]) => Some(before + 1),
        (_, &[after @ (b'[' | b'{')]) => Some(after - 1),
        _ => None,
    }
}

impl Uses {
    fn copy(&mut self, target: &str, source: Operand) {
        self.sources.entry(target.into()).or_default().push(source);
    }

    fn add_statement(&mut self, items: &[Item]) {
        let mut rest = items;
        match items {
            [Item::Keyword(keyword @ (Keyword::Input | Keyword::Read)), targets @ ..] => {
                let source = if *keyword == Keyword::Input { KEYBOARD } else { DATA };
                let mut targets = targets;
                while let Some((item, after)) = targets.split_first() {
                    if let Item::Name(name) = item
                        && name.ends_with('$')
                    {
                        self.copy(name, Operand::Variable(source.into()));
                    }
                    // What is in brackets is only printed.
                    targets = if *item == Item::Sign(b'(')
                        && after_subscript(targets).len() < after.len()
                    {
                        after_subscript(targets)
                    } else {
                        after
                    };
                }
            }
            [Item::Keyword(Keyword::Data), values @ ..] => {
                for value in values {
                    if let Item::Text(text) = value {
                        self.copy(DATA, Operand::Constant(text.clone()));
                    }
                }
            }
            [Item::Keyword(Keyword::Let | Keyword::For), Item::Name(name), after @ ..] => {
                rest = after_subscript(after).get(1..).unwrap_or_default();
                let mut parts = rest;
                while let Some((part, after)) = operand(parts, 0) {
                    let joined =
                        after.strip_prefix(&[Item::Sign(b'+')]).filter(|_| name.ends_with('$'));
                    if joined.is_some() || after.is_empty() {
                        self.copy(name, part);
                    }
                    parts = joined.unwrap_or_default();
                }
            }
            _ => {}
        }
        self.comparisons.extend((0..rest.len()).filter_map(|start| comparison(&rest[start..])));
    }

    /// The variables that `starts` lead to, with themselves.
    fn closure<'a>(
        starts: impl Iterator<Item = &'a str>,
        next: &HashMap<&'a str, Vec<&'a str>>,
    ) -> HashSet<&'a str> {
        let (mut reached, mut to_visit) = (HashSet::new(), Vec::from_iter(starts));
        while let Some(name) = to_visit.pop() {
            if reached.insert(name) {
                to_visit.extend(next.get(name).into_iter().flatten());
            }
        }
        reached
    }

    /// The constants that input is compared with, directly or by way of variables.
    fn expected_input(&self) -> HashSet<&[u8]> {
        let (mut copied_to, mut copied_from) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (target, sources) in &self.sources {
            for source in sources.iter().filter_map(Operand::variable) {
                copied_to.entry(source).or_default().push(&**target);
                copied_from.entry(&**target).or_default().push(source);
            }
        }
        let input = Self::closure([KEYBOARD].into_iter(), &copied_to);
        let is_input =
            |operand: &Operand| operand.variable().is_some_and(|name| input.contains(name));
        let both_ways =
            self.comparisons.iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        let compared: Vec<&Operand> = both_ways
            .filter(|(one, other)| is_input(one) && !is_input(other))
            .map(|(_, other)| other)
            .collect();
        let variables =
            Self::closure(compared.iter().filter_map(|operand| operand.variable()), &copied_from);
        let held = variables.into_iter().filter_map(|name| self.sources.get(name)).flatten();
        compared.into_iter().chain(held).filter_map(Operand::constant).collect()
    }
}

/// A comparison at the start of `items`, or a subtraction such as `CODE a$-64`.
fn comparison(items: &[Item]) -> Option<(Operand, Operand)> {
    use Keyword::{GreaterOrEqual, LessOrEqual, NotEqual};
    let (left, [sign, rest @ ..]) = operand(items, 0)? else { return None };
    let (right, _) = operand(rest, 0)?;
    let letter = right.constant().and_then(|constant| boundary_letter(sign, constant));
    matches!(
        sign,
        Item::Sign(b'=' | b'<' | b'>' | b'-')
            | Item::Keyword(LessOrEqual | GreaterOrEqual | NotEqual)
    )
    .then(|| (left, letter.map_or(right, |letter| Operand::Constant(vec![letter]))))
}

impl Operand {
    fn variable(&self) -> Option<&str> {
        if let Self::Variable(name) = self { Some(name) } else { None }
    }

    fn constant(&self) -> Option<&[u8]> {
        if let Self::Constant(bytes) = self { Some(bytes) } else { None }
    }
}
