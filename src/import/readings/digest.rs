//! A rule's fingerprint, as the 40kdc data set takes it: a hash of its words, without case or punctuation.

use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::notation::{joined, pattern};

/// How many bytes of the SHA-256 are kept. Two of 10,000 rules share them with a chance of 1 in 5,000,000.
const BYTES: usize = 6;

/// It is written, and stored, as 12 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Digest(u64);

impl Digest {
    /// Tags and the labels of a stratagem's parts are no part of the rule.
    pub fn of(text: &str) -> Self {
        static LAYOUT: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"</?[a-z]+>|\b(WHEN|TARGET|EFFECT|RESTRICTIONS):"));
        let hash = Sha256::digest(normalised(&LAYOUT.replace_all(text, " ")));
        Self(hash[..BYTES].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// From a whole SHA-256 in hexadecimal, or from its first digits.
    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex.get(..2 * BYTES)?, 16).ok().map(Self)
    }
}

/// The words and the signs that a rule's meaning turns on, with one space between them.
fn normalised(text: &str) -> String {
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let mut spaced = String::new();
    for c in text.nfkc().filter(|c| !is_invisible(c)).flat_map(char::to_lowercase) {
        match c {
            '+' | '=' | '<' | '>' | '/' | '%' => spaced.extend([' ', c, ' ']),
            '-' | '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' => spaced += " - ",
            '×' => spaced.push('x'),
            _ => spaced.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    joined(spaced.split_whitespace(), " ")
}

impl Display for Digest {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:01$x}", self.0, 2 * BYTES)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        Self::parse(&hex).ok_or("a digest is at least 12 hexadecimal digits")
    }
}

#[test]
fn only_words_and_signs_count() {
    assert_eq!(
        normalised("Re‑roll a  “Fog” die of 1 — 6+\u{200b} holds, 2×."),
        "re - roll a fog die of 1 - 6 + holds 2x"
    );
    // The SHA-256 of `abc` is a published test vector.
    assert_eq!(Digest::of("WHEN: <b>**ABC**</b>.").to_string(), "ba7816bf8f01");
    assert_ne!(Digest::of("Fog gives 5+"), Digest::of("Fog gives 5"));
    assert_eq!(Digest::parse("ba7816bf8f01cfea"), Some(Digest::of("abc")));
}
