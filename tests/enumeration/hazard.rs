//! What Hazardous costs attackers that have no keywords.

use oddsmith::wh40k::Edition;

use crate::case::Case;
use crate::chance::{Chance, certain, d6};
use crate::effect::Rule;
use crate::scope::Scope;

pub fn mortal_wounds(case: &Case, edition: Edition) -> Chance<i32> {
    let test = d6().map(|&die| match (edition, die) {
        (Edition::Tenth, 1) => 3,
        (Edition::Eleventh, 1 | 2) => 1,
        _ => 0,
    });
    let scopes = case.lines().filter(|line| line.stats().is_some()).map(|line| Scope::new(case, line));
    let hazardous = scopes.filter(|scope| scope.fires() && scope.rules().contains(&Rule::Hazardous));
    certain(0).repeat(hazardous.map(|scope| scope.line.count).sum(), |so_far| test.map(|more| so_far + more))
}
