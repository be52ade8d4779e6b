//! A card's texts, with their markup, and the names in them.

use std::ops::Deref;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;

use crate::import::store::words;
use crate::notation::pattern;
use crate::words::{number_named, stem};

pub(super) const BULLETS: [char; 5] = ['■', '▪', '▫', '◦', '•'];

/// A file has a text by itself or in several languages, and may have a number in its place.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Text(String);

impl TryFrom<Value> for Text {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Null => Ok(Self::default()),
            Value::Number(number) => Ok(Self(number.to_string())),
            Value::String(text) => Ok(Self(without_tags(&text))),
            Value::Object(mut languages) => match languages.remove("en") {
                Some(english) => english.try_into(),
                None => Err("a text has no English version"),
            },
            Value::Bool(_) | Value::Array(_) => Err("expected a text"),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Text {
    pub fn points(&self) -> Option<i64> {
        self.parse::<u16>().ok().map(i64::from)
    }

    /// On one line, with no markup.
    pub fn plain(&self) -> String {
        plain(self)
    }
}

/// Bold type and lists are written as rosters write them. None of that changes a rule's digest.
fn without_tags(text: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<(/?(?:b|k|i|u|ul|li|br)) ?/?>"));
    let text = text.replace("&x20;", " ").replace("\r\n", "\n").replace('\r', "\n");
    if !text.contains('<') {
        return text.trim().into();
    }
    let markup = |tag: &Captures| match &tag[1] {
        "b" | "/b" | "k" | "/k" => "**",
        "li" => "\n■ ",
        "br" | "/ul" => "\n",
        _ => "",
    };
    TAG.replace_all(&text, markup).replace("\n\n■", "\n■").trim().into()
}

pub(super) fn plain(text: &str) -> String {
    text.replace('*', "").replace(BULLETS, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words of a name, each as it is in the singular and the plural alike.
pub(super) fn stems(name: &str) -> Vec<String> {
    words(name)
        .iter()
        .map(|word| stem(&word.replace("knive", "knife")))
        .filter(|word| !["th", "model"].contains(&&**word))
        .collect()
}

/// A small number, in digits or as a word.
pub(super) fn number(word: &str) -> Option<u32> {
    word.parse::<u8>().ok().map(u32::from).or_else(|| number_named(word))
}

/// The index of the name that is `wanted`, or else of the nearest that holds its words or is part of it.
pub(in crate::import) fn find_name<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<usize> {
    let wanted = stems(wanted);
    let is_within =
        |part: &[String], whole: &[String]| !part.is_empty() && part.iter().all(|word| whole.contains(word));
    let mut akin = Vec::new();
    for (index, own) in names.map(stems).enumerate() {
        if is_within(&own, &wanted) || is_within(&wanted, &own) {
            akin.push((own.len().abs_diff(wanted.len()), own.last() != wanted.last(), index));
        }
    }
    akin.into_iter().min().map(|(.., index)| index)
}
