//! Puts a program, its screens and its code in the order that `LOAD ""` needs, behind a loader.

use typein::basic::keyword::Keyword;
use typein::basic::program::Program;
use typein::formats::header::{Header, NAME_LENGTH};
use typein::formats::tap;
use typein::host::{Failure, Terminal};
use typein::runner::{self, File, Messages, Notice};
use typein::spectrum::memory::{SCREEN_SIZE, SCREEN_START};
use typein::spectrum::rom::entry::PRINT_OUT;
use typein::spectrum::sysvar;
use typein::{Ending, Settings, Spectrum};

/// Where these are on a 48K that has just been switched on.
const SYSTEM_VARIABLES: usize = 23_552;
const PROGRAM_START: usize = 23_755;
const RAMTOP: u16 = 65_367;
/// What the ROM needs above a program in order to load it: the stack, two headers and a margin.
const WORKSPACE: usize = 200;
/// The low byte of the address of a RET, in the same page of the ROM as PRINT_OUT.
const RET_NEAR_PRINT_OUT: u8 = 0x6F;

type Block = Vec<u8>;

/// A screen or code.
#[derive(Clone)]
struct Code<'a> {
    address: u16,
    length: usize,
    /// Its header and its data.
    blocks: &'a [Block],
}

impl<'a> Code<'a> {
    /// Those that the blocks start with.
    fn leading(blocks: &'a [Block]) -> Vec<Self> {
        let code = |blocks: &'a [Block; 2]| {
            let header = Header::from_block(&blocks[0])?;
            Some(Self { address: header.address()?, length: header.length.into(), blocks })
        };
        blocks.as_chunks().0.iter().map_while(code).collect()
    }

    fn is_screen(&self) -> bool {
        (self.address, self.length) == (SCREEN_START, SCREEN_SIZE)
    }
}

fn blocks_of(code: &[Code]) -> Vec<Block> {
    code.iter().flat_map(|each| each.blocks).cloned().collect()
}

pub struct Plan<'a> {
    /// The first program. `None` if no part may move past it.
    pub listing: Option<Program>,
    /// For the loader.
    pub name: Option<&'a [u8]>,
    /// A Timex has its routines elsewhere, so its loader lets the names be printed.
    pub is_for_timex: bool,
}

pub fn arranged(tape: Vec<Block>, plan: &Plan) -> Result<Vec<Block>, Failure> {
    let mut before = Code::leading(&tape);
    let Some((program, rest)) = tape[2 * before.len()..].split_at_checked(2) else {
        return Ok(tape);
    };
    let Some(header) = Header::from_block(&program[0]).filter(Header::is_program) else {
        return Ok(tape);
    };
    let (after, mut rest) = (Code::leading(rest), rest.to_vec());
    let all = [&before[..], &after].concat();
    let is_only_program = 2 * after.len() == rest.len() && !all.is_empty();
    // What is named after a program with a LOAD is for that to load.
    let loads = plan.listing.as_ref().map(Program::loads);
    if let Some(loads) =
        loads.filter(|loads| is_only_program && (loads.is_empty() || after.is_empty()))
    {
        if !turns_to_tape(program, &all) {
            (before, rest) = (all, Vec::new());
        } else if after.is_empty() {
            let (own, others) = split_by_loads(&before, &loads);
            (before, rest) = (others, blocks_of(&own));
        }
    }
    before.sort_by_key(|each| !each.is_screen());
    if before.is_empty() {
        return Ok([program, &rest].concat());
    }
    Ok(match loader_for(&before, &header, plan)? {
        Some(loader) => [&loader[..], &blocks_of(&before), program, &rest].concat(),
        None => tape,
    })
}

/// Whether the program soon wants a tape, even with its code in memory. A LOAD in a menu does not count.
fn turns_to_tape(program: &[Block], code: &[Code]) -> bool {
    const SECONDS: f64 = 30.0;
    const PROMPTS: usize = 2;
    let in_memory = |each: &Code| {
        runner::Code::new(each.address, each.blocks[1].get(1..=each.length)?.into()).ok()
    };
    let code = code.iter().filter(|each| !each.is_screen()).filter_map(in_memory).collect();
    let settings = Settings { code, ..Settings::default() };
    Spectrum::open("trial.tap", &tap::write(program), &settings).is_ok_and(|mut spectrum| {
        (0..PROMPTS).for_each(|_| spectrum.type_line(""));
        matches!(spectrum.run_for(SECONDS), Ending::CannotLoad(_))
    })
}

