//! A whole distribution: how one is made, and what can be asked of it.

use std::fmt;
use std::ops::{Add, Neg, RangeInclusive, Sub};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::power::random_sum;
use super::product::OVERFLOW;
use super::{Poly, UNCAPPED, fraction, to_big};
use crate::error::Cost;

/// An exact probability distribution over whole numbers.
///
/// It holds an integer weight for each outcome, over one denominator. Nothing is rounded, and
/// fractions are reduced only when you ask for them.
///
/// ```
/// use oddsmith::Dist;
///
/// let roll: Dist = "D6+3".parse()?;
/// assert_eq!(roll.mean().to_string(), "13/2");
///
/// let charge = Dist::die(6) + Dist::die(6);
/// assert_eq!(charge.at_least(9).to_string(), "5/18");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// Parsing applies the default [`Limits`](crate::Limits). The methods here apply none, and like
/// integer arithmetic they panic if an outcome does not fit in an `i64`.
///
/// With serde it is `{"mean": "3/2", "pmf": {"1": "1/2", "2": "1/2"}}`.
#[derive(Clone, PartialEq)]
pub struct Dist(pub(crate) Poly);

impl Eq for Dist {}

impl Dist {
    /// Always `outcome`.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::constant(3).probability(3).to_string(), "1");
    /// ```
    pub fn constant(outcome: i64) -> Self {
        Self(Poly::point(outcome))
    }

    /// A fair die, numbered from 1.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(20).at_least(11).to_string(), "1/2");
    /// ```
    ///
    /// # Panics
    /// If it has no faces.
    pub fn die(faces: u32) -> Self {
        Self::uniform(1..=faces.into())
    }

    /// Every number in the range, equally likely.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::uniform(20..=40).mean().to_string(), "30");
    /// ```
    ///
    /// # Panics
    /// If the range is empty.
    pub fn uniform(range: RangeInclusive<i64>) -> Self {
        assert!(!range.is_empty(), "a distribution needs an outcome");
        Self(Poly::uniform(*range.start(), *range.end()))
    }

    /// Outcomes with their relative weights, or `None` if every weight is zero.
    ///
    /// ```
    /// let loaded = oddsmith::Dist::from_weights([(0, 1_u32), (1, 2)]).unwrap();
    /// assert_eq!(loaded.probability(1).to_string(), "2/3");
    /// ```
    pub fn from_weights(weights: impl IntoIterator<Item = (i64, impl Into<BigUint>)>) -> Option<Self> {
        let terms: Vec<_> = weights.into_iter().map(|(outcome, weight)| (outcome, weight.into())).collect();
        let total: BigUint = terms.iter().map(|term| &term.1).sum();
        (!total.is_zero()).then(|| Self(Poly::from_terms(&terms, total)))
    }

    /// One of several distributions, chosen by relative weight, or `None` if every weight is zero.
    ///
    /// ```
    /// use oddsmith::Dist;
    ///
    /// let shot = Dist::mixture([(2, Dist::die(6)), (1, Dist::constant(0))]).unwrap();
    /// assert_eq!(shot.mean().to_string(), "7/3");
    /// ```
    pub fn mixture(parts: impl IntoIterator<Item = (u64, Self)>) -> Option<Self> {
        let (weights, parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        Some(Self::from_weights((0..).zip(weights))?.and_then(|index| parts[index as usize].clone()))
    }

    /// The sum of `count` independent copies.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).sum_of(3).probability(10).to_string(), "1/8");
    /// ```
    pub fn sum_of(&self, count: u32) -> Self {
        Self(self.0.pow(count, UNCAPPED))
    }

    /// The sum of a random number of independent copies. A count below zero is no copies.
    ///
    /// ```
    /// use oddsmith::Dist;
    ///
    /// assert_eq!(Dist::die(6).random_sum(&Dist::die(3)).mean().to_string(), "7");
    /// ```
    pub fn random_sum(&self, count: &Self) -> Self {
        assert!(u32::try_from(count.max().max(0)).is_ok(), "the count does not fit in a u32");
        Self(random_sum(&self.0, &count.0.map(|count| count.max(0)), UNCAPPED))
    }

    /// Changes each outcome into another.
    ///
    /// ```
    /// use oddsmith::Dist;
    ///
    /// assert_eq!(Dist::die(6).map(|roll| (roll + 1) / 2), Dist::die(3));
    /// ```
    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self(self.0.map(change))
    }

