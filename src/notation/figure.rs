//! Fractions as people read them. Every decimal is rounded from the fraction.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A fraction whose denominator has no more bits than this stands beside its decimal.
const SHORT: u64 = 14;

/// Halves round away from zero.
pub(crate) fn decimal(value: &BigRational, places: usize) -> String {
    let (numerator, denominator) = (value.numer().magnitude(), value.denom().magnitude());
    let in_halves = 2 * 10_u128.pow(places as u32);
    let mut digits = match from_leading_bits(numerator, denominator, in_halves) {
        Some(halves) => halves.div_ceil(2).to_string(),
        None => ((numerator * in_halves / denominator + 1_u8) >> 1_u8).to_string(),
    };
    let is_zero = digits == "0";
    (digits.len()..=places).for_each(|_| digits.insert(0, '0'));
    if places > 0 {
        digits.insert(digits.len() - places, '.');
    }
    if value.is_negative() && !is_zero { format!("-{digits}") } else { digits }
}

/// The whole part of a long fraction times a `scale`, if the bits that are left out cannot change it.
fn from_leading_bits(numerator: &BigUint, denominator: &BigUint, scale: u128) -> Option<u64> {
    let left_out = denominator.bits().checked_sub(62)?;
    let (top, bottom) = ((numerator >> left_out).to_u128()?, (denominator >> left_out).to_u128()?);
    let most = top.checked_add(1)?.checked_mul(scale)? / bottom;
    u64::try_from(most).ok().filter(|_| top * scale / (bottom + 1) == most)
}

/// A whole number as it is. Anything else has its `places`, and never looks like zero.
pub(crate) fn amount(value: &BigRational, places: usize) -> String {
    match decimal(value, places) {
        _ if value.is_integer() || value.is_zero() => value.to_integer().to_string(),
        text if text.chars().all(|c| matches!(c, '0' | '.')) => {
            format!("{}{}1", if value.is_negative() { ">-" } else { "<" }, &text[..text.len() - 1])
        }
        text => text,
    }
}

/// Nothing is 0% or 100% unless it is.
pub(crate) fn percent(chance: &BigRational, places: usize) -> String {
    let hundredfold = BigRational::new_raw(chance.numer() * 100, chance.denom().clone());
    let is_whole = (BigInt::from(100) % chance.denom()).is_zero();
    match amount(&if is_whole { hundredfold.reduced() } else { hundredfold }, places) {
        text if text.starts_with("100") && !chance.is_one() => {
            format!(">{}%", &"99.999999"[..if places == 0 { 2 } else { 3 + places }])
        }
        text => text + "%",
    }
}

/// One that a player wrote, with all its decimals.
pub(crate) fn stated_percent(chance: &BigRational) -> String {
    let is_enough = |places: &u32| (BigInt::from(10).pow(places + 2) % chance.denom()).is_zero();
    decimal(&(chance * BigInt::from(100)), (0..18).find(is_enough).unwrap_or(18) as usize) + "%"
}

/// A difference, with its sign.
pub(crate) fn change(value: &BigRational, show: impl Fn(&BigRational) -> String) -> String {
    let sign = if value.is_negative() {
        "-"
    } else if value.is_zero() {
        ""
    } else {
        "+"
    };
    format!("{sign}{}", show(&value.abs()))
}

/// Decimals with their fractions beside them: all of those if `exact`, or else the short ones.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    pub exact: bool,
}

impl Figures {
    pub fn amount(self, value: &BigRational) -> String {
        self.beside(amount(value, 2), value)
    }

    pub fn chance(self, value: &BigRational) -> String {
        self.beside(percent(value, 1), value)
    }

    pub fn fraction(self, value: &BigRational) -> Option<String> {
        (!value.is_integer() && (self.exact || value.denom().bits() <= SHORT)).then(|| value.to_string())
    }

    fn beside(self, text: String, value: &BigRational) -> String {
        self.fraction(value).map_or_else(|| text.clone(), |fraction| format!("{text} ({fraction})"))
    }
}

pub(crate) fn ratio(numerator: i64, denominator: i64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainties_look_certain() {
        let shown = |numerator, denominator, places| percent(&ratio(numerator, denominator), places);
        assert_eq!(
            [shown(0, 1, 1), shown(1, 1, 1), shown(1, 2, 1), shown(1, 3, 1)],
            ["0%", "100%", "50%", "33.3%"]
        );
        assert_eq!(
            [shown(1, 9999, 1), shown(9998, 9999, 1), shown(1, 999, 0), shown(998, 999, 0)],
            ["<0.1%", ">99.9%", "<1%", ">99%"]
        );
    }

    #[test]
    fn the_last_bit_of_a_long_fraction_decides_a_half() {
        let long = BigInt::from(3).pow(200);
        let near_an_eighth = |off: i32| decimal(&BigRational::new_raw(&long + off, &long * 8), 2);
        assert_eq!([-1, 0, 1].map(near_an_eighth), ["0.12", "0.13", "0.13"]);
        let times = |factor: i64, by: i64| decimal(&BigRational::new_raw(&long * factor, &long * by), 3);
        assert_eq!([times(22, 7), times(-1, 300), times(-1, 3000)], ["3.143", "-0.003", "0.000"]);
        assert_eq!(times(i64::MAX, 1), format!("{}.000", i64::MAX));
    }

    #[test]
    fn decimals_round_from_the_fraction() {
        assert_eq!(
            [decimal(&ratio(1, 8), 2), decimal(&ratio(-1, 8), 2), decimal(&ratio(50, 27), 6)],
            ["0.13", "-0.13", "1.851852"]
        );
        assert_eq!(
            [amount(&ratio(1, 1000), 2), amount(&ratio(-1, 1000), 2), amount(&ratio(3, 1), 2)],
            ["<0.01", ">-0.01", "3"]
        );
    }
}
