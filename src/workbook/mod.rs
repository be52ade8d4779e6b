//! Files, includes and names, resolved into questions.

mod asking;
mod defaults;
mod defined;
mod definitions;
mod draft;
mod duel;
mod edited;
mod files;
mod memo;
mod question;
mod rpg;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod wh40k;

use std::path::Path;

use crate::error::{Diagnostic, Error, Limits, Result, Source, Span};
use crate::import::UnitReading;
use crate::import::loader::Loader;
use crate::notation::{Notes, System};
use crate::options::Options;
use crate::order::Sorting;
use crate::systems::wh40k::Edition;
pub(crate) use defined::Defined;
pub(crate) use edited::Edited;
pub(crate) use files::AS_IMPORTED;
use files::{Files, Role};
pub use memo::Memo;
pub(crate) use question::{Case, Grid, Question, Shape, stats_sources};
pub(crate) use wh40k::forms::Forms;

/// Questions, read and ready to be answered: all in a [`report`](Self::report), or each by
/// [`answer`](Self::answer).
///
/// ```
/// use std::collections::BTreeMap;
/// use oddsmith::{Format, Options, Style, Workbook};
///
/// let files = BTreeMap::from([("squad.odds", "unit Squad\n 5x Rifle: 2 @ BS3+ S4 AP-1\n Squad vs Horde")]);
/// let workbook = Workbook::open(&["squad.odds"], &Options::default(), &files)?;
/// let report = workbook.report(&Style::new(Format::Csv))?;
/// assert!(report.text.contains("Squad,Horde,shooting,1.851852"));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Workbook {
    pub(crate) title: Option<String>,
    pub(crate) system: System,
    pub(crate) edition: Edition,
    pub(crate) limits: Limits,
    pub(crate) units: Vec<Defined>,
    pub(crate) standard_targets: Vec<Defined>,
    pub(crate) readings: Vec<UnitReading>,
    pub(crate) questions: Vec<Question>,
    /// What is not modelled, and belongs to no one unit or question.
    pub(crate) unmodelled: Vec<String>,
    /// Whether it is one line and not a file, which gets a shorter answer.
    pub(crate) is_one_line: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Workbook {
    /// Reads `.odds` files and rosters. The error holds every mistake in them.
    pub fn open(paths: &[impl AsRef<Path>], options: &Options, loader: &dyn Loader) -> Result<Self> {
        let workbook = Self::open_any(paths, options, loader)?;
        if workbook.questions.is_empty() {
            return Err(Error::invalid("there is nothing to report")
                .help("add a question such as `2 @ BS3+ S4 vs MEQ`, or a `unit` with weapons"));
        }
        Ok(workbook)
    }

    /// The same, even if they ask nothing.
    pub(crate) fn open_any(
        paths: &[impl AsRef<Path>],
        options: &Options,
        loader: &dyn Loader,
    ) -> Result<Self> {
        let mut files = Files::new(options, loader);
        paths.iter().for_each(|path| files.open(path.as_ref(), Role::Main));
        files.finish();
        Self::read(files, options)
    }

    /// Reads one dice expression or matchup.
    pub fn ask(question: &str, options: &Options, loader: &dyn Loader) -> Result<Self> {
        let line = Source::span(None, &question.replace(['\n', '\r'], " "));
        Ok(Self {
            is_one_line: true,
            ..Self::of_document(Path::new(""), Vec::new(), vec![line], options, loader)?
        })
    }

    /// The `questions`, with the units that the `lines` of the document at `path` define.
    pub(crate) fn of_document(
        path: &Path,
        lines: Vec<Span>,
        questions: Vec<Span>,
        options: &Options,
        loader: &dyn Loader,
    ) -> Result<Self> {
        let mut files = Files::new(options, loader);
        files.add_document(path, lines);
        files.finish();
        (files.questions, files.wants_defaults) = (questions, false);
        Self::read(files, options)
    }

    fn read(mut files: Files, options: &Options) -> Result<Self> {
        let rules = settings::settle(&mut files, options);
        // With a file missing, the names that it defines would all be reported too.
        if files.is_incomplete {
            Error::check(std::mem::take(&mut files.errors))?;
        }
        let (workbook, errors) = Self::with_mistakes(&mut files, rules, options);
        Error::check(errors)?;
        if options.strict {
            Error::check_strictly(&workbook.warnings)?;
        }
        Ok(workbook)
    }

    /// All that can be read, and the mistakes in the rest.
    fn with_mistakes(
        files: &mut Files,
        (system, edition): (System, Edition),
        options: &Options,
    ) -> (Self, Vec<Diagnostic>) {
        let ask = match system {
            System::Wh40k => asking::questions::<wh40k::Wh40k>,
            System::Duel => asking::questions::<duel::Duels>,
            System::Rpg => asking::questions::<rpg::Rpg>,
        };
        let (asked, notes) = ask(files, options, edition);
        let asking::Contents { units, standard_targets, readings: written, questions } = asked;
        let mut all_notes = Notes::default();
        (all_notes.errors, all_notes.warnings) = (files.errors.clone(), files.warnings.clone());
        all_notes.append(notes);
        let mut readings = std::mem::take(&mut files.readings);
        readings.extend(written);
        readings.retain(|unit| !unit.abilities.is_empty());
        let Notes { errors, warnings, unmodelled, .. } = all_notes;
        let limits = options.limits.clone();
        let workbook = Self {
            title: files.title(),
            system,
            edition,
            limits,
            units,
            standard_targets,
            readings,
            questions,
            unmodelled,
            is_one_line: false,
            warnings,
        };
        (workbook, explained(errors, system))
    }

    /// The rules that its files and options settled on.
    pub fn system(&self) -> System {
        self.system
    }

    /// The same, for Warhammer 40,000.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// What was probably a mistake, and notes on how the text was read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// In the order of the text. Where a faulty line has another system's stats, that is the real mistake.
fn explained(mut errors: Vec<Diagnostic>, system: System) -> Vec<Diagnostic> {
    errors.order_by_key(|error| (error.file().map(String::from), error.line()));
    let better = |error: Diagnostic| {
        let other = error.labels.first().and_then(|(place, _)| Some(system.mistaken_for(place)?.at(place)));
        other.map_or_else(|| vec![error], Error::into_diagnostics)
    };
    errors.into_iter().flat_map(better).collect()
}
