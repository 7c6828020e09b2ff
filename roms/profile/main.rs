//! Runs the listings beside it an instruction at a time, and writes where the ROM's jumps went.
//!
//! Usage: `make profile`

#[expect(dead_code, reason = "the same")]
#[path = "../translator/code.rs"]
mod code;
#[expect(dead_code, reason = "the translator uses the rest")]
#[path = "../translator/decode.rs"]
mod decode;

use code::{EDITOR_START, ROUTINES, true_address};
use decode::{Flow, decode};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use typein::runner::{
    File, OpenProgram, Session, Wait, lines, watched_addresses, watched_in_editor,
};
use typein::spectrum::Machine;
use typein::spectrum::rom::{self, Rom, editor, entry};
use typein::spectrum::timing::TStates;
use typein::{Model, Settings};

/// Each listing runs for the same time, and so has the same say.
const TIME: TStates = TStates::seconds(60.0);
/// The 128K has a smaller one.
const TIME_ON_128K: TStates = TStates::seconds(10.0);
const INTERRUPT_HANDLER: u16 = 0x0038;
/// Its return, in either ROM, goes anywhere and says nothing about the code there.
const INTERRUPT_RETURNS: [u16; 2] = [0x0052, EDITOR_START + 0x0049];
/// Only the debugger stops at each statement.
const SELDOM_WATCHED: [u16; 2] = [entry::STATEMENT, EDITOR_START + editor::STATEMENT];
/// Stands for any other code.
const OUTSIDE: u16 = 0xFFFF;

type Jumps = BTreeMap<u16, BTreeMap<u16, u32>>;

fn place(machine: &Machine) -> u16 {
    match machine.cpu.pc {
        pc if ROUTINES.contains(&pc) => pc,
        pc if usize::from(pc) >= rom::SIZE - 4 => OUTSIDE,
        pc if machine.memory.paging().has_editor_rom() => EDITOR_START + pc,
        pc => pc,
    }
}

fn watched() -> Vec<u16> {
    let in_editor = watched_in_editor().into_iter().map(|address| EDITOR_START + address);
    watched_addresses().into_iter().chain(in_editor).collect()
}

fn follow(mut session: Session, time: TStates, jumps: &mut Jumps) -> Result<(), Box<dyn Error>> {
    let (genuine, watched) = (Rom::genuine(), watched());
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
        let (pc, halted) = (session.machine.cpu.pc, session.machine.cpu.halted);
        let bytes = [0, 1, 2, 3].map(|offset| session.machine.memory.peek(pc.wrapping_add(offset)));
        session.step();
        let to = place(&session.machine);
        let is_unforeseen = || {
            let instruction = decode(&bytes);
            let own = genuine.image().get(from.into()..);
            let is_changed =
                own.is_some_and(|own| !own.starts_with(&bytes[..instruction.length.into()]));
            !matches!(instruction.flow, Flow::Next | Flow::Port)
                || watched.contains(&from)
                || is_changed
        };
        let has_run = session.machine.cpu.fetches() > fetches
            && true_address(to) != INTERRUPT_HANDLER
            && !INTERRUPT_RETURNS.contains(&from)
            && !halted;
        if has_run && (from, to) != (OUTSIDE, OUTSIDE) && (from == OUTSIDE || is_unforeseen()) {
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
    text.extend(watched().iter().map(|address| format!("watch {address:04X}\n")));
    text.extend(SELDOM_WATCHED.map(|address| format!("seldom {address:04X}\n")));
    for (from, ways) in jumps {
        text += &format!(
            "{from:04X}{}\n",
            ways.iter().map(|(to, count)| format!(" {to:04X}:{count}")).collect::<String>()
        );
    }
    Ok(std::fs::write(folder.join("jumps.txt"), text)?)
}
