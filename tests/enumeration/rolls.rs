//! A batch's hit and wound rolls, one die at a time.

use crate::chance::{Chance, certain, d6};
use crate::profile::{Outcome, Profile, Test};

/// Whether the single re-rolls of one kind of roll have been used.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Spent {
    weapon: bool,
    unit: bool,
}

/// The single re-rolls that outlast a batch.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitRerolls {
    hit_spent: bool,
    wound_spent: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool {
    pub attacks: i32,
    /// Hits that have still to roll to wound.
    pub hits: i32,
    /// Wounds that can be saved.
    pub wounds: i32,
    pub devastating: i32,
    hit_rerolls: Spent,
    wound_rerolls: Spent,
}

impl Pool {
    pub fn new(attacks: i32, rerolls: UnitRerolls) -> Self {
        Pool {
            attacks,
            hit_rerolls: Spent { weapon: false, unit: rerolls.hit_spent },
            wound_rerolls: Spent { weapon: false, unit: rerolls.wound_spent },
            ..Pool::default()
        }
    }

    pub fn unit_rerolls(&self) -> UnitRerolls {
        UnitRerolls { hit_spent: self.hit_rerolls.unit, wound_spent: self.wound_rerolls.unit }
    }
}

fn roll(test: &Test, spent: Spent) -> Chance<(Outcome, Spent)> {
    let again = |spent| d6().map(|&natural| (test.outcomes[natural as usize - 1], spent));
    d6().then(|&natural| match test.outcomes[natural as usize - 1] {
        _ if test.rerolled[natural as usize - 1] => again(spent),
        Outcome::Failure if test.weapon_reroll && !spent.weapon => again(Spent { weapon: true, ..spent }),
        Outcome::Failure if test.unit_reroll && !spent.unit => again(Spent { unit: true, ..spent }),
        outcome => certain((outcome, spent)),
    })
}

pub fn roll_to_hit(pools: Chance<Pool>, profile: &Profile) -> Chance<Pool> {
    pools.until_done(|&pool| {
        (pool.attacks > 0).then(|| hit(Pool { attacks: pool.attacks - 1, ..pool }, profile))
    })
}

pub fn roll_to_wound(pools: Chance<Pool>, profile: &Profile) -> Chance<Pool> {
    pools.until_done(|&pool| (pool.hits > 0).then(|| wound(Pool { hits: pool.hits - 1, ..pool }, profile)))
}

fn hit(pool: Pool, profile: &Profile) -> Chance<Pool> {
    let Some(test) = &profile.hit else { return certain(Pool { hits: pool.hits + 1, ..pool }) };
    roll(test, pool.hit_rerolls).then(|&(outcome, hit_rerolls)| {
        let mut pool = Pool { hit_rerolls, ..pool };
        if outcome == Outcome::Critical && profile.lethal {
            pool.wounds += 1;
        } else if outcome != Outcome::Failure {
            pool.hits += 1;
        }
        if outcome == Outcome::Critical {
            profile.sustained.roll().map(|extra| Pool { hits: pool.hits + extra, ..pool })
        } else {
            certain(pool)
        }
    })
}

fn wound(pool: Pool, profile: &Profile) -> Chance<Pool> {
    roll(&profile.wound, pool.wound_rerolls).map(|&(outcome, wound_rerolls)| {
        let mut pool = Pool { wound_rerolls, ..pool };
        if outcome == Outcome::Critical && profile.devastating {
            pool.devastating += 1;
        } else if outcome != Outcome::Failure {
            pool.wounds += 1;
        }
        pool
    })
}
