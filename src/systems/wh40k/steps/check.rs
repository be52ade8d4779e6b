//! One D6 rolled to hit or to wound, with its re-rolls.

use crate::systems::wh40k::Rule;
use crate::systems::wh40k::in_force::{InForce, Source};

/// In rising order, so that the best of several counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Reroll {
    #[default]
    Nothing,
    Ones,
    Failures,
    AllButCriticals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rerolls {
    pub each_die: Reroll,
    /// One failure may be re-rolled, once for this batch.
    pub one_for_batch: bool,
    /// One failure may be re-rolled, if the attacking unit has not used that yet.
    pub one_for_unit: bool,
}

impl Rerolls {
    /// From whether the attack may re-roll `ones` or `failures`, whether it `fishes`, and the rule for a `single` die.
    pub(super) fn new(rules: &InForce, [ones, failures, fishes]: [bool; 3], single: Rule) -> Self {
        let each_die = match (fishes, failures, ones) {
            (true, ..) => Reroll::AllButCriticals,
            (_, true, _) => Reroll::Failures,
            (.., true) => Reroll::Ones,
            _ => Reroll::Nothing,
        };
        // A die is re-rolled at most once, so a single re-roll adds nothing to a full one.
        let has = |source| !fishes && !failures && rules.has_from(source, single.clone());
        Self { each_die, one_for_batch: has(Source::Weapon), one_for_unit: has(Source::Elsewhere) }
    }

    pub fn has_single(self) -> bool {
        self.one_for_batch || self.one_for_unit
    }
}

/// The natural rolls that a die needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Check {
    pub success: i64,
    pub critical: i64,
    pub rerolls: Rerolls,
}

/// How a die ends up.
#[derive(Clone, Copy)]
pub(crate) enum Face {
    /// Failed, and could still be given a single re-roll.
    FirstFailure,
    Failure,
    Success,
    Critical,
}

impl Check {
    /// A natural 1 always fails, and a critical always succeeds.
    pub fn new(needed: i64, critical: i64, rerolls: Rerolls) -> Self {
        let critical = critical.clamp(2, 6);
        let success = needed.clamp(2, critical);
        // If only a 1 fails, re-rolling ones is re-rolling failures.
        let all_failures = success == 2 && rerolls.each_die == Reroll::Ones;
        let rerolls =
            if all_failures { Rerolls { each_die: Reroll::Failures, ..Rerolls::default() } } else { rerolls };
        Self { success, critical, rerolls }
    }

    /// The same die, but with its criticals as ordinary successes unless they `matter`, so that like attacks compare equal.
    pub fn counting_criticals(self, matter: bool) -> Self {
        let is_fishing = self.rerolls.each_die == Reroll::AllButCriticals;
        Self { critical: if matter || is_fishing { self.critical } else { 6 }, ..self }
    }

    /// The same die, rolled once and for all.
    pub fn final_roll(self) -> [(Face, u64); 4] {
        let [(_, failed), _, success, critical] = Self { rerolls: Rerolls::default(), ..self }.faces();
        [(Face::FirstFailure, 0), (Face::Failure, failed), success, critical]
    }

    /// The chance of each end, in 36ths.
    pub fn faces(self) -> [(Face, u64); 4] {
        let [failed, plain, critical] =
            [self.success - 1, self.critical - self.success, 7 - self.critical].map(|faces| faces as u64);
        let (failed_again, plain_again) = match self.rerolls.each_die {
            Reroll::Nothing => (0, 0),
            Reroll::Ones => (1, 0),
            Reroll::Failures => (failed, 0),
            Reroll::AllButCriticals => (failed, plain),
        };
        let again = failed_again + plain_again;
        [
            (Face::FirstFailure, 6 * (failed - failed_again)),
            (Face::Failure, again * failed),
            (Face::Success, 6 * (plain - plain_again) + again * plain),
            (Face::Critical, 6 * critical + again * critical),
        ]
    }
}
