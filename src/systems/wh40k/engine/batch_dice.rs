//! One batch's dice, rolled in each branch of a unit's attacks.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Engine;
use super::branch::{Branch, Branches};
use super::queue::Aim;
use super::schedule::Schedule;
use super::tally::Tally;
use super::transition::Transition;
use crate::dist::{Poly, TwoWay};
use crate::error::{Cost, Result};
use crate::systems::wh40k::Stage;
use crate::systems::wh40k::setup::attack::Attack;
use crate::systems::wh40k::setup::batch::{Batch, StrengthCase};
use crate::systems::wh40k::steps::SingleUses;

pub(super) struct BatchDice<'v, 'a> {
    pub engine: Engine<'a>,
    pub batch: &'v Batch,
    /// The batch's own schedules, in order of variant and aim.
    pub schedules: &'v [Schedule],
    pub transitions: &'v [Transition<'a>],
    /// The single uses that can still matter after it.
    pub wanted: SingleUses,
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
    /// The moves of each later counter.
    later: Vec<i64>,
}

impl<'a> BatchDice<'_, 'a> {
    /// Rolls the batch in each branch. The wounds that land at once are moved by one of the `transitions`.
    pub fn attack(&self, before: &[(Branch, Poly)], transitions: &[Transition]) -> Result<Branches<'a>> {
        let budget = self.engine.budget;
        let (mut tallies, mut memory) = (BTreeMap::new(), budget.hold(Cost::default())?);
        let mut after = Branches::new(budget)?;
        for (branch, state) in before {
            for (circumstances, state) in self.look(branch, state) {
                let cases = match tallies.entry(circumstances) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let cases = new.insert(self.tally_each_case(circumstances)?);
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
                        branch.forget_all_but(self.wanted, self.transitions);
                        after.push(branch, state)
                    })?;
                }
            }
        }
        Ok(after.merged())
    }

    /// Lands each die as it is rolled. The batch has two counters, whose `moves` can be made in either order. The branches
    /// differ only in what is spent.
    pub fn attack_die_by_die(&self, before: &[&(Branch, Poly)], moves: &TwoWay) -> Result<Branches<'a>> {
        let (like, mut after) = (&before[0].0, Branches::new(self.engine.budget)?);
        let starts: Vec<_> = before.iter().map(|(branch, state)| (branch.spent, state)).collect();
        for case in self.batch.cases(like.toughness.expect("it is looked at once where wounds are held")) {
            let attacks = self.batch.attacks(case.comparison, like.fives);
            let tally = self.tally(&case, &self.schedules[0], attacks.highest())?;
            let die = tally.as_die(starts.iter().map(|start| start.0))?;
            for (spent, state) in moves.repeat(&die, &case.weigh(attacks), &starts)? {
                after.push(Branch { spent: spent & self.wanted, ..like.clone() }, state)?;
            }
        }
        Ok(after)
    }

    /// The states of a branch, parted by what a batch finds in them.
    fn look(&self, branch: &Branch, state: &Poly) -> Vec<(Circumstances, Poly)> {
        let (queue, &Branch { fives, spent, .. }) = (self.engine.queue, branch);
        if let Some(toughness) = branch.toughness {
            return vec![(
                Circumstances { toughness, aim: queue.aim_at_characters(), fives, spent },
                state.clone(),
            )];
        }
        let has_precision = self.batch.attack.all().any(Attack::has_precision);
        state.split(|state| {
            let aim = if has_precision { queue.aim_at_next_character(state) } else { Aim::default() };
            (Circumstances { toughness: queue.toughness(state), aim, fives, spent }, state)
        })
    }

    /// How a batch's dice can fall, for each Strength that it can have.
    fn tally_each_case(&self, given: Circumstances) -> Result<Vec<(&Schedule, Vec<Fall>)>> {
        let batch = self.batch;
        let mut cases = Vec::new();
        for case in batch.cases(given.toughness) {
            let aim =
                if batch.attack.get(case.comparison).has_precision() { given.aim } else { Aim::default() };
            let key = (batch.attack.index(case.comparison), aim);
            let schedule =
                &self.schedules[self.schedules.partition_point(|other| (other.variant, other.aim) < key)];
            cases.push((schedule, self.falls(&case, schedule, given)?));
        }
        Ok(cases)
    }

    fn falls(&self, case: &StrengthCase, schedule: &Schedule, given: Circumstances) -> Result<Vec<Fall>> {
        let totals =
            self.batch.attacks_after(given.spent, case.comparison, given.fives, self.engine.budget)?;
        let most = totals.iter().map(|(_, attacks)| attacks.highest()).max().unwrap_or(0);
        let (tally, mut falls) = (self.tally(case, schedule, most)?, Vec::with_capacity(1));
        for (spent, attacks) in totals {
            for (spent, counts) in tally.batch(&attacks, spent)? {
                let each = tally.counters.split(case.weigh(counts)).into_iter();
                falls.extend(each.map(|(later, moves)| Fall { spent, moves, later }));
            }
        }
        Ok(falls)
    }

    /// The tally of one attack, of which there are this many at `most`.
    fn tally(&self, case: &StrengthCase, schedule: &Schedule, most: i64) -> Result<Tally<'_>> {
        let Engine { measure, budget, .. } = self.engine;
        let attack = self.batch.attack.get(case.comparison);
        let counters = schedule.counting(attack, most, self.transitions, budget)?;
        Ok(Tally {
            hit: if measure.reaches(Stage::Hits) { attack.hit.as_ref() } else { None },
            wound: if measure.reaches(Stage::Wounds) { case.wound } else { None },
            moves: schedule.moves(&attack.inflicts, &counters, budget)?,
            counters,
            budget,
        })
    }
}
