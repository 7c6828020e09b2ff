//! Microsoft's own functions.

use super::code::{Binding, Code, listed};
use super::translator::Translator;
use crate::microsoft::tree::{Expression, Operator, RND_FROM_CLOCK};

const LAST_RANDOM: &str = "(PEEK 23670+256*PEEK 23671)/65536";
const SECONDS: &str = "(PEEK 23672+256*PEEK 23673+65536*PEEK 23674)/50";
/// The ROM's routine at 7962 gives the memory in use.
const FREE_MEMORY: &str = "65536-USR 7962";

/// Whether a value that should be whole could come out a last bit too low, as 1/3*3 does.
fn may_fall_short(expression: &Expression) -> bool {
    let is_inexact = |part: &Expression| match part {
        Expression::Number(value) => (value * 1024.0).fract() != 0.0,
        Expression::Binary(Operator::Divide, operands) => {
            operands[1].constant().is_none_or(|divisor| divisor.abs().log2().fract() != 0.0)
        }
        Expression::Builtin("LOG" | "EXP", _) => true,
        _ => false,
    };
    let is_random = expression.walk().any(|part| matches!(part, Expression::Builtin("RND", _)));
    // One division alone gives every whole quotient exactly.
    !is_random && expression.walk().skip(1).any(is_inexact)
}

impl Translator<'_> {
    /// A call of one of the support functions. The ROM keeps a function's arguments in its
    /// definition, so one that might call it again is worked out first.
    pub(super) fn helper(&mut self, purpose: &'static str, mut arguments: Vec<Code>) -> Code {
        let function = self.support.function(purpose, &mut self.names);
        self.guard_arguments(&function, &mut arguments, |index| {
            index == 0 && purpose.ends_with('$')
        });
        Code::new(
            format!("{function}({})", listed(&arguments)),
            Binding::Whole,
            &arguments.iter().collect::<Vec<_>>(),
        )
    }

    pub(super) fn floor(&mut self, expression: &Expression, may_be_low: bool) -> Code {
        if let Some(value) = expression.constant() {
            return Code::of_number(value.floor());
        }
        let value = self.value(expression);
        if self.facts.values.is_whole(expression) {
            value
        } else if may_be_low && self.facts.values.may_be_far_below_zero(expression) {
            let value =
                if may_fall_short(expression) { self.helper("nudge", vec![value]) } else { value };
            self.helper("floor", vec![value])
        } else if may_fall_short(expression) {
            self.helper("int", vec![value])
        } else {
            value.after("INT")
        }
    }

    /// A half goes away from zero.
    pub(super) fn round(&mut self, expression: &Expression, may_be_low: bool) -> Code {
        if let Some(value) = expression.constant() {
            return Code::of_number(value.round());
        }
        let value = self.value(expression);
        if self.facts.values.is_whole(expression) {
            value
        } else if may_be_low && self.facts.values.may_be_negative(expression) {
            self.helper("nearest", vec![value])
        } else {
            value.join("+", Binding::Sum, &Code::of_number(0.5)).after("INT")
        }
    }

    pub(super) fn builtin(&mut self, keyword: &str, arguments: &[Expression]) -> Code {
        match (keyword, arguments) {
            ("INT", [value]) => return self.floor(value, true),
            ("CINT", [value]) => return self.round(value, true),
            ("FIX", [value]) if self.facts.values.is_whole(value) => {
                return self.value(value);
            }
            (RND_FROM_CLOCK, _) => {
                self.emit("RANDOMIZE");
                return self.random(None);
            }
            ("RND", _) => return self.random(arguments.first()),
            ("CHR$", [code]) => {
                self.support.filters_controls |= super::output::may_be_control(code)
            }
            _ => {}
        }
        let takes_whole = keyword.ends_with('$') && keyword != "STR$" || keyword == "INSTR";
        let codes = self.in_order(arguments, |translator, _, argument| {
            match takes_whole && !argument.is_text() {
                true => translator.count(argument),
                false => translator.value(argument),
            }
        });
        let (one, space) = (Code::whole("1"), Code::whole("\" \""));
        match (keyword, &codes[..]) {
            ("LOG", [value]) => value.after("LN"),
            ("ASC", [text]) => text.after("CODE"),
            ("CSNG", [value]) => value.clone(),
            ("FIX", _) => self.helper("truncate", codes),
            // The ROM's SQR 25 is not quite 5.
            ("SQR", _) => self.helper("root", codes),
            // A slice past the end of a string is an error to Sinclair.
            ("LEFT$", _) => self.helper("left$", codes),
            ("RIGHT$", _) => self.helper("right$", codes),
            ("MID$", [text, from]) => Code::new(
                format!("{}({} TO )", text.bound(Binding::Whole), from.text),
                Binding::Whole,
                &[text, from],
            ),
            ("MID$", _) => self.helper("mid$", codes),
            ("STR$", [value]) => self.by_routine("digits", &[("_n", value)], "_text$"),
            ("VAL", [text]) => self.by_routine("value", &[("_text$", text)], "_n"),
            ("INSTR", [text, sought]) => {
                self.by_routine("find", &[("_a", &one), ("_rest$", text), ("_text$", sought)], "_n")
            }
            ("INSTR", [from, text, sought]) => {
                self.by_routine("find", &[("_a", from), ("_rest$", text), ("_text$", sought)], "_n")
            }
            ("INPUT$", [count]) => {
                self.has_input = true;
                self.by_routine("keys", &[("_a", count)], "_text$")
            }
            ("SPACE$", [count]) => {
                self.by_routine("repeat", &[("_a", count), ("_text$", &space)], "_text$")
            }
            ("STRING$", [count, filler]) => {
                let filler =
                    if arguments[1].is_text() { filler.clone() } else { filler.after("CHR$") };
                self.by_routine("repeat", &[("_a", count), ("_text$", &filler)], "_text$")
            }
            ("POS", _) => {
                self.support.routine("show");
                let column = if self.is_late() { "_c+LEN _out$+1" } else { "_c+LEN _out$" };
                Code::new(self.fill(column), Binding::Sum, &[])
            }
            ("FRE", _) => Code::new(FREE_MEMORY, Binding::Sum, &[]),
            ("TIMER", _) => Code::new(SECONDS, Binding::Product, &[]),
            (_, [value]) => value.after(keyword),
            _ => Code::whole(keyword).volatile(),
        }
    }

    fn random(&mut self, argument: Option<&Expression>) -> Code {
        match argument.map(|argument| (argument, argument.constant())) {
            Some((_, Some(0.0))) => Code::new(LAST_RANDOM, Binding::Product, &[]).volatile(),
            Some((argument, None | Some(..0.0))) => {
                let argument = self.value(argument);
                self.by_routine("random", &[("_a", &argument)], "_n")
            }
            _ => Code::whole("RND").volatile(),
        }
    }

    pub(super) fn randomize(&mut self, seed: Option<&Expression>) {
        let Some(seed) = seed else { return self.emit("RANDOMIZE") };
        let seed = self.value(seed);
        self.set("_a", &seed.text);
        self.call("seed");
    }
}
