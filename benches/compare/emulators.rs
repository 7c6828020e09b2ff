//! Each emulator runs a snapshot for the same time, and gives the count that the workload reaches.

use crate::{Bench, succeeds};
use spectrusty::chip::ula::UlaPAL;
use spectrusty::chip::{ControlUnit, FrameState, MemoryAccess};
use spectrusty::memory::{Memory48k, ZxMemory};
use spectrusty::video::pixel::{PixelBufP8, SpectrumPalR3G3B2};
use spectrusty::video::{BorderSize, Video};
use spectrusty::z80emu::{Cpu, Prefix, StkReg16, Z80NMOS};
use std::fmt;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use typein::formats::SnapshotFormat;
use typein::runner::{Session, Settings, Software};
use typein::spectrum::Machine;
use typein::spectrum::memory::RAM_START;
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
    /// The whole process, with contention.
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
    pub fn run(self, bench: &Bench, snapshot: &Path) -> u16 {
        let (time, result) = (TStates::frames(FRAMES), bench.scratch.path().join("result.z80"));
        let has_run = match self {
            Self::TypeinDrawing => return typein_drawing(read(snapshot)),
            Self::Spectrusty => return spectrusty(&read(snapshot), false),
            Self::SpectrustyDrawing => return spectrusty(&read(snapshot), true),
            Self::TypeinRun => succeeds(
                Command::new(&bench.typein)
                    .arg("run")
                    .arg(snapshot)
                    .arg("--seconds")
                    .arg(time.as_seconds().to_string())
                    .arg("--save")
                    .arg(&result),
            ),
            Self::SkoolKit => succeeds(
                Command::new("trace.py")
                    .arg("--cmio")
                    .arg("--max-tstates")
                    .arg(time.0.to_string())
                    .arg(snapshot)
                    .arg(&result),
            ),
        };
        assert!(has_run, "{self} failed");
        read(&result).memory.peek_word(COUNTER)
    }
}

fn typein_drawing(machine: Machine) -> u16 {
    let mut session =
        Session::start(Software::Snapshot(machine.into()), &Settings::default()).unwrap();
    let mut pixels = Box::new([0; WIDTH * HEIGHT]);
    session.machine.follow_beam(true);
    while session.elapsed() < TStates::frames(FRAMES) {
        session.run_frame(TStates::frames(FRAMES));
        session.machine.picture().unwrap().draw(&mut pixels);
        black_box((&pixels, session.take_text()));
    }
    session.machine.memory.peek_word(COUNTER)
}

fn spectrusty(machine: &Machine, draws: bool) -> u16 {
    let mut ula = UlaPAL::<Memory48k>::default();
    ula.memory_mut().load_into_rom(Rom::genuine().image()).unwrap();
    ula.memory_mut().load_into_mem(RAM_START.., machine.memory.ram()).unwrap();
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
