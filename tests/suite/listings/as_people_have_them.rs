//! Files as they are saved, wrapped and pasted.

use super::*;
use crate::support::*;

#[test]
fn each_sample_gives_its_output_or_its_error() {
    let folder = project_file("tests/fixtures/listings");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = paths.filter(|path| path.extension().unwrap() == "bas").collect();
    assert!(samples.len() >= 55);
    for path in samples {
        let name = path.file_name().unwrap().to_str().unwrap();
        let desk = Desk::new().with(name, std::fs::read(&path).unwrap());
        if let Ok(output) = std::fs::read_to_string(path.with_extension("out")) {
            let input = std::fs::read_to_string(path.with_extension("in")).unwrap_or_default();
            if name.starts_with("ms-") {
                let outcome = desk
                    .run_with_input(&format!("typein run --dialect microsoft {name}"), &input)
                    .succeeds();
                assert!(
                    outcome.text().split_whitespace().eq(output.split_whitespace()),
                    "{name}: {}",
                    outcome.text()
                );
            } else {
                desk.run_with_input(&format!("typein run {name}"), &input)
                    .succeeds()
                    .prints(&output);
            }
        } else {
            let expected = std::fs::read_to_string(path.with_extension("err")).unwrap();
            let (line, word) = expected.trim().split_once('\n').unwrap();
            let outcome = desk
                .run(&format!("typein check {name}"))
                .ends_with(1)
                .says(&format!("{name}:{line}:"));
            assert_contains(&outcome.stderr.to_lowercase(), &word.to_lowercase());
        }
    }
}

#[test]
fn line_endings_blank_lines_and_indents_make_no_difference() {
    for clean in clean_listings() {
        for ending in ["\r\n", "\r", "\n\n", " \n\t", "\r\n   \r\n"] {
            let keeps_comments = |line: &str| {
                if line.contains("REM") { format!("{line}\n") } else { format!("{line}{ending}") }
            };
            assert_same_program(&clean.lines().map(keeps_comments).collect::<String>(), &clean);
        }
    }
}

#[test]
fn typography_from_a_web_page_is_undone() {
    let pasted = "10\u{A0}PRINT\u{A0}“it’s £5 ©”;2↑3–1;“▘█”\u{200B}\n20 IF a≤1 THEN LET a=a−1";
    assert_same_program(
        pasted,
        "10 PRINT \"it's `5 \\*\";2^3-1;\"\\' \\::\"\n20 IF a<=1 THEN LET a=a-1",
    );
}

#[test]
fn an_article_around_the_listing_is_skipped_and_named() {
    let [battleships, _] = clean_listings();
    let page = format!(
        "Sea War\n\n2 players can share one Spectrum, or play alone.\nType it in, then RUN it.\n\n{battleships}\n1984 was a good year for games.\n3 Comments\nPrint this page"
    );
    assert_same_program(&page, &battleships);
    assert_contains(&warnings(&page), "skipped lines 1 to 4 of the text as not BASIC: \"Sea War\"");
}

#[test]
fn lines_are_sorted_and_the_later_of_two_wins() {
    let text = "20 PRINT 1\n0 REM mine\n10 PRINT 2\n20 PRINT 3";
    assert_same_program(text, "0 REM mine\n10 PRINT 2\n20 PRINT 3");
    assert_contains(&warnings(text), "replaces the line with the same number, on line 1");
}

#[test]
fn a_line_that_lost_its_number_is_not_skipped_as_prose() {
    assert_contains(&errors("10 LET a=1\nPRINT a\n30 STOP"), "it has no line number");
    assert_contains(&errors("Listing 1: 10 LET a=1\n20 PRINT a"), "test.bas:1:12");
}

#[test]
fn the_cursor_that_list_shows_is_ignored() {
    assert_same_program("  10>PRINT 1\n  20 STOP", "10 PRINT 1\n20 STOP");
}
