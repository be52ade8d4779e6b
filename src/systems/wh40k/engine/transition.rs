//! Making a random number of moves from a state of the target.

use std::cell::OnceCell;

use super::queue::{Order, Queue};
use super::wound::Move;
use super::{Measure, matrix};
use crate::dist::{Iterates, Poly, Step, UNCAPPED};
use crate::error::{Budget, Cost, Held, Result};

/// For models with more wounds than this, a matrix is cheaper than killing them one at a time.
const MOST_WOUNDS_WITHOUT_MATRIX: u32 = 8;

/// A move, with its matrices once they are needed.
pub(super) struct Transition<'a> {
    pub of: Move,
    /// More moves than this leave no state that is kept.
    pub most_moves: i64,
    /// The last state that is kept.
    last: i64,
    queue: Queue<'a>,
    measure: Measure,
    budget: &'a Budget<'a>,
    matrices: OnceCell<(Vec<Step>, Held<'a>)>,
}

impl<'a> Transition<'a> {
    pub fn new(of: Move, queue: Queue<'a>, measure: Measure, budget: &'a Budget) -> Self {
        let last = match measure {
            Measure::Mean(_) => 1,
            Measure::Losses if queue.order != Order::Endless => queue.destroyed() - 1,
            _ => UNCAPPED,
        };
        let most_moves = match &of {
            Move::Damage { runs, .. } if measure == Measure::Losses => {
                moves_to_destroy(&queue, runs).map_or(UNCAPPED, |moves| moves - 1)
            }
            _ => last,
        };
        Self { of, most_moves, last, queue, measure, budget, matrices: OnceCell::new() }
    }

    /// Not if it matters which save dice are rolled together.
    pub fn can_be_made_in_any_order(&self) -> bool {
        !matches!(&self.of, Move::Damage { runs, .. } if runs.len() > 1)
    }

    /// One for each run of save dice, and none if a move is a point.
    fn matrices(&self) -> Result<&[Step]> {
        let Move::Damage { runs, aim } = &self.of else { return Ok(&[]) };
        if let Some((matrices, _)) = self.matrices.get() {
            return Ok(matrices);
        }
        let (mut matrices, mut memory) = (Vec::new(), self.budget.hold(Cost::default())?);
        for tables in runs {
            let cost = matrix::cost(&self.queue, tables);
            self.budget.spend(cost)?;
            memory.add(cost)?;
            matrices.push(matrix::matrix(&self.queue, tables, *aim, self.measure));
        }
        Ok(&self.matrices.get_or_init(|| (matrices, memory)).0)
    }

    /// Gives `reached` the index of each random count of moves, and where it leads from `start`.
    pub fn apply(
        &self,
        counts: &[&Poly],
        start: &Poly,
        mut reached: impl FnMut(usize, Poly) -> Result<()>,
    ) -> Result<()> {
        if let [count] = counts
            && let Some(state) = self.on_fresh_like_models(count, start)?
        {
            return reached(0, state);
        }
        let mut each = counts.iter().enumerate();
        match (self.matrices()?, counts) {
            ([], _) => each.try_for_each(|(index, count)| {
                reached(index, start.times_within(count, self.last, self.budget)?)
            }),
            ([matrix], [count]) => reached(0, matrix.repeat(count, start, self.budget)?),
            (matrices, _) => {
                let most = counts.iter().map(|count| count.highest()).max().unwrap_or(0);
                let iterates = Iterates::new(matrices, start, most, self.budget)?;
                each.try_for_each(|(index, count)| reached(index, iterates.after(count, self.budget)?))
            }
        }
    }

    /// The commonest case needs no matrix.
    fn on_fresh_like_models(&self, count: &Poly, start: &Poly) -> Result<Option<Poly>> {
        if let (Move::Damage { runs, .. }, [group]) = (&self.of, &self.queue.target.groups[..])
            && let ([tables], Some(wounds @ ..=MOST_WOUNDS_WITHOUT_MATRIX)) = (&runs[..], group.model.wounds)
            && start.certainty() == Some(0)
            && self.measure == Measure::Losses
            && tables[0].lowest() > 0
        {
            let (states, counts) = (self.queue.destroyed() as f64, count.highest() as f64 + 1.0);
            let work = Cost::products(states * counts, count.bits(), 0.0);
            self.budget.spend(work + Cost::storage(states + 2.0 * counts, count.bits()))?;
            return Ok(Some(tables[0].fill_bins(count, group.model.count as usize, wounds as usize)));
        }
        Ok(None)
    }

    /// The total of several branches, each after its own number of moves.
    pub fn apply_each(&self, branches: &[(i64, Poly)]) -> Result<Poly> {
        if let [matrix] = self.matrices()? {
            return matrix.repeat_each(branches, self.budget);
        }
        let mut states = Vec::new();
        for (moves, start) in branches {
            self.apply(&[&Poly::point(*moves)], start, |_, state| {
                states.push(state);
                Ok(())
            })?;
        }
        Ok(Poly::total(states))
    }
}

/// The moves that are sure to destroy the target, unless one can do no damage.
fn moves_to_destroy(queue: &Queue, runs: &[Vec<Poly>]) -> Option<i64> {
    let mut moves = 0;
    for (index, group) in queue.target.groups.iter().enumerate() {
        let least = runs.iter().map(|tables| tables[index].lowest()).min().filter(|&least| least > 0)?;
        moves += i64::from(group.model.count) * i64::from(group.model.wounds?.div_ceil(least as u32));
    }
    Some(moves)
}
