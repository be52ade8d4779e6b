//! Carries the distribution of the target's state through attacking units.
//!
//! A distribution is a polynomial whose exponents are the states of a [`Queue`]. Each kind of `wound`
//! makes some number of moves, a batch's `tally` counts those, and a `transition` makes them.

mod batch_dice;
mod branch;
mod counters;
mod held_wounds;
mod layers;
mod matrix;
mod measure;
mod queue;
mod schedule;
mod tally;
mod target_states;
mod transition;
mod unit_attacks;
mod wound;

use std::collections::BTreeMap;

use super::setup::activation::Activation;
use super::setup::attack::Attack;
use super::setup::wound::Wound;
use super::steps::{Harm, WoundKind};
use super::{Edition, Stage, Target};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Cost, Result, within};
pub(super) use measure::Measure;
pub(super) use queue::{Order, Queue};
pub(super) use target_states::TargetStates;
use unit_attacks::UnitAttacks;

#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    pub edition: Edition,
    pub queue: Queue<'a>,
    pub measure: Measure,
    pub budget: &'a Budget<'a>,
}

/// What an activation did to the states in which it rolled the same batches.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    /// Which of its sets of batches it used.
    pub variant: usize,
    /// The target before its first batch, and after each, as though the attacks stopped there.
    pub states: Vec<Poly>,
}

impl<'a> Engine<'a> {
    /// One unit attacks a target that is in any distribution of states.
    pub fn activate(
        self,
        activation: &'a Activation,
        before: &TargetStates,
    ) -> Result<(TargetStates, Vec<Trace>)> {
        if self.queue.order != Order::Endless {
            within("outcomes", self.queue.destroyed() as u64, self.budget.limits.outcomes)?;
        }
        let mut starts: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (spent, state) in before.parts() {
            let variant_in = |state| activation.variant_after(&self.queue.casualties(state));
            for (variant, part) in state.split(|state| (variant_in(state), state)) {
                starts.entry(variant).or_default().push((*spent, part));
            }
        }
        let (mut ends, mut traces) = (Vec::new(), Vec::new());
        for (variant, start) in starts {
            let (batches, start) = (activation.batches(variant), TargetStates::new(start));
            let if_it_fails = activation.reaches.map(|reaches| (reaches, start.clone()));
            let (mut end, mut states) = UnitAttacks::new(self, batches, &start)?.fire(start)?;
            states.push(end.clone().total());
            if let Some((reaches, start)) = if_it_fails {
                let (unhurt, nothing) = (start.clone().total(), Poly::zero());
                states.iter_mut().for_each(|state| *state = reaches.blend(state, &unhurt));
                let made = end.parts().iter().map(|(spent, state)| (*spent, reaches.blend(state, &nothing)));
                let failed =
                    start.parts().iter().map(|(spent, state)| (*spent, reaches.blend(&nothing, state)));
                end = TargetStates::new(made.chain(failed).filter(|(_, state)| !state.is_zero()));
            }
            ends.extend(end.into_parts());
            traces.push(Trace { variant, states });
        }
        Ok((TargetStates::new(ends), traces))
    }

    /// Units attack a fresh target in turn. It gives the final state, and the traces of each.
    pub fn run(self, activations: &'a [Activation]) -> Result<(Poly, Vec<Vec<Trace>>)> {
        let (mut before, mut all) = (TargetStates::at(0), Vec::new());
        let mut memory = self.budget.hold(Cost::default())?;
        for activation in activations {
            let (next, traces) = self.activate(activation, &before)?;
            for state in traces.iter().flat_map(|trace| &trace.states) {
                memory.add(state.size())?;
                if self.queue.order == Order::Endless {
                    within("outcomes", state.len() as u64, self.budget.limits.outcomes)?;
                }
            }
            before = next;
            all.push(traces);
        }
        Ok((before.total(), all))
    }

    /// What one of the `harm`s of a wound that gets through to a `group` adds to what is measured.
    fn felt(self, wound: &Wound, harm: &Harm, group: usize) -> Result<Poly> {
        match (self.measure, self.queue.target.groups[group].model.wounds) {
            (Measure::Losses, Some(wounds)) => harm.felt(wounds.into(), self.budget),
            _ if self.measure.reaches(Stage::Damage) => harm.felt(UNCAPPED, self.budget),
            _ => Ok(Poly::point((wound.kind != WoundKind::Extra).into())),
        }
    }
}

/// The states that these `activations` can leave the `target` in.
pub(super) fn queue_for<'a>(target: &'a Target, activations: &[Activation]) -> Queue<'a> {
    let mut attacks =
        activations.iter().flat_map(Activation::all_batches).flat_map(|batch| batch.attack.all());
    Queue::new(target, if attacks.any(Attack::has_precision) { Order::Paired } else { Order::Listed })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Limits;
    use crate::systems::wh40k::Matchup;
    use crate::systems::wh40k::setup::matchup::Setup;

    #[test]
    fn a_hurt_target_is_the_same_as_one_written_with_fewer_wounds() {
        let against = |target| format!("D6 @ BS3+ S5 D=D3 [Blast] vs {target}").parse::<Matchup>().unwrap();
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let setup = Setup::new(&against("6x T4 Sv4+ W3"), Edition::Eleventh, &budget, 1).unwrap();
        let engine = setup.engine(Measure::Losses, &budget);
        let (living, _) = engine.activate(&setup.activations[0], &TargetStates::at(7)).unwrap();
        let written = against("T4 Sv4+ W2 and 3x T4 Sv4+ W3").resolve(Edition::Eleventh).unwrap();
        assert_eq!(living.total().completed_at(18).map(|lost| lost - 7), written.damage().0);
    }
}
