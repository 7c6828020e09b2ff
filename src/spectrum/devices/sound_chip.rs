//! The AY-3-8912's registers. A program cannot read its counters, so the sound is made elsewhere.

use crate::spectrum::timing::TStates;

/// The bits that each register has.
const WIDTHS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
const MIXER: usize = 7;
const VOLUMES: std::ops::RangeInclusive<usize> = 8..=10;
const PORT_A: u8 = 14;
const PORT_A_IS_OUTPUT: u8 = 1 << 6;
/// The serial port says that it is ready, and no keypad answers.
const PORT_A_PINS: u8 = 0xBF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChipWrite {
    pub at: TStates,
    pub register: u8,
    pub value: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoundChip {
    pub registers: [u8; 16],
    /// From 16 up, the chip does not answer.
    pub selected: u8,
    /// A 48K has no chip until a program turns a volume up. Until then its writes are only noted, and
    /// it reads the floating bus, so that a test for a 128K still finds none.
    pub is_fitted: bool,
}

impl SoundChip {
    /// From a snapshot. One that has no chip may hold rubbish here, which must not be heard.
    pub fn restore(&mut self, selected: u8, registers: &[u8], is_fitted: bool) {
        let is_fitted = self.is_fitted || is_fitted;
        (self.selected, self.is_fitted) = (selected, is_fitted);
        (0..).zip(registers).for_each(|(register, &value)| _ = self.set(register, value));
        if self.is_fitted != is_fitted {
            *self = Self::default();
        }
    }

    /// Gives the bits that are kept, if there is such a register.
    pub(in crate::spectrum) fn set(&mut self, register: u8, value: u8) -> Option<u8> {
        let kept = value & WIDTHS.get(usize::from(register))?;
        self.registers[usize::from(register)] = kept;
        self.is_fitted |= self.is_sounding();
        Some(kept)
    }

    pub(in crate::spectrum) fn read(&self) -> u8 {
        let value = self.registers.get(usize::from(self.selected)).copied().unwrap_or(0xFF);
        match self.selected {
            PORT_A if self.registers[MIXER] & PORT_A_IS_OUTPUT != 0 => value & PORT_A_PINS,
            PORT_A => PORT_A_PINS,
            _ => value,
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.registers[VOLUMES].iter().any(|&volume| volume != 0)
    }
}
