//! Step 6: damage and Feel No Pain.

use super::Context;
use super::stat::{Stat, at_least_one};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Cost, Result};
use crate::systems::wh40k::attack::WoundKind;
use crate::systems::wh40k::in_force::InForce;
use crate::systems::wh40k::{Assumption, Model, RollNeeded, Rule};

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
                self.damage.thinned(u64::from(roll.get()) - 1, 6)
            }
            None => self.damage.clone(),
        };
        Ok(if felt.highest() > wounds { felt.map(|damage| damage.min(wounds)) } else { felt })
    }
}

impl Context<'_> {
    pub fn damage_roll(&mut self) -> Result<Poly> {
        let roll = Stat::Damage.roll(&self.stats.damage, self.budget)?;
        if !self.rules.has(Rule::RerollDamage) || roll.len() == 1 {
            return Ok(roll);
        }
        self.assumptions.add(Assumption::LowDamageRerolled);
        let mean = roll.expectation(i128::from);
        let is_low = |damage: i64| mean.denom() * damage < *mean.numer();
        let rerolled = roll.filter_map(|damage| is_low(damage).then_some(0)).times(&roll, UNCAPPED);
        Ok(Poly::total(vec![roll.filter(|damage| !is_low(damage)), rerolled]).reduced())
    }

    pub fn damage_bonus(&mut self, rules: &InForce) -> i64 {
        let melta = rules.highest(Rule::Melta);
        rules.sum(Rule::Damage) + if self.triggers(melta > 0, Rule::HalfRange) { melta } else { 0 }
    }

    /// `rules` include the model's own.
    pub fn harm(&mut self, roll: &Poly, model: &Model, rules: &InForce, kind: WoundKind) -> Result<Harm> {
        let (bonus, halved, reduction) =
            (self.damage_bonus(rules), rules.has(Rule::HalfDamage), rules.sum(Rule::ReduceDamage));
        let modified = |halved, reduction| match (bonus, halved, reduction) {
            (0, false, 0) => roll.clone(),
            _ => roll
                .map(|roll| at_least_one(self.edition.modified_damage(roll, bonus, halved, reduction), roll))
                .reduced(),
        };
        let mut damage = modified(halved, reduction);
        let devastating = kind == WoundKind::Devastating;
        if devastating && !self.edition.reduces_devastating_damage(rules) {
            let reduced = std::mem::replace(&mut damage, modified(false, 0));
            self.assumptions.add_if(reduced != damage, Assumption::DevastatingNotReduced);
        }
        Stat::Damage.check(damage.highest(), self.budget.limits)?;
        let feel_no_pain = if devastating { feel_no_pain_against_mortals } else { feel_no_pain };
        Ok(Harm { damage, feel_no_pain: feel_no_pain(model, rules) })
    }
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
