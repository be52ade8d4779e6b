//! Step 6: damage and Feel No Pain.

use super::stat::{Stat, at_least_one, rerolled_if_low, under_the_mean};
use super::{Context, SingleUses};
use crate::dice::Dice;
use crate::dist::{Poly, UNCAPPED, thinned, total};
use crate::error::{Budget, Cost, Result};
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::{Assumption, Model, RollNeeded, Rule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WoundKind {
    Ordinary,
    Devastating,
    /// A mortal wound that comes as well as an attack.
    Extra,
}

/// The roll, before any modifier.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DamageRoll {
    pub usual: Poly,
    pub single_reroll: Option<Box<SingleReroll<Poly>>>,
}

/// The results while one of some `uses` is left, in two parts that add up to a whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SingleReroll<T> {
    pub uses: SingleUses,
    pub kept: T,
    pub rerolled: T,
}

/// What an unsaved attack does to one model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Harm {
    pub damage: Poly,
    pub feel_no_pain: Option<RollNeeded>,
}

impl Harm {
    /// A plain mortal wound is one point, which nothing but Feel No Pain stops.
    pub(in crate::systems::wh40k) fn mortal_wound(model: &Model, rules: &InForce) -> Self {
        Self { damage: Poly::point(1), feel_no_pain: feel_no_pain_against_mortals(model, rules) }
    }

    /// The wounds lost by a model that has `wounds`. Feel No Pain is rolled for every point first.
    pub fn felt(&self, wounds: i64, budget: &Budget) -> Result<Poly> {
        let felt = match self.feel_no_pain {
            Some(roll) => {
                let points = self.damage.highest() as f64;
                budget.spend(Cost::products(points * points, self.damage.bits() + points * 2.0, 0.0))?;
                thinned(&self.damage, u64::from(roll.get()) - 1, 6)
            }
            None => self.damage.clone(),
        };
        Ok(if felt.highest() > wounds { felt.map(|damage| damage.min(wounds)) } else { felt })
    }
}

pub(in crate::systems::wh40k) fn damage_roll(context: &mut Context, rules: &InForce) -> Result<DamageRoll> {
    let (dice, roll) =
        Stat::Damage.in_force(&context.stats.damage, rules.dice(Rule::SetDamage), context.budget)?;
    let plain = |usual| Ok(DamageRoll { usual, single_reroll: None });
    if roll.len() == 1 {
        return plain(roll);
    } else if rules.has(Rule::RerollDamage) {
        context.assumptions.add(Assumption::LowDamageRerolled);
        return plain(rerolled_if_low(&roll));
    }
    let rerolls_ones = rules.has(Rule::RerollDamageOnes);
    let usual =
        if rerolls_ones { Stat::Damage.roll(&dice.rerolling_ones(), context.budget)? } else { roll.clone() };
    let uses = SingleUses::of(Rule::RerollOneDamage, rules);
    if uses.is_empty() {
        return plain(usual);
    }
    // A die is re-rolled at most once, so a roll that had a 1 may have had its chance.
    let low =
        under_the_mean(&roll, &if rerolls_ones { dice.without_ones(context.budget)? } else { roll.clone() });
    if low.is_zero() {
        return plain(usual);
    }
    context.assumptions.add(Assumption::LowDamageRerolled);
    let (kept, rerolled) = (usual.without(&low), low.map(|_| 0).times(&roll, UNCAPPED));
    Ok(DamageRoll { usual, single_reroll: Some(Box::new(SingleReroll { uses, kept, rerolled })) })
}

/// The mortal wounds that a critical roll adds to the attack.
pub(in crate::systems::wh40k) fn mortal_wounds(
    context: &Context,
    rule: fn(Dice) -> Rule,
) -> Result<Option<Box<Poly>>> {
    Stat::MortalWounds.best_roll(context.rules.dice(rule), context.budget)
}

/// What the attacker adds to the damage roll, which may be rolled too.
pub(in crate::systems::wh40k) fn damage_bonus(context: &mut Context, rules: &InForce) -> Result<Poly> {
    let melta = rules.highest(Rule::Melta);
    let flat = rules.sum(Rule::Damage) + if context.triggers(melta > 0, Rule::HalfRange) { melta } else { 0 };
    Stat::Damage.plus(Poly::point(flat), rules.dice(Rule::RolledDamage), context.budget)
}

/// Whether the target sets the damage, so that none is rolled.
pub(in crate::systems::wh40k) fn replaces_damage(
    context: &Context,
    rules: &InForce,
    kind: WoundKind,
) -> bool {
    rules.has(Rule::SetEnemyDamage(0))
        && (kind != WoundKind::Devastating || context.edition.reduces_devastating_damage(rules))
}

/// `rules` include the model's own.
pub(in crate::systems::wh40k) fn harm(
    context: &mut Context,
    roll: &Poly,
    model: &Model,
    rules: &InForce,
    kind: WoundKind,
) -> Result<Harm> {
    let (bonus, halved, reduction) =
        (damage_bonus(context, rules)?, rules.has(Rule::HalfDamage), rules.sum(Rule::ReduceDamage));
    let with_bonus = |roll: &Poly, bonus, halved, reduction| {
        roll.map(|roll| at_least_one(context.edition.modified_damage(roll, bonus, halved, reduction), roll))
    };
    let modified = |roll: &Poly, halved, reduction| match (bonus.certainty(), halved, reduction) {
        (Some(0), false, 0) => roll.clone(),
        (Some(bonus), ..) => with_bonus(roll, bonus, halved, reduction).reduced(),
        (None, ..) => {
            let cases = bonus.split(|bonus| (bonus, 0)).into_iter();
            let each = cases
                .map(|(bonus, chance)| with_bonus(roll, bonus, halved, reduction).times(&chance, UNCAPPED));
            total(each.collect()).reduced()
        }
    };
    let mut damage = match rules.lowest(Rule::SetEnemyDamage) {
        Some(0) => roll.map(|_| 0).reduced(),
        Some(set) => modified(&roll.map(|_| set).reduced(), halved, reduction),
        None => modified(roll, halved, reduction),
    };
    let devastating = kind == WoundKind::Devastating;
    if devastating && !context.edition.reduces_devastating_damage(rules) {
        let reduced = std::mem::replace(&mut damage, modified(roll, false, 0));
        context.assumptions.add_if(reduced != damage, Assumption::DevastatingNotReduced);
    }
    Stat::Damage.check(damage.highest(), context.budget.limits)?;
    let feel_no_pain = if devastating { feel_no_pain_against_mortals } else { feel_no_pain };
    Ok(Harm { damage, feel_no_pain: feel_no_pain(model, rules) })
}

/// Only the best that applies is rolled.
fn feel_no_pain(model: &Model, rules: &InForce) -> Option<RollNeeded> {
    let against_psychic =
        if rules.has(Rule::Psychic) { rules.lowest(Rule::FeelNoPainAgainstPsychic) } else { None };
    let rolls = [model.feel_no_pain.map(i64::from), rules.lowest(Rule::FeelNoPain), against_psychic];
    rolls.into_iter().flatten().min().and_then(RollNeeded::modified)
}

fn feel_no_pain_against_mortals(model: &Model, rules: &InForce) -> Option<RollNeeded> {
    let special = rules.lowest(Rule::FeelNoPainAgainstMortals).and_then(RollNeeded::modified);
    special.into_iter().chain(feel_no_pain(model, rules)).min()
}
