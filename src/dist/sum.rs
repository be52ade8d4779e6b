//! A polynomial while it is being added up.

use num_bigint::BigUint;

use super::poly::Poly;
use super::weights::{Weights, width_for};
use super::words::Words;

/// A polynomial being added up, term by term.
pub(super) struct Sum {
    weights: Weights,
    denominator: BigUint,
    first: i64,
    /// The exponent of each row, where they are too far apart to give every whole number a row.
    scattered: Option<Vec<i64>>,
}

impl Sum {
    /// Room for terms with these exponents.
    pub fn over(exponents: impl Iterator<Item = i64> + Clone, denominator: BigUint) -> Self {
        let extent =
            |(first, last, count): (i64, i64, usize), next: i64| (first.min(next), last.max(next), count + 1);
        let (first, last, count) = exponents.clone().fold((i64::MAX, i64::MIN, 0), extent);
        Self::within(first, last, count, exponents, denominator)
    }

    /// The same, when the range and number of the exponents are known without listing them.
    pub fn within(
        first: i64,
        last: i64,
        count: usize,
        exponents: impl Iterator<Item = i64>,
        denominator: BigUint,
    ) -> Self {
        let width = width_for(&denominator);
        if first <= last && last.abs_diff(first) < 2 * count as u64 + 8 {
            let weights = Weights::zeros(last.abs_diff(first) as usize + 1, width);
            return Self { weights, denominator, first, scattered: None };
        }
        let mut exponents: Vec<_> = exponents.collect();
        exponents.sort_unstable();
        exponents.dedup();
        Self {
            weights: Weights::zeros(exponents.len(), width),
            denominator,
            first,
            scattered: Some(exponents),
        }
    }

    #[inline]
    pub fn add(&mut self, exponent: i64, a: &Words, b: &Words) {
        let row = match &self.scattered {
            None => (exponent - self.first) as usize,
            Some(exponents) => exponents.partition_point(|&other| other < exponent),
        };
        self.weights.add_product(row, a, b);
    }

    pub fn finish(self) -> Poly {
        let Self { mut weights, denominator, first, scattered } = self;
        match scattered {
            None => Poly::from_rows(weights, first, denominator),
            Some(all) => Poly { exponents: weights.compact(|row| all[row]), weights, denominator },
        }
    }
}
