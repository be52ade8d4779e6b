//! The best plan that is declared in advance, by dynamic programming over the sets of attackers.

use std::collections::HashMap;

use num_rational::BigRational;
use num_traits::Zero;

use super::pickers::Volley;
use super::target_chain::TargetChain;
use crate::dist::sum;
use crate::error::{Cost, Result};

/// The work grows threefold with each attacker.
pub(crate) const MOST_PROVED_ATTACKERS: usize = 16;

/// The most sets that are compared exactly because floats cannot tell them from the best. Only armies of many like units have more.
const MOST_IN_DOUBT: usize = 50_000;

/// The targets, and who can reach each.
#[derive(Clone, Copy)]
pub(super) struct Targets<'a, 'b> {
    pub chains: &'a [TargetChain<'b>],
    /// For each attacker, the targets that it may pick. It has at least one.
    pub reach: &'a [Vec<usize>],
}

/// For each attacker, its target.
pub(super) type Picks = Vec<usize>;

impl Targets<'_, '_> {
    /// The most that a float's value for a whole plan can be out by.
    pub fn error(&self) -> f64 {
        let rounding = f64::EPSILON * self.chains.len() as f64;
        self.chains.iter().map(|chain| chain.left[0] * (chain.error() + rounding)).sum()
    }

    pub fn value(&self, picks: &Picks) -> Result<BigRational> {
        let mut total = BigRational::zero();
        for (target, chain) in self.chains.iter().enumerate() {
            total = sum(&total, &chain.won(&attackers_of(picks, target))?);
        }
        Ok(total)
    }
}

pub(super) fn attackers_of(picks: &Picks, target: usize) -> Vec<usize> {
    (0..picks.len()).filter(|&attacker| picks[attacker] == target).collect()
}

struct FixedSearch<'a, 'b> {
    targets: Targets<'a, 'b>,
    /// For each target and set of attackers, roughly what they win from it.
    won: Vec<Vec<f64>>,
    /// The same if the set is shared out at best among that target and those after it.
    best: Vec<Vec<f64>>,
    /// The exact value of `best`, with the attackers that the target then has.
    settled: HashMap<(usize, usize), (BigRational, usize)>,
    exactly_won: HashMap<(usize, usize), BigRational>,
    doubts_left: usize,
}

/// The best plan, and whether that is proved. If it is not, it is within twice `Targets::error` of the best.
pub(super) fn best_fixed(targets: Targets) -> Result<(Picks, bool)> {
    let (sets, budget) = (1_usize << targets.reach.len(), targets.chains[0].budget);
    let count = targets.chains.len();
    let _tables = budget.hold(Cost::storage((sets * count) as f64 / 2.0, 0.0))?;
    let mut won = vec![vec![f64::NEG_INFINITY; sets]; count];
    for (target, table) in won.iter_mut().enumerate() {
        let fresh = targets.chains[target].fresh();
        fill(targets, target, 0, &[], [&fresh, &fresh], table)?;
    }
    let mut best = won.clone();
    for target in (0..count - 1).rev() {
        budget.spend(Cost::products(3_f64.powi(targets.reach.len() as i32) / 4.0, 0.0, 0.0))?;
        for set in 0..sets {
            let shared_out = subsets(set).map(|own| won[target][own] + best[target + 1][set ^ own]);
            best[target][set] = shared_out.fold(f64::NEG_INFINITY, f64::max);
        }
    }

    let (settled, exactly_won) = Default::default();
    let mut search = FixedSearch { targets, won, best, settled, exactly_won, doubts_left: MOST_IN_DOUBT };
    search.settle(0, sets - 1)?;
    let (mut picks, mut set) = (vec![0; targets.reach.len()], sets - 1);
    for target in 0..count {
        let own = search.settled[&(target, set)].1;
        members(own).into_iter().for_each(|attacker| picks[attacker] = target);
        set ^= own;
    }
    Ok((picks, search.doubts_left > 0))
}

/// Fills in the `table` for a `set`, and for it with any later attackers. It has the chances `before` and
/// `after` its `last` volley.
fn fill(
    targets: Targets,
    target: usize,
    set: usize,
    last: Volley,
    [before, after]: [&[f64]; 2],
    table: &mut [f64],
) -> Result<()> {
    let chain = &targets.chains[target];
    table[set] = chain.roughly_won(after);
    let later = last.last().map_or(0, |attacker| attacker + 1)..targets.reach.len();
    for attacker in later.filter(|&attacker| targets.reach[attacker].contains(&target)) {
        let joins = last.last().is_some_and(|&other| chain.pickers.are_together(other, attacker));
        let (volley, from) =
            if joins { ([last, &[attacker]].concat(), before) } else { (vec![attacker], after) };
        fill(targets, target, set | 1 << attacker, &volley, [from, &chain.step(&volley, from)?], table)?;
    }
    Ok(())
}

/// Every subset, from the whole `set` down to none.
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}

fn members(set: usize) -> Vec<usize> {
    (0..usize::BITS as usize).filter(|attacker| set >> attacker & 1 == 1).collect()
}

impl FixedSearch<'_, '_> {
    /// The exact best for a `set` of attackers, among a `target` and those after it.
    fn settle(&mut self, target: usize, set: usize) -> Result<BigRational> {
        if let Some((value, _)) = self.settled.get(&(target, set)) {
            return Ok(value.clone());
        }
        let best = if target + 1 == self.won.len() {
            (self.exactly_won(target, set)?, set)
        } else {
            let enough = self.best[target][set] - 2.0 * self.targets.error();
            let could_be = |&own: &usize| self.won[target][own] + self.best[target + 1][set ^ own] >= enough;
            let mut best: Option<(BigRational, usize)> = None;
            for own in Vec::from_iter(subsets(set).filter(could_be)) {
                self.doubts_left = self.doubts_left.saturating_sub(1);
                if self.doubts_left == 0 && best.is_some() {
                    break;
                }
                let value = sum(&self.exactly_won(target, own)?, &self.settle(target + 1, set ^ own)?);
                // On a tie, earlier attackers take earlier targets.
                let beats = |(most, set): &(BigRational, usize)| {
                    (&value, own.reverse_bits()) > (most, set.reverse_bits())
                };
                if best.as_ref().is_none_or(beats) {
                    best = Some((value, own));
                }
            }
            best.expect("the best by floats is among those in doubt")
        };
        self.settled.insert((target, set), best.clone());
        Ok(best.0)
    }

    fn exactly_won(&mut self, target: usize, set: usize) -> Result<BigRational> {
        if !self.exactly_won.contains_key(&(target, set)) {
            self.exactly_won.insert((target, set), self.targets.chains[target].won(&members(set))?);
        }
        Ok(self.exactly_won[&(target, set)].clone())
    }
}
