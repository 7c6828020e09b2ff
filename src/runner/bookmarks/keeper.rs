//! Keeps a session's journal, and plays an earlier version's to it.

use super::journal::{Bookmark, Entry, Journal, Read, Reply};
use super::playback::{Arrival, Parting, Playback, hold};
use super::prompts::Prompts;
use super::reads::{Answer, Given, Reader, Source};
use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::workspace;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::report::Place;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::rom::entry;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Joystick, Machine, sysvar};
use std::sync::Arc;

/// INKEY$ has looked at every key within this time.
const KEY_SCAN: TStates = TStates(1500);
/// Code that runs for longer is given its keys by frames, and not by calls.
const LONGEST_ROUTINE: TStates = TStates::frames(10);
/// In KSTATE.
const NO_KEY: u8 = 0xFF;

/// It does nothing until it has a journal.
#[derive(Default)]
pub struct PlaceKeeper {
    journal: Option<Journal>,
    playback: Option<Playback>,
    /// With the statement that it was at, and the calls that led there.
    arrival: Option<(Arrival, Vec<Place>)>,
    /// The place that was played for, which a later version may reach if this one has not.
    goal: Option<Bookmark>,
    /// A place that was reached and is still held. The machine stops a little past it, and that must not add up.
    held: Option<Bookmark>,
    /// The journal's `attended` when the playback ended.
    handed_over: usize,
    prompts: Prompts,
    /// Whether a key has come since PEEK last looked for one.
    has_new_key: bool,
    scan_ends: TStates,
    usr: Option<(Reader, TStates)>,
}

impl PlaceKeeper {
    /// For a machine that is about to run `lines`.
    pub fn new(lines: &[u8], machine: &Machine) -> Self {
        Self::with_journal(Some(Journal::new(lines, machine.now())))
    }

    pub fn with_journal(journal: Option<Journal>) -> Self {
        Self { journal, ..Self::default() }
    }

    pub fn journal(&self) -> Option<&Journal> {
        self.journal.as_ref()
    }

    /// Where the machine is now, to the last poll.
    pub fn exact_place(&self, machine: &Machine) -> Option<Bookmark> {
        let journal = self.journal.clone()?;
        let at = journal.time(machine.now());
        Some(Bookmark { at, journal: journal.into(), is_exact: true, is_held: false })
    }

    /// Where the next version is to go. There is nowhere until a key has been given, unless `is_held`
    /// says that the person has stopped the machine here.
    pub fn place(&self, machine: &Machine, is_held: bool) -> Option<Bookmark> {
        let journal = self.journal.as_ref()?;
        if self.goal.is_some() && (self.is_playing() || journal.attended() == self.handed_over) {
            return self.goal.clone();
        } else if is_held && self.held.is_some() && journal.attended() == self.handed_over {
            return self.held.clone();
        }
        let has_keys = journal.last_run().1.iter().any(Entry::is_by_person);
        let place = (has_keys || is_held).then(|| self.exact_place(machine))??;
        Some(Bookmark { is_exact: is_held, is_held, ..place })
    }

    /// For a machine that has not run yet.
    pub fn head_for(&mut self, place: Bookmark, machine: &mut Machine) {
        self.playback = self.journal.as_ref().map(|own| Playback::new(&place, &own.lines, machine));
        self.goal = Some(place);
    }

