//! Polynomials of a few low exponents and one word to a weight, as the dice of one attack have.
//!
//! Setting up a question makes dozens of these. Each function gives `None` if anything does not fit.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::poly::Poly;
use super::words::Words;

#[derive(Default)]
struct SmallSum {
    weights: [u64; 16],
    used: usize,
}

impl SmallSum {
    #[inline]
    fn add(&mut self, exponent: i64, weight: &Words, factor: u64) -> Option<()> {
        let (exponent, &[weight]) = (usize::try_from(exponent).ok()?, weight) else { return None };
        let sum = self.weights.get_mut(exponent)?;
        *sum = sum.checked_add(weight.checked_mul(factor)?)?;
        self.used = self.used.max(exponent + 1);
        Some(())
    }

    fn over(&mut self, denominator: BigUint) -> Poly {
        Poly::from_single_words(&mut self.weights[..self.used], 0, denominator)
    }
}

/// As [`Poly::filter_map`].
#[inline]
pub(super) fn filter_map(poly: &Poly, change: impl Fn(i64) -> Option<i64>) -> Option<Poly> {
    let mut sum = SmallSum::default();
    for (exponent, weight) in poly.terms() {
        change(exponent).map_or(Some(()), |exponent| sum.add(exponent, weight, 1))?;
    }
    Some(sum.over(poly.denominator.clone()))
}

/// As [`in_shares`](super::in_shares).
#[inline]
pub(super) fn in_shares(parts: &[(u64, &Poly)], whole: u64) -> Option<Poly> {
    let parts = || parts.iter().filter(|(share, part)| *share > 0 && !part.is_zero());
    let (mut sum, mut common) = (SmallSum::default(), 1_u64);
    for (_, part) in parts() {
        let own = part.denominator.to_u64()?;
        common = if common == 1 { own } else { common.checked_mul(own / common.gcd(&own))? };
    }
    for (share, part) in parts() {
        let factor = share.checked_mul(common / part.denominator.to_u64()?)?;
        part.terms().try_for_each(|(exponent, weight)| sum.add(exponent, weight, factor))?;
    }
    Some(sum.over(common.checked_mul(whole)?.into()))
}

/// As [`Poly::times`].
#[inline]
pub(super) fn times(a: &Poly, b: &Poly, cap: i64) -> Option<Poly> {
    let mut sum = SmallSum::default();
    for (first, factor) in a.terms() {
        let &[factor] = factor else { return None };
        for (second, weight) in b.terms().take_while(|term| first + term.0 <= cap) {
            sum.add(first + second, weight, factor)?;
        }
    }
    Some(sum.over(&a.denominator * &b.denominator))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dist::blend;

    #[test]
    fn agrees_with_the_general_sums_or_declines() {
        let poly = |terms: &[(i64, u64)], denominator: u64| {
            let terms: Vec<_> = terms.iter().map(|&(exponent, weight)| (exponent, weight.into())).collect();
            Poly::from_terms(&terms, denominator.into())
        };
        let polys = [
            Poly::zero(),
            poly(&[(0, 1), (2, 5)], 6),
            poly(&[(1, 3), (15, 1)], 4),
            poly(&[(-1, 1), (3, 1)], 2),
            poly(&[(0, u64::MAX / 2), (1, u64::MAX / 2)], u64::MAX),
        ];
        let mut declined = 0;
        for (a, b) in polys.iter().flat_map(|a| polys.iter().map(move |b| (a, b))) {
            let pairs = [
                (in_shares(&[(2, a), (0, a), (3, b)], 6), blend(&[(&[2], a), (&[3], b)], &6_u8.into())),
                (times(a, b, 3), a.combine(b, |a, b| a + b).filter(|sum| sum <= 3)),
                (filter_map(a, |at| Some(at / 2)), a.combine(&Poly::point(2), |at, by| at / by)),
            ];
            for (quick, general) in pairs {
                declined += usize::from(quick.is_none());
                assert!(quick.is_none_or(|quick| quick == general), "{a:?} {b:?}");
            }
        }
        assert!((10..40).contains(&declined), "{declined}");
    }
}
