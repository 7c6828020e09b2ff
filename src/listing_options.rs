//! How a listing is read. Every front end comes here, so a text is the same program in all of them.

use crate::basic::editing::Document;
use crate::basic::text::{declared, directive};
use crate::basic::{
    self, Diagnostics, Dialect, DialectName, DialectOptions, Listing, MachineDirectives, Numbers,
    Setting, Source, Tokenized, lister,
};
use crate::microsoft::{self, Converted};
use crate::timex;
use encoding_rs::Encoding;

/// An option that is given wins over the listing's own directive.
#[derive(Clone, Copy, Default)]
pub struct ListingOptions {
    /// For Sinclair BASIC.
    pub options: basic::Options,
    pub dialect: DialectOptions,
    /// `None` is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// A Timex program stays as a Timex stores it.
    pub is_for_timex: bool,
}

impl ListingOptions {
    /// For showing a program as it is stored, rather than running it.
    pub fn unconverted() -> Self {
        Self { is_for_timex: true, ..Self::default() }
    }

    pub fn tokenize(self, source: &Source) -> Tokenized {
        self.tokenize_beside(source, &[])
    }

    /// A Timex program may call `code`, which must then be examined.
    pub fn tokenize_beside(self, source: &Source, code: &[timex::CodeFile]) -> Tokenized {
        let mut diagnostics = Diagnostics::default();
        let dialect = self.dialect.or_declared(source, &mut diagnostics);
        if diagnostics.error_count() > 0 {
            // In the wrong dialect, every line would be an error too.
            return Tokenized { listing: Listing::empty(source), diagnostics };
        }
        let mut tokenized = match dialect.name {
            None => {
                let mut sinclair = basic::tokenize(source, self.options);
                sinclair.diagnostics.extend(timex::suspicion(&sinclair.listing));
                timex::detect(&sinclair, self.options).unwrap_or(sinclair)
            }
            Some(DialectName::Sinclair) => basic::tokenize(source, self.options),
            Some(DialectName::Microsoft) => microsoft::tokenize(source, dialect),
            Some(DialectName::Timex) => timex::read(source, self.options),
        };
        if tokenized.listing.dialect == Dialect::Timex && !self.is_for_timex {
            tokenized = timex::convert(tokenized, code);
        }
        tokenized.listing.machine = MachineDirectives::of(source, &mut diagnostics);
        tokenized.diagnostics.extend(diagnostics.sorted().into_iter().cloned());
        tokenized
    }

    /// Gives the text as a Sinclair listing. Unless it is Timex BASIC, it is taken for Microsoft's.
    pub fn convert(self, source: &Source) -> Converted {
        let named = self.dialect.or_declared(source, &mut Diagnostics::default()).name;
        let read = (named != Some(DialectName::Microsoft)).then(|| self.tokenize(source));
        let Some(timex) = read.filter(|read| read.listing.dialect == Dialect::Timex) else {
            return self.convert_microsoft(source);
        };
        let (is_valid, Tokenized { listing, diagnostics }) = (timex.is_valid(), timex);
        if !is_valid && named.is_none() {
            let microsoft = self.convert_microsoft(source);
            if microsoft.text.is_some() {
                return microsoft;
            }
        }
        let name = listing.name.iter().map(|name| format!("#program {name}\n")).collect::<String>();
        let text =
            is_valid.then(|| name + &listing.machine.text() + &lister::list(&listing.program));
        Converted { text, diagnostics }
    }

    pub fn convert_microsoft(self, source: &Source) -> Converted {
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
        let dialect = {
            // A text with no directive is Sinclair BASIC, unless it is found to be Timex's.
            let sinclair = || basic::tokenize(source, self.options);
            let is_timex = taken.name == Some(DialectName::Sinclair)
                && timex::detect(&sinclair(), self.options).is_some();
            missing(taken.name, (!is_timex).then_some(DialectName::Sinclair), source)
        };
        let others = match taken.name.unwrap_or_default() {
            DialectName::Sinclair | DialectName::Timex => vec![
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
