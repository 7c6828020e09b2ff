//! The commands and their options.

use super::options::{MachineOptions, PictureOptions, ReadingOptions};
use super::values::{self, Autostart, Press};
use clap::{ArgAction, Args, Parser, Subcommand, value_parser};
use encoding_rs::Encoding;
use std::path::PathBuf;
use typein::app::Speed;
use typein::basic::{Columns, DialectName, Edition};
use typein::formats::SnapshotFormat;
use typein::runner::debugger::Breakpoint;
use typein::spectrum::timing::TStates;

const EXAMPLES: &str = "\
Examples:
  typein battleships                       play the built-in game; F1 is help
  typein game.bas --watch                  run a listing, and again at each save
  typein game.tzx                          load a tape
  typein page1.jpg page2.jpg               read a listing from scans, and run it
  typein hamurabi.bas --dialect microsoft  run a Microsoft BASIC listing
  typein run game.bas < answers.txt        no window: text in and out
  typein check *.bas                       find mistakes
  typein build -a 10 -o game.tap game.bas  make a tape
  typein list game.tap > game.bas          and get the listing back";

const RUN_EXAMPLES: &str = "\
Examples:
  typein run salvo
  typein run game.bas --seed 1 --printer out < answers.txt
  typein run game.tzx --press '5:1' --seconds 20 --screenshot game.png
  echo 'PRINT 2^10' | typein run

Exit status: 0 for report 0 or 9, or when --seconds ran out; 1 for any other report, a crash, or a
listing with errors; 2 for bad usage, a file that cannot be read or written, an answer that cannot
be typed, or a LOAD with nothing to load; 3 when the program waits and standard input has ended.";

const BUILD_EXAMPLES: &str = "\
Examples:
  typein build -a 10 -n Game -o game.tap game.bas
  typein build -o game.tap --fit title.jpg code.bin@40000 game.bas";

/// A ZX Spectrum 48K that opens a text listing the way other emulators open a tape
#[derive(Parser)]
#[command(name = "typein", bin_name = "typein", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    pub window: WindowOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run with no window: text in and out, at full speed
    #[command(after_help = RUN_EXAMPLES)]
    Run(Box<Run>),
    /// Report a listing's errors and warnings
    #[command(
        after_help = "Examples:\n  typein check game.bas intro.bas\n  typein check --typos game.bas\n  typein check game.bas --against page.jpg"
    )]
    Check(Check),
    /// Read a listing from scans, photos or screenshots, and mark what is in doubt
    #[command(after_help = "Example:\n  typein read page1.jpg page2.jpg -o game.bas")]
    Read(Read),
    /// Write listings, screens and code as a tape; takes zmakebas's flags
    #[command(after_help = BUILD_EXAMPLES)]
    Build(Build),
    /// Print the BASIC in a tape or a snapshot as a listing
    #[command(after_help = "Example:\n  typein list game.tzx > game.bas")]
    List(List),
    /// Say what a tape or a snapshot holds, and which machine it needs
    #[command(after_help = "Example:\n  typein info --json *.tzx")]
    Info(Info),
    /// Print a listing with new line numbers
    #[command(after_help = "Example:\n  typein renumber --write game.bas")]
    Renumber(Renumber),
    /// Print a Microsoft or Timex BASIC listing as Sinclair BASIC
    #[command(after_help = "Example:\n  typein convert hamurabi.bas -o hamurabi-zx.bas")]
    Convert(Convert),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(Lsp),
    /// Print a script that completes typein's options in a shell
    #[command(after_help = "Example:\n  source <(typein completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(next_help_heading = "The window")]
pub struct WindowOptions {
    /// A multiple of true speed, max, or auto [default: 1; auto for the built-in games]
    #[arg(long, value_name = "N|max|auto")]
    pub speed: Option<Speed>,
    /// Run the program again each time that its file, or its code's, is saved
    #[arg(long, requires = "program")]
    pub watch: bool,
    /// Go on from where the last window was closed
    #[arg(long, conflicts_with = "program")]
    pub resume: bool,
    /// Stop at a LINE, @label, code:ADDRESS or write:ADDRESS, which may be followed by "if CONDITION"; repeatable
    #[arg(long = "break", value_name = "PLACE")]
    pub breakpoints: Vec<Breakpoint>,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// The window's size, in multiples of 320 by 240 [default: as it was last left, or 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    pub scale: Option<u8>,
    /// Start in full screen; Alt+Enter leaves it
    #[arg(long, alias = "fullscreen")]
    pub full_screen: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    pub script: ScriptOptions,
}

#[derive(Args, Default)]
#[command(next_help_heading = "The run")]
pub struct ScriptOptions {
    /// Stop after S Spectrum seconds
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    pub seconds: Option<TStates>,
    /// Stop once the tape has loaded, and the program has started
    #[arg(long)]
    pub until_loaded: bool,
    /// Press KEYS at second S, or hold them, as in 1-3:q; repeatable; \n is ENTER, \e is BREAK, \b is DELETE, and \u \d \l \r \f are the joystick
    #[arg(long, value_name = "S:KEYS", value_parser = values::press)]
    pub press: Vec<Press>,
    /// The last screen, as .png (with border) or .scr
    #[arg(long, value_name = "FILE", value_parser = values::screenshot)]
    pub screenshot: Option<PathBuf>,
    /// The last screen as 24 lines of text, read from the pixels
    #[arg(long, value_name = "FILE")]
    pub screen_text: Option<PathBuf>,
    /// The sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// The whole run as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// The last state, as .szx, .z80 or .sna
    #[arg(long, value_name = "FILE", value_parser = values::snapshot)]
    pub save: Option<(PathBuf, SnapshotFormat)>,
}

