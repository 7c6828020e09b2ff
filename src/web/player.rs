//! The app, in a worker.

use crate::editor::reading;
use crate::keys::key_at;
use crate::page::{Link, Page, now, random};
use crate::storage::{Downloads, LastRun, PREFERENCES, Saves, Store};
use std::rc::Rc;
use typein::app::audio::{self, Drain};
use typein::app::{Action, App, Canvas, Input, Opened, Options, Services};
use typein::formats::SnapshotFormat;
use typein::runner::{File, Game, Identity, OpenProgram, Settings, glyphs};
use typein::spectrum::Joystick;
use typein::spectrum::keyboard::{Keys, ROWS};
use typein::spectrum::picture::{HEIGHT, WIDTH};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub struct Player {
    app: App,
    store: Store,
    saves: Saves,
    canvas: Canvas,
    sound: Option<Drain>,
}

#[wasm_bindgen]
impl Player {
    /// `speed` is as `--speed` takes it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        page: Page,
        preferences: Option<Vec<u8>>,
        seed: Option<u16>,
        speed: Option<String>,
    ) -> Result<Self, JsError> {
        let page = Rc::new(page);
        let (store, saves) =
            (Store { page: page.clone(), values: Rc::default() }, Saves::default());
        store.values.borrow_mut().extend(preferences.map(|bytes| (PREFERENCES.into(), bytes)));
        let services = Services {
            messages: Box::new(Link(page.clone())),
            outputs: Box::new(Downloads::new(page, saves.clone())),
            autosaves: Box::<LastRun>::default(),
            quick_saves: Box::new(store.clone()),
            config: Box::new(store.clone()),
            files: None,
            desktop: None,
        };
        let settings = Settings {
            seed,
            random_seed: Some(|| (random() * 65536.0) as u16),
            ..Settings::default()
        };
        let options =
            Options { speed: speed.and_then(|speed| speed.parse().ok()), ..Options::default() };
        let app = App::new(Opened::blank(settings), options, services)?;
        Ok(Self { app, store, saves, canvas: Canvas::new(0, 0), sound: None })
    }

    /// Gives back what the page was asked to store.
    pub fn restore(&mut self, key: String, bytes: Vec<u8>) {
        self.store.values.borrow_mut().insert(key, bytes);
    }

    /// LOAD can find it from now on. With no bytes, it is forgotten.
    pub fn set_save(&mut self, key: String, program: String, image: Option<Vec<u8>>) {
        match image {
            Some(image) => self.saves.table().insert(key, (program, image)),
            None => self.saves.table().remove(&key),
        };
    }

    /// Gives the program's instructions, with their title first.
    pub fn open(
        &mut self,
        name: String,
        bytes: Vec<u8>,
        is_microsoft: bool,
        caps_lock: bool,
    ) -> Vec<String> {
        let settings = Settings {
            reading: reading(is_microsoft),
            caps_lock,
            ..self.app.settings_for_next_program()
        };
        let identity = Identity::named(name.rsplit_once('.').map_or(&name, |(stem, _)| stem));
        let opened = match Game::ALL.into_iter().find(|game| game.text().as_bytes() == bytes) {
            Some(game) => Ok(OpenProgram::game(game, settings).into()),
            None => File::new(&name, bytes).and_then(|file| {
                Opened::from_file(&file, identity, settings, &mut Link(self.store.page.clone()))
            }),
        };
        self.app.open(opened);
        self.app.instructions().unwrap_or_default()
    }

    /// A program that is being hurried stops for now at `deadline`, on the page's clock.
    pub fn tick(&mut self, deadline: f64) {
        // The browser's clock is slow to read, and a frame can take far less time than that.
        const FRAMES_BETWEEN_LOOKS: u32 = 8;
        let frames = std::cell::Cell::new(0u32);
        self.app.tick(&|| {
            !frames.replace(frames.get() + 1).is_multiple_of(FRAMES_BETWEEN_LOOKS)
                || now() < deadline
        });
    }

    /// In milliseconds.
    pub fn tick_length(&self) -> f64 {
        self.app.tick_length() * 1000.0
    }

    /// As RGBA, at `scale` times 320 by 240, if anything has changed.
    pub fn draw(&mut self, scale: usize) -> Option<Vec<u8>> {
        let size = (WIDTH * scale, HEIGHT * scale);
        let is_resized = self.canvas.size() != size;
        if is_resized {
            self.canvas = Canvas::new(size.0, size.1);
        }
        let rgba = |pixel: &u32| (pixel << 8 | 0xFF).to_be_bytes();
        self.app
            .draw(&mut self.canvas, is_resized)
            .then(|| self.canvas.pixels().iter().flat_map(rgba).collect())
    }

    pub fn screen_text(&self) -> String {
        glyphs::screen_text(&self.app.session().machine.memory)
    }

    pub fn connect_sound(&mut self, sample_rate: u32) {
        let (feed, drain) = audio::channel(sample_rate);
        self.app.connect_sound(Some(feed));
        self.sound = Some(drain);
    }

    pub fn samples(&mut self, count: usize) -> Vec<f32> {
        (0..count).map(|_| self.sound.as_mut().map_or(0.0, Drain::next_sample)).collect()
    }

    pub fn key(&mut self, code: &str, character: Option<char>, is_down: bool) {
        self.app.handle(if is_down {
            Input::Down(key_at(code), character)
        } else {
            Input::Up(key_at(code))
        });
    }

    /// Gives the marks of the shifts that stay down.
    pub fn touch(&mut self, mark: u8, is_down: bool) -> Vec<u8> {
        let key = Keys::marked(mark);
        self.app.handle(if is_down { Input::Touch(key) } else { Input::Untouch(key) });
        let marks = ROWS.into_iter().flatten().copied();
        marks
            .filter(|&mark| self.app.overlay().sticky_shifts().contains(Keys::marked(mark)))
            .collect()
    }

    /// `pushed` is as a Kempston's port gives it, and `kind` is as the settings have it.
    pub fn steer(&mut self, kind: &str, pushed: u8) {
        if let Ok(stick) = serde_json::from_value(kind.into()) {
            self.app.perform(Action::ChooseGamepad(stick));
        }
        self.app.handle(Input::Gamepad(Some(Joystick(pushed))));
    }

    pub fn point(&mut self, x: usize, y: usize, is_click: bool) {
        self.app.handle(if is_click { Input::Click((x, y)) } else { Input::Move((x, y)) });
    }

    pub fn lose_focus(&mut self) {
        self.app.handle(Input::FocusLost);
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.app.handle(Input::Minimised(is_hidden));
    }

    pub fn paste(&mut self, text: String) {
        self.app.perform(Action::Paste(text));
    }

    pub fn take_screenshot(&mut self) {
        self.app.perform(Action::Screenshot);
    }

    pub fn snapshot(&self) -> Result<Vec<u8>, JsError> {
        Ok(SnapshotFormat::Szx.write(&self.app.session().machine)?)
    }
}
