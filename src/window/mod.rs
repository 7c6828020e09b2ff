//! The window. Only this file, `mouse`, `speaker` and `desktop` touch devices; the rest runs without any.

mod actions;
mod app;
pub mod audio;
mod desktop;
mod input;
mod keyboard;
mod mouse;
pub mod overlay;
mod pace;
mod paste;
mod speaker;
mod states;
mod watch;

pub use actions::Action;
pub use app::App;
pub use desktop::Desktop;
pub use input::Input;
pub use minifb::Key;

use crate::host::{Failure, Launcher, Status, console};
use crate::runner::{Software, Speed};
use crate::spectrum::picture::{HEIGHT, WIDTH};
use crate::spectrum::timing::TStates;
use minifb::{ScaleMode, Window, WindowOptions};
use overlay::Canvas;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const STARTING_SCALE: usize = 3;
/// Time lost beyond this is not made up.
const LONGEST_LAG: Duration = Duration::from_millis(100);
/// minifb does not say when a covered window is uncovered, which happens mostly without the focus.
const UNFOCUSED_REPAINT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Options {
    pub program: Option<PathBuf>,
    pub speed: Option<Speed>,
    pub watch: bool,
    pub mute: bool,
    pub shows_variables: bool,
}

/// Gives back what was to be run.
pub struct NoDisplay(pub Box<Software>);

pub fn open(launcher: &Launcher, options: Options) -> Result<Result<Status, NoDisplay>, Failure> {
    // While a file is watched, its mistakes can be put right with the window open.
    let is_watchable = |failure: &Failure| {
        options.watch
            && (failure.detail.is_some()
                || options.program.as_ref().is_some_and(|path| path.is_file()))
    };
    let (software, failure) = match launcher.open(options.program.as_deref()) {
        Err(failure) if is_watchable(&failure) => (Software::Nothing, Some(failure)),
        other => (other?, None),
    };
    let style = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let Ok(mut window) =
        Window::new("typein", WIDTH * STARTING_SCALE, HEIGHT * STARTING_SCALE, style)
    else {
        return failure.map_or(Ok(Err(NoDisplay(software.into()))), Err);
    };
    window.set_target_fps(0);
    console::catch_interrupts();
    let mut app =
        App::new(launcher.clone(), &options, software, Box::new(desktop::Real::default()))?;
    failure.inspect(|failure| app.show_errors(failure));
    let shown = show(&mut window, &mut app);
    let status = app.close(options.shows_variables);
    shown.map(|()| Ok(status))
}

fn show(window: &mut Window, app: &mut App) -> Result<(), Failure> {
    let keys = input::KeyQueue::default();
    window.set_input_callback(Box::new(keys.clone()));
    let mut mouse = mouse::Mouse::over(window);
    let mut speaker = speaker::Speaker::open(app);
    let tick = Duration::from_secs_f64(TStates::frames(1).as_seconds());
    let (mut canvas, mut title) = (Canvas::new(0, 0), String::new());
    let (mut due, mut painted_at) = (Instant::now(), Instant::now());
    let (mut was_active, mut has_lost_focus) = (window.is_active(), false);
    while window.is_open() && !app.has_quit() && !console::is_interrupted() {
        let mut inputs = keys.take();
        mouse.report(window, &mut inputs);
        let is_active = window.is_active();
        // Some systems report the focus the wrong way round, so any change counts.
        let focus_changed = is_active != was_active;
        if focus_changed {
            inputs.insert(if is_active { 0 } else { inputs.len() }, Input::FocusChanged);
            has_lost_focus = !is_active;
        }
        was_active = is_active;
        inputs.into_iter().for_each(|input| app.handle(input));

        due = (due + tick).max(Instant::now() - LONGEST_LAG);
        app.tick(&|| Instant::now() + tick / 10 < due);
        speaker.check(app);

        let (width, height) = window.get_size();
        let is_resized = (width, height) != canvas.size();
        if is_resized {
            canvas = Canvas::new(width, height);
        }
        let is_stale = is_resized
            || focus_changed
            || has_lost_focus && painted_at.elapsed() > UNFOCUSED_REPAINT;
        if app.draw(&mut canvas, is_stale) && width * height > 0 {
            window
                .update_with_buffer(canvas.pixels(), width, height)
                .map_err(|error| Failure::trouble(format!("cannot draw the window: {error}")))?;
            painted_at = Instant::now();
        } else {
            window.update();
        }
        if title != app.title() {
            title = app.title();
            window.set_title(&title);
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        // Keys that came during the sleep count in the very next frame.
        window.update();
    }
    Ok(())
}
