//! Multiplying polynomials: the sum of two independent results.

use num_bigint::BigUint;

use super::poly::Poly;
use super::sum::Sum;
use super::weights::Weights;
use super::words::{ONE, to_big};

/// No exponent is too high to keep.
pub(crate) const UNCAPPED: i64 = i64::MAX;

/// With this many terms on both sides, one huge multiplication beats term by term.
const PACKING_PAYS: usize = 400;

pub(super) const OVERFLOW: &str = "an outcome does not fit in an i64";

impl Poly {
    /// The product, without the terms above `cap`.
    pub fn times(&self, other: &Self, cap: i64) -> Self {
        let (large, small) = if self.len() < other.len() { (other, self) } else { (self, other) };
        let first = large.lowest().checked_add(small.lowest()).expect(OVERFLOW);
        let last = large.highest().checked_add(small.highest()).expect(OVERFLOW).min(cap);
        if let Some(product) = super::small::times(small, large, cap) {
            return product;
        }
        let denominator = &self.denominator * &other.denominator;
        if small.is_zero() || first > last {
            Self::zero().over(denominator)
        } else if small.len() > 3 && small.is_plain_die() && large.is_dense() {
            large.times_die(small.len(), first, last, denominator)
        } else if small.len() > 3 && large.is_plain_die() && small.is_dense() {
            small.times_die(large.len(), first, last, denominator)
        } else if small.len() >= PACKING_PAYS && small.is_dense() && large.is_dense() {
            large.times_packed(small, first, last, denominator)
        } else {
            let pairs = large.terms().flat_map(|a| {
                small.terms().map(move |b| (a.0 + b.0, a.1, b.1)).take_while(|pair| pair.0 <= cap)
            });
            let exponents = pairs.clone().map(|pair| pair.0);
            let mut sum = Sum::within(first, last, large.len() * small.len(), exponents, denominator);
            pairs.for_each(|(exponent, a, b)| sum.add(exponent, a, b));
            sum.finish()
        }
    }

    /// Any function of two independent results.
    pub fn combine(&self, other: &Self, join: impl Fn(i64, i64) -> i64) -> Self {
        let join = &join;
        let pairs = self.terms().flat_map(|a| other.terms().map(move |b| (join(a.0, b.0), a.1, b.1)));
        let mut sum = Sum::over(pairs.clone().map(|pair| pair.0), &self.denominator * &other.denominator);
        pairs.for_each(|(exponent, a, b)| sum.add(exponent, a, b));
        sum.finish()
    }

    fn span(&self) -> u64 {
        self.highest().abs_diff(self.lowest())
    }

    fn is_dense(&self) -> bool {
        self.span() < 2 * self.len() as u64
    }

    /// Consecutive exponents, each of weight one.
    pub(super) fn is_plain_die(&self) -> bool {
        self.span() < self.len() as u64 && self.terms().all(|(_, weight)| weight == ONE)
    }

    /// Each weight of the product is a sum over a window, which slides in two steps however many faces there are.
    fn times_die(&self, faces: usize, first: i64, last: i64, denominator: BigUint) -> Self {
        let mut rows = Weights::zeros((last - first) as usize + 1, self.weights.longest() + 3);
        let offsets = || {
            self.terms().map(|(exponent, weight)| ((exponent - self.lowest()) as usize, weight)).peekable()
        };
        let (mut entering, mut leaving) = (offsets(), offsets());
        for row in 0..rows.len() {
            if row > 0 {
                rows.copy_row(row - 1, row);
            }
            if let Some((_, weight)) = leaving.next_if(|term| term.0 + faces == row) {
                rows.subtract(row, weight);
            }
            if let Some((_, weight)) = entering.next_if(|term| term.0 == row) {
                rows.add_product(row, weight, ONE);
            }
        }
        Self::from_rows(rows, first, denominator)
    }

    /// Kronecker substitution: each side becomes one integer, with slots too wide for any carry to cross.
    fn times_packed(&self, other: &Self, first: i64, last: i64, denominator: BigUint) -> Self {
        let slot = (self.weight_where(|_| true) * other.weight_where(|_| true)).bits().div_ceil(64) as usize;
        let pack = |poly: &Self| {
            let mut words = vec![0; (poly.span() as usize + 1) * slot];
            for (exponent, weight) in poly.terms() {
                words[(exponent - poly.lowest()) as usize * slot..][..weight.len()].copy_from_slice(weight);
            }
            to_big(&words)
        };
        let product = (pack(self) * pack(other)).to_u64_digits();
        let mut rows = Weights::zeros((last - first) as usize + 1, slot + 2);
        (0..rows.len())
            .zip(product.chunks(slot))
            .for_each(|(row, weight)| rows.add_product(row, weight, ONE));
        Self::from_rows(rows, first, denominator)
    }
}
