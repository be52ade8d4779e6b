//! Input text, and places in it.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Error, Meaning, Result};

/// In bytes. Some work is quadratic in the parts of a line, and this keeps it small.
pub(crate) const LONGEST_LINE: usize = 65_536;

/// A file or a command line.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: Option<String>,
    text: String,
    /// Only a diagnostic needs them.
    line_starts: OnceLock<Vec<usize>>,
    /// Only a text that is being edited has them. They are kept here so that a faulty line still has its first few.
    meanings: Option<Mutex<Meanings>>,
}

/// In the order in which they were found. A stretch may be read more than once.
type Meanings = Vec<(Range<usize>, Meaning)>;

impl Source {
    /// A span over the whole of a new source.
    pub fn span(name: Option<&str>, text: &str) -> Span {
        Self::with_meanings(name, text, None)
    }

    /// The same, for a source that keeps what its parts are taken for.
    pub fn edited(name: &str, text: &str) -> Span {
        Self::with_meanings(Some(name), text, Some(Mutex::default()))
    }

    fn with_meanings(name: Option<&str>, text: &str, meanings: Option<Mutex<Meanings>>) -> Span {
        let source =
            Self { name: name.map(Into::into), text: text.into(), line_starts: OnceLock::new(), meanings };
        Span { source: Arc::new(source), range: 0..text.len() }
    }

    /// They may point back into this source, so it is not freed until they are taken.
    pub fn take_meanings(&self) -> Meanings {
        let taken = |kept: &Mutex<Meanings>| {
            std::mem::take(&mut *kept.lock().unwrap_or_else(PoisonError::into_inner))
        };
        self.meanings.as_ref().map(taken).unwrap_or_default()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let ends =
                self.text.match_indices(['\n', '\r']).filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
            [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
        })
    }
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The place of `slice`, if it is borrowed from the same source; otherwise this span.
    pub fn locate(&self, slice: &str) -> Span {
        self.find(slice).unwrap_or_else(|| self.clone())
    }

    pub fn find(&self, slice: &str) -> Option<Span> {
        let start = slice.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr());
        let end = start.checked_add(slice.len()).filter(|&end| end <= self.source.text.len())?;
        Some(Span { source: self.source.clone(), range: start..end })
    }

    pub fn is_edited(&self) -> bool {
        self.source.meanings.is_some()
    }

    /// Says what it was taken for, if an editor wants to know.
    pub fn means(&self, meaning: impl FnOnce() -> Meaning) {
        if let Some(meanings) = self.source.meanings.as_ref().filter(|_| !self.range.is_empty()) {
            let found = (self.range.clone(), meaning());
            meanings.lock().unwrap_or_else(PoisonError::into_inner).push(found);
        }
    }

    /// Those that are not empty.
    pub fn lines(&self) -> impl Iterator<Item = Span> {
        self.text().split(['\n', '\r']).filter(|line| !line.is_empty()).map(|line| self.locate(line))
    }

    /// The number, from 1, of the line where the span starts.
    pub fn line_number(&self) -> usize {
        self.source.line_starts().partition_point(|&start| start <= self.range.start)
    }

    /// The whole line where the span starts, and the span's range within it.
    pub fn within_line(&self) -> (&str, Range<usize>) {
        let start = self.source.line_starts()[self.line_number() - 1];
        let rest = &self.source.text[start..];
        let line =
            rest[..rest.floor_char_boundary(LONGEST_LINE)].split(['\n', '\r']).next().unwrap_or_default();
        let clamp = |at: usize| (at - start).min(line.len());
        (line, clamp(self.range.start)..clamp(self.range.end))
    }
}

/// The text of the file `name`: UTF-8, or UTF-16 where a byte-order mark says so.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let Some(at) = text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text.into_owned());
    };
    let line = text[..at].matches('\n').count() + 1;
    Err(Error::invalid(format!("`{name}` is not UTF-8 text: line {line} cannot be read"))
        .help("save it as plain text, with the encoding set to UTF-8"))
}
