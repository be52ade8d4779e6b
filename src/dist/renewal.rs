//! A row of like bins, filled one at a time, where whatever overflows a bin is lost.
//!
//! Each bin starts afresh, so there is no need to follow every state through every step. It is enough
//! to know how many steps fill one bin, and to take that many from the count for each bin in turn.

use smallvec::SmallVec;

use super::poly::Poly;
use super::weights::{Weights, Windows};
use super::words::{ONE, add_multiple};

type Level = SmallVec<[u64; 2]>;

/// How full `bins` empty bins of one `size` are after a random `count` of steps, each of which adds an
/// `amount` above zero. Those weights have no
/// denominator, like those of a [`Step`](super::Step), and the weight that fills the last bin is left out.
pub(crate) fn fill_bins(amount: &Poly, count: &Poly, bins: usize, size: usize) -> Poly {
    let (levels, fills) = fill_one_bin(amount, size);
    let longest_fill = (1..=size).rfind(|&steps| !fills.row(steps).is_empty()).unwrap_or(0);

    // Row n is the weight of having n steps left, once the bins so far are full. No row outgrows the
    // denominator, so all of them can be multiplied and added as one long number.
    let (width, highest) = (count.denominator.iter_u64_digits().len(), count.highest() as usize);
    let length = (highest + size + 1) * width;
    let mut buffer = vec![0; 2 * length];
    let (mut left, mut next) = buffer.split_at_mut(length);
    for (steps, weight) in count.terms() {
        left[steps as usize * width..][..weight.len()].copy_from_slice(weight);
    }
    let windows = Windows::new((1..=size).map(|steps| (steps * width, fills.row(steps))));

    // A spare row takes the destroyed unit.
    let mut states = Vec::with_capacity((bins * size + 1) * width);
    states.resize(bins * size * width, 0);
    for (bin, states) in states.chunks_exact_mut(size * width).enumerate() {
        // An empty bin has taken no steps.
        states[..width].copy_from_slice(&left[..width]);
        for (steps, full, level) in &levels[1..] {
            add_product(&mut states[full * width..][..width], &left[steps * width..], level);
        }
        // More steps than the later bins can take would fill them all.
        let most = highest.saturating_sub(bin).min((bins - bin - 1) * longest_fill);
        next[most * width..(most + size).min(highest + 1) * width].fill(0);
        windows.total(&mut next[..most * width], left);
        std::mem::swap(&mut left, &mut next);
    }
    Poly::from_rows(Weights::from_words(states, width), 0, count.denominator.clone())
}

/// Each number of steps and level that a bin can have before it is full, with its weight; and the weight
/// that each number of steps has just filled it.
fn fill_one_bin(amount: &Poly, size: usize) -> (Vec<(usize, usize, Level)>, Weights) {
    let (mut levels, mut fills) = (Vec::with_capacity(2 * size), Weights::zeros(size + 1, 2));
    let mut now = Weights::zeros(size, 2);
    now.add_product(0, ONE, ONE);
    for steps in 0..size {
        // From the top down, so that what a step adds is not taken for what it started from.
        for full in (steps..size).rev() {
            let level @ [_, ..] = now.row(full) else { continue };
            let level = Level::from_slice(level);
            now.clear_row(full);
            for (added, weight) in amount.terms() {
                match full.saturating_add(added as usize) {
                    next if next < size => now.add_product(next, &level, weight),
                    _ => fills.add_product(steps + 1, &level, weight),
                }
            }
            levels.push((steps, full, level));
        }
    }
    (levels, fills)
}

/// Adds `factor` times as much of `number` as the `sum` is long. The result must fit.
#[inline]
fn add_product(sum: &mut [u64], number: &[u64], factor: &[u64]) {
    let length = sum.len();
    for (shift, &word) in factor.iter().enumerate().take(length) {
        add_multiple(&mut sum[shift..], &number[..length - shift], word);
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
        for (amount, most) in amounts.iter().flat_map(|amount| [0, 2, 11].map(|most| (amount, most))) {
            let count = Poly::uniform(0, most).over(amount.weight_where(|_| true).pow(most as u32) * 12_u8);
            for (bins, size) in [(1, 1), (3, 1), (2, 4), (4, 3), (3, 6), (9, 2)] {
                let step = |state: Poly, _| {
                    state.combine(amount, |full, more| (full + more).min((full / size + 1) * size))
                };
                let plain = count
                    .flat_map(|steps| (0..steps).fold(Poly::point(0), step))
                    .filter(|full| full < bins * size);
                assert_eq!(fill_bins(amount, &count, bins as usize, size as usize), plain);
            }
        }
    }
}
