//! Whether a loader on a 48K pages, and then loads over what it loaded into another bank.

use super::rom_events::RomEvent;
use crate::spectrum::Machine;
use crate::spectrum::memory::{ADDRESS_SPACE, PAGE_SIZE};
use crate::spectrum::sysvar::of_128k;

const PAGED_START: usize = ADDRESS_SPACE - PAGE_SIZE;
/// More than a test for a 128K changes, with a loader's stack and variables.
const BYTES_IN_A_LOAD: usize = 1024;

#[derive(Clone)]
pub struct BankLoads {
    /// The top 16K at the end of the last frame, and the bank that each byte was loaded for.
    bytes: Vec<u8>,
    banks: Vec<Option<u8>>,
    /// The bank in that frame. A frame that pages or calls LD-BYTES may change bytes for any bank.
    bank: Option<u8>,
    bytes_lost: usize,
}

impl BankLoads {
    pub fn new(machine: &Machine) -> Self {
        Self { bytes: top(machine).into(), banks: vec![None; PAGE_SIZE], bank: None, bytes_lost: 0 }
    }

    /// LD-BYTES says where it loads, so even a short block counts.
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        if event == RomEvent::Listening {
            self.bank = None;
            let (start, length) = (usize::from(machine.cpu.ix.get()), machine.cpu.de.get());
            for address in start.max(PAGED_START)..ADDRESS_SPACE.min(start + usize::from(length)) {
                self.note(address - PAGED_START, wanted_bank(machine), BYTES_IN_A_LOAD);
            }
        }
    }

    /// Other loaders are judged by what changes while they load.
    pub fn end_frame(&mut self, machine: &Machine, is_loading: bool) {
        const CHUNK: usize = 256;
        let (bytes, bank) = (top(machine), wanted_bank(machine));
        let is_known = self.bank.replace(bank) == Some(bank) && is_loading;
        if self.bytes == bytes {
            return;
        }
        for start in (0..PAGE_SIZE).step_by(CHUNK).filter(|_| is_known) {
            if self.bytes[start..][..CHUNK] != bytes[start..][..CHUNK] {
                for (offset, &byte) in (start..).zip(&bytes[start..][..CHUNK]) {
                    if self.bytes[offset] != byte {
                        self.note(offset, bank, 1);
                    }
                }
            }
        }
        self.bytes.copy_from_slice(bytes);
    }

    fn note(&mut self, offset: usize, bank: u8, weight: usize) {
        if self.banks[offset].replace(bank).is_some_and(|earlier| earlier != bank) {
            self.bytes_lost += weight;
        }
    }

    pub fn has_loaded_twice(&self) -> bool {
        self.bytes_lost >= BYTES_IN_A_LOAD
    }
}

/// A loader in 128 BASIC need only POKE the ROM's copy of the latch, with 16 and the bank's number.
fn wanted_bank(machine: &Machine) -> u8 {
    match machine.memory.byte(of_128k::BANK_M) {
        poked @ 16..24 if !machine.has_tried_128k() => poked - 16,
        _ => machine.tried_bank(),
    }
}

fn top(machine: &Machine) -> &[u8] {
    machine.memory.bank(0)
}
