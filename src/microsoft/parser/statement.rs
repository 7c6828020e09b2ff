//! Statements.

use super::expression::DEPTH_LIMIT;
use super::input_output::NO_FILES;
use super::numbers::{HEX_NUMBER, leading_number};
use super::scanner::{DOUBLE_PRECISION, Parser, Step};
use crate::microsoft::edition::Proof;
use crate::microsoft::tree::{Action, Datum, Expression, Name, Operator, Role, Statement, Type};

const SCREEN_OR_SOUND: &str = "it depends on another machine's screen or sound";
/// The PC's, which were added so late that other programs have them as names.
const PC_STATEMENTS: &str =
    "CIRCLE DRAW NOISE PAINT PALETTE PCOPY PLAY PRESET PSET SCREEN VIEW WINDOW";
const UNTRANSLATABLE: [(&str, &str); 6] = [
    ("POKE CALL SYS OUT WAIT", "it depends on the memory or the ports of another machine"),
    ("OPEN CLOSE FIELD PUT KILL LOAD SAVE CLOAD CSAVE CHAIN WRITE", NO_FILES),
    ("COLOR SOUND", SCREEN_OR_SOUND),
    ("DEFDBL", DOUBLE_PRECISION),
    ("ERROR RESUME", "Sinclair BASIC cannot catch errors"),
    ("ERASE", "Sinclair BASIC cannot remove an array"),
];

