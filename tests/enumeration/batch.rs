//! Groups a unit's lines into batches, and counts a batch's attacks.

use oddsmith::wh40k::Edition;

use crate::case::{Case, Line};
use crate::chance::{Chance, certain};
use crate::dice::Dice;
use crate::profile::{self, Profile};
use crate::scope::Scope;

pub struct Batch<'a> {
    case: &'a Case,
    edition: Edition,
    pub lines: Vec<&'a Line>,
}

pub fn batches<'a>(case: &'a Case, unit: &'a [Line], edition: Edition) -> Vec<Batch<'a>> {
    let mut batches: Vec<Batch> = Vec::new();
    for line in unit.iter().filter(|line| Scope::new(case, line).fires()) {
        let alone = Batch { case, edition, lines: vec![line] };
        match batches.iter_mut().find(|batch| batch.is_like(&alone)) {
            Some(batch) => batch.lines.push(line),
            None => batches.push(alone),
        }
    }
    batches
}

impl Batch<'_> {
    pub fn profile(&self, strength: i32, toughness: i32) -> Profile {
        Profile::new(
            Scope::new(self.case, self.lines[0]),
            self.edition,
            self.strength_of(self.lines[0], strength),
            toughness,
        )
    }

    pub fn attacks(&self, strength: i32, toughness: i32, models_alive: i32) -> Chance<i32> {
        let each = self.lines.iter().map(|line| self.attacks_of(line, strength, toughness, models_alive));
        each.fold(certain(0), |total, more| total.plus(&more))
    }

    pub fn attacks_of(&self, line: &Line, strength: i32, toughness: i32, models_alive: i32) -> Chance<i32> {
        let scope =
            profile::judge_strength(Scope::new(self.case, line), self.strength_of(line, strength), toughness);
        let each = profile::attacks(scope, models_alive);
        certain(0).repeat(line.count, |so_far| each.map(|more| so_far + more))
    }

    /// Alike lines may write different Strengths, and reach the same one by modifiers.
    fn strength_of(&self, line: &Line, rolled: i32) -> i32 {
        fixed_strength(line).unwrap_or(rolled)
    }

    fn is_like(&self, other: &Self) -> bool {
        let strengths = fixed_strength(self.lines[0]).zip(fixed_strength(other.lines[0]));
        strengths.is_some_and(|(mine, theirs)| {
            let mut toughnesses = self.case.target.iter().map(|model| model.toughness);
            toughnesses.all(|toughness| self.profile(mine, toughness) == other.profile(theirs, toughness))
        })
    }
}

fn fixed_strength(line: &Line) -> Option<i32> {
    match line.stats()?.strength {
        Dice::Flat(strength) => Some(strength),
        _ => None,
    }
}
