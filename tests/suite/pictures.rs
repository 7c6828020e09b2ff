//! Reading a listing from a picture. The pictures in the ROM's font are our own printouts.

use crate::support::{Desk, assert_contains, dice, fixture, fixture_text, listing, read_png};
use rand::RngExt;
use serde_json::Value;
use typein::pictures::{self, Picture, Reader};

const GAME: &str = r#"10 REM Catch the star  (c) nobody
20 READ a,b: DATA 128,37
30 PRINT AT 0,0;"A long string, with   three spaces in it, that runs over two rows";a+b
40 IF a<>b AND a>=100 THEN GO TO 60
50 PRINT "▌▐█▀▄ £5 ©{}\\"
60 STOP
"#;

/// Levels of grey, in rows.
#[derive(Clone)]
struct Paper {
    width: usize,
    pixels: Vec<u8>,
}

impl Paper {
    /// As LLIST prints it, once any lines from 9000 have run.
    fn of(text: &str) -> Self {
        let program = format!("#notation zmakebas\n#autostart 9000\n{text}9998 LLIST\n");
        let desk = Desk::new().with("game.bas", program);
        desk.run("typein run game.bas --printer out").succeeds();
        let (width, pixels) = read_png(&desk.read(&format!("out/{}", desk.names_in("out")[0])));
        Self { width, pixels: pixels.iter().map(|pixel| pixel[1]).collect() }
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn rows(&self, rows: std::ops::Range<usize>) -> Self {
        let end = (rows.end * 8).min(self.height());
        Self { pixels: self.pixels[rows.start * 8 * self.width..end * self.width].into(), ..*self }
    }

    /// With a margin, at a scale across and down, and sheared as a small tilt would.
    fn scaled(&self, (across, down): (f32, f32), tilt: f32) -> Self {
        let size = |length: usize, scale: f32| ((length + 32) as f32 * scale) as usize;
        let (width, height) = (size(self.width, across), size(self.height(), down));
        let dot = |x: f32, y: f32| {
            let (x, y) = ((x + tilt * y) / across - 16.0, (y - tilt * x) / down - 16.0);
            let is_inside = x >= 0.0 && y >= 0.0 && (x as usize) < self.width;
            let pixel = self.pixels.get(y as usize * self.width + x as usize);
            pixel.filter(|_| is_inside).map_or(255, |&level| u32::from(level))
        };
        let pixel = |index: usize| {
            let (x, y) = ((index % width) as f32, (index / width) as f32);
            let part = |part: u8| (f32::from(part) + 0.5) / 3.0;
            ((0..9).map(|each| dot(x + part(each % 3), y + part(each / 3))).sum::<u32>() / 9) as u8
        };
        Self { width, pixels: (0..width * height).map(pixel).collect() }
    }

    fn paint(&mut self, (row, column): (usize, usize), shade: impl Fn(usize, u8) -> u8) {
        for dot in 0..64 {
            let pixel = &mut self.pixels[(row * 8 + dot / 8) * self.width + column * 8 + dot % 8];
            *pixel = shade(dot, *pixel);
        }
    }

    fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.write_header().unwrap().write_image_data(&self.pixels).unwrap();
        bytes
    }
}

fn read(papers: &[Paper]) -> String {
    let mut reader = Reader::default();
    for (index, paper) in papers.iter().enumerate() {
        let picture = Picture::new(paper.width, paper.height(), 1, &paper.pixels).unwrap();
        reader.add(index, &picture, picture.area()).unwrap();
    }
    reader.finish(None).text
}

#[track_caller]
fn assert_same_program(read: &str, text: &str) {
    let printed = listing(&format!("#notation zmakebas\n{text}9998 LLIST\n"));
    assert!(listing(read).program.lines == printed.program.lines, "{read}");
}

fn desk_with_page() -> Desk {
    Desk::new().with_fixtures("pictures", &["page.jpg", "page.bas"])
}

