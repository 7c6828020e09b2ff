//! Times typein beside its peers, turn by turn, and prints the median ratios.
//!
//! Usage: `make bench`, which builds typein and names it in the variable TYPEIN.

mod editing;
mod emulators;
mod start_up;

use emulators::{Emulator, FRAMES};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use typein::spectrum::timing::TStates;

const ROUNDS: usize = 7;

pub struct Bench {
    pub typein: PathBuf,
    pub scratch: tempfile::TempDir,
}

/// Runs a command to its end, and says whether it could.
pub fn succeeds(command: &mut Command) -> bool {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints one row for each pair of typein and a peer.
fn compare(bench: &Bench, snapshot: &Path, pairs: &[(Emulator, Emulator)]) {
    let name = snapshot.file_stem().unwrap().to_string_lossy();
    for &(ours, peer) in pairs {
        let round = |_| {
            let [(our_time, our_count), (peer_time, peer_count)] =
                [ours, peer].map(|emulator| emulator.run(bench, snapshot));
            assert_eq!(our_count, peer_count, "{peer} and {ours} disagree on {name}");
            (our_time, peer_time, our_count)
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let speed = |seconds: f64| TStates::frames(FRAMES).as_seconds() / seconds;
        let our_speed = median(rounds.iter().map(|round| speed(round.0)));
        let peer_speed = median(rounds.iter().map(|round| speed(round.1)));
        let (ratio, count) = (median(rounds.iter().map(|round| round.1 / round.0)), rounds[0].2);
        println!(
            "{name:15}{count:6}  {ours:16}{our_speed:5.0}x  {peer:20}{peer_speed:5.0}x {ratio:6.2}"
        );
    }
}

fn main() {
    let typein = std::env::var_os("TYPEIN").expect("TYPEIN names the program to time").into();
    let bench = Bench { typein, scratch: tempfile::tempdir().unwrap() };
    editing::measure(&bench);
    let workloads = Path::new(env!("CARGO_MANIFEST_DIR")).join("workloads");
    let started = |name: &str, model: &str| {
        let snapshot = bench.scratch.path().join(format!("{name}-{model}.z80"));
        let mut make = Command::new(&bench.typein);
        make.arg("run").arg(workloads.join(name).with_extension("bas"));
        make.args(["--model", model, "--seed", "0", "--seconds", "5", "--save"]).arg(&snapshot);
        assert!(succeeds(&mut make), "typein does not run");
        snapshot
    };

    let mut pairs = vec![
        (Emulator::TypeinRun, Emulator::Spectrusty),
        (Emulator::TypeinDrawing, Emulator::SpectrustyDrawing),
    ];
    if succeeds(Command::new("trace.py").arg("--version")) {
        pairs.push((Emulator::TypeinRun, Emulator::SkoolKit));
    } else {
        println!("SkoolKit is not installed (pip install skoolkit), so it is left out.");
    }
    println!("{FRAMES} frames, as multiples of true speed; medians of {ROUNDS} rounds\n");
    println!("{:15}{:>6}  {:24}{:27}{:>6}", "workload", "count", "ours", "peer", "ratio");
    for name in ["float.z80", "strings.z80", "screen.z80"] {
        compare(&bench, &workloads.join(name), &pairs);
    }
    for name in ["sort", "mandelbrot", "machine-code"] {
        compare(&bench, &started(name, "48"), &pairs);
    }
    for name in ["float", "strings", "screen", "sort", "mandelbrot"] {
        compare(&bench, &started(name, "128"), &pairs[..1]);
    }
    start_up::compare(&bench, ROUNDS);
}
