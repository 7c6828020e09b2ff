//! The window and the other devices, around `typein::app`.

mod desktop;
mod gamepad;
mod mouse;
mod speaker;
mod system;

pub use system::prepare;

use gamepad::Gamepads;
use minifb::{ScaleMode, Window, WindowOptions};
use mouse::Mouse;
use speaker::Speaker;
use std::time::{Duration, Instant};
use system::System;
use typein::app::{App, Canvas, Config, Input, Opened, Options, Services};
use typein::host::storage::{self, ConfigFiles};
use typein::host::{self, Failure, Folders, Status, Terminal};
use typein::runner::OpenError;
use typein::spectrum::picture::{HEIGHT, WIDTH};

/// Time lost beyond this is not made up.
const LONGEST_LAG: Duration = Duration::from_millis(100);
const LARGEST_SIDE: usize = 8192;

pub struct Display {
    // On Windows, minifb paints from the last buffer that it was given, so the window goes first.
    window: Window,
    canvas: Canvas,
    system: System,
    mouse: Mouse,
    inputs: Vec<Input>,
    is_full_screen: bool,
    title: String,
}

pub fn services(folders: &Folders, output_limit: u32) -> Services {
    let (desktop, terminal) = (Box::<desktop::Real>::default(), Box::<Terminal>::default());
    storage::services(folders, output_limit, desktop, terminal)
}

impl Display {
    /// `None` if there is no display. With no `scale`, it has the size that it last had.
    pub fn open(scale: Option<u8>, folders: &Folders) -> Option<Self> {
        let (last, _) = ConfigFiles(folders.clone()).preferences();
        let (width, height) = match scale.map(usize::from) {
            Some(scale) => (WIDTH * scale, HEIGHT * scale),
            None => (
                usize::from(last.width).clamp(WIDTH, LARGEST_SIDE),
                usize::from(last.height).clamp(HEIGHT, LARGEST_SIDE),
            ),
        };
        let style = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        // The title is what a script waits for, so it comes once the keys are being read.
        let mut window = Window::new("", width, height, style).ok()?;
        window.set_target_fps(0);
        Some(Self {
            system: System::attach(&mut window)?,
            window,
            canvas: Canvas::new(width, height),
            mouse: Mouse::default(),
            inputs: Vec::new(),
            is_full_screen: false,
            title: String::new(),
        })
    }

    /// `error` is of a file that is watched, and can be put right with the window open.
    pub fn run(
        mut self,
        opened: Opened,
        error: Option<OpenError>,
        options: Options,
        services: Services,
        shows_variables: bool,
    ) -> Result<Status, Failure> {
        host::catch_interrupts();
        let mut gamepads = Gamepads::new();
        let options = Options { has_gamepad: gamepads.is_any_plugged_in(), ..options };
        let mut app = App::new(opened, options, services)?;
        if let Some(error) = error {
            app.show_errors(&error);
        }
        let shown = self.show(&mut app, &mut gamepads);
        let is_all_kept = app.close(shows_variables);
        shown.map_err(|error| Failure::trouble(format!("cannot draw the window: {error}")))?;
        Ok(if is_all_kept { Status::Success } else { Status::Trouble })
    }

    fn show(&mut self, app: &mut App, gamepads: &mut Gamepads) -> minifb::Result<()> {
        let mut speaker = Speaker::open(app);
        let mut due = Instant::now();
        while self.window.is_open()
            && !self.system.is_closing()
            && !app.has_quit()
            && !host::is_interrupted()
        {
            gamepads.report(&mut self.inputs);
            self.inputs.drain(..).for_each(|input| app.handle(input));
            let tick = Duration::from_secs_f64(app.tick_length());
            due = (due + tick).max(Instant::now() - LONGEST_LAG);
            app.tick(&|| Instant::now() + tick / 10 < due);
            speaker.check(app);
            self.follow(app);
            self.paint(app)?;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            // Keys that came during the sleep count in the very next frame.
            self.update(false)?;
        }
        Ok(())
    }

    fn follow(&mut self, app: &App) {
        if self.title != app.title() {
            self.title = app.title();
            self.window.set_title(&self.title);
        }
        if self.is_full_screen != app.wants_full_screen() {
            self.is_full_screen ^= true;
            self.system.set_full_screen(self.is_full_screen);
        }
    }

    fn paint(&mut self, app: &mut App) -> minifb::Result<()> {
        let (width, height) = self.window.get_size();
        // A minimised window has no size, and its last buffer must stay.
        if width * height == 0 {
            return Ok(());
        }
        let is_resized = (width, height) != self.canvas.size();
        if is_resized {
            self.canvas = Canvas::new(width, height);
            if !self.is_full_screen {
                app.note_size(width as u16, height as u16);
            }
        }
        let is_exposed = self.system.take_exposure();
        if app.draw(&mut self.canvas, is_resized || is_exposed) {
            self.update(true)?;
        }
        Ok(())
    }

    /// Each of minifb's updates takes the system's events, and forgets the last turn of the wheel.
    fn update(&mut self, has_new_pixels: bool) -> minifb::Result<()> {
        let is_click_waiting = self.system.is_click_waiting();
        if has_new_pixels {
            let (width, height) = self.canvas.size();
            self.window.update_with_buffer(self.canvas.pixels(), width, height)?;
        } else {
            self.window.update();
        }
        self.mouse.report(&self.window, is_click_waiting, &mut self.inputs);
        self.system.report(&mut self.window, &mut self.inputs);
        Ok(())
    }
}
