//! Carries the distribution of the target's state through every batch of a plan.
//!
//! Only living states are kept: whatever weight is missing at the end has destroyed the target.

mod estimate;
mod impact;
mod queue;
mod tally;

use std::collections::BTreeMap;

use super::attack::{Attack, Batch};
use super::plan::{Activation, Plan};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Result};
pub(super) use estimate::tally_cost;
pub(super) use impact::{Meter, after_save};
use impact::{Motion, impact};
pub(super) use queue::Queue;
use tally::Count;
pub(super) use tally::{Spare, Tally};

/// What must be remembered beside the target's state while one unit attacks.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// Devastating Wounds yet to land, in order: a motion and its number of moves.
    held: Vec<(usize, i64)>,
    spare: Spare,
    /// As they were when the unit picked its target, or 0 if that does not matter.
    toughness: i64,
    fives: i64,
}

type Branches = Vec<(Branch, Poly)>;

/// An event, and the index of its motion.
struct Impact {
    event: Poly,
    motion: usize,
}

struct Impacts {
    ordinary: Impact,
    devastating: Option<Impact>,
    /// Whether Devastating Wounds must be counted apart, because their order matters.
    held: bool,
}

pub(super) struct Engine<'a> {
    plan: &'a Plan,
    queue: Queue<'a>,
    meter: Meter,
    motions: Vec<Motion>,
    /// By activation, batch, S > T, and aim.
    impacts: BTreeMap<(usize, usize, bool, i64), Impacts>,
}

impl Plan {
    pub(super) fn queue(&self) -> Queue<'_> {
        Queue::new(
            &self.target,
            self.all_batches().flat_map(|batch| batch.attack.all()).any(|(_, attack)| attack.precision),
        )
    }
}

impl<'a> Engine<'a> {
    /// The state after each batch, as though the attacks stopped there.
    pub fn run(plan: &'a Plan, meter: Meter, budget: &Budget) -> Result<Vec<Poly>> {
        let mut engine =
            Self { plan, queue: plan.queue(), meter, motions: Vec::new(), impacts: BTreeMap::new() };
        engine.check_size()?;
        (0..plan.activations.len()).for_each(|activation| engine.prepare(activation));
        engine.check_cost(budget)?;

        let mut after: Vec<Poly> = Vec::new();
        for (index, activation) in plan.activations.iter().enumerate() {
            let mut branches = engine.pick_target(activation, after.last().unwrap_or(&Poly::point(0)));
            for number in 0..activation.batches.len() {
                branches = engine.attack((index, number), branches);
                if !plan.edition.holds_devastating_wounds() {
                    branches = engine.release(branches);
                }
                let last = number + 1 == activation.batches.len();
                let landed =
                    engine.release(if last { std::mem::take(&mut branches) } else { branches.clone() });
                after.push(Poly::total(landed.into_iter().map(|branch| branch.1).collect()));
            }
        }
        Ok(after)
    }

    /// Every aim that an attack can have.
    fn aims(&self, attack: &Attack) -> Vec<i64> {
        let mut aims = vec![if attack.precision { self.queue.aim_at_characters() } else { 0 }];
        if attack.precision && self.plan.edition.looks_again_each_batch() {
            aims =
                (0..=self.queue.destroyed()).map(|state| self.queue.aim_at_next_character(state)).collect();
            aims.dedup();
        }
        aims
    }

    /// Works out the impacts of an activation, and which of its Devastating Wounds must be held.
    fn prepare(&mut self, activation: usize) {
        let plan = self.plan;
        let mut prepared = Vec::new();
        for (number, batch) in plan.activations[activation].batches.iter().enumerate() {
            for (stronger, attack) in batch.attack.all() {
                for aim in self.aims(attack) {
                    let precision = attack.precision.then_some(aim);
                    let ordinary = self.impact(&attack.saves, &attack.harms, precision);
                    let devastating = attack
                        .devastating
                        .as_ref()
                        .map(|harms| self.impact(&vec![7; harms.len()], harms, precision));
                    prepared.push((
                        (activation, number, stronger, aim),
                        Impacts { ordinary, devastating, held: false },
                    ));
                }
            }
        }
        // They may land at once if all that they would overtake has the same motion.
        for index in 0..prepared.len() {
            let ((_, number, ..), own) = &prepared[index];
            let Some(Impact { motion, .. }) = own.devastating else { continue };
            let overtakes_another =
                |((_, other, ..), impacts): &((usize, usize, bool, i64), Impacts)| match &impacts.devastating
                {
                    _ if other >= number => impacts.ordinary.motion != motion,
                    earlier => earlier.as_ref().is_some_and(|earlier| earlier.motion != motion),
                };
            let waits = plan.edition.holds_devastating_wounds() && prepared.iter().any(overtakes_another);
            prepared[index].1.held = waits || own.ordinary.motion != motion;
        }
        self.impacts.extend(prepared);
    }

    fn impact(&mut self, saves: &[i64], harms: &[super::steps::Harm], precision: Option<i64>) -> Impact {
        let (event, shape) =
            impact(&self.queue, saves, harms, precision, self.plan.edition.sorts_saves(), self.meter);
        let motion = self.motions.iter().position(|motion| motion.shape == shape).unwrap_or_else(|| {
            self.motions.push(Motion::new(shape, &self.queue, self.meter));
            self.motions.len() - 1
        });
        Impact { event, motion }
    }

