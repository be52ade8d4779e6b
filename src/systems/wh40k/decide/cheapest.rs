//! The attackers with the fewest points that destroy a target often enough.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::course::Course;
use super::phase_plan::Effort;
use super::pickers::Pickers;
use super::worth::{Counted, Currency};
use crate::error::{Budget, Error, Result};
use crate::systems::wh40k::{Edition, Matchup, Part, Side};

struct Search<'a, 'b> {
    course: &'a Course<'b>,
    costs: Vec<u64>,
    wanted: &'a BigRational,
    best: Candidate,
}

struct Candidate {
    attackers: Vec<usize>,
    cost: u64,
    destroyed: BigRational,
}

/// That set, with its points. If all together fall short, it is all of them, and has no points.
pub(crate) fn cheapest(
    matchup: &Matchup,
    wanted: &BigRational,
    edition: Edition,
    budget: &Budget,
) -> Result<(Effort, Option<u64>)> {
    let all: Vec<_> = (0..matchup.attackers.len()).collect();
    let costs = matchup.attackers.iter().map(cost).collect::<Result<Vec<_>>>()?;
    let pickers = Pickers::whole(all.iter().copied());
    let course = Course::new(matchup, &pickers, (Currency::Wounds, Counted::Kills), edition, budget)?;
    let destroyed = course.destroyed(&all)?;
    if destroyed < *wanted {
        return Ok((Effort::new(&course, all)?, None));
    }
    let best = Candidate { attackers: all, cost: costs.iter().sum(), destroyed };
    let mut search = Search { course: &course, costs, wanted, best };
    // Sets are tried under a ceiling that grows, so that no time goes on dear ones.
    let mut ceiling = search.costs.iter().copied().min().unwrap_or(0).max(1);
    loop {
        search.extend(&mut Vec::new(), &course.fresh(), ceiling)?;
        if search.best.cost <= ceiling {
            return Ok((Effort::new(&course, search.best.attackers)?, Some(search.best.cost)));
        }
        ceiling += ceiling.div_ceil(4);
    }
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

impl Search<'_, '_> {
    /// Tries the `set`, which leaves those `chances`, with each later attacker.
    fn extend(&mut self, set: &mut Vec<usize>, chances: &[f64], ceiling: u64) -> Result<()> {
        let so_far: u64 = set.iter().map(|&attacker| self.costs[attacker]).sum();
        for attacker in set.last().map_or(0, |last| last + 1)..self.costs.len() {
            let cost = so_far + self.costs[attacker];
            if cost <= self.best.cost.min(ceiling) {
                let chances = self.course.step(&[attacker], chances)?;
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
        if roughly + 2.0 * self.course.error() >= to_beat.to_f64().unwrap_or(0.0) {
            let destroyed = self.course.destroyed(set)?;
            if destroyed > *to_beat || (cost < self.best.cost && destroyed == *to_beat) {
                self.best = Candidate { attackers: set.to_vec(), cost, destroyed };
            }
        }
        Ok(())
    }
}
