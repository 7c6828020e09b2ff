//! The cassette player.

use super::tape::{Block, Onset, Signal, Tape};
use crate::spectrum::state_codec::StateCodec;
use crate::spectrum::timing::TStates;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
struct Position {
    block: usize,
    signal: usize,
    wave: u32,
    pulse: usize,
}

#[derive(Clone, Default)]
pub struct Deck {
    tape: Arc<Tape>,
    /// For each block, the steps up to its end.
    steps_to_end: Arc<[u64]>,
    /// The pulse to be played next.
    position: Position,
    /// When that pulse begins; `None` while the deck is stopped.
    next_pulse_at: Option<TStates>,
    level: bool,
}

impl Deck {
    pub fn insert(&mut self, tape: Arc<Tape>) {
        let steps_to_end = tape.blocks.iter().scan(0, |steps, block| {
            *steps += block.signals.iter().map(Signal::steps).sum::<u64>();
            Some(*steps)
        });
        *self = Self { steps_to_end: steps_to_end.collect(), tape, ..Self::default() };
    }

    pub fn tape(&self) -> &Arc<Tape> {
        &self.tape
    }

    pub fn play(&mut self, now: TStates) {
        if !self.is_playing() && !self.is_at_end() {
            self.next_pulse_at = Some(now);
        }
    }

    pub fn stop(&mut self) {
        self.next_pulse_at = None;
    }

    pub fn is_playing(&self) -> bool {
        self.next_pulse_at.is_some()
    }

    pub fn is_at_end(&self) -> bool {
        self.block().is_none()
    }

    /// Stops, and goes to the start of a block.
    pub fn wind_to(&mut self, block: usize) {
        self.stop();
        self.position = Position { block, ..Position::default() };
    }

    /// Stops at the start of a block, if it is in that block's pilot tone or in the pause before it.
    pub fn stop_between_blocks(&mut self) {
        let Position { block, signal, .. } = self.position;
        let is_silent = |signals: &[Signal]| signals.iter().all(|signal| signal.steps() <= 2);
        let is_in_pause = self.block().is_some_and(|block| {
            block.carries_sound() && block.signals.get(signal..).is_none_or(is_silent)
        });
        self.stop();
        if self.is_in_leader() {
            self.wind_to(block);
        } else if is_in_pause && block + 1 < self.tape.blocks.len() {
            self.wind_to(block + 1);
            self.level = false;
        }
    }

    /// Plays on from the end of a block's data.
    pub fn play_after_data(&mut self, block: usize, now: TStates) {
        let leader = self.tape.blocks.get(block).map_or(0, |block| block.leader);
        let signals = self.tape.blocks.get(block).map_or(&[][..], |block| &block.signals);
        let data = signals.iter().rposition(|signal| signal.steps() > 2).unwrap_or(leader);
        self.position = Position { block, signal: data + 1, ..Position::default() };
        self.next_pulse_at = Some(now);
    }

    pub fn block_index(&self) -> usize {
        self.position.block
    }

    pub fn block(&self) -> Option<&Block> {
        self.tape.blocks.get(self.position.block).map(Arc::as_ref)
    }

    /// Whether the block has yet to get past its pilot tone.
    pub fn is_in_leader(&self) -> bool {
        self.block().is_some_and(|block| self.position.signal < block.leader)
    }

    /// The blocks that a loader could still read from their start, each with its place.
    pub fn blocks_to_come(&self) -> impl Iterator<Item = (usize, &Block)> {
        let is_past_data = |block: &Block| block.leader > 0 && !self.is_in_leader();
        let first = self.position.block + usize::from(self.block().is_some_and(is_past_data));
        let blocks = &self.tape.blocks;
        let again = self.tape.goes_back_to.unwrap_or(first)..first.min(blocks.len());
        (first..blocks.len()).chain(again).map(|index| (index, &*blocks[index]))
    }

