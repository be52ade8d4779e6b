//! Groups an attacker's lines into batches, and counts a batch's attacks.

use std::collections::BTreeSet;

use num_rational::BigRational;
use oddsmith::wh40k::Edition;

use crate::case::Line;
use crate::chance::{Chance, certain};
use crate::characteristics::{self, flat_strength, judge, strength_roll};
use crate::profile::Profile;
use crate::scope::{Picked, Scope};
use crate::target::Target;

pub struct Batch<'a> {
    edition: Edition,
    /// One for each of its lines.
    pub scopes: Vec<Scope<'a>>,
}

pub fn batches(scopes: Vec<Scope>, edition: Edition) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for scope in scopes {
        let alone = Batch { edition, scopes: vec![scope] };
        let joins = |(place, batch): &(usize, &mut Batch)| {
            batch.is_like(&alone) && (*place == 0 || edition == Edition::Tenth || batch.stays_like(&alone))
        };
        match batches.iter_mut().enumerate().find(joins) {
            Some((_, batch)) => batch.scopes.push(scope),
            None => batches.push(alone),
        }
    }
    batches
}

impl Batch<'_> {
    /// Against a target that has only these `keywords` left.
    pub fn finding<'b>(&'b self, keywords: &'b [&'static str]) -> Batch<'b> {
        Batch {
            edition: self.edition,
            scopes: self.scopes.iter().map(|&scope| Scope { keywords, ..scope }).collect(),
        }
    }

    fn stays_like(&self, other: &Self) -> bool {
        let sets = Target::new(self.scopes[0].case).every_set_of_keywords();
        sets.iter().all(|keywords| self.finding(keywords).is_like(&other.finding(keywords)))
    }

    pub fn first_line(&self) -> &Line {
        self.scopes[0].line
    }

    pub fn profile(&self, strength: i32, toughness: i32) -> Profile {
        Profile::new(self.scopes[0], self.edition, strength, toughness)
    }

    pub fn attacks(&self, strength: i32, toughness: i32) -> Chance<i32> {
        let each = self.scopes.iter().map(|&scope| self.attacks_of(scope, strength, toughness));
        each.fold(certain(0), |total, more| total.plus(&more))
    }

    pub fn mean_attacks_against_unhurt(&self, target: &Target) -> Vec<(&Line, BigRational)> {
        let (fives, toughness) = (target.picked(&target.unhurt()).fives, target.toughness(&target.unhurt()));
        let picked = &Picked { fives, ..self.scopes[0].picked.clone() };
        let mean = |scope: Scope| {
            let strengths = strength_roll(scope);
            let attacks =
                strengths.then(|&strength| self.attacks_of(Scope { picked, ..scope }, strength, toughness));
            attacks.mean(|&attacks| attacks)
        };
        self.scopes.iter().map(|&scope| (scope.line, mean(scope))).collect()
    }

    fn attacks_of(&self, scope: Scope, strength: i32, toughness: i32) -> Chance<i32> {
        let each = characteristics::attacks(judge(scope, strength, toughness), self.edition);
        certain(0).repeat(scope.line.count, |so_far| each.map(|more| so_far + more))
    }

    fn is_like(&self, other: &Batch) -> bool {
        self.fixed_strength().zip(other.fixed_strength()).is_some_and(|(mine, theirs)| {
            let members = Target::new(self.scopes[0].case).members;
            let toughnesses: BTreeSet<_> = members.iter().map(|member| member.toughness).collect();
            toughnesses
                .iter()
                .all(|&toughness| self.profile(mine, toughness) == other.profile(theirs, toughness))
        })
    }

    fn fixed_strength(&self) -> Option<i32> {
        self.first_line().stats().and_then(|_| flat_strength(self.scopes[0]))
    }
}
