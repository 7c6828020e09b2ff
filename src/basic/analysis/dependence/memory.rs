//! The addresses whose contents depend on a program's line numbers or names.

use super::Change;
use super::findings::Fact;
use super::value::Bounds;
use crate::basic::analysis::expression::FIRST_UDG;
use crate::basic::keyword::Keyword;
use crate::spectrum::names::{SYSTEM_VARIABLES, routine_at};
use crate::spectrum::sysvar;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// A Timex's ON ERR keeps two line numbers before its channels.
const TIMEX_LINE_NUMBERS: RangeInclusive<u16> = 23734..=23737;
/// Room for the strings, the plain variables and the workspace, whose sizes are not known.
const VARIABLES_ROOM: f64 = 2048.0;
/// Room under RAMTOP for the stack, on which GO SUB keeps line numbers.
const STACK_ROOM: u16 = 256;

const HOLD_LINE_NUMBERS: [&str; 5] = ["NEWPPC", "PPC", "E_PPC", "S_TOP", "OLDPPC"];
/// These point into the program or past it, or hold what is left of a name.
const FOLLOW_THE_TEXT: [&str; 13] = [
    "DEFADD", "VARS", "DEST", "NXTLIN", "DATADD", "E_LINE", "K_CUR", "CH_ADD", "X_PTR", "WORKSP",
    "STKBOT", "STKEND", "STRLEN",
];
/// Setting one of these makes a jump, or can start machine code.
const STEER: [&str; 10] =
    ["STRMS", "ERR_SP", "NEWPPC", "NSPPC", "PPC", "SUBPPC", "CHANS", "CURCHL", "PROG", "OLDPPC"];
/// The ROM's routines that take no notice of the program.
const HARMLESS_ROUTINES: [&str; 7] =
    ["START", "NEW", "CLS", "CLS_LOWER", "CL_ALL", "CL_SC_ALL", "COPY"];

pub(super) struct Layout {
    /// The last address that the program and its variables may take.
    end: u16,
    /// What CLEAR may make RAMTOP.
    tops: Vec<RangeInclusive<u16>>,
    is_timex: bool,
}

fn overlap(one: &RangeInclusive<u16>, other: &RangeInclusive<u16>) -> bool {
    one.start() <= other.end() && other.start() <= one.end()
}

/// What CLEAR makes RAMTOP. With 0 it leaves it as it is.
fn top_set_by(fact: &Fact) -> Option<RangeInclusive<u16>> {
    let Fact::Reaches(Keyword::Clear, top) = fact else { return None };
    top.whole().filter(|top| *top.end() > 0)
}

impl Layout {
    pub fn of(program_size: usize, facts: &[(usize, Fact)], is_timex: bool) -> Self {
        let mut arrays = HashMap::new();
        for (_, fact) in facts {
            if let Fact::Takes(array, size) = fact {
                arrays.entry(array).and_modify(|most| *most = size.max(*most)).or_insert(*size);
            }
        }
        let size = program_size as f64 + arrays.values().sum::<f64>() + VARIABLES_ROOM;
        let mut tops: Vec<_> = facts.iter().filter_map(|(_, fact)| top_set_by(fact)).collect();
        tops.sort_by_key(|top| (*top.end(), *top.start()));
        tops.dedup();
        if tops.is_empty() {
            tops.push(FIRST_UDG - 1..=FIRST_UDG - 1);
        }
        let start = if is_timex { sysvar::TIMEX_PROGRAM_START } else { sysvar::PROGRAM_START };
        Self { end: start.saturating_add(size as u16), tops, is_timex }
    }

