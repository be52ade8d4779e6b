//! Keywords, which are the same in the singular and the plural.

use crate::systems::Name;
pub(crate) use crate::words::is_same_word as is_same_keyword;

/// Any of some sets of keywords, or none of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub any_of: Vec<Vec<Name>>,
    pub negated: bool,
}

impl Test {
    pub fn any<'a>(keywords: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            any_of: keywords.into_iter().map(|keyword| vec![Name::new(keyword)]).collect(),
            negated: false,
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &Name> {
        self.any_of.iter().flatten()
    }

    pub fn passes(&self, keywords: &[Name]) -> bool {
        let has_all = |set: &Vec<Name>| set.iter().all(|wanted| has_keyword(keywords, wanted.key()));
        self.any_of.iter().any(has_all) != self.negated
    }
}

/// `wanted` is already folded.
pub(crate) fn has_keyword(keywords: &[Name], wanted: &str) -> bool {
    keywords.iter().any(|keyword| is_same_keyword(keyword.key(), wanted))
}
