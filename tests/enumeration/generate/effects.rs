//! Draws effects, and writes them into a case.

use crate::case::Case;
use crate::catalogue::{COMBINATIONS, CONDITIONS, KEYWORDS, RULES};
use crate::effect::Roll::Hit;
use crate::effect::Rule::*;
use crate::effect::{Condition, Effect, Phase, Rule};
use crate::place::Place;
use crate::random::Random;

impl Random {
    pub fn add_effects(&mut self, case: &mut Case) {
        for _ in 0..self.below(5) {
            let rule = self.pick(RULES);
            let effect = self.effect(rule);
            self.place_anywhere(case, effect);
        }
        for _ in 0..self.below(3) {
            self.add_combination(case);
        }
        if self.one_in(8) {
            self.repeat_a_modifier(case);
        }
        if !case.target.leaders().is_empty() {
            self.threaten_a_leader(case);
            if self.one_in(4) {
                self.spread_stealth(case);
            }
        }
    }

    /// Each rule has its turn, and then each condition.
    pub fn featured(&mut self, turn: usize, place: Place) -> Effect {
        if let Some(&rule) = RULES.get(turn) {
            return Effect::always(rule);
        }
        let condition = CONDITIONS[turn - RULES.len()];
        let rules: Vec<_> =
            RULES.iter().copied().filter(|&rule| place.suits(rule) && may_hang(rule, condition)).collect();
        Effect { rule: self.pick(&rules), condition }
    }

    fn effect(&mut self, rule: Rule) -> Effect {
        let condition = match self.below(8) {
            0 => Condition::StrengthOverToughness,
            1..4 => self.pick(CONDITIONS),
            _ => Condition::Always,
        };
        if may_hang(rule, condition) { Effect { rule, condition } } else { Effect::always(rule) }
    }

    fn add_combination(&mut self, case: &mut Case) {
        for &rule in self.pick(COMBINATIONS) {
            if !self.one_in(5) {
                self.place_anywhere(case, Effect::always(rule));
            }
        }
    }

    /// Twice on the target's models, perhaps under different conditions.
    fn repeat_a_modifier(&mut self, case: &mut Case) {
        let rule = self.pick(&[Attacks(-1), Strength(-1), Strength(2), HarderTo(Hit)]);
        let condition =
            self.pick(&[Condition::Always, Condition::During(Phase::Ranged), Condition::IsNot(KEYWORDS[1])]);
        self.place(case, Effect::always(rule), Place::Model);
        self.place(case, Effect { rule, condition }, Place::Model);
    }

    /// A defence that would be missed, and the means to kill its giver while others live.
    fn threaten_a_leader(&mut self, case: &mut Case) {
        let defences: Vec<_> = RULES.iter().copied().filter(|rule| rule.is_defence()).collect();
        let rule = self.pick(&defences);
        let defence = self.effect(rule);
        self.place(case, defence, Place::TargetGrants);
        if self.one_in(2) {
            add(&mut case.attackers[0].units[0].lines[0].effects, Effect::always(Precision));
        }
    }

    /// To most of the target's units, on a model or on the unit's line.
    fn spread_stealth(&mut self, case: &mut Case) {
        for unit in &mut case.target.units {
            match self.below(5) {
                0 => {}
                1 | 2 => add(&mut unit.effects, self.effect(Stealth)),
                _ => add(&mut unit.models[0].effects, self.effect(Stealth)),
            }
        }
    }

    fn place_anywhere(&mut self, case: &mut Case, effect: Effect) {
        let places: Vec<_> = Place::ALL
            .into_iter()
            .filter(|place| place.suits(effect.rule) && !place.lists(case).is_empty())
            .collect();
        let place = self.pick(&places);
        self.place(case, effect, place);
    }

    /// Does nothing if the case has no such place.
    pub fn place(&mut self, case: &mut Case, effect: Effect, place: Place) {
        let mut lists = place.lists(case);
        if lists.is_empty() {
            return;
        }
        let list = self.below(lists.len());
        add(lists[list], effect);
        if let Condition::Situation(situation) = effect.condition
            && !self.one_in(3)
        {
            // One distance for the whole case, which conditions fall either side of.
            let situation = if matches!(situation, Range(_)) { Range(12) } else { situation };
            self.place_anywhere(case, Effect::always(situation));
        }
    }
}

fn may_hang(rule: Rule, condition: Condition) -> bool {
    match (rule, condition) {
        (Hunter(_), _) => false,
        // A situation that hung on a situation could hang on itself.
        (_, Condition::Situation(_)) => !rule.is_situation(),
        // Whether a weapon is used at all is settled before its Strength is known.
        (Range(_) | Indirect | IndirectFire | Hazardous, Condition::StrengthOverToughness) => false,
        _ => true,
    }
}

/// The rules do not say whether a modifier written twice in one place counts twice.
pub fn add(place: &mut Vec<Effect>, effect: Effect) {
    if place.iter().all(|other| other.rule != effect.rule) {
        place.push(effect);
    }
}
