//! Two runs of steps, where the second starts from wherever the first ends, made side by side.
//!
//! Counts that are rolled with the first run's, and made after all of them, would have to be remembered,
//! and their combinations multiply. Instead, every state in which the first run might end is supposed,
//! and the second run is made from there at once. An entry is then what the first run still
//! [needs](Needs) to do for that to come true, and where the second has got to. The entries whose need
//! is met are the real outcomes.
//!
//! # Example
//!
//! The state is the wounds lost by two models of 2 wounds each. One weapon has scored a held wound of
//! damage 1, and a later weapon then scores an ordinary wound of damage 2. The ordinary wound is the first
//! run, and must land first: 0 becomes 2, and then the held wound makes that 3. In the order of rolling,
//! 0 would become 1 and then 2, since damage does not spill, and that is wrong.
//!
//! | The first run is supposed to end in | On entering | After the held wound | After the ordinary wound |
//! |---|---|---|---|
//! | 0 | needs 0 to 0, at 0 | needs 0 to 0, at 1 | dropped, as 2 is past 0 |
//! | 2 | needs 0 to 2, at 2 | needs 0 to 2, at 3 | needs 2 to 2, which is met, at 3 |
//!
//! Only the second supposition came true, so the outcome is 3. No count was remembered.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::chain::Step;
use super::needs::{Needs, members, reachable};
use super::poly::Poly;
use super::two_way::TwoWay;
use super::weights::Weights;
use super::words::ONE;
use crate::error::{Budget, Cost, Reservation, Result};
use crate::order::Sorting;

/// A part of the first run: some steps in order, each with the most times that it is made.
pub(crate) type Leg<'a> = Vec<(&'a Step, i64)>;

pub(crate) struct Relay<'a> {
    states: usize,
    needs: Needs,
    /// Those that can be met latest come first, so that the entries that still matter are the first few.
    order: Vec<usize>,
    /// By need: its first entry, and the second run's state in each of its entries.
    rows: Vec<(usize, Vec<u32>)>,
    /// How many needs can still be met before each leg, and after the last: with none of its first step
    /// left to make, with one, and so on up to all.
    live: Vec<Vec<usize>>,
    /// The second run's state in each entry whose need is met.
    ends: Vec<u32>,
    budget: &'a Budget<'a>,
    _memory: Reservation<'a>,
}

impl<'a> Relay<'a> {
    /// No step may go backward. The first run is at one of the `starts`.
    pub fn new(legs: &[Leg], second: &[&Step], starts: &[usize], budget: &'a Budget) -> Result<Self> {
        let states = second[0].states();
        let mut first: Vec<_> = legs.iter().flatten().map(|leg| leg.0).collect();
        first.order_by_key(|step| std::ptr::from_ref(*step));
        first.dedup_by_key(|step| std::ptr::from_ref(*step));
        let pairs = (states * states) as f64;
        budget.spend(Cost::products(pairs * first.len() as f64, 0.0, 0.0))?;
        let mut memory = budget.hold(Cost::storage(pairs / 4.0, 0.0))?;
        let needs = Needs::new(states, &first, starts.iter().copied());

        let mut can_be_met: Vec<_> = needs.examples.iter().map(|(state, end)| state == end).collect();
        let (mut order, mut live) = (Vec::new(), Vec::new());
        let mut is_listed = vec![false; can_be_met.len()];
        for leg in [&Leg::new()].into_iter().chain(legs.iter().rev()) {
            let mut fewest = vec![0; can_be_met.len()];
            leg.iter().rev().for_each(|&(step, most)| fewest = needs.widen(&mut can_be_met, step, most));
            let mut new: Vec<_> =
                (0..is_listed.len()).filter(|&need| can_be_met[need] && !is_listed[need]).collect();
            new.order_by_key(|&need| fewest[need]);
            let within = |steps| order.len() + new.partition_point(|&need| fewest[need] <= steps);
            live.insert(0, (0..=new.last().map_or(0, |&need| fewest[need])).map(within).collect::<Vec<_>>());
            order.extend(new);
            is_listed.clone_from(&can_be_met);
        }

        let reach = reachable(states, &second.iter().map(|step| step.exits().0).collect::<Vec<_>>());
        let mut sets = vec![BigUint::ZERO; needs.examples.len()];
        for (end, reach) in reach.iter().enumerate() {
            (0..=end).filter_map(|state| needs.of(state, end)).for_each(|need| sets[need] |= reach);
        }
        let (mut rows, mut entries) = (vec![(usize::MAX, Vec::new()); sets.len()], 0);
        for &need in &order {
            rows[need] = (entries, members(&sets[need]).map(|state| state as u32).collect());
            entries += rows[need].1.len();
            memory.add(Cost::storage(rows[need].1.len() as f64 / 4.0, 0.0))?;
        }
        let ends = order[..live[legs.len()][0]].iter().flat_map(|&need| &rows[need].1).copied().collect();
        Ok(Self { states, needs, order, rows, live, ends, budget, _memory: memory })
    }

