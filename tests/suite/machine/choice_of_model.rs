//! Evidence that software pages, and snapshots on a model other than their own.

use crate::support::signals::*;
use crate::support::*;
use typein::formats::block::framed;
use typein::formats::header::Header;
use typein::{Model, Settings};

/// The printer's buffer is empty only on a 48K.
const IF_48K: &str = "IF NOT PEEK 23296 THEN";

fn model_for(name: &str, bytes: &[u8]) -> Model {
    typein::Spectrum::open(name, bytes, &Settings::default()).unwrap().machine().model()
}

/// A tape of a program that starts by itself, and these blocks.
fn model_for_loader(text: &str, blocks: &[Vec<u8>]) -> Model {
    let loader = saved_program("loader", &format!("#autostart 1\n{text}"));
    model_for("a.tap", &tap(&[&loader[..], blocks, &[framed(0xFF, &[0])]].concat()))
}

fn poked(address: u16, code: &[u8]) -> String {
    (address..).zip(code).map(|(at, byte)| format!("POKE {at},{byte}: ")).collect()
}

/// LD BC,7FFD; LD A,value; OUT (C),A; LD (5B5C),A.
fn page(bank: u8) -> [u8; 10] {
    [0x01, 0xFD, 0x7F, 0x3E, 16 + bank, 0xED, 0x79, 0x32, 0x5C, 0x5B]
}

/// Machine code pages each bank in, and has LD-BYTES load 2,000 bytes at its address.
fn model_for_loads(loads: &[(u8, u16)]) -> Model {
    let load = |&(bank, address): &(u8, u16)| {
        let [low, high] = address.to_le_bytes();
        [
            &page(bank)[..],
            &[0xDD, 0x21, low, high, 0x11, 0xD0, 0x07, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 0x05],
        ]
        .concat()
    };
    let code: Vec<u8> = loads.iter().flat_map(load).chain(page(0)).chain([0xC9]).collect();
    let blocks: Vec<_> = (1..).zip(loads).map(|(byte, _)| framed(0xFF, &[byte; 2000])).collect();
    model_for_loader(
        &format!("1 CLEAR 39999: {} RANDOMIZE USR 40000\n2 PAUSE 0: GO TO 2", poked(40000, &code)),
        &blocks,
    )
}

#[test]
fn the_samples_that_page_get_a_128k() {
    let desk = Desk::new().with_fixtures("tapes", &["pages.bas", "pages-then-waits.tap"]);
    desk.run("typein run pages.bas").succeeds().prints("1\n").says("128K, since line 10 pages");
    desk.run("typein build pages.bas -o pages.tap").succeeds();
    desk.run("typein run pages.tap").succeeds().prints("1\n");
    let outcome = desk.run_with_input("typein run pages-then-waits.tap", "x\n").succeeds();
    assert_contains(&outcome.says("loads two banks over each other").text(), "137");
}

#[test]
fn a_listing_gets_a_128k_however_it_pages() {
    let code = poked(40000, &[&page(3)[..], &page(0), &[0xC9]].concat());
    for text in [
        "10 INPUT a: IF a=12345 THEN OUT 32765,16+a",
        "10 LET p=32765: OUT p,17",
        "10 PAUSE 0: OUT VAL \"32765\",VAL \"24\"",
        &format!("10 CLEAR 39999: {code} RANDOMIZE USR 40000"),
    ] {
        assert_eq!(model_for("a.bas", text.as_bytes()), Model::Spectrum128, "{text}");
    }
}

#[test]
fn a_listing_that_wants_no_more_memory_stays_on_the_48k() {
    for text in [
        "10 OUT 32765,48",
        "10 OUT 32765,16: OUT 32765,VAL \"48\"",
        "10 LET p=32765: OUT p,48: OUT p,17",
        "10 OUT 254,17: PRINT 32765,17",
        "10 PRINT \"OUT 32765,17\": REM OUT 32765,17",
        "10 POKE 32765,17: POKE 40000,201: RANDOMIZE USR 40000",
    ] {
        assert_eq!(model_for("a.bas", text.as_bytes()), Model::Spectrum48, "{text}");
    }
}

