//! A place in the input, as data.

use std::ops::Range;

use serde::Serialize;

use super::Span;

/// A stretch of the input that a [`Diagnostic`](crate::Diagnostic) or a question stands at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Place {
    /// The file's name. A question asked by itself has none.
    pub file: Option<String>,
    /// Bytes of the text as UTF-8, without a byte-order mark. For a roster, that is the text that
    /// [`import`](crate::import()) gives.
    pub bytes: Range<usize>,
    /// The line where it starts, counted from 1.
    pub line: usize,
    /// The character of that line where it starts, counted from 1.
    pub column: usize,
    /// What is written there, up to the end of that line.
    pub text: String,
    /// What a diagnostic with several places says of this one, such as `first here`.
    pub label: Option<&'static str>,
}

impl Span {
    pub fn place(&self) -> Place {
        let (line, range) = self.within_line();
        Place {
            file: self.source.name.clone(),
            bytes: self.range.clone(),
            line: self.line_number(),
            column: line[..range.start].chars().count() + 1,
            text: line[range].into(),
            label: None,
        }
    }
}
