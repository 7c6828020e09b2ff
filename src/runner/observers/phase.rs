//! Where a run has got to.

use super::rom_events::RomEvent;
use crate::basic::workspace;
use crate::runner::event::Event;
use crate::runner::report::{Place, Report};
use crate::spectrum::rom::entry;
use crate::spectrum::{Machine, sysvar};

#[derive(Default)]
pub enum Phase {
    /// LOAD has been typed for the person.
    Loading,
    /// What it loaded has no start line, and is to be run once the editor is ready.
    Loaded,
    #[default]
    Running,
    /// The program has asked for NEW, or for a reset.
    Restarting,
    /// To be told once the machine is back in its command loop.
    Ending(Event),
}

impl Phase {
    /// Gives the event that ends a run, when it is time to tell it.
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) -> Option<Event> {
        let (cpu, memory) = (&machine.cpu, &machine.memory);
        *self = match (event, std::mem::take(self)) {
            (RomEvent::Usr, _) if [entry::START, entry::NEW].contains(&cpu.bc.get()) => {
                Self::Restarting
            }
            (RomEvent::New, _) if memory.peek_word(cpu.sp) == entry::STMT_RET => Self::Restarting,
            (RomEvent::NewStatement, _) => Self::Restarting,
            (RomEvent::Resetting, Self::Restarting) => Self::Ending(Event::Restarted),
            (RomEvent::Resetting, _) => Self::Ending(Event::Crashed),
            // With its paging code loaded over, 128 BASIC may fall into the other ROM's editor.
            (RomEvent::CommandLoop, Self::Loading)
                if machine.model().parts().has_128_basic && memory.flag(sysvar::IN_128_BASIC) =>
            {
                return Some(Event::Crashed);
            }
            (RomEvent::RunEnded, phase) => {
                let report = Report { code: cpu.a, place: Place::in_memory(memory) };
                let has_only_loaded =
                    matches!(phase, Self::Loading) && report.is_ok() && report.place.line.is_none();
                if has_only_loaded && !workspace::lines(memory).is_empty() {
                    Self::Loaded
                } else {
                    Self::Ending(Event::Report(report))
                }
            }
            (
                RomEvent::CommandLoop | RomEvent::BackToEditor | RomEvent::EditorWaiting,
                Self::Ending(ending),
            ) => return Some(ending),
            (_, phase) => phase,
        };
        None
    }
}
