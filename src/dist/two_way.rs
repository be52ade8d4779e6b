//! Dice that each make some steps of two kinds, where the order of the steps makes no difference.
//!
//! Counting both kinds for all the dice, and then making the steps, takes work for each pair of counts.
//! Making each die's steps as it is rolled takes work for each die.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::chain::{Step, add_scaled};
use super::fraction::lcm;
use super::poly::Poly;
use super::weights::{Weights, width_for};
use super::words::to_big;
use crate::error::{Budget, Cost, Result};

/// One way that a die can fall. The states are in layers, and it never leads to a lower one.
pub(crate) struct Roll<Layer> {
    pub from: Layer,
    pub to: Layer,
    /// Of each kind.
    pub steps: [usize; 2],
    pub weight: BigUint,
}

pub(crate) struct TwoWayDie<Layer> {
    pub rolls: Vec<Roll<Layer>>,
    pub denominator: BigUint,
}

pub(crate) struct TwoWay<'a> {
    pub steps: [Step; 2],
    /// How many states still matter with no more steps of the first kind to come, with one, and so on up to all.
    pub reach: Vec<usize>,
    pub budget: &'a Budget<'a>,
}

/// A layer's weights, with a factor of them all kept out. Its rolls may need far less than the die's denominator.
struct Scaled {
    rows: Weights,
    factor: BigUint,
}

/// Some rows, times a weight, after some steps of each kind.
type Term<'a> = ([usize; 2], &'a Weights, Vec<u64>);

impl TwoWay<'_> {
    /// Where a random `count` of a `die` leads from the `starts`.
    pub fn repeat<Layer: Ord + Copy>(
        &self,
        die: &TwoWayDie<Layer>,
        count: &Poly,
        starts: &[(Layer, &Poly)],
    ) -> Result<Vec<(Layer, Poly)>> {
        let mut ends: Vec<_> = die.rolls.iter().map(|roll| roll.to).collect();
        ends.extend(starts.iter().map(|start| start.0));
        ends.sort();
        ends.dedup();
        let most_steps = die.rolls.iter().map(|roll| roll.steps[0]).max().unwrap_or(0);
        let mut whole =
            starts.iter().fold(BigUint::one(), |common, start| lcm(&common, &start.1.denominator));
        let denominator = &whole * die.denominator.pow(count.highest() as u32) * &count.denominator;
        let (states, bits) = (self.steps[0].states(), denominator.bits() as f64);
        let moves = self.steps.iter().map(Step::moves).sum::<usize>();
        let _steps = self.budget.hold(Cost::storage(moves as f64 / 2.0, 0.0))?;
        let _buffers = self.budget.hold(Cost::storage((states * (ends.len() + 4)) as f64, bits))?;
        let zeros = || Weights::zeros(states, width_for(&denominator));
        let (mut layers, mut spare) = (BTreeMap::<Layer, Scaled>::new(), [(); 4].map(|()| zeros()));

        // Horner's rule: start with the highest count, and let each lower one join as its turn comes.
        for left in (0..=count.highest() as usize).rev() {
            if left < count.highest() as usize {
                // From the top, so that the layers that lead to each are as they were.
                for &to in ends.iter().rev() {
                    let (terms, factor) = leading_to(to, die, &layers);
                    if terms.is_empty() {
                        layers.remove(&to);
                        continue;
                    }
                    self.add_up(&terms, left * most_steps, left + 1, &mut spare)?;
                    let layer =
                        layers.entry(to).or_insert_with(|| Scaled { rows: zeros(), factor: One::one() });
                    std::mem::swap(&mut layer.rows, &mut spare[0]);
                    layer.factor = factor;
                }
                whole *= &die.denominator;
            }
            let chance = to_big(count.weight(left as i64));
            for &(layer, start) in starts.iter().filter(|_| !chance.is_zero()) {
                self.budget.spend(Cost::products(
                    2.0 * states as f64,
                    bits,
                    whole.bits() as f64 - start.bits(),
                ))?;
                let layer =
                    layers.entry(layer).or_insert_with(|| Scaled { rows: zeros(), factor: Zero::zero() });
                layer.add(start, &whole / &start.denominator * &chance, self.reach(left * most_steps));
            }
        }
        Ok(layers.into_iter().map(|(layer, weights)| (layer, weights.over(&denominator))).collect())
    }

    fn reach(&self, steps_to_come: usize) -> usize {
        self.reach[steps_to_come.min(self.reach.len() - 1)]
    }

    /// Puts the total of some `terms` in the first of the `spare` rows, by Horner's rule for each kind of step.
    fn add_up(&self, terms: &[Term], to_come: usize, dice: usize, spare: &mut [Weights; 4]) -> Result<()> {
        let [total, next_total, part, next_part] = spare;
        let most = terms.iter().map(|term| term.0[1]).max().unwrap_or(0);
        let passes = (terms.len() * self.reach(to_come)) as f64 / total.len() as f64;
        let cost = self.steps[0].cost(terms[0].1.longest()).repeated(passes);
        self.budget.foresee(cost.repeated(dice as f64 / 2.0))?;
        self.budget.spend(cost)?;
        for second in (0..=most).rev() {
            next_total.clear();
            if second < most {
                self.steps[1].advance(total, next_total, self.reach(to_come));
            }
            let terms = || terms.iter().filter(|term| term.0[1] == second);
            let longest = terms().map(|term| term.0[0]).max().unwrap_or(0);
            for first in (0..=longest).rev() {
                let into = if first == 0 { &mut *next_total } else { &mut *next_part };
                let reach = self.reach(to_come + first);
                if first > 0 {
                    into.clear();
                }
                if first < longest {
                    self.steps[0].advance(part, into, reach);
                }
                let own =
                    terms().filter(|term| term.0[0] == first).map(|(_, rows, weight)| (*rows, &weight[..]));
                into.add_each(reach, &own.collect::<Vec<_>>());
                std::mem::swap(part, next_part);
            }
            std::mem::swap(total, next_total);
        }
        Ok(())
    }
}

