//! Finds the edits that change how the keys are read.
//!
//! A key may go down between two looks at the keyboard, so what one set of looks found does not say what
//! another would have found.

use super::matching::{texts, without_strings, words_of};
use super::reads::{Reader, Source};
use crate::basic::keyword::Keyword;
use crate::runner::report::Place;
use std::collections::{BTreeMap, BTreeSet};

const LOOKING: [Keyword; 3] = [Keyword::Inkey, Keyword::In, Keyword::Peek];

pub struct Rework {
    /// Old statements that have a keyword more often now, or less.
    recounted: BTreeSet<(Place, &'static str)>,
    /// Old statements that have gone, and whose keys another may have taken over.
    gone: BTreeSet<Place>,
    /// New statements that may have taken over another's keys.
    added: BTreeSet<Place>,
}

fn keyword_of(source: Source) -> Option<&'static str> {
    match source {
        Source::Inkey => Some(Keyword::Inkey.text()),
        Source::KeyboardPort | Source::JoystickPort => Some(Keyword::In.text()),
        Source::Peek(_) if source.is_poll() => Some(Keyword::Peek.text()),
        _ => None,
    }
}

fn looks(text: &str, keyword: &str) -> usize {
    words_of(&without_strings(text)).filter(|word| *word == keyword).count()
}

fn strings(texts: &BTreeMap<Place, String>) -> BTreeSet<&str> {
    texts.values().flat_map(|text| text.split('"').skip(1).step_by(2)).collect()
}

/// It does not if it only waits for any key, or looks for keys that the other version never names.
fn shares_keys(text: &str, others_strings: &BTreeSet<&str>) -> bool {
    let is_shared = |after: &str| {
        let string = after.trim_start_matches([' ', '=', '<', '>']).strip_prefix('"');
        let key = string.and_then(|string| string.split('"').next());
        key.is_none_or(|key| !key.is_empty() && others_strings.contains(key))
    };
    text.split(Keyword::Inkey.text()).skip(1).any(is_shared)
        || [Keyword::In, Keyword::Peek].iter().any(|keyword| looks(text, keyword.text()) > 0)
}

impl Rework {
    /// `places` says where the statements of `old` are in `new`.
    pub fn between(old: &[u8], new: &[u8], places: &BTreeMap<Place, Place>) -> Self {
        let [old, new] = [old, new].map(|lines| texts(lines).collect::<BTreeMap<_, _>>());
        let recounted = places.iter().flat_map(|(from, to)| {
            let (old, new) = (&old[from], &new[to]);
            let keywords = LOOKING.into_iter().map(Keyword::text);
            let changed = keywords.filter(move |word| looks(old, word) != looks(new, word));
            changed.map(move |word| (*from, word))
        });
        let unpaired = |own: &BTreeMap<Place, String>, other, paired: BTreeSet<&Place>| {
            let strings = strings(other);
            (own.iter())
                .filter(|(place, text)| !paired.contains(place) && shares_keys(text, &strings))
                .map(|(place, _)| *place)
                .collect()
        };
        Self {
            recounted: recounted.collect(),
            gone: unpaired(&old, &new, places.keys().collect()),
            added: unpaired(&new, &old, places.values().collect()),
        }
    }

    /// This and the next are for a reader of the old version.
    pub fn has_recounted(&self, reader: &Reader) -> bool {
        keyword_of(reader.source).is_some_and(|word| self.recounted.contains(&(reader.place, word)))
    }

    pub fn has_removed(&self, reader: &Reader) -> bool {
        keyword_of(reader.source).is_some() && self.gone.contains(&reader.place)
    }

    /// Whether a reader of the new version is new, and could have seen what `other` was given.
    pub fn has_added_beside(&self, reader: Reader, other: Source) -> bool {
        let [one, other] = [reader.source, other]
            .map(|source| keyword_of(source).map(|_| source == Source::JoystickPort));
        one.is_some() && one == other && self.added.contains(&reader.place)
    }
}
