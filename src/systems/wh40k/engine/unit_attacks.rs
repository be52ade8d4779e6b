//! One unit's batches, one after another, from some state of the target.

use super::batch_dice::BatchDice;
use super::branch::{Branch, Branches, release};
use super::held_wounds::{Counts, HeldWounds};
use super::queue::{Aim, Order};
use super::schedule::{Landing, Schedule, assign_counters};
use super::target_states::TargetStates;
use super::transition::Transition;
use super::wound::{self, Move};
use super::{Engine, Measure};
use crate::dist::Poly;
use crate::error::Result;
use crate::systems::wh40k::Stage;
use crate::systems::wh40k::setup::attack::Attack;
use crate::systems::wh40k::setup::batch::Batch;
use crate::systems::wh40k::steps::SingleUses;

pub(super) struct UnitAttacks<'a> {
    engine: Engine<'a>,
    batches: &'a [Batch],
    schedules: Vec<Schedule>,
    transitions: Vec<Transition<'a>>,
}

impl<'a> UnitAttacks<'a> {
    pub fn new(engine: Engine<'a>, batches: &'a [Batch], start: &TargetStates) -> Result<Self> {
        let (schedules, transitions) = (Vec::with_capacity(batches.len()), Vec::with_capacity(batches.len()));
        let mut unit = Self { engine, batches, schedules, transitions };
        let (ceiling, mut with_own_reroll) = (unit.ceiling(start), 0);
        for (number, batch) in batches.iter().enumerate() {
            for (form, attacks) in batch.forms().map(|form| &form.attack).enumerate() {
                for (variant, attack) in attacks.all().enumerate() {
                    for aim in unit.aims(attack) {
                        let landings = unit.landings(attack, aim, with_own_reroll, ceiling)?;
                        let counters = Vec::new();
                        unit.schedules.push(Schedule {
                            batch: number,
                            form,
                            variant,
                            aim,
                            landings,
                            counters,
                        });
                    }
                }
            }
            let has_own = |attack: &Attack| attack.later_single_uses(Stage::Damage).has_own_damage_reroll();
            with_own_reroll += usize::from(batch.forms().flat_map(|form| form.attack.all()).any(has_own));
        }
        assign_counters(&mut unit.schedules, &unit.transitions, engine.edition.holds_devastating_wounds());
        Ok(unit)
    }

    /// The highest that an endless count can get.
    fn ceiling(&self, start: &TargetStates) -> i64 {
        let Engine { queue, measure, .. } = self.engine;
        if queue.order != Order::Endless {
            return 0;
        }
        let most = |batch: &Batch| {
            let each = batch.attack.all().map(|attack| attack.most_at(measure.last_stage())).max();
            batch.most_attacks(queue.target.models() / 5) * each.unwrap_or(0)
        };
        self.batches.iter().map(most).sum::<i64>() + start.highest()
    }

    /// Every aim that an attack can have.
    fn aims(&self, attack: &Attack) -> Vec<Aim> {
        let Engine { queue, edition, .. } = self.engine;
        if !attack.has_precision() {
            vec![Aim::default()]
        } else if edition.looks_again_each_batch() {
            queue.aims_at_each_character()
        } else {
            vec![queue.aim_at_characters()]
        }
    }

    /// This many `earlier` batches have a damage re-roll of their own.
    fn landings(&mut self, attack: &Attack, aim: Aim, earlier: usize, ceiling: i64) -> Result<Vec<Landing>> {
        let mut landings = Vec::with_capacity(attack.wounds.len());
        for wound in &attack.wounds {
            let (moves, mut each) = wound::split(wound, aim, self.engine)?;
            if let Move::Layered(layers) = &mut each {
                for spent in &mut layers.spent {
                    *spent = spent.after_batches(earlier)?;
                }
            }
            let known = self.transitions.iter().position(|transition| transition.of == each);
            let transition = known.unwrap_or_else(|| {
                self.transitions.push(Transition::new(each, self.engine, ceiling));
                self.transitions.len() - 1
            });
            landings.push(Landing { kind: wound.kind, moves, transition, counter: 0 });
        }
        Ok(landings)
    }