    /// Why the fact stands in the way of the change, if it does.
    pub fn objection(&self, fact: &Fact, change: Change) -> Option<String> {
        match *fact {
            Fact::Reaches(Keyword::Clear, _) => None,
            Fact::Reaches(Keyword::Usr, address) => {
                let address = address.whole()?;
                let routine = routine_at(*address.start()).filter(|_| address.len() == 1);
                let is_harmless = routine.is_some_and(|name| HARMLESS_ROUTINES.contains(&name));
                (!is_harmless).then(|| {
                    format!("USR runs machine code, which may depend on {}", change.subject())
                })
            }
            Fact::Reaches(keyword, addresses) => {
                let is_write = matches!(keyword, Keyword::Poke | Keyword::Load);
                let addresses = addresses.whole()?;
                let place = self.place_in(&addresses, is_write, change)?;
                Some(match addresses.len() {
                    1 => format!("this {} reaches {place}", keyword.text()),
                    _ => format!("this {} may reach {place}", keyword.text()),
                })
            }
            Fact::Stores(address, value) => {
                let address = address.whole()?;
                // Each with where its table starts and ends, from the address that it holds.
                let pointers =
                    [("UDG", sysvar::UDG, 0.0, 168.0), ("CHARS", sysvar::CHARS, 256.0, 1024.0)];
                let mut pointers =
                    pointers.into_iter().filter(|(_, word, ..)| address.contains(&(word.0 + 1)));
                pointers.find_map(|(name, _, start, end)| {
                    let page = value.within(Bounds::BYTE).map(|high| high.round() * 256.0);
                    let table = Bounds::new(page.low + start, page.high + 255.0 + end).whole()?;
                    let is_in_basic = overlap(&table, &(sysvar::START..=self.last_address()));
                    is_in_basic.then(|| {
                        format!("this POKE may point {name} at the program or its variables")
                    })
                })
            }
            _ => None,
        }
    }

    fn last_address(&self) -> u16 {
        self.tops.last().map_or(self.end, |top| self.end.min(*top.end()))
    }

    /// Whether the fact is a CLEAR under which a longer program might not fit.
    pub fn is_tight(&self, fact: &Fact) -> bool {
        top_set_by(fact).is_some_and(|top| top.len() == 1 && *top.start() < self.end)
    }

    fn place_in(
        &self,
        addresses: &RangeInclusive<u16>,
        is_write: bool,
        change: Change,
    ) -> Option<String> {
        if self.is_timex && change == Change::LineNumbers && overlap(addresses, &TIMEX_LINE_NUMBERS)
        {
            return Some("a variable of ON ERR, which holds a line number".into());
        }
        let first = if is_write { sysvar::END } else { sysvar::PROGRAM_START };
        if overlap(addresses, &(first..=self.last_address().saturating_sub(1))) {
            return Some(format!(
                "the program or its variables, which change with {}",
                change.subject()
            ));
        }
        let reached = SYSTEM_VARIABLES
            .iter()
            .filter(|each| overlap(addresses, &(each.address..=each.address + each.length - 1)));
        let variable = reached.map(|each| each.name).find_map(|name| {
            let reason = match change {
                Change::LineNumbers if HOLD_LINE_NUMBERS.contains(&name) => "holds a line number",
                _ if FOLLOW_THE_TEXT.contains(&name) => "depends on the program's text",
                _ if is_write && STEER.contains(&name) => "can send the program anywhere",
                _ => return None,
            };
            Some(format!("the system variable {name}, which {reason}"))
        });
        let stack =
            |top: &RangeInclusive<u16>| top.start().saturating_sub(STACK_ROOM)..=top.end() - 1;
        let is_on_stack = self.tops.iter().any(|top| overlap(addresses, &stack(top)));
        variable.or(is_on_stack.then(|| "the stack, where GO SUB keeps line numbers".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spectrum::names::address_of;

    #[test]
    fn every_name_is_the_roms() {
        let names = [&HOLD_LINE_NUMBERS[..], &FOLLOW_THE_TEXT, &STEER, &HARMLESS_ROUTINES].concat();
        names.into_iter().for_each(|name| assert!(address_of(name).is_some(), "{name}"));
    }
}
