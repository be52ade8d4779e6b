//! How many draws it takes for their total to reach a goal.
//!
//! With `h` still to go, the mean is one more than the average of the means at `h - outcome`.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::{Integer, binomial};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::weights::Weights;
use super::words::{Number, ONE, to_words};
use super::{Denominator, Dist, FairDice, Poly, to_big};
use crate::error::Cost;

/// Short numbers early on halve the work; more rises than this would gain no more.
const RISES: usize = 8;

/// The binomials of more dice than this would not fit a word.
const MOST_DICE: u32 = 50;

/// The mean number of independent draws until their total is `goal` or more.
/// No outcome is negative, and some are above zero.
pub(crate) fn mean_draws_to_reach(dist: &Dist, goal: u64) -> BigRational {
    let (walk, goal) = Walk::of(dist, goal);
    let (draws, scale) = walk.mean(goal, walk.cheapest(goal).0);
    // The walk leaves out draws of zero, which only stretch the count.
    let largest_prime = walk.total.to_usize().unwrap_or(0).min(1 << 16);
    Denominator::new(&(scale * &walk.total), largest_prime).under(draws * dist.0.denominator())
}

pub(crate) fn cost_of_mean_draws(dist: &Dist, goal: u64) -> Cost {
    let (walk, goal) = Walk::of(dist, goal);
    // The last fraction is reduced and printed in quadratic time.
    walk.cheapest(goal).1 + Cost::products(10.0, walk.bits(goal), walk.bits(goal))
}

/// The outcomes above zero, in the largest unit that keeps them whole.
struct Walk {
    steps: Poly,
    total: BigUint,
    /// `total` times a mean is the sum of the means this far back, each times its factor, and a constant.
    terms: Vec<(usize, Sign, Number)>,
    /// The constant is `total` times the sum of those of these that start before the distance.
    constants: Vec<(usize, i64)>,
}

/// The means for the last few distances, as whole numbers of `1 / scale`.
struct Means {
    ring: Weights,
    scale: BigUint,
}

impl Means {
    fn at(&self, distance: isize) -> &[u64] {
        if distance > 0 { self.ring.row(distance as usize % self.ring.len()) } else { &[] }
    }
}

impl Walk {
    /// With the goal in its units.
    fn of(dist: &Dist, goal: u64) -> (Self, usize) {
        let unit = dist.outcomes().iter().fold(0, |unit, outcome| unit.gcd(outcome));
        let steps = dist.0.filter_map(|outcome| (outcome > 0).then_some(outcome / unit));
        let total = steps.weight_where(|_| true);
        let (mut terms, mut constants) = (Vec::new(), vec![(0, 1)]);
        let mut add_term = |back: i64, factor: BigInt| {
            terms.push((back as usize, factor.sign(), to_words(factor.magnitude())));
        };
        match FairDice::of(&steps).filter(|dice| dice.count <= MOST_DICE && dice.faces > 2) {
            None => steps.terms().for_each(|(step, weight)| add_term(step, to_big(weight).into())),
            // A die is (1 - x^faces) / (1 - x). Multiplying through by those divisors leaves two terms to a die.
            Some(dice) => {
                let count = i64::from(dice.count);
                for taken in 0..=count {
                    let factor = binomial(count, taken) * (1 - taken % 2 * 2);
                    add_term(dice.lowest + taken * dice.faces * dice.gap, factor.into());
                    if taken > 0 {
                        add_term(taken * dice.gap, BigInt::from(total.clone()) * -factor);
                        constants.push(((taken * dice.gap) as usize, factor));
                    }
                }
            }
        }
        (Self { steps, total, terms, constants }, goal.div_ceil(unit as u64) as usize)
    }

    /// Of the scale at this distance.
    fn bits(&self, distance: usize) -> f64 {
        distance as f64 / self.steps.lowest() as f64 * (&self.total - 1_u8).bits() as f64
    }

    fn ring_length(&self, distance: usize) -> usize {
        self.terms.iter().map(|term| term.0 + 1).max().unwrap_or(0).min(distance) + 1
    }

