//! What a session does at each watched address of the ROM. None of it takes Spectrum time.

use super::report::{Place, Report};
use super::session::{Event, Session};
use crate::basic::workspace;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::rom::{Rom, entry::*};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Watches, sysvar};
use std::sync::LazyLock;

const PRINTING: [u16; 8] =
    [PO_ANY, PO_ENTER, PO_FILL, PO_CONT, CL_ALL, IN_VAR_4, COPY, PRINTER_STOPPED];
/// The ROM starts, and stops, printing something of its own.
const OWN_TEXT: [u16; 4] = [ED_COPY, SCROLL_PROMPT, SA_CONTRL, LD_SEARCH];
const OWN_TEXT_ENDS: [u16; 4] = [ED_COPY_END, SCROLL_KEY_TAKEN, SAVE_KEY_TAKEN, LD_FOUND];
const KEYBOARD: [u16; 8] =
    [WAIT_KEY_LOOP, EDITOR_KEY_TAKEN, K_END, PAUSE_2, INKEY_SCAN, IN_PORT, PEEK_ADDRESS, USR_CALL];
const OTHERS: [u16; 5] = [MAIN_G, MAIN_2, START_NEW, LD_START, SA_BYTES];

fn addresses() -> impl Iterator<Item = u16> {
    [&PRINTING[..], &OWN_TEXT, &OWN_TEXT_ENDS, &KEYBOARD, &OTHERS].concat().into_iter()
}

pub(super) fn watches(with_statements: bool) -> Watches {
    Watches::at(addresses().chain(with_statements.then_some(STATEMENT)))
}

/// A ROM with another font or a few fixes has its routines where the genuine one does.
pub(super) fn can_follow(rom: &Rom) -> bool {
    rom.is_genuine_at(addresses().chain([STATEMENT, LINE_RUN, LD_CHECKSUM, SA_LD_RET]))
}

/// Whether, with no key down, the program would look again from where it is now, and not from
/// any of the `earlier` places first. If so, this is a new wait, and not more of the last one.
fn would_wait_here(machine: &Machine, earlier: &[u16]) -> bool {
    static KEY_READS: LazyLock<Watches> =
        LazyLock::new(|| Watches::at([INKEY_SCAN, PAUSE_2, WAIT_KEY_LOOP]));
    const TRIAL: TStates = TStates::seconds(0.5);
    let mut copy = machine.clone();
    copy.peripherals_mut().keys = Keys::NONE;
    let (here, end) = (machine.memory.word(sysvar::CH_ADD), machine.now() + TRIAL);
    while copy.run_to_watch(end - copy.now(), &KEY_READS) == Some(INKEY_SCAN) {
        match copy.memory.word(sysvar::CH_ADD) {
            site if site == here => return true,
            site if earlier.contains(&site) => return false,
            _ => {}
        }
    }
    false
}

impl Session {
    pub(super) fn at_watch(&mut self, address: u16) {
        if OWN_TEXT.contains(&address) || OWN_TEXT_ENDS.contains(&address) {
            self.transcript.is_muted = OWN_TEXT.contains(&address);
            self.attention.stop_waiting();
        }
        let (now, memory, a) = (self.machine.now(), &self.machine.memory, self.machine.cpu.a);
        match address {
            PO_ANY => {
                self.last_active = now;
                self.typist.on_printing();
                self.transcript.character(memory, a);
            }
            PO_ENTER => self.transcript.enter(memory),
            PO_FILL => self.transcript.pad_to(memory, a),
            PO_CONT => self.transcript.control(memory, a),
            CL_ALL => self.transcript.end_line(),
            IN_VAR_4 => self.transcript.answer(memory),
            COPY | PRINTER_STOPPED => {
                if std::mem::replace(&mut self.paper.is_copying, address == COPY) || address == COPY
                {
                    self.tear_paper();
                }
            }
            MAIN_G => {
                self.end_run(Event::Report(Report { code: a, place: Place::in_memory(memory) }))
            }
            START_NEW => self.end_run(Event::Restarted),
            MAIN_2 => {
                self.transcript.is_muted = false;
                self.events.extend(self.ending.take());
            }
            LD_SEARCH => self.cassette.at_search(&mut self.machine, &mut self.events),
            LD_START => {
                let can_hear = self.cassette.at_loader(&mut self.machine);
                self.silent_listens =
                    if can_hear { 0 } else { self.silent_listens.saturating_add(1) };
                self.last_active = now;
            }
            SA_BYTES => self.cassette.at_save(&mut self.machine, &mut self.events),
            STATEMENT if memory.flag(sysvar::RUNNING) => {
                let place = Place::in_memory(memory);
                self.debugger.at_statement(place, now);
                self.events.extend(
                    (self.debugger.is_tracing && place.line.is_some())
                        .then_some(Event::Statement(place)),
                );
            }
            _ => self.at_keyboard(address),
        }
    }

    fn at_keyboard(&mut self, address: u16) {
        let (now, argument) = (self.machine.now(), self.machine.cpu.bc);
        match address {
            WAIT_KEY_LOOP | PAUSE_2 => {
                if address == PAUSE_2 {
                    self.attention.at_pause(&self.machine)
                } else {
                    self.attention.at_wait_key(&self.machine)
                }
                self.last_active = now;
            }
            EDITOR_KEY_TAKEN => self.attention.stop_waiting(),
            K_END => self.typist.on_accepted(),
            INKEY_SCAN => self.poll(true),
            PEEK_ADDRESS if (sysvar::KSTATE[0].0..=sysvar::LAST_K.0).contains(&argument) => {
                self.poll(false)
            }
            // The keyboard is on every even port.
            IN_PORT if argument.is_multiple_of(2) => {
                self.poll(false);
                self.attention.expect_matrix(now);
            }
            IN_PORT if self.machine.peripherals().joystick.is_some() => self.last_active = now,
            USR_CALL => self.attention.expect_matrix(now),
            _ => {}
        }
    }

    fn poll(&mut self, is_inkey: bool) {
        let (now, site) = (self.machine.now(), self.machine.memory.word(sysvar::CH_ADD));
        let starts_new_wait = is_inkey
            && self
                .typist
                .is_lingering(site)
                .is_some_and(|earlier| would_wait_here(&self.machine, earlier));
        self.typist.on_poll(site, starts_new_wait);
        let keys = self.typist.keys();
        self.machine.peripherals_mut().keys = keys;
        self.attention.at_poll(site, now, keys != Keys::NONE);
        self.last_active = now;
    }

    fn end_run(&mut self, ending: Event) {
        self.finish();
        self.attention.expect_editor();
        self.transcript.is_muted = true;
        (self.paper.is_copying, self.break_until, self.silent_listens) = Default::default();
        let has_only_loaded = matches!(ending, Event::Report(report) if report.is_ok() && report.place.line.is_none());
        self.runs_what_is_loaded &=
            has_only_loaded && !workspace::lines(&self.machine.memory).is_empty();
        self.ending = (!self.runs_what_is_loaded).then_some(ending);
    }
}