impl Parser<'_> {
    pub fn line(&mut self) -> Step<Vec<Statement>> {
        let statements = self.statements()?;
        if self.peek().is_some() { Err(self.expected("a statement")) } else { Ok(statements) }
    }

    /// Up to the end of the line, or an ELSE.
    fn statements(&mut self) -> Step<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(':') {}
            if self.peek().is_none() || self.peek_keyword() == Some("ELSE") {
                return Ok(statements);
            }
            let start = self.at;
            let actions =
                if self.eat_keyword("NEXT") { self.next_loops()? } else { vec![self.action()?] };
            statements.extend(
                actions.into_iter().map(|action| Statement { span: self.span_from(start), action }),
            );
            if !self.is_at_statement_end() {
                return Err(self.expected("the end of the statement"));
            }
        }
    }

    fn action(&mut self) -> Step<Action> {
        let start = self.at;
        if self.eat('?') {
            return self.print(false);
        } else if self.eat('\'') {
            return Ok(Action::Comment(self.comment()));
        } else if self.eat_key_switch() {
            return Ok(Action::Nothing);
        }
        let Some(keyword) = self.take_keyword() else { return self.assignment_or_foreign(start) };
        Ok(match keyword {
            "REM" => Action::Comment(self.comment()),
            "LET" => {
                self.vocabulary.signs.lets += 1;
                self.assignment()?
            }
            "PRINT" | "LPRINT" => self.print(keyword == "LPRINT")?,
            "LOCATE" => self.locate()?,
            "INPUT" => self.input(false)?,
            "LINE" => self.require_keyword("INPUT").and_then(|()| self.input(true))?,
            "GET" if self.peek() != Some('#') => self.get()?,
            "IF" => self.condition()?,
            "FOR" => self.for_loop()?,
            "WHILE" => Action::While(self.numeric()?),
            "WEND" => Action::Wend,
            "GOTO" | "GOSUB" => {
                Action::Jump { line: self.line_number()?, returns: keyword == "GOSUB" }
            }
            "ON" => self.choice(start)?,
            "RETURN" => Action::Return,
            "DIM" => Action::Dim(
                self.list(Self::place)?
                    .into_iter()
                    .filter(|place| place.name.role == Role::Array)
                    .collect(),
            ),
            "DEF" => self.definition()?,
            "DEFINT" => self.default_type(Type::Integer)?,
            "DEFSTR" => self.default_type(Type::Text)?,
            "DEFSNG" => self.default_type(Type::Number)?,
            "READ" => Action::Read(self.list(Self::place)?),
            "DATA" => Action::Data(self.list(Self::datum)?),
            "RESTORE" => Action::Restore(self.optional(Self::line_number)?),
            "RUN" => Action::Run(self.optional(Self::line_number)?),
            "RANDOM" | "RANDOMIZE" => Action::Randomize(self.optional(Self::numeric)?),
            "SWAP" => self.swap()?,
            "MID$" => self.overwrite()?,
            "CLEAR" => self.optional(Self::numeric).map(|_| Action::Clear)?,
            "WIDTH" | "NULL" => self.numeric().map(|_| Action::Nothing)?,
            "OPTION" => self.text_until(|character| character == ':').map(|_| Action::Nothing)?,
            "CLS" | "HOME" => Action::ClearScreen,
            "BEEP" => Action::Bell,
            "END" | "SYSTEM" => Action::End,
            "STOP" => Action::Stop,
            _ => return Err(self.refusal(start, keyword)),
        })
    }

    /// KEY OFF and KEY ON hide and show the legends of a PC's function keys. KEY may be a variable too.
    fn eat_key_switch(&mut self) -> bool {
        let start = self.at;
        let found = self.eat_word("KEY") && (self.eat_word("OFF") || self.eat_word("ON"));
        if found {
            self.sign(Proof::Late, "KEY OFF or KEY ON")
        } else {
            self.at = start
        }
        found
    }

    /// A word such as OUT may yet be a variable, if an equals sign follows.
    fn refusal(&mut self, start: usize, keyword: &str) -> crate::basic::Diagnostic {
        let reason = UNTRANSLATABLE
            .iter()
            .find(|(words, _)| words.split(' ').any(|word| word == keyword))
            .map(|(_, reason)| *reason);
        let is_name = self
            .rest()
            .trim_start_matches(|each: char| each.is_ascii_alphanumeric() || each == '$')
            .trim_start()
            .starts_with('=');
        match reason.or((keyword == "GET").then_some(NO_FILES)) {
            Some(reason) if !is_name => self.untranslatable(start, keyword, reason),
            _ => {
                self.at = start;
                self.expected("a statement")
            }
        }
    }

    pub(super) fn optional<T>(&mut self, item: fn(&mut Self) -> Step<T>) -> Step<Option<T>> {
        if self.is_at_statement_end() { Ok(None) } else { item(self).map(Some) }
    }

    fn assignment_or_foreign(&mut self, start: usize) -> Step<Action> {
        self.assignment().map_err(|error| {
            let reached = std::mem::replace(&mut self.at, start);
            let word = PC_STATEMENTS.split(' ').find(|word| self.eat_word(word));
            match word {
                Some(word) if !self.is_assigned() => {
                    self.untranslatable(start, word, SCREEN_OR_SOUND)
                }
                _ => {
                    self.at = reached;
                    error
                }
            }
        })
    }

    /// Whether the rest of the statement has an equals sign, before any string.
    fn is_assigned(&mut self) -> bool {
        self.rest().split([':', '"']).next().is_some_and(|statement| statement.contains('='))
    }

    fn assignment(&mut self) -> Step<Action> {
        if !self.peek().is_some_and(|first| first.is_ascii_alphabetic()) {
            return Err(self.expected("a statement"));
        }
        let place = self.place()?;
        self.require('=')?;
        let value = self.of_type(place.name.kind == Type::Text)?;
        Ok(Action::Let(place, value))
    }

    fn swap(&mut self) -> Step<Action> {
        let (start, one) = (self.at, self.place()?);
        self.require(',')?;
        let other = self.place()?;
        if one.name.kind == other.name.kind {
            Ok(Action::Swap(one, other))
        } else {
            Err(self.error_at(start, "type mismatch: SWAP takes two of a kind"))
        }
    }

    /// `MID$(A$,I,N)=B$` replaces characters and keeps the length.
    fn overwrite(&mut self) -> Step<Action> {
        self.require('(')?;
        let (start, place) = (self.at, self.place()?);
        self.require(',')?;
        let numbers = self.list(Self::numeric)?;
        self.require(')').and_then(|()| self.require('='))?;
        let mut new = self.of_type(true)?;
        let (old, from) = (Expression::Variable(place.clone()), numbers[0].clone());
        let is_repeatable = |part: &Expression| {
            !matches!(
                part,
                Expression::Call(..) | Expression::Builtin("RND" | "INKEY$" | "INPUT$", _)
            )
        };
        if place.name.kind != Type::Text
            || ![&old, &new]
                .into_iter()
                .chain(&numbers)
                .flat_map(Expression::walk)
                .all(is_repeatable)
        {
            return Err(self.untranslatable(
                start,
                "this MID$",
                "it must set a string, with no RND or FN in it",
            ));
        }
        let call = |keyword, arguments: &[&Expression]| {
            Expression::Builtin(keyword, arguments.iter().copied().cloned().collect())
        };
        let sum = |left, right| Expression::binary(Operator::Add, left, right);
        if let Some(most) = numbers.get(1) {
            new = call("LEFT$", &[&new, most]);
        }
        let head = call(
            "LEFT$",
            &[&old, &Expression::binary(Operator::Subtract, from.clone(), Expression::Number(1.0))],
        );
        let tail = call("MID$", &[&old, &sum(from, call("LEN", &[&new]))]);
        Ok(Action::Let(place, call("LEFT$", &[&sum(sum(head, new), tail), &call("LEN", &[&old])])))
    }

    fn condition(&mut self) -> Step<Action> {
        let condition = self.numeric()?;
        self.eat(',');
        if self.peek_keyword() != Some("GOTO") {
            self.require_keyword("THEN")?;
        }
        self.depth += 1;
        if self.depth > DEPTH_LIMIT / 2 {
            return Err(self.error_at(self.at, "too many IFs are inside one another"));
        }
        let then = self.branch()?;
        let otherwise = if self.eat_keyword("ELSE") { self.branch()? } else { Vec::new() };
        Ok(Action::If { condition, then, otherwise })
    }

    /// What follows a line number after THEN never runs, but its DATA is still read.
    fn branch(&mut self) -> Step<Vec<Statement>> {
        if !self.peek().is_some_and(|first| first.is_ascii_digit()) {
            return self.statements();
        }
        let (start, line) = (self.at, self.line_number()?);
        let jump = Statement {
            span: self.span_from(start),
            action: Action::Jump { line, returns: false },
        };
        if self.is_at_statement_end() {
            Ok([vec![jump], self.statements()?].concat())
        } else {
            Err(self.expected("the end of the statement"))
        }
    }

    fn loop_name(&mut self) -> Step<Name> {
        let (start, name) = (self.at, self.name(Role::Scalar)?);
        if name.kind == Type::Text {
            Err(self.error_at(start, "type mismatch: a loop counts with a number"))
        } else {
            Ok(name)
        }
    }

    fn for_loop(&mut self) -> Step<Action> {
        let name = self.loop_name()?;
        let first = self.require('=').and_then(|()| self.numeric())?;
        let last = self.require_keyword("TO").and_then(|()| self.numeric())?;
        let step = if self.eat_keyword("STEP") { self.numeric()? } else { Expression::Number(1.0) };
        Ok(Action::For { name, first, last, step })
    }

    fn next_loops(&mut self) -> Step<Vec<Action>> {
        if self.is_at_statement_end() {
            Ok(vec![Action::Next(Vec::new())])
        } else {
            self.list(|parser| Ok(Action::Next(vec![parser.loop_name()?])))
        }
    }

    fn choice(&mut self, start: usize) -> Step<Action> {
        if self.eat_keyword("ERROR") {
            return Err(self.refusal(start, "ERROR"));
        }
        let choice = self.numeric()?;
        let returns = self.eat_keyword("GOSUB");
        if !returns {
            self.require_keyword("GOTO")?;
        }
        Ok(Action::On { choice, lines: self.list(Self::line_number)?, returns })
    }

    fn definition(&mut self) -> Step<Action> {
        if self.peek_keyword() == Some("USR") {
            return Err(self.untranslatable(self.at, "DEF USR", UNTRANSLATABLE[0].1));
        }
        self.require_keyword("FN")?;
        let (name, mut parameters) = (self.name(Role::Function)?, Vec::new());
        if self.eat('(') {
            parameters = self.list(|parser| parser.name(Role::Scalar))?;
            self.require(')')?;
        }
        let body = self.require('=').and_then(|()| self.of_type(name.kind == Type::Text))?;
        Ok(Action::Define { name, parameters, body })
    }

    fn default_type(&mut self, kind: Type) -> Step<Action> {
        let letter = |parser: &mut Self| match parser.peek().filter(char::is_ascii_alphabetic) {
            Some(letter) if parser.eat(letter) => Ok(letter.to_ascii_lowercase() as u8),
            _ => Err(parser.expected("a letter")),
        };
        let ranges = self.list(|parser| {
            let first = letter(parser)?;
            Ok(first..=if parser.eat('-') { letter(parser)? } else { first })
        })?;
        self.vocabulary
            .default_types
            .extend(ranges.into_iter().flatten().map(|letter| (letter, kind)));
        Ok(Action::Nothing)
    }

    fn datum(&mut self) -> Step<Datum> {
        if self.eat('"') {
            return Ok(Datum { text: self.string()?, value: None });
        }
        let text =
            self.text_until(|character| character == ',' || character == ':')?.trim().to_owned();
        let digits = text.replace(' ', "");
        let (sign, unsigned) = digits
            .strip_prefix('-')
            .map_or((1.0, digits.strip_prefix('+').unwrap_or(&digits)), |rest| (-1.0, rest));
        let value = leading_number(unsigned)
            .filter(|&(_, length)| length == unsigned.len())
            .map(|(value, _)| sign * value);
        if value.is_some() && unsigned.starts_with('&') {
            self.sign(Proof::LikelyLate, HEX_NUMBER);
        }
        Ok(Datum { value: value.or(text.is_empty().then_some(0.0)), text })
    }
}
