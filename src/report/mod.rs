//! Answers into views, and views into text, pages and data.

mod answers;
mod chart;
mod embed;
mod figure;
mod formats;
mod notes;
mod plot;
mod ranking;
mod run;
mod sheet;
mod view;

use std::str::FromStr;

use crate::error::{Diagnostic, Error, Result};
use crate::workbook::Workbook;
pub use embed::{Embedded, embed};
use run::Run;

/// The kind of text that a report is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal.
    #[default]
    Text,
    /// One self-contained page.
    Html,
    /// GitHub-flavoured Markdown.
    Markdown,
    /// Every fraction, for programs.
    Json,
    /// A row for each matchup, for spreadsheets.
    Csv,
}

/// From a format's name, or a file's extension.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match &*name.to_lowercase() {
            "text" | "txt" => Self::Text,
            "html" | "htm" => Self::Html,
            "md" | "markdown" => Self::Markdown,
            "json" => Self::Json,
            "csv" => Self::Csv,
            _ => {
                return Err(Error::invalid(format!(
                    "`{name}` is not a format: there are text, html, md, json and csv"
                )));
            }
        })
    }
}

/// How a report is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The kind of text.
    pub format: Format,
    /// Shows long fractions as well as short ones.
    pub exact: bool,
    /// Gives every matchup of a grid in detail.
    pub details: bool,
    /// A template to use in place of the built-in one.
    pub template: Option<Template>,
    /// What the names of Markdown's chart files begin with. Without it, Markdown gives their numbers alone.
    pub chart_prefix: Option<String>,
    /// The columns that text may fill.
    pub width: usize,
    /// Puts ANSI colours in text.
    pub colour: bool,
}

impl Style {
    /// Plain output in `format`.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            exact: false,
            details: false,
            template: None,
            chart_prefix: None,
            width: 100,
            colour: false,
        }
    }
}

/// A minijinja template. The manual's page on reports lists its context.
#[derive(Clone, Debug)]
pub struct Template {
    name: String,
    text: String,
}

impl Template {
    /// The `name` is for errors to show.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A chart that Markdown links to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChartFile {
    /// The file's name, in the same folder as the Markdown.
    pub name: String,
    /// Its contents.
    pub svg: String,
}

/// A finished report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The report itself.
    pub text: String,
    /// The files that belong beside it.
    pub charts: Vec<ChartFile>,
    /// What the format had to leave out.
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    fn of(text: String) -> Self {
        Self { text, charts: Vec::new(), warnings: Vec::new() }
    }
}

impl Workbook {
    /// Answers every question. It fails if one is past a limit.
    pub fn report(&self, style: &Style) -> Result<Report> {
        self.report_with_progress(style, &|_, _| {})
    }

    /// The same, calling `progress` with the number of answers done and the number in all.
    pub fn report_with_progress(
        &self,
        style: &Style,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Report> {
        let run = Run { workbook: self, style, progress };
        match (style.format, &style.template) {
            (Format::Json | Format::Csv, Some(_)) => {
                Err(Error::invalid("a template writes text, HTML or Markdown, not JSON or CSV"))
            }
            (Format::Json, None) => formats::json(run).map(Report::of),
            (Format::Csv, None) => formats::csv(run),
            (Format::Text, None) => {
                Ok(Report::of(formats::text(&sheet::sheet(run, &self.questions)?, style)))
            }
            _ => formats::page(sheet::sheet(run, &self.questions)?, style),
        }
    }
}
