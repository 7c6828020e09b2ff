//! `typein run`: text in, text out, and the exit status.

use super::desk_with;
use crate::support::*;

#[track_caller]
fn assert_dialogue(listing: &str, input: &str, output: &str) {
    desk_with(listing).run_with_input("typein run a.bas", input).succeeds().prints(output);
}

#[test]
fn one_line_prints_exactly_its_text() {
    let outcome = desk_with("10 PRINT \"hi\"").run("typein run a.bas").succeeds().prints("hi\n");
    assert_eq!(outcome.stderr, "0 OK, 10:1\n");
}

#[test]
fn text_is_not_wrapped_and_has_no_control_codes() {
    assert_dialogue("10 FOR i=1 TO 40: PRINT \"x\";: NEXT i", "", &format!("{}\n", "x".repeat(40)));
    assert_dialogue(r#"10 PRINT INK 2;"\::\' `\*";CHR$ 27;CHR$ 245"#, "", "█▘£©? PRINT \n");
    assert_dialogue(
        "10 PRINT \"a\",\"b\";AT 5,2;\"c\";TAB 5;\"d\"",
        "",
        "a               b\n  c  d\n",
    );
}

#[test]
fn scroll_is_answered_by_itself() {
    assert_dialogue(
        "10 FOR i=1 TO 100: PRINT i: NEXT i",
        "",
        &(1..=100).map(|number| format!("{number}\n")).collect::<String>(),
    );
}

#[test]
fn a_prompt_and_its_answer_appear_once() {
    assert_dialogue(
        "10 INPUT \"Name? \";n$: INPUT \"Age? \";a: PRINT n$;a+1",
        "Al \"B\"\r\n2*3\n",
        "Name? Al \"B\"\nAge? 2*3\nAl \"B\"7\n",
    );
}

#[test]
fn a_wait_for_a_key_takes_the_next_lines_characters() {
    assert_dialogue("10 PAUSE 0: PRINT CODE INKEY$", "\n", "13\n");
    assert_dialogue(
        "10 FOR i=1 TO 3\n20 LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n30 PRINT k$;: NEXT i",
        "aaB\n",
        "aaB\n",
    );
    assert_dialogue(
        "10 IF INKEY$<>\"\" THEN GO TO 10\n20 IF INKEY$=\"\" THEN GO TO 20\n30 PRINT INKEY$",
        "y\n",
        "y\n",
    );
}

#[test]
fn with_no_program_the_lines_are_commands() {
    Desk::new()
        .run_with_input("typein run", "10 print 2^10\nrun\nLET a=3: PRINT a\n")
        .succeeds()
        .prints("1024\n3\n");
}

#[test]
fn each_ending_has_its_status() {
    desk_with("10 STOP").run("typein run a.bas").succeeds().says("9 STOP statement, 10:1");
    desk_with("10 GO TO 10").run("typein run a.bas --seconds 0.5").succeeds();
    desk_with("10 RETURN")
        .run("typein run a.bas")
        .ends_with(1)
        .says("7 RETURN without GOSUB, 10:1");
    desk_with("10 STOP").run("typein run a.bas --seed 65536").ends_with(2);
    desk_with("10 INPUT a").run("typein run a.bas").ends_with(3);
    desk_with("10 PAUSE 0").run("typein run a.bas").ends_with(3);
}

#[test]
fn keys_are_pressed_on_time() {
    let desk = desk_with(
        "10 POKE 23672,0: PAUSE 0: PRINT INKEY$;INT (PEEK 23672/10+.5): INPUT a$: PRINT a$: GO TO 20\n20 GO TO 20",
    );
    desk.run(r"typein run a.bas --caps --press 2:q --press 3:hi\n --press 6:\e")
        .ends_with(1)
        .prints("Q10\nHI\nHI\n")
        .says("L BREAK into program");
}

#[test]
fn a_seed_fixes_the_game_and_none_varies_it() {
    for listing in ["10 PRINT RND", "10 RANDOMIZE: PRINT RND"] {
        let desk = desk_with(listing);
        let games = |line: &str| {
            (0..4).map(|_| desk.run(line).text()).collect::<std::collections::HashSet<_>>().len()
        };
        assert_eq!(games("typein run a.bas --seed 9"), 1);
        assert!(games("typein run a.bas") > 1);
    }
    desk_with("10 PRINT PEEK 23670+256*PEEK 23671")
        .run("typein run a.bas --seed 40000")
        .prints("40000\n");
}

#[test]
fn the_last_screen_is_kept_as_text_and_as_a_picture() {
    let desk = desk_with("10 BORDER 2: PRINT AT 3,1; INVERSE 1;\"dark\": PAUSE 0");
    desk.run("typein run a.bas --screen-text a.txt --screenshot a.png --gif a.gif").ends_with(3);
    let text = desk.text("a.txt");
    assert_eq!((text.lines().count(), text.lines().nth(3).unwrap().trim_end()), (24, " dark"));
    let (width, pixels) = read_png(&desk.read("a.png"));
    assert_eq!((width, pixels.len() / width, pixels[0]), (320, 240, [0xD7, 0, 0]));
}

#[test]
fn an_animation_has_a_frame_for_each_change_and_the_right_length() {
    let desk = desk_with("10 FOR i=1 TO 4: PRINT i: PAUSE 50: NEXT i");
    desk.run("typein run a.bas --gif a.gif").succeeds();
    let bytes = desk.read("a.gif");
    let delays: Vec<u16> = gif::Decoder::new(&bytes[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect();
    // A frame before the first number, and one for the report.
    assert_eq!(delays.len(), 6);
    assert!(delays[1..5].iter().all(|delay| (97..=103).contains(delay)), "{delays:?}");
}

#[test]
fn a_recorded_beep_is_in_tune() {
    let desk = desk_with("10 BEEP .5,9");
    desk.run("typein run a.bas --wav a.wav").succeeds();
    let mut reader = hound::WavReader::open(desk.path("a.wav")).unwrap();
    let samples: Vec<f32> = reader.samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    let (pitch, seconds) = tone_in(&samples, reader.spec().sample_rate.into());
    assert!(
        (pitch - 440.0).abs() < 2.0 && (seconds - 0.5).abs() < 0.01,
        "{pitch} Hz for {seconds} s"
    );
}

#[cfg(unix)]
#[test]
fn files_are_written_after_ctrl_c() {
    use std::io::BufRead;
    let desk = desk_with("10 PRINT \"begun\"\n20 GO TO 20");
    let mut child =
        desk.command("typein run a.bas --screen-text a.txt --save a.szx").spawn().unwrap();
    std::io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    desk.run(&format!("kill -INT {}", child.id())).succeeds();
    Outcome::from(child.wait_with_output().unwrap()).ends_with(130);
    assert_contains(&desk.text("a.txt"), "begun");
    desk.run("typein list a.szx").succeeds();
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_program_plays_in_the_terminal() {
    desk_with("10 INPUT a: PRINT a*2")
        .run_with_input("typein a.bas", "4\n")
        .succeeds()
        .says("in the terminal")
        .prints("4\n8\n");
}
