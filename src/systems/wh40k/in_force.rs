//! The rules that hold for one weapon against one target, once conditions are settled.

use std::mem::discriminant;

use super::{Condition, Effect, Kind, Phase, Rule, Value, Weapon};
use crate::dice::Dice;
use crate::systems::Name;

/// What conditions are judged by.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub weapon: &'a Weapon,
    pub keywords: &'a [Name],
    pub stronger: bool,
}

#[derive(Clone)]
pub(super) struct InForce<'a> {
    facts: Facts<'a>,
    rules: Vec<&'a Rule>,
}

impl<'a> InForce<'a> {
    pub fn new(effects: &[&'a Effect], facts: Facts<'a>) -> Self {
        let mut in_force = Self { facts, rules: Vec::with_capacity(effects.len()) };
        // Situations come first, and one may wait for another.
        let is_situation = |effect: &Effect| effect.rule.entry().kind == Kind::Situation;
        let mut waiting: Vec<_> = effects.iter().filter(|effect| is_situation(effect)).collect();
        while let Some(ready) = waiting.iter().position(|effect| in_force.holds(effect)) {
            let rule = &waiting.swap_remove(ready).rule;
            in_force.rules.push(rule);
            let half = |distance: u32| {
                facts.weapon.range.is_some_and(|range| i64::from(range) >= 2 * i64::from(distance))
            };
            if matches!(*rule, Rule::Range(distance) if half(distance)) {
                in_force.rules.push(&Rule::HalfRange);
            }
        }
        in_force.and(effects.iter().copied().filter(|effect| !is_situation(effect)))
    }

    /// These rules, and those of `effects` that hold.
    pub fn and(mut self, effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        for effect in effects {
            if self.holds(effect) {
                self.rules.push(&effect.rule);
            }
        }
        self
    }

    pub fn holds(&self, effect: &Effect) -> bool {
        effect.conditions.iter().all(|condition| match condition {
            Condition::Target(test) => test.passes(self.facts.keywords),
            Condition::Phase(phase) => *phase == self.facts.weapon.phase,
            Condition::Situation(situation) => self.like(situation).next().is_some(),
            Condition::Stronger => self.facts.stronger,
        })
    }

    pub fn is_shooting(&self) -> bool {
        self.facts.weapon.phase == Phase::Shooting
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.like(&rule).next().is_some()
    }

    /// How many copies of `rule` are written on the weapon itself, and how many come from elsewhere.
    pub fn copies(&self, rule: Rule) -> (usize, usize) {
        let own = self
            .facts
            .weapon
            .effects
            .iter()
            .filter(|effect| effect.rule == rule && self.holds(effect))
            .count();
        (own, self.like(&rule).count() - own)
    }

    fn like(&self, rule: &Rule) -> impl Iterator<Item = &'a Rule> + use<'_, 'a> {
        let wanted = discriminant(rule);
        self.rules.iter().copied().filter(move |other| discriminant(*other) == wanted)
    }

    /// The number on each copy of a rule.
    pub fn numbers<T: Default>(&self, rule: fn(T) -> Rule) -> impl Iterator<Item = i64> {
        self.like(&rule(T::default()))
            .filter_map(|rule| if let Value::Number(number) = rule.value()? { Some(number) } else { None })
    }

    pub fn dice(&self, rule: fn(Dice) -> Rule) -> impl Iterator<Item = Dice> {
        self.like(&rule(0.into()))
            .filter_map(|rule| if let Value::Dice(dice) = rule.value()? { Some(dice) } else { None })
    }

    /// Modifiers stack.
    pub fn sum<T: Default>(&self, rule: fn(T) -> Rule) -> i64 {
        self.numbers(rule).sum()
    }

    /// Copies of an ability do not: the best roll counts.
    pub fn lowest<T: Default>(&self, rule: fn(T) -> Rule) -> Option<i64> {
        self.numbers(rule).min()
    }

    /// Or the best amount, which is 0 without the ability.
    pub fn highest<T: Default>(&self, rule: fn(T) -> Rule) -> i64 {
        self.numbers(rule).max().unwrap_or(0).max(0)
    }
}
