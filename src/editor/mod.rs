//! A text as it is typed: its mistakes, its words, its outline and its answers.
//!
//! ```
//! use std::collections::BTreeMap;
//! use oddsmith::Options;
//! use oddsmith::editor::{Document, Language};
//!
//! let no_files = BTreeMap::<&str, &str>::new();
//! let document = Document::read("a.odds", "2d6 >= 9\n2d6 +", Language::Odds, &Options::default(), &no_files);
//! assert_eq!(document.diagnostics()[0].line(), Some(2));
//! assert_eq!(document.answer(0, &())?, "27.8%");
//! # Ok::<(), oddsmith::Error>(())
//! ```

mod completion;
mod outline;
mod token;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::answer::{Monitor, Run};
use crate::error::{Diagnostic, Error, Result, Source, Span};
use crate::import::loader::{Loader, display_name};
use crate::options::Options;
use crate::report::{ChartFile, Markers, in_a_line, on_a_screen};
use crate::workbook::{AS_IMPORTED, Case, Edited};
pub use completion::{Completion, Completions};
pub use outline::Symbol;
pub use token::{Kind, Token};

/// Dice that take longer than this are [slow](Question::is_slow).
const QUICK_SECONDS: f64 = 0.02;

/// What a text is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// An `.odds` file.
    Odds,
    /// A document with `odds` blocks and markers.
    Markdown,
}

/// Some bytes of a file, as UTF-8 without a byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub path: PathBuf,
    /// For a roster or a list, this is its start.
    pub bytes: Range<usize>,
}

impl Location {
    fn of(span: &Span) -> Option<Self> {
        let name = span.source.name.as_deref()?;
        Some(match name.strip_suffix(AS_IMPORTED) {
            Some(file) => Self { path: file.into(), bytes: 0..0 },
            None => Self { path: name.into(), bytes: span.range.clone() },
        })
    }

    /// Those of a diagnostic, the main one first, each with what is said of it.
    pub fn all_of(diagnostic: &Diagnostic) -> Vec<(Self, &'static str)> {
        diagnostic.labels.iter().filter_map(|(span, label)| Some((Self::of(span)?, *label))).collect()
    }
}

/// A question that can be answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// Where it is in the text.
    pub bytes: Range<usize>,
    /// Whether it has large dice, which once begun cannot be stopped.
    pub is_slow: bool,
}

/// A marker whose odds are out of date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stale {
    /// Its opening comment.
    pub opening: Range<usize>,
    /// What is to be replaced.
    pub between: Range<usize>,
    /// What belongs there.
    pub text: String,
    /// Any file that belongs beside the document.
    pub chart: Option<ChartFile>,
}

/// One version of a text. Reading it works out no odds, and never fails.
pub struct Document {
    path: PathBuf,
    text: Span,
    edited: Edited,
    markers: Option<Markers>,
    diagnostics: Vec<Diagnostic>,
    tokens: Vec<Token>,
}

impl Document {
    /// Reads the `text` of the file at `path`. The `loader` gives only the files that it includes.
    pub fn read(
        path: impl AsRef<Path>,
        text: &str,
        language: Language,
        options: &Options,
        loader: &dyn Loader,
    ) -> Self {
        let (path, text) = (path.as_ref(), Source::edited(&display_name(path.as_ref()), text));
        let markers = (language == Language::Markdown).then(|| Markers::read(text.clone()));
        let (lines, asked) = markers
            .as_ref()
            .map_or_else(|| (text.lines().collect(), Vec::new()), |it| (it.definitions(), it.questions()));
        let mut edited = Edited::read(path, lines, asked, options, loader);
        edited.workbook.is_one_line = true;
        let of_markers = markers.iter().flat_map(|markers| [markers.errors(), markers.warnings()]);
        let diagnostics =
            of_markers.chain([&edited.errors[..], edited.workbook.warnings()]).flatten().cloned().collect();
        let tokens = token::tokens(text.source.take_meanings(), &edited);
        Self { path: path.into(), text, edited, markers, diagnostics, tokens }
    }

    /// The text that was read.
    pub fn text(&self) -> &str {
        self.text.text()
    }

    /// Every mistake, warning and note, in it and in the files that it includes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What the parsers took its words for, in order. None overlap, and each is within a line.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// Its questions that can be answered. While a unit has a mistake in it, those are only the dice.
    pub fn questions(&self) -> Vec<Question> {
        let limits = &self.edited.workbook.limits;
        let is_slow = |case: &Case| matches!(case, Case::Dice(dice) if dice.size(limits).is_ok_and(|size| size.total_cost().seconds() > QUICK_SECONDS));
        let listed = |question: &crate::workbook::Question| Question {
            bytes: question.line.range.clone(),
            is_slow: question.shape.cases().into_iter().any(is_slow),
        };
        self.edited.workbook.questions.iter().map(listed).collect()
    }

    /// The answer to one of the [`questions`](Self::questions), in a line.
    pub fn answer(&self, question: usize, monitor: &dyn Monitor) -> Result<String> {
        in_a_line(self.run(question, monitor)?, question)
    }

    /// The same in full, with its distribution and stages, as text for a font of one width.
    pub fn explanation(&self, question: usize, monitor: &dyn Monitor) -> Result<String> {
        on_a_screen(self.run(question, monitor)?, question)
    }

    fn run<'a>(&'a self, question: usize, monitor: &'a dyn Monitor) -> Result<Run<'a>> {
        let workbook = &self.edited.workbook;
        let is_one = question < workbook.questions.len();
        is_one
            .then_some(Run { workbook, monitor })
            .ok_or_else(|| Error::invalid("this text has no such question"))
    }

    /// The markers that [`embed`](crate::embed()) would change. There are none while a marker cannot be answered.
    pub fn stale(&self, loader: &dyn Loader, monitor: &dyn Monitor) -> Result<Vec<Stale>> {
        let workbook = &self.edited.workbook;
        let is_answerable = |markers: &&Markers| {
            let mut asked = workbook.questions.iter().map(|question| &question.line.range);
            markers.errors().is_empty()
                && markers.questions().iter().all(|own| asked.next() == Some(&own.range))
        };
        let Some(markers) = self.markers.as_ref().filter(is_answerable) else { return Ok(Vec::new()) };
        let updates = markers
            .updates(Run { workbook, monitor }, &self.path, loader)?
            .into_iter()
            .filter(|it| it.is_stale);
        Ok(updates
            .map(|it| Stale {
                opening: it.opening.range,
                between: it.between,
                text: it.text,
                chart: it.chart,
            })
            .collect())
    }
}
