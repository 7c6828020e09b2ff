//! Works the tape deck: loads the ROM's blocks at once, starts and stops for other loaders, and
//! keeps what is saved.

use super::instant::load_at_once;
use super::saves::{Owner, SavedFile, Saves, Wanted, described};
use super::sides::{Side, Sides};
use crate::formats::block::{LONGEST_BLOCK, checksum, framed};
use crate::formats::header::{HEADER_LENGTH, Header, files_from, files_on};
use crate::formats::tape_for_model;
use crate::runner::event::Event;
use crate::runner::notice::Notice;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::report::Place;
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::{entry, report};
use crate::spectrum::tape::Block;
use crate::spectrum::{Deck, Machine, sysvar};
use crate::z80::flag;
use std::collections::VecDeque;

/// A loader reads the port about a thousand times a frame, and the ROM's key scan eight times.
const LOADER_READS: u32 = 100;
/// The ROM's loader, like most copies of it, sleeps for about twice this after a first edge.
const LOADER_SLEEP_FRAMES: u32 = 25;
const DEAF_FRAMES_TO_STOP: u32 = 75;
/// A loader that has been seen to listen, and goes on reading, is tried again after so many frames.
const FRAMES_TRUSTED: u32 = 8;
/// What T_ADDR holds during VERIFY.
const VERIFYING: u8 = 2;
/// Blocks with no header make one file, unless the program does something else for this long.
const FRAMES_BETWEEN_FILES: u32 = 150;
const MOST_BLOCKS_IN_A_FILE: usize = 16;
/// A program that has not listened for this long starts a new search when it next does.
const FRAMES_BETWEEN_SEARCHES: u32 = 75;
const MOST_SAVES_OFFERED: usize = 20;
/// A program must listen to the end of a tape for this long to get the next side.
const FRAMES_BEFORE_NEXT_SIDE: u32 = 50;
const LISTENS_BEFORE_NEXT_SIDE: u32 = 20;

#[derive(Default)]
pub struct Cassette {
    pub saves: Saves,
    pub sides: Sides,
    /// Whether the person chooses, when machine code could load any of several saves.
    pub offers_choice: bool,
    /// Everything is played and recorded at true speed.
    is_real: bool,
    /// The blocks of a file that may have more to come.
    being_saved: Vec<Vec<u8>>,
    frames_since_saving: u32,
    load: Load,
}

/// How loading is going, which means nothing once the machine or the tape has been changed.
#[derive(Default)]
struct Load {
    /// The person pressed play, so only the person stops it.
    is_manual: bool,
    /// Blocks of a saved file, which load before anything in the deck.
    queue: VecDeque<Vec<u8>>,
    /// LOAD, VERIFY or MERGE is at work, and not machine code.
    is_from_basic: bool,
    /// The block that machine code last asked for, and the saves that it has yet to be given.
    request: Option<(u8, u16)>,
    candidates: Vec<SavedFile>,
    frames_since_listening: u32,
    /// What the search is for, if nothing is known to have it.
    missing: Option<Header>,
    /// How many times in a row the ROM's loader has found nothing left to hear.
    silent_listens: u32,
    /// The place in the image of the last block that the ROM listened to, if its checksum is wrong.
    bad_block: Option<usize>,
    last_heard: Option<Deck>,
    frames_listening: u32,
    frames_at_end: u32,
    deaf_frames: u32,
    frames_without_reads: u32,
}

fn bytes_at(memory: &Memory, start: u16, length: usize) -> Vec<u8> {
    (0..length).map(|offset| memory.peek(start.wrapping_add(offset as u16))).collect()
}

/// Says what it has done.
fn insert_side(side: &Side, machine: &mut Machine) -> Notice {
    side.tape().map_or_else(
        |problem| problem,
        |tape| {
            let tape = tape_for_model(machine.model(), tape);
            machine.peripherals_mut().deck.insert(tape);
            Notice::note(format!("the tape is now {}", side.name))
        },
    )
}

impl Cassette {
    pub fn new(is_real: bool) -> Self {
        Self { is_real, ..Self::default() }
    }

    pub fn start_afresh(&mut self) {
        self.load = Load::default();
    }

    /// For the person's own press of play or stop.
    pub fn set_playing(&mut self, playing: bool, machine: &mut Machine) {
        self.load = Load { is_manual: playing, ..Load::default() };
        let now = machine.now();
        let deck = &mut machine.peripherals_mut().deck;
        if playing { deck.play(now) } else { deck.stop() }
    }

    pub fn choose_side(&mut self, index: usize, machine: &mut Machine) -> Option<Notice> {
        self.set_playing(false, machine);
        self.sides.all().get(index).map(|side| insert_side(side, machine))
    }

