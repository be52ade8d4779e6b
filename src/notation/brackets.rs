//! A text's square brackets, apart from what is around them.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::lex::trim;
use super::scan::{has_byte, outside};
use crate::error::Result;

/// A text with its square brackets taken out.
pub(super) struct Bracketed<'a> {
    /// The stretches around them, without the empty ones.
    pub plain: SmallVec<[&'a str; 2]>,
    pub lists: Vec<&'a str>,
}

impl<'a> Bracketed<'a> {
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
    let (mut plain, mut lists) = (SmallVec::<[&str; 2]>::new(), Vec::new());
    let (mut start, mut open) = (0, None);
    let has_any = has_byte(text, |byte| matches!(byte, b'(' | b'[' | b'{' | b')' | b']' | b'}'));
    for (at, c) in outside(if has_any { text } else { "" }) {
        match (c, open) {
            ('(' | '[' | '{', _) => open = Some((at, c)),
            (']', Some((from, '['))) => {
                plain.push(trim(&text[start..from]));
                lists.push(&text[from + 1..at]);
                (start, open) = (at + 1, None);
            }
            (')', Some((_, '('))) | ('}', Some((_, '{'))) => open = None,
            (')' | ']' | '}', _) => {
                return Err(cursor.error(&text[at..=at], format!("this `{c}` closes nothing")));
            }
            _ => {}
        }
    }
    if let Some((at, c)) = open {
        return Err(cursor.error(&text[at..=at], format!("this `{c}` is never closed")));
    }
    plain.push(trim(&text[start..]));
    plain.retain(|stretch| !stretch.is_empty());
    Ok(Bracketed { plain, lists })
}