#[test]
fn a_screenshot_is_read_exactly_at_any_size_and_in_light_on_dark() {
    let paper = Paper::of(GAME);
    let negative = Paper { pixels: paper.pixels.iter().map(|level| !level).collect(), ..paper };
    for paper in [paper.scaled((3.0, 3.0), 0.0), negative, paper] {
        let text = read(&[paper]);
        assert_same_program(&text, GAME);
        assert!(!text.contains("#doubt"), "{text}");
    }
}

#[test]
fn a_tilted_and_noisy_scan_of_a_printout_is_read() {
    let (mut scan, mut dice) = (Paper::of(GAME).scaled((1.6, 1.9), 0.03), dice(1));
    for level in &mut scan.pixels {
        *level = 50 + *level / 2 + dice.random_range(0..20);
    }
    assert_same_program(&read(&[scan]), GAME);
}

#[test]
fn inverse_video_and_the_programs_own_udgs_are_read() {
    let text = "10 FOR i=0 TO 7: READ n: POKE USR \"b\"+i,n: NEXT i\n\
        20 DATA 24,60,126,219,255,36,90,165\n\
        30 PRINT \"\\b\\b \\{20}\\{1}GO ON\\{20}\\{0}!\": GO TO 9998\n\
        9000 RUN\n";
    assert_same_program(&read(&[Paper::of(text)]), text);
}

#[test]
fn a_capital_that_may_be_a_udg_not_yet_defined_is_a_doubt() {
    let text = "10 POKE USR \"b\",255\n20 PRINT \"\\b\"\n30 PRINT \"A BIG one\"\n";
    assert_contains(&read(&[Paper::of(text)]), "«B or \\b»\"\n20 PRINT \"B\"\n30 PRINT");
}

#[test]
fn a_line_goes_on_in_the_next_picture_and_lines_shown_twice_are_kept_once() {
    let paper = Paper::of(GAME);
    assert_same_program(&read(&[paper.rows(0..4), paper.rows(4..20)]), GAME);
    for start in [1, 2] {
        assert_same_program(&read(&[paper.rows(0..4), paper.rows(start..20)]), GAME);
    }
}

#[test]
fn pages_are_put_in_order_but_not_if_their_numbers_are_mixed() {
    let lines =
        |numbers: [u16; 4]| numbers.map(|number| format!("{number} PRINT {number}\n")).concat();
    let page = |numbers| Paper::of(&lines(numbers)).rows(0..4);
    let (first, second, mixed) = ([10, 20, 30, 40], [50, 60, 70, 80], [5, 15, 35, 45]);
    assert_eq!(read(&[page(second), page(first)]), lines(first) + &lines(second));
    assert!(read(&[page(first), page(mixed)]).contains("10 PRINT 10\n20 PRINT 20\n"));
}

#[test]
fn a_line_that_has_been_joined_to_its_mark_is_not_offered_for_deletion() {
    let found =
        typein::basic::doubts::with_rows("#doubt DATA «5 or 6»,7,8,910 DATA 5,7,8,9\n20 CLS\n");
    assert!(matches!(&found[..], [(warning, None)] if warning.correction.is_none()));
}

#[test]
fn a_gap_between_pasted_screens_does_not_end_a_line() {
    let text = "10 LET total=1000+2000+3000+4000+5000\n20 STOP\n";
    let mut paper = Paper::of(text);
    paper.pixels.splice(8 * 256..8 * 256, [255; 8 * 256]);
    assert_same_program(&read(&[paper]), text);
}

#[test]
fn a_row_that_only_looks_like_a_new_line_stays_in_its_string() {
    let text = "50 PRINT \"Now type this line in:  20 PRINT a\"\n60 STOP\n";
    assert_same_program(&read(&[Paper::of(text)]), text);
}

