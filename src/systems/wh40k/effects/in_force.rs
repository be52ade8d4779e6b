//! The rules that hold for one weapon against one target, once conditions are settled.

use std::mem::discriminant;

use super::facts::Facts;
use super::table::Table;
use crate::dice::Dice;
use crate::systems::wh40k::{
    Assumption, Condition, Critical, Effect, Phase, Rule, Value, WeaponTrait, Whose, is_same_keyword,
};

/// Where an effect is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Weapon,
    Elsewhere,
}

#[derive(Clone)]
pub(crate) struct InForce<'a> {
    pub facts: Facts<'a>,
    pub table: Table<'a>,
    effects: Vec<&'a Effect>,
}

/// Some conditions ask about the outcome of other effects, so effects are settled in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    Table,
    Plain,
    AsksOfWeapon,
    AsksOfDamage,
}

impl Pass {
    fn of(effect: &Effect) -> Self {
        let asks = |condition: &Condition| match condition {
            Condition::Damage(_) => Self::AsksOfDamage,
            Condition::Weapon(_) if !condition.names_weapons() => Self::AsksOfWeapon,
            _ => Self::Plain,
        };
        let latest = effect.conditions.iter().map(asks).max().unwrap_or(Self::Plain);
        if Table::takes(&effect.rule) { Self::Table } else { latest }
    }
}

impl<'a> InForce<'a> {
    pub fn new(effects: &[&'a Effect], facts: Facts<'a>) -> Self {
        let table = Table::new(facts.weapon);
        let mut in_force = Self { facts, table, effects: Vec::new() };
        // One situation may wait for another.
        let mut waiting: Vec<_> = effects.iter().filter(|effect| Table::takes(&effect.rule)).collect();
        while let Some(ready) = waiting.iter().position(|effect| in_force.holds(effect)) {
            in_force.table.add(&waiting.swap_remove(ready).rule);
        }
        for pass in [Pass::Plain, Pass::AsksOfWeapon, Pass::AsksOfDamage] {
            in_force = in_force.and(effects.iter().copied().filter(|effect| Pass::of(effect) == pass));
        }
        in_force
    }

    /// These rules, and those of `effects` that hold. None of those can make another hold.
    pub fn and(mut self, effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        let holding: Vec<_> = effects.into_iter().filter(|effect| self.holds(effect)).collect();
        self.effects.extend(holding);
        self
    }

    /// These rules once those rolls were critical, out of all the `effects` that they were made from.
    pub fn after(&self, criticals: &'a [Critical], effects: &[&'a Effect]) -> Self {
        let rules = Self { facts: Facts { criticals, ..self.facts }, ..self.clone() };
        rules.and(effects.iter().copied().filter(|effect| effect.waits_for_a_critical()))
    }

    pub fn holds(&self, effect: &Effect) -> bool {
        self.suits_the_weapon(&effect.rule)
            && effect.conditions.iter().all(|condition| self.meets(condition, effect))
    }

    /// A rule for guns does nothing in melee, and the reverse. What is true of the table is true in both.
    fn suits_the_weapon(&self, rule: &Rule) -> bool {
        rule.only_phase().is_none_or(|phase| phase == self.facts.weapon.phase) || Table::takes(rule)
    }

    fn meets(&self, condition: &Condition, effect: &Effect) -> bool {
        let Self { facts, table, .. } = self;
        match condition {
            Condition::Target(test) => test.passes(&facts.target.keywords),
            Condition::Attacker(test) => test.passes(&facts.bearer.side.keywords()),
            Condition::Phase(phase) => *phase == facts.weapon.phase,
            Condition::Situation(situation) => table.has(situation),
            Condition::Within(inches) => self.distance().is_some_and(|distance| distance <= *inches),
            Condition::Beyond(inches) => self.distance().is_some_and(|distance| distance > *inches),
            Condition::Strength(wanted) => facts.strength.is_some_and(|lead| wanted.holds(lead as i64, 0)),
            Condition::Weapon(test) => {
                test.any_of.iter().any(|wanted| self.weapon_is(wanted)) != test.negated
            }
            Condition::Damage(damage) => self.flat_damage() == Some(i64::from(*damage)),
            Condition::Critical(roll) => facts.criticals.contains(roll),
            Condition::Depleted(whose, depletion) => facts.depletion(owner(*whose, effect)) >= *depletion,
            Condition::Per(per) => per.times(facts.models(owner(per.whose, effect), effect)) > 0,
            // The target's models that a defence is on have a copy of it without this condition.
            Condition::On(_) => !effect.rule.is_defence() && facts.is_made_with(effect) == Some(true),
            Condition::Unless { other, is_switched_on } => !is_switched_on && !self.meets(other, effect),
            Condition::AtMost(_) => true,
            Condition::Switch(_) | Condition::ChosenWeapon => false,
        }
    }

    /// Those who fight are next to their target, whatever the range was when they shot.
    fn distance(&self) -> Option<u32> {
        if self.is_shooting() { self.table.distance() } else { Some(0) }
    }

