//! The 128K and the Pentagon: paging, timing, sound, 128 BASIC, and the choice of model.

use crate::support::signals::*;
use crate::support::*;
use typein::formats::SnapshotFormat;
use typein::spectrum::memory::Paging;
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Watches};
use typein::{Model, Settings, Software};

const RATE: u32 = 44_100;
const CHIP_HZ: f64 = 1_773_450.0;

fn on(model: Model, text: &str) -> Spectrum {
    Spectrum::with(
        Software::Listing(listing(text).into()),
        &Settings { model: Some(model), ..Settings::default() },
    )
}

/// Runs `code` from 8000 to its end.
fn after_code(model: Model, start: u32, code: &[u8]) -> Machine {
    let mut machine = Machine::of(model, &Rom::genuine());
    machine.memory.poke_all(0x8000, code);
    machine.cpu.pc = 0x8000;
    machine.set_frame_time(start);
    machine.run_to_watch(TStates::frames(1), &Watches::at([0x8000 + code.len() as u16])).unwrap();
    machine
}

/// LD BC,7FFD; LD A,value; OUT (C),A.
fn page(value: u8) -> [u8; 7] {
    [0x01, 0xFD, 0x7F, 0x3E, value, 0xED, 0x79]
}

/// LD A,value; LD (C000),A.
fn store(value: u8) -> [u8; 5] {
    [0x3E, value, 0x32, 0x00, 0xC0]
}

#[test]
fn each_bank_keeps_its_bytes_and_two_of_them_are_also_seen_lower_down() {
    let code: Vec<u8> = [0, 1, 3, 4, 5, 6, 7]
        .into_iter()
        .flat_map(|bank| [&page(bank)[..], &store(bank + 10)].concat())
        .collect();
    let memory = after_code(
        Model::Spectrum128,
        100,
        &[code, page(2).into(), store(12).into(), page(0).into()].concat(),
    )
    .memory;
    assert!((0..8).all(|bank| memory.bank(bank)[0] == bank + 10));
    assert_eq!([0x4000, 0x8000, 0xC000].map(|address| memory.peek(address)), [15, 12, 10]);
}

#[test]
fn paging_chooses_the_rom_and_the_screen_until_it_is_locked() {
    let memory = after_code(
        Model::Spectrum128,
        100,
        &[&page(0x0F)[..], &store(99), &page(0x38), &page(1)].concat(),
    )
    .memory;
    assert_eq!(
        (memory.paging(), memory.screen()[0], memory.peek(1)),
        (Paging(0x38), 99, Rom::genuine().image()[1])
    );
    assert_eq!(after_code(Model::Spectrum48, 100, &page(7)).memory.paging(), Paging::OF_48K);
}

#[test]
fn odd_banks_are_contended_from_14361_but_not_on_a_pentagon() {
    // The read of LD A,(C000) starts 10 T-states in.
    let delay = |model, bank, read_at: u32| {
        let mut machine = Machine::of(model, &Rom::genuine());
        machine.memory.page(Paging(bank));
        machine.memory.poke_all(0x8000, &[0x3A, 0x00, 0xC0]);
        machine.cpu.pc = 0x8000;
        machine.set_frame_time(read_at - 10);
        machine.run(machine.now() + TStates(1), Watches::none());
        machine.frame_time() - read_at - 3
    };
    assert_eq!(
        [14_360, 14_361, 14_362, 14_361 + 228].map(|t| delay(Model::Spectrum128, 1, t)),
        [0, 6, 5, 6]
    );
    assert_eq!([delay(Model::Spectrum128, 4, 14_361), delay(Model::Pentagon, 1, 20_000)], [0, 0]);
}

#[test]
fn a_second_is_a_second_on_every_model() {
    for (model, frames) in
        [(Model::Spectrum48, 5008), (Model::Spectrum128, 5002), (Model::Pentagon, 4883)]
    {
        let spectrum = on(model, "10 POKE 23672,0: POKE 23673,0: PAUSE 60000").for_seconds(100.0);
        assert!(spectrum.machine().memory.peek_word(23672).abs_diff(frames) <= 5, "{model}");
    }
}

/// Two seconds of the chip, once these registers have been set. An interrupt would select another.
fn heard(registers: &[(u8, u8)]) -> Vec<f32> {
    let outs: String = registers
        .iter()
        .map(|(register, value)| format!("PAUSE 1: OUT 65533,{register}: OUT 49149,{value}: "))
        .collect();
    let mut spectrum = on(Model::Spectrum128, &format!("10 {outs}\n20 GO TO 20"));
    spectrum.record_sound(RATE);
    spectrum = spectrum.for_seconds(1.0);
    spectrum.take_sound();
    spectrum.for_seconds(2.0).take_sound().into_iter().map(f32::from).collect()
}

#[test]
fn a_tone_has_the_pitch_of_its_period() {
    let (pitch, _) = tone_in(&heard(&[(2, 252), (7, 0b11_1101), (9, 15)]), RATE.into());
    assert!((pitch - CHIP_HZ / 16.0 / 252.0).abs() < 0.1, "{pitch}");
}

