//! What the person does.

use crate::spectrum::Joystick;
use crate::spectrum::keyboard::Keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A key with this small letter or digit. On a layout with no Latin letters, it goes by position.
    Marked(char),
    /// Any other key that types something. The number only tells one from another.
    Other(u8),
    Function(u8),
    Space,
    Enter,
    Backspace,
    Delete,
    Escape,
    Tab,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Left,
    Right,
    Up,
    Down,
    CapsLock,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    /// The left one. The right one is AltGr, which belongs to the layout.
    Alt,
    /// Cmd, or the Windows key.
    Command,
}

impl Key {
    pub fn is_modifier(self) -> bool {
        use Key::*;
        matches!(self, LeftShift | RightShift | LeftCtrl | RightCtrl | Alt | Command)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// With the character that the layout gives. A key that repeats goes down again and again.
    Down(Key, Option<char>),
    Up(Key),
    /// A key on a picture of the Spectrum's keyboard is touched, and let go.
    Touch(Keys),
    Untouch(Keys),
    Move((usize, usize)),
    Click((usize, usize)),
    /// In notches of the wheel, downwards.
    Scroll(isize),
    /// How the gamepad is now pushed, or `None` when the last one is unplugged.
    Gamepad(Option<Joystick>),
    /// No key that is down will be seen to come up.
    FocusLost,
    Minimised(bool),
    /// The system has put the window into full screen, or taken it out.
    FullScreen(bool),
}
