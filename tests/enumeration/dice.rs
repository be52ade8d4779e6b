//! The few rolls that a stat may be.

use crate::chance::{Chance, certain, d6};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dice {
    Flat(i32),
    /// A D3 and a number to add.
    D3(i32),
    /// A D6 and a number to add.
    D6(i32),
    TwoD3,
}

impl Dice {
    pub fn roll(self) -> Chance<i32> {
        match self {
            Dice::Flat(value) => certain(value),
            Dice::D3(plus) => d6().map(|face| (face + 1) / 2 + plus),
            Dice::D6(plus) => d6().map(|face| face + plus),
            Dice::TwoD3 => Dice::D3(0).roll().plus(&Dice::D3(0).roll()),
        }
    }

    /// Doubled, to keep it whole.
    pub fn twice_mean(self) -> i32 {
        match self {
            Dice::Flat(value) => 2 * value,
            Dice::D3(plus) => 4 + 2 * plus,
            Dice::D6(plus) => 7 + 2 * plus,
            Dice::TwoD3 => 8,
        }
    }
}
