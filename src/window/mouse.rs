//! The pointer, its button and its wheel.

use super::Input;
use minifb::{MouseButton, MouseMode, Window};

pub(super) struct Mouse {
    place: Option<(usize, usize)>,
    was_down: bool,
    #[cfg(target_os = "linux")]
    presses: Option<x11::Presses>,
}

impl Mouse {
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn over(window: &Window) -> Self {
        Self {
            place: None,
            was_down: false,
            #[cfg(target_os = "linux")]
            presses: x11::Presses::in_window(window.get_window_handle().addr() as u32),
        }
    }

    /// Adds what has happened since the last call.
    pub fn report(&mut self, window: &Window, inputs: &mut Vec<Input>) {
        let place = window
            .get_unscaled_mouse_pos(MouseMode::Discard)
            .map(|(x, y)| (x as usize, y as usize));
        let is_down = window.get_mouse_down(MouseButton::Left);
        inputs.extend(place.filter(|_| self.place != place).map(Input::Move));
        inputs.extend(place.filter(|_| is_down && !self.was_down).map(Input::Click));
        inputs.extend(
            window
                .get_scroll_wheel()
                .map(|(_, turn)| Input::Scroll(if turn > 0.0 { -1 } else { 1 })),
        );
        (self.place, self.was_down) = (place, is_down);
        #[cfg(target_os = "linux")]
        inputs.extend(self.presses.iter().flat_map(x11::Presses::take));
    }
}

/// minifb tells only whether a button is down now, which misses a tap between two frames. So the
/// presses are asked for as events, and the server then gives none of them to minifb.
#[cfg(target_os = "linux")]
mod x11 {
    use super::Input;
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};
    use x11rb::rust_connection::RustConnection;

    const LEFT_BUTTON: u32 = 1;
    const WHEEL_UP: u32 = 4;
    const WHEEL_DOWN: u32 = 5;

    pub struct Presses(RustConnection);

    impl Presses {
        pub fn in_window(window: u32) -> Option<Self> {
            let (connection, _) = x11rb::connect(None).ok()?;
            connection.xinput_xi_query_version(2, 0).ok()?.reply().ok()?;
            let wanted = EventMask {
                deviceid: Device::ALL_MASTER.into(),
                mask: vec![XIEventMask::BUTTON_PRESS],
            };
            connection.xinput_xi_select_events(window, &[wanted]).ok()?.check().ok()?;
            Some(Self(connection))
        }

        pub fn take(&self) -> impl Iterator<Item = Input> {
            std::iter::from_fn(|| self.0.poll_for_event().ok()?).filter_map(|event| {
                let Event::XinputButtonPress(press) = event else { return None };
                // Places have sixteen bits of fraction.
                let place = ((press.event_x >> 16) as usize, (press.event_y >> 16) as usize);
                match press.detail {
                    LEFT_BUTTON => Some(Input::Click(place)),
                    WHEEL_UP => Some(Input::Scroll(-1)),
                    WHEEL_DOWN => Some(Input::Scroll(1)),
                    _ => None,
                }
            })
        }
    }
}
