//! The marks that a listing from a picture carries until someone has looked at each place.
//!
//! A mark is a comment above its line, so other tools pass over it:
//!
//! ```text
//! #doubt GO TO 1«8 or 3»0
//! 50 IF a THEN GO TO 180
//! ```

use crate::basic::source::{Cause, Diagnostic, Edit, Span};

pub const DOUBT: &str = "#doubt ";
/// A row of the listing that could not be read.
pub const UNREAD: &str = "#unread ";
/// A line whose number the listing has already, such as a change for another computer.
pub const ASIDE: &str = "#aside ";
const OR: &str = " or ";
/// The least of its line that a mark quotes on each side, in characters.
pub const QUOTED: usize = 6;

/// `before` and `after` are enough of the line to find the place.
pub fn doubt_mark(before: &str, read: &str, other: Option<&str>, after: &str) -> String {
    let other = other.map(|other| format!("{OR}{other}")).unwrap_or_default();
    format!("{DOUBT}{before}«{read}{other}»{}", after.trim_end())
}

pub fn is_mark(row: &str) -> bool {
    [DOUBT, UNREAD, ASIDE].iter().any(|mark| row.starts_with(mark))
}

/// A message for each mark that has not been settled, in the order of the text.
pub fn marked_in(text: &str) -> Vec<Diagnostic> {
    with_rows(text).into_iter().map(|(message, _)| message).collect()
}

/// Also gives the row of each `#doubt`, which can be deleted without loss.
pub fn with_rows(text: &str) -> Vec<(Diagnostic, Option<Span>)> {
    /// Keeps the time spent on searching one line in proportion to its length.
    const SEARCHES_A_LINE: usize = 200;
    let (mut messages, mut start) = (Vec::new(), text.len());
    let (mut line, mut searches) = ((start, ""), 0);
    for row in text.split_inclusive('\n').rev() {
        start -= row.len();
        let (span, mark) = (start..start + row.trim_end().len(), row.trim());
        if let Some(doubt) = mark.strip_prefix(DOUBT).filter(|doubt| doubt.contains('«')) {
            searches += 1;
            let line = if searches > SEARCHES_A_LINE { (line.0, "") } else { line };
            let row = start..start + row.len();
            let message = doubt_message(doubt, row.clone(), line);
            let can_go =
                |each: &Diagnostic| each.span.start >= row.end || each.correction.is_some();
            messages.extend(message.map(|each| {
                let row = can_go(&each).then(|| row.clone());
                (each, row)
            }));
        } else if mark.starts_with(UNREAD) {
            let message = "this row of the picture could not be read as part of a line";
            let error = Diagnostic::error(Cause::Doubt, span, message);
            messages.push((error.hint("type it from the picture, and delete this mark"), None));
        } else if mark.starts_with(ASIDE) {
            let message = "this line is left out, since it is not in the listing's run of numbers";
            let warning = Diagnostic::warning(Cause::Doubt, span, message);
            let hint = "delete the word #aside to use it, or else the whole row";
            messages.push((warning.hint(hint), None));
        } else if !mark.is_empty() && !mark.starts_with('#') {
            (line, searches) = ((start, row), 0);
        }
    }
    messages.reverse();
    messages
}

/// `None` if the line now has the other reading.
fn doubt_message(doubt: &str, mark: Span, (start, line): (usize, &str)) -> Option<Diagnostic> {
    let (before, rest) = doubt.split_once('«')?;
    let (readings, after) = rest.split_once('»').unwrap_or((rest, ""));
    let (read, other) =
        readings.split_once(OR).map_or((readings, None), |(read, other)| (read, Some(other)));
    let exact =
        |reading: &str| Some(line.find(&format!("{before}{reading}{after}"))? + before.len());
    let place = exact(read).or_else(|| {
        let near = || likeliest_place(line, before, [read, other.unwrap_or(read)], after);
        other.and_then(exact).is_none().then(near).flatten()
    });
    let is_there = |at: &usize, reading: &str| line[*at..].starts_with(reading);
    let Some(at) = place.filter(|at| is_there(at, read)).map(|at| start + at) else {
        let message = "the line has changed since this doubt was marked";
        let mut warning =
            Diagnostic::warning(Cause::Doubt, mark.start..mark.start + DOUBT.len() - 1, message);
        // More than the usual quotation may be a line that has been joined to the mark.
        let is_only_mark = after.chars().count() <= QUOTED;
        warning.correction = is_only_mark.then(|| Edit { span: mark, text: String::new() });
        let warning = warning.hint("if the line is right, delete this mark");
        let is_taken = |other| exact(other).or(place.filter(|at| is_there(at, other))).is_some();
        return (!other.is_some_and(is_taken)).then_some(warning);
    };
    let message = match other {
        Some(other) => format!("{} may be {} in the picture", quoted(read), quoted(other)),
        None => format!("{} is not clear in the picture", quoted(read)),
    };
    let span = at..at + read.len();
    let mut warning = Diagnostic::warning(Cause::Doubt, span.clone(), message);
    warning.correction = other.map(|other| Edit { span, text: other.into() });
    warning.line_number = line.split_whitespace().next().and_then(|number| number.parse().ok());
    Some(warning.hint("when the line is right, delete the #doubt above it"))
}

/// To settle one doubt changes what its neighbours' marks quote. This is the one place where most of the
/// quotation still fits, whatever the character there has become.
fn likeliest_place(line: &str, before: &str, readings: [&str; 2], after: &str) -> Option<usize> {
    const REACH: usize = 12;
    let agreeing = |one: &mut dyn Iterator<Item = char>, other: &mut dyn Iterator<Item = char>| {
        one.zip(other).take(REACH).filter(|(one, other)| one == other).count()
    };
    let fit = |(at, symbol): (usize, char)| {
        let (left, right) = line.split_at(at);
        let rest = readings.iter().find_map(|reading| right.strip_prefix(reading));
        let rest = rest.unwrap_or(&right[symbol.len_utf8()..]);
        let on_left = agreeing(&mut before.chars().rev(), &mut left.chars().rev());
        (on_left + agreeing(&mut after.chars(), &mut rest.chars()), at)
    };
    let fits: Vec<(usize, usize)> = line.char_indices().map(fit).collect();
    let &(best, at) = fits.iter().max()?;
    let quoted = [before, after].map(|side| side.chars().take(REACH).count());
    let is_alone = fits.iter().filter(|(each, _)| *each == best).count() == 1;
    (is_alone && 2 * best >= quoted[0] + quoted[1] && best > 2).then_some(at)
}

pub fn quoted(text: &str) -> String {
    match text {
        "" => "nothing".into(),
        " " => "a space".into(),
        _ => format!("`{text}`"),
    }
}
