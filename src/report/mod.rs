//! Answers into views, and views into text, pages and data.

mod abilities;
mod alone;
mod answered;
mod answers;
mod chart;
mod checksum;
mod comparison;
mod digest;
mod embed;
mod formats;
mod gather;
mod measure;
mod notes;
mod plot;
mod recognise;
mod released;
mod rolls;
mod section;
mod sheet;
mod stream;
mod sweep;
mod view;

use std::io::{self, BufWriter, Read, Seek, Write};
use std::str::FromStr;

use serde::Serialize;

use crate::answer::{Monitor, Run};
use crate::error::{Diagnostic, Error, Result};
use crate::workbook::Workbook;
pub(crate) use alone::{in_a_line, on_a_screen};
pub(crate) use embed::Markers;
pub use embed::{Embedded, embed};
use stream::write_failed;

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
    /// Begins CSV with a byte-order mark, without which Excel misreads accents.
    pub byte_order_mark: bool,
    /// For each of these, CSV ends with the chances of at least that much damage, and that many slain.
    pub at_least: Vec<i64>,
    /// Puts a checksum at the end of HTML, Markdown, text and charts, for [`Report::is_unedited`]. It is a
    /// comment, or in text a last line. Text from a template gets none, since it may be in any language.
    pub checksum: bool,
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
            byte_order_mark: false,
            at_least: Vec::new(),
            checksum: false,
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
    /// Whether a file is a report or a chart as oddsmith wrote it, so that replacing it loses no work.
    ///
    /// HTML, Markdown, text and charts are known by their [checksum](Style::checksum), whatever
    /// their line ends have become. JSON and CSV have none, and are known by their keys and columns.
    ///
    /// ```
    /// use std::{collections::BTreeMap, io::Cursor};
    /// use oddsmith::{Format, Options, Report, Style, Workbook};
    ///
    /// let mut style = Style::new(Format::Markdown);
    /// style.checksum = true;
    /// let files = BTreeMap::from([("a.odds", "2d6")]);
    /// let report = Workbook::open(&["a.odds"], &Options::default(), &files)?.report(&style)?.text;
    /// assert!(Report::is_unedited(Cursor::new(&report))?);
    /// assert!(!Report::is_unedited(Cursor::new(report + "A note of mine."))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_unedited(file: impl Read + Seek) -> io::Result<bool> {
        recognise::is_unedited(file)
    }

    fn of(text: String) -> Self {
        Self { text, charts: Vec::new(), warnings: Vec::new() }
    }

    fn of_sheet(sheet: view::Sheet, style: &Style) -> Result<Self> {
        let mut report = match (style.format, &style.template) {
            (Format::Text, None) => Self::of(formats::text(&sheet, style)),
            (Format::Text, Some(_)) => return formats::page(sheet, style),
            _ => formats::page(sheet, style)?,
        };
        if style.checksum {
            report.text = checksum::add_to_report(&report.text, style.format);
            for chart in &mut report.charts {
                chart.svg = checksum::add_to_chart(&chart.svg);
            }
        }
        Ok(report)
    }
}

/// What goes with a report that was [written out](Workbook::write_report).
#[derive(Clone, Debug, Default)]
#[must_use = "some questions may have no answer"]
#[non_exhaustive]
pub struct Written {
    /// The files that belong beside it.
    pub charts: Vec<ChartFile>,
    /// What the format had to leave out.
    pub warnings: Vec<Diagnostic>,
    /// If some cells have no answer, the first reason in each question. The report has each one's in its place.
    pub failure: Option<Error>,
}

/// What a report shows, with every figure rounded, for a program that lays it out itself. It serialises
/// as [a template's context](Template), with its plots undrawn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct View(view::Sheet);

impl Workbook {
    /// Answers every question, as for an HTML report. If some have no answer, the reasons come too.
    pub fn view(&self, monitor: &dyn Monitor) -> Result<(View, Option<Error>)> {
        let run = Run { workbook: self, monitor };
        let (sheet, failure) = sheet::sheet(run, &Style::new(Format::Html), 0..self.questions.len())?;
        Ok((View(sheet), failure))
    }

    /// The grids of a [`view`](Self::view) alone, which are several times less work. They have no figures as
    /// played or for strikes back, and go only the way that is asked.
    pub fn view_of_grids(&self, monitor: &dyn Monitor) -> Result<(View, Option<Error>)> {
        let (sheet, failure) = sheet::grids_alone(Run { workbook: self, monitor })?;
        Ok((View(sheet), failure))
    }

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
        let mut bytes = Vec::new();
        let Written { charts, warnings, failure } = self.write_report(style, &mut bytes, &progress)?;
        let text = String::from_utf8(bytes).expect("every format writes text");
        failure.map_or(Ok(Report { text, charts, warnings }), Err)
    }

    /// Writes a report of all that can be answered. A cell that is refused or fails says so in its place,
    /// and in [`Written::failure`]; if every one does, this fails with nothing written. JSON and CSV go to
    /// `out` as they are worked out, so their length takes no memory.
    pub fn write_report(&self, style: &Style, out: &mut dyn Write, monitor: &dyn Monitor) -> Result<Written> {
        let (run, mut out) = (Run { workbook: self, monitor }, BufWriter::with_capacity(1 << 16, out));
        let written = match (style.format, &style.template) {
            (Format::Json | Format::Csv, Some(_)) => {
                return Err(Error::invalid("a template writes text, HTML or Markdown, not JSON or CSV"));
            }
            (Format::Json, None) => formats::json(run, &mut out)?,
            (Format::Csv, None) => formats::csv(run, style, &mut out)?,
            _ => {
                let (sheet, failure) = sheet::sheet(run, style, 0..self.questions.len())?;
                let report = Report::of_sheet(sheet, style)?;
                out.write_all(report.text.as_bytes()).map_err(write_failed)?;
                Written { charts: report.charts, warnings: report.warnings, failure }
            }
        };
        out.flush().map_err(write_failed)?;
        Ok(written)
    }
}
