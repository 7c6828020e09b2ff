//! The app, in a worker.

use crate::keys::key_at;
use crate::menu::{Control, Request};
use crate::news::{Bytes, News, Page, Reports, Status, now, random};
use crate::program::{NamedFile, Program, failure};
use crate::storage::{Downloads, PREFERENCES, Save, Saves, Store};
use crate::wording::for_page;
use std::rc::Rc;
use tsify::{Ts, Tsify};
use typein::app::audio::{self, Drain};
use typein::app::{Action, App, Canvas, Input, Menu, Opened, Options, REWIND_KEY, Services};
use typein::formats::{Kind, SnapshotFormat, szx};
use typein::runner::{Notice, OpenProgram, Settings, Software, Wait, glyphs};
use typein::spectrum::Joystick;
use typein::spectrum::keyboard::{Keys, ROWS};
use typein::spectrum::picture::{HEIGHT, WIDTH};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// From one autosave to the next, while a program runs, and once it has come to wait.
const TICKS_WHILE_BUSY: u32 = 50;
const TICKS_BEFORE_REST: u32 = 5;
/// An autosave with a long tape in it is slow to make, and is made less often.
const TICKS_A_MILLISECOND_SPENT: f64 = 5.0;

#[wasm_bindgen]
pub struct Player {
    app: App,
    store: Store,
    saves: Saves,
    canvas: Canvas,
    sound: Option<Drain>,
    /// These two are as the page last heard of them.
    status: Status,
    menu: Option<Menu>,
    ticks_since_autosave: u32,
    ticks_while_busy: u32,
    needs_autosave: bool,
    is_hidden: bool,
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
            messages: Box::new(Reports(page.clone())),
            outputs: Box::new(Downloads { page: page.clone(), saves: saves.clone(), count: 0 }),
            autosaves: Box::new(store.clone()),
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
        let delegate = move |action: &Action| {
            Request::of(action).inspect(|&request| page.tell(News::Request { request })).is_some()
        };
        let options =
            Options { speed: speed.and_then(|speed| speed.parse().ok()), ..Options::default() };
        let mut app = App::new(Opened::blank(settings), options, services)?;
        app.set_delegate(Box::new(delegate));
        Ok(Self {
            app,
            store,
            saves,
            canvas: Canvas::new(0, 0),
            sound: None,
            status: Status::default(),
            menu: None,
            ticks_since_autosave: 0,
            ticks_while_busy: TICKS_WHILE_BUSY,
            needs_autosave: false,
            is_hidden: false,
        })
    }

    /// Gives back what the page was asked to store. With no bytes, it is forgotten.
    pub fn restore(&mut self, key: String, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.store.values.borrow_mut().insert(key, bytes),
            None => self.store.values.borrow_mut().remove(&key),
        };
    }

    /// LOAD can find it from now on. With no save, it is forgotten.
    #[wasm_bindgen(js_name = setSave)]
    pub fn set_save(&mut self, key: String, save: Option<Ts<Save>>) -> Result<(), JsError> {
        match save {
            Some(save) => self.saves.table().saves.insert(key, save.to_rust()?),
            None => self.saves.table().saves.remove(&key),
        };
        Ok(())
    }

    fn start(
        &mut self,
        program: &Program,
        mut open: OpenProgram,
        autosave: Option<Vec<u8>>,
    ) -> Result<(), Notice> {
        let machine =
            autosave.and_then(|image| SnapshotFormat::Szx.read(&image, &open.settings.rom).ok());
        if let (Some(machine), Software::Tape(_)) = (&machine, &open.software) {
            // This saves finding the tape's model all over again.
            open.settings.model = Some(machine.model());
        }
        self.app.open(open.into())?;
        machine.into_iter().for_each(|machine| self.app.resume(machine));
        self.finish_opening(program)
    }

    fn finish_opening(&mut self, program: &Program) -> Result<(), Notice> {
        self.saves.table().identity = self.app.program().identity.clone();
        self.needs_autosave = true;
        let extras = program.extras.iter().filter_map(|extra| extra.read().ok());
        extras.filter(|file| file.kind == Kind::Pokes).try_for_each(|file| self.app.add_file(&file))
    }

    /// Runs it, or goes on from its autosave, and gives its instructions with their title first. After an
    /// error, the machine goes on as it was.
    pub fn run(
        &mut self,
        program: Ts<Program>,
        autosave: Option<Vec<u8>>,
    ) -> Result<Vec<String>, JsError> {
        let program = program.to_rust()?;
        let open = program.open(self.app.settings_for_next_program()).map_err(failure)?;
        self.start(&program, open, autosave).map_err(failure)?;
        Ok(self.app.instructions().unwrap_or_default())
    }

    /// As `run`, for the open program, which may have been edited. It may be played the keys that it has had.
    #[wasm_bindgen(js_name = runAgain)]
    pub fn run_again(
        &mut self,
        program: Ts<Program>,
        keeps_place: bool,
    ) -> Result<Vec<String>, JsError> {
        let program = program.to_rust()?;
        let open = program.open(self.app.settings_for_next_program()).map_err(failure)?;
        self.app.open_new_version(open.into(), keeps_place).map_err(failure)?;
        self.finish_opening(&program).map_err(failure)?;
        Ok(self.app.instructions().unwrap_or_default())
    }

    /// Gives the program a machine with nothing in it, or with only its autosave.
    pub fn reset(
        &mut self,
        program: Ts<Program>,
        autosave: Option<Vec<u8>>,
    ) -> Result<(), JsError> {
        let (program, settings) = (program.to_rust()?, self.app.settings_for_next_program());
        let open = OpenProgram { identity: program.identity(), settings, ..OpenProgram::default() };
        self.start(&program, open, autosave).map_err(failure)
    }

    /// Cheats, or a tape for the deck.
    pub fn add(&mut self, file: Ts<NamedFile>) -> Result<(), JsError> {
        file.to_rust()?.read().and_then(|file| self.app.add_file(&file)).map_err(failure)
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
        self.autosave_if_due();
        self.tell_changes();
    }

    fn autosave_if_due(&mut self) {
        let (app, session) = (&self.app, self.app.session());
        let is_held = app.is_paused() || self.menu.is_some() || self.is_hidden;
        let is_at_rest = is_held || session.waiting().is_some() && session.typist.is_idle();
        self.ticks_since_autosave = self.ticks_since_autosave.saturating_add(1);
        self.needs_autosave |= !is_at_rest;
        let gap = if is_at_rest { TICKS_BEFORE_REST } else { self.ticks_while_busy };
        if self.needs_autosave && !app.is_catching_up() && self.ticks_since_autosave >= gap {
            // An answer could not be taken back on the next visit, so that starts at the question.
            let machine = app.last_question().unwrap_or(&session.machine);
            let start = now();
            self.store.autosave(&app.program().identity, machine, false);
            self.ticks_while_busy =
                TICKS_WHILE_BUSY.max(((now() - start) * TICKS_A_MILLISECOND_SPENT) as u32);
            (self.ticks_since_autosave, self.needs_autosave) = (0, false);
        }
    }

    fn tell_changes(&mut self) {
        let (app, overlay) = (&self.app, self.app.overlay());
        let (lines, marks) = (overlay.status(), ROWS.into_iter().flatten().copied());
        let mut status = Status {
            errors: lines.errors.clone(),
            hint: lines.hint.clone(),
            message: lines.message.clone(),
            signs: lines.signs.clone(),
            is_paused: app.is_paused(),
            is_running: app.session().waiting() != Some(Wait::Command),
            can_keep_place: app.session().place_keeper.journal().is_some(),
            can_take_back: app.last_question().is_some(),
            needs_tape: app.session().failed_load().is_some(),
            is_debugging: overlay.shows_panel,
            tab_is_fire: app.arrows_steer(),
            stuck: marks
                .filter(|&mark| overlay.sticky_shifts().contains(Keys::marked(mark)))
                .collect(),
        };
        if status != self.status {
            self.status = status.clone();
            for line in
                [&mut status.errors, &mut status.hint, &mut status.message, &mut status.signs]
            {
                *line = for_page(line);
            }
            self.store.page.tell(News::Status { status });
        }
        if overlay.menu() != self.menu.as_ref() {
            self.menu = overlay.menu().cloned();
            self.store.page.tell(News::Menu { menu: self.menu.as_ref().map(Into::into) });
        }
    }

    /// In milliseconds.
    #[wasm_bindgen(js_name = tickLength)]
    pub fn tick_length(&self) -> f64 {
        self.app.tick_length() * 1000.0
    }

    /// As RGBA, if anything has changed. It is 320 by 240, or `scale` times that if it has small print.
    pub fn draw(&mut self, scale: usize) -> Option<Vec<u8>> {
        let scale = if self.app.overlay().has_small_print() { scale } else { 1 };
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

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&self) -> String {
        glyphs::screen_text(&self.app.session().machine.memory)
    }

    #[wasm_bindgen(js_name = startSound)]
    pub fn start_sound(&mut self, sample_rate: u32) {
        let (feed, drain) = audio::channel(sample_rate);
        self.app.connect_sound(Some(feed));
        self.sound = Some(drain);
    }

    pub fn samples(&mut self, count: usize) -> Vec<f32> {
        (0..count).map(|_| self.sound.as_mut().map_or(0.0, Drain::next_sample)).collect()
    }

    fn handle(&mut self, input: Input) {
        self.needs_autosave = true;
        self.app.handle(input);
    }

    fn perform(&mut self, action: Action) {
        self.needs_autosave = true;
        self.app.perform(action);
    }

    pub fn control(&mut self, control: Ts<Control>) -> Result<(), JsError> {
        self.perform(control.to_rust()?.into());
        Ok(())
    }

    /// An entry of the menu. A setting changes by `step`.
    pub fn choose(&mut self, index: usize, step: isize) {
        let entry = self.menu.as_ref().and_then(|menu| menu.entries.get(index));
        let action = entry.map(|entry| entry.action.by(step).unwrap_or(entry.action.clone()));
        action.into_iter().for_each(|action| self.perform(action));
    }

    #[wasm_bindgen(js_name = choosePicture)]
    pub fn choose_picture(&mut self, index: usize) {
        let action =
            self.menu.as_ref().and_then(|menu| Some(menu.thumbnails.get(index)?.action.clone()));
        action.into_iter().for_each(|action| self.perform(action));
    }

    /// For the menu's question.
    pub fn answer(&mut self, text: String) {
        if let Some(question) =
            self.menu.as_ref().and_then(|menu| Some(menu.prompt.as_ref()?.question))
        {
            self.perform(Action::Answer(question, text));
        }
    }

    pub fn key(&mut self, code: &str, character: Option<char>, is_down: bool) {
        let key = key_at(code);
        self.handle(if is_down { Input::Down(key, character) } else { Input::Up(key) });
    }

    pub fn rewind(&mut self, is_held: bool) {
        self.handle(if is_held { Input::Down(REWIND_KEY, None) } else { Input::Up(REWIND_KEY) });
    }

    pub fn touch(&mut self, mark: u8, is_down: bool) {
        let key = Keys::marked(mark);
        self.handle(if is_down { Input::Touch(key) } else { Input::Untouch(key) });
    }

    /// `pushed` is as a Kempston's port gives it. With none, the joystick is unplugged.
    pub fn steer(&mut self, pushed: Option<u8>) {
        self.handle(Input::Gamepad(pushed.map(Joystick)));
    }

    /// `x` and `y` are shares of the picture's width and height.
    pub fn point(&mut self, x: f64, y: f64, is_click: bool) {
        let (width, height) = self.canvas.size();
        let place = ((x * width as f64) as usize, (y * height as f64) as usize);
        self.app.handle(if is_click { Input::Click(place) } else { Input::Move(place) });
    }

    pub fn scroll(&mut self, notches: isize) {
        self.app.handle(Input::Scroll(notches));
    }

    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.app.handle(Input::FocusLost);
    }

    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.app.handle(Input::Minimised(is_hidden));
        self.ticks_since_autosave = self.ticks_while_busy;
        self.autosave_if_due();
        self.is_hidden = is_hidden;
    }

    pub fn paste(&mut self, text: String) {
        self.perform(Action::Paste(text));
    }

    pub fn snapshot(&self) -> Result<Ts<Bytes>, JsError> {
        Ok(Bytes(szx::write(&self.app.session().machine, "")).into_ts()?)
    }
}