#[test]
fn a_sawtooth_envelope_repeats_at_its_period() {
    let (pitch, _) = tone_in(&heard(&[(7, 0b11_1111), (8, 16), (11, 50), (13, 8)]), RATE.into());
    assert!((pitch - CHIP_HZ / 256.0 / 50.0).abs() < 0.1, "{pitch}");
}

#[test]
fn noise_changes_on_half_of_its_steps() {
    let samples = heard(&[(6, 31), (7, 0b11_0111), (8, 15)]);
    let steep: Vec<bool> =
        samples.windows(3).map(|three| (three[2] - three[0]).abs() > 2500.0).collect();
    let changes = steep.windows(2).filter(|pair| pair[1] && !pair[0]).count() as f64 / 2.0;
    let steps = CHIP_HZ / 16.0 / 31.0;
    assert!((changes / steps - 0.5).abs() < 0.03, "{changes} of {steps}");
}

#[test]
fn play_sounds_the_note_and_its_listing_gets_a_128k_unasked() {
    let desk = Desk::new().with("a.bas", "10 PLAY \"O5N9a\": PRINT \"played\"");
    desk.run("typein run a.bas --wav a.wav")
        .succeeds()
        .says("runs on a 128K, since line 10")
        .prints("played\n");
    let samples: Vec<f32> = hound::WavReader::open(desk.path("a.wav"))
        .unwrap()
        .into_samples::<i16>()
        .map(|sample| sample.unwrap().into())
        .collect();
    assert!((tone_in(&samples, RATE.into()).0 - 440.0).abs() < 1.0);
    desk.run("typein run a.bas --model 48").ends_with(1).says("line 10 is 128 BASIC");
}

#[test]
fn the_words_of_128_basic_are_still_names_and_udgs_on_a_48k() {
    let plain =
        listing("10 LET play=1: LET spectrum=2: PRINT play;\"PLAY \\t\\u\": REM PLAY \"c\"");
    assert_eq!(plain.first_line_for_128k, None);
    assert!(tokenized("10 play=1", Default::default()).0.is_none());
}

#[test]
fn the_ram_disk_its_reports_and_input_work_and_list_again() {
    let text = "  10 INPUT n: DIM a(1): LET a(1)=n: SAVE !\"a\" DATA a()\n  20 LOAD !\"a\" DATA b(): PRINT b(1): ERASE !\"a\": ERASE !\"a\"\n  30 PLAY a$,\"c\": SPECTRUM\n";
    let spectrum = on(Model::Spectrum128, text).answering("7");
    assert_eq!(
        (spectrum.text.as_str(), spectrum.report().as_str()),
        ("7\n7\n", "h File does not exist, 20:4")
    );
    assert_eq!(typein::basic::lister::list(&listing(text).program), text);
}

#[test]
fn commands_are_typed_in_words_into_a_program_that_reaches_the_top_bank() {
    let long = format!("1 REM {}\n2 LET a=5", "x".repeat(30_000));
    let mut spectrum = on(Model::Spectrum128, &long).until_it_ends();
    spectrum = spectrum
        .answering("3 print a*2\nrun\nsave \"big\"\nnew\nload \"big\"\ngo to 3\nspectrum\nprint a");
    spectrum.assert_printed("10\n10\n5\n");
    assert!(spectrum.machine().memory.paging().is_locked());
}

#[test]
fn each_snapshot_format_keeps_the_banks_and_goes_on() {
    let text = "10 SAVE !\"s\" CODE 0,16384: PAUSE 1: OUT 65533,3: OUT 49149,9\n20 PAUSE 100: CAT !: PAUSE 1: OUT 65533,3: PRINT IN 65533";
    for model in [Model::Spectrum128, Model::Pentagon] {
        let original = on(model, text).for_seconds(1.9).machine().clone();
        for format in [SnapshotFormat::Sna, SnapshotFormat::Z80, SnapshotFormat::Szx] {
            let copy = format.read(&format.write(&original).unwrap(), &Rom::genuine()).unwrap();
            assert!((0..8).all(|bank| copy.memory.bank(bank) == original.memory.bank(bank)));
            let is_whole = format != SnapshotFormat::Sna;
            assert_eq!(
                copy.model() == model && copy.sound_chip() == original.sound_chip(),
                is_whole
            );
            let spectrum = Spectrum::with(Software::Snapshot(copy.into()), &Settings::default())
                .until_it_ends();
            assert!(
                spectrum.text.starts_with('s') && (!is_whole || spectrum.text.ends_with("9\n")),
                "{}",
                spectrum.text
            );
        }
    }
}

fn model_chosen_for(text: &str) -> Model {
    let tape = tap(&saved_program("game", &format!("#autostart 10\n{text}")));
    typein::Spectrum::open("game.tap", &tape, &Settings::default()).unwrap().machine().model()
}

