//! The rules for joining rows, with a grammar so small that only they decide.

use super::{Grammar, find_lines, joined};
use crate::basic::source::{Cause, Diagnostics, Source, Span};

struct Tiny;

impl Grammar for Tiny {
    fn is_valid(&self, code: &str) -> bool {
        let is_closed =
            code.matches('"').count().is_multiple_of(2) && !code.trim_end().ends_with(['+', '=']);
        code.trim() == ":"
            || code.trim_start().starts_with("REM")
            || self.starts_statement(code) && is_closed
    }

    fn starts_statement(&self, code: &str) -> bool {
        ["PRINT", "LET", "REM", "STOP"].iter().any(|word| code.trim_start().starts_with(word))
    }

    fn take_comment(&mut self, _: &str, _: Span) -> bool {
        false
    }
}

/// Each line that is found, and the cause of each message.
fn read(rows: &[&str]) -> (Vec<String>, Vec<Cause>) {
    let (source, mut diagnostics) = (Source::new("", &rows.join("\n")), Diagnostics::default());
    let lines = find_lines(&source, &mut Tiny, &mut diagnostics).lines;
    let lines = lines
        .iter()
        .map(|line| format!("{} {}", line.number.unwrap(), joined(source.text(), &line.pieces).0));
    (lines.collect(), diagnostics.sorted().iter().map(|each| each.cause).collect())
}

#[test]
fn rows_that_are_valid_lines_are_never_joined() {
    let rows = [
        "10 PRINT \"top\";",
        "20 :",
        "30 REM a remark that is by far the longest row here",
        "40 STOP",
    ];
    assert_eq!(read(&rows), (rows.map(String::from).into(), vec![]));
}

#[test]
fn a_numbered_row_with_a_slip_is_a_line_of_its_own() {
    let (lines, _) =
        read(&["10 REM a remark that is by far the longest row here", "20 RETRUN", "", "30 STOP"]);
    assert_eq!(lines[1..], ["20 RETRUN", "30 STOP"]);
}

#[test]
fn a_remark_is_carried_on_only_if_another_line_shows_the_wrapping() {
    let remark = ["10 REM the quick brown fox runs", "over the dog"];
    let code = ["20 LET total=total+first+second+", "first", "30 STOP"];
    let (lines, causes) = read(&[&remark[..], &code].concat());
    assert_eq!(
        (lines[0].as_str(), causes),
        ("10 REM the quick brown fox runs over the dog", vec![Cause::Joined])
    );
    let (lines, causes) = read(&[&remark[..], &["30 STOP"]].concat());
    assert_eq!((lines[0].as_str(), causes), (remark[0], vec![Cause::Skipped]));
}

#[test]
fn a_listing_that_is_cut_at_a_column_is_joined_with_no_spaces() {
    let (lines, _) = read(&[
        "10 PRINT \"abcdefghijklmnopqrstuv",
        "wxyz\"",
        "20 LET first=1: LET second=2: PR",
        "INT first",
    ]);
    assert_eq!(
        lines,
        ["10 PRINT \"abcdefghijklmnopqrstuvwxyz\"", "20 LET first=1: LET second=2: PRINT first"]
    );
}

#[test]
fn a_bare_number_that_may_be_a_line_or_the_rest_of_one_is_refused() {
    assert_eq!(read(&["10 PRINT a;", "12", "20 STOP"]).1, [Cause::Ambiguous]);
}

#[test]
fn a_statement_with_no_number_is_not_taken_into_a_short_line() {
    assert_eq!(read(&["10 PRINT 1", "PRINT 2", "20 STOP"]).1, [Cause::LineNumber]);
}

#[test]
fn in_markdown_only_the_fences_for_basic_count() {
    let (lines, _) = read(&[
        "```basic",
        "10 PRINT 1",
        "```",
        "```python",
        "20 PRINT 2",
        "```",
        "```basic",
        "30 STOP",
        "```",
    ]);
    assert_eq!(lines, ["10 PRINT 1", "30 STOP"]);
}
