//! What a run of the engine works out.

use crate::dist::Poly;
use crate::systems::wh40k::Stage;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// The target's state. Only living states are kept: whatever weight is missing has destroyed it.
    Losses,
    /// The same, but the destroyed state is kept, and one more after it holds the mean damage dealt,
    /// including any that found no wound to remove.
    Dealt,
    /// The count at a stage, as though the first model never ran out.
    Count(Stage),
    /// The mean of that count, which needs no distribution: with every count replaced by
    /// `1 + mean × x`, and powers above `x` dropped, it is the total's weight at `x`.
    Mean(Stage),
}

impl Measure {
    /// The stage at which it stops following an attack, if it does.
    pub fn stage(self) -> Option<Stage> {
        match self {
            Self::Losses | Self::Dealt => None,
            Self::Count(stage) | Self::Mean(stage) => Some(stage),
        }
    }

    pub(super) fn last_stage(self) -> Stage {
        self.stage().unwrap_or(Stage::Damage)
    }

    pub(super) fn reaches(self, stage: Stage) -> bool {
        self.last_stage() >= stage
    }

    /// What one wound adds to the state, given what it adds to the count.
    pub(super) fn adapt(self, count: Poly) -> Poly {
        let Self::Mean(_) = self else { return count };
        let (whole, sum) = (count.weight_where(|_| true), count.weighted_sum(i128::from).into_parts().1);
        Poly::from_terms(&[(0, whole), (1, sum)], count.denominator().clone()).reduced()
    }
}
