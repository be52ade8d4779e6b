//! Arithmetic that pays for itself first, from the sizes of the numbers in hand.

use super::poly::Poly;
use crate::error::{Budget, Cost, Result};

impl Poly {
    /// Of the denominator, which sets the room that each weight gets.
    pub fn bits(&self) -> f64 {
        self.denominator.bits() as f64
    }

    /// The memory that it takes, and the work of passing over it once.
    pub fn size(&self) -> Cost {
        // A polynomial's own buffers take about as much as four more terms.
        let terms = self.len() as f64 + 4.0;
        Cost::storage(terms, self.bits()) + Cost::products(terms, self.bits(), 0.0)
    }

    /// As [`times`](Self::times).
    pub fn times_within(&self, other: &Self, cap: i64, budget: &Budget) -> Result<Self> {
        budget.spend(self.cost_of_times(other, cap))?;
        Ok(self.times(other, cap))
    }

    pub fn cost_of_times(&self, other: &Self, cap: i64) -> Cost {
        let pairs = self.len() as f64 * other.len() as f64;
        let highest = self.highest() as f64 + other.highest() as f64;
        let span = highest.min(cap as f64) - self.lowest() as f64 - other.lowest() as f64;
        let kept = if highest > 1.5 * cap as f64 { pairs / 2.0 } else { pairs };
        Cost::products(kept, self.bits(), other.bits())
            + Cost::storage(span.clamp(0.0, 2.0 * pairs), self.bits() + other.bits())
    }

    /// As [`random_sum`](Self::random_sum).
    pub fn random_sum_within(&self, count: &Self, cap: i64, budget: &Budget) -> Result<Self> {
        if let Some(fixed) = count.certainty() {
            let outcomes = (fixed as f64 * self.highest() as f64).min(cap as f64) + 1.0;
            let bits = fixed as f64 * self.bits();
            // Each outcome takes a product for each term, and a division.
            let products = outcomes * (self.len() as f64 + 2.0);
            budget
                .spend(Cost::products(products, bits * 0.7, self.bits()) + Cost::storage(outcomes, bits))?;
            return Ok(self.pow(fixed as u32, cap));
        }
        let mut left = count.highest();
        Self::horner(count, |sum| {
            budget.foresee(sum.cost_of_times(self, cap).repeated(left as f64))?;
            left -= 1;
            sum.times_within(self, cap, budget)
        })
    }
}
