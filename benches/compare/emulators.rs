//! Each emulator runs a snapshot for the same time, and gives the memory that it leaves.

use crate::{Bench, timed};
use spectrusty::chip::ula::UlaPAL;
use spectrusty::chip::ula128::Ula128;
use spectrusty::chip::{ControlUnit, FrameState, MemoryAccess, Ula128MemFlags, UlaControl};
use spectrusty::memory::{Memory48k, ZxMemory};
use spectrusty::video::pixel::{PixelBufP8, SpectrumPalR3G3B2};
use spectrusty::video::{BorderSize, Video};
use spectrusty::z80emu::{Cpu, Prefix, StkReg16, Z80NMOS};
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use typein::formats::SnapshotFormat;
use typein::runner::{OpenProgram, Settings, Software};
use typein::spectrum::Machine;
use typein::spectrum::memory::{Paging, RAM_START, SCREEN_SIZE};
use typein::spectrum::picture::{HEIGHT, WIDTH};
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;

/// Where each workload counts its rounds.
const COUNTER: u16 = 60_000;

/// Both that draw make a byte for each of the same 320 by 240 pixels.
#[derive(Clone, Copy, Debug)]
pub enum Emulator {
    /// The whole process, with its text output.
    TypeinRun,
    /// The library, which unlike `run` goes on after a report or a crash.
    Typein,
    TypeinDrawing,
    Spectrusty,
    SpectrustyDrawing,
    /// Its simulation alone, with contention.
    SkoolKit,
}

pub struct Outcome {
    pub seconds: f64,
    ram: Vec<u8>,
}

impl Outcome {
    pub fn count(&self) -> &[u8] {
        &self.ram[usize::from(COUNTER - RAM_START)..][..2]
    }

    pub fn screen(&self) -> &[u8] {
        &self.ram[..SCREEN_SIZE]
    }
}

pub fn read_snapshot(snapshot: &Path) -> Machine {
    SnapshotFormat::Z80.read(&std::fs::read(snapshot).unwrap(), &Rom::genuine()).unwrap()
}

impl Emulator {
    pub fn run(self, bench: &Bench, snapshot: &Path, frames: u64) -> Outcome {
        let (machine, result) = (read_snapshot(snapshot), bench.path("result.z80"));
        let timings = machine.model().timings();
        let time = TStates(frames * u64::from(timings.frame()));
        let draws = matches!(self, Self::TypeinDrawing | Self::SpectrustyDrawing);
        let saved_ram = || read_snapshot(&result).memory.ram().to_vec();
        let (seconds, ram) = match self {
            Self::Typein | Self::TypeinDrawing => {
                timed(|| typein(machine, timings.to_standard(time), draws))
            }
            Self::Spectrusty | Self::SpectrustyDrawing => {
                timed(|| match machine.model().parts().has_paging {
                    true => spectrusty(ula_128k(&machine), &machine, frames, draws),
                    false => spectrusty(ula_48k(&machine), &machine, frames, draws),
                })
            }
            Self::TypeinRun => {
                let seconds = time.0 as f64 / f64::from(timings.clock_hz);
                std::fs::copy(snapshot, bench.path("start.z80")).unwrap();
                let arguments = format!("run start.z80 --seconds {seconds} --save result.z80");
                (bench.time(&arguments, 0), saved_ram())
            }
            Self::SkoolKit => {
                (skoolkit(snapshot, time, &result).expect("SkoolKit runs"), saved_ram())
            }
        };
        std::fs::remove_file(result).ok();
        Outcome { seconds, ram }
    }
}

/// The time by its own account, which leaves out Python's start-up.
fn skoolkit(snapshot: &Path, time: TStates, result: &Path) -> Option<f64> {
    let mut command = Command::new("trace.py");
    command
        .args(["--cmio", "--stats", "--max-tstates", &time.0.to_string()])
        .args([snapshot, result]);
    let said = String::from_utf8(command.output().ok()?.stdout).ok()?;
    said.split_once("Simulation time: ")?.1.split_once('s')?.0.parse().ok()
}

