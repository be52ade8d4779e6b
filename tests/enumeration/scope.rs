//! Which effects are in force for one line's attacks.

use std::mem::discriminant;

use crate::case::{Case, Line, Model};
use crate::effect::{Condition, Effect, Phase, Rule};

/// The values that the rules matching a pattern carry.
macro_rules! values {
    ($rules:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $rules.iter().filter_map(|rule| match *rule {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(crate) use values;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub case: &'a Case,
    pub line: &'a Line,
    pub strength_over_toughness: bool,
}

impl<'a> Scope<'a> {
    pub fn new(case: &'a Case, line: &'a Line) -> Self {
        Scope { case, line, strength_over_toughness: false }
    }

    /// A defence on a weapon protects its bearer, not the target.
    pub fn on_weapon(self) -> Vec<Rule> {
        self.in_force(&self.line.effects).filter(|rule| !rule.is_defence()).collect()
    }

    /// What `with` and the target's models give every weapon.
    pub fn on_unit(self) -> Vec<Rule> {
        // The same effect on several models counts once; under another condition it is another effect.
        let mut on_models = Vec::new();
        for &effect in self.case.target.iter().flat_map(|model| &model.effects) {
            if !effect.rule.stays_with_its_model() && !on_models.contains(&effect) {
                on_models.push(effect);
            }
        }
        let mut rules: Vec<_> = self.in_force(&on_models).collect();
        rules.extend(self.in_force(&self.case.with));
        rules
    }

    pub fn rules(self) -> Vec<Rule> {
        [self.on_weapon(), self.on_unit()].concat()
    }

    pub fn rules_against(self, model: &Model) -> Vec<Rule> {
        let mut rules = self.rules();
        rules.extend(self.in_force(&model.effects).filter(|rule| rule.stays_with_its_model()));
        rules.extend(model.invulnerable.map(Rule::Invulnerable));
        rules.extend(model.feel_no_pain.map(Rule::FeelNoPain));
        rules
    }

    pub fn fires(self) -> bool {
        let rules = self.rules();
        let has_prey = values!(rules, Rule::Hunter(prey) => prey).all(|prey| self.case.target_is(prey));
        let reaches = self.distance().zip(self.range()).is_none_or(|(distance, range)| distance <= range);
        let sees = !rules.contains(&Rule::Indirect) || rules.contains(&Rule::IndirectFire);
        has_prey && (self.line.phase == Phase::Melee || reaches && sees)
    }

    pub fn at_half_range(self) -> bool {
        self.states(Rule::HalfRange)
            || self.distance().zip(self.range()).is_some_and(|(distance, range)| 2 * distance <= range)
    }

    fn range(self) -> Option<i32> {
        self.line.stats()?.range
    }

    fn distance(self) -> Option<i32> {
        self.everything().find_map(|effect| match effect.rule {
            Rule::Range(inches) if self.holds(effect.condition) => Some(inches),
            _ => None,
        })
    }

    fn states(self, situation: Rule) -> bool {
        self.everything().any(|effect| {
            discriminant(&effect.rule) == discriminant(&situation) && self.holds(effect.condition)
        })
    }

    fn everything(self) -> impl Iterator<Item = &'a Effect> {
        let on_models = self.case.target.iter().flat_map(|model| &model.effects);
        self.line.effects.iter().chain(on_models).chain(&self.case.with)
    }

    fn in_force(self, effects: &[Effect]) -> impl Iterator<Item = Rule> {
        effects.iter().filter(move |effect| self.holds(effect.condition)).map(|effect| effect.rule)
    }

    fn holds(self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Is(keywords) => self.case.target_is(keywords),
            Condition::IsNot(keywords) => !self.case.target_is(keywords),
            Condition::During(phase) => self.line.phase == phase,
            Condition::Situation(Rule::HalfRange) => self.at_half_range(),
            Condition::Situation(situation) => self.states(situation),
            Condition::StrengthOverToughness => self.strength_over_toughness,
        }
    }
}
