//! What can be asked of a distribution.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::{Denominator, Dist, fraction, to_big};

impl Dist {
    /// Each outcome that can happen, lowest first, with its probability.
    ///
    /// ```
    /// let rows: Vec<_> = oddsmith::Dist::die(2).iter().map(|(roll, chance)| format!("{roll}: {chance}")).collect();
    /// assert_eq!(rows, ["1: 1/2", "2: 1/2"]);
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (i64, BigRational)> {
        let denominator = Denominator::new(self.0.denominator(), self.0.len());
        self.0.terms().map(move |(outcome, weight)| (outcome, denominator.under(to_big(weight))))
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

    /// The average outcome.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dist::die(6).mean().to_string(), "7/2");
    /// ```
    pub fn mean(&self) -> BigRational {
        fraction(self.0.sum_of_exponents(), self.0.denominator())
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
        BigRational::new_raw(self.0.sum_of_exponents(), self.0.denominator().clone().into())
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
}
