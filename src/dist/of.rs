//! A distribution whose outcomes are of any ordered type.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt;

use num_bigint::BigUint;
use num_rational::BigRational;

use super::{Dist, Poly};
use crate::order::Sorting;

/// An exact distribution over outcomes of any ordered type, such as pairs or your own enum. For whole
/// numbers, [`Dist`] is quicker and has arithmetic.
///
/// ```
/// use oddsmith::{Dist, DistOf};
///
/// #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
/// enum Swing { Miss, Hit, Critical }
///
/// let swing = DistOf::from(Dist::die(20)).map(|&roll| match roll {
///     20 => Swing::Critical,
///     11.. => Swing::Hit,
///     _ => Swing::Miss,
/// });
/// assert_eq!(swing.probability(&Swing::Hit).to_string(), "9/20");
/// ```
#[derive(Clone, PartialEq)]
pub struct DistOf<T> {
    /// Ascending, and each can happen.
    outcomes: Vec<T>,
    /// Its exponents are places in `outcomes`.
    pub(super) weights: Poly,
}

impl<T: Eq> Eq for DistOf<T> {}

impl<T: Ord + Clone> DistOf<T> {
    /// From `outcomes` in any order, and `weights` whose exponents are places among them.
    pub(super) fn new(outcomes: &[T], weights: &Poly) -> Self {
        let (firsts, weights) = merged(weights, &|a, b| outcomes[a].cmp(&outcomes[b]));
        Self { outcomes: firsts.into_iter().map(|place| outcomes[place].clone()).collect(), weights }
    }

    /// Always `outcome`.
    ///
    /// ```
    /// assert_eq!(oddsmith::DistOf::constant("heads").outcomes(), ["heads"]);
    /// ```
    pub fn constant(outcome: T) -> Self {
        Self { outcomes: vec![outcome], weights: Poly::point(0) }
    }

    /// Outcomes with their relative weights, or `None` if every weight is zero.
    ///
    /// ```
    /// let die = oddsmith::DistOf::from_weights([("skull", 3_u32), ("shield", 2), ("blank", 1)]).unwrap();
    /// assert_eq!(die.probability(&"skull").to_string(), "1/2");
    /// ```
    pub fn from_weights(weights: impl IntoIterator<Item = (T, impl Into<BigUint>)>) -> Option<Self> {
        let (outcomes, weights): (Vec<_>, Vec<_>) = weights.into_iter().unzip();
        Some(Self::new(&outcomes, &Dist::from_weights((0..).zip(weights))?.0))
    }

    /// Changes each outcome into another.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// assert_eq!(DistOf::from(Dist::die(6)).map(|&roll| roll > 4).probability(&true).to_string(), "1/3");
    /// ```
    pub fn map<U: Ord + Clone>(&self, change: impl FnMut(&T) -> U) -> DistOf<U> {
        DistOf::new(&Vec::from_iter(self.outcomes.iter().map(change)), &self.weights)
    }

    /// Follows each outcome with a distribution of its own.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// let second_no_higher = DistOf::from(Dist::die(2))
    ///     .and_then(|&first| DistOf::from(Dist::uniform(1..=first)).map(|&second| (first, second)));
    /// assert_eq!(second_no_higher.probability(&(2, 1)).to_string(), "1/4");
    /// ```
    pub fn and_then<U: Ord + Clone>(&self, mut next: impl FnMut(&T) -> DistOf<U>) -> DistOf<U> {
        let Ok(followed) = self.try_and_then(|outcome| Ok::<_, Infallible>(next(outcome)));
        followed
    }

    pub(crate) fn try_and_then<U: Ord + Clone, E>(
        &self,
        mut next: impl FnMut(&T) -> Result<DistOf<U>, E>,
    ) -> Result<DistOf<U>, E> {
        let (mut outcomes, mut parts) = (Vec::new(), Vec::new());
        for outcome in &self.outcomes {
            let part = next(outcome)?;
            parts.push(part.weights.shifted(outcomes.len() as i64));
            outcomes.extend(part.outcomes);
        }
        Ok(DistOf::new(&outcomes, &self.weights.replaced_by(&parts)))
    }

    /// Any function of this result and an independent one.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// let d6 = DistOf::from(Dist::die(6));
    /// let roll = d6.combine(&d6, |a, b| (a + b, a == b));
    /// assert_eq!(roll.probability(&(8, true)).to_string(), "1/36");
    /// ```
    pub fn combine<U: Ord + Clone, V: Ord + Clone>(
        &self,
        other: &DistOf<U>,
        mut join: impl FnMut(&T, &U) -> V,
    ) -> DistOf<V> {
        self.and_then(|own| other.map(|theirs| join(own, theirs)))
    }

