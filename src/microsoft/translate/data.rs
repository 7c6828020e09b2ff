//! INPUT, READ and DATA, whose items are text to Microsoft and expressions to Sinclair.

use super::code::{Code, quoted};
use super::translator::Translator;
use crate::microsoft::edition::Rule;
use crate::microsoft::tree::{Datum, Role, Type, Variable};

/// Their types go in the bits of one number.
const ITEM_LIMIT: usize = 28;

impl Translator<'_> {
    /// Stores what a routine has left in one of its own variables.
    fn store_own(&mut self, place: &Variable, template: &str) {
        let mut value = Code::whole(self.fill(template));
        if place.subscripts.iter().any(|subscript| !subscript.parts().is_empty()) {
            // Working out the subscripts might call a routine too.
            value = self.set_aside(&value, place.name.kind == Type::Text);
        }
        let target = self.target(place, false);
        if place.name.kind == Type::Integer {
            value = if self.is_late() {
                self.helper("nearest", vec![value])
            } else {
                value.after("INT")
            };
        }
        self.store(&place.name, &target, value);
    }

    /// One answer holds all the items, with commas between. A bad one starts the question again.
    pub(super) fn input(
        &mut self,
        prompt: &str,
        places: &[Variable],
        whole_line: bool,
        ends_line: bool,
    ) {
        self.has_input = true;
        // With nothing before it on its line, an answer would come twice in the text of `typein run`.
        let shown = if prompt.is_empty() { self.fill("\" \" AND NOT _c") } else { quoted(prompt) };
        self.set("_out$", &shown);
        if self.support.keeps_lines_open {
            self.set("_s", if ends_line { "0" } else { "1" });
        }
        if places.iter().any(|place| place.name.kind == Type::Integer) {
            self.depends_on(Rule::Fraction);
        }
        if whole_line {
            self.call("ask");
            return self.store_own(&places[0], "_in$");
        } else if places.len() > ITEM_LIMIT {
            return self.error(format!("INPUT takes at most {ITEM_LIMIT} variables here"));
        }
        let is_text = |place: &Variable| place.name.kind == Type::Text;
        let form =
            places.iter().rev().fold(1, |form, place| form << 1 | u32::from(!is_text(place)));
        self.set("_f", &form.to_string());
        self.call("input");
        for place in places {
            self.call(if is_text(place) { "item" } else { "answer" });
            self.store_own(place, if is_text(place) { "_text$" } else { "_n" });
        }
    }

    /// If any item is read as a string, all are stored as strings.
    pub(super) fn read(&mut self, places: &[Variable]) {
        for place in places {
            if place.name.kind == Type::Integer && !self.facts.values.is_data_whole {
                self.depends_on(Rule::Fraction);
            }
            let is_text = place.name.kind == Type::Text;
            let is_direct = if is_text {
                place.name.role == Role::Scalar
            } else {
                !self.facts.reads_text && place.name.kind == Type::Number
            };
            if is_direct {
                let target = self.target(place, false);
                self.emit(format!("READ {}", target.text));
                continue;
            }
            let own = if self.facts.reads_text { "_text$" } else { "_n" };
            let variable = self.fill(own);
            self.emit(format!("READ {variable}"));
            if is_text || !self.facts.reads_text {
                self.store_own(place, own);
            } else if self.facts.data_suits_rom_val {
                self.store_own(place, "VAL _text$");
            } else {
                self.call("value");
                self.store_own(place, "_n");
            }
        }
    }

    pub(super) fn data(&mut self, items: &[Datum]) {
        let written = |datum: &Datum| {
            datum
                .value
                .filter(|_| !self.facts.reads_text)
                .map_or_else(|| quoted(&datum.text), |value| Code::of_number(value).text)
        };
        self.emit(format!("DATA {}", items.iter().map(written).collect::<Vec<_>>().join(",")));
    }
}
