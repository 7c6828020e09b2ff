//! How a listing is read. Every front end comes here, so a text is the same program in all of them.

use crate::basic::editing::Document;
use crate::basic::text::{declared, directive};
use crate::basic::{
    self, Diagnostics, DialectName, DialectOptions, Listing, MachineDirectives, Numbers, Setting,
    Source, Tokenized,
};
use crate::microsoft::{self, Converted};
use encoding_rs::Encoding;

/// An option that is given wins over the listing's own directive.
#[derive(Clone, Copy, Default)]
pub struct ListingOptions {
    /// For Sinclair BASIC.
    pub options: basic::Options,
    pub dialect: DialectOptions,
    /// `None` is UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl ListingOptions {
    pub fn tokenize(self, source: &Source) -> Tokenized {
        let mut diagnostics = Diagnostics::default();
        let dialect = self.dialect.or_declared(source, &mut diagnostics);
        if diagnostics.error_count() > 0 {
            // In the wrong dialect, every line would be an error too.
            return Tokenized { listing: Listing::empty(source), diagnostics };
        }
        let mut tokenized = match dialect.name.unwrap_or_default() {
            DialectName::Sinclair => basic::tokenize(source, self.options),
            DialectName::Microsoft => microsoft::tokenize(source, dialect),
        };
        tokenized.listing.machine = MachineDirectives::of(source, &mut diagnostics);
        tokenized.diagnostics.extend(diagnostics.sorted().into_iter().cloned());
        tokenized
    }

    /// Takes the text for Microsoft BASIC, and gives it as a Sinclair listing.
    pub fn convert(self, source: &Source) -> Converted {
        let mut diagnostics = Diagnostics::default();
        let dialect = self.dialect.or_declared(source, &mut diagnostics);
        let machine = MachineDirectives::of(source, &mut diagnostics);
        if diagnostics.error_count() > 0 {
            return Converted { text: None, diagnostics };
        }
        let mut converted = microsoft::convert(source, dialect);
        converted.text = converted.text.map(|text| machine.text() + &text);
        converted.diagnostics.extend(diagnostics.sorted().into_iter().cloned());
        converted
    }

    pub fn document(self, name: &str, text: String) -> Document {
        Document::new(name, text, move |source| self.tokenize(source))
    }

    /// The lines to put at the top of this text, so that with no options it reads as it does with
    /// these. `build`'s options for numbering lines are not covered.
    pub fn directives_for(self, source: &Source) -> String {
        let taken = self.dialect.or_declared(source, &mut Diagnostics::default());
        let flag = |is_given: bool, line: &str| {
            let is_there = source.text().lines().any(|each| each.trim() == line);
            (is_given && !is_there).then(|| line.to_owned())
        };
        let dialect = missing(taken.name, Some(DialectName::default()), source);
        let others = match taken.name.unwrap_or_default() {
            DialectName::Sinclair => vec![
                missing(self.options.notation, None, source),
                flag(self.options.numbers == Numbers::Exact, directive::EXACT_NUMBERS),
                flag(self.options.no_check, directive::NO_CHECK),
            ],
            DialectName::Microsoft => vec![
                missing(taken.edition, None, source),
                missing(taken.columns, Some(Default::default()), source),
            ],
        };
        dialect.into_iter().chain(others.into_iter().flatten()).map(|line| line + "\n").collect()
    }
}

/// The directive for `wanted`, unless the text gets that value without it.
fn missing<T: Setting>(wanted: Option<T>, default: Option<T>, source: &Source) -> Option<String> {
    let own = declared(source, &mut Diagnostics::default()).or(default);
    wanted.filter(|_| wanted != own).map(T::directive)
}
