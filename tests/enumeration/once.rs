//! What works once: for its batch on a weapon, and for the attacking unit anywhere else.

use crate::effect::{Roll, Rule};
use crate::scope::Scope;

const RULES: [Rule; 6] = [
    Rule::RerollSingle(Roll::Hit),
    Rule::RerollSingle(Roll::Wound),
    Rule::BecomesSix(Roll::Hit),
    Rule::BecomesSix(Roll::Wound),
    Rule::RerollOneDamage,
    Rule::RerollOneSave,
];

/// Where an attack may take one such rule from.
#[derive(Clone, Copy, PartialEq)]
pub struct Supply {
    rule: Rule,
    weapon: bool,
    unit: bool,
}

impl Supply {
    /// One that could change no die is as good as none.
    pub fn new(scope: Scope, rule: Rule, of_use: bool) -> Self {
        let weapon = of_use && scope.on_weapon().contains(&rule);
        Supply { rule, weapon, unit: of_use && scope.on_unit().contains(&rule) }
    }

    pub fn of_the_target(rule: Rule, has_it: bool) -> Self {
        Supply { rule, weapon: false, unit: has_it }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spent {
    weapon: [bool; RULES.len()],
    unit: [bool; RULES.len()],
}

impl Spent {
    /// The weapon's own goes first. `None` if neither is left.
    pub fn spend(mut self, supply: Supply) -> Option<Spent> {
        let index = RULES.iter().position(|&rule| rule == supply.rule).unwrap();
        if supply.weapon && !self.weapon[index] {
            self.weapon[index] = true;
        } else if supply.unit && !self.unit[index] {
            self.unit[index] = true;
        } else {
            return None;
        }
        Some(self)
    }

    /// With a weapon's own forgotten, since its batch is over.
    pub fn by_the_unit(self) -> Spent {
        Spent { unit: self.unit, ..Spent::default() }
    }

    /// Back at an earlier batch, whose wounds were held.
    pub fn resume(self, batch: Spent) -> Spent {
        Spent { weapon: batch.weapon, ..self }
    }
}
