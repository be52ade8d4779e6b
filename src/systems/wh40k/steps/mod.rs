//! The attack sequence, a file for each step. Each turns the rules in force into the dice to roll.

mod attacks;
mod check;
mod damage;
mod eligible;
mod hit;
mod save;
mod single_use;
mod stat;
mod wound;

use super::effects::in_force::InForce;
use super::results::assumption::Assumptions;
use super::{Assumption, Characteristics, Edition, Rule, Weapon};
use crate::error::Budget;
pub(crate) use attacks::Shots;
pub(super) use attacks::shots;
pub(crate) use check::{Check, End, Face};
pub(crate) use damage::{DamageRoll, Harm, SingleReroll, WoundKind};
pub(super) use damage::{damage_bonus, damage_roll, harm, mortal_wounds, replaces_damage};
pub(super) use eligible::may_attack;
pub(crate) use hit::HitRoll;
pub(super) use hit::{hit_roll, rolls_to_hit};
pub(crate) use save::SavingThrow;
pub(super) use save::{ap, saving_throw};
pub(crate) use single_use::SingleUses;
pub(crate) use wound::{WoundRoll, wound_roll_needed};
pub(super) use wound::{strength, strength_bonus, wound_roll};

/// What every step needs to know.
pub(super) struct Context<'a> {
    pub edition: Edition,
    pub budget: &'a Budget<'a>,
    pub weapon: &'a Weapon,
    pub stats: &'a Characteristics,
    pub rules: InForce<'a>,
    /// What is added to Strength before it is compared with Toughness.
    pub strength_bonus: i64,
    pub assumptions: &'a mut Assumptions,
}

impl Context<'_> {
    /// Whether an ability that waits for a `situation` has it.
    fn triggers(&mut self, has_ability: bool, situation: Rule) -> bool {
        let happens = self.rules.table.has(&situation);
        self.assumptions.add_if(has_ability && !happens, Assumption::NotIn(situation));
        has_ability && happens
    }
}
