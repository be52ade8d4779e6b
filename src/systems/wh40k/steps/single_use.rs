//! Abilities that work once, such as a single re-roll.

use std::ops::{BitAnd, BitOr};

use crate::systems::wh40k::Rule;
use crate::systems::wh40k::in_force::{InForce, Source};

/// A set of them. Each rule has two: one for the batch whose weapon has it, and one for the attacking unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SingleUses(u16);

const RULES: [Rule; 4] = [Rule::RerollOneHit, Rule::RerollOneWound, Rule::OneHitIsSix, Rule::OneWoundIsSix];

/// A batch's own is the lower bit of each pair, so that it is used first.
const FOR_THE_UNIT: u16 = 0b1010_1010_1010_1010;

impl SingleUses {
    /// The uses that `rule` gives.
    pub(super) fn of(rule: Rule, rules: &InForce) -> Self {
        let place = RULES.iter().position(|single| *single == rule).expect("the rule works once");
        let [own, shared] =
            [Source::Weapon, Source::Elsewhere].map(|source| rules.has_from(source, rule.clone()));
        Self((u16::from(own) | u16::from(shared) << 1) << (2 * place))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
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
