//! One run of the CPU, on the quickest bus that will do for the code at hand.

use super::board::Board;
use super::bus::{BusKind, GENERAL, LEAN, SpectrumBus, Wiring};
use super::watches::{SLOW_CODE, Watches, translation_mark, watch_mark};
use crate::spectrum::contention::{Clock, Period};
use crate::spectrum::machine::Machine;
use crate::spectrum::memory::{ADDRESS_SPACE, Bytes, RAM_START, SCREEN_END, UNCONTENDED_RAM_START};
use crate::spectrum::rom::editor::PAGING_ROUTINES_IN_RAM;
use crate::spectrum::rom::translated::{self, LONGEST_REGION, MOST_CONTENTION};
use crate::z80::{Cpu, IS_CHAINED};

/// In T-states. After so long on the general bus, the lean one is given another chance.
const LONGEST_ON_GENERAL_BUS: u32 = 2048;
const TOP_PAGE: u16 = u16::MAX;

/// It stays in one `Period`, and ends when the RAM's paging is to change.
pub struct Run<'a> {
    memory: &'a mut Bytes,
    pub board: Board<'a>,
    /// Translated code may run on a little after the period, so that the interpreter need not finish it.
    translation_end: Clock,
}

impl<'a> Wiring<'a> for &mut Run<'a> {
    #[inline(always)]
    fn parts(&self) -> (&Bytes, &Board<'a>) {
        (self.memory, &self.board)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut Bytes, &mut Board<'a>) {
        (self.memory, &mut self.board)
    }
}

impl<'a> Run<'a> {
    /// With the machine's CPU, and its time on the board's clock.
    #[inline(always)]
    pub fn of(
        machine: &'a mut Machine,
        watches: &'a Watches,
        until: u32,
    ) -> (Self, &'a mut Cpu, Clock) {
        let (timings, paging) = (machine.model().timings(), machine.memory.paging());
        let period = Period::at(machine.t, timings, LONGEST_REGION);
        let contended_pages = if period.is_contended { machine.shared_pages() } else { 0 };
        let first_uncontended_code =
            if contended_pages == 0 { RAM_START } else { UNCONTENDED_RAM_START };
        let clock = |t: u32| Clock(t.saturating_sub(period.origin) as usize);

        let follows_beam = machine.screen_writes.is_some();
        let is_top_plain = paging.mirror(TOP_PAGE) == 0
            && !(follows_beam && paging.banks()[2] == paging.screen_bank());
        let can_translate = machine.uses_translation
            && is_top_plain
            && !machine.is_contended(TOP_PAGE)
            && !machine.is_refresh_contended();
        // The end of the frame is far from any contention.
        let margin = if until == timings.frame() { 0 } else { MOST_CONTENTION };
        let translation_end =
            until.saturating_sub(margin).min(period.end.saturating_add(LONGEST_REGION));

        let board = Board {
            marks: &watches.marks,
            delays: machine.hardware.delays.table(),
            hardware: &mut machine.hardware,
            screen_writes: machine.screen_writes.as_deref_mut(),
            banks: &machine.memory.banks,
            paging: &mut machine.memory.paging,
            origin: period.origin,
            until: clock(until.min(period.end)),
            end: Clock(0),
            deadline: Clock(0),
            stop_marks: 0,
            last_marked: watches.last_watched.max(first_uncontended_code - 1),
            contended_pages,
            last_uncontended: if contended_pages == 0 { i16::MAX } else { RAM_START as i16 - 1 },
            first_plain_write: match (is_top_plain, follows_beam) {
                (false, _) => ADDRESS_SPACE as u32,
                (true, true) => SCREEN_END.into(),
                (true, false) => RAM_START.into(),
            },
            stack_room: 0..0,
            is_stack_contended: false,
        };
        let translation_end = clock(if can_translate { translation_end } else { 0 });
        (
            Self { memory: &mut machine.memory.bytes, board, translation_end },
            &mut machine.cpu,
            clock(machine.t),
        )
    }

    /// Runs to the end of its time, or to a watch. This and the next two give the time at which they end.
    pub fn go(&mut self, cpu: &mut Cpu, mut t: Clock) -> Clock {
        let board = &self.board;
        let can_be_lean = board.first_plain_write == RAM_START.into()
            && !board.is_contended(TOP_PAGE)
            && !board.is_contended(u16::from(cpu.i) << 8);
        let slow = if board.is_contended(RAM_START) { SLOW_CODE } else { 0 };
        loop {
            let (paging, until) = (*self.board.paging, self.board.until);
            let (marks, watch) = (self.board.marks[usize::from(cpu.pc)], watch_mark(paging));
            if t >= until || marks & watch != 0 {
                return t;
            }
            let hand_over = if t < self.translation_end { translation_mark(paging) } else { 0 };
            t = if marks & hand_over != 0 {
                self.run_translated(cpu, t)
            } else if can_be_lean && !paging.has_editor_rom() && marks & slow == 0 {
                self.interpret::<LEAN>(cpu, t, until, watch | hand_over | slow)
            } else {
                let end = until.min(t.plus(LONGEST_ON_GENERAL_BUS));
                self.interpret::<GENERAL>(cpu, t, end, watch | hand_over)
            };
        }
    }

    /// Runs one instruction, even if it is watched.
    pub fn step(&mut self, cpu: &mut Cpu, t: Clock) -> Clock {
        self.interpret::<GENERAL>(cpu, t, t.plus(1), 0)
    }

    pub fn interrupt(&mut self, cpu: &mut Cpu, t: Clock) -> Clock {
        cpu.interrupt(SpectrumBus::<_, GENERAL> { wiring: self, t }).t
    }

    #[inline(always)]
    fn interpret<const KIND: BusKind>(
        &mut self,
        cpu: &mut Cpu,
        t: Clock,
        end: Clock,
        stop_marks: u8,
    ) -> Clock {
        (self.board.deadline, self.board.end, self.board.stop_marks) = (t, end, stop_marks);
        cpu.run(SpectrumBus::<_, KIND> { wiring: self, t }).t
    }

    #[inline(always)]
    fn run_translated(&mut self, cpu: &mut Cpu, t: Clock) -> Clock {
        /// Unless it is turned into a jump, each region's call of the next takes stack and is slow to unwind.
        const LONGEST: u32 = if cfg!(debug_assertions) || !IS_CHAINED { 4000 } else { 1 << 20 };
        let (board, is_low) = (&mut self.board, cpu.sp < UNCONTENDED_RAM_START);
        board.deadline = self.translation_end.min(t.plus(LONGEST));
        board.is_stack_contended = board.is_contended(cpu.sp);
        board.stack_room = match is_low {
            true => PAGING_ROUTINES_IN_RAM.end.into()..UNCONTENDED_RAM_START.into(),
            false => UNCONTENDED_RAM_START.into()..ADDRESS_SPACE as u32,
        };
        let after = translated::run(cpu, self.memory, board, t);
        if after > t {
            return after;
        }
        // The region lacks time, or something else that it needs.
        if t.plus(LONGEST_REGION) >= self.translation_end {
            self.translation_end = Clock(0);
        }
        self.step(cpu, t)
    }
}
