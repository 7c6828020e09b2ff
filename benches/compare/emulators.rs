//! Each emulator runs a snapshot for the same time, and gives the count that the workload reaches.

use crate::{Bench, succeeds, timed};
use spectrusty::chip::ula::UlaPAL;
use spectrusty::chip::ula128::Ula128;
use spectrusty::chip::{ControlUnit, FrameState, MemoryAccess, Ula128MemFlags, UlaControl};
use spectrusty::memory::{Memory48k, ZxMemory};
use spectrusty::video::pixel::{PixelBufP8, SpectrumPalR3G3B2};
use spectrusty::video::{BorderSize, Video};
use spectrusty::z80emu::{Cpu, Prefix, StkReg16, Z80NMOS};
use std::fmt;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use typein::formats::SnapshotFormat;
use typein::runner::{OpenProgram, Settings, Software};
use typein::spectrum::Machine;
use typein::spectrum::memory::{Paging, RAM_START};
use typein::spectrum::picture::{HEIGHT, WIDTH};
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;

pub const FRAMES: u64 = 10_000;
const COUNTER: u16 = 60_000;

/// Both that draw make a byte for each of the same 320 by 240 pixels.
#[derive(Clone, Copy)]
pub enum Emulator {
    /// The whole process, with its text output.
    TypeinRun,
    TypeinDrawing,
    Spectrusty,
    SpectrustyDrawing,
    /// Its simulation alone, with contention.
    SkoolKit,
}

impl fmt::Display for Emulator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(
            ["typein run", "typein, drawing", "spectrusty", "spectrusty, drawing", "SkoolKit"]
                [*self as usize],
        )
    }
}

fn read(snapshot: &Path) -> Machine {
    SnapshotFormat::Z80.read(&std::fs::read(snapshot).unwrap(), &Rom::genuine()).unwrap()
}

impl Emulator {
    /// The seconds that it took, and the count.
    pub fn run(self, bench: &Bench, snapshot: &Path) -> (f64, u16) {
        let (machine, result) = (read(snapshot), bench.scratch.path().join("result.z80"));
        let time = TStates(FRAMES * u64::from(machine.model().timings().frame()));
        let seconds = match self {
            Self::TypeinDrawing => return timed(|| typein_drawing(machine)),
            Self::Spectrusty | Self::SpectrustyDrawing => {
                let draws = matches!(self, Self::SpectrustyDrawing);
                return timed(|| match machine.model().parts().has_paging {
                    true => spectrusty(ula_128k(&machine), &machine, draws),
                    false => spectrusty(ula_48k(&machine), &machine, draws),
                });
            }
            Self::TypeinRun => {
                let seconds = time.0 as f64 / f64::from(machine.model().timings().clock_hz);
                let mut command = Command::new(&bench.typein);
                command.arg("run").arg(snapshot).args([
                    "--seconds",
                    &seconds.to_string(),
                    "--save",
                ]);
                let (seconds, has_run) = timed(|| succeeds(command.arg(&result)));
                has_run.then_some(seconds)
            }
            Self::SkoolKit => skoolkit(snapshot, time, &result),
        };
        (
            seconds.unwrap_or_else(|| panic!("{self} failed")),
            read(&result).memory.peek_word(COUNTER),
        )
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

fn typein_drawing(machine: Machine) -> u16 {
    let mut session = OpenProgram::new(Software::Snapshot(machine.into()), Settings::default())
        .start(None)
        .unwrap();
    let mut pixels = Box::new([0; WIDTH * HEIGHT]);
    session.machine.follow_beam(true);
    while session.elapsed() < TStates::frames(FRAMES) {
        session.run_frame(TStates::frames(FRAMES));
        session.machine.picture().unwrap().draw(&mut pixels);
        black_box((&pixels, session.take_text()));
    }
    session.machine.memory.peek_word(COUNTER)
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
    draws: bool,
) -> u16 {
    ula.set_frame_tstate(machine.frame_time() as i32);
    let mut cpu = copied(&machine.cpu);
    let mut pixels = vec![0; WIDTH * HEIGHT];
    for _ in 0..FRAMES {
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
    ula.memory_ref().read16(COUNTER)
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
