//! Converted programs do what a Timex does.

use super::*;
use typein::Model;
use typein::basic::lister;
use typein::spectrum::Joystick;

/// Each title, listing, and output with its report.
fn cases() -> Vec<[String; 3]> {
    let case = |text: &str| {
        let (title, rest) = text.split_once('\n').unwrap();
        let (listing, output) = rest.split_once("=>\n").unwrap();
        [title, listing, output.trim_end()].map(String::from)
    };
    fixture_text("timex/cases.txt").split("\n## ").skip(1).map(case).collect()
}

fn outcome(spectrum: Spectrum) -> String {
    let spectrum = spectrum.for_seconds(20.0);
    spectrum.text.clone() + &spectrum.report()
}

#[test]
fn each_case_gives_what_fuse_does() {
    for [title, listing, expected] in cases() {
        assert_eq!(outcome(started(&listing)), expected, "{title}");
    }
}

#[test]
fn each_case_gives_the_same_on_a_128k() {
    let settings = Settings { model: Some(Model::Spectrum128), ..Settings::default() };
    for [title, listing, expected] in cases() {
        assert_eq!(outcome(started_with(&listing, &settings)), expected, "{title}");
    }
}

#[test]
fn each_case_is_plain_sinclair_basic_once_converted_and_starts_at_any_line() {
    for [title, listing, expected] in cases() {
        let converted = lister::list(&read(&listing).listing.program);
        let text = format!("#autostart 1\n{converted}");
        assert!(!text.contains("#no-check") && !text.contains("#bytes"), "{text}");
        assert_eq!(outcome(Spectrum::running(&text)), expected, "{title}");
    }
}

#[test]
fn listings_and_tapes_run_with_no_option_and_one_line_says_how() {
    for name in ["on-err", "sound-stick"] {
        let desk = with_timex_tape(&fixture_text(&format!("timex/{name}.bas")));
        let expected = fixture_text(&format!("timex/{name}.out"));
        for file in ["a.bas", "a.tap"] {
            let outcome = desk.run(&format!("typein run {file}")).succeeds();
            assert!(outcome.text().ends_with(&expected), "{}", outcome.text());
            assert_eq!(outcome.stderr.matches("read as Timex BASIC").count(), 1);
        }
        for part in ["a.bas", "a.tap"] {
            desk.run(&format!("typein convert {part} -o b.bas")).succeeds();
            desk.run("typein run --dialect sinclair b.bas").succeeds().prints(&expected);
            desk.run(&format!("typein build {part} -o b.tap")).succeeds();
            let outcome = desk.run("typein run b.tap").succeeds();
            assert!(outcome.text().ends_with(&expected) && !outcome.stderr.contains("Timex"));
        }
    }
}

#[test]
fn break_is_trapped_and_is_ignored_until_the_handler_sets_the_trap_again() {
    let text = "10 ON ERR GO TO 100\n20 GO TO 20
100 PRINT PEEK 23739;\" \";PEEK 23736: FOR i=1 TO 500: NEXT i: PRINT \"done\": ON ERR RESET\n110 GO TO 110";
    let desk = Desk::new().with("a.bas", text);
    for model in ["48", "128"] {
        let presses = r"--press 1:\e --press 2:\e --press 8:\e --seconds 20";
        desk.run(&format!("typein run a.bas --model {model} {presses}"))
            .prints("21 20\ndone\n")
            .says("L BREAK into program, 110:1");
    }
}

#[test]
fn a_wrong_answer_is_asked_for_again() {
    let text = "10 ON ERR GO TO 100\n20 INPUT n: INPUT a$: PRINT n*VAL a$: GO TO 200
100 PRINT PEEK 23739: GO TO 20\n200 ON ERR RESET";
    started(text).answering("x\n2\n1+\n2\n3").assert_printed("x\n2\n2\n1+\n12\n2\n3\n6\n");
}

#[test]
fn sound_has_its_pitch_until_the_program_ends() {
    const RATE: u32 = 44100;
    const TIMEX_CHIP_HZ: f64 = 1_764_000.0;
    let mut spectrum = started("10 SOUND 7,62;0,200;1,0;8,15: PAUSE 100");
    spectrum.record_sound(RATE);
    let heard = |spectrum: &mut Spectrum, seconds| -> Vec<f32> {
        spectrum.run_for(seconds);
        spectrum.take_sound().into_iter().map(f32::from).collect()
    };
    heard(&mut spectrum, 0.5);
    let (pitch, _) = tone_in(&heard(&mut spectrum, 1.0), RATE.into());
    assert!((pitch / (TIMEX_CHIP_HZ / 16.0 / 200.0) - 1.0).abs() < 0.01, "{pitch}");
    spectrum.run();
    assert_eq!(spectrum.machine().sound_chip().registers[7], 0xFF);
}

