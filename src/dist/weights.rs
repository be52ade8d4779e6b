//! Big unsigned integers side by side in one buffer, so that the inner loop never allocates.

use num_bigint::BigUint;

/// A number as 64-bit words, lowest first, without leading zeros. Zero is empty.
pub(crate) type Words = [u64];

pub(crate) const ONE: &Words = &[1];

/// Four words, each times a factor under this, add up to less than two words can hold.
pub(super) const SMALL: u64 = 1 << 61;

pub(crate) fn to_big(words: &Words) -> BigUint {
    match words {
        [word] => BigUint::from(*word),
        _ => BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()),
    }
}

/// Words enough to add products into a number no larger than `bound`.
pub(crate) fn width_for(bound: &BigUint) -> usize {
    bound.bits().div_ceil(64) as usize + 2
}

/// Rows of equal width, one number in each. Words past a row's length are always zero.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    words: Vec<u64>,
    lengths: Vec<u32>,
    width: usize,
}

impl Weights {
    /// `width` is a hint: rows widen when they have to.
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { words: vec![0; rows * width], lengths: vec![0; rows], width }
    }

    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The words in the longest number.
    pub fn longest(&self) -> usize {
        self.lengths.iter().copied().max().unwrap_or(0) as usize
    }

    /// Adds a row of zero before `row`.
    pub fn insert_row(&mut self, row: usize) {
        self.words.splice(row * self.width..row * self.width, std::iter::repeat_n(0, self.width));
        self.lengths.insert(row, 0);
    }

    #[inline]
    pub fn row(&self, row: usize) -> &Words {
        &self.words[row * self.width..][..self.lengths[row] as usize]
    }

    pub fn clear(&mut self) {
        (0..self.len()).for_each(|row| self.clear_row(row));
    }

    #[inline]
    pub fn clear_row(&mut self, row: usize) {
        let length = std::mem::take(&mut self.lengths[row]) as usize;
        if length > 0 {
            self.words[row * self.width..][..length].fill(0);
        }
    }

    /// Adds `a × b` to a row.
    #[inline]
    pub fn add_product(&mut self, row: usize, a: &Words, b: &Words) {
        if !a.is_empty() && !b.is_empty() {
            if a.len() < b.len() {
                self.add_long_by_short(row, b, a)
            } else {
                self.add_long_by_short(row, a, b)
            }
        }
    }

    fn add_long_by_short(&mut self, row: usize, long: &Words, short: &Words) {
        // Small answers are mostly products of two words, added to nothing yet.
        if let (&[a], &[b], 0, 2..) = (long, short, self.lengths[row], self.width) {
            let (low, high) = a.carrying_mul(b, 0);
            self.words[row * self.width..][..2].copy_from_slice(&[low, high]);
            self.lengths[row] = if high > 0 { 2 } else { u32::from(low > 0) };
            return;
        }
        let sum = self.room(row, long.len() + short.len());
        for (shift, &factor) in short.iter().enumerate() {
            let (low, high) = sum[shift..].split_at_mut(long.len());
            let mut carry = 0;
            for (slot, &word) in low.iter_mut().zip(long) {
                (*slot, carry) = word.carrying_mul_add(factor, *slot, carry);
            }
            add_carry(high, carry);
        }
        self.lengths[row] = significant(sum);
    }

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

    #[inline]
    fn add_in_one_pass<const N: usize>(&mut self, row: usize, from: &Self, terms: [(u32, u64); N]) {
        let length = terms.iter().fold(0, |length, term| length.max(from.lengths[term.0 as usize])) as usize;
        if length == 0 {
            return;
        }
        let terms =
            terms.map(|(source, factor)| (&from.words[source as usize * from.width..][..length], factor));
        let sum = self.room(row, length + 1);
        let (low, high) = sum.split_at_mut(length);
        let mut carry = 0;
        for (at, slot) in low.iter_mut().enumerate() {
            let products: u128 =
                terms.iter().map(|(words, factor)| u128::from(words[at]) * u128::from(*factor)).sum();
            let total = products + u128::from(*slot) + u128::from(carry);
            (*slot, carry) = (total as u64, (total >> 64) as u64);
        }
        add_carry(high, carry);
        self.lengths[row] = significant(sum);
    }

    /// The words of a row, enough to add a number of this `length` to it.
    #[inline]
    fn room(&mut self, row: usize, length: usize) -> &mut [u64] {
        let reach = length.max(self.lengths[row] as usize) + 1;
        if reach > self.width {
            self.widen(reach);
        }
        &mut self.words[row * self.width..][..reach]
    }

    /// Takes `amount`, which must not be the larger, from a row.
    pub fn subtract(&mut self, row: usize, amount: &Words) {
        let number = &mut self.words[row * self.width..][..self.lengths[row] as usize];
        let (low, high) = number.split_at_mut(amount.len());
        let mut borrow = false;
        for (slot, &word) in low.iter_mut().zip(amount) {
            (*slot, borrow) = slot.borrowing_sub(word, borrow);
        }
        for slot in high {
            if !borrow {
                break;
            }
            (*slot, borrow) = slot.overflowing_sub(1);
        }
        debug_assert!(!borrow, "weights are never negative");
        self.lengths[row] = significant(number);
    }

    /// Divides a row by one of its factors.
    pub fn divide(&mut self, row: usize, divisor: &Words) {
        let &[word] = divisor else {
            let quotient = to_big(self.row(row)) / to_big(divisor);
            self.clear_row(row);
            return self.add_product(row, &quotient.to_u64_digits(), ONE);
        };
        // An exact quotient is a product with the divisor's inverse modulo 2^64, which is several times
        // quicker than dividing. Only an odd number has one; each round of Newton's method doubles its bits.
        let (twos, odd) = (word.trailing_zeros(), word >> word.trailing_zeros());
        let inverse = (0..5)
            .fold(odd, |inverse, _| inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse))));
        let number = &mut self.words[row * self.width..][..self.lengths[row] as usize];
        let mut owed = 0;
        for at in 0..number.len() {
            let pair = u128::from(number.get(at + 1).copied().unwrap_or(0)) << 64 | u128::from(number[at]);
            let (left, borrowed) = ((pair >> twos) as u64).overflowing_sub(owed);
            number[at] = left.wrapping_mul(inverse);
            owed = number[at].carrying_mul(odd, 0).1 + u64::from(borrowed);
        }
        debug_assert_eq!(owed, 0, "the division is exact");
        self.lengths[row] = significant(number);
    }

    /// Every row times `factor`.
    pub fn times(&self, factor: &Words) -> Self {
        let mut product = Self::zeros(self.len(), self.longest() + factor.len() + 3);
        (0..self.len()).for_each(|row| product.add_product(row, self.row(row), factor));
        product
    }

    /// Copies one row over another that holds zero, or is about to be dropped.
    pub fn copy_row(&mut self, from: usize, to: usize) {
        self.words.copy_within(from * self.width..(from + 1) * self.width, to * self.width);
        self.lengths[to] = self.lengths[from];
    }

    /// Drops the rows that hold zero, and gives the `label` of each row that stays.
    pub fn compact(&mut self, label: impl Fn(usize) -> i64) -> Vec<i64> {
        let mut labels = Vec::with_capacity(self.len());
        for row in 0..self.len() {
            if self.lengths[row] > 0 {
                if row != labels.len() {
                    self.copy_row(row, labels.len());
                }
                labels.push(label(row));
            }
        }
        self.lengths.truncate(labels.len());
        self.words.truncate(labels.len() * self.width);
        labels
    }

    #[cold]
    fn widen(&mut self, needed: usize) {
        let width = needed.max(self.width + self.width / 2);
        let mut words = vec![0; self.len() * width];
        for (row, slot) in words.chunks_mut(width).enumerate() {
            slot[..self.lengths[row] as usize].copy_from_slice(self.row(row));
        }
        (self.words, self.width) = (words, width);
    }
}

