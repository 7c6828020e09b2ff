//! The ways in which a program takes something from outside.

use crate::runner::debugger::views::is_in_machine_code;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::observers::waiting::Wait;
use crate::runner::report::Place;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::sysvar::Byte;
use crate::spectrum::{Joystick, Machine, sysvar};
use std::ops::RangeInclusive;

const KEY_VARIABLES: RangeInclusive<u16> = sysvar::KSTATE[0].0..=sysvar::LAST_K.0;
const CLOCK: RangeInclusive<u16> = sysvar::FRAMES.0..=sysvar::FRAMES.0 + 2;
/// Each answers when its address line is low.
const KEYBOARD_LINE: u16 = 1 << 0;
const KEMPSTON_LINE: u16 = 1 << 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Inkey,
    KeyboardPort,
    JoystickPort,
    /// A system variable that the interrupt routine changes.
    Peek(u16),
    /// USR calls code, which may read any key.
    Usr,
    /// A frame ends in code that has run for a long time.
    Frame,
    Pause,
    Input,
    Random,
}

/// A statement that reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reader {
    pub place: Place,
    /// One subroutine may serve many questions.
    pub caller: Option<Place>,
    pub source: Source,
}

/// What a person has given a reader.
#[derive(Clone, Debug)]
pub enum Given {
    Keys(Keys, Joystick),
    /// The code of the key that has ended a PAUSE.
    Key(u8),
    Answer(Answer),
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// As the workspace had it.
    pub text: Box<[u8]>,
    /// INPUT LINE takes the characters as they are. Any other INPUT takes an expression.
    pub is_line: bool,
}

impl Answer {
    /// What gives the same value to the INPUT that is waiting. For LINE, only a plain string can.
    pub fn for_input_in(&self, machine: &Machine) -> Option<Vec<u8>> {
        const QUOTE: u8 = b'"';
        let quoted = |text: &[u8]| {
            let parts: Vec<_> = text.split(|&byte| byte == QUOTE).collect();
            [&[QUOTE][..], &parts.join(&[QUOTE; 2][..]), &[QUOTE]].concat()
        };
        match (self.is_line, machine.memory.flag(sysvar::INPUT_LINE)) {
            (true, false) => Some(quoted(&self.text)),
            (false, true) => {
                let inside = self.text.strip_prefix(&[QUOTE])?.strip_suffix(&[QUOTE])?;
                let parts: Vec<_> = inside.split(|&byte| byte == QUOTE).step_by(2).collect();
                Some(parts.join(&QUOTE)).filter(|plain| quoted(plain) == *self.text)
            }
            _ => Some(self.text.to_vec()),
        }
    }
}

impl Source {
    fn of(event: RomEvent, machine: &Machine) -> Option<Self> {
        let argument = machine.cpu.bc.get();
        let is_changed_by_interrupts = KEY_VARIABLES.contains(&argument)
            || CLOCK.contains(&argument)
            || argument == sysvar::FLAGS.0;
        Some(match event {
            RomEvent::Inkey => Self::Inkey,
            RomEvent::In if argument & KEYBOARD_LINE == 0 => Self::KeyboardPort,
            RomEvent::In if argument & KEMPSTON_LINE == 0 => Self::JoystickPort,
            RomEvent::Peek if is_changed_by_interrupts => Self::Peek(argument),
            RomEvent::Usr => Self::Usr,
            RomEvent::Pausing => Self::Pause,
            RomEvent::WaitingForKey if Wait::in_wait_key(machine) == Wait::Input => Self::Input,
            RomEvent::EditorTookKey if machine.memory.flag(sysvar::INPUT_MODE) => Self::Input,
            RomEvent::Random => Self::Random,
            _ => return None,
        })
    }

    /// Whether it looks for keys, and goes on whatever it finds.
    pub fn is_poll(self) -> bool {
        match self {
            Self::Peek(address) => !CLOCK.contains(&address),
            Self::Pause | Self::Input | Self::Random => false,
            _ => true,
        }
    }

    pub fn is_machine_code(self) -> bool {
        matches!(self, Self::Usr | Self::Frame)
    }

    /// The number that it is about to read, if it reads one from memory.
    pub fn number(self, machine: &Machine) -> Option<u16> {
        match self {
            Self::Random => Some(machine.memory.word(sysvar::SEED)),
            Self::Peek(address) => Some(machine.memory.peek(address).into()),
            _ => None,
        }
    }

    pub fn set_number(self, machine: &mut Machine, number: u16) {
        match self {
            Self::Random => machine.memory.set_word(sysvar::SEED, number),
            Self::Peek(address) => machine.memory.poke(address, number as u8),
            _ => {}
        }
    }

    /// What a poll is about to find, if anything. BREAK is not meant for the program.
    pub fn keys(self, machine: &Machine) -> Option<Given> {
        let peripherals = machine.peripherals();
        let keys = Some(peripherals.keys)
            .filter(|keys| self != Self::JoystickPort && !keys.contains(Keys::BREAK));
        let joystick =
            peripherals.joystick.filter(|_| self == Self::JoystickPort || self.is_machine_code());
        let (keys, joystick) = (keys.unwrap_or_default(), joystick.unwrap_or_default());
        // The ROM remembers a key for a few frames after it is let go.
        let is_remembered =
            |state: &Byte| self == Self::Peek(state.0) && machine.memory.byte(*state).is_ascii();
        let is_pushed = keys != Keys::NONE || joystick != Joystick::default();
        (is_pushed || sysvar::KSTATE.iter().any(is_remembered))
            .then_some(Given::Keys(keys, joystick))
    }
}

impl Reader {
    fn in_memory(source: Source, machine: &Machine) -> Self {
        let memory = &machine.memory;
        Self { place: Place::in_memory(memory), caller: Place::of_calls(memory).next(), source }
    }

    /// A command with no line number is not part of the program.
    pub fn of(event: RomEvent, machine: &Machine) -> Option<Self> {
        let reader = Self::in_memory(Source::of(event, machine)?, machine);
        reader.place.line.map(|_| reader)
    }

    /// For the end of a frame, if the code that `usr` has called is still running. That code may have
    /// put the system variables to other uses.
    pub fn of_frame(usr: Self, machine: &Machine) -> Option<Self> {
        is_in_machine_code(machine).then_some(Self { source: Source::Frame, ..usr })
    }
}
