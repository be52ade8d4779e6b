//! What goes between a pair of markers.

use num_rational::BigRational;

use super::request::{Request, View};
use crate::answer::{Extras, Outcome, Run, asked};
use crate::dist::fraction;
use crate::error::{Error, Result};
use crate::import::names_a_source;
use crate::notation::figure::{Figures, amount, percent};
use crate::report::answers::{Depth, Summary, Totals};
use crate::report::formats::{file_stem, fragment, inline};
use crate::report::notes::ABOUT_THE_INPUT;
use crate::report::sheet::sheet;
use crate::report::view::{Chart, Detail, Plot};
use crate::report::{Format, Style};
use crate::workbook::{Case, Question, Shape};

pub(super) enum Content {
    Text(String),
    /// Lines of their own.
    Block(String),
    Image {
        file: String,
        chart: Chart,
    },
}

/// `document` is the stem of the document's name.
pub(super) fn content(run: Run, question: &Question, request: &Request, document: &str) -> Result<Content> {
    let questions = std::slice::from_ref(question);
    if request.view == View::Table {
        let style = Style { exact: request.exact, ..Style::new(Format::Markdown) };
        let (mut sheet, failure) = sheet(run, &style, questions)?;
        failure.map_or(Ok(()), Err)?;
        // Warnings are about the whole document, and would make each table depend on every marker.
        // Only the credit of a source stays.
        for notes in sheet.footnotes.iter_mut().filter(|notes| notes.title == ABOUT_THE_INPUT) {
            notes.items.retain(|note| names_a_source(note));
        }
        sheet.footnotes.retain(|notes| !notes.items.is_empty());
        return fragment(sheet).map(|lines| Content::Block(lines.trim().into()));
    }
    if let (View::Chart, Shape::Sweep(..)) = (&request.view, &question.shape) {
        let (sheet, failure) = sheet(run, &Style::new(Format::Markdown), questions)?;
        failure.map_or(Ok(()), Err)?;
        return image(question.line.text().trim(), sheet.sweeps.first().map(|sweep| &sweep.plot), document);
    }
    let Shape::Single(case) = &question.shape else {
        return Err(Error::invalid("this is many matchups, and the view is for one")
            .help("use `| table`, or name one unit on each side"));
    };
    let answer = run.alone(&asked(questions)[0], Extras::default(), |answer| answer)??;
    match request.view {
        View::Chart => {
            let depth = if matches!(answer.outcome, Outcome::Plan(_)) { Depth::Page } else { Depth::Screen };
            image(&case.title(), Detail::of(&answer, depth, Figures { exact: false }).plots.first(), document)
        }
        View::Summary if !request.exact || answer.outcome.advice().is_some() => {
            Ok(Content::Text(inline(&Summary::of(&answer.outcome).sentence)))
        }
        _ => figure(request, case, Totals::of(&answer.outcome)).map(|text| Content::Text(inline(&text))),
    }
}

fn figure(request: &Request, case: &Case, totals: Totals) -> Result<String> {
    let shown = |value: Option<BigRational>, show: fn(&BigRational) -> String| {
        value.map(|value| if request.exact { value.to_string() } else { show(&value) })
    };
    let (mean, chance): (fn(&_) -> _, fn(&_) -> _) = (|value| amount(value, 2), |value| percent(value, 1));
    let mean_damage = fraction(totals.mean_damage.numer().clone(), totals.mean_damage.denom().magnitude());
    let text = match request.view {
        View::MeanSlain => shown(totals.slain.map(|slain| slain.mean()), mean),
        View::Destroyed => shown(totals.destroyed, chance),
        View::SlainAtLeast(least) => shown(totals.slain.map(|slain| slain.at_least(least)), chance),
        View::DamageAtLeast(least) => shown(totals.damage.map(|damage| damage.at_least(least)), chance),
        View::Summary if !matches!(case, Case::Dice(_)) => {
            let parts = [
                (Some(mean_damage), "damage"),
                (totals.slain.map(|slain| slain.mean()), "slain"),
                (totals.destroyed, "to destroy"),
            ];
            let rounds =
                totals.more.into_iter().filter(|more| more.0 == "mean_rounds").map(|more| (more.1, "rounds"));
            Some(crate::notation::joined(
                parts
                    .into_iter()
                    .chain(rounds)
                    .filter_map(|(value, what)| Some(format!("{} {what}", value?))),
                ", ",
            ))
        }
        _ => shown(Some(mean_damage), mean),
    };
    let help = if matches!(case, Case::Attack(_)) {
        "give the target Wounds, as in `W2`"
    } else {
        "use `summary`, `mean damage`, `table` or `chart`"
    };
    text.ok_or_else(|| Error::invalid("this question has no such figure").help(help))
}

/// The file's name follows the question, so that it stays the same as the document changes.
fn image(question: &str, plot: Option<&Plot>, document: &str) -> Result<Content> {
    let chart = plot
        .and_then(|plot| plot.draw().pop())
        .ok_or_else(|| Error::invalid("this question has nothing to chart").help("use `summary`"))?;
    let [stem, words] = [document, &question.to_lowercase()].map(|text| file_stem(text, 40));
    let file =
        format!("{stem}-{words}-{:08x}.svg", crc32fast::hash(format!("{document}{question}").as_bytes()));
    Ok(Content::Image { file, chart: Chart { alt: format!("{question}. {}", chart.alt), ..chart } })
}
