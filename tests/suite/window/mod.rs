//! The window: its logic with no window at all, and its main paths in a real one.

mod keeping;
mod keys;
mod overlay;
#[cfg(target_os = "linux")]
mod real_window;
mod sound_and_speed;

use crate::support::Desk;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use typein::host::{Folders, Launcher};
use typein::runner::{Settings, glyphs};
use typein::window::overlay::Canvas;
use typein::window::{App, Desktop, Input, Key, Options};

/// What the clipboard holds, and what the file dialog gives.
#[derive(Clone, Default)]
struct Offered(Rc<RefCell<Option<String>>>);

impl Desktop for Offered {
    fn clipboard(&mut self) -> Result<String, &'static str> {
        self.0.take().ok_or("nothing to paste")
    }

    fn choose_file(&mut self, _: &str) -> Result<PathBuf, &'static str> {
        self.0.take().map(PathBuf::from).ok_or("no dialog")
    }
}

/// Somebody at the window. A tick is a fiftieth of a second, and they need no real time.
struct Person {
    app: App,
    desk: Rc<Desk>,
    offered: Offered,
    canvas: Canvas,
    last_screen: Witness,
}

/// Shows the screen when a test fails.
struct Witness(String);

impl Drop for Witness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen:\n{}", self.0);
        }
    }
}

fn launcher(desk: &Desk) -> Launcher {
    typein::host::console::keep_quiet();
    Launcher {
        settings: Settings { seed: Some(1), ..Settings::default() },
        reading: Default::default(),
        folders: Folders {
            printer: desk.path("out"),
            saves: desk.path("saves"),
            data: desk.path("data"),
        },
        joystick: false,
        profile: false,
        trace: false,
        breakpoints: Vec::new(),
    }
}

impl Person {
    fn at(desk: Rc<Desk>, launcher: Launcher, options: Options) -> Self {
        let offered = Offered::default();
        let software = launcher.open(options.program.as_deref()).unwrap();
        let app = App::new(launcher, &options, software, Box::new(offered.clone())).unwrap();
        let last_screen = Witness(String::new());
        let mut person = Self { app, desk, offered, canvas: Canvas::new(960, 720), last_screen };
        person.wait(0.2);
        person
    }

    fn at_the_prompt() -> Self {
        let desk = Rc::new(Desk::new());
        Self::at(desk.clone(), launcher(&desk), Options::default())
    }

    fn playing(listing: &str) -> Self {
        Self::playing_with(listing, |_, _| {})
    }

    fn playing_with(listing: &str, choose: impl FnOnce(&mut Launcher, &mut Options)) -> Self {
        let desk = Rc::new(Desk::new().with("game.bas", listing));
        let (mut launcher, mut options) = (
            launcher(&desk),
            Options { program: Some(desk.path("game.bas")), ..Options::default() },
        );
        choose(&mut launcher, &mut options);
        Self::at(desk, launcher, options)
    }

    /// There is time in each tick to hurry through twenty frames.
    fn tick(&mut self) {
        let frames = std::cell::Cell::new(0);
        self.app.tick(&|| frames.replace(frames.get() + 1) < 20);
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds * 50.0) as u32).for_each(|_| self.tick());
        self.app.draw(&mut self.canvas, false);
        self.last_screen.0 = self.screen();
        self
    }

    fn down(&mut self, key: Key) -> &mut Self {
        self.app.handle(Input::Down(key, None));
        self
    }

    fn up(&mut self, key: Key) -> &mut Self {
        self.app.handle(Input::Up(key));
        self
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.down(key).up(key).wait(0.3)
    }

    /// All between two frames, as characters from keys that have no name.
    fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            let (key, character) = if character == '\n' {
                (Key::Enter, None)
            } else {
                (Key::Unknown, Some(character))
            };
            self.app.handle(Input::Down(key, character));
            self.up(key);
        }
        self.wait(1.0)
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.offered.0.replace(Some(text.into()));
        self.down(Key::LeftCtrl).press(Key::V).up(Key::LeftCtrl).wait(1.0)
    }

    fn screen(&self) -> String {
        glyphs::screen_text(&self.app.session.machine.memory)
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "`{text}` is not on the screen");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` is on the screen");
        self
    }

    #[track_caller]
    fn is_told(&mut self, text: &str) -> &mut Self {
        crate::support::assert_contains(self.app.overlay.message(), text);
        self
    }
}
