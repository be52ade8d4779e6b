//! What goes between a pair of markers.

use num_rational::BigRational;

use super::request::{Request, View};
use crate::answer::{Extras, Outcome, Run};
use crate::error::{Error, Result};
use crate::notation::figure::{Figures, amount, percent};
use crate::notation::joined;
use crate::report::answers::{Depth, detail};
use crate::report::digest::Digest;
use crate::report::formats::{file_stem, fragment, inline, inline_with_links};
use crate::report::sheet::sheet;
use crate::report::view::{Chart, NoteKind, Plot};
use crate::report::{Format, Style, chart};
use crate::workbook::{Question, Shape};

pub(super) enum Content {
    Text(String),
    /// Lines of their own.
    Block(String),
    Image {
        file: String,
        chart: Chart,
    },
}

/// For the question at this `place` in the workbook. `document` is the stem of the document's name.
pub(super) fn content(run: Run, place: usize, request: &Request, document: &str) -> Result<Content> {
    let (question, questions) = (&run.workbook.questions[place], place..place + 1);
    let credits = credits(question);
    if request.view == View::Credit {
        return Ok(Content::Text(inline_with_links(&credits.join(". "))));
    }
    if request.view == View::Table {
        let style = Style { exact: request.exact, ..Style::new(Format::Markdown) };
        let (mut sheet, failure) = sheet(run, &style, questions)?;
        failure.map_or(Ok(()), Err)?;
        // Warnings are about the whole document, and would make each table depend on every marker.
        sheet.notes.retain(|notes| notes.kind != NoteKind::Input);
        return fragment(sheet).map(|lines| Content::Block(lines.trim().into()));
    }
    if let (View::Chart, Shape::Sweep(..)) = (&request.view, &question.shape) {
        let (sheet, failure) = sheet(run, &Style::new(Format::Markdown), questions)?;
        failure.map_or(Ok(()), Err)?;
        return image(
            question.line.text().trim(),
            sheet.sweeps.first().map(|sweep| &sweep.plot),
            &credits,
            document,
        );
    }
    let Shape::Single(case) = &question.shape else {
        return Err(Error::invalid("this is many matchups, and the view is for one")
            .help("use `| table`, or name one unit on each side"));
    };
    let job = &run.workbook.jobs(questions)[0];
    let answer = run.alone(job, Extras::default(), |answer| answer)??;
    match request.view {
        View::Chart => {
            let is_whole = matches!(answer.outcome, Outcome::Plan(_) | Outcome::Ranking(_));
            let depth = if is_whole { Depth::Page } else { Depth::Screen };
            image(
                &case.title(),
                detail(&answer, depth, Figures { exact: false }).plots.first(),
                &credits,
                document,
            )
        }
        View::Summary if !request.exact || answer.outcome.advice().is_some() => {
            Ok(Content::Text(inline(&Digest::of(job, Ok(answer)).sentence())))
        }
        _ => figure(request, &answer.outcome).map(|text| Content::Text(inline(&text))),
    }
}

/// A figure has no room for the credit of its source, so the last figure from each source is followed by that.
/// None is if a marker of the document shows it already.
pub(super) fn credits_after_figures(questions: &[Question], requests: &[Request]) -> Vec<String> {
    let shows_it = |(_, request): &(_, &Request)| matches!(request.view, View::Table | View::Credit);
    let mut shown: Vec<_> =
        questions.iter().zip(requests).filter(shows_it).flat_map(|(it, _)| credits(it)).collect();
    let mut after = vec![String::new(); requests.len()];
    for place in (0..requests.len()).rev().filter(|&place| requests[place].view != View::Chart) {
        for credit in credits(&questions[place]) {
            if !shown.contains(&credit) {
                shown.push(credit);
                after[place] += &format!(" <sub>({})</sub>", inline_with_links(credit));
            }
        }
    }
    after
}

fn credits(question: &Question) -> Vec<&str> {
    crate::report::sheet::credits(std::slice::from_ref(question))
}

fn figure(request: &Request, outcome: &Outcome) -> Result<String> {
    let shown = |value: Option<BigRational>, show: fn(&BigRational) -> String| {
        value.map(|value| if request.exact { value.to_string() } else { show(&value) })
    };
    let (mean, chance): (fn(&_) -> _, fn(&_) -> _) = (|value| amount(value, 2), |value| percent(value, 1));
    let (slain, destroyed) = (outcome.slain(), outcome.destroyed().cloned());
    let text = match request.view {
        _ if outcome.is_of_many() => None,
        View::MeanSlain => shown(slain.map(|slain| slain.mean()), mean),
        View::Destroyed => shown(destroyed, chance),
        View::SlainAtLeast(least) => shown(slain.map(|slain| slain.at_least(least)), chance),
        View::DamageAtLeast(least) => shown(outcome.damage().map(|damage| damage.at_least(least)), chance),
        View::Summary if !matches!(outcome, Outcome::Roll(_)) => {
            let rounds = if let Outcome::Fight(fight) = outcome { fight.mean_rounds.clone() } else { None };
            let parts = [
                (Some(outcome.mean_damage()), "damage"),
                (slain.map(|slain| slain.mean()), "slain"),
                (destroyed, "to destroy"),
                (rounds, "rounds"),
            ];
            Some(joined(
                parts.into_iter().filter_map(|(value, what)| Some(format!("{} {what}", value?))),
                ", ",
            ))
        }
        _ => shown(Some(outcome.mean_damage()), mean),
    };
    let help = if matches!(outcome, Outcome::Attack(_)) {
        "give the target Wounds, as in `W2`"
    } else if outcome.is_of_many() {
        "use `summary` or `table`"
    } else {
        "use `summary`, `mean damage`, `table` or `chart`"
    };
    text.ok_or_else(|| Error::invalid("this question has no such figure").help(help))
}

/// The file's name follows the question, so that it stays the same as the document changes.
fn image(question: &str, plot: Option<&Plot>, credits: &[&str], document: &str) -> Result<Content> {
    let chart = plot
        .and_then(|plot| chart::draw(plot, credits).pop())
        .ok_or_else(|| Error::invalid("this question has nothing to chart").help("use `summary`"))?;
    let [stem, words] = [document, &question.to_lowercase()].map(|text| file_stem(text, 40));
    let file =
        format!("{stem}-{words}-{:08x}.svg", crc32fast::hash(format!("{document}{question}").as_bytes()));
    Ok(Content::Image { file, chart: Chart { alt: format!("{question}. {}", chart.alt), ..chart } })
}
