//! How the answer to a dice expression is shown.

use std::borrow::Cow;

use super::{Depth, Summary, Totals};
use crate::answer::Roll;
use crate::notation::figure::{Figures, amount, percent};
use crate::report::plot::length;
use crate::report::view::{Bar, Detail, Plot, fact};

pub(super) fn totals(roll: &Roll) -> Totals<'_> {
    Totals {
        mean_damage: roll.total.mean(),
        damage: Some(Cow::Borrowed(&roll.total)),
        destroyed: roll.chance.clone(),
        ..Totals::default()
    }
}

pub(super) fn summary(roll: &Roll) -> Summary {
    let (label, figure) =
        roll.chance.clone().map_or(("Mean", roll.total.mean()), |chance| ("Chance", chance));
    let text = if roll.chance.is_some() { percent(&figure, 1) } else { amount(&figure, 2) };
    Summary {
        sentence: if roll.chance.is_some() { text.clone() } else { format!("{text} on average") },
        facts: vec![fact(label, &text)],
        bar: Bar { label: label.into(), text, length: length(&figure) },
        score: vec![figure],
        ..Summary::default()
    }
}

pub(super) fn detail(roll: &Roll, depth: Depth, figures: Figures) -> Detail {
    let total = &roll.total;
    if let Some(chance) = &roll.chance {
        return Detail { facts: vec![fact("Chance", figures.chance(chance))], ..Detail::default() };
    }
    let facts = vec![
        fact("Mean", figures.amount(&total.mean())),
        fact("Median", total.median().to_string()),
        fact("Range", format!("{} to {}", total.min(), total.max())),
    ];
    // Even one screen has room for every face of a D20.
    let plot = Plot::histogram("Total", total, depth.rows(figures).max(20), figures);
    Detail { facts, plots: vec![plot], ..Detail::default() }
}
