//! What is learned by watching the ROM. `rom_events` turns stops at its addresses into events, and
//! each observer follows those with state of its own.

pub mod activity;
pub mod bank_loads;
pub mod caps_lock;
pub mod loading;
pub mod paper;
pub mod phase;
pub mod rom_events;
mod serial_printer;
pub mod transcript;
pub mod waiting;

use crate::spectrum::Machine;
use crate::spectrum::memory::RAM_START;
use activity::Activity;
use caps_lock::AutoCapsLock;
use loading::Loading;
use paper::Paper;
use phase::Phase;
use transcript::Transcript;
use waiting::Waiting;

/// All that is known from following the machine. It is made anew when the machine is replaced.
pub(super) struct Observers {
    pub phase: Phase,
    pub transcript: Transcript,
    pub waiting: Waiting,
    pub paper: Paper,
    pub activity: Activity,
    pub loading: Loading,
    pub caps_lock: AutoCapsLock,
}

impl Observers {
    pub fn new(machine: &Machine, untaken_text: String) -> Self {
        Self {
            phase: Phase::default(),
            transcript: Transcript::after(untaken_text),
            waiting: Waiting::default(),
            paper: Paper::default(),
            activity: Activity::new(machine),
            loading: Loading::default(),
            caps_lock: AutoCapsLock::default(),
        }
    }

    /// Gives how often the frame read the keyboard's port.
    pub fn end_frame(&mut self, machine: &Machine, is_waiting: bool, follows_rom: bool) -> u32 {
        let (now, reads) = (machine.now(), self.activity.end_frame(machine));
        let is_in_machine_code = machine.cpu.pc >= RAM_START || !follows_rom;
        if is_in_machine_code {
            self.waiting.expect_matrix(now);
        }
        if is_waiting || is_in_machine_code && reads > 0 {
            self.activity.note(now);
        }
        self.loading.end_frame(
            machine,
            is_waiting || self.waiting.is_polling(now),
            if is_in_machine_code { reads } else { 0 },
        );
        reads
    }
}
