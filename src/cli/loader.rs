//! A loader for a tape on which screens or code come before the program, since `LOAD ""` would skip them.

use std::fmt::Write;
use typein::formats::header::Header;
use typein::host::{Failure, Terminal};
use typein::runner::{File, Messages, Notice};
use typein::spectrum::memory::{SCREEN_SIZE, SCREEN_START};

/// Where these are on a 48K that has just been switched on.
const SYSTEM_VARIABLES: usize = 23_552;
const PROGRAM_START: usize = 23_755;
const RAMTOP: u16 = 65_367;
/// What the ROM needs above a program in order to load it: the stack, two headers and a margin.
const WORKSPACE: usize = 200;

/// The loader's header and data. `None` if the tape does not start with code and go on to a program.
pub fn blocks_for(tape: &[Vec<u8>], name: Option<&[u8]>) -> Result<Option<[Vec<u8>; 2]>, Failure> {
    let headers = || tape.iter().step_by(2).map_while(|block| Header::from_block(block));
    let code: Vec<(u16, usize)> =
        headers().map_while(|header| Some((header.address()?, header.length.into()))).collect();
    let Some(program) =
        headers().nth(code.len()).filter(|next| next.is_program() && !code.is_empty())
    else {
        return Ok(None);
    };
    let is_in_basics_memory = |&&(address, length): &&(u16, usize)| {
        address <= RAMTOP && usize::from(address) + length > SYSTEM_VARIABLES
    };
    let lowest = code.iter().filter(is_in_basics_memory).map(|&(address, _)| address).min();
    let text = listing(&code, lowest.map(|lowest| lowest.saturating_sub(1)));
    let loader = File::new("loader.bas", text.into())?
        .listing(Default::default(), &mut String::new())?
        .program;
    let basic_end = PROGRAM_START + loader.size().max(program.length.into()) + WORKSPACE;
    if let Some(lowest) = lowest.filter(|&lowest| usize::from(lowest) < basic_end) {
        Terminal::default().notify(&Notice::warning(format!("the tape has no loader, since the code at {lowest} would overwrite BASIC, which needs the memory up to {basic_end}")));
        return Ok(None);
    }
    let (header, data) = loader.saved_as(name.unwrap_or(&program.name));
    Ok(Some(header.blocks(&data)))
}

/// The ROM prints each name that it finds. PRINT AT keeps them all to one row of the picture.
fn listing(code: &[(u16, usize)], ramtop: Option<u16>) -> String {
    let load = |&part: &(u16, usize)| {
        let kind = if part == (SCREEN_START, SCREEN_SIZE) { "SCREEN$" } else { "CODE" };
        format!("LOAD \"\"{kind}: PRINT AT 0,0;")
    };
    let clear = ramtop.map(|ramtop| format!("CLEAR {ramtop}"));
    let lines = clear.into_iter().chain(code.iter().map(load)).chain(["LOAD \"\"".into()]);
    lines.zip(1..).fold("#autostart 1\n".into(), |mut text, (line, number)| {
        writeln!(text, "{number} {line}").ok();
        text
    })
}
