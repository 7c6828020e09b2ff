//! When the program last did anything that a person could see or hear.

use super::rom_events::RomEvent;
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;

pub struct Activity {
    last_seen: TStates,
    screen: Vec<u8>,
    ula_reads: u32,
}

impl Activity {
    pub fn new(machine: &Machine) -> Self {
        Self {
            last_seen: machine.now(),
            screen: machine.memory.screen().into(),
            ula_reads: machine.ula_reads(),
        }
    }

    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        use RomEvent::*;
        let reads_joystick = event == In && machine.peripherals().joystick.is_some();
        if matches!(event, Character | WaitingForKey | EditorWaiting | Pausing | Listening)
            || event.is_poll(machine)
            || reads_joystick
        {
            self.note(machine.now());
        }
    }

    pub fn note(&mut self, now: TStates) {
        self.last_seen = now;
    }

    /// Gives how often the frame read port FE.
    pub fn end_frame(&mut self, machine: &Machine) -> u32 {
        let screen = machine.memory.screen();
        if differ(&self.screen, screen) {
            self.screen.copy_from_slice(screen);
            self.note(machine.now());
        }
        machine
            .ula_reads()
            .wrapping_sub(std::mem::replace(&mut self.ula_reads, machine.ula_reads()))
    }

    pub fn time_since_output(&self, now: TStates) -> TStates {
        now - self.last_seen
    }
}

/// WebAssembly's own comparison goes a byte at a time, which would be a fifth of a frame's cost.
fn differ(one: &[u8], other: &[u8]) -> bool {
    if !cfg!(target_family = "wasm") {
        return one != other;
    }
    let pairs = one.as_chunks().0.iter().zip(other.as_chunks().0);
    pairs.fold(0, |all, (&one, &other)| all | u64::from_ne_bytes(one) ^ u64::from_ne_bytes(other))
        != 0
}
