//! `typein info`.

use super::arguments::Info;
use super::each_file;
use serde::Serialize;
use std::fmt;
use std::path::Path;
use typein::ListingOptions;
use typein::basic::charset::{describe, printable};
use typein::basic::program::{Program, lines_in};
use typein::basic::{Dialect, DialectName, Setting};
use typein::basic::{editor_128k, workspace};
use typein::formats::block::checksum;
use typein::formats::header::files_on;
use typein::formats::{Description, Kind, TapeFormat};
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{File, Settings, Software, reason_for_128k};
use typein::spectrum::Model;
use typein::spectrum::tape::{Signal, Tape};
use typein::spectrum::timing::TStates;
use typein::timex;

/// Fewer are only the clicks between a recording's blocks.
const PULSES_IN_A_GAP: u64 = 64;

#[derive(Default, Serialize)]
struct Summary {
    ok: bool,
    kind: &'static str,
    format: Option<String>,
    /// The Spectrum files in a zip. All else is about the first.
    members: Vec<String>,
    /// As `--model` takes it.
    model: &'static str,
    #[serde(skip)]
    machine: Model,
    reason: Option<String>,
    /// As `--dialect` takes it, if that is `timex`.
    dialect: Option<&'static str>,
    /// How long the tape plays.
    seconds: Option<u64>,
    #[serde(flatten)]
    description: Description,
    /// What is wrong with a tape whose good blocks still load.
    damage: Vec<String>,
    contents: Vec<Item>,
}

#[derive(Default, Serialize)]
struct Item {
    kind: &'static str,
    name: Option<String>,
    bytes: Option<usize>,
    lines: Option<usize>,
    autostart: Option<u16>,
    address: Option<u16>,
    variable: Option<String>,
    /// Of blocks that only a program's own loader can read.
    blocks: Option<usize>,
    /// Whether a header's data follows it, as the ROM would save that.
    has_data: Option<bool>,
    /// Of its header and its data together.
    checksum_ok: Option<bool>,
}

pub fn info(info: &Info) -> Result<Status, Failure> {
    if info.json {
        return each_file::as_json(&info.files, |path| {
            Ok((serde_json::json!(summary(path)?), Status::Success))
        });
    }
    let show = |path: &Path| {
        let text = format!("{}: {}", printable(&path.to_string_lossy()), summary(path)?);
        files::write(files::STANDARD_STREAM.as_ref(), text.as_bytes()).map(|()| Status::Success)
    };
    Ok(each_file::as_text(&info.files, show))
}

fn summary(path: &Path) -> Result<Summary, Failure> {
    let settings = Settings { reading: ListingOptions::unconverted(), ..Settings::default() };
    let (file, terminal) = (reading::read(path)?, &mut Terminal::default());
    let mut summary = Summary {
        ok: true,
        format: format_of(&file),
        members: reading::members(path),
        ..Summary::default()
    };
    let software = if let Kind::Tape(_) = file.kind {
        let reading = file.read_tape(terminal)?;
        summary.description = reading.description;
        summary.damage = reading.damage.iter().map(ToString::to_string).collect();
        Software::Tape(reading.tape.into())
    } else {
        file.software(&settings, terminal)?
    };
    let is_timex = match &software {
        Software::Tape(tape) => timex::tapes::is_on(tape),
        Software::Listing(listing) => listing.dialect == Dialect::Timex,
        _ => false,
    };
    summary.dialect = is_timex.then(|| DialectName::Timex.name());
    summary.reason = (!is_timex).then(|| reason_for_128k(&software, &settings)).flatten();
    summary.machine = if summary.reason.is_some() { Model::Spectrum128 } else { Model::Spectrum48 };
    let program = |lines: &[u8]| Item {
        kind: "program",
        bytes: Some(lines.len()),
        lines: Some(lines_in(lines).count()),
        ..Item::default()
    };
    summary.kind = match &software {
        Software::Tape(tape) => {
            summary.add_tape(tape);
            "tape"
        }
        Software::Snapshot(machine) => {
            let basic = workspace::program(&editor_128k::basic_memory(&machine.memory));
            summary.contents.extend(
                basic.filter(|basic| !basic.lines.is_empty()).map(|basic| program(&basic.lines)),
            );
            summary.contents.push(Item {
                kind: "processor",
                address: Some(machine.cpu.pc),
                ..Item::default()
            });
            summary.add_tape(machine.peripherals().deck.tape());
            summary.machine = machine.model();
            "snapshot"
        }
        Software::Recording(parts) => {
            summary.machine = parts.first().map(|first| first.model()).unwrap_or_default();
            "recording"
        }
        Software::Listing(listing) => {
            summary.contents.push(Item {
                autostart: listing.program.autostart,
                ..program(&listing.program.lines)
            });
            "listing"
        }
        _ => "screen",
    };
    summary.model = Setting::name(summary.machine);
    Ok(summary)
}

