//! Runs the listings beside it an instruction at a time, and writes where the ROM's jumps went.
//!
//! Usage: `make profile`

#[expect(dead_code, reason = "the translator uses the rest")]
#[path = "../translator/decode.rs"]
mod decode;

use decode::{Flow, decode};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use typein::runner::{File, OpenProgram, Session, Wait, lines, watched_addresses};
use typein::spectrum::Machine;
use typein::spectrum::rom::{self, Rom};
use typein::spectrum::timing::TStates;
use typein::{Model, Settings};

/// Each listing runs for the same time, and so has the same say.
const TIME: TStates = TStates::seconds(60.0);
/// The 128K's copy of the ROM, and the ways in from its other ROM, have a smaller one.
const TIME_ON_128K: TStates = TStates::seconds(10.0);
const INTERRUPT_HANDLER: u16 = 0x0038;
/// Its return goes anywhere, and says nothing about the code there.
const INTERRUPT_RETURN: u16 = 0x0052;
/// Stands for anywhere outside the ROM.
const OUTSIDE: u16 = 0xFFFF;

type Jumps = BTreeMap<u16, BTreeMap<u16, u32>>;

fn place(machine: &Machine) -> u16 {
    let is_inside =
        usize::from(machine.cpu.pc) < rom::SIZE - 4 && !machine.memory.paging().has_editor_rom();
    if is_inside { machine.cpu.pc } else { OUTSIDE }
}

fn follow(mut session: Session, time: TStates, jumps: &mut Jumps) -> Result<(), Box<dyn Error>> {
    let (genuine, watched) = (Rom::genuine(), watched_addresses());
    while session.elapsed() < time {
        match session.waiting() {
            Some(Wait::Command) => {
                return Err(format!("it has stopped: {:?}", session.take_events().last()).into());
            }
            Some(Wait::Input) => lines::enter_line(&mut session, "12.5")?,
            Some(_) if session.typist.is_idle() => {
                session.typist.tap(typein::spectrum::keyboard::Keys::ENTER)
            }
            _ => {}
        }
        let (from, fetches) = (place(&session.machine), session.machine.cpu.fetches());
        let halted = session.machine.cpu.halted;
        session.step();
        let to = place(&session.machine);
        let is_unforeseen = |bytes: &[u8]| {
            let instruction = decode(bytes);
            let own = usize::from(from)..usize::from(from + instruction.length);
            let is_changed = own
                .clone()
                .any(|at| session.machine.memory.between(0, u16::MAX)[at] != genuine.image()[at]);
            !matches!(instruction.flow, Flow::Next | Flow::Port)
                || watched.contains(&from)
                || is_changed
        };
        let has_run = session.machine.cpu.fetches() > fetches
            && to != INTERRUPT_HANDLER
            && from != INTERRUPT_RETURN
            && !halted;
        if has_run
            && (from, to) != (OUTSIDE, OUTSIDE)
            && genuine.image().get(from.into()..).is_none_or(is_unforeseen)
        {
            *jumps.entry(from).or_default().entry(to).or_default() += 1;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, mut jumps) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("roms/profile"), Jumps::new());
    for path in folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some("bas".as_ref()))
    {
        let file = File::new(&path.to_string_lossy(), std::fs::read(&path)?)?;
        for (model, time) in [(Model::Spectrum48, TIME), (Model::Spectrum128, TIME_ON_128K)] {
            let settings = Settings { model: Some(model), ..Settings::default() };
            let session =
                OpenProgram::new(file.software(&settings, &mut String::new())?, settings.clone())
                    .start(None)?;
            follow(session, time, &mut jumps)
                .map_err(|error| format!("{} on a {model}: {error}", file.name))?;
        }
    }
    let mut text = String::from(
        "# Made by `make profile`. An address, and each place that it went to with a count.\n",
    );
    text.extend(watched_addresses().iter().map(|address| format!("watch {address:04X}\n")));
    for (from, ways) in jumps {
        text += &format!(
            "{from:04X}{}\n",
            ways.iter().map(|(to, count)| format!(" {to:04X}:{count}")).collect::<String>()
        );
    }
    Ok(std::fs::write(folder.join("jumps.txt"), text)?)
}
