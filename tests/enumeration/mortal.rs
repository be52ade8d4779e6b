//! Mortal wounds, which spill from model to model.

use crate::case::{Case, Kind, Line};
use crate::chance::{Chance, certain};
use crate::damage::feel_no_pain;
use crate::dice::Dice;
use crate::effect::Condition::During;
use crate::effect::{Effect, Phase, Rule};
use crate::scope::{Picked, Scope};
use crate::side::Side;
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
        let number = dice.map(Dice::roll).reduce(|total, more| total.plus(&more))?;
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
        let scope = Scope::new(case, side, &side.units[0], &line, picked);
        let mut effects = scope.written_for_every_line();
        effects.extend(side.units.iter().flat_map(|unit| &unit.effects));
        let says_melee = |effect: &Effect| effect.condition.any_part(|part| part == During(Phase::Melee));
        effects.retain(|effect| effect.rule.needs_no_weapon() && says_melee(effect) != scope.is_ranged());
        if !scope.can_reach() {
            return None;
        }
        Mortals::new(
            Scope { keywords, ..scope },
            scope.in_force(effects).into_iter().filter_map(dice_of),
            false,
        )
    }

    pub fn times(&self, times: i32) -> Chance<i32> {
        certain(0).repeat(times, |so_far| self.number.map(|more| so_far + more))
    }
}
