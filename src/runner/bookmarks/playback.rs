//! Gives a new version what the old one read, for as long as it reads in the same way.
//!
//! Each key goes to the statement that had it, once that has found nothing as often as it did before.

use super::journal::{Bookmark, Entry, Read, Reply};
use super::matching;
use super::prompts::{Prompts, is_same_question};
use super::reads::{Given, Reader, Source};
use super::rework::Rework;
use crate::basic::charset::ENTER;
use crate::basic::workspace;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::observers::waiting::Wait;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Joystick, Machine, sysvar};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// A loop may go round so many more times than it did, while the next key waits for another statement.
const SPARE_POLLS: u32 = 4;
/// Between two keys, the new version may take so many times as long as the old, and this as well.
const MOST_SLOWING: u64 = 4;
const SPARE_TIME: TStates = TStates::seconds(60.0);
/// Several statements may see one press, within this time.
const ONE_PRESS: TStates = TStates::seconds(1.0);

/// How a playback has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    AtPlace,
    Parted(Parting),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// It waits for something that the old version did not ask for.
    OtherQuestion,
    /// It does not get to the statement that the next key is for.
    OtherWay,
    /// It looks at the keys more often, or less, or in other statements.
    OtherReads,
    Stopped,
    /// By a person.
    Interrupted,
    /// The journal was full before the place was reached.
    TooFar,
}

struct Step {
    reader: Reader,
    /// There is none for the last poll before an exact place, if that found nothing.
    reply: Option<Arc<Reply>>,
    /// How often each reader had found nothing since the step before, and how long that took.
    polls: Vec<(Reader, u32)>,
    time: TStates,
    caps_lock: Option<bool>,
}

/// From the last step to the next read.
#[derive(Default)]
struct Tail {
    time: TStates,
    prompts: usize,
}

pub struct Playback {
    /// All are in the new version's places.
    steps: VecDeque<Step>,
    numbers: BTreeMap<Reader, VecDeque<u16>>,
    known: BTreeSet<Reader>,
    rework: Rework,
    /// Of the last key or answer that was given.
    last_source: Option<Source>,
    tail: Tail,
    /// How it ends if every step is taken.
    arrival: Arrival,
    /// Since the last step.
    polls: Vec<(Reader, u32)>,
    progressed_at: TStates,
}

/// Gives the count before this one.
fn count(polls: &mut Vec<(Reader, u32)>, reader: Reader) -> u32 {
    let index = polls.iter().position(|(each, _)| *each == reader).unwrap_or(polls.len());
    if index == polls.len() {
        polls.push((reader, 0));
    }
    polls[index].1 += 1;
    polls[index].1 - 1
}

fn with_patience(time: TStates) -> TStates {
    TStates(time.0.saturating_mul(MOST_SLOWING)) + SPARE_TIME
}

/// The first entry that the new version cannot be given, since it reads the keys in another way.
fn first_reworked(
    entries: &[Entry],
    rework: &Rework,
    is_kept: impl Fn(&Reader) -> bool,
) -> Option<usize> {
    let (mut removed, mut last_kept) = (BTreeMap::new(), None);
    entries.iter().enumerate().position(|(index, entry)| {
        let (Read::Nothing(reader) | Read::Reply(reader, _)) = &entry.read else { return false };
        if rework.has_removed(reader) {
            // A loop that has gone whole takes its keys with it. One that is still there misses them.
            let last_look = removed.insert(*reader, index);
            return entry.is_by_person() && last_look.is_some() && last_look < last_kept;
        }
        if reader.source.is_poll() && is_kept(reader) {
            last_kept = Some(index);
        }
        rework.has_recounted(reader)
    })
}

impl Step {
    fn polls_by(&self, reader: Reader) -> u32 {
        self.polls.iter().find(|(each, _)| *each == reader).map_or(0, |(_, count)| *count)
    }
}

impl Tail {
    /// `entries` are those after the last step, which was at `since`.
    fn of(entries: &[Entry], since: TStates, bookmark: &Bookmark) -> Self {
        let prompts = entries.iter().filter(|entry| matches!(entry.read, Read::Prompt)).count();
        let after_keys = &entries[entries.iter().rposition(Entry::is_by_person).unwrap_or(0)..];
        let first = |is_wanted: fn(&Read) -> bool| {
            after_keys.iter().find(|entry| is_wanted(&entry.read)).map(|entry| entry.at)
        };
        let in_basic = first(|read| match read {
            Read::Nothing(reader) => !reader.source.is_machine_code(),
            _ => matches!(read, Read::Ended),
        });
        let in_code = first(|read| matches!(read, Read::Nothing(_))).filter(|_| !bookmark.is_exact);
        let time = match in_basic {
            Some(at) => with_patience(at - since),
            None => in_code.unwrap_or(bookmark.at) - since,
        };
        Self { time, prompts }
    }
}