/// The parts that a program with these LOADs takes, in its order, and the others.
fn split_by_loads<'a>(
    code: &[Code<'a>],
    loads: &[Option<Keyword>],
) -> (Vec<Code<'a>>, Vec<Code<'a>>) {
    let place_of = |kind| loads.iter().position(|&load| load == Some(kind));
    let code_loads = loads.iter().filter(|&&load| load == Some(Keyword::Code)).count();
    let has_spare_load = code_loads > code.iter().filter(|each| !each.is_screen()).count();
    let place = |each: &Code| match each.is_screen() {
        // Machine code loads them all.
        _ if loads.is_empty() => Some(0),
        true => place_of(Keyword::Screen).or(place_of(Keyword::Code).filter(|_| has_spare_load)),
        false => place_of(Keyword::Code),
    };
    let (mut own, others): (Vec<_>, Vec<_>) =
        code.iter().cloned().partition(|each| place(each).is_some());
    own.sort_by_key(place);
    (own, others)
}

/// The loader's header and data. `None` if there is no room for the code.
fn loader_for(code: &[Code], program: &Header, plan: &Plan) -> Result<Option<[Block; 2]>, Failure> {
    let is_in_basics_memory = |each: &&Code| {
        each.address <= RAMTOP && usize::from(each.address) + each.length > SYSTEM_VARIABLES
    };
    let lowest = code.iter().filter(is_in_basics_memory).map(|each| each.address).min();
    let is_silent = code.iter().any(Code::is_screen) && !plan.is_for_timex;
    let text = listing(code, lowest.map(|lowest| lowest.saturating_sub(1)), is_silent);
    let loader = File::new("loader.bas", text.into())?
        .listing(Default::default(), &mut String::new())?
        .program;
    let basic_end = PROGRAM_START + loader.size().max(program.length.into()) + WORKSPACE;
    if let Some(lowest) = lowest.filter(|&lowest| usize::from(lowest) < basic_end) {
        Terminal::default().notify(&Notice::warning(format!("the tape has no loader, since the code at {lowest} would overwrite BASIC, which needs the memory up to {basic_end}")));
        return Ok(None);
    }
    let (header, data) = loader.saved_as(plan.name.unwrap_or(&program.name));
    Ok(Some(header.blocks(&data)))
}

/// The ROM would print each file's name over the picture, so the screen's channel is pointed at a RET.
/// No BASIC runs after the last LOAD to point it back, so the code in line 1 does that.
fn listing(code: &[Code], ramtop: Option<u16>, is_silent: bool) -> String {
    let peek = |variable: sysvar::Word| format!("PEEK {}+256*PEEK {}", variable.0, variable.0 + 1);
    let load =
        |each: &Code| format!("LOAD \"\"{}", if each.is_screen() { "SCREEN$" } else { "CODE" });
    let escapes: String = silencer().iter().map(|byte| format!("\\{{{byte}}}")).collect();
    let mut lines = Vec::new();
    lines.extend(is_silent.then(|| format!("REM {escapes}")));
    lines.extend(ramtop.map(|ramtop| format!("CLEAR {ramtop}")));
    lines.extend(
        is_silent.then(|| format!("LET s={}+5: POKE s,{RET_NEAR_PRINT_OUT}", peek(sysvar::CHANS))),
    );
    lines.extend(code.iter().map(load));
    lines.extend(is_silent.then(|| {
        format!("LET a={}+6: POKE s,a-256*INT (a/256): POKE s+1,INT (a/256)", peek(sysvar::PROG))
    }));
    lines.push("LOAD \"\"".into());
    let numbered = lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}\n"));
    ["#autostart 1\n".into()].into_iter().chain(numbered).collect()
}

/// A counter, and an output routine that drops the program's name and then puts the ROM's routine back.
/// The ROM calls it with its own address in HL, and the end of the channel's pointer to it in DE.
/// Another ROM may have a shorter message, so the ENTER after the name ends it too.
fn silencer() -> Vec<u8> {
    let [low, high] = PRINT_OUT.to_le_bytes();
    let counter = (("\rProgram: ".len() + NAME_LENGTH) as u8).wrapping_neg();
    let instructions: [&[u8]; 14] = [
        &[counter],
        &[0x2B],              // DEC HL
        &[0x34],              // INC (HL)
        &[0x28, 7],           // JR Z,restore
        &[0xFE, b' '],        // CP ' '
        &[0xD0],              // RET NC
        &[0x7E],              // LD A,(HL)
        &[0xFE, counter + 2], // CP counter+2
        &[0xD8],              // RET C
        &[0xEB],              // restore: EX DE,HL
        &[0x36, high],        // LD (HL),high
        &[0x2B],              // DEC HL
        &[0x36, low],         // LD (HL),low
        &[0xC9],              // RET
    ];
    instructions.concat()
}