fn typein(machine: Machine, time: TStates, draws: bool) -> Vec<u8> {
    let mut session = OpenProgram::new(Software::Snapshot(machine.into()), Settings::default())
        .start(None)
        .unwrap();
    let mut pixels = Box::new([0; WIDTH * HEIGHT]);
    session.machine.follow_beam(draws);
    while session.elapsed() < time {
        session.run_frame(time);
        if let Some(picture) = session.machine.picture() {
            picture.draw(&mut pixels);
        }
        black_box((&pixels, session.take_text()));
    }
    session.machine.memory.ram().to_vec()
}

fn ula_48k(machine: &Machine) -> UlaPAL<Memory48k> {
    let mut ula = UlaPAL::<Memory48k>::default();
    ula.memory_mut().load_into_rom(Rom::genuine().image()).unwrap();
    ula.memory_mut().load_into_mem(RAM_START.., machine.memory.ram()).unwrap();
    ula
}

fn ula_128k(machine: &Machine) -> Ula128 {
    let (mut ula, mut memory) = (<Ula128>::default(), machine.memory.clone());
    for (rom, paging) in [Paging(0), Paging(0x10)].into_iter().enumerate() {
        memory.page(paging);
        let image: Vec<u8> = (0..RAM_START).map(|address| memory.peek(address)).collect();
        ula.memory_mut().load_into_rom_bank(rom, &image[..]).unwrap();
    }
    for bank in memory.bank_numbers() {
        ula.memory_mut().ram_bank_mut(bank.into()).unwrap().copy_from_slice(memory.bank(bank));
    }
    ula.set_ula128_mem_port_value(Ula128MemFlags::from_bits_truncate(machine.memory.paging().0));
    ula
}

fn spectrusty(
    mut ula: impl ControlUnit + FrameState + MemoryAccess + Video,
    machine: &Machine,
    frames: u64,
    draws: bool,
) -> Vec<u8> {
    ula.set_frame_tstate(machine.frame_time() as i32);
    let mut cpu = copied(&machine.cpu);
    let mut pixels = vec![0; WIDTH * HEIGHT];
    for _ in 0..frames {
        ula.execute_next_frame(&mut cpu);
        if draws {
            ula.render_video_frame::<PixelBufP8, SpectrumPalR3G3B2>(
                &mut pixels,
                WIDTH,
                BorderSize::Medium,
            );
            black_box(&pixels);
        }
    }
    // The snapshot starts part of the way through its first frame.
    ula.ensure_next_frame();
    while ula.current_tstate() < machine.frame_time() as i32 {
        ula.execute_single_step::<_, fn(_)>(&mut cpu, None).ok();
    }
    (RAM_START..=u16::MAX).map(|address| ula.memory_ref().read(address)).collect()
}

fn copied(ours: &typein::z80::Cpu) -> Z80NMOS {
    let mut cpu = Z80NMOS::default();
    for values in [
        [ours.alt_af, ours.alt_bc, ours.alt_de, ours.alt_hl],
        [ours.af(), ours.bc.get(), ours.de.get(), ours.hl.get()],
    ] {
        cpu.exx();
        cpu.ex_af_af();
        for (pair, value) in
            [StkReg16::AF, StkReg16::BC, StkReg16::DE, StkReg16::HL].into_iter().zip(values)
        {
            cpu.set_reg16(pair, value);
        }
    }
    cpu.set_index16(Prefix::Xdd, ours.ix.get());
    cpu.set_index16(Prefix::Yfd, ours.iy.get());
    cpu.set_sp(ours.sp);
    cpu.set_pc(ours.pc);
    cpu.set_i(ours.i);
    cpu.set_r(ours.r());
    cpu.set_iffs(ours.iff1, ours.iff2);
    cpu.set_im((ours.interrupt_mode as u8).try_into().unwrap());
    cpu
}
