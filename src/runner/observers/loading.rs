//! Whether a program is still loading.

use super::rom_events::RomEvent;
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;
use crate::z80::InterruptMode;

/// A loader may draw or unpack between two blocks for this many frames, even with the keys being read.
const FRAMES_OF_KEYS: u32 = 150;
/// A program that reads no keys is taken to have loaded after this long.
const LONGEST_UNPACKING: TStates = TStates::seconds(15.0);
/// While there is more on the tape, it may be decoding its loader, or showing its instructions.
const LONGEST_INTERVAL: TStates = TStates::seconds(60.0);
const ROM_SCAN_READS: u32 = 8;

#[derive(Default)]
pub struct Loading {
    /// `None` once loading is over.
    last_heard_at: Option<TStates>,
    /// Those since then in which the program read the keys.
    frames_of_keys: u32,
}

impl Loading {
    pub fn begin(&mut self, now: TStates) {
        *self = Self { last_heard_at: Some(now), frames_of_keys: 0 };
    }

    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        if event == RomEvent::Listening {
            self.begin(machine.now());
        }
    }

    /// `reads` is how often machine code had port FE read in the frame.
    pub fn end_frame(&mut self, machine: &Machine, basic_wants_key: bool, reads: u32) {
        let (deck, now) = (&machine.peripherals().deck, machine.now());
        if deck.is_playing() {
            self.begin(now);
        }
        self.last_heard_at.take_if(|heard| {
            let has_more = deck.blocks_to_come().any(|(_, block)| block.carries_sound());
            // A loader may leave the ROM's interrupt routine running.
            let is_rom_scan = reads == ROM_SCAN_READS
                && machine.cpu.iff1
                && machine.cpu.interrupt_mode != InterruptMode::Two;
            self.frames_of_keys +=
                u32::from(basic_wants_key || reads > 0 && !(is_rom_scan && has_more));
            let patience = if has_more { LONGEST_INTERVAL } else { LONGEST_UNPACKING };
            self.frames_of_keys > FRAMES_OF_KEYS || now - *heard > patience
        });
    }

    pub fn is_under_way(&self) -> bool {
        self.last_heard_at.is_some()
    }
}
