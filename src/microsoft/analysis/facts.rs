//! The program's names, with the results of each analysis.

use super::constants::Constants;
use super::flow::Flow;
use super::{arrays, column, loops, values};
use crate::basic::Edition;
use crate::basic::keyword::Keyword;
use crate::microsoft::tree::{
    Action, Datum, Expression, Line, Name, Operator, Statement, StatementId, Type, Variable,
    all_statements,
};
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Use<'a> {
    pub line: &'a Line,
    pub statement: &'a Statement,
    /// Each mention counts for more inside a loop.
    pub weight: u64,
    pub subscripts: usize,
}

pub struct Facts<'a> {
    /// Every name, with its first mention.
    pub names: BTreeMap<Name, Use<'a>>,
    /// The names that are given a value, a size or a definition anywhere.
    pub set: HashSet<&'a Name>,
    pub definitions: HashMap<&'a Name, Vec<&'a Statement>>,
    pub dimensions: HashMap<&'a Name, Vec<&'a Variable>>,
    /// The arrays that have a DIM, but may be used before it has run.
    pub used_before_dim: HashSet<&'a Name>,
    /// Whether the ROM's VAL can read every number in DATA. It is quick, but wrong for fractions.
    pub data_suits_rom_val: bool,
    pub prints_on_paper: bool,
    pub line_numbers: HashSet<u32>,
    pub jump_targets: HashSet<u32>,
    pub reads_text: bool,
    pub expects_capitals: bool,
    pub loops: loops::Loops,
    pub values: values::Values,
    pub constants: Constants<'a>,
    /// Each PRINT that can only start at the left margin.
    pub at_margin: HashSet<StatementId>,
}

impl<'a> Facts<'a> {
    pub fn of(lines: &'a [Line], edition: Edition) -> Self {
        let actions = || all_statements(lines).map(|(_, statement)| &statement.action);
        let data: Vec<&Datum> = actions()
            .flat_map(|action| if let Action::Data(items) = action { &items[..] } else { &[] })
            .collect();
        let reads_text = |action: &Action| matches!(action, Action::Read(places) if places.iter().any(|place| place.name.kind == Type::Text));
        let flow = Flow::of(lines);
        let mut facts = Self {
            names: BTreeMap::new(),
            set: actions().flat_map(Action::names_set).collect(),
            definitions: HashMap::new(),
            dimensions: HashMap::new(),
            line_numbers: lines.iter().map(|line| line.number).collect(),
            jump_targets: actions().flat_map(Action::jump_targets).copied().collect(),
            reads_text: actions().any(reads_text),
            expects_capitals: expects_capitals(lines, &data),
            loops: loops::Loops::of(&flow),
            values: values::Values::of(lines, &data),
            constants: Constants::of(lines),
            at_margin: column::prints_at_margin(lines, edition),
            used_before_dim: arrays::used_before_dim(&flow),
            data_suits_rom_val: data.iter().all(|datum| suits_rom_val(datum)),
            prints_on_paper: actions()
                .any(|action| matches!(action, Action::Print { is_on_paper: true, .. })),
        };
        let mut depth: u32 = 0;
        for (line, statement) in all_statements(lines) {
            match &statement.action {
                Action::For { .. } => depth = (depth + 1).min(4),
                Action::Next(_) => depth = depth.saturating_sub(1),
                Action::Define { name, .. } => {
                    facts.definitions.entry(name).or_default().push(statement)
                }
                Action::Dim(places) => places
                    .iter()
                    .for_each(|place| facts.dimensions.entry(&place.name).or_default().push(place)),
                _ => {}
            }
            for (name, subscripts) in statement.action.mentions() {
                facts
                    .names
                    .entry(name.clone())
                    .or_insert(Use { line, statement, weight: 0, subscripts })
                    .weight += 8u64.pow(depth);
            }
        }
        facts
    }
}

/// A string that is given to the ROM's VAL would have its keywords made into bytes.
fn suits_rom_val(datum: &Datum) -> bool {
    let mut words = datum.text.split(|each: char| !each.is_ascii_alphabetic() && each != '$');
    match datum.value {
        Some(_) => datum.text.parse::<i32>().is_ok(),
        None => {
            !datum.text.contains(['<', '>']) && words.all(|word| Keyword::named(word).is_none())
        }
    }
}

/// A teletype had only capitals. A program with small letters may still compare answers with capitals.
fn expects_capitals(lines: &[Line], data: &[&Datum]) -> bool {
    let actions = || all_statements(lines).map(|(_, statement)| &statement.action);
    let expressions = || actions().flat_map(Action::expressions);
    let has = |test: fn(char) -> bool| move |part: &Expression| matches!(part, Expression::Text(text) if text.contains(test));
    let compared = || {
        expressions()
            .filter(|part| matches!(part, Expression::Binary(Operator::Compare(_), _)))
            .flat_map(Expression::parts)
    };
    let prompts = actions().filter_map(|action| {
        if let Action::Input { prompt, .. } = action { Some(prompt) } else { None }
    });
    let has_small_letters = expressions().any(has(char::is_lowercase))
        || prompts
            .chain(data.iter().map(|datum| &datum.text))
            .any(|text| text.contains(char::is_lowercase));
    let compares_capitals =
        compared().any(has(char::is_uppercase)) && !compared().any(has(char::is_lowercase));
    let has_capitals = expressions().any(has(char::is_uppercase))
        || data.iter().any(|datum| datum.text.contains(char::is_uppercase));
    compares_capitals || has_capitals && !has_small_letters
}
