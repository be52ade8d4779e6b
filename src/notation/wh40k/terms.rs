//! The vocabulary as data, for an editor to complete.

use serde::Serialize;

use super::spelling::Spelling;
use crate::systems::wh40k::VOCABULARY;

/// An effect of Warhammer 40,000 that can be written in square brackets or after `with`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Term {
    /// As it is printed, with a typical value where it takes one: `Sustained Hits 1`.
    pub text: String,
    /// The other ways to write that.
    pub also: Vec<String>,
    /// Its group, such as `ability`, `modifier`, `reroll`, `defence`, `situation` or `choice`.
    pub group: String,
}

/// Every effect, in the order of the manual.
///
/// ```
/// assert!(oddsmith::answer::vocabulary().iter().any(|term| term.text == "Lethal Hits"));
/// ```
pub fn vocabulary() -> Vec<Term> {
    let mut terms = Vec::new();
    for entry in VOCABULARY {
        let mut also: Vec<_> =
            entry.spellings.iter().map(|spelling| Spelling::new(spelling).example()).collect();
        terms.push(Term { text: also.remove(0), also, group: format!("{:?}", entry.kind).to_lowercase() });
    }
    terms
}
