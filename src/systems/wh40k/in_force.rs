//! The rules that hold for one weapon against one target, once conditions are settled.

use std::mem::discriminant;

use super::condition::Facts;
use super::table::Table;
use super::{Assumption, Condition, Effect, Kind, Phase, Rule, Value};
use crate::dice::Dice;

/// Where an effect is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Weapon,
    Elsewhere,
}

#[derive(Clone)]
pub(super) struct InForce<'a> {
    facts: Facts<'a>,
    pub table: Table<'a>,
    effects: Vec<&'a Effect>,
}

impl<'a> InForce<'a> {
    pub fn new(effects: &[&'a Effect], facts: Facts<'a>) -> Self {
        let mut in_force =
            Self { facts, table: Table::default(), effects: Vec::with_capacity(effects.len()) };
        // Situations come first, and one may wait for another.
        let is_situation = |effect: &Effect| effect.rule.entry().kind == Kind::Situation;
        let mut waiting: Vec<_> = effects.iter().filter(|effect| is_situation(effect)).collect();
        while let Some(ready) = waiting.iter().position(|effect| in_force.holds(effect)) {
            in_force.table.add(&waiting.swap_remove(ready).rule, facts.weapon);
        }
        in_force.and(effects.iter().copied().filter(|effect| !is_situation(effect)))
    }

    /// These rules, and those of `effects` that hold.
    pub fn and(mut self, effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        for effect in effects {
            if self.holds(effect) {
                self.effects.push(effect);
            }
        }
        self
    }

    fn holds(&self, effect: &Effect) -> bool {
        effect.conditions.iter().all(|condition| condition.is_met(&self.facts, &self.table))
    }

    /// What the question leaves unsaid about the table, if nothing else keeps `effect` from holding.
    pub fn unsaid(&self, effect: &Effect) -> Option<Assumption> {
        let mut unsaid = None;
        for condition in &effect.conditions {
            match condition {
                _ if condition.is_met(&self.facts, &self.table) => {}
                Condition::Situation(situation) => unsaid = Some(Assumption::WaitsFor(situation.clone())),
                Condition::Within(_) if self.table.distance().is_none() => {
                    unsaid = Some(Assumption::NoDistance)
                }
                _ if condition.compares_strength() => {}
                _ => return None,
            }
        }
        unsaid
    }

    pub fn is_shooting(&self) -> bool {
        self.facts.weapon.phase == Phase::Shooting
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.like(&rule).next().is_some()
    }

    pub fn has_from(&self, source: Source, rule: Rule) -> bool {
        self.like(&rule).any(|effect| self.source(effect) == source)
    }

    /// Only the rules that are written on the weapon itself.
    pub fn of_the_weapon(&self) -> Self {
        let mut own = self.clone();
        own.effects.retain(|effect| self.source(effect) == Source::Weapon);
        own
    }

    fn source(&self, effect: &Effect) -> Source {
        let is_own = self.facts.weapon.effects.iter().any(|own| std::ptr::eq(own, effect));
        if is_own { Source::Weapon } else { Source::Elsewhere }
    }

    fn like(&self, rule: &Rule) -> impl Iterator<Item = &'a Effect> + use<'_, 'a> {
        debug_assert_ne!(rule.entry().kind, Kind::Situation, "situations are on the table");
        let wanted = discriminant(rule);
        self.effects.iter().copied().filter(move |effect| discriminant(&effect.rule) == wanted)
    }

    /// The number on each copy of a rule.
    pub fn numbers<T: Default>(&self, rule: fn(T) -> Rule) -> impl Iterator<Item = i64> {
        self.like(&rule(T::default())).filter_map(|effect| match effect.rule.value()? {
            Value::Number(number) => Some(number),
            Value::Dice(_) => None,
        })
    }

    pub fn dice(&self, rule: fn(Dice) -> Rule) -> impl Iterator<Item = Dice> {
        self.like(&rule(0.into())).filter_map(|effect| match effect.rule.value()? {
            Value::Dice(dice) => Some(dice),
            Value::Number(_) => None,
        })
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
