//! What each weapon adds to the mean damage.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::Zero;

use crate::dist::{Poly, difference, product, sum};
use crate::systems::wh40k::Weapon;
use crate::systems::wh40k::engine::{Queue, Trace};
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::batch::{Batch, Line};

/// What one weapon adds to the mean damage of those before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Share<'a> {
    /// The weapon, as it attacked.
    pub weapon: &'a Weapon,
    /// Its part of the mean damage.
    pub mean_damage: BigRational,
}

/// The share of each of the activation's lines.
pub(crate) fn shares<'a>(activation: &'a Activation, traces: &[Trace], queue: &Queue) -> Vec<Share<'a>> {
    // Counting what is left, and not what is lost, needs no weight for the destroyed state.
    let wounds = queue.target.wounds();
    let wounds_left = |state: &Poly| state.expectation(|state| (wounds - queue.wounds_lost(state)).into());
    let mut by_place: BTreeMap<usize, BigRational> = BTreeMap::new();
    for trace in traces {
        let left: Vec<_> = trace.states.iter().map(wounds_left).collect();
        for (batch, left) in activation.batches(trace.variant).iter().zip(left.windows(2)) {
            let removed = difference(&left[0], &left[1]);
            for (line, part) in batch.lines.iter().zip(parts(batch, queue)) {
                let share = by_place.entry(line.place).or_default();
                *share = sum(share, &product(&removed, &part));
            }
        }
    }
    let share = |(_, line): (_, &'a Line)| Share {
        weapon: &line.weapon,
        mean_damage: by_place.remove(&line.place).unwrap_or_default(),
    };
    activation.lines().into_iter().map(share).collect()
}

/// The lines of a batch split its damage by their mean attacks against the fresh target.
fn parts(batch: &Batch, queue: &Queue) -> Vec<BigRational> {
    let comparison = batch.cases(queue.toughness(0))[0].comparison;
    let attacks = |line: &Line| {
        let each = line.shots.get(comparison).against(queue.target.models() / 5);
        each.expectation(|attacks| i128::from(attacks) * i128::from(line.weapon.count))
    };
    let attacks: Vec<_> = batch.lines.iter().map(attacks).collect();
    let all: BigRational = attacks.iter().sum();
    if all.is_zero() {
        return vec![BigRational::new(1.into(), attacks.len().into()); attacks.len()];
    }
    attacks.into_iter().map(|own| own / &all).collect()
}