impl Playback {
    /// For a machine that is about to run `lines`.
    pub fn new(bookmark: &Bookmark, lines: &[u8], machine: &mut Machine) -> Self {
        let journal = &bookmark.journal;
        let ((mut since, entries), places) =
            (journal.last_run(), matching::places(&journal.lines, lines));
        let has_same_seeds = matching::has_same_seeds(&journal.lines, lines);
        let moved = |reader: &Reader| {
            let caller = reader.caller.and_then(|caller| places.get(&caller).copied());
            Some(Reader { place: *places.get(&reader.place)?, caller, ..*reader })
        };
        let is_poll = |entry: &Entry| matches!(entry.read, Read::Nothing(_) | Read::Reply(..));
        let last_poll = entries.iter().rposition(is_poll).filter(|_| bookmark.is_exact);
        let (mut steps, mut known) = (VecDeque::new(), BTreeSet::new());
        let mut numbers: BTreeMap<Reader, VecDeque<u16>> = BTreeMap::new();
        let (mut polls, mut caps_lock, mut tail_start, mut seed) = (Vec::new(), None, 0, None);
        let rework = Rework::between(&journal.lines, lines, &places);
        let last_needed = entries.iter().rposition(Entry::is_by_person).max(last_poll);
        let reworked = first_reworked(entries, &rework, |reader| moved(reader).is_some())
            .filter(|&index| Some(index) <= last_needed);
        let played = &entries[..reworked.unwrap_or(entries.len())];
        for (index, Entry { at, read }) in played.iter().enumerate() {
            let (reader, reply) = match read {
                Read::Nothing(reader) => (reader, None),
                Read::Reply(reader, reply) => (reader, Some(reply.clone())),
                Read::Number(reader, number) => {
                    let is_random = reader.source == Source::Random;
                    seed = seed.or(is_random.then_some(*number));
                    if let Some(reader) = moved(reader).filter(|_| has_same_seeds || !is_random) {
                        numbers.entry(reader).or_default().push_back(*number);
                    }
                    continue;
                }
                Read::CapsLock(is_on) => {
                    caps_lock = Some(*is_on);
                    continue;
                }
                _ => continue,
            };
            let Some(reader) = moved(reader) else { continue };
            known.insert(reader);
            if reply.is_some() || last_poll == Some(index) {
                let (polls, time) = (std::mem::take(&mut polls), *at - since);
                steps.push_back(Step { reader, reply, polls, time, caps_lock: caps_lock.take() });
                (since, tail_start) = (*at, index + 1);
            } else {
                count(&mut polls, reader);
            }
        }
        known.extend(numbers.keys());
        seed.into_iter().for_each(|seed| Source::Random.set_number(machine, seed));
        let ends_with_poll = steps.back().is_some_and(|step| step.reader.source.is_poll());
        let is_left_out = |entry: &Entry| match &entry.read {
            Read::Reply(reader, _) => {
                !(ends_with_poll && reader.source.is_poll() && entry.at - since < ONE_PRESS)
            }
            _ => false,
        };
        let (arrival, tail) = match &entries[tail_start..] {
            _ if let Some(index) = reworked => {
                let time = with_patience(entries[index].at - since);
                let tail = Tail::of(&played[tail_start..], since, bookmark);
                (Arrival::Parted(Parting::OtherReads), Tail { time, ..tail })
            }
            rest if let Some(entry) = rest.iter().find(|entry| is_left_out(entry)) => {
                let tail = Tail { time: with_patience(entry.at - since), prompts: 0 };
                (Arrival::Parted(Parting::OtherWay), tail)
            }
            _ if journal.is_full() => (Arrival::Parted(Parting::TooFar), Tail::default()),
            rest => (Arrival::AtPlace, Tail::of(rest, since, bookmark)),
        };
        Self {
            steps,
            numbers,
            known,
            rework,
            last_source: None,
            tail,
            arrival,
            polls: Vec::new(),
            progressed_at: machine.now(),
        }
    }

    pub fn steps_left(&self) -> usize {
        self.steps.len()
    }

    /// How it ends, if it ends here.
    pub fn ending(&self, parting: Parting) -> Arrival {
        let is_short = !self.steps.is_empty() || self.arrival == Arrival::Parted(Parting::OtherWay);
        if is_short { Arrival::Parted(parting) } else { self.arrival }
    }

    /// A statement whose old caller has gone is known by any.
    fn as_known(&self, reader: Reader) -> Option<Reader> {
        [reader, Reader { caller: None, ..reader }]
            .into_iter()
            .find(|each| self.known.contains(each))
    }

