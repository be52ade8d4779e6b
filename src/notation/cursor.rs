//! The line being read, which gives each slice of its text a place for messages to point at.

use super::english::retold::{Origins, Retold};
use super::lex::{Fault, Parsed, first_word, trim};
use crate::error::{Error, LONGEST_LINE, Limits, Meaning, Result, Span, beyond};

pub(crate) struct Cursor<'a> {
    pub limits: &'a Limits,
    line: Span,
    /// Empty unless the line is being read as it was retold.
    origins: Origins,
}

impl<'a> Cursor<'a> {
    /// Reads one line. A mistake that has no place of its own gets the whole line.
    pub fn on<'s, T>(
        line: &'s Span,
        limits: &'a Limits,
        read: impl FnOnce(&Self, &'s str) -> Result<T>,
    ) -> Result<T> {
        let cursor = Self { limits, line: line.clone(), origins: Origins::default() };
        let text = trim(line.text());
        beyond("bytes in a line", text.len() as u64, LONGEST_LINE as u64)
            .and_then(|()| read(&cursor, text))
            .map_err(|error| error.at(line))
    }

    /// A cursor for the text of `retold`, whose messages still point at the player's own words.
    pub(crate) fn retold(&self, retold: &Retold) -> Self {
        Self { limits: self.limits, line: self.line.clone(), origins: retold.origins(&self.line) }
    }

    pub fn span(&self, at: &str) -> Span {
        self.origins.locate(at).unwrap_or_else(|| self.line.locate(at))
    }

    /// Says what `text` was taken for, if it is the player's own and an editor wants to know.
    pub fn means(&self, text: &str, meaning: impl FnOnce() -> Meaning) {
        if self.line.is_edited()
            && let Some(span) = self.origins.locate(text).or_else(|| self.line.find(text))
        {
            span.means(meaning);
        }
    }

    pub fn keywords(&self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        words.into_iter().for_each(|word| self.means(word.as_ref(), || Meaning::Keyword));
    }

    pub fn error(&self, at: &str, message: impl Into<String>) -> Error {
        Error::invalid(message).at(&self.span(at))
    }

    pub(super) fn given_twice(&self, what: &str, first: &str, again: &str) -> Error {
        Error::invalid(format!("`{what}` is given twice")).at_both(&self.span(first), &self.span(again))
    }

    /// A parser's value and the text after it, or `None` if the text was not its sort.
    pub(super) fn attempt<'t, T>(&self, parsed: Parsed<'t, T>) -> Result<Option<(&'t str, T)>> {
        match parsed {
            Ok(found) => Ok(Some(found)),
            Err(nom::Err::Failure(Fault { at, error: Some(error) })) => {
                Err(error.at(&self.span(if at.is_empty() { at } else { first_word(at) })))
            }
            Err(_) => Ok(None),
        }
    }
}
