//! Counts attacks, hits, wounds or unsaved wounds as though the first model struck never ran out.

use std::collections::BTreeMap;

use oddsmith::wh40k::{Edition, Stage};

use crate::batch::batches;
use crate::case::Case;
use crate::chance::{Chance, certain, d6};
use crate::profile::Profile;
use crate::rolls::{Pool, UnitRerolls, roll_to_hit, roll_to_wound};
use crate::scope::scopes;
use crate::target::Target;

pub fn count(case: &Case, edition: Edition, stage: Stage) -> Chance<i32> {
    let target = Target::new(&case.target);
    let (unhurt, leaders) = (target.unhurt(), case.target.leaders());
    let toughness = target.toughness(&unhurt);
    let mut total = certain(0);
    for attacker in &case.attackers {
        let mut so_far = certain((0, UnitRerolls::default()));
        for batch in batches(scopes(case, attacker, &leaders), edition) {
            let Some(stats) = batch.first_line().stats() else { continue };
            let mut rolled = BTreeMap::new();
            so_far = so_far.then(|&(count, rerolls)| {
                let more = rolled.entry(rerolls).or_insert_with(|| {
                    stats.strength.roll().then(|&strength| {
                        let attacks = batch.attacks(strength, toughness, target.members.len() as i32);
                        let pools = attacks.map(|&attacks| Pool::new(attacks, rerolls));
                        let profile = batch.profile(strength, toughness);
                        let first =
                            target.first_character(&unhurt).filter(|_| profile.precision).unwrap_or(0);
                        roll_as_far_as(stage, pools, &profile, first)
                    })
                });
                more.map(|&(more, rerolls)| (count + more, rerolls))
            });
        }
        total = total.plus(&so_far.map(|&(count, _)| count));
    }
    total
}

fn roll_as_far_as(
    stage: Stage,
    pools: Chance<Pool>,
    profile: &Profile,
    model: usize,
) -> Chance<(i32, UnitRerolls)> {
    let pools = match stage {
        Stage::Attacks => pools,
        Stage::Hits => roll_to_hit(pools, profile),
        _ => roll_to_wound(roll_to_hit(pools, profile), profile),
    };
    let fails = d6().map(|&die| i32::from(!profile.against[model].saves[die as usize - 1]));
    pools.then(|pool| {
        let count = match stage {
            Stage::Unsaved => {
                certain(pool.devastating).repeat(pool.wounds, |so_far| fails.map(|more| so_far + more))
            }
            _ => certain(pool.attacks + pool.hits + pool.wounds + pool.devastating),
        };
        count.map(|&count| (count, pool.unit_rerolls()))
    })
}
