//! From a one-line listing to a PNG of its screen, with every process counted whole.

use crate::{Bench, median, succeeds, timed};
use std::process::Command;

const LISTING: &str = "10 PRINT \"hello\"\n";
/// A tenth of a second, in which the line runs and its report is printed.
const T_STATES: &str = "350000";

pub fn compare(bench: &Bench, rounds: usize) {
    let folder = bench.scratch.path();
    std::fs::write(folder.join("hello.bas"), LISTING).unwrap();
    let run = |program: &std::ffi::OsStr, arguments: &[&str]| {
        succeeds(Command::new(program).args(arguments).current_dir(folder))
    };
    let ours = || run(bench.typein.as_ref(), &["run", "hello.bas", "--screenshot", "ours.png"]);
    let theirs = || {
        run("zmakebas".as_ref(), &["-a", "10", "-o", "hello.tap", "hello.bas"])
            && run("tap2sna.py".as_ref(), &["hello.tap", "hello.z80"])
            && run("trace.py".as_ref(), &["--max-tstates", T_STATES, "hello.z80", "theirs.png"])
    };
    if !(ours() && theirs()) {
        return println!(
            "\nzmakebas or SkoolKit is not installed, so the time to a first PNG is left out."
        );
    }
    let times: Vec<(f64, f64)> =
        (0..3 * rounds).map(|_| (timed(ours).0, timed(theirs).0)).collect();
    let [our_time, their_time] =
        [median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1))]
            .map(|seconds| seconds * 1000.0);
    let ratio = median(times.iter().map(|(ours, theirs)| theirs / ours));
    println!(
        "\nA listing to a PNG: typein {our_time:.1} ms; zmakebas, tap2sna.py and trace.py {their_time:.0} ms; ratio {ratio:.1}"
    );
}