    fn weapon_is(&self, wanted: &WeaponTrait) -> bool {
        let weapon = self.facts.weapon;
        match wanted {
            WeaponTrait::Named(wanted) => weapon.name.as_ref().is_some_and(|name| {
                // A rule's "relic weapons" may be a profile of just that name.
                let whole = name.stem().unwrap_or(name.key());
                let kind = whole.strip_suffix(" weapons").or(whole.strip_suffix(" weapon"));
                [name.key(), whole].into_iter().chain(kind).any(|own| is_same_keyword(own, wanted.key()))
            }),
            WeaponTrait::With(rule) if !self.suits_the_weapon(rule) => false,
            WeaponTrait::With(Rule::Pistol | Rule::CloseQuarters) if weapon.is_sidearm() => true,
            WeaponTrait::With(rule) => {
                // A weapon has Anti whatever its target, and its plain abilities before any are settled.
                let always = |own: &Effect| own.conditions.is_empty() || matches!(own.rule, Rule::Anti(_));
                let is_like = |own: &Effect| discriminant(&own.rule) == discriminant(rule);
                self.has(rule.clone()) || weapon.effects.iter().any(|own| is_like(own) && always(own))
            }
        }
    }

    /// The attack's Damage with what the attacker adds, unless it is rolled.
    fn flat_damage(&self) -> Option<i64> {
        let added: Option<i64> = self.dice(Rule::RolledDamage).map(|damage| damage.fixed()).sum();
        let set: Option<Vec<_>> = self.dice(Rule::SetDamage).map(|damage| damage.fixed()).collect();
        let damage = set?.into_iter().max().or(self.facts.weapon.characteristics()?.damage.fixed())?;
        let melta = if self.table.has(&Rule::HalfRange) { self.highest(Rule::Melta) } else { 0 };
        Some(damage + added? + self.sum(Rule::Damage) + melta)
    }

    /// How often an effect that holds counts.
    pub fn times(&self, effect: &Effect) -> i64 {
        let times = |condition: &Condition| match condition {
            Condition::Per(per) => per.times(self.facts.models(owner(per.whose, effect), effect)),
            _ => 1,
        };
        effect.conditions.iter().map(times).fold(1, i64::saturating_mul).min(u32::MAX.into())
    }

    /// What the question leaves unsaid about the table, if nothing else keeps `effect` from holding.
    pub fn unsaid(&self, effect: &Effect) -> Option<Assumption> {
        if !self.suits_the_weapon(&effect.rule) {
            return None;
        }
        let mut unsaid = None;
        for condition in &effect.conditions {
            match condition {
                _ if self.meets(condition, effect) => {}
                Condition::Situation(situation) => unsaid = Some(Assumption::WaitsFor(situation.clone())),
                Condition::Within(_) | Condition::Beyond(_) if self.distance().is_none() => {
                    unsaid = Some(Assumption::NoDistance)
                }
                Condition::On(_)
                    if !effect.rule.is_defence() && self.facts.is_made_with(effect).is_none() =>
                {
                    unsaid = Some(Assumption::NoCarrier(self.facts.weapon.clone()))
                }
                Condition::Strength(_) | Condition::Critical(_) => {}
                _ => return None,
            }
        }
        unsaid
    }

    pub fn is_shooting(&self) -> bool {
        self.facts.weapon.phase == Phase::Shooting
    }

    pub fn is_sidearm(&self) -> bool {
        self.has(Rule::Pistol) || self.has(Rule::CloseQuarters)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.like(&rule).next().is_some()
    }

    pub fn has_from(&self, source: Source, rule: Rule) -> bool {
        self.like(&rule).any(|effect| self.source(effect) == source)
    }

    /// Only the rules that are written on the weapon itself, or name it.
    pub fn of_the_weapon(&self) -> Self {
        let names_it = |effect: &Effect| effect.conditions.iter().any(Condition::names_weapons);
        let mut own = self.clone();
        own.effects.retain(|effect| self.source(effect) == Source::Weapon || names_it(effect));
        own
    }

    fn source(&self, effect: &Effect) -> Source {
        let is_own = self.facts.weapon.effects.iter().any(|own| std::ptr::eq(own, effect));
        if is_own { Source::Weapon } else { Source::Elsewhere }
    }

    fn like(&self, rule: &Rule) -> impl Iterator<Item = &'a Effect> + use<'_, 'a> {
        debug_assert!(!Table::takes(rule), "situations are on the table");
        let wanted = discriminant(rule);
        self.effects.iter().copied().filter(move |effect| discriminant(&effect.rule) == wanted)
    }

    /// The number on each copy of a rule.
    pub fn numbers<T: Default>(&self, rule: fn(T) -> Rule) -> impl Iterator<Item = i64> {
        self.like(&rule(T::default())).filter_map(|effect| match effect.rule.value()? {
            Value::Number(number) => Some(number * self.times(effect)),
            Value::Dice(_) => None,
        })
    }

    pub fn dice(&self, rule: fn(Dice) -> Rule) -> impl Iterator<Item = Dice> {
        self.like(&rule(0.into())).filter_map(|effect| match effect.rule.value()? {
            Value::Dice(dice) => Some(dice),
            Value::Number(_) => None,
        })
    }

    /// Modifiers add up.
    pub fn sum<T: Default>(&self, rule: fn(T) -> Rule) -> i64 {
        self.numbers(rule).sum()
    }

    /// Of copies of an ability that names a roll, the best counts.
    pub fn lowest<T: Default>(&self, rule: fn(T) -> Rule) -> Option<i64> {
        self.numbers(rule).min()
    }

    /// Of copies that give an amount, the best counts. It is 0 without the ability.
    pub fn highest<T: Default>(&self, rule: fn(T) -> Rule) -> i64 {
        self.numbers(rule).max().unwrap_or(0).max(0)
    }
}

/// A defence's own unit is the target.
fn owner(whose: Whose, effect: &Effect) -> Whose {
    if effect.rule.is_defence() { Whose::Target } else { whose }
}
