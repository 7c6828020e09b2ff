//! The shapes that the Spectrum prints.

use crate::basic::charset::{self, BLOCKS};
use crate::basic::program::Program;
use crate::basic::workspace;
use crate::spectrum::rom::{self, Rom, entry};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Watches, sysvar};

pub const FIRST_UDG: char = 'Ⓐ';

/// A level of ink for each dot of a cell, row by row.
pub type Dots = [f32; 64];

#[derive(Clone)]
pub struct Glyph {
    pub symbol: char,
    pub is_inverse: bool,
    /// For each dot: 9 if it is ink, 3 for each neighbour above or below that is, and 1 for each
    /// beside it. Dots of one kind come out alike, however the ink spreads.
    pub kinds: [u8; 64],
    /// As a slightly blurred picture shows it.
    pub soft: Dots,
}

pub const KINDS: usize = 18;

pub fn soft_level(kind: usize) -> f32 {
    0.76 * (kind / 9) as f32 + 0.06 * (kind / 3 % 3 + kind % 3) as f32
}

impl Glyph {
    pub fn new(symbol: char, is_inverse: bool, rows: [u8; 8]) -> Self {
        let rows = if is_inverse { rows.map(|row| !row) } else { rows };
        let is_block = !symbol.is_ascii()
            && charset::from_unicode(symbol).is_some_and(|code| BLOCKS.contains(&code));
        let dot = |x: i32, y: i32| match (0..8).contains(&x) && (0..8).contains(&y) || is_block {
            true => rows[y.clamp(0, 7) as usize] >> (7 - x.clamp(0, 7)) & 1,
            false => u8::from(is_inverse),
        };
        let kinds = std::array::from_fn(|index| {
            let (x, y) = (index as i32 % 8, index as i32 / 8);
            9 * dot(x, y) + 3 * (dot(x, y - 1) + dot(x, y + 1)) + dot(x - 1, y) + dot(x + 1, y)
        });
        Self { symbol, is_inverse, kinds, soft: kinds.map(|kind| soft_level(kind.into())) }
    }
}

/// The space comes first. An inverse block or space looks like another block, and is left out.
pub fn glyphs() -> Vec<Glyph> {
    let symbol = |code| charset::to_unicode(code).unwrap_or(' ');
    let letter = |code, is_inverse| Glyph::new(symbol(code), is_inverse, rom::glyph(code));
    let block = |code: u8| {
        let half = |bits: u8| (bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0;
        Glyph::new(symbol(code), false, std::array::from_fn(|row| half(code >> (row / 4 * 2))))
    };
    let plain = (b' '..=charset::COPYRIGHT).map(|code| letter(code, false));
    let inverse = (b'!'..=charset::COPYRIGHT).map(|code| letter(code, true));
    plain.chain(BLOCKS.skip(1).map(block)).chain(inverse).collect()
}

/// Runs a program on a spare machine, with a key pressed now and then, and gives the UDGs that it
/// has changed by the end.
pub fn defined_by(program: &Program) -> Vec<Glyph> {
    const SECONDS: usize = 60;
    let run = || {
        let mut machine = workspace::boot(&Rom::genuine())?;
        let shapes = |memory: &crate::spectrum::memory::Memory| -> Vec<[u8; 8]> {
            let byte =
                |offset: usize| memory.peek(memory.word(sysvar::UDG).wrapping_add(offset as u16));
            (0..charset::UDGS.len())
                .map(|udg| std::array::from_fn(|row| byte(8 * udg + row)))
                .collect()
        };
        let letters = shapes(&machine.memory);
        workspace::install(&mut machine, program).ok()?;
        workspace::set_edit_line(&mut machine, &program.start_command()).ok()?;
        machine.cpu.pc = entry::CHECK_LINE;
        let report = Watches::at([entry::MAIN_G]);
        for key in [b'1', charset::ENTER].into_iter().cycle().take(SECONDS) {
            if machine.run_to_watch(TStates::seconds(1.0), &report).is_some() {
                break;
            }
            workspace::give_key(&mut machine.memory, key);
        }
        let changed = (FIRST_UDG..).zip(shapes(&machine.memory)).zip(letters);
        let changed = changed.filter(|((_, shape), letter)| shape != letter).map(|(udg, _)| udg);
        Some(
            changed
                .flat_map(|(symbol, rows)| {
                    [false, true].map(|is_inverse| Glyph::new(symbol, is_inverse, rows))
                })
                .collect(),
        )
    };
    run().unwrap_or_default()
}
