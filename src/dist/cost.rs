//! Arithmetic that pays for itself first, from the sizes of the numbers in hand.

use super::poly::Poly;
use super::power::horner;
use crate::error::{Budget, Cost, Result};

/// [`Poly::times`], once the budget has paid for it.
pub(crate) fn times_within(poly: &Poly, other: &Poly, cap: i64, budget: &Budget) -> Result<Poly> {
    budget.spend(cost_of_times(poly, other, cap))?;
    Ok(poly.times(other, cap))
}

pub(crate) fn cost_of_times(poly: &Poly, other: &Poly, cap: i64) -> Cost {
    let pairs = poly.len() as f64 * other.len() as f64;
    let highest = poly.highest() as f64 + other.highest() as f64;
    let span = highest.min(cap as f64) - poly.lowest() as f64 - other.lowest() as f64;
    let kept = if highest > 1.5 * cap as f64 { pairs / 2.0 } else { pairs };
    Cost::products(kept, poly.bits(), other.bits())
        + Cost::storage(span.clamp(0.0, 2.0 * pairs), poly.bits() + other.bits())
}

/// [`random_sum`](super::power::random_sum), once the budget has paid for it.
pub(crate) fn random_sum_within(poly: &Poly, count: &Poly, cap: i64, budget: &Budget) -> Result<Poly> {
    if let Some(fixed) = count.certainty() {
        let outcomes = (fixed as f64 * poly.highest() as f64).min(cap as f64) + 1.0;
        let bits = fixed as f64 * poly.bits();
        // Each outcome takes a product for each term, and a division.
        let products = outcomes * (poly.len() as f64 + 2.0);
        budget.spend(Cost::products(products, bits * 0.7, poly.bits()) + Cost::storage(outcomes, bits))?;
        return Ok(poly.pow(fixed as u32, cap));
    }
    let mut left = count.highest();
    horner(count, |sum| {
        budget.foresee(cost_of_times(sum, poly, cap).repeated(left as f64))?;
        left -= 1;
        times_within(sum, poly, cap, budget)
    })
}
