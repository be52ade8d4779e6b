//! Counts attacks, hits, wounds or unsaved wounds as though the first model struck never ran out.

use std::collections::BTreeMap;

use oddsmith::wh40k::{Edition, Stage};

use crate::batch::batches;
use crate::case::{Case, Start};
use crate::chance::{Chance, certain, d6};
use crate::characteristics::strength_roll;
use crate::once::Spent;
use crate::profile::Profile;
use crate::rolls::{Pool, roll_to_hit, roll_to_hit_and_wound};
use crate::scope::scopes;
use crate::target::Target;

/// A count, and what was spent on the way to it.
type Count = Chance<(i32, Spent)>;

pub fn count(case: &Case, edition: Edition, stage: Stage) -> Chance<i32> {
    let target = Target::new(case);
    let (picked, toughness) = (target.picked(&target.unhurt()), target.toughness(&target.unhurt()));
    let mut total = certain(0);
    for attacker in &case.attackers {
        let mut so_far = certain((0, Spent::default()));
        for batch in batches(scopes(case, attacker, &picked), edition) {
            if batch.first_line().stats().is_none_or(|stats| stats.start > start_of(stage)) {
                continue;
            }
            let mut rolled = BTreeMap::new();
            so_far = so_far.then(|&(count, spent)| {
                let more = rolled.entry(spent).or_insert_with(|| {
                    strength_roll(batch.scopes[0]).then(|&strength| {
                        let pools =
                            batch.attacks(strength, toughness).map(|&attacks| Pool::new(attacks, spent));
                        match stage {
                            Stage::Attacks => pools.map(|pool| (pool.count(), pool.spent)),
                            _ => roll_as_far_as(stage, pools, &batch.profile(strength, toughness), &target),
                        }
                    })
                });
                more.map(|&(more, spent)| (count + more, spent.by_the_unit()))
            });
        }
        total = total.plus(&so_far.map(|&(count, _)| count));
    }
    total
}

/// Dice that start later are not counted at this stage.
fn start_of(stage: Stage) -> Start {
    match stage {
        Stage::Attacks => Start::Attacks,
        Stage::Hits => Start::Hits,
        Stage::Wounds => Start::Wounds,
        _ => Start::Unsaved,
    }
}

fn roll_as_far_as(stage: Stage, pools: Chance<Pool>, profile: &Profile, target: &Target) -> Count {
    let pools = match stage {
        Stage::Hits => roll_to_hit(pools, profile),
        _ => roll_to_hit_and_wound(pools, profile),
    };
    match stage {
        Stage::Unsaved => pools.then(|pool| unsaved(pool, profile, target)),
        _ => pools.map(|pool| (pool.count(), pool.spent)),
    }
}

fn unsaved(pool: &Pool, profile: &Profile, target: &Target) -> Count {
    let mut so_far = certain((pool.harm.devastating.iter().sum(), pool.spent));
    for (wound, count) in profile.wounds.iter().zip(pool.harm.wounds) {
        let model = target.first_character(&target.unhurt()).filter(|_| wound.precision).unwrap_or(0);
        so_far = so_far.repeat(count, |&(unsaved, spent)| {
            let saves = d6().then(|&die| wound.against[model].save.take(die, spent));
            saves.map(|&(saved, spent)| (unsaved + i32::from(!saved), spent))
        });
    }
    so_far
}
