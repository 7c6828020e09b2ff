//! 128 BASIC's printouts, which must be those of the ZX Printer.

use crate::support::*;
use typein::spectrum::PaperRow;
use typein::{Model, Settings, Software};

fn printouts(model: Model, text: &str) -> Vec<Vec<PaperRow>> {
    let settings = Settings { model: Some(model), ..Settings::default() };
    let spectrum =
        Spectrum::with(Software::Listing(listing(text).into()), &settings).until_it_ends();
    assert!(spectrum.report().starts_with("0 OK"), "{} in {text}", spectrum.report());
    spectrum.printouts.clone()
}

#[track_caller]
fn assert_prints_as_on_a_48k(text: &str) {
    let expected = printouts(Model::Spectrum48, text);
    assert!(!expected.is_empty() && printouts(Model::Spectrum128, text) == expected, "{text}");
}

#[test]
fn copy_is_the_screen_dot_for_dot_and_a_printout_of_its_own() {
    let text = "10 CIRCLE 128,88,87: PLOT 0,0: DRAW 255,175: PRINT \"top\";AT 21,26;\"bottom\"
                20 LPRINT \"before\": COPY: LPRINT \"after\"";
    assert_prints_as_on_a_48k(text);
    assert_eq!(
        printouts(Model::Pentagon, text).iter().map(Vec::len).collect::<Vec<_>>(),
        [8, 176, 8]
    );
}

#[test]
fn text_is_laid_out_and_drawn_as_by_the_zx_printer() {
    for text in [
        "10 LPRINT \"one\"''\"two\";",
        "10 LPRINT 1,2,3;TAB 20;4;TAB 2;5;TAB 0;6;AT 0,9;7;AT 5,3;8",
        "10 FOR i=32 TO 162: LPRINT CHR$ i;: NEXT i",
        "10 FOR i=165 TO 255: LPRINT CHR$ i;: NEXT i",
        "10 POKE USR \"a\",170: LPRINT \"\\a\\a\"",
        "10 DIM a$(32): LET a$(32)=\"x\": LPRINT a$: LPRINT a$,1: LPRINT a$;a$;a$",
        "10 POKE 23606,8: LPRINT \"another font\": POKE 23606,0",
        "10 OPEN #2,\"p\": PRINT \"by a stream\": PRINT #3;PI: CLOSE #2",
        "10 LLIST\n20 IF 1<>2 THEN LET a$=\"a line that is too long for the paper\"+STR$ RND: REM £",
    ] {
        assert_prints_as_on_a_48k(text);
    }
}

#[test]
fn any_mixture_of_items_is_laid_out_as_by_the_zx_printer() {
    use rand::RngExt;
    let mut random = dice(128);
    let mut item = || match random.random_range(0..6) {
        0 => ",".into(),
        1 => "'".into(),
        2 => format!(";TAB {};", random.random_range(0..70)),
        3 => format!(";AT 0,{};", random.random_range(0..32)),
        _ => format!(";\"{}\";", "xo".repeat(random.random_range(0..20))),
    };
    for _ in 0..8 {
        assert_prints_as_on_a_48k(&format!(
            "10 LPRINT {};1",
            (0..20).map(|_| item()).collect::<String>()
        ));
    }
}

#[test]
fn a_listing_with_play_gets_its_png() {
    let desk = Desk::new().with("a.bas", "10 PLAY \"c\": LPRINT \"tune\"");
    assert!(!desk.run("typein run a.bas --printer out").succeeds().stderr.contains("warning"));
    let png = desk.read(&format!("out/{}", desk.names_in("out")[0]));
    assert_eq!(dots_in(&png), printouts(Model::Spectrum48, "10 LPRINT \"tune\"")[0].as_flattened());
}
