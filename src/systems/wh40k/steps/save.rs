//! Step 5: the saving throw.

use super::Context;
use crate::systems::wh40k::in_force::InForce;
use crate::systems::wh40k::{Assumption, Model, RollNeeded, Rule};

impl Context<'_> {
    /// Without its minus sign, and never worse than 0.
    pub fn ap(&self, rules: &InForce) -> i64 {
        let ap = rules.numbers(Rule::SetAp).max().unwrap_or(self.stats.ap.into());
        let better = rules.sum(Rule::ImproveAp) + self.hindrance().ap_bonus;
        (ap + better - rules.sum(Rule::WorsenAp) - rules.sum(Rule::WorsenEnemyAp)).max(0)
    }

    /// The natural roll that saves `model`, if any does. `rules` include the model's own.
    pub fn save(&mut self, model: &Model, rules: &InForce) -> Option<RollNeeded> {
        let (armour, ap) = (rules.numbers(Rule::Save).fold(model.save.into(), i64::min), self.ap(rules));
        let cover = self.hindrance().cover_helps_save && !(armour <= 3 && ap == 0);
        let modifier = rules.sum(Rule::ToSave) + i64::from(cover) - ap;
        let invulnerable = rules.numbers(Rule::Invulnerable).chain(model.invulnerable.map(i64::from)).min();
        let needed =
            |modifier: i64| RollNeeded::modified(invulnerable.into_iter().fold(armour - modifier, i64::min));
        let capped = needed(modifier.min(self.edition.best_save_modifier()));
        self.assumptions.add_if(capped != needed(modifier), Assumption::SaveBonusCapped);
        capped
    }
}
