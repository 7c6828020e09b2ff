//! Messages about a listing, and how they are shown.

use super::text::{Edit, Source, Span};
use crate::basic::charset::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// Further messages are only counted.
const MESSAGE_LIMIT: usize = 1000;
/// Bytes of an enormous line that the renderer gets on each side of the caret, and under it.
const CONTEXT: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    /// It is valid and may be meant, but it looks like a slip.
    Suspect,
    Note,
}

/// What a message is about. Programs go by this, and never by the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Text that was passed over as not BASIC.
    Skipped,
    /// Lines of text that were joined into one line of BASIC.
    Joined,
    /// Text that can be read in two ways.
    Ambiguous,
    /// A line number that is missing, too high, repeated or out of order.
    LineNumber,
    Directive,
    /// The listing is read as another BASIC than Sinclair's.
    Dialect,
    Character,
    Escape,
    Label,
    /// A label or a tab has changed a string.
    ChangedString,
    TooBig,
    /// Any mistake of grammar but the four that follow.
    Syntax,
    MissingLet,
    /// A name of more than one letter, where only one is allowed.
    LongName,
    /// A second array in one DIM.
    DimList,
    MissingLoopName,
    UnsetVariable,
    UndefinedFunction,
    /// FN with other arguments than its DEF FN takes.
    Arguments,
    NextWithoutFor,
    ForWithoutNext,
    ReturnWithoutCall,
    MissingReturn,
    OutOfRange,
    Subscript,
    /// READ and DATA do not agree, or an item is out of step with the others.
    Data,
    /// A value that is given and never used.
    UnusedValue,
    /// A name or a number where another would be more usual.
    Unusual,
    Unreachable,
    /// A jump that cannot be followed, since its line is calculated.
    CalculatedJump,
    /// A jump to a line that is not there.
    MissingLine,
    /// A statement that needs a device which typein does not have.
    Hardware,
    /// Microsoft or Timex BASIC that has no Sinclair form.
    Untranslatable,
    /// Something that was read from a picture, and is not sure.
    Doubt,
    /// A picture of the listing says otherwise.
    Difference,
    /// The program has stopped here with a report.
    Report,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub cause: Cause,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    pub line_number: Option<u32>,
    pub hints: Vec<String>,
    pub correction: Option<Edit>,
}

impl Diagnostic {
    pub fn new(severity: Severity, cause: Cause, span: Span, message: impl Into<String>) -> Self {
        Self {
            cause,
            severity,
            message: message.into(),
            span,
            line_number: None,
            hints: Vec::new(),
            correction: None,
        }
    }

    pub fn error(cause: Cause, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause, span, message)
    }

    pub fn warning(cause: Cause, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, cause, span, message)
    }

    pub fn note(cause: Cause, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, cause, span, message)
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// What was probably meant in the place of its span, if anything is known.
    pub fn meaning(mut self, text: Option<String>) -> Self {
        self.hints.splice(..0, text.iter().map(|text| format!("did you mean `{text}`?")));
        self.correction = text.map(|text| Edit { span: self.span.clone(), text });
        self
    }

    pub fn in_line(self, number: impl Into<u32>) -> Self {
        Self { line_number: Some(number.into()), ..self }
    }

    pub fn title(&self) -> String {
        let line = self.line_number.map(|number| format!("line {number}: ")).unwrap_or_default();
        line + &printable(&self.message)
    }

    /// For an editor, which shows the place itself.
    pub fn with_hints(&self) -> String {
        let lines = [&self.message].into_iter().chain(&self.hints);
        lines.map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }

    /// In the style of rustc. A note takes one line.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let place = source.place(self.span.start);
        let (name, title) = (printable(&source.name), self.title());
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Suspect => Level::NOTE.with_name("suspect"),
            Severity::Note => {
                return format!("note: {name}:{}:{}: {title}\n", place.line, place.column);
            }
        };
        let (text, marked) = excerpt(source.text(), place.line_span.clone(), self.span.clone());
        // The renderer counts the column from the start of what it is given.
        let is_clipped = self.span.start - place.line_span.start > CONTEXT;
        let origin = Origin::path(&name).line(place.line).char_column(place.column);
        let snippet =
            Snippet::source(&text).line_start(place.line).path((!is_clipped).then_some(&name));
        let group = Group::with_title(level.primary_title(&title))
            .elements(is_clipped.then_some(origin))
            .element(snippet.annotation(AnnotationKind::Primary.span(marked)))
            .elements(self.hints.iter().map(|hint| Level::HELP.message(printable(hint))));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group]) + "\n\n"
    }
}

/// The part of a line around `span`, made safe to show, and where `span` is in it.
fn excerpt(text: &str, line: Span, span: Span) -> (String, Span) {
    let start = text.floor_char_boundary(span.start.clamp(line.start, line.end));
    let end = text.ceil_char_boundary(span.end.clamp(start, line.end).min(start + CONTEXT));
    let first = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line.start));
    let last = text.ceil_char_boundary((end + CONTEXT).min(line.end));
    let [before, marked, after] =
        [first..start, start..end, end..last].map(|part| printable(&text[part]));
    let span = before.len()..before.len() + marked.len();
    (before + &marked + &after, span)
}

#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    errors: usize,
    left_out: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);

        // However many warnings came first, the errors are shown.
        let of_its_kind =
            if diagnostic.severity == Severity::Error { self.errors } else { self.kept.len() + 1 };
        if of_its_kind <= MESSAGE_LIMIT {
            self.kept.push(diagnostic);
        } else {
            self.left_out += 1;
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// In the order of the text.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut sorted: Vec<_> = self.kept.iter().collect();
        sorted.sort_by_key(|diagnostic| diagnostic.span.start);
        sorted
    }

    pub fn render(&self, source: &Source, colour: bool) -> String {
        let mut text: String =
            self.sorted().iter().map(|each| each.render(source, colour)).collect();
        if self.left_out > 0 {
            text += &format!("note: {} more messages are not shown\n", self.left_out);
        }
        text
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}
