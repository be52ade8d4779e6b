//! One unit's batches, one after another, from some state of the target.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::branch::{Branch, Branches, release};
use super::holding::{Counts, Holding};
use super::queue::{Aim, Order};
use super::schedule::{Landing, Schedule, assign_counters};
use super::standing::Standing;
use super::tally::Tally;
use super::transition::Transition;
use super::wound::{self, Move};
use super::{Engine, Measure};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Cost, Result};
use crate::systems::wh40k::Stage;
use crate::systems::wh40k::attack::Attack;
use crate::systems::wh40k::batch::{Batch, StrengthCase};
use crate::systems::wh40k::steps::SingleUses;

pub(super) struct Volley<'a> {
    engine: Engine<'a>,
    batches: &'a [Batch],
    schedules: Vec<Schedule>,
    transitions: Vec<Transition<'a>>,
}

/// All that a batch's dice depend on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Circumstances {
    toughness: i64,
    aim: Aim,
    fives: i64,
    spent: SingleUses,
}

/// One way that a batch's dice can fall.
struct Fall {
    spent: SingleUses,
    /// The moves that land at once.
    moves: Poly,
    /// Those of each later counter.
    later: Vec<i64>,
}

impl<'a> Volley<'a> {
    pub fn new(engine: Engine<'a>, batches: &'a [Batch], start: &Standing) -> Result<Self> {
        let (schedules, transitions) = (Vec::with_capacity(batches.len()), Vec::with_capacity(batches.len()));
        let mut volley = Self { engine, batches, schedules, transitions };
        let (ceiling, mut with_own_reroll) = (volley.ceiling(start), 0);
        for (batch, attacks) in batches.iter().map(|batch| &batch.attack).enumerate() {
            for (variant, attack) in attacks.all().enumerate() {
                for aim in volley.aims(attack) {
                    let landings = volley.landings(attack, aim, with_own_reroll, ceiling)?;
                    volley.schedules.push(Schedule { batch, variant, aim, landings, counters: Vec::new() });
                }
            }
            let has_own = |attack: &Attack| attack.later_single_uses(Stage::Damage).has_own_damage_reroll();
            with_own_reroll += usize::from(attacks.all().any(has_own));
        }
        assign_counters(
            &mut volley.schedules,
            &volley.transitions,
            engine.edition.holds_devastating_wounds(),
        );
        Ok(volley)
    }

