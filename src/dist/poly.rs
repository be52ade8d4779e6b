//! Polynomials with integer weights over one denominator: the form that all the work is done in.
//!
//! A distribution is the polynomial whose coefficient of `x^k` is the chance of outcome `k`. Adding
//! independent results multiplies polynomials. Unlike a [`Dist`](super::Dist), the weights need not
//! add up to the denominator, so a `Poly` can be one branch of a calculation.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use smallvec::SmallVec;

use super::fraction::{fraction, gcd, lcm};
use super::weights::{Exponents, Weights, width_for};
use super::words::{ONE, Words, to_big, to_words};

#[derive(Debug)]
pub(crate) struct Poly {
    /// Ascending; each has a weight above zero.
    pub(super) exponents: Exponents,
    pub(super) weights: Weights,
    pub(super) denominator: BigUint,
}

impl Clone for Poly {
    fn clone(&self) -> Self {
        let exponents = Exponents::from_slice(&self.exponents);
        Self { exponents, weights: self.weights.clone(), denominator: self.denominator.clone() }
    }
}

impl Poly {
    /// Certainly `exponent`.
    pub fn point(exponent: i64) -> Self {
        Self::term(exponent, ONE, BigUint::one())
    }

    pub fn zero() -> Self {
        Self::term(0, &[], BigUint::one())
    }

    pub fn term(exponent: i64, weight: &Words, denominator: BigUint) -> Self {
        let exponents = Exponents::from_buf_and_len([exponent; 6], usize::from(!weight.is_empty()));
        Self { exponents, weights: Weights::of(weight), denominator }
    }

    /// Every exponent from `first` to `last`, equally likely.
    pub fn uniform(first: i64, last: i64) -> Self {
        let count = last.abs_diff(first) + 1;
        let mut weights = Weights::zeros(count as usize, 2);
        (0..weights.len()).for_each(|row| weights.add_product(row, ONE, ONE));
        Self::from_rows(weights, first, count.into())
    }