#[test]
fn a_blot_is_an_error_and_so_is_a_row_with_no_number() {
    let mut paper = Paper::of("10 DATA 123,456\n20 PRINT 1\n30 PRINT 2\n40 STOP\n");
    paper.paint((0, 11), |dot, _| if dot % 3 == 0 { 255 } else { 0 });
    (2..4).for_each(|column| paper.paint((2, column), |_, _| 255));
    let desk = Desk::new().with("blot.png", paper.png());
    let outcome = desk.run("typein read blot.png").ends_with(1).says("could not be read");
    assert_contains(&outcome.text(), "10 DATA 1□3,456\n20 PRINT 1\n#unread PRINT 2\n40 STOP");
    desk.run("typein run blot.png").ends_with(1).prints("");
}

#[test]
fn a_row_that_is_nearly_all_blots_gets_one_mark_unless_they_are_in_a_string() {
    let blotted = |code: &str| {
        let mut paper = Paper::of(&format!("1 CLS\n2 {code}\n{GAME}"));
        for column in 12..30 {
            paper.paint((1, column), |dot, _| if dot % 3 == 0 { 255 } else { 0 });
        }
        read(&[paper])
    };
    let text = blotted("PRINT 1");
    assert!(text.contains("\n#unread 2 PRINT 1") && !text.contains("#doubt"), "{text}");
    assert_contains(&blotted(&format!("PRINT \"{}\"", "x".repeat(18))), "\n2 PRINT \"□");
}

#[test]
fn pale_ink_on_a_screen_is_read_and_marked_for_its_hidden_colour_code() {
    let mut paper = Paper::of("10 PRINT \"a pale b\"\n20 STOP\n");
    (14..18).for_each(|column| paper.paint((0, column), |_, level| level.max(225)));
    assert_contains(&read(&[paper]), "«p»ale b\"\n10 PRINT \"a pale b\"\n");
}

#[test]
fn a_doubt_is_placed_in_the_picture_and_stays_until_it_is_settled() {
    let mut paper = Paper::of("10 DATA 100,200,386,400\n20 READ a\n30 PRINT a\n");
    // The two dots that tell this 8 from a 6 are grey.
    paper.paint(
        (0, 19),
        |dot, level| if [2 * 8 + 6, 3 * 8 + 1].contains(&dot) { 128 } else { level },
    );
    let desk = Desk::new().with("page.png", paper.png());
    let outcome = desk.run("typein read page.png -o game.bas --json").succeeds();
    let result: Value = serde_json::from_str(&outcome.text()).unwrap();
    let (text, doubt) = (desk.text("game.bas"), &result["doubts"][0]);
    assert_eq!((&result["listing"], &result["ok"]), (&text.as_str().into(), &true.into()));
    assert_eq!(doubt["basic_line"], 10, "{result}");
    assert_eq!([&doubt["picture"]["x"], &doubt["picture"]["width"]], [19 * 8, 8]);
    assert_eq!(doubt["picture"]["file"], "page.png");

    desk.run("typein check game.bas").succeeds().says("in the picture");
    let other = format!("200,3{}6,400\n", doubt["correction"].as_str().unwrap());
    let line_start = text.find("10 DATA").unwrap();
    let with = |ending: &str| format!("{}10 DATA 100,{ending}", &text[..line_start]);
    desk.write("game.bas", with(&other));
    assert!(!desk.run("typein check game.bas").succeeds().stderr.contains("warning"));
    desk.write("game.bas", with("999\n"));
    desk.run("typein check game.bas").succeeds().says("has changed since this doubt");
}

#[test]
fn a_doubt_keeps_its_place_when_its_neighbour_is_corrected_but_not_when_it_is_itself() {
    let marked = |line: &str| {
        let text = format!("#doubt A 18,«5 or 3»,7,5\n{line}\n");
        let found = typein::basic::doubts::marked_in(&text);
        found.iter().map(|doubt| text[doubt.span.start..].lines().next().unwrap().into()).collect()
    };
    let cases: [(&str, &[&str]); 5] = [
        ("10 DATA 16,5,7,5", &["5,7,5"]),
        ("10 DATA 18,5,777,5", &["5,777,5"]),
        ("10 DATA 16,3,7,5", &[]),
        ("10 DATA 18,9,7,5", &["#doubt A 18,«5 or 3»,7,5"]),
        ("10 PRINT 5", &["#doubt A 18,«5 or 3»,7,5"]),
    ];
    for (line, wanted) in cases {
        let found: Vec<String> = marked(line);
        assert_eq!(found, wanted, "{line}");
    }
}

