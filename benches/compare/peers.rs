//! The workloads, on typein and its peers, and on each of typein's models.

use crate::emulators::Emulator;
use crate::{Bench, Comparison, print_heading, succeeds};
use std::path::{Path, PathBuf};
use typein::spectrum::timing::TStates;

/// The first figure has the longer run, so that the start of a process counts for little in it.
const LONG_RUN: u64 = 10_000;
const SHORT_RUN: u64 = 4000;
const BASIC: [&str; 5] = ["float", "strings", "screen", "sort", "mandelbrot"];

fn workload(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("workloads").join(name).with_extension(extension)
}

/// A snapshot of the workload, once it is under way.
fn started(bench: &Bench, name: &str, model: &str) -> PathBuf {
    let snapshot = format!("{name}-{model}.z80");
    let arguments = format!("run --model {model} --seed 0 --seconds 5 --save {snapshot}");
    assert!(succeeds(bench.typein(&arguments).arg(workload(name, "bas"))), "{name} does not run");
    bench.path(&snapshot)
}

/// Both must reach the same count.
fn race(bench: &Bench, snapshot: &Path, frames: u64, pair: [Emulator; 2]) -> Comparison {
    Comparison::of(|| {
        let [ours, theirs] = pair.map(|emulator| emulator.run(bench, snapshot, frames));
        assert_eq!(ours.count(), theirs.count(), "{pair:?} disagree on {}", snapshot.display());
        [ours.seconds, theirs.seconds]
    })
}

pub fn compare(bench: &Bench) {
    use Emulator::*;
    let has_skoolkit = succeeds(bench.command("trace.py").arg("--version"));
    print_heading(&[
        "Workload",
        "`typein run`, times true speed",
        "Times spectrusty",
        "Both drawing every frame",
        "Both on the 128K",
        "Times SkoolKit",
    ]);
    for name in BASIC.into_iter().chain(["machine-code"]) {
        let stored = Some(workload(name, "z80")).filter(|path| path.exists());
        let snapshot = stored.unwrap_or_else(|| started(bench, name, "48"));
        let plain = race(bench, &snapshot, LONG_RUN, [TypeinRun, Spectrusty]);
        let speed = TStates::frames(LONG_RUN).as_seconds() / plain.seconds[0];
        let drawing = race(bench, &snapshot, SHORT_RUN, [TypeinDrawing, SpectrustyDrawing]);
        let on_128k = race(bench, &started(bench, name, "128"), SHORT_RUN, [TypeinRun, Spectrusty]);
        let skoolkit =
            has_skoolkit.then(|| race(bench, &snapshot, SHORT_RUN, [TypeinRun, SkoolKit]).ratio);
        println!(
            "| `{name}` | {speed:.0} | {:.1} | {:.1} | {:.1} | {} |",
            plain.ratio,
            drawing.ratio,
            on_128k.ratio,
            skoolkit.map_or("not installed".into(), |ratio| format!("{ratio:.1}"))
        );
    }
}

pub fn compare_models(bench: &Bench) {
    print_heading(&["Workload", "The 128K, times as long as the 48K", "The Pentagon"]);
    for name in BASIC {
        bench.write("workload.bas", std::fs::read(workload(name, "bas")).unwrap());
        let time =
            |model| bench.time(&format!("run workload.bas --seconds 200 --model {model}"), 0);
        let [large, pentagon] =
            ["128", "pentagon"].map(|model| Comparison::of(|| ["48", model].map(time)).ratio);
        println!("| `{name}` | {large:.2} | {pentagon:.2} |");
    }
}
