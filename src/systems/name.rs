//! Names and keywords, which match however they are typed.

use std::fmt;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::words::{self, is_dash};

/// Text that is shown as written, and compared by its [`fold`].
#[derive(Clone, Debug)]
pub(crate) struct Name(Arc<Spelling>);

/// Keywords are copied for every matchup, and one count of owners is half the work of two.
#[derive(Debug)]
struct Spelling {
    text: String,
    key: String,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let text = single_spaced(text);
        Self(Arc::new(Spelling { key: folded(&text), text }))
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The weapon in the name of one of its profiles: `Gun - mode`, or `Gun (mode)`.
    pub fn stem(&self) -> Option<&str> {
        self.key().split_once(" - ").or(self.key().split_once(" (")).map(|(stem, _)| stem)
    }

    /// `key` is already folded.
    pub fn is(&self, key: &str) -> bool {
        self.key() == key
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

/// `text` without the differences that nobody means: case, spacing, and the shape of quotes and dashes.
pub(crate) fn fold(text: &str) -> String {
    folded(&single_spaced(text))
}

/// A name between spaces, without plurals or punctuation, so that whole words can be looked for in it.
pub(crate) fn stem(name: &str) -> String {
    let name = fold(name).replace(" w/", " with ");
    let words = name.split(|c| " ,:;/()[]*".contains(c)).filter(|word| !word.is_empty());
    format!(" {} ", words.map(words::stem).collect::<Vec<_>>().join(" "))
}

/// The words of a name, without case, accents, apostrophes, a final `s` or `[Legends]`. Stored keys are made of them.
pub(crate) fn plain_words(name: &str) -> Vec<String> {
    let name = fold(name).replace("[legends]", " ").replace("(legends)", " ").replace('&', " and ");
    let is_unwritten = |c: &char| "'`´".contains(*c) || unicode_normalization::char::is_combining_mark(*c);
    let plain: String = name.nfd().filter(|c| !is_unwritten(c)).collect();
    let all = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    all.map(|word| words::singular(word).into()).collect()
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn folded(words: &str) -> String {
    let plain = |c| match c {
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' | '„' => '"',
        'ς' => 'σ',
        _ if is_dash(c) => '-',
        _ => c,
    };
    if words.is_ascii() {
        return words.to_ascii_lowercase();
    }
    // Upper case first, so that `ß` meets `SS`.
    words.nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).map(plain).collect()
}