#[test]
fn marks_count_in_microsoft_basic_and_an_ordinary_comment_is_no_mark() {
    let desk = Desk::new()
        .with("a.bas", "#dialect microsoft\n#doubt A=«5 or 6»\n10 A=5\n#aside 10 A=7\n")
        .with("b.bas", "#doubt that this works\n# unread books\n10 STOP\n");
    desk.run("typein check a.bas").succeeds().says("`5` may be `6`").says("is left out");
    assert!(!desk.run("typein check b.bas").succeeds().stderr.contains("warning"));
}

#[test]
fn a_tilted_page_gives_its_two_columns_and_none_of_its_prose() {
    let desk = desk_with_page();
    let text = desk.run("typein read page.jpg").succeeds().text();
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("#doubt")).collect();
    assert_eq!(lines, fixture_text("pictures/page.bas").lines().collect::<Vec<_>>());
    desk.run("typein run page.jpg --crop 30,170,460,190 --crop 500,150,450,190")
        .succeeds()
        .prints("Stars: 515\nWhat a night\n");
}

#[test]
fn marks_and_notes_beside_the_lines_are_left_out_but_not_print_after_a_gap() {
    let desk = Desk::new().with_fixtures("pictures", &["notes.png"]);
    let printed = "==============\nTHE TOTAL IS 550\nFAR     APART550\nA LOT\n";
    desk.run("typein run notes.png").succeeds().prints(printed);
}

#[test]
fn proofreading_finds_a_wrong_digit_and_a_missing_line_but_not_spaces_or_case() {
    let (desk, right) = (desk_with_page(), fixture_text("pictures/page.bas"));
    let typed = right.replace("GO TO ", "goto").replace("256", "265").replace("80 STOP\n", "");
    desk.write("game.bas", typed + "200 REM on the next page\n");
    let outcome = desk.run("typein check game.bas --against page.jpg --json").ends_with(1);
    let result = &serde_json::from_str::<Value>(&outcome.text()).unwrap()[0];
    let differences = result["differences"].as_array().unwrap();
    let lines: Vec<&Value> = differences.iter().map(|each| &each["basic_line"]).collect();
    assert_eq!(lines, [80, 100], "{result}");
    assert_eq!(differences[1]["message"], "the picture has `56` here, not `65`");
    assert_eq!(result["lines_beyond"], 1);
    desk.run("typein check page.bas --against page.jpg").succeeds().says("0 differences in 10");
}

#[test]
fn proofreading_goes_by_the_dots_of_a_block_and_the_numbers_of_a_drawing() {
    let blocks = "10 PRINT \"▀\\{20}\\{1}▀▌\\{20}\\{0}▖\"\n";
    let paper = Paper::of(&format!("{blocks}20 DATA 36,36,36,36,36,36,36,36\n30 STOP\n"));
    let desk = Desk::new().with("page.png", paper.png());
    let typed = |row: &str| {
        format!("{blocks}#udg 20\n{}{row}\n30 STOP\n9998 LLIST\n", "..#..#..\n".repeat(7))
    };
    desk.write("a.bas", typed("..#..#.."));
    desk.run("typein check a.bas --against page.png").succeeds();
    desk.write("a.bas", typed("..#.##.."));
    let outcome = desk.run("typein check a.bas --against page.png").ends_with(1);
    assert_contains(&outcome.text(), "`36` here, not `44`");
    desk.run("typein check --against page.png a.bas").ends_with(2).says("name the listing first");
}