#[derive(Args)]
pub struct Check {
    /// The listings, tapes and snapshots that hold BASIC, or the pictures of one listing; - is standard input
    #[arg(required_unless_present = "against", value_name = "LISTING")]
    pub listings: Vec<PathBuf>,
    /// Print the places that look like slips, the likeliest first
    #[arg(long)]
    pub typos: bool,
    /// As --typos, with the weak suspects too, which working programs are full of
    #[arg(long)]
    pub weak: bool,
    /// Print the places where pictures of the printed listing say otherwise
    #[arg(long, value_name = "PICTURE", num_args = 1..)]
    pub against: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub pictures: PictureOptions,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct Read {
    /// The pages, in order, as PNG, JPEG, WebP, GIF or TIFF; - is standard input
    #[arg(required = true, value_name = "PICTURE")]
    pub pages: Vec<PathBuf>,
    /// Write the listing to a file
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Print the results as JSON, with the listing and the place of each doubt
    #[arg(long)]
    pub json: bool,
    /// The BASIC that the listing is in [default: the one in which more lines are right]
    #[arg(long, value_parser = values::setting::<DialectName>(), ignore_case = true)]
    pub dialect: Option<DialectName>,
    #[command(flatten)]
    pub pictures: PictureOptions,
}

#[derive(Args)]
pub struct Lsp {
    /// Accepted because some editors always give it
    #[arg(long, hide = true)]
    stdio: bool,
    /// The editor's process. The server ends when that does
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    pub client_process_id: Option<u32>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct Info {
    /// Tapes, snapshots or listings, perhaps in zips
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Renumber {
    /// The listing; - is standard input
    pub listing: PathBuf,
    /// The first line's number
    #[arg(short, long, value_name = "LINE", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    pub start: u16,
    /// The step between lines
    #[arg(short = 'i', long, alias = "increment", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    pub step: u16,
    /// Rewrite the file, and print nothing
    #[arg(short, long, alias = "in-place")]
    pub write: bool,
    /// Go on in spite of what may break, such as calculated jumps, and leave that as it is
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
#[command(version, disable_version_flag = true)]
pub struct Build {
    /// In order: listings, screens (.scr or a picture), code as FILE@ADDRESS, and .tap files. Screens and code get a loader, unless the program loads them itself
    #[arg(value_name = "PART", default_value = "-")]
    pub parts: Vec<PathBuf>,
    /// The line at which the program starts by itself, or @label [default: none; with several parts, its first]
    #[arg(short, long, value_name = "LINE", value_parser = values::autostart)]
    pub autostart: Option<Autostart>,
    /// The lines have no numbers; this is noticed without being said
    #[arg(short, long)]
    pub labels: bool,
    /// With labels, the first line's number [default: 10]
    #[arg(short, long, value_name = "LINE", value_parser = value_parser!(u16).range(0..=9999))]
    pub start: Option<u16>,
    /// With labels, the step between lines [default: 2]
    #[arg(short, long, value_name = "STEP", value_parser = value_parser!(u16).range(1..=1000))]
    pub increment: Option<u16>,
    /// The name on the tape, of which ten characters are kept [default: blank]
    #[arg(short, long, allow_hyphen_values = true)]
    pub name: Option<String>,
    /// A .tap, .tzx or .wav; - is standard output [default: out.tap]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Fit a picture of any size and colours to the Spectrum's screen
    #[arg(long)]
    pub fit: bool,
    /// Write the parts just as they are given, with no loader
    #[arg(long)]
    pub no_loader: bool,
    /// Write only the program's bytes
    #[arg(short, long)]
    pub raw: bool,
    /// Write a +3DOS file
    #[arg(short = '3', long, conflicts_with = "raw")]
    pub plus3dos: bool,
    /// Keep a Timex program as a Timex stores it, for that machine and not for a Spectrum
    #[arg(long)]
    pub no_convert: bool,
    /// Print the version
    #[arg(short, long, action = ArgAction::Version)]
    version: (),
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct List {
    /// Tapes or snapshots, perhaps in zips
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Which of a tape's programs, counting from 1, or all of them [default: the first]
    #[arg(long, value_name = "N|all")]
    pub program: Option<Programs>,
    /// Keep the variables that were saved with the program
    #[arg(long)]
    pub variables: bool,
    /// Write to a file
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
}

#[derive(Clone, Copy)]
pub enum Programs {
    Number(std::num::NonZeroU16),
    All,
}

impl std::str::FromStr for Programs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        text.parse().map(Self::Number).map_err(|_| "give a number from 1, or all")
    }
}

#[derive(Args)]
pub struct Convert {
    /// A listing in Microsoft or Timex BASIC, or a Timex tape; - is standard input
    pub listing: PathBuf,
    /// Write to a file
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// 32 wraps lines at words; 64 uses a narrow font, for tables and pictures [default: 32]
    #[arg(long, value_parser = values::setting::<Columns>())]
    pub columns: Option<Columns>,
    /// Microsoft's rules before 1979, or those of MBASIC 5 and GW-BASIC [default: worked out from the text]
    #[arg(long, value_parser = values::setting::<Edition>(), ignore_case = true)]
    pub edition: Option<Edition>,
    /// The text's encoding, such as windows-1252 or koi8-r [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The BASIC that the listing is in [default: its #dialect line, or timex if it has those keywords, or microsoft]
    #[arg(long, value_parser = ["microsoft", "timex"], ignore_case = true)]
    pub dialect: Option<String>,
}