/// What one more `die` brings `to` a layer, and the factor that is kept out of all that.
fn leading_to<'a, Layer: Ord>(
    to: Layer,
    die: &TwoWayDie<Layer>,
    layers: &'a BTreeMap<Layer, Scaled>,
) -> (Vec<Term<'a>>, BigUint) {
    let weighted = |roll: &Roll<Layer>| {
        layers.get(&roll.from).map(|from| (roll.steps, &from.rows, &roll.weight * &from.factor))
    };
    let terms: Vec<_> = die.rolls.iter().filter(|roll| roll.to == to).filter_map(weighted).collect();
    let factor = terms.iter().fold(BigUint::zero(), |factor, term| factor.gcd(&term.2));
    let terms =
        terms.into_iter().map(|(steps, rows, weight)| (steps, rows, (weight / &factor).to_u64_digits()));
    (terms.collect(), factor)
}

impl Scaled {
    fn add(&mut self, start: &Poly, factor: BigUint, reach: usize) {
        let common = self.factor.gcd(&factor);
        self.keep_out(&common);
        add_scaled(&mut self.rows, start, &(factor / common).to_u64_digits(), reach);
    }

    /// Only a `part` of its factor.
    fn keep_out(&mut self, part: &BigUint) {
        if self.factor > *part {
            self.rows = self.rows.times(&(&self.factor / part).to_u64_digits());
        }
        self.factor = part.clone();
    }

    fn over(mut self, denominator: &BigUint) -> Poly {
        self.keep_out(&self.factor.gcd(denominator));
        Poly::from_rows(self.rows, 0, denominator / self.factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dist::total_by_key;
    use crate::error::Limits;

    const SIDE: u32 = 7;

    /// On a square of states, it moves along one side by one or two.
    fn step(stride: u32, weights: [u64; 2]) -> Step {
        let moves = (0..SIDE * SIDE).flat_map(|state| {
            let fits = move |by: &u32| state / stride % SIDE + by < SIDE;
            (1..3).filter(fits).map(move |by| (state, state + by * stride, by - 1))
        });
        Step::new((SIDE * SIDE) as usize, moves.collect(), weights.map(|weight| vec![weight]).into())
    }

    #[test]
    fn agrees_with_every_order_of_rolls() {
        let limits = Limits::default();
        let budget = &Budget::new(&limits);
        let dice = TwoWay { steps: [step(1, [2, 3]), step(SIDE, [1, 4])], reach: vec![49], budget };
        let rolls = [(0, 0, [0, 0], 36), (0, 0, [2, 0], 12), (0, 1, [1, 1], 1), (0, 2, [0, 2], 10)]
            .into_iter()
            .chain([(1, 2, [1, 0], 9), (2, 2, [0, 0], 6), (2, 2, [0, 1], u64::MAX)])
            .map(|(from, to, steps, weight)| Roll { from, to, steps, weight: weight.into() });
        let die = TwoWayDie { rolls: rolls.collect(), denominator: BigUint::from(6_u8).pow(30) };
        let (low, high) = (Poly::uniform(0, 2), Poly::uniform(7, 8));
        for count in [Poly::point(0), Poly::point(3), Poly::uniform(0, 2), Poly::uniform(2, 4)] {
            let (mut ways, mut plain) = (vec![(0, low.clone()), (1, high.clone())], Vec::new());
            for rolled in 0..=count.highest() {
                let chance = Poly::term(0, count.weight(rolled), count.denominator.clone());
                plain.extend(ways.iter().map(|(layer, state)| (*layer, state.times(&chance, i64::MAX))));
                let after = |(layer, state): (u8, Poly)| {
                    let (steps, denominator) = (&dice.steps, &die.denominator);
                    die.rolls.iter().filter(move |roll| roll.from == layer).map(move |roll| {
                        let first = Poly::term(
                            roll.steps[0] as i64,
                            &roll.weight.to_u64_digits(),
                            denominator.clone(),
                        );
                        let state = steps[0].repeat(&first, &state, budget).unwrap();
                        (
                            roll.to,
                            steps[1].repeat(&Poly::point(roll.steps[1] as i64), &state, budget).unwrap(),
                        )
                    })
                };
                ways = ways.into_iter().flat_map(after).collect();
            }
            plain.retain(|(_, state)| !state.is_zero());
            assert_eq!(dice.repeat(&die, &count, &[(0, &low), (1, &high)]).unwrap(), total_by_key(plain));
        }
    }
}
