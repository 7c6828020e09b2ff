//! Every way of putting a program on a tape.

use super::{hello, read};
use crate::support::signals::*;
use crate::support::{Desk, Spectrum, assert_contains, listing};
use typein::formats::block::framed;
use typein::formats::header::Header;
use typein::{Settings, Software};

fn loaded(image: &[u8], real_tape: bool) -> Spectrum {
    let reading = read(image).unwrap();
    assert!(reading.damage.is_empty(), "{:?}", reading.damage);
    Spectrum::with(
        Software::Tape(reading.tape.into()),
        &Settings { real_tape, ..Settings::default() },
    )
    .until_it_ends()
}

/// Both at once, where that can be done, and through EAR.
#[track_caller]
fn assert_loads(image: &[u8]) {
    for real_tape in [false, true] {
        let spectrum = loaded(image, real_tape);
        assert!(spectrum.text.ends_with("loaded\n"), "{}{}", spectrum.text, spectrum.report());
    }
}

fn tzx_of(block: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    tzx(&hello().map(|bytes| block(&bytes)))
}

fn code_file(name: &str, address: u16, bytes: &[u8]) -> [Vec<u8>; 2] {
    let header = Header::of_program(name.as_bytes(), bytes.len() as u16, 0x8000, Some(address));
    Header { file_type: 3, ..header }.blocks(bytes)
}

#[test]
fn a_standard_tape_loads_at_once_or_in_its_own_time() {
    let seconds = [false, true].map(|real_tape| loaded(&tap(&hello()), real_tape).elapsed());
    assert!(seconds[0] < 0.5 && (8.0..9.0).contains(&seconds[1]), "{seconds:?}");
    assert_loads(&tap(&hello()));
}

#[test]
fn tzx_standard_and_turbo_blocks() {
    assert_loads(&tzx_of(standard_block));
    assert_loads(&tzx_of(|bytes| turbo_block([800, 1600], bytes)));
}

#[test]
fn tzx_tones_pulses_loops_and_pure_data() {
    assert_loads(&tzx_of(|bytes| {
        let tone = [
            tzx_block(0x24, &[&words(&[32])]),
            tzx_block(0x12, &[&words(&[PILOT, 101])]),
            vec![0x25],
        ];
        let sync = tzx_block(0x13, &[&[2], &words(&SYNC)]);
        let data = tzx_block(0x14, &[&words(&BITS), &[8], &words(&[0]), &counted(3, bytes)]);
        [tone.concat(), sync, data, tzx_block(0x20, &[&words(&[1000])])].concat()
    }));
}

#[test]
fn tzx_direct_recording() {
    const SAMPLE: usize = 79;
    assert_loads(&tzx_of(|bytes| {
        let runs = pulses(bytes).into_iter().enumerate();
        let levels: Vec<u8> =
            runs.flat_map(|(index, pulse)| vec![index as u8 % 2; pulse / SAMPLE]).collect();
        let packed: Vec<u8> = levels
            .chunks_exact(8)
            .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
            .collect();
        tzx_block(0x15, &[&words(&[SAMPLE as u16, 100]), &[8], &counted(3, &packed)])
    }));
}

#[test]
fn tzx_generalized_data() {
    assert_loads(&tzx_of(|bytes| {
        let symbol = |pulses: [u16; 2]| [vec![0], words(&pulses)].concat();
        let shapes =
            [words(&[1000]), number(2, 4), vec![2, 2], number(bytes.len() * 8, 4), vec![2, 2]];
        let leader =
            [symbol([PILOT, 0]), symbol(SYNC), vec![0], words(&[PILOT_COUNT]), vec![1, 1, 0]];
        let data = [symbol([BITS[0]; 2]), symbol([BITS[1]; 2]), bytes.into()];
        tzx_block(0x19, &[&counted(4, &[shapes.concat(), leader.concat(), data.concat()].concat())])
    }));
}

#[test]
fn csw_of_both_versions_and_inside_a_tzx() {
    let runs = csw_runs(&hello());
    assert_loads(
        &[&b"Compressed Square Wave\x1A\x01\x01"[..], &words(&[44_100]), &[1, 0, 0, 0, 0], &runs]
            .concat(),
    );
    assert_loads(&csw_2(&runs));
    let body = [words(&[0]), number(44_100, 3), vec![2], number(runs.len(), 4), deflated(&runs)];
    assert_loads(&tzx(&[tzx_block(0x18, &[&counted(4, &body.concat())])]));
}

#[test]
fn pzx_blocks() {
    assert_loads(&pzx(&hello()));
}

