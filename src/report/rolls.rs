//! Rolls on one chart, as "exactly" and "at least", with the chance that one beats another.

use num_rational::BigRational;

use super::plot::{length, rows_of, span_label, stretch};
use super::view::{Bar, Comparison, Layout, Plot, Series, Table};
use crate::answer::Compared;
use crate::dist::{Dist, difference};
use crate::notation::figure::{Figures, percent, ratio};

const MOST_ROWS: usize = 25;
/// A longer one would crowd a table's heading, so the rolls get letters.
const LONGEST_TITLE: usize = 14;

/// With whether they have a row for each outcome but the least likely, so that no roll needs charts of its own.
pub(super) fn roll_comparisons(rolls: &[Compared], figures: Figures) -> (Vec<Comparison>, bool) {
    let Some(all) = Dist::mixture(rolls.iter().map(|roll| (1, roll.total.clone()))) else {
        return (Vec::new(), false);
    };
    let mut spans = rows_of(&all, MOST_ROWS, figures);
    let is_by_outcome = spans.iter().skip(1).rev().skip(1).all(|(low, high)| low == high);
    if is_by_outcome && spans.len() > 2 {
        part_tails(&mut spans);
    }
    let has_letters = rolls.iter().any(|roll| roll.title.chars().count() > LONGEST_TITLE);
    let (mut headings, mut titles) = (Vec::new(), Vec::new());
    for (roll, letter) in rolls.iter().zip('A'..) {
        headings.push(if has_letters { letter.to_string() } else { roll.title.clone() });
        titles.push(if has_letters { format!("{letter}: {}", roll.title) } else { roll.title.clone() });
    }
    let from_each = |roll: &Compared| {
        Vec::from_iter(spans.iter().map(|span| roll.total.at_least(span.0)).chain([ratio(0, 1)]))
    };
    let at_least: Vec<_> = rolls.iter().map(from_each).collect();
    let steps = |chances: &Vec<_>| chances.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
    let exactly: Vec<_> = at_least.iter().map(steps).collect();

    let lines = |title: &str, labels: Vec<String>, chances: &[Vec<BigRational>]| {
        let mut series = series(&titles, &labels, chances);
        stretch(series.iter_mut().flat_map(|series| &mut series.bars));
        let row = |at: usize| {
            [labels[at].clone()]
                .into_iter()
                .chain(chances.iter().map(|own| shown(&own[at], figures)))
                .collect()
        };
        let table = table(title, "Total", &headings, (0..labels.len()).map(row).collect());
        Comparison { table, plot: Plot::new(series, Layout::Lines(title.into())) }
    };
    let beats: Vec<_> = rolls.iter().map(|roll| roll.beats.clone()).collect();
    let row = |(title, own): (&String, &Vec<_>)| {
        [title.clone()].into_iter().chain(own.iter().map(|it| shown(it, figures))).collect()
    };
    let title = "Chance that a row’s roll is higher than a column’s";
    let comparisons = vec![
        Comparison {
            table: table(title, "Roll", &headings, titles.iter().zip(&beats).map(row).collect()),
            plot: Plot::new(Vec::new(), Layout::Upright),
        },
        lines("Exactly", spans.iter().map(span_label).collect(), &exactly),
        lines("At least", spans.iter().map(|span| span.0.to_string()).collect(), &at_least),
    ];
    (comparisons, is_by_outcome)
}

/// A tail that shared its row with a likelier outcome would bend the line upwards.
fn part_tails(spans: &mut Vec<(i64, i64)>) {
    if let Some((low, high)) = spans.pop_if(|(low, high)| low < high) {
        spans.extend([(low, low), (low + 1, high)]);
    }
    if let (low, high) = spans[0]
        && low < high
    {
        spans.splice(..1, [(low, high - 1), (high, high)]);
    }
}

fn shown(chance: &BigRational, figures: Figures) -> String {
    if figures.exact { figures.chance(chance) } else { percent(chance, 1) }
}

fn table(title: &str, corner: &str, headings: &[String], rows: Vec<Vec<String>>) -> Table {
    Table { columns: [&[corner.into()], headings].concat(), ..Table::new(title, &[], rows) }
}

fn series(titles: &[String], labels: &[String], chances: &[Vec<BigRational>]) -> Vec<Series> {
    let bar = |(label, chance): (&String, &BigRational)| Bar {
        label: label.clone(),
        text: percent(chance, 1),
        length: length(chance),
    };
    let of_roll = |(title, own): (&String, &Vec<_>)| Series {
        title: title.clone(),
        bars: labels.iter().zip(own).map(bar).collect(),
    };
    titles.iter().zip(chances).map(of_roll).collect()
}
