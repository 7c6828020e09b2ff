//! The picture as the beam draws it, and the floating bus.

use super::*;
use crate::support::Spectrum;
use typein::spectrum::picture::{Pixels, WIDTH};

/// The top left of the paper, in the picture.
const PAPER: (usize, usize) = (32, 24);
const FIRST_BYTE: u16 = 0x4000;
const FIRST_ATTRIBUTE: u16 = 0x5800;
const BLACK: u8 = 0;
const RED: u8 = 2;
const GREEN: u8 = 4;
const WHITE: u8 = 7;
const BRIGHT: u8 = 8;

fn frame_of(mut machine: Machine) -> Box<Pixels> {
    machine.follow_beam(true);
    machine.run(TStates::NEVER, Watches::none());
    machine.picture().unwrap().pixels()
}

#[test]
fn the_border_changes_in_steps_of_eight_pixels() {
    for (lands_at, first_red) in [(14_111, 24), (14_112, 32), (14_115, 32), (14_116, 40)] {
        let mut machine =
            about_to_run(&[&OUT_A_TO_C[..], &[HALT]].concat(), UNCONTENDED, lands_at - 9);
        machine.cpu.a = RED;
        machine.cpu.bc.set(0x00FE);
        let first = frame_of(machine).iter().position(|&pixel| pixel == RED).unwrap();
        assert_eq!((first % WIDTH, first / WIDTH), (first_red, PAPER.1 - 1), "{lands_at}");
    }
}

#[test]
fn a_write_to_the_screen_is_seen_only_if_it_beats_the_beam() {
    for (starts_at, colour) in [(14_334, WHITE), (14_335, BLACK)] {
        let mut machine = about_to_run(&[LD_AT_HL_A, HALT], UNCONTENDED, starts_at - 4);
        machine.cpu.a = 0xFF;
        machine.cpu.hl.set(FIRST_BYTE);
        machine.memory.poke(FIRST_ATTRIBUTE, WHITE);
        assert_eq!(frame_of(machine)[PAPER.1 * WIDTH + PAPER.0], colour, "{starts_at}");
    }
}

#[test]
fn an_attribute_changed_between_lines_gives_one_cell_two_colours() {
    let after_three_lines = 14_336 + 2 * 224 + 150;
    let mut machine = about_to_run(&[LD_AT_HL_A, HALT], UNCONTENDED, after_three_lines);
    machine.cpu.a = GREEN << 3;
    machine.cpu.hl.set(FIRST_ATTRIBUTE);
    machine.memory.poke(FIRST_ATTRIBUTE, RED << 3);
    let pixels = frame_of(machine);
    let down_the_cell: [u8; 8] =
        std::array::from_fn(|line| pixels[(PAPER.1 + line) * WIDTH + PAPER.0]);
    assert_eq!(down_the_cell, [RED, RED, RED, GREEN, GREEN, GREEN, GREEN, GREEN]);
}

#[test]
fn an_unclaimed_port_reads_what_the_ula_is_fetching() {
    let read_at = |t: u32| {
        let mut machine = about_to_run(&IN_A_FROM_C, UNCONTENDED, t - 11);
        machine.cpu.bc.set(0x00FF);
        machine.memory.poke_all(FIRST_BYTE, &[1, 2, 3]);
        machine.memory.poke_all(FIRST_ATTRIBUTE, &[11, 12, 13]);
        step(&mut machine);
        machine.cpu.a
    };
    let values: Vec<u8> = (14_337..14_348).map(read_at).collect();
    assert_eq!(values, [255, 1, 11, 2, 12, 255, 255, 255, 255, 3, 13]);
    assert_eq!(read_at(14_338 + 128), 255);
}

#[test]
fn a_bright_flashing_udg_changes_over_every_16_frames() {
    let text = r#"10 POKE USR "a",128: PRINT FLASH 1; BRIGHT 1; INK 2; PAPER 4;"\a""#;
    let mut machine = Spectrum::running(text).until_it_ends().machine().clone();
    machine.follow_beam(true);
    let mut corner = |_| {
        machine.run(TStates::NEVER, Watches::none());
        let pixels = machine.picture().unwrap().pixels();
        [0, 1].map(|x| pixels[PAPER.1 * WIDTH + PAPER.0 + x])
    };
    let frames: Vec<[u8; 2]> = (0..80).map(&mut corner).collect();
    let runs: Vec<&[[u8; 2]]> = frames.chunk_by(PartialEq::eq).collect();
    assert_eq!([runs[1].len(), runs[2].len()], [16, 16]);
    assert!(
        frames.contains(&[RED + BRIGHT, GREEN + BRIGHT])
            && frames.contains(&[GREEN + BRIGHT, RED + BRIGHT])
    );
}
