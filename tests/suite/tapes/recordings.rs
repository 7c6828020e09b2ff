//! Recordings: of a tape's sound, and of a game being played.

use super::hello;
use crate::support::signals::*;
use crate::support::*;
use rand::RngExt;
use typein::formats::SnapshotFormat;
use typein::spectrum::Machine;
use typein::spectrum::rom::Rom;

/// A recording of `hello`: dull, hissing and off centre, in the right channel alone.
#[derive(Clone, Copy)]
pub struct Sound {
    pub rate: usize,
    pub encoding: u16,
    pub bits: u16,
    /// In bytes.
    pub width: usize,
    pub silence_before: usize,
    pub is_extensible: bool,
    pub loudness: f64,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            rate: 22_050,
            encoding: 1,
            bits: 16,
            width: 2,
            silence_before: 0,
            is_extensible: false,
            loudness: 0.5,
        }
    }
}

fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &counted(4, body)[..]].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

impl Sound {
    pub fn wav(self) -> Vec<u8> {
        riff(&[&self.format(), &chunk(b"data", &self.samples())])
    }

    fn format(self) -> Vec<u8> {
        let (tag, extension) = match self.is_extensible {
            true => (0xFFFE, [words(&[22, self.bits, 3, 0, self.encoding]), vec![0; 14]].concat()),
            false => (self.encoding, Vec::new()),
        };
        let bits = if self.is_extensible { self.width as u16 * 8 } else { self.bits };
        let rates = [number(self.rate, 4), number(self.rate * self.width * 2, 4)].concat();
        chunk(
            b"fmt ",
            &[words(&[tag, 2]), rates, words(&[self.width as u16 * 2, bits]), extension].concat(),
        )
    }

    fn samples(self) -> Vec<u8> {
        let encode = |sample: f64| match (self.encoding, self.width) {
            (3, 4) => (sample as f32).to_le_bytes().into(),
            (3, _) => sample.to_le_bytes().into(),
            (_, 1) => vec![(sample * 128.0 + 128.0) as u8],
            (_, 4) if self.bits == 24 && !self.is_extensible => {
                ((sample * 8_388_608.0) as i32).to_le_bytes().into()
            }
            (_, width) => ((sample * 2_147_483_648.0) as i32).to_le_bytes()[4 - width..].to_vec(),
        };
        let (mut bytes, mut dice) = (vec![0; self.silence_before], dice(1));
        let (mut end, mut written, mut level) = (0, 0, 0.0);
        for (index, pulse) in hello().iter().flat_map(|block| pulses(block)).enumerate() {
            end += pulse;
            while written < end * self.rate / 3_500_000 {
                level += ([-1.0, 1.0][index % 2] - level) * 0.6;
                let sample = (level + 0.2 + dice.random_range(-0.05..0.05)) * self.loudness;
                bytes.extend([0.0, sample].into_iter().flat_map(encode));
                written += 1;
            }
        }
        bytes
    }
}

#[test]
fn a_wav_of_a_tape_loads_and_lists() {
    let usual = Sound::default();
    for sound in [
        Sound { rate: 44_100, loudness: 0.05, ..usual },
        Sound { bits: 8, width: 1, ..usual },
        Sound { rate: 96_000, bits: 24, width: 3, ..usual },
        Sound { bits: 20, width: 3, ..usual },
        Sound { bits: 20, width: 3, is_extensible: true, ..usual },
        Sound { bits: 24, width: 4, ..usual },
        Sound { bits: 24, width: 4, is_extensible: true, ..usual },
        Sound { bits: 32, width: 4, ..usual },
        Sound { encoding: 3, bits: 32, width: 4, ..usual },
        Sound { encoding: 3, bits: 64, width: 8, is_extensible: true, ..usual },
    ] {
        let desk = Desk::new().with("a.wav", sound.wav());
        desk.run("typein run a.wav").succeeds().prints("loaded\n");
        assert_contains(&desk.run("typein list a.wav").succeeds().text(), "PRINT \"loaded\"");
    }
}

#[test]
fn a_wavs_chunks_may_be_as_recorders_leave_them() {
    let (format, samples) = (Sound::default().format(), Sound::default().samples());
    let (data, odd) = (chunk(b"data", &samples), chunk(b"LIST", b"INFOodd"));
    let unfinished = |length: u8| [b"data", &[length; 4], &samples[..]].concat();
    let sizes = chunk(b"ds64", &[number(0, 8), number(samples.len(), 8), vec![0; 12]].concat());
    for wav in [
        riff(&[&odd, &[0], &format, &odd, b" ", &odd, &[0], &data, &odd]),
        riff(&[&format, &odd, &data]),
        riff(&[&format, &unfinished(0)]),
        riff(&[&format, &unfinished(0xFF)]),
        riff(&[&format, &data[..data.len() - 5]]),
        [b"RF64\xFF\xFF\xFF\xFFWAVE", &sizes[..], &format, &unfinished(0xFF)].concat(),
    ] {
        Desk::new().with("a", wav).run("typein run a").succeeds().prints("loaded\n");
    }
}

#[test]
fn a_wav_that_cannot_be_used_gets_its_cause() {
    let (format, data) = (Sound::default().format(), chunk(b"data", &[0; 400]));
    for (wav, cause) in [
        (riff(&[&Sound { encoding: 2, ..Sound::default() }.format(), &data]), "compressed"),
        (riff(&[&Sound { rate: 0, ..Sound::default() }.format(), &data]), "sample rate of 0"),
        (riff(&[&data, &format]), "no format"),
        (riff(&[&format]), "cut short"),
        (riff(&[&format, &[0; 99]]), "damaged"),
        (riff(&[&format, &data]), "nothing on the tape"),
        (b"ID3 and then an MP3".into(), "does not start as a WAV"),
    ] {
        Desk::new().with("a.wav", wav).run("typein info a.wav").ends_with(2).says(cause);
    }
}

/// Of a program that copies a port to the screen: IN A,(FE); LD (HL),A; INC HL; JR back.
fn rzx(frames: &[(u16, Option<&[u8]>)]) -> Vec<u8> {
    let mut machine = Machine::new(&Rom::genuine());
    machine.memory.poke_all(0x8000, &[0xDB, 0xFE, 0x77, 0x23, 0x18, 0xFA]);
    machine.cpu.pc = 0x8000;
    machine.cpu.hl.set(0x4000);
    rzx_of(0, "z80", &SnapshotFormat::Z80.write(&machine).unwrap(), frames)
}

pub fn rzx_of(
    flags: usize,
    format: &str,
    snapshot: &[u8],
    frames: &[(u16, Option<&[u8]>)],
) -> Vec<u8> {
    let block = |kind: u8, body: Vec<u8>| [vec![kind], number(body.len() + 5, 4), body].concat();
    let frame = |&(fetches, inputs): &(u16, Option<&[u8]>)| {
        [words(&[fetches]), inputs.map_or(vec![0xFF; 2], |inputs| counted(2, inputs))].concat()
    };
    let inputs = deflated(&frames.iter().flat_map(frame).collect::<Vec<u8>>());
    [
        b"RZX!\0\x0D\0\0\0\0".to_vec(),
        block(0x30, [&number(flags, 4), format.as_bytes(), &[0], &counted(4, snapshot)].concat()),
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
fn an_rzx_whose_snapshot_is_elsewhere_names_it() {
    let desk = Desk::new().with("a.rzx", rzx_of(1, "z80", b"\0\0\0\0game.z80\0", &[(8, None)]));
    desk.run("typein run a.rzx").ends_with(2).says("in a separate file, \"game.z80\"");
}
