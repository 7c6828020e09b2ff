//! `typein build`.

use super::arguments::Build;
use super::loader;
use super::values::{self, Autostart};
use std::path::{Path, PathBuf};
use typein::ListingOptions;
use typein::app::CodeFile;
use typein::basic::charset::{from_unicode, from_unicode_lossy};
use typein::basic::program::Program;
use typein::basic::{CapsLock, needs_capitals};
use typein::formats::header::{Header, NAME_LENGTH};
use typein::formats::{Kind, TapeFormat, plus3dos, tap, tape_wav, tzx};
use typein::host::outputs::{self, Output};
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::pictures::{self, ScreenError};
use typein::runner::{Code, File, Messages, Notice, Settings};
use typein::spectrum::memory::SCREEN_START;
use typein::spectrum::tape::Tape;

/// As in zmakebas.
const DEFAULT_OUTPUT: &str = "out.tap";

/// What is named on the command line.
struct Part {
    path: PathBuf,
    /// For code.
    address: Option<u16>,
}

/// What goes on the tape.
enum Piece {
    File(Header, Vec<u8>),
    Blocks(Vec<Vec<u8>>),
}

struct Builder<'a> {
    build: &'a Build,
    all_code: &'a [Code],
    /// These two are for the first part that can take them.
    name: Option<&'a str>,
    autostart: Option<&'a Autostart>,
}

impl Part {
    fn code(&self) -> Result<Option<Code>, Failure> {
        let file = self.address.map(|address| CodeFile { path: self.path.clone(), address });
        Ok(file.as_ref().map(reading::read_code).transpose()?)
    }

    /// A file's own name may have an `@` in it.
    fn named(path: &Path) -> Self {
        let code =
            path.to_str().filter(|_| !path.exists()).and_then(|text| values::code_file(text).ok());
        code.map_or(Self { path: path.into(), address: None }, |code| Self {
            path: code.path,
            address: Some(code.address),
        })
    }
}

pub fn build(build: &Build) -> Result<Status, Failure> {
    let parts: Vec<Part> = build.parts.iter().map(|path| Part::named(path)).collect();
    let output = build.output.as_deref().unwrap_or(DEFAULT_OUTPUT.as_ref());
    let is_tape = !build.raw && !build.plus3dos;
    // As in zmakebas, out.tap takes any kind of output.
    let kind = if is_tape || build.output.is_none() { Output::Tape } else { Output::BareFile };
    let inputs: Vec<&Path> = parts.iter().map(|part| part.path.as_path()).collect();
    outputs::check(&inputs, &[(output, kind)])?;
    let code: Vec<Option<Code>> = parts.iter().map(Part::code).collect::<Result<_, _>>()?;
    let all_code = &code.iter().flatten().cloned().collect::<Vec<_>>();
    let mut builder = Builder {
        build,
        all_code,
        name: build.name.as_deref(),
        autostart: build.autostart.as_ref(),
    };
    let pieces: Vec<Piece> = parts
        .iter()
        .zip(code)
        .map(|(part, code)| builder.piece(part, code))
        .collect::<Result<_, _>>()?;
    if builder.autostart.is_some() {
        return Err(Failure::trouble("-a is for a listing, and none is given"));
    }
    let blocks = if is_tape { tape_blocks(&pieces, build)? } else { Vec::new() };
    let bytes = match &pieces[..] {
        _ if is_tape => tape_image(&blocks, output)?,
        [Piece::File(_, data)] if build.raw => data.clone(),
        [Piece::File(header, data)] => plus3dos::write(header, data),
        _ => {
            return Err(Failure::trouble(
                "-r and -3 write one file, and only a tape can hold more",
            ));
        }
    };
    // A named output for which there is a receipt need not be looked into.
    let is_known = build.output.is_some() && kind.is_at(output);
    let old = if is_known { Vec::new() } else { blocks_at(output).unwrap_or_default() };
    if is_earlier_build(&old, &blocks, output) {
        kind.overwrite(output, &bytes)?;
    } else if build.output.is_none() && is_more_than_a_program(&old) {
        return Err(Failure::trouble(format!(
            "{DEFAULT_OUTPUT} holds more than one program; give -o {DEFAULT_OUTPUT} to replace it"
        )));
    } else {
        kind.write(output, &bytes)?;
    }
    Ok(Status::Success)
}

