//! Markov chains on numbered states, with integer weights.
//!
//! The exponents of a [`Poly`] serve as states. A [`Step`] has no denominator: its weights multiply
//! up, and the polynomial that counts the steps has already allowed for them in its own.

use std::borrow::Borrow;

use num_bigint::BigUint;
use num_traits::One;

use super::fraction::lcm;
use super::poly::Poly;
use super::weights::{SMALL, Weights, width_for};
use super::words::{ONE, Words};
use crate::error::{Budget, Cost, Reservation, Result};

/// For each state, where its moves lead, each with an index into some weights.
pub(super) type Exits = Vec<Vec<(u32, u32)>>;

/// A sparse matrix: the weighted moves into each state.
pub(crate) struct Step {
    /// Where each state's moves start in `small`, and where the last one's end.
    starts: Vec<u32>,
    /// Where a move comes from, and its weight. Nearly all weights are [`SMALL`].
    small: Vec<(u32, u64)>,
    /// The other moves: from, to, and an index into `weights`.
    large: Vec<(u32, u32, u32)>,
    weights: Vec<Vec<u64>>,
    can_stall: bool,
    can_go_back: bool,
}

impl Step {
    /// Each move is from a state, to a state, with an index into `weights`. Weight that a state does
    /// not pass on leaves the chain.
    pub fn new(states: usize, mut moves: Vec<(u32, u32, u32)>, weights: Vec<Vec<u64>>) -> Self {
        moves.retain(|&(.., weight)| !weights[weight as usize].is_empty());
        let can_stall = moves.iter().any(|&(from, to, _)| to <= from);
        let can_go_back = moves.iter().any(|&(from, to, _)| to < from);
        let large = moves
            .extract_if(.., |&mut (.., weight)| !matches!(weights[weight as usize][..], [..SMALL]))
            .collect();
        let mut starts = vec![0_u32; states + 1];
        moves.iter().for_each(|&(_, to, _)| starts[to as usize] += 1);
        (1..=states).for_each(|state| starts[state] += starts[state - 1]);
        // Each state's moves are filled in from their end, which leaves their start.
        let mut small = vec![(0, 0); moves.len()];
        for &(from, to, weight) in moves.iter().rev() {
            starts[to as usize] -= 1;
            small[starts[to as usize] as usize] = (from, weights[weight as usize][0]);
        }
        Self { starts, small, large, weights, can_stall, can_go_back }
    }

    /// It adds one to the state.
    pub fn shift(states: usize) -> Self {
        Self::new(states, (1..states as u32).map(|to| (to - 1, to, 0)).collect(), vec![vec![1]])
    }

    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn moves(&self) -> usize {
        self.small.len() + self.large.len()
    }

    /// Its moves by where they start, and their weights, of which no two are the same.
    pub(super) fn exits(&self) -> (Exits, Vec<Vec<u64>>) {
        let (mut exits, mut weights) = (vec![Vec::new(); self.states()], Vec::<Vec<u64>>::new());
        let mut add = |from: u32, to: u32, weight: &Words| {
            let known = weights.iter().position(|other| other == weight).unwrap_or(weights.len());
            weights.extend((known == weights.len()).then(|| weight.to_vec()));
            exits[from as usize].push((to, known as u32));
        };
        for (to, moves) in (0..).zip(self.starts.windows(2)) {
            let moves = &self.small[moves[0] as usize..moves[1] as usize];
            moves.iter().for_each(|&(from, weight)| add(from, to, &[weight]));
        }
        self.large.iter().for_each(|&(from, to, weight)| add(from, to, &self.weights[weight as usize]));
        (exits, weights)
    }

    /// The work of one step from numbers this many words long.
    pub(super) fn cost(&self, words: usize) -> Cost {
        let (bits, longest) = (64.0 * words as f64, self.weights.iter().map(Vec::len).max().unwrap_or(0));
        // Small moves are taken four at a time.
        Cost::products(self.small.len() as f64 / 2.0 + self.states() as f64, bits, 0.0)
            + Cost::products(self.large.len() as f64, bits, 64.0 * longest as f64)
    }

    /// Adds one step from `from` to `into`, for the destinations under `reach`. Most of the time of a
    /// large answer is spent here.
    pub(super) fn advance(&self, from: &Weights, into: &mut Weights, reach: usize) {
        // Nothing reaches the states before the first that has any weight, and a hurt target has many of those.
        let first = if self.can_go_back { 0 } else { from.rows().take_while(|row| row.is_empty()).count() };
        for (state, moves) in self.starts.windows(2).take(reach).enumerate().skip(first) {
            into.add_multiples(state, from, &self.small[moves[0] as usize..moves[1] as usize]);
        }
        for &(source, to, weight) in self.large.iter().filter(|&&(_, to, _)| (to as usize) < reach) {
            into.add_product(to as usize, from.row(source as usize), &self.weights[weight as usize]);
        }
    }

