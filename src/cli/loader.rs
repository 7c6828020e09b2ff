//! Puts a program, its screens and its code in the order that `LOAD ""` needs, behind a loader.

use typein::basic::keyword::Keyword;
use typein::basic::program::Program;
use typein::formats::header::{Header, NAME_LENGTH};
use typein::formats::tap;
use typein::host::{Failure, Terminal};
use typein::runner::{File, Messages, Notice};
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

/// `listing` is the tape's first program, if the parts may change places.
pub fn arranged(
    tape: Vec<Block>,
    listing: Option<&Program>,
    name: Option<&[u8]>,
) -> Result<Vec<Block>, Failure> {
    let before = Code::leading(&tape);
    let Some((program, rest)) = tape[2 * before.len()..].split_at_checked(2) else {
        return Ok(tape);
    };
    let Some(header) = Header::from_block(&program[0]).filter(Header::is_program) else {
        return Ok(tape);
    };
    let with_loader = |code: &[Code], rest: &[Block]| {
        let mut code = code.to_vec();
        code.sort_by_key(|each| !each.is_screen());
        let loader = loader_for(&code, &header, name.unwrap_or(&header.name))?;
        Ok::<_, Failure>(
            loader.map(|loader| [&loader[..], &blocks_of(&code), program, rest].concat()),
        )
    };
    let (after, loads) = (Code::leading(rest), listing.map(Program::loads));
    let arranged = match loads {
        // Nothing else would load what comes after the program, unless machine code does.
        Some(loads) if loads.is_empty() && !after.is_empty() && 2 * after.len() == rest.len() => {
            match with_loader(&[&before[..], &after].concat(), &[])? {
                Some(all) if wants_more(&all) => with_loader(&before, rest)?,
                all => all,
            }
        }
        Some(loads) if rest.is_empty() => match with_loader(&before, &[])? {
            Some(all) if wants_more(&all) => {
                let (own, others) = split_by_loads(&before, &loads);
                let own = blocks_of(&own);
                with_loader(&others, &own)?.or_else(|| Some([program, &own].concat()))
            }
            all => all,
        },
        _ => with_loader(&before, rest)?,
    };
    Ok(arranged.unwrap_or(tape))
}

/// Whether the program soon turns to the tape when all of it has been loaded. A LOAD in a menu does not count.
fn wants_more(tape: &[Block]) -> bool {
    const SECONDS: f64 = 30.0;
    const PROMPTS: usize = 2;
    Spectrum::open("trial.tap", &tap::write(tape), &Settings::default()).is_ok_and(
        |mut spectrum| {
            (0..PROMPTS).for_each(|_| spectrum.type_line(""));
            matches!(spectrum.run_for(SECONDS), Ending::CannotLoad(_))
        },
    )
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

/// The loader's header and data. `None` if there is no code, or no room for it.
fn loader_for(code: &[Code], program: &Header, name: &[u8]) -> Result<Option<[Block; 2]>, Failure> {
    if code.is_empty() {
        return Ok(None);
    }
    let is_in_basics_memory = |each: &&Code| {
        each.address <= RAMTOP && usize::from(each.address) + each.length > SYSTEM_VARIABLES
    };
    let lowest = code.iter().filter(is_in_basics_memory).map(|each| each.address).min();
    let text = listing(code, lowest.map(|lowest| lowest.saturating_sub(1)));
    let loader = File::new("loader.bas", text.into())?
        .listing(Default::default(), &mut String::new())?
        .program;
    let basic_end = PROGRAM_START + loader.size().max(program.length.into()) + WORKSPACE;
    if let Some(lowest) = lowest.filter(|&lowest| usize::from(lowest) < basic_end) {
        Terminal::default().notify(&Notice::warning(format!("the tape has no loader, since the code at {lowest} would overwrite BASIC, which needs the memory up to {basic_end}")));
        return Ok(None);
    }
    let (header, data) = loader.saved_as(name);
    Ok(Some(header.blocks(&data)))
}

/// The ROM would print each file's name over the picture, so the screen's channel is pointed at a RET.
/// No BASIC runs after the last LOAD to point it back, so the code in line 1 does that.
fn listing(code: &[Code], ramtop: Option<u16>) -> String {
    let peek = |variable: sysvar::Word| format!("PEEK {}+256*PEEK {}", variable.0, variable.0 + 1);
    let load =
        |each: &Code| format!("LOAD \"\"{}", if each.is_screen() { "SCREEN$" } else { "CODE" });
    let has_picture = code.iter().any(Code::is_screen);
    let mut lines = Vec::new();
    lines.extend(
        has_picture
            .then(|| format!("REM {}", silencer().map(|byte| format!("\\{{{byte}}}")).concat())),
    );
    lines.extend(ramtop.map(|ramtop| format!("CLEAR {ramtop}")));
    lines.extend(
        has_picture
            .then(|| format!("LET s={}+5: POKE s,{RET_NEAR_PRINT_OUT}", peek(sysvar::CHANS))),
    );
    lines.extend(code.iter().map(load));
    lines.extend(has_picture.then(|| {
        format!("LET a={}+6: POKE s,a-256*INT (a/256): POKE s+1,INT (a/256)", peek(sysvar::PROG))
    }));
    lines.push("LOAD \"\"".into());
    let numbered = lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}\n"));
    ["#autostart 1\n".into()].into_iter().chain(numbered).collect()
}

/// A counter, and an output routine that drops the program's name and then puts the ROM's routine back.
/// The ROM calls it with its own address in HL, and the end of the channel's pointer to it in DE.
fn silencer() -> [u8; 11] {
    let [low, high] = PRINT_OUT.to_le_bytes();
    let dropped = ("\rProgram: ".len() + NAME_LENGTH) as u8;
    [
        dropped.wrapping_neg(),
        0x2B, // DEC HL
        0x34, // INC (HL)
        0xC0, // RET NZ
        0xEB, // EX DE,HL
        0x36, // LD (HL),high
        high,
        0x2B, // DEC HL
        0x36, // LD (HL),low
        low,
        0xC9, // RET
    ]
}
