//! What a sheet keeps of an answer: its exact figures, without its distributions.

use std::collections::BTreeMap;

use num_rational::BigRational;

use super::answers::{add_figures, no_answer};
use super::measure::Measure;
use super::plot::length;
use super::view::Bar;
use crate::answer::{About, Answer, CellId, Job};
use crate::error::{Error, Result};
use crate::notation::joined;

#[derive(Default)]
pub(super) struct Digest {
    pub cell: CellId,
    pub about: About,
    /// Why it has no answer, and so no figures.
    pub failure: Option<Error>,
    /// The `id` of its detail, if the sheet has one.
    pub link: Option<String>,
    pub advice: Option<String>,
    pub values: BTreeMap<Measure, BigRational>,
    /// The measure that a chart draws and a grid shows in bold.
    pub chief: Option<Measure>,
    /// The measures that a table compares. One that has no value, such as the rounds of a fight that is
    /// never won, still has its column.
    pub columns: Vec<Measure>,
    /// The measures that are worth reading beside the chief one in a grid.
    pub asides: Vec<Measure>,
    /// Ranks it in a comparison or a sweep. Higher is better, and later figures break ties.
    pub rank: Vec<BigRational>,
    /// Likewise ranks the attackers of one target in a briefing. It is empty if nothing happens.
    pub as_attacker: Vec<BigRational>,
    /// Likewise ranks the targets of one attacker.
    pub as_target: Vec<BigRational>,
    /// From 0 for the worst for the attacker, to 4.
    pub shade: usize,
    pub target_wounds: Option<i64>,
    /// Whether an aside is left out for the limits.
    pub is_over_limit: bool,
}

impl Digest {
    pub fn of(job: &Job, answer: Result<Answer>) -> Self {
        let (about, outcome) = match answer {
            Ok(Answer { about, outcome, .. }) => (about, Ok(outcome)),
            Err(error) => (About::of(job.case), Err(error)),
        };
        let mut digest = Self { cell: job.cell, about, ..Self::default() };
        match outcome {
            Ok(outcome) => {
                digest.advice = outcome.advice().map(Into::into);
                add_figures(&outcome, &mut digest);
            }
            Err(error) => digest.failure = Some(error),
        }
        digest
    }

    pub fn add_column(&mut self, measure: Measure, value: impl Into<Option<BigRational>>) {
        self.columns.push(measure);
        self.values.extend(value.into().map(|value| (measure, value)));
    }

    pub fn add_aside(&mut self, measure: Measure, value: BigRational) {
        self.asides.push(measure);
        self.values.insert(measure, value);
    }

    pub fn get(&self, measure: Measure) -> Option<&BigRational> {
        self.values.get(&measure)
    }

    pub fn chief(&self) -> Option<(Measure, &BigRational)> {
        Some((self.chief?, self.get(self.chief?)?))
    }

    pub fn asides(&self) -> impl Iterator<Item = (Measure, &BigRational)> {
        self.asides.iter().map(|&measure| (measure, &self.values[&measure]))
    }

    /// Whether the attacker does enough for a grid to show.
    pub fn has_effect(&self) -> bool {
        !self.as_attacker.is_empty()
    }

    pub fn in_column(&self, measure: Measure) -> String {
        if self.columns.contains(&measure) { measure.in_column(self.get(measure)) } else { "–".into() }
    }

    /// Its chief figure, with the length not yet scaled to the chart.
    pub fn bar(&self, label: String) -> Bar {
        let text = self.chief.map_or("–".into(), |chief| self.in_column(chief));
        Bar { label, text, length: self.chief().map_or(0.0, |(_, value)| length(value).max(0.0)) }
    }

    pub fn has_same_figures(&self, other: &Self) -> bool {
        (&self.values, &self.as_target, self.is_over_limit)
            == (&other.values, &other.as_target, other.is_over_limit)
    }

    pub fn sentence(&self) -> String {
        let part = |&measure: &Measure| measure.in_sentence(self.get(measure)?);
        match (&self.failure, &self.advice, self.chief) {
            (Some(error), ..) => no_answer(error),
            (_, Some(advice), _) => advice.clone(),
            (.., Some(chief)) if self.get(chief).is_none() => chief.in_column(None),
            _ => joined(self.columns.iter().filter_map(part), ", "),
        }
    }
}

/// The columns of a table that has a row for each of the `digests`: every measure that any of them compares.
pub(super) fn columns<'a>(digests: impl IntoIterator<Item = &'a Digest>) -> Vec<Measure> {
    let mut all = Vec::new();
    for digest in digests {
        let mut next = 0;
        for measure in &digest.columns {
            match all.iter().position(|known| known == measure) {
                Some(at) => next = at,
                None => all.insert(next, *measure),
            }
            next += 1;
        }
    }
    all
}
