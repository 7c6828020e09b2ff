//! A tape whose programs are a Timex's, as one that a Spectrum can load.

use super::addresses::sign_of_timex;
use super::machine_code::CodeFile;
use super::{RUNS_AS_SPECTRUM, runtime, survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, parse_timex};
use crate::basic::program::{Program, lines_in, programs_on};
use crate::basic::{self, Diagnostics, DialectName, Options, Source, lister};
use crate::formats::header::files_on;
use crate::formats::{TapeFormat, tap};
use crate::spectrum::tape::{Block, Tape};
use std::sync::Arc;

/// What there is to say about one of a tape's programs, which counts from 1.
pub struct Findings {
    pub number: usize,
    pub source: Source,
    pub diagnostics: Diagnostics,
    /// Whether the tape leads to it with no help from a person.
    pub is_needed: bool,
}

pub fn is_on(tape: &Tape) -> bool {
    programs_on(tape).any(|(_, program)| basic::is_timex(&program.lines))
}

/// For a tape with no Timex keyword, a warning if it seems to be for a Timex all the same.
pub fn suspicion(tape: &Tape) -> Option<String> {
    programs_on(tape).filter(|(_, program)| !runtime::is_in(&program.lines)).find_map(
        |(_, program)| {
            lines_in(&program.lines).find_map(|line| {
                let parsed = parse_timex(line.body);
                let end = parsed.problems.first().map_or(usize::MAX, |problem| problem.statement);
                let mut right = parsed.statements.iter().take_while(|each| each.range.start < end);
                let sign =
                    right.find_map(|each| sign_of_timex(each, &line.body[each.range.clone()]))?;
                Some(format!("in line {}, {sign}: {RUNS_AS_SPECTRUM}", line.number))
            })
        },
    )
}

/// Whether it has a LOAD or a MERGE of another program.
fn leads_on(program: &Program) -> bool {
    use Keyword::*;
    lines_in(&program.lines).any(|line| {
        let parsed = parse_timex(line.body);
        let loads =
            parsed.statements.iter().filter(|each| matches!(each.keyword, Some(Load | Merge)));
        loads.into_iter().any(|load| {
            let mut marks =
                parsed.marks.iter().filter(|mark| load.range.contains(&mark.range.start));
            !marks.any(|mark| matches!(mark.kind, Kind::Keyword(Code | Data | Screen)))
        })
    })
}

/// Programs that load one another are in one dialect. A program that is refused is left off the tape.
/// `None` if there is nothing to convert.
pub fn converted(
    tape: &Tape,
    name: &str,
    dialect: Option<DialectName>,
) -> Option<(Tape, Vec<Findings>)> {
    let is_forced = dialect == Some(DialectName::Timex);
    if !(is_forced || dialect.is_none() && is_on(tape)) {
        return None;
    }
    let programs: Vec<_> = programs_on(tape).zip(1..).collect();
    let files: Vec<CodeFile> =
        files_on(tape).filter_map(|file| file.header.address().zip(file.data)).collect();
    let mut blocks: Vec<Option<Arc<Block>>> = tape.blocks.iter().cloned().map(Some).collect();
    let mut findings = Vec::new();
    for (index, chain) in programs.chunk_by(|((_, program), _), _| leads_on(program)).enumerate() {
        if !is_forced && !chain.iter().any(|((_, program), _)| basic::is_timex(&program.lines)) {
            continue;
        }
        // The ROM does not load a damaged program, and converting it must not hide the damage.
        for ((file, program), number) in
            chain.iter().filter(|((file, _), _)| file.has_right_checksums())
        {
            let text = lister::list_as(program, true);
            let source = Source::new(&format!("{name} (program {number})"), &text);
            let options = Options { is_timex: true, no_check: true, ..Options::default() };
            let listing = basic::tokenize(&source, options).listing;
            let (program, said) = survey::converted(&listing, program, &files);
            let mut diagnostics = Diagnostics::default();
            diagnostics.extend(said);
            let (header, data) = program.saved_as(&file.header.name);
            let places = tape.readable_blocks().map(|(place, _)| place);
            for (place, bytes) in
                places.filter(|&place| place >= file.block_index).zip(header.blocks(&data))
            {
                let block = Block::standard(&bytes, tap::PAUSE_MILLISECONDS);
                blocks[place] = (diagnostics.error_count() == 0).then(|| block.into());
            }
            findings.push(Findings { number: *number, source, diagnostics, is_needed: index == 0 });
        }
    }
    let tape = Tape { blocks: blocks.into_iter().flatten().collect(), ..Tape::default() };
    Some((with_image(tape), findings))
}

/// A snapshot can carry only a tape that has an image.
fn with_image(tape: Tape) -> Tape {
    let is_plain = tape.blocks.iter().all(|block| block.bytes.is_some() || !block.carries_sound());
    let blocks: Vec<_> = tape.readable_blocks().map(|(_, bytes)| bytes).collect();
    let reading = is_plain.then(|| TapeFormat::Tap.read(&tap::write(&blocks)).ok()).flatten();
    reading.map_or(tape, |reading| reading.tape)
}
