//! English as people type it, whatever it is about: patterns of words, number words and plurals.

mod number;
pub(crate) mod pattern;
mod plural;

pub(crate) use number::number_named;
pub(crate) use plural::{is_plural, is_same_word, singular, stem};

/// White space, and the invisible characters that pasted text has in its place.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// The hyphen, and the dashes that word processors and datasheets put in its place.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐' | '‑' | '‒' | '–' | '—' | '−')
}