    /// Terms in any order; those that share an exponent are added.
    pub fn from_terms(terms: &[(i64, BigUint)], denominator: BigUint) -> Self {
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator);
        terms.iter().for_each(|(exponent, weight)| sum.add(*exponent, &to_words(weight), ONE));
        sum.finish()
    }

    /// One term for each row, the first with the exponent `first`.
    pub(super) fn from_rows(mut weights: Weights, first: i64, denominator: BigUint) -> Self {
        Self { exponents: weights.compact(|row| first + row as i64), weights, denominator }
    }

    pub fn len(&self) -> usize {
        self.exponents.len()
    }

    pub fn is_zero(&self) -> bool {
        self.exponents.is_empty()
    }

    /// The exponent, if it is certain.
    pub fn certainty(&self) -> Option<i64> {
        let [exponent] = self.exponents[..] else { return None };
        self.weights.row(0).iter().copied().eq(self.denominator.iter_u64_digits()).then_some(exponent)
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The same weights over another denominator.
    pub fn over(self, denominator: BigUint) -> Self {
        Self { denominator, ..self }
    }

    pub fn exponents(&self) -> &[i64] {
        &self.exponents
    }

    pub fn lowest(&self) -> i64 {
        self.exponents.first().copied().unwrap_or(0)
    }

    pub fn highest(&self) -> i64 {
        self.exponents.last().copied().unwrap_or(0)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (i64, &Words)> + Clone {
        self.exponents.iter().enumerate().map(|(row, &exponent)| (exponent, self.weights.row(row)))
    }

    pub fn weight(&self, exponent: i64) -> &Words {
        self.exponents.binary_search(&exponent).map_or(&[], |row| self.weights.row(row))
    }

    /// The sum of each weight times the `value` of its exponent.
    pub fn weighted_sum(&self, value: impl Fn(i64) -> i128) -> BigInt {
        let mut sums = Weights::zeros(2, width_for(&self.denominator) + 2);
        for (exponent, weight) in self.terms() {
            let value = value(exponent);
            let size = [value.unsigned_abs() as u64, (value.unsigned_abs() >> 64) as u64];
            let length = size.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
            sums.add_product(usize::from(value < 0), weight, &size[..length]);
        }
        BigInt::from(to_big(sums.row(0))) - BigInt::from(to_big(sums.row(1)))
    }

    /// The total weight of the exponents that pass `test`.
    pub fn weight_where(&self, test: impl Fn(i64) -> bool) -> BigUint {
        let mut sum = Weights::zeros(1, width_for(&self.denominator));
        self.terms().filter(|term| test(term.0)).for_each(|(_, weight)| sum.add_product(0, weight, ONE));
        to_big(sum.row(0))
    }

    pub fn expectation(&self, value: impl Fn(i64) -> i128) -> BigRational {
        fraction(self.weighted_sum(value), &self.denominator)
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.filter_map(|exponent| Some(change(exponent)))
    }

    /// With this much added to every exponent.
    pub fn shifted(mut self, amount: i64) -> Self {
        self.exponents.iter_mut().for_each(|exponent| *exponent += amount);
        self
    }

    pub fn filter(&self, keep: impl Fn(i64) -> bool) -> Self {
        self.filter_map(|exponent| keep(exponent).then_some(exponent))
    }

    /// Moves each term to a new exponent, or drops it.
    pub fn filter_map(&self, change: impl Fn(i64) -> Option<i64>) -> Self {
        let moved: SmallVec<[_; 8]> =
            self.terms().filter_map(|(exponent, weight)| Some((change(exponent)?, weight))).collect();
        Self::collect(&moved, &self.denominator)
    }

    /// Sorts the terms into groups, with a new exponent for each.
    pub fn split<K: Ord>(&self, place: impl Fn(i64) -> (K, i64)) -> Vec<(K, Self)> {
        if let [only] = self.exponents[..] {
            let (key, exponent) = place(only);
            return vec![(key, Self::term(exponent, self.weights.row(0), self.denominator.clone()))];
        }
        let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
        for (exponent, weight) in self.terms() {
            let (key, exponent) = place(exponent);
            groups.entry(key).or_default().push((exponent, weight));
        }
        groups.into_iter().map(|(key, terms)| (key, Self::collect(&terms, &self.denominator))).collect()
    }

    fn collect(terms: &[(i64, &Words)], denominator: &BigUint) -> Self {
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator.clone());
        terms.iter().for_each(|&(exponent, weight)| sum.add(exponent, weight, ONE));
        sum.finish()
    }

    /// Each part times its weight, all over `denominator`.
    pub fn blend(parts: &[(&Words, &Self)], denominator: &BigUint) -> Self {
        let parts = || parts.iter().filter(|(weight, part)| !weight.is_empty() && !part.is_zero());
        let common = parts().fold(BigUint::one(), |common, (_, part)| lcm(&common, &part.denominator));
        let exponents = parts().flat_map(|(_, part)| part.exponents.iter().copied());
        let mut sum = Sum::over(exponents, &common * denominator);
        for &(weight, part) in parts() {
            let scaled;
            let weight = if part.denominator == common {
                weight
            } else {
                scaled = to_words(&(&common / &part.denominator * to_big(weight)));
                &scaled
            };
            part.terms().for_each(|(exponent, own)| sum.add(exponent, own, weight));
        }
        sum.finish()
    }

    /// Each part times its share of `whole`.
    pub fn in_shares(parts: &[(u64, &Self)], whole: u64) -> Self {
        let parts =
            parts.iter().filter(|part| part.0 > 0).map(|(share, part)| (std::slice::from_ref(share), *part));
        Self::blend(&parts.collect::<SmallVec<[_; 4]>>(), &whole.into())
    }

    /// The total of the branches that share each key, in order of key.
    pub fn total_by_key<K: Ord>(branches: Vec<(K, Self)>) -> Vec<(K, Self)> {
        if branches.len() < 2 {
            return branches;
        }
        let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
        branches.into_iter().for_each(|(key, branch)| groups.entry(key).or_default().push(branch));
        groups.into_iter().map(|(key, parts)| (key, Self::total(parts))).collect()
    }

    /// The branches of a calculation, put back together.
    pub fn total(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        Self::blend(&parts.iter().map(|part| (ONE, part)).collect::<Vec<_>>(), &BigUint::one())
    }

    /// What is left once a `part` of it is taken away.
    pub fn without(&self, part: &Self) -> Self {
        let left = |(exponent, weight): (i64, &Words)| {
            (exponent, to_big(weight) * &part.denominator - to_big(part.weight(exponent)) * &self.denominator)
        };
        Self::from_terms(&self.terms().map(left).collect::<Vec<_>>(), &self.denominator * &part.denominator)
            .reduced()
    }

    /// Replaces each term with a polynomial of its own, at the term's weight.
    pub fn flat_map(&self, mut next: impl FnMut(i64) -> Self) -> Self {
        let parts: Vec<_> = self.exponents.iter().map(|&exponent| next(exponent)).collect();
        Self::blend(
            &self.terms().map(|(_, weight)| weight).zip(&parts).collect::<Vec<_>>(),
            &self.denominator,
        )
    }

    /// Adds a term whose weight is over the same denominator.
    pub fn plus_term(mut self, exponent: i64, weight: &Words) -> Self {
        if !weight.is_empty() {
            let row = self.exponents.binary_search(&exponent).unwrap_or_else(|row| {
                self.exponents.insert(row, exponent);
                self.weights.insert_row(row);
                row
            });
            self.weights.add_product(row, weight, ONE);
        }
        self
    }

    /// Gives whatever chance is missing to `exponent`.
    pub fn completed_at(self, exponent: i64) -> Self {
        let missing = &self.denominator - self.weight_where(|_| true);
        self.plus_term(exponent, &to_words(&missing))
    }

    /// The weights that it would have over `common`, a multiple of its denominator, as whole numbers.
    pub fn weights_over(self, common: &BigUint) -> Self {
        if self.denominator == *common {
            return self.over(BigUint::one());
        }
        let scale = to_words(&(common / &self.denominator));
        Self::blend(&[(&scale, &self)], &BigUint::one()).over(BigUint::one())
    }

    /// Takes `amount`, which is no more than is there, from the weight of the lowest exponent.
    pub fn take_from_lowest(&mut self, amount: &BigUint) {
        if amount.bits() > 0 {
            self.weights.subtract(0, &to_words(amount));
            self.exponents = self.weights.compact(|row| self.exponents[row]);
        }
    }

    /// The greatest common divisor of `start` and every weight.
    pub fn common_factor(&self, start: BigUint) -> BigUint {
        if let (Some(start), ..=1) = (start.to_u64(), self.weights.longest()) {
            let with =
                |common: u64, (_, weight): (_, &Words)| if common == 1 { 1 } else { common.gcd(&weight[0]) };
            return self.terms().fold(start, with).into();
        }
        self.terms().fold(
            start,
            |common, (_, weight)| if common.is_one() { common } else { gcd(&to_big(weight), &common) },
        )
    }

    /// Divides every weight by a `factor` of them all, and leaves the denominator.
    pub fn divide_weights(&mut self, factor: &BigUint) {
        if factor.bits() > 1 {
            let factor = to_words(factor);
            (0..self.len()).for_each(|row| self.weights.divide(row, &factor));
        }
    }

    /// Lowest terms. It pays for a polynomial that is about to be multiplied many times.
    pub fn reduced(mut self) -> Self {
        let common = self.common_factor(self.denominator.clone());
        if !common.is_one() {
            self.divide_weights(&common);
            self.denominator /= common;
        }
        self
    }
}

