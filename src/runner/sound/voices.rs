//! The AY-3-8912's tones, noise and envelope. It goes from one change of level to the next, so
//! silence and low notes cost next to nothing.

use crate::spectrum::timing::TStates;
use crate::spectrum::{Model, SoundChip};

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const FIRST_VOLUME: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
/// In a volume register.
const USES_ENVELOPE: u8 = 0x10;

/// The bits of the envelope's shape.
const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;
const STEPS_IN_A_RAMP: u32 = 16;

/// The counters follow one another in this order: the three tones, and then these.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;
/// The counters move once in so many cycles of the chip's clock, which is a tick.
const CYCLES_IN_A_TICK: f64 = 8.0;
/// A tone of a shorter period is above 22 kHz. Only its mean level is heard, as players of samples intend.
const SHORTEST_HEARD: u32 = 6;
/// The level of each volume, in the proportions measured from a real chip for Peter Sovietov's Ayumi.
/// Three voices at full volume are about as loud as the speaker.
const LEVELS: [i32; 16] =
    [0, 49, 72, 104, 152, 225, 319, 531, 627, 1015, 1446, 1846, 2438, 3145, 3988, 4950];

#[derive(Clone, Copy)]
struct Counter {
    /// In ticks.
    period: u32,
    count: u32,
}

impl Counter {
    /// A counter that is already past a new period ends at the next tick.
    fn ticks_left(self) -> u32 {
        self.period.saturating_sub(self.count).max(1)
    }

    /// Gives how many periods have ended.
    fn advance(&mut self, ticks: u32) -> u32 {
        let Some(over) = ticks.checked_sub(self.ticks_left()) else {
            self.count += ticks;
            return 0;
        };
        self.count = over % self.period;
        1 + over / self.period
    }
}

pub(super) struct Voices {
    model: Model,
    registers: [u8; 16],
    counters: [Counter; 5],
    is_tone_high: [bool; 3],
    /// A shift register of 17 bits, of which the lowest is heard.
    noise: u32,
    /// Since the shape was written. Every shape repeats its second and third ramps.
    envelope_step: u32,
    /// How far it has played.
    time: TStates,
    /// In T-states, with their fraction, since an add-on's clock is not the 48K's.
    last_tick: f64,
    tick_length: f64,
    level: i32,
}

impl Voices {
    pub fn new(model: Model) -> Self {
        let [machine_hz, chip_hz] =
            [model.timings().clock_hz, model.parts().sound_chip_hz].map(f64::from);
        let mut voices = Self {
            model,
            registers: [0; 16],
            counters: [Counter { period: 1, count: 0 }; 5],
            is_tone_high: [false; 3],
            noise: 1,
            envelope_step: 0,
            time: TStates(0),
            last_tick: 0.0,
            tick_length: CYCLES_IN_A_TICK * machine_hz / chip_hz,
            level: 0,
        };
        voices.set(0, 0);
        voices
    }

    pub fn model(&self) -> Model {
        self.model
    }

    /// `value` has only the bits that the register keeps.
    pub fn set(&mut self, register: u8, value: u8) {
        self.registers[usize::from(register)] = value;
        let word = |at: usize| u16::from_le_bytes([self.registers[at], self.registers[at + 1]]);
        let noise = self.registers[NOISE_PERIOD].into();
        let periods = [word(0), word(2), word(4), noise, word(ENVELOPE_PERIOD)];
        for (index, period) in periods.into_iter().enumerate() {
            let ticks_in_a_count = if index < NOISE { 1 } else { 2 };
            self.counters[index].period = u32::from(period.max(1)) * ticks_in_a_count;
        }
        if usize::from(register) == ENVELOPE_SHAPE {
            (self.envelope_step, self.counters[ENVELOPE].count) = (0, 0);
        }
    }

    /// Makes up for any frames that were not heard. Writing the envelope's shape would restart it.
    pub fn catch_up(&mut self, chip: &SoundChip) {
        for (register, value) in (0..).zip(chip.registers) {
            if self.registers[usize::from(register)] != value {
                self.set(register, value);
            }
        }
    }

    /// Carries on from another time, as if none had passed.
    pub fn skip_to(&mut self, time: TStates) {
        self.last_tick += time.0 as f64 - self.time.0 as f64;
        self.time = time;
    }

    /// Gives `add` each change of level, with its time.
    pub fn play_until(&mut self, end: TStates, add: &mut impl FnMut(TStates, i32)) {
        let is_heard = self.heard_counters();
        let mut ticks_to_go = ((end.0 as f64 - self.last_tick) / self.tick_length) as u32;
        loop {
            let level = self.mixed_level();
            if level != self.level {
                let at = TStates(self.last_tick as u64).max(self.time);
                add(at, level - std::mem::replace(&mut self.level, level));
            }
            if ticks_to_go == 0 {
                break;
            }
            let heard = self.counters.iter().zip(is_heard).filter(|(_, is_heard)| *is_heard);
            let ticks = heard.map(|(counter, _)| counter.ticks_left()).fold(ticks_to_go, u32::min);
            self.advance(ticks);
            ticks_to_go -= ticks;
        }
        self.time = self.time.max(end);
    }

