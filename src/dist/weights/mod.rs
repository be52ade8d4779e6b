//! Big unsigned integers side by side in one buffer, so that the inner loop never allocates.

mod multiples;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::words::{Number, ONE, Words, add_multiple, divide_exactly, significant, to_big, zeros};
use multiples::add_together;
pub(super) use multiples::{SMALL, Windows};

/// Most polynomials are a few terms of a die, and need no allocation.
pub(super) type Exponents = SmallVec<[i64; 8]>;

/// Words enough to add products into a number no larger than `bound`.
pub(crate) fn width_for(bound: &BigUint) -> usize {
    let words = bound.iter_u64_digits().len();
    words + if words > 1 { 2 } else { 1 }
}

/// Rows of equal width, one number in each. Words past a row's length are always zero.
#[derive(Debug)]
pub(crate) struct Weights {
    words: SmallVec<[u64; 8]>,
    lengths: SmallVec<[u32; 8]>,
    width: usize,
}

impl Clone for Weights {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            words: SmallVec::from_slice(&self.words),
            lengths: SmallVec::from_slice(&self.lengths),
            width: self.width,
        }
    }
}

impl Weights {
    /// `width` is a hint: rows widen when they have to.
    #[inline]
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { words: zeros(rows * width), lengths: zeros(rows), width }
    }

    /// The numbers that are side by side in some `words`.
    pub fn from_words(words: Vec<u64>, width: usize) -> Self {
        let mut lengths: SmallVec<_> = zeros(words.len() / width);
        for (length, row) in lengths.iter_mut().zip(words.chunks_exact(width)) {
            *length = significant(row) as u32;
        }
        Self { words: words.into(), lengths, width }
    }

    /// Numbers of one word, none of them zero.
    #[inline]
    pub fn of_single_words(numbers: &[u64]) -> Self {
        let mut rows = Self::zeros(numbers.len(), 1);
        rows.words.iter_mut().zip(numbers).for_each(|(slot, number)| *slot = *number);
        rows.lengths.fill(1);
        rows
    }

    /// One row, or none for zero.
    #[inline]
    pub fn of(number: &Words) -> Self {
        if number.len() < 2 {
            return Self::of_single_words(number);
        }
        let mut only = Self::zeros(1, number.len() + 1);
        only.words[..number.len()].copy_from_slice(number);
        only.lengths.fill(number.len() as u32);
        only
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

    /// Adds a row that holds `number`, before `row`.
    pub fn insert_row(&mut self, row: usize, number: &Words) {
        if number.len() > self.width {
            self.widen(number.len());
        }
        let (start, end) = (row * self.width, self.words.len());
        self.words.resize(end + self.width, 0);
        self.words[start..].rotate_right(self.width);
        self.words[start..][..number.len()].copy_from_slice(number);
        self.lengths.insert(row, number.len() as u32);
    }

    #[inline]
    pub fn row(&self, row: usize) -> &Words {
        &self.words[row * self.width..][..self.lengths[row] as usize]
    }

    #[inline]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Words> + ExactSizeIterator + Clone {
        let (words, width) = (&self.words[..], self.width);
        self.lengths.iter().enumerate().map(move |(row, &length)| &words[row * width..][..length as usize])
    }

    pub fn clear(&mut self) {
        // Wide rows are often short of their width.
        if self.width > 16 {
            return (0..self.len()).for_each(|row| self.clear_row(row));
        }
        self.words.fill(0);
        self.lengths.fill(0);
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
        match (a, b) {
            ([], _) | (_, []) => {}
            (&[a], &[b]) if self.add_within_a_word(row, a, b) => {}
            (long, &[factor]) | (&[factor], long) => self.add_multiple(row, long, factor),
            _ if a.len() < b.len() => self.add_long_by_short(row, b, a),
            _ => self.add_long_by_short(row, a, b),
        }
    }

    /// Setting up a question is mostly this. It does nothing unless the sum fits one word.
    #[inline]
    fn add_within_a_word(&mut self, row: usize, a: u64, b: u64) -> bool {
        let (length @ 0..=1, Some(slot)) = (&mut self.lengths[row], self.words.get_mut(row * self.width))
        else {
            return false;
        };
        let (sum, 0) = a.carrying_mul(b, *slot) else { return false };
        (*slot, *length) = (sum, u32::from(sum > 0));
        true
    }

    fn add_multiple(&mut self, row: usize, number: &Words, factor: u64) {
        let sum = self.room(row, number.len());
        add_multiple(sum, number, factor);
        self.lengths[row] = significant(sum) as u32;
    }

    fn add_long_by_short(&mut self, row: usize, long: &Words, short: &Words) {
        let sum = self.room(row, long.len() + short.len());
        for (shift, &factor) in short.iter().enumerate() {
            add_multiple(&mut sum[shift..], long, factor);
        }
        self.lengths[row] = significant(sum) as u32;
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
        self.lengths[row] = significant(number) as u32;
    }

    /// Divides a row by one of its factors.
    pub fn divide(&mut self, row: usize, divisor: &Words) {
        let &[word] = divisor else {
            let quotient = to_big(self.row(row)) / to_big(divisor);
            self.clear_row(row);
            return self.add_product(row, &quotient.to_u64_digits(), ONE);
        };
        let number = &mut self.words[row * self.width..][..self.lengths[row] as usize];
        if let [only] = number {
            *only /= word;
            return;
        }
        let is_exact = divide_exactly(number, word);
        debug_assert!(is_exact);
        self.lengths[row] = significant(number) as u32;
    }

    /// Makes a row that holds zero the one before it, times a `factor`, over a `divisor` of that.
    pub fn follow(&mut self, row: usize, factor: u64, divisor: u64) {
        let length = self.lengths[row - 1] as usize;
        self.room(row, length);
        let (before, own) = self.words[(row - 1) * self.width..].split_at_mut(self.width);
        let own = &mut own[..=length];
        add_multiple(own, &before[..length], factor);
        divide_exactly(own, divisor);
        self.lengths[row] = significant(own) as u32;
    }

    /// Every row times `factor`.
    pub fn times(&self, factor: &Words) -> Self {
        let mut product = Self::zeros(self.len(), self.longest() + factor.len() + 3);
        (0..self.len()).for_each(|row| product.add_product(row, self.row(row), factor));
        product
    }

    /// The total of the rows, each times its factor. Each place is added up by itself, and carried once.
    #[inline]
    pub fn total(&self, factors: impl Iterator<Item = u32>) -> BigUint {
        let mut places: SmallVec<[u128; 12]> = zeros(self.width + 2);
        let sums = &mut places[..];
        for (row, factor) in self.rows().zip(factors) {
            for (sum, &word) in sums.iter_mut().zip(row) {
                *sum += u128::from(word) * u128::from(factor);
            }
        }
        let (mut words, mut carry): (Number, _) = (zeros(sums.len()), 0);
        for (word, sum) in words.iter_mut().zip(sums) {
            carry += *sum;
            (*word, carry) = (carry as u64, carry >> 64);
        }
        to_big(&words)
    }

    /// Copies one row over another that holds zero, or is about to be dropped.
    pub fn copy_row(&mut self, from: usize, to: usize) {
        self.words.copy_within(from * self.width..(from + 1) * self.width, to * self.width);
        self.lengths[to] = self.lengths[from];
    }

    /// Drops the rows that hold zero, and gives the `label` of each row that stays.
    pub fn compact(&mut self, label: impl Fn(usize) -> i64) -> Exponents {
        if !self.lengths.contains(&0) {
            let mut labels: Exponents = zeros(self.len());
            labels.iter_mut().enumerate().for_each(|(row, slot)| *slot = label(row));
            return labels;
        }
        let mut labels = Exponents::with_capacity(self.len());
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
        (self.words, self.width) = (words.into(), width);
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
