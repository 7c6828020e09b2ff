//! The real program in a real window, on a display of its own. Needs Xvfb and xdotool.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only so that a broken run ends.
const PATIENCE: Duration = Duration::from_secs(120);

/// Stops the process when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Display {
    desk: Desk,
    name: String,
    _server: Running,
}

struct Window<'a> {
    display: &'a Display,
    program: Running,
    messages: Receiver<String>,
}

impl Display {
    fn new(desk: Desk) -> Self {
        let server = desk.command("Xvfb -displayfd 1 -noreset -screen 0 1024x768x24").spawn();
        let (mut server, mut number) =
            (Running(server.expect("Xvfb is missing; `make test` installs it")), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { desk, name: format!(":{}", number.trim()), _server: server }
    }

    fn xdotool(&self, arguments: &[&str]) -> Outcome {
        let output = self
            .desk
            .command("timeout 120 xdotool")
            .args(arguments)
            .env("DISPLAY", &self.name)
            .output();
        Outcome::from(output.unwrap()).succeeds()
    }

    /// The input method that it names is not running, which must do no harm.
    fn open(&self, line: &str) -> Window<'_> {
        let mut command = self.desk.command(line);
        let mut program = Running(
            command.env("DISPLAY", &self.name).env("XMODIFIERS", "@im=ibus").spawn().unwrap(),
        );
        let (lines, (sender, messages)) =
            (BufReader::new(program.0.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        self.xdotool(&[
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            "typein",
            "windowfocus",
            "--sync",
        ]);
        Window { display: self, program, messages }
    }
}

impl Window<'_> {
    fn type_text(&self, text: &str) -> &Self {
        self.display.xdotool(&["type", text]);
        self
    }

    fn press(&self, key: &str) -> &Self {
        self.display.xdotool(&["key", key]);
        self
    }

    #[track_caller]
    fn line_with(&self, words: &str) -> String {
        let mut messages = std::iter::from_fn(|| self.messages.recv_timeout(PATIENCE).ok());
        messages
            .find(|line| line.contains(words))
            .unwrap_or_else(|| panic!("it never said `{words}`"))
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        self.line_with(words);
        self
    }

    fn quit_by_the_menu(mut self) {
        self.press("F2").press("End").press("Return");
        assert!(self.program.0.wait().unwrap().success());
    }
}

#[test]
fn battleships_is_played_from_typed_keys_to_its_png() {
    let display = Display::new(Desk::new());
    let window = display.open("typein battleships --seed 1 --speed max --mute");
    window
        .type_text(&fixture_text("battleships/seed-1.input").to_lowercase())
        .says("battleships-001.png");
    assert!(dots_in(&display.desk.read("battleships-001.png")) == reference_printout(1));
}

#[test]
fn a_program_typed_in_words_is_there_after_a_restart() {
    let display = Display::new(Desk::new());
    let window = display.open("typein --mute");
    window.press("F3").type_text("10 border 2: stop\nrun\n").says("9 STOP statement, 10:2");
    window.quit_by_the_menu();
    let window = display.open("typein --resume --mute");
    window
        .type_text("r\n")
        .says("9 STOP statement, 10:2")
        .press("F12")
        .says("typein-screen-001.png");
    assert_eq!(read_png(&display.desk.read("typein-screen-001.png")).1[0], [0xD7, 0, 0]);
}

#[test]
fn the_briefest_click_counts_once() {
    let display = Display::new(
        Desk::new().with("a.bas", "10 INPUT LINE a$: GO TO 100*LEN a$\n200 STOP\n300 STOP"),
    );
    let window = display.open("typein a.bas --mute");
    // By the second screenshot, the help page has been drawn.
    window.press("F1").press("F12").says("screenshot").press("F12").says("screenshot");
    display.xdotool(&[
        "getwindowfocus",
        "mousemove",
        "--window",
        "%1",
        "20",
        "460",
        "click",
        "--repeat",
        "3",
        "1",
    ]);
    window.press("Return").says("9 STOP statement, 300:1");
}

#[test]
fn a_watched_listing_runs_at_each_save() {
    let display = Display::new(Desk::new().with("a.bas", "10 STOP"));
    let window = display.open("typein a.bas --watch --mute");
    window.says("9 STOP statement, 10:1");
    display.desk.write("a.bas", "20 STPO\n");
    window.says("a.bas:1:4");
    display.desk.write("a.bas", "30 STOP");
    window.says("9 STOP statement, 30:1");
}

/// X11's key codes, which go by position.
mod code {
    pub const TWO: &str = "11";
    pub const Q: &str = "24";
    pub const Y: &str = "29";
    pub const SHIFT: &str = "50";
}

#[test]
fn each_layout_types_and_holds_its_keys() {
    // It stops at line 100 only if the text is right, and then the 2 is held for half a second.
    const CHECKING: &str = "10 INPUT LINE a$: IF a$<>\"TEXT\" THEN STOP\n20 IF IN 63486<>189 THEN GO TO 20\n30 FOR i=1 TO 25: IF IN 63486=189 THEN NEXT i: GO TO 100\n40 STOP\n100 STOP";
    let display = Display::new(Desk::new());
    for (layout, text) in [
        ("us", "qy2@"),
        ("gb", "qy2\"\""),
        ("de", "qz2\"\""),
        ("fr", "ay22"),
        ("cz", "qz22"),
        ("ru", "qy2\"\""),
    ] {
        let chosen =
            display.desk.command(&format!("setxkbmap -display {} {layout}", display.name)).output();
        Outcome::from(chosen.expect("setxkbmap is missing; `make test` installs it")).succeeds();
        display.desk.write("a.bas", CHECKING.replace("TEXT", text));
        let window = display.open("typein a.bas --mute");
        display.xdotool(&[
            "key",
            code::Q,
            code::Y,
            code::TWO,
            "keydown",
            code::SHIFT,
            "key",
            code::TWO,
            "keyup",
            code::SHIFT,
            "key",
            "Return",
            "keydown",
            code::TWO,
        ]);
        assert_eq!(window.line_with("STOP statement"), "9 STOP statement, 100:1", "{layout}");
        display.xdotool(&["keyup", code::TWO]);
    }
}

#[test]
fn the_window_has_its_scale_and_goes_to_full_screen_and_back() {
    let display = Display::new(Desk::new().with("a.bas", "10 STOP"));
    let window = display.open("typein a.bas --mute --scale 2");
    for size in ["640x480", "1024x768", "640x480"] {
        let geometry = || display.xdotool(&["getwindowfocus", "getwindowgeometry"]).text();
        assert!((0..2000).any(|_| geometry().contains(size)), "{}", geometry());
        window.press("alt+Return");
    }
}
