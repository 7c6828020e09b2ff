//! Times typein beside its peers and beside itself, and prints the tables of `docs/performance.md`.
//!
//! Usage: `make bench`, which builds typein and names it in the variable TYPEIN. Any arguments are the
//! parts to run. GAMES names a folder of tapes or snapshots.

mod editing;
mod emulators;
mod features;
mod first_picture;
mod games;
mod library;
mod peers;
mod scaling;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

pub const ROUNDS: usize = 5;

type Part = (&'static str, fn(&Bench));

const PARTS: [Part; 9] = [
    ("peers", peers::compare),
    ("games", games::compare),
    ("start", first_picture::compare),
    ("models", peers::compare_models),
    ("features", features::compare),
    ("scaling", scaling::compare),
    ("memory", scaling::measure_memory),
    ("editing", editing::measure),
    ("library", library::compare),
];

pub struct Bench {
    typein: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// It runs in the scratch folder, which is typein's data folder too.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.scratch).env("TYPEIN_HOME", self.path("home"));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// `arguments` are parted by spaces, and may end with `< FILE`.
    pub fn typein(&self, arguments: &str) -> Command {
        let (arguments, input) = arguments.split_once(" < ").unwrap_or((arguments, ""));
        let mut command = self.command(&self.typein);
        command.args(arguments.split_whitespace());
        if !input.is_empty() {
            command.stdin(File::open(self.path(input)).unwrap());
        }
        command
    }

    /// The seconds that typein takes, as a whole process, to end with this status.
    pub fn time(&self, arguments: &str, status: i32) -> f64 {
        let (seconds, ending) = timed(|| self.typein(arguments).status().unwrap());
        assert_eq!(ending.code(), Some(status), "typein {arguments}");
        seconds
    }
}

pub fn succeeds(command: &mut Command) -> bool {
    command.status().as_ref().is_ok_and(ExitStatus::success)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Medians, of two jobs that take turns.
pub struct Comparison {
    pub seconds: [f64; 2],
    /// How many times as long the second takes.
    pub ratio: f64,
}

impl Comparison {
    /// `round` gives the seconds of each job.
    pub fn of(mut round: impl FnMut() -> [f64; 2]) -> Self {
        let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
        Self {
            seconds: [0, 1].map(|job| median(rounds.iter().map(|round| round[job]))),
            ratio: median(rounds.iter().map(|[first, second]| second / first)),
        }
    }

    /// The second job's time, and the ratio.
    pub fn print_row(&self, name: &str) {
        println!("| {name} | {:.0} ms | {:.1} |", self.seconds[1] * 1000.0, self.ratio);
    }
}

pub fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn main() {
    let typein = std::env::var_os("TYPEIN").expect("TYPEIN names the program to time");
    let bench = Bench { typein: typein.into(), scratch: tempfile::tempdir().unwrap() };
    // Cargo adds `--bench`.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|name| name != "--bench").collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no part `{unknown}`. The parts are: {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            part(&bench);
        }
    }
}
