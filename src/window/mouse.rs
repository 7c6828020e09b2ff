//! The pointer, its button and its wheel.

use minifb::{MouseButton, MouseMode, Window};
use typein::app::Input;

#[derive(Default)]
pub struct Mouse {
    place: Option<(usize, usize)>,
    was_down: bool,
}

impl Mouse {
    /// Adds what has happened since the last call. minifb tells only whether the button is down
    /// now, which misses a quick click, so the system says whether it saw one.
    pub fn report(&mut self, window: &Window, was_clicked: bool, inputs: &mut Vec<Input>) {
        let place = window
            .get_unscaled_mouse_pos(MouseMode::Discard)
            .map(|(x, y)| (x as usize, y as usize));
        let is_down = window.get_mouse_down(MouseButton::Left);
        let turn = window.get_scroll_wheel().map(|(_, turn)| turn).filter(|&turn| turn != 0.0);
        inputs.extend(place.filter(|_| self.place != place).map(Input::Move));
        inputs.extend(place.filter(|_| was_clicked || is_down && !self.was_down).map(Input::Click));
        inputs.extend(turn.map(|turn| Input::Scroll(if turn > 0.0 { -1 } else { 1 })));
        (self.place, self.was_down) = (place, is_down);
    }
}
