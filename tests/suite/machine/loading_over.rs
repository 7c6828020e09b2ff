//! When loading is taken to be over.

use crate::support::signals::*;
use crate::support::*;

#[test]
fn a_loader_that_is_busy_between_blocks_has_not_finished_but_a_menu_has() {
    // One counts for about 20 s with the ROM's interrupts on. The other reads a half-row for ever.
    let spin = [0x1E, 40, 0x0B, 0x78, 0xB1, 0x20, 0xFB, 0x1D, 0x20, 0xF8, 0xC9];
    let menu = [0x3E, 0xF7, 0xDB, 0xFE, 0x18, 0xFA];
    for (code, text) in [(&spin[..], "game\n"), (&menu, "")] {
        let pokes: String =
            (40000..).zip(code).map(|(at, byte)| format!("POKE {at},{byte}: ")).collect();
        let loader = format!("#autostart 1\n1 {pokes} RANDOMIZE USR 40000: LOAD \"\"");
        let game = "#autostart 1\n1 PRINT \"game\": PAUSE 0";
        let tape = tap(&[saved_program("loader", &loader), saved_program("game", game)].concat());
        let limit = if text.is_empty() { 6 } else { 40 };
        let command = format!("typein run a.tap --until-loaded --seconds {limit}");
        Desk::new().with("a.tap", tape).run(&command).succeeds().prints(text);
    }
}
