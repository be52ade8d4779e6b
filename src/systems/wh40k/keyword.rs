//! Keywords, which are the same in the singular and the plural.

use crate::systems::Name;

/// Any of some keywords, or none of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub keywords: Vec<Name>,
    pub negated: bool,
}

impl Test {
    pub fn passes(&self, keywords: &[Name]) -> bool {
        self.keywords.iter().any(|wanted| has_keyword(keywords, wanted.key())) != self.negated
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
