//! What every parser shares: the line being read, and what has been said about the text so far.

use std::collections::{HashMap, HashSet};

use super::english::retold::{Origins, Retold};
use super::lex::{Fault, Parsed, first_word, trim};
use super::wh40k::{AbilityNames, ReadAbility};
use crate::error::{Code, Diagnostic, Error, Help, LONGEST_LINE, Limits, Result, Source, Span, beyond};
use crate::systems::Name;
use crate::systems::wh40k::Part;

pub(crate) struct Reader<'a> {
    pub limits: &'a Limits,
    line: Span,
    /// Empty unless the line is being read as it was retold.
    origins: Origins,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Words that mean nothing here. Reports list them as not modelled.
    pub unknown: Vec<String>,
    /// What the army rules of the datasheets that were used leave out.
    pub unmodelled_of_datasheets: Vec<String>,
    /// How many names were taken by some of their words or as slang. A datasheet may have them whole.
    pub inexact_names: usize,
    pub(super) abilities: AbilityNames,
    /// The ability lines that have been read, until their owner takes them.
    pub readings: Vec<ReadAbility>,
    /// Those that conditions ask about, to be looked for once every unit is known.
    pub rare_keywords: Vec<(Name, Span)>,
    /// Sides that were read with nothing to say, by their text. Sweeps and long files have each many times.
    pub(super) plain_parts: HashMap<String, Part>,
    said_once: Vec<&'static str>,
}

/// How much a [`Reader`] had said at some point.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    warnings: usize,
    unknown: usize,
    said_once: usize,
    inexact_names: usize,
}

impl<'a> Reader<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let line = Source::span(None, "");
        Self {
            limits,
            line,
            origins: Origins::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
            unknown: Vec::new(),
            unmodelled_of_datasheets: Vec::new(),
            inexact_names: 0,
            abilities: AbilityNames::default(),
            readings: Vec::new(),
            rare_keywords: Vec::new(),
            plain_parts: HashMap::new(),
            said_once: Vec::new(),
        }
    }

    /// A reader that knows the same names, and whose warnings nobody sees.
    pub fn aside(&self) -> Self {
        Self { abilities: self.abilities.clone(), ..Self::new(self.limits) }
    }

    /// Reads a text that stands alone, and gives its warnings too.
    pub fn read<T>(
        text: &str,
        limits: &'a Limits,
        read: impl FnOnce(&mut Self, &str) -> Result<T>,
    ) -> Result<(T, Vec<Diagnostic>)> {
        let mut reader = Self::new(limits);
        let value = reader.on(&Source::span(None, text), read)?;
        Ok((value, reader.warnings))
    }

    /// The same under the default limits, with warnings as errors.
    pub fn read_strictly<T>(text: &str, read: impl FnOnce(&mut Reader, &str) -> Result<T>) -> Result<T> {
        let (value, warnings) = Reader::read(text, &Limits::default(), read)?;
        Error::check_strictly(&warnings).map(|()| value)
    }

    /// Reads one line. A mistake that has no place of its own gets the whole line.
    pub fn on<'s, T>(
        &mut self,
        line: &'s Span,
        read: impl FnOnce(&mut Self, &'s str) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.line, line.clone());
        let text = trim(line.text());
        let result =
            beyond("bytes in a line", text.len() as u64, LONGEST_LINE as u64).and_then(|()| read(self, text));
        let result = result.map_err(|error| error.at(line));
        self.line = outer;
        result
    }

    /// Reads the line as it was retold. Messages still point at the player's own words.
    pub(super) fn retold<T>(
        &mut self,
        retold: &Retold,
        read: impl FnOnce(&mut Self, &str) -> Result<T>,
    ) -> Result<T> {
        self.origins = retold.origins(&self.line);
        let result = read(self, &retold.text);
        self.origins = Origins::default();
        result
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            warnings: self.warnings.len(),
            unknown: self.unknown.len(),
            said_once: self.said_once.len(),
            inexact_names: self.inexact_names,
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
            self.plain_parts.clear();
        }
        self.inexact_names = mark.inexact_names;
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

    pub fn span(&self, at: &str) -> Span {
        self.origins.locate(at).unwrap_or_else(|| self.line.locate(at))
    }

    pub fn error(&self, at: &str, message: impl Into<String>) -> Error {
        Error::invalid(message).at(&self.span(at))
    }

    pub(super) fn given_twice(&self, what: &str, first: &str, again: &str) -> Error {
        Error::invalid(format!("`{what}` is given twice")).at_both(&self.span(first), &self.span(again))
    }

    pub fn warn(&mut self, at: &str, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::warning(message).helped(help).or_at(&self.span(at)));
    }

    /// Advice on a line that is read as written. Strict mode lets it pass.
    pub fn hint(&mut self, at: &str, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Diagnostic::note(message).helped(help).or_at(&self.span(at)));
    }

    /// Says how something was read, the first time only.
    pub(super) fn note_once(&mut self, at: &str, message: &'static str, help: &str) {
        if !self.said_once.contains(&message) {
            self.said_once.push(message);
            self.hint(at, message, help);
        }
    }

    /// Warns of a word that means nothing here, and remembers it as not modelled.
    pub(super) fn unknown_word(&mut self, word: &str, help: Help) {
        let warning = Diagnostic::warning(format!("`{word}` is not modelled")).coded(Code::NotModelled);
        self.warnings.push(warning.helped(help).or_at(&self.span(word)));
        self.unknown.push(word.into());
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