#[inline]
fn add_carry(words: &mut [u64], mut carry: u64) {
    for slot in words {
        let overflowed;
        (*slot, overflowed) = slot.overflowing_add(carry);
        if !overflowed {
            break;
        }
        carry = 1;
    }
}

#[inline]
fn significant(words: &[u64]) -> u32 {
    words.iter().rposition(|&word| word != 0).map_or(0, |last| last as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words that are all ones, or all zeros, make carries and borrows run furthest.
    fn awkward_numbers() -> Vec<BigUint> {
        let powers = [0_u32, 1, 63, 64, 65, 128, 200].map(|bits| BigUint::from(1_u8) << bits);
        powers.into_iter().flat_map(|power| [&power - 1_u8, &power * 3_u8 + 1_u8, power]).collect()
    }

    #[test]
    fn multiples_agree_with_biguint() {
        let numbers = awkward_numbers();
        let mut from = Weights::zeros(numbers.len(), 1);
        numbers
            .iter()
            .enumerate()
            .for_each(|(row, number)| from.add_product(row, &number.to_u64_digits(), ONE));
        let terms: Vec<_> = (0..numbers.len() as u32).map(|row| (row, SMALL - 1)).collect();
        for terms in (1..10).flat_map(|count| terms.windows(count)) {
            let mut sum = Weights::zeros(1, 1);
            sum.add_multiples(0, &from, terms);
            assert_eq!(
                to_big(sum.row(0)),
                terms.iter().map(|&(row, factor)| &numbers[row as usize] * factor).sum()
            );
        }
    }

    #[test]
    fn rows_agree_with_biguint() {
        let numbers = awkward_numbers();
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            for start in &numbers {
                let mut rows = Weights::zeros(2, 1);
                rows.add_product(1, &start.to_u64_digits(), ONE);
                rows.add_product(1, &a.to_u64_digits(), &b.to_u64_digits());
                assert_eq!(rows.row(1), (start + a * b).to_u64_digits());
                rows.subtract(1, &start.to_u64_digits());
                if b.bits() > 0 {
                    rows.divide(1, &b.to_u64_digits());
                    assert_eq!(rows.row(1), a.to_u64_digits());
                }
                assert!(rows.row(0).is_empty());
            }
        }
    }
}
