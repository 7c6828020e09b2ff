//! Names that differ only after two characters: one variable at first, and two in later versions.

use super::facts::Facts;
use crate::basic::Edition;
use crate::basic::source::{Cause, Diagnostic, Diagnostics};
use crate::microsoft::tree::{Line, Name};
use std::collections::{BTreeMap, HashMap};

const SIGNIFICANT: usize = 2;

/// For each name that stands for another, that other. Names are kept apart where the program sets
/// each of them, since that would have gone wrong on an early interpreter, unless the user has said
/// that it is for one.
pub fn merge_aliases(
    lines: &[Line],
    is_surely_early: bool,
    diagnostics: &mut Diagnostics,
) -> HashMap<Name, Name> {
    let facts = Facts::of(lines, Edition::Early);
    let mut families: BTreeMap<_, Vec<&Name>> = BTreeMap::new();
    for name in facts.names.keys() {
        families
            .entry((&name.word[..name.word.len().min(SIGNIFICANT)], name.kind, name.role))
            .or_default()
            .push(name);
    }
    let mut aliases = HashMap::new();
    for family in families.values().filter(|family| family.len() > 1) {
        let main =
            family.iter().copied().find(|name| facts.set.contains(name)).unwrap_or(family[0]);
        for &name in family.iter().filter(|&&name| name != main) {
            let (one, other) = (name.word.to_uppercase(), main.word.to_uppercase());
            let (message, hint) = if is_surely_early {
                aliases.insert(name.clone(), main.clone());
                (
                    format!("{one} and {other} are one variable"),
                    "in the early edition, only two characters of a name count",
                )
            } else if facts.set.contains(name) {
                (
                    format!("{one} and {other} are kept apart, as in the late edition"),
                    "in the early edition, only two characters count and they are one variable",
                )
            } else {
                aliases.insert(name.clone(), main.clone());
                (
                    format!("{one} is never set, so it is taken to be {other}"),
                    "in the early edition, only two characters of a name count",
                )
            };
            let first = &facts.names[name];
            diagnostics.push(
                Diagnostic::warning(Cause::Ambiguous, first.statement.span.clone(), message)
                    .hint(hint)
                    .in_line(first.line.number),
            );
        }
    }
    aliases
}
