//! HTML and Markdown pages, from the built-in templates or a user's own.

use std::io;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value};
use serde::Serialize;

use super::escape::{self, file_stem};
use crate::error::{Error, Result, Source, printable};
use crate::parallel::in_parallel;
use crate::report::view::{Plot, Sheet};
use crate::report::{ChartFile, Format, Report, Style, Template, chart};

/// A name and its text.
type Named<'a> = (&'a str, &'a str);

const HTML: Named = ("oddsmith/sheet.html", include_str!("../../../templates/sheet.html"));
const MARKDOWN: Named = ("oddsmith/sheet.md", include_str!("../../../templates/sheet.md"));
const FRAGMENT: Named = ("oddsmith/embed.md", include_str!("../../../templates/embed.md"));
const INCLUDED: [Named; 5] = [
    ("oddsmith.css", include_str!("../../../templates/sheet.css")),
    ("oddsmith/section.css", include_str!("../../../templates/section.css")),
    ("oddsmith/section.html", include_str!("../../../templates/section.html")),
    ("oddsmith/parts.html", include_str!("../../../templates/parts.html")),
    ("oddsmith/parts.md", include_str!("../../../templates/parts.md")),
];

/// Steps enough for a template to lay out the largest sheet, and too few to run for minutes.
const FUEL: u64 = 200_000_000;

const MOST_MEGABYTES: usize = 500;

/// What a template has printed. It takes no more than [`MOST_MEGABYTES`].
struct Printed(Vec<u8>);

impl io::Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_MEGABYTES << 20 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whatever a template prints is escaped for `format`, unless it is marked `safe` or
/// an `autoescape` block says otherwise.
fn environment(format: Format) -> Result<Environment<'static>, minijinja::Error> {
    let for_format = match format {
        Format::Html => escape::html,
        Format::Markdown => escape::markdown,
        _ => printable,
    };
    let mut environment = Environment::new();
    environment.set_syntax(
        SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?,
    );
    // Only a custom mode sends `|e`, `join` and the like through the formatter.
    environment.set_auto_escape_callback(|_| AutoEscape::Custom("oddsmith".into()));
    environment.set_formatter(move |output, state, value| {
        let escape = match state.auto_escape() {
            AutoEscape::None => printable,
            AutoEscape::Html => escape::html,
            _ => for_format,
        };
        let text = if value.is_none() { String::new() } else { value.to_string() };
        Ok(output.write_str(&if value.is_safe() {
            text
        } else {
            text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
        })?)
    });
    environment.add_filter("with_links", move |text: &str| match format {
        Format::Html | Format::Markdown => {
            Value::from_safe_string(escape::with_links(text, format == Format::Html))
        }
        _ => Value::from(text),
    });
    environment.set_loader(|name| {
        Ok(INCLUDED.iter().find(|template| template.0 == name).map(|template| String::from(template.1)))
    });
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_debug(true);
    Ok(environment)
}

fn render(format: Format, template: Named, context: impl Serialize, fuel: Option<u64>) -> Result<String> {
    let rendered = environment(format).and_then(|mut environment| {
        environment.set_fuel(fuel);
        let (template, mut printed) =
            (environment.template_from_named_str(template.0, template.1)?, Printed(Vec::new()));
        template.render_captured_to(Value::from(Serde(context)), &mut printed)?;
        Ok(String::from_utf8(printed.0).expect("a template prints text"))
    });
    rendered.map_err(|cause| {
        let source = Source::span(Some(template.0), template.1);
        let place = cause
            .range()
            .filter(|_| cause.name() == Some(template.0))
            .and_then(|range| source.text().get(range));
        let error = match cause.kind() {
            minijinja::ErrorKind::OutOfFuel => Error::invalid(format!(
                "over the limit: the template takes more than {} steps",
                crate::error::grouped(FUEL)
            )),
            minijinja::ErrorKind::WriteFailure => {
                Error::invalid(format!("over the limit: the template prints more than {MOST_MEGABYTES} MB"))
            }
            kind => Error::invalid(format!(
                "the template cannot be used: {}",
                cause.detail().map_or_else(|| kind.to_string(), Into::into)
            )),
        };
        error.at(&source.locate(place.unwrap_or_default()))
    })
}

fn plots(sheet: &mut Sheet) -> Vec<&mut Plot> {
    let of_comparisons =
        sheet.sweeps.iter_mut().chain(&mut sheet.comparisons).map(|comparison| &mut comparison.plot);
    of_comparisons.chain(sheet.details.iter_mut().flat_map(|detail| &mut detail.plots)).collect()
}

pub(in crate::report) fn page(mut sheet: Sheet, style: &Style) -> Result<Report> {
    let mut charts = Vec::new();
    let are_files = style.format == Format::Markdown;
    let credits = if are_files { sheet.credits.clone() } else { Vec::new() };
    let credits: Vec<_> = credits.iter().map(String::as_str).collect();
    let mut plots = plots(&mut sheet);
    let drawn = in_parallel(&plots, |plot| chart::draw(plot, &credits));
    for (plot, drawn) in plots.iter_mut().zip(drawn) {
        plot.charts = drawn;
        let Some(prefix) = style.chart_prefix.as_ref().filter(|_| are_files) else {
            continue;
        };
        for chart in &mut plot.charts {
            let name = format!("{}-chart-{}.svg", file_stem(prefix, usize::MAX), charts.len() + 1);
            charts.push(ChartFile { name: chart.file.insert(name).clone(), svg: chart.svg.clone() });
        }
    }
    let text = match &style.template {
        Some(Template { name, text }) => render(style.format, (name, text), sheet, Some(FUEL)),
        None => render(style.format, if style.format == Format::Html { HTML } else { MARKDOWN }, sheet, None),
    }?;
    charts.retain(|chart| style.template.is_none() || text.contains(&chart.name));
    Ok(Report { charts, ..Report::of(text) })
}

/// A sheet's tables alone, to stand inside a Markdown document.
pub(in crate::report) fn fragment(sheet: Sheet) -> Result<String> {
    render(Format::Markdown, FRAGMENT, sheet, None)
}
