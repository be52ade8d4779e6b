//! A weapon's Attacks, Strength, AP and Damage, and the target's Toughness, once effects are applied.

use oddsmith::wh40k::Edition;

use crate::case::Start;
use crate::chance::{Chance, certain};
use crate::dice::Dice;
use crate::effect::Rule;
use crate::scope::{Scope, values};

/// Settles the conditions that look at characteristics, each without what it would itself give.
pub fn judge(scope: Scope, rolled_strength: i32, toughness: i32) -> Scope {
    let mut judged = scope;
    judged.attack.flat_damage = flat_damage(scope);
    let order = strength(judged, rolled_strength).cmp(&self::toughness(judged, toughness));
    judged.attack.strength_to_toughness = (scope.stats().start <= Start::Hits).then_some(order);
    judged.attack.flat_damage = None;
    judged.attack.flat_damage = flat_damage(judged);
    judged
}

/// The attacks of one of the line's weapons.
pub fn attacks(scope: Scope, edition: Edition) -> Chance<i32> {
    let (rules, stats) = (scope.rules(), scope.stats());
    if stats.start != Start::Attacks {
        return stats.attacks.roll();
    }
    let per_five = values!(rules, Rule::Blast(extra) => extra).max().unwrap_or(0)
        + values!(rules, Rule::Cleave(extra) => extra).max().unwrap_or(0);
    let only_its_own = edition == Edition::Tenth && !scope.is_ranged() && rules.contains(&Rule::ExtraAttacks);
    let modifiers = if only_its_own { scope.on_or_naming_weapon() } else { rules.clone() };
    let bonus = values!(modifiers, Rule::Attacks(by) | Rule::EnemyAttacks(by) => by).sum::<i32>()
        + per_five * scope.picked.fives;
    let dice = best(values!(modifiers, Rule::SetAttacks(dice) => dice)).unwrap_or(stats.attacks);
    let own = if rules.contains(&Rule::RerollAttacks) { dice.reroll_under_mean() } else { dice.roll() };
    let rapid_fire = best(values!(rules, Rule::RapidFire(dice) if scope.shoots_at_half_range() => dice));
    let rolled = own.plus(&sum(values!(modifiers, Rule::RolledAttacks(dice) => dice).chain(rapid_fire)));
    rolled.map(|&roll| keep_above_zero(roll, roll + bonus))
}

/// Strength before any flat modifier.
pub fn strength_roll(scope: Scope) -> Chance<i32> {
    sum([strength_dice(scope)].into_iter().chain(added_strength(scope)))
}

/// The same, unless it is rolled.
pub fn flat_strength(scope: Scope) -> Option<i32> {
    strength_dice(scope).flat().filter(|_| added_strength(scope).is_empty())
}

fn added_strength(scope: Scope) -> Vec<Dice> {
    values!(scope.rules(), Rule::RolledStrength(dice) if scope.stats().start <= Start::Hits => dice).collect()
}

fn strength_dice(scope: Scope) -> Dice {
    match scope.stats().start {
        Start::Attacks | Start::Hits => {
            best(values!(scope.rules(), Rule::SetStrength(dice) => dice)).unwrap_or(scope.stats().strength)
        }
        Start::Wounds | Start::Unsaved => Dice::Flat(1),
    }
}

pub fn strength(scope: Scope, rolled: i32) -> i32 {
    let own = flat_strength(scope).unwrap_or(rolled);
    (own + values!(scope.rules(), Rule::Strength(by) | Rule::EnemyStrength(by) => by).sum::<i32>()).max(1)
}

pub fn toughness(scope: Scope, of_the_unit: i32) -> i32 {
    let rules = scope.rules();
    let change: i32 = values!(rules, Rule::MoreToughness(by) => by).sum::<i32>()
        - values!(rules, Rule::LessToughness(by) => by).sum::<i32>();
    (of_the_unit + change).max(1)
}

pub fn piercing(scope: Scope, rules: &[Rule], edition: Edition) -> i32 {
    let own = values!(rules, Rule::SetAp(to) => to).max().unwrap_or(scope.stats().piercing);
    let plunging = edition == Edition::Tenth && scope.is_ranged() && rules.contains(&Rule::PlungingFire);
    let better: i32 = values!(rules, Rule::ImproveAp(by) => by).sum();
    let worse: i32 = values!(rules, Rule::WorsenAp(by) | Rule::WorsenEnemyAp(by) => by).sum();
    (own + i32::from(plunging) + better - worse).max(0)
}

pub fn damage_dice(scope: Scope, rules: &[Rule]) -> Dice {
    best(values!(rules, Rule::SetDamage(dice) => dice)).unwrap_or(scope.stats().damage)
}

pub fn damage_bonus(scope: Scope, rules: &[Rule]) -> i32 {
    values!(rules, Rule::ExtraDamage(by) => by).sum::<i32>()
        + values!(rules, Rule::Melta(by) if scope.shoots_at_half_range() => by).max().unwrap_or(0)
}

pub fn flat_damage(scope: Scope) -> Option<i32> {
    scope.line.stats()?;
    let rules = scope.rules_of_attacker();
    let added: Option<i32> = values!(rules, Rule::RolledDamage(dice) => dice.flat()).sum();
    Some(damage_dice(scope, &rules).flat()? + added? + damage_bonus(scope, &rules))
}

/// A modifier never takes a value below 1, but neither does that rule lift a roll of 0.
pub fn keep_above_zero(roll: i32, modified: i32) -> i32 {
    modified.max(roll.min(1))
}

pub fn sum(dice: impl Iterator<Item = Dice>) -> Chance<i32> {
    dice.fold(certain(0), |total, more| total.plus(&more.roll()))
}

pub fn best(copies: impl Iterator<Item = Dice>) -> Option<Dice> {
    copies.max_by_key(|dice| dice.twice_mean())
}
