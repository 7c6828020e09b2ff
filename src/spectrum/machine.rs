//! The whole machine, and the one call that runs it.

use super::bus::{Board, FULL, LEAN, SpectrumBus, Watches};
use super::hardware::{BORDER_BITS, Hardware, Peripherals, SpeakerEdge};
use super::memory::{Memory, is_contended};
use super::picture::Picture;
use super::printer::PaperRow;
use super::rom::Rom;
use super::timing::{FRAME, INTERRUPT_LENGTH, TStates, after_contention};
use super::video::{LONGEST_RUN, ScreenWrites, Video};
use crate::z80::Cpu;

const NO_WATCH_TAKEN: u32 = u32::MAX;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Deadline,
    FrameEnd,
    /// The instruction at this watched address is next.
    Watch(u16),
}

#[derive(Clone)]
pub struct Machine {
    pub cpu: Cpu,
    pub memory: Memory,
    pub(super) hardware: Hardware,
    /// T-states since the frame began.
    t: u32,
    /// The time of the last stop at a watch, which must not stop the run again.
    watch_taken_at: u32,
    screen_writes: Option<Box<ScreenWrites>>,
}

impl Machine {
    /// A machine that has just been switched on.
    pub fn new(rom: &Rom) -> Self {
        Self {
            cpu: Cpu::at_power_on(),
            memory: Memory::new(rom),
            hardware: Hardware::new(),
            t: 0,
            watch_taken_at: NO_WATCH_TAKEN,
            screen_writes: None,
        }
    }

    /// Runs whole instructions until the deadline, the end of the frame or a watched address.
    pub fn run(&mut self, deadline: TStates, watches: &Watches) -> Stop {
        let limit = (deadline - self.hardware.time(0)).0.min(FRAME.into()) as u32;
        while self.t < limit {
            let interrupting = self.t < INTERRUPT_LENGTH;
            let until = if interrupting { self.t + 1 } else { limit };
            if interrupting && self.cpu.accepts_interrupt() {
                self.on_bus::<FULL>(watches, until, |cpu, bus| cpu.interrupt(bus).t);
            } else if self.cpu.halted {
                self.stay_halted(until);
            } else if !watches.is_watched(self.cpu.pc) {
                self.run_code(watches, until);
            } else if std::mem::replace(&mut self.watch_taken_at, self.t) != self.t {
                return Stop::Watch(self.cpu.pc);
            } else {
                self.on_bus::<FULL>(watches, self.t + 1, |cpu, bus| cpu.run(bus).t);
            }
        }
        if self.t < FRAME {
            return Stop::Deadline;
        }
        self.hardware.finish_frame(&self.memory.0);
        self.t -= FRAME;
        self.watch_taken_at = NO_WATCH_TAKEN;
        Stop::FrameEnd
    }

    /// Runs across frames until a watched address, or `None` if `time` passes first.
    pub fn run_to_watch(&mut self, time: TStates, watches: &Watches) -> Option<u16> {
        let deadline = self.now() + time;
        loop {
            match self.run(deadline, watches) {
                Stop::Watch(address) => return Some(address),
                Stop::Deadline => return None,
                Stop::FrameEnd => {}
            }
        }
    }

    pub fn run_for(&mut self, time: TStates) {
        self.run_to_watch(time, Watches::none());
    }

    fn run_code(&mut self, watches: &Watches, until: u32) {
        let refresh_address = u16::from(self.cpu.i) << 8;
        if watches.is_slow_code(self.cpu.pc)
            || is_contended(refresh_address)
            || self.screen_writes.is_some()
        {
            let until = until.min(self.t + LONGEST_RUN);
            self.on_bus::<FULL>(watches, until, |cpu, bus| cpu.run(bus).t);
        } else {
            self.on_bus::<LEAN>(watches, until, |cpu, bus| cpu.run(bus).t);
        }
    }

    /// `work` gives the time at which it ends.
    #[inline(always)]
    fn on_bus<const IS_FULL: bool>(
        &mut self,
        watches: &Watches,
        end: u32,
        work: impl FnOnce(&mut Cpu, SpectrumBus<IS_FULL>) -> u32,
    ) {
        let mut board = Board {
            memory: &mut self.memory.0,
            hardware: &mut self.hardware,
            watches: watches.table(),
            start: self.t,
            end,
            deadline: self.t,
            screen_writes: self.screen_writes.as_deref_mut(),
        };
        self.t = work(&mut self.cpu, SpectrumBus { board: &mut board, t: self.t });
        if let (Some(writes), Some(video)) = (&mut self.screen_writes, &mut self.hardware.video) {
            writes.show_to(video, &mut self.memory.0);
        }
    }

    /// A halted CPU keeps fetching from the address after the HALT.
    fn stay_halted(&mut self, deadline: u32) {
        const FETCH: u32 = 4;
        if is_contended(self.cpu.pc) {
            while self.t < deadline {
                self.t = after_contention(self.t) + FETCH;
                self.cpu.count_halted_fetches(1);
            }
        } else {
            let fetches = (deadline - self.t).div_ceil(FETCH);
            self.t += fetches * FETCH;
            self.cpu.count_halted_fetches(fetches.into());
        }
    }

    pub fn now(&self) -> TStates {
        self.hardware.time(self.t)
    }

    /// T-states since the last interrupt.
    pub fn frame_time(&self) -> u32 {
        self.t
    }

    pub fn set_frame_time(&mut self, t: u32) {
        self.t = t % FRAME;
    }

    pub fn peripherals(&self) -> &Peripherals {
        &self.hardware.peripherals
    }

    pub fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.hardware.peripherals
    }

    /// The last byte written to port FE.
    pub fn ula_output(&self) -> u8 {
        self.hardware.ula_output
    }

    pub fn set_ula_output(&mut self, value: u8) {
        self.hardware.write_ula(self.t, value);
    }

    pub fn border(&self) -> u8 {
        self.ula_output() & BORDER_BITS
    }

    /// A running count of reads from port FE, which wraps.
    pub fn ula_reads(&self) -> u32 {
        self.hardware.ula_reads
    }

    /// Follows the beam from now on, or stops doing so, which is faster.
    pub fn follow_beam(&mut self, follow: bool) {
        self.screen_writes = follow.then(|| ScreenWrites::new().into());
        self.hardware.video = follow.then(|| Video::new(&self.memory, self.border()));
    }

    /// The last whole frame, while the beam is followed.
    pub fn picture(&self) -> Option<&Picture> {
        self.hardware.video.as_ref().map(|video| &*video.finished)
    }

    /// The screen and border as they stand.
    pub fn still_picture(&self) -> Picture {
        Picture::still(&self.memory, self.border())
    }

    /// The speaker's movements since this was last called.
    pub fn take_speaker_edges(&mut self) -> std::vec::Drain<'_, SpeakerEdge> {
        self.hardware.play_tape_until(self.now());
        self.hardware.edges.drain(..)
    }

    /// The paper that has come out of the printer since this was last called.
    pub fn take_paper(&mut self) -> Vec<PaperRow> {
        std::mem::take(&mut self.hardware.printer.paper)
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
