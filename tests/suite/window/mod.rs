//! The window: its logic with no window at all, and its main paths in a real one.

mod controls;
mod debugger;
mod keeping;
mod keys;
mod overlay;
#[cfg(all(target_os = "linux", feature = "window"))]
mod real_window;
mod sound_and_speed;

use crate::support::{Desk, assert_contains};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use typein::app::{
    self, Action, App, Canvas, Desktop, Input, Key, Opened, Options, Program, Services,
};
use typein::host::{DEFAULT_OUTPUT_LIMIT, Disk, Folders};
use typein::runner::glyphs;
use typein::{Game, Settings};

/// What the clipboard holds, and what the file dialog gives.
#[derive(Clone, Default)]
struct Offered(Rc<RefCell<Option<String>>>);

impl Desktop for Offered {
    fn clipboard(&mut self) -> Result<String, String> {
        self.0.take().ok_or("nothing to paste".into())
    }

    fn choose_file(&mut self, _: &str) -> Result<PathBuf, String> {
        self.0.take().map(PathBuf::from).ok_or("no dialog".into())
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

fn folders(desk: &Desk) -> Folders {
    Folders {
        printer: desk.path("out"),
        saves: desk.path("saves"),
        data: desk.path("data"),
        settings: desk.path("data"),
    }
}

impl Person {
    fn at(desk: Rc<Desk>, settings: Settings, options: Options) -> Self {
        let (offered, disk) = (Offered::default(), Disk::new(folders(&desk), DEFAULT_OUTPUT_LIMIT));
        let open = |program| app::open(program, &settings, &disk, &mut String::new()).unwrap();
        let opened = options.program.as_ref().map_or_else(Opened::default, open);
        let services = Services {
            storage: Box::new(disk),
            desktop: Box::new(offered.clone()),
            messages: Box::new(String::new()),
        };
        let app =
            App::new(Settings { seed: Some(1), ..settings }, &options, opened, services).unwrap();
        let last_screen = Witness(String::new());
        let mut person = Self { app, desk, offered, canvas: Canvas::new(960, 720), last_screen };
        person.wait(0.2);
        person
    }

    fn opening(desk: Rc<Desk>, program: Program) -> Self {
        Self::at(
            desk,
            Settings::default(),
            Options { program: Some(program), ..Options::default() },
        )
    }

    fn at_the_prompt() -> Self {
        Self::at(Desk::new().into(), Settings::default(), Options::default())
    }

    fn playing(listing: &str) -> Self {
        Self::playing_with(listing, |_, _| {})
    }

    fn playing_with(listing: &str, choose: impl FnOnce(&mut Settings, &mut Options)) -> Self {
        let desk = Rc::new(Desk::new().with("game.bas", listing));
        let mut settings = Settings::default();
        let mut options =
            Options { program: Some(Program::File(desk.path("game.bas"))), ..Options::default() };
        choose(&mut settings, &mut options);
        Self::at(desk, settings, options)
    }

    /// Closes the window, and opens another on a file of the same desk.
    fn later_opening(mut self, name: &str) -> Self {
        self.app.close(false);
        Self::opening(self.desk.clone(), Program::File(self.desk.path(name)))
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
                (Key::Other(0), Some(character))
            };
            self.app.handle(Input::Down(key, character));
            self.up(key);
        }
        self.wait(1.0)
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.offered.0.replace(Some(text.into()));
        self.down(Key::LeftCtrl).press(Key::Marked('v')).up(Key::LeftCtrl).wait(1.0)
    }

    fn screen(&self) -> String {
        glyphs::screen_text(&self.app.session().machine.memory)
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
        assert_contains(&self.wait(0.0).app.overlay.text(), text);
        self
    }

    #[track_caller]
    fn is_not_told(&mut self, text: &str) -> &mut Self {
        let told = self.wait(0.0).app.overlay.text();
        assert!(!told.contains(text), "`{text}` is in:\n{told}");
        self
    }

    fn press_f(&mut self, number: u8) -> &mut Self {
        self.press(Key::Function(number))
    }

    /// A letter goes to the entry that starts with it, and `\n` chooses it.
    fn in_the_menu(&mut self, keys: &str) -> &mut Self {
        self.press_f(2).type_text(keys)
    }
}
