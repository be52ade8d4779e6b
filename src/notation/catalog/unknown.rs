//! What a name that nothing has was probably meant to be.

use super::Catalog;
use crate::error::{Advice, Code, Error, Help, nearest};

use crate::notation::scan::{self, quote};
use crate::systems::Name;

/// Suggestions compare a name with every other, so a file full of mistakes gets only the first few.
const MOST_SUGGESTIONS: usize = 200;

/// A suggestion has at least two letters in three right.
const ALIKE: f64 = 0.66;

impl<U: super::AnyUnit> Catalog<U> {
    /// Stops suggesting names once this many `mistakes` are too many.
    pub fn limit_suggestions(&mut self, mistakes: usize) {
        self.suggests &= mistakes < MOST_SUGGESTIONS;
    }

    /// The error for a name that nothing has.
    pub fn unknown(&self, text: &str) -> Error {
        let error = Error::invalid(format!("there is no unit or army called `{}`", scan::name(text)))
            .coded(Code::UnknownName);
        let suggestion = if self.suggests { self.suggestion(text) } else { None };
        match suggestion {
            Some(name) => error.help(Help::meant(quote(&name))),
            None if text.contains('+') => {
                error.help("if these are stats, write them as in `5x Rifle: 2 @ BS3+ S4` or `10x T4 Sv3+ W2`")
            }
            None => error.advise(Advice::LoadFile),
        }
    }

    /// A name that is nearly `text`, or else one that has its words, or whose words it has.
    fn suggestion(&self, text: &str) -> Option<Name> {
        let spaced = |name: &Name| format!(" {} ", name.key());
        let written = spaced(&scan::name(text));
        let shares_words = |name: &&Name| spaced(name).contains(&written) || written.contains(&spaced(name));
        let without_count = || self.resembling(text.trim_start_matches(|c: char| c.is_ascii_digit()), ALIKE);
        let with_words = || self.names().into_iter().find(shares_words).cloned();
        self.resembling(text, ALIKE).or_else(without_count).or_else(with_words)
    }

    fn names(&self) -> Vec<&Name> {
        let mut names: Vec<_> = self.units.iter().map(|unit| &unit.name).collect();
        names.extend(self.armies.iter().map(|army| &army.name));
        names.extend(self.built_in.iter().flat_map(|built_in| built_in.names()));
        names.extend(self.second_names.values().map(|(name, _)| name));
        names
    }

    /// The name nearest to `text`, if it is at least this `alike`. A longer name that holds `text` counts.
    pub fn resembling(&self, text: &str, alike: f64) -> Option<Name> {
        self.resembling_own(text, alike).or_else(|| self.resolver.as_ref()?.suggestion(text))
    }

    fn resembling_own(&self, text: &str, alike: f64) -> Option<Name> {
        let (written, names) = (scan::name(text), self.names());
        let (&closest, likeness) = nearest(written.as_ref(), &names)?;
        let is_longer = |name: &&Name| written.key().len() > 3 && name.key().starts_with(written.key());
        match names.iter().copied().find(is_longer) {
            Some(longer) if likeness < 0.75 => Some(longer.clone()),
            _ if likeness >= alike.min(0.75) => Some(closest.clone()),
            _ => None,
        }
    }
}
