//! The options that several commands share.

use super::values;
use clap::{Args, value_parser};
use encoding_rs::Encoding;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use typein::ListingOptions;
use typein::app::{CodeFile, Files, Opened, ProgramSource};
use typein::basic::{self, Columns, DialectName, DialectOptions, Edition, Notation, Numbers};
use typein::host::reading::Pages;
use typein::host::storage::{DEFAULT_OUTPUT_LIMIT, UserFiles};
use typein::host::{Failure, Folders, Terminal, reading};
use typein::pictures::Area;
use typein::runner::{Game, OpenError, Settings};
use typein::spectrum::Model;
use typein::spectrum::rom::Rom;

#[derive(Args)]
#[command(next_help_heading = "Listings")]
pub struct ReadingOptions {
    /// The BASIC that the listing is in; Microsoft's and Timex's are converted on the way in [default: its #dialect line, or timex if it has those keywords, or sinclair]
    #[arg(long, value_parser = values::setting::<DialectName>(), ignore_case = true)]
    dialect: Option<DialectName>,
    /// Microsoft's rules before 1979, or those of MBASIC 5 and GW-BASIC [default: worked out from the text]
    #[arg(long, value_parser = values::setting::<Edition>(), ignore_case = true)]
    edition: Option<Edition>,
    /// The width of a converted Microsoft program's screen [default: 32]
    #[arg(long, value_parser = values::setting::<Columns>())]
    columns: Option<Columns>,
    /// How graphics and control codes are written [default: worked out from the text]
    #[arg(long, value_parser = values::setting::<Notation>(), ignore_case = true)]
    notation: Option<Notation>,
    /// The hidden values of numbers: the ROM's own, or correctly rounded as by zmakebas
    #[arg(long, value_parser = values::numbers(), ignore_case = true, default_value = "rom")]
    numbers: Numbers,
    /// Keep lines that the ROM's editor would refuse
    #[arg(long)]
    no_check: bool,
    /// The text's encoding, such as windows-1252 or koi8-r [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

#[derive(Args)]
pub struct PictureOptions {
    /// Read only this part of each picture, in pixels from its top left corner; repeatable
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = values::area)]
    pub crop: Vec<Area>,
}

impl PictureOptions {
    pub fn read(
        &self,
        paths: &[PathBuf],
        dialect: Option<DialectName>,
    ) -> Result<Pages, OpenError> {
        Pages::read(paths.iter().map(|path| reading::read(path)), &self.crop, dialect)
    }
}

#[derive(Args)]
pub struct MachineOptions {
    /// A listing, a picture of one, a tape, snapshot, screen or zip; or battleships or salvo
    pub program: Option<PathBuf>,
    /// Pictures of the listing's further pages
    #[arg(value_name = "PAGE", value_parser = values::picture())]
    pub pages: Vec<PathBuf>,
    #[command(flatten)]
    pictures: PictureOptions,
    /// The system variable SEED at the start, 0 to 65535 [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u16>,
    /// Where printouts go [default: the current folder]
    #[arg(long, value_name = "DIR")]
    printer: Option<PathBuf>,
    /// Where SAVE writes and LOAD looks [default: typein's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// The most that the program's saves and printouts may take, at ten files or fewer to the MB
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_OUTPUT_LIMIT, value_parser = value_parser!(u32).range(1..))]
    pub max_output: u32,
    /// The machine [default: 48, unless the program needs a 128K]
    #[arg(long, value_parser = values::setting::<Model>(), ignore_case = true)]
    model: Option<Model>,
    /// Another 16 KB ROM, for a 48K
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,
    /// Typed letters arrive as capitals
    #[arg(long)]
    caps: bool,
    /// A tape for the deck, for a program that LOADs its code or data
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,
    /// Put a file's bytes in memory first, and CLEAR below them; repeatable
    #[arg(long, value_name = "FILE@ADDRESS", value_parser = values::code_file)]
    pub code: Vec<CodeFile>,
    /// Load and save at true speed, with the stripes and the noise
    #[arg(long)]
    real_tape: bool,
    /// Plug in a Kempston joystick, played with the arrow keys and Tab
    #[arg(long, alias = "kempston")]
    joystick: bool,
    /// The keyboard of an issue 2 board, which some early games need
    #[arg(long = "issue-2", alias = "issue2")]
    issue_2: bool,
    /// At the end, print each line's count and share of the time
    #[arg(long)]
    profile: bool,
    /// Print each statement as it runs
    #[arg(long)]
    trace: bool,
    /// Print each instruction that runs from these addresses, with the registers
    #[arg(long, value_name = "FROM-TO", value_parser = values::addresses)]
    trace_code: Option<RangeInclusive<u16>>,
    /// At the end, print all variables and arrays
    #[arg(long)]
    pub variables: bool,
    #[command(flatten)]
    reading: ReadingOptions,
}

impl ReadingOptions {
    pub fn reading(&self) -> ListingOptions {
        let options = basic::Options {
            notation: self.notation,
            numbers: self.numbers,
            no_check: self.no_check,
            ..Default::default()
        };
        ListingOptions {
            options,
            dialect: DialectOptions {
                name: self.dialect,
                columns: self.columns,
                edition: self.edition,
            },
            encoding: self.encoding,
            is_for_timex: false,
        }
    }
}

impl MachineOptions {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let tape = self.tape.as_deref().map(|path| {
            let (file, terminal) = (reading::read(path)?, &mut Terminal::default());
            file.for_spectrum(file.tape(terminal)?, ListingOptions::default(), terminal)
        });
        if self.rom.is_some() && self.model.is_some_and(|model| model.parts().has_128_basic) {
            return Err(Failure::trouble(
                "--rom is for a 48K, and the other models have their own ROMs",
            ));
        }
        Ok(Settings {
            model: self.model,
            rom: self.rom.as_deref().map_or(Ok(Rom::genuine()), reading::read_rom)?,
            reading: self.reading.reading(),
            seed: self.seed,
            random_seed: Some(rand::random),
            caps_lock: self.caps,
            real_tape: self.real_tape,
            tape: tape.transpose()?,
            code: self.code.iter().map(reading::read_code).collect::<Result<_, _>>()?,
            joystick: self.joystick,
            issue_2: self.issue_2,
            profile: self.profile,
            trace: self.trace,
            traced_code: self.trace_code.clone(),
            ..Settings::default()
        })
    }

    pub fn folders(&self) -> Folders {
        Folders::new(self.printer.clone(), self.saves.clone())
    }

    pub fn open(&self, settings: Settings) -> Result<Opened, OpenError> {
        let Some(path) = &self.program else { return Ok(Opened::blank(settings)) };
        if reading::is_picture(path) || !self.pages.is_empty() || !self.pictures.crop.is_empty() {
            let paths = [std::slice::from_ref(path), &self.pages].concat();
            let file = self.pictures.read(&paths, self.reading.dialect)?.file();
            let identity = UserFiles(self.folders()).identify(path, &file);
            return Opened::from_file(&file, identity, settings, &mut Terminal::default());
        }
        let game = path.to_str().and_then(Game::named);
        let source = game.map_or_else(|| ProgramSource::File(path.clone()), ProgramSource::Game);
        Opened::from_source(&source, settings, &UserFiles(self.folders()), &mut Terminal::default())
    }
}