    /// Follows each outcome with a distribution of its own.
    ///
    /// ```
    /// use oddsmith::Dist;
    ///
    /// let d6 = Dist::die(6);
    /// let ones_rerolled = d6.and_then(|roll| if roll == 1 { d6.clone() } else { Dist::constant(roll) });
    /// assert_eq!(ones_rerolled.probability(1).to_string(), "1/36");
    /// ```
    pub fn and_then(&self, mut next: impl FnMut(i64) -> Self) -> Self {
        Self(self.0.flat_map(|outcome| next(outcome).0))
    }

    /// Any function of this result and an independent one.
    ///
    /// ```
    /// let d20 = oddsmith::Dist::die(20);
    /// assert_eq!(d20.combine(&d20, i64::max).mean().to_string(), "553/40");
    /// ```
    pub fn combine(&self, other: &Self, join: impl Fn(i64, i64) -> i64) -> Self {
        Self(self.0.combine(&other.0, join))
    }

    /// The distribution once `condition` is known to hold, or `None` if it never does.
    ///
    /// ```
    /// let no_ones = oddsmith::Dist::die(6).given(|roll| roll > 1).unwrap();
    /// assert_eq!(no_ones.mean().to_string(), "4");
    /// ```
    pub fn given(&self, condition: impl Fn(i64) -> bool) -> Option<Self> {
        let kept = self.0.filter(condition);
        let total = kept.weight_where(|_| true);
        (!kept.is_zero()).then(|| Self(kept.over(total)))
    }

    /// Each outcome that can happen, lowest first, with its probability.
    ///
    /// ```
    /// let rows: Vec<_> = oddsmith::Dist::die(2).iter().map(|(roll, chance)| format!("{roll}: {chance}")).collect();
    /// assert_eq!(rows, ["1: 1/2", "2: 1/2"]);
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (i64, BigRational)> {
        self.outcomes().iter().copied().zip(self.0.chances())
    }

    /// The outcomes that can happen, lowest first.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(3).map(|roll| roll * 2).outcomes(), [2, 4, 6]);
    /// ```
    pub fn outcomes(&self) -> &[i64] {
        self.0.exponents()
    }

    /// The lowest outcome.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).sum_of(2).min(), 2);
    /// ```
    pub fn min(&self) -> i64 {
        self.0.lowest()
    }

    /// The highest outcome.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).sum_of(2).max(), 12);
    /// ```
    pub fn max(&self) -> i64 {
        self.0.highest()
    }

    /// The chance of exactly `outcome`.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).sum_of(2).probability(7).to_string(), "1/6");
    /// ```
    pub fn probability(&self, outcome: i64) -> BigRational {
        fraction(to_big(self.0.weight(outcome)), self.0.denominator())
    }

    /// The chance of `outcome` or more.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).at_least(3).to_string(), "2/3");
    /// ```
    pub fn at_least(&self, outcome: i64) -> BigRational {
        self.0.expectation(|other| (other >= outcome).into())
    }

    /// The chance of `outcome` or less.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).at_most(2).to_string(), "1/3");
    /// ```
    pub fn at_most(&self, outcome: i64) -> BigRational {
        self.0.expectation(|other| (other <= outcome).into())
    }

    /// The chance that this is higher than an independent `other`.
    ///
    /// ```
    /// use oddsmith::Dist;
    ///
    /// assert_eq!(Dist::die(8).beats(&Dist::die(6)).to_string(), "9/16");
    /// ```
    pub fn beats(&self, other: &Self) -> BigRational {
        let (mut theirs, mut below, mut ways) =
            (other.0.terms().peekable(), BigUint::zero(), BigUint::zero());
        for (outcome, weight) in self.0.terms() {
            while let Some((_, weight)) = theirs.next_if(|&(other, _)| other < outcome) {
                below += to_big(weight);
            }
            ways += &below * to_big(weight);
        }
        fraction(ways, &(self.0.denominator() * other.0.denominator()))
    }

    /// The average outcome.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).mean().to_string(), "7/2");
    /// ```
    pub fn mean(&self) -> BigRational {
        self.0.expectation(i128::from)
    }

