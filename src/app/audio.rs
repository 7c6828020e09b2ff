//! Carries the beeper's sound from the machine to a device's callback, with little delay.

use crate::runner::Session;
use crate::runner::sound::Synthesizer;
use crate::spectrum::timing::TStates;
use rtrb::{Consumer, Producer, RingBuffer};

/// In seconds: what is queued before playing starts, and the most that is ever queued.
const CUSHION: f64 = 0.040;
const CAPACITY: f64 = 0.075;
/// The device's clock is followed by bending the pitch, by 3.5 cents at most.
const MOST_BEND: f64 = 0.002;
/// When the sound runs dry, each sample keeps this much of the last, so that there is no click.
const FADE: f32 = 0.99;

/// The machine's end.
pub struct Feed {
    synthesizer: Synthesizer,
    queue: Producer<f32>,
    cushion: f64,
    /// How full the queue has been just after each frame, as a share of the cushion.
    fullness: f64,
}

/// The device's end.
pub struct Drain {
    queue: Consumer<f32>,
    cushion: usize,
    is_playing: bool,
    last: f32,
}

pub fn channel(sample_rate: u32) -> (Feed, Drain) {
    let cushion = CUSHION * f64::from(sample_rate);
    let (producer, consumer) = RingBuffer::new((CAPACITY * f64::from(sample_rate)) as usize + 1);
    let feed = Feed {
        synthesizer: Synthesizer::new(sample_rate, TStates(0)),
        queue: producer,
        cushion,
        fullness: 1.0,
    };
    (
        feed,
        Drain { queue: consumer, cushion: (cushion * 0.95) as usize, is_playing: false, last: 0.0 },
    )
}

impl Feed {
    /// Queues the sound of the frame that has just run, which began at `start`.
    pub fn add_frame(&mut self, session: &Session, start: TStates, speed: f64, volume: f32) {
        let bend = ((self.fullness - 1.0) * 2.0 * MOST_BEND).clamp(-MOST_BEND, MOST_BEND);
        self.synthesizer.set_speed(speed * (1.0 + bend));
        self.synthesizer.skip_to(start);
        for &sample in self.synthesizer.render(session.sound(), session.machine.now()) {
            self.queue.push(f32::from(sample) / f32::from(i16::MAX) * volume).ok();
        }
        let queued = self.queue.buffer().capacity() - self.queue.slots();
        self.fullness += (queued as f64 / self.cushion - self.fullness) / 50.0;
    }
}

impl Drain {
    pub fn next_sample(&mut self) -> f32 {
        self.is_playing |= self.queue.slots() >= self.cushion;
        let sample = if self.is_playing { self.queue.pop().ok() } else { None };
        self.is_playing = sample.is_some();
        self.last =
            sample.unwrap_or(if self.last.abs() > f32::EPSILON { self.last * FADE } else { 0.0 });
        self.last
    }
}
