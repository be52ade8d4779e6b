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

    pub fn flat(self) -> Option<i32> {
        if let Dice::Flat(value) = self { Some(value) } else { None }
    }

    pub fn is_under_mean(self, roll: i32) -> bool {
        2 * roll < self.twice_mean()
    }

    pub fn reroll_under_mean(self) -> Chance<i32> {
        self.roll().then(|&roll| if self.is_under_mean(roll) { self.roll() } else { certain(roll) })
    }

    /// With whether any die was re-rolled.
    pub fn reroll_ones(self) -> Chance<(i32, bool)> {
        match self {
            Dice::Flat(value) => certain((value, false)),
            Dice::D3(plus) | Dice::D6(plus) => self.roll().then(|&roll| match roll - plus {
                1 => self.roll().map(|&roll| (roll, true)),
                _ => certain((roll, false)),
            }),
            Dice::TwoD3 => {
                let die = Dice::D3(0).reroll_ones();
                die.then(|first| die.map(|second| (first.0 + second.0, first.1 || second.1)))
            }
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
