//! Held wounds of several kinds, landed without remembering how many there are of each.
//!
//! In 10th edition, each kind of Devastating Wound multiplies a unit's branches by its count. Where that
//! would come to more than the entries of a [`Relay`], the rest of its attacks are made on those.

use std::collections::BTreeMap;

use super::batch_dice::BatchDice;
use super::branch::{Branch, Branches, release};
use super::queue::{Order, Queue};
use super::schedule::Schedule;
use super::transition::Transition;
use crate::dist::{Leg, Poly, Relay, Step};
use crate::error::{Budget, Result};
use crate::systems::wh40k::setup::batch::Batch;

/// Fewer terms than this for each state are not worth the work of finding a relay's size.
const FEWEST_TERMS_A_STATE: f64 = 12.0;

/// Each batch adds two legs to the relay: the wounds that land at once, and those that land at its end.
const LEGS: usize = 2;

/// The counters of one batch, in all its schedules: each one's transition, and the most moves on it.
#[derive(Default)]
pub(super) struct Counts {
    pub at_once: Vec<(usize, i64)>,
    pub due: Vec<(usize, i64)>,
    pub held: Vec<(usize, i64)>,
}

impl Counts {
    /// What it adds to the first run of a relay.
    fn legs(&self) -> [&[(usize, i64)]; LEGS] {
        [&self.at_once, &self.due]
    }

    /// The counts of each batch before the held wounds land. There are none if no wound is held, or no model can die.
    pub fn all(
        batches: &[Batch],
        schedules: &[Schedule],
        transitions: &[Transition],
        queue: Queue,
    ) -> Vec<Self> {
        let holds = |schedule: &Schedule| schedule.counters.iter().any(|counter| counter.is_held);
        // A relay rolls each batch's number of attacks with no regard to the others'.
        let rerolls = || batches.iter().flat_map(Batch::forms).any(|batch| !batch.single_uses().is_empty());
        if queue.order == Order::Endless || !schedules.iter().any(holds) || rerolls() {
            return Vec::new();
        }
        let before_landing = batches.iter().take_while(|batch| !batch.lines[0].comes_after_all);
        let mut all: Vec<_> = before_landing.map(|_| Self::default()).collect();
        for schedule in schedules {
            let (batch, Some(counts)) = (&batches[schedule.batch], all.get_mut(schedule.batch)) else {
                break;
            };
            let attack = batch.attack.all().nth(schedule.variant).expect("it was made from that");
            let bounds = schedule.bounds(attack, batch.most_attacks(queue.target.models() / 5), transitions);
            for (index, (counter, bounds)) in schedule.counters.iter().zip(bounds).enumerate() {
                let list = match (index, counter.is_held) {
                    (0, _) => &mut counts.at_once,
                    (_, false) => &mut counts.due,
                    (_, true) => &mut counts.held,
                };
                list.push((counter.transition, bounds.most));
            }
        }
        all
    }
}

pub(super) struct HeldWounds<'v, 'a> {
    relay: Relay<'a>,
    /// The counts of each batch that is rolled on the relay.
    counts: &'v [Counts],
    transitions: &'v [Transition<'a>],
    /// The transition of the wounds that are held first.
    first_held: usize,
    budget: &'a Budget<'a>,
}

/// The ways that the held wounds of some batches can fall. Neighbouring counts of one kind are one.
fn ways(batches: &[Counts]) -> f64 {
    let held: Vec<_> = batches.iter().flat_map(|batch| &batch.held).collect();
    let runs = held.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| 1.0 + run.iter().map(|count| count.1 as f64).sum::<f64>()).product()
}

/// The `branches`, in groups that have the same `key`.
fn alike<'b>(
    branches: &'b Branches,
    key: fn(&Branch) -> Branch,
) -> impl Iterator<Item = Vec<&'b (Branch, Poly)>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    branches.all.iter().for_each(|each| groups.entry(key(&each.0)).or_default().push(each));
    groups.into_values()
}

