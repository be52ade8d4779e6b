//! Keywords, which are the same in the singular and the plural.

use crate::systems::Name;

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

/// Both are already folded.
pub(crate) fn is_same_keyword(a: &str, b: &str) -> bool {
    a == b || is_plural_of(a, b) || is_plural_of(b, a)
}

fn is_plural_of(plural: &str, singular: &str) -> bool {
    matches!(plural.strip_prefix(singular), Some("s" | "es"))
        || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
}
