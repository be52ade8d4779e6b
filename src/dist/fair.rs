//! Totals of fair dice, which have closed forms.

use num_bigint::{BigInt, BigUint};

use super::words::{Number, ONE, multiply, to_big};
use super::{Poly, UNCAPPED};
use crate::error::Cost;

/// Like dice whose faces are 0, `gap`, twice that and so on, and what is added to their total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FairDice {
    pub count: u32,
    pub faces: i64,
    pub gap: i64,
    pub lowest: i64,
}

impl FairDice {
    /// The dice of whose totals the weights of a `poly` count the ways, if there are any.
    pub fn of(poly: &Poly) -> Option<Self> {
        let (lowest, gap) = (poly.lowest(), poly.exponents.get(1)? - poly.lowest());
        // There is one way to the lowest total, and one for each die to the next.
        let (&[1], &[count]) = (poly.weights.row(0), poly.weights.row(1)) else { return None };
        let (count, steps) = (u32::try_from(count).ok()?, poly.len() as i64 - 1);
        let faces = (steps % i64::from(count) == 0).then(|| steps / i64::from(count) + 1)?;
        let totals = Poly::uniform(0, faces - 1).pow(count, UNCAPPED);
        let is_same = totals.terms().map(|(total, ways)| (lowest + total * gap, ways)).eq(poly.terms());
        is_same.then_some(Self { count, faces, gap, lowest })
    }

    /// The total of this many rolls of them.
    pub fn rolled(self, times: u32) -> Self {
        Self { count: self.count * times, lowest: self.lowest * i64::from(times), ..self }
    }

    /// The number of rolls whose total is `most` or less.
    pub fn ways_up_to(self, most: i64) -> BigUint {
        let (pips, all) = ((most - self.lowest).div_euclid(self.gap), self.most_pips());
        if 2 * pips < all {
            return self.ways_within(pips);
        }
        // High totals mirror low ones, whose sum is shorter.
        BigUint::from(self.faces as u64).pow(self.count) - self.ways_within(all - pips - 1)
    }

    pub fn cost_of_ways(self) -> Cost {
        let (count, faces) = (f64::from(self.count), self.faces as f64);
        let factor_bits = (count * faces).log2();
        Cost::products(2.0 * count, count * faces.log2() + count, count.min(faces) * factor_bits)
    }

    fn most_pips(self) -> i64 {
        i64::from(self.count) * (self.faces - 1)
    }

    /// Dice with no highest face have `C(pips + count, count)` ways. Inclusion and exclusion then takes
    /// out the rolls in which some dice passed their highest, and each term follows from the one before.
    fn ways_within(self, mut pips: i64) -> BigUint {
        if pips < 0 {
            return BigUint::ZERO;
        }
        let count = i64::from(self.count);
        let (fewer, more) = (count.min(self.faces), count.max(self.faces));
        let mut term = BigInt::from(rising(pips, count) / rising(0, count));
        let mut ways = term.clone();
        for passed in 1..=pips / self.faces {
            pips -= self.faces;
            term *= BigInt::from(rising(pips, fewer)) * (passed - count - 1);
            term /= BigInt::from(rising(pips + more, fewer)) * passed;
            ways += &term;
        }
        ways.into_parts().1
    }
}

/// The product of the `count` numbers after `start`.
fn rising(start: i64, count: i64) -> BigUint {
    let (mut product, mut batch) = (Number::from_slice(ONE), 1_u64);
    for factor in (start + 1..=start + count).map(|factor| factor as u64) {
        batch = batch.checked_mul(factor).unwrap_or_else(|| {
            multiply(&mut product, batch);
            factor
        });
    }
    to_big(&product) * batch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_counts_what_adding_dice_does() {
        for (count, faces) in [(1, 2), (1, 9), (2, 6), (7, 3), (5, 12), (30, 4)] {
            let die = Poly::uniform(1, faces).map(|face| 3 * face + 1);
            let totals = (0..count).fold(Poly::point(0), |totals, _| totals.times(&die, UNCAPPED));
            let dice = FairDice::of(&totals).unwrap();
            assert_eq!(dice, FairDice::of(&die).unwrap().rolled(count));
            for most in totals.lowest() - 5..totals.highest() + 5 {
                assert_eq!(dice.ways_up_to(most), totals.weight_where(|total| total <= most));
            }
        }
    }

    #[test]
    fn unlike_dice_and_uneven_faces_are_not_fair_dice() {
        let (d4, d6) = (Poly::uniform(1, 4), Poly::uniform(1, 6));
        for poly in
            [d4.times(&d6, UNCAPPED), d4.map(|face| face * face), d6.map(|face| face.min(5)), Poly::point(3)]
        {
            assert_eq!(FairDice::of(&poly), None);
        }
    }
}