#[test]
fn a_loader_gets_a_128k_only_if_it_loads_two_banks_at_the_same_addresses() {
    assert_eq!(model_for_loads(&[(0, 50000), (4, 51000)]), Model::Spectrum128);
    for loads in [[(0, 50000), (0, 50000)], [(1, 50000), (0, 53000)], [(1, 42000), (0, 42000)]] {
        assert_eq!(model_for_loads(&loads), Model::Spectrum48, "{loads:?}");
    }
    let code = Header::of_code(b"bank", 3, 50000).blocks(&[1, 2, 3]);
    for (first, model) in
        [(17, Model::Spectrum128), (16, Model::Spectrum48), (201, Model::Spectrum48)]
    {
        let text = format!(
            "1 CLEAR 39999: POKE 23388,{first}: LOAD \"\"CODE : POKE 23388,16: LOAD \"\"CODE : PAUSE 0"
        );
        assert_eq!(
            model_for_loader(&text, &[code.clone(), code.clone()].concat()),
            model,
            "{first}"
        );
    }
    let probe = "1 CLEAR 39999: POKE 23388,17: OUT 32765,17: POKE 50000,1: POKE 23388,16: OUT 32765,16: POKE 50000,2: PAUSE 0";
    assert_eq!(model_for_loader(probe, &[]), Model::Spectrum48);
}

#[test]
fn a_tape_gets_a_128k_if_keys_make_it_fail_only_on_a_48k() {
    let chosen = |after_key: &str| {
        model_for_loader(&format!("1 IF INKEY$<>\"0\" THEN GO TO 1\n2 {after_key}\n3 GO TO 3"), &[])
    };
    let crash = "POKE 40000,199: RANDOMIZE USR 40000";
    assert_eq!(chosen(&format!("OUT 32765,16: {IF_48K} {crash}")), Model::Spectrum128);
    assert_eq!(chosen("PLAY \"c\""), Model::Spectrum128);
    // It fails on both, or on neither, or has shown no sign of wanting a 128K.
    for after_key in
        [&format!("OUT 32765,16: {crash}"), "OUT 32765,16", &format!("{IF_48K} {crash}")]
    {
        assert_eq!(chosen(after_key), Model::Spectrum48, "{after_key}");
    }
}

#[test]
fn a_snapshot_runs_on_the_model_that_is_asked_for_if_it_fits() {
    let text = "10 LET a=7: PAUSE 100: POKE 49152,1: OUT 32765,17: POKE 49152,2: OUT 32765,16: PRINT a;PEEK 49152";
    let desk = Desk::new()
        .with("a.bas", text.replace("10 ", "10 CLEAR 39999: "))
        .with("b.bas", "10 SAVE !\"s\" CODE 0,9: PAUSE 100: CAT !");
    for format in ["sna", "z80", "szx"] {
        desk.run(&format!("typein run a.bas --model 48 --seconds 1 --save a.{format}")).succeeds();
        for (option, text) in
            [("", "72\n"), (" --model 128", "71\n"), (" --model pentagon", "71\n")]
        {
            desk.run(&format!("typein run a.{format}{option}")).succeeds().prints(text);
        }
        desk.run(&format!("typein run b.bas --seconds 1 --save b.{format}")).succeeds();
        let outcome =
            desk.run(&format!("typein run b.{format} --model pentagon --save c.szx")).succeeds();
        assert!(outcome.text().starts_with('s'));
        assert_eq!(model_for("c.szx", &desk.read("c.szx")), Model::Pentagon);
        desk.run(&format!("typein run b.{format} --model 48"))
            .says("of a 128K, and cannot run on a 48K");
    }
}

#[test]
fn a_snapshot_that_always_answers_port_31_reads_0_there() {
    let mut spectrum =
        typein::Spectrum::open("a.szx", &fixture("tapes/port31.szx"), &Settings::default())
            .unwrap();
    spectrum.machine_mut().memory.poke(16384, 9);
    spectrum.run_for(0.1);
    assert_eq!(spectrum.machine().memory.peek(16384), 0);
}

#[test]
fn code_over_the_paging_code_of_128_basic_is_never_a_success() {
    let desk = Desk::new()
        .with("a.bas", "#autostart 10\n10 LOAD \"\"CODE : PRINT USR 23296")
        .with("c.bin", [0x01, 7, 0, 0xC9]);
    desk.run("typein run a.bas --code c.bin@23296 --model 128").ends_with(1).says("paging code");
    desk.run("typein build a.bas c.bin@23296 -o a.tap").succeeds();
    desk.run("typein run a.tap").succeeds().prints("7\n");
    desk.run("typein run a.tap --model 128").ends_with(1).says("crashed");
}
