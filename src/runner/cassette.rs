//! Works the tape deck: loads the ROM's blocks at once, starts and stops for other loaders, and
//! keeps what is saved.

use super::event::Event;
use super::report::Place;
use super::rom_events::RomEvent;
use crate::basic::charset::describe;
use crate::formats::TapeFormat;
use crate::formats::block::{LONGEST_BLOCK, checksum, framed};
use crate::formats::header::{HEADER_LENGTH, Header, files_on};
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
const FILES_REMEMBERED: usize = 32;

/// What a LOAD, VERIFY or MERGE is looking for.
pub struct Search {
    pub wanted: Header,
    pub is_direct_command: bool,
}

impl Search {
    /// Another program's save is taken only by its name, or by a command that a person gave.
    pub fn takes_others(&self) -> bool {
        self.is_direct_command || !self.wanted.accepts_any_name()
    }

    /// The file, if this TAP has it.
    pub fn find_in(&self, image: &[u8], place: String) -> Option<SavedFile> {
        let tape = TapeFormat::Tap.read(image).ok()?.tape;
        let file = files_on(&tape).find(|file| self.wanted.is_satisfied_by(&file.header))?;
        let blocks = tape.readable_blocks().skip(file.block_index).take(2);
        Some(SavedFile { place, blocks: blocks.map(|(_, block)| block.to_vec()).collect() })
    }
}

/// A file that was saved some other time.
pub struct SavedFile {
    /// Where it was found, for the person.
    pub place: String,
    pub blocks: Vec<Vec<u8>>,
}

pub type SaveFinder = Box<dyn FnMut(&Search) -> Option<SavedFile> + Send>;

#[derive(Default)]
pub struct Cassette {
    /// Everything is played and recorded at true speed.
    is_real: bool,
    finder: Option<SaveFinder>,
    saved: VecDeque<Vec<Vec<u8>>>,
    header_being_saved: Option<Vec<u8>>,
    load: Load,
}

/// How loading is going, which means nothing once the machine or the tape has been changed.
#[derive(Default)]
struct Load {
    /// The person pressed play, so only the person stops it.
    is_manual: bool,
    /// Blocks of a saved file, which load before anything in the deck.
    queue: VecDeque<Vec<u8>>,
    /// What the search is for, if nothing is known to have it.
    missing: Option<Header>,
    /// How many times in a row the ROM's loader has found nothing left to hear.
    silent_listens: u32,
    /// The place in the image of the last block that the ROM listened to, if its checksum is wrong.
    bad_block: Option<usize>,
    last_heard: Option<Deck>,
    frames_listening: u32,
    deaf_frames: u32,
    frames_without_reads: u32,
}

/// Such as `code "font"`.
pub fn described(header: &Header) -> String {
    let kind = header.kind();
    match header.accepts_any_name() {
        true => format!("any {kind}"),
        false => format!("{kind} \"{}\"", describe(&header.name).trim_end()),
    }
}

fn bytes_at(memory: &Memory, start: u16, length: usize) -> Vec<u8> {
    (0..length).map(|offset| memory.peek(start.wrapping_add(offset as u16))).collect()
}

impl Cassette {
    pub fn new(is_real: bool) -> Self {
        Self { is_real, ..Self::default() }
    }

    pub fn set_finder(&mut self, finder: SaveFinder) {
        self.finder = Some(finder);
    }

    pub fn start_afresh(&mut self, is_manual: bool) {
        self.load = Load { is_manual, ..Load::default() };
    }

    pub fn observe(&mut self, event: RomEvent, machine: &mut Machine, events: &mut Vec<Event>) {
        match event {
            RomEvent::Searching => self.at_search(machine, events),
            RomEvent::Listening if self.at_loader(machine) => self.load.silent_listens = 0,
            RomEvent::Listening => {
                self.load.silent_listens = self.load.silent_listens.saturating_add(1)
            }
            RomEvent::Saving => self.at_save(machine, events),
            RomEvent::OwnTextEnded => self.load.missing = None,
            RomEvent::RunEnded | RomEvent::Resetting => {
                let culprit = self.load.bad_block.take().filter(|_| {
                    event == RomEvent::RunEnded && machine.cpu.a == report::TAPE_LOADING_ERROR
                });
                events.extend(culprit.map(|place| {
                    Event::Notice(format!("block {} of the tape has a wrong checksum", place + 1))
                }));
                (self.load.silent_listens, self.load.missing) = (0, None)
            }
            _ => {}
        }
    }

    /// If the ROM's loader listens for something that will never come, a sentence that says so.
    pub fn failed_load(&self) -> Option<String> {
        const LISTENS_IN_A_SECOND: u32 = 200;
        (self.load.silent_listens > LISTENS_IN_A_SECOND).then(|| match &self.load.missing {
            Some(header) => format!(
                "LOAD is waiting for {}, but no tape or save has it; --tape FILE puts a tape in",
                described(header)
            ),
            None => "the program is waiting to load, and the tape has ended".into(),
        })
    }

