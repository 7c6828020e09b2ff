//! Each command on an input, and on ten times as much. It should take about ten times as long, or less.

use crate::{Bench, Comparison, print_heading, succeeds};
use std::io::Write;
use typein::formats::block::{DATA_FLAG, framed};
use typein::formats::header::Header;
use typein::formats::tap;

/// Writes an input of this size, and gives typein's arguments.
type Job = fn(&Bench, usize) -> String;

/// Each has its name, the smaller size, the exit status and the job.
const ROWS: [(&str, usize, i32, Job); 17] = [
    ("`check`, 800 lines", 80, 0, |bench, size| format!("check {}", listing(bench, size, CODE))),
    ("`check --typos`, 800 lines", 80, 0, |bench, size| {
        format!("check --typos {}", listing(bench, size, CODE))
    }),
    ("`build`, 800 lines", 80, 0, |bench, size| {
        format!("build -o - {}", listing(bench, size, CODE))
    }),
    ("`renumber`, 800 lines", 80, 0, |bench, size| {
        format!("renumber {}", listing(bench, size, CODE))
    }),
    ("`convert`, 500 lines", 50, 0, |bench, size| {
        format!("convert {}", listing(bench, size, MICROSOFT))
    }),
    ("`check`, 1 MB of misspelt keywords", 5000, 1, |bench, size| {
        format!("check {}", listing(bench, size, " PRNIT a+;b: CLS"))
    }),
    ("`check`, 1 MB of misprinted numbers", 5000, 1, |bench, size| {
        format!("check {}", listing(bench, size, "O PRINT a: CLS"))
    }),
    ("`check`, 500 files", 50, 0, |bench, size| {
        format!("check{}", format!(" {}", listing(bench, 10, CODE)).repeat(size))
    }),
    ("`list --program all`, 5,000 programs", 500, 0, |bench, size| {
        format!("list --program all {}", programs(bench, size))
    }),
    ("`info`, 5,000 programs", 500, 0, |bench, size| format!("info {}", programs(bench, size))),
    ("`info`, a loader and 300 files", 30, 0, |bench, size| {
        format!("info {}", loader(bench, size, 100))
    }),
    ("`info`, a WAV of 12 minutes", 10, 0, |bench, size| {
        format!("info {}", recording(bench, size))
    }),
    ("`info`, 500 snapshots", 50, 0, |bench, size| {
        bench.time(&format!("run {} --save a.szx", listing(bench, 10, CODE)), 0);
        format!("info{}", " a.szx".repeat(size))
    }),
    ("`run --real-tape`, 40,000 bytes", 4000, 0, |bench, size| {
        format!("run --real-tape --model 48 {}", loader(bench, 1, size))
    }),
    ("`run`, 2,000 answers", 200, 0, |bench, size| {
        bench.write(&format!("{size}.txt"), "12\n".repeat(size));
        format!("run {} < {size}.txt", repeated(bench, size, "INPUT a"))
    }),
    ("`run`, 50 printouts", 5, 0, |bench, size| {
        format!("run --printer paper {}", repeated(bench, size, "COPY"))
    }),
    ("`read`, 10 pages", 1, 0, |bench, size| {
        bench.write("page.jpg", include_bytes!("../../tests/fixtures/pictures/page.jpg"));
        format!("read{}", " page.jpg".repeat(size))
    }),
];

/// `@` stands for the line's own number.
const CODE: &str = " LET a=RND: IF a<.1 THEN GO TO @";
const MICROSOFT: &str = " A=RND(1):IF A<.1 THEN @ ELSE A$=MID$(A$,2)";

fn written(bench: &Bench, name: String, bytes: impl AsRef<[u8]>) -> String {
    bench.write(&name, bytes);
    name
}

fn listing(bench: &Bench, lines: usize, code: &str) -> String {
    let line = |index: usize| format!("@{code}\n").replace('@', &(index % 999 + 1).to_string());
    written(bench, format!("{lines}.bas"), (0..lines).map(line).collect::<String>())
}

