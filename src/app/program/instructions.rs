//! A program's instructions, from the comments that open its listing.

use crate::basic::text::{directive, is_directive};

/// The first is the title. `None` if the text opens with no comments.
pub fn instructions_in(text: &str) -> Option<Vec<String>> {
    const MOST_LINES: usize = 500;
    let is_for_tools = |line: &&str| line.starts_with("#!") || is_directive(line);
    let opening = text
        .lines()
        .map(str::trim_end)
        .take_while(|line| !line.trim_start().starts_with(directive::UDG))
        .filter(|line| !is_for_tools(line))
        .skip_while(|line| line.is_empty());
    let comments = opening
        .map_while(|line| line.trim_start().strip_prefix('#'))
        .map(|comment| comment.trim_start_matches('#'));
    let lines =
        comments.map(|comment| comment.strip_prefix(' ').unwrap_or(comment).replace('\t', " "));
    let lines: Vec<String> =
        lines.skip_while(|line| !line.contains(char::is_alphanumeric)).take(MOST_LINES).collect();
    // One line is a title or a name, and not worth the room.
    (lines.len() > 1).then_some(lines)
}
