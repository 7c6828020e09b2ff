//! Seeds that come from the clock, which is all that most programs want it for.

use crate::microsoft::tree::{
    Action, Expression, Line, Name, RND_FROM_CLOCK, all_statements, change_each,
};
use std::collections::HashSet;

/// They look like variables, and are the clock unless the program sets them.
const CLOCKS: [&str; 3] = ["ti", "time", "date"];

/// Makes `RANDOMIZE VAL(RIGHT$(TIME$,2))` and `X=RND(-TI)` into RANDOMIZE alone.
pub fn seed_from_clock(lines: &mut [Line]) {
    let targets = all_statements(lines).flat_map(|(_, statement)| statement.action.targets());
    let set: HashSet<Name> = targets.map(|place| place.name.clone()).collect();
    let reads_clock = |seed: &Expression| {
        seed.walk().any(|part| match part.name() {
            Some(name) => CLOCKS.contains(&name.word.as_str()) && !set.contains(name),
            None => matches!(part, Expression::Builtin("TIMER", _)),
        })
    };
    for line in lines {
        change_each(&mut line.statements, &mut |statement| match &mut statement.action {
            Action::Randomize(seed) => *seed = seed.take().filter(|seed| !reads_clock(seed)),
            Action::Let(_, value) => {
                if matches!(value, Expression::Builtin("RND", seed) if matches!(&seed[..], [Expression::Negate(seed)] if reads_clock(seed)))
                {
                    *value = Expression::Builtin(RND_FROM_CLOCK, Vec::new());
                }
            }
            _ => {}
        });
    }
}
