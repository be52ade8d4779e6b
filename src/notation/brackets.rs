//! A text's square brackets, apart from what is around them.

use super::cursor::Cursor;
use super::lex::trim;
use super::scan::outside;
use crate::error::Result;

/// A text with its square brackets taken out.
pub(super) struct Bracketed<'a> {
    /// The stretches around them, without the empty ones.
    pub plain: Vec<&'a str>,
    pub lists: Vec<&'a str>,
}

impl<'a> Bracketed<'a> {
    /// The error is a bracket that has no partner.
    pub fn of(text: &'a str) -> std::result::Result<Self, &'a str> {
        let (mut plain, mut lists) = (Vec::new(), Vec::new());
        let (mut start, mut open) = (0, None);
        for (at, c) in outside(text) {
            match (c, open) {
                ('(' | '[' | '{', _) => open = Some((at, c)),
                (']', Some((from, '['))) => {
                    plain.push(trim(&text[start..from]));
                    lists.push(&text[from + 1..at]);
                    (start, open) = (at + 1, None);
                }
                (')', Some((_, '('))) | ('}', Some((_, '{'))) => open = None,
                (')' | ']' | '}', _) => return Err(&text[at..=at]),
                _ => {}
            }
        }
        if let Some((at, _)) = open {
            return Err(&text[at..=at]);
        }
        plain.push(trim(&text[start..]));
        plain.retain(|stretch| !stretch.is_empty());
        Ok(Self { plain, lists })
    }

    /// The plain text, which must be in one stretch.
    pub fn single(&self, cursor: &Cursor, whole: &'a str) -> Result<&'a str> {
        match self.plain[..] {
            [] => Err(cursor.error(whole, "a name is missing")),
            [text] => Ok(text),
            [_, extra, ..] => Err(cursor
                .error(extra, format!("`{extra}` is out of place"))
                .help("put what is in square brackets last")),
        }
    }
}

pub(super) fn split_brackets<'a>(cursor: &Cursor, text: &'a str) -> Result<Bracketed<'a>> {
    Bracketed::of(text).map_err(|bracket| {
        let fault = if "([{".contains(bracket) { "is never closed" } else { "closes nothing" };
        cursor.error(bracket, format!("this `{bracket}` {fault}"))
    })
}
