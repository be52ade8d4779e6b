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

/// The product, without the terms above `cap`.
pub(super) fn times(poly: &Poly, other: &Poly, cap: i64) -> Poly {
    let (large, small) = if poly.len() < other.len() { (other, poly) } else { (poly, other) };
    let first = large.lowest().checked_add(small.lowest()).expect(OVERFLOW);
    let last = large.highest().checked_add(small.highest()).expect(OVERFLOW).min(cap);
    if let Some(product) = super::small::times(small, large, cap) {
        return product;
    }
    let denominator = &poly.denominator * &other.denominator;
    if small.is_zero() || first > last {
        Poly::zero().over(denominator)
    } else if small.len() > 3 && is_plain_die(small) && is_dense(large) {
        times_die(large, small.len(), first, last, denominator)
    } else if small.len() > 3 && is_plain_die(large) && is_dense(small) {
        times_die(small, large.len(), first, last, denominator)
    } else if small.len() >= PACKING_PAYS && is_dense(small) && is_dense(large) {
        times_packed(large, small, first, last, denominator)
    } else {
        let pairs = large
            .terms()
            .flat_map(|a| small.terms().map(move |b| (a.0 + b.0, a.1, b.1)).take_while(|pair| pair.0 <= cap));
        let exponents = pairs.clone().map(|pair| pair.0);
        let mut sum = Sum::within(first, last, large.len() * small.len(), exponents, denominator);
        pairs.for_each(|(exponent, a, b)| sum.add(exponent, a, b));
        sum.finish()
    }
}

fn span(poly: &Poly) -> u64 {
    poly.highest().abs_diff(poly.lowest())
}

fn is_dense(poly: &Poly) -> bool {
    span(poly) < 2 * poly.len() as u64
}

/// Consecutive exponents, each of weight one.
pub(super) fn is_plain_die(poly: &Poly) -> bool {
    span(poly) < poly.len() as u64 && poly.terms().all(|(_, weight)| weight == ONE)
}

/// Each weight of the product is a sum over a window, which slides in two steps however many faces there are.
fn times_die(poly: &Poly, faces: usize, first: i64, last: i64, denominator: BigUint) -> Poly {
    let mut rows = Weights::zeros((last - first) as usize + 1, poly.weights.longest() + 3);
    let offsets =
        || poly.terms().map(|(exponent, weight)| ((exponent - poly.lowest()) as usize, weight)).peekable();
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
    Poly::from_rows(rows, first, denominator)
}

/// Kronecker substitution: each side becomes one integer, with slots too wide for any carry to cross.
fn times_packed(poly: &Poly, other: &Poly, first: i64, last: i64, denominator: BigUint) -> Poly {
    let slot = (poly.weight_where(|_| true) * other.weight_where(|_| true)).bits().div_ceil(64) as usize;
    let pack = |poly: &Poly| {
        let mut words = vec![0; (span(poly) as usize + 1) * slot];
        for (exponent, weight) in poly.terms() {
            words[(exponent - poly.lowest()) as usize * slot..][..weight.len()].copy_from_slice(weight);
        }
        to_big(&words)
    };
    let product = (pack(poly) * pack(other)).to_u64_digits();
    let mut rows = Weights::zeros((last - first) as usize + 1, slot + 2);
    (0..rows.len()).zip(product.chunks(slot)).for_each(|(row, weight)| rows.add_product(row, weight, ONE));
    Poly::from_rows(rows, first, denominator)
}
