//! The state for which snapshot formats have no field: the FLASH phase, the printer and the deck.

use super::machine::Machine;
use super::state_codec::StateCodec;
use super::timing::FLASH_FRAMES;

impl Machine {
    pub fn extra_state(&self) -> Vec<u8> {
        const FLASH_CYCLE: u64 = 2 * FLASH_FRAMES;
        let mut copy = self.clone();
        copy.hardware.play_tape_until(copy.now());
        let mut state = Vec::new();
        state.number(&mut ((copy.hardware.frame % FLASH_CYCLE) as u32));
        copy.save_or_restore(&mut state);
        state
    }

    /// For a new machine, once its clock is set and its tape is in the deck.
    pub fn restore_extra_state(&mut self, mut state: &[u8]) {
        let mut frame = 0;
        state.byte(&mut frame);
        self.hardware.frame = frame.into();
        self.save_or_restore(&mut state);
    }

    fn save_or_restore(&mut self, state: &mut impl StateCodec) {
        let now = self.now();
        let mut just_read_iff2 = self.cpu.just_read_iff2();
        state.flag(&mut just_read_iff2);
        self.cpu.set_just_read_iff2(just_read_iff2);
        let peripherals = &mut self.hardware.peripherals;
        let mut has_joystick = peripherals.joystick.is_some();
        state.flag(&mut has_joystick);
        peripherals.joystick = has_joystick.then(Default::default);
        peripherals.deck.save_or_restore(now, state);
        self.hardware.printer.save_or_restore(now, state);
    }
}
