//! What is true of the table for one weapon, as opposed to what the rules give it.

use std::mem::discriminant;

use super::{Rule, Weapon};

#[derive(Clone, Default)]
pub(super) struct Table<'a> {
    situations: Vec<&'a Rule>,
}

impl<'a> Table<'a> {
    /// Adds a situation, and what follows from it for `weapon`.
    pub fn add(&mut self, situation: &'a Rule, weapon: &Weapon) {
        self.situations.push(situation);
        if let (&Rule::Range(distance), Some(range)) = (situation, weapon.range)
            && range / 2 >= distance
        {
            self.situations.push(&Rule::HalfRange);
        }
    }

    /// Whatever its number.
    pub fn has(&self, situation: &Rule) -> bool {
        self.situations.iter().any(|&known| discriminant(known) == discriminant(situation))
    }

    /// The inches to the target, if the question gives them.
    pub fn distance(&self) -> Option<u32> {
        let inches = |rule: &&Rule| if let Rule::Range(inches) = **rule { Some(inches) } else { None };
        self.situations.iter().filter_map(inches).max()
    }

    /// The natural roll that shots need, if they are overwatch.
    pub fn overwatch(&self) -> Option<i64> {
        let roll = |rule: &&Rule| if let Rule::Overwatch(roll) = **rule { Some(roll.into()) } else { None };
        self.situations.iter().filter_map(roll).min()
    }
}
