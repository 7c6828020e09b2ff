//! Every gamepad that is plugged in, as one joystick.

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs};
use typein::app::{Input, Key};
use typein::spectrum::Joystick;

/// How far a stick must lean, from 0 to 1.
const LEAN: f32 = 0.5;
const MENU_KEY: Key = Key::Function(2);
const BUTTONS: [(Button, Joystick); 10] = [
    (Button::DPadUp, Joystick::UP),
    (Button::DPadDown, Joystick::DOWN),
    (Button::DPadLeft, Joystick::LEFT),
    (Button::DPadRight, Joystick::RIGHT),
    (Button::South, Joystick::FIRE),
    (Button::East, Joystick::FIRE),
    (Button::West, Joystick::FIRE),
    (Button::North, Joystick::FIRE),
    (Button::RightTrigger, Joystick::FIRE),
    (Button::RightTrigger2, Joystick::FIRE),
];

/// `None` where the system has no way to find them.
pub struct Gamepads(Option<Gilrs>);

/// `x` is to the right, and `y` is up.
fn position(is_pressed: impl Fn(Button) -> bool, x: f32, y: f32) -> Joystick {
    let leans =
        [(y, Joystick::UP), (-y, Joystick::DOWN), (-x, Joystick::LEFT), (x, Joystick::RIGHT)];
    let leans = leans.map(|(amount, direction)| (amount > LEAN, direction));
    let pushes =
        BUTTONS.map(|(button, direction)| (is_pressed(button), direction)).into_iter().chain(leans);
    Joystick(
        pushes.filter(|(is_pushed, _)| *is_pushed).fold(0, |all, (_, direction)| all | direction.0),
    )
}

fn position_of(pad: Gamepad) -> Joystick {
    position(
        |button| pad.is_pressed(button),
        pad.value(Axis::LeftStickX),
        pad.value(Axis::LeftStickY),
    )
}

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn is_any_plugged_in(&self) -> bool {
        self.0.as_ref().is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    pub fn report(&mut self, inputs: &mut Vec<Input>) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(event) = gilrs.next_event() {
            if matches!(event.event, EventType::ButtonPressed(Button::Start, _)) {
                inputs.extend([Input::Down(MENU_KEY, None), Input::Up(MENU_KEY)]);
            }
            let positions = gilrs.gamepads().map(|(_, pad)| position_of(pad));
            inputs.push(Input::Gamepad(positions.reduce(|one, other| Joystick(one.0 | other.0))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stick_counts_once_it_leans_halfway_and_any_face_button_fires() {
        assert_eq!(position(|_| false, 0.3, -0.4), Joystick(0));
        assert_eq!(position(|_| false, 0.7, -0.7), Joystick(Joystick::RIGHT.0 | Joystick::DOWN.0));
        let pressed = |button| [Button::DPadUp, Button::South, Button::East].contains(&button);
        assert_eq!(position(pressed, 0.0, 1.0), Joystick(Joystick::UP.0 | Joystick::FIRE.0));
    }
}
