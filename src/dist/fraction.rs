//! Lowest terms, quickly.
//!
//! One general gcd of big numbers costs more than a whole damage chain. Denominators here are
//! products of a few small primes, so dividing by those is enough.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

/// A denominator, split into its small prime factors and whatever is left.
pub(crate) struct Denominator<'a> {
    whole: &'a BigUint,
    primes: Vec<(u64, u32)>,
    rest: BigUint,
}

impl<'a> Denominator<'a> {
    /// Factors `whole`, trying harder the more `uses` there will be.
    pub fn new(whole: &'a BigUint, uses: usize) -> Self {
        let mut rest = whole.clone();
        let mut primes = Vec::new();
        for prime in [2].into_iter().chain((3..uses.max(100) as u64).step_by(2)) {
            if rest.is_one() {
                break;
            }
            match remove_factor(&mut rest, prime, u32::MAX) {
                0 => {}
                times => primes.push((prime, times)),
            }
        }
        Self { whole, primes, rest }
    }

    /// The greatest common divisor of the denominator and `number`.
    fn gcd(&self, number: &BigUint) -> BigUint {
        if number.is_zero() {
            return self.whole.clone();
        }
        let mut common =
            if self.rest.is_one() { BigUint::one() } else { (number % &self.rest).gcd(&self.rest) };
        let mut number = number.clone();
        for &(prime, most) in &self.primes {
            common *= BigUint::from(prime).pow(remove_factor(&mut number, prime, most));
        }
        common
    }

    /// `numerator` over this denominator, in lowest terms.
    pub fn under(&self, numerator: impl Into<BigInt>) -> BigRational {
        let (sign, numerator) = numerator.into().into_parts();
        let common = self.gcd(&numerator);
        BigRational::new_raw(BigInt::from_biguint(sign, numerator / &common), (self.whole / common).into())
    }
}

/// Divides `number`, which is not zero, by `prime` as often as it goes, up to `most` times.
fn remove_factor(number: &mut BigUint, prime: u64, most: u32) -> u32 {
    if prime == 2 {
        let times = number.trailing_zeros().unwrap_or(0).min(most.into());
        *number >>= times;
        return times as u32;
    }
    let mut removed = 0;
    loop {
        // A word's worth of factors at a time: the remainder shows how many of them are there.
        let batch = u64::MAX.ilog(prime).min(most - removed);
        let mut remainder = (&*number % prime.pow(batch)).to_u64().unwrap_or(0);
        let mut times = if remainder == 0 { batch } else { 0 };
        while times < batch && remainder.is_multiple_of(prime) {
            (remainder, times) = (remainder / prime, times + 1);
        }
        if times > 0 {
            *number /= prime.pow(times);
        }
        removed += times;
        if times < batch || removed == most {
            return removed;
        }
    }
}

/// The greatest common divisor; quickest when `denominator` has only small prime factors.
pub(crate) fn gcd(number: &BigUint, denominator: &BigUint) -> BigUint {
    match (number.to_u64(), denominator.to_u64()) {
        (Some(a), Some(b)) => a.gcd(&b).into(),
        _ if denominator.is_zero() => number.clone(),
        _ => Denominator::new(denominator, 1).gcd(number),
    }
}

pub(crate) fn lcm(a: &BigUint, b: &BigUint) -> BigUint {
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