    fn pick_target(&self, activation: &Activation, state: &Poly) -> Branches {
        let counts_models = activation.batches.iter().any(Batch::counts_models);
        state.split(|state| {
            let toughness =
                if self.plan.edition.looks_again_each_batch() { 0 } else { self.queue.toughness(state) };
            let fives =
                if counts_models { (self.plan.target.models() - self.queue.slain(state)) / 5 } else { 0 };
            (Branch { held: Vec::new(), spare: Spare::BOTH, toughness, fives }, state)
        })
    }

    fn attack(&self, (activation, number): (usize, usize), branches: Branches) -> Branches {
        let batches = &self.plan.activations[activation].batches;
        let batch = &batches[number];
        let precision = batch.attack.all().any(|(_, attack)| attack.precision);
        let wanted = spare_wanted_by(&batches[number + 1..]);
        let mut volleys = BTreeMap::new();
        let mut next = Vec::new();
        for (branch, state) in branches {
            let sightings = if self.plan.edition.looks_again_each_batch() {
                let aim = |state| if precision { self.queue.aim_at_next_character(state) } else { 0 };
                state.split(|state| ((self.queue.toughness(state), aim(state)), state))
            } else {
                vec![((branch.toughness, self.queue.aim_at_characters()), state)]
            };
            for ((toughness, aim), state) in sightings {
                let volley = volleys
                    .entry((toughness, aim, branch.fives, branch.spare))
                    .or_insert_with(|| self.volley((activation, number), toughness, aim, &branch));
                for (impacts, counts) in &*volley {
                    let moves: Vec<_> = counts.iter().map(|count| &count.moves).collect();
                    let reached = self.motions[impacts.ordinary.motion].apply(&self.queue, &moves, &state);
                    for (count, state) in counts.iter().zip(reached).filter(|(_, state)| !state.is_zero()) {
                        // A re-roll that no later batch can use would only keep branches apart.
                        let spare = Spare {
                            hit: count.spare.hit && wanted.hit,
                            wound: count.spare.wound && wanted.wound,
                        };
                        next.push((Branch { spare, ..branch.clone() }.holding(impacts, count.held), state));
                    }
                }
            }
        }
        Poly::total_by_key(next)
    }

    /// How a batch's dice can fall, for each Strength that it can have.
    fn volley(
        &self,
        (activation, number): (usize, usize),
        toughness: i64,
        aim: i64,
        branch: &Branch,
    ) -> Vec<(&Impacts, Vec<Count>)> {
        let batch = &self.plan.activations[activation].batches[number];
        let volley = |footing: super::attack::Footing| {
            let attack = batch.attack.get(footing.stronger);
            let own_profile = footing.stronger && batch.attack.all().count() > 1;
            let impacts =
                &self.impacts[&(activation, number, own_profile, if attack.precision { aim } else { 0 })];
            let critical = impacts.devastating.as_ref().unwrap_or(&impacts.ordinary);
            let tally = Tally {
                attacks: batch.attacks(footing.stronger, branch.fives),
                hit: attack.hit.as_ref(),
                wound: footing.wound,
                ordinary: &impacts.ordinary.event,
                critical: &critical.event,
                most_moves: self.motions[impacts.ordinary.motion].most_moves,
                most_held: impacts.held.then(|| self.motions[critical.motion].most_moves),
            };
            let mut counts = tally.counts(branch.spare);
            if let Some(chance) = &footing.chance {
                counts.iter_mut().for_each(|count| count.moves = count.moves.times(chance, UNCAPPED));
            }
            (impacts, counts)
        };
        batch.footings(toughness).into_iter().map(volley).collect()
    }

    /// Lands all held Devastating Wounds. Longer lists go first, so that branches merge as soon as they can.
    fn release(&self, mut branches: Branches) -> Branches {
        while let Some(longest @ 1..) = branches.iter().map(|(branch, _)| branch.held.len()).max() {
            let mut due: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (mut branch, state) in branches.extract_if(.., |(branch, _)| branch.held.len() == longest) {
                let (motion, moves) = branch.held.remove(0);
                due.entry((branch, motion)).or_default().push((moves, state));
            }
            branches.extend(due.into_iter().map(|((branch, motion), starts)| {
                (branch, self.motions[motion].apply_each(&self.queue, &starts))
            }));
            branches = Poly::total_by_key(branches);
        }
        branches
    }
}

impl Branch {
    /// Neighbouring counts of one motion are one count.
    fn holding(mut self, impacts: &Impacts, moves: i64) -> Self {
        if let Some(Impact { motion, .. }) = impacts.devastating.as_ref().filter(|_| moves > 0) {
            match self.held.last_mut() {
                Some((last, count)) if last == motion => *count += moves,
                _ => self.held.push((*motion, moves)),
            }
        }
        self
    }
}

fn spare_wanted_by(batches: &[Batch]) -> Spare {
    let mut attacks = batches.iter().flat_map(|batch| batch.attack.all()).map(|(_, attack)| attack);
    Spare {
        hit: attacks
            .clone()
            .any(|attack| attack.hit.as_ref().is_some_and(|hit| hit.check.rerolls.one_for_unit)),
        wound: attacks.any(|attack| attack.wound.is_some_and(|wound| wound.rerolls.one_for_unit)),
    }
}
