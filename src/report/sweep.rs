//! A sweep, as one table and one chart.

use num_rational::BigRational;

use super::digest::{Digest, columns};
use super::measure::Measure;
use super::plot::stretch;
use super::view::{Comparison, Layout, Plot, Series, Table};
use crate::notation::figure::percent;
use crate::notation::{Axes, joined};

const BEST: &str = "★";

/// The rank of those that do best, unless all do the same.
fn best<'a>(digests: impl Iterator<Item = &'a Digest> + Clone) -> Option<&'a [BigRational]> {
    let ranks = digests.map(|digest| &digest.rank[..]);
    ranks.clone().max().filter(|most| ranks.min() != Some(most))
}

fn marked(text: &str, digest: &Digest, best: Option<&[BigRational]>) -> String {
    if best == Some(&digest.rank) { format!("{text} {BEST}") } else { text.into() }
}

fn chief(digests: &[Digest]) -> Option<Measure> {
    digests.iter().find_map(|digest| digest.chief)
}

fn has_chance(digests: &[Digest]) -> bool {
    digests.iter().any(|digest| digest.get(Measure::Destroyed).is_some())
}

/// The last braces go across, unless they are the only ones, and every combination of the others down.
pub(super) fn sweep(title: &str, axes: &Axes, digests: &[Digest]) -> Comparison {
    let (down, across) = axes.split_at((axes.len() - 1).max(1));
    let labels = down.iter().fold(vec![Vec::new()], |rows, choices| {
        rows.iter().flat_map(|row| choices.iter().map(|choice| [&row[..], &[choice]].concat())).collect()
    });
    let labels: Vec<_> = labels.into_iter().map(|choices| joined(choices, ", ")).collect();
    let measure = chief(digests).map_or("", Measure::chart_title);
    match across {
        [choices] => grid(title, measure, &labels, choices, digests),
        _ => list(title, measure, &labels, digests),
    }
}

/// What the mark means.
pub(super) fn note(digests: &[Digest]) -> String {
    let by = chief(digests).and_then(Measure::ranking).map_or(String::new(), |by| format!(", {by}"));
    let then = if has_chance(digests) { " (from 1%), and then by mean damage" } else { "" };
    format!("{BEST} marks the best choice in each column of a sweep{by}{then}.")
}

fn list(title: &str, measure: &str, labels: &[String], digests: &[Digest]) -> Comparison {
    let (best, measures) = (best(digests.iter()), columns(digests));
    let is_decision = chief(digests).and_then(Measure::ranking).is_none();
    let has_advice = is_decision && digests.iter().any(|digest| digest.advice.is_some());
    let (mut rows, mut bars) = (Vec::new(), Vec::new());
    for (label, digest) in labels.iter().zip(digests) {
        let mut row = vec![marked(label, digest, best)];
        row.extend(measures.iter().map(|&measure| digest.in_column(measure)));
        if has_advice {
            row.push(digest.advice.clone().unwrap_or("–".into()));
        }
        rows.push(row);
        bars.push(digest.bar(label.clone()));
    }
    let mut headers = vec!["Choice"];
    headers.extend(measures.iter().map(|measure| measure.label()));
    headers.extend(has_advice.then_some("Advice"));
    let plot = Plot::new(vec![Series::stretched(measure, bars)], Layout::Sideways);
    Comparison { table: Table::new(title, &headers, rows), plot }
}

fn grid(title: &str, measure: &str, labels: &[String], choices: &[String], digests: &[Digest]) -> Comparison {
    let bests: Vec<_> =
        (0..choices.len()).map(|at| best(digests[at..].iter().step_by(choices.len()))).collect();
    let (mut rows, mut series) = (Vec::new(), Vec::new());
    for (label, row) in labels.iter().zip(digests.chunks(choices.len())) {
        let (mut cells, mut bars) = (vec![label.clone()], Vec::new());
        for ((digest, choice), &best) in row.iter().zip(choices).zip(&bests) {
            let mut bar = digest.bar(choice.clone());
            let chance = digest.get(Measure::Destroyed);
            let chance = chance.map_or(String::new(), |chance| format!(" ({})", percent(chance, 0)));
            cells.push(marked(&format!("{}{chance}", bar.text), digest, best));
            bar.text = marked(&bar.text, digest, best);
            bars.push(bar);
        }
        rows.push(cells);
        series.push(Series { title: label.clone(), bars });
    }
    stretch(series.iter_mut().flat_map(|row| &mut row.bars));
    let corner = if has_chance(digests) { format!("{measure} (destroyed)") } else { measure.into() };
    Comparison {
        table: Table { columns: [&[corner], choices].concat(), ..Table::new(title, &[], rows) },
        plot: Plot::new(series, Layout::Shaded(measure.into())),
    }
}
