//! Mortal wounds, which spill from model to model.

use crate::case::{Case, Kind, Line};
use crate::chance::{Chance, certain};
use crate::characteristics::sum;
use crate::damage::feel_no_pain;
use crate::dice::Dice;
use crate::effect::Condition::{AtMost, Both, During};
use crate::effect::{Phase, Rule};
use crate::scope::{Picked, Scope};
use crate::side::{Side, Unit};
use crate::target::Target;

type DiceOf = fn(Rule) -> Option<Dice>;

#[derive(Clone, PartialEq)]
pub struct Mortals {
    pub number: Chance<i32>,
    pub precision: bool,
    /// Each model's, in the order that they are lost.
    pub feel_no_pain: Vec<Option<i32>>,
}

impl Mortals {
    /// `None` if there are no dice.
    pub fn new(scope: Scope, dice: impl Iterator<Item = Dice>, precision: bool) -> Option<Self> {
        Self::of_rolls(scope, dice.map(Dice::roll), precision)
    }

    fn of_rolls(scope: Scope, rolls: impl Iterator<Item = Chance<i32>>, precision: bool) -> Option<Self> {
        let number = rolls.reduce(|total, more| total.plus(&more))?;
        let members = Target::new(scope.case).members.into_iter();
        let feel_no_pain = members.map(|member| feel_no_pain(&scope.rules_against(member), true)).collect();
        Some(Mortals { number, precision, feel_no_pain })
    }

    /// They are no attack: only a Precision written on them aims them.
    pub fn of_line(scope: Scope, dice: Dice) -> Self {
        let precision = scope.on_weapon().contains(&Rule::Precision) && scope.is_precise();
        Mortals::new(scope, (0..scope.line.count).map(|_| dice), precision).unwrap()
    }

    /// What an attacker's effects deal apart from its weapons, in shooting unless they say `melee`.
    /// Their number is settled when the target is picked, and they are felt with the `keywords` that it has left.
    pub fn of_effects(
        case: &Case,
        side: &Side,
        picked: &Picked,
        keywords: &[&'static str],
        dice_of: DiceOf,
    ) -> Vec<Self> {
        let is_used = |phase: &Phase| side.lines().any(|line| line.phase == *phase);
        let phases = [Phase::Ranged, Phase::Melee].into_iter().filter(is_used);
        phases.filter_map(|phase| Self::of_effects_in(phase, case, side, picked, keywords, dice_of)).collect()
    }

    fn of_effects_in(
        phase: Phase,
        case: &Case,
        side: &Side,
        picked: &Picked,
        keywords: &[&'static str],
        dice_of: DiceOf,
    ) -> Option<Self> {
        let line =
            Line { number: 0, count: 1, kind: Kind::MortalWounds(Dice::Flat(0)), phase, effects: Vec::new() };
        let whole_side = Unit::default();
        let scope = Scope::new(case, side, &whole_side, &line, picked);
        let mut sources = vec![(scope, scope.written_for_every_line())];
        sources.extend(side.units.iter().map(|bearer| (Scope { bearer, ..scope }, bearer.effects.clone())));
        let mut each = Vec::new();
        for (scope, effects) in sources.into_iter().filter(|(scope, _)| scope.can_reach()) {
            for effect in effects {
                let says_melee = effect.condition.any_part(|part| part == During(Phase::Melee));
                let Some(dice) = dice_of(effect.rule).filter(|_| says_melee != scope.is_ranged()) else {
                    continue;
                };
                let most = match effect.condition {
                    Both(_, &AtMost(most)) => most,
                    _ => i32::MAX,
                };
                if let times @ 1.. = scope.times(effect) {
                    each.push(sum((0..times).map(|_| dice)).map(|&total| total.min(most)));
                }
            }
        }
        let scope = Scope { bearer: &side.units[0], ..scope };
        Mortals::of_rolls(Scope { keywords, ..scope }, each.into_iter(), false)
    }

    pub fn times(&self, times: i32) -> Chance<i32> {
        certain(0).repeat(times, |so_far| self.number.map(|more| so_far + more))
    }
}
