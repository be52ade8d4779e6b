//! Several rows, each times one word, added in one pass: the inner loop of every chain.

use smallvec::{SmallVec, smallvec};

use crate::dist::words::{Words, add_carry};

/// Four words, each times a factor under this, add up to less than two words can hold.
pub(in crate::dist) const SMALL: u64 = 1 << 61;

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
pub(super) fn add_together<const N: usize, const KEEPS: bool>(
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