fn format_of(file: &File) -> Option<String> {
    let name = file.name.to_ascii_lowercase();
    match file.kind {
        // A WAV has been turned into a CSW by now.
        Kind::Tape(TapeFormat::Csw) if name.trim_end_matches(".gz").ends_with(".wav") => {
            Some("WAV".into())
        }
        Kind::Tape(format) => Some(format!("{format:?}").to_uppercase()),
        Kind::Snapshot(format) => Some(format!("{format:?}").to_uppercase()),
        _ => None,
    }
}

impl Summary {
    fn add_tape(&mut self, tape: &Tape) {
        let length = tape.blocks.iter().map(|block| block.length()).fold(0, u64::saturating_add);
        self.seconds = (length > 0).then(|| TStates(length).as_seconds().round() as u64);
        let (mut files, mut is_data_next) = (files_on(tape).peekable(), false);
        for (index, block) in
            tape.blocks.iter().enumerate().filter(|(_, block)| block.carries_sound())
        {
            if let Some(file) = files.next_if(|file| file.block_index == index) {
                let header = &file.header;
                is_data_next = file.data.is_some();
                self.contents.push(Item {
                    kind: header.kind(),
                    name: Some(describe(&header.name).trim_end().into()),
                    bytes: Some(header.length.into()),
                    lines: Program::of_tape_file(&file)
                        .map(|program| lines_in(&program.lines).count()),
                    has_data: Some(file.data.is_some()),
                    checksum_ok: Some(file.has_right_checksums())
                        .filter(|&is_ok| file.data.is_some() || !is_ok),
                    autostart: header.autostart(),
                    address: header.address(),
                    variable: header.array_name(),
                    ..Item::default()
                });
            } else if let Some(bytes) = &block.bytes {
                let item = Item {
                    kind: "headerless",
                    bytes: Some(bytes.len().saturating_sub(2)),
                    checksum_ok: Some(checksum(bytes) == 0),
                    ..Item::default()
                };
                self.contents.extend((!std::mem::take(&mut is_data_next)).then_some(item));
            } else if block.signals.iter().map(Signal::steps).sum::<u64>() < PULSES_IN_A_GAP {
                continue;
            } else if let Some(Item { blocks: Some(count), .. }) = self.contents.last_mut() {
                *count += 1;
            } else {
                self.contents.push(Item { kind: "custom", blocks: Some(1), ..Item::default() });
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let format = self.format.as_ref().map(|format| format!(" ({format})"));
        let reason = self.reason.as_ref().map(|reason| format!(", since {reason}"));
        let [format, reason] = [format, reason].map(Option::unwrap_or_default);
        let machine = self.dialect.map_or(self.machine.to_string(), |_| "Timex TS2068".into());
        writeln!(formatter, "a {}{format} for a {machine}{reason}", self.kind)?;
        for (index, member) in self.members.iter().enumerate() {
            let label = if index == 0 { "from the zip" } else { "also in the zip" };
            writeln!(formatter, "  {label:16}{}", printable(member))?;
        }
        let Description { title, publisher, year } = &self.description;
        for (label, text) in [("title", title), ("publisher", publisher), ("year", year)] {
            if let Some(text) = text {
                writeln!(formatter, "  {label:16}{}", printable(text))?;
            }
        }
        for item in &self.contents {
            let details = [
                item.name.as_ref().map(|name| format!("\"{name}\"")),
                item.variable.as_ref().map(|name| format!("{name}()")),
                item.lines
                    .map(|count| format!("{count} line{}", if count == 1 { "" } else { "s" })),
                item.bytes.map(|count| format!("{count} bytes")),
                item.address.map(|address| format!("at {address}")),
                item.autostart.map(|line| format!("starts at line {line}")),
                item.blocks.map(|count| format!("{count} blocks for a loader of its own")),
                (item.has_data == Some(false)).then(|| "only the header".into()),
                (item.checksum_ok == Some(false)).then(|| "wrong checksum".into()),
            ];
            writeln!(
                formatter,
                "  {:16}{}",
                item.kind,
                details.into_iter().flatten().collect::<Vec<_>>().join(", ")
            )?;
        }
        self.seconds.map_or(Ok(()), |seconds| {
            writeln!(formatter, "  the tape plays for {}:{:02}", seconds / 60, seconds % 60)
        })
    }
}
