//! What an option or an input adds to `run`.

use crate::{Bench, Comparison, print_heading};

const FILES: [(&str, &str); 7] = [
    (
        "keys.bas",
        "10 LET n=0\n20 LET n=n+1: LET k$=INKEY$: IF k$<>\"\" THEN PRINT k$;\n30 GO TO 20",
    ),
    ("keys.txt", "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn\no\np\nq\nr\ns\nt\n"),
    ("beep.bas", "10 FOR i=0 TO 12: BEEP .25,i: NEXT i: GO TO 10"),
    ("play.bas", "10 PLAY \"cdefgabC\",\"O4EFGABcde\",\"O3CEGCEGCE\": GO TO 10"),
    ("scroll.bas", "10 FOR i=1 TO 1e9: POKE 23692,255: PRINT i;\" squared is \";i*i: NEXT i"),
    ("sort.bas", include_str!("../workloads/sort.bas")),
    ("idle.bas", "10 GO TO 10"),
];

/// Each has its name, the plain run's arguments, and the dearer one's.
const ROWS: [(&str, &str, &str); 7] = [
    ("20 lines of input for an INKEY$ loop, against none", "keys.bas", "keys.bas < keys.txt"),
    ("PLAY to a WAV, against BEEP to a WAV", "beep.bas --wav a.wav", "play.bas --wav a.wav"),
    ("`--wav` of BEEP", "beep.bas", "beep.bas --wav a.wav"),
    ("`--wav` of a silent 128K", "idle.bas --model 128", "idle.bas --model 128 --wav a.wav"),
    ("`--gif` of a scrolling screen", "scroll.bas", "scroll.bas --gif a.gif"),
    ("`--profile`", "sort.bas", "sort.bas --profile"),
    ("`--trace`", "sort.bas", "sort.bas --trace"),
];

pub fn compare(bench: &Bench) {
    FILES.into_iter().for_each(|(name, text)| bench.write(name, text));
    print_heading(&["300 Spectrum seconds of `run`", "Takes", "Times the plain run"]);
    let time = |arguments| bench.time(&format!("run --seconds 300 {arguments}"), 0);
    for (name, plain, dearer) in ROWS {
        Comparison::of(|| [plain, dearer].map(time)).print_row(name);
    }
}
