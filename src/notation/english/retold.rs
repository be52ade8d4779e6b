//! A line put into the notation, which remembers the player's words for each of its pieces.

use std::ops::Range;

use crate::error::Span;

/// A piece of notation, and the player's words for it.
pub(crate) type Piece<'a> = (String, &'a str);

#[derive(Default)]
pub(crate) struct Retold<'a> {
    pub text: String,
    origins: Vec<(Range<usize>, &'a str)>,
}

impl<'a> Retold<'a> {
    /// Adds text that the player did not say.
    pub fn glue(&mut self, text: &str) {
        self.text += text;
    }

    pub fn push(&mut self, (text, origin): &Piece<'a>) {
        self.origins.push((self.text.len()..self.text.len() + text.len(), origin));
        self.text += text;
    }

    /// Adds `pieces`, if there are any, with `between` them, and inside `open` and `close`.
    pub fn list(&mut self, open: &str, pieces: &[Piece<'a>], between: &str, close: &str) {
        for (index, piece) in pieces.iter().enumerate() {
            self.glue(if index == 0 { open } else { between });
            self.push(piece);
        }
        self.glue(if pieces.is_empty() { "" } else { close });
    }

    /// `line` is what the player wrote.
    pub fn origins(&self, line: &Span) -> Origins {
        let start = self.text.as_ptr().addr();
        let place = |(range, origin): &(Range<usize>, &str)| {
            (start + range.start..start + range.end, line.locate(origin))
        };
        Origins(self.origins.iter().map(place).collect())
    }
}

/// The address of each piece of a retold line, and its place in the player's.
#[derive(Default)]
pub(crate) struct Origins(Vec<(Range<usize>, Span)>);

impl Origins {
    /// The player's words for `slice`, if it is a part of the retold line.
    pub fn locate(&self, slice: &str) -> Option<Span> {
        let start = slice.as_ptr().addr();
        let overlapping =
            self.0.iter().filter(|(piece, _)| piece.start < start + slice.len() && start < piece.end);
        overlapping.map(|(_, span)| span.clone()).reduce(|all, next| Span {
            range: all.range.start.min(next.range.start)..all.range.end.max(next.range.end),
            ..all
        })
    }
}