    /// Those that can still be met before a `leg`.
    fn needs_before(&self, leg: usize) -> &[usize] {
        &self.order[..self.live[leg].last().copied().unwrap_or(0)]
    }

    fn entries_of(&self, needs: &[usize]) -> usize {
        needs.last().map(|&need| &self.rows[need]).map_or(0, |(first, row)| first + row.len())
    }

    /// How many can still matter before a `leg`.
    pub fn entries(&self, leg: usize) -> usize {
        self.entries_of(self.needs_before(leg))
    }

    /// The one step of a `leg` and one of the second run's, which can be made in either order.
    pub fn side_by_side(&self, [first, second]: [&Step; 2], leg: usize) -> Result<TwoWay<'a>> {
        Ok(TwoWay {
            steps: [self.first(first, leg)?, self.second(second, leg)?],
            reach: self.live[leg].iter().map(|&needs| self.entries_of(&self.order[..needs])).collect(),
            budget: self.budget,
        })
    }

    fn entry(&self, need: usize, state: u32) -> Option<usize> {
        let (first, row) = &self.rows[need];
        Some(first + row.binary_search(&state).ok()?)
    }

    /// Each state of the first run, with the second made from each state where that may end: for each of the
    /// `starts`, so many of a `step` on the entries.
    pub fn enter(&self, starts: &[(i64, &Poly)], step: &Step) -> Result<Poly> {
        let spread = vec![OnceCell::new(); self.states];
        let entries_of = |state: usize| -> Vec<_> {
            (state..self.states)
                .filter_map(|end| self.entry(self.needs.of(state, end)?, end as u32))
                .collect()
        };
        for (_, start) in starts {
            self.budget.spend(Cost::products((start.len() * self.states) as f64 / 2.0, start.bits(), 0.0))?;
        }
        step.repeat_each_with(starts, self.budget, |sum, start, factor, _| {
            for (state, weight) in start.terms() {
                let weight = Weights::of(weight).times(factor);
                for &entry in spread[state as usize].get_or_init(|| entries_of(state as usize)) {
                    sum.add_product(entry, weight.row(0), ONE);
                }
            }
        })
    }

    /// Where the second run has got to, if the first ends here.
    pub fn leave(&self, entries: &Poly) -> Poly {
        entries.filter_map(|entry| self.ends.get(entry as usize).map(|&state| state.into()))
    }

    /// One of the steps of a `leg`, on the entries that matter before it.
    pub fn first(&self, step: &Step, leg: usize) -> Result<Step> {
        let ((exits, weights), entries, mut moves) = (step.exits(), self.entries(leg), Vec::new());
        self.pay_for(step, entries)?;
        for &need in self.needs_before(leg) {
            let (first, row) = &self.rows[need];
            for (next, weight) in
                self.needs.after(need, &exits).filter(|&(next, _)| self.rows[next].0 < entries)
            {
                // It has every state that this one has, in the same order.
                let mut places = (self.rows[next].0..).zip(&self.rows[next].1);
                for (from, state) in (*first..).zip(row) {
                    moves.extend(
                        places.find(|place| place.1 == state).map(|(to, _)| (from as u32, to as u32, weight)),
                    );
                }
            }
        }
        Ok(Step::new(entries, moves, weights))
    }

    /// One of the second run's steps, in the same way.
    pub fn second(&self, step: &Step, leg: usize) -> Result<Step> {
        let ((exits, weights), entries, mut moves) = (step.exits(), self.entries(leg), Vec::new());
        self.pay_for(step, entries)?;
        let mut places = vec![0; self.states];
        for (first, row) in self.needs_before(leg).iter().map(|&need| &self.rows[need]) {
            (*first..).zip(row).for_each(|(entry, &state)| places[state as usize] = entry as u32);
            for &state in row {
                let from = places[state as usize];
                moves.extend(
                    exits[state as usize].iter().map(|&(to, weight)| (from, places[to as usize], weight)),
                );
            }
        }
        Ok(Step::new(entries, moves, weights))
    }

    fn pay_for(&self, step: &Step, entries: usize) -> Result<()> {
        let moves = entries as f64 * step.moves() as f64 / self.states as f64;
        self.budget.spend(Cost::products(2.0 * moves, 0.0, 0.0) + Cost::storage(moves, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Limits;

    /// It takes one of the `amounts` from the first of these models that has any left.
    fn step(models: &[u32], amounts: &[(u32, u64)]) -> Step {
        let (mut moves, mut start, all) = (Vec::new(), 0, models.iter().sum::<u32>());
        for &wounds in models {
            for (state, (index, (amount, _))) in
                (start..start + wounds).flat_map(|state| (0..).zip(amounts).map(move |each| (state, each)))
            {
                moves.push((state, (state + amount).min(start + wounds), index));
            }
            start += wounds;
        }
        moves.retain(|&(_, to, _)| to < all);
        Step::new(all as usize, moves, amounts.iter().map(|&(_, weight)| vec![weight]).collect())
    }

    #[test]
    fn agrees_with_one_run_after_the_other() {
        let (limits, models) = (Limits::default(), [3, 3, 3, 3, 5, 2]);
        let budget = &Budget::new(&limits);
        let [a, b, c] =
            [&[(1, 2)][..], &[(0, 1), (2, 3)], &[(1, 5), (2, 7), (4, u64::MAX)]].map(|it| step(&models, it));
        let times =
            |step: &Step, count, state: Poly| step.repeat(&Poly::point(count), &state, budget).unwrap();
        let start = Poly::uniform(1, 2);
        let relay = Relay::new(&[vec![(&b, 2)], vec![(&c, 1), (&a, 2)]], &[&a, &c], &[1, 2], budget).unwrap();
        assert!(relay.entries(0) < 19 * 19 * 19 / 12 && relay.entries(2) < relay.entries(1));
        for counts in (0..3_i64.pow(5)).map(|all| [1, 3, 9, 27, 81].map(|place| all / place % 3)) {
            let [of_b, of_c, of_a, later_c, later_a] = counts;
            let of_c = of_c.min(1);
            let in_turn = [(&b, of_b), (&c, of_c), (&a, of_a), (&c, later_c), (&a, later_a)];
            let plain =
                in_turn.into_iter().fold(start.clone(), |state, (step, count)| times(step, count, state));

            let mut entries = relay.enter(&[(later_c, &start)], &relay.second(&c, 0).unwrap()).unwrap();
            entries = times(&relay.first(&b, 0).unwrap(), of_b, entries);
            entries = times(&relay.first(&c, 1).unwrap(), of_c, entries);
            entries = times(&relay.first(&a, 1).unwrap(), of_a, entries);
            entries = times(&relay.second(&a, 2).unwrap(), later_a, entries);
            assert_eq!(relay.leave(&entries), plain, "{counts:?}");
        }
    }
}
