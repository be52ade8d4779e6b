//! Step 5: the saving throw.

use std::ops::Range;

use super::check::Reroll;
use super::hit::hindrance;
use super::{Context, End, Face, SingleUses};
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::{Assumption, Model, RollNeeded, Rule, Stage};

/// What one model can do about a wound. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SavingThrow {
    /// The natural roll that saves, if any does.
    pub needed: Option<RollNeeded>,
    each_die: Reroll,
    /// Each re-rolls one failure.
    pub singles: SingleUses,
    /// Each takes the damage from one failure.
    pub negations: SingleUses,
}

impl SavingThrow {
    /// The faces at which it starts to treat a die differently.
    pub fn thresholds(self) -> impl Iterator<Item = i64> {
        self.needed.map(i64::from).into_iter().chain((self.each_die == Reroll::Ones).then_some(2))
    }

    /// How a die that shows one of these `faces` can end up, once those single uses are `spent`.
    pub fn roll(self, faces: Range<i64>, spent: SingleUses) -> [End; 4] {
        let needed = self.needed.map_or(7, i64::from);
        let failed = faces.clone().filter(|&face| face < needed).count() as u64;
        let passed = faces.clone().count() as u64 - failed;
        let again = match self.each_die {
            Reroll::Nothing => 0,
            Reroll::Ones => faces.contains(&1).into(),
            Reroll::Failures | Reroll::AllButCriticals => failed,
        };
        let (with_single, once) =
            self.singles.spend(spent).map_or((spent, 0), |after| (after, failed - again));
        let (fails, passes) = (needed as u64 - 1, 7 - needed as u64);
        [
            End { face: Face::Failure, spent, chance: 6 * (failed - again - once) + again * fails },
            End { face: Face::Success, spent, chance: 6 * passed + again * passes },
            End { face: Face::Failure, spent: with_single, chance: once * fails },
            End { face: Face::Success, spent: with_single, chance: once * passes },
        ]
    }
}

/// The AP, without its minus sign, and never worse than 0.
pub(in crate::systems::wh40k) fn ap(context: &Context, rules: &InForce) -> i64 {
    let ap = rules.numbers(Rule::SetAp).max().unwrap_or(context.stats.ap.into());
    let better = rules.sum(Rule::ImproveAp) + hindrance(context).ap_bonus;
    (ap + better - rules.sum(Rule::WorsenAp) - rules.sum(Rule::WorsenEnemyAp)).max(0)
}

/// `rules` include the model's own.
pub(in crate::systems::wh40k) fn saving_throw(
    context: &mut Context,
    model: &Model,
    rules: &InForce,
) -> SavingThrow {
    let negations = SingleUses::of(Rule::NegateOneAttack, rules);
    let needed = if context.stats.start < Stage::Unsaved { save_needed(context, model, rules) } else { None };
    let plain = SavingThrow { needed, negations, ..SavingThrow::default() };
    let Some(needed) = plain.needed else { return plain };
    let rerolls_ones = rules.has(Rule::RerollSaveOnes);
    if rules.has(Rule::RerollSaves) || (rerolls_ones && needed.get() == 2) {
        return SavingThrow { each_die: Reroll::Failures, ..plain };
    }
    let each_die = if rerolls_ones { Reroll::Ones } else { Reroll::Nothing };
    SavingThrow { each_die, singles: SingleUses::of(Rule::RerollOneSave, rules), ..plain }
}

fn save_needed(context: &mut Context, model: &Model, rules: &InForce) -> Option<RollNeeded> {
    let (armour, ap) = (rules.numbers(Rule::Save).fold(model.save.into(), i64::min), ap(context, rules));
    let cover = hindrance(context).cover_helps_save && !(armour <= 3 && ap == 0);
    let modifier = rules.sum(Rule::ToSave) + i64::from(cover) - ap;
    let invulnerable = rules.numbers(Rule::Invulnerable).chain(model.invulnerable.map(i64::from)).min();
    let needed =
        |modifier: i64| RollNeeded::modified(invulnerable.into_iter().fold(armour - modifier, i64::min));
    let capped = needed(modifier.min(context.edition.best_save_modifier()));
    context.assumptions.add_if(capped != needed(modifier), Assumption::SaveBonusCapped);
    capped
}
