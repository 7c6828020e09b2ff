//! The same jobs through the library and through `typein run`.

use crate::{Bench, Comparison, print_heading, timed};
use std::hint::black_box;
use typein::{Settings, Spectrum};

const SECONDS: f64 = 300.0;

type Job = fn(&mut Spectrum);

/// Each has its name, its listing, the arguments of `run`, and the same work in the library.
const ROWS: [(&str, &str, &str, Job); 5] = [
    ("One line, to a PNG", "10 PRINT 1", "--screenshot a.png", |spectrum| {
        spectrum.run();
        black_box(spectrum.screenshot_png());
    }),
    ("300 s of `sort`", include_str!("../workloads/sort.bas"), "--seconds 300", |spectrum| {
        spectrum.run_for(SECONDS);
    }),
    (
        "300 s of PLAY, as sound",
        "10 PLAY \"cdefg\": GO TO 10",
        "--seconds 300 --wav a.wav",
        |spectrum| {
            spectrum.record_sound(44_100);
            spectrum.run_for(SECONDS);
            black_box(spectrum.take_sound());
        },
    ),
    ("2,000 answers", "10 FOR i=1 TO 2000: INPUT a: NEXT i", "< answers.txt", |spectrum| {
        (0..2000).for_each(|_| spectrum.type_line("12"));
        spectrum.run();
    }),
    ("50 printouts", "10 FOR i=1 TO 50: COPY: NEXT i", "--printer paper", |spectrum| {
        spectrum.run();
        assert_eq!(spectrum.take_printouts().len(), 50);
    }),
];

pub fn compare(bench: &Bench) {
    bench.write("answers.txt", "12\n".repeat(2000));
    print_heading(&["Through the library", "Takes", "Times as long as `typein run`"]);
    for (name, listing, arguments, job) in ROWS {
        bench.write("job.bas", listing);
        let open = || Spectrum::open("job.bas", listing.as_bytes(), &Settings::default()).unwrap();
        let round =
            || [bench.time(&format!("run job.bas {arguments}"), 0), timed(|| job(&mut open())).0];
        Comparison::of(round).print_row(name);
    }
}