    /// The person has let the machine go on.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    pub fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    pub(in crate::runner) fn has_keys_to_play(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.steps_left() > 0)
    }

    /// Whether a playback is under way, or has ended before its place.
    pub(in crate::runner) fn is_short_of_place(&self) -> bool {
        self.goal.is_some()
    }

    pub fn take_arrival(&mut self) -> Option<(Arrival, Vec<Place>)> {
        self.arrival.take()
    }

    /// Whether the keys must stay as they are, for a poll to find what the journal says that it found.
    pub(in crate::runner) fn is_scanning(&self, machine: &Machine) -> bool {
        machine.now() < self.scan_ends
    }

    /// The machine has been put in an earlier state.
    pub(in crate::runner) fn go_back(&mut self, machine: &Machine) {
        *self = Self::with_journal(self.journal.take());
        self.journal.iter_mut().for_each(|journal| journal.forget_from(machine.now()));
    }

    pub(in crate::runner) fn note_caps_lock(&mut self, is_on: bool, machine: &Machine) {
        self.add(Read::CapsLock(is_on), machine);
    }

    pub(in crate::runner) fn interrupt(&mut self, machine: &mut Machine) {
        self.play(machine, |playback, _, _| Some(playback.ending(Parting::Interrupted)));
    }

    pub(in crate::runner) fn observe(&mut self, event: RomEvent, machine: &mut Machine) {
        if self.journal.is_none() {
            return;
        }
        self.prompts.observe(event, machine);
        self.play(machine, |playback, machine, _| playback.observe(event, machine));
        let is_prompt = [entry::SCROLL_KEY_TAKEN, entry::SAVE_KEY_TAKEN].contains(&machine.cpu.pc);
        match (event, Reader::of(event, machine)) {
            (RomEvent::EditorTookKey, Some(reader)) if machine.cpu.a == ENTER => {
                // STOP is how a person breaks in, and is not meant for the program.
                let answer = workspace::answer(&machine.memory);
                if answer != [Keyword::Stop.code()] {
                    let is_line = machine.memory.flag(sysvar::INPUT_LINE);
                    let answer = Answer { text: answer.into(), is_line };
                    self.add_reply(reader, Given::Answer(answer), machine);
                }
            }
            (RomEvent::EditorTookKey, _) => {}
            (_, Some(reader)) => self.read(reader, machine),
            (RomEvent::OwnTextEnded, _) if is_prompt => self.add(Read::Prompt, machine),
            (RomEvent::KeyAccepted, _) => self.has_new_key |= !self.is_playing(),
            (RomEvent::RunEnded | RomEvent::Resetting, _) => {
                self.usr = None;
                self.add(Read::Ended, machine);
            }
            _ => {}
        }
    }

    /// After the typist has moved the keys.
    pub(in crate::runner) fn end_frame(&mut self, machine: &mut Machine) {
        self.prompts.take_text();
        let in_code = self.usr.and_then(|(usr, at)| Some((Reader::of_frame(usr, machine)?, at)));
        match in_code {
            Some((reader, at)) if machine.now() - at > LONGEST_ROUTINE => {
                self.read(reader, machine)
            }
            None if self.is_playing() && !self.is_scanning(machine) => {
                hold(machine, Keys::NONE, Joystick::default())
            }
            _ => {}
        }
        self.play(machine, |playback, machine, _| playback.check_time(machine.now()));
    }

    fn play(
        &mut self,
        machine: &mut Machine,
        work: impl FnOnce(&mut Playback, &mut Machine, &mut Prompts) -> Option<Arrival>,
    ) {
        let Some(playback) = &mut self.playback else { return };
        let Some(arrival) = work(playback, machine, &mut self.prompts) else { return };
        // No old key may be left for the next reader, which could be the editor.
        hold(machine, Keys::NONE, Joystick::default());
        if workspace::is_in_order(&machine.memory) {
            machine.memory.set_flag(sysvar::NEW_KEY, false);
            sysvar::KSTATE.into_iter().for_each(|state| machine.memory.set_byte(state, NO_KEY));
        }
        self.handed_over = self.journal.as_ref().map_or(0, Journal::attended);
        self.held = self.goal.take_if(|_| arrival == Arrival::AtPlace).filter(|goal| goal.is_held);
        let places = [Place::in_memory(&machine.memory)].into_iter();
        let places = places.chain(Place::of_calls(&machine.memory)).collect();
        (self.playback, self.arrival) = (None, Some((arrival, places)));
    }

    fn read(&mut self, reader: Reader, machine: &mut Machine) {
        let steps_left = |keeper: &Self| keeper.playback.as_ref().map(Playback::steps_left);
        let (source, before) = (reader.source, steps_left(self));
        self.play(machine, |playback, machine, prompts| playback.serve(reader, machine, prompts));
        let has_stepped = self.is_playing() && steps_left(self) < before;
        if let Some(number) = source.number(machine) {
            self.add(Read::Number(reader, number), machine);
        }
        match source {
            Source::Inkey => self.scan_ends = machine.now() + KEY_SCAN,
            Source::Usr => self.usr = Some((reader, machine.now())),
            _ => {}
        }
        let memory = &machine.memory;
        let given = match source {
            Source::Pause if machine.cpu.bc.get() == 0 && memory.flag(sysvar::NEW_KEY) => {
                Some(Given::Key(memory.byte(sysvar::LAST_K)))
            }
            _ if !source.is_poll() => return,
            Source::Peek(_) if std::mem::take(&mut self.has_new_key) || has_stepped => {
                Some(Given::Keys(Keys::NONE, Joystick::default()))
            }
            _ => source.keys(machine),
        };
        match given {
            Some(given) => self.add_reply(reader, given, machine),
            None => self.add(Read::Nothing(reader), machine),
        }
    }

    fn add_reply(&mut self, reader: Reader, given: Given, machine: &Machine) {
        let reply = Reply { given, question: self.prompts.question(reader.source).into() };
        self.prompts.clear();
        self.add(Read::Reply(reader, Arc::new(reply)), machine);
    }

    /// After the end, only RUN and CONTINUE lead where another version could follow.
    fn add(&mut self, read: Read, machine: &Machine) {
        let Some(journal) = &mut self.journal else { return };
        if journal.has_ended() {
            let is_in_program =
                matches!(read, Read::Nothing(_) | Read::Reply(..) | Read::Number(..));
            let again = match workspace::edit_line(&machine.memory).trim_ascii() {
                _ if !is_in_program => return,
                [command] if *command == Keyword::Run.code() => Read::Restarted,
                [command] if *command == Keyword::Continue.code() => Read::Continued,
                _ => return,
            };
            journal.add(again, machine.now());
        }
        journal.add(read, machine.now());
    }
}
