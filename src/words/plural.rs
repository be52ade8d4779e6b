//! Plurals.
//!
//! [`singular`] and [`is_same_word`] decide what the names in a saved file or a datasheet store mean, so they
//! must not come to join more words or fewer. [`stem`] is for other people's text, and may learn more plurals.

/// `word` without a final `s`.
pub(crate) fn singular(word: &str) -> &str {
    word.strip_suffix(['s', 'S']).filter(|stem| !stem.is_empty()).unwrap_or(word)
}

pub(crate) fn is_plural(word: &str) -> bool {
    singular(word) != word
}

/// Whether two words in lower case are the same, or one is the regular plural of the other.
pub(crate) fn is_same_word(a: &str, b: &str) -> bool {
    let is_plural_of = |plural: &str, singular: &str| {
        matches!(plural.strip_prefix(singular), Some("s" | "es"))
            || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
    };
    a == b || is_plural_of(a, b) || is_plural_of(b, a)
}

/// What a word in lower case shares with its plural, even an irregular one. It may be no word itself.
pub(crate) fn stem(word: &str) -> String {
    let stem = word.trim_end_matches(['s', 'z', 'e']);
    for (plural, singular) in [("i", "y"), ("men", "man"), ("lv", "lf"), ("niv", "nif")] {
        if let Some(start) = stem.strip_suffix(plural) {
            return format!("{start}{singular}");
        }
    }
    if stem.is_empty() { word } else { stem }.into()
}

#[test]
fn a_word_and_its_plural_meet() {
    for (one, several) in [("axe", "axes"), ("witch", "witches"), ("harpy", "harpies"), ("boss", "bosses")] {
        assert!(is_same_word(one, several) && is_same_word(several, one), "{several}");
        assert_eq!(stem(one), stem(several));
    }
    for (one, several) in [("lad", "ladz"), ("wolf", "wolves"), ("spearman", "spearmen"), ("knife", "knives")]
    {
        assert!(!is_same_word(one, several), "{several}");
        assert_eq!(stem(one), stem(several));
    }
    assert!(!is_same_word("rune", "run"));
    assert_ne!(stem("s"), stem("z"));
}
