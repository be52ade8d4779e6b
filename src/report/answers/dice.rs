//! How the answer to a dice expression is shown.

use std::borrow::Cow;

use super::{Depth, Summary, Totals};
use crate::answer::Roll;
use crate::notation::figure::{Figures, amount, percent};
use crate::report::view::{Detail, Plot, fact};

pub(super) fn totals(roll: &Roll) -> Totals<'_> {
    Totals {
        mean_damage: roll.total.mean(),
        damage: Some(Cow::Borrowed(&roll.total)),
        destroyed: roll.chance.clone(),
        ..Totals::default()
    }
}

pub(super) fn summary(roll: &Roll) -> Summary {
    let sentence = match &roll.chance {
        Some(chance) => percent(chance, 1),
        None => format!("{} on average", amount(&roll.total.mean(), 2)),
    };
    Summary { sentence, ..Summary::default() }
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
