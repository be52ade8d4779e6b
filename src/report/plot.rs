//! Distributions and other runs of numbers, cut down to as many bars as can be read.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::view::{Bar, Layout, Plot, Series, Table};
use crate::dist::{Dist, difference};
use crate::notation::figure::{Figures, percent, ratio};

pub(super) fn length(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(0.0)
}

/// Scales some bars so that the longest has the full length.
pub(super) fn stretch<'a>(bars: impl IntoIterator<Item = &'a mut Bar>) {
    let bars = Vec::from_iter(bars);
    let longest = bars.iter().map(|bar| bar.length).fold(f64::MIN_POSITIVE, f64::max);
    bars.into_iter().for_each(|bar| bar.length /= longest);
}

impl Series {
    pub fn stretched(title: &str, mut bars: Vec<Bar>) -> Self {
        stretch(&mut bars);
        Self { title: title.into(), bars }
    }
}

/// A row for each label, and a series for each column of chances.
fn of_chances(
    axis: &str,
    labels: &[String],
    columns: &[(&str, String, Vec<BigRational>)],
    figures: Figures,
) -> Plot {
    let row = |(index, label): (usize, &String)| {
        [label.clone()]
            .into_iter()
            .chain(columns.iter().map(|column| figures.chance(&column.2[index])))
            .collect()
    };
    let headers: Vec<_> = [axis].into_iter().chain(columns.iter().map(|column| column.0)).collect();
    let bar = |(label, chance): (&String, &BigRational)| Bar {
        label: label.clone(),
        text: percent(chance, 0),
        length: length(chance),
    };
    let series = columns.iter().map(|(_, title, chances)| Series {
        title: title.clone(),
        bars: labels.iter().zip(chances).map(bar).collect(),
    });
    Plot {
        table: Table::new("", &headers, labels.iter().enumerate().map(row).collect()),
        charts: Vec::new(),
        series: series.collect(),
        layout: Layout::Upright,
    }
}

impl Plot {
    /// One whose numbers are in a table elsewhere.
    pub fn new(series: Vec<Series>, layout: Layout) -> Self {
        Self { table: Table::default(), charts: Vec::new(), series, layout }
    }

    /// "Exactly" and "at least", in about `most` rows at most.
    pub fn histogram(axis: &str, dist: &Dist, most: usize, figures: Figures) -> Self {
        let spans = rows_of(dist, most, figures);
        let at_least: Vec<_> = spans.iter().map(|span| dist.at_least(span.0)).chain([ratio(0, 1)]).collect();
        let exactly = at_least.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
        let columns = [
            ("Exactly", format!("{axis}: exactly"), exactly),
            ("At least", format!("{axis}: at least"), at_least),
        ];
        let mut plot = of_chances(axis, &spans.iter().map(span_label).collect::<Vec<_>>(), &columns, figures);
        stretch(&mut plot.series[0].bars);
        plot.series[1].bars.iter_mut().zip(&spans).for_each(|(bar, span)| bar.label = span.0.to_string());
        plot
    }

    /// Chances from step 1 on, with evenly spaced steps left out if there are more than `most`.
    pub fn by_step(
        axis: &str,
        [column, title]: [&str; 2],
        chances: &[BigRational],
        most: usize,
        figures: Figures,
    ) -> Self {
        let first = chances
            .iter()
            .position(|chance| chance.numer().bits() > 0)
            .filter(|_| chances.len() > most)
            .unwrap_or(0);
        let stride = (chances.len() - first).div_ceil(most).max(1);
        let mut steps: Vec<_> = (first..chances.len()).rev().step_by(stride).collect();
        steps.reverse();
        let labels: Vec<_> = steps.iter().map(|step| (step + 1).to_string()).collect();
        of_chances(
            axis,
            &labels,
            &[(column, title.into(), steps.iter().map(|&step| chances[step].clone()).collect())],
            figures,
        )
    }
}

pub(super) fn span_label(&(low, high): &(i64, i64)) -> String {
    match low {
        _ if low == high => low.to_string(),
        ..0 => format!("{low} to {high}"),
        _ => format!("{low}–{high}"),
    }
}

/// The first and last outcome of each row. Thin tails join the rows at the ends.
pub(super) fn rows_of(dist: &Dist, most: usize, figures: Figures) -> Vec<(i64, i64)> {
    let bulk = |tail: i64| (dist.quantile(&ratio(1, tail)), dist.quantile(&ratio(tail - 1, tail)));
    let rows = |(low, high): (i64, i64), width: i64| {
        let row = |outcome: i64| outcome.clamp(low, high).div_euclid(width);
        dist.outcomes()
            .chunk_by(|&a, &b| row(a) == row(b))
            .map(|run| (run[0], run[run.len() - 1]))
            .collect::<Vec<_>>()
    };
    let (whole, wide, narrow) = ((dist.min(), dist.max()), bulk(2_000), bulk(100));
    let widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let first = (figures.exact || dist.outcomes().len() < 7).then_some((whole, 1));
    let tries = first.into_iter().chain(widths.flat_map(|width| [(wide, width), (narrow, width)]));
    tries
        .map(|(bulk, width)| rows(bulk, width))
        .find(|rows| rows.len() <= most)
        .unwrap_or_else(|| vec![whole])
}
