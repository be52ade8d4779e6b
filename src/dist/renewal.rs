//! A row of like bins, filled one at a time, where whatever overflows a bin is lost.
//!
//! Each bin starts afresh, so there is no need to follow every state through every step. It is enough
//! to know how many steps fill one bin, and to take that many from the count for each bin in turn.

use num_bigint::BigUint;
use num_traits::One;

use super::poly::Poly;
use super::weights::{ONE, SMALL, Weights, width_for};

impl Poly {
    /// How full `bins` empty bins of one `size` are after a random `count` of steps, each of which adds an
    /// amount, above zero, with the weights of `self`. As with a [`Step`](super::Step), those have no
    /// denominator, and the weight that fills the last bin is left out.
    pub fn fill_bins(&self, count: &Self, bins: usize, size: usize) -> Self {
        // After each number of steps: the levels of a bin that is not yet full, and the weight that has just filled it.
        let (total, mut levels, mut fills) = (self.weight_where(|_| true), vec![Self::point(0)], Vec::new());
        let mut unfilled = BigUint::one();
        while let Some(last) = levels.last().filter(|last| !last.is_zero()) {
            let next = last.times(self, size as i64 - 1);
            let before = std::mem::replace(&mut unfilled, next.weight_where(|_| true));
            fills.push((levels.len(), (before * &total - &unfilled).to_u64_digits()));
            levels.push(next);
        }
        fills.retain(|(_, weight)| !weight.is_empty());
        let (small, large): (Vec<_>, Vec<_>) =
            fills.iter().partition(|(_, weight)| matches!(weight[..], [..SMALL]));

        // Row n is the weight of having n steps left, once the bins so far are full.
        let (longest_fill, width) = (levels.len() - 1, width_for(&count.denominator));
        let mut left = Weights::zeros(count.highest() as usize + longest_fill + 1, width);
        let (mut next, mut states) = (left.clone(), Weights::zeros(bins * size, width));
        count.terms().for_each(|(steps, weight)| left.add_product(steps as usize, weight, ONE));
        let mut terms = Vec::new();
        for bin in 0..bins {
            for (steps, level) in levels.iter().enumerate() {
                level.terms().for_each(|(full, weight)| {
                    states.add_product(bin * size + full as usize, left.row(steps), weight)
                });
            }
            // More steps than the later bins can take would fill them all.
            let most = (count.highest() as usize).saturating_sub(bin).min((bins - bin - 1) * longest_fill);
            next.clear();
            for steps in 0..most {
                terms.clear();
                terms.extend(small.iter().map(|(taken, weight)| ((steps + taken) as u32, weight[0])));
                next.add_multiples(steps, &left, &terms);
                large
                    .iter()
                    .for_each(|(taken, weight)| next.add_product(steps, left.row(steps + taken), weight));
            }
            std::mem::swap(&mut left, &mut next);
        }
        Self::from_rows(states, 0, count.denominator.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_taking_one_step_at_a_time() {
        let weighted = |terms: &[(i64, u64)]| {
            Poly::from_terms(
                &terms.iter().map(|&(at, weight)| (at, weight.into())).collect::<Vec<_>>(),
                BigUint::one(),
            )
        };
        let amounts =
            [weighted(&[(1, 3)]), weighted(&[(2, 5), (3, 1), (9, 2)]), weighted(&[(1, u64::MAX), (2, 7)])];
        for (amount, count) in
            amounts.iter().flat_map(|amount| [0, 2, 11].map(|most| (amount, Poly::uniform(0, most))))
        {
            for (bins, size) in [(1, 1), (3, 1), (2, 4), (4, 3), (3, 6)] {
                let step = |state: Poly, _| {
                    state.combine(amount, |full, more| (full + more).min((full / size + 1) * size))
                };
                let plain = count
                    .flat_map(|steps| (0..steps).fold(Poly::point(0), step))
                    .filter(|full| full < bins * size);
                assert_eq!(amount.fill_bins(&count, bins as usize, size as usize), plain);
            }
        }
    }
}
