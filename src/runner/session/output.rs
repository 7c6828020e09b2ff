//! What a session hands over: text, printouts, sound and events.

use super::{Observers, Session};
use crate::runner::event::Event;
use crate::runner::notice::Notice;
use crate::runner::sound::Sound;
use crate::spectrum::PaperRow;

impl Session {
    /// A printout that is under way stays in the printer, so that it comes out whole.
    pub(super) fn end_playback(&mut self) {
        self.feed_paper();
        let takes_over = !self.inherited_paper.is_empty()
            && !self.paper().is_empty()
            && !self.place_keeper.is_short_of_place();
        if takes_over {
            self.inherited_paper.clear();
        }
        let Observers { paper, serial_printer, .. } = &mut self.observers;
        let under_way = (takes_over || paper.is_copying())
            .then(|| (std::mem::take(paper), std::mem::take(serial_printer)));
        self.finish_output();
        self.drop_output();
        self.deliver_inherited_paper();
        if let Some(printer) = under_way {
            (self.observers.paper, self.observers.serial_printer) = printer;
        }
    }

    /// Takes over the unfinished printout of a session whose place this one is heading for.
    pub fn inherit_paper(&mut self, old: &mut Self) {
        self.inherited_paper = std::mem::take(&mut old.inherited_paper);
        if !old.place_keeper.is_playing() {
            old.observers.serial_printer.finish_line();
            old.feed_paper();
            self.inherited_paper.extend(old.observers.paper.tear().into_iter().flatten());
        }
    }

    fn deliver_inherited_paper(&mut self) {
        if !self.inherited_paper.is_empty() {
            self.events.push(Event::Printout(std::mem::take(&mut self.inherited_paper)));
        }
    }

    pub(super) fn drop_output(&mut self) {
        use Event::*;
        self.take_text();
        self.events.retain(|event| {
            !matches!(event, Printout(_) | Saved(_) | Statement(_) | Instruction(_))
        });
    }

    pub(super) fn collect_output(&mut self) {
        let now = self.machine.now();
        let rows = self.take_paper();
        self.sound.take_from(&mut self.machine);
        if !rows.is_empty() || self.sound.is_heard() {
            self.observers.activity.note(now);
        }
        self.observers.paper.feed(rows, now);
    }

    fn take_paper(&mut self) -> Vec<PaperRow> {
        [self.machine.take_paper(), self.observers.serial_printer.take_paper()].concat()
    }

    fn feed_paper(&mut self) {
        let rows = self.take_paper();
        self.observers.paper.feed(rows, self.machine.now());
    }

    pub(super) fn tear_paper(&mut self) {
        self.feed_paper();
        self.events.extend(self.observers.paper.tear().map(Event::Printout));
    }

    /// Hands over whatever is unfinished, before the machine is replaced or closed.
    pub fn finish(&mut self) {
        self.finish_output();
        self.deliver_inherited_paper();
    }

    pub(super) fn finish_output(&mut self) {
        self.observers.serial_printer.finish_line();
        self.tear_paper();
        self.cassette.finish_saving(&mut self.events);
        self.observers.transcript.end_line();
        self.debugger.at_end_of_run(&self.machine);
        if self.place_keeper.is_playing() {
            self.drop_output();
        }
    }

    /// Of the last call of `run_frame`.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    pub(in crate::runner) fn notify(&mut self, notice: Notice) {
        self.events.push(Event::Notice(notice));
    }

    /// The printout that is still in the printer.
    pub fn paper(&self) -> &[PaperRow] {
        self.observers.paper.strip()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn take_text(&mut self) -> String {
        self.observers.transcript.take_text()
    }

    /// Leaves the next answer out of the text, since a terminal has shown it already.
    pub(in crate::runner) fn skip_next_answer(&mut self) {
        self.observers.transcript.skip_next_answer();
    }
}