#[test]
fn tzx_jumps_calls_and_choices_set_the_order() {
    let [header, data] = hello().map(|bytes| standard_block(&bytes));
    let [decoy, _] = saved_program("decoy", "10 STOP").map(|bytes| standard_block(&bytes));
    let jump = |offset: i16| tzx_block(0x23, &[&offset.to_le_bytes()]);
    let choices = [vec![2], words(&[1]), counted(1, b"128K"), words(&[2]), counted(1, b"48K")];
    let (select, calls) = (
        tzx_block(0x28, &[&counted(2, &choices.concat())]),
        tzx_block(0x26, &[&words(&[2, 4, 2])]),
    );
    assert_loads(&tzx(&[
        select,
        decoy.clone(),
        calls,
        jump(6),
        data,
        vec![0x27],
        header,
        vec![0x27],
        decoy,
    ]));
}

#[test]
fn tzx_blocks_that_only_describe_the_tape_are_passed_over() {
    let descriptions = [
        tzx_block(0x21, &[&counted(1, b"group")]),
        vec![0x22],
        tzx_block(0x30, &[&counted(1, b"text")]),
        tzx_block(0x31, &[&[5], &counted(1, b"message")]),
        tzx_block(0x32, &[&counted(2, b"\x01\x00\x01T")]),
        tzx_block(0x33, &[&[1, 0, 1, 0]]),
        tzx_block(0x35, &[b"POKEs           ", &counted(4, b"x")]),
        tzx_block(0x2B, &[&counted(4, &[1])]),
        tzx_block(0x2A, &[&counted(4, &[])]),
        tzx_block(0x5A, &[b"XTape!\x1A\x01\x14"]),
    ];
    assert_loads(&tzx_of(|bytes| [descriptions.concat(), standard_block(bytes)].concat()));
}

/// The loader is a copy of the ROM's at 60000, with its calls moved and its timing halved.
const CUSTOM_LOADER: &str = "
    10 CLEAR 59999: LET moved=60000-1366: FOR a=1366 TO 1540: POKE a+moved,PEEK a: NEXT a
    20 FOR a=60000 TO 60172: LET t=PEEK (a+1)+256*PEEK (a+2)
    30 IF (PEEK a=205 OR PEEK a=210) AND t>1366 AND t<1540 THEN RANDOMIZE t+moved: POKE a+1,PEEK 23670: POKE a+2,PEEK 23671
    40 NEXT a: POKE 1487+moved,189
    50 FOR a=61000 TO 61012: READ b: POKE a,b: NEXT a
    60 DATA 221,33,48,242,17,5,0,62,255,55,195,96,234
    70 FOR n=1 TO 2: RANDOMIZE USR 61000: FOR a=62000 TO 62004: PRINT CHR$ PEEK a;: NEXT a: PAUSE 1000: NEXT n";

#[test]
fn the_tape_starts_and_stops_by_itself_for_a_custom_loader() {
    let basic = saved_program("game", CUSTOM_LOADER).map(|bytes| standard_block(&bytes));
    let levels = [b"first", b"later"].map(|level| turbo_block([500, 1150], &framed(0xFF, level)));
    let spectrum = loaded(&tzx(&[basic, levels].concat()), false);
    assert_contains(&spectrum.text, "firstlater");
}

#[test]
fn a_program_with_a_start_line_starts_there_and_loads_its_code() {
    let mut program = listing("10 STOP\n20 LOAD \"data\" CODE: PRINT PEEK 40001").program;
    program.autostart = Some(20);
    let (header, data) = program.saved_as(b"game");
    let image = tap(&[
        header.blocks(&data),
        code_file("other", 40_000, &[0, 0]),
        code_file("data", 40_000, &[1, 2]),
    ]
    .concat());
    assert!(loaded(&image, false).text.ends_with("2\n"));
}

#[test]
fn a_tape_beside_a_program_gives_it_its_code() {
    let desk = Desk::new()
        .with("game.bas", "10 LOAD \"\" CODE: PRINT PEEK 40000")
        .with("code.tap", tap(&code_file("c", 40_000, &[77])));
    assert!(desk.run("typein run game.bas --tape code.tap").succeeds().text().ends_with("77\n"));
    desk.run("typein run game.bas").ends_with(2).says("--tape FILE");
    desk.run("typein build -o game.tap game.bas").succeeds();
    assert!(desk.run("typein run game.tap --tape code.tap").succeeds().text().ends_with("77\n"));
}

#[test]
fn files_open_in_any_case_and_inside_a_zip() {
    let image = tap(&hello());
    let desk = Desk::new()
        .with("GAME.TAP", &image)
        .with("game.Zip", zip(&[("readme.txt", b"hi"), ("../up/Game.Tap", &image)]));
    for name in ["GAME.TAP", "game.Zip"] {
        assert_contains(&desk.run(&format!("typein run {name}")).succeeds().text(), "loaded\n");
    }
    assert_eq!(desk.names_in(""), ["GAME.TAP", "game.Zip"]);
}

#[test]
fn a_screen_is_shown() {
    let desk = Desk::new().with("draw.bas", "10 PRINT AT 5,5;\"picture\"");
    desk.run("typein run draw.bas --screenshot one.scr").succeeds();
    desk.run("typein run one.scr --seconds 1 --screenshot two.scr").succeeds();
    assert!(desk.read("one.scr") == desk.read("two.scr"));
}
