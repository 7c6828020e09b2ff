//! The lists that follow PRINT, LPRINT and INPUT, and the colours before PLOT, DRAW and CIRCLE.

use super::facts::{Effect, Role, Variable};
use super::scanner::{Parser, Step};
use crate::basic::keyword::Keyword;

impl Parser<'_> {
    fn separator(&mut self) -> bool {
        self.eat(b';') || self.eat(b',') || self.eat(b'\'')
    }

    fn items(&mut self, item: fn(&mut Self) -> Step) -> Step {
        loop {
            while self.separator() {}
            if self.is_at_statement_end() || self.peek() == Some(b')') {
                return Ok(());
            }
            item(self)?;
            if !self.separator() && !self.is_at_statement_end() && self.peek() != Some(b')') {
                let hint = "items are separated by ; or , or ' and statements by a colon";
                return Err(self.expected("a separator").hint(hint).into());
            }
        }
    }

    pub(super) fn print_items(&mut self) -> Step {
        self.items(Self::print_item)
    }

    pub(super) fn input_items(&mut self) -> Step {
        self.items(Self::input_item)
    }

    fn print_item(&mut self) -> Step {
        if !self.control_item()? {
            self.expression()?;
        }
        Ok(())
    }

    /// Takes AT, TAB, a colour or a stream, if one is here.
    fn control_item(&mut self) -> Step<bool> {
        match self.take_keyword_unless_name(|keyword| {
            keyword.is_colour() || matches!(keyword, Keyword::At | Keyword::Tab)
        }) {
            Some(Keyword::At) => self.numerics(2, Keyword::At)?,
            Some(keyword) => self.numerics(1, keyword)?,
            None if self.eat(b'#') => drop(self.number_for(Role::Stream)?),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// A name is asked for. Anything else is printed, and so is a list in brackets.
    fn input_item(&mut self) -> Step {
        if self.eat(b'(') {
            return self.print_items().and_then(|()| self.close_bracket());
        }
        let line =
            self.spelt(|keyword| keyword == Keyword::Line).map(|(_, end)| self.significant(end));
        let is_line = line.is_some_and(|next| {
            self.is(next, u8::is_ascii_alphabetic)
                && (self.byte(next + 1) == Some(b'$') || !self.runs_on(next))
        });
        if !(is_line && self.eat_keyword(Keyword::Line)) {
            let is_function = self.spelt(Keyword::is_function).is_some_and(|(_, end)| {
                self.byte(end - 1) == Some(b'$')
                    || !self.is(end, u8::is_ascii_alphanumeric) && self.operand_follows(end)
            });
            let is_control = self
                .spelt(|keyword| {
                    keyword.is_colour() || matches!(keyword, Keyword::At | Keyword::Tab)
                })
                .is_some_and(|(_, end)| {
                    !self.runs_on(end) && self.operand_follows(end)
                        || self.case_changes(end) && self.is_tight
                });
            if is_function || is_control || !self.is(self.at, u8::is_ascii_alphabetic) {
                return self.print_item();
            }
        }
        let start = self.significant(self.at);
        match self.target()? {
            (Variable::Text(letter), whole) => {
                self.statement.effects.push(Effect::Input { letter, whole })
            }
            _ if is_line => {
                return Err(self
                    .problem(start..self.at, "INPUT LINE needs a string variable")
                    .hint("its name ends in $")
                    .into());
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn colour_items(&mut self) -> Step {
        while let Some(colour) = self.take_keyword_unless_name(Keyword::is_colour) {
            self.numerics(1, colour)?;
            if !self.eat(b',') {
                self.require(b';', "a semicolon comes after each colour")?;
            }
        }
        Ok(())
    }
}
