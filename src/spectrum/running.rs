//! Runs a machine: interrupts, watches, HALT, snow and replays.

use super::buses::run::Run;
use super::buses::watches::{Watches, watch_mark};
use super::contention::{Clock, Period};
use super::devices::replay::{Replay, ReplayEnd};
use super::display::snow::flake;
use super::machine::Machine;
use super::memory::page_of;
use super::timing::{CELL, TStates};
use crate::z80::{Cpu, FETCH};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Deadline,
    FrameEnd,
    /// The instruction at this watched address is next.
    Watch(u16),
    /// A frame has ended, and the replay with it.
    Replayed(ReplayEnd),
}

impl Machine {
    /// Runs whole instructions until the deadline, the end of the frame or a watched address.
    pub fn run(&mut self, deadline: TStates, watches: &Watches) -> Stop {
        if self.hardware.replay.is_some() {
            return self.replay_frame(deadline);
        }
        let timings = self.model().timings();
        let limit = (deadline - self.hardware.time(0)).0.min(timings.frame().into()) as u32;
        while self.t < limit {
            let interrupting = self.t < timings.interrupt_length;
            let until = if interrupting { self.t + 1 } else { limit };
            if interrupting && self.cpu.accepts_interrupt() {
                self.interrupt();
            } else if self.cpu.halted {
                self.stay_halted(until);
            } else if !watches.has(watch_mark(self.memory.paging()), self.cpu.pc) {
                self.run_code(watches, until);
            } else if self.watch_taken_at.replace(self.t) != Some(self.t) {
                return Stop::Watch(self.cpu.pc);
            } else {
                self.step();
            }
        }
        if self.t < timings.frame() {
            return Stop::Deadline;
        }
        self.finish_frame(self.t - timings.frame());
        Stop::FrameEnd
    }

    /// Whether the next thing that it does is to run the instruction at PC.
    pub fn is_at_instruction(&self) -> bool {
        let is_interrupted =
            self.t < self.model().timings().interrupt_length && self.cpu.accepts_interrupt();
        !self.cpu.halted && !is_interrupted
    }

    /// Runs across frames until a watched address, or `None` if `time` passes first.
    pub fn run_to_watch(&mut self, time: TStates, watches: &Watches) -> Option<u16> {
        let deadline = self.now() + time;
        loop {
            match self.run(deadline, watches) {
                Stop::Watch(address) => return Some(address),
                Stop::Deadline => return None,
                Stop::FrameEnd | Stop::Replayed(_) => {}
            }
        }
    }

    pub fn run_for(&mut self, time: TStates) {
        self.run_to_watch(time, Watches::none());
    }

    fn finish_frame(&mut self, next_t: u32) {
        self.hardware.finish_frame(self.memory.screen());
        (self.t, self.watch_taken_at) = (next_t, None);
    }

    /// A bit for each page that the ULA shares.
    #[inline(always)]
    pub(super) fn shared_pages(&self) -> u8 {
        if self.model().parts().has_ula { self.memory.paging().contended_pages() } else { 0 }
    }

