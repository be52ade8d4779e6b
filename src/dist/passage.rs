//! How many draws it takes for their total to reach a goal.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::weights::Weights;
use super::words::ONE;
use super::{Denominator, Dist, Poly, to_big};
use crate::error::Cost;

/// Short numbers early on halve the work; more rises than this would gain no more.
const RISES: usize = 8;

impl Dist {
    /// The mean number of independent draws until their total is `goal` or more.
    /// No outcome is negative, and some are above zero.
    ///
    /// With `h` still to go, the mean is one more than the average of the means at `h - outcome`.
    pub(crate) fn mean_draws_to_reach(&self, goal: u64) -> BigRational {
        let (steps, goal) = self.in_common_units(goal);
        let (least, most) = (steps.lowest() as usize, steps.highest() as usize);

        // Draws of zero only stretch the count, so they are left out here and allowed for at the end.
        // Every mean is then a whole number of 1/scale.
        let total = steps.weight_where(|_| true);
        let (total_words, mut scale, mut scale_words) = (total.to_u64_digits(), BigUint::one(), Vec::new());
        // The scale needs a factor of `total` for each draw that there can be, and gains them as it goes.
        let draws_per_rise = goal.div_ceil(least).div_ceil(RISES);
        let rise = total.pow(draws_per_rise as u32);
        let stride = steps.even_spacing();
        let ring = (most + stride.unwrap_or(0)).min(goal) + 1;
        let mut means = Weights::zeros(ring, 0);
        let mut sums = Weights::zeros(stride.unwrap_or(1).min(goal + 1), 0);
        for left in 1..=goal {
            if (left - 1).is_multiple_of(draws_per_rise * least) {
                scale *= &rise;
                scale_words = scale.to_u64_digits();
                [means, sums] = [means, sums].map(|rows| rows.times(&rise.to_u64_digits()));
            }
            let before = |step: usize| if step < left { means.row((left - step) % ring) } else { &[] };
            let lane = left % sums.len();
            if let Some(stride) = stride {
                // Evenly spaced, equally likely steps: the sum is the one `stride` ago, moved along by one.
                sums.add_product(lane, before(least), ONE);
                sums.subtract(lane, before(most + stride));
            } else {
                sums.clear();
                steps
                    .terms()
                    .for_each(|(step, weight)| sums.add_product(lane, before(step as usize), weight));
            }
            means.clear_row(left % ring);
            means.add_product(left % ring, sums.row(lane), ONE);
            means.divide(left % ring, &total_words);
            means.add_product(left % ring, &scale_words, ONE);
        }
        let draws: BigUint = to_big(means.row(goal % ring)) * self.0.denominator();
        Denominator::new(&(scale * &total), total.to_usize().unwrap_or(0).min(1 << 16)).under(draws)
    }

    pub(crate) fn cost_of_mean_draws(&self, goal: u64) -> Cost {
        let (steps, goal) = self.in_common_units(goal);
        let total_bits = (steps.weight_where(|_| true) - 1_u8).bits() as f64;
        let bits = goal as f64 / steps.lowest() as f64 * total_bits;
        let terms = if steps.even_spacing().is_some() { 2.0 } else { steps.len() as f64 };
        // The last fraction is reduced and printed in quadratic time.
        Cost::products(goal as f64 * (terms + 5.0), bits * 0.7, total_bits)
            + Cost::products(10.0 + (2 * steps.highest() as usize).min(goal) as f64 / 4.0, bits, bits)
            + Cost::storage((2 * steps.highest() as usize).min(goal) as f64, bits)
    }

    /// The outcomes above zero, and the goal, in the largest unit that keeps the outcomes whole.
    fn in_common_units(&self, goal: u64) -> (Poly, usize) {
        let unit = self.outcomes().iter().fold(0, |unit, outcome| unit.gcd(outcome));
        (
            self.0.filter_map(|outcome| (outcome > 0).then_some(outcome / unit)),
            goal.div_ceil(unit as u64) as usize,
        )
    }
}

impl Poly {
    /// The gap between the exponents, if there are several, evenly spaced and each of weight one.
    pub fn even_spacing(&self) -> Option<usize> {
        let stride = self.exponents.get(1)? - self.exponents[0];
        let even = self.exponents.windows(2).all(|pair| pair[1] - pair[0] == stride);
        (even && self.terms().all(|(_, weight)| weight == ONE)).then_some(stride as usize)
    }
}
