//! Abilities that work once, such as a single re-roll.

use std::ops::{BitAnd, BitOr};

use crate::error::{Result, beyond};
use crate::systems::wh40k::Rule;
use crate::systems::wh40k::effects::in_force::{InForce, Source};

/// A set of them. Each rule has two: one for the batch whose weapon has it, and one for the attacking unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SingleUses(u64);

const RULES: [Rule; 8] = [
    Rule::RerollOneHit,
    Rule::RerollOneWound,
    Rule::OneHitIsSix,
    Rule::OneWoundIsSix,
    Rule::RerollOneSave,
    Rule::NegateOneAttack,
    Rule::RerollOneDamage,
    Rule::RerollOneAttacks,
];

/// A batch's own is the lower bit of each pair, so that it is used first.
const FOR_THE_UNIT: u64 = 0b10_10_10_10_10_10_10_10;
const NEGATION: u64 = 0b11 << 10;
const SIXES: u64 = 0b11_11 << 4;
const OWN_DAMAGE_REROLL: u64 = 0b01 << 12;

/// The bits after the pairs.
const FIRST_FREE: usize = 2 * RULES.len();

impl SingleUses {
    /// The uses that `rule` gives.
    pub(super) fn of(rule: Rule, rules: &InForce) -> Self {
        if !rules.has(rule.clone()) {
            return Self::default();
        }
        let place = RULES.iter().position(|single| *single == rule).expect("the rule works once");
        let [own, shared] =
            [Source::Weapon, Source::Elsewhere].map(|source| rules.has_from(source, rule.clone()));
        Self((u64::from(own) | u64::from(shared) << 1) << (2 * place))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn rerolls_and_others(self) -> [Self; 2] {
        [Self(self.0 & !(SIXES | NEGATION)), Self(self.0 & (SIXES | NEGATION))]
    }

    /// What is `spent` once one more of these is, if any is left.
    pub fn spend(self, spent: Self) -> Option<Self> {
        let left = self.0 & !spent.0;
        (left != 0).then(|| Self(spent.0 | 1 << left.trailing_zeros()))
    }

    /// Those that do not come back with the next batch.
    pub fn of_the_unit(self) -> Self {
        Self(self.0 & FOR_THE_UNIT)
    }

    /// Those that do not come back with the next attacking unit.
    pub const OF_THE_MATCHUP: Self = Self(NEGATION);

    /// With a batch's own damage re-roll told apart from those of the `earlier` batches that have one,
    /// since held wounds can use it after them.
    pub fn after_batches(self, earlier: usize) -> Result<Self> {
        if !self.has_own_damage_reroll() {
            return Ok(self);
        }
        beyond("weapons that re-roll one damage", earlier as u64 + 1, 64 - FIRST_FREE as u64)?;
        Ok(Self(self.0 & !OWN_DAMAGE_REROLL | 1 << (FIRST_FREE + earlier)))
    }

    pub fn has_own_damage_reroll(self) -> bool {
        self.0 & OWN_DAMAGE_REROLL != 0
    }

    /// Each comes before all that hold it.
    pub fn subsets(self) -> Vec<Self> {
        let next = |subset: &u64| (*subset != self.0).then(|| subset.wrapping_sub(self.0) & self.0);
        std::iter::successors(Some(0), next).map(Self).collect()
    }
}

impl BitOr for SingleUses {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SingleUses {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
