//! Situations where the library and the enumerator read the rules differently. None is drawn.

use oddsmith::wh40k::Edition;

use crate::batch::batches;
use crate::case::{Case, Line, Roll, Rule};
use crate::scope::{Scope, values};

pub fn is_unsettled(case: &Case) -> bool {
    an_idle_effect_decides_a_batch(case)
        || a_strength_bonus_on_s_over_t_decides_a_batch(case)
        || two_models_give_one_modifier_on_different_conditions(case)
}

/// Two lines roll the very same dice against this target, but only one has, say, `+1 to wound`
/// where both wound on 2+. They are alike or not according to what "abilities that matter" means.
fn an_idle_effect_decides_a_batch(case: &Case) -> bool {
    alike_lines_differ_in(case, |line| wound_and_reroll_rules(case, line))
}

/// The library keeps such lines apart even when they end up with the same Strength.
fn a_strength_bonus_on_s_over_t_decides_a_batch(case: &Case) -> bool {
    alike_lines_differ_in(case, |line| {
        let bonus = |strength_over_toughness| -> i32 {
            values!(Scope { case, line, strength_over_toughness }.rules(), Rule::Strength(by) => by).sum()
        };
        bonus(true) - bonus(false)
    })
}

/// `[+1 to hit]` on one model and `[+1 to hit: ranged]` on another: once for the unit, or two modifiers?
fn two_models_give_one_modifier_on_different_conditions(case: &Case) -> bool {
    use Rule::*;
    let effects = || case.target.iter().flat_map(|model| &model.effects);
    effects()
        .filter(|effect| matches!(effect.rule, ToRoll(..) | HarderTo(_) | Attacks(_) | Strength(_)))
        .any(|effect| effects().any(|other| other.rule == effect.rule && other.condition != effect.condition))
}

fn alike_lines_differ_in<T: PartialEq>(case: &Case, feature: impl Fn(&Line) -> T) -> bool {
    [Edition::Tenth, Edition::Eleventh].into_iter().any(|edition| {
        let mut batches = case.units.iter().flat_map(|unit| batches(case, unit, edition));
        batches.any(|batch| batch.lines.iter().any(|line| feature(line) != feature(batch.lines[0])))
    })
}

fn wound_and_reroll_rules(case: &Case, line: &Line) -> [Vec<Rule>; 2] {
    use Rule::*;
    [false, true].map(|strength_over_toughness| {
        let mut rules = Scope { case, line, strength_over_toughness }.rules();
        rules.retain(|rule| {
            matches!(
                rule,
                ToRoll(Roll::Wound, _)
                    | HarderTo(Roll::Wound)
                    | Lance
                    | Critical(Roll::Wound, _)
                    | Anti(..)
                    | TwinLinked
                    | RerollFailures(_)
                    | RerollOnes(_)
                    | Fish(_)
            )
        });
        rules
    })
}