    /// Where it ends, and the state before each batch, as though the attacks stopped there.
    pub fn fire(&self, start: TargetStates) -> Result<(TargetStates, Vec<Poly>)> {
        let (transitions, counts) = (
            &self.transitions[..],
            Counts::all(self.batches, &self.schedules, &self.transitions, self.engine.queue),
        );
        let (mut branches, mut so_far, mut before) =
            (self.pick_target(&start)?, start, Vec::with_capacity(self.batches.len() + 1));
        // Once a relay is in use, this has it and the first batch that was rolled on it.
        let mut on_relay: Option<(HeldWounds, usize)> = None;
        for (number, batch) in self.batches.iter().enumerate() {
            if batch.lines[0].comes_after_all {
                branches.all = match on_relay.take() {
                    Some((on_relay, _)) => on_relay.leave(&branches.all),
                    None => release(branches.all, |branch| &mut branch.held, transitions)?,
                };
            } else if on_relay.is_none()
                && (1..counts.len()).contains(&number)
                && let Some(new) =
                    HeldWounds::if_it_pays(&counts, number, &branches, transitions, self.engine.budget)?
            {
                (branches, on_relay) = (new.enter(branches)?, Some((new, number)));
            }
            let landed = if let Some((on_relay, first)) = &on_relay {
                branches = on_relay.batch(number - first, branches, &self.dice(number, 0))?;
                on_relay.leave(&branches.all)
            } else {
                if !matches!(self.engine.measure, Measure::Count(stage) if !batch.counts_at(stage)) {
                    branches = self.roll(number, &branches.all)?;
                }
                branches.all = release(branches.all, |branch| &mut branch.due, transitions)?;
                let is_last = number + 1 == self.batches.len();
                let stopped = if is_last { std::mem::take(&mut branches.all) } else { branches.all.clone() };
                release(stopped, |branch| &mut branch.held, transitions)?
            };
            let now = TargetStates::new(landed.into_iter().map(|(branch, state)| (branch.spent, state)));
            before.push(std::mem::replace(&mut so_far, now).total());
        }
        Ok((so_far, before))
    }

    fn pick_target(&self, start: &TargetStates) -> Result<Branches<'a>> {
        let Engine { queue, edition, budget, .. } = self.engine;
        let counts_models = self.batches.iter().flat_map(Batch::forms).any(Batch::counts_models);
        let mut branches = Branches::new(budget)?;
        for &(spent, ref state) in start.parts() {
            for (branch, state) in state.split(|state| {
                let toughness = (!edition.looks_again_each_batch()).then(|| queue.toughness(state));
                let fives = if counts_models { (queue.target.models() - queue.slain(state)) / 5 } else { 0 };
                (Branch { toughness, fives, spent, ..Branch::default() }, state)
            }) {
                branches.push(branch, state)?;
            }
        }
        Ok(branches)
    }

    /// One batch, in the form that each state of the target calls for.
    fn roll(&self, number: usize, before: &[(Branch, Poly)]) -> Result<Branches<'a>> {
        let (batch, queue) = (&self.batches[number], self.engine.queue);
        if batch.later_forms.is_empty() {
            return self.dice(number, 0).attack(before, &self.transitions);
        }
        let mut by_form = vec![Vec::new(); batch.forms().count()];
        for (branch, state) in before {
            for (form, part) in state.split(|state| (batch.form_after(&queue.lost_keywords(state)), state)) {
                by_form[form].push((branch.clone(), part));
            }
        }
        let mut after = Branches::new(self.engine.budget)?;
        for (form, before) in by_form.iter().enumerate() {
            for (branch, state) in self.dice(number, form).attack(before, &self.transitions)?.all {
                after.push(branch, state)?;
            }
        }
        Ok(after.merged())
    }

    fn dice(&self, number: usize, form: usize) -> BatchDice<'_, 'a> {
        let later = self.batches[number + 1..].iter().flat_map(Batch::forms);
        let of_attack = |attack: &Attack| attack.single_uses() | attack.later_single_uses(Stage::Damage);
        let uses = later.flat_map(|batch| batch.attack.all().map(of_attack).chain([batch.single_uses()]));
        let start_of =
            |form| self.schedules.partition_point(|other| (other.batch, other.form) < (number, form));
        BatchDice {
            engine: self.engine,
            batch: self.batches[number].forms().nth(form).expect("the batch has that form"),
            schedules: &self.schedules[start_of(form)..start_of(form + 1)],
            transitions: &self.transitions,
            wanted: uses.fold(SingleUses::OF_THE_MATCHUP, |all, uses| all | uses).of_the_unit(),
        }
    }
}