impl<'v, 'a> HeldWounds<'v, 'a> {
    /// A relay for the batches from `next` on, if that is less work than their branches would be.
    pub fn if_it_pays(
        batches: &'v [Counts],
        next: usize,
        branches: &Branches,
        transitions: &'v [Transition<'a>],
        budget: &'a Budget,
    ) -> Result<Option<Self>> {
        let growth = ways(batches) / ways(&batches[..next]);
        let terms = branches.all.iter().map(|(_, state)| state.len() as f64).sum::<f64>() * growth;
        // A wound that can use up an ability must land in its turn, since that changes what the rest do.
        let has_single_uses = transitions.iter().any(|transition| !transition.single_uses().is_empty());
        if growth < 2.0 || has_single_uses || terms < FEWEST_TERMS_A_STATE * transitions[0].states() as f64 {
            return Ok(None);
        }
        let leg = |counts: &[(usize, i64)]| -> Result<Leg> {
            counts.iter().map(|&(transition, most)| Ok((transitions[transition].as_step()?, most))).collect()
        };
        let legs = batches[next..].iter().flat_map(|batch| batch.legs().map(leg));
        let kinds: Vec<_> = batches.iter().flat_map(|batch| &batch.held).map(|count| count.0).collect();
        let held = kinds.iter().map(|&kind| transitions[kind].as_step());
        let starts =
            branches.all.iter().flat_map(|(_, state)| state.exponents()).map(|&state| state as usize);
        let (legs, held) = (legs.collect::<Result<Vec<_>>>()?, held.collect::<Result<Vec<_>>>()?);
        let relay = Relay::new(&legs, &held, &starts.collect::<Vec<_>>(), budget)?;
        let pays = (relay.entries(0) as f64) < terms;
        Ok(pays.then_some(Self {
            relay,
            counts: &batches[next..],
            transitions,
            first_held: kinds[0],
            budget,
        }))
    }

    /// Moves the `branches` onto the relay, and lands the wounds that they hold.
    pub fn enter(&self, branches: Branches<'a>) -> Result<Branches<'a>> {
        let wanted = branches.all.iter().flat_map(|(branch, _)| &branch.held).map(|count| count.0);
        let wanted = wanted.chain([self.first_held]);
        let held = self.lifted(wanted, 0, |step| self.relay.second(step, 0))?;
        self.each_in_turn(alike(&branches, |branch| Branch { held: Vec::new(), ..branch.clone() }), |alike| {
            // The first kind lands as they enter, while they are still small.
            let mut by_the_rest: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (branch, state) in alike {
                let mut rest = branch.clone();
                let is_first = rest.held.first().is_some_and(|count| count.0 == self.first_held);
                let moves = if is_first { rest.held.remove(0).1 } else { 0 };
                by_the_rest.entry(rest).or_default().push((moves, state));
            }
            let mut entered = Branches::new(self.budget)?;
            for (rest, starts) in by_the_rest {
                entered.push(rest, self.relay.enter(&starts, held[self.first_held].as_step()?)?)?;
            }
            release(entered.all, |branch| &mut branch.held, &held)
        })
    }

    /// Rolls the next batch after this many are `done`, and lands all its wounds.
    pub fn batch(
        &self,
        done: usize,
        branches: Branches<'a>,
        dice: &BatchDice<'_, 'a>,
    ) -> Result<Branches<'a>> {
        let (Counts { at_once, due, held }, leg) = (&self.counts[done], LEGS * done);
        if let ([(first, _)], [], [(second, _)]) = (&at_once[..], &due[..], &held[..]) {
            let steps = [self.transitions[*first].as_step()?, self.transitions[*second].as_step()?];
            let moves = self.relay.side_by_side(steps, leg)?;
            let parts = alike(&branches, |branch| Branch { spent: Default::default(), ..branch.clone() });
            return self.each_in_turn(parts, |alike| Ok(dice.attack_die_by_die(&alike, &moves)?.all));
        }
        let kinds = |counts: &'v [(usize, i64)]| counts.iter().map(|count| count.0);
        let at_once = self.lifted(kinds(at_once), leg + 1, |step| self.relay.first(step, leg))?;
        let due = self.lifted(kinds(due), leg + 1, |step| self.relay.first(step, leg + 1))?;
        let held = self.lifted(kinds(held), leg + 1, |step| self.relay.second(step, leg + 1))?;
        self.each_in_turn(branches.all.chunks(1), |one| {
            let waiting = dice.attack(one, &at_once)?;
            release(release(waiting.all, |branch| &mut branch.due, &due)?, |branch| &mut branch.held, &held)
        })
    }

    /// A branch is large here, so each part's are landed and merged before the next part makes more.
    fn each_in_turn<Part>(
        &self,
        parts: impl Iterator<Item = Part>,
        landed: impl Fn(Part) -> Result<Vec<(Branch, Poly)>>,
    ) -> Result<Branches<'a>> {
        let mut all = Branches::new(self.budget)?;
        for part in parts {
            landed(part)?.into_iter().try_for_each(|(branch, entries)| all.push(branch, entries))?;
        }
        Ok(all.merged())
    }

    /// The target's states, if the attacks stop here.
    pub fn leave(&self, branches: &[(Branch, Poly)]) -> Vec<(Branch, Poly)> {
        branches.iter().map(|(branch, entries)| (branch.clone(), self.relay.leave(entries))).collect()
    }

    /// Each transition on the relay's entries, keeping those that matter before a `leg`. Only the `wanted` ones move.
    fn lifted(
        &self,
        wanted: impl Iterator<Item = usize> + Clone,
        leg: usize,
        lift: impl Fn(&Step) -> Result<Step>,
    ) -> Result<Vec<Transition<'a>>> {
        let each = |(index, transition): (usize, &Transition<'a>)| {
            let is_wanted = wanted.clone().any(|other| other == index);
            let step =
                if is_wanted { lift(transition.as_step()?)? } else { Step::new(0, Vec::new(), Vec::new()) };
            transition.on_other_states(step, self.relay.entries(leg))
        };
        self.transitions.iter().enumerate().map(each).collect()
    }
}
