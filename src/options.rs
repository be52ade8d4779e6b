//! How input is read.

use std::path::PathBuf;

use crate::error::Limits;
use crate::notation::System;
use crate::systems::wh40k::Edition;
use crate::workbook::Memo;

/// How to read files and questions.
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
    /// What diagnostics call those lists, in place of the name of a file.
    pub with_name: Option<&'static str>,
    /// Turns warnings into errors.
    pub strict: bool,
    /// Exchanges the sides of every matchup.
    pub swap: bool,
    /// Takes only the profiles from a roster: it reads no abilities into lines, and guesses no leaders.
    pub bare: bool,
    /// The most that the input may ask for.
    pub limits: Limits,
    /// For a program that reads the same files for many questions.
    pub memo: Option<Memo>,
}
