//! Takes the ROM images out of the `rustzx-core` crate, for the binary to embed, and translates them.

mod translator;

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};
use std::{env, fs, path::PathBuf};
use translator::{Code, Purpose};

const ROM_SIZE: u16 = 0x4000;
/// The crate's 48K copy has the well-known NMI fix, JR Z, where Sinclair shipped JR NZ.
const NMI_BRANCH: usize = 0x006D;
const JR_NZ: u8 = 0x20;
/// A 128K's SNA, and the place in it of the byte that pages the second ROM in.
const SNA_SIZE: usize = 131_103;
const SNA_PAGING: usize = 49_181;
const SECOND_ROM: u8 = 0x10;

fn main() {
    println!("cargo::rerun-if-changed=roms/profile/jumps.txt");
    let mut only = paged_rom(&carrier(ZXMachine::Sinclair48K));
    only[NMI_BRANCH] = JR_NZ;
    write_genuine("48.rom", &only, "5ea7c2b824672e914525d1d5c419d71b84a426a2");

    let mut carrier = carrier(ZXMachine::Sinclair128K);
    let editor = paged_rom(&carrier);
    write_genuine("128-editor.rom", &editor, "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");
    let mut snapshot = vec![0; SNA_SIZE];
    snapshot[SNA_PAGING] = SECOND_ROM;
    carrier.load_snapshot(Snapshot::Sna(BufferCursor::new(snapshot))).expect("it is a whole SNA");
    let second = paged_rom(&carrier);
    write_genuine("128-basic.rom", &second, "80080644289ed93d71a1103992a154cc9802b2fa");

    let is_set = |name, wanted| env::var(name).is_ok_and(|value| value == wanted);
    let purpose = match () {
        _ if is_set("CARGO_CFG_TARGET_FAMILY", "wasm") => Purpose::Web,
        _ if is_set("PROFILE", "debug") => Purpose::Testing,
        _ => Purpose::Release,
    };
    let profile = include_str!("profile/jumps.txt");
    write(
        "translated.rs",
        translator::translate(&Code::of(&only, &second, &editor), profile, purpose).as_bytes(),
    );
}

fn carrier(machine: ZXMachine) -> Emulator<Unused> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, Unused).expect("rustzx-core holds the ROMs")
}

fn paged_rom(carrier: &Emulator<Unused>) -> Vec<u8> {
    (0..ROM_SIZE).map(|address| carrier.peek(address)).collect()
}

fn write_genuine(name: &str, image: &[u8], sha1: &str) {
    assert_eq!(sha1_smol::Sha1::from(image).digest().to_string(), sha1, "{name} is not genuine");
    write(name, image);
}

fn write(name: &str, bytes: &[u8]) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join(name), bytes).expect("the build folder is writable");
}

/// Stands in for every part of a host, since the crate's emulator is never run.
struct Unused;

impl Host for Unused {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for Unused {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Unused {
    type Context = ();

    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for Unused {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