    /// Horner's rule: the sum, for each `n` up to `most`, of `n` steps from what `add_term` adds for `n`.
    fn horner(
        &self,
        most: i64,
        denominator: BigUint,
        budget: &Budget,
        add_term: impl Fn(i64, &mut Weights, usize),
    ) -> Result<Poly> {
        let _buffers = budget.hold(Cost::storage(2.0 * self.states() as f64, denominator.bits() as f64))?;
        let mut sum = Weights::zeros(self.states(), width_for(&denominator));
        let mut next = sum.clone();
        // The numbers grow to the length of the denominator, which is the same at every step.
        let each = self.cost(width_for(&denominator) * 2 / 3);
        budget.foresee(each.repeated(most as f64 / 2.0))?;
        for steps in (0..=most).rev() {
            // If every step moves forward, the last states will have left the chain by the end.
            let reach = self.states().saturating_sub(if self.can_stall { 0 } else { steps as usize });
            budget.spend(each.repeated(reach as f64 / self.states() as f64))?;
            next.clear();
            self.advance(&sum, &mut next, reach);
            add_term(steps, &mut next, reach);
            std::mem::swap(&mut sum, &mut next);
        }
        Ok(Poly::from_rows(sum, 0, denominator))
    }

    /// Where a random `count` of steps leads from `start`.
    pub fn repeat(&self, count: &Poly, start: &Poly, budget: &Budget) -> Result<Poly> {
        budget.spend(Cost::products((count.len() * start.len()) as f64, count.bits(), start.bits()))?;
        self.horner(count.highest(), &count.denominator * &start.denominator, budget, |steps, sum, reach| {
            add_scaled(sum, start, count.weight(steps), reach);
        })
    }

    /// The total of several branches, each after its own number of steps.
    pub fn repeat_each(&self, branches: &[(i64, Poly)], budget: &Budget) -> Result<Poly> {
        self.repeat_each_with(branches, budget, add_scaled)
    }

    /// The same, where each is put on the states as if by [`add_scaled`].
    pub(super) fn repeat_each_with(
        &self,
        branches: &[(i64, impl Borrow<Poly>)],
        budget: &Budget,
        add: impl Fn(&mut Weights, &Poly, &Words, usize),
    ) -> Result<Poly> {
        let branches = || branches.iter().map(|(steps, start)| (*steps, start.borrow()));
        let common = branches().fold(BigUint::one(), |common, (_, start)| lcm(&common, &start.denominator));
        let most = branches().map(|branch| branch.0).max().unwrap_or(0);
        self.horner(most, common.clone(), budget, |steps, sum, reach| {
            for (_, start) in branches().filter(|branch| branch.0 == steps) {
                add(sum, start, &(&common / &start.denominator).to_u64_digits(), reach);
            }
        })
    }
}

/// Adds `start × factor`, for the states under `reach`.
pub(super) fn add_scaled(sum: &mut Weights, start: &Poly, factor: &Words, reach: usize) {
    if !factor.is_empty() {
        for (state, weight) in start.terms().take_while(|term| (term.0 as usize) < reach) {
            sum.add_product(state as usize, weight, factor);
        }
    }
}

/// The states after every number of events up to some most, for counts that share the work.
pub(crate) struct Iterates<'a> {
    after: Vec<Poly>,
    states: usize,
    denominator: BigUint,
    _memory: Reservation<'a>,
}

impl<'a> Iterates<'a> {
    /// Each event is of one of the `kinds`, and all of one kind happen before any of the next.
    pub fn new(kinds: &[Step], start: &Poly, most: i64, budget: &'a Budget) -> Result<Self> {
        let (states, width) = (kinds[0].states(), width_for(&start.denominator));
        let size = |width: usize| Cost::storage(states as f64, 64.0 * width as f64);
        let mut memory = budget.hold(size(width))?;
        let mut after = vec![Weights::zeros(states, width)];
        add_scaled(&mut after[0], start, ONE, states);
        for events in 0..most as usize {
            // Mixing in the other kinds will widen the rows again.
            memory.add(size(after[events].width() * kinds.len().min(2)))?;
            budget.spend(kinds[0].cost(after[events].longest()))?;
            let mut next = Weights::zeros(states, after[events].width());
            kinds[0].advance(&after[events], &mut next, states);
            after.push(next);
        }
        // Mixing in the next kind makes after[n] the sum of C(n, k) × step^k × after[n - k].
        // Pascal's triangle builds those sums in place, and multiplies by nothing but the step.
        for step in &kinds[1..] {
            let words = after[after.len() * 2 / 3].longest();
            budget.foresee(step.cost(words).repeated((most * most) as f64 / 2.0))?;
            for done in 0..after.len() {
                budget.spend(step.cost(words).repeated((after.len() - done) as f64))?;
                for events in (done + 1..after.len()).rev() {
                    let (fewer, more) = after.split_at_mut(events);
                    step.advance(&fewer[events - 1], &mut more[0], states);
                }
            }
        }
        let after = after.into_iter().map(|rows| Poly::from_rows(rows, 0, BigUint::one())).collect();
        Ok(Self { after, states, denominator: start.denominator.clone(), _memory: memory })
    }

    /// Drops all but the first few states.
    pub fn keep(&mut self, states: usize) {
        self.states = self.states.min(states);
    }

    /// Where a random `count` of events leads.
    pub fn after(&self, count: &Poly, budget: &Budget) -> Result<Poly> {
        let denominator = &count.denominator * &self.denominator;
        let _sum = budget.hold(Cost::storage(self.states as f64, denominator.bits() as f64))?;
        let mut sum = Weights::zeros(self.states, width_for(&denominator));
        for (events, weight) in count.terms() {
            let reached = &self.after[events as usize];
            let bits = [weight.len(), reached.weights.longest()].map(|words| 64.0 * words as f64);
            budget.spend(Cost::products(reached.len().min(self.states) as f64, bits[0], bits[1]))?;
            add_scaled(&mut sum, reached, weight, self.states);
        }
        Ok(Poly::from_rows(sum, 0, denominator))
    }
}
