//! Odds inside Markdown documents, kept up to date between markers.

mod content;
mod markers;
mod replaceable;
mod request;

use std::ops::Range;
use std::path::Path;

use super::formats::inline;
use super::{ChartFile, checksum};
use crate::answer::Run;
use crate::error::{Diagnostic, Error, ErrorKind, Result, Source, Span};
use crate::import::loader::{Loader, display_name, read};
use crate::options::Options;
use crate::workbook::Workbook;
use content::{Content, content, credits_after_figures};
use markers::{Marker, Scan};
use replaceable::is_placeholder;
use request::Request;

/// A document with its odds brought up to date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Embedded {
    /// The whole document. Only what is between markers has changed.
    pub text: String,
    /// The files that belong beside it.
    pub charts: Vec<ChartFile>,
    /// The markers whose text or chart was out of date.
    pub stale: Vec<Diagnostic>,
    /// What was probably a mistake.
    pub warnings: Vec<Diagnostic>,
}

/// Works out the odds that the Markdown document at `path` asks for. It writes nothing.
///
/// ```
/// let files = std::collections::BTreeMap::from([("list.md", "A charge: <!-- odds: 2d6 >= 9 --><!-- /odds -->")]);
/// let embedded = oddsmith::embed("list.md", &oddsmith::Options::default(), &files)?;
/// assert_eq!(embedded.text, "A charge: <!-- odds: 2d6 >= 9 -->27.8%<!-- /odds -->");
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub fn embed(path: impl AsRef<Path>, options: &Options, loader: &dyn Loader) -> Result<Embedded> {
    let (path, name) = (path.as_ref(), display_name(path.as_ref()));
    // Any other encoding could not be written back byte for byte.
    let text =
        String::from_utf8(read(loader, path, &options.limits)?).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| {
        Error::invalid(format!("`{name}` is not UTF-8 text"))
            .help("save it with the encoding set to UTF-8, not UTF-16 or ANSI")
    })?;
    let markers = Markers::read(Source::span(Some(&name), &text));
    Error::check(markers.errors().to_vec())?;
    let mut workbook =
        Workbook::of_document(path, markers.definitions(), markers.questions(), options, loader)?;
    workbook.questions.iter_mut().for_each(|question| question.reverse.clear());
    if options.strict {
        Error::check_strictly(markers.warnings())?;
    }

    let warnings = [workbook.warnings(), markers.warnings()].concat();
    let mut embedded = Embedded { text: String::new(), charts: Vec::new(), stale: Vec::new(), warnings };
    let mut copied = 0;
    for update in markers.updates(Run { workbook: &workbook, monitor: &() }, path, loader)? {
        embedded.charts.extend(update.chart);
        if update.is_stale {
            embedded
                .stale
                .push(Diagnostic::error(ErrorKind::Invalid, "these odds are stale").or_at(&update.opening));
        }
        embedded.text.extend([&text[copied..update.between.start], &update.text]);
        copied = update.between.end;
    }
    embedded.text += &text[copied..];
    Ok(embedded)
}

/// The markers and the `odds` blocks of a document.
pub(crate) struct Markers {
    document: Span,
    scan: Scan,
    /// One for each marker.
    requests: Vec<Request>,
}

/// What belongs between one pair of markers.
pub(crate) struct Update {
    pub opening: Span,
    pub between: Range<usize>,
    pub text: String,
    pub chart: Option<ChartFile>,
    pub is_stale: bool,
}

impl Markers {
    /// A marker with a mistake in it is left out.
    pub fn read(document: Span) -> Self {
        let (mut scan, mut requests) = (markers::scan(&document), Vec::new());
        scan.markers.retain(|marker| {
            let read = Request::read(&marker.request).map(|request| requests.push(request));
            read.map_err(|error| scan.errors.extend(error.into_diagnostics())).is_ok()
        });
        Self { document, scan, requests }
    }

    pub fn errors(&self) -> &[Diagnostic] {
        &self.scan.errors
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.scan.warnings
    }

    pub fn definitions(&self) -> Vec<Span> {
        self.scan.definitions.clone()
    }

    pub fn questions(&self) -> Vec<Span> {
        self.requests.iter().map(|request| request.question.clone()).collect()
    }

    /// The bytes that are in our notation, and not Markdown.
    pub fn notation(&self) -> &[Range<usize>] {
        &self.scan.notation
    }

