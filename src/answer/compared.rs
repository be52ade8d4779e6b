//! A workbook's rolls side by side.

use num_rational::BigRational;

use super::{Answer, Extras, Job, Outcome, Run, Uncounted};
use crate::dist::Dist;
use crate::error::Result;
use crate::workbook::Case;

/// More lines than this on one chart cannot be told apart.
pub(crate) const MOST_COMPARED: usize = 8;
/// A roll whose fractions take longer than this to write is too large to be worth working out twice.
const MOST_SECONDS: f64 = 0.1;

pub(crate) struct Compared {
    /// That of its job.
    pub index: usize,
    pub title: String,
    pub total: Dist,
    /// The chance that it is higher than each of the rolls, and than another roll of itself.
    pub beats: Vec<BigRational>,
}

/// Whether it is dice that give a number, and not yes or no.
pub(crate) fn is_comparable(job: &Job) -> bool {
    matches!(job.case, Case::Dice(dice) if !dice.is_question())
}

/// The first few rolls among the `jobs`, or none unless there are two that have answers.
pub(crate) fn compared(run: Run, jobs: &[Job]) -> Result<Vec<Compared>> {
    let is_small = |job: &&Job| match job.case {
        Case::Dice(dice) => {
            dice.size(&run.workbook.limits).is_ok_and(|size| size.cost_of_printing().seconds() < MOST_SECONDS)
        }
        _ => false,
    };
    let jobs: Vec<_> =
        jobs.iter().filter(|job| is_comparable(job)).filter(is_small).take(MOST_COMPARED).copied().collect();
    if jobs.len() < 2 {
        return Ok(Vec::new());
    }
    let rolled = |job: &Job, answer: Result<Answer>| match answer.ok()?.outcome {
        Outcome::Roll(roll) => Some((job.index, job.case.title(), roll.total)),
        _ => None,
    };
    let uncounted = Run { monitor: &Uncounted(run.monitor), ..run };
    let rolls: Vec<_> = uncounted.each(&jobs, |_| Extras::default(), rolled)?.into_iter().flatten().collect();
    let compare = |(index, title, total): &(usize, String, Dist)| Compared {
        index: *index,
        title: title.clone(),
        total: total.clone(),
        beats: rolls.iter().map(|(.., other)| total.beats(other)).collect(),
    };
    Ok(if rolls.len() < 2 { Vec::new() } else { rolls.iter().map(compare).collect() })
}
