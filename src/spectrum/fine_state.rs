//! The state for which snapshot formats have no field: the FLASH phase, the printer and the deck.

use super::machine::Machine;
use super::timing::{FLASH_FRAMES, TStates};

/// One walk over the fields serves to save them and to restore them. Add fields only at the end.
pub(super) trait Exchange {
    fn number(&mut self, value: &mut u32);

    fn count(&mut self, value: &mut usize) {
        let mut number = *value as u32;
        self.number(&mut number);
        *value = number as usize;
    }

    fn byte(&mut self, value: &mut u8) {
        let mut number = u32::from(*value);
        self.number(&mut number);
        *value = number as u8;
    }

    fn flag(&mut self, value: &mut bool) {
        let mut number = u32::from(*value);
        self.number(&mut number);
        *value = number != 0;
    }

    /// A moment to come, kept as the time until it.
    fn moment(&mut self, now: TStates, value: &mut TStates) {
        let mut wait = u32::try_from((*value - now).0).unwrap_or(u32::MAX);
        self.number(&mut wait);
        *value = if wait == u32::MAX { TStates::NEVER } else { now + TStates(wait.into()) };
    }
}

impl Exchange for Vec<u8> {
    fn number(&mut self, value: &mut u32) {
        self.extend(value.to_le_bytes());
    }
}

impl Exchange for &[u8] {
    fn number(&mut self, value: &mut u32) {
        if let Some((bytes, rest)) = self.split_first_chunk() {
            (*value, *self) = (u32::from_le_bytes(*bytes), rest);
        }
    }
}

impl Machine {
    pub fn fine_state(&self) -> Vec<u8> {
        const FLASH_CYCLE: u64 = 2 * FLASH_FRAMES;
        let mut copy = self.clone();
        copy.hardware.play_tape_until(copy.now());
        let mut state = Vec::new();
        state.number(&mut ((copy.hardware.frame % FLASH_CYCLE) as u32));
        copy.exchange_state(&mut state);
        state
    }

    /// For a new machine, once its clock is set and its tape is in the deck.
    pub fn restore_fine_state(&mut self, mut state: &[u8]) {
        let mut frame = 0;
        state.byte(&mut frame);
        self.hardware.frame = frame.into();
        self.exchange_state(&mut state);
    }

    fn exchange_state(&mut self, state: &mut impl Exchange) {
        let now = self.now();
        let mut just_read_iff2 = self.cpu.just_read_iff2();
        state.flag(&mut just_read_iff2);
        self.cpu.set_just_read_iff2(just_read_iff2);
        let peripherals = &mut self.hardware.peripherals;
        let mut has_joystick = peripherals.joystick.is_some();
        state.flag(&mut has_joystick);
        peripherals.joystick = has_joystick.then(Default::default);
        peripherals.deck.exchange_state(now, state);
        self.hardware.printer.exchange_state(now, state);
    }
}
