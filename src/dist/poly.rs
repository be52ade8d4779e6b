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
use super::weights::{Exponents, Weights};
use super::words::{Number, ONE, Words, add_multiple, to_big, to_words, zeros};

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
    #[inline]
    pub fn point(exponent: i64) -> Self {
        Self::term(exponent, ONE, BigUint::one())
    }

    pub fn zero() -> Self {
        Self::term(0, &[], BigUint::one())
    }

    #[inline]
    pub fn term(exponent: i64, weight: &Words, denominator: BigUint) -> Self {
        let exponents = Exponents::from_buf_and_len([exponent; 8], usize::from(!weight.is_empty()));
        Self { exponents, weights: Weights::of(weight), denominator }
    }

    /// Every exponent from `first` to `last`, equally likely.
    pub fn uniform(first: i64, last: i64) -> Self {
        let count = last.abs_diff(first) + 1;
        Self::from_single_words(&mut Number::from_elem(1, count as usize), first, count.into())
    }

    /// One term for each of some `weights`, the first with the exponent `first`. It leaves them in disorder.
    pub(super) fn from_single_words(weights: &mut [u64], first: i64, denominator: BigUint) -> Self {
        let mut exponents: Exponents = zeros(weights.iter().filter(|&&weight| weight > 0).count());
        let mut from = 0;
        for (to, exponent) in exponents.iter_mut().enumerate() {
            while weights[from] == 0 {
                from += 1;
            }
            (*exponent, weights[to]) = (first + from as i64, weights[from]);
            from += 1;
        }
        Self { weights: Weights::of_single_words(&weights[..exponents.len()]), exponents, denominator }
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
        self.exponents.iter().copied().zip(self.weights.rows())
    }

    pub fn weight(&self, exponent: i64) -> &Words {
        self.exponents.binary_search(&exponent).map_or(&[], |row| self.weights.row(row))
    }

    /// The sum of each weight times the `value` of its exponent.
    pub fn weighted_sum(&self, value: impl Fn(i64) -> i128) -> BigInt {
        let [mut gains, mut losses]: [Number; 2] = [(); 2].map(|()| zeros(self.weights.width() + 3));
        let sums = [&mut gains[..], &mut losses[..]];
        for (exponent, weight) in self.terms() {
            let value = value(exponent);
            let (sum, size) = (&mut *sums[usize::from(value < 0)], value.unsigned_abs());
            if size > 0 {
                add_multiple(sum, weight, size as u64);
            }
            if size >> 64 > 0 {
                add_multiple(&mut sum[1..], weight, (size >> 64) as u64);
            }
        }
        BigInt::from(to_big(&gains)) - BigInt::from(to_big(&losses))
    }

    /// The total weight of the exponents that pass `test`.
    pub fn weight_where(&self, test: impl Fn(i64) -> bool) -> BigUint {
        self.weights.total(self.exponents.iter().map(|&exponent| test(exponent).into()))
    }

    /// The [`weighted_sum`](Self::weighted_sum) of the exponents themselves.
    pub fn sum_of_exponents(&self) -> BigInt {
        if self.lowest() < 0 || self.highest() > i64::from(u32::MAX) {
            return self.weighted_sum(i128::from);
        }
        self.weights.total(self.exponents.iter().map(|&exponent| exponent as u32)).into()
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
        match self.exponents.binary_search(&exponent) {
            _ if weight.is_empty() => {}
            Ok(row) => self.weights.add_product(row, weight, ONE),
            Err(row) => {
                self.exponents.insert(row, exponent);
                self.weights.insert_row(row, weight);
            }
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
