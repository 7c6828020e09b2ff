//! The tape that the page offers for download.

#[path = "../../../src/web/tapes.rs"]
mod page;

use super::*;
use typein::runner::{File, Notice};

const LOADER: &str = "10 PRINT PEEK 23730: PAUSE 1: LOAD \"\"";
const GAME: &str = "10 SOUND 8,0: PRINT FREE";

fn built(options: &str, parts: [&str; 2]) -> Vec<u8> {
    let desk = Desk::new().with("a.bas", parts[0]).with("b.bas", parts[1]);
    desk.run("typein build --no-convert a.bas b.bas -o own.tap").succeeds();
    desk.run(format!("typein build own.tap -o out.tap {options}").trim()).succeeds();
    desk.read("out.tap")
}

fn downloaded(parts: [&str; 2], edits: [Option<&str>; 2]) -> Result<Vec<u8>, Notice> {
    let file = File::new("a.tap", built("--no-convert", parts))?;
    assert!(page::is_tape(&file));
    let listing = |text| File::new("a.bas", format!("#autostart 0\n{text}").into()).unwrap();
    let (file, reading) = page::with_parts(&file, &edits.map(|edit| edit.map(listing)))?;
    Ok(page::image_of(&file, reading)?.1)
}

#[test]
fn it_is_what_build_gives_whichever_part_is_edited() {
    let (loader, game, plain) = ("10 SOUND 8,1: LOAD \"\"", "10 PRINT STICK (1,1)", "10 PAUSE 2");
    let forced = format!("#dialect timex\n{plain}");
    for (parts, edits, options) in [
        ([LOADER, GAME], [None, None], ""),
        ([LOADER, GAME], [None, Some(game)], ""),
        ([LOADER, GAME], [Some(loader), None], ""),
        ([LOADER, plain], [None, Some(game)], ""),
        ([LOADER, plain], [None, None], "--no-convert"),
        ([LOADER, GAME], [None, Some(&forced)], "--dialect timex"),
    ] {
        let expected = built(options, [0, 1].map(|index| edits[index].unwrap_or(parts[index])));
        assert!(downloaded(parts, edits).ok() == Some(expected), "{parts:?} {edits:?}");
    }
}

#[test]
fn no_program_is_left_off_in_silence() {
    assert!(downloaded([LOADER, "10 DELETE 1,2"], [None, None]).is_err());
    assert!(downloaded([GAME, "10 DELETE 1,2"], [None, None]).is_err());
}
