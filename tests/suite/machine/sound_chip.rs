//! The sound chip as an add-on for the 48K.

use crate::support::signals::*;
use crate::support::*;
use typein::formats::SnapshotFormat;
use typein::spectrum::Machine;
use typein::spectrum::rom::Rom;
use typein::{Model, Settings, Software};

const RATE: u32 = 44_100;
const PERIOD_200: &str = "OUT 65533,0: OUT 49149,200: OUT 65533,7: OUT 49149,62";
const LOUD: &str = "OUT 65533,8: OUT 49149,15";
/// Writes a register, and prints whether it reads back. The bus floats high just after PAUSE.
const PROBE: &str = "OUT 65533,2: OUT 49149,85: PAUSE 1: PRINT IN 65533=85";

fn open(name: &str, bytes: &[u8]) -> typein::Spectrum {
    typein::Spectrum::open(name, bytes, &Settings::default()).unwrap()
}

fn second_heard(spectrum: &mut typein::Spectrum) -> Vec<f32> {
    spectrum.record_sound(RATE);
    spectrum.run_for(2.0);
    spectrum.take_sound();
    spectrum.run_for(1.0);
    spectrum.take_sound().into_iter().map(f32::from).collect()
}

#[track_caller]
fn assert_plays_554_hz_on_a_48k(mut spectrum: typein::Spectrum) {
    let (pitch, _) = tone_in(&second_heard(&mut spectrum), RATE.into());
    assert!((pitch - 554.2).abs() < 0.5, "{pitch}");
    assert_eq!(spectrum.machine().model(), Model::Spectrum48);
}

fn reread(machine: &Machine, format: SnapshotFormat) -> Machine {
    format.read(&format.write(machine).unwrap(), &Rom::genuine()).unwrap()
}

#[test]
fn a_snapshot_a_listing_and_a_tape_are_all_heard() {
    let text = format!("#autostart 10\n10 {PERIOD_200}: {LOUD}\n20 GO TO 20");
    assert_plays_554_hz_on_a_48k(open("a.z80", &fixture("tapes/ay-on-48k.z80")));
    assert_plays_554_hz_on_a_48k(open("a.bas", text.as_bytes()));
    assert_plays_554_hz_on_a_48k(open("a.tap", &tap(&saved_program("a", &text))));
}

#[test]
fn snapshots_keep_the_tone_from_before_and_after_it_is_turned_up() {
    let text = format!("10 {PERIOD_200}: PAUSE 50: {LOUD}\n20 GO TO 20");
    for seconds in [0.5, 2.0] {
        let original = Spectrum::running(&text).for_seconds(seconds).machine().clone();
        for format in [SnapshotFormat::Z80, SnapshotFormat::Szx] {
            let copy = reread(&original, format);
            assert_eq!(copy.sound_chip(), original.sound_chip());
            assert_eq!(copy.sound_chip().is_fitted, seconds > 1.0);
            let software = Software::Snapshot(copy.into());
            assert_plays_554_hz_on_a_48k(
                typein::Spectrum::start(software, &Settings::default()).unwrap(),
            );
        }
    }
}

#[test]
fn a_test_for_the_chip_finds_it_only_once_it_has_been_played() {
    let silence = "OUT 65533,8: OUT 49149,0";
    Spectrum::running(&format!("10 {PROBE}: {silence}: {PROBE}: {LOUD}: {silence}: {PROBE}"))
        .until_it_ends()
        .assert_printed("0\n0\n1\n");
}

#[test]
fn stray_ports_fit_no_chip_and_the_chip_is_no_sign_of_a_128k() {
    let stray = Spectrum::running("10 OUT 65529,8: OUT 49145,15: OUT 65532,8: OUT 49148,15")
        .until_it_ends();
    assert!(!stray.machine().sound_chip().is_fitted);
    assert!(!Spectrum::running(&format!("10 {LOUD}")).until_it_ends().machine().has_tried_128k());
}

#[test]
fn a_tape_that_says_that_it_uses_the_chip_has_it_from_the_start() {
    for (record, text) in [([3, 0, 1], "1\n"), ([3, 0, 3], "0\n"), ([3, 1, 1], "0\n")] {
        let [header, data] = saved_program("a", &format!("#autostart 10\n10 {PROBE}"));
        let blocks =
            [tzx_block(0x33, &[&[1], &record]), standard_block(&header), standard_block(&data)];
        Desk::new().with("a.tzx", tzx(&blocks)).run("typein run a.tzx").succeeds().prints(text);
    }
}

#[test]
fn registers_in_a_snapshot_with_no_chip_or_a_fuller_box_are_not_heard() {
    const FLAGS: usize = 37;
    let playing =
        Spectrum::running(&format!("10 {PERIOD_200}: {LOUD}\n20 GO TO 20")).for_seconds(1.0);
    for flags in [0, 0x44] {
        let mut bytes = SnapshotFormat::Z80.write(playing.machine()).unwrap();
        bytes[FLAGS] = flags;
        assert!(second_heard(&mut open("a.z80", &bytes)).iter().all(|sample| sample.abs() < 2.0));
    }
}
