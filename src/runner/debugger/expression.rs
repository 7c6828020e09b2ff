//! An expression that a person has typed, to be worked out again and again.

use super::views::is_in_machine_code;
use crate::basic::evaluation::{Basic, Failure, evaluate_in};
use crate::basic::variables::{Value, variables_in};
use crate::basic::{editor_128k, typed, workspace};
use crate::spectrum::Machine;
use crate::spectrum::memory::Memory;
use crate::timex;

#[derive(Clone)]
pub struct Expression {
    text: String,
    /// As the ROM reads it, once that is known.
    bytes: Option<Vec<u8>>,
}

/// Machine code may have wrecked BASIC in ways that do not show, so there the program's own is used only
/// for what needs its variables.
pub(super) fn on_spare<T>(
    machine: &Machine,
    work: impl Fn(&Memory, Basic) -> Result<T, Failure>,
) -> Result<T, String> {
    let memory = &editor_128k::basic_memory(&machine.memory);
    let outcome = match workspace::is_in_order(memory) {
        false => work(memory, Basic::Empty),
        true if is_in_machine_code(machine) => work(memory, Basic::Empty)
            .or_else(|failure| work(memory, Basic::Own).map_err(|_| failure)),
        true => work(memory, Basic::Own),
    };
    outcome.map_err(|failure| failure.to_string())
}

impl Expression {
    pub fn new(text: &str) -> Self {
        Self { text: text.trim().into(), bytes: None }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A name with empty brackets is a whole array.
    fn array_name(&self) -> Option<String> {
        let name = self.text.strip_suffix("()")?.trim().to_ascii_lowercase();
        (name.trim_end_matches('$').len() == 1).then_some(name)
    }

    /// The error says what is wrong with its spelling.
    pub fn check(&mut self, machine: &Machine) -> Result<(), String> {
        if self.bytes.is_none() && self.array_name().is_none() {
            let memory = &editor_128k::basic_memory(&machine.memory);
            timex::check_expression(&self.text, memory).map_err(|refusal| refusal.0)?;
            self.bytes = Some(typed::expression(&self.text, memory).map_err(|refusal| refusal.0)?);
        }
        Ok(())
    }

    /// The machine is not touched.
    pub fn value(&mut self, machine: &Machine) -> Result<Value, String> {
        self.check(machine)?;
        if let Some(bytes) = &self.bytes {
            return on_spare(machine, |memory, basic| evaluate_in(memory, basic, bytes));
        }
        let (name, memory) = (self.array_name(), editor_128k::basic_memory(&machine.memory));
        let array = variables_in(workspace::variables(&memory)).find(|variable| {
            let suffix = match variable.value {
                Value::Numbers { .. } => "",
                Value::Characters { .. } | Value::Text(_) => "$",
                _ => return false,
            };
            Some(variable.name.clone() + suffix) == name
        });
        array.map(|array| array.value).ok_or("there is no such array".into())
    }

    /// Its value as a listing would have it.
    pub fn literal(&mut self, machine: &Machine) -> Result<String, String> {
        self.value(machine)?.literal().ok_or("it is a whole array".into())
    }
}