fn repeated(bench: &Bench, count: usize, statement: &str) -> String {
    written(bench, format!("{count}.bas"), format!("10 FOR i=1 TO {count}: {statement}: NEXT i"))
}

/// A tape with a program that starts by itself.
fn built(bench: &Bench, listing: &str) -> Vec<u8> {
    bench.time(&format!("build -a 1 -o built.tap {listing}"), 0);
    std::fs::read(bench.path("built.tap")).unwrap()
}

fn programs(bench: &Bench, count: usize) -> String {
    written(bench, format!("{count}.tap"), built(bench, &listing(bench, 3, CODE)).repeat(count))
}

/// A program that loads so many files of code, and then those files.
fn loader(bench: &Bench, files: usize, bytes: usize) -> String {
    let data: Vec<u8> = (0..bytes).map(|index| index as u8).collect();
    let file = tap::write(&Header::of_code(b"code", bytes as u16, 24_500).blocks(&data));
    let program = built(bench, &repeated(bench, files, "POKE 23692,255: LOAD \"\"CODE "));
    written(bench, format!("{files}-{bytes}.tap"), [program, file.repeat(files)].concat())
}

/// A program, and then blocks that play for about seven seconds each.
fn recording(bench: &Bench, blocks: usize) -> String {
    let block = tap::write(&[framed(DATA_FLAG, &[0x55; 700])]);
    bench.write("a.tap", [built(bench, &listing(bench, 3, CODE)), block.repeat(blocks)].concat());
    bench.time(&format!("build -o {blocks}.wav a.tap"), 0);
    format!("{blocks}.wav")
}

pub fn compare(bench: &Bench) {
    print_heading(&["Command and input", "Takes", "Times as long as a tenth of that input"]);
    for (name, size, status, job) in ROWS {
        let jobs = [size, 10 * size].map(|size| job(bench, size));
        Comparison::of(|| jobs.each_ref().map(|job| bench.time(job, status))).print_row(name);
    }
}

pub fn measure_memory(bench: &Bench) {
    let peak = |arguments: &str| -> Option<f64> {
        let mut command = bench.command("/usr/bin/time");
        command.args(["-f", "%M", "-o", "peak.txt"]).arg(&bench.typein).args(arguments.split(' '));
        let kibibytes =
            succeeds(&mut command).then(|| std::fs::read_to_string(bench.path("peak.txt")))?;
        Some(kibibytes.ok()?.trim().parse::<f64>().ok()? / 1024.0)
    };
    if peak("--version").is_none() {
        return println!("\nGNU time is not installed, so memory is left out.");
    }
    print_heading(&["Command and input", "Peak memory", "With a tenth of that input"]);
    let print_row = |name: &str, size: usize, job: &dyn Fn(usize) -> String| {
        let [large, small] = [10 * size, size].map(|size| peak(&job(size)).unwrap());
        println!("| {name} | {large:.0} MiB | {small:.0} MiB |");
    };
    for statement in ["BEEP .1,0", "PRINT 1", "LPRINT 1"] {
        print_row(&format!("`run --wav`, 2,000 s of `{statement}`"), 200, &|seconds| {
            let listing = repeated(bench, usize::MAX, statement);
            format!("run {listing} --printer paper --wav a.wav --seconds {seconds}")
        });
    }
    print_row("`info`, a WAV of 12 minutes", 10, &|size| {
        format!("info {}", recording(bench, size))
    });
    print_row("`info`, a WAV of 510 MiB that is nearly all silence", 51, &|mebibytes| {
        format!("info {}", padded(bench, &recording(bench, 1), mebibytes))
    });
}

/// Makes a WAV this long. A length of 0 in its header means that it goes on to the end.
fn padded(bench: &Bench, name: &str, mebibytes: usize) -> String {
    const DATA_LENGTH: std::ops::Range<usize> = 40..44;
    let mut bytes = std::fs::read(bench.path(name)).unwrap();
    bytes[DATA_LENGTH].fill(0);
    let mut file = std::fs::File::create(bench.path("padded.wav")).unwrap();
    file.write_all(&bytes).unwrap();
    file.set_len((mebibytes as u64) << 20).unwrap();
    "padded.wav".into()
}
