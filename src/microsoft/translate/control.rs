//! IF and ELSE, jumps, and loops.

use super::code::{Binding, Code};
use super::translator::{SpeltLoop, Translator};
use crate::basic::source::{Cause, Diagnostic};
use crate::microsoft::layout::Item;
use crate::microsoft::layout::{padded_reference, reference};
use crate::microsoft::tree::StatementId;
use crate::microsoft::tree::{Action, Expression, Name, Statement};

fn jump_keyword(returns: bool) -> &'static str {
    if returns { "GO SUB" } else { "GO TO" }
}

impl Translator<'_> {
    pub(super) fn go_to_if(&mut self, condition: String, label: &str) {
        self.items.extend([
            Item::If(condition),
            Item::Statement(format!("GO TO {}", reference(label))),
            Item::Break,
        ]);
    }

    pub(super) fn conditional(
        &mut self,
        condition: &Expression,
        then: &[Statement],
        otherwise: &[Statement],
    ) {
        let condition = self.condition(condition);
        let start = self.items.len();
        self.statements(then);
        let branch = self.items.split_off(start.min(self.items.len()));
        let is_one_line = branch.iter().all(|item| {
            matches!(item, Item::Statement(_))
                || otherwise.is_empty() && matches!(item, Item::If(_))
        });
        let ends_in_comment =
            matches!(branch.last(), Some(Item::Statement(text)) if text.starts_with("REM"));
        let leaves = then.iter().any(|statement| {
            matches!(
                statement.action,
                Action::Jump { returns: false, .. } | Action::Return | Action::End
            )
        });
        let (second, end) = (self.new_label(), self.new_label());
        let fits = is_one_line
            && (1..100).contains(&branch.len())
            && (otherwise.is_empty() || !ends_in_comment);
        if fits {
            self.items.push(Item::If(condition.text));
        } else {
            self.go_to_if(condition.inverted().text, &second);
        }
        self.items.extend(branch);
        if !otherwise.is_empty() && !leaves {
            self.items.extend((!fits).then_some(Item::Break));
            self.emit(format!("GO TO {}", reference(&end)));
        }
        if !fits || !otherwise.is_empty() {
            self.items.push(Item::Label(second));
            self.statements(otherwise);
            self.items.push(Item::Label(end));
        }
    }

    /// Microsoft stops only if the jump is taken, and Sinclair would go on at the next line.
    fn destination(&mut self, line: u32) -> String {
        if self.facts.line_numbers.contains(&line) {
            return line.to_string();
        }
        let warning = Diagnostic::warning(
            Cause::MissingLine,
            self.place.1.clone(),
            format!("there is no line {line}"),
        );
        self.diagnostics.push(
            warning
                .hint("the program stops with an error if it jumps there, as the original would")
                .in_line(self.place.0),
        );
        self.support.routine("missing");
        "missing".into()
    }

    pub(super) fn jump(&mut self, line: u32, returns: bool) {
        let label = self.destination(line);
        self.mark_call(returns);
        self.emit(format!("{} {}", jump_keyword(returns), reference(label)));
    }

    /// A subroutine cannot see its caller's loops, and RETURN closes its own.
    fn mark_call(&mut self, returns: bool) {
        if returns && self.facts.loops.needs_stack {
            let marked = self.fill("_loops$+\"/\"");
            self.set("_loops$", &marked);
        }
    }

    pub(super) fn return_from_call(&mut self) {
        self.change_open_loops("close", "/");
        self.emit("RETURN");
    }

    fn change_open_loops(&mut self, routine: &str, letter: &str) {
        if self.facts.loops.needs_stack {
            self.set("_k", &format!("CODE \"{letter}\""));
            self.call(routine);
        }
    }

    /// ON picks four digits from a string of line numbers, and does nothing if there are too few.
    pub(super) fn choice(&mut self, choice: &Expression, lines: &[u32], returns: bool) {
        let choice = self.count(choice);
        let choice = if choice.is_simple() { choice } else { self.set_aside(&choice, false) }.text;
        let table: String =
            lines.iter().map(|&line| padded_reference(self.destination(line))).collect();
        self.items.push(Item::If(format!("{choice}>0 AND {choice}<={}", lines.len())));
        self.mark_call(returns);
        self.emit(format!("{} VAL \"{table}\"(4*{choice}-3 TO 4*{choice})", jump_keyword(returns)));
    }

    /// Microsoft sets the variable before it works out the limit, and runs the body at least once.
    pub(super) fn for_loop(
        &mut self,
        id: StatementId,
        name: &Name,
        [first, last, step]: [&Expression; 3],
    ) {
        let variable = self.names.of(name);
        let (start, limit, stride) = (first.constant(), last.constant(), step.constant());
        let mut from = self.value(first);
        let reads_itself = [last, step]
            .into_iter()
            .flat_map(Expression::walk)
            .any(|part| part.name() == Some(name) || matches!(part, Expression::Call(..)));
        let is_spelt_out = self.facts.loops.spelt_out.contains(&id);
        if reads_itself || is_spelt_out || start.is_none() && !from.is_simple() {
            self.emit(format!("LET {variable}={}", from.text));
            from = Code::whole(&variable);
        }
        let mut codes = self.values(&[last.clone(), step.clone()]);
        self.open_loops.remove(name);
        self.change_open_loops("open", &variable);
        if self.facts.values.may_be_negative(step) && self.facts.values.may_be_far_below_zero(last)
        {
            codes[1] = self.as_floating(&codes[1]);
        }
        if is_spelt_out {
            return self.spell_out(name, &codes);
        }
        if stride.is_none() {
            codes
                .iter_mut()
                .filter(|code| !code.is_simple())
                .for_each(|code| *code = self.set_aside(code, false));
        }
        let to = match (start, limit, stride) {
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
        };
        let step =
            if stride == Some(1.0) { String::new() } else { format!(" STEP {}", codes[1].text) };
        self.emit(format!("FOR {variable}={} TO {}{step}", from.text, to.text));
    }

    fn spell_out(&mut self, name: &Name, codes: &[Code]) {
        let body = self.new_label();
        let [last, step] =
            ["l", "s"].map(|what| format!("{}{what}{}", self.names.prefix, self.labels_made));
        self.emit(format!("LET {last}={}: LET {step}={}", codes[0].text, codes[1].text));
        self.items.push(Item::Label(body.clone()));
        self.open_loops.insert(name.clone(), SpeltLoop { body, last, step });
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
        let Some(SpeltLoop { body, last, step }) = self.open_loops.get(name).cloned() else {
            return self.emit(format!("NEXT {variable}"));
        };
        self.emit(format!("LET {variable}={variable}+{step}"));
        self.go_to_if(format!("({variable}-{last})*{step}<=0"), &body);
    }

    pub(super) fn while_loop(&mut self, condition: &Expression) {
        let (start, end) = (self.new_label(), self.new_label());
        self.items.push(Item::Label(start.clone()));
        let condition = self.condition(condition);
        self.go_to_if(condition.inverted().text, &end);
        self.open_whiles.push((start, end, self.place.clone()));
    }

    pub(super) fn wend(&mut self) {
        let Some((start, end, _)) = self.open_whiles.pop() else {
            return self.error("this WEND has no WHILE");
        };
        self.emit(format!("GO TO {}", reference(start)));
        self.items.push(Item::Label(end));
    }
}