#[test]
fn stick_has_the_timexs_bits_for_the_player_that_the_program_reads() {
    let pushed = |text: &str, joystick: u8| {
        let mut spectrum = started(text);
        *spectrum.machine_mut().peripherals_mut().joystick.as_mut().unwrap() = Joystick(joystick);
        spectrum.until_it_ends().text.clone()
    };
    let both = "10 PRINT STICK (1,1);STICK (2,1);STICK (1,2);STICK (2,2)";
    for (joystick, expected) in [
        (Joystick::UP, "1000\n"),
        (Joystick::DOWN, "2000\n"),
        (Joystick::LEFT, "4000\n"),
        (Joystick::RIGHT, "8000\n"),
        (Joystick::FIRE, "0100\n"),
    ] {
        assert_eq!(pushed(both, joystick.0), expected);
    }
    assert_eq!(pushed("10 PRINT STICK (1,2)", Joystick::UP.0 | Joystick::RIGHT.0), "9\n");
}

#[test]
fn stick_is_still_on_a_spectrum_with_no_interface() {
    let mut spectrum = started(
        "10 PAPER 0: INK 1: CLS: LET s=0: FOR i=1 TO 300: LET s=s+STICK (1,1): NEXT i: PRINT s",
    );
    spectrum.machine_mut().peripherals_mut().joystick = None;
    spectrum.until_it_ends().assert_printed("0\n");
}

#[test]
fn pause_forgets_an_earlier_key() {
    let text = "10 ON ERR RESET: FOR i=1 TO 200: NEXT i: PAUSE 250";
    assert!(started(text).pressing(0.3, "a").until_it_ends().elapsed() > 5.0);
}

#[test]
fn a_bar_and_a_tilde_print_as_keywords_with_a_warning() {
    let text = "10 SOUND 8,0: PRINT \"a|b ~{}\"";
    assert_contains(&messages(text), "`|` is the keyword STICK");
    started(text).until_it_ends().assert_printed("a STICK b FREE {}\n");
    let argument = "10 SOUND 8,0: PRINT FN f(1,\"|\",2): DEF FN f(a,b$,c)=LEN b$";
    started(argument).until_it_ends().assert_printed("1\n");
}

#[test]
fn the_trap_outlasts_the_load_of_another_program() {
    let desk = Desk::new()
        .with("a.bas", "10 ON ERR GO TO 50: LOAD \"\"")
        .with("b.bas", "10 PRINT 1/0\n50 PRINT \"trap \";PEEK 23739");
    desk.run("typein build --no-convert a.bas b.bas -o a.tap").succeeds();
    assert_contains(&desk.run("typein run a.tap").succeeds().text(), "trap 6\n");
}

#[test]
fn reports_traces_and_profiles_have_the_users_words() {
    let statements = [
        "ON ERR GO TO 20",
        "SOUND 8,STICK (1,STICK (2,1)+1);9,FREE",
        "LET a$=STR$ PEEK (23730+LEN \")\"*6)+SCREEN$ (0,0)",
        "PAUSE 1",
        "CLEAR 50000",
        "CLEAR",
        "ON ERR RESET",
    ];
    let text = format!("10 {}\n20 DIM a(2): PRINT a(STICK (1,1)+3)", statements.join(": "));
    let desk = Desk::new().with("a.bas", text);
    let mut outcome = desk.run("typein run a.bas --trace --profile").ends_with(1);
    for (index, statement) in statements.iter().enumerate() {
        outcome = outcome.says(&format!("10:{} {statement}\n", index + 1));
    }
    let outcome = outcome.says("in a(STICK (1,1)+3), a subscript is 3").says("every line ran");
    assert!(!outcome.says("3 Subscript wrong, 20:2").stderr.contains("USR"));
}

#[test]
#[ignore = "needs pasmo"]
fn the_support_code_is_what_its_source_gives() {
    let file = |name| std::fs::read(project_file("src/timex").join(name)).unwrap();
    let desk = Desk::new().with("a.asm", file("runtime.asm"));
    desk.run("pasmo a.asm a.bin").succeeds();
    assert_eq!(desk.read("a.bin"), file("runtime.bin"));
}

#[test]
fn machine_code_that_comes_beside_the_listing_is_examined_and_run() {
    // LD BC,42 and RET; CALL 0500 and RET.
    let desk = Desk::new().with("c.bin", [1, 42, 0, 0xC9]).with("rom.bin", [0xCD, 0, 5, 0xC9]);
    desk.write("a.bas", "10 SOUND 8,0: PRINT USR 40000");
    desk.write("own.bas", "10 SOUND 8,0: CLEAR 39999: LOAD \"\"CODE : CLS : PRINT USR 40000");
    desk.run("typein run a.bas --code c.bin@40000").succeeds().prints("42\n");
    for parts in ["a.bas c.bin@40000", "own.bas c.bin@40000", "--no-convert a.bas c.bin@40000"] {
        desk.run(&format!("typein build -o a.tap {parts}")).succeeds();
        assert_contains(&desk.run("typein run a.tap").succeeds().text(), "42\n");
    }
    desk.run("typein run a.bas --code rom.bin@40000").ends_with(1).says("Timex's own ROM");
    desk.run("typein run a.bas --code c.bin@50000").ends_with(1).says("cannot be examined");
}
