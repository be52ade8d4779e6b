//! How the answer to a dice expression is shown.

use super::Depth;
use crate::answer::Roll;
use crate::notation::figure::Figures;
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::view::{Detail, Plot, fact};

pub(super) fn add_figures(roll: &Roll, digest: &mut Digest) {
    let (measure, value) = match &roll.chance {
        Some(chance) => (Measure::Chance, chance.clone()),
        None => (Measure::Mean, roll.total.mean()),
    };
    (digest.chief, digest.rank) = (Some(measure), vec![value.clone()]);
    digest.add_column(measure, value);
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
