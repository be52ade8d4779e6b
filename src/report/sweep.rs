//! A sweep, as one table and one chart.

use num_rational::BigRational;

use super::entry::Entry;
use super::view::{Bar, Comparison, Layout, Plot, Series, Table};
use crate::notation::{Axes, joined};

const BEST: &str = "★";

fn rank(entry: &Entry) -> &[BigRational] {
    entry.summary.merits.first().map_or(&entry.summary.score, |merit| &merit.rank)
}

/// Those that do best, unless all do the same.
fn best<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Option<&'a [BigRational]> {
    let ranks = entries.map(rank);
    ranks.clone().max().filter(|most| ranks.min() != Some(most))
}

fn marked(text: &str, entry: &Entry, best: Option<&[BigRational]>) -> String {
    if best == Some(rank(entry)) { format!("{text} {BEST}") } else { text.into() }
}

fn bar(label: &str, entry: &Entry) -> Bar {
    let text = if entry.failure.is_some() { "–" } else { &entry.summary.bar.text };
    Bar { label: label.into(), text: text.into(), length: entry.summary.bar.length.max(0.0) }
}

/// The last braces go across, unless they are the only ones, and every combination of the others down.
pub(super) fn sweep(title: &str, axes: &Axes, entries: &[Entry]) -> Comparison {
    let answered =
        &entries.iter().max_by_key(|entry| entry.summary.facts.len()).unwrap_or(&entries[0]).summary;
    let (down, across) = axes.split_at((axes.len() - 1).max(1));
    let labels = down.iter().fold(vec![Vec::new()], |rows, choices| {
        rows.iter().flat_map(|row| choices.iter().map(|choice| [&row[..], &[choice]].concat())).collect()
    });
    let labels: Vec<_> = labels.into_iter().map(|choices| joined(choices, ", ")).collect();
    let measure = &answered.bar.label;
    let (columns, rows, series, layout) = match across {
        [choices] => {
            let (rows, series) = grid(&labels, choices, entries);
            (choices.clone(), rows, series, Layout::Shaded(measure.clone()))
        }
        _ => {
            let columns: Vec<_> = answered.facts.iter().map(|fact| fact.label.clone()).collect();
            let bars = labels.iter().zip(entries).map(|(label, entry)| bar(label, entry)).collect();
            let series = vec![Series { title: measure.clone(), bars }.stretched()];
            let rows = list(&labels, &columns, entries);
            (columns, rows, series, Layout::Sideways)
        }
    };
    let corner = if across.is_empty() { "Choice".into() } else { legend(&entries[0], measure) };
    Comparison {
        table: Table { title: title.into(), columns: [vec![corner], columns].concat(), rows },
        plot: Plot { table: Table::default(), charts: Vec::new(), series, layout },
    }
}

/// What the mark means.
pub(super) fn note(entries: &[Entry]) -> String {
    let by = entries.iter().find_map(|entry| entry.summary.merits.first());
    let by = by.map_or(String::new(), |merit| format!(", {}", merit.title.to_lowercase()));
    let then = if entries.iter().any(has_chance) { " (from 1%), and then by mean damage" } else { "" };
    format!("{BEST} marks the best choice in each column of a sweep{by}{then}.")
}

fn has_chance(entry: &Entry) -> bool {
    entry.summary.facts.iter().any(|fact| fact.label == "Destroyed")
}

fn legend(first: &Entry, measure: &str) -> String {
    if has_chance(first) { format!("{measure} (destroyed)") } else { measure.into() }
}

fn list(labels: &[String], columns: &[String], entries: &[Entry]) -> Vec<Vec<String>> {
    let best = best(entries.iter());
    let row = |(label, entry): (&String, &Entry)| {
        let figure = |column: &String| {
            let fact = entry.summary.facts.iter().find(|fact| fact.label == *column);
            fact.map_or("–".into(), |fact| fact.value.clone())
        };
        [marked(label, entry, best)].into_iter().chain(columns.iter().map(figure)).collect()
    };
    labels.iter().zip(entries).map(row).collect()
}

fn grid(labels: &[String], choices: &[String], entries: &[Entry]) -> (Vec<Vec<String>>, Vec<Series>) {
    let bests: Vec<_> =
        (0..choices.len()).map(|at| best(entries[at..].iter().step_by(choices.len()))).collect();
    let longest = entries.iter().map(|entry| entry.summary.bar.length).fold(f64::MIN_POSITIVE, f64::max);
    let both = |(label, row): (&String, &[Entry])| {
        let (mut cells, mut bars) = (vec![label.clone()], Vec::new());
        for ((entry, choice), &best) in row.iter().zip(choices).zip(&bests) {
            let Bar { label, text, length } = bar(choice, entry);
            let chance =
                if has_chance(entry) { format!(" ({})", entry.summary.cell.headline) } else { String::new() };
            cells.push(marked(&format!("{text}{chance}"), entry, best));
            bars.push(Bar { label, text: marked(&text, entry, best), length: length / longest });
        }
        (cells, Series { title: label.clone(), bars })
    };
    labels.iter().zip(entries.chunks(choices.len())).map(both).unzip()
}
