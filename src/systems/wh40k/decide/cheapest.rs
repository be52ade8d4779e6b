//! The attackers with the fewest points that destroy a target often enough.
//!
//! Sets that differ only in which of some like attackers they hold do the same, so only the earliest is tried.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::bonuses::Bonuses;
use super::phase_plan::Effort;
use super::pickers::Pickers;
use super::target_chain::{Firing, TargetChain, Volley};
use super::worth::{Counted, Currency};
use crate::error::{Budget, Error, ErrorKind, Result};
use crate::systems::wh40k::{Edition, Matchup, Part, Side};

/// The most sets that are tried under one ceiling on their points.
const MOST_SETS: u64 = 1_000_000;

/// The sets of attackers that differ in what they cost or do.
struct Sets {
    costs: Vec<u64>,
    /// For each attacker, the last one before it that costs and does the same.
    twins: Vec<Option<usize>>,
    order_matters: bool,
}

struct SetSearch<'a, 'b> {
    chain: &'a TargetChain<'b>,
    sets: &'a Sets,
    wanted: &'a BigRational,
    best: Candidate,
}

struct Candidate {
    attackers: Vec<usize>,
    cost: u64,
    destroyed: BigRational,
}

/// The cheapest set, with its points. If all together fall short, it is all of them, and has no points.
pub(crate) fn cheapest(
    matchup: &Matchup,
    wanted: &BigRational,
    edition: Edition,
    budget: &Budget,
) -> Result<(Effort, Option<u64>)> {
    let all: Vec<_> = (0..matchup.attackers.len()).collect();
    let costs = matchup.attackers.iter().map(cost).collect::<Result<Vec<_>>>()?;
    let pickers = Pickers::whole(all.iter().copied());
    let firing = Firing { matchup, pickers: &pickers, bonuses: &Bonuses::default(), edition };
    let chain = TargetChain::new(firing, (Currency::Wounds, Counted::Kills), budget)?;
    let destroyed = chain.destroyed(&volleys(&all))?;
    if destroyed < *wanted {
        return Ok((Effort::new(&chain, &volleys(&all))?, None));
    }
    let sets = Sets::new(costs, &chain);
    let best = Candidate { attackers: all, cost: sets.costs.iter().sum(), destroyed };
    let mut search = SetSearch { chain: &chain, sets: &sets, wanted, best };
    // Sets are tried under a ceiling that grows, so that no time goes on dear ones.
    let mut ceiling = sets.costs.iter().copied().min().unwrap_or(0).max(1);
    loop {
        if sets.count(&mut Vec::new(), ceiling, MOST_SETS) > MOST_SETS {
            return Err(too_many_sets(ceiling));
        }
        search.extend(&mut Vec::new(), &chain.fresh(), ceiling)?;
        if search.best.cost <= ceiling {
            return Ok((Effort::new(&chain, &volleys(&search.best.attackers))?, Some(search.best.cost)));
        }
        ceiling += ceiling.div_ceil(4);
    }
}

fn volleys(attackers: &[usize]) -> Vec<Volley> {
    attackers.iter().copied().map(Volley::of).collect()
}

fn too_many_sets(ceiling: u64) -> Error {
    let message =
        format!("more than {MOST_SETS} different sets of these attackers cost {ceiling} points or fewer");
    Error::new(ErrorKind::Limit, message)
        .help("leave out those that do least, or write like ones side by side")
}

/// A unit that is hurt has cost as much as a whole one.
fn cost(side: &Side) -> Result<u64> {
    let points = |part: &Part| match part {
        Part::Unit(deployed) => Some(u64::from(deployed.unit.points?) * u64::from(deployed.count)),
        _ => None,
    };
    side.parts.iter().map(points).sum::<Option<_>>().ok_or_else(|| {
        Error::invalid(format!("`{side}` has no points, so it is not known what is cheapest"))
            .help("give each unit its cost, as in `unit Gun team (90 pts)`")
    })
}

impl Sets {
    fn new(costs: Vec<u64>, chain: &TargetChain) -> Self {
        let twin =
            |own: usize| (0..own).rfind(|&other| costs[other] == costs[own] && chain.are_alike(other, own));
        Self { twins: (0..costs.len()).map(twin).collect(), order_matters: chain.order_matters(), costs }
    }

    /// Whether a later `attacker` may be added to a `set`. It may not if its twin would do the same there.
    fn may_add(&self, set: &[usize], attacker: usize) -> bool {
        match self.twins[attacker] {
            None => true,
            Some(twin) if self.order_matters => set.last().is_some_and(|&last| twin <= last),
            Some(twin) => set.contains(&twin),
        }
    }

    fn after(&self, set: &[usize]) -> std::ops::Range<usize> {
        set.last().map_or(0, |last| last + 1)..self.costs.len()
    }

    /// How many sets grow from a `set` with these `points` still to spend. It stops once that is over the `most`.
    fn count(&self, set: &mut Vec<usize>, points: u64, most: u64) -> u64 {
        let mut count = 0;
        for attacker in self.after(set) {
            if self.costs[attacker] <= points && self.may_add(set, attacker) {
                set.push(attacker);
                count += 1 + self.count(set, points - self.costs[attacker], most - count);
                set.pop();
                if count > most {
                    break;
                }
            }
        }
        count
    }
}

impl SetSearch<'_, '_> {
    /// Tries the `set`, which leaves those `chances`, with each later attacker.
    fn extend(&mut self, set: &mut Vec<usize>, chances: &[f64], ceiling: u64) -> Result<()> {
        let so_far: u64 = set.iter().map(|&attacker| self.sets.costs[attacker]).sum();
        for attacker in self.sets.after(set) {
            let cost = so_far + self.sets.costs[attacker];
            if cost <= self.best.cost.min(ceiling) && self.sets.may_add(set, attacker) {
                let chances = self.chain.step(&Volley::of(attacker), chances)?;
                set.push(attacker);
                self.consider(set, cost, 1.0 - chances.iter().sum::<f64>())?;
                self.extend(set, &chances, ceiling)?;
                set.pop();
            }
        }
        Ok(())
    }

    fn consider(&mut self, set: &[usize], cost: u64, roughly: f64) -> Result<()> {
        let to_beat = if cost < self.best.cost { self.wanted } else { &self.best.destroyed };
        if roughly + 2.0 * self.chain.error() >= to_beat.to_f64().unwrap_or(0.0) {
            let destroyed = self.chain.destroyed(&volleys(set))?;
            if destroyed > *to_beat || (cost < self.best.cost && destroyed == *to_beat) {
                self.best = Candidate { attackers: set.to_vec(), cost, destroyed };
            }
        }
        Ok(())
    }
}
