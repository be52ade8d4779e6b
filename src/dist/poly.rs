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

use super::blend::blend;
use super::fraction::{Denominator, fraction, gcd};
use super::sum::Sum;
use super::weights::{Exponents, Weights};
use super::words::{Number, ONE, Words, add_multiple, to_big, to_words, zeros};
use super::{power, product, small};
use crate::error::Cost;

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

    /// The chance of each term, in lowest terms.
    pub fn chances(&self) -> impl Iterator<Item = BigRational> {
        let denominator = Denominator::new(&self.denominator, self.len());
        self.weights.rows().map(move |weight| denominator.under(to_big(weight)))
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

    /// The bits of the denominator, which sets the room that each weight gets.
    pub fn bits(&self) -> f64 {
        self.denominator.bits() as f64
    }

    /// The memory that it takes, and the work of passing over it once.
    pub fn size(&self) -> Cost {
        // A polynomial's own buffers take about as much as four more terms.
        let terms = self.len() as f64 + 4.0;
        Cost::storage(terms, self.bits()) + Cost::products(terms, self.bits(), 0.0)
    }

    /// The product, without the terms above `cap`.
    pub fn times(&self, other: &Self, cap: i64) -> Self {
        product::times(self, other, cap)
    }

    /// The sum of `count` independent copies, without the terms above `cap`. A cap needs exponents that are not negative.
    pub fn pow(&self, count: u32, cap: i64) -> Self {
        power::pow(self, count, cap)
    }

    /// Any function of two independent results.
    pub fn combine(&self, other: &Self, join: impl Fn(i64, i64) -> i64) -> Self {
        let join = &join;
        let pairs = self.terms().flat_map(|a| other.terms().map(move |b| (join(a.0, b.0), a.1, b.1)));
        let mut sum = Sum::over(pairs.clone().map(|pair| pair.0), &self.denominator * &other.denominator);
        pairs.for_each(|(exponent, a, b)| sum.add(exponent, a, b));
        sum.finish()
    }

    /// Terms in any order; those that share an exponent are added.
    pub fn from_terms(terms: &[(i64, BigUint)], denominator: BigUint) -> Self {
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator);
        terms.iter().for_each(|(exponent, weight)| sum.add(*exponent, &to_words(weight), ONE));
        sum.finish()
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.filter_map(|exponent| Some(change(exponent)))
    }

    pub fn filter(&self, keep: impl Fn(i64) -> bool) -> Self {
        self.filter_map(|exponent| keep(exponent).then_some(exponent))
    }

    /// Moves each term to a new exponent, or drops it.
    pub fn filter_map(&self, change: impl Fn(i64) -> Option<i64>) -> Self {
        if let Some(small) = small::filter_map(self, &change) {
            return small;
        }
        let mut moved = Vec::with_capacity(self.len());
        moved.extend(self.terms().filter_map(|(exponent, weight)| Some((change(exponent)?, weight))));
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
        // Casualties are counted from the target's state like this: in order, with no gaps.
        if let [(first, _), .., (last, _)] = *terms
            && terms
                .windows(2)
                .all(|pair| pair[1].0.checked_sub(pair[0].0).is_some_and(|rise| rise == 0 || rise == 1))
        {
            let width = terms.iter().map(|term| term.1.len()).max().unwrap_or(0) + 1;
            let mut words = vec![0; (last - first + 1) as usize * width];
            for &(exponent, weight) in terms {
                add_multiple(&mut words[(exponent - first) as usize * width..], weight, 1);
            }
            return Self::from_rows(Weights::from_words(words, width), first, denominator.clone());
        }
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator.clone());
        terms.iter().for_each(|&(exponent, weight)| sum.add(exponent, weight, ONE));
        sum.finish()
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
        self.replaced_by(&parts)
    }

    pub fn try_flat_map<E>(&self, next: impl FnMut(i64) -> Result<Self, E>) -> Result<Self, E> {
        Ok(self.replaced_by(&self.exponents.iter().copied().map(next).collect::<Result<Vec<_>, E>>()?))
    }

    /// With a part in place of each term, in order.
    pub(super) fn replaced_by(&self, parts: &[Self]) -> Self {
        blend(&self.weights.rows().zip(parts).collect::<Vec<_>>(), &self.denominator)
    }

    /// The weights that it would have over `common`, a multiple of its denominator, as whole numbers.
    pub fn weights_over(self, common: &BigUint) -> Self {
        if self.denominator == *common {
            return self.over(BigUint::one());
        }
        let scale = to_words(&(common / &self.denominator));
        blend(&[(&scale, &self)], &BigUint::one()).over(BigUint::one())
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