/// With a loader in front, if they need one.
fn tape_blocks(pieces: &[Piece], build: &Build) -> Result<Vec<Vec<u8>>, Failure> {
    let blocks = |piece: &Piece| match piece {
        Piece::File(header, data) => header.blocks(data).into(),
        Piece::Blocks(blocks) => blocks.clone(),
    };
    let blocks: Vec<Vec<u8>> = pieces.iter().flat_map(blocks).collect();
    if build.no_loader {
        return Ok(blocks);
    }
    // A tape that is given whole keeps its order.
    let is_loose = pieces.iter().all(|piece| matches!(piece, Piece::File(..)));
    let first_listing = pieces.iter().filter(|_| is_loose).find_map(|piece| match piece {
        Piece::File(header, data) if header.is_program() => Some(Program {
            lines: data[..header.lines_length().into()].into(),
            ..Program::default()
        }),
        _ => None,
    });
    let name = build.name.as_deref().map(from_unicode_lossy);
    let plan = loader::Plan {
        listing: first_listing,
        name: name.as_deref(),
        is_for_timex: build.no_convert,
    };
    loader::arranged(blocks, &plan)
}

fn tape_image(blocks: &[Vec<u8>], output: &Path) -> Result<Vec<u8>, Failure> {
    match &*files::extension(output) {
        "tzx" => Ok(tzx::write(blocks)),
        "wav" => (TapeFormat::Tap.read(&tap::write(blocks)))
            .and_then(|reading| tape_wav::write(reading.tape.into()))
            .map_err(|error| Failure::cannot("write", output, error)),
        _ => Ok(tap::write(blocks)),
    }
}

impl Builder<'_> {
    fn piece(&mut self, part: &Part, code: Option<Code>) -> Result<Piece, Failure> {
        let (address, bytes) = match code {
            Some(code) => (code.address(), code.bytes().into()),
            None => match reading::read(&part.path)? {
                file if file.kind.is_picture() => (SCREEN_START, self.screen(&file)?),
                file if file.kind == Kind::Screen => {
                    file.software(&Settings::default(), &mut Terminal::default())?;
                    (SCREEN_START, file.bytes)
                }
                file if file.kind == Kind::Tape(TapeFormat::Tap) => {
                    return blocks_of(&file, self.build);
                }
                file if files::extension(&part.path) == "bin" => {
                    let advice = format!("code needs its address, as in {}@40000", file.name);
                    return Err(file.unusable(advice).into());
                }
                file => return self.program(&file, part),
            },
        };
        let name = self.name_for(part, None)?;
        Ok(Piece::File(Header::of_code(&name, bytes.len() as u16, address), bytes))
    }

    fn screen(&self, file: &File) -> Result<Vec<u8>, Failure> {
        pictures::to_screen(&file.bytes, self.build.fit).map_err(|error| {
            let advice = match error {
                ScreenError::Misfit(_) => "; --fit gives it the Spectrum's size and colours",
                ScreenError::Unreadable(_) => "",
            };
            file.unusable(format!("{error}{advice}")).into()
        })
    }

    /// Of several parts, each is named after its file unless it is told otherwise.
    fn name_for(&mut self, part: &Part, own: Option<&str>) -> Result<Vec<u8>, Failure> {
        let Some(name) = self.name.take().or(own) else {
            let stem =
                part.path.file_stem().filter(|_| self.build.parts.len() > 1).unwrap_or_default();
            return Ok(from_unicode_lossy(&stem.to_string_lossy()));
        };
        if name.chars().count() > NAME_LENGTH {
            let note =
                format!("a name on a tape has {NAME_LENGTH} characters, so the rest is cut off");
            Terminal::default().notify(&Notice::note(note));
        }
        let code = |character: char| {
            from_unicode(character).ok_or_else(|| {
                Failure::trouble(format!(
                    "the Spectrum has no character `{character}` for the tape's name"
                ))
            })
        };
        name.chars().map(code).collect()
    }

    fn program(&mut self, file: &File, part: &Part) -> Result<Piece, Failure> {
        let mut reading = self.build.reading.reading();
        reading.is_for_timex = self.build.no_convert;
        reading.options.labels = self.build.labels;
        reading.options.first_line = self.build.start;
        reading.options.line_step = self.build.increment;
        let listing = file.listing_beside(self.all_code, reading, &mut Terminal::default())?;
        let mut program = listing.program.clone();
        let caps_lock = listing.machine.caps_lock;
        if caps_lock.map_or_else(|| needs_capitals(&program.lines), |lock| lock == CapsLock::On) {
            let advice = "a real Spectrum will need CAPS LOCK on, or POKE 23658,8 in the program";
            Terminal::default()
                .notify(&Notice::note(format!("{} expects capitals: {advice}", file.name)));
        }
        program.autostart = match self.autostart.take() {
            Some(Autostart::Line(line)) => Some(*line),
            Some(Autostart::Label(label)) => {
                Some(listing.analysis.line_of_label(label).ok_or_else(|| {
                    Failure::of_program(format!("no line has the label @{label}, which -a names"))
                })?)
            }
            // A loader that did not start would load nothing.
            None => program.autostart.or((self.build.parts.len() > 1).then_some(0)),
        };
        let (header, data) = program.saved_as(&self.name_for(part, listing.name.as_deref())?);
        Ok(Piece::File(header, data))
    }
}

