//! All that a bus reaches but the memory: when to stop, what is contended, the ports and the beam.

use super::watches::Marks;
use crate::spectrum::contention::{Clock, Table};
use crate::spectrum::display::video::ScreenWrites;
use crate::spectrum::hardware::{Hardware, is_ula_port};
use crate::spectrum::memory::{Bytes, PAGE_SIZE, Page, Paging, RAM_START, SCREEN_SIZE, page_of};
use std::ops::Range;
use std::sync::Arc;

pub struct Board<'a> {
    pub marks: &'a Marks,
    pub(super) delays: &'a Table,
    pub(super) hardware: &'a mut Hardware,
    /// `None` while nobody follows the beam.
    pub(super) screen_writes: Option<&'a mut ScreenWrites>,
    pub(super) banks: &'a [Arc<Page>],
    pub paging: &'a mut Paging,
    /// The time in the frame from which the clock counts.
    pub(super) origin: u32,

    /// When the run ends, when its time on one bus does, and when the current stretch does.
    pub(super) until: Clock,
    pub(super) end: Clock,
    pub deadline: Clock,
    /// The marks at which the interpreter stops.
    pub(super) stop_marks: u8,
    /// For the lean bus. No address above this has any of them.
    pub(super) last_marked: u16,

    /// A bit for each page. In the border there are none.
    pub(super) contended_pages: u8,
    /// The same where the top page is uncontended: it is those addresses above this, taken as signed.
    pub(super) last_uncontended: i16,
    /// For the general bus. Writes from here up change one byte, which nobody need hear of.
    pub(super) first_plain_write: u32,
    /// For translated code: the plain RAM around the stack, which is all contended or all not.
    pub stack_room: Range<u32>,
    pub(super) is_stack_contended: bool,
}

impl Board<'_> {
    #[inline(always)]
    pub fn frame_time(&self, t: Clock) -> u32 {
        self.origin + t.0 as u32
    }

    #[inline(always)]
    pub(super) fn is_contended(&self, address: u16) -> bool {
        self.contended_pages >> page_of(address) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn end_run(&mut self) {
        (self.until, self.end, self.deadline) = (Clock(0), Clock(0), Clock(0));
    }

    /// A write that may be to the ROM, to a screen that is followed, or to a bank that is paged in twice.
    /// Its time has been counted.
    #[inline(always)]
    pub(super) fn write_with_care(
        &mut self,
        memory: &mut Bytes,
        t: Clock,
        address: u16,
        value: u8,
    ) {
        if address < RAM_START {
            return;
        }
        let (t, offset) = (self.frame_time(t), usize::from(address) % PAGE_SIZE);
        if let Some(writes) = &mut self.screen_writes
            && offset < SCREEN_SIZE
            && self.paging.banks()[page_of(address) - 1] == self.paging.screen_bank()
        {
            writes.note(t, offset as u16, memory[usize::from(address)]);
            if writes.is_half_full() {
                self.end_run();
            }
        }
        memory[usize::from(address)] = value;
        memory[usize::from(address ^ self.paging.mirror(address))] = value;
    }

    /// The same out of line, which keeps translated code small.
    #[inline(never)]
    pub(super) fn call_write_with_care(
        &mut self,
        memory: &mut Bytes,
        t: Clock,
        address: u16,
        value: u8,
    ) {
        self.write_with_care(memory, t, address, value);
    }

    /// For an I/O cycle that is ready at `t`: the end of its first T-state, and the start of its last. The
    /// ULA takes a port's address for one in memory, so that may be contended.
    #[inline(always)]
    fn port_cycle(&self, mut t: Clock, port: u16) -> (Clock, Clock) {
        let is_contended = self.is_contended(port);
        if is_contended {
            t.wait(self.delays);
        }
        t.add(1);
        let after_first = t;
        if is_ula_port(port) {
            t.wait(self.delays);
            t.add(2);
        } else if is_contended {
            t.idle(self.delays, 2);
            t.wait(self.delays);
        } else {
            t.add(2);
        }
        (after_first, t)
    }

    /// The byte read, and the time when the cycle ends.
    #[inline(never)]
    pub(super) fn input(&mut self, memory: &Bytes, t: Clock, port: u16) -> (u8, Clock) {
        let (_, last) = self.port_cycle(t, port);
        let (t, paging, banks) = (self.frame_time(last), *self.paging, self.banks);
        let value = self.hardware.input(
            t,
            port,
            #[inline(always)]
            || match paging.start_of(paging.screen_bank()) {
                Some(start) => &memory[start..],
                None => &banks[usize::from(paging.screen_bank())][..],
            },
        );
        self.heed_paging(false);
        (value, last.plus(1))
    }

    /// Counts up to `most` reads of the ULA, each `gap` after the last, until the tape's next pulse or the
    /// last but one that there is time for. Gives how many there were, and when the last ended.
    #[inline(always)]
    pub(super) fn repeat_input(
        &mut self,
        mut t: Clock,
        port: u16,
        gap: u32,
        most: u8,
    ) -> (u8, Clock) {
        let pulse =
            self.hardware.peripherals.deck.next_pulse_at() - self.hardware.time(self.origin);
        let (mut count, end) = (0, pulse.0.min(self.end.0.saturating_sub(gap as usize) as u64));
        while count < most
            && let (_, last) = self.port_cycle(t.plus(gap), port)
            && (last.0 as u64) < end
        {
            (count, t) = (count + 1, last.plus(1));
        }
        self.hardware.ula_reads = self.hardware.ula_reads.wrapping_add(count.into());
        (count, t)
    }

    /// The time when the cycle ends.
    #[inline(never)]
    pub(super) fn output(
        &mut self,
        t: Clock,
        port: u16,
        value: u8,
        serves_either_rom: bool,
    ) -> Clock {
        let (after_first, last) = self.port_cycle(t, port);
        self.hardware.output(self.frame_time(after_first)..self.frame_time(last) + 1, port, value);
        self.heed_paging(serves_either_rom);
        last.plus(1)
    }

    /// 128 BASIC changes ROMs several times in each statement, so that does not end the run. It does end
    /// the time on a bus, unless that `serves_either_rom`.
    #[inline(always)]
    pub(super) fn heed_paging(&mut self, serves_either_rom: bool) {
        let Some((_, new)) = self.hardware.paging_to_come else { return };
        if self.paging.is_locked() || !self.paging.has_ram_of(new) {
            return self.end_run();
        }
        (*self.paging, self.hardware.paging_to_come) = (new, None);
        if !serves_either_rom {
            (self.end, self.deadline) = (Clock(0), Clock(0));
        }
    }
}
