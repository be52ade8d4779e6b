//! One big unsigned integer as a slice of words, for the few things that are quicker so.

use num_bigint::BigUint;
use smallvec::SmallVec;

/// A number as 64-bit words, lowest first, without leading zeros. Zero is empty.
pub(crate) type Words = [u64];

pub(super) type Number = SmallVec<[u64; 12]>;

pub(crate) const ONE: &Words = &[1];

#[inline]
pub(super) fn to_words(number: &BigUint) -> Number {
    let digits = number.iter_u64_digits();
    let mut words: Number = zeros(digits.len());
    words.iter_mut().zip(digits).for_each(|(slot, word)| *slot = word);
    words
}

/// A large buffer comes from the system as zeros, and pages that are never used cost nothing.
#[inline]
pub(super) fn zeros<T: Copy + Default, const N: usize>(length: usize) -> SmallVec<[T; N]> {
    if length <= N {
        SmallVec::from_buf_and_len([T::default(); N], length)
    } else {
        vec![T::default(); length].into()
    }
}

/// Leading zeros do no harm here.
pub(crate) fn to_big(words: &[u64]) -> BigUint {
    match words[..significant(words)] {
        [] => BigUint::ZERO,
        [word] => word.into(),
        ref words => {
            let mut halves: SmallVec<[u32; 24]> = zeros(2 * words.len());
            for (pair, &word) in halves.chunks_exact_mut(2).zip(words) {
                pair.copy_from_slice(&[word as u32, (word >> 32) as u32]);
            }
            BigUint::from_slice(&halves)
        }
    }
}

/// How many words there are before the leading zeros.
#[inline]
pub(super) fn significant(words: &[u64]) -> usize {
    words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)
}

/// Adds `number × factor` to a `sum` that has room.
#[inline]
pub(super) fn add_multiple(sum: &mut [u64], number: &[u64], factor: u64) {
    let (low, high) = sum.split_at_mut(number.len());
    let mut carry = 0;
    for (slot, &word) in low.iter_mut().zip(number) {
        (*slot, carry) = word.carrying_mul_add(factor, *slot, carry);
    }
    add_carry(high, carry);
}

#[inline]
pub(super) fn add_carry(words: &mut [u64], mut carry: u64) {
    for slot in words {
        let overflowed;
        (*slot, overflowed) = slot.overflowing_add(carry);
        if !overflowed {
            break;
        }
        carry = 1;
    }
}

pub(super) fn multiply(number: &mut Number, factor: u64) {
    let mut carry = 0;
    for word in number.iter_mut() {
        (*word, carry) = word.carrying_mul(factor, carry);
    }
    if carry > 0 {
        number.push(carry);
    }
}

/// `base` is not zero.
pub(super) fn power(base: &Words, exponent: u32) -> Number {
    let (&[base @ 2..=u64::MAX], ..=256) = (base, exponent) else {
        return to_words(&to_big(base).pow(exponent));
    };
    let (mut number, mut factor) = (Number::from_slice(ONE), 1_u64);
    for _ in 0..exponent {
        factor = factor.checked_mul(base).unwrap_or_else(|| {
            multiply(&mut number, factor);
            base
        });
    }
    multiply(&mut number, factor);
    number
}

/// Says whether the `divisor`, which is not zero, went exactly. If not, what is left means nothing.
///
/// An exact quotient is a product with the divisor's inverse modulo 2^64, which is several times quicker
/// than dividing. Only an odd number has one; each round of Newton's method doubles its bits.
#[inline]
pub(super) fn divide_exactly(number: &mut [u64], divisor: u64) -> bool {
    let (twos, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
    let refined = |inverse: u64, _| inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
    let inverse = (0..4).fold(odd.wrapping_mul(3) ^ 2, refined);
    let has_the_twos = number.first().is_none_or(|word| word.trailing_zeros() >= twos);
    if twos > 0 {
        let mut above = 0;
        for word in number.iter_mut().rev() {
            (*word, above) = (*word >> twos | above, *word << (64 - twos));
        }
    }
    let mut owed = 0;
    for word in number {
        let (left, borrowed) = word.overflowing_sub(owed);
        *word = left.wrapping_mul(inverse);
        owed = word.carrying_mul(odd, 0).1 + u64::from(borrowed);
    }
    has_the_twos && owed == 0
}

/// Divides a `number`, which is not zero, by a `prime` as often as it goes, up to `most` times.
pub(super) fn remove_factor(number: &mut Number, prime: u64, most: u32) -> u32 {
    if prime == 2 {
        let whole_words = number.iter().take_while(|&&word| word == 0).count();
        let times = (64 * whole_words as u32 + number[whole_words].trailing_zeros()).min(most);
        number.drain(..times as usize / 64);
        divide_exactly(number, 1 << (times % 64));
        number.truncate(significant(number));
        return times;
    }
    let (in_a_word, mut removed) = (u64::MAX.ilog(prime), 0);
    loop {
        // A word's worth of factors at a time: the remainder shows how many of them are there.
        let batch = in_a_word.min(most - removed);
        let divisor = u128::from(prime.pow(batch));
        let mut left =
            number.iter().rev().fold(0, |left, &word| (left << 64 | u128::from(word)) % divisor) as u64;
        let mut times = if left == 0 { batch } else { 0 };
        while times < batch && left.is_multiple_of(prime) {
            (left, times) = (left / prime, times + 1);
        }
        if times > 0 {
            divide_exactly(number, prime.pow(times));
            number.truncate(significant(number));
        }
        removed += times;
        if times < batch || removed == most {
            return removed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_and_factors_agree_with_biguint() {
        for (prime, rest) in [(2, 3), (3, 10), (7, u64::MAX), (65_521, 1)] {
            for times in (0..140).chain([300]) {
                let plain = BigUint::from(prime).pow(times);
                assert_eq!(to_big(&power(&[prime], times)), plain);
                for most in [u32::MAX, times / 2] {
                    let (mut number, wanted) = (to_words(&(&plain * rest)), times.min(most));
                    assert_eq!(remove_factor(&mut number, prime, most), wanted);
                    assert_eq!(number, to_words(&(BigUint::from(prime).pow(times - wanted) * rest)));
                }
            }
        }
    }
}
