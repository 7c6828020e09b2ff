//! Puts a program, its screens and its code in the order that `LOAD ""` needs, behind a loader.

use typein::basic::keyword::Keyword;
use typein::basic::program::Program;
use typein::basic::{lister, room_for_variables};
use typein::formats::header::{Header, NAME_LENGTH};
use typein::formats::tap;
use typein::host::{Failure, Terminal};
use typein::runner::{self, File, Messages, Notice};
use typein::spectrum::memory::{SCREEN_SIZE, SCREEN_START};
use typein::spectrum::rom::entry::PRINT_OUT;
use typein::spectrum::sysvar;
use typein::spectrum::tape::Tape;
use typein::{Ending, Settings, Spectrum};

/// On a 48K that has just been switched on.
const RAMTOP: u16 = 65_367;
/// What the ROM needs above a program in order to load it: the stack, two headers and a margin.
const WORKSPACE: usize = 200;
/// What a running program needs besides, for INPUT, GO SUB and working out strings.
const MARGIN: usize = 100;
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
    let loader = loader_for(&before, plan.is_for_timex)?;
    if let Some(lowest) = lowest_in_basics_memory(&before).map(usize::from) {
        let warn = |text: String| Terminal::default().notify(&Notice::warning(text));
        let size = loader.size().max(header.length.into());
        let to_load = usize::from(sysvar::PROGRAM_START) + size + WORKSPACE;
        let to_run = to_load + growth(&header, &program[1]) + MARGIN;
        let need = match to_run <= RAMTOP.into() {
            true => format!("with its variables, BASIC needs the memory up to about {to_run}"),
            false => "with its variables, BASIC needs all the memory".into(),
        };
        if lowest < to_load {
            warn(format!(
                "the tape has no loader, since the code at {lowest} would overwrite BASIC; {need}"
            ));
            return Ok(tape);
        } else if lowest < to_run {
            warn(format!(
                "the program may stop with Out of memory, since the code at {lowest} leaves it too little room; {need}"
            ));
        }
    }
    let (loader, data) = loader.saved_as(plan.name.unwrap_or(&header.name));
    Ok([&loader.blocks(&data)[..], &blocks_of(&before), &started(&header, program), &rest].concat())
}

/// After a program that does not start, the ROM would go on with the loader's line, which has gone.
fn started(header: &Header, program: &[Block]) -> [Block; 2] {
    let line = header.autostart().or(Some(0));
    let header = Header::of_program(&header.name, header.length, header.lines_length(), line);
    let [header, _] = header.blocks(&[]);
    [header, program[1].clone()]
}

/// Whether the tape starts with the very loader that `build` would write for the files after it.
pub fn leads(tape: &Tape, first: &Program) -> bool {
    let blocks: Vec<Block> = tape.readable_blocks().map(|(_, bytes)| bytes.to_vec()).collect();
    let code = Code::leading(blocks.get(2..).unwrap_or_default());
    let is_program = |index: usize| {
        let header = blocks.get(index).and_then(|block| Header::from_block(block));
        header.is_some_and(|header| header.is_program())
    };
    let is_same = |is_for_timex| loader_for(&code, is_for_timex).is_ok_and(|own| own == *first);
    !code.is_empty()
        && is_program(0)
        && is_program(2 + 2 * code.len())
        && (is_same(false) || is_same(true))
}

/// The bytes that a program's variables will take, beyond those that are saved with it.
fn growth(header: &Header, block: &Block) -> usize {
    let lines = block.get(1..=header.lines_length().into()).unwrap_or_default();
    let text = lister::list(&Program { lines: lines.into(), ..Program::default() });
    let listing = File::new("program.bas", text.into())
        .and_then(|file| file.listing(Default::default(), &mut String::new()));
    let saved = header.length.saturating_sub(header.lines_length());
    listing.map_or(0, |listing| room_for_variables(&listing.analysis)).saturating_sub(saved.into())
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

fn lowest_in_basics_memory(code: &[Code]) -> Option<u16> {
    let is_in_basics_memory = |each: &&Code| {
        each.address <= RAMTOP && usize::from(each.address) + each.length > sysvar::START.into()
    };
    code.iter().filter(is_in_basics_memory).map(|each| each.address).min()
}

fn loader_for(code: &[Code], is_for_timex: bool) -> Result<Program, Failure> {
    let ramtop = lowest_in_basics_memory(code).map(|lowest| lowest.saturating_sub(1));
    let is_silent = code.iter().any(Code::is_screen) && !is_for_timex;
    let file = File::new("loader.bas", listing(code, ramtop, is_silent).into())?;
    Ok(file.listing(Default::default(), &mut String::new())?.program)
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
