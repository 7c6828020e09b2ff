//! From a one-line listing to a PNG of its screen, with every process counted whole.

use crate::{Bench, Comparison, median, print_heading, succeeds, timed};

/// A tenth of a second is enough for the line to run, and for its report to be printed.
const PEERS: [(&str, &str); 3] = [
    ("zmakebas", "-a 10 -o hello.tap hello.bas"),
    ("tap2sna.py", "hello.tap hello.z80"),
    ("trace.py", "--max-tstates 350000 hello.z80 theirs.png"),
];

pub fn compare(bench: &Bench) {
    bench.write("hello.bas", "10 PRINT \"hello\"\n");
    let ours = || bench.time("run hello.bas --screenshot ours.png", 0);
    let theirs = || {
        PEERS
            .iter()
            .all(|(program, arguments)| succeeds(bench.command(program).args(arguments.split(' '))))
    };
    print_heading(&["From a one-line listing to a PNG", "Takes", "Times as long as typein"]);
    println!("| `typein run` | {:.1} ms | |", median((0..25).map(|_| ours())) * 1000.0);
    let name = "zmakebas, `tap2sna.py` and `trace.py`";
    match theirs() {
        true => Comparison::of(|| [ours(), timed(theirs).0]).print_row(name),
        false => println!("| {name} | not installed | |"),
    }
}