    /// The first questions of the `run` are those of the markers. The `loader` finds the charts beside the `path`.
    pub fn updates(&self, run: Run, path: &Path, loader: &dyn Loader) -> Result<Vec<Update>> {
        let (text, stem) = (self.document.text(), path.file_stem().unwrap_or_default().to_string_lossy());
        let credits = credits_after_figures(&run.workbook.questions, &self.requests);
        let update = |place: usize, marker: &Marker| {
            let content = match content(run, place, &self.requests[place], &stem)? {
                Content::Text(figure) => Content::Text(figure + &credits[place]),
                other => other,
            };
            // What is up to date stays as it is, even if it is from a version that wrote no checksum.
            let (old, bare) = (&text[marker.between.clone()], fitted(text, marker, &content)?);
            let new = if old == bare { bare } else { with_checksum(bare) };
            let (opening, between) = (marker.opening.clone(), marker.between.clone());
            let mut update = Update { opening, between, is_stale: new != old, text: new, chart: None };
            if let Content::Image { file, chart } = content {
                let svg = checksum::add_to_chart(&chart.svg);
                let saved = loader.read(&path.with_file_name(&file), &run.workbook.limits);
                update.is_stale |=
                    !saved.is_ok_and(|saved| saved == svg.as_bytes() || saved == chart.svg.as_bytes());
                update.chart = Some(ChartFile { name: file, svg });
            }
            Ok(update)
        };
        let markers = self.scan.markers.iter().enumerate();
        all(markers
            .map(|(place, marker)| update(place, marker).map_err(|error: Error| error.at(&marker.opening))))
    }
}

/// Whatever is more than a placeholder gets a checksum, so that the next run knows it from the author's text.
fn with_checksum(between: String) -> String {
    if is_placeholder(&between) {
        return between;
    }
    // If the closing marker has a line of its own, the checksum gets one with the same indent.
    let last_break = between.rfind("\r\n").or(between.rfind(['\n', '\r'])).unwrap_or(between.len());
    format!("{between}{}{}", checksum::comment(&between), &between[last_break..])
}

/// Every value, or every mistake.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut errors = Vec::new();
    let values = results
        .filter_map(|result| result.map_err(|error| errors.extend(error.into_diagnostics())).ok())
        .collect();
    Error::check(errors).map(|()| values)
}

/// `content` as it must be written to render where its marker stands.
fn fitted(text: &str, marker: &Marker, content: &Content) -> Result<String> {
    let start = marker.opening.range.start;
    let before = text[..start].trim_end_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
    let (lead, before) = (&text[before.len()..start], before.trim_start_matches('\u{feff}'));
    let is_container = |word: &str| word.is_empty() || is_list_marker(word);
    let starts_line = (before.is_empty() || before.ends_with(['\n', '\r']))
        && lead.split([' ', '\t', '>']).all(is_container);
    let ends_line = text[marker.end..]
        .trim_start_matches(|c: char| c.is_whitespace() && c != '\n' && c != '\r')
        .chars()
        .next()
        .is_none_or(|c| c == '\n' || c == '\r');
    let is_open_already = text[marker.between.clone()].contains(['\n', '\r']);

    let (lines, gap) = match content {
        Content::Block(lines) if starts_line && ends_line => (lines.clone(), "\n\n"),
        Content::Block(_) => {
            return Err(Error::invalid("a table needs lines of its own")
                .help("put its markers on lines with no other text"));
        }
        Content::Image { file, chart } if starts_line && ends_line => {
            (format!("![{}]({file})", inline(&chart.alt)), "\n\n")
        }
        // A line that starts with a comment is raw HTML to its end.
        Content::Image { file, chart } if starts_line || starts_footnote(&text[..start]) => {
            return Ok(format!("<img src=\"{file}\" alt=\"{}\">", inline(&chart.alt).replace('"', "&quot;")));
        }
        Content::Image { file, chart } => return Ok(format!("![{}]({file})", inline(&chart.alt))),
        Content::Text(line) if starts_line && ends_line && is_open_already => (line.clone(), "\n"),
        Content::Text(line) => return Ok(line.clone()),
    };
    // Inside a list or a quotation, each line carries on the same block.
    let indent: String = lead.chars().map(|c| if c == '>' || c == '\t' { c } else { ' ' }).collect();
    let line_end = first_line_end(&text[start..]).or_else(|| first_line_end(text)).unwrap_or("\n");
    let body = format!("{gap}{lines}{gap}");
    let indented = body
        .split_terminator('\n')
        .skip(1)
        .map(|line| format!("{line_end}{}", format!("{indent}{line}").trim_end()));
    Ok(indented.collect::<String>() + line_end + &indent)
}

/// Whether all that stands `before` on the line is a footnote's label.
fn starts_footnote(before: &str) -> bool {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim();
    line.starts_with("[^") && line.ends_with("]:")
}

fn first_line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\n', '\r'])?..];
    ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end))
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).filter(|digits| {
        (1..10).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit())
    });
    matches!(word, "-" | "*" | "+") || number.is_some()
}
