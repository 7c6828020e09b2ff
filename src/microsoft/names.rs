//! A Sinclair name for each Microsoft one. Only plain numbers may have more than one letter.

use super::analysis::Facts;
use super::tree::{Name, Role, Type};
use crate::basic::keyword::Keyword;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The things that share an alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Loops,
    Arrays,
    /// Strings, and arrays of them.
    Strings,
    Functions,
    StringFunctions,
}

impl Family {
    pub fn described(self) -> &'static str {
        match self {
            Self::Loops => "loop variables",
            Self::Arrays => "arrays of numbers",
            Self::Strings => "strings and string arrays",
            Self::Functions | Self::StringFunctions => "functions",
        }
    }
}

#[derive(Clone, Default)]
pub struct Names {
    given: BTreeMap<Name, String>,
    letters: HashSet<(Family, char)>,
    own: HashMap<(Family, String), char>,
    /// No number of the program's starts with this, so the support code's numbers do.
    pub prefix: String,
    /// The first family that ran out of letters, and the name that it could not serve.
    pub shortage: Option<(Family, Option<Name>)>,
}

fn family(name: &Name, facts: &Facts) -> Option<Family> {
    match (name.role, name.kind) {
        (Role::Function, Type::Text) => Some(Family::StringFunctions),
        (Role::Function, _) => Some(Family::Functions),
        (_, Type::Text) => Some(Family::Strings),
        (Role::Array, _) => Some(Family::Arrays),
        (Role::Scalar, _) => facts.loops.variables.contains(name).then_some(Family::Loops),
    }
}

/// zmakebas finds a keyword even with a digit after it.
fn is_keyword(word: &str) -> bool {
    word.split(|character: char| character.is_ascii_digit())
        .any(|part| Keyword::named(part).is_some() || ["go", "def", "rand", "cont"].contains(&part))
}

impl Names {
    pub fn new(facts: &Facts) -> Self {
        let mut names = Self::default();
        let (mut lettered, numbers): (Vec<&Name>, Vec<&Name>) =
            facts.names.keys().partition(|name| family(name, facts).is_some());
        let plain_letters: HashSet<char> = numbers
            .iter()
            .filter(|name| name.word.len() == 1)
            .filter_map(|name| name.word.chars().next())
            .collect();
        lettered.sort_by_key(|name| (name.word.len() > 1, name.role, name.kind));
        // Each keeps its own letter if it can. Then the others take letters that nothing needs.
        for takes_any in [false, true] {
            for &name in &lettered {
                let (Some(family), Some(own), false) =
                    (family(name, facts), name.word.chars().next(), names.given.contains_key(name))
                else {
                    continue;
                };
                let is_spare = |letter: &char| {
                    family != Family::Loops
                        || name.word.len() == 1 && *letter == own
                        || !plain_letters.contains(letter)
                };
                let alphabet = || ('a'..='z').filter(|_| takes_any);
                let choices =
                    [own].into_iter().chain(alphabet()).filter(is_spare).chain(alphabet());
                match names.take(family, choices) {
                    Some(letter) => _ = names.given.insert(name.clone(), letter.into()),
                    None if takes_any => {
                        names.shortage.get_or_insert((family, Some(name.clone())));
                    }
                    None => {}
                }
            }
        }
        let mut words: HashSet<String> = names
            .letters
            .iter()
            .filter(|(family, _)| *family == Family::Loops)
            .map(|(_, letter)| letter.to_string())
            .collect();
        let own_words: HashSet<&String> = numbers.iter().map(|name| &name.word).collect();
        for &name in &numbers {
            let mut word = name.word.replace(['_', '.'], "");
            if is_keyword(&word) {
                word = word.replace(|character: char| character.is_ascii_digit(), "") + "v";
            }
            let is_anothers = |word: &String| *word != name.word && own_words.contains(word);
            while is_keyword(&word) || is_anothers(&word) || !words.insert(word.clone()) {
                word.push('v');
            }
            names.given.insert(name.clone(), word);
        }
        names.prefix = "z".into();
        while words.iter().any(|word| {
            word.strip_prefix(&names.prefix)
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        }) {
            names.prefix.push('z');
        }
        names
    }

    fn take(&mut self, family: Family, mut choices: impl Iterator<Item = char>) -> Option<char> {
        choices.find(|&letter| self.letters.insert((family, letter)))
    }

    /// With its dollar sign.
    pub fn of(&self, name: &Name) -> String {
        self.given.get(name).map_or("a", String::as_str).to_owned()
            + if name.kind == Type::Text { "$" } else { "" }
    }

    /// A letter for the translation's own use: the first of `purpose` if that is free.
    pub fn own(&mut self, family: Family, purpose: &str) -> char {
        if let Some(&letter) = self.own.get(&(family, purpose.into())) {
            return letter;
        }
        let letter = self
            .take(family, purpose.chars().take(1).chain(('a'..='z').rev()))
            .unwrap_or_else(|| {
                self.shortage.get_or_insert((family, None));
                'z'
            });
        self.own.insert((family, purpose.into()), letter);
        letter
    }

    /// Such as `SCORE$ is s$`.
    pub fn changes(&self) -> Vec<String> {
        let shown = |name: &Name, word: &str| {
            let (before, after) = [("", ""), ("", "()"), ("FN ", "")][name.role as usize];
            format!("{before}{word}{}{after}", if name.kind == Type::Text { "$" } else { "" })
        };
        let changed = self.given.iter().filter(|(name, word)| name.word != **word);
        changed
            .map(|(name, word)| {
                format!("{} is {}", shown(name, &name.word.to_uppercase()), shown(name, word))
            })
            .collect()
    }
}
