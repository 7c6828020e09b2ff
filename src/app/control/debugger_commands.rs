//! The debugger's keys, buttons and commands.

use crate::app::state::State;
use crate::basic::keyword::Keyword;
use crate::runner::Session;
use crate::runner::debugger::{
    Breakpoint, Expression, Site, Step, address_named, commands, run_statements, views,
};

const COMMANDS: &str = "Type an expression, a statement, show a+b, break 40 if a>3, break change a, break code 40000, break write 40000, or memory 40000.";

pub fn pause_or_go_on(state: &mut State) {
    let Session { debugger, place_keeper, .. } = &mut state.program.run.session;
    place_keeper.let_go();
    if debugger.standstill.is_some() {
        debugger.resume();
        state.is_paused = false;
    } else {
        state.is_paused ^= true;
        stop_if_paused(state);
    }
}

/// With the panel open, a pause is a stop in the debugger, whichever came first.
pub fn stop_if_paused(state: &mut State) {
    let session = &mut state.program.run.session;
    let is_busy = session.waiting().is_none() && !session.place_keeper.is_playing();
    let can_stop = is_busy && session.debugger.standstill.is_none();
    if state.is_paused && state.overlay.shows_panel && can_stop {
        commands::take_step(session, Step::Into);
        state.is_paused = false;
    }
}

pub fn step(state: &mut State, step: Step) {
    state.program.run.session.place_keeper.let_go();
    commands::take_step(&mut state.program.run.session, step);
    (state.is_paused, state.overlay.shows_panel) = (false, true);
}

/// Beyond the statements that were kept, the states for rewinding are run forward to find more.
pub fn step_back(state: &mut State) {
    const STATES_TRIED: usize = 3;
    let (now, session) = (state.program.run.session.machine.now(), &mut state.program.run.session);
    let mut earlier = state.program.run.history.before(now).take(STATES_TRIED);
    let has_gone = commands::step_back(session)
        || earlier
            .any(|machine| commands::retrace(session, machine) && commands::step_back(session));
    drop(earlier);
    if has_gone {
        state.program.run.history.forget_after(session.machine.now());
        state.program.run.forget_present();
        state.program.apply_cheats();
    } else {
        session.debugger.remark =
            "The statement before this is not known. F6 and then F8 rewind further.".into();
    }
    (state.is_paused, state.overlay.shows_panel) = (false, true);
}

/// It is there again when the program is, as under `--watch`.
pub fn toggle_breakpoint(state: &mut State, breakpoint: Breakpoint) -> Result<(), String> {
    let session = &mut state.program.run.session;
    if let Site::Line(line) = breakpoint.site
        && !session.debugger.stops_at(&breakpoint.site)
        && views::statements_of(&session.basic_memory(), line).is_empty()
    {
        return Err(format!("there is no line {line}"));
    }
    commands::toggle_breakpoint(session, breakpoint)?;
    state.program.open.settings.breakpoints = session.debugger.breakpoints().cloned().collect();
    Ok(())
}

pub fn obey(state: &mut State, line: &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_done = |()| String::new();
    let answer = match &*word.to_ascii_lowercase() {
        "" | "?" => Ok(COMMANDS.into()),
        "break" if !rest.is_empty() => {
            rest.parse().and_then(|each| toggle_breakpoint(state, each)).map(is_done)
        }
        "memory" if !rest.is_empty() => address_named(rest).map(|address| {
            state.overlay.panel.memory_start = Some(address);
            views::memory_row(&state.program.run.session.machine, address)
        }),
        "show" if !rest.is_empty() => {
            let mut expression = Expression::new(rest);
            let checked = expression.check(&state.program.run.session.machine);
            checked.map(|()| state.overlay.panel.show_or_hide(expression)).map(is_done)
        }
        "continue" if state.program.run.session.debugger.standstill.is_some() => {
            return pause_or_go_on(state);
        }
        "print" => evaluate_or_run(state, line, rest),
        _ => evaluate_or_run(state, line, line),
    };
    state.program.run.session.debugger.remark =
        answer.unwrap_or_else(|problem| format!("{line}: {problem}"));
}

/// A line that can be read both ways, such as `border1`, is a statement only if it has no value.
fn evaluate_or_run(state: &mut State, line: &str, expression: &str) -> Result<String, String> {
    let session = &mut state.program.run.session;
    let (mut expression, letters) = (Expression::new(expression), line.replace(' ', ""));
    let is_expression = expression.check(&session.machine).is_ok();
    let problem = match expression.literal(&session.machine) {
        Ok(value) => return Ok(format!("{} is {value}", expression.text())),
        Err(problem) => problem,
    };
    let starts = (1..=letters.len()).filter_map(|end| Keyword::named(letters.get(..end)?));
    let keyword = starts.into_iter().find(|keyword| keyword.starts_statement());
    if keyword.is_none_or(|keyword| keyword == Keyword::Print && is_expression) {
        return Err(problem);
    }
    match run_statements(session, line) {
        Ok(()) => Ok(format!("Done: {line}")),
        Err(_) if is_expression && !line.contains(' ') && Keyword::named(line).is_none() => {
            Err(problem)
        }
        Err(refusal) => Err(refusal),
    }
}
