//! X11, and Wayland by way of XWayland.
//!
//! minifb drops any key that it cannot name, misses quick clicks, and does not say when the window
//! is hidden or uncovered. So a connection of our own reads those events.

use super::x11_keys::Keyboard;
use minifb::Window;
use std::error::Error;
use std::os::unix::process::CommandExt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use typein::app::Input;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, Screen,
};
use x11rb::rust_connection::RustConnection;

const INPUT_METHOD: &str = "XMODIFIERS";
const NO_INPUT_METHOD: &str = "@im=none";
const LEFT_BUTTON: u32 = 1;
const WHEEL_UP: u32 = 4;
const WHEEL_DOWN: u32 = 5;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// minifb crashes if the input method that the environment names is not running. None is needed,
/// and a program cannot safely change its own environment, so this starts it again without one.
pub fn prepare() {
    let names_method = std::env::var_os(INPUT_METHOD)
        .is_some_and(|value| !value.is_empty() && value != NO_INPUT_METHOD);
    if let Some(program) = std::env::current_exe().ok().filter(|_| names_method) {
        _ = std::process::Command::new(program)
            .args(std::env::args_os().skip(1))
            .env(INPUT_METHOD, NO_INPUT_METHOD)
            .exec();
    }
}

enum News {
    Input(Input),
    Exposed,
}

pub struct System {
    connection: Arc<RustConnection>,
    screen: Screen,
    window: u32,
    news: Receiver<News>,
    is_exposed: bool,
    /// What to go back to from full screen, where there is no window manager to remember it.
    framed: Option<ConfigureWindowAux>,
}

/// On a thread, because a program that types for the person changes the key map only for a moment.
fn listen(connection: &RustConnection, mut keyboard: Keyboard, news: &Sender<News>) -> Outcome<()> {
    loop {
        let input = match connection.wait_for_event()? {
            Event::KeyPress(event) => keyboard.press(event.detail, event.state.into()),
            Event::KeyRelease(event) => keyboard.release(event.detail),
            Event::MappingNotify(_) | Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                keyboard.read_map(connection)?;
                None
            }
            Event::FocusOut(_) => {
                keyboard.forget_keys();
                Some(Input::FocusLost)
            }
            Event::UnmapNotify(_) => Some(Input::Minimised(true)),
            Event::MapNotify(_) => Some(Input::Minimised(false)),
            Event::XinputButtonPress(press) => match press.detail {
                // Places have sixteen bits of fraction.
                LEFT_BUTTON => Some(Input::Click((
                    (press.event_x >> 16) as usize,
                    (press.event_y >> 16) as usize,
                ))),
                WHEEL_UP => Some(Input::Scroll(-1)),
                WHEEL_DOWN => Some(Input::Scroll(1)),
                _ => None,
            },
            Event::Expose(_) => {
                news.send(News::Exposed)?;
                None
            }
            _ => None,
        };
        input.map_or(Ok(()), |input| news.send(News::Input(input)))?;
    }
}

/// The server then gives no presses to minifb.
fn ask_for_clicks(connection: &RustConnection, window: u32) -> Outcome<()> {
    connection.xinput_xi_query_version(2, 0)?.reply()?;
    let wanted = xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![xinput::XIEventMask::BUTTON_PRESS],
    };
    Ok(connection.xinput_xi_select_events(window, &[wanted])?.check()?)
}

impl System {
    pub fn attach(window: &mut Window) -> Option<Self> {
        Self::connect(window.get_window_handle().addr() as u32).ok()
    }

    fn connect(window: u32) -> Outcome<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let keyboard = Keyboard::new(&connection)?;
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::STRUCTURE_NOTIFY
            | EventMask::EXPOSURE;
        connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?
            .check()?;
        ask_for_clicks(&connection, window).ok();
        let (connection, (sender, news)) = (Arc::new(connection), channel());
        let shared = connection.clone();
        std::thread::Builder::new().spawn(move || listen(&shared, keyboard, &sender).ok())?;
        let screen = connection.setup().roots.get(screen).ok_or("no such screen")?.clone();
        Ok(Self { connection, screen, window, news, is_exposed: true, framed: None })
    }

    pub fn report(&mut self, _: &mut Window, inputs: &mut Vec<Input>) {
        for news in self.news.try_iter() {
            match news {
                News::Input(input) => inputs.push(input),
                News::Exposed => self.is_exposed = true,
            }
        }
    }

    /// Clicks come by `report`.
    pub fn is_click_waiting(&self) -> bool {
        false
    }

    pub fn is_closing(&self) -> bool {
        false
    }

    pub fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.is_exposed)
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        self.ask_for_full_screen(is_on).ok();
    }

    fn ask_for_full_screen(&mut self, is_on: bool) -> Outcome<()> {
        const FROM_APPLICATION: u32 = 1;
        let (connection, root) = (&self.connection, self.screen.root);
        let atom = |name: &str| -> Outcome<u32> {
            Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        let manager = connection
            .get_property(false, root, atom("_NET_SUPPORTING_WM_CHECK")?, AtomEnum::WINDOW, 0, 1)?
            .reply()?;
        if manager.value_len > 0 {
            let data = [is_on.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
            let request = ClientMessageEvent::new(32, self.window, atom("_NET_WM_STATE")?, data);
            connection.send_event(
                false,
                root,
                EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY,
                request,
            )?;
        } else if is_on {
            let place = |x: i16, y: i16, width: u16, height: u16| {
                ConfigureWindowAux::new()
                    .x(i32::from(x))
                    .y(i32::from(y))
                    .width(u32::from(width))
                    .height(u32::from(height))
            };
            let now = connection.get_geometry(self.window)?.reply()?;
            self.framed = Some(place(now.x, now.y, now.width, now.height));
            connection.configure_window(
                self.window,
                &place(0, 0, self.screen.width_in_pixels, self.screen.height_in_pixels),
            )?;
        } else if let Some(framed) = self.framed.take() {
            connection.configure_window(self.window, &framed)?;
        }
        Ok(connection.flush()?)
    }
}
