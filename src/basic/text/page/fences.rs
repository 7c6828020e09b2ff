//! Markdown's code fences, which say where the BASIC is.

use crate::basic::source::Span;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// Parts of the names that people give to a fence of BASIC, as in `zxbasic` and `qbasic`.
const BASIC_NAMES: [&str; 6] = ["bas", "zx", "sinclair", "spectrum", "speccy", "vb"];
const NO_LANGUAGE: [&str; 6] = ["", "text", "txt", "plain", "plaintext", "none"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Basic,
    Unnamed,
    Other,
}

pub(super) struct Fence {
    pub language: Language,
    /// With the fence's own marks.
    pub span: Span,
    /// Without the marks of any list or quotation that the fence is in.
    pub rows: Vec<Span>,
}

fn language(info: &str) -> Language {
    let name = info.split([' ', ',']).next().unwrap_or_default().to_ascii_lowercase();
    if NO_LANGUAGE.contains(&name.as_str()) {
        Language::Unnamed
    } else if !name.starts_with("bash") && BASIC_NAMES.iter().any(|part| name.contains(part)) {
        Language::Basic
    } else {
        Language::Other
    }
}

pub(super) fn fences(text: &str) -> Vec<Fence> {
    if !text.contains("```") && !text.contains("~~~") {
        return Vec::new();
    }
    let (mut fences, mut open) = (Vec::new(), None);
    for (event, span) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                open = Some(Fence { language: language(&info), span, rows: Vec::new() });
            }
            (Event::Text(_), Some(fence)) => {
                let mut start = span.start;
                for row in text[span].split_inclusive('\n') {
                    fence.rows.push(start..start + row.trim_end_matches('\n').len());
                    start += row.len();
                }
            }
            (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take()),
            _ => {}
        }
    }
    // A row of tildes under a title opens a fence that nothing closes.
    let is_closed =
        |fence: &Fence| fence.rows.last().is_none_or(|last| last.end + 1 < fence.span.end);
    fences.retain(|fence| fence.language == Language::Basic || is_closed(fence));
    fences
}
