//! Polynomials with integer weights over one denominator: the form that all the work is done in.
//!
//! A distribution is the polynomial whose coefficient of `x^k` is the chance of outcome `k`. Adding
//! independent results multiplies polynomials. Unlike a [`Dist`](super::Dist), the weights need not
//! add up to the denominator, so a `Poly` can be one branch of a calculation.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::fraction::{fraction, gcd};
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

    /// With this much added to every exponent.
    pub fn shifted(mut self, amount: i64) -> Self {
        self.exponents.iter_mut().for_each(|exponent| *exponent += amount);
        self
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
