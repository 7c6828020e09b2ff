//! When the ULA holds the CPU up.

use super::timing::{PAPER_LINE_LENGTH, PAPER_LINES, Timings};
use std::ops::Range;

/// In T-states, where nothing is contended.
const LONGEST_INSTRUCTION: u32 = 23;
/// The lengths of the runs of contended T-states that take one look-up: a single cycle, the idling of a
/// relative jump or an index, and that of LDIR.
const RUNS: [u8; 3] = [1, 5, 7];
const ROW: usize = 1 << u16::BITS;

/// A part of the frame in which every line has the same delays.
pub struct Period {
    pub end: u32,
    /// If not, an instruction that starts in it ends before any contention.
    pub is_contended: bool,
    /// A bus counts from here, so that its clock fits in 16 bits.
    pub origin: u32,
}

impl Period {
    #[inline(always)]
    fn paper(timings: &Timings) -> Range<u32> {
        let start = timings.paper_start - 1 - LONGEST_INSTRUCTION;
        start..start + PAPER_LINES * timings.line
    }

    /// Contention is taken to start so many T-states `early`.
    #[inline(always)]
    pub fn at(t: u32, timings: &Timings, early: u32) -> Self {
        match Self::paper(timings) {
            paper if t + early < paper.start => {
                Self { end: paper.start - early, is_contended: false, origin: 0 }
            }
            paper if t < paper.end => Self { end: paper.end, is_contended: true, origin: 0 },
            // The bottom border is shorter than the top one, so it passes for that.
            paper => Self { end: u32::MAX, is_contended: false, origin: paper.end },
        }
    }
}

/// For each of `RUNS`, a row with the time at which its last cycle starts, by the time at which its first
/// is ready. Each look-up waits for the one before, so the table has the time itself and no delay to add.
/// The spare row lets the compiler see that an entry plus a few T-states is in bounds.
pub struct Delays(Box<Table>);
pub type Table = [u16; ROW * (RUNS.len() + 1)];

impl Delays {
    /// `pattern` has the delays in each eight T-states of the paper.
    pub fn of(timings: &Timings, pattern: [u8; 8]) -> Self {
        let in_line = |t: u32| match t.wrapping_sub(LONGEST_INSTRUCTION) {
            offset @ 0..PAPER_LINE_LENGTH => t + u32::from(pattern[offset as usize % 8]),
            _ => t,
        };
        let paper = Period::paper(timings);
        let mut table = vec![0; size_of::<Table>() / size_of::<u16>()];
        for (row, run) in table.chunks_mut(ROW).zip(RUNS) {
            let last_start = |t| (1..run).fold(in_line(t), |t, _| in_line(t + 1));
            let line: Vec<u16> = (0..timings.line).map(|t| (last_start(t) - t) as u16).collect();
            row.fill(u16::from(run - 1));
            for entries in row[paper.start as usize..paper.end as usize].chunks_mut(line.len()) {
                entries.copy_from_slice(&line);
            }
            for (t, entry) in row.iter_mut().enumerate() {
                *entry = entry.wrapping_add(t as u16);
            }
        }
        Self(table.try_into().expect("it has the table's length"))
    }

    pub fn table(&self) -> &Table {
        &self.0
    }

    /// When a contended cycle that is ready at `t`, counted from the start of the frame, may start.
    #[inline(always)]
    pub fn after(&self, t: u32) -> u32 {
        t + u32::from(self.0[t as usize % ROW].wrapping_sub(t as u16))
    }
}

/// T-states since a period's origin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock(pub usize);

impl Clock {
    #[inline(always)]
    pub fn add(&mut self, t_states: u32) {
        self.0 += t_states as usize;
    }

    #[inline(always)]
    pub fn plus(self, t_states: u32) -> Self {
        Self(self.0 + t_states as usize)
    }

    /// The same time, which the compiler can then see to be in bounds.
    #[inline(always)]
    pub fn narrowed(self) -> Self {
        debug_assert!(self.0 < ROW);
        Self(self.0 % ROW)
    }

    #[inline(always)]
    fn look_up(&mut self, table: &Table, row: usize) {
        self.0 = table[row * ROW + self.0 % (2 * ROW)].into();
    }

    /// Waits until a contended cycle may start.
    #[inline(always)]
    pub fn wait(&mut self, table: &Table) {
        self.look_up(table, 0);
    }

    /// Counts so many contended cycles of one T-state.
    #[inline(always)]
    pub fn idle(&mut self, table: &Table, t_states: u8) {
        let (row, times) = match t_states {
            _ if t_states == RUNS[1] => (1, 1),
            _ if t_states == RUNS[2] => (2, 1),
            _ => (0, t_states),
        };
        for _ in 0..times {
            self.look_up(table, row);
            self.add(1);
        }
    }
}