    /// The highest that an endless count can get.
    fn ceiling(&self, start: &Standing) -> i64 {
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
    pub fn fire(&self, start: Standing) -> Result<(Standing, Vec<Poly>)> {
        let (transitions, counts) = (
            &self.transitions[..],
            Counts::all(self.batches, &self.schedules, &self.transitions, self.engine.queue),
        );
        let (mut branches, mut so_far, mut before) =
            (self.pick_target(&start)?, start, Vec::with_capacity(self.batches.len() + 1));
        // With the batch that it began before.
        let mut holding: Option<(Holding, usize)> = None;
        for (number, batch) in self.batches.iter().enumerate() {
            if batch.lines[0].comes_after_all {
                branches.all = match holding.take() {
                    Some((holding, _)) => holding.leave(&branches.all),
                    None => release(branches.all, |branch| &mut branch.held, transitions)?,
                };
            } else if holding.is_none()
                && (1..counts.len()).contains(&number)
                && let Some(new) =
                    Holding::if_it_pays(&counts, number, &branches, transitions, self.engine.budget)?
            {
                (branches, holding) = (new.enter(branches)?, Some((new, number)));
            }
            let landed = if let Some((holding, first)) = &holding {
                let attack = |before: &[_], lifted: &[Transition]| self.attack(number, before, lifted);
                branches = holding.batch(number - first, branches, attack)?;
                holding.leave(&branches.all)
            } else {
                if !matches!(self.engine.measure, Measure::Count(stage) if !batch.counts_at(stage)) {
                    branches = self.attack(number, &branches.all, transitions)?;
                }
                branches.all = release(branches.all, |branch| &mut branch.due, transitions)?;
                let is_last = number + 1 == self.batches.len();
                let stopped = if is_last { std::mem::take(&mut branches.all) } else { branches.all.clone() };
                release(stopped, |branch| &mut branch.held, transitions)?
            };
            let now = Standing::new(landed.into_iter().map(|(branch, state)| (branch.spent, state)));
            before.push(std::mem::replace(&mut so_far, now).total());
        }
        Ok((so_far, before))
    }

    fn pick_target(&self, start: &Standing) -> Result<Branches<'a>> {
        let Engine { queue, edition, budget, .. } = self.engine;
        let counts_models = self.batches.iter().any(Batch::counts_models);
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

    /// The single uses that can still matter after a batch.
    fn wanted_after(&self, number: usize) -> SingleUses {
        let later = self.batches[number + 1..].iter().flat_map(|batch| batch.attack.all());
        let uses = later.map(|attack| attack.single_uses() | attack.later_single_uses(Stage::Damage));
        uses.fold(SingleUses::OF_THE_MATCHUP, |all, uses| all | uses).of_the_unit()
    }

    /// Its first counter's moves are made by one of the `transitions`.
    fn attack(
        &self,
        number: usize,
        before: &[(Branch, Poly)],
        transitions: &[Transition],
    ) -> Result<Branches<'a>> {
        let budget = self.engine.budget;
        let wanted = self.wanted_after(number);
        let (mut tallies, mut memory) = (BTreeMap::new(), budget.hold(Cost::default())?);
        let mut after = Branches::new(budget)?;
        for (branch, state) in before {
            for (circumstances, state) in self.look(number, branch, state) {
                let cases = match tallies.entry(circumstances) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let cases = new.insert(self.tally_each_case(number, circumstances)?);
                        let mut falls = cases.iter().flat_map(|(_, falls)| falls);
                        falls.try_for_each(|fall| memory.add(fall.moves.size()))?;
                        cases
                    }
                };
                for (schedule, falls) in &*cases {
                    let moves: Vec<_> = falls.iter().map(|fall| &fall.moves).collect();
                    let first = &transitions[schedule.counters[0].transition];
                    first.apply(&moves, branch.spent, &state, |index, spent, state| {
                        let fall = &falls[index];
                        let mut branch = Branch { spent: spent | fall.spent, ..branch.clone() };
                        for (&counter, &moves) in schedule.counters[1..].iter().zip(&fall.later) {
                            branch.wait(counter, moves);
                        }
                        branch.forget_all_but(wanted, &self.transitions);
                        after.push(branch, state)
                    })?;
                }
            }
        }
        Ok(after.merged())
    }

    /// The states of a branch, parted by what a batch finds in them.
    fn look(&self, number: usize, branch: &Branch, state: &Poly) -> Vec<(Circumstances, Poly)> {
        let (queue, &Branch { fives, spent, .. }) = (self.engine.queue, branch);
        if let Some(toughness) = branch.toughness {
            return vec![(
                Circumstances { toughness, aim: queue.aim_at_characters(), fives, spent },
                state.clone(),
            )];
        }
        let has_precision = self.batches[number].attack.all().any(Attack::has_precision);
        state.split(|state| {
            let aim = if has_precision { queue.aim_at_next_character(state) } else { Aim::default() };
            (Circumstances { toughness: queue.toughness(state), aim, fives, spent }, state)
        })
    }

    /// How a batch's dice can fall, for each Strength that it can have.
    fn tally_each_case(&self, number: usize, given: Circumstances) -> Result<Vec<(&Schedule, Vec<Fall>)>> {
        let batch = &self.batches[number];
        let mut cases = Vec::new();
        for case in batch.cases(given.toughness) {
            let aim =
                if batch.attack.get(case.comparison).has_precision() { given.aim } else { Aim::default() };
            let key = (number, batch.attack.index(case.comparison), aim);
            let schedule = &self.schedules
                [self.schedules.partition_point(|other| (other.batch, other.variant, other.aim) < key)];
            cases.push((schedule, self.tally(batch, &case, schedule, given)?));
        }
        Ok(cases)
    }

    fn tally(
        &self,
        batch: &Batch,
        case: &StrengthCase,
        schedule: &Schedule,
        given: Circumstances,
    ) -> Result<Vec<Fall>> {
        let Engine { measure, budget, .. } = self.engine;
        let (attack, attacks) =
            (batch.attack.get(case.comparison), batch.attacks(case.comparison, given.fives));
        let counters = schedule.counting(attack, attacks.highest(), &self.transitions, budget)?;
        let tally = Tally {
            hit: if measure.reaches(Stage::Hits) { attack.hit.as_ref() } else { None },
            wound: if measure.reaches(Stage::Wounds) { case.wound } else { None },
            moves: schedule.moves(&attack.inflicts, &counters, budget)?,
            counters: &counters,
            budget,
        };
        let mut falls = Vec::with_capacity(1);
        for (spent, mut counts) in tally.batch(&attacks, given.spent)? {
            if let Some(chance) = &case.chance {
                counts = counts.times(chance, UNCAPPED);
            }
            falls.extend(counters.split(counts).into_iter().map(|(later, moves)| Fall {
                spent,
                moves,
                later,
            }));
        }
        Ok(falls)
    }
}
