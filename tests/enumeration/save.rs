//! One model's save against one kind of wound.

use oddsmith::wh40k::Edition;

use crate::case::Start;
use crate::chance::{Chance, FACES, certain, d6};
use crate::characteristics::piercing;
use crate::effect::Rule;
use crate::once::{Spent, Supply};
use crate::scope::{Scope, values};

#[derive(Clone, PartialEq)]
pub struct Save {
    passes: [bool; 6],
    /// The faces that are always re-rolled.
    rerolled: [bool; 6],
    single_reroll: Supply,
}

impl Save {
    pub fn new(scope: Scope, rules: &[Rule], own: i32, edition: Edition) -> Self {
        let has = |rule| rules.contains(&rule);
        let armour = values!(rules, Rule::Save(roll) => roll).fold(own, i32::min);
        let piercing = piercing(scope, rules, edition);
        let mut modifier = values!(rules, Rule::ToSave(by) => by).sum::<i32>() - piercing;
        if edition == Edition::Tenth {
            let cover = scope.has_cover(edition) && !(armour <= 3 && piercing == 0);
            modifier = (modifier + i32::from(cover)).min(1);
        }
        let invulnerable = values!(rules, Rule::Invulnerable(roll) => roll)
            .chain(
                values!(rules, Rule::InvulnerableAgainst(phase, roll) if phase == scope.line.phase => roll),
            )
            .min();
        let passes = |natural| {
            let is_enough = natural + modifier >= armour || invulnerable.is_some_and(|roll| natural >= roll);
            scope.stats().start != Start::Unsaved && natural > 1 && is_enough
        };
        let may_reroll = |natural| passes(6) && !passes(natural);
        let is_rerolled = |natural| {
            may_reroll(natural) && (has(Rule::RerollSaves) || has(Rule::RerollSaveOnes) && natural == 1)
        };
        let single = FACES.into_iter().any(|natural| may_reroll(natural) && !is_rerolled(natural));
        Save {
            passes: FACES.map(passes),
            rerolled: FACES.map(is_rerolled),
            single_reroll: Supply::of_the_target(Rule::RerollOneSave, single && has(Rule::RerollOneSave)),
        }
    }

    pub fn treats_alike(&self, die: i32, other: i32) -> bool {
        let face = |die: i32| (self.passes[die as usize - 1], self.rerolled[die as usize - 1]);
        face(die) == face(other)
    }

    /// Whether a die that has been rolled saves in the end.
    pub fn take(&self, die: i32, spent: Spent) -> Chance<(bool, Spent)> {
        let passes = |die: i32| self.passes[die as usize - 1];
        let again = |spent| d6().map(|&die| (passes(die), spent));
        match (passes(die), spent.spend(self.single_reroll)) {
            _ if self.rerolled[die as usize - 1] => again(spent),
            (false, Some(spent)) => again(spent),
            (passed, _) => certain((passed, spent)),
        }
    }
}
