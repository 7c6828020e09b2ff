//! The ED page.

use super::alu::flag_if;
use super::cpu::InterruptMode;
use super::execution::{Execution, HL, MEMORY};
use super::{Bus, flag};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn execute_extended<const OPCODE: u8>(&mut self) {
        let y = (OPCODE >> 3) & 7;
        match OPCODE {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => self.input_register(y),
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => self.output_register(y),
            0x42 | 0x52 | 0x62 | 0x72 | 0x4A | 0x5A | 0x6A | 0x7A => {
                let value = self.pair::<HL>(OPCODE);
                self.accumulate_word(value, y & 1 == 0);
            }
            0x43 | 0x53 | 0x63 | 0x73 => self.store_pair::<HL>(OPCODE),
            0x4B | 0x5B | 0x6B | 0x7B => self.load_pair::<HL>(OPCODE),
            // NEG
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                self.a = self.subtract(0, self.a, 0);
            }
            // RETN and RETI
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                self.cpu.iff1 = self.cpu.iff2;
                self.return_from_call();
            }
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu.interrupt_mode = InterruptMode::Zero,
            0x56 | 0x76 => self.cpu.interrupt_mode = InterruptMode::One,
            0x5E | 0x7E => self.cpu.interrupt_mode = InterruptMode::Two,
            0x47 => {
                self.idle_after_fetch(1);
                self.cpu.i = self.a;
                self.bus.end_run();
            }
            0x4F => {
                self.idle_after_fetch(1);
                self.cpu.set_refresh_after(self.fetches, self.a);
            }
            0x57 => self.load_a_with_iff2(self.cpu.i),
            0x5F => self.load_a_with_iff2(self.cpu.refresh_after(self.fetches)),
            0x67 => self.rotate_digits(false),
            0x6F => self.rotate_digits(true),
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(OPCODE.into()),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(OPCODE.into()),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(OPCODE.into()),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(OPCODE.into()),
            _ => {}
        }
    }

    #[inline(always)]
    fn input_register(&mut self, target: u8) {
        let value = self.bus.input(self.cpu.bc.get());
        self.cpu.memptr = self.cpu.bc.get().wrapping_add(1);
        self.logic(value, self.carry());
        self.set_register::<HL>(target, value);
    }

    #[inline(always)]
    fn output_register(&mut self, source: u8) {
        // The NMOS part sends 0 where the field names no register.
        let value = if source == MEMORY { 0 } else { self.register::<HL>(source) };
        self.bus.output(self.cpu.bc.get(), value);
        self.cpu.memptr = self.cpu.bc.get().wrapping_add(1);
    }

    /// LD A,I or LD A,R.
    #[inline(always)]
    fn load_a_with_iff2(&mut self, value: u8) {
        self.idle_after_fetch(1);
        self.a = value;
        self.set_flags(
            Self::result_flags(value) | flag_if(flag::PARITY, self.cpu.iff2) | self.carry(),
        );
        self.cpu.iff2_read_at = self.now();
    }
}
