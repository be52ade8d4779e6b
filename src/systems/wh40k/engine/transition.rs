//! Making a random number of moves from a state of the target.

use std::cell::OnceCell;

use super::layers::{Edge, Layers};
use super::matrix::{LayerPart, Space};
use super::queue::{Order, Queue};
use super::wound::Move;
use super::{Engine, Measure};
use crate::dist::{Iterates, Poly, Step, UNCAPPED, fill_bins, times_within, total_by_key};
use crate::error::{Budget, Cost, Reservation, Result, within};
use crate::systems::wh40k::steps::SingleUses;

/// For models with more wounds than this, a matrix is cheaper than killing them one at a time.
const MOST_WOUNDS_WITHOUT_MATRIX: u32 = 8;

/// A move, with its matrices once they are needed.
pub(super) struct Transition<'a> {
    pub of: Move,
    /// More moves than this leave no state that is kept.
    pub most_moves: i64,
    /// The last state that is kept.
    last: i64,
    space: Space<'a>,
    budget: &'a Budget<'a>,
    matrices: OnceCell<(Vec<Step>, Reservation<'a>)>,
    /// The matrix of a move that adds one to the state.
    shift: OnceCell<Step>,
}

impl<'a> Transition<'a> {
    /// An endless count stays at or under the `ceiling`.
    pub fn new(of: Move, engine: Engine<'a>, ceiling: i64) -> Self {
        let Engine { queue, measure, budget, .. } = engine;
        let (last, states) = match measure {
            Measure::Mean(_) => (1, 2),
            _ if queue.order == Order::Endless => (UNCAPPED, ceiling + 1),
            Measure::Dealt => (UNCAPPED, queue.destroyed() + 2),
            _ => (queue.destroyed() - 1, queue.destroyed()),
        };
        let most_moves = match &of {
            Move::Damage { runs, .. } if measure == Measure::Losses => {
                moves_to_destroy(&queue, runs).map_or(UNCAPPED, |moves| moves - 1)
            }
            Move::Layered(_) => UNCAPPED,
            _ => last,
        };
        Self {
            of,
            most_moves,
            last,
            space: Space { queue, measure, states },
            budget,
            matrices: OnceCell::new(),
            shift: OnceCell::new(),
        }
    }

    /// Order matters if it decides which save dice are rolled together, or which wound comes to a single use first.
    pub fn can_be_made_in_any_order(&self) -> bool {
        match &self.of {
            Move::Point | Move::Lifted => true,
            Move::Damage { runs, .. } => runs.len() == 1,
            Move::Layered(_) => false,
        }
    }

    /// The abilities that it may use up.
    pub fn single_uses(&self) -> SingleUses {
        if let Move::Layered(layers) = &self.of { layers.uses() } else { SingleUses::default() }
    }

    pub fn states(&self) -> usize {
        self.space.states as usize
    }

    /// Its one matrix. Only an edition that rolls saves together has several.
    pub fn as_step(&self) -> Result<&Step> {
        Ok(self.matrices()?.first().unwrap_or_else(|| self.shift.get_or_init(|| Step::shift(self.states()))))
    }

    /// The same move as a `step` on other states, of which the first few are `kept`.
    pub fn on_other_states(&self, step: Step, kept: usize) -> Result<Self> {
        let memory = self.budget.hold(Cost::storage(step.moves() as f64 / 2.0, 0.0))?;
        Ok(Self {
            of: Move::Lifted,
            space: Space { states: step.states() as i64, ..self.space },
            last: kept as i64 - 1,
            matrices: OnceCell::from((vec![step], memory)),
            shift: OnceCell::new(),
            ..*self
        })
    }

