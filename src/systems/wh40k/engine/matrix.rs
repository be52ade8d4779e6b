//! A move that takes damage, as a sparse matrix on the target's states.

use num_bigint::BigUint;

use super::Measure;
use super::queue::{Aim, Queue};
use crate::dist::{Poly, Step, to_big};
use crate::error::Cost;

/// One amount of damage, with the indices of its weights.
#[derive(Clone, Copy)]
struct Amount {
    damage: i64,
    exactly: u32,
    or_more: u32,
}

/// The distinct weights of a matrix.
#[derive(Default)]
struct Weights(Vec<Vec<u64>>);

impl Weights {
    fn index(&mut self, weight: &BigUint) -> u32 {
        self.0.push(weight.to_u64_digits());
        self.0.len() as u32 - 1
    }

    fn amounts(&mut self, table: &Poly) -> Vec<Amount> {
        let mut or_more = table.weight_where(|_| true);
        let mut amounts = Vec::with_capacity(table.len());
        for (damage, weight) in table.terms() {
            let weight = to_big(weight);
            amounts.push(Amount { damage, exactly: self.index(&weight), or_more: self.index(&or_more) });
            or_more -= weight;
        }
        amounts
    }
}

/// Of building and keeping the [`matrix`].
pub(super) fn cost(queue: &Queue, tables: &[Poly]) -> Cost {
    let (states, amounts) =
        (queue.destroyed() as f64, tables.iter().map(Poly::len).max().unwrap_or(0) as f64);
    Cost::storage(states * (amounts + 1.0), 0.0)
        + Cost::products(states * (5.0 * amounts + tables.len() as f64), 0.0, 0.0)
}

/// Each group has a table, of the weight of each amount of damage.
pub(super) fn matrix(queue: &Queue, tables: &[Poly], aim: Aim, measure: Measure) -> Step {
    let mut weights = Weights::default();
    let amounts: Vec<_> = tables.iter().map(|table| weights.amounts(table)).collect();
    let mut states = queue.destroyed() + i64::from(measure == Measure::Dealt);
    let mut moves = Vec::new();
    let mut add = |from: i64, to: i64, weight| moves.push((from as u32, to as u32, weight));
    for state in 0..states {
        let front = queue.front(state, aim);
        for amount in &amounts[front.group] {
            let is_fatal = amount.damage >= front.wounds_left;
            let to = state + amount.damage.min(front.wounds_left) * front.stride;
            if to < states {
                add(state, to, if is_fatal { amount.or_more } else { amount.exactly });
            }
            if is_fatal {
                break;
            }
        }
    }
    if measure == Measure::Dealt {
        // Every state adds its mean damage to one more, where what has been added so far stays.
        let mean = |table: &Poly| weights.index(table.weighted_sum(i128::from).magnitude());
        let means: Vec<_> = tables.iter().map(mean).collect();
        (0..states).for_each(|state| add(state, states, means[queue.front(state, aim).group]));
        add(states, states, weights.index(&tables[0].weight_where(|_| true)));
        states += 1;
    }
    Step::new(states as usize, moves, weights.0)
}
