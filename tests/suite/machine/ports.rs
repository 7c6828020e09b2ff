//! The keyboard, the joystick and EAR.

use super::*;
use crate::support::Spectrum;
use typein::spectrum::Joystick;
use typein::spectrum::keyboard::Keys;

fn read(port: u16, prepare: impl FnOnce(&mut Machine)) -> u8 {
    let mut machine = about_to_run(&IN_A_FROM_C, UNCONTENDED, 100);
    machine.cpu.bc.set(port);
    prepare(&mut machine);
    step(&mut machine);
    machine.cpu.a
}

fn read_keys(port: u16, keys: Keys) -> u8 {
    !read(port, |machine| machine.peripherals_mut().keys = keys) & 0x1F
}

#[test]
fn a_key_shows_in_its_own_half_row_and_with_all_rows_at_once() {
    let bits = [0xFBFE, 0xFDFE, 0x00FE].map(|port| read_keys(port, Keys::marked(b'e')));
    assert_eq!(bits, [0b100, 0, 0b100]);
}

#[test]
fn three_corners_of_a_rectangle_press_the_fourth() {
    let keys = Keys::CAPS_SHIFT.with(Keys::marked(b'v')).with(Keys::marked(b'b'));
    const B_AND_SPACE: u8 = 0b10001;
    assert_eq!(read_keys(0x7FFE, keys), B_AND_SPACE);
}

#[test]
fn ear_reads_back_the_speaker_as_on_an_issue_3_board() {
    let values =
        [0x00, 0x08, 0x10].map(|output| read(0xFFFE, |machine| machine.set_ula_output(output)));
    assert_eq!(values, [0xBF, 0xBF, 0xFF]);
}

#[test]
fn a_joystick_answers_only_when_it_is_plugged_in() {
    let values = [None, Some(Joystick::UP)]
        .map(|joystick| read(31, |machine| machine.peripherals_mut().joystick = joystick));
    assert_eq!(values, [255, 8]);
}

#[test]
fn the_printer_answers_its_own_port_and_leaves_the_others_floating() {
    assert_eq!([0x00FB, 0x12FB, 0x007B].map(|port| read(port, |_| {})), [0x3E, 0x3E, 0xFF]);
}

#[test]
fn every_character_on_the_keys_can_be_typed() {
    let all: String =
        (' '..='~').filter(|&character| character != '`').chain("£©".chars()).collect();
    let spectrum =
        Spectrum::running("10 INPUT LINE a$").pressing(0.5, &format!("{all}\n")).until_it_ends();
    spectrum.assert_printed(&format!("{all}\n"));
}
