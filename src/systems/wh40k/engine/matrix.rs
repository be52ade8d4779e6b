//! A move that takes damage, as a sparse matrix on the target's states.

use num_bigint::BigUint;

use super::Measure;
use super::queue::{Aim, Front, Order, Queue};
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
struct WeightTable(Vec<Vec<u64>>);

impl WeightTable {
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

/// Each group's table, of the weight of each amount of damage, from one layer of states to another.
pub(super) type LayerPart<'a> = (usize, usize, &'a [Poly]);

/// The states that a matrix works on.
#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    pub queue: Queue<'a>,
    pub measure: Measure,
    /// How many there are in each layer. Weight that goes past them is dropped.
    pub states: i64,
}

impl Space<'_> {
    /// The cost of building and keeping the [`matrix`](Self::matrix).
    pub fn cost(&self, parts: &[LayerPart]) -> Cost {
        let states = self.states as f64;
        let of_part = |(.., tables): &LayerPart| {
            let amounts = tables.iter().map(Poly::len).max().unwrap_or(0) as f64;
            Cost::storage(states * (amounts + 1.0), 0.0)
                + Cost::products(states * (5.0 * amounts + tables.len() as f64), 0.0, 0.0)
        };
        parts.iter().map(of_part).fold(Cost::default(), |all, part| all + part)
    }

    pub fn matrix(&self, parts: &[LayerPart], layers: usize, aim: Aim) -> Step {
        let (mut weights, mut moves) = (WeightTable::default(), Vec::new());
        // To measure what is dealt, the last state holds the sum.
        let of_target = self.states - i64::from(self.measure == Measure::Dealt);
        for &(from, to, tables) in parts {
            let [from, to] = [from, to].map(|layer| layer as i64 * self.states);
            let mut add = |from: i64, to: i64, weight| moves.push((from as u32, to as u32, weight));
            let amounts: Vec<_> = tables.iter().map(|table| weights.amounts(table)).collect();
            for state in 0..of_target {
                let front = self.front(state, aim);
                for amount in &amounts[front.group] {
                    let is_fatal = amount.damage >= front.wounds_left;
                    let next = state + amount.damage.min(front.wounds_left) * front.stride;
                    if next < of_target {
                        add(from + state, to + next, if is_fatal { amount.or_more } else { amount.exactly });
                    }
                    if is_fatal {
                        break;
                    }
                }
            }
            if self.measure == Measure::Dealt {
                // Every state adds its mean damage, and what has been added so far stays.
                let mean = |table: &Poly| weights.index(table.weighted_sum(i128::from).magnitude());
                let (means, sum): (Vec<_>, _) = (tables.iter().map(mean).collect(), from + of_target);
                (0..of_target).for_each(|state| add(from + state, sum, means[self.front(state, aim).group]));
                add(sum, sum, weights.index(&tables[0].weight_where(|_| true)));
            }
        }
        Step::new(self.states as usize * layers, moves, weights.0)
    }

    fn front(&self, state: i64, aim: Aim) -> Front {
        match self.queue.order {
            Order::Endless => Front { group: 0, wounds_left: i64::MAX, stride: 1 },
            _ => self.queue.front(state, aim),
        }
    }
}
