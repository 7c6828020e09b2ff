//! The ZX Printer.

use crate::support::Spectrum;
use typein::spectrum::memory::bitmap_offset;
use typein::spectrum::rom;

#[test]
fn copy_prints_the_top_176_lines_dot_for_dot() {
    let spectrum = Spectrum::running(
        "10 FOR i=1 TO 300: PLOT RND*255,RND*175: NEXT i: PLOT 0,0: PLOT 255,175: COPY",
    )
    .until_it_ends();
    let memory = &spectrum.machine().memory;
    let line = |line| &memory.screen()[bitmap_offset(line)..][..32];
    assert_eq!(spectrum.printouts.len(), 1);
    assert_eq!(spectrum.printouts[0], (0..176).map(line).collect::<Vec<_>>());
}

#[test]
fn lprint_lines_make_one_strip_and_copy_makes_its_own() {
    let spectrum =
        Spectrum::running(r#"10 LPRINT "A": FOR i=1 TO 500: NEXT i: LPRINT "B": COPY: LLIST"#)
            .until_it_ends();
    assert_eq!(spectrum.printouts.iter().map(Vec::len).collect::<Vec<_>>(), [16, 176, 24]);
    let first_column: Vec<u8> = spectrum.printouts[0].iter().map(|row| row[0]).collect();
    assert_eq!(first_column, [rom::glyph(b'A'), rom::glyph(b'B')].concat());
    spectrum.assert_printed("");
}

#[test]
fn stray_outs_to_the_printers_port_print_nothing() {
    let spectrum = Spectrum::running("10 FOR i=0 TO 255: OUT i,i: NEXT i").until_it_ends();
    assert!(spectrum.printouts.is_empty());
}
