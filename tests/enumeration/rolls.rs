//! A batch's hit and wound rolls, one die at a time.

use crate::chance::{Chance, certain};
use crate::effect::{Criticals, Roll};
use crate::once::Spent;
use crate::profile::Profile;
use crate::test::Outcome;

/// What a batch's hit and wound rolls have come to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    /// Wounds that can be saved, by their kind.
    pub wounds: [i32; 4],
    pub devastating: [i32; 4],
    /// The critical hits, and the critical wounds, that deal mortal wounds.
    pub criticals: [i32; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool {
    attacks: i32,
    /// These two have still to roll to wound.
    hits: i32,
    critical_hits: i32,
    pub harm: Harm,
    pub spent: Spent,
}

impl Pool {
    pub fn new(attacks: i32, spent: Spent) -> Self {
        Pool { attacks, spent, ..Pool::default() }
    }

    /// All that are still going, at whatever stage.
    pub fn count(&self) -> i32 {
        let wounds: i32 = self.harm.wounds.iter().chain(&self.harm.devastating).sum();
        self.attacks + self.hits + self.critical_hits + wounds
    }

    fn note_critical(&mut self, roll: Roll, profile: &Profile) {
        self.harm.criticals[roll as usize] += i32::from(profile.mortals[roll as usize].is_some());
    }
}

pub fn roll_to_hit(pools: Chance<Pool>, profile: &Profile) -> Chance<Pool> {
    pools.until_done(|&pool| {
        (pool.attacks > 0).then(|| hit(Pool { attacks: pool.attacks - 1, ..pool }, profile))
    })
}

/// An attack rolls to wound as soon as it has hit, its own hit before those that it sustains.
pub fn roll_to_hit_and_wound(pools: Chance<Pool>, profile: &Profile) -> Chance<Pool> {
    let kinds = Criticals::ALL.map(|criticals| profile.kind(criticals));
    pools.until_done(|&pool| match pool {
        Pool { critical_hits: 1.., .. } => {
            Some(wound(Pool { critical_hits: pool.critical_hits - 1, ..pool }, true, profile, kinds))
        }
        Pool { hits: 1.., .. } => Some(wound(Pool { hits: pool.hits - 1, ..pool }, false, profile, kinds)),
        Pool { attacks: 1.., .. } => Some(hit(Pool { attacks: pool.attacks - 1, ..pool }, profile)),
        _ => None,
    })
}

fn hit(pool: Pool, profile: &Profile) -> Chance<Pool> {
    let Some(test) = &profile.hit else { return certain(Pool { hits: pool.hits + 1, ..pool }) };
    test.roll(pool.spent).then(|&(outcome, spent)| {
        let mut pool = Pool { spent, ..pool };
        match outcome {
            Outcome::Failure => certain(pool),
            Outcome::Success => certain(Pool { hits: pool.hits + 1, ..pool }),
            Outcome::Critical => {
                pool.note_critical(Roll::Hit, profile);
                if profile.lethal {
                    pool.harm.wounds[profile.kind(Criticals::only(Roll::Hit))] += 1;
                } else {
                    pool.critical_hits += 1;
                }
                profile.sustained.roll().map(|extra| Pool { hits: pool.hits + extra, ..pool })
            }
        }
    })
}

fn wound(pool: Pool, critical_hit: bool, profile: &Profile, kinds: [usize; 4]) -> Chance<Pool> {
    let outcomes = match &profile.wound {
        Some((_, test)) => test.roll(pool.spent),
        None => certain((Outcome::Success, pool.spent)),
    };
    outcomes.map(|&(outcome, spent)| {
        let mut pool = Pool { spent, ..pool };
        let criticals = Criticals { hit: critical_hit, wound: outcome == Outcome::Critical };
        if criticals.wound {
            pool.note_critical(Roll::Wound, profile);
        }
        if criticals.wound && profile.devastating {
            pool.harm.devastating[criticals.index()] += 1;
        } else if outcome != Outcome::Failure {
            pool.harm.wounds[kinds[criticals.index()]] += 1;
        }
        pool
    })
}