    /// Each of these three gives the arrival, if this is the end.
    pub fn check_time(&self, now: TStates) -> Option<Arrival> {
        let allowed = self.steps.front().map_or(self.tail.time, |step| with_patience(step.time));
        (now - self.progressed_at >= allowed).then(|| self.ending(Parting::OtherWay))
    }

    pub fn observe(&mut self, event: RomEvent, machine: &mut Machine) -> Option<Arrival> {
        match event {
            RomEvent::RunEnded | RomEvent::Resetting => Some(self.ending(Parting::Stopped)),
            RomEvent::WaitingForKey if Wait::in_wait_key(machine) == Wait::Prompt => {
                if self.steps.is_empty() {
                    let Some(left) = self.tail.prompts.checked_sub(1) else {
                        return Some(self.arrival);
                    };
                    self.tail.prompts = left;
                }
                workspace::give_key(&mut machine.memory, ENTER);
                None
            }
            _ => None,
        }
    }

    pub fn serve(
        &mut self,
        reader: Reader,
        machine: &mut Machine,
        prompts: &mut Prompts,
    ) -> Option<Arrival> {
        let (known, source) = (self.as_known(reader), reader.source);
        if let Some(number) = known.and_then(|known| self.numbers.get_mut(&known)?.pop_front()) {
            source.set_number(machine, number);
        }
        // BC is 0 for PAUSE 0.
        let waits = source == Source::Input || source == Source::Pause && machine.cpu.bc.get() == 0;
        if !waits && !source.is_poll() && source != Source::Pause {
            return None;
        }
        hold(machine, Keys::NONE, Joystick::default());
        let next_key = self.steps.front().filter(|step| step.reply.is_some());
        let mut around =
            next_key.map(|step| step.reader.source).into_iter().chain(self.last_source);
        if around.any(|other| self.rework.has_added_beside(reader, other)) {
            return Some(Arrival::Parted(Parting::OtherReads));
        }
        let Some(step) = self.steps.front() else {
            let is_next_read = waits || source.is_poll() && !source.is_machine_code();
            let parting = if known.is_some() { Parting::OtherWay } else { Parting::OtherQuestion };
            return is_next_read.then(|| self.ending(parting));
        };
        let polls = count(&mut self.polls, known.unwrap_or(reader));
        if known == Some(step.reader) && polls >= step.polls_by(step.reader) {
            return self.take_step(machine, prompts.question(source));
        }
        if known == Some(step.reader) {
            // It is on its way, however slowly.
            self.progressed_at = machine.now();
        }
        let most = || step.polls.iter().map(|(_, count)| *count).max().unwrap_or(0);
        let usual = known.map_or_else(most, |known| step.polls_by(known));
        if waits {
            return Some(Arrival::Parted(Parting::OtherQuestion));
        } else if source == Source::Pause {
            // A key may have cut it short, and nothing comes of waiting.
            machine.memory.set_flag(sysvar::NEW_KEY, true);
        } else if !source.is_machine_code() && polls >= usual + SPARE_POLLS {
            let parting = if known.is_some() { Parting::OtherWay } else { Parting::OtherQuestion };
            return Some(Arrival::Parted(parting));
        }
        None
    }

    fn take_step(&mut self, machine: &mut Machine, question: &str) -> Option<Arrival> {
        let is_asked = |step: &mut Step| {
            step.reply.as_ref().is_none_or(|reply| is_same_question(&reply.question, question))
        };
        let Some(step) = self.steps.pop_front_if(is_asked) else {
            return Some(Arrival::Parted(Parting::OtherQuestion));
        };
        self.polls.clear();
        self.progressed_at = machine.now();
        if let Some(is_on) = step.caps_lock {
            machine.memory.set_flag(sysvar::CAPS_LOCK, is_on);
        }
        let reply = step.reply?;
        self.last_source = Some(step.reader.source);
        match &reply.given {
            // PEEK has had its byte, which the interrupt routine must not change.
            Given::Keys(..) if matches!(step.reader.source, Source::Peek(_)) => {}
            Given::Keys(keys, joystick) => hold(machine, *keys, *joystick),
            Given::Key(code) => workspace::give_key(&mut machine.memory, *code),
            Given::Answer(answer) => {
                let Some(text) = answer.for_input_in(machine) else {
                    return Some(Arrival::Parted(Parting::OtherQuestion));
                };
                if workspace::set_answer(machine, &text).is_err() {
                    return Some(Arrival::Parted(Parting::OtherWay));
                }
                workspace::give_key(&mut machine.memory, ENTER);
            }
        }
        None
    }
}

/// A joystick is plugged in if it is pushed.
pub fn hold(machine: &mut Machine, keys: Keys, pushed: Joystick) {
    let peripherals = machine.peripherals_mut();
    peripherals.keys = keys;
    if peripherals.joystick.is_some() || pushed != Joystick::default() {
        peripherals.joystick = Some(pushed);
    }
}
