//! Step 6: damage and Feel No Pain.

use super::{Context, at_least_one};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Result, beyond};
use crate::systems::wh40k::in_force::InForce;
use crate::systems::wh40k::{Assumption, Model, Rule};

const MOST_DAMAGE: u64 = 1_000;

/// What an unsaved attack does to one model.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Harm {
    pub damage: Poly,
    /// 7 for none.
    pub feel_no_pain: i64,
}

impl Harm {
    /// The wounds lost by a model that has `wounds`. Feel No Pain is rolled for every point first.
    pub fn felt(&self, wounds: i64) -> Poly {
        let felt = if self.feel_no_pain < 7 {
            self.damage.thinned(self.feel_no_pain as u64 - 1, 6)
        } else {
            self.damage.clone()
        };
        if felt.highest() > wounds { felt.map(|damage| damage.min(wounds)) } else { felt }
    }
}

impl Context<'_> {
    pub fn damage_roll(&mut self) -> Result<Poly> {
        let Some(stats) = self.weapon.characteristics() else { return Ok(Poly::point(1)) };
        let roll = self.roll(&stats.damage, "damage", MOST_DAMAGE)?;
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
    pub fn harm(&mut self, roll: &Poly, model: &Model, rules: &InForce, devastating: bool) -> Result<Harm> {
        let (bonus, halved, reduction) =
            (self.damage_bonus(rules), rules.has(Rule::HalfDamage), rules.sum(Rule::ReduceDamage));
        let modified = |halved, reduction| match (bonus, halved, reduction) {
            (0, false, 0) => roll.clone(),
            _ => roll
                .map(|roll| at_least_one(self.edition.modified_damage(roll, bonus, halved, reduction), roll))
                .reduced(),
        };
        let mut damage = modified(halved, reduction);
        if devastating && !self.edition.reduces_devastating_damage(rules) {
            let reduced = std::mem::replace(&mut damage, modified(false, 0));
            self.assumptions.add_if(reduced != damage, Assumption::DevastatingNotReduced);
        }
        beyond("damage", damage.highest() as u64, MOST_DAMAGE)?;
        Ok(Harm { damage, feel_no_pain: feel_no_pain(model, rules, devastating) })
    }

    /// A plain mortal wound is one point, which nothing but Feel No Pain stops.
    pub fn mortal_harm(model: &Model, rules: &InForce) -> Harm {
        Harm { damage: Poly::point(1), feel_no_pain: feel_no_pain(model, rules, true) }
    }
}

/// Only the best that applies is rolled.
fn feel_no_pain(model: &Model, rules: &InForce, mortal: bool) -> i64 {
    let against_mortals = rules.lowest(Rule::FeelNoPainAgainstMortals).filter(|_| mortal);
    let against_psychic = rules.lowest(Rule::FeelNoPainAgainstPsychic).filter(|_| rules.has(Rule::Psychic));
    let rolls =
        [model.feel_no_pain.map(i64::from), rules.lowest(Rule::FeelNoPain), against_mortals, against_psychic];
    rolls.into_iter().flatten().fold(7, i64::min).max(2)
}
