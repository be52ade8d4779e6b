//! Step 1: the number of attacks.

use super::stat::{Stat, at_least_one, rerolled_if_low, under_the_mean};
use super::{Context, SingleUses};
use crate::dice::Dice;
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Result};
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::{Assumption, Rule, Stage};

/// The attacks of one weapon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shots {
    roll: Poly,
    bonus: i64,
    /// Blast and Cleave.
    pub per_five_models: i64,
    /// The re-rolls that work once, and the part of the `roll` that has no need of one.
    once: Option<Box<(SingleUses, Poly)>>,
}

impl Shots {
    /// For mortal wounds and dice that are already rolled, to which nothing is added.
    pub fn unmodified(dice: &Dice, budget: &Budget) -> Result<Self> {
        Ok(Self { roll: Stat::Attacks.roll(dice, budget)?, bonus: 0, per_five_models: 0, once: None })
    }

    /// The number of attacks against a target that has this many whole fives of models.
    pub fn against(&self, fives: i64) -> Poly {
        self.modified(&self.roll, fives)
    }

    pub fn single_uses(&self) -> SingleUses {
        self.once.as_ref().map(|once| once.0).unwrap_or_default()
    }

    /// The ways that it can fall, each with what is then `spent`.
    pub fn falls(&self, fives: i64, spent: SingleUses) -> Vec<(SingleUses, Poly)> {
        let (Some(once), Some(after)) = (&self.once, self.single_uses().spend(spent)) else {
            return vec![(spent, self.against(fives))];
        };
        let is_low = self.roll.without(&once.1).map(|_| 0);
        vec![(spent, self.modified(&once.1, fives)), (after, is_low.times(&self.against(fives), UNCAPPED))]
    }

    fn modified(&self, roll: &Poly, fives: i64) -> Poly {
        match self.bonus + self.per_five_models * fives {
            0 => roll.clone(),
            bonus => roll.map(|roll| at_least_one(roll + bonus, roll)),
        }
    }

    pub fn most(&self, fives: i64) -> i64 {
        at_least_one(self.roll.highest() + self.bonus + self.per_five_models * fives, self.roll.highest())
    }
}

pub(in crate::systems::wh40k) fn shots(context: &mut Context) -> Result<Shots> {
    if context.stats.start > Stage::Attacks {
        return Shots::unmodified(&context.weapon.attacks, context.budget);
    }
    let mut own = None;
    if context.rules.has(Rule::ExtraAttacks) && context.edition.fixes_extra_attacks() {
        let rules = own.insert(context.rules.of_the_weapon());
        let changes = |rules: &InForce| {
            (
                attacks_bonus(rules),
                rules.dice(Rule::SetAttacks).chain(rules.dice(Rule::RolledAttacks)).count(),
            )
        };
        context.assumptions.add_if(changes(rules) != changes(&context.rules), Assumption::ExtraAttacksFixed);
    }
    let changing = own.as_ref().unwrap_or(&context.rules);
    let (set, bonus) = (changing.dice(Rule::SetAttacks), attacks_bonus(changing));
    let (_, mut roll) = Stat::Attacks.in_force(&context.weapon.attacks, set, context.budget)?;
    let (uses, mut kept) = (SingleUses::of(Rule::RerollOneAttacks, &context.rules), None);
    if context.rules.has(Rule::RerollAttacks) && roll.len() > 1 {
        context.assumptions.add(Assumption::FewAttacksRerolled);
        roll = rerolled_if_low(&roll);
    } else if !uses.is_empty() && roll.len() > 1 {
        context.assumptions.add(Assumption::FewAttacksRerolled);
        context.assumptions.add(Assumption::SingleRerollAtFirstChance);
        kept = Some(roll.without(&under_the_mean(&roll, &roll)));
    }
    let rolled: Vec<_> = changing.dice(Rule::RolledAttacks).collect();
    let extra = Stat::Attacks.best_roll(context.rules.dice(Rule::RapidFire), context.budget)?;
    let extra = extra.filter(|_| context.triggers(true, Rule::HalfRange));
    let with_bonuses = |roll| -> Result<Poly> {
        let roll = Stat::Attacks.plus(roll, rolled.iter().cloned(), context.budget)?;
        Ok(extra.iter().fold(roll, |roll, extra| roll.times(extra, UNCAPPED)))
    };
    let once = kept.map(with_bonuses).transpose()?.map(|kept| Box::new((uses, kept)));
    let per_five_models = context.rules.highest(Rule::Blast) + context.rules.highest(Rule::Cleave);
    Ok(Shots { roll: with_bonuses(roll)?, bonus, per_five_models, once })
}

fn attacks_bonus(rules: &InForce) -> i64 {
    rules.sum(Rule::Attacks) - rules.sum(Rule::FewerEnemyAttacks)
}
