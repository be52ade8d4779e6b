//! Step 4: the wound roll.

use super::check::{Reroll, Rerolls};
use super::stat::{Stat, at_least_one};
use super::{Check, Context, SingleUses};
use crate::dist::Poly;
use crate::error::Result;
use crate::systems::wh40k::Rule;
use crate::systems::wh40k::effects::in_force::InForce;

/// All of the roll but Strength and Toughness, which can differ from one batch to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WoundRoll {
    /// What is added to Strength because of how it compares with Toughness.
    strength_bonus: i64,
    modifier: i64,
    critical: i64,
    all_are_critical: bool,
    pub rerolls: Rerolls,
}

/// Before any modifier.
pub(crate) fn wound_roll_needed(strength: i64, toughness: i64) -> i64 {
    match strength {
        _ if strength >= 2 * toughness => 2,
        _ if strength > toughness => 3,
        _ if strength == toughness => 4,
        _ if 2 * strength <= toughness => 6,
        _ => 5,
    }
}

impl WoundRoll {
    pub fn strength(self, strength: i64) -> i64 {
        at_least_one(strength + self.strength_bonus, strength)
    }

    pub fn check(self, strength: i64, toughness: i64) -> Check {
        let needed = wound_roll_needed(self.strength(strength), toughness) - self.modifier;
        let critical = if self.all_are_critical { self.critical.min(needed) } else { self.critical };
        Check::new(needed, critical, self.rerolls)
    }
}

/// `None` if there is no wound roll left to make.
pub(in crate::systems::wh40k) fn strength(context: &Context) -> Result<Option<Poly>> {
    let Some(own) = &context.stats.strength else { return Ok(None) };
    let (_, roll) = Stat::Strength.in_force(own, context.rules.dice(Rule::SetStrength), context.budget)?;
    let roll = Stat::Strength.plus(roll, context.rules.dice(Rule::RolledStrength), context.budget)?;
    Ok(Some(match context.strength_bonus {
        0 => roll,
        bonus => roll.map(|strength| at_least_one(strength + bonus, strength)),
    }))
}

pub(in crate::systems::wh40k) fn wound_roll(context: &mut Context) -> WoundRoll {
    let lance = context.triggers(context.rules.has(Rule::Lance), Rule::Charged);
    let rules = &context.rules;
    let modifiers = rules.numbers(Rule::ToWound).chain(rules.numbers(Rule::ToBeWounded));
    let counts = |modifier: &i64| *modifier > 0 || !rules.has(Rule::IgnoreWoundModifiers);
    let [singles, sixes] =
        [Rule::RerollOneWound, Rule::OneWoundIsSix].map(|rule| SingleUses::of(rule, rules));
    WoundRoll {
        strength_bonus: strength_bonus(rules) - context.strength_bonus,
        modifier: (modifiers.filter(counts).sum::<i64>() + i64::from(lance)).clamp(-1, 1),
        critical: rules.numbers(Rule::Anti).chain(rules.numbers(Rule::CriticalWounds)).fold(6, i64::min),
        all_are_critical: rules.has(Rule::AllWoundsCritical),
        rerolls: Rerolls::new(wound_reroll(context), singles, sixes),
    }
}

fn wound_reroll(context: &Context) -> Reroll {
    let rules = &context.rules;
    let failures = rules.has(Rule::RerollWounds) || rules.has(Rule::TwinLinked);
    if rules.has(Rule::FishForCriticalWounds) || (failures && rules.has(Rule::FishWithWoundRerolls)) {
        Reroll::AllButCriticals
    } else if failures {
        Reroll::Failures
    } else if rules.has(Rule::RerollWoundOnes) {
        Reroll::Ones
    } else {
        Reroll::Nothing
    }
}

pub(in crate::systems::wh40k) fn strength_bonus(rules: &InForce) -> i64 {
    rules.sum(Rule::Strength) - rules.sum(Rule::LowerEnemyStrength)
}
