//! What the sound device is given, and how fast the machine goes.

use super::*;
use crate::support::tone_in;
use typein::app::Speed;
use typein::app::audio;
use typein::spectrum::timing::TStates;

/// What a device would play in the three seconds after a key is pressed.
fn heard(listing: &str, rate: u32, speed: Speed) -> Vec<f32> {
    let mut person = Person::playing_with(listing, |_, options| options.speed = Some(speed));
    let (feed, mut drain) = audio::channel(rate);
    person.app.connect_sound(Some(feed));
    person.app.handle(Input::Down(Key::Marked('a'), Some('a')));
    let mut samples = Vec::new();
    for frame in 1..=150 {
        person.tick();
        samples
            .resize_with((TStates::frames(frame).as_seconds() * f64::from(rate)) as usize, || {
                drain.next_sample()
            });
    }
    samples
}

#[test]
fn beep_1_0_is_middle_c_for_a_second_and_comes_at_once() {
    for (rate, speed) in [(44_100, Speed::TRUE), (48_000, Speed::Auto)] {
        let samples = heard("10 PAUSE 0: BEEP 1,0", rate, speed);
        let (pitch, seconds) = tone_in(&samples, rate.into());
        assert!(
            (pitch - 261.63).abs() < 1.0 && (seconds - 1.0).abs() < 0.01,
            "{pitch} Hz for {seconds} s"
        );
        let delay =
            samples.iter().position(|sample| sample.abs() > 0.05).unwrap() as f64 / f64::from(rate);
        assert!(delay < 0.1, "{delay}");
        assert!(samples[samples.len() - 1000..].iter().all(|sample| sample.abs() < 0.001));
    }
}

/// Spectrum seconds in one of the person's.
fn pace(person: &mut Person) -> f64 {
    let start = person.wait(1.0).app.session().elapsed();
    (person.wait(1.0).app.session().elapsed() - start).as_seconds().round()
}

#[test]
fn true_speed_is_the_default_and_a_held_key_hurries() {
    let mut person = Person::playing("10 GO TO 10");
    assert_eq!(pace(&mut person), 1.0);
    assert!(pace(person.down(Key::Function(10))) > 10.0);
    assert_eq!(pace(person.up(Key::Function(10))), 1.0);
    assert_eq!(
        pace(&mut Person::playing_with("10 GO TO 10", |_, options| options.speed =
            Some(Speed::Times(3.0)))),
        3.0
    );
}

#[test]
fn auto_hurries_only_while_the_program_computes_unseen() {
    let auto = |statement| {
        pace(&mut Person::playing_with(&format!("10 {statement}: GO TO 10"), |_, options| {
            options.speed = Some(Speed::Auto)
        }))
    };
    assert!(auto("LET a=SQR 2") > 10.0);
    for statement in ["PRINT AT 0,0;1", "BEEP .1,0", "LET a$=INKEY$", "PAUSE 100", "INPUT a"] {
        assert_eq!(auto(statement), 1.0, "{statement}");
    }
}

#[test]
fn copy_on_a_128k_does_not_keep_the_person_waiting() {
    let mut person = Person::playing("#model 128\n10 COPY: PRINT \"copied\"");
    assert_eq!(person.wait(10.0).sees("copied").desk.names_in("out"), ["game-001.png"]);
}
