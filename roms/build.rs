//! Takes the 48K ROM image out of the `rustzx-core` crate, for the binary to embed.

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};
use std::{env, fs, path::PathBuf};

const ROM_SIZE: u16 = 0x4000;
const GENUINE_SHA1: &str = "5ea7c2b824672e914525d1d5c419d71b84a426a2";
/// The crate's copy has the well-known NMI fix, JR Z, where Sinclair shipped JR NZ.
const NMI_BRANCH: usize = 0x006D;
const JR_NZ: u8 = 0x20;

fn main() {
    println!("cargo::rerun-if-changed=roms/build.rs");
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    let carrier = Emulator::<Unused>::new(settings, Unused).expect("rustzx-core holds the ROM");
    let mut image: Vec<u8> = (0..ROM_SIZE).map(|address| carrier.peek(address)).collect();
    image[NMI_BRANCH] = JR_NZ;

    let digest = sha1_smol::Sha1::from(&image).digest().to_string();
    assert_eq!(digest, GENUINE_SHA1, "this is not the genuine 48K ROM");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("48.rom"), image).expect("the build folder is writable");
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
