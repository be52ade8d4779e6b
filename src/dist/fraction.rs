//! Lowest terms, quickly.
//!
//! One general gcd of big numbers costs more than a whole damage chain. Denominators here are
//! products of a few small primes, so dividing by those is enough.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use smallvec::SmallVec;

use super::words::{ONE, power, remove_factor, to_big, to_words};

/// A denominator, split into its small prime factors and whatever is left.
pub(crate) struct Denominator<'a> {
    whole: &'a BigUint,
    primes: SmallVec<[(u64, u32); 4]>,
    rest: BigUint,
}

impl<'a> Denominator<'a> {
    /// Factors `whole`, trying harder the more `uses` there will be.
    pub fn new(whole: &'a BigUint, uses: usize) -> Self {
        let (mut rest, mut primes) = (to_words(whole), SmallVec::new());
        for prime in [2].into_iter().chain((3..uses.max(100) as u64).step_by(2)) {
            if rest[..] == *ONE {
                break;
            }
            match remove_factor(&mut rest, prime, u32::MAX) {
                0 => {}
                times => primes.push((prime, times)),
            }
        }
        Self { whole, primes, rest: to_big(&rest) }
    }

    /// The greatest common divisor of the denominator and `number`, and what is left of `number` without it.
    fn part(&self, number: &BigUint) -> (BigUint, BigUint) {
        if number.is_zero() {
            return (self.whole.clone(), BigUint::ZERO);
        }
        let (mut common, mut left) = (BigUint::one(), to_words(number));
        if !self.rest.is_one() {
            common = (number % &self.rest).gcd(&self.rest);
            left = to_words(&(number / &common));
        }
        for &(prime, most) in &self.primes {
            match remove_factor(&mut left, prime, most) {
                0 => {}
                times if prime == 2 => common <<= times,
                times => common *= to_big(&power(&[prime], times)),
            }
        }
        (common, to_big(&left))
    }

    /// `numerator` over this denominator, in lowest terms.
    pub fn under(&self, numerator: impl Into<BigInt>) -> BigRational {
        let (sign, numerator) = numerator.into().into_parts();
        let (common, numerator) = self.part(&numerator);
        BigRational::new_raw(BigInt::from_biguint(sign, numerator), (self.whole / common).into())
    }
}

/// The greatest common divisor; quickest when `denominator` has only small prime factors.
pub(crate) fn gcd(number: &BigUint, denominator: &BigUint) -> BigUint {
    match (number.to_u64(), denominator.to_u64()) {
        (Some(a), Some(b)) => a.gcd(&b).into(),
        (None, Some(b @ 1..)) => (number % b).to_u64().unwrap_or(0).gcd(&b).into(),
        _ if denominator.is_zero() => number.clone(),
        _ => Denominator::new(denominator, 1).part(number).0,
    }
}

pub(crate) fn lcm(a: &BigUint, b: &BigUint) -> BigUint {
    if let (Some(a @ 1..), Some(b)) = (a.to_u64(), b.to_u64()) {
        return (u128::from(if b.is_multiple_of(a) { 1 } else { a / a.gcd(&b) }) * u128::from(b)).into();
    }
    let (small, large) = if a < b { (a, b) } else { (b, a) };
    if small == large || large.is_multiple_of(small) {
        large.clone()
    } else {
        small / gcd(large, small) * large
    }
}

pub(crate) fn fraction(numerator: impl Into<BigInt>, denominator: &BigUint) -> BigRational {
    Denominator::new(denominator, 1).under(numerator)
}

/// `a - b`, without the general gcd that the operator would take.
pub(crate) fn difference(a: &BigRational, b: &BigRational) -> BigRational {
    fraction(a.numer() * b.denom() - b.numer() * a.denom(), &(a.denom() * b.denom()).into_parts().1)
}

/// `a + b`, likewise.
pub(crate) fn sum(a: &BigRational, b: &BigRational) -> BigRational {
    difference(a, &-b)
}

/// `a × b`, without the general gcd that the operator would take.
pub(crate) fn product(a: &BigRational, b: &BigRational) -> BigRational {
    fraction(a.numer() * b.numer(), &(a.denom() * b.denom()).into_parts().1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_general_gcd() {
        let power = |base: u32, exponent| BigUint::from(base).pow(exponent);
        let numbers =
            [power(1, 1), power(6, 40), power(3, 200) * 7_u8, power(1009, 9) * 12_u8, power(10, 77) + 2_u8];
        for denominator in &numbers {
            for numerator in numbers.iter().chain([&BigUint::zero()]) {
                let quick = fraction(numerator.clone(), denominator);
                let plain = BigRational::new(numerator.clone().into(), denominator.clone().into());
                assert_eq!(quick.into_raw(), plain.into_raw());
            }
        }
    }
}