    /// How far to walk, and what the whole then costs. Half of the way has numbers of half the length.
    fn cheapest(&self, goal: usize) -> (usize, Cost) {
        let total_bits = self.total.bits() as f64;
        let walking = |distance: usize| {
            let (bits, passes) = (self.bits(distance), self.terms.len() as f64 + 5.0);
            Cost::products(distance as f64 * passes, bits * 0.7, total_bits)
                + Cost::storage(2.0 * self.ring_length(distance) as f64, bits)
        };
        let (half, places) = (goal.div_ceil(2), self.steps.highest() as f64);
        let joining = Cost::products(places * self.steps.len() as f64, self.bits(half), total_bits)
            + Cost::products(places, self.bits(half), self.bits(half));
        let (whole, halved) = (walking(goal), walking(half) + joining);
        if halved.seconds() < whole.seconds() { (half, halved) } else { (goal, whole) }
    }

    /// The mean for the `goal` and its denominator, from the means up to `walked`, which is all or half of the way.
    ///
    /// After the draws that reach `walked`, what is left to go depends on the total before the last of them.
    /// The chance that a total is ever seen is the difference of two means.
    fn mean(&self, goal: usize, walked: usize) -> (BigUint, BigUint) {
        let (means, goal, walked) = (self.means_up_to(walked), goal as isize, walked as isize);
        if walked == goal {
            return (to_big(means.at(goal)), means.scale);
        }
        let mut draws = to_big(means.at(walked)) * &means.scale * &self.total;
        let mut later = Weights::zeros(1, 0);
        for before in (walked - self.steps.highest() as isize).max(0)..walked {
            later.clear();
            for (step, weight) in self.steps.terms().filter(|term| before + term.0 as isize >= walked) {
                later.add_product(0, means.at(goal - before - step as isize), weight);
            }
            draws += (to_big(means.at(before + 1)) - to_big(means.at(before))) * to_big(later.row(0));
        }
        (draws, means.scale.pow(2) * &self.total)
    }

    fn means_up_to(&self, farthest: usize) -> Means {
        let (least, total) = (self.steps.lowest() as usize, to_words(&self.total));
        // The scale needs a factor of `total` for each draw that there can be, and gains them as it goes.
        let draws_per_rise = farthest.div_ceil(least).div_ceil(RISES);
        let rise = self.total.pow(draws_per_rise as u32);
        let mut means = Means { ring: Weights::zeros(self.ring_length(farthest), 0), scale: BigUint::one() };
        let ([mut gains, mut losses], mut unit) = ([(); 2].map(|()| Weights::zeros(1, 0)), Number::new());
        for distance in 1..=farthest {
            if (distance - 1).is_multiple_of(draws_per_rise * least) {
                means = Means { ring: means.ring.times(&to_words(&rise)), scale: means.scale * &rise };
                unit = to_words(&(&means.scale * &self.total));
            }
            gains.clear();
            losses.clear();
            let constant: i64 = self.constants.iter().filter(|it| it.0 < distance).map(|it| it.1).sum();
            if constant != 0 {
                let side = if constant < 0 { &mut losses } else { &mut gains };
                side.add_product(0, &unit, &[constant.unsigned_abs()]);
            }
            for (back, sign, factor) in &self.terms {
                let side = if *sign == Sign::Minus { &mut losses } else { &mut gains };
                side.add_product(0, means.at(distance as isize - *back as isize), factor);
            }
            gains.subtract(0, losses.row(0));
            gains.divide(0, &total);
            let row = distance % means.ring.len();
            means.ring.clear_row(row);
            means.ring.add_product(row, gains.row(0), ONE);
        }
        means
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_and_half_of_the_way_agree_with_plain_fractions() {
        for dice in ["4", "d6", "5*d6+1", "3d4", "5*(4d3)+7", "2d2", "d4+d6", "d{1,1,9}", "d6*d3"] {
            let dist: Dist = dice.parse().unwrap();
            let mut plain = vec![BigRational::default()];
            for goal in 1..130 {
                let after = |step: i64| &plain[(goal - step).max(0) as usize] * dist.probability(step);
                plain.push(
                    dist.outcomes().iter().map(|&step| after(step)).sum::<BigRational>() + BigRational::one(),
                );
                let (walk, units) = Walk::of(&dist, goal as u64);
                for walked in [units, units.div_ceil(2)] {
                    let (draws, scale) = walk.mean(units, walked);
                    assert_eq!(super::super::fraction(draws, &scale), plain[goal as usize], "{dice} {goal}");
                }
            }
        }
    }
}