    /// There is a matrix for each run of save dice, and none if a move is a point.
    fn matrices(&self) -> Result<&[Step]> {
        if let Some((matrices, _)) = self.matrices.get() {
            return Ok(matrices);
        }
        let (runs, layers, aim): (Vec<Vec<LayerPart>>, _, _) = match &self.of {
            Move::Point | Move::Lifted => return Ok(&[]),
            Move::Damage { runs, aim } => {
                (runs.iter().map(|tables| vec![(0, 0, &tables[..])]).collect(), 1, aim)
            }
            Move::Layered(Layers { spent, runs, aim }) => {
                (runs.iter().map(|edges| edges.iter().map(Edge::part).collect()).collect(), spent.len(), aim)
            }
        };
        within("outcomes", self.space.states as u64 - 1, self.budget.limits.outcomes.saturating_add(1))?;
        let (mut matrices, mut memory) = (Vec::new(), self.budget.hold(Cost::default())?);
        for parts in runs {
            let cost = self.space.cost(&parts);
            self.budget.spend(cost)?;
            memory.add(cost)?;
            matrices.push(self.space.matrix(&parts, layers, *aim));
        }
        Ok(&self.matrices.get_or_init(|| (matrices, memory)).0)
    }

    /// Gives `reached` the index of each random count of moves, and what is spent and where it leads from `start`.
    pub fn apply(
        &self,
        counts: &[&Poly],
        spent: SingleUses,
        start: &Poly,
        mut reached: impl FnMut(usize, SingleUses, Poly) -> Result<()>,
    ) -> Result<()> {
        let Move::Layered(layers) = &self.of else {
            return self.make(counts, start, |index, state| reached(index, spent, state));
        };
        self.make(counts, &layers.enter(spent, start, self.space.states), |index, state| {
            let mut ends = layers.leave(spent, &state, self.space.states).into_iter();
            ends.try_for_each(|(spent, state)| reached(index, spent, state))
        })
    }

    fn make(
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
                reached(index, times_within(start, count, self.last, self.budget)?)
            }),
            ([matrix], [count]) => reached(0, matrix.repeat(count, start, self.budget)?),
            (matrices, _) => {
                let most = counts.iter().map(|count| count.highest()).max().unwrap_or(0);
                let mut iterates = Iterates::new(matrices, start, most, self.budget)?;
                if !matches!(self.of, Move::Layered(_)) {
                    iterates.keep(self.last.saturating_add(1) as usize);
                }
                each.try_for_each(|(index, count)| reached(index, iterates.after(count, self.budget)?))
            }
        }
    }

    /// The commonest case needs no matrix.
    fn on_fresh_like_models(&self, count: &Poly, start: &Poly) -> Result<Option<Poly>> {
        if let (Move::Damage { runs, .. }, [group]) = (&self.of, &self.space.queue.target.groups[..])
            && let ([tables], Some(wounds @ ..=MOST_WOUNDS_WITHOUT_MATRIX)) = (&runs[..], group.model.wounds)
            && start.certainty() == Some(0)
            && self.space.measure == Measure::Losses
            && tables[0].lowest() > 0
        {
            let (states, counts) = (self.space.queue.destroyed() as f64, count.highest() as f64 + 1.0);
            let work = Cost::products(states * counts, count.bits(), 0.0);
            self.budget.spend(work + Cost::storage(states + 2.0 * counts, count.bits()))?;
            return Ok(Some(fill_bins(&tables[0], count, group.model.count as usize, wounds as usize)));
        }
        Ok(None)
    }

    /// Where several branches lead, each after its own number of moves.
    pub fn apply_each(&self, branches: &[(i64, Poly)], spent: SingleUses) -> Result<Vec<(SingleUses, Poly)>> {
        if let ([matrix], Move::Damage { .. } | Move::Lifted) = (self.matrices()?, &self.of) {
            return Ok(vec![(spent, matrix.repeat_each(branches, self.budget)?)]);
        }
        let mut ends = Vec::new();
        for (moves, start) in branches {
            self.apply(&[&Poly::point(*moves)], spent, start, |_, spent, state| {
                ends.push((spent, state));
                Ok(())
            })?;
        }
        Ok(total_by_key(ends))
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