    /// The tape in the deck comes first, unless the file has been saved since the machine started.
    fn at_search(&mut self, machine: &mut Machine, events: &mut Vec<Event>) {
        let memory = &machine.memory;
        let Some(wanted) =
            Header::from_bytes(&bytes_at(memory, machine.cpu.ix.get(), HEADER_LENGTH))
        else {
            return;
        };
        let is_verifying = memory.byte(sysvar::T_ADDR) == VERIFYING;
        let search = Search { is_direct_command: Place::in_memory(memory).line.is_none(), wanted };
        let is_wanted = |header: &Header| search.wanted.is_satisfied_by(header);
        let deck = &mut machine.peripherals_mut().deck;
        let next = deck.blocks_to_come().map(|(index, _)| index).min().unwrap_or(usize::MAX);
        let on_tape: Vec<usize> = files_on(deck.tape())
            .filter(|file| is_wanted(&file.header))
            .map(|file| file.block_index)
            .collect();
        let is_ahead = on_tape.iter().any(|&index| index >= next);
        let may_be_ahead =
            deck.blocks_to_come().any(|(_, block)| block.carries_sound() && block.bytes.is_none());
        let saved = self.saved.iter().rfind(|blocks| {
            Header::from_block(&blocks[0]).is_some_and(|header| is_wanted(&header))
        });

        self.load.queue.clear();
        if let Some(blocks) =
            saved.filter(|_| is_verifying || !search.wanted.accepts_any_name() || !is_ahead)
        {
            self.load.queue.extend(blocks.iter().cloned());
            return;
        }
        // Any file will do, and a block that the ROM cannot read by itself may yet hold one.
        let must_play_on = may_be_ahead && search.wanted.accepts_any_name();
        if is_ahead || must_play_on {
            return;
        }
        if let Some(&index) = on_tape.first() {
            deck.wind_to(index);
        } else if let Some(SavedFile { place, blocks }) =
            self.finder.as_mut().and_then(|find| find(&search))
        {
            events.push(Event::Notice(format!("loading {place}")));
            self.load.queue.extend(blocks);
        } else {
            self.load.missing = Some(search.wanted);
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
        if Header::from_block(&block).is_some() {
            self.finish_saving(events);
            self.header_being_saved = Some(block);
        } else {
            let blocks = self.header_being_saved.take().into_iter().chain([block]).collect();
            self.keep(blocks, events);
        }
        if !self.is_real {
            cpu.ix.set(cpu.ix.get().wrapping_add(cpu.de.replace(0)));
            cpu.pc = entry::SA_LD_RET;
        }
    }

    pub fn finish_saving(&mut self, events: &mut Vec<Event>) {
        if let Some(header) = self.header_being_saved.take() {
            self.keep(vec![header], events);
        }
    }

    fn keep(&mut self, blocks: Vec<Vec<u8>>, events: &mut Vec<Event>) {
        if self.saved.len() == FILES_REMEMBERED {
            self.saved.pop_front();
        }
        self.saved.push_back(blocks.clone());
        events.push(Event::Saved(blocks));
    }

    /// `reads` is how often the frame read port FE.
    pub fn next_frame(&mut self, machine: &mut Machine, reads: u32) {
        let deck = &machine.peripherals().deck;
        self.load.is_manual &= deck.is_playing();
        let may_listen = reads >= LOADER_READS
            && (deck.is_playing() || deck.blocks_to_come().any(|(_, block)| block.carries_sound()));
        let is_trusted = may_listen && !self.load.frames_listening.is_multiple_of(FRAMES_TRUSTED);
        let is_listening = is_trusted || may_listen && machine.is_listening_to_ear();
        self.load.frames_listening =
            if is_listening { self.load.frames_listening.wrapping_add(1) } else { 0 };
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

/// Does what LD-BYTES would with this block, and leaves it to judge the checksum.
fn load_at_once(machine: &mut Machine, block: &[u8]) {
    const FAILED: u8 = 1;
    let Machine { cpu, memory, .. } = machine;
    let [wanted_flag, flags] = cpu.alt_af.to_be_bytes();
    let mut last = 0;
    let mut read = || {
        let (&flag, mut rest) = block.split_first().filter(|&(&flag, _)| flag == wanted_flag)?;
        let mut checksum = flag;
        loop {
            last = *rest.split_off_first()?;
            checksum ^= last;
            if cpu.de.get() == 0 {
                return Some(checksum);
            } else if flags & flag::CARRY != 0 {
                memory.poke(cpu.ix.get(), last);
            } else if memory.peek(cpu.ix.get()) != last {
                return None;
            }
            cpu.ix.set(cpu.ix.get().wrapping_add(1));
            cpu.de.set(cpu.de.get() - 1);
        }
    };
    let checksum = read().unwrap_or(FAILED);
    cpu.hl.set(u16::from_be_bytes([checksum, last]));
    // The loop's timing constant, and the border colour and level that it ends with.
    cpu.bc.set(0xB001);
    cpu.pc = entry::LD_CHECKSUM;
}