    /// How much of the tape has been played, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let Position { block, signal, wave, pulse } = self.position;
        let steps_in = |blocks: usize| {
            self.steps_to_end.iter().take(blocks).next_back().map_or(0, |steps| *steps)
        };
        let signals = self.block().into_iter().flat_map(|block| &block.signals).take(signal);
        let played = steps_in(block)
            + signals.map(Signal::steps).sum::<u64>()
            + u64::from(wave) * 2
            + pulse as u64;
        (played as f64 / (steps_in(self.tape.blocks.len()) + 1) as f64).min(1.0)
    }

    /// When each pulse of a tape begins, and its level. It plays to the first stop, or to the end.
    pub fn pulses_of(tape: Arc<Tape>) -> impl Iterator<Item = (TStates, bool)> {
        let mut deck = Self { tape, next_pulse_at: Some(TStates(0)), ..Self::default() };
        std::iter::from_fn(move || Some((deck.advance(TStates::NEVER)?, deck.level)))
    }

    /// The signal's level, while the tape plays.
    pub(in crate::spectrum) fn level(&self) -> Option<bool> {
        self.is_playing().then_some(self.level)
    }

    pub(in crate::spectrum) fn next_pulse_at(&self) -> TStates {
        self.next_pulse_at.unwrap_or(TStates::NEVER)
    }

    /// Begins the next pulse if it is due by `now`, and says when it began.
    pub(in crate::spectrum) fn advance(&mut self, now: TStates) -> Option<TStates> {
        let due = self.next_pulse_at.filter(|&due| due <= now)?;
        let pulse = self.next_pulse();
        self.next_pulse_at = pulse.map(|(_, length)| due + TStates(length.into()));
        self.level = match pulse {
            Some((Onset::Edge, _)) => !self.level,
            Some((Onset::Hold, _)) => self.level,
            Some((Onset::High, _)) => true,
            Some((Onset::Low, _)) | None => false,
        };
        Some(due)
    }

    pub(in crate::spectrum) fn save_or_restore(
        &mut self,
        now: TStates,
        state: &mut impl StateCodec,
    ) {
        let Position { block, signal, wave, pulse } = &mut self.position;
        state.count(block);
        state.count(signal);
        state.number(wave);
        state.count(pulse);
        state.flag(&mut self.level);
        let mut next_pulse_at = self.next_pulse_at();
        state.moment(now, &mut next_pulse_at);
        self.next_pulse_at = Some(next_pulse_at).filter(|&at| at != TStates::NEVER);
    }

    fn signal(&self) -> Option<&Signal> {
        self.block()?.signals.get(self.position.signal)
    }

    fn next_pulse(&mut self) -> Option<(Onset, u32)> {
        loop {
            let Position { block, signal, wave, pulse } = self.position;
            let Some(playing) = self.signal() else {
                let stops = self.block()?.stops;
                let next = self.tape.goes_back_to.filter(|_| block + 1 == self.tape.blocks.len());
                self.position =
                    Position { block: next.unwrap_or(block + 1), ..Position::default() };
                if stops {
                    return None;
                }
                continue;
            };
            if wave >= playing.count() {
                self.position = Position { block, signal: signal + 1, ..Position::default() };
                continue;
            }
            let next = playing.wave(wave).and_then(|wave| {
                Some((if pulse == 0 { wave.onset } else { Onset::Edge }, *wave.pulses.get(pulse)?))
            });
            if next.is_some() {
                self.position.pulse += 1;
                return next;
            }
            self.position = Position { block, signal, wave: wave + 1, pulse: 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where it is when it has been stopped after this many pulses of the first of two blocks.
    fn stopped_after(pulses: usize) -> (usize, usize, u32) {
        let mut deck = Deck::default();
        deck.insert(Tape::of([0, 1].map(|_| Block::standard(&[0xFF, 1, 0xFE], 1000))).into());
        deck.play(TStates(0));
        (0..pulses).for_each(|_| assert!(deck.advance(TStates::NEVER).is_some()));
        deck.stop_between_blocks();
        assert!(!deck.is_playing());
        (deck.position.block, deck.position.signal, deck.position.wave)
    }

    #[test]
    fn it_stops_at_the_start_of_a_block_unless_it_is_in_the_data() {
        const BEFORE_DATA: usize = 3223 + 2;
        assert_eq!(stopped_after(100), (0, 0, 0));
        assert_eq!(stopped_after(BEFORE_DATA + 21), (0, 2, 10));
        assert_eq!(stopped_after(BEFORE_DATA + 3 * 16 + 1), (1, 0, 0));
    }
}
