//! The words that give a line its meaning by opening it.

use super::lex::after_keyword;

#[derive(Clone, Copy)]
pub(super) enum Opener {
    Title,
    Edition,
    System,
    Include,
    Army,
    Unit,
}

pub(super) const OPENERS: [(&str, Opener); 6] = [
    ("title", Opener::Title),
    ("edition", Opener::Edition),
    ("system", Opener::System),
    ("include", Opener::Include),
    ("army", Opener::Army),
    ("unit", Opener::Unit),
];

/// These open a line of a unit, even one with `vs` in it.
const BODY_KEYWORDS: [&str; 6] = ["note", "grants", "or", "weapon", "art", "gambit"];

pub(super) fn opens_with_keyword(text: &str) -> bool {
    let mut keywords = OPENERS.iter().map(|opener| opener.0).chain(BODY_KEYWORDS);
    keywords.any(|keyword| after_keyword(text, keyword).is_some())
}
