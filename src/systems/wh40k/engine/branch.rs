//! What must be remembered beside the target's state while one unit attacks.

use std::collections::BTreeMap;

use super::schedule::Counter;
use super::transition::Transition;
use crate::dist::{Poly, total_by_key};
use crate::error::{Budget, Cost, Reservation, Result};
use crate::systems::wh40k::steps::SingleUses;

/// Wounds yet to land, in order: a transition and its number of moves.
type Waiting = Vec<(usize, i64)>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch {
    /// Wounds that land at the end of their batch.
    pub due: Waiting,
    /// Those that wait for all the unit's other attacks.
    pub held: Waiting,
    pub spent: SingleUses,
    /// The Toughness when the unit picked its target, unless each batch looks again.
    pub toughness: Option<i64>,
    /// The whole fives of models that there were then, if any weapon counts them.
    pub fives: i64,
}

impl Branch {
    /// Held wounds make no save, so neighbouring counts of one transition are one count.
    pub fn wait(&mut self, Counter { transition, is_held }: Counter, moves: i64) {
        let waiting = if is_held { &mut self.held } else { &mut self.due };
        match waiting.last_mut() {
            _ if moves == 0 => {}
            Some((last, count)) if *last == transition && is_held => *count += moves,
            _ => waiting.push((transition, moves)),
        }
    }

    /// A single use that is not `wanted` later, nor by a wound that waits, would only keep branches apart.
    pub fn forget_all_but(&mut self, wanted: SingleUses, transitions: &[Transition]) {
        let waiting =
            self.due.iter().chain(&self.held).map(|&(transition, _)| transitions[transition].single_uses());
        self.spent = self.spent & waiting.fold(wanted, |all, uses| all | uses);
    }
}

/// Each branch, with the distribution of the target's state in it.
pub(super) struct Branches<'a> {
    pub all: Vec<(Branch, Poly)>,
    budget: &'a Budget<'a>,
    memory: Reservation<'a>,
}

impl<'a> Branches<'a> {
    pub fn new(budget: &'a Budget) -> Result<Self> {
        Ok(Self { all: Vec::with_capacity(1), budget, memory: budget.hold(Cost::default())? })
    }

    pub fn push(&mut self, branch: Branch, state: Poly) -> Result<()> {
        if !state.is_zero() {
            // It will be added to its like, and may be copied to be looked at.
            self.budget.spend(state.size().twice())?;
            self.memory.add(state.size().twice())?;
            self.all.push((branch, state));
        }
        Ok(())
    }

    /// Adds up the branches that remember the same things.
    pub fn merged(self) -> Self {
        Self { all: total_by_key(self.all), ..self }
    }
}

/// Lands all the wounds of one `list`. Longer lists go first, so that branches merge as soon as they can.
pub(super) fn release(
    mut branches: Vec<(Branch, Poly)>,
    list: fn(&mut Branch) -> &mut Waiting,
    transitions: &[Transition],
) -> Result<Vec<(Branch, Poly)>> {
    while let Some(longest @ 1..) = branches.iter_mut().map(|(branch, _)| list(branch).len()).max() {
        let mut next: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (mut branch, state) in branches.extract_if(.., |(branch, _)| list(branch).len() == longest) {
            let (transition, moves) = list(&mut branch).remove(0);
            next.entry((branch, transition)).or_default().push((moves, state));
        }
        for ((branch, transition), starts) in next {
            for (spent, state) in transitions[transition].apply_each(&starts, branch.spent)? {
                branches.push((Branch { spent, ..branch.clone() }, state));
            }
        }
        branches = total_by_key(branches);
    }
    Ok(branches)
}
