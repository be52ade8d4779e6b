//! The target between two attacking units.

use crate::dist::{Poly, total, total_by_key};
use crate::systems::wh40k::steps::SingleUses;

/// The distribution of its state, for each set of once-a-matchup abilities that it may have spent.
#[derive(Clone, Debug)]
pub(in crate::systems::wh40k) struct TargetStates(Vec<(SingleUses, Poly)>);

impl TargetStates {
    /// The target is certainly in that `state`, with nothing spent.
    pub fn at(state: i64) -> Self {
        Self(vec![(SingleUses::default(), Poly::point(state))])
    }

    /// The same, once it has negated an attack.
    pub fn at_after_negating(state: i64) -> Self {
        Self(vec![(SingleUses::OF_THE_MATCHUP.of_the_unit(), Poly::point(state))])
    }

    /// Each distribution, with whether the target has negated an attack in it.
    pub fn by_negation(&self) -> impl Iterator<Item = (bool, &Poly)> {
        self.0.iter().map(|(spent, state)| (!spent.is_empty(), state))
    }

    pub(super) fn new(parts: impl IntoIterator<Item = (SingleUses, Poly)>) -> Self {
        let lasting = parts.into_iter().map(|(spent, state)| (spent & SingleUses::OF_THE_MATCHUP, state));
        Self(total_by_key(lasting.collect()))
    }

    pub(super) fn parts(&self) -> &[(SingleUses, Poly)] {
        &self.0
    }

    pub(super) fn into_parts(self) -> Vec<(SingleUses, Poly)> {
        self.0
    }

    pub(super) fn highest(&self) -> i64 {
        self.0.iter().map(|(_, state)| state.highest()).max().unwrap_or(0)
    }

    /// The distribution of its state, whatever is spent.
    pub fn total(mut self) -> Poly {
        if let [_] = self.0[..] {
            return self.0.remove(0).1;
        }
        total(self.0.into_iter().map(|(_, state)| state).collect())
    }
}
