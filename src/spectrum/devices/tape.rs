//! What is on a cassette, whatever file it came from: blocks of pulses, and an order to play them.

use crate::spectrum::timing::CLOCK_HZ;
use std::sync::Arc;

pub const MILLISECOND: u32 = CLOCK_HZ / 1000;

/// What the signal does as a wave's first pulse begins. Each later pulse begins with an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onset {
    Edge,
    Hold,
    Low,
    High,
}

#[derive(Clone, Debug)]
pub struct Wave {
    pub onset: Onset,
    /// In T-states.
    pub pulses: Arc<[u32]>,
}

impl Wave {
    pub fn new(onset: Onset, pulses: &[u32]) -> Self {
        Self { onset, pulses: pulses.into() }
    }
}

#[derive(Clone, Debug)]
pub enum Signal {
    Repeated {
        wave: Wave,
        count: u32,
    },
    /// `count` symbols packed into `data`, top bit first, each choosing a wave.
    Encoded {
        alphabet: Arc<[Wave]>,
        data: Arc<[u8]>,
        count: u32,
    },
}

impl Signal {
    pub fn once(onset: Onset, pulses: &[u32]) -> Self {
        Self::Repeated { wave: Wave::new(onset, pulses), count: 1 }
    }

    pub fn tone(pulse: u32, count: u32) -> Self {
        Self::Repeated { wave: Wave::new(Onset::Edge, &[pulse]), count }
    }

    /// Makes the next edge lead to this level.
    pub fn next_level(high: bool) -> Self {
        Self::once(if high { Onset::Low } else { Onset::High }, &[0])
    }

    /// Data as the ROM writes it: two equal pulses a bit.
    pub fn bits(zero: u32, one: u32, data: Arc<[u8]>, count: u32) -> Self {
        let alphabet = [zero, one].map(|pulse| Wave::new(Onset::Edge, &[pulse, pulse])).into();
        Self::Encoded { alphabet, data, count }
    }

    /// Silence. It opens with a millisecond at the other level, which ends the pulse before it.
    pub fn pause(milliseconds: u16) -> impl Iterator<Item = Self> {
        let rest = u32::from(milliseconds).checked_sub(1).map(|rest| rest * MILLISECOND);
        rest.into_iter().flat_map(|rest| {
            [Self::once(Onset::Edge, &[MILLISECOND]), Self::once(Onset::Low, &[rest])]
        })
    }

    pub fn count(&self) -> u32 {
        let (Self::Repeated { count, .. } | Self::Encoded { count, .. }) = self;
        *count
    }

    pub fn bits_per_symbol(alphabet_size: usize) -> usize {
        alphabet_size.next_power_of_two().ilog2() as usize
    }

    /// The wave at `index`, if the data names one.
    pub fn wave(&self, index: u32) -> Option<&Wave> {
        match self {
            Self::Repeated { wave, .. } => Some(wave),
            Self::Encoded { alphabet, data, .. } => {
                let width = Self::bits_per_symbol(alphabet.len());
                let first = index as usize * width;
                let symbol = (first..first + width).try_fold(0, |symbol, bit| {
                    Some(symbol << 1 | usize::from(data.get(bit / 8)? >> (7 - bit % 8) & 1))
                })?;
                alphabet.get(symbol)
            }
        }
    }

    pub fn waves(&self) -> &[Wave] {
        match self {
            Self::Repeated { wave, .. } => std::slice::from_ref(wave),
            Self::Encoded { alphabet, .. } => alphabet,
        }
    }

    /// The most steps that the deck can take to play this.
    pub fn steps(&self) -> u64 {
        let longest = self.waves().iter().map(|wave| wave.pulses.len()).max().unwrap_or(0);
        1 + u64::from(self.count()) * longest.max(1) as u64
    }

    /// Whether the deck may get through all its steps while no time passes.
    pub fn may_take_no_time(&self) -> bool {
        let can_name_no_wave = !self.waves().len().is_power_of_two();
        can_name_no_wave
            || self.waves().iter().any(|wave| wave.pulses.iter().all(|&pulse| pulse == 0))
    }
}

/// The lengths of a block's pulses, in T-states.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub pilot: u32,
    pub pilot_count: u32,
    pub sync: [u32; 2],
    pub zero: u32,
    pub one: u32,
}

