//! Several rows, each times one word, added in one pass: the inner loop of every chain.

use smallvec::{SmallVec, smallvec};

use super::Weights;
use crate::dist::words::{Words, add_carry, significant};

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

    /// Adds the first few `rows` of each of several others, times a factor, to its own.
    pub fn add_each(&mut self, rows: usize, terms: &[(&Self, &Words)]) {
        let width = self.width;
        let is_small = |(from, factor): &&(&Self, &Words)| from.width == width && matches!(factor, [..SMALL]);
        let (small, large): (Vec<_>, Vec<_>) = terms.iter().partition(is_small);
        for terms in small.chunks(4) {
            match *terms {
                [a] => self.add_side_by_side(rows, [a]),
                [a, b] => self.add_side_by_side(rows, [a, b]),
                [a, b, c] => self.add_side_by_side(rows, [a, b, c]),
                [a, b, c, d, ..] => self.add_side_by_side(rows, [a, b, c, d]),
                [] => {}
            }
        }
        for (from, factor) in large {
            (0..rows).for_each(|row| self.add_product(row, from.row(row), factor));
        }
    }

    /// The `terms` are of one width.
    fn add_side_by_side<const N: usize>(&mut self, rows: usize, terms: [&(&Self, &Words); N]) {
        let width = terms[0].0.width;
        let terms = terms.map(|(from, factor)| (&from.words[..], &from.lengths[..rows], factor[0]));
        for row in 0..rows {
            if let length @ 1.. = terms.iter().fold(0, |length, term| length.max(term.1[row])) as usize {
                let sum = self.room(row, length);
                add_together::<N, true>(
                    sum,
                    length,
                    terms.map(|(words, _, factor)| (&words[row * width..][..length], factor)),
                );
                self.lengths[row] = significant(sum) as u32;
            }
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
        let sum = self.room(row, length);
        add_together::<N, true>(sum, length, sources);
        self.lengths[row] = significant(sum) as u32;
    }
}

/// Windows on a long number, each with its start and a factor, sorted into as few passes as will do.
pub(in crate::dist) struct Windows(SmallVec<[Pass; 2]>);

/// One word of each of up to four factors. Those add up to a word, so their products add up to two.
#[derive(Default)]
struct Pass {
    place: usize,
    windows: SmallVec<[(usize, u64); 4]>,
}

impl Windows {
    pub fn new<'a>(windows: impl Iterator<Item = (usize, &'a Words)>) -> Self {
        let mut passes: SmallVec<_> = smallvec![Pass::default()];
        for (start, factor) in windows {
            for (place, &word) in factor.iter().enumerate() {
                let has_room = |pass: &&mut Pass| {
                    let total = pass.windows.iter().try_fold(word, |total, other| total.checked_add(other.1));
                    pass.place == place && pass.windows.len() < 4 && total.is_some()
                };
                match passes.iter_mut().find(has_room) {
                    Some(pass) => pass.windows.push((start, word)),
                    None => passes.push(Pass { place, windows: smallvec![(start, word)] }),
                }
            }
        }
        Self(passes)
    }

    /// Makes a `sum`, which has room, their total on the words of `from`.
    pub fn total(&self, sum: &mut [u64], from: &[u64]) {
        add_windows::<false>(sum, from, &self.0[0].windows);
        for pass in &self.0[1..] {
            add_windows::<true>(sum.get_mut(pass.place..).unwrap_or_default(), from, &pass.windows);
        }
    }
}

fn add_windows<const KEEPS: bool>(sum: &mut [u64], from: &[u64], windows: &[(usize, u64)]) {
    let length = sum.len();
    let source = |(start, factor): (usize, u64)| (&from[start..][..length], factor);
    match *windows {
        [] => add_together::<0, KEEPS>(sum, length, []),
        [a] => add_together::<1, KEEPS>(sum, length, [a].map(source)),
        [a, b] => add_together::<2, KEEPS>(sum, length, [a, b].map(source)),
        [a, b, c] => add_together::<3, KEEPS>(sum, length, [a, b, c].map(source)),
        [a, b, c, d, ..] => add_together::<4, KEEPS>(sum, length, [a, b, c, d].map(source)),
    }
}

/// Adds numbers of one `length`, each times its factor, in a `sum` that has room and `KEEPS` what it had, or not.
#[inline(always)]
fn add_together<const N: usize, const KEEPS: bool>(
    sum: &mut [u64],
    length: usize,
    sources: [(&[u64], u64); N],
) {
    let (low, high) = sum.split_at_mut(length);
    let (sources, mut carry) = (sources.map(|(words, factor)| (&words[..low.len()], factor)), 0);
    for (at, slot) in low.iter_mut().enumerate() {
        let products: u128 =
            sources.iter().map(|(words, factor)| u128::from(words[at]) * u128::from(*factor)).sum();
        let total = products + u128::from(if KEEPS { *slot } else { 0 }) + u128::from(carry);
        (*slot, carry) = (total as u64, (total >> 64) as u64);
    }
    add_carry(high, carry);
}
