//! What an editor shows of a listing, and the changes that it makes to one.

mod generated;
mod safety;
mod server;

use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use typein::basic::editing::{Document, Highlight, Symbol};
use typein::basic::{Edit, Source};
use typein::{Game, ListingOptions};

fn document(text: &str) -> Document {
    ListingOptions::default().document("a.bas", text.into())
}

/// The cursor is at `|`.
fn at_cursor(text: &str) -> (Document, usize) {
    (document(&text.replace('|', "")), text.find('|').unwrap())
}

fn applied(text: &str, edits: &[Edit]) -> String {
    Source::new("", text).edited(text, edits)
}

fn renamed(text: &str, name: &str) -> Result<String, String> {
    let (document, cursor) = at_cursor(text);
    Ok(applied(&text.replace('|', ""), &document.rename(cursor, name)?))
}

#[test]
fn every_question_has_an_answer_in_a_mangled_listing() {
    let pieces = [
        "\"",
        "\\",
        "é",
        "😀",
        "\r",
        "\n",
        "@a",
        "@a:",
        "\u{2028}",
        "\\{16}",
        "{A}",
        "#",
        "(",
        " \\\n",
        "\n#udg 7\n",
        "#N",
        "\t",
        "$",
    ];
    for seed in 0..60 {
        let mut dice = dice(seed);
        let rows: Vec<&str> = Game::ALL[seed as usize % 2].text().lines().collect();
        let first = dice.random_range(0..rows.len() - 6);
        let mut text = format!("#define N=a+1\n{}", rows[first..first + 6].join("\n"));
        for _ in 0..seed % 7 {
            text.insert_str(
                text.floor_char_boundary(dice.random_range(0..text.len())),
                pieces.choose(&mut dice).unwrap(),
            );
        }
        let document = document(&text);
        let highlights = document.highlights();
        assert!(highlights.is_sorted_by(|one, next| one.0.end <= next.0.start), "{text}");
        highlights.iter().for_each(|(span, _)| {
            assert!(document.position(span.start).line == document.position(span.end).line)
        });
        assert!(
            document
                .outline()
                .iter()
                .all(|each| each.span.start <= each.head.start && each.head.end <= each.span.end)
        );
        let formatted = self::document(&applied(&text, &document.format()));
        assert_eq!(
            formatted.tokenized.listing.program, document.tokenized.listing.program,
            "{text}"
        );
        for units in (0..text.len() + 9).step_by(9) {
            let offset = document.offset_after_units(units);
            let _ = (document.help_at(offset), document.completions(offset));
        }
        document.rename(document.offset_after_units(dice.random_range(0..text.len())), "q").ok();
    }
}

#[test]
fn a_variable_called_ink_is_shown_as_one_even_beside_an_error() {
    let text = "10 LET ink=1: INK ink: GO TO 10: PRNT\n20 PRINT \"a\\b\";FN f$(): REM x";
    let shown: Vec<_> =
        document(text).highlights().into_iter().map(|(span, kind)| (&text[span], kind)).collect();
    use Highlight::*;
    assert_eq!(
        shown[4..8],
        [("INK", Keyword), ("ink", Variable), ("GO TO", Keyword), ("10", Label)]
    );
    for part in [("\\b", Escape), ("f$", Function), ("x", Comment)] {
        assert!(shown.contains(&part), "{part:?} in {shown:?}");
    }
}

#[test]
fn hovering_explains_keywords_addresses_and_escapes() {
    for (text, words) in [
        ("10 be|ep 1,1", "Keys: both shifts, then SYMBOL SHIFT with Z"),
        ("10 PRINT PEEK 236|73", "`FRAMES+1`"),
        ("10 POKE 23|658,8", "CAPS LOCK"),
        ("10 PRINT \"\\|c\"", "The UDG C"),
        ("10 PRINT \"|\\':\"", "The block `▜`. Keys: GRAPHICS, then 7"),
        ("10 PRINT \"|{INK 2}{A}\"", "INK 2"),
        ("10 GO TO 1|5\n20 REM lands", "20 REM lands"),
    ] {
        let (document, cursor) = at_cursor(text);
        assert_contains(&document.help_at(cursor).unwrap_or_default().1, words);
    }
    let (document, cursor) = at_cursor("10 PRINT 236|73");
    assert_eq!(document.help_at(cursor), None);
}

