//! The whole distribution of how many draws it takes for their total to reach a goal.

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{CheckedDiv, One, ToPrimitive};

use super::cost::cost_of_times;
use super::{Dist, Poly, cost_of_mean_draws, difference, fraction, mean_draws_to_reach, product, total};
use crate::error::{Budget, Result, within};

/// Where there is no end to the counts, they are listed until the chance of a longer one is one in this many.
const LISTED_TO: u32 = 1_000_000_000;

/// No outcome of `die` is negative. If it can show 0, the counts that are too long to list are left out; or,
/// if the result is to be `whole`, they stand together at their own mean, which keeps the mean exact.
pub(crate) fn draws_to_reach(die: &Poly, goal: i64, whole: bool, budget: &Budget) -> Result<Poly> {
    if goal <= 0 {
        return Ok(Poly::point(0));
    }
    let is_endless = die.lowest() == 0;
    let (mut short, mut ends) = (Poly::point(0), Vec::new());
    let any_roll = die.weight_where(|_| true);
    // The longest count is at least the mean count, and that is at least the goal over the mean roll.
    let least =
        product(&fraction(any_roll.clone(), die.denominator()), &BigRational::from_integer(goal.into()))
            .checked_div(&die.expectation(i128::from))
            .map_or(0, |count| count.to_integer().to_i64().unwrap_or(i64::MAX));
    loop {
        let (draws, left) = (ends.len() as i64 + 1, short.weight_where(|_| true));
        if short.is_zero() || (is_endless && &left * LISTED_TO < *short.denominator()) {
            break;
        }
        within("dice", draws.max(least) as u64, budget.limits.dice)?;
        let cost = cost_of_times(&short, die, goal - 1);
        budget.foresee(cost.repeated((least - draws) as f64))?;
        budget.spend(cost)?;
        let denominator = short.denominator() * die.denominator();
        short = short.times(die, goal - 1).over(denominator.clone());
        let reached = left * &any_roll - short.weight_where(|_| true);
        ends.push(Poly::term(draws, &reached.to_u64_digits(), denominator));
    }
    let listed = total(ends);
    if short.is_zero() || !whole {
        return Ok(listed);
    }
    let die = Dist(die.clone());
    budget.spend(cost_of_mean_draws(&die, goal as u64))?;
    let chance = fraction(short.weight_where(|_| true), short.denominator());
    let share = difference(&mean_draws_to_reach(&die, goal as u64), &listed.expectation(i128::from));
    let mean = product(&share, &chance.recip());
    let (below, above) = (mean.to_integer().to_i64().unwrap_or(0), mean.fract());
    let term = |draws: i64, part: &BigRational| {
        let (weight, denominator) = product(&chance, part).into_raw();
        Poly::term(draws, &weight.magnitude().to_u64_digits(), BigUint::clone(denominator.magnitude()))
    };
    Ok(total(vec![listed, term(below, &difference(&BigRational::one(), &above)), term(below + 1, &above)]))
}
