//! What Hazardous costs attackers that have no keywords.

use oddsmith::wh40k::Edition;

use crate::case::Case;
use crate::chance::{Chance, certain, d6};
use crate::effect::Rule;
use crate::scope::scopes;

pub fn mortal_wounds(case: &Case, edition: Edition) -> Chance<i32> {
    let test = d6().map(|&die| match (edition, die) {
        (Edition::Tenth, 1) => 3,
        (Edition::Eleventh, 1 | 2) => 1,
        _ => 0,
    });
    let mut tests = 0;
    for scope in case.attackers.iter().flat_map(|attacker| scopes(case, attacker, &[])) {
        if scope.line.stats().is_some() && scope.rules().contains(&Rule::Hazardous) {
            tests += scope.line.count;
        }
    }
    certain(0).repeat(tests, |so_far| test.map(|more| so_far + more))
}