    fn advance(&mut self, ticks: u32) {
        const NOISE_TAP: u32 = 3;
        const NOISE_TOP: u32 = 16;
        self.last_tick += f64::from(ticks) * self.tick_length;
        for voice in 0..self.is_tone_high.len() {
            self.is_tone_high[voice] ^= self.counters[voice].advance(ticks) % 2 == 1;
        }
        // Noise that is not heard may miss steps, since one stretch of it is like another.
        if self.counters[NOISE].advance(ticks) > 0 {
            let feedback = (self.noise ^ self.noise >> NOISE_TAP) & 1;
            self.noise = self.noise >> 1 | feedback << NOISE_TOP;
        }
        self.envelope_step += self.counters[ENVELOPE].advance(ticks);
        if let Some(later) = self.envelope_step.checked_sub(STEPS_IN_A_RAMP) {
            self.envelope_step = STEPS_IN_A_RAMP + later % (2 * STEPS_IN_A_RAMP);
        }
    }

    /// Which counters can change the level.
    fn heard_counters(&self) -> [bool; 5] {
        let shape = self.registers[ENVELOPE_SHAPE];
        let is_moving =
            self.envelope_step < STEPS_IN_A_RAMP || shape & (CONTINUE | HOLD) == CONTINUE;
        let mut is_heard = [false; 5];
        for voice in 0..self.is_tone_high.len() {
            let volume = self.registers[FIRST_VOLUME + voice];
            if volume != 0 {
                is_heard[voice] = self.has_tone(voice) && !self.is_too_high(voice);
                is_heard[NOISE] |= self.has_noise(voice);
                is_heard[ENVELOPE] |= volume & USES_ENVELOPE != 0 && is_moving;
            }
        }
        is_heard
    }

    fn has_tone(&self, voice: usize) -> bool {
        self.registers[MIXER] >> voice & 1 == 0
    }

    fn has_noise(&self, voice: usize) -> bool {
        self.registers[MIXER] >> (NOISE + voice) & 1 == 0
    }

    fn is_too_high(&self, voice: usize) -> bool {
        self.counters[voice].period < SHORTEST_HEARD
    }

    fn mixed_level(&self) -> i32 {
        self.level_of(0) + self.level_of(1) + self.level_of(2)
    }

    fn level_of(&self, voice: usize) -> i32 {
        let level = LEVELS[match self.registers[FIRST_VOLUME + voice] {
            volume if volume & USES_ENVELOPE == 0 => volume.into(),
            _ => self.envelope_volume() as usize,
        }];
        match self.has_tone(voice) {
            _ if self.has_noise(voice) && self.noise & 1 == 0 => 0,
            false => level,
            true if self.is_too_high(voice) => level / 2,
            true => level * i32::from(self.is_tone_high[voice]),
        }
    }

    fn envelope_volume(&self) -> u32 {
        const TOP: u32 = STEPS_IN_A_RAMP - 1;
        let has = |bit: u8| self.registers[ENVELOPE_SHAPE] & bit != 0;
        let (ramp, step) =
            (self.envelope_step / STEPS_IN_A_RAMP, self.envelope_step % STEPS_IN_A_RAMP);
        match ramp {
            1.. if !has(CONTINUE) => 0,
            1.. if has(HOLD) => TOP * u32::from(has(ATTACK) != has(ALTERNATE)),
            _ if has(ATTACK) != (has(ALTERNATE) && ramp == 1) => step,
            _ => TOP - step,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: u64 = 16;

    fn voices(registers: &[(u8, u8)]) -> Voices {
        let mut voices = Voices::new(Model::Spectrum128);
        registers.iter().for_each(|&(register, value)| voices.set(register, value));
        voices
    }

    fn changes_until(voices: &mut Voices, ticks: u64) -> Vec<(u64, i32)> {
        let mut changes = Vec::new();
        voices.play_until(TStates(ticks * TICK), &mut |at, change| changes.push((at.0, change)));
        changes
    }

    #[test]
    fn each_envelope_has_the_shape_in_the_data_sheet() {
        let later = [r"\\\\", r"\___", r"\/\/", r"\---", "////", "/---", r"/\/\", "/___"];
        for (shape, drawing) in (0..).zip([[r"\___"; 4], ["/___"; 4]].concat().iter().chain(&later))
        {
            let mut voices = voices(&[(7, 0x3F), (8, USES_ENVELOPE), (11, 3), (13, shape)]);
            for (step, ramp) in (0..).zip(drawing.chars().flat_map(|ramp| [ramp; 16])) {
                changes_until(&mut voices, step as u64 * 6);
                let volume = match ramp {
                    '/' => step % 16,
                    '_' => 0,
                    '-' => 15,
                    _ => 15 - step % 16,
                };
                assert_eq!(voices.level, LEVELS[volume], "shape {shape}, step {step}");
            }
        }
    }

    #[test]
    fn a_tone_keeps_its_phase_while_it_is_silent() {
        let tone = [(0, 100), (7, 0b11_1110)];
        let (mut loud, mut silent) = (voices(&tone), voices(&tone));
        loud.set(8, 15);
        assert_eq!(changes_until(&mut loud, 250), [(100 * TICK, 4950), (200 * TICK, -4950)]);
        assert_eq!(changes_until(&mut silent, 250), []);
        silent.set(8, 15);
        assert_eq!(changes_until(&mut silent, 1000), changes_until(&mut loud, 1000));
    }

    #[test]
    fn a_sample_is_heard_at_the_moment_of_its_write_and_at_half_level_under_a_tone_too_high_to_hear()
     {
        for (mixer, level) in [(0b11_1111, 4950), (0b11_1110, 2475)] {
            let mut voices = voices(&[(7, mixer)]);
            voices.play_until(TStates(1001), &mut |_, _| panic!("it is silent"));
            voices.set(8, 15);
            assert_eq!(changes_until(&mut voices, 1000), [(1001, level)]);
        }
    }
}
