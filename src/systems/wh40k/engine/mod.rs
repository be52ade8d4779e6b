//! Carries the distribution of the target's state through attacking units.
//!
//! A distribution is a polynomial whose exponents are the states of a [`Queue`]. Each kind of `wound`
//! makes some number of moves, a batch's `tally` counts those, and a `transition` makes them.

mod branch;
mod counters;
mod matrix;
mod measure;
mod queue;
mod schedule;
mod tally;
mod transition;
mod volley;
mod wound;

use super::Edition;
use super::activation::Activation;
use crate::dist::Poly;
use crate::error::{Budget, Cost, Result, within};
pub(super) use measure::Measure;
pub(super) use queue::{Order, Queue};
use volley::Volley;

#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    pub edition: Edition,
    pub queue: Queue<'a>,
    pub measure: Measure,
    pub budget: &'a Budget<'a>,
}

/// What an activation did to the states in which it found the same casualties.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    /// Which of its sets of batches it used.
    pub variant: usize,
    /// Before its first batch, and after each, as though the attacks stopped there.
    pub states: Vec<Poly>,
}

impl<'a> Engine<'a> {
    /// One unit attacks a target that is in any distribution of states.
    pub fn activate(self, activation: &'a Activation, state: &Poly) -> Result<(Poly, Vec<Trace>)> {
        if self.queue.order != Order::Endless {
            within("outcomes", self.queue.destroyed() as u64, self.budget.limits.outcomes)?;
        }
        let (mut ends, mut traces) = (Vec::new(), Vec::new());
        for (casualties, start) in state.split(|state| (self.queue.casualties(state), state)) {
            let (variant, batches) = activation.after(&casualties);
            let mut states = Volley::new(self, batches)?.fire(&start)?;
            states.insert(0, start);
            ends.extend(states.last().cloned());
            traces.push(Trace { variant, states });
        }
        Ok((Poly::total(ends), traces))
    }

    /// Units attack a fresh target in turn. It gives the final state, and the traces of each.
    pub fn run(self, activations: &'a [Activation]) -> Result<(Poly, Vec<Vec<Trace>>)> {
        let (mut state, mut all) = (Poly::point(0), Vec::new());
        let mut memory = self.budget.hold(Cost::default())?;
        for activation in activations {
            let (next, traces) = self.activate(activation, &state)?;
            traces.iter().flat_map(|trace| &trace.states).try_for_each(|state| memory.add(state.size()))?;
            if self.queue.order == Order::Endless {
                within("outcomes", next.len() as u64, self.budget.limits.outcomes)?;
            }
            state = next;
            all.push(traces);
        }
        Ok((state, all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Limits;
    use crate::systems::wh40k::Matchup;
    use crate::systems::wh40k::plan::Plan;

    #[test]
    fn a_hurt_target_is_the_same_as_one_written_with_fewer_wounds() {
        let against = |target| format!("D6 @ BS3+ S5 D=D3 [Blast] vs {target}").parse::<Matchup>().unwrap();
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let plan = Plan::new(&against("6x T4 Sv4+ W3"), Edition::Eleventh, &budget, 1).unwrap();
        let engine = plan.engine(Measure::Losses, &budget);
        let (living, _) = engine.activate(&plan.activations[0], &Poly::point(7)).unwrap();
        let written = against("T4 Sv4+ W2 and 3x T4 Sv4+ W3").resolve(Edition::Eleventh).unwrap();
        assert_eq!(living.completed_at(18).map(|lost| lost - 7), written.damage().0);
    }
}
