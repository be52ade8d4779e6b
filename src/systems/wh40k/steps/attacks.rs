//! Step 1: the number of attacks.

use super::Context;
use super::stat::{Stat, at_least_one};
use crate::dice::Dice;
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Result};
use crate::systems::wh40k::{Assumption, Rule};

/// The attacks of one weapon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shots {
    roll: Poly,
    bonus: i64,
    /// Blast and Cleave.
    pub per_five_models: i64,
}

impl Shots {
    /// For mortal wounds, to which nothing is added.
    pub fn unmodified(dice: &Dice, budget: &Budget) -> Result<Self> {
        Ok(Self { roll: Stat::Attacks.roll(dice, budget)?, bonus: 0, per_five_models: 0 })
    }

    /// Against a target that has this many whole fives of models.
    pub fn against(&self, fives: i64) -> Poly {
        match self.bonus + self.per_five_models * fives {
            0 => self.roll.clone(),
            bonus => self.roll.map(|roll| at_least_one(roll + bonus, roll)),
        }
    }

    pub fn most(&self, fives: i64) -> i64 {
        at_least_one(self.roll.highest() + self.bonus + self.per_five_models * fives, self.roll.highest())
    }
}

impl Context<'_> {
    pub fn shots(&mut self) -> Result<Shots> {
        let mut roll = Stat::Attacks.roll(&self.weapon.attacks, self.budget)?;
        if let Some(extra) = Stat::Attacks.best_roll(self.rules.dice(Rule::RapidFire), self.budget)?
            && self.triggers(true, Rule::HalfRange)
        {
            roll = roll.times(&extra, UNCAPPED);
        }
        let per_five_models = self.rules.highest(Rule::Blast) + self.rules.highest(Rule::Cleave);
        Ok(Shots { roll, bonus: self.attacks_bonus(), per_five_models })
    }

    fn attacks_bonus(&mut self) -> i64 {
        let bonus = self.rules.sum(Rule::Attacks);
        if !self.rules.has(Rule::ExtraAttacks) || !self.edition.fixes_extra_attacks() {
            return bonus;
        }
        let own = self.rules.of_the_weapon().sum(Rule::Attacks);
        self.assumptions.add_if(own != bonus, Assumption::ExtraAttacksFixed);
        own
    }
}
