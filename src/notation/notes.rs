//! What is said about a text beside its value.
//!
//! Each line, and each block of lines, is read with notes of its own, which come back with its value. The
//! caller keeps them or drops them as a whole, so a reading that is given up leaves nothing behind.

use std::collections::{BTreeSet, HashSet};

use super::cursor::Cursor;
use crate::error::{Code, Diagnostic, Error, Help, Limits, Result, Source, Span};
use crate::systems::Name;

#[derive(Clone, Default)]
#[must_use]
pub(crate) struct Notes {
    /// Mistakes that were set aside, so that reading could go on and find the rest.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Words that mean nothing here. Reports list them as not modelled.
    pub unmodelled: Vec<String>,
    /// What the army rules of the datasheets that are named leave out.
    pub unmodelled_of_datasheets: BTreeSet<String>,
    /// The uncommon keywords that conditions ask about. Each gets a hint if no unit turns out to have it.
    pub rare_keywords: Vec<(Name, Span)>,
    /// The messages of those `warnings` that are not repeated, however many lines call for them.
    said_once: HashSet<String>,
}

/// A value, and the notes on the text that it was read from.
pub(crate) type Noted<T> = (T, Notes);

impl Notes {
    pub fn warn(&mut self, at: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::warning(message).helped(help).or_at(&at));
    }

    /// Advice on a line that is read as written. Strict mode lets it pass.
    pub fn hint(&mut self, at: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::note(message).helped(help).or_at(&at));
    }

    /// The same, but only for the first line that calls for it.
    pub(super) fn hint_once(&mut self, at: Span, message: &str, help: impl Into<Help>) {
        self.say_once(Diagnostic::note(message).helped(help).or_at(&at));
    }

    pub(crate) fn say_once(&mut self, note: Diagnostic) {
        let is_first = self.said_once.insert(note.message().into());
        if is_first && self.warnings.iter().all(|said| said.message() != note.message()) {
            self.warnings.push(note);
        }
    }

    /// Warns of a word that means nothing here, and lists it as not modelled.
    pub(super) fn unknown_word(&mut self, cursor: &Cursor, word: &str, help: Help) {
        let warning = Diagnostic::warning(format!("`{word}` is not modelled")).coded(Code::NotModelled);
        self.warnings.push(warning.helped(help).or_at(&cursor.span(word)));
        self.unmodelled.push(word.into());
    }

    pub fn fail(&mut self, error: Error) {
        self.errors.extend(error.into_diagnostics());
    }

    /// The value, or `None` once its mistake is set aside.
    pub fn or_fail<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    /// Adds the notes on a later part of the text.
    pub fn append(&mut self, later: Self) {
        for warning in later.warnings {
            if later.said_once.contains(warning.message()) {
                self.say_once(warning);
            } else {
                self.warnings.push(warning);
            }
        }
        self.errors.extend(later.errors);
        self.unmodelled.extend(later.unmodelled);
        self.unmodelled_of_datasheets.extend(later.unmodelled_of_datasheets);
        self.rare_keywords.extend(later.rare_keywords);
    }

    /// Keeps the notes of a value, and gives the value.
    pub fn keep<T>(&mut self, (value, notes): Noted<T>) -> T {
        self.append(notes);
        value
    }

    /// The same, and a mistake is set aside.
    pub fn keep_or_fail<T>(&mut self, read: Noted<Result<T>>) -> Option<T> {
        let result = self.keep(read);
        self.or_fail(result)
    }

    /// Leaves the first of each warning and of each word.
    pub(super) fn drop_repeats(&mut self) {
        let (mut messages, mut words) = (HashSet::new(), HashSet::new());
        self.warnings.retain(|warning| messages.insert(warning.message.clone()));
        self.unmodelled.retain(|word| words.insert(word.clone()));
    }
}

/// Runs `read` with notes of its own.
pub(crate) fn noted<T>(read: impl FnOnce(&mut Notes) -> T) -> Noted<T> {
    let mut notes = Notes::default();
    (read(&mut notes), notes)
}

pub(crate) fn read_line<'s, T>(
    line: &'s Span,
    limits: &Limits,
    read: impl FnOnce(&Cursor, &mut Notes, &'s str) -> Result<T>,
) -> Noted<Result<T>> {
    noted(|notes| Cursor::on(line, limits, |cursor, text| read(cursor, notes, text)))
}

/// Reads a text that is in no file, and gives its warnings too.
pub(crate) fn read_alone<T>(
    text: &str,
    limits: &Limits,
    read: impl FnOnce(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<(T, Vec<Diagnostic>)> {
    let (value, notes) = read_line(&Source::span(None, text), limits, read);
    Ok((value?, notes.warnings))
}

/// The same under the default limits, with warnings as errors.
pub(crate) fn read_strictly<T>(
    text: &str,
    read: impl FnOnce(&Cursor, &mut Notes, &str) -> Result<T>,
) -> Result<T> {
    let (value, warnings) = read_alone(text, &Limits::default(), read)?;
    Error::check_strictly(&warnings).map(|()| value)
}
