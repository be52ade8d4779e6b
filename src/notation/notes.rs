//! What parsers find beside the values that they return.

use std::collections::HashSet;

use super::cursor::Cursor;
use super::wh40k::{AbilityNames, ReadAbility};
use crate::error::{Code, Diagnostic, Error, Help, Limits, Result, Source, Span};
use crate::systems::Name;

#[derive(Default)]
pub(crate) struct Notes {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Words that mean nothing here. Reports list them as not modelled.
    pub unknown: Vec<String>,
    /// What the army rules of the datasheets that were used leave out.
    pub unmodelled_of_datasheets: Vec<String>,
    /// Whether a name was taken by some of its words or as slang. A datasheet may have it whole.
    pub has_inexact_name: bool,
    pub(super) abilities: AbilityNames,
    /// The ability lines that have been read, until their owner takes them.
    pub readings: Vec<ReadAbility>,
    /// Those that conditions ask about, to be looked for once every unit is known.
    pub rare_keywords: Vec<(Name, Span)>,
    said_once: Vec<&'static str>,
}

/// How much had been noted at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    warnings: usize,
    unknown: usize,
    said_once: usize,
    has_inexact_name: bool,
}

impl Notes {
    /// Notes that know the same names, and that nobody sees.
    pub fn aside(&self) -> Self {
        Self { abilities: self.abilities.clone(), ..Self::default() }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            warnings: self.warnings.len(),
            unknown: self.unknown.len(),
            said_once: self.said_once.len(),
            has_inexact_name: self.has_inexact_name,
        }
    }

    pub(super) fn unknown_since(&self, mark: Mark) -> usize {
        self.unknown.len() - mark.unknown
    }

    /// Takes back what it has said since `mark`.
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.warnings.truncate(mark.warnings);
        self.unknown.truncate(mark.unknown);
        if self.said_once.len() > mark.said_once {
            self.said_once.truncate(mark.said_once);
        }
        self.has_inexact_name = mark.has_inexact_name;
    }

    /// Keeps one of each thing that it has said since `mark`.
    pub(super) fn drop_repeats_since(&mut self, mark: Mark) {
        fn keep_firsts<T, K: Eq + std::hash::Hash>(all: &mut Vec<T>, from: usize, key: impl Fn(&T) -> K) {
            let (mut later, mut seen) = (all.split_off(from), HashSet::new());
            later.retain(|each| seen.insert(key(each)));
            all.append(&mut later);
        }
        keep_firsts(&mut self.warnings, mark.warnings, |warning| warning.message.clone());
        keep_firsts(&mut self.unknown, mark.unknown, String::clone);
    }

    /// Sets a mistake aside, so that reading can go on and find the rest.
    pub fn fail(&mut self, error: Error) {
        self.errors.extend(error.into_diagnostics());
    }

    /// The value, or else [`fail`](Self::fail).
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    pub fn warn(&mut self, at: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::warning(message).helped(help).or_at(&at));
    }

    /// Advice on a line that is read as written. Strict mode lets it pass.
    pub fn hint(&mut self, at: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::note(message).helped(help).or_at(&at));
    }

    /// Says how something was read, the first time only.
    pub(super) fn note_once(&mut self, at: Span, message: &'static str, help: &str) {
        if !self.said_once.contains(&message) {
            self.said_once.push(message);
            self.hint(at, message, help);
        }
    }

    /// Warns of a word that means nothing here, and lists it as not modelled.
    pub(super) fn unknown_word(&mut self, cursor: &Cursor, word: &str, help: Help) {
        let warning = Diagnostic::warning(format!("`{word}` is not modelled")).coded(Code::NotModelled);
        self.warnings.push(warning.helped(help).or_at(&cursor.span(word)));
        self.unknown.push(word.into());
    }
}

/// Reads a text that is in no file, and gives its warnings too.
pub(crate) fn read_alone<T>(
    text: &str,
    limits: &Limits,
    read: impl FnOnce(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<(T, Vec<Diagnostic>)> {
    let mut notes = Notes::default();
    let value =
        Cursor::new(limits).on(&Source::span(None, text), |cursor, text| read(cursor, &mut notes, text))?;
    Ok((value, notes.warnings))
}

/// The same under the default limits, with warnings as errors.
pub(crate) fn read_strictly<T>(
    text: &str,
    read: impl FnOnce(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<T> {
    let (value, warnings) = read_alone(text, &Limits::default(), read)?;
    Error::check_strictly(&warnings).map(|()| value)
}