fn blocks_of(file: &File, build: &Build) -> Result<Piece, Failure> {
    let reading = TapeFormat::Tap.read(&file.bytes).map_err(|error| file.unusable(error))?;
    match reading.damage.first() {
        Some(damage) => Err(file.unusable(damage).into()),
        None => {
            let options =
                ListingOptions { is_for_timex: build.no_convert, ..build.reading.reading() };
            let tape = file.for_spectrum(reading.tape.into(), options, &mut Terminal::default())?;
            Ok(Piece::Blocks(readable_blocks(&tape)))
        }
    }
}

fn readable_blocks(tape: &Tape) -> Vec<Vec<u8>> {
    tape.readable_blocks().map(|(_, bytes)| bytes.to_vec()).collect()
}

fn blocks_at(path: &Path) -> Option<Vec<Vec<u8>>> {
    let is_file = path.is_file() && !files::is_standard_stream(path);
    let file = is_file.then(|| reading::read(path).ok())??;
    Some(readable_blocks(&*file.tape(&mut String::new()).ok()?))
}

/// Whether the tape at `output` is an earlier build of the same parts, though typein has no receipt for it:
/// zmakebas may have made it, or it may have come from another computer.
fn is_earlier_build(old: &[Vec<u8>], new: &[Vec<u8>], output: &Path) -> bool {
    let headers = |blocks: &[Vec<u8>]| -> Vec<Header> {
        blocks.iter().filter_map(|block| Header::from_block(block)).collect()
    };
    // Variables are the mark of SAVE, and a blank name is that of a build.
    let has_variables = |file: &Header| file.is_program() && file.length > file.lines_length();
    let is_rebuilt_as = |old: &Header, new: &Header| {
        (old.file_type, has_variables(old)) == (new.file_type, has_variables(new))
            && [new.name, [b' '; NAME_LENGTH]].contains(&old.name)
    };
    // The loader may have changed their order.
    let (old_files, mut new_files) = (headers(old), headers(new));
    let is_rebuilt = |old: &Header| {
        let new = new_files.iter().position(|new| is_rebuilt_as(old, new));
        new.map(|new| new_files.remove(new)).is_some()
    };
    let is_as_build_writes =
        |image: Vec<u8>| files::read_up_to(output, image.len()).is_ok_and(|bytes| bytes == image);
    !old_files.is_empty()
        && old.len() <= new.len()
        && old_files.iter().all(is_rebuilt)
        && tape_image(old, output).is_ok_and(is_as_build_writes)
}

fn is_more_than_a_program(blocks: &[Vec<u8>]) -> bool {
    let first = blocks.first().and_then(|block| Header::from_block(block));
    blocks.len() > 2 || first.is_some_and(|header| !header.is_program())
}
