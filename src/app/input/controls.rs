//! The arrows and the gamepad as a joystick.

use super::event::Key;
use crate::runner::Session;
use crate::spectrum::Joystick;
use crate::spectrum::keyboard::Keys;
use serde::{Deserialize, Serialize};

/// In the order in which a stick's keys are given.
pub const DIRECTIONS: [(Key, Joystick); 5] = [
    (Key::Up, Joystick::UP),
    (Key::Down, Joystick::DOWN),
    (Key::Left, Joystick::LEFT),
    (Key::Right, Joystick::RIGHT),
    (Key::Tab, Joystick::FIRE),
];

/// What a game takes the arrows or the gamepad for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stick {
    Off,
    Kempston,
    Sinclair,
    Cursor,
    /// Keys of the player's choice.
    Keys,
}

impl Stick {
    pub const ALL: [Self; 5] =
        [Self::Off, Self::Kempston, Self::Sinclair, Self::Cursor, Self::Keys];

    /// All but Kempston's interface press keys.
    fn keys(self, pushed: Joystick, chosen: &str) -> Keys {
        let marks = match self {
            Self::Off | Self::Kempston => "",
            Self::Sinclair => "98670",
            Self::Cursor => "76580",
            Self::Keys => chosen,
        };
        let pressed =
            marks.bytes().zip(DIRECTIONS).filter(|(_, (_, direction))| pushed.0 & direction.0 != 0);
        pressed.fold(Keys::NONE, |keys, (mark, _)| keys.with(Keys::marked(mark)))
    }
}

/// A device's position, which keeps even the briefest push until a frame has seen it.
#[derive(Default)]
pub struct Pushes {
    held: Joystick,
    unseen: Joystick,
}

impl Pushes {
    /// Gives the directions that are new.
    pub fn set(&mut self, pushed: Joystick) -> Joystick {
        let new = Joystick(pushed.0 & !self.held.0);
        self.held = pushed;
        self.unseen.0 |= new.0;
        new
    }

    pub fn push(&mut self, direction: Joystick) {
        self.set(Joystick(self.held.0 | direction.0));
    }

    pub fn release(&mut self, direction: Joystick) {
        self.held.0 &= !direction.0;
    }

    fn take(&mut self) -> Joystick {
        Joystick(self.held.0 | std::mem::take(&mut self.unseen).0)
    }
}

/// What the open program takes each device for.
#[derive(Clone)]
pub struct Sticks {
    pub arrows: Stick,
    pub gamepad: Stick,
    /// For [`Stick::Keys`]: up, down, left, right and fire.
    pub keys: String,
}

#[derive(Default)]
pub struct Controls {
    pub arrow_pushes: Pushes,
    /// `None` while there is no gamepad.
    pub gamepad_pushes: Option<Pushes>,
}

impl Controls {
    /// Once a tick. Kempston's interface is plugged in only while something works it.
    pub fn steer(&mut self, session: &mut Session, sticks: &Sticks) {
        let gamepad = self.gamepad_pushes.as_mut().map(|pushes| (sticks.gamepad, pushes.take()));
        let (mut keys, mut kempston) = (Keys::NONE, None);
        for (stick, pushed) in
            gamepad.into_iter().chain([(sticks.arrows, self.arrow_pushes.take())])
        {
            keys = keys.with(stick.keys(pushed, &sticks.keys));
            if stick == Stick::Kempston {
                kempston.get_or_insert(Joystick::default()).0 |= pushed.0;
            }
        }
        session.typist.steered = keys;
        session.machine.peripherals_mut().joystick = kempston;
    }
}

pub fn direction_of(key: Key) -> Option<Joystick> {
    DIRECTIONS.into_iter().find(|(each, _)| *each == key).map(|(_, direction)| direction)
}