impl Encoding {
    /// What SA-BYTES writes. A header gets a longer pilot tone.
    pub fn of_rom(flag: u8) -> Self {
        let pilot_count = if flag < 0x80 { 8063 } else { 3223 };
        Self { pilot: 2168, pilot_count, sync: [667, 735], zero: 855, one: 1710 }
    }

    /// Whether LD-BYTES would read bits of these lengths.
    pub fn rom_reads(zero: u32, one: u32) -> bool {
        (700..=1000).contains(&zero) && (1450..=1950).contains(&one)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub signals: Vec<Signal>,
    /// Flag, data and checksum, where the ROM's loader can read the block.
    pub bytes: Option<Arc<[u8]>>,
    /// How many of the signals come before the data, so that a loader may still join in.
    pub leader: usize,
    /// The tape stops after this block.
    pub stops: bool,
}

impl Block {
    pub fn of(signals: impl IntoIterator<Item = Signal>) -> Self {
        Self { signals: signals.into_iter().collect(), ..Self::default() }
    }

    pub fn stop() -> Self {
        Self { stops: true, ..Self::of(Signal::pause(1)) }
    }

    pub fn standard(bytes: &[u8], pause_milliseconds: u16) -> Self {
        let encoding = Encoding::of_rom(bytes.first().copied().unwrap_or(0));
        Self::data(encoding, bytes, bytes.len() as u32 * 8, pause_milliseconds)
    }

    pub fn data(encoding: Encoding, bytes: &[u8], bit_count: u32, pause_milliseconds: u16) -> Self {
        let bytes: Arc<[u8]> = bytes.into();
        let signals = [
            Signal::tone(encoding.pilot, encoding.pilot_count),
            Signal::once(Onset::Edge, &encoding.sync),
            Signal::bits(encoding.zero, encoding.one, bytes.clone(), bit_count),
        ];
        let readable =
            Encoding::rom_reads(encoding.zero, encoding.one) && bit_count.is_multiple_of(8);
        let signals = signals.into_iter().chain(Signal::pause(pause_milliseconds));
        Self { bytes: readable.then_some(bytes), leader: 1, ..Self::of(signals) }
    }

    /// In T-states.
    pub fn length(&self) -> u64 {
        let of_wave = |wave: &Wave| wave.pulses.iter().copied().map(u64::from).sum::<u64>();
        let of_signal = |signal: &Signal| match signal {
            Signal::Repeated { wave, count } => of_wave(wave).saturating_mul((*count).into()),
            Signal::Encoded { alphabet, data, count }
                if let [zero, one] = &alphabet[..]
                    && data.len() * 8 == *count as usize =>
            {
                let ones: u64 = data.iter().map(|byte| u64::from(byte.count_ones())).sum();
                ones * of_wave(one) + (u64::from(*count) - ones) * of_wave(zero)
            }
            Signal::Encoded { count, .. } => {
                (0..*count).filter_map(|index| signal.wave(index)).map(of_wave).sum()
            }
        };
        self.signals.iter().map(of_signal).fold(0, u64::saturating_add)
    }

    /// Whether there is anything to load here, and not just silence.
    pub fn carries_sound(&self) -> bool {
        self.signals.iter().any(|signal| signal.steps() > 2)
    }
}

#[derive(Debug, Default)]
pub struct Tape {
    /// In playing order. A block that is played twice stands twice.
    pub blocks: Vec<Arc<Block>>,
    /// The image that the blocks were read from, which a snapshot can carry.
    pub image: Option<Vec<u8>>,
    /// For each block, its place in the image, which may have blocks that do not play.
    pub places_in_image: Vec<usize>,
    /// The block that follows the last, where the image jumps back past a stop.
    pub goes_back_to: Option<usize>,
    /// The image says that its software runs only on a 128K.
    pub needs_128k: bool,
    /// The image says that its software uses the sound chip.
    pub uses_sound_chip: bool,
}

impl Tape {
    pub fn of(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { blocks: blocks.into_iter().map(Arc::new).collect(), ..Self::default() }
    }

    /// The blocks that the ROM's loader can read, each with its place on the tape.
    pub fn readable_blocks(&self) -> impl Iterator<Item = (usize, &Arc<[u8]>)> {
        let blocks = self.blocks.iter().enumerate();
        blocks.filter_map(|(index, block)| Some((index, block.bytes.as_ref()?)))
    }
}
