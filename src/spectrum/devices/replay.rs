//! A recording of all that a program read from its ports, which makes it do the same again.

use std::fmt;
use std::sync::Arc;

/// The time between two interrupts.
#[derive(Clone)]
pub struct InputFrame {
    /// How many opcodes were fetched, which is what ends the frame.
    pub fetches: u16,
    pub inputs: Arc<[u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayEnd {
    Finished,
    /// In this frame, the program did not read as many bytes as were recorded.
    OutOfStep(usize),
}

impl fmt::Display for ReplayEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Finished => write!(formatter, "the recording has played to its end"),
            Self::OutOfStep(frame) => write!(
                formatter,
                "the program fell out of step with the recording in frame {frame}"
            ),
        }
    }
}

#[derive(Clone)]
pub struct Replay {
    frames: Arc<[InputFrame]>,
    frame: usize,
    inputs_read: usize,
    pub(in crate::spectrum) fetches_done: u64,
}

impl Replay {
    pub fn new(frames: Arc<[InputFrame]>) -> Self {
        Self { frames, frame: 0, inputs_read: 0, fetches_done: 0 }
    }

    pub(in crate::spectrum) fn fetches_left(&self) -> u64 {
        self.frames
            .get(self.frame)
            .map_or(0, |frame| u64::from(frame.fetches).saturating_sub(self.fetches_done))
    }

    pub(in crate::spectrum) fn next_input(&mut self) -> u8 {
        self.inputs_read += 1;
        self.frames
            .get(self.frame)
            .and_then(|frame| frame.inputs.get(self.inputs_read - 1))
            .copied()
            .unwrap_or(0xFF)
    }

    pub(in crate::spectrum) fn next_frame(&mut self) -> Option<ReplayEnd> {
        let is_in_step =
            self.frames.get(self.frame).is_none_or(|frame| frame.inputs.len() == self.inputs_read);
        (self.frame, self.inputs_read, self.fetches_done) = (self.frame + 1, 0, 0);
        match is_in_step {
            true => (self.frame >= self.frames.len()).then_some(ReplayEnd::Finished),
            false => Some(ReplayEnd::OutOfStep(self.frame)),
        }
    }
}