    /// The mean squared distance from the mean.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).variance().to_string(), "35/12");
    /// ```
    pub fn variance(&self) -> BigRational {
        let denominator = self.0.denominator();
        let squares = self.0.weighted_sum(|outcome| i128::from(outcome).pow(2));
        let spread = squares * BigInt::from(denominator.clone()) - self.0.weighted_sum(i128::from).pow(2);
        fraction(spread, &denominator.pow(2))
    }

    /// The likeliest outcome; the lowest of them on a tie.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).sum_of(2).mode(), 7);
    /// ```
    pub fn mode(&self) -> i64 {
        let heaviest =
            self.0.terms().rev().max_by(|(_, a), (_, b)| {
                a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
            });
        heaviest.map_or(0, |term| term.0)
    }

    /// The lowest outcome whose [`at_most`](Self::at_most) reaches `level`.
    ///
    /// ```
    /// use oddsmith::{BigRational, Dist};
    ///
    /// assert_eq!(Dist::die(10).quantile(&BigRational::new(9.into(), 10.into())), 9);
    /// ```
    pub fn quantile(&self, level: &BigRational) -> i64 {
        self.first_to_reach(self.0.terms(), level).unwrap_or(self.max())
    }

    /// The quantile at one half.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(5).median(), 3);
    /// ```
    pub fn median(&self) -> i64 {
        self.quantile(&BigRational::new(1.into(), 2.into()))
    }

    /// The highest outcome whose [`at_least`](Self::at_least) reaches `level`: a floor to rely on.
    pub(crate) fn floor(&self, level: &BigRational) -> i64 {
        self.first_to_reach(self.0.terms().rev(), level).unwrap_or(self.min())
    }

    /// The same as [`mean`](Self::mean) once it is a decimal, and less work.
    pub(crate) fn unreduced_mean(&self) -> BigRational {
        BigRational::new_raw(self.0.weighted_sum(i128::from), self.0.denominator().clone().into())
    }

    /// Each outcome with its chance and the chance of it or more. They are not in lowest terms.
    pub(crate) fn unreduced_chances(&self) -> impl Iterator<Item = (i64, BigRational, BigRational)> {
        let over = |weight: BigUint| BigRational::new_raw(weight.into(), self.0.denominator().clone().into());
        let mut left = self.0.denominator().clone();
        self.0.terms().map(move |(outcome, weight)| {
            let at_least = over(left.clone());
            left -= to_big(weight);
            (outcome, over(to_big(weight)), at_least)
        })
    }

    fn first_to_reach<'a>(
        &self,
        mut terms: impl Iterator<Item = (i64, &'a [u64])>,
        level: &BigRational,
    ) -> Option<i64> {
        let needed = BigRational::new_raw(
            level.numer() * BigInt::from(self.0.denominator().clone()),
            level.denom().clone(),
        );
        let needed =
            num_integer::Integer::div_ceil(needed.numer(), needed.denom()).to_biguint().unwrap_or_default();
        let mut seen = BigUint::zero();
        let reached = terms.find(|(_, weight)| {
            seen += to_big(weight);
            seen >= needed
        });
        reached.map(|term| term.0)
    }

    /// Turning a number into digits is quadratic. They are written one at a time, so they take no memory.
    pub(crate) fn cost_of_printing(&self) -> Cost {
        let (outcomes, bits) = (self.0.len() as f64, self.0.denominator().bits() as f64);
        Cost::products(outcomes * 4.0, bits, bits)
    }

    pub(crate) fn cost_of_holding(&self) -> Cost {
        Cost::storage(self.0.len() as f64, self.0.denominator().bits() as f64)
    }
}

/// The sum of two independent results.
impl Add for &Dist {
    type Output = Dist;

    fn add(self, other: Self) -> Dist {
        Dist(self.0.times(&other.0, UNCAPPED))
    }
}

/// The sum of two independent results.
impl Add for Dist {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

/// The difference of two independent results.
impl Sub for &Dist {
    type Output = Dist;

    fn sub(self, other: Self) -> Dist {
        self.add(&-other)
    }
}

/// The difference of two independent results.
impl Sub for Dist {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl Neg for &Dist {
    type Output = Dist;

    fn neg(self) -> Dist {
        self.map(|outcome| outcome.checked_neg().expect(OVERFLOW))
    }
}

impl Neg for Dist {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl fmt::Debug for Dist {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(outcome, chance)| (outcome, chance.to_string()))).finish()
    }
}