#[test]
fn completion_goes_by_the_place() {
    let offered = |text: &str| {
        let (document, cursor) = at_cursor(text);
        document.completions(cursor).1.into_iter().map(|each| each.text).collect::<Vec<_>>()
    };
    for (text, wanted, unwanted) in [
        ("10 LET score=1: pr|", "PRINT", "score"),
        ("10 LET score=1: PRINT sc|", "score", "CLS"),
        ("@top: GO TO @t|", "@top", "TAN"),
        ("10 DEF FN f(x)=x: PRINT FN |", "f(", "x"),
        ("10 POKE fr|", "23672", "CLS"),
    ] {
        let words = offered(text);
        assert!(
            words.contains(&wanted.into()) && !words.contains(&unwanted.into()),
            "{text}: {words:?}"
        );
    }
    for text in ["10 PRINT \"pr|", "10 REM pr|", "# pr|\n10 CLS", "10 LET a=1|"] {
        assert!(offered(text).is_empty(), "{text}");
    }
}

#[test]
fn references_tell_apart_what_the_rom_does() {
    let (document, cursor) = at_cursor(
        "10 FOR |a=1 TO 2: DIM a(2): LET a$=\"a\": PRINT a(A);VAL \"a*2\": NEXT a\n20 DEF FN a(a)=a",
    );
    let (here, all) = document.occurrences_at(cursor).unwrap();
    assert_eq!((here.symbol, all.len()), (Symbol::Variable("a".into()), 4));
    let titles: Vec<String> =
        self::document("10 REM ** Start **\n20 REM more\n30 GO SUB 40\n40 RETURN")
            .outline()
            .into_iter()
            .map(|each| each.title)
            .collect();
    assert_eq!(titles, ["10 Start", "40 RETURN"]);
}

#[test]
fn renaming_keeps_the_programs_meaning_or_is_refused() {
    assert_eq!(
        renamed("10 LET |n=1: PRINT \"n\";VAL \"n+1\";N", "lives").unwrap(),
        "10 LET lives=1: PRINT \"n\";VAL \"lives+1\";lives"
    );
    assert_eq!(
        renamed("#autostart @a\n@a: GO TO |@a", "@top").unwrap(),
        "#autostart @top\n@top: GO TO @top"
    );
    assert_eq!(
        renamed("10 DEF FN f$(x)=\"\": PRINT FN |f$(1)", "g$").unwrap(),
        "10 DEF FN g$(x)=\"\": PRINT FN g$(1)"
    );
    for (text, name) in [
        ("10 LET |a=1: LET b=2", "b"),
        ("10 FOR |i=1 TO 2: NEXT i", "index"),
        ("10 LET |a=1: DEF FN f(x)=x+a", "x"),
        ("10 LET |a=1: PRINT a", "1a"),
        ("10 LET |a=1: PRINT a;RND", "RND"),
        ("1|0 CLS", "20"),
    ] {
        assert!(renamed(text, name).is_err(), "{text}");
    }
}

#[test]
fn formatting_changes_no_stored_byte() {
    let text = "10for i = 1to 9:print \"a  \\a\" ; i:goto @e\r\n20 @e: rem  as  it is \r\n30 if i<>1then let ink=bin 101";
    let tidy = "10 FOR i=1 TO 9: PRINT \"a  \\a\";i: GO TO @e\r\n20 @e: REM  as  it is \r\n30 IF i<>1 THEN LET ink=BIN 101";
    assert_eq!(applied(text, &document(text).format()), tidy);
    assert_eq!(document(tidy).format(), []);
    assert_eq!(document("10 print 1\n20 PRNT").format(), []);
}
