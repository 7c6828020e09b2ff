//! FOR and NEXT.

use super::code::{Binding, Code};
use super::translator::{SpeltLoop, Translator};
use crate::microsoft::edition::Rule;
use crate::microsoft::layout::{Item, reference};
use crate::microsoft::tree::{Expression, Name, StatementId};

impl Translator<'_> {
    /// The early edition sets the variable before it works out the limit, and runs the body at least
    /// once. The late one does as Sinclair does.
    pub(super) fn for_loop(&mut self, id: StatementId, name: &Name, range: [&Expression; 3]) {
        let ([first, last, step], variable) = (range, self.names.of(name));
        if !self.facts.constants.always_enter(name, range) {
            self.depends_on(Rule::EmptyLoop);
        }
        let is_spelt_out = self.facts.loops.spelt_out.contains(&id);
        let reads_itself = [last, step]
            .into_iter()
            .flat_map(Expression::walk)
            .any(|part| part.name() == Some(name) || matches!(part, Expression::Call(..)));
        let values = |translator: &mut Self, parts: &[Expression]| {
            translator.in_order(parts, |translator, _, part| translator.value_as(name.kind, part))
        };
        let parts = range.map(Expression::clone);
        let (from, mut codes) = if self.is_late() {
            let mut codes = values(self, &parts);
            (codes.remove(0), codes)
        } else {
            let mut from = self.value_as(name.kind, first);
            if reads_itself || is_spelt_out || first.constant().is_none() && !from.is_simple() {
                self.emit(format!("LET {variable}={}", from.text));
                from = Code::whole(&variable);
            }
            (from, values(self, &parts[1..]))
        };
        self.open_loops.remove(name);
        self.change_open_loops("open", &variable);
        if self.facts.values.may_be_negative(step) && self.facts.values.may_be_far_below_zero(last)
        {
            codes[1] = self.as_floating(&codes[1]);
        }
        if is_spelt_out {
            return self.spell_out(name, &from, &codes);
        }
        let to = if self.is_late() {
            codes[0].clone()
        } else {
            self.limit_for_one_run(range, &from, &mut codes)
        };
        let step = if step.constant() == Some(1.0) {
            String::new()
        } else {
            format!(" STEP {}", codes[1].text)
        };
        self.emit(format!("FOR {variable}={} TO {}{step}", from.text, to.text));
    }

    /// The limit, or the start if that is already past it. `codes` has the limit and the step.
    fn limit_for_one_run(
        &mut self,
        range: [&Expression; 3],
        from: &Code,
        codes: &mut [Code],
    ) -> Code {
        let [start, limit, stride] = range.map(Expression::constant);
        if stride.is_none() {
            codes
                .iter_mut()
                .filter(|code| !code.is_simple())
                .for_each(|code| *code = self.set_aside(code, false));
        }
        match (start, limit, stride) {
            (Some(start), Some(limit), Some(stride))
                if (limit - start) * stride.signum() >= 0.0 =>
            {
                codes[0].clone()
            }
            (Some(_), Some(_), Some(_)) => from.clone(),
            (_, _, Some(stride)) => self.helper(
                if stride < 0.0 { "lesser" } else { "greater" },
                vec![from.clone(), codes[0].clone()],
            ),
            (_, _, None) => {
                let (first, last, step) =
                    (from.bound(Binding::Whole), &codes[0].text, &codes[1].text);
                Code::whole(format!(
                    "({last} AND ({last}>{first})=({step}>=0))+({first} AND ({last}>{first})<>({step}>=0))"
                ))
            }
        }
    }

    fn spell_out(&mut self, name: &Name, from: &Code, codes: &[Code]) {
        let (variable, body) = (self.names.of(name), self.new_label());
        let [start, last, step] =
            ["b", "l", "s"].map(|what| format!("{}{what}{}", self.names.prefix, self.labels_made));
        let exit = self.is_late().then(|| self.new_label());
        if exit.is_some() {
            self.emit(format!("LET {start}={}", from.text));
        }
        self.emit(format!("LET {last}={}: LET {step}={}", codes[0].text, codes[1].text));
        if let Some(exit) = &exit {
            self.emit(format!("LET {variable}={start}"));
            self.go_to_if(format!("({variable}-{last})*{step}>0"), exit);
        }
        self.items.push(Item::Label(body.clone()));
        self.open_loops.insert(name.clone(), SpeltLoop { body, last, step, exit });
    }

    /// With several names, it is a bare NEXT that closes whichever of them is innermost.
    pub(super) fn next(&mut self, names: &[Name]) {
        if let [name] = names {
            return self.next_of(name);
        }
        let end = self.new_label();
        for name in names {
            let (innermost, other) = (self.fill("_loops$(LEN _loops$)"), self.new_label());
            self.go_to_if(format!("{innermost}<>\"{}\"", self.names.of(name)), &other);
            self.next_of(name);
            self.emit(format!("GO TO {}", reference(&end)));
            self.items.push(Item::Label(other));
        }
        let stray = self.support.routine("stray");
        self.emit(format!("GO TO {stray}"));
        self.items.push(Item::Label(end));
    }

    fn next_of(&mut self, name: &Name) {
        let variable = self.names.of(name);
        self.change_open_loops("open", &variable);
        self.go_round(name);
        self.change_open_loops("close", &variable);
    }

    fn go_round(&mut self, name: &Name) {
        let variable = self.names.of(name);
        let Some(SpeltLoop { body, last, step, .. }) = self.open_loops.get(name).cloned() else {
            return self.emit(format!("NEXT {variable}"));
        };
        self.emit(format!("LET {variable}={variable}+{step}"));
        self.go_to_if(format!("({variable}-{last})*{step}<=0"), &body);
        let exit = self.open_loops.get_mut(name).and_then(|open| open.exit.take());
        self.items.extend(exit.map(Item::Label));
    }
}
