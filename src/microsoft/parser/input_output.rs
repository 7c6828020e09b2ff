//! PRINT, LOCATE, INPUT and GET.

use super::scanner::{Parser, Step};
use crate::microsoft::edition::Proof;
use crate::microsoft::tree::{Action, Expression, PrintItem, Type};

pub const NO_FILES: &str = "it works on files, which a Spectrum does not have";

impl Parser<'_> {
    fn refuse_files(&mut self, what: &str) -> Step<()> {
        let start = self.at;
        if self.eat('#') { Err(self.untranslatable(start, what, NO_FILES)) } else { Ok(()) }
    }

    /// The numbers after the row and the column give the cursor's shape.
    pub(super) fn locate(&mut self) -> Step<Action> {
        let number = |parser: &mut Self| {
            if parser.peek() == Some(',') { Ok(None) } else { parser.optional(Self::numeric) }
        };
        let mut numbers = self.list(number)?.into_iter();
        Ok(Action::Locate { row: numbers.next().flatten(), column: numbers.next().flatten() })
    }

    pub(super) fn print(&mut self, is_on_paper: bool) -> Step<Action> {
        self.refuse_files("PRINT #")?;
        let (mut items, mut ends_line) = (Vec::new(), true);
        while !self.is_at_statement_end() {
            let start = self.at;
            ends_line = false;
            if self.eat(',') {
                items.push(PrintItem::Comma);
            } else if self.eat_keyword("USING") || self.eat('@') {
                return Err(self.untranslatable(
                    start,
                    "this form of PRINT",
                    "Sinclair BASIC has nothing like it",
                ));
            } else if let Some(item) = self.spacing()? {
                items.push(item);
            } else if !self.eat(';') {
                items.push(PrintItem::Value(self.expression()?));
                ends_line = true;
            }
        }
        Ok(Action::Print { items, ends_line, is_on_paper })
    }

    /// TAB or SPC. With a space before the bracket, Microsoft would see an array, which nobody means.
    fn spacing(&mut self) -> Step<Option<PrintItem>> {
        let rest = self.rest();
        let item = match rest.get(..3).map(str::to_ascii_uppercase).as_deref() {
            Some("TAB") if rest[3..].trim_start().starts_with('(') => PrintItem::Tab,
            Some("SPC") if rest[3..].trim_start().starts_with('(') => PrintItem::Spaces,
            _ => return Ok(None),
        };
        self.at += 3;
        self.require('(')?;
        let count = self.numeric()?;
        self.require(')').map(|()| Some(item(count)))
    }

    pub(super) fn input(&mut self, whole_line: bool) -> Step<Action> {
        self.refuse_files("INPUT #")?;
        let mut prompt = String::new();
        let mut asks = !whole_line;
        let ends_line = !self.eat(';');
        if !ends_line {
            self.sign(Proof::Late, "INPUT;");
        }
        if self.eat('"') {
            prompt = self.string()?;
            if self.eat(',') {
                self.sign(Proof::Late, "a comma after the prompt of an INPUT");
                asks = false;
            } else {
                self.require(';')?;
            }
        }
        let start = self.at;
        let places = self.list(Self::place)?;
        if whole_line && (places.len() > 1 || places[0].name.kind != Type::Text) {
            return Err(self.error_at(start, "LINE INPUT takes one string variable"));
        }
        Ok(Action::Input {
            prompt: prompt + if asks { "? " } else { "" },
            places,
            whole_line,
            ends_line,
        })
    }

    pub(super) fn get(&mut self) -> Step<Action> {
        let place = self.place()?;
        let key = Expression::Builtin("INKEY$", Vec::new());
        let value =
            if place.name.kind == Type::Text { key } else { Expression::Builtin("VAL", vec![key]) };
        Ok(Action::Let(place, value))
    }
}