/// Equal as fractions, whatever the denominators.
impl PartialEq for Poly {
    fn eq(&self, other: &Self) -> bool {
        self.exponents == other.exponents
            && self.terms().zip(other.terms()).all(|((_, a), (_, b))| {
                if self.denominator == other.denominator {
                    return a == b;
                }
                to_big(a) * &other.denominator == to_big(b) * &self.denominator
            })
    }
}

/// A polynomial being added up, term by term.
pub(super) struct Sum {
    weights: Weights,
    denominator: BigUint,
    first: i64,
    /// The exponent of each row, where they are too far apart to give every whole number a row.
    scattered: Option<Vec<i64>>,
}

impl Sum {
    /// Room for terms with these exponents.
    pub fn over(exponents: impl Iterator<Item = i64> + Clone, denominator: BigUint) -> Self {
        let extent =
            |(first, last, count): (i64, i64, usize), next: i64| (first.min(next), last.max(next), count + 1);
        let (first, last, count) = exponents.clone().fold((i64::MAX, i64::MIN, 0), extent);
        Self::within(first, last, count, exponents, denominator)
    }

    /// The same, when the range and number of the exponents are known without listing them.
    pub fn within(
        first: i64,
        last: i64,
        count: usize,
        exponents: impl Iterator<Item = i64>,
        denominator: BigUint,
    ) -> Self {
        let width = width_for(&denominator);
        if first <= last && last.abs_diff(first) < 2 * count as u64 + 8 {
            let weights = Weights::zeros(last.abs_diff(first) as usize + 1, width);
            return Self { weights, denominator, first, scattered: None };
        }
        let mut exponents: Vec<_> = exponents.collect();
        exponents.sort_unstable();
        exponents.dedup();
        Self {
            weights: Weights::zeros(exponents.len(), width),
            denominator,
            first,
            scattered: Some(exponents),
        }
    }

    #[inline]
    pub fn add(&mut self, exponent: i64, a: &Words, b: &Words) {
        let row = match &self.scattered {
            None => (exponent - self.first) as usize,
            Some(exponents) => exponents.partition_point(|&other| other < exponent),
        };
        self.weights.add_product(row, a, b);
    }

    pub fn finish(self) -> Poly {
        let Self { mut weights, denominator, first, scattered } = self;
        match scattered {
            None => Poly::from_rows(weights, first, denominator),
            Some(all) => Poly { exponents: weights.compact(|row| all[row]), weights, denominator },
        }
    }
}
