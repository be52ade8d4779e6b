//! Files, includes and names, resolved into questions.

mod duel;
mod files;
mod question;
mod reading;
mod rpg;
mod settings;
mod wh40k;

use std::path::{Path, PathBuf};

use crate::error::{Diagnostic, Error, Limits, Result, Source, Span};
use crate::loader::Loader;
use crate::notation::System;
use crate::systems::wh40k::Edition;
use files::{Files, Role};
pub(crate) use question::{Case, Grid, Question, Shape, in_parallel};

/// How to read a workbook. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Overrides the edition that the files give.
    pub edition: Option<Edition>,
    /// The rules, for files that do not say.
    pub system: Option<System>,
    /// Files whose units can be named, and whose questions are not asked.
    pub load: Vec<PathBuf>,
    /// Lists of effects for every matchup.
    pub with: Vec<String>,
    /// Turns warnings into errors.
    pub strict: bool,
    /// Exchanges the sides of every matchup.
    pub swap: bool,
    /// The most that the input may ask for.
    pub limits: Limits,
}

/// Questions, read and ready to be answered by [`report`](Self::report).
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
    pub(crate) questions: Vec<Question>,
    /// Unknown words, and abilities of a whole army that are not applied.
    pub(crate) unmodelled: Vec<String>,
    /// Whether it is one line and not a file, which gets a shorter answer.
    pub(crate) is_one_line: bool,
    warnings: Vec<Diagnostic>,
}

impl Workbook {
    /// Reads `.odds` files and rosters. The error holds every mistake in them.
    pub fn open(paths: &[impl AsRef<Path>], options: &Options, loader: &dyn Loader) -> Result<Self> {
        let mut files = Files::new(&options.limits, loader);
        paths.iter().for_each(|path| files.open(path.as_ref(), Role::Main));
        let workbook = Self::read(files, options, true)?;
        if workbook.questions.is_empty() {
            return Err(Error::invalid("there is nothing to report")
                .help("add a question such as `2 @ BS3+ S4 vs MEQ`, or a `unit` with weapons"));
        }
        Ok(workbook)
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
        let mut files = Files::new(&options.limits, loader);
        files.add_document(path, lines);
        files.questions = questions;
        Self::read(files, options, false)
    }

    fn read(mut files: Files, options: &Options, with_defaults: bool) -> Result<Self> {
        options.load.iter().for_each(|path| files.open(path, Role::Loaded));
        let (system, edition) = settings::settle(&mut files, options);
        // With a file missing, the names that it defines would all be reported too.
        Error::check(files.errors.clone())
            .or_else(|error| if files.is_incomplete { Err(error) } else { Ok(()) })?;
        let setting = reading::Setting { options, system, edition, with_defaults };
        let read = match system {
            System::Wh40k => reading::read::<wh40k::Wh40k>,
            System::Duel => reading::read::<duel::Duels>,
            System::Rpg => reading::read::<rpg::Rpg>,
        };
        let workbook = read(files, setting)?;
        if options.strict {
            Error::check_strictly(&workbook.warnings)?;
        }
        Ok(workbook)
    }

    /// What was probably a mistake, and notes on how the text was read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
