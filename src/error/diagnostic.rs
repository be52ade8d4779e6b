//! One error or warning, and how it is shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Advice, Fix, Help, Place, Span};

/// What sort of mistake an [`Error`](crate::Error) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input cannot be read, or breaks a rule.
    Invalid,
    /// The input asks for more than the [`Limits`](crate::Limits) allow.
    Limit,
    /// A file could not be read or written.
    Io,
    /// The caller stopped the work.
    Cancelled,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// Says how something was read. Strict mode lets it pass.
    Note,
    /// Probably a mistake, though there is an answer. Strict mode refuses it.
    Warning,
    /// There is no answer.
    Error,
}

/// What a [`Diagnostic`] is about, for the kinds that a program may treat in a way of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// No unit, army or datasheet has a name.
    UnknownName,
    /// A word is left out of the odds.
    NotModelled,
    /// It says which unit a leader was taken to join, or could join, in a list that does not say.
    Attachment,
    /// It says where some stats are from, with their credit. It belongs wherever their figures show.
    Source,
    /// A question names a unit that has nothing left.
    Destroyed,
}

/// A message with its place in the input. `Display` shows the line, a caret and a suggestion.
///
/// With serde it has its `severity`, `kind`, `code`, `message`, `help`, `advice`, `fix` and `places`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    pub(crate) code: Option<Code>,
    pub(crate) help: Option<Help>,
    /// The first is the primary one.
    pub(crate) labels: Vec<(Span, &'static str)>,
}

impl Diagnostic {
    pub(crate) fn error(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            kind,
            message: message.into(),
            help: None,
            code: None,
            labels: Vec::new(),
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(ErrorKind::Invalid, message) }
    }

    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::warning(message) }
    }

    /// The same, with its suggestion in other words.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        let fix = self.fix().cloned();
        self.helped(Help { text: help.into(), fix })
    }

    pub(crate) fn helped(self, help: impl Into<Help>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn coded(self, code: Code) -> Self {
        Self { code: Some(code), ..self }
    }

    /// The same, with its cause in other words.
    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    pub(crate) fn or_at(mut self, span: &Span) -> Self {
        if self.labels.is_empty() {
            self.labels.push((span.clone(), ""));
        }
        self
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it is about, if that has a code.
    pub fn code(&self) -> Option<Code> {
        self.code
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to write instead, if there is a suggestion.
    pub fn help(&self) -> Option<&str> {
        Some(&self.help.as_ref()?.text)
    }

    /// The change that its [`help`](Self::help) suggests, if a program could make it.
    pub fn fix(&self) -> Option<&Fix> {
        self.help.as_ref()?.fix.as_ref()
    }

    /// The setting that its [`help`](Self::help) suggests, if it is about one.
    pub fn advice(&self) -> Option<&Advice> {
        if let Fix::Setting(advice) = self.fix()? { Some(advice) } else { None }
    }

    /// Every place that it points to, the main one first.
    pub fn places(&self) -> Vec<Place> {
        let place = |(span, label): &(Span, &'static str)| Place {
            label: if label.is_empty() { None } else { Some(label) },
            ..span.place()
        };
        self.labels.iter().map(place).collect()
    }

    /// The name of the file that it concerns, if it is about a place in one.
    pub fn file(&self) -> Option<&str> {
        self.labels.first()?.0.source.name.as_deref()
    }

    /// The character of its [`line`](Self::line) where it starts, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.labels.first().map(|(span, _)| span.place().column)
    }

    /// The line of the input that it concerns, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.labels.first().map(|(span, _)| span.line_number())
    }

    /// The same text as `Display` gives, with ANSI colours.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// The place, the cause and the suggestion in one line.
    pub(crate) fn one_line(&self) -> String {
        let place = self.labels.first().and_then(|(span, _)| {
            span.source.name.as_ref().map(|name| format!("{name}:{}: ", span.line_number()))
        });
        let help = self.help().map(|help| format!("; {help}"));
        format!("{}{}{}", place.unwrap_or_default(), self.message, help.unwrap_or_default())
    }

    /// The cause and the suggestion as a sentence.
    pub(crate) fn in_words(&self) -> String {
        let help = self.help().map(|help| format!("; {help}")).unwrap_or_default();
        let sentence = format!("{}{help}{}", self.message, if help.ends_with('?') { "" } else { "." });
        let mut marks = ['“', '”'].into_iter().cycle();
        sentence.chars().map(|c| if c == '`' { marks.next().unwrap_or(c) } else { c }).collect()
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        let mut kinds = [AnnotationKind::Primary].into_iter();
        let same_line = |a: &Span, b: &Span| std::ptr::eq(a.within_line().0, b.within_line().0);
        for labels in self.labels.chunk_by(|a, b| same_line(&a.0, &b.0)) {
            let first = &labels[0].0;
            let mut snippet = Snippet::source(first.within_line().0)
                .line_start(first.line_number())
                .path(first.source.name.as_deref().map(printable));
            for (span, label) in labels {
                let kind = kinds.next().unwrap_or(AnnotationKind::Context);
                let label = Some(*label).filter(|label| !label.is_empty());
                snippet = snippet.annotation(kind.span(span.within_line().1).label(label));
            }
            group = group.element(snippet);
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(printable(help)));
        }
        // The renderer shows the ASCII control characters as pictures, and passes the others on.
        renderer.render(&[group]).replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "\u{fffd}")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 8)?;
        fields.serialize_field("severity", &self.severity)?;
        fields.serialize_field("kind", &self.kind)?;
        fields.serialize_field("code", &self.code)?;
        fields.serialize_field("message", &self.message)?;
        fields.serialize_field("help", &self.help())?;
        fields.serialize_field("advice", &self.advice())?;
        fields.serialize_field("fix", &self.fix())?;
        fields.serialize_field("places", &self.places())?;
        fields.end()
    }
}

/// `text` without the control characters that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// The candidate most like `word`, and how alike they are, from 0 to 1.
pub(crate) fn nearest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<(T, f64)> {
    // Comparing is quadratic, and nobody mistypes a word this long.
    let start = |text: &str| text.to_lowercase().chars().take(60).collect::<String>();
    let word = start(word);
    let scored = candidates.into_iter().map(|candidate| {
        let other = start(candidate.as_ref());
        let longer = word.chars().count().max(other.chars().count()).max(1);
        (candidate, 1.0 - strsim::osa_distance(&word, &other) as f64 / longer as f64)
    });
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best })
}