#[test]
fn a_report_under_a_listing_is_no_line() {
    let desk = Desk::new().with("a.bas", "10 LET a=1\n20 LIST\n30 STOP\n");
    desk.run("typein run a.bas --screenshot a.png").succeeds();
    let text = desk.run("typein read a.png").succeeds().text();
    assert!(listing(&text).program == listing(&desk.text("a.bas")).program, "{text}");
}

#[test]
fn microsoft_basic_is_noticed_and_can_be_proofread() {
    let desk = Desk::new().with_fixtures("pictures", &["microsoft.png"]);
    desk.run("typein run microsoft.png").succeeds().prints("TYP\n");
    desk.write("a.bas", "10 A$=\"TYPEIN\":N=8\n20 PRINT LEFT$(A$,N)\n30 IF N=3 THEN 50\n50 END\n");
    let outcome = desk.run("typein check --dialect microsoft a.bas --against microsoft.png");
    assert_contains(&outcome.ends_with(1).says("1 difference in").text(), "has `3` here, not `8`");
}

/// The page has 10, 720, 30, 40, 15, 50, 60, 30 and 40.
#[test]
fn a_number_out_of_order_is_a_doubt_and_a_repeated_one_replaces_nothing() {
    let desk = Desk::new().with_fixtures("pictures", &["numbers.png"]);
    let text = desk.run("typein read numbers.png").succeeds().text();
    assert_contains(&text, "«2»0 PRIN\n20 PRINT 2\n");
    assert_contains(&text, "«1»5 PRIN\n15 PRINT 5\n");
    desk.run("typein run numbers.png").says("is left out").prints("1\n5\n2\n3\n4\n6\n7\n");
}

#[test]
fn each_format_is_read_and_turned_as_its_exif_says() {
    for name in ["side.jpg", "side.webp", "side.png", "side.tif", "fax.tif", "upright.gif"] {
        let desk = Desk::new().with_fixtures("pictures", &[name]);
        desk.run(&format!("typein run {name}")).succeeds().prints("42\n");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_reason() {
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let desk = desk_with_page()
        .with("huge.png", huge)
        .with("blank.png", Paper { width: 50, pixels: vec![255; 2500] }.png())
        .with("book.pdf", "%PDF-1.4\n");
    for (arguments, reason) in [
        ("read huge.png", "the limit is 52 million pixels"),
        ("blank.png", "no listing was found"),
        ("read page.jpg --crop 0,0,1000,140", "no listing was found"),
        ("read page.jpg --crop 2000,0,10,10", "the crop is outside"),
        ("read book.pdf", "pdftoppm"),
        ("check book.pdf", "pdftoppm"),
        ("read page.bas", "it is not a PNG"),
        ("run page.bas page.bas", "only pictures come in pages"),
        ("read page.jpg -o page.jpg", "page.jpg"),
        ("list page.jpg", "`typein read`"),
    ] {
        desk.run(&format!("typein {arguments}")).ends_with(2).says(reason);
    }
    assert_eq!(desk.read("page.jpg"), fixture("pictures/page.jpg"));
}

#[test]
fn damaged_files_and_pictures_of_noise_cause_no_panic() {
    let mut dice = dice(2);
    for name in ["side.jpg", "side.webp", "side.png", "side.tif", "fax.tif", "upright.gif"] {
        let bytes = fixture(&format!("pictures/{name}"));
        assert!(pictures::decode(&bytes[..40]).is_err(), "{name}");
        for _ in 0..10 {
            let mut damaged = bytes.clone();
            damaged[dice.random_range(0..bytes.len())] ^= 1 << dice.random_range(0..3);
            pictures::decode(&damaged).ok();
        }
    }
    for (width, height) in [(1, 1), (1, 300), (300, 1), (17, 9), (120, 90)] {
        let pixels: Vec<u8> = (0..width * height).map(|_| dice.random()).collect();
        let picture = Picture::new(width, height, 1, &pixels).unwrap();
        assert!(Reader::default().add(0, &picture, picture.area()).is_err());
    }
}
