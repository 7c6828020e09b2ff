//! DEF FN. Sinclair's takes effect wherever it stands, has one-letter names, and cannot GO SUB.

use super::code::{Binding, Code, listed};
use super::translator::Translator;
use crate::basic::keyword::Keyword;
use crate::microsoft::names::Family;
use crate::microsoft::tree::{Action, Expression, Name, Statement, Type};

const NESTING_LIMIT: usize = 16;

fn parts(definition: &Statement) -> (&[Name], &Expression) {
    match &definition.action {
        Action::Define { parameters, body, .. } => (parameters, body),
        _ => (&[], &Expression::Number(0.0)),
    }
}

impl Translator<'_> {
    /// Sets arguments aside if a later one could call `function` and so overwrite the earlier.
    pub(super) fn guard_arguments(
        &mut self,
        function: &str,
        arguments: &mut [Code],
        is_text: impl Fn(usize) -> bool,
    ) {
        let users =
            || self.facts.definitions.keys().map(|name| format!("FN {}(", self.names.of(name)));
        let may_call = |code: &Code| {
            code.text.contains(&format!("{function}("))
                || users().any(|call| code.text.contains(&call))
        };
        if let Some(last) = arguments.iter().rposition(may_call).filter(|&last| last > 0) {
            for (index, argument) in arguments.iter_mut().enumerate().take(last + 1) {
                if !argument.is_simple() && (index > 0 || argument.is_volatile) {
                    *argument = self.set_aside(argument, is_text(index));
                }
            }
        }
    }

    fn body_with(&mut self, name: &Name, definition: &Statement, arguments: &[String]) -> Code {
        let (parameters, body) = parts(definition);
        if self.inlining.contains(name)
            || self.inlining.len() > NESTING_LIMIT
            || self.is_overgrown()
        {
            if self.diagnostics.error_count() == 0 && self.names.shortage.is_none() {
                self.error(format!(
                    "FN{} calls itself, or too many other functions",
                    name.word.to_uppercase()
                ));
            }
            return Code::whole("0");
        }
        self.labels_made += 1;
        self.inlining.push(name.clone());
        let outer = std::mem::replace(
            &mut self.parameters,
            parameters.iter().cloned().zip(arguments.iter().cloned()).collect(),
        );
        let code = self.value_as(name.kind, body);
        self.parameters = outer;
        self.inlining.pop();
        code
    }

    /// The part after the name, and the body; or `None` if the body needs statements before it.
    fn as_sinclair(&mut self, name: &Name, definition: &Statement) -> Option<(String, Code)> {
        if let Some(known) = self.definitions.get(&definition.span.start) {
            return known.clone();
        }
        let form = self.try_as_sinclair(name, definition);
        self.definitions.insert(definition.span.start, form.clone());
        form
    }

    fn try_as_sinclair(&mut self, name: &Name, definition: &Statement) -> Option<(String, Code)> {
        let (parameters, body) = parts(definition);
        let others =
            body.walk().filter_map(Expression::name).filter(|name| !parameters.contains(name));
        let mut taken: Vec<String> = others.map(|other| self.names.of(other)).collect();
        let mut letters = Vec::new();
        for parameter in parameters {
            let dollar = if parameter.kind == Type::Text { "$" } else { "" };
            let mut choices = parameter
                .word
                .chars()
                .take(1)
                .chain('a'..='z')
                .map(|letter| format!("{letter}{dollar}"));
            letters.push(choices.find(|letter| !taken.contains(letter))?);
            taken.extend(letters.last().cloned());
        }
        let (items, temporaries) = (std::mem::take(&mut self.items), self.temporaries);
        let code = self.body_with(name, definition, &letters);
        let is_plain = std::mem::replace(&mut self.items, items).is_empty();
        self.temporaries = temporaries;
        is_plain.then(|| (format!("({})", letters.join(",")), code))
    }

    pub(super) fn definition(&mut self, name: &Name, statement: &Statement) {
        let definitions = &self.facts.definitions[name];
        let own = self.names.of(name);
        let dollar = if name.kind == Type::Text { "$" } else { "" };
        self.conversion.functions.insert(own.clone(), name.word.to_uppercase() + dollar);
        match (self.as_sinclair(name, statement), definitions.len()) {
            (Some((parameters, body)), 1) => self.emit(format!("DEF FN {own}{parameters}={}", body.text)),
            (None, 1) => {}
            (Some((parameters, body)), _) if definitions.iter().all(|each| parts(each).0.len() == parts(statement).0.len()) => {
                // Each version has a letter of its own, and a variable says which is in force.
                let family = if name.kind == Type::Text { Family::StringFunctions } else { Family::Functions };
                let letter = self.names.own(family, &format!("{}{}", name.word, statement.span.start));
                let in_force = format!("{}f{}", self.names.prefix, own.replace('$', "s"));
                if definitions[0].span == statement.span {
                    self.emit(format!("DEF FN {own}{parameters}=VAL{dollar} (CHR$ {}+CHR$ {in_force}+\"{dollar}{parameters}\")", Keyword::Fn.code()));
                }
                self.emit(format!("DEF FN {letter}{dollar}{parameters}={}", body.text));
                self.emit(format!("LET {in_force}=CODE \"{letter}\""));
            }
            _ => self.error("this function is defined twice, and its versions cannot both be written as a Sinclair DEF FN"),
        }
    }

    pub(super) fn user_call(&mut self, name: &Name, arguments: &[Expression]) -> Code {
        let definitions = self.facts.definitions.get(name).map_or(&[][..], Vec::as_slice);
        let fits = |definition: &&&Statement| {
            parts(definition)
                .0
                .iter()
                .map(|each| each.kind == Type::Text)
                .eq(arguments.iter().map(Expression::is_text))
        };
        let Some(definition) = definitions.first().filter(fits) else {
            self.error(format!("no DEF FN{} takes these arguments", name.word.to_uppercase()));
            return Code::whole("0");
        };
        let mut codes = self.in_order(arguments, |translator, index, argument| {
            translator.value_as(parts(definition).0[index].kind, argument)
        });
        let Some((_, body)) = self.as_sinclair(name, definition) else {
            let held = |(code, argument): (&Code, &Expression)| {
                if code.is_simple() {
                    code.text.clone()
                } else {
                    self.set_aside(code, argument.is_text()).text
                }
            };
            let held: Vec<String> = codes.iter().zip(arguments).map(held).collect();
            return self.body_with(name, definition, &held);
        };
        let function = format!("FN {}", self.names.of(name));
        self.guard_arguments(&function, &mut codes, |index| arguments[index].is_text());
        let call = Code::new(
            format!("{function}({})", listed(&codes)),
            Binding::Whole,
            &codes.iter().chain([&body]).collect::<Vec<_>>(),
        );
        if definitions.len() > 1 { call.volatile() } else { call }
    }
}
