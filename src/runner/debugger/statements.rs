//! Carries out a statement for a program that stands still. It runs on a spare machine, and what it has
//! changed is copied back, so it takes none of the program's time.

use super::expression::on_spare;
use super::follower::Standstill;
use super::views::is_in_machine_code;
use crate::basic::evaluation::{Basic, Effects, effects_of};
use crate::basic::keyword::Keyword;
use crate::basic::{editor_128k, typed, workspace};
use crate::runner::observers::waiting::Wait;
use crate::runner::session::Session;
use crate::runner::typing::lines;
use crate::spectrum::memory::SCREEN_START;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};
use crate::timex;

/// How long a running program is given to finish its statement.
const PATIENCE: TStates = TStates::seconds(5.0);

/// The others wait, use a device, or change the GO SUB stack or the program.
fn can_be_copied_back(keyword: Keyword) -> bool {
    use Keyword::*;
    keyword.is_colour()
        || matches!(keyword, Let | Dim | Poke | GoTo | If | Rem | Randomize | Read | Restore)
        || matches!(keyword, Print | Cls | Border | Plot | Draw | Circle)
}

/// At the prompt it is entered as any command is. The error is a sentence for the person.
pub fn run_statements(session: &mut Session, text: &str) -> Result<(), String> {
    timex::check_command(text, &session.basic_memory()).map_err(|refusal| refusal.0)?;
    let line = typed::command(text, &session.basic_memory()).map_err(|refusal| refusal.0)?;
    let keywords = typed::statement_keywords(&line);
    if keywords.iter().all(|&keyword| keyword == Keyword::Poke) {
        let effects = on_spare(&session.machine, |memory, basic| effects_of(memory, basic, &line))?;
        poke(&mut session.machine, &effects);
        session.debugger.note_change(&session.machine);
        return Ok(());
    }
    if session.waiting() == Some(Wait::Command) && session.debugger.standstill.is_none() {
        return lines::enter_line(session, text).map_err(|refusal| refusal.0);
    }
    if let Some(keyword) = keywords.into_iter().find(|&keyword| !can_be_copied_back(keyword)) {
        return Err(format!("{} cannot be run until the program has ended", keyword.text()));
    }
    let was_running = session.debugger.standstill.is_none();
    if was_running && session.waiting().is_none() && !is_in_machine_code(&session.machine) {
        run_to_statement(session);
    }
    let outcome = match session.debugger.standstill {
        Some(Standstill::Statement(_)) => run_between_statements(session, &line),
        _ => Err("in machine code, or while the program waits, only POKE can be run".into()),
    };
    if was_running {
        session.debugger.resume();
    }
    outcome
}

fn run_to_statement(session: &mut Session) {
    session.debugger.stop_at_next_statement();
    let end = session.machine.now() + PATIENCE;
    while session.debugger.standstill.is_none()
        && session.waiting().is_none()
        && session.machine.now() < end
    {
        session.run_until(end);
    }
}

fn poke(machine: &mut Machine, effects: &Effects) {
    editor_128k::change_basic_memory(&mut machine.memory, |memory| {
        effects.pokes.iter().for_each(|&(address, value)| memory.poke(address, value))
    });
}

fn run_between_statements(session: &mut Session, line: &[u8]) -> Result<(), String> {
    let machine = &mut session.machine;
    let effects =
        effects_of(&machine.memory, Basic::Own, line).map_err(|failure| failure.to_string())?;
    let after = &effects.spare.memory;
    workspace::set_variables(machine, workspace::variables(after))
        .map_err(|error| error.to_string())?;
    machine.memory.poke_all(SCREEN_START, after.screen());
    let above_basic = (after.word(sysvar::RAMTOP)..=u16::MAX).skip(1);
    for address in (sysvar::COORDS.0..=sysvar::P_FLAG.0).chain(above_basic) {
        machine.memory.poke(address, after.peek(address));
    }
    for variable in [sysvar::SEED, sysvar::DATADD] {
        machine.memory.set_word(variable, after.word(variable));
    }
    if typed::statement_keywords(line).contains(&Keyword::Border) {
        machine.memory.set_byte(sysvar::BORDCR, after.byte(sysvar::BORDCR));
        machine.set_ula_output(machine.ula_output() ^ machine.border() | effects.spare.border());
    }
    poke(machine, &effects);
    session.debugger.note_change(machine);
    if effects.has_jumped {
        machine.memory.set_word(sysvar::NEWPPC, after.word(sysvar::NEWPPC));
        machine.memory.set_byte(sysvar::NSPPC, after.byte(sysvar::NSPPC));
        // In either ROM, the next instruction loads the address that a statement returns to.
        machine.cpu.pc = machine.memory.peek_word(machine.cpu.pc + 1);
        run_to_statement(session);
    }
    Ok(())
}