    pub fn observe(&mut self, event: RomEvent, machine: &mut Machine, events: &mut Vec<Event>) {
        match event {
            RomEvent::Searching => self.at_search(machine, events),
            RomEvent::Listening => {
                self.finish_saving(events);
                self.find_save_for_code(machine, events);
                let has_more = !self.saves_to_choose().is_empty() || self.at_loader(machine);
                self.load.silent_listens =
                    if has_more { 0 } else { self.load.silent_listens.saturating_add(1) };
                self.load.frames_since_listening = 0;
                let is_verifying = machine.cpu.alt_af as u8 & flag::CARRY == 0;
                if self.load.silent_listens == LISTENS_BEFORE_NEXT_SIDE && !is_verifying {
                    self.go_to_next_side(machine, events);
                }
            }
            RomEvent::Saving => self.at_save(machine, events),
            RomEvent::OwnTextEnded => (self.load.missing, self.load.is_from_basic) = (None, false),
            RomEvent::RunEnded | RomEvent::Resetting => {
                let culprit = self.load.bad_block.take().filter(|_| {
                    event == RomEvent::RunEnded && machine.cpu.a == report::TAPE_LOADING_ERROR
                });
                events.extend(culprit.map(|place| {
                    Event::Notice(Notice::info(format!(
                        "block {} of the tape has a wrong checksum",
                        place + 1
                    )))
                }));
                (self.load.silent_listens, self.load.missing, self.load.is_from_basic) =
                    (0, None, false)
            }
            _ => {}
        }
    }

    /// If the ROM's loader listens for something that will never come, a sentence that says so.
    pub fn failed_load(&self) -> Option<String> {
        const LISTENS_IN_A_SECOND: u32 = 200;
        (self.load.silent_listens > LISTENS_IN_A_SECOND).then(|| match &self.load.missing {
            Some(header) => {
                format!("LOAD is waiting for {}, but no tape or save has it", described(header))
            }
            None => "the program is waiting to load, and the tape has ended".into(),
        })
    }

    /// The tape in the deck comes first, unless the file has been saved since the machine started.
    fn at_search(&mut self, machine: &mut Machine, events: &mut Vec<Event>) {
        let memory = &machine.memory;
        let Some(header) =
            Header::from_bytes(&bytes_at(memory, machine.cpu.ix.get(), HEADER_LENGTH))
        else {
            return;
        };
        let is_verifying = memory.byte(sysvar::T_ADDR) == VERIFYING;
        // Another program's save is taken only by its name, or by a command that a person gave.
        let takes_others = Place::in_memory(memory).line.is_none() || !header.accepts_any_name();
        let deck = &mut machine.peripherals_mut().deck;
        let find_from = |first: usize| {
            files_from(deck.tape(), first)
                .find(|file| header.is_satisfied_by(&file.header))
                .map(|file| file.block_index)
        };
        let next = deck.blocks_to_come().next().map(|(index, _)| index);
        let next = next.into_iter().chain(deck.tape().goes_back_to).min();
        let is_ahead = next.and_then(find_from).is_some();
        let (takes_any, wanted) = (header.accepts_any_name(), Wanted::File(header.clone()));
        self.finish_saving(events);
        self.load.is_from_basic = true;
        let recent = self.saves.recent(&wanted).next();
        let mut found = recent.filter(|_| is_verifying || !takes_any || !is_ahead);
        // Any file will do, and a block that the ROM cannot read by itself may yet hold one.
        let is_custom = |(_, block): (_, &Block)| block.carries_sound() && block.bytes.is_none();
        if found.is_none() && !is_ahead && !(takes_any && deck.blocks_to_come().any(is_custom)) {
            let first_on_tape = find_from(0);
            let has_it = |side: &Side| {
                side.tape().is_ok_and(|tape| {
                    files_on(tape).any(|file| header.is_satisfied_by(&file.header))
                })
            };
            if (takes_any || first_on_tape.is_none())
                && !is_verifying
                && let Some(side) = self.sides.after(deck.tape()).iter().find(|side| has_it(side))
            {
                events.push(Event::Notice(insert_side(side, machine)));
            } else if let Some(index) = first_on_tape {
                deck.wind_to(index);
            } else {
                let furthest = if takes_others { Owner::Other } else { Owner::SameName };
                found = self.saves.stored(&wanted, furthest).next();
                self.load.missing = found.is_none().then_some(header);
            }
        }
        events.extend(found.as_ref().and_then(SavedFile::announcement).map(Event::Notice));
        self.load.queue = found.into_iter().flat_map(|file| file.blocks).take(2).collect();
    }

