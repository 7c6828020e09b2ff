//! Recordings: of a tape's sound, and of a game being played.

use super::hello;
use crate::support::signals::*;
use crate::support::*;
use rand::RngExt;
use typein::formats::SnapshotFormat;
use typein::spectrum::Machine;
use typein::spectrum::rom::Rom;

/// Dull, hissing and off centre, in the right channel alone.
fn wav(rate: u32, bits: u16, loudness: f32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: rate,
        bits_per_sample: bits,
        sample_format: hound::SampleFormat::Int,
    };
    let (mut bytes, mut dice) = (std::io::Cursor::new(Vec::new()), dice(1));
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    let (mut end, mut written, mut level) = (0, 0, 0.0);
    for (index, pulse) in hello().iter().flat_map(|block| pulses(block)).enumerate() {
        end += pulse;
        while written < end * rate as usize / 3_500_000 {
            level += ([-1.0, 1.0][index % 2] - level) * 0.6;
            let sample = (level + 0.2 + dice.random_range(-0.05..0.05))
                * loudness
                * 2_f32.powi(i32::from(bits) - 1);
            [0, sample as i32].into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
            written += 1;
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn a_wav_of_a_tape_loads_and_lists() {
    for (rate, bits, loudness) in [(44_100, 16, 0.05), (22_050, 8, 0.6), (96_000, 24, 0.5)] {
        let desk = Desk::new().with("a.wav", wav(rate, bits, loudness));
        desk.run("typein run a.wav").succeeds().prints("loaded\n");
        assert_contains(&desk.run("typein list a.wav").succeeds().text(), "PRINT \"loaded\"");
    }
}

/// Of a program that copies a port to the screen: IN A,(FE); LD (HL),A; INC HL; JR back.
fn rzx(frames: &[(u16, Option<&[u8]>)]) -> Vec<u8> {
    let mut machine = Machine::new(&Rom::genuine());
    machine.memory.poke_all(0x8000, &[0xDB, 0xFE, 0x77, 0x23, 0x18, 0xFA]);
    machine.cpu.pc = 0x8000;
    machine.cpu.hl.set(0x4000);
    let block = |kind: u8, body: Vec<u8>| [vec![kind], number(body.len() + 5, 4), body].concat();
    let snapshot = SnapshotFormat::Z80.write(&machine).unwrap();
    let frame = |&(fetches, inputs): &(u16, Option<&[u8]>)| {
        [words(&[fetches]), inputs.map_or(vec![0xFF; 2], |inputs| counted(2, inputs))].concat()
    };
    let inputs = deflated(&frames.iter().flat_map(frame).collect::<Vec<u8>>());
    [
        b"RZX!\0\x0D\0\0\0\0".to_vec(),
        block(0x30, [&[0; 4], &b"z80\0"[..], &counted(4, &snapshot)].concat()),
        block(0x80, [number(frames.len(), 4), vec![0; 5], number(2, 4), inputs].concat()),
    ]
    .concat()
}

#[test]
fn an_rzx_plays_to_its_end() {
    let desk = Desk::new().with("a.rzx", rzx(&[(8, Some(&[1, 2])), (8, None), (4, Some(&[3]))]));
    desk.run("typein run a.rzx --screenshot a.scr").succeeds().says("played to its end");
    assert_eq!(desk.read("a.scr")[..6], [1, 2, 1, 2, 3, 0]);
}

#[test]
fn an_rzx_that_does_not_fit_its_program_says_where() {
    Desk::new()
        .with("a.rzx", rzx(&[(4, Some(&[1])), (8, Some(&[1]))]))
        .run("typein run a.rzx")
        .ends_with(1)
        .says("in frame 2");
}

#[test]
fn no_mangled_recording_is_a_crash() {
    let mut dice = dice(2);
    for original in [rzx(&[(8, Some(&[1, 2])), (8, None)]), wav(8000, 8, 0.5)[..2000].to_vec()] {
        for _ in 0..200 {
            let mut bytes = original.clone();
            (0..3).for_each(|_| bytes[dice.random_range(..64_usize)] = dice.random());
            bytes.truncate(dice.random_range(original.len() - 30..=original.len()));
            match typein::Spectrum::open("a", &bytes, &Default::default()) {
                Ok(mut spectrum) => _ = spectrum.run_for(0.1),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
}