    /// The distribution once `condition` is known to hold, or `None` if it never does.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// let d6 = DistOf::from(Dist::die(6));
    /// let seven = d6.combine(&d6, |&a, &b| (a, b)).given(|(a, b)| a + b == 7).unwrap();
    /// assert_eq!(seven.probability(&(1, 6)).to_string(), "1/6");
    /// ```
    pub fn given(&self, condition: impl Fn(&T) -> bool) -> Option<Self> {
        let kept = Dist(self.weights.clone()).given(|place| condition(&self.outcomes[place as usize]))?;
        Some(Self::new(&self.outcomes, &kept.0))
    }

    /// The distribution of a whole number that each outcome has, such as one part of a pair.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// let d6 = DistOf::from(Dist::die(6));
    /// let low_and_high = d6.combine(&d6, |&a, &b| (a.min(b), a.max(b)));
    /// assert_eq!(low_and_high.marginal(|&(_, high)| high).mean().to_string(), "161/36");
    /// ```
    pub fn marginal(&self, number: impl Fn(&T) -> i64) -> Dist {
        Dist(self.weights.map(|place| number(&self.outcomes[place as usize])))
    }

    /// The chance of exactly `outcome`.
    ///
    /// ```
    /// assert_eq!(oddsmith::DistOf::constant('a').probability(&'b').to_string(), "0");
    /// ```
    pub fn probability(&self, outcome: &T) -> BigRational {
        self.chance(|other| other == outcome)
    }

    /// The chance that `condition` holds.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// assert_eq!(DistOf::from(Dist::die(6)).chance(|roll| roll % 2 == 0).to_string(), "1/2");
    /// ```
    pub fn chance(&self, condition: impl Fn(&T) -> bool) -> BigRational {
        self.weights.expectation(|place| condition(&self.outcomes[place as usize]).into())
    }

    /// The outcomes that can happen, lowest first.
    ///
    /// ```
    /// let coin = oddsmith::DistOf::from_weights([("tails", 1_u32), ("heads", 1), ("edge", 0)]).unwrap();
    /// assert_eq!(coin.outcomes(), ["heads", "tails"]);
    /// ```
    pub fn outcomes(&self) -> &[T] {
        &self.outcomes
    }

    /// Each outcome that can happen, lowest first, with its probability.
    ///
    /// ```
    /// let coin = oddsmith::DistOf::from_weights([("heads", 1_u32), ("tails", 1)]).unwrap();
    /// let rows: Vec<_> = coin.iter().map(|(side, chance)| format!("{side}: {chance}")).collect();
    /// assert_eq!(rows, ["heads: 1/2", "tails: 1/2"]);
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (&T, BigRational)> {
        self.outcomes.iter().zip(self.weights.chances())
    }

    /// Follows each outcome with a polynomial of its own.
    pub(crate) fn try_flat_map<E>(&self, mut next: impl FnMut(&T) -> Result<Poly, E>) -> Result<Poly, E> {
        self.weights.try_flat_map(|place| next(&self.outcomes[place as usize]))
    }

    /// Without the outcomes that fail the `test`. The others keep their chances.
    pub(crate) fn filter(&self, test: impl Fn(&T) -> bool) -> Self {
        Self::new(&self.outcomes, &self.weights.filter(|place| test(&self.outcomes[place as usize])))
    }
}

/// One exponent for each different outcome, in order, and the `weights` by place among those. It does not know
/// the type of the outcomes, so that each type does not add a sort of its own to the program.
fn merged(weights: &Poly, compare: &dyn Fn(usize, usize) -> Ordering) -> (Vec<usize>, Poly) {
    let mut places: Vec<_> = weights.exponents().iter().map(|&place| place as usize).collect();
    places.order_by(|&a, &b| compare(a, b));
    let (mut firsts, mut ranks) = (Vec::new(), vec![0; weights.highest() as usize + 1]);
    for alike in places.chunk_by(|&a, &b| compare(a, b).is_eq()) {
        alike.iter().for_each(|&place| ranks[place] = firsts.len() as i64);
        firsts.push(alike[0]);
    }
    (firsts, weights.map(|place| ranks[place as usize]))
}

pub(super) fn place_in<T: Ord>(sorted: &[T], outcome: &T) -> i64 {
    sorted.partition_point(|other| other < outcome) as i64
}

impl From<Dist> for DistOf<i64> {
    fn from(dist: Dist) -> Self {
        let outcomes = dist.outcomes().to_vec();
        Self { weights: dist.0.map(|outcome| place_in(&outcomes, &outcome)), outcomes }
    }
}

impl From<DistOf<i64>> for Dist {
    fn from(dist: DistOf<i64>) -> Self {
        dist.marginal(|&outcome| outcome)
    }
}

impl<T: Ord + Clone + fmt::Debug> fmt::Debug for DistOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(outcome, chance)| (outcome, chance.to_string()))).finish()
    }
}
