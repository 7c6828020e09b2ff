//! What the translation needs to know about the program as a whole.

mod aliases;
mod column;
mod loops;
mod unknown;
mod values;

pub(super) use aliases::merge_aliases;
pub(super) use unknown::unknown_functions;

use super::tree::{
    Action, Datum, Expression, Line, Name, Operator, Place, Role, Statement, Type, all_statements,
};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A statement is known by where it starts in the text.
pub(super) type StatementId = usize;

pub(super) struct Use<'a> {
    pub line: &'a Line,
    pub statement: &'a Statement,
    /// Each mention counts for more inside a loop.
    pub weight: u64,
    pub subscripts: usize,
}

pub(super) struct Facts<'a> {
    /// Every name, with its first mention.
    pub names: BTreeMap<Name, Use<'a>>,
    /// The names that are given a value, a size or a definition anywhere.
    pub set: HashSet<&'a Name>,
    pub definitions: HashMap<&'a Name, Vec<&'a Statement>>,
    pub dimensions: HashMap<&'a Name, Vec<&'a Place>>,
    pub data: Vec<&'a Datum>,
    pub line_numbers: HashSet<u32>,
    pub jump_targets: HashSet<u32>,
    pub reads_text: bool,
    pub expects_capitals: bool,
    pub loops: loops::Loops,
    pub values: values::Values,
    /// Each PRINT that can only start at the left margin.
    pub at_margin: HashSet<StatementId>,
}

impl<'a> Facts<'a> {
    pub fn of(lines: &'a [Line]) -> Self {
        let actions = || all_statements(lines).map(|(_, statement)| &statement.action);
        let data: Vec<&Datum> = actions()
            .flat_map(|action| if let Action::Data(items) = action { &items[..] } else { &[] })
            .collect();
        let reads_text = |action: &Action| matches!(action, Action::Read(places) if places.iter().any(|place| place.name.kind == Type::Text));
        let mut facts = Self {
            names: BTreeMap::new(),
            set: actions().flat_map(names_set_by).collect(),
            definitions: HashMap::new(),
            dimensions: HashMap::new(),
            line_numbers: lines.iter().map(|line| line.number).collect(),
            jump_targets: actions().flat_map(Action::jump_targets).copied().collect(),
            reads_text: actions().any(reads_text),
            expects_capitals: expects_capitals(lines, &data),
            loops: loops::Loops::of(lines),
            values: values::Values::of(lines, &data),
            at_margin: column::prints_at_margin(lines),
            data,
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
            for (name, subscripts) in mentions(&statement.action) {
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

fn names_set_by(action: &Action) -> Vec<&Name> {
    match action {
        Action::For { name, .. } | Action::Define { name, .. } => vec![name],
        other => other.targets().into_iter().map(|place| &place.name).collect(),
    }
}

/// Each name in a statement, with its count of subscripts. A function's parameters are not names.
pub(super) fn mentions(action: &Action) -> Vec<(&Name, usize)> {
    let (own, parameters) = match action {
        Action::For { name, .. } | Action::Next(Some(name)) => (Some(name), &[][..]),
        Action::Define { name, parameters, .. } => (Some(name), &parameters[..]),
        _ => (None, &[][..]),
    };
    let read = action.expressions().filter_map(|part| Some((part.name()?, part.parts().len())));
    let set = action.targets().into_iter().map(|place| (&place.name, place.subscripts.len()));
    set.chain(own.map(|name| (name, 0)))
        .chain(read)
        .filter(|(name, _)| name.role != Role::Scalar || !parameters.contains(name))
        .collect()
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