    fn go_to_next_side(&mut self, machine: &mut Machine, events: &mut Vec<Event>) {
        let next = self.sides.after(machine.peripherals().deck.tape()).first();
        events.extend(next.map(|side| Event::Notice(insert_side(side, machine))));
        self.load.last_heard = None;
    }

    /// Machine code has called LD-BYTES. It gets a save if the rest of the tape has no such block.
    fn find_save_for_code(&mut self, machine: &Machine, events: &mut Vec<Event>) {
        let ([flag, flags], length) = (machine.cpu.alt_af.to_be_bytes(), machine.cpu.de.get());
        let wanted = Wanted::Block { flag, length };
        if self.load.is_from_basic || !self.load.queue.is_empty() {
            return;
        }
        if self.load.request != Some((flag, length))
            || self.load.frames_since_listening > FRAMES_BETWEEN_SEARCHES
        {
            self.load.request = Some((flag, length));
            let mut to_come = machine.peripherals().deck.blocks_to_come();
            let is_on_tape = to_come.any(|(_, block)| match &block.bytes {
                Some(bytes) => wanted.starts_with(bytes),
                None => block.carries_sound() && usize::from(length) == HEADER_LENGTH,
            });
            self.load.candidates = match (flags & flag::CARRY == 0, is_on_tape) {
                (true, _) => self.saves.recent(&wanted).take(1).collect(),
                (false, true) => Vec::new(),
                (false, false) => self.candidates(&wanted),
            };
        }
        self.load.frames_since_listening = 0;
        // A program that turns one save down, by its name, listens again and gets the next.
        if self.saves_to_choose().is_empty() {
            self.choose_save(0, events);
        }
    }

    /// The program's own saves, or with none of those, the saves of a program of the same name.
    fn candidates(&self, wanted: &Wanted) -> Vec<SavedFile> {
        let mut stored: Vec<_> =
            self.saves.stored(wanted, Owner::SameName).take(MOST_SAVES_OFFERED).collect();
        let is_unstored = |file: &SavedFile| stored.iter().all(|other| other.blocks != file.blocks);
        let mut files: Vec<_> = self.saves.recent(wanted).filter(is_unstored).collect();
        files.append(&mut stored);
        let has_own = files.first().is_some_and(|file| file.owner < Owner::SameName);
        files.retain(|file| !has_own || file.owner < Owner::SameName);
        files
    }

    pub fn saves_to_choose(&self) -> &[SavedFile] {
        let Load { candidates, frames_since_listening, .. } = &self.load;
        let is_listening = *frames_since_listening <= FRAMES_BETWEEN_SEARCHES;
        if self.offers_choice && is_listening && candidates.len() > 1 { candidates } else { &[] }
    }

    pub fn choose_save(&mut self, index: usize, events: &mut Vec<Event>) {
        if index < self.load.candidates.len() {
            let file = self.load.candidates.remove(index);
            events.extend(file.announcement().map(Event::Notice));
            self.load.queue = file.blocks.into();
            if self.offers_choice {
                self.load.candidates.clear();
            }
        }
    }

    /// LD-BYTES is listening for a pilot tone. Says whether there is anything left for it to hear.
    fn at_loader(&mut self, machine: &mut Machine) -> bool {
        if let Some(bytes) = self.load.queue.pop_front() {
            load_at_once(machine, &bytes);
            return true;
        }
        let (now, [flag, _], length) =
            (machine.now(), machine.cpu.alt_af.to_be_bytes(), machine.cpu.de.get());
        let deck = &mut machine.peripherals_mut().deck;
        let Some((index, block)) = deck.blocks_to_come().find(|(_, block)| block.carries_sound())
        else {
            return deck.is_playing();
        };
        let is_bad = block.bytes.as_ref().is_some_and(|bytes| checksum(bytes) != 0);
        self.load.bad_block = deck.tape().places_in_image.get(index).copied().filter(|_| is_bad);
        // Some loaders go on to read the rest of a block that is longer than they asked for.
        let is_read_whole = |bytes: &std::sync::Arc<[u8]>| {
            bytes.first() != Some(&flag) || bytes.len() <= usize::from(length) + 2
        };
        match block.bytes.clone().filter(|bytes| !self.is_real && is_read_whole(bytes)) {
            Some(bytes) => {
                let is_header =
                    |block: &Block| block.bytes.as_deref().and_then(Header::from_block).is_some();
                let was_header = is_header(block);
                deck.wind_to(index + 1);
                let next = deck
                    .blocks_to_come()
                    .map(|(_, block)| block)
                    .find(|block| block.carries_sound());
                (self.load.last_heard, self.load.deaf_frames) = (None, 0);
                // The loader that has just come in may expect the tape to be running.
                if !was_header && next.is_some_and(|next| !is_header(next)) {
                    deck.play_after_data(index, now);
                    self.load.last_heard = Some(deck.clone());
                }
                load_at_once(machine, &bytes);
            }
            None => deck.play(now),
        }
        true
    }

