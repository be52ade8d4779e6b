//! What Hazardous costs the attackers.

use oddsmith::wh40k::Edition;

use crate::case::Case;
use crate::chance::{Chance, certain, d6};
use crate::effect::Rule;
use crate::scope::scopes;
use crate::target::Target;

pub fn mortal_wounds(case: &Case, edition: Edition) -> Chance<i32> {
    let target = Target::new(case);
    let picked = target.picked(&target.unhurt());
    let mut total = certain(0);
    for scope in case.attackers.iter().flat_map(|attacker| scopes(case, attacker, &picked)) {
        let all_big = scope.attacker.models().next().is_some()
            && scope.attacker.living().all(|(_, model)| model.is_monster_or_vehicle());
        let test = d6().map(|&die| match (edition, die) {
            (Edition::Tenth, 1) => 3,
            (Edition::Eleventh, 1 | 2) if all_big => 3,
            (Edition::Eleventh, 1 | 2) => 1,
            _ => 0,
        });
        if scope.line.stats().is_some() && scope.rules().contains(&Rule::Hazardous) {
            total = total.repeat(scope.line.count, |so_far| test.map(|more| so_far + more));
        }
    }
    total
}
