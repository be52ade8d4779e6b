//! What a wound that gets through does to one model.

use oddsmith::wh40k::Edition;

use crate::chance::{Chance, certain, d6};
use crate::characteristics::{damage_bonus, damage_dice, keep_above_zero, sum};
use crate::dice::Dice;
use crate::effect::Rule;
use crate::once::{Spent, Supply};
use crate::scope::{Scope, values};

#[derive(Clone, PartialEq)]
pub struct Damage {
    /// The points, and whether the single re-roll would be spent on them.
    points: Chance<(i32, bool)>,
    again: Option<Chance<i32>>,
    single_reroll: Supply,
    feel_no_pain: Option<i32>,
}

impl Damage {
    pub fn new(scope: Scope, rules: &[Rule], edition: Edition, devastating: bool) -> Self {
        let has = |rule| rules.contains(&rule);
        let reducible = !devastating || edition == Edition::Tenth || has(Rule::ReduceDevastatingDamage);
        // What a defence sets replaces what the attacker does.
        let set = values!(rules, Rule::SetEnemyDamage(to) if reducible => to).min();
        let dice = set.map_or(damage_dice(scope, rules), Dice::Flat);
        let bonus = if set == Some(0) { 0 } else { damage_bonus(scope, rules) };
        let reduction: i32 = values!(rules, Rule::LessDamage(by) if reducible => by).sum();
        let half = |value: i32| if reducible && has(Rule::HalfDamage) { (value + 1) / 2 } else { value };
        let added = sum(values!(rules, Rule::RolledDamage(dice) if set != Some(0) => dice));
        let modified = |roll| {
            added.map(|added| {
                let bonus = bonus + added;
                let raised = if edition == Edition::Tenth { half(roll) + bonus } else { half(roll + bonus) };
                keep_above_zero(roll, raised - reduction)
            })
        };

        // Each with whether any of its dice has been re-rolled.
        let rolls = if has(Rule::RerollDamage) {
            dice.reroll_under_mean().map(|&roll| (roll, true))
        } else if has(Rule::RerollDamageOnes) {
            dice.reroll_ones()
        } else {
            dice.roll().map(|&roll| (roll, false))
        };
        let is_low = |&(roll, rerolled): &(i32, bool)| {
            has(Rule::RerollOneDamage) && !rerolled && dice.is_under_mean(roll)
        };
        let any_low = rolls.any(is_low);
        Damage {
            points: rolls.then(|roll| modified(roll.0).map(|&points| (points, is_low(roll)))),
            again: any_low.then(|| dice.roll().then(|&roll| modified(roll))),
            single_reroll: Supply::new(scope, Rule::RerollOneDamage, any_low),
            feel_no_pain: feel_no_pain(rules, devastating),
        }
    }

    /// The points that are felt.
    pub fn roll(&self, spent: Spent) -> Chance<(i32, Spent)> {
        let points =
            self.points.then(|&(points, is_low)| match (&self.again, spent.spend(self.single_reroll)) {
                (Some(again), Some(spent)) if is_low => again.map(|&points| (points, spent)),
                _ => certain((points, spent)),
            });
        points.then(|&(points, spent)| felt(points, self.feel_no_pain).map(|&points| (points, spent)))
    }
}

pub fn feel_no_pain(rules: &[Rule], mortal: bool) -> Option<i32> {
    let psychic = rules.contains(&Rule::Psychic);
    values!(rules, Rule::FeelNoPain(roll) => roll)
        .chain(values!(rules, Rule::FeelNoMortalPain(roll) if mortal => roll))
        .chain(values!(rules, Rule::FeelNoPsychicPain(roll) if psychic => roll))
        .min()
}

/// The points that get past Feel No Pain.
pub fn felt(points: i32, feel_no_pain: Option<i32>) -> Chance<i32> {
    let Some(needed) = feel_no_pain else { return certain(points) };
    certain(0).repeat(points, |so_far| d6().map(|&die| so_far + i32::from(die < needed)))
}
