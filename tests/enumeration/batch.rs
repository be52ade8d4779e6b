//! Groups an attacker's lines into batches, and counts a batch's attacks.

use oddsmith::wh40k::Edition;

use crate::case::Line;
use crate::chance::{Chance, certain};
use crate::dice::Dice;
use crate::profile::{self, Profile};
use crate::scope::Scope;

pub struct Batch<'a> {
    edition: Edition,
    /// One for each of its lines.
    pub scopes: Vec<Scope<'a>>,
}

pub fn batches(scopes: Vec<Scope>, edition: Edition) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for scope in scopes {
        let alone = Batch { edition, scopes: vec![scope] };
        match batches.iter_mut().find(|batch| batch.is_like(&alone)) {
            Some(batch) => batch.scopes.push(scope),
            None => batches.push(alone),
        }
    }
    batches
}

impl Batch<'_> {
    pub fn first_line(&self) -> &Line {
        self.scopes[0].line
    }

    pub fn profile(&self, strength: i32, toughness: i32) -> Profile {
        Profile::new(self.scopes[0], self.edition, strength, toughness)
    }

    pub fn attacks(&self, strength: i32, toughness: i32, models_alive: i32) -> Chance<i32> {
        let each = self.scopes.iter().map(|&scope| self.attacks_of(scope, strength, toughness, models_alive));
        each.fold(certain(0), |total, more| total.plus(&more))
    }

    pub fn attacks_of(&self, scope: Scope, strength: i32, toughness: i32, models_alive: i32) -> Chance<i32> {
        // Alike lines may write different Strengths, and reach the same one by modifiers.
        let strength = fixed_strength(scope.line).unwrap_or(strength);
        let each =
            profile::attacks(profile::judge_strength(scope, strength, toughness), self.edition, models_alive);
        certain(0).repeat(scope.line.count, |so_far| each.map(|more| so_far + more))
    }

    fn is_like(&self, other: &Self) -> bool {
        let strengths = fixed_strength(self.first_line()).zip(fixed_strength(other.first_line()));
        strengths.is_some_and(|(mine, theirs)| {
            let mut toughnesses = self.scopes[0].case.target.models().map(|model| model.toughness);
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
