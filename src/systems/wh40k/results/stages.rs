//! The count at each stage of the sequence, as though the first model never ran out.

use num_rational::BigRational;
use num_traits::Zero;

use crate::dist::{Dist, Poly, difference, fraction, sum, to_big};
use crate::error::{Budget, Result};
use crate::systems::wh40k::engine::{Measure, Order, Queue};
use crate::systems::wh40k::setup::batch::Batch;
use crate::systems::wh40k::setup::matchup::Setup;
use crate::systems::wh40k::{RollNeeded, Stage};

/// The rolls that a batch needs: the lowest and highest, which differ only if its Strength is rolled.
#[derive(Clone, Copy)]
pub(crate) struct RollsNeeded {
    pub hit: Option<(i64, i64)>,
    pub wound: Option<(i64, i64)>,
    pub save: Option<RollNeeded>,
    pub feel_no_pain: Option<RollNeeded>,
}

pub(crate) fn needs(setup: &Setup, batch: &Batch) -> RollsNeeded {
    let cases = batch.cases(Queue::new(&setup.target, Order::Endless).toughness(0));
    let range = |rolls: Vec<i64>| rolls.iter().copied().min().zip(rolls.iter().copied().max());
    let hits = cases.iter().filter_map(|case| batch.attack.get(case.comparison).hit.as_ref());
    let ordinary = &batch.attack.get(cases[0].comparison).wounds[0];
    let blow = &ordinary.against[setup.target.first_group(ordinary.precision)];
    RollsNeeded {
        hit: range(hits.map(|hit| hit.check.success).collect()),
        wound: range(cases.iter().filter_map(|case| Some(case.wound?.success)).collect()),
        save: blow.save.needed,
        feel_no_pain: blow.harm.feel_no_pain,
    }
}

/// The count over all batches but plain mortal wounds.
pub(crate) fn stage(setup: &Setup, stage: Stage, budget: &Budget) -> Result<Dist> {
    Ok(Dist(setup.engine(Measure::Count(stage), budget).run(&setup.activations)?.0))
}

/// The mean over the batches that are `counted`.
pub(crate) fn stage_mean(
    setup: &Setup,
    stage: Stage,
    counted: impl Fn(&Batch) -> bool,
    budget: &Budget,
) -> Result<BigRational> {
    let (_, traces) = setup.engine(Measure::Mean(stage), budget).run(&setup.activations)?;
    let mean = |state: &Poly| fraction(to_big(state.weight(1)), state.denominator());
    let mut total = BigRational::zero();
    for (activation, traces) in setup.activations.iter().zip(traces) {
        for (batch, states) in activation.batches(0).iter().zip(traces[0].states.windows(2)) {
            if counted(batch) {
                total = sum(&total, &difference(&mean(&states[1]), &mean(&states[0])));
            }
        }
    }
    Ok(total)
}
