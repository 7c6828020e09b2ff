//! Gives a session whole lines, and BREAK, without going through the keyboard.

use crate::basic::charset::ENTER;
use crate::basic::editor_128k;
use crate::basic::keyword::Keyword;
use crate::basic::typed::{self, Refusal};
use crate::basic::workspace::{self, NoRoom};
use crate::runner::observers::waiting::Wait;
use crate::runner::session::Session;
use crate::spectrum::memory::RAM_START;
use crate::spectrum::sysvar;
use crate::timex;

/// In frames. BEEP and the tape routines do not look at BREAK for a while; a game does at once.
const BREAK_HOLD_IN_ROM: u32 = 50;
const BREAK_HOLD_IN_RAM: u32 = 5;
const CURSOR_RIGHT: u8 = 9;
const CURSOR_DOWN: u8 = 10;

/// A whole line for the editor, in words: a command, or the answer to INPUT.
pub fn enter_line(session: &mut Session, text: &str) -> Result<(), Refusal> {
    let no_room = |error: NoRoom| Refusal(format!("the line is too long: {error}"));
    match session.waiting() {
        Some(Wait::Command) => {
            timex::check_command(text, &session.basic_memory())?;
            let line = typed::command(text, &session.basic_memory())?;
            session.enter_command(&line).map_err(no_room)
        }
        Some(Wait::Input) => {
            if session.machine.memory.flag(sysvar::INPUT_NUMBER)
                && !session.machine.memory.flag(sysvar::INPUT_LINE)
            {
                timex::check_expression(text, &session.machine.memory)?;
            }
            let answer = typed::answer(text, &session.machine.memory, session.listing.as_ref())?;
            workspace::set_answer(&mut session.machine, &answer).map_err(no_room)?;
            session.give_key(ENTER);
            Ok(())
        }
        _ if session.follows_rom() => {
            Err(Refusal("the Spectrum is busy; Esc stops a program".into()))
        }
        _ => Err(Refusal("typein cannot tell when this ROM is ready for a line".into())),
    }
}

/// Puts a command in an empty edit line, and leaves ENTER to the person. Says whether it could.
pub fn offer_command(session: &mut Session, text: &str) -> bool {
    let is_ready = session.waiting() == Some(Wait::Command)
        && !editor_128k::is_in_use(&session.machine.memory)
        && workspace::edit_line(&session.machine.memory).is_empty();
    let line = is_ready.then(|| typed::command(text, &session.machine.memory).ok()).flatten();
    let is_done =
        line.is_some_and(|line| workspace::set_edit_line(&mut session.machine, &line).is_ok());
    if is_done {
        // A key that moves the cursor nowhere clears any report, and has the line drawn.
        session.give_key(CURSOR_RIGHT);
    }
    is_done
}

/// BREAK, or at INPUT the STOP that does its work there.
pub fn break_in(session: &mut Session) {
    session.typist.forget();
    match session.waiting() {
        Some(Wait::Command) => {}
        Some(Wait::Input) if session.machine.memory.flag(sysvar::INPUT_LINE) => {
            session.give_key(CURSOR_DOWN)
        }
        Some(Wait::Input) => {
            workspace::set_answer(&mut session.machine, &[Keyword::Stop.code()]).ok();
            session.give_key(ENTER);
        }
        _ if session.machine.cpu.pc < RAM_START => session.typist.hold_break(BREAK_HOLD_IN_ROM),
        _ => session.typist.hold_break(BREAK_HOLD_IN_RAM),
    }
}
