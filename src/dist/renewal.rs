//! A row of like bins, filled one at a time, where whatever overflows a bin is lost.
//!
//! Each bin starts afresh, so there is no need to follow every state through every step. It is enough
//! to know how many steps fill one bin, and to take that many from the count for each bin in turn.

use super::poly::Poly;
use super::weights::{SMALL, Weights, width_for};
use super::words::{Number, ONE};

impl Poly {
    /// How full `bins` empty bins of one `size` are after a random `count` of steps, each of which adds an
    /// amount, above zero, with the weights of `self`. As with a [`Step`](super::Step), those have no
    /// denominator, and the weight that fills the last bin is left out.
    pub fn fill_bins(&self, count: &Self, bins: usize, size: usize) -> Self {
        // After each number of steps: the levels of a bin that is not yet full, and the weight that has just filled it.
        let mut levels = Weights::zeros((size + 1) * size, 2);
        let mut fills = Weights::zeros(size + 1, 2);
        levels.add_product(0, ONE, ONE);
        for (steps, full) in (0..size).flat_map(|steps| (steps..size).map(move |full| (steps, full))) {
            let level = Number::from_slice(levels.row(steps * size + full));
            for (amount, weight) in self.terms() {
                match full.saturating_add(amount as usize) {
                    next if next < size => levels.add_product((steps + 1) * size + next, &level, weight),
                    _ => fills.add_product(steps + 1, &level, weight),
                }
            }
        }
        let (mut small, mut large, mut longest_fill) = (Vec::new(), Vec::new(), 0);
        for steps in 1..=size {
            match *fills.row(steps) {
                [] => continue,
                [weight @ ..SMALL] => small.push((steps as u32, weight)),
                _ => large.push(steps),
            }
            longest_fill = steps;
        }

        // Row n is the weight of having n steps left, once the bins so far are full.
        let width = width_for(&count.denominator);
        let mut left = Weights::zeros(count.highest() as usize + size + 1, width);
        let (mut next, mut states) = (left.clone(), Weights::zeros(bins * size, width));
        count.terms().for_each(|(steps, weight)| left.add_product(steps as usize, weight, ONE));
        for bin in 0..bins {
            for steps in 0..size {
                for full in steps..size {
                    states.add_product(bin * size + full, left.row(steps), levels.row(steps * size + full));
                }
            }
            // More steps than the later bins can take would fill them all.
            let most = (count.highest() as usize).saturating_sub(bin).min((bins - bin - 1) * longest_fill);
            next.clear();
            next.add_windows(most, &left, &small);
            for &taken in &large {
                (0..most)
                    .for_each(|steps| next.add_product(steps, left.row(steps + taken), fills.row(taken)));
            }
            std::mem::swap(&mut left, &mut next);
        }
        Self::from_rows(states, 0, count.denominator.clone())
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use num_traits::One;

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
