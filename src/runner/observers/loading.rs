//! Whether a program is still loading.

use super::rom_events::RomEvent;
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;

/// A loader may draw or unpack between two blocks for this long, even with the keys being read.
const GAP_BETWEEN_BLOCKS: TStates = TStates::seconds(3.0);
/// A program that reads no keys is taken to have loaded after this long.
const LONGEST_UNPACKING: TStates = TStates::seconds(15.0);

#[derive(Default)]
pub struct Loading {
    /// `None` once loading is over.
    last_heard_at: Option<TStates>,
}

impl Loading {
    pub fn begin(&mut self, now: TStates) {
        self.last_heard_at = Some(now);
    }

    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        if event == RomEvent::Listening {
            self.begin(machine.now());
        }
    }

    pub fn end_frame(&mut self, machine: &Machine, reads_keys: bool) {
        if machine.peripherals().deck.is_playing() {
            self.begin(machine.now());
        }
        let patience = if reads_keys { GAP_BETWEEN_BLOCKS } else { LONGEST_UNPACKING };
        self.last_heard_at.take_if(|heard| machine.now() - *heard > patience);
    }

    pub fn is_under_way(&self) -> bool {
        self.last_heard_at.is_some()
    }
}