    #[inline(always)]
    pub(super) fn is_contended(&self, address: u16) -> bool {
        self.shared_pages() >> page_of(address) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn is_refresh_contended(&self) -> bool {
        self.is_contended(u16::from(self.cpu.i) << 8)
    }

    fn run_code(&mut self, watches: &Watches, until: u32) {
        if self.screen_writes.is_some() && self.is_refresh_contended() {
            self.step_in_snow();
        } else {
            self.with_run(watches, until, |run, cpu, t| run.go(cpu, t));
        }
    }

    fn step(&mut self) {
        self.with_run(Watches::none(), 0, |run, cpu, t| run.step(cpu, t));
    }

    fn interrupt(&mut self) {
        self.with_run(Watches::none(), 0, |run, cpu, t| run.interrupt(cpu, t));
    }

    /// `work` gives the time at which it ends.
    #[inline(always)]
    fn with_run(
        &mut self,
        watches: &Watches,
        until: u32,
        work: impl FnOnce(&mut Run, &mut Cpu, Clock) -> Clock,
    ) {
        let (mut run, cpu, t) = Run::of(self, watches, until);
        let t = work(&mut run, cpu, t);
        self.t = run.board.frame_time(t);
        self.after_run();
    }

    /// The beam catches up, and any new paging takes effect.
    #[inline(always)]
    fn after_run(&mut self) {
        let paging = self.memory.paging();
        if let (Some(writes), Some(video)) = (&mut self.screen_writes, &mut self.hardware.video)
            && let Some(screen) = self.memory.screen_mut()
        {
            writes.show_to(video, screen);
        }
        if let Some((t, new)) = self.hardware.paging_to_come.take().filter(|_| !paging.is_locked())
        {
            if let Some(video) =
                self.hardware.video.as_mut().filter(|_| new.screen_bank() != paging.screen_bank())
            {
                // The ULA has fetched a cell half-way through drawing the one before.
                video.draw_paper_until(t + CELL / 2, self.memory.screen());
            }
            self.memory.page(new);
        }
    }

    /// The end of an opcode fetch that is ready at `t`.
    fn after_fetch(&self, t: u32, address: u16) -> u32 {
        FETCH + if self.is_contended(address) { self.hardware.delays.after(t) } else { t }
    }

    /// Shows what the refresh after a fetch does to the picture. The fetch has ended at `t`.
    fn let_it_snow(&mut self, t: u32, r: u8) {
        let timings = self.model().timings();
        if let Some(video) = &mut self.hardware.video {
            video.snow.extend(flake(timings, t - 1, r, self.memory.screen()));
        }
    }

    fn step_in_snow(&mut self) {
        let (mut t, pc, r, fetches) = (self.t, self.cpu.pc, self.cpu.r(), self.cpu.fetches());
        self.step();
        for fetch in 0..(self.cpu.fetches() - fetches) as u8 {
            t = self.after_fetch(t, pc.wrapping_add(fetch.into()));
            self.let_it_snow(t, r.wrapping_add(fetch));
        }
    }

    /// A halted CPU keeps fetching from the address after the HALT.
    fn stay_halted(&mut self, deadline: u32) {
        let is_snowing = self.hardware.video.is_some() && self.is_refresh_contended();
        if !is_snowing && !self.is_contended(self.cpu.pc) {
            let fetches = (deadline - self.t).div_ceil(FETCH);
            self.t += fetches * FETCH;
            return self.cpu.count_halted_fetches(fetches.into());
        }
        let timings = self.model().timings();
        while self.t < deadline {
            let (start, before) = (self.t, self.cpu.fetches());
            while self.t < deadline.min(start + timings.line) {
                self.t = self.after_fetch(self.t, self.cpu.pc);
                if is_snowing {
                    self.let_it_snow(self.t, self.cpu.r());
                }
                self.cpu.count_halted_fetches(1);
            }
            if !is_snowing && self.t == start + timings.line {
                // It is at the same place in the next line, so the period's other lines go the same way.
                let end = Period::at(start, timings, 0).end.min(deadline);
                let lines = end.saturating_sub(self.t) / timings.line;
                self.t += lines * timings.line;
                self.cpu.count_halted_fetches(u64::from(lines) * (self.cpu.fetches() - before));
            }
        }
    }

    /// From now on, frames and ports go by the recording, and no address is watched.
    pub fn start_replay(&mut self, replay: Replay) {
        self.hardware.replay = Some(replay);
    }

    pub fn is_replaying(&self) -> bool {
        self.hardware.replay.is_some()
    }

    fn replay_frame(&mut self, deadline: TStates) -> Stop {
        /// Some recorders show an interrupt that EI held off by a frame as short as this.
        const HELD_FRAME: u64 = 4;
        let fetches_left =
            |machine: &Self| machine.hardware.replay.as_ref().map_or(0, Replay::fetches_left);
        while fetches_left(self) > 0 {
            if self.now() >= deadline {
                return Stop::Deadline;
            }
            let before = self.cpu.fetches();
            if self.cpu.halted {
                self.stay_halted(self.t + 1)
            } else {
                self.run_code(Watches::none(), self.t + 1)
            }
            // The recorder's timings may have been other than ours.
            self.t = self.t.min(self.model().timings().frame());
            if let Some(replay) = &mut self.hardware.replay {
                replay.fetches_done += self.cpu.fetches() - before;
            }
        }
        self.finish_frame(0);
        let end = self.hardware.replay.as_mut().and_then(Replay::next_frame);
        if self.cpu.accepts_interrupt() || self.cpu.iff1 && fetches_left(self) > HELD_FRAME {
            self.interrupt();
        }
        self.hardware.replay.take_if(|_| end.is_some());
        end.map_or(Stop::FrameEnd, Stop::Replayed)
    }

    /// Whether the program is listening to the tape: tried on two copies, with EAR low and high.
    pub fn is_listening_to_ear(&self) -> bool {
        const TRIAL: TStates = TStates(3000);
        let [low, high] = [false, true].map(|level| {
            let mut copy = self.clone();
            copy.hardware.forced_ear = Some(level);
            let deadline = copy.now() + TRIAL;
            while copy.run(deadline, Watches::none()) != Stop::Deadline {}
            (copy.cpu.pc, copy.cpu.r(), copy.t)
        });
        low != high
    }
}
