//! Several rows, each times one word, added in one pass: the inner loop of every chain.

use super::{Weights, add_carry};
use crate::dist::words::significant;

/// Four words, each times a factor under this, add up to less than two words can hold.
pub(in crate::dist) const SMALL: u64 = 1 << 61;

impl Weights {
    /// Adds several rows of `from`, each times a factor under [`SMALL`], to a row. Taking up to four
    /// in one pass shares the carries, the loads and the stores among them.
    pub fn add_multiples(&mut self, row: usize, from: &Self, terms: &[(u32, u64)]) {
        for terms in terms.chunks(4) {
            match *terms {
                [a] => self.add_in_one_pass(row, from, [a]),
                [a, b] => self.add_in_one_pass(row, from, [a, b]),
                [a, b, c] => self.add_in_one_pass(row, from, [a, b, c]),
                [a, b, c, d, ..] => self.add_in_one_pass(row, from, [a, b, c, d]),
                [] => {}
            }
        }
    }

    /// Adds to each of the first `rows` those of `from` that are some places on, each times a factor under [`SMALL`].
    pub fn add_windows(&mut self, rows: usize, from: &Self, taps: &[(u32, u64)]) {
        for taps in taps.chunks(4) {
            match *taps {
                [a] => self.add_each_window(rows, from, [a]),
                [a, b] => self.add_each_window(rows, from, [a, b]),
                [a, b, c] => self.add_each_window(rows, from, [a, b, c]),
                [a, b, c, d, ..] => self.add_each_window(rows, from, [a, b, c, d]),
                [] => {}
            }
        }
    }

    fn add_each_window<const N: usize>(&mut self, rows: usize, from: &Self, taps: [(u32, u64); N]) {
        let widest = from.longest().max(self.longest()) + 1;
        if widest > self.width {
            self.widen(widest);
        }
        let (words, lengths, width) = (&from.words[..], &from.lengths[..], from.width);
        let own = self.words.chunks_exact_mut(self.width).zip(&mut self.lengths[..rows]);
        for (row, (sum, own_length)) in own.enumerate() {
            let length =
                taps.iter().fold(0, |length, tap| length.max(lengths[row + tap.0 as usize])) as usize;
            let sources = std::array::from_fn(|tap| {
                (&words[(row + taps[tap].0 as usize) * width..][..length], taps[tap].1)
            });
            *own_length = add_together::<N>(&mut sum[..=length.max(*own_length as usize)], length, sources);
        }
    }

    #[inline(always)]
    fn add_in_one_pass<const N: usize>(&mut self, row: usize, from: &Self, terms: [(u32, u64); N]) {
        let (words, lengths) = (&from.words[..], &from.lengths[..]);
        let length = terms.iter().fold(0, |length, term| length.max(lengths[term.0 as usize])) as usize;
        if length == 0 {
            return;
        }
        let sources = std::array::from_fn(|term| {
            (&words[terms[term].0 as usize * from.width..][..length], terms[term].1)
        });
        self.lengths[row] = add_together::<N>(self.room(row, length), length, sources);
    }
}

/// Adds numbers of one `length`, each times its factor, to a `sum` that has room. It gives the sum's length.
#[inline(always)]
fn add_together<const N: usize>(sum: &mut [u64], length: usize, sources: [(&[u64], u64); N]) -> u32 {
    let (low, high) = sum.split_at_mut(length);
    let mut carry = 0;
    for (at, slot) in low.iter_mut().enumerate() {
        let products: u128 =
            sources.iter().map(|(words, factor)| u128::from(words[at]) * u128::from(*factor)).sum();
        let total = products + u128::from(*slot) + u128::from(carry);
        (*slot, carry) = (total as u64, (total >> 64) as u64);
    }
    add_carry(high, carry);
    significant(sum) as u32
}