    /// SA-BYTES has the flag in A, and saves DE bytes from IX.
    fn at_save(&mut self, machine: &mut Machine, events: &mut Vec<Event>) {
        let cpu = &mut machine.cpu;
        let block = framed(
            cpu.a,
            &bytes_at(
                &machine.memory,
                cpu.ix.get(),
                usize::from(cpu.de.get()).min(LONGEST_BLOCK - 2),
            ),
        );
        let is_header = |block: &[u8]| Header::from_block(block).is_some();
        if is_header(&block) {
            self.finish_saving(events);
        }
        self.being_saved.push(block);
        self.frames_since_saving = 0;
        if self.being_saved.len()
            == if is_header(&self.being_saved[0]) { 2 } else { MOST_BLOCKS_IN_A_FILE }
        {
            self.finish_saving(events);
        }
        if !self.is_real {
            cpu.ix.set(cpu.ix.get().wrapping_add(cpu.de.replace(0)));
            cpu.pc = entry::SA_LD_RET;
        }
    }

    pub fn finish_saving(&mut self, events: &mut Vec<Event>) {
        if !self.being_saved.is_empty() {
            self.saves.add(self.being_saved.clone());
            events.push(Event::Saved(std::mem::take(&mut self.being_saved)));
        }
    }

    /// `reads` is how often the frame read port FE.
    pub fn next_frame(&mut self, machine: &mut Machine, reads: u32, events: &mut Vec<Event>) {
        if !(entry::SA_BYTES..entry::SA_LD_RET).contains(&machine.cpu.pc) {
            self.frames_since_saving = self.frames_since_saving.saturating_add(1);
        }
        if self.frames_since_saving > FRAMES_BETWEEN_FILES {
            self.finish_saving(events);
        }
        self.load.frames_since_listening = self.load.frames_since_listening.saturating_add(1);
        let deck = &machine.peripherals().deck;
        self.load.is_manual &= deck.is_playing();
        let has_more =
            || deck.is_playing() || deck.blocks_to_come().any(|(_, block)| block.carries_sound());
        let has_ended = reads >= LOADER_READS && !has_more();
        // The ROM's own loader is seen to elsewhere, since it may be waiting for a save.
        let is_own_loader = self.load.frames_since_listening > 1 && !machine.cpu.iff1;
        let may_want_side = self.sides.all().len() > 1 && is_own_loader;
        let may_listen = reads >= LOADER_READS && (!has_ended || may_want_side);
        let is_trusted = may_listen && !self.load.frames_listening.is_multiple_of(FRAMES_TRUSTED);
        let is_listening = is_trusted || may_listen && machine.is_listening_to_ear();
        self.load.frames_listening =
            if is_listening { self.load.frames_listening.wrapping_add(1) } else { 0 };
        self.load.frames_at_end =
            if is_listening && has_ended { self.load.frames_at_end.saturating_add(1) } else { 0 };
        if self.load.frames_at_end == FRAMES_BEFORE_NEXT_SIDE {
            self.go_to_next_side(machine, events);
        }
        if reads == 0 {
            self.load.frames_without_reads = self.load.frames_without_reads.saturating_add(1);
        } else if std::mem::take(&mut self.load.frames_without_reads) >= LOADER_SLEEP_FRAMES
            && !machine.cpu.iff1
        {
            // A loader may wake, hear one edge and sleep again.
            self.load.deaf_frames = 0;
        }
        let now = machine.now();
        let deck = &mut machine.peripherals_mut().deck;
        if is_listening {
            deck.play(now);
            (self.load.last_heard, self.load.deaf_frames) = (Some(deck.clone()), 0);
        } else if deck.is_playing() && !self.load.is_manual {
            self.load.deaf_frames += 1;
            if self.load.deaf_frames >= DEAF_FRAMES_TO_STOP {
                // Whatever has played since nobody listened is kept for the next load.
                *deck = self.load.last_heard.take().unwrap_or(deck.clone());
                // From here on, loading at once and at true speed meet the interrupts at the same moments.
                deck.stop_between_blocks();
                self.load.deaf_frames = 0;
            }
        }
    }
}