#[test]
fn a_tape_gets_a_128k_if_it_fails_only_on_a_48k() {
    // The printer's buffer is empty only on a 48K. F3 76 is DI and HALT, and C7 is RST 0.
    for failure in [
        "PRINT 1/0",
        "POKE 40000,199: RANDOMIZE USR 40000",
        "POKE 40000,243: POKE 40001,118: RANDOMIZE USR 40000",
    ] {
        assert_eq!(
            model_chosen_for(&format!("10 IF NOT PEEK 23296 THEN {failure}\n20 PAUSE 0")),
            Model::Spectrum128,
            "{failure}"
        );
    }
    assert_eq!(model_chosen_for("10 PLAY \"c\""), Model::Spectrum128);
}

#[test]
fn a_loader_that_refuses_a_48k_gets_a_128k_but_one_that_only_asks_does_not() {
    let chosen = |on_48k: &str, on_128k: &str| {
        let loader = format!("#autostart 10\n10 IF NOT PEEK 23296 THEN {on_48k}\n20 {on_128k}");
        let game = format!("#autostart 1\n1 PRINT 1: PAUSE 0\n2 REM {}", "x".repeat(9000));
        let tape = tap(&[saved_program("loader", &loader), saved_program("game", &game)].concat());
        typein::Spectrum::open("game.tap", &tape, &Settings::default()).unwrap().machine().model()
    };
    assert_eq!(chosen("INPUT LINE a$: NEW", "LOAD \"\""), Model::Spectrum128);
    // DI, and then for ever: INC A and OUT (FE),A, then LD HL,9C00 (21) or LD (9C00),A (32).
    let stripes = |store: u8| {
        let code = [0xF3, 0x3C, 0xD3, 0xFE, store, 0x00, 0x9C, 0x18, 0xF8];
        let pokes: String =
            (40000..).zip(code).map(|(at, byte)| format!("POKE {at},{byte}: ")).collect();
        pokes + "RANDOMIZE USR 40000"
    };
    assert_eq!(chosen(&stripes(0x21), "LOAD \"\""), Model::Spectrum128);
    assert_eq!(chosen(&stripes(0x32), "LOAD \"\""), Model::Spectrum48);
    assert_eq!(chosen("INPUT LINE a$: NEW", "PAUSE 0"), Model::Spectrum48);
    for on_48k in ["INPUT LINE a$", "PAUSE 0", "GO TO 10", "GO TO 9999"] {
        assert_eq!(chosen(on_48k, "LOAD \"\""), Model::Spectrum48, "{on_48k}");
    }
}

#[test]
fn a_screen_of_data_is_a_failure_and_another_title_is_not() {
    let chosen = |attribute: &str| {
        model_chosen_for(&format!(
            "10 CLS: IF PEEK 23296 THEN PRINT \"The title on a 128K\": PAUSE 0
             20 OUT 32765,0: PRINT AT 9,0;\"Something else entirely\"
             30 FOR i=0 TO 767: POKE 22528+i,{attribute}: NEXT i: PAUSE 0"
        ))
    };
    assert_eq!(chosen("(PEEK i)/6"), Model::Spectrum128);
    assert_eq!(chosen("56+INT (i/128)"), Model::Spectrum48);
}

#[test]
fn a_tape_stays_on_the_48k_if_it_works_there_or_fails_on_both() {
    for text in [
        "10 IF PEEK 23296 THEN PLAY \"c\"\n20 PAUSE 0",
        "10 OUT 65533,8: PRINT PEEK 23296: PAUSE 0",
        "10 PRINT 1/0",
        "10 FOR i=1 TO 4000: NEXT i: PRINT 1/0",
        "10 STOP",
        "10 NEW",
        "10 LOAD \"\"CODE",
        "10 GO TO 10",
    ] {
        assert_eq!(model_chosen_for(text), Model::Spectrum48, "{text}");
    }
}

#[test]
fn it_snows_only_while_i_points_at_ram_that_the_ula_shares() {
    let flakes = |model, i| {
        let mut machine = Machine::of(model, &Rom::genuine());
        machine
            .memory
            .poke_all(0x4000, &(0..6912).map(|index| (index * 7) as u8 & 0x7F).collect::<Vec<_>>());
        // LD A,0 and JR back, which is out of step with the ULA.
        machine.memory.poke_all(0x8000, &[0x3E, 0, 0x18, 0xFC]);
        (machine.cpu.pc, machine.cpu.i) = (0x8000, i);
        machine.follow_beam(true);
        machine.run_for(TStates::frames(3));
        machine
            .picture()
            .unwrap()
            .pixels()
            .iter()
            .zip(machine.still_picture().pixels().iter())
            .filter(|(seen, still)| seen != still)
            .count()
    };
    assert!(flakes(Model::Spectrum48, 0x40) > 1000 && flakes(Model::Spectrum128, 0x7F) > 1000);
    assert_eq!(
        [
            flakes(Model::Spectrum48, 0x3F),
            flakes(Model::Spectrum48, 0xC0),
            flakes(Model::Pentagon, 0x40)
        ],
        [0; 3]
    );
}
