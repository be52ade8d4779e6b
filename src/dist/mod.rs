//! Exact distributions, and the arithmetic under them. Nothing here knows about dice or games.

mod chain;
mod cost;
mod fair;
mod fraction;
mod needs;
mod passage;
mod poly;
mod pool;
mod power;
mod product;
mod regroup;
mod relay;
mod renewal;
mod serial;
mod small;
mod statistics;
mod sum;
mod two_way;
mod weights;
mod words;

use std::fmt;
use std::ops::{Add, Neg, RangeInclusive, Sub};

use num_bigint::BigUint;
use num_traits::Zero;

pub(crate) use chain::{Iterates, Step};
pub(crate) use fair::FairDice;
pub(crate) use fraction::{Denominator, difference, fraction, lcm, product, sum};
pub(crate) use poly::Poly;
pub(crate) use product::UNCAPPED;
pub(crate) use relay::{Leg, Relay};
pub(crate) use serial::{Fractions, as_text};
pub(crate) use two_way::{Roll, TwoWay, TwoWayDie};
pub(crate) use words::to_big;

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
        Self(self.0.random_sum(&count.0.map(|count| count.max(0)), UNCAPPED))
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
        self.map(|outcome| outcome.checked_neg().expect(product::OVERFLOW))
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
