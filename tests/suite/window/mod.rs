//! The window: its logic with no window at all, and its main paths in a real one.

mod caps_lock;
mod config;
mod controls;
mod debugger;
mod hints;
mod keeping;
mod keys;
mod overlay;
mod own_things;
#[cfg(all(target_os = "linux", feature = "window"))]
mod real_window;
mod seams;
mod sound_and_speed;
mod timex;
mod versions;

use crate::support::{Desk, assert_contains};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use typein::app::{self, Action, App, Canvas, Desktop, Input, Key, Opened, Options, ProgramSource};
use typein::host::Folders;
use typein::host::storage::{self, DEFAULT_OUTPUT_LIMIT, UserFiles};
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
    fn at(
        desk: Rc<Desk>,
        source: Option<ProgramSource>,
        settings: Settings,
        options: Options,
    ) -> Self {
        let offered = Offered::default();
        let services = storage::services(
            &folders(&desk),
            DEFAULT_OUTPUT_LIMIT,
            Box::new(offered.clone()),
            Box::new(String::new()),
        );
        let settings = Settings { random_seed: settings.random_seed.or(Some(|| 1)), ..settings };
        let opened = match source {
            Some(source) => Opened::from_source(
                &source,
                settings,
                &UserFiles(folders(&desk)),
                &mut String::new(),
            )
            .unwrap(),
            None => Opened::blank(settings),
        };
        let app = App::new(opened, options, services).unwrap();
        let last_screen = Witness(String::new());
        let mut person = Self { app, desk, offered, canvas: Canvas::new(960, 720), last_screen };
        person.wait(0.2);
        person
    }

    fn opening(desk: Rc<Desk>, source: ProgramSource) -> Self {
        Self::at(desk, Some(source), Settings::default(), Options::default())
    }

    fn at_the_prompt() -> Self {
        Self::at(Desk::new().into(), None, Settings::default(), Options::default())
    }

    fn playing(listing: &str) -> Self {
        Self::playing_with(listing, |_, _| {})
    }

    fn playing_with(listing: &str, choose: impl FnOnce(&mut Settings, &mut Options)) -> Self {
        let desk = Rc::new(Desk::new().with("game.bas", listing));
        let (mut settings, mut options) = Default::default();
        choose(&mut settings, &mut options);
        let source = ProgramSource::File(desk.path("game.bas"));
        Self::at(desk, Some(source), settings, options)
    }

    /// Opens a file of the desk in this window.
    fn opens(&mut self, name: &str) -> &mut Self {
        self.offered.0.replace(Some(self.desk.path(name).display().to_string()));
        self.app.perform(Action::ChooseFile);
        self.wait(0.5)
    }

    /// Closes the window, and opens another on a file of the same desk.
    fn later_opening(mut self, name: &str) -> Self {
        self.app.close(false);
        Self::opening(self.desk.clone(), ProgramSource::File(self.desk.path(name)))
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
        assert_contains(&self.wait(0.0).app.overlay().text(), text);
        self
    }

    #[track_caller]
    fn is_not_told(&mut self, text: &str) -> &mut Self {
        let told = self.wait(0.0).app.overlay().text();
        assert!(!told.contains(text), "`{text}` is in:\n{told}");
        self
    }

    fn press_f(&mut self, number: u8) -> &mut Self {
        self.press(Key::Function(number))
    }

    /// On a black screen, these are nearly all the printer's paper.
    fn pale_pixels(&self) -> usize {
        self.canvas.pixels().iter().filter(|&&pixel| pixel & 0xFF > 0xC0).count()
    }

    fn peek(&self, address: u16) -> u8 {
        self.app.session().basic_memory().peek(address)
    }

    fn does(&mut self, action: Action) -> &mut Self {
        self.app.perform(action);
        self.wait(0.3)
    }

    /// Looks at a page of the menu, and closes it again.
    #[track_caller]
    fn finds_on(&mut self, page: app::Page, text: &str) -> &mut Self {
        self.app.perform(Action::Show(page));
        self.is_told(text).app.perform(Action::CloseMenu);
        self
    }

    /// A letter goes to the entry that starts with it, and `\n` chooses it.
    fn in_the_menu(&mut self, keys: &str) -> &mut Self {
        self.press_f(2).type_text(keys)
    }
}
